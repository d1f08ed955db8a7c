//! Says when another compiler would write another symbol.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use manglescope_protocol::Options;
use manglescope_protocol::compilers::{CompareCompilers, Run};
use yew::prelude::*;

use crate::diff::summary::marked_symbol;
use crate::engine::use_answer_as;
use crate::same::Same;
use crate::state::{Action, Dispatch};
use crate::widgets::controls::button;
use crate::widgets::options::compilers;

/// A longer source is not mangled again for every compiler.
const COMPARED_BYTES: usize = 32 << 10;
/// Long enough that the next keystroke comes first.
const IDLE_MILLISECONDS: u32 = 250;

/// A symbol, and what it was made from.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub source: Same<str>,
    pub options: Options,
    pub symbol: Rc<str>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub dispatch: Dispatch,
}

fn name(run: &Run) -> String {
    if run.first == run.last {
        run.first.name()
    } else {
        format!("{}–{}", run.first.name(), run.last.version())
    }
}

/// The subject, once it has stayed the same for a while.
#[hook]
fn use_settled(subject: &Subject) -> Option<Subject> {
    let settled = use_state(|| None);
    let setter = settled.setter();
    use_effect_with(subject.clone(), move |subject| {
        let subject = subject.clone();
        let timer = Timeout::new(IDLE_MILLISECONDS, move || setter.set(Some(subject)));
        || drop(timer)
    });
    (*settled).clone()
}

#[component]
pub fn Compilers(Props { subject, dispatch }: &Props) -> Html {
    let settled = use_settled(subject);
    let asked = use_answer_as(settled, |settled: &Option<Subject>| {
        let subject = settled.clone().filter(|own| own.source.len() <= COMPARED_BYTES)?;
        let request = CompareCompilers {
            source: subject.source.to_string(),
            options: subject.options.clone(),
            symbol: subject.symbol.to_string(),
            compilers: compilers(&subject.options).collect(),
        };
        Some((request, move |runs: Vec<Run>| (subject.clone(), runs)))
    });
    if subject.source.len() > COMPARED_BYTES {
        return html! { <p class="compilers hint">{"This source is too long to compare across compilers."}</p> };
    }
    // What was found of another symbol says nothing of this one.
    let found = asked.last.filter(|found| found.0.symbol == subject.symbol && !found.1.is_empty());
    let Some((_, runs)) = found.as_deref() else { return html! { <p class="compilers hint" /> } };
    let is_own = |run: &Run| run.symbol.as_deref() == Some(&subject.symbol);
    if runs.iter().all(is_own) {
        return html! { <p class="compilers hint">{"The same for every Clang and GCC on the list."}</p> };
    }
    let draw = |run: &Run| {
        let mut options = subject.options.clone();
        (options.compiler, options.bf16) = (run.last, None);
        let symbol = match &run.symbol {
            Some(symbol) => marked_symbol(symbol, &run.differences),
            None => html! { <span class="hint">{"has no such symbol"}</span> },
        };
        html! { <>{button("link", &name(run), dispatch.reform(move |()| Action::Options(options.clone())))}{symbol}</> }
    };
    let summary = if runs.iter().any(is_own) {
        "The choice of compiler changes this result"
    } else {
        "No compiler on the list writes this symbol"
    };
    html! { <details class="compilers"><summary>{summary}</summary><div>{for runs.iter().map(draw)}</div></details> }
}
