//! The page in another page's frame: one example, the Targets table or the stepper, and a way out.

use gloo::utils::window;
use manglescope_protocol::Options;
use yew::prelude::*;

use super::caption;
use crate::address::address;
use crate::app::ViewProps;
use crate::diff::Diff;
use crate::explore::Explore;
use crate::explore::cards::hook;
use crate::explore::latest::{Detail, use_analysis};
use crate::explore::panes::{Shown, linked};
use crate::explore::reading::reading;
use crate::explore::sides::sides;
use crate::explore::source::{first_problem, pointing, use_marks};
use crate::learn::{self, Learn};
use crate::permalink;
use crate::state::{Action, Document, Focus, View};
use crate::targets::Targets;
use crate::widgets::controls::{Choice, button};
use crate::widgets::prose::{Tone, message};
use crate::widgets::{Editor, SymbolView, glance, meaning, slot};

#[component]
pub fn Embed(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    // The address never follows an edit, so it still holds the example.
    let first =
        use_memo(window().location().hash().unwrap_or_default(), |hash| permalink::read(hash).0);
    let view = match document.view {
        View::Explore => html! { <Example ..props.clone() /> },
        View::Targets => html! { <Targets ..props.clone() /> },
        View::Diff => html! { <Diff ..props.clone() /> },
        View::Learn if document.lesson.as_deref() == Some(learn::STEPPER) => {
            learn::own_input(props)
        }
        View::Learn => html! { <Learn ..props.clone() /> },
    };
    let is_changed = !first.has_content_of(document) || first.view != document.view;
    let reset = dispatch.reform(move |()| Action::Load(Box::new(Document::clone(&first)), None));
    html! {
        <>
            <div class="framed" tabindex="0" role="group" aria-label="Example">{view}</div>
            <div class="frame-foot">
                {caption(document)}
                {slot(is_changed.then(|| button("link", "Reset the example", reset)))}
                <h1><a href={full_address(document)} target="_blank" rel="noopener"><img src="icon.svg" alt="" width="16" height="16" />{"Open in Manglescope"}</a></h1>
            </div>
        </>
    }
}

/// The address of the same state outside a frame.
pub fn full_address(document: &Document) -> String {
    address(&Document { is_embedded: false, ..document.clone() })
}

/// What the menus of the full page would show.
fn settings(options: &Options, input: &str) -> String {
    let mut text = format!("{} · {}", options.target.name(), options.compiler.name());
    if !options.target.is_msvc() && (options.stdlib.is_some() || input.contains("std::")) {
        text += &format!(" · {}", options.effective_stdlib());
    }
    text
}

#[component]
fn Example(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let latest = use_analysis(props, sides, Detail::Explanations);
    let analysis = &latest.shown;
    let shown = Shown::new(analysis.clone(), document.focus);
    let marks = use_marks(props, &latest, Some(&shown));
    if analysis.is_log() {
        return html! { <Explore ..props.clone() /> };
    }
    // What the symbol rests on must show here too, though only the full page can change it.
    let is_source = analysis.pasted.is_none();
    let pane = analysis.panes.get(shown.focus.pane).filter(|_| is_source);
    let assumed = analysis.assumptions.iter().filter(|_| is_source).map(|own| &own.message);
    let remarks = pane.into_iter().flat_map(|pane| pane.errors.iter().chain(&pane.notes));
    let notes = analysis.notes.iter().filter(|_| is_source).chain(remarks).map(|own| &own.message);
    let premises = notes.chain(assumed).take(3).map(|text| message(Tone::Note, text));
    let panes = pane.map(|pane| {
        let focus = shown.focus;
        let choose = dispatch.reform(move |pane| Action::Focus(Focus { pane, ..focus }));
        let choice = Choice::new(0..analysis.titles.len(), &focus.pane, |&pane| analysis.titles[pane].to_owned(), choose);
        html! { <div class="cluster panes">{choice.buttons("Symbol")}<span class="hint">{settings(&pane.options, &document.input)}</span></div> }
    });
    let result = shown.in_focus().map(|explained| {
        let linked = linked(explained, Some(hook(explained.is_msvc())), props);
        html! { <><div class="spelling">{glance(&linked)}<SymbolView ..linked.clone() />{reading(&linked, true)}</div><div class="caption">{meaning(&linked)}</div></> }
    });
    html! {
        <div class={classes!("example", "embedded-example", latest.is_stale().then_some("stale"))} aria-busy={latest.status.is_busy().to_string()}>
            <Editor text={document.input.clone()} label="C++ or a symbol" hook="input" {marks} on_input={dispatch.reform(Action::Input)} on_point={pointing(dispatch)} />
            <div class="messages" role="status">{first_problem(&latest)}{for premises}</div>
            {slot(panes)}{slot(result)}
        </div>
    }
}
