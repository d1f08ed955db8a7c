//! Itanium's substitution table, or MSVC's back-reference tables.

use manglescope::explain::{Table, TableEntry};
use yew::prelude::*;

use super::{Linked, use_viewport};
use crate::browser::span_attribute;
use crate::text::shortened;

const ROW_PIXELS: usize = 28;

enum Line<'a> {
    Title(&'a Table),
    Entry(&'a TableEntry),
}

#[component]
pub fn Tables(linked: &Linked) -> Html {
    let tables =
        linked.explained.explanation.tables.iter().filter(|table| !table.entries.is_empty());
    let is_alone = tables.clone().count() == 1 && linked.explained.explanation.tables.len() == 1;
    let lines: Vec<_> = tables
        .flat_map(|table| {
            (!is_alone)
                .then_some(Line::Title(table))
                .into_iter()
                .chain(table.entries.iter().map(Line::Entry))
        })
        .collect();
    let selected = linked.selected();
    let is_selected = |entry: &TableEntry| {
        selected.as_ref().is_some_and(|span| entry.span == *span || entry.uses.contains(span))
    };
    let viewport = use_viewport(lines.len(), ROW_PIXELS);
    use_effect_with(
        lines.iter().position(|line| matches!(line, Line::Entry(entry) if is_selected(entry))),
        viewport.revealing(),
    );
    if lines.is_empty() {
        return html! { <p class="empty">{"Nothing in this symbol enters a table."}</p> };
    }
    let draw = |line: &Line| match line {
        Line::Title(table) => {
            html! { <div class="row title" data-span={span_attribute(&table.span)}>{&table.title}</div> }
        }
        Line::Entry(entry) => {
            let uses = match entry.uses.len() {
                0 => String::new(),
                1 => "used once".to_owned(),
                count => format!("used {count}×"),
            };
            html! {
                <button type="button" class={classes!("row", "role-reference", is_selected(entry).then_some("selected"))} data-span={span_attribute(&entry.span)}>
                    <code class="bytes">{&entry.code}</code><code class="says">{shortened(&entry.text, 300)}</code><span class="rule">{uses}</span>
                </button>
            }
        }
    };
    html! {
        <div class="tables" ref={&viewport.node} onscroll={&viewport.onscroll} onpointermove={linked.pointing()} onfocusin={linked.pointing()} onclick={linked.pointing()}>
            <div style={viewport.style.clone()}>{for lines[viewport.rows.clone()].iter().map(draw)}</div>
        </div>
    }
}
