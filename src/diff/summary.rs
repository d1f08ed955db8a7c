//! Short comparisons that other views show, with the way into Diff.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::analysis::Shown;
use manglescope_protocol::diff::Compare;
use yew::prelude::*;

use crate::engine::use_answer;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, callout, differing, prose};

/// A symbol, marked where it differs from another.
pub fn marked_symbol(symbol: &str, differences: &[Range<usize>]) -> Html {
    html! { <code>{differing(&shortened(symbol, 2000), differences)}</code> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub symbols: [Rc<str>; 2],
    pub dispatch: Dispatch,
}

/// Causes whose remedy is to mend a declaration.
const OF_TWO_SOURCES: [&str; 8] = [
    "parameter-type",
    "parameter-count",
    "qualifiers",
    "indirection",
    "return-type",
    "template-arguments",
    "namespace",
    "name",
];

/// The first reason why the symbols of one source differ, with the way to the rest.
#[component]
pub fn Disagreement(Props { symbols, dispatch }: &Props) -> Html {
    let asked = use_answer(symbols.clone(), |_: &_| {
        let sides = symbols.each_ref().map(|symbol| symbol.to_string());
        Some(Compare { sides, ..Compare::default() })
    });
    let comparison = asked.last.as_deref().and_then(|own| own.as_ref().ok());
    let cause = comparison.and_then(|comparison| comparison.causes.first()).map(
        |cause| {
            let advice = match OF_TWO_SOURCES.contains(&cause.id.as_str()) {
                true => "The source is the same, so a typedef or a macro differs between these targets or their compilers.",
                false => &cause.remedy,
            };
            html! { <><p><strong>{prose(&cause.title)}</strong></p><p>{prose(advice)}</p></> }
        },
    );
    callout(Tone::Warning, html! { <>{cause}<p>{why(symbols.clone(), dispatch)}</p></> })
}

fn why(symbols: [Rc<str>; 2], dispatch: &Dispatch) -> Html {
    button("link", "See why in Diff", dispatch.reform(move |()| Action::Diff(symbols.clone())))
}

/// Whether two symbols that ought to be equal are, with the way to the reason if they are not.
pub fn agreement(names: [&str; 2], shown: [&Shown; 2], dispatch: &Dispatch) -> Html {
    let symbols = shown.map(|own| Rc::from(own.symbol.as_str()));
    if symbols[0] == symbols[1] {
        return callout(
            Tone::Good,
            html! { <p data-testid="agreement">{format!("{} and {} write the same symbol.", names[0], names[1])}</p> },
        );
    }
    let sides = [0, 1].map(|side| html! { <><dt>{names[side]}</dt><dd>{marked_symbol(&symbols[side], &shown[side].differences)}</dd></> });
    callout(
        Tone::Warning,
        html! { <><p data-testid="agreement">{format!("{} and {} write different symbols. ", names[0], names[1])}{why(symbols, dispatch)}</p><dl class="facts">{for sides}</dl></> },
    )
}
