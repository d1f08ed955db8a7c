//! Says when another compiler would write another symbol.

use std::rc::Rc;

use manglescope::mangle;
use manglescope::target::Compiler;
use manglescope::{Entity, Options};
use yew::prelude::*;

use super::analysis::counterpart;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::options::compilers;
use crate::widgets::prose::differing;
use crate::work::{Pause, use_work};

/// A longer source is not mangled again for every compiler.
const COMPARED_BYTES: usize = 128 << 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: Rc<str>,
    pub options: Options,
    pub entity: Entity,
    pub variant: usize,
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

async fn compare(
    input: Rc<str>,
    mut options: Options,
    entity: Entity,
    variant: usize,
    pause: Pause,
) -> Option<Vec<Run>> {
    pause.until_idle().await?;
    let mut runs: Vec<Run> = Vec::new();
    for compiler in compilers(&options).filter(|_| input.len() <= COMPARED_BYTES) {
        pause.briefly().await?;
        options.compiler = compiler;
        let mangled = mangle(&input, &options);
        let symbols = counterpart(&mangled, &entity).map_or(&[][..], |entity| &entity.symbols);
        let own = &entity.symbols[variant];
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
    Some(runs)
}

#[component]
pub fn Compilers(Props { input, options, entity, variant, dispatch }: &Props) -> Html {
    let runs = use_work(
        (input.clone(), options.clone(), entity.clone(), *variant),
        |(input, options, entity, variant), pause, report| {
            Box::pin(async move {
                compare(input, options, entity, variant, pause).await.map(|runs| report.emit(runs))
            })
        },
    );
    let own = &entity.symbols[*variant].text;
    let Some(runs) = runs.filter(|runs| !runs.is_empty()) else {
        return html! { <p class="compilers hint" /> };
    };
    if runs.iter().all(|run| run.symbol == runs[0].symbol) {
        return html! { <p class="compilers hint">{"The same for every Clang and GCC on the list."}</p> };
    }
    let draw = |run: &Run| {
        let mut options = options.clone();
        options.compiler = run.last;
        let symbol = match &run.symbol {
            Some(symbol) => {
                html! { <code>{differing(&shortened(symbol, 2000), &crate::diff::differing_bytes(symbol, own))}</code> }
            }
            None => html! { <span class="hint">{"has no such symbol"}</span> },
        };
        html! { <>{button("link", &run.name(), dispatch.reform(move |()| Action::Options(options.clone())))}{symbol}</> }
    };
    html! { <details class="compilers"><summary>{"The choice of compiler changes this result"}</summary><div>{for runs.iter().map(draw)}</div></details> }
}
