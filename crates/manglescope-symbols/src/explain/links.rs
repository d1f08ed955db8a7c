//! Matches the text of each node with its bytes in the symbol.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Link;
use crate::model::NodeId;

/// Beyond this many links, only the outer parts of the text get one.
const LINKS: usize = 200_000;
/// How many of a node's occurrences within one parent are told apart.
const CANDIDATES: usize = 64;

/// Bytes that spell a node or refer to it. A node's occurrences are kept in order.
pub(super) struct Occurrence {
    pub span: Range<usize>,
    pub depth: usize,
    /// The template arguments that follow a name. Their list is no node.
    pub arguments: Option<Range<usize>>,
}

struct Parent {
    text: Range<usize>,
    /// Where it is spelled out.
    spelling: Range<usize>,
    /// The children met so far.
    met: FxHashMap<NodeId, usize>,
}

/// `printed` has children before parents. A node printed twice within one parent is linked to its
/// two occurrences there, so that the second `Tile*` leads to its `S1_`.
pub(super) fn link(
    printed: Vec<(NodeId, Range<usize>)>,
    occurrences: &FxHashMap<NodeId, Vec<Occurrence>>,
) -> Vec<Link> {
    let mut parents: Vec<Parent> = Vec::new();
    let mut links = Vec::new();
    let deepest = if printed.len() > LINKS { 3 } else { usize::MAX };
    // Going backwards meets parents first, and the last of equal siblings first.
    for (node, text) in printed.into_iter().rev() {
        let Some(all) = occurrences.get(&node) else { continue };
        while parents.pop_if(|parent| parent.text.start >= text.end).is_some() {}
        if parents.len() > deepest {
            continue;
        }
        let mut symbol = &all[0].span;
        if let Some(parent) = parents.last_mut() {
            let from = all.partition_point(|found| found.span.start < parent.spelling.start);
            let to = all.partition_point(|found| found.span.start < parent.spelling.end);
            let inside = &all[from..to.clamp(from, from + CANDIDATES)];
            let depth = inside.iter().map(|found| found.depth).min();
            let direct = inside.iter().filter(|found| Some(found.depth) == depth);
            let met = parent.met.entry(node).or_default();
            if let Some(found) = direct.rev().cycle().nth(*met % CANDIDATES) {
                symbol = &found.span;
                if let Some(symbol) = found.arguments.clone().filter(|_| text.end < parent.text.end)
                {
                    links.push(Link::new(symbol, text.end..parent.text.end));
                }
            }
            *met += 1;
        }
        parents.push(Parent {
            text: text.clone(),
            spelling: all[0].span.clone(),
            met: FxHashMap::default(),
        });
        links.push(Link::new(symbol.clone(), text));
    }
    links.reverse();
    links
}
