//! The input, with its errors, assumptions and notes.

use std::ops::Range;
use std::rc::Rc;

use manglescope::cxx::{Highlight, highlight};
use manglescope::scan::Input;
use manglescope::{Assumption, Error, Language};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::analysis::Analysis;
use super::latest::Latest;
use super::panes::Shown;
use crate::app::ViewProps;
use crate::selection::Selection;
use crate::state::{Action, Dispatch, Focus};
use crate::text::line_and_column;
use crate::widgets::controls::{Choice, button, progress};
use crate::widgets::prose::{Tone, located, message, panel, prose};
use crate::widgets::{EDITABLE_BYTES, Editor, Marks};

/// Of errors, and of notes.
const MOST_LISTED: usize = 12;

#[hook]
pub fn use_source_panel(props: &ViewProps, latest: &Latest, shown: Option<&Shown>) -> Html {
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
    let (follow, is_read) = (focus_at.clone(), latest.progress.is_none());
    use_effect(move || {
        let at = typed_at.borrow_mut().take_if(|_| is_read);
        at.into_iter().for_each(|at| follow.emit(at))
    });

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
    html! {
        <>
            {panel("source", title, controls, editor)}
            <div class="messages" role="status">
                {listed(errors.iter().map(|error| error_message(finished, error)), "errors")}
                {listed(finished.notes(None).iter().map(|note| message(Tone::Note, &note.message)), "notes")}
            </div>
            if !assumptions.is_empty() { {assumptions_panel(&assumptions, props)} }
        </>
    }
}

pub fn colours(analysis: &Analysis, language: Language) -> Marks {
    if analysis.kind != Input::Source
        || language == Language::Numba
        || analysis.input.len() > EDITABLE_BYTES
    {
        return Vec::new();
    }
    let class = |highlight| match highlight {
        Highlight::Keyword => "keyword",
        Highlight::Type => "type",
        Highlight::Literal => "literal",
        Highlight::Comment => "comment",
        Highlight::Directive => "directive",
    };
    highlight(&analysis.input)
        .into_iter()
        .map(|(span, highlight)| (span, class(highlight)))
        .collect()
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

fn assumptions_panel(
    assumptions: &[&Assumption],
    ViewProps { document, dispatch, .. }: &ViewProps,
) -> Html {
    let mut unchosen = document.options.clone();
    unchosen.choices.clear();
    let reset = (unchosen != document.options).then(|| {
        button("quiet push", "Reset", dispatch.reform(move |()| Action::Options(unchosen.clone())))
    });
    let list = html! { <div class="assumption-list" tabindex="0" role="group" aria-label="Assumptions">{for assumptions.iter().map(|assumption| assumption_row(assumption, dispatch))}</div> };
    panel("assumptions", "Assumed", reset.unwrap_or_default(), list)
}

fn assumption_row(assumption: &Assumption, dispatch: &Dispatch) -> Html {
    let key = assumption.key.clone();
    let choose = dispatch.reform(move |value| Action::Choose(key.clone(), value));
    let onchange =
        choose.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let is_own = !assumption.alternatives.contains(&assumption.chosen);
    html! {
        <div class="assumption">
            <p class="sentence">{prose(&assumption.message)}</p>
            <div class="cluster">
                if !assumption.alternatives.is_empty() { {Choice::new(assumption.alternatives.clone(), &assumption.chosen, String::clone, choose).buttons(&assumption.message)} }
                if assumption.open_ended {
                    <input type="text" size="12" placeholder={if is_own { assumption.chosen.clone() } else { "other…".to_owned() }} aria-label={format!("Another value: {}", assumption.message)} {onchange} />
                }
            </div>
        </div>
    }
}
