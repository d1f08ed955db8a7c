//! The input, with its errors, assumptions and notes.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::analysis::{Kind, ReadAs};
use manglescope_protocol::picture::Look;
use manglescope_protocol::{Language, Remark};
use yew::prelude::*;

use super::analysis::Analysis;
use super::assumptions::assumptions_panel;
use super::headers;
use super::latest::Latest;
use super::panes::Shown;
use crate::app::ViewProps;
use crate::files::{self, Change};
use crate::same::same;
use crate::selection::Selection;
use crate::state::{Action, Dispatch};
use crate::text::{Splice, line_and_column};
use crate::widgets::controls::{Choice, button};
use crate::widgets::prose::{Tone, located, message, panel};
use crate::widgets::undoing::undo_buttons;
use crate::widgets::{Editor, Marks, slot, syntax};

/// Of errors, and of notes.
const MOST_LISTED: usize = 12;
const PROGRESS: &str = "Share of the input read";

pub struct SourcePanel {
    /// The input, over its errors.
    pub input: Html,
    /// The notes and assumptions that the results rest on.
    pub premises: Html,
}

#[hook]
pub fn use_source_panel(
    props: &ViewProps,
    latest: &Latest,
    shown: Option<&Shown>,
    has_undo: bool,
) -> SourcePanel {
    let ViewProps { document, dispatch, .. } = props;
    let analysis = &latest.finished;
    let marks = use_marks(props, latest, shown);
    let on_caret = {
        let (analysis, document, own) = (analysis.clone(), document.clone(), dispatch.clone());
        dispatch.reform(move |at: usize| {
            let entity = analysis.entity_at(&analysis.input, at);
            let is_current = Rc::ptr_eq(&analysis.input, &document.input);
            if let Some(entity) = entity.filter(|&entity| is_current && entity != analysis.entity) {
                own.emit(Action::Focus(document.focus.on_entity(entity)));
            }
            if document.look.selected.is_some() && entity.is_none_or(|own| own == analysis.entity) {
                own.emit(Action::Look(Look { selected: None, ..Look::clone(&document.look) }));
            }
            Action::Select(Selection::in_source(at..at + 1))
        })
    };
    let overrule =
        |text, kind| button("link hint", text, dispatch.reform(move |()| Action::ReadAs(kind)));
    let hint = |text| html! { <span class="hint">{text}</span> };
    let (title, hint) = match analysis.kind {
        Kind::Source if analysis.mentions_symbols => {
            ("Source", overrule("Read it as a log", ReadAs::Log))
        }
        Kind::Source => ("Source", hint("or a symbol, or a log")),
        Kind::Symbol(_) => ("Symbol", hint("or source, or a log")),
        Kind::Log(_) => ("Log", overrule("Read it as source", ReadAs::Source)),
    };
    let languages = Choice::new(
        Language::all(),
        &document.options.language,
        |language| language.name().to_owned(),
        dispatch.reform(Action::Language),
    );
    let status = latest.status.progress(PROGRESS).unwrap_or(hint);
    let controls = html! { <>{status}<span class="cluster push">if has_undo { {undo_buttons(props)} }{languages.menu("Language")}</span></> };
    let editor = html! { <Editor text={document.input.clone()} label="C++, a symbol, or a whole log" hook="input" {marks} on_input={dispatch.reform(Action::Input)} on_point={pointing(dispatch)} {on_caret} on_drop={on_drop(latest, props)} /> };
    let errors = latest.status.failure().unwrap_or_else(|| {
        listed(analysis.errors.iter().map(|error| error_message(analysis, error)), "errors")
    });
    let hint = analysis.likelier_language.map(|language| {
        let name = language.name();
        message(Tone::Note, &format!("This reads as {name}: choose {name} in the Language menu."))
    });
    let notes =
        listed(analysis.notes.iter().map(|note| message(Tone::Note, &note.message)), "notes");
    SourcePanel {
        input: html! { <>{panel("source", title, controls, editor)}<div class="messages" role="status">{errors}{hint}</div></> },
        premises: html! { <><div class="messages" role="status">{notes}</div>{assumptions_panel(analysis, props)}</> },
    }
}

/// Selects the bytes of the input that are pointed at.
pub fn pointing(dispatch: &Dispatch) -> Callback<Range<usize>> {
    dispatch.reform(|span| Action::Select(Selection::in_source(span)))
}

/// For a place with room for one message: long work, why there is no answer, or the first error.
pub fn first_problem(Latest { status, finished, .. }: &Latest) -> Html {
    let error = || finished.errors.first().map(|error| error_message(finished, error));
    slot(status.progress(PROGRESS).or(status.failure()).or_else(error))
}

/// A dropped text becomes the input. Beside a log, binaries are evidence, and otherwise the first
/// one's symbols are shown. Headers are kept for the input to include.
pub fn on_drop(latest: &Latest, props: &ViewProps) -> Callback<files::Drop> {
    let (is_log, dispatch) = (latest.finished.is_log(), props.dispatch.clone());
    let input = props.document.input.clone();
    Callback::from(move |files::Drop { text, others, placed }| {
        if headers::are_headers(&placed, &input) {
            return headers::add(placed, input.clone(), dispatch.clone());
        }
        match (text, others.first()) {
            (Some(text), _) => dispatch.emit(Action::Input(text)),
            (None, Some(file)) if !is_log => {
                dispatch.emit(Action::Files(Change::Browse(Some(file.name()))))
            }
            (None, _) => {}
        }
        files::add(others, &dispatch);
    })
}

/// The colours of the input and, once the engine has read this very text, what it found there.
#[hook]
pub fn use_marks(props: &ViewProps, latest: &Latest, shown: Option<&Shown>) -> Marks {
    let (input, analysis) = (&props.document.input, &latest.finished);
    let is_source = analysis.kind == Kind::Source;
    let is_cxx = is_source && props.document.options.language != Language::Numba;
    let colours =
        use_memo((same(input), is_cxx), |_| if is_cxx { syntax(input) } else { Vec::new() });
    let mut marks = Marks::clone(&colours);
    if Rc::ptr_eq(input, &analysis.input) {
        marks.extend(analysis.errors.iter().map(|error| (visible(input, &error.span), "wrong")));
        let assumed = analysis.assumptions.iter().filter(|_| is_source);
        marks.extend(assumed.map(|assumption| (assumption.span.clone(), "assumed")));
    }
    let Some(shown) = shown else { return marks };
    let pointable = shown.source_spans();
    if Rc::ptr_eq(input, &latest.shown.input) {
        marks.extend(pointable.into_iter().map(|span| (span, "")));
        marks.extend(shown.selected_source(&props.selection).map(|span| (span, "selected")));
    } else if !pointable.is_empty() {
        // Without them until the answer comes, a keystroke would rebuild its line twice.
        let splice = Splice::between(&latest.shown.input, input);
        marks.extend(pointable.iter().map(|span| (splice.moved(span), "")));
    }
    marks
}

/// An error where the input ended too soon has no bytes, so the last character takes its mark.
fn visible(text: &str, span: &Range<usize>) -> Range<usize> {
    if !span.is_empty() {
        return span.clone();
    }
    let end = text[..text.floor_char_boundary(span.end + 1)].trim_end().len();
    text.floor_char_boundary(end.saturating_sub(1))..end
}

fn listed(items: impl ExactSizeIterator<Item = Html>, plural: &str) -> Html {
    let more = items.len().saturating_sub(MOST_LISTED);
    items
        .take(MOST_LISTED)
        .chain(
            (more > 0)
                .then(|| html! { <p class="hint">{format!("And {more} more {plural}.")}</p> }),
        )
        .collect()
}

pub fn error_message(analysis: &Analysis, error: &Remark) -> Html {
    let place = match &analysis.kind {
        Kind::Symbol(symbol) => format!("At byte {}", error.span.start - symbol.start),
        _ => line_and_column(&analysis.input, error.span.start),
    };
    located(&place, &error.message)
}
