//! The searchable picker of OpenCL and SPIR-V built-ins.

use std::rc::Rc;

use manglescope::Options;
use manglescope::opencl::{Portability, declaration, portability, search};
use yew::prelude::*;

use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::{copy_text, text_field};
use crate::widgets::prose::{Tone, callout, panel, prose};
use crate::widgets::use_viewport;

const ROW_PIXELS: usize = 28;
/// A longer source is no single prototype, and is not mangled again for every target.
const PROTOTYPE_BYTES: usize = 1024;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: Rc<str>,
    pub options: Options,
    pub dispatch: Dispatch,
}

#[component]
pub fn Builtins(Props { input, options, dispatch }: &Props) -> Html {
    let query = use_state(String::new);
    let found = use_memo((*query).clone(), |query| search(query));
    let viewport = use_viewport(found.len(), ROW_PIXELS);
    let rows = found[viewport.rows.clone()].iter().map(|builtin| {
        let (language, prototype) = (options.language, builtin.prototype.clone());
        html! {
            <button type="button" class={classes!("row", (*prototype == **input).then_some("selected"))} data-testid="builtin" title={builtin.group} onclick={dispatch.reform(move |_| Action::Source(language, prototype.clone()))}>
                <code class="says">{&builtin.prototype}</code>
            </button>
        }
    });
    let field = text_field("Search built-ins", &query, {
        let query = query.clone();
        Callback::from(move |text| query.set(text))
    });
    let body = html! {
        <>
            <div class="entity-list" ref={&viewport.node} onscroll={&viewport.onscroll}><div style={viewport.style.clone()}>{for rows}</div></div>
            if found.is_empty() { <p class="empty">{"No built-in has those words."}</p> }
            if input.len() <= PROTOTYPE_BYTES { {across_targets(&portability(input, options))}{declare_line(input, options)} }
        </>
    };
    panel("builtins", "Built-ins", field, body)
}

fn across_targets(portability: &Portability) -> Html {
    if portability.symbols.is_empty() {
        return Html::default();
    }
    if portability.is_same_everywhere() {
        return callout(
            Tone::Good,
            html! { <p data-testid="portability">{"This symbol is the same on every Itanium target."}</p> },
        );
    }
    let symbols = portability.symbols.iter().map(|(symbol, targets)| {
        let names: Vec<_> = targets.iter().map(|target| target.name()).collect();
        html! { <p><code>{shortened(symbol, 400)}</code>{" "}<span class="hint">{names.join(", ")}</span></p> }
    });
    let reasons = portability.reasons.join("; ");
    callout(
        Tone::Note,
        html! { <details data-testid="portability"><summary>{"This symbol depends on the target: "}{prose(&reasons)}</summary>{for symbols}</details> },
    )
}

fn declare_line(input: &str, options: &Options) -> Html {
    match declaration(input, options) {
        Ok(line) => {
            html! { <div class="reading"><code class="demangled" data-testid="declare">{&line}</code>{copy_text("Copy the LLVM IR declaration", &line.as_str().into())}</div> }
        }
        Err(reason) => {
            html! { <p class="hint padded">{"No LLVM IR declaration: "}{prose(&reason)}</p> }
        }
    }
}
