//! Every entity of the source, with its symbols side by side.

use js_sys::JsString;
use manglescope_protocol::Linkage;
use manglescope_protocol::analysis::Entity;
use yew::prelude::*;

use super::analysis::Analysis;
use crate::same::Same;
use crate::state::{Action, Dispatch, Focus};
use crate::text::{line_number, shortened};
use crate::widgets::controls::{copy_button, text_field};
use crate::widgets::prose::panel;
use crate::widgets::use_viewport_up_to;

const ROW_PIXELS: usize = 28;
/// The style sheet lets the list grow to this.
const LIST_PIXELS: usize = 182;
const CURRENT: &str = "current-entity";
/// So many are seen at a glance.
const MOST_UNFILTERED: usize = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis: Same<Analysis>,
    pub focus: Focus,
    pub dispatch: Dispatch,
}

/// The browser has Unicode's tables already, which keeps them out of the module.
fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        JsString::from(text).to_lower_case().into()
    }
}

/// Whether each word is the entity's linkage, or is in its name, its place or one of its symbols.
fn matches(entity: &Entity, query: &str) -> bool {
    query.split_whitespace().all(|word| {
        let lower = lower_case(word);
        entity.symbols.iter().flatten().any(|symbol| symbol.contains(word))
            || entity.place.iter().chain([&entity.name]).any(|own| lower_case(own).contains(&lower))
            || entity.linkage.to_string() == lower
    })
}

/// One symbol a line, with tabs between the columns, as a spreadsheet takes it.
fn table(analysis: &Analysis, listed: &[usize]) -> String {
    let starts: Vec<_> = analysis.input.match_indices('\n').map(|(at, _)| at).collect();
    let mut table = String::from("Symbol\tFor\tName\tLinkage\tPlace\n");
    for (pane, title) in analysis.titles.iter().enumerate() {
        for Entity { name, span, place, linkage, symbols, .. } in
            listed.iter().map(|&index| &analysis.entities[index])
        {
            let line = || format!("line {}", starts.partition_point(|&at| at < span.start) + 1);
            let place = place.clone().unwrap_or_else(line);
            for symbol in &symbols[pane] {
                table += &format!("{symbol}\t{title}\t{name}\t{linkage}\t{place}\n");
            }
        }
    }
    table
}

#[component]
pub fn Entities(Props { analysis, focus, dispatch }: &Props) -> Html {
    let (all, current) = (analysis.entities.len(), analysis.entity);
    let typed = use_state(String::new);
    let has_filter = all > MOST_UNFILTERED;
    let query = if has_filter { String::clone(&typed) } else { String::new() };
    let listed = use_memo((analysis.clone(), query), |(analysis, query)| {
        Vec::from_iter((0..all).filter(|&index| matches(&analysis.entities[index], query)))
    });
    let (count, row_of) = (listed.len(), |entity| listed.binary_search(&entity).ok());
    let viewport = use_viewport_up_to(LIST_PIXELS, count, ROW_PIXELS);
    use_effect_with(row_of(current), viewport.revealing());
    let choose = {
        let (focus, listed) = (*focus, listed.clone());
        dispatch.reform(move |row: usize| Action::Focus(focus.on_entity(listed[row])))
    };
    // Keys can come faster than answers, so they count from what was asked for.
    let onkeydown = viewport.arrow_keys(row_of(focus.entity.min(all - 1)), count, choose.clone());
    let draw = |row: usize| {
        let (index, entity) = (listed[row], &analysis.entities[listed[row]]);
        let symbols = entity.symbols.iter().map(|symbols| {
            html! { <code class="says">{symbols.first().map_or("—".to_owned(), |symbol| shortened(symbol, 120))}</code> }
        });
        let is_current = index == current;
        html! {
            <button type="button" tabindex="-1" id={is_current.then_some(CURRENT)} class={classes!("row", is_current.then_some("selected"))} aria-pressed={is_current.to_string()} title={entity.place.clone()} onclick={choose.reform(move |_| row)}>
                <span class="says name">{shortened(&entity.name, 120)}<span class="rule">{whereabouts(analysis, index)}</span></span>{for symbols}
            </button>
        }
    };

    let (own, rows) = (analysis.clone(), listed.clone());
    let copy = copy_button("Copy all", "Copy all symbols", move || {
        let entities = &own.entities;
        let in_pane = |pane: usize| rows.iter().flat_map(move |&row| &entities[row].symbols[pane]);
        (0..own.panes.len()).flat_map(in_pane).flat_map(|symbol| [symbol, "\n"]).collect()
    });
    let (own, rows) = (analysis.clone(), listed.clone());
    let copy_table = copy_button("Copy table", "Copy table of symbols", move || table(&own, &rows));
    let setter = typed.setter();
    let filter = has_filter
        .then(|| text_field("Filter", &typed, Callback::from(move |text| setter.set(text))));
    let titles = analysis.titles.iter().map(|&title| html! { <span class="says">{title}</span> });
    let is_drawn = row_of(current).is_some_and(|row| viewport.rows.contains(&row));
    let list = html! {
        <>
            <div class="row title"><span class="says">{"Name"}</span>{for titles}</div>
            <div class="entity-list" role="group" aria-label="Entities. Up and down arrows choose one." tabindex="0" aria-activedescendant={is_drawn.then_some(CURRENT)} {onkeydown}
                ref={&viewport.node} onscroll={&viewport.onscroll}><div style={viewport.style.clone()}>{for viewport.rows.clone().map(draw)}</div></div>
        </>
    };
    let title =
        if count == all { format!("{all} entities") } else { format!("{count} of {all} entities") };
    panel(
        "entities",
        &title,
        html! { <>{filter}<span class="cluster push">{copy_table}{copy}</span></> },
        list,
    )
}

/// What tells an entity from its neighbours, beside its name.
fn whereabouts(analysis: &Analysis, index: usize) -> Option<String> {
    let entity = &analysis.entities[index];
    if let Some(place) = &entity.place {
        let place = place.rsplit('/').next().unwrap_or(place);
        return Some(match entity.linkage {
            Linkage::External => format!(" {place}"),
            linkage => format!(" {place}, {linkage}"),
        });
    }
    // Overloads and lambdas share a name.
    let has_namesake = [index.wrapping_sub(1), index + 1]
        .iter()
        .any(|&other| analysis.entities.get(other).is_some_and(|other| other.name == entity.name));
    has_namesake.then(|| format!(" line {}", line_number(&analysis.input, entity.span.start)))
}
