//! The symbols of the entity in focus, one for each way of mangling it.

use std::ops::Range;
use std::rc::Rc;

use super::analysis::Analysis;
use crate::app::ViewProps;
use crate::selection::{Explained, Selection};
use crate::state::Focus;
use crate::widgets::Linked;

/// One card: a pasted symbol, or a pane's symbol for the entity in focus.
pub struct Card {
    pub pane: Option<usize>,
    pub explained: Option<Explained>,
}

pub struct Shown {
    pub(super) analysis: Rc<Analysis>,
    pub(super) cards: Vec<Card>,
    /// The one that was asked for, moved to a card that has a symbol.
    pub focus: Focus,
}

impl Shown {
    pub fn new(analysis: Rc<Analysis>, mut focus: Focus) -> Self {
        let pasted =
            analysis.pasted.iter().map(|own| Card { pane: None, explained: Some(own.clone()) });
        let panes = analysis.explained.iter().cloned().enumerate();
        let panes = panes.map(|(pane, explained)| Card { pane: Some(pane), explained });
        let cards: Vec<_> = pasted.chain(panes).collect();
        if cards.get(focus.pane).is_none_or(|card| card.explained.is_none()) {
            focus.pane = cards.iter().position(|card| card.explained.is_some()).unwrap_or(0);
        }
        Self { analysis, cards, focus }
    }

    pub fn is_empty(&self) -> bool {
        self.in_focus().is_none()
    }

    pub fn in_focus(&self) -> Option<&Explained> {
        self.cards.get(self.focus.pane)?.explained.as_ref()
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &Explained> {
        self.cards.iter().filter_map(|card| card.explained.as_ref())
    }

    /// The pieces of the input that can be pointed at.
    pub fn source_spans(&self) -> Vec<Range<usize>> {
        const POINTABLE_BYTES: usize = 1024;
        let Some(pasted) = &self.analysis.pasted else {
            return self
                .symbols()
                .flat_map(|explained| explained.source_links.iter())
                .map(|link| link.text.clone())
                .collect();
        };
        let (mut pending, mut spans) = (vec![&pasted.explanation.tree], Vec::new());
        while let Some(node) = pending.pop() {
            pending.extend(
                node.children.iter().take_while(|child| child.span.start < POINTABLE_BYTES),
            );
            spans.extend(
                pasted.select(node.span.clone()).source.filter(|_| node.children.is_empty()),
            );
        }
        spans
    }

    /// The whole of the input that gave the selected bytes.
    pub fn selected_source(&self, selection: &Selection) -> Option<Range<usize>> {
        if selection.symbol.is_some() {
            return selection.source.clone();
        }
        self.symbols().find_map(|explained| explained.source_around(selection.source.as_ref()?))
    }
}

pub fn linked(explained: &Explained, hook: Option<&'static str>, props: &ViewProps) -> Linked {
    Linked {
        explained: explained.clone(),
        selection: props.selection.clone(),
        look: props.document.look.clone(),
        readable: props.document.readable,
        names_repeats: props.document.names_repeats,
        unfocused: None,
        dispatch: props.dispatch.clone(),
        hook,
    }
}
