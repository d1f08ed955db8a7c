//! The Explore view: the input on one side, and its symbols taken apart on the other.

pub mod analysis;
mod assumptions;
mod builtins;
pub mod cards;
mod compilers;
mod entities;
mod headers;
pub mod latest;
mod layout;
mod log;
mod numba;
pub mod opened;
pub mod panes;
pub mod reading;
pub mod sides;
pub mod source;

use manglescope_protocol::analysis::Kind;
use manglescope_protocol::explanation::Notation;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::builder::Builder;
use crate::files;
use crate::same::same;
use crate::selection::Explained;
use crate::why::{SymbolBrowser, shelf, use_why};
use crate::widgets::prose::{Tone, message};
use crate::widgets::{delayed, slot};
use builtins::Builtins;
use cards::{Cards, Part};
use entities::Entities;
use latest::{Detail, use_analysis};
use log::Log;
use panes::Shown;
use source::{SourcePanel, use_source_panel};

const INVITATION: &str =
    "Drop the libraries that should define these names, and the object files that use them.";
/// Drawing all of a longer source's results at once would hold up the page.
const MANY_ENTITIES: usize = 500;

#[component]
pub fn Explore(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let latest = use_analysis(props, sides::sides, Detail::Blocks);
    let analysis = &latest.shown;
    let shown = Shown::new(analysis.clone(), document.focus);
    let is_other_language = |own: &Explained| {
        own.explanation.numba.is_some() || own.explanation.notation == Notation::Foreign
    };
    let is_cxx = !analysis.pasted.as_ref().is_some_and(is_other_language);
    let browsed = props.files.browsed();
    let has_builder = latest.has_answer
        && analysis.included.files.is_empty()
        && !analysis.is_log()
        && is_cxx
        && browsed.is_none();
    let log = analysis.is_log().then_some(&analysis.input);
    let why = use_why(log, props.files.binaries().map(same).collect());

    // The builder has the buttons for Undo and Redo, where there is one.
    let SourcePanel { input, premises } =
        use_source_panel(props, &latest, Some(&shown), latest.has_answer && !has_builder);
    let cards = |part| html! { <Cards analysis={same(analysis)} view={props.clone()} {part} /> };
    let in_turn = |turn, content| {
        delayed(if analysis.entities.len() > MANY_ENTITIES { turn } else { 0 }, content)
    };
    let has_errors =
        !analysis.errors.is_empty() || analysis.panes.iter().any(|pane| !pane.errors.is_empty());
    let results = if let Some(file) = browsed {
        html! { <SymbolBrowser key={file.name.clone()} file={same(file)} view={props.clone()} /> }
    } else if !latest.has_answer {
        Html::default()
    } else if let Kind::Log(log) = &analysis.kind {
        // Most linkers demangle their own messages.
        let has_lines = !log.symbols.is_empty() || why.is_blank();
        html! { <>{why.draw(Some(dispatch))}if has_lines { <Log analysis={same(analysis)} view={props.clone()} /> }</> }
    } else if shown.is_empty() && !has_errors && !analysis.assumptions.is_empty() {
        html! { <div class="panel">{message(Tone::Note, "There is no symbol with what is listed under Assumed.")}</div> }
    } else if shown.is_empty() && !has_errors {
        html! {
            <div class="panel">{message(Tone::Note, "Nothing here has a symbol yet. Type a declaration such as `void f(int);`, paste a symbol such as `_Z1fi`, or drop a whole log or a library.")}</div>
        }
    } else {
        html! {
            <>
                if analysis.entities.len() > 1 { <Entities analysis={same(analysis)} focus={document.focus} dispatch={dispatch.clone()} /> }
                {in_turn(1, cards(Part::Main))}
            </>
        }
    };
    // Reading a symbol assumes nothing: only its conversions do.
    let (of_source, of_conversions) = if browsed.is_some() {
        Default::default()
    } else if analysis.pasted.is_some() {
        (Html::default(), premises)
    } else {
        (premises, Html::default())
    };
    let conversions = if browsed.is_some() { Html::default() } else { cards(Part::Aside) };
    let has_shelf = why.has_verdict() || !props.files.all.is_empty();
    let shelf = has_shelf.then(|| shelf(&props.files, INVITATION, dispatch));
    let headers = headers::headers_panel(&latest.finished, props);
    let on_drop = source::on_drop(&latest, props);
    let ondrop = move |event: DragEvent| files::take_drop(&event, on_drop.clone());
    html! {
        <div class="workbench explore" ondragover={files::allow_drop} {ondrop}>
            <div class="stack">{input}{slot(shelf)}{slot(headers)}</div>
            <div class={classes!("stack", "results", latest.is_stale().then_some("stale"))} aria-busy={latest.status.is_busy().to_string()}>{results}</div>
            <div class="stack premises">{of_source}</div>
            <div class="stack aside">
                {conversions}{of_conversions}
                if document.options.language.is_opencl() { <Builtins input={document.input.clone()} options={document.options.clone()} {dispatch} /> }
                if has_builder { {in_turn(3, html! { <Builder view={props.clone()} analysis={analysis.clone()} is_stale={latest.is_stale()} pane={shown.focus.pane} /> })} }
            </div>
        </div>
    }
}
