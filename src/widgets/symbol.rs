//! A symbol in tinted pieces, with its nesting as labelled brackets beneath.
//!
//! Gaps, brackets and labels are all CSS, so the element's text is exactly the symbol.

use std::ops::Range;

use manglescope_protocol::explanation::TreeNode;
use yew::prelude::*;

use super::{Linked, role_class};
use crate::browser::span_attribute;
use crate::selection::Explained;
use crate::state::Action;
use crate::text::{contains, slice};

/// A longer symbol is tinted only this far on each side of the selection.
const TINTED_BYTES: usize = 1024;

#[component]
pub fn SymbolView(linked: &Linked) -> Html {
    let Explained { symbol, explanation, .. } = &linked.explained;
    let selected = linked.selected();
    let levels = match symbol.len() {
        0..=100 => 3,
        101..=300 => 2,
        _ => 0,
    };
    // The window moves in steps, so that pointing does not redraw it.
    let centre = selected.as_ref().map_or(0, |span| span.start / TINTED_BYTES * TINTED_BYTES);
    let drawing = Drawing {
        explained: &linked.explained,
        symbol,
        related: selected.as_ref().map(|span| linked.explained.related(span)).unwrap_or_default(),
        selected,
        window: centre.saturating_sub(TINTED_BYTES / 2)..centre + TINTED_BYTES * 3 / 2,
    };
    let mut pieces = Vec::new();
    drawing.draw_inside(&explanation.tree, levels, &mut pieces);
    let onkeydown = {
        let linked = linked.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                linked.dispatch.emit(Action::Select(Default::default()));
            } else if let Some(span) = moved(&linked, &event.key()) {
                event.prevent_default();
                linked.select(span);
            }
        }
    };
    html! {
        <div class="symbol-frame"><div class={classes!("symbol", (levels == 0).then_some("long"))} style={extent(&explanation.tree)} data-testid={linked.hook} translate="no" role="group" tabindex="0"
            aria-label="Symbol. Left and right arrows move through its pieces, up and down through its nesting."
            onpointerover={linked.pointing()} {onkeydown}>{for pieces}</div></div>
    }
}

/// Where a key moves the selection.
fn moved(linked: &Linked, key: &str) -> Option<Range<usize>> {
    let explained = &linked.explained;
    let last = explained.symbol.len().checked_sub(1)?;
    let leaf = |at: usize| explained.node(&(at..at + 1)).span.clone();
    // With nothing selected, each arrow enters from its own side.
    let span =
        linked.selected().unwrap_or(if key == "ArrowLeft" { last + 1..last + 1 } else { 0..0 });
    match key {
        "ArrowRight" => Some(leaf(span.end.min(last))),
        "ArrowLeft" => Some(leaf(span.start.saturating_sub(1))),
        "ArrowUp" => explained
            .path(&span)
            .iter()
            .rev()
            .map(|node| node.span.clone())
            .find(|outer| *outer != span),
        "ArrowDown" => explained.node(&span).children.first().map(|child| child.span.clone()),
        "Home" => Some(leaf(0)),
        "End" => Some(leaf(last)),
        _ => None,
    }
}

struct Drawing<'a> {
    explained: &'a Explained,
    symbol: &'a str,
    selected: Option<Range<usize>>,
    related: Vec<Range<usize>>,
    window: Range<usize>,
}

impl Drawing<'_> {
    /// Draws what a node holds, under at most `levels` brackets, and returns how many it used.
    fn draw_inside(&self, node: &TreeNode, levels: usize, out: &mut Vec<Html>) -> usize {
        let children: Vec<_> =
            node.children.iter().filter(|child| !child.span.is_empty()).collect();
        if children.is_empty() {
            out.push(self.piece(node));
            return 0;
        }
        let first = children.partition_point(|child| child.span.end <= self.window.start);
        let after = children.partition_point(|child| child.span.start < self.window.end);
        out.extend(self.plain(&children[..first]));
        let mut height = 0;
        for child in &children[first..after] {
            // A bracket around one piece, all of its parent or all after `_Z` would say nothing.
            let is_whole = child.span == node.span
                || (child.span.start <= "__Z".len() && child.span.end == self.symbol.len());
            let is_bracketed = levels > 0 && !is_whole && count_pieces(child) > 1;
            height = height.max(if is_bracketed {
                self.draw_bracket(child, levels, out)
            } else {
                self.draw_inside(child, levels, out)
            });
        }
        out.extend(self.plain(&children[after..]));
        height
    }

    fn draw_bracket(&self, node: &TreeNode, levels: usize, out: &mut Vec<Html>) -> usize {
        let mut inside = Vec::new();
        let height = 1 + self.draw_inside(node, levels - 1, &mut inside);
        let class = classes!(
            "bracket",
            role_class(node.role),
            (self.selected.as_ref() == Some(&node.span)).then_some("selected")
        );
        let style = format!("--level:{height};{}", extent(node));
        out.push(html! { <span {class} {style} data-label={self.explained.rule(node).title.clone()} data-span={span_attribute(&node.span)}>{for inside}</span> });
        height
    }

    fn piece(&self, node: &TreeNode) -> Html {
        let covers = |span: &Range<usize>| contains(span, &node.span);
        let class = classes!(
            "piece",
            role_class(node.role),
            self.selected.as_ref().is_some_and(covers).then_some("selected"),
            self.related.iter().any(covers).then_some("related")
        );
        html! { <span {class} data-span={span_attribute(&node.span)}>{slice(self.symbol, &node.span)}</span> }
    }

    fn plain(&self, nodes: &[&TreeNode]) -> Option<Html> {
        Some(slice(self.symbol, &(nodes.first()?.span.start..nodes.last()?.span.end)).into())
    }
}

fn count_pieces(node: &TreeNode) -> usize {
    node.children.iter().map(count_pieces).sum::<usize>().max(1)
}

/// What the style sheet needs to work out how wide a node is drawn.
fn extent(node: &TreeNode) -> String {
    format!("--bytes:{};--pieces:{}", node.span.len(), count_pieces(node))
}
