//! Short comparisons that other views show, with the way into Diff.

use std::rc::Rc;

use manglescope::Options;
use manglescope::diff::diff;
use yew::prelude::*;

use super::differing_bytes;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, callout, differing, prose};

/// A symbol, marked where it differs from another.
pub fn against(symbol: &str, other: &str) -> Html {
    html! { <code>{differing(&shortened(symbol, 2000), &differing_bytes(symbol, other))}</code> }
}

/// The first reason why two symbols differ, with the way to the rest.
pub fn disagreement(symbols: [Rc<str>; 2], dispatch: &Dispatch) -> Html {
    let comparison = diff(&symbols[0], &symbols[1], &Options::default()).ok();
    let cause = comparison.as_ref().and_then(|comparison| comparison.causes.first());
    let cause = cause.map(
        |cause| html! { <><p><strong>{prose(cause.title)}</strong></p><p>{prose(&cause.remedy)}</p></> },
    );
    callout(Tone::Warning, html! { <>{cause}<p>{why(symbols, dispatch)}</p></> })
}

fn why(symbols: [Rc<str>; 2], dispatch: &Dispatch) -> Html {
    button("link", "See why in Diff", dispatch.reform(move |()| Action::Diff(symbols.clone())))
}

/// Whether two symbols that ought to be equal are, with the way to the reason if they are not.
pub fn agreement(names: [&str; 2], symbols: [Rc<str>; 2], dispatch: &Dispatch) -> Html {
    if symbols[0] == symbols[1] {
        return callout(
            Tone::Good,
            html! { <p data-testid="agreement">{format!("{} and {} write the same symbol.", names[0], names[1])}</p> },
        );
    }
    let sides = [0, 1].map(|side| html! { <><dt>{names[side]}</dt><dd>{against(&symbols[side], &symbols[1 - side])}</dd></> });
    callout(
        Tone::Warning,
        html! { <><p data-testid="agreement">{format!("{} and {} write different symbols. ", names[0], names[1])}{why(symbols, dispatch)}</p><dl class="facts">{for sides}</dl></> },
    )
}
