//! A symbol's demangled text, exact or readable.

use yew::prelude::*;

use super::panes::linked;
use crate::app::ViewProps;
use crate::selection::Explained;
use crate::state::Action;
use crate::text::shortened;
use crate::widgets::controls::{Choice, copy_button};
use crate::widgets::prose::{Tone, message, prose};
use crate::widgets::{Demangled, linked_text, slot};

const BFLOAT16: &str = "`DF16b` is the ABI's code for `std::bfloat16_t`. Compilers give it to `__bf16`, the same type.";

/// The switch between the exact and the readable text.
pub fn spellings(name: &str, ViewProps { document, dispatch, .. }: &ViewProps) -> Html {
    let label = |&readable: &bool| if readable { "Readable" } else { "Exact" }.to_owned();
    Choice::new([false, true], &document.readable, label, dispatch.reform(Action::Readable))
        .buttons(name)
}

/// The demangled text under a symbol, and anything amiss with the symbol.
pub fn reading(explained: &Explained, has_hook: bool, props: &ViewProps) -> Html {
    let explanation = &explained.explanation;
    let rule = (!explained.is_mangled() && explanation.error.is_none()).then(|| {
        html! { <p class="reading hint" data-testid="unmangled"><span>{prose(&explained.rule(&explanation.tree).explanation)}</span></p> }
    });
    if explanation.exact.text.is_empty() {
        return slot(rule);
    }
    let linked = linked(explained, has_hook.then_some("demangled"), props);
    let styles = explanation.readable.is_some().then(|| spellings("Spelling of the text", props));
    let is_readable = props.document.readable;
    let text = match explanation.readable.as_ref().filter(|_| is_readable) {
        Some(readable) => linked_text(&linked, readable),
        None => html! { <Demangled ..linked /> },
    };
    let copy = explained.pasted_at.map(|_| {
        let own = explanation.clone();
        copy_button("Copy", "Copy the demangled text", move || {
            own.readable.as_ref().filter(|_| is_readable).unwrap_or(&own.exact).text.clone()
        })
    });
    let bfloat16 = (explained.symbol.contains("DF16b")
        && explanation.exact.text.contains("std::bfloat16_t"))
    .then(|| html! { <p class="hint remark">{prose(BFLOAT16)}</p> });
    let canonical = explanation.canonical.as_ref().map(|canonical| {
        message(
            Tone::Warning,
            &format!(
                "This symbol is valid, but a compiler would write `{}`.",
                shortened(canonical, 2000)
            ),
        )
    });
    html! { <><div class="reading">{text}<div class="cluster">{styles}{copy}</div></div>{slot(rule)}{slot(bfloat16)}{slot(canonical)}</> }
}
