//! What a Numba symbol holds besides its signature.

use manglescope::{Language, demangle, numba};
use yew::prelude::*;

use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::panel;

pub fn numba_facts(symbol: &str, is_pasted: bool, dispatch: &Dispatch) -> Option<Html> {
    let reading = numba::read(symbol).ok()?;
    let facts = [
        (
            "Kind",
            Some(
                reading
                    .wrapper
                    .map_or("the compiled function", |wrapper| wrapper.label())
                    .to_owned(),
            ),
        ),
        ("Compilation (uid)", reading.uid),
        ("Compiler flags", reading.flags),
        ("Written by Numba", reading.releases.map(str::to_owned)),
        ("Length", Some(format!("{} bytes", symbol.len()))),
        ("Read as C++", demangle(symbol).ok()),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| {
        value.map(
            |value| html! { <><dt>{name}</dt><dd><code>{shortened(&value, 2000)}</code></dd></> },
        )
    });
    let edit = reading.source.filter(|_| is_pasted).map(|source| {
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
