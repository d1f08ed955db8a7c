//! The Diff view: why two symbols differ, and what to do about it.

pub mod summary;

use std::rc::Rc;

use manglescope_protocol::diff::{Candidate, Cause, Compare, Comparison, NAME_KEY};
use manglescope_protocol::{Language, Options};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::engine::use_answer;
use crate::files;
use crate::same::same;
use crate::state::{Action, Dispatch};
use crate::text::{line_and_column, shortened};
use crate::why::{copies, shelf};
use crate::widgets::controls::{Choice, button, copy_text};
use crate::widgets::options::Edit;
use crate::widgets::prose::{Tone, callout, differing, located, message, panel, prose};
use crate::widgets::undoing::undo_buttons;
use crate::widgets::{Editor, slot, syntax};

const LETTERS: [&str; 2] = ["A", "B"];
const SHOWN_BYTES: usize = 30_000;
const MOST_DIFFERENCES: usize = 20;

#[component]
pub fn Diff(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, files, .. } = props;
    let (sides, options) = (&document.diff, document.diff_options());
    // The dropped files stand for B while it is empty.
    let has_text = sides.each_ref().map(|side| !side.trim().is_empty());
    let binaries: Vec<_> = files.binaries().filter(|_| !has_text[1]).map(same).collect();
    let is_ready = has_text[0] && (has_text[1] || !binaries.is_empty());
    let subject =
        (sides.each_ref().map(same), binaries.clone(), document.candidate, options.clone());
    let asked = use_answer(subject, |_: &_| {
        is_ready.then(|| Compare {
            sides: sides.each_ref().map(|side| side.to_string()),
            files: copies(&binaries),
            candidate: document.candidate,
            options: options.clone(),
        })
    });
    let outcome = asked.last.as_deref();
    let refusal = outcome.and_then(|outcome| outcome.as_ref().err());
    let comparison = outcome.and_then(|outcome| outcome.as_ref().ok());
    let compared = comparison.iter().flat_map(|comparison| comparison.sides.iter().enumerate());
    let declared: Vec<_> = compared.filter(|(_, side)| side.is_declaration).collect();
    // An MSVC symbol tells its own target. A refusal can come from the settings, so they stay.
    let has_settings = declared.iter().any(|(_, side)| !side.is_msvc)
        || (refusal.is_some() && options != Options::default());
    let settings = has_settings.then(|| {
        // Explore keeps its own language, whatever is chosen here.
        let language = document.options.language;
        let keeping_language = dispatch.reform(move |action| match action {
            Action::Options(options) => Action::Options(options.in_language(language)),
            other => other,
        });
        let edit = Edit { options: &options, dispatch: &keeping_language };
        let name = |language: &Language| language.name().to_owned();
        let languages = Choice::new(Language::all(), &options.language, name, dispatch.reform(Action::DiffLanguage));
        html! { <div class="cluster"><span class="hint">{"Mangle declarations as"}</span>{languages.menu("Language")}{edit.all("Target", &sides.concat())}</div> }
    });
    let names = comparison.and_then(|comparison| name_chooser(comparison, &sides[0], dispatch));
    let shelf = (!has_text[1])
        .then(|| shelf(files, "Drop a library or an object file to search it for A.", dispatch));
    let editors = [0, 1].map(|side| {
        let error = refusal.filter(|refusal| refusal.side == side).map(|refusal| &refusal.error);
        let is_declared = declared.iter().any(|&(index, _)| index == side);
        let mut marks = if is_declared { syntax(&sides[side]) } else { Vec::new() };
        marks.extend(error.map(|error| (error.span.clone(), "wrong")));
        let label = ["The missing symbol, a linker's message or a declaration", "The symbol that exists, a declaration, an nm listing or a library"][side];
        let editor = html! { <Editor text={sides[side].clone()} {label} hook={["diff-a", "diff-b"][side]} {marks} on_input={dispatch.reform(move |text| Action::DiffInput(side, text))} on_drop={on_drop(side, dispatch)} /> };
        let error = error.map(|error| located(&line_and_column(&sides[side], error.span.start), &error.message));
        html! { <div class="stack">{panel("", LETTERS[side], html! { <><span class="hint">{label}</span>if side == 1 { <span class="undoing push">{undo_buttons(props)}</span> }</> }, editor)}{slot(error)}{slot(shelf.clone().filter(|_| side == 1))}</div> }
    });
    let result = match outcome {
        Some(Ok(comparison)) => html! {
            <>
                {ranking(&comparison.candidates, document.candidate, dispatch)}
                if comparison.sides.len() == 1 { {message(Tone::Warning, "Nothing in the listing or the files could be meant for the missing symbol.")} }
                {verdict(comparison)}
                if comparison.sides.len() == 2 { {symbols(comparison, sides, dispatch)} }
            </>
        },
        Some(Err(_)) => Html::default(),
        None if is_ready => Html::default(),
        None => message(
            Tone::Note,
            "Give both sides. Each can be a symbol, a line from a linker or a declaration, and one can be a whole `nm` or `dumpbin` listing, or a library.",
        ),
    };
    let status = asked.status.progress("Comparing").or(asked.status.failure());
    let on_drop = on_drop(1, dispatch);
    let ondrop = move |event: DragEvent| files::take_drop(&event, on_drop.clone());
    html! { <><div class="halves diff-inputs" ondragover={files::allow_drop} {ondrop}>{for editors}</div>{slot(names)}{slot(settings)}{slot(status)}<div class={classes!("stack", asked.status.is_overdue().then_some("stale"))} aria-busy={asked.status.is_busy().to_string()}>{result}</div></> }
}

/// A dropped text replaces the side. Binaries can only be searched, so they always replace B.
fn on_drop(side: usize, dispatch: &Dispatch) -> Callback<files::Drop> {
    let dispatch = dispatch.clone();
    Callback::from(move |files::Drop { text, others, .. }| {
        let side = if others.is_empty() { side } else { 0 };
        text.into_iter().for_each(|text| dispatch.emit(Action::DiffInput(side, text)));
        if !others.is_empty() {
            dispatch.emit(Action::DiffInput(1, String::new()));
            files::add(others, &dispatch);
        }
    })
}

/// The way to each name of a log that has several, and to the verdict on them all.
fn name_chooser(comparison: &Comparison, log: &Rc<str>, dispatch: &Dispatch) -> Option<Html> {
    let choice = comparison.sides.first()?.assumptions.iter().find(|own| own.key == NAME_KEY)?;
    let (count, own) = (choice.alternatives.len(), dispatch.clone());
    let oninput = move |event: InputEvent| {
        let number = event.target_unchecked_into::<HtmlInputElement>().value();
        if number.parse().is_ok_and(|number| (1..=count).contains(&number)) {
            own.emit(Action::Candidate(0));
            own.emit(Action::Choose(NAME_KEY.into(), number));
        }
    };
    let log = log.clone();
    Some(html! {
        <div class="cluster names">
            <span class="hint">{"Compare name"}</span>
            <input type="number" aria-label="Name of the log" min="1" max={count.to_string()} value={choice.chosen.clone()} {oninput} />
            <span class="hint">{format!("of {count} in the log.")}</span>
            {button("link", "Explain them all", dispatch.reform(move |()| Action::Explore(log.to_string())))}
        </div>
    })
}

fn ranking(candidates: &[Candidate], chosen: usize, dispatch: &Dispatch) -> Option<Html> {
    let draw = |(index, candidate): (usize, &Candidate)| {
        html! {
            <button type="button" class={classes!("row", (index == chosen).then_some("selected"))} data-testid="candidate" aria-pressed={(index == chosen).to_string()} onclick={dispatch.reform(move |_| Action::Candidate(index))}>
                <span class="rule">{format!("{}.", index + 1)}</span><code class="says name">{shortened(&candidate.text, 300)}</code><code class="says">{shortened(&candidate.symbol, 300)}</code>
            </button>
        }
    };
    let list =
        html! { <div class="entity-list">{for candidates.iter().enumerate().map(draw)}</div> };
    (!candidates.is_empty()).then(|| panel("ranking", "Nearest definitions", Html::default(), list))
}

fn verdict(comparison: &Comparison) -> Html {
    if comparison.is_match {
        return callout(
            Tone::Good,
            html! { <p data-testid="match">{"These are the same symbol, so the name is not what stops the link. Check that the file which defines it is linked, in the right order, and exports it."}</p> },
        );
    }
    if comparison.causes.is_empty() {
        return message(
            Tone::Note,
            "No common cause explains this difference: these may simply be two different declarations.",
        );
    }
    let draw = |cause: &Cause| {
        html! {
            <section class="panel cause" data-testid="cause">
                <h2>{"Likely cause"}</h2>
                <h3>{prose(&cause.title)}</h3>
                <p class="sentence">{prose(&cause.explanation)}</p>
                {callout(Tone::Good, html! { <p><strong>{"Remedy: "}</strong>{prose(&cause.remedy)}</p> })}
            </section>
        }
    };
    html! { <div class="halves">{for comparison.causes.iter().map(draw)}</div> }
}

fn symbols(comparison: &Comparison, inputs: &[Rc<str>; 2], dispatch: &Dispatch) -> Html {
    let sides = comparison.sides.iter().enumerate().map(|(index, side)| {
        let symbol = side.symbol.clone();
        let remarks = side.note.iter().chain(side.assumptions.iter().filter(|own| own.key != NAME_KEY).map(|own| &own.message).take(MOST_DIFFERENCES));
        html! {
            <div class="diff-side" data-testid={["side-a", "side-b"][index]}>
                <span class={["group hue-0", "group hue-1"][index]}>{LETTERS[index]}</span>
                <div>
                    <p class="diff-symbol">{differing(&shortened(&side.symbol, SHOWN_BYTES), &side.symbol_marks)}</p>
                    <p><code>{differing(&shortened(&side.text, SHOWN_BYTES), &side.text_marks)}</code></p>
                    {for remarks.map(|remark| html! { <p class="hint sentence">{prose(remark)}</p> })}
                </div>
                <div class="cluster">if side.text != side.symbol { {button("", "Explore", dispatch.reform(move |()| Action::Explore(symbol.clone())))} }{copy_text(&format!("Copy symbol {}", LETTERS[index]), &side.symbol.as_str().into())}</div>
            </div>
        }
    });
    let differences = comparison.differences.iter().take(MOST_DIFFERENCES).map(|difference| {
        let [a, b] = difference.labels.each_ref().map(|label| prose(&shortened(label, 400)));
        html! { <><dt class="sentence">{prose(&difference.place)}</dt><dd>{"A has "}{a}{", B has "}{b}</dd></> }
    });
    let swapped = [inputs[1].clone(), inputs[0].clone()];
    let swap =
        button("push", "Swap A and B", dispatch.reform(move |()| Action::Diff(swapped.clone())));
    let body = html! { <>{for sides}if !comparison.differences.is_empty() { <dl class="facts differences" data-testid="differences">{for differences}</dl> }</> };
    // Files cannot change sides.
    panel("", "Where they differ", slot((!inputs[1].is_empty()).then_some(swap)), body)
}
