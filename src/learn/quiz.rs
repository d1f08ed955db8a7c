//! Any symbol as an exercise: say what it means, or predict each entry of its table.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::Language;
use manglescope_protocol::explanation::{Explain, Explanation, Notation};
use yew::prelude::*;

use super::elements::{Place, element, heading, link, navigation, text};
use super::exercise::exercise;
use super::prediction::{Prediction, entering, prediction, verdict};
use super::question::Question;
use super::stepper::{stepping, tables};
use super::steps::Walk;
use crate::app::ViewProps;
use crate::engine::use_answer_as;
use crate::explore::panes::linked;
use crate::selection::Explained;
use crate::state::{Action, Document, View};
use crate::text::{slice, without_middle};
use crate::widgets::controls::{button, text_field};
use crate::widgets::prose::{Tone, message};
use crate::widgets::{Diagram, Linked, slot};

pub const MEANING: &str = "quiz";
pub const TABLE: &str = "quiz-table";
const FIRST_SYMBOL: &str = "_ZN2io4copyERKNS_4FileEPS0_";

/// The one given for the quiz, or else the page's input if that is a symbol.
fn symbol(document: &Document) -> &str {
    let input = document.input.trim();
    let is_symbol = input.starts_with(['_', '?']) && !input.contains([' ', '\n', '(']);
    document.quiz.as_deref().unwrap_or(if is_symbol { input } else { FIRST_SYMBOL })
}

/// What to share of a document. Of a quiz that is only the question: the input may be its answer.
pub fn without_answer(document: &Document) -> Document {
    let Document { view, lesson, caption, .. } = document;
    if *view != View::Learn || !matches!(lesson.as_deref(), Some(MEANING | TABLE)) {
        return document.clone();
    }
    Document {
        view: *view,
        lesson: lesson.clone(),
        quiz: Some(symbol(document).into()),
        caption: caption.clone(),
        ..Document::default()
    }
}

#[component]
pub fn Quiz(props: &ViewProps) -> Html {
    let typed = symbol(&props.document);
    let bare = typed.trim().trim_matches(['`', '\'', '"', '‘', '’']);
    let asked = use_answer_as(bare.to_owned(), |symbol: &String| {
        let request = Explain { symbol: symbol.clone(), language: Language::Cxx };
        (!symbol.is_empty()).then_some((request, Explained::from))
    });
    let is_table = props.document.lesson.as_deref() == Some(TABLE);
    let question = asked.last.as_deref().map(|explained| match &explained.explanation.error {
        Some(error) => message(Tone::Error, &format!("That is not a symbol that can be read: {}.", error.message)),
        None if !explained.is_mangled() => message(Tone::Note, "That is not a C++ symbol."),
        None if is_table => html! { <Predicting key={explained.symbol.to_string()} ..linked(explained, None, props) /> },
        None => exercise(reading(explained), false, Callback::noop(), None),
    });
    let kinds = [("What does it mean?", MEANING), ("Predict its table", TABLE)]
        .map(|(title, id)| link(Place::Lesson(id), "", is_table == (id == TABLE), &[title.into()]));
    let parts = [
        heading("Quiz yourself on any symbol"),
        text_field(
            "Paste a symbol",
            typed,
            props.dispatch.reform(|text: String| Action::Quiz(text.into())),
        ),
        navigation("Kind of exercise", "kinds", &kinds),
        slot(asked.status.failure().or(question)),
    ];
    element("article", "lesson alone quiz", &parts)
}

fn reading(Explained { symbol, explanation, .. }: &Explained) -> Question {
    let wants_name = explanation.is_long() && explanation.summary.is_some();
    Question {
        is_reading: true,
        source: "".into(),
        symbol: symbol.clone(),
        keys: keys(explanation),
        prompt: if wants_name {
            "What does this symbol name? Its own name is enough, without scope or parameters."
        } else {
            ""
        },
        hint: match explanation.notation {
            Notation::Msvc => {
                "The name comes first, innermost part first, and each part ends with `@`. The result and the parameters follow."
            }
            _ => {
                "Each name follows its length. Pass over template arguments, from each `I` to its `E`. The parameters come after the whole name."
            }
        },
    }
}

/// The options under which a declaration can give this symbol's text again.
fn keys(explanation: &Explanation) -> &'static str {
    let has_rule = |id: &str| explanation.rules.iter().any(|rule| rule.id == id);
    let text = &explanation.exact.text;
    match explanation.notation {
        Notation::Numba => "lang=numba",
        Notation::Msvc
            if text.contains("__thiscall")
                || text.contains("__stdcall") && !has_rule("msvc-pointer-modifier") =>
        {
            "target=i686-pc-windows-msvc"
        }
        Notation::Msvc => "target=x86_64-pc-windows-msvc",
        _ if text.contains("std::__1::") => "stdlib=libc++",
        _ => "",
    }
}

#[component]
fn Predicting(linked: &Linked) -> Html {
    let Explained { symbol, explanation, .. } = &linked.explained;
    let walk = use_memo(symbol.clone(), |_| Walk::new(explanation));
    let entering = use_memo(symbol.clone(), |_| entering(&walk));
    // The question, and the choice last made. A right choice leads straight on to the next question.
    let state = use_state(|| (0, None::<(Tone, Rc<str>)>));
    let (index, said) = (*state).clone();
    if entering.is_empty() {
        return message(
            Tone::Note,
            "Nothing in this symbol enters a table. Try one with a class or a pointer in it.",
        );
    }
    let next = prediction(explanation, &walk, &entering, index);
    let read = next.as_ref().map_or(&explanation.tree.span, |own| &own.read).clone();
    let shown =
        Linked { dispatch: Callback::noop(), ..stepping(linked, next.as_ref().map(|_| &read)) };
    let choices = next.map(|Prediction { choices, answer, .. }| {
        let choice = |chosen: &Range<usize>| {
            let (state, is_right) = (state.clone(), *chosen == answer);
            let words: Rc<str> = verdict(explanation, &walk, chosen, &answer).into();
            let tone = if is_right { Tone::Good } else { Tone::Warning };
            let choose = move |()| state.set((index + usize::from(is_right), Some((tone, words.clone()))));
            button("", &without_middle(slice(symbol, chosen), 56), choose.into())
        };
        html! { <div class="cluster choices" role="group" aria-label="Choices">{for choices.iter().map(choice)}</div> }
    });
    let (prompt, choices) = match choices {
        Some(choices) => (
            format!("Entry {} of {}: which bytes enter a table next?", index + 1, entering.len()),
            choices,
        ),
        None => (
            "The table is complete.".to_owned(),
            html! { <div class="cluster">{button("", "Start again", Callback::from(move |()| state.set((0, None))))}</div> },
        ),
    };
    html! {
        <div class="panel exercise predicting">
            {text("h3", "", &prompt)}
            <Diagram linked={shown.clone()} read={read.clone()} />
            {choices}
            <div class="messages" role="status" data-testid="verdict">{slot(said.map(|(tone, words)| message(tone, &words)))}</div>
            {tables(shown, &read)}
        </div>
    }
}
