//! A question, a field for the answer, and what the engine makes of it.

use std::slice;

use manglescope::{Language, Options};
use yew::prelude::*;

use super::check::{Mistake, Question, has_substitution};
use super::elements::{element, rule_link, text};
use super::example::{Mode, example};
use super::library::options;
use crate::widgets::controls::{button, text_field};
use crate::widgets::prose::{Tone, callout, differing, message, prose};
use crate::widgets::slot;

#[derive(PartialEq, Properties)]
struct Props {
    question: Question,
    was_solved: bool,
    on_solved: Callback<()>,
    on_next: Option<Callback<()>>,
}

pub fn exercise(
    question: Question,
    was_solved: bool,
    on_solved: Callback<()>,
    on_next: Option<Callback<()>>,
) -> Html {
    html! { <Exercise {question} {was_solved} {on_solved} {on_next} /> }
}

#[derive(Clone, Default)]
struct Attempt {
    /// A new question starts afresh, while the field keeps the focus.
    question: Option<Question>,
    answer: String,
    /// The answer as it was last checked.
    checked: Option<String>,
    is_solved: bool,
    shows_hint: bool,
    shows_answer: bool,
}

#[component]
fn Exercise(Props { question, was_solved, on_solved, on_next }: &Props) -> Html {
    let state = use_state(Attempt::default);
    let attempt = match state.question.as_ref() == Some(question) {
        true => (*state).clone(),
        false => Attempt { question: Some(question.clone()), ..Attempt::default() },
    };
    let change = {
        let attempt = attempt.clone();
        Callback::from(move |change: Box<dyn FnOnce(&mut Attempt)>| {
            let mut attempt = attempt.clone();
            change(&mut attempt);
            state.set(attempt);
        })
    };
    let on_press = |set: fn(&mut Attempt)| change.reform(move |()| Box::new(set));
    let on_input = change.reform(|answer| Box::new(|attempt| attempt.answer = answer));
    let next = on_next.clone().filter(|_| attempt.is_solved);
    let label = if next.is_some() { "Next" } else { "Check" };
    let submit = next.unwrap_or_else(|| {
        let (question, on_solved) = (question.clone(), on_solved.clone());
        change.reform(move |()| {
            let (question, on_solved) = (question.clone(), on_solved.clone());
            Box::new(move |attempt| attempt.check(&question, &on_solved))
        })
    });
    let onsubmit = submit.reform(|event: SubmitEvent| event.prevent_default());

    let verdict = attempt.checked.as_ref().map(|answer| match question.mistake(answer) {
        Some(mistake) => draw_mistake(&mistake, question),
        None => message(Tone::Good, "Right."),
    });
    let hint = attempt.shows_hint.then(|| message(Tone::Note, question.hint));
    let solution = (attempt.is_solved || attempt.shows_answer).then(|| {
        let mode = if has_substitution(&question.symbol) { Mode::WithTable } else { Mode::Plain };
        example(question.keys, &question.symbol, &question.symbol, mode)
    });
    let skip = on_next.clone().filter(|_| !attempt.is_solved);
    html! {
        <form class="panel exercise" {onsubmit}>
            {draw_question(question, *was_solved)}
            <div class="cluster">
                {text_field(if question.is_reading { "Your declaration" } else { "Your symbol" }, &attempt.answer, on_input)}
                <button class="primary">{label}</button>
                {(!question.hint.is_empty()).then(|| button("quiet", "Hint", on_press(|attempt| attempt.shows_hint = true)))}
                {button("quiet", "Show answer", on_press(|attempt| attempt.shows_answer = true))}
                {slot(skip.map(|skip| button("quiet", "Skip", skip)))}
            </div>
            <div class="messages" role="status" data-testid="verdict">{slot(verdict)}{slot(hint)}</div>
            {slot(solution)}
        </form>
    }
}

impl Attempt {
    fn check(&mut self, question: &Question, on_solved: &Callback<()>) {
        self.checked = Some(self.answer.clone());
        if !self.is_solved && question.mistake(&self.answer).is_none() {
            self.is_solved = true;
            on_solved.emit(());
        }
    }
}

fn draw_question(question: &Question, was_solved: bool) -> Html {
    let (usual, class, given) = match question.is_reading {
        true => {
            ("What does this symbol mean? Write its declaration.", "given large", &question.symbol)
        }
        false => ("Write this function's symbol.", "given", &question.source),
    };
    let prompt = if question.prompt.is_empty() { usual } else { question.prompt };
    let Options { language, target, .. } = options(question.keys);
    let setting = if language == Language::Cxx { target.name() } else { language.name() };
    let title = [
        element("h3", "", &[prose(prompt)]),
        slot((!question.keys.is_empty()).then(|| text("span", "badge", setting))),
        slot(was_solved.then(|| text("span", "badge solved push", "✓ Solved"))),
    ];
    Html::from_iter([element("div", "cluster", &title), text("pre", class, given)])
}

fn draw_mistake(Mistake { meaning, astray, marked, rule }: &Mistake, question: &Question) -> Html {
    let mut lines = vec![element("p", "", &[prose(meaning)])];
    lines.extend(marked.iter().filter(|(_, span)| !span.is_empty()).map(|(whole, span)| {
        let whose = if *whole == *question.symbol { "The question: " } else { "Yours: " };
        element(
            "p",
            "",
            &[whose.into(), element("span", "given", &[differing(whole, slice::from_ref(span))])],
        )
    }));
    let see = rule
        .map(|rule| Html::from_iter([" See: ".into(), rule_link(rule.id, rule.title), ".".into()]));
    if !astray.is_empty() {
        lines.push(element("p", "", &[prose(astray), slot(see)]));
    }
    callout(Tone::Warning, lines.into_iter().collect())
}
