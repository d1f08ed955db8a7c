//! What a Numba symbol holds besides its signature.

use manglescope_protocol::Language;
use yew::prelude::*;

use crate::selection::Explained;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::panel;

pub fn numba_facts(explained: &Explained, dispatch: &Dispatch) -> Option<Html> {
    let reading = explained.explanation.numba.clone()?;
    let facts = [
        ("Kind", Some(reading.wrapper.unwrap_or("the compiled function".to_owned()))),
        ("Compilation (uid)", reading.uid),
        ("Compiler flags", reading.flags),
        ("Written by Numba", reading.releases),
        ("Length", Some(format!("{} bytes", explained.symbol.len()))),
        ("Read as C++", reading.as_cxx),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| {
        value.map(
            |value| html! { <><dt>{name}</dt><dd><code>{shortened(&value, 2000)}</code></dd></> },
        )
    });
    let edit = reading.source.filter(|_| explained.pasted_at.is_some()).map(|source| {
        button(
            "push",
            "Edit as Numba",
            dispatch.reform(move |()| Action::Source(Language::Numba, source.clone())),
        )
    });
    Some(panel(
        "",
        "Numba details",
        edit.unwrap_or_default(),
        html! { <dl class="facts padded" data-testid="numba">{for facts}</dl> },
    ))
}
