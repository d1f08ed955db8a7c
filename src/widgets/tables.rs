//! Itanium's substitution table, or MSVC's back-reference tables.

use manglescope_protocol::explanation::{Table, TableEntry};
use yew::prelude::*;

use super::{Linked, use_viewport};
use crate::text::{shortened, span_attribute};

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
    let current =
        lines.iter().position(|line| matches!(line, Line::Entry(entry) if is_selected(entry)));
    use_effect_with(current, viewport.revealing());
    if lines.is_empty() {
        return html! { <p class="empty">{"Nothing in this symbol enters a table."}</p> };
    }
    let is_readable = linked.sight().is_readable;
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
                <button type="button" tabindex="-1" class={classes!("row", "role-reference", is_selected(entry).then_some("selected"))} data-span={span_attribute(&entry.span)}>
                    <code class="bytes">{&entry.code}</code><code class="says">{shortened(if is_readable { &entry.brief } else { &entry.text }, 300)}</code><span class="rule">{uses}</span>
                </button>
            }
        }
    };
    let entries = || linked.explained.entries();
    let choose = {
        let linked = linked.clone();
        Callback::from(move |index| {
            let entry = linked.explained.entries().nth(index);
            entry.into_iter().for_each(|entry| linked.pin(entry.span.clone()))
        })
    };
    let onkeydown = viewport.arrow_keys(entries().position(is_selected), entries().count(), choose);
    html! {
        <div class="tables" role="group" aria-label="Table. Up and down arrows move through its entries." tabindex="0" {onkeydown} ref={&viewport.node} onscroll={&viewport.onscroll} onpointermove={linked.pointing()} onfocusin={linked.pointing()} onclick={linked.clicking()}>
            <div style={viewport.style.clone()}>{for lines[viewport.rows.clone()].iter().map(draw)}</div>
        </div>
    }
}
