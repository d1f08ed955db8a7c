//! Says when another compiler would write another symbol.

use manglescope::target::Compiler;
use manglescope::{Symbol, mangle};
use yew::prelude::*;

use super::analysis::{Analysis, counterpart};
use crate::diff::summary::against;
use crate::same::Same;
use crate::state::{Action, Dispatch};
use crate::widgets::controls::button;
use crate::widgets::options::compilers;
use crate::work::{Pause, use_work};

/// A longer source is not mangled again for every compiler.
const COMPARED_BYTES: usize = 32 << 10;

/// A symbol of an analysis's first pane.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub analysis: Same<Analysis>,
    pub entity: usize,
    pub variant: usize,
}

impl Subject {
    fn symbol(&self) -> &Symbol {
        &self.analysis.panes[0].mangled.entities[self.entity].symbols[self.variant]
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub dispatch: Dispatch,
}

/// Versions of one compiler that write the same, or that all refuse.
struct Run {
    first: Compiler,
    last: Compiler,
    symbol: Option<String>,
}

impl Run {
    fn name(&self) -> String {
        if self.first == self.last {
            self.first.name()
        } else {
            format!("{}–{}", self.first.name(), self.last.version())
        }
    }
}

async fn compare(subject: Subject, pause: Pause, report: Callback<Vec<Run>>) -> Option<()> {
    let (input, pane, own) =
        (&subject.analysis.input, &subject.analysis.panes[0], subject.symbol());
    let mut options = pane.options.clone();
    // What each compiler itself writes.
    options.bf16 = None;
    pause.until_idle().await?;
    let mut runs: Vec<Run> = Vec::new();
    for compiler in compilers(&options).filter(|_| input.len() <= COMPARED_BYTES) {
        pause.briefly().await?;
        options.compiler = compiler;
        let mangled = mangle(input, &options);
        let symbols = counterpart(&pane.mangled, subject.entity, &mangled)
            .map_or(&[][..], |entity| &entity.symbols);
        let symbol = symbols
            .iter()
            .find(|symbol| symbol.text == own.text)
            .or(symbols.iter().find(|symbol| symbol.label == own.label))
            .map(|symbol| symbol.text.clone());
        match runs.last_mut() {
            Some(run) if run.symbol == symbol && run.last.is_gcc() == compiler.is_gcc() => {
                run.last = compiler
            }
            _ => runs.push(Run { first: compiler, last: compiler, symbol }),
        }
    }
    report.emit(runs);
    Some(())
}

#[component]
pub fn Compilers(Props { subject, dispatch }: &Props) -> Html {
    let runs = use_work(subject.clone(), |subject, pause, report| {
        Box::pin(compare(subject, pause, report))
    });
    let (options, own) = (&subject.analysis.panes[0].options, &subject.symbol().text);
    let Some(runs) = runs.filter(|runs| !runs.is_empty()) else {
        return html! { <p class="compilers hint" /> };
    };
    if runs.iter().all(|run| run.symbol.as_ref() == Some(own)) {
        return html! { <p class="compilers hint">{"The same for every Clang and GCC on the list."}</p> };
    }
    let mut symbols = runs.iter().filter_map(|run| run.symbol.as_ref());
    let rival = symbols.find(|&symbol| symbol != own).unwrap_or(own);
    let draw = |run: &Run| {
        let mut options = options.clone();
        (options.compiler, options.bf16) = (run.last, None);
        let symbol = match &run.symbol {
            Some(symbol) => against(symbol, if symbol == own { rival } else { own }),
            None => html! { <span class="hint">{"has no such symbol"}</span> },
        };
        html! { <>{button("link", &run.name(), dispatch.reform(move |()| Action::Options(options.clone())))}{symbol}</> }
    };
    let summary = if runs.iter().any(|run| run.symbol.as_ref() == Some(own)) {
        "The choice of compiler changes this result"
    } else {
        "No compiler on the list writes this symbol"
    };
    html! { <details class="compilers"><summary>{summary}</summary><div>{for runs.iter().map(draw)}</div></details> }
}
