//! The tree as an icicle: each node is a bar over the bytes that it covers, and under the bytes an arc
//! leads from each repeat to what it stands for.

use std::ops::Range;

use super::{Piece, Sight, Strip, contains};
use crate::explanation::Role;

/// The height of a level of bars, with the gap under it.
pub const LEVEL: usize = 21;
pub const GAP: usize = 2;
pub const BYTES_HEIGHT: usize = 26;
pub const BYTES_FONT_SIZE: usize = 13;
pub const BYTES_CHARACTER: usize = 8;
pub const LABEL_FONT_SIZE: usize = 11;
pub const LABEL_CHARACTER: usize = 7;
/// Deeper nodes show once the reader zooms in.
const MOST_LEVELS: usize = 14;
/// Around the bytes of a piece: the least, and what there is if the width allows.
const PADDING: Range<usize> = 8..28;
/// A longer name has its end left out.
const MOST_COLUMNS: usize = 160;
/// The marks under what is repeated lie in lanes, so that nested ones stay apart.
const LANE: usize = 3;
const MOST_LANES: usize = 4;

/// The width that a diagram has, and what happens if it needs more.
#[derive(Clone, Copy)]
pub enum Frame {
    /// No label is wider than what shows at once.
    Scrolling(usize),
    Growing(usize),
}

pub struct Diagram {
    pub width: usize,
    pub height: usize,
    /// Where the row of bytes begins.
    pub bytes_top: usize,
    pub bars: Vec<Bar>,
    pub cells: Vec<Cell>,
    pub arcs: Vec<Arc>,
}

pub struct Bar {
    pub span: Range<usize>,
    pub role: Role,
    pub x: Range<usize>,
    pub top: usize,
    /// Whole, or empty where there is no room.
    pub label: String,
    /// Whether reading has stopped within it.
    pub is_unfinished: bool,
}

/// A piece, with the stem by which it hangs from its bar.
pub struct Cell {
    pub piece: Piece,
    pub text: String,
    pub x: Range<usize>,
    pub stem_top: usize,
    pub is_read: bool,
}

pub struct Arc {
    /// The substitution, back-reference or template parameter.
    pub from: Range<usize>,
    pub to: Range<usize>,
    /// As SVG's `d`: the curve to the first piece of what it leads to, and a bracket under all of that.
    pub path: String,
}

impl Arc {
    pub fn is_lit_by(&self, span: &Range<usize>) -> bool {
        *span == self.from || *span == self.to
    }
}

impl Diagram {
    /// It spreads out to the frame's width if it is narrower, and is never squeezed. With `read`, it
    /// shows only what is known once those bytes are finished, each part in the place that it keeps.
    pub fn new(sight: &Sight, frame: Frame, read: Option<&Range<usize>>) -> Self {
        let (width, in_view) = match frame {
            Frame::Scrolling(width) => (width, width),
            Frame::Growing(width) => (width, usize::MAX),
        };
        let around = read.map(|read| read.end.saturating_sub(1));
        let strip =
            Strip::new(sight, around.or(sight.selected().map(|own| own.start)).unwrap_or(0));
        let edges = edges(&strip.pieces, width);
        let across = |pieces: &Range<usize>| edges[pieces.start]..edges[pieces.end] - GAP;
        let known = read.map_or(strip.pieces.len(), |read| strip.pieces_of(read).end);
        let top = |depth: usize| depth.min(MOST_LEVELS) * LEVEL;
        let bytes_top = top(strip.pieces.iter().map(|piece| piece.depth).max().unwrap_or(0));

        let begun = strip.branches.iter().filter(|branch| branch.pieces.start < known);
        let bars = begun.filter(|branch| branch.depth < MOST_LEVELS).map(|branch| {
            let (node, x) =
                (branch.node, across(&(branch.pieces.start..branch.pieces.end.min(known))));
            // Of the nodes that end together, the inner ones are finished first.
            let is_unfinished =
                read.is_some_and(|read| (node.span.end, read.start) > (read.end, node.span.start));
            let room = x.len().min(in_view).saturating_sub(6) / LABEL_CHARACTER;
            let title = &sight.explanation.rule(node).title;
            let label = match is_unfinished {
                true if title.len() <= room => title.clone(),
                true => String::new(),
                false => sight.label(node, room, true),
            };
            let (span, role) = (node.span.clone(), node.role);
            Bar { span, role, x, top: top(branch.depth), label, is_unfinished }
        });
        let cells = strip.pieces.iter().enumerate().map(|(index, piece)| Cell {
            text: piece_text(sight, piece),
            x: across(&(index..index + 1)),
            stem_top: if piece.depth == 0 { bytes_top } else { top(piece.depth) },
            is_read: index < known,
            piece: piece.clone(),
        });
        let (mut arcs, height) = arcs(&strip, &edges, bytes_top + BYTES_HEIGHT);
        arcs.retain(|arc| read.is_none_or(|read| arc.from.end.max(arc.to.end) <= read.end));
        let width = edges[strip.pieces.len()].saturating_sub(GAP);
        Self { width, height, bytes_top, bars: bars.collect(), cells: cells.collect(), arcs }
    }
}

/// Where each piece begins, and where the last one ends.
fn edges(pieces: &[Piece], width: usize) -> Vec<usize> {
    let text = |piece: &Piece| piece.columns.min(MOST_COLUMNS) * BYTES_CHARACTER;
    let spare = width.saturating_sub(pieces.iter().map(text).sum());
    let padding = (spare / pieces.len().max(1)).clamp(PADDING.start, PADDING.end);
    let mut edges = vec![0];
    for piece in pieces {
        edges.push(edges[edges.len() - 1] + text(piece) + padding);
    }
    edges
}

fn piece_text(sight: &Sight, piece: &Piece) -> String {
    let bytes = sight.explanation.symbol.get(piece.span.clone()).unwrap_or_default();
    match piece.shown {
        super::Shown::Bytes if piece.columns <= MOST_COLUMNS => bytes.to_owned(),
        super::Shown::Bytes => {
            format!("{}…", &bytes[..bytes.floor_char_boundary(MOST_COLUMNS - 1)])
        }
        _ => "…".to_owned(),
    }
}

/// The arcs under a row of bytes that ends at `top`, and how far down they reach.
fn arcs(strip: &Strip, edges: &[usize], top: usize) -> (Vec<Arc>, usize) {
    let repeats = strip.pieces.iter().enumerate().filter_map(|(index, piece)| {
        let to = piece.refers_to.clone()?;
        Some((index, strip.pieces_of(&to), to)).filter(|(_, target, _)| !target.is_empty())
    });
    let repeats: Vec<_> = repeats.collect();
    let mut targets: Vec<&Range<usize>> = Vec::new();
    for (_, target, _) in &repeats {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
    let (mut arcs, mut bottom) = (Vec::new(), top);
    for (index, target, to) in &repeats {
        let inner = targets.iter().filter(|&&other| other != target && contains(target, other));
        let (from_y, to_y) = (top + 1, top + GAP + LANE * (1 + inner.count().min(MOST_LANES - 1)));
        let (left, right) = (edges[target.start] + 1, edges[target.end] - GAP - 1);
        let middle = |piece: usize| (edges[piece] + edges[piece + 1] - GAP) / 2;
        let (from_x, to_x) = (middle(*index), middle(target.start));
        let low = to_y + (14 + from_x.abs_diff(to_x) / 7).min(60);
        // A cubic curve goes three quarters of the way to its control points.
        bottom = bottom.max(to_y + (low - to_y) * 3 / 4 + GAP);
        let path = format!(
            "M{from_x} {from_y}C{from_x} {low} {to_x} {low} {to_x} {to_y}m-3 6l3-6l3 6M{left} {from_y}V{to_y}H{right}V{from_y}"
        );
        arcs.push(Arc { from: strip.pieces[*index].span.clone(), to: to.clone(), path });
    }
    (arcs, bottom)
}
