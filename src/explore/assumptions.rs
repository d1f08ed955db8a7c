//! What the engine had to assume, with the alternatives one click away.

use manglescope_protocol::analysis::Assumption;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::analysis::Analysis;
use crate::app::ViewProps;
use crate::state::{Action, Dispatch};
use crate::widgets::controls::{Choice, button};
use crate::widgets::prose::{abridged, panel};

pub fn assumptions_panel(
    analysis: &Analysis,
    ViewProps { document, dispatch, .. }: &ViewProps,
) -> Html {
    // A chosen value that cannot be read takes its assumption with it, and must still be mendable.
    let has_errors = analysis.entities.is_empty()
        || !analysis.errors.is_empty()
        || analysis.panes.iter().any(|pane| !pane.errors.is_empty());
    let is_lost =
        |key: &String| has_errors && analysis.assumptions.iter().all(|own| own.key != *key);
    let lost = document.options.choices.iter().filter(|(key, _)| is_lost(key));
    let lost: Vec<_> = lost.map(|(key, chosen)| stand_in(key, chosen)).collect();
    if analysis.assumptions.is_empty() && lost.is_empty() {
        return Html::default();
    }
    let title = if analysis.pasted.is_some() { "Assumed in converting" } else { "Assumed" };
    let mut unchosen = document.options.clone();
    unchosen.choices.clear();
    let reset = (unchosen != document.options).then(|| {
        button("quiet push", "Reset", dispatch.reform(move |()| Action::Options(unchosen.clone())))
    });
    let rows = lost.iter().chain(&analysis.assumptions).map(|assumption| {
        assumption_row(assumption, document.options.choices.get(&assumption.key), dispatch)
    });
    let list = html! { <div class="assumption-list" tabindex="0" role="group" aria-label="Assumptions"><Shortlist rows={rows.collect::<Vec<_>>()} /></div> };
    panel("assumptions", title, reset.unwrap_or_default(), list)
}

#[derive(PartialEq, Properties)]
struct ShortlistProps {
    rows: Vec<Html>,
}

/// The first rows, and the rest on request. Hundreds would slow every keystroke.
#[component]
fn Shortlist(ShortlistProps { rows }: &ShortlistProps) -> Html {
    const FIRST_ROWS: usize = 12;
    let is_whole = use_state(|| false);
    let shown = rows.iter().take(if *is_whole { rows.len() } else { FIRST_ROWS }).cloned();
    let label =
        if *is_whole { "Show fewer".to_owned() } else { format!("Show all {}", rows.len()) };
    let toggle = button("link", &label, Callback::from(move |()| is_whole.set(!*is_whole)));
    html! { <>{shown.collect::<Html>()}if rows.len() > FIRST_ROWS { <p class="assumption">{toggle}</p> }</> }
}

fn stand_in(key: &str, chosen: &str) -> Assumption {
    let message = format!("you chose `{chosen}` for `{key}`");
    let mut assumption = Assumption::new(key.to_owned(), message, chosen.to_owned(), 0..0);
    (assumption.alternatives, assumption.open_ended) = (Vec::new(), true);
    assumption
}

fn assumption_row(assumption: &Assumption, given: Option<&String>, dispatch: &Dispatch) -> Html {
    let key = assumption.key.clone();
    let choose = dispatch.reform(move |value| Action::Choose(key.clone(), value));
    html! {
        <div class="assumption" key={assumption.key.clone()}>
            <p class="sentence">{abridged(&assumption.message)}</p>
            <div class="cluster">
                if !assumption.alternatives.is_empty() { {Choice::new(assumption.alternatives.clone(), &assumption.chosen, String::clone, choose.clone()).buttons(&assumption.message)} }
                if assumption.open_ended { <OtherValue name={format!("Another value: {}", assumption.message)} given={given.cloned()} on_choose={choose} /> }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct OtherProps {
    name: AttrValue,
    given: Option<String>,
    on_choose: Callback<String>,
}

/// A field that holds the value that was chosen, and meanwhile whatever is being typed.
#[component]
fn OtherValue(OtherProps { name, given, on_choose }: &OtherProps) -> Html {
    let node = use_node_ref();
    let field = node.clone();
    use_effect_with(given.clone(), move |given| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(given.as_deref().unwrap_or_default());
        }
    });
    let on_choose = on_choose.clone();
    let onchange = move |event: Event| {
        let value = event.target_unchecked_into::<HtmlInputElement>().value();
        if !value.trim().is_empty() {
            on_choose.emit(value.trim().to_owned());
        }
    };
    html! { <input type="text" ref={node} size="12" placeholder="other…" aria-label={name} spellcheck="false" autocapitalize="off" {onchange} /> }
}
