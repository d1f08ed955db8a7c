//! The Explore view: the input on one side, and its symbols taken apart on the other.

pub mod analysis;
mod assumptions;
mod builtins;
mod cards;
mod compilers;
mod entities;
pub mod latest;
mod log;
mod numba;
pub mod panes;
pub mod reading;
pub mod sides;
pub mod source;

use yew::prelude::*;

use crate::app::ViewProps;
use crate::builder::Builder;
use crate::same::same;
use crate::widgets::prose::{Tone, message};
use builtins::Builtins;
use entities::Entities;
use latest::{Detail, use_analysis};
use log::Log;
use panes::Shown;
use source::{SourcePanel, use_source_panel};

#[component]
pub fn Explore(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let latest = use_analysis(props, sides::sides, Detail::Blocks);
    let analysis = &latest.shown;
    let shown = Shown::new(analysis.clone(), document.focus);
    let is_python = analysis.pasted.as_ref().is_some_and(|own| own.explanation.numba.is_some());
    let has_builder = latest.has_answer && !analysis.is_log() && !is_python;

    // The builder has the buttons for Undo and Redo, where there is one.
    let SourcePanel { input, premises } =
        use_source_panel(props, &latest, Some(&shown), latest.has_answer && !has_builder);
    let (cards, conversions) = shown.draw(props);
    let has_errors =
        !analysis.errors.is_empty() || analysis.panes.iter().any(|pane| !pane.errors.is_empty());
    let results = if !latest.has_answer {
        Html::default()
    } else if analysis.is_log() {
        html! { <Log analysis={same(analysis)} view={props.clone()} /> }
    } else if shown.is_empty() && !has_errors && !analysis.assumptions.is_empty() {
        html! { <div class="panel">{message(Tone::Note, "There is no symbol with what is listed under Assumed.")}</div> }
    } else if shown.is_empty() && !has_errors {
        html! {
            <div class="panel">{message(Tone::Note, "Nothing here has a symbol yet. Type a declaration such as `void f(int);`, paste a symbol such as `_Z1fi`, or drop a whole log.")}</div>
        }
    } else {
        html! {
            <>
                if analysis.entities.len() > 1 { <Entities analysis={same(analysis)} focus={document.focus} dispatch={dispatch.clone()} /> }
                {cards}
            </>
        }
    };
    // Reading a symbol assumes nothing: only its conversions do.
    let (of_source, of_conversions) = if analysis.pasted.is_some() {
        (Html::default(), premises)
    } else {
        (premises, Html::default())
    };
    html! {
        <div class="workbench explore">
            <div class="stack">{input}</div>
            <div class={classes!("stack", "results", latest.is_stale().then_some("stale"))} aria-busy={latest.status.is_busy().to_string()}>{results}</div>
            <div class="stack premises">{of_source}</div>
            <div class="stack aside">
                {conversions}{of_conversions}
                if document.options.language.is_opencl() { <Builtins input={document.input.clone()} options={document.options.clone()} {dispatch} /> }
                if has_builder { <Builder view={props.clone()} analysis={analysis.clone()} is_stale={latest.is_stale()} pane={shown.focus.pane} /> }
            </div>
        </div>
    }
}
