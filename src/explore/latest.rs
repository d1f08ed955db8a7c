//! Keeps an analysis up with the input.

use std::rc::Rc;

use manglescope_protocol::analysis::Analyze;
use yew::prelude::*;

use super::analysis::{Analysis, Subject, Wanted};
use crate::app::ViewProps;
use crate::engine::{Status, use_answer_as};
use crate::same::same;
use crate::state::{Action, Document};

/// How much a view shows of the entity in focus.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only its main symbols.
    Symbols,
    Explanations,
    /// The builder's blocks too.
    Blocks,
}

#[derive(Clone)]
pub struct Latest {
    /// The last that the engine gave. Before the first, it is empty.
    pub finished: Rc<Analysis>,
    /// The one whose symbols show: while the text is broken, the last good one.
    pub shown: Rc<Analysis>,
    pub status: Status,
    pub has_answer: bool,
}

impl Latest {
    /// Whether what shows should look out of date.
    pub fn is_stale(&self) -> bool {
        self.status.is_overdue() || !Rc::ptr_eq(&self.finished, &self.shown)
    }
}

#[hook]
pub fn use_analysis(
    view: &ViewProps,
    wanted: fn(&Document) -> Vec<Wanted>,
    detail: Detail,
) -> Latest {
    // Making it searches the text, which must not happen at each move of the pointer.
    let subject = use_memo((same(&view.document), same(&view.files)), |_| {
        Subject::new(&view.document, &view.files, view.caret, wanted)
    });
    let asked = use_answer_as(Subject::clone(&subject), |subject: &Subject| {
        let (explains, has_blocks) = (detail != Detail::Symbols, detail == Detail::Blocks);
        let own = subject.clone();
        let mut request = Analyze { explains, has_blocks, ..subject.request() };
        if detail == Detail::Symbols {
            request.variants.clear();
        }
        Some((request, move |found| Analysis::new(&own, found)))
    });
    let shown = use_mut_ref(Rc::<Analysis>::default);
    let finished = asked.last.clone().unwrap_or_else(|| shown.borrow().clone());
    if !finished.is_slip_after(&shown.borrow()) {
        shown.replace(finished.clone());
    }

    // The declaration being typed has come into focus, and the address must say so too.
    let focus = view.document.focus;
    let at_caret =
        asked.current().zip(view.caret).and_then(|(own, at)| own.entity_at(&own.input, at));
    let (moved, dispatch) =
        (at_caret.filter(|&entity| entity != focus.entity), view.dispatch.clone());
    use_effect(move || {
        moved.into_iter().for_each(|entity| dispatch.emit(Action::Follow(focus.on_entity(entity))))
    });
    let shown = shown.borrow().clone();
    let latest = Latest { finished, shown, has_answer: asked.last.is_some(), status: asked.status };

    // Share must not pass an earlier text's result off as this one's.
    let dispatch = view.dispatch.clone();
    use_effect_with(latest.is_stale(), move |&is_stale| {
        let stale = is_stale.then_some(dispatch);
        stale.iter().for_each(|dispatch| dispatch.emit(Action::Stale(true)));
        move || stale.iter().for_each(|dispatch| dispatch.emit(Action::Stale(false)))
    });
    latest
}
