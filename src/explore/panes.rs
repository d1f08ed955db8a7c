//! The symbols of the entity in focus, one for each way of mangling it.

use std::ops::Range;
use std::rc::Rc;

use manglescope::Entity;

use super::analysis::Analysis;
use crate::app::ViewProps;
use crate::selection::{Explained, Selection};
use crate::state::{Action, Focus};
use crate::widgets::Linked;

/// One card: a pasted symbol, or a pane's symbol for the entity in focus.
pub struct Card {
    pub pane: Option<usize>,
    pub entity: Option<Entity>,
    pub variant: usize,
    pub explained: Option<Explained>,
}

pub struct Shown {
    pub(super) analysis: Rc<Analysis>,
    pub(super) cards: Vec<Card>,
    pub(super) focus: Focus,
}

impl Shown {
    pub fn new(analysis: Rc<Analysis>, mut focus: Focus) -> Self {
        focus.entity = analysis.clamp(focus.entity);
        let pasted = analysis.pasted.clone().map(|pasted| Card {
            pane: None,
            entity: None,
            variant: 0,
            explained: Some(pasted),
        });
        let mut cards: Vec<_> = pasted.into_iter().collect();
        for (index, pane) in analysis.panes.iter().enumerate() {
            let entity = analysis.entity_in(index, focus.entity);
            let symbols = entity.map_or(&[][..], |entity| &entity.symbols);
            let variant = if cards.len() == focus.pane && focus.variant < symbols.len() {
                focus.variant
            } else {
                0
            };
            let explained = symbols.get(variant).map(|symbol| match analysis.pasted {
                Some(_) => Explained::new(&symbol.text),
                None => Explained::produced(symbol, pane.options.language),
            });
            cards.push(Card { pane: Some(index), entity: entity.cloned(), variant, explained });
        }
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

    fn symbols(&self) -> impl Iterator<Item = &Explained> {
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
        (0..pasted.symbol.len().min(POINTABLE_BYTES))
            .filter_map(|at| pasted.select(pasted.node(&(at..at + 1)).span.clone()).source)
            .collect()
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
        on_select: props.dispatch.reform(Action::Select),
        hook,
    }
}
