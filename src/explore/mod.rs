//! The Explore view: the input on one side, and its symbols taken apart on the other.

pub mod analysis;
mod builtins;
mod compilers;
mod entities;
mod log;
mod numba;
mod panes;
pub mod source;

use std::rc::Rc;

use manglescope::scan::Input;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::builder::Builder;
use crate::state::{Action, Document};
use crate::widgets::prose::{Tone, message};
use analysis::Analysis;
use builtins::Builtins;
use entities::Entities;
use log::Log;
use panes::Shown;

/// The analysis of the input, and the one to show: while the text is broken, the last good one.
#[hook]
pub fn use_analysis(document: &Rc<Document>) -> (Rc<Analysis>, Rc<Analysis>) {
    let current =
        use_memo((document.input.clone(), document.options.clone(), document.msvc_target), |_| {
            Analysis::new(document)
        });
    let last_good = use_mut_ref(|| current.clone());
    if !current.is_slip_after(&last_good.borrow()) {
        last_good.replace(current.clone());
    }
    let shown = last_good.borrow().clone();
    (current, shown)
}

#[component]
pub fn Explore(props: &ViewProps) -> Html {
    let ViewProps { document, selection, dispatch } = props;
    let (current, analysis) = use_analysis(document);
    let is_stale = !Rc::ptr_eq(&current, &analysis);
    let shown = use_memo(
        (Rc::as_ptr(&analysis), analysis.input.clone(), document.options.clone(), document.focus),
        |_| Shown::new(analysis.clone(), document.focus),
    );
    let on_select = use_callback(dispatch.clone(), |selection, dispatch| {
        dispatch.emit(Action::Select(selection))
    });
    let on_source =
        use_callback(dispatch.clone(), |text, dispatch| dispatch.emit(Action::Input(text)));

    let (cards, conversions) = shown.draw(props);
    let results = match analysis.kind {
        Input::Log => html! { <Log ..props.clone() /> },
        _ if shown.is_empty() && current.errors().is_empty() => html! {
            <div class="panel">{message(Tone::Note, "Nothing here has a symbol yet. Type a declaration such as `void f(int);`, paste a symbol such as `_Z1fi`, or drop a whole log.")}</div>
        },
        _ => html! {
            <>
                if analysis.entities().len() > 1 { <Entities analysis={analysis.clone()} focus={document.focus} dispatch={dispatch.clone()} /> }
                {cards}
            </>
        },
    };
    html! {
        <div class="workbench">
            <div class="stack">
                {source::source_panel(props, &current, (!is_stale).then_some(&*shown))}
                <div class="stack aside">
                    {conversions}
                    if document.options.language.is_opencl() { <Builtins input={document.input.clone()} options={document.options.clone()} {dispatch} /> }
                    if analysis.kind != Input::Log {
                        <Builder source={document.input.clone()} options={document.options.clone()} {on_source} selection={selection.clone()} {on_select} explained={shown.in_focus().cloned()} />
                    }
                </div>
            </div>
            <div class={classes!("stack", "results", is_stale.then_some("stale"))}>{results}</div>
        </div>
    }
}
