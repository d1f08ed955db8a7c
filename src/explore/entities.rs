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
const CURRENT: &str = "current-entity";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis: Same<Analysis>,
    pub focus: Focus,
    pub dispatch: Dispatch,
}

#[component]
pub fn Entities(Props { analysis, focus, dispatch }: &Props) -> Html {
    let (count, current) = (analysis.entities.len(), analysis.entity);
    let viewport = use_viewport(count, ROW_PIXELS);
    use_effect_with(Some(current), viewport.revealing());
    let choose = {
        let focus = *focus;
        dispatch.reform(move |entity| Action::Focus(focus.on_entity(entity)))
    };
    // Keys can come faster than answers, so they count from what was asked for.
    let onkeydown = viewport.arrow_keys(Some(focus.entity.min(count - 1)), count, choose.clone());
    let draw = |index: usize| {
        let entity = &analysis.entities[index];
        let symbols = entity.symbols.iter().map(|symbols| {
            html! { <code class="says">{symbols.first().map_or("—".to_owned(), |symbol| shortened(symbol, 120))}</code> }
        });
        // Overloads and lambdas share a name.
        let has_namesake = [index.wrapping_sub(1), index + 1].iter().any(|&other| {
            analysis.entities.get(other).is_some_and(|other| other.name == entity.name)
        });
        let line = has_namesake
            .then(|| format!(" line {}", line_number(&analysis.input, entity.span.start)));
        let is_current = index == current;
        html! {
            <button type="button" tabindex="-1" id={is_current.then_some(CURRENT)} class={classes!("row", is_current.then_some("selected"))} aria-pressed={is_current.to_string()} onclick={choose.reform(move |_| index)}>
                <span class="says name">{shortened(&entity.name, 120)}<span class="rule">{line}</span></span>{for symbols}
            </button>
        }
    };
    let all = analysis.clone();
    let copy = copy_button("Copy all", "Copy all symbols", move || {
        let in_pane =
            |pane: usize| all.entities.iter().flat_map(move |entity| &entity.symbols[pane]);
        (0..all.panes.len()).flat_map(in_pane).flat_map(|symbol| [symbol, "\n"]).collect()
    });
    let titles = analysis.titles.iter().map(|&title| html! { <span class="says">{title}</span> });
    let list = html! {
        <>
            <div class="row title"><span class="says">{"Name"}</span>{for titles}</div>
            <div class="entity-list" role="group" aria-label="Entities. Up and down arrows choose one." tabindex="0" aria-activedescendant={viewport.rows.contains(&current).then_some(CURRENT)} {onkeydown}
                ref={&viewport.node} onscroll={&viewport.onscroll}><div style={viewport.style.clone()}>{for viewport.rows.clone().map(draw)}</div></div>
        </>
    };
    panel(
        "entities",
        &format!("{count} entities"),
        html! { <span class="push">{copy}</span> },
        list,
    )
}
