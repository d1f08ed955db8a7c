//! What every drawing of a symbol takes, and what the pointer and the keys do in any of them.
//!
//! Passing over bytes selects them. A click or a key also pins them: the selection comes back there
//! when the pointer leaves, and a link holds it.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::picture::{Folds, Look, Piece, Shown, Sight, Strip};
use web_sys::Element;
use yew::prelude::*;

use crate::browser::span_at;
use crate::selection::{Explained, Selection};
use crate::state::{Action, Dispatch, Focus};
use crate::text::{contains, parse_span, span_attribute};

pub const KEYS: &str = "Left and right arrows move through its pieces, up and down through its nesting. Enter folds, plus and minus zoom.";

#[derive(Clone, PartialEq, Properties)]
pub struct Linked {
    pub explained: Explained,
    pub selection: Selection,
    pub look: Rc<Look>,
    pub readable: Option<bool>,
    pub names_repeats: bool,
    /// For a symbol that is not in focus: the focus that it takes when it is clicked.
    pub unfocused: Option<Focus>,
    pub dispatch: Dispatch,
    /// The `data-testid` of the element that holds the text.
    pub hook: Option<&'static str>,
}

impl Linked {
    pub fn sight(&self) -> Sight<'_> {
        Sight::new(&self.explained.explanation, &self.look, self.readable)
    }

    pub(super) fn selected(&self) -> Option<Range<usize>> {
        self.explained.selected(&self.selection)
    }

    pub(super) fn select(&self, span: Range<usize>) {
        self.dispatch.emit(Action::Select(self.explained.select(span)));
    }

    pub fn change(&self, change: impl FnOnce(&mut Look)) {
        let mut look = Look::clone(&self.look);
        // The lists that were open only for the pinned bytes must not close under the pointer.
        let unpinned = Look { selected: None, ..look.clone() };
        let (now, without) = (self.sight(), Sight { look: &unpinned, ..self.sight() });
        for node in now.selected().iter().flat_map(|span| self.explained.path(span)) {
            if without.is_folded(&node.span) && !now.is_folded(&node.span) {
                look.folds.set(&node.span, false);
            }
        }
        change(&mut look);
        self.unfocused.into_iter().for_each(|focus| self.dispatch.emit(Action::Follow(focus)));
        self.dispatch.emit(Action::Look(look));
    }

    pub(super) fn pin(&self, span: Range<usize>) {
        self.change(|look| look.selected = Some(span.clone()));
        self.select(span);
    }

    /// Folds a node, or opens it.
    pub(super) fn toggle(&self, node: Range<usize>) {
        let is_folded = self.sight().is_folded(&node);
        self.change(|look| {
            look.folds.set(&node, !is_folded);
            look.selected = Some(node.clone());
        });
        self.select(node);
    }

    pub fn fold_all(&self, is_folded: bool) {
        self.change(|look| {
            look.folds = Folds::all(is_folded);
            look.selected.take_if(|_| is_folded);
        });
    }

    pub(super) fn zoom(&self, node: Range<usize>) {
        let is_whole = node == self.explained.explanation.tree.span;
        self.change(|look| look.zoom = (!is_whole).then_some(node));
    }

    /// The node around the selection, if zooming into it would change anything.
    pub(super) fn zoom_target(&self) -> Option<Range<usize>> {
        self.node_around(&self.selected()?)
    }

    /// The same for any bytes.
    fn node_around(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let look = Look { zoom: Some(span.clone()), ..Look::default() };
        let target = Sight::new(&self.explained.explanation, &look, None);
        let is_new = target.is_zoomed() && target.root.span != self.sight().root.span;
        is_new.then(|| target.root.span.clone())
    }

    fn zoom_out(&self) {
        let trail = self.sight().trail();
        trail.iter().nth_back(1).into_iter().for_each(|outer| self.zoom(outer.span.clone()));
    }

    /// A listener that selects the `data-span` under the pointer or the focus.
    pub(super) fn pointing<E: AsRef<Event>>(&self) -> Callback<E> {
        let linked = self.clone();
        Callback::from(move |event: E| {
            if let Some(span) = span_at(event.as_ref()) {
                linked.select(span)
            }
        })
    }

    /// A listener that heeds `data-fold` and `data-outside`, and otherwise pins the `data-span`. A
    /// double click zooms into a node, or into the one around a piece.
    pub(super) fn clicking(&self) -> Callback<MouseEvent> {
        let linked = self.clone();
        Callback::from(move |event: MouseEvent| {
            let target: Element = event.target_unchecked_into();
            if target.has_attribute("data-rule") {
                // The page follows it to the reference.
            } else if let Some(node) = fold_at(&event) {
                linked.toggle(node)
            } else if target.has_attribute("data-outside") {
                linked.zoom_out()
            } else if let Some(span) = span_at(&event) {
                // A first click that opened a fold has put other bytes under the pointer.
                let pinned = linked.look.selected.as_ref().filter(|&pinned| *pinned != span);
                let has_moved = pinned.is_some_and(|node| linked.sight().arguments(node).is_some());
                match linked.node_around(&span).filter(|_| event.detail() == 2 && !has_moved) {
                    Some(node) => linked.zoom(node),
                    None => linked.pin(span),
                }
            }
        })
    }

    /// The listener for [`KEYS`].
    pub(super) fn keys(&self) -> Callback<KeyboardEvent> {
        let linked = self.clone();
        Callback::from(move |event: KeyboardEvent| {
            if !event.ctrl_key()
                && !event.meta_key()
                && !event.alt_key()
                && linked.press(&event.key())
            {
                event.prevent_default();
            }
        })
    }

    /// Tells whether the key did anything.
    pub(super) fn press(&self, key: &str) -> bool {
        match key {
            "Escape" => {
                if self.look.selected.is_some() {
                    self.change(|look| look.selected = None);
                }
                self.dispatch.emit(Action::Select(Selection::default()));
                None
            }
            "Enter" | " " => self.arguments_around().map(|node| self.toggle(node)),
            "+" | "=" => self.zoom_target().map(|node| self.zoom(node)),
            "-" => self.sight().is_zoomed().then(|| self.zoom_out()),
            _ => self.moved(key).map(|span| self.pin(span)),
        }
        .is_some()
    }

    /// The template arguments that the selection ends in, or else those that it is in.
    fn arguments_around(&self) -> Option<Range<usize>> {
        let (span, sight) = (self.selected()?, self.sight());
        let last = self.explained.node(&span).children.last();
        let nodes = self.explained.path(&span).into_iter().chain(last);
        nodes.rev().find_map(|node| Some(sight.arguments(&node.span)?.node.clone()))
    }

    /// Where a key moves the selection.
    fn moved(&self, key: &str) -> Option<Range<usize>> {
        let sight = self.sight();
        let root = &sight.root.span;
        let piece = |at: usize| {
            let at = at.min(root.end.checked_sub(1)?).max(root.start);
            let strip = Strip::new(&sight, at);
            Some(span_of_piece(strip.pieces.get(strip.pieces_of(&(at..at + 1)).start)?))
        };
        // With nothing selected, each arrow enters from its own side.
        let edge = if key == "ArrowLeft" { root.end } else { root.start };
        let span = self.selected().unwrap_or(edge..edge);
        match key {
            "ArrowRight" => piece(span.end),
            "ArrowLeft" => piece(span.start.saturating_sub(1)),
            "ArrowUp" => {
                let mut outer =
                    self.explained.path(&span).into_iter().rev().map(|own| own.span.clone());
                outer.find(|outer| *outer != span && contains(root, outer))
            }
            "ArrowDown" => self.explained.node(&span).children.first().map(|own| own.span.clone()),
            "Home" => piece(root.start),
            "End" => piece(root.end),
            _ => None,
        }
    }
}

/// A `mousedown` listener. A double click zooms, and so must not select the text as well.
pub(super) fn keep_unselected(event: MouseEvent) {
    if event.detail() == 2 {
        event.prevent_default();
    }
}

/// The node that the element at an event folds.
pub(super) fn fold_at(event: &Event) -> Option<Range<usize>> {
    let folder = event.target_unchecked_into::<Element>().closest("[data-fold]").ok()??;
    parse_span(&folder.get_attribute("data-fold")?)
}

/// What pointing at a piece selects. For another page, that is its nearest byte.
fn span_of_piece(Piece { span, shown, .. }: &Piece) -> Range<usize> {
    match shown {
        Shown::Folded(node) => node.clone(),
        Shown::Paged if span.start == 0 => span.end - 1..span.end,
        Shown::Paged => span.start..span.start + 1,
        Shown::Bytes | Shown::Outside => span.clone(),
    }
}

/// A piece, with the attributes that [`Linked::clicking`] reads.
pub(super) fn piece_element(
    piece: &Piece,
    class: Classes,
    style: Option<String>,
    content: Html,
) -> Html {
    let (fold, title) = match &piece.shown {
        Shown::Bytes => (None, None),
        Shown::Folded(node) => (Some(span_attribute(node)), Some("Open these template arguments")),
        Shown::Outside => (None, Some("Zoom out")),
        Shown::Paged => (None, Some("Show more")),
    };
    let is_outside = piece.shown == Shown::Outside;
    let span = (!is_outside).then(|| span_attribute(&span_of_piece(piece)));
    html! { <span {class} {style} {title} data-span={span} data-fold={fold} data-outside={is_outside.then_some("")}>{content}</span> }
}

/// Selects the pinned bytes when the symbol arrives, and whenever nothing else is selected.
#[hook]
pub(super) fn use_pin(linked: &Linked) {
    let (own, is_idle) = (linked.clone(), linked.selection == Selection::default());
    use_effect_with(
        (linked.explained.clone(), linked.sight().selected(), is_idle),
        move |(_, pinned, _)| pinned.iter().for_each(|span| own.select(span.clone())),
    );
}
