//! The searchable picker of OpenCL and SPIR-V built-ins.

use std::rc::Rc;

use manglescope_protocol::Options;
use manglescope_protocol::builtins::{DescribeBuiltin, Description, SearchBuiltins};
use yew::prelude::*;

use crate::engine::{Asked, use_answer};
use crate::same::same;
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
    let search = SearchBuiltins { query: (*query).clone(), language: options.language };
    let Asked { last: found, status } =
        use_answer(search, |own: &SearchBuiltins| Some(own.clone()));
    let description = use_answer((same(input), options.clone()), |_: &_| {
        let request = DescribeBuiltin { prototype: input.to_string(), options: options.clone() };
        (input.len() <= PROTOTYPE_BYTES).then_some(request)
    });
    let is_empty = found.as_ref().is_some_and(|found| found.is_empty());
    let found = found.unwrap_or_default();
    let viewport = use_viewport(found.len(), ROW_PIXELS);
    let current = found.iter().position(|builtin| builtin.prototype == **input);
    use_effect_with(current, viewport.revealing());
    let choose = {
        let (found, language) = (found.clone(), options.language);
        dispatch
            .reform(move |index: usize| Action::Source(language, found[index].prototype.clone()))
    };
    let onkeydown = viewport.arrow_keys(current, found.len(), choose.clone());
    let rows = viewport.rows.clone().map(|index| {
        html! {
            <button type="button" tabindex="-1" class={classes!("row", (current == Some(index)).then_some("selected"))} data-testid="builtin" title={found[index].group.clone()} onclick={choose.reform(move |_| index)}>
                <code class="says">{&found[index].prototype}</code>
            </button>
        }
    });
    let field = text_field("Search built-ins", &query, {
        let query = query.clone();
        Callback::from(move |text| query.set(text))
    });
    let body = html! {
        <>
            <div class="entity-list" role="group" aria-label="Built-ins. Up and down arrows choose one." tabindex="0" inert={status.is_busy()} {onkeydown} ref={&viewport.node} onscroll={&viewport.onscroll}><div style={viewport.style.clone()}>{for rows}</div></div>
            if is_empty { <p class="empty">{"No built-in has those words."}</p> }
            if let Some(description) = &description.last { {across_targets(description)}{declare_line(description)} }
        </>
    };
    panel("builtins", "Built-ins", field, body)
}

fn across_targets(portability: &Description) -> Html {
    if portability.symbols.is_empty() {
        return Html::default();
    }
    if portability.symbols.len() == 1 {
        return callout(
            Tone::Good,
            html! { <p data-testid="portability">{"Each symbol here is the same on every Itanium target."}</p> },
        );
    }
    let symbols = portability.symbols.iter().map(|(symbol, targets)| {
        html! { <p><code>{shortened(symbol, 400)}</code>{" "}<span class="hint">{targets.join(", ")}</span></p> }
    });
    let reasons = match &portability.reasons[..] {
        [] => "a type or a macro differs".to_owned(),
        known => known.join("; "),
    };
    callout(
        Tone::Note,
        html! { <details data-testid="portability"><summary>{"A symbol here depends on the target: "}{prose(&reasons)}</summary>{for symbols}</details> },
    )
}

fn declare_line(description: &Description) -> Html {
    match &description.declaration {
        Ok(line) => {
            html! { <div class="reading"><code class="demangled" data-testid="declare">{line}</code>{copy_text("Copy the LLVM IR declaration", &line.as_str().into())}</div> }
        }
        Err(reason) => {
            html! { <p class="hint padded">{"No LLVM IR declaration: "}{prose(reason)}</p> }
        }
    }
}
