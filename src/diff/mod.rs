//! The Diff view: why two symbols differ, and what to do about it.

mod bytes;

use std::rc::Rc;

use yew::prelude::*;

use crate::app::ViewProps;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, callout, differing};
pub use bytes::differing_bytes;

#[component]
pub fn Diff(_: &ViewProps) -> Html {
    Html::default()
}

/// Whether two symbols that ought to be equal are, with the way to the reason if they are not.
pub fn agreement(names: [&str; 2], symbols: [Rc<str>; 2], dispatch: &Dispatch) -> Html {
    if symbols[0] == symbols[1] {
        return callout(
            Tone::Good,
            html! { <p data-testid="agreement">{format!("{} and {} write the same symbol.", names[0], names[1])}</p> },
        );
    }
    let sides = [0, 1].map(|side| html! { <><dt>{names[side]}</dt><dd><code>{differing(&shortened(&symbols[side], 2000), &differing_bytes(&symbols[side], &symbols[1 - side]))}</code></dd></> });
    let why =
        button("link", "See why in Diff", dispatch.reform(move |()| Action::Diff(symbols.clone())));
    callout(
        Tone::Warning,
        html! { <><p data-testid="agreement">{format!("{} and {} write different symbols. ", names[0], names[1])}{why}</p><dl class="facts">{for sides}</dl></> },
    )
}
