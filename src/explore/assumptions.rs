//! What the engine had to assume, with the alternatives one click away.

use manglescope::Assumption;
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
    let assumptions = analysis.assumptions();
    if assumptions.is_empty() {
        return Html::default();
    }
    let title = if analysis.pasted.is_some() { "Assumed in converting" } else { "Assumed" };
    let mut unchosen = document.options.clone();
    unchosen.choices.clear();
    let reset = (unchosen != document.options).then(|| {
        button("quiet push", "Reset", dispatch.reform(move |()| Action::Options(unchosen.clone())))
    });
    let list = html! { <div class="assumption-list" tabindex="0" role="group" aria-label="Assumptions">{for assumptions.iter().map(|assumption| assumption_row(assumption, dispatch))}</div> };
    panel("assumptions", title, reset.unwrap_or_default(), list)
}

fn assumption_row(assumption: &Assumption, dispatch: &Dispatch) -> Html {
    let key = assumption.key.clone();
    let choose = dispatch.reform(move |value| Action::Choose(key.clone(), value));
    let onchange =
        choose.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let is_own = !assumption.alternatives.contains(&assumption.chosen);
    html! {
        <div class="assumption">
            <p class="sentence">{abridged(&assumption.message)}</p>
            <div class="cluster">
                if !assumption.alternatives.is_empty() { {Choice::new(assumption.alternatives.clone(), &assumption.chosen, String::clone, choose).buttons(&assumption.message)} }
                if assumption.open_ended {
                    <input type="text" size="12" placeholder={if is_own { assumption.chosen.clone() } else { "other…".to_owned() }} aria-label={format!("Another value: {}", assumption.message)} {onchange} />
                }
            </div>
        </div>
    }
}
