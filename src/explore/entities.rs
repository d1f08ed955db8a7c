//! Every entity of the source, with its symbols side by side.

use yew::prelude::*;

use super::analysis::Analysis;
use crate::same::Same;
use crate::state::{Action, Dispatch, Focus};
use crate::text::{line_number, shortened};
use crate::widgets::controls::copy_button;
use crate::widgets::prose::panel;
use crate::widgets::use_viewport;

const ROW_PIXELS: usize = 28;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis: Same<Analysis>,
    pub focus: Focus,
    pub dispatch: Dispatch,
}

#[component]
pub fn Entities(Props { analysis, focus, dispatch }: &Props) -> Html {
    let (count, current) = (analysis.entity_count(), analysis.clamp(focus.entity));
    let viewport = use_viewport(count, ROW_PIXELS);
    use_effect_with(Some(current), viewport.revealing());
    let draw = |index: usize| {
        let entity = analysis.entity(index);
        let symbols = (0..analysis.panes.len()).map(|pane| {
            let symbol = analysis.entity_in(pane, index).and_then(|entity| entity.symbols.first());
            html! { <code class="says">{symbol.map_or("—".to_owned(), |symbol| shortened(&symbol.text, 120))}</code> }
        });
        // Overloads and lambdas share a name.
        let has_namesake = [index.wrapping_sub(1), index + 1]
            .iter()
            .any(|&other| other < count && analysis.entity(other).name == entity.name);
        let line = has_namesake
            .then(|| format!(" line {}", line_number(&analysis.input, entity.span.start)));
        let focus = Focus { entity: index, variant: 0, ..*focus };
        html! {
            <button type="button" class={classes!("row", (index == current).then_some("selected"))} aria-pressed={(index == current).to_string()} onclick={dispatch.reform(move |_| Action::Focus(focus))}>
                <span class="says name">{shortened(&entity.name, 120)}<span class="rule">{line}</span></span>{for symbols}
            </button>
        }
    };
    let all = analysis.clone();
    let copy = copy_button("Copy all", "Copy all symbols", move || {
        all.panes
            .iter()
            .flat_map(|pane| pane.mangled.symbols())
            .flat_map(|symbol| [symbol, "\n"])
            .collect()
    });
    let titles = analysis.panes.iter().map(|pane| html! { <span class="says">{pane.title}</span> });
    let list = html! {
        <>
            <div class="row title"><span class="says">{"Name"}</span>{for titles}</div>
            <div class="entity-list" ref={&viewport.node} onscroll={&viewport.onscroll}><div style={viewport.style.clone()}>{for viewport.rows.clone().map(draw)}</div></div>
        </>
    };
    panel(
        "entities",
        &format!("{count} entities"),
        html! { <span class="push">{copy}</span> },
        list,
    )
}
