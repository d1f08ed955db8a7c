//! The meaning of the selection, over the tree and the tables of its symbol.

use yew::prelude::*;

use super::{Linked, Tables, Tree, meaning};
use crate::learn::svg::export_button;

/// The meaning is that of `pointed`, which may be another symbol than the one in detail.
pub fn inspector(title: &str, linked: &Linked, pointed: &Linked) -> Html {
    let tables_title = if linked.explained.is_msvc() { "Back-references" } else { "Substitutions" };
    let is_empty = linked.explained.explanation.tables.iter().all(|table| table.entries.is_empty());
    html! {
        <>
        <div class={classes!("panel", "caption", pointed.selected().is_some().then_some("following"))}>{meaning(pointed)}</div>
        <section class="panel inspector" aria-label={format!("{title} symbol in detail")}>
            <div class={classes!("columns", is_empty.then_some("no-tables"))}>
                <div><h2>{format!("Tree · {title}")}</h2>{export_button(&linked.explained)}<Tree ..linked.clone() /></div>
                <div><h2>{tables_title}</h2><Tables ..linked.clone() /></div>
            </div>
        </section>
        </>
    }
}
