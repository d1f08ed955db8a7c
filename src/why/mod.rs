//! Why a link failed, and the binaries that tell it.

mod browser;
mod shelf;
mod verdict;

use std::rc::Rc;

use manglescope_protocol::binaries::Binary;
use manglescope_protocol::why::{Diagnose, Verdict};
use yew::prelude::*;

pub use self::browser::SymbolBrowser;
pub use self::shelf::shelf;
use crate::engine::{Asked, use_answer};
use crate::same::{Same, same};
use crate::state::Dispatch;
use crate::widgets::slot;

/// How many names of each group show at first, and by what factor each "Show more" raises that.
const FIRST_NAMES: usize = 8;
const MORE: usize = 5;

/// The verdict on a log, as the engine last gave it.
pub struct Why {
    asked: Asked<Option<Verdict>>,
    on_more: Callback<()>,
}

/// With no log, there is no verdict.
#[hook]
pub fn use_why(log: Option<&Rc<str>>, files: Vec<Same<Binary>>) -> Why {
    let most = use_state_eq(|| FIRST_NAMES);
    // A long log takes a while, so what the components within ask for goes first.
    let due = use_state_eq(|| None);
    let setter = due.setter();
    use_effect_with(log.map(same), move |log| setter.set(log.clone()));
    let asked = use_answer(
        (Option::clone(&due), files, *most),
        |(log, files, most): &(Option<Same<str>>, Vec<Same<Binary>>, usize)| {
            Some(Diagnose {
                log: log.as_ref()?.to_string(),
                files: copies(files),
                most: Some(*most),
            })
        },
    );
    Why { asked, on_more: Callback::from(move |()| most.set(*most * MORE)) }
}

/// A copy shares the symbols, so it costs little.
pub fn copies(files: &[Same<Binary>]) -> Vec<Binary> {
    files.iter().map(|file| Binary::clone(file)).collect()
}

impl Why {
    /// Whether the log is known to have no linker's complaint.
    pub fn is_blank(&self) -> bool {
        self.asked.last.as_deref().is_some_and(Option::is_none)
    }

    pub fn has_verdict(&self) -> bool {
        self.asked.last.as_deref().is_some_and(Option::is_some)
    }

    /// With `dispatch`, each name has the buttons that open it.
    pub fn draw(&self, dispatch: Option<&Dispatch>) -> Html {
        let status = &self.asked.status;
        let verdict = self.asked.last.as_deref().and_then(Option::as_ref);
        let verdict =
            verdict.map(|own| verdict::draw(own, status.is_overdue(), &self.on_more, dispatch));
        html! { <>{slot(status.progress("Looking for the causes").or(status.failure()))}{slot(verdict)}</> }
    }
}
