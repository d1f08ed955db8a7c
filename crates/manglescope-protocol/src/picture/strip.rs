//! The pieces that show, in a row, and the nodes over them. Every drawing starts from this.

use std::ops::Range;

use super::{Sight, columns, contains};
use crate::explanation::{Role, TreeNode};

/// More pieces than this are shown a page at a time.
const PAGE_PIECES: usize = 500;
const HUGE_PAGE_PIECES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Bytes,
    /// As `…`, since they are the arguments of this folded node.
    Folded(Range<usize>),
    /// As `…`, since they lie outside the zoom.
    Outside,
    /// As `…`, since they are on another page.
    Paged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub span: Range<usize>,
    pub role: Role,
    pub shown: Shown,
    /// How many cells of a monospaced font it takes.
    pub columns: usize,
    /// How many branches are over it.
    pub depth: usize,
    /// How many of those are over the piece before it too.
    pub shared_depth: usize,
    pub refers_to: Option<Range<usize>>,
}

impl Piece {
    fn hidden(span: Range<usize>, shown: Shown) -> Self {
        let role = if matches!(shown, Shown::Folded(_)) { Role::Template } else { Role::Structure };
        Self { span, role, shown, columns: 2, depth: 0, shared_depth: 0, refers_to: None }
    }

    /// Whether some bytes light it. A piece that hides them stands in for them.
    pub fn is_lit_by(&self, span: &Range<usize>) -> bool {
        let overlaps = span.start < self.span.end && self.span.start < span.end;
        contains(span, &self.span) || self.shown != Shown::Bytes && overlaps
    }
}

/// A node with children.
pub struct Branch<'a> {
    pub node: &'a TreeNode,
    pub pieces: Range<usize>,
    pub depth: usize,
}

pub struct Strip<'a> {
    /// They cover the symbol exactly.
    pub pieces: Vec<Piece>,
    /// Each before its children.
    pub branches: Vec<Branch<'a>>,
}

enum Pending<'a> {
    Node(&'a TreeNode),
    Fold(Piece),
}

impl<'a> Strip<'a> {
    /// Of a symbol with several pages, this gives the one that has the byte `around`.
    pub fn new(sight: &Sight<'a>, around: usize) -> Self {
        let page = if sight.explanation.is_huge() { HUGE_PAGE_PIECES } else { PAGE_PIECES };
        let (mut pieces, nodes) = walk(sight, around, page);
        let index = pieces.partition_point(|piece| piece.span.end <= around);
        let first = index.min(pieces.len().saturating_sub(1)) / page * page;
        pieces.drain(..first);

        let (root, length) = (&sight.root.span, sight.explanation.symbol.len());
        let start = pieces.first().map_or(0, |piece| piece.span.start);
        let end = pieces.last().map_or(0, |piece| piece.span.end);
        let why = |is_zoom| if is_zoom { Shown::Outside } else { Shown::Paged };
        if start > 0 {
            pieces.insert(0, Piece::hidden(0..start, why(start == root.start)));
        }
        if end < length {
            pieces.push(Piece::hidden(end..length, why(end == root.end)));
        }

        let mut strip = Self { pieces, branches: Vec::new() };
        for (node, depth) in nodes {
            let on_page = node.span.start.max(start)..node.span.end.min(end);
            if !on_page.is_empty() {
                strip.branches.push(Branch { node, pieces: strip.pieces_of(&on_page), depth });
            }
        }
        strip
    }

    /// The pieces that hold any of some bytes.
    pub fn pieces_of(&self, span: &Range<usize>) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.span.end <= span.start);
        first..self.pieces.partition_point(|piece| piece.span.start < span.end)
    }
}

/// The pieces under the root, and the branches with their depths, to the end of the page that has
/// the byte `around`.
fn walk<'a>(
    sight: &Sight<'a>,
    around: usize,
    page: usize,
) -> (Vec<Piece>, Vec<(&'a TreeNode, usize)>) {
    let (mut pieces, mut branches) = (Vec::new(), Vec::new());
    let mut pending = vec![(Pending::Node(sight.root), 0)];
    let mut shared_depth = 0;
    while let Some((next, depth)) = pending.pop() {
        shared_depth = shared_depth.min(depth);
        let piece = match next {
            Pending::Fold(piece) => piece,
            Pending::Node(outermost) => {
                let node = Sight::innermost(outermost);
                if !node.children.is_empty() {
                    branches.push((node, depth));
                    let children = visible_children(sight, node).into_iter().rev();
                    pending.extend(children.map(|child| (child, depth + 1)));
                    continue;
                }
                let bytes = sight.explanation.symbol.get(node.span.clone()).unwrap_or_default();
                Piece {
                    role: node.role,
                    columns: columns(bytes),
                    refers_to: node.refers_to.clone().or(outermost.refers_to.clone()),
                    ..Piece::hidden(node.span.clone(), Shown::Bytes)
                }
            }
        };
        let is_past = piece.span.end > around;
        pieces.push(Piece { depth, shared_depth, ..piece });
        if is_past && pieces.len().is_multiple_of(page) {
            break;
        }
        shared_depth = depth;
    }
    (pieces, branches)
}

fn visible_children<'a>(sight: &Sight<'a>, node: &'a TreeNode) -> Vec<Pending<'a>> {
    let fold = sight.arguments(&node.span).filter(|list| sight.is_folded(&list.node));
    let visible = |child: &'a TreeNode| match fold {
        Some(list) if child.span.start == list.inside.start => {
            let shown = Shown::Folded(list.node.clone());
            Some(Pending::Fold(Piece::hidden(list.inside.clone(), shown)))
        }
        Some(list) if contains(&list.inside, &child.span) => None,
        _ => Some(Pending::Node(child)),
    };
    sight.children(node).into_iter().filter_map(visible).collect()
}
