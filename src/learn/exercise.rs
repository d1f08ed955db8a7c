//! A question, a field for the answer, and what the engine makes of it.

use std::slice;

use manglescope_protocol::learn::{CheckAnswer, Mistake};
use manglescope_protocol::{Language, Options};
use yew::prelude::*;

use super::elements::{element, rule_link, text};
use super::example::{Mode, example};
use super::generate;
use super::library::{Section, options};
use super::question::Question;
use crate::browser;
use crate::engine::{use_answer, use_answer_as};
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

#[derive(PartialEq, Properties)]
pub struct PracticeProps {
    pub level: Section,
    /// The grammar that every level shares.
    pub words: Section,
    pub on_solved: Callback<()>,
}

/// One generated exercise after another.
#[component]
pub fn Practice(PracticeProps { level, words, on_solved }: &PracticeProps) -> Html {
    let seed = use_state(|| browser::now() as u32 * 2);
    let asked =
        use_answer_as((level.id, *seed), |_: &_| Some(generate::question(level, words, *seed)));
    let on_next = Callback::from(move |()| seed.set(seed.wrapping_add(1)));
    asked.status.failure().unwrap_or_else(|| match asked.last.as_deref() {
        Some(Some(question)) => exercise(question.clone(), false, on_solved.clone(), Some(on_next)),
        Some(None) => message(Tone::Error, "No question could be made for this level."),
        None => Html::default(),
    })
}

#[derive(Clone, Default)]
struct Attempt {
    /// A new question starts afresh, while the field keeps the focus.
    question: Option<Question>,
    answer: String,
    /// Whether the answer, as it stands, has been handed in.
    is_checked: bool,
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
    let checked = attempt.is_checked.then(|| question.check(&attempt.answer));
    let asked = use_answer(checked, |request: &Option<CheckAnswer>| request.clone());
    let change = {
        let attempt = attempt.clone();
        Callback::from(move |change: Box<dyn FnOnce(&mut Attempt)>| {
            let mut attempt = attempt.clone();
            change(&mut attempt);
            state.set(attempt);
        })
    };
    let on_press = |set: fn(&mut Attempt)| change.reform(move |()| Box::new(set));
    let on_input = change.reform(|answer| {
        Box::new(|attempt| (attempt.answer, attempt.is_checked) = (answer, false))
    });
    let is_newly_right =
        asked.current().is_some_and(|mistake| mistake.is_none()) && !attempt.is_solved;
    let (solve, on_solved) = (on_press(|attempt| attempt.is_solved = true), on_solved.clone());
    use_effect_with(is_newly_right, move |&is_right| {
        [solve, on_solved].iter().filter(|_| is_right).for_each(|callback| callback.emit(()))
    });
    let next = on_next.clone().filter(|_| attempt.is_solved);
    let label = if next.is_some() { "Next" } else { "Check" };
    let submit = next.unwrap_or_else(|| on_press(|attempt| attempt.is_checked = true));
    let onsubmit = submit.reform(|event: SubmitEvent| event.prevent_default());

    let verdict = asked.status.failure().or(asked.current().map(|mistake| match &**mistake {
        Some(mistake) => draw_mistake(mistake, question),
        None => message(Tone::Good, "Right."),
    }));
    let hint = attempt.shows_hint.then(|| message(Tone::Note, question.hint));
    let solution = (attempt.is_solved || attempt.shows_answer)
        .then(|| example(question.keys, &question.symbol, &question.symbol, Mode::Solution));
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
    let see = rule.as_ref().map(|rule| {
        Html::from_iter([" See: ".into(), rule_link(&rule.id, &rule.title), ".".into()])
    });
    if !astray.is_empty() {
        lines.push(element("p", "", &[prose(astray), slot(see)]));
    }
    callout(Tone::Warning, lines.into_iter().collect())
}
