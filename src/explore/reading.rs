//! A symbol's demangled text, exact or readable.

use yew::prelude::*;

use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::{Choice, button, copy_button};
use crate::widgets::prose::{Tone, message, prose};
use crate::widgets::{Demangled, Linked, Turn, slot, unhurried};

const BFLOAT16: &str = "`DF16b` is the ABI's code for `std::bfloat16_t`. Compilers give it to `__bf16`, the same type.";

/// The switch between the exact and the readable text.
pub fn spellings(name: &str, is_readable: bool, dispatch: &Dispatch) -> Html {
    let label = |&readable: &bool| if readable { "Readable" } else { "Exact" }.to_owned();
    Choice::new([false, true], &is_readable, label, dispatch.reform(Action::Readable)).buttons(name)
}

/// The demangled text under a symbol, and anything amiss with the symbol.
pub fn reading(linked: &Linked, has_hook: bool) -> Html {
    let explained = &linked.explained;
    let explanation = &explained.explanation;
    let rule = (!explained.is_mangled() && explanation.error.is_none()).then(|| {
        html! { <p class="reading hint" data-testid="unmangled"><span>{prose(&explained.rule(&explanation.tree).explanation)}</span></p> }
    });
    if explanation.exact.text.is_empty() {
        return slot(rule);
    }
    let (sight, is_long) = (linked.sight(), explanation.is_long());
    let text = html! { <Demangled ..Linked { hook: has_hook.then_some("demangled"), ..linked.clone() } /> };
    let may_wait = explained.is_heavy() || linked.unfocused.is_some();
    let text = if may_wait { unhurried("spelled", explained, Turn::Text, text) } else { text };
    let has_choice = is_long || explanation.readable.is_some();
    let styles =
        has_choice.then(|| spellings("Spelling of the text", sight.is_readable, &linked.dispatch));
    let has_fold = explanation.argument_lists.iter().any(|list| sight.is_folded(&list.node));
    let folding = (has_fold || is_long && !explanation.argument_lists.is_empty()).then(|| {
        let own = linked.clone();
        button(
            "",
            if has_fold { "Unfold all" } else { "Fold all" },
            Callback::from(move |()| own.fold_all(!has_fold)),
        )
    });
    let copy = (is_long || explained.pasted_at.is_some()).then(|| {
        let label = match (has_choice, sight.is_readable) {
            (false, _) => "Copy text",
            (true, true) => "Copy readable text",
            (true, false) => "Copy exact text",
        };
        let own = linked.clone();
        copy_button(label, label, move || own.sight().reading().text.clone())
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
    html! { <><div class={classes!("reading", is_long.then_some("long"))}>{text}<div class="cluster">{slot(styles)}{slot(folding)}{slot(copy)}</div></div>{slot(rule)}{slot(bfloat16)}{slot(canonical)}</> }
}
