//! The meaning of the selection, over the diagram, the outline and the tables of its symbol.

use yew::prelude::*;

use super::controls::button;
use super::costs::costs;
use super::{Diagram, Linked, Tables, Tree, Turn, meaning, unhurried};
use crate::share::Stage;
use crate::state::{Action, Document};

/// A symbol no longer than this has short entries, so its table leaves more room to the outline.
const NARROW_BYTES: usize = 34;

/// The meaning is that of `pointed`, which may be another symbol than the one in detail.
pub fn inspector(title: &str, linked: &Linked, pointed: &Linked, document: &Document) -> Html {
    let explained = &linked.explained;
    let (own, target) = (linked.clone(), linked.zoom_target());
    let can_zoom = target.is_some();
    let zoom = move |_| target.iter().for_each(|node| own.zoom(node.clone()));
    let symbol = explained.symbol.clone();
    let quiz = linked.dispatch.reform(move |()| Action::Quiz(symbol.clone()));
    // The brackets of a short symbol already show its nesting.
    let has_diagram = document.shows_diagram.unwrap_or(explained.explanation.is_long());
    let toggle = linked.dispatch.reform(move |_| Action::ShowDiagram(!has_diagram));
    let outline = html! { <><header><h2>{format!("Tree · {title}")}</h2></header><Tree ..linked.clone() /></> };
    let tables = html! { <><header><h2>{explained.tables_title()}</h2></header><Tables ..linked.clone() />{costs(linked)}</> };
    html! {
        <>
            <Stage linked={linked.clone()} />
            <div class={classes!("caption", pointed.selected().is_some().then_some("following"))}>{meaning(pointed)}</div>
            <section class="inspector" aria-label={format!("{title} symbol in detail")}>
                <div class={classes!("columns", (explained.symbol.len() <= NARROW_BYTES).then_some("narrow"))}>
                    <div class="drawn">
                        <header>
                            <h2><button type="button" class="quiet" aria-expanded={has_diagram.to_string()} onclick={toggle}>{"Diagram"}</button></h2>
                            <button type="button" class="quiet" title="Show only the selected node" aria-disabled={(!can_zoom).then_some("true")} onclick={zoom}>{"Zoom in"}</button>
                            {button("quiet", "Quiz me", quiz)}
                        </header>
                        if has_diagram { {unhurried("", explained, Turn::Diagram, html! { <Diagram linked={linked.clone()} /> })} }
                    </div>
                    {unhurried("outlined", explained, Turn::Tree, outline)}
                    {unhurried("tabled", explained, Turn::Tables, tables)}
                </div>
            </section>
        </>
    }
}
