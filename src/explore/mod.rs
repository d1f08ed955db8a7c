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
mod reading;
pub mod sides;
pub mod source;

use std::rc::Rc;

use manglescope::scan::Input;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::builder::Builder;
use crate::same::same;
use crate::widgets::prose::{Tone, message};
use builtins::Builtins;
use entities::Entities;
use latest::use_analysis;
use log::Log;
use panes::Shown;
use source::{SourcePanel, use_source_panel};

#[component]
pub fn Explore(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let latest = use_analysis(document, sides::sides);
    let analysis = &latest.shown;
    let shown = use_memo((same(analysis), document.focus), |_| {
        Shown::new(analysis.clone(), document.focus)
    });

    let SourcePanel { input, premises } =
        use_source_panel(props, &latest, Rc::ptr_eq(&latest.current, analysis).then_some(&*shown));
    let (cards, conversions) = shown.draw(props);
    let results = match analysis.kind {
        Input::Log => html! { <Log ..props.clone() /> },
        _ if shown.is_empty() && latest.progress.is_some() => {
            html! { <p class="panel empty">{"Mangling…"}</p> }
        }
        _ if shown.is_empty()
            && analysis.panes.iter().all(|pane| pane.mangled.errors.is_empty()) =>
        {
            html! {
                <div class="panel">{message(Tone::Note, "Nothing here has a symbol yet. Type a declaration such as `void f(int);`, paste a symbol such as `_Z1fi`, or drop a whole log.")}</div>
            }
        }
        _ => html! {
            <>
                if analysis.entity_count() > 1 { <Entities analysis={same(analysis)} focus={document.focus} dispatch={dispatch.clone()} /> }
                {cards}
            </>
        },
    };
    // Reading a symbol assumes nothing: only its conversions do.
    let (of_source, of_conversions) = if analysis.pasted.is_some() {
        (Html::default(), premises)
    } else {
        (premises, Html::default())
    };
    html! {
        <div class="workbench">
            <div class="stack">
                {input}{of_source}
                <div class="stack aside">
                    {conversions}{of_conversions}
                    if document.options.language.is_opencl() { <Builtins input={document.input.clone()} options={document.options.clone()} {dispatch} /> }
                    if analysis.kind != Input::Log {
                        <Builder view={props.clone()} analysis={analysis.clone()} explained={shown.in_focus().cloned()} />
                    }
                </div>
            </div>
            <div class={classes!("stack", "results", latest.is_stale().then_some("stale"))}>{results}</div>
        </div>
    }
}
