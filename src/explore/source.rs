//! The input, with its errors, assumptions and notes.

use std::ops::Range;
use std::rc::Rc;

use manglescope::scan::Input;
use manglescope::{Error, Language, Options, mangle};
use yew::prelude::*;

use super::analysis::Analysis;
use super::assumptions::assumptions_panel;
use super::latest::Latest;
use super::panes::Shown;
use crate::app::ViewProps;
use crate::selection::Selection;
use crate::state::{Action, Focus};
use crate::text::line_and_column;
use crate::widgets::controls::{Choice, progress};
use crate::widgets::prose::{Tone, located, message, panel};
use crate::widgets::{Editor, Marks, syntax};

/// Of errors, and of notes.
const MOST_LISTED: usize = 12;

pub struct SourcePanel {
    /// The input, over its errors.
    pub input: Html,
    /// The notes and assumptions that the results rest on.
    pub premises: Html,
}

#[hook]
pub fn use_source_panel(props: &ViewProps, latest: &Latest, shown: Option<&Shown>) -> SourcePanel {
    let ViewProps { document, selection, dispatch } = props;
    let Latest { current: analysis, finished, .. } = latest;
    let focus_at = {
        let (analysis, focus, dispatch) = (analysis.clone(), document.focus, dispatch.clone());
        Callback::from(move |at: usize| {
            let is_kept = |other| {
                analysis.entity(other).span == analysis.entity(analysis.clamp(focus.entity)).span
            };
            if let Some(entity) = analysis.entity_at(at).filter(|&entity| !is_kept(entity)) {
                dispatch.emit(Action::Focus(Focus { entity, variant: 0, ..focus }));
            }
        })
    };
    // The declaration being typed comes into focus, once it has been read.
    let typed_at = use_mut_ref(|| None);
    let on_typed = {
        let typed_at = typed_at.clone();
        Callback::from(move |at| *typed_at.borrow_mut() = Some(at))
    };
    // Effects can lag behind typing, so the caret is taken with the text that it belongs to.
    let typed = typed_at.borrow_mut().take_if(|_| latest.progress.is_none());
    let follow = focus_at.clone();
    use_effect(move || typed.into_iter().for_each(|at| follow.emit(at)));

    let (errors, assumptions) = (finished.errors(), finished.assumptions());
    let mut marks = colours(analysis, document.options.language);
    if Rc::ptr_eq(analysis, finished) {
        marks.extend(errors.iter().map(|error| (visible(&analysis.input, &error.span), "wrong")));
        let assumed = assumptions.iter().filter(|_| analysis.kind == Input::Source);
        marks.extend(assumed.map(|assumption| (assumption.span.clone(), "assumed")));
    }
    if let Some(shown) = shown {
        marks.extend(shown.source_spans().into_iter().map(|span| (span, "")));
        marks.extend(shown.selected_source(selection).map(|span| (span, "selected")));
    }
    let on_point = dispatch.reform(|span| Action::Select(Selection::in_source(span)));
    let on_caret = dispatch.reform(move |at: usize| {
        focus_at.emit(at);
        Action::Select(Selection::in_source(at..at + 1))
    });
    let (title, hint) = match analysis.kind {
        Input::Source => ("Source", "or a symbol, or a log"),
        Input::Symbol(_) => ("Symbol", "or source, or a log"),
        Input::Log => ("Log", "or source, or a symbol"),
    };
    let languages = Choice::new(
        Language::all(),
        &document.options.language,
        |language| language.name().to_owned(),
        dispatch.reform(Action::Language),
    );
    let status = match latest.progress {
        Some((done, all)) => progress("Share of the source mangled", done, all),
        None => html! { <span class="hint">{hint}</span> },
    };
    let controls = html! { <>{status}<span class="push">{languages.menu("Language")}</span></> };
    let editor = html! { <Editor text={document.input.clone()} label="C++, a symbol, or a whole log" hook="input" {marks} on_input={dispatch.reform(Action::Input)} {on_point} {on_caret} {on_typed} /> };
    let errors = listed(errors.iter().map(|error| error_message(finished, error)), "errors");
    let hint =
        (document.options.language == Language::Cxx && reads_as_numba(finished)).then(|| {
            message(
                Tone::Note,
                "This reads as a Numba signature: choose Numba in the Language menu.",
            )
        });
    let notes = finished.notes(None);
    let notes = listed(notes.iter().map(|note| message(Tone::Note, &note.message)), "notes");
    SourcePanel {
        input: html! { <>{panel("source", title, controls, editor)}<div class="messages" role="status">{errors}{hint}</div></> },
        premises: html! { <><div class="messages" role="status">{notes}</div>{assumptions_panel(finished, props)}</> },
    }
}

/// Whether a source that C++ can only stumble or guess at is sound as Numba's.
fn reads_as_numba(analysis: &Analysis) -> bool {
    const SIGNATURE_BYTES: usize = 1024;
    const MARKS: [&str; 5] = ["__main__.", "int32", "int64", "float32", "float64"];
    let Analysis { input, kind, .. } = analysis;
    let is_doubtful = !analysis.errors().is_empty()
        || !analysis.assumptions().is_empty() && MARKS.iter().any(|mark| input.contains(mark));
    is_doubtful && *kind == Input::Source && input.len() <= SIGNATURE_BYTES && {
        let mut options = Options::default();
        options.language = Language::Numba;
        let mangled = mangle(input, &options);
        mangled.errors.is_empty() && mangled.assumptions.is_empty() && !mangled.entities.is_empty()
    }
}

pub fn colours(analysis: &Analysis, language: Language) -> Marks {
    if analysis.kind == Input::Source && language != Language::Numba {
        syntax(&analysis.input)
    } else {
        Vec::new()
    }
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

pub fn error_message(analysis: &Analysis, error: &Error) -> Html {
    let place = match &analysis.kind {
        Input::Symbol(symbol) => format!("At byte {}", error.span.start - symbol.start),
        _ => line_and_column(&analysis.input, error.span.start),
    };
    located(&place, &error.message)
}
