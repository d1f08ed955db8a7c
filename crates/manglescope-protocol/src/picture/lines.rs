//! A symbol broken into lines, each with its own labelled brackets.

use std::ops::Range;

use super::{Branch, Piece, Sight, Strip};
use crate::explanation::{Role, code_in};

/// The type is as large as lets the symbol fit on one line, within these sizes.
const FONT_SIZES: Range<usize> = 12..29;
const WRAPPED_FONT_SIZE: usize = 15;
/// In thousandths of the font's size: a character, and the padding of a piece.
const CHARACTER: usize = 605;
const PADDING: usize = 240;
const GAP: usize = 2;
/// The least width of a piece under a finger, and the most pieces that get it.
pub const TOUCH_WIDTH: usize = 24;
const MOST_TOUCHED_PIECES: usize = 60;
const TOUCH_FONT_SIZE: usize = 16;
const LEVELS: usize = 3;
const LABEL_CHARACTER: usize = 6;
const LABEL_MARGINS: usize = 12;
/// Enough for most titles.
const LABEL_WIDTH: usize = 84;

pub struct Lines {
    pub pieces: Vec<Piece>,
    pub lines: Vec<Line>,
    pub font_size: usize,
    /// Whether each piece is at least [`TOUCH_WIDTH`] wide.
    pub is_for_touch: bool,
}

pub struct Line {
    pub pieces: Range<usize>,
    /// Each before those inside it.
    pub brackets: Vec<Bracket>,
}

pub struct Bracket {
    pub span: Range<usize>,
    pub role: Role,
    /// Those on this line.
    pub pieces: Range<usize>,
    /// A node with no room for a whole label has no bracket.
    pub label: String,
    /// 1 is next to the bytes.
    pub level: usize,
    pub began_earlier: bool,
    pub ends_later: bool,
}

impl Lines {
    pub fn new(sight: &Sight, width: usize, is_phone: bool) -> Self {
        let strip = Strip::new(sight, sight.selected().map_or(0, |span| span.start));
        let is_for_touch = is_phone && strip.pieces.len() <= MOST_TOUCHED_PIECES;
        let edges = |size: usize| {
            let mut edges = vec![0];
            for piece in &strip.pieces {
                let own = (size * (piece.columns.min(width) * CHARACTER + PADDING)).div_ceil(1000);
                let own = if is_for_touch { own.max(TOUCH_WIDTH) } else { own };
                edges.push(edges[edges.len() - 1] + own + GAP);
            }
            edges
        };
        let fits = |&size: &usize| edges(size)[strip.pieces.len()] <= width;
        let font_size = match is_for_touch {
            true => TOUCH_FONT_SIZE,
            false => FONT_SIZES.rev().find(fits).unwrap_or(WRAPPED_FONT_SIZE),
        };
        let edges = edges(font_size);
        let (mut lines, mut start) = (Vec::new(), 0);
        while start < strip.pieces.len() {
            let pieces = start..line_end(&strip.pieces, &edges, start, width);
            start = pieces.end;
            lines.push(Line { brackets: brackets(sight, &strip, &pieces, &edges), pieces });
        }
        Self { pieces: strip.pieces, lines, font_size, is_for_touch }
    }
}

/// Ends a line that is over three fifths full where the fewest nodes are cut.
fn line_end(pieces: &[Piece], edges: &[usize], start: usize, width: usize) -> usize {
    let within = |room: usize| edges.partition_point(|&edge| edge <= edges[start] + room) - 1;
    let latest = within(width).max(start + 1);
    if latest == pieces.len() {
        return latest;
    }
    let earliest = (within(width * 3 / 5) + 1).min(latest);
    (earliest..=latest).rev().min_by_key(|&next| pieces[next].shared_depth).unwrap_or(latest)
}

/// Of the nodes that run over an end of the line, only the innermost with room for a label gets a
/// bracket. The others would take every level, and be the same on each line.
fn brackets(sight: &Sight, strip: &Strip, line: &Range<usize>, edges: &[usize]) -> Vec<Bracket> {
    let over = |at: usize| {
        let crosses = |Branch { pieces, .. }: &Branch| {
            let on_line = pieces.start.max(line.start)..pieces.end.min(line.end);
            pieces.start < at
                && at < pieces.end
                && edges[on_line.end] - edges[on_line.start] >= LABEL_WIDTH
        };
        strip.branches.iter().rposition(crosses)
    };
    let crossing = [over(line.start), over(line.end)];
    let mut brackets: Vec<Bracket> = Vec::new();
    // The brackets around the current branch, each with its C++.
    let mut open: Vec<(usize, Option<&str>)> = Vec::new();
    for (index, Branch { node, pieces, depth }) in strip.branches.iter().enumerate() {
        let own = pieces.start.max(line.start)..pieces.end.min(line.end);
        let is_wanted = own == *pieces || crossing.contains(&Some(index));
        if own.is_empty() || !is_wanted || *depth == 0 && !sight.is_zoomed() {
            continue;
        }
        while open.pop_if(|(outer, _)| brackets[*outer].pieces.end <= own.start).is_some() {}
        let (is_long, code) = (sight.explanation.is_long(), code_in(node.briefly()));
        let is_repeat =
            is_long && code.is_some() && open.last().is_some_and(|outer| outer.1 == code);
        if open.len() == LEVELS || is_repeat {
            continue;
        }
        let (began_earlier, ends_later) = (pieces.start < own.start, own.end < pieces.end);
        let width = (edges[own.end] - edges[own.start]).saturating_sub(LABEL_MARGINS);
        let lead = if began_earlier { "… " } else { "" };
        let room = (width / LABEL_CHARACTER).saturating_sub(lead.chars().count());
        let mut label = sight.label(node, room, is_long);
        if label.is_empty() {
            continue;
        }
        label.insert_str(0, lead);
        for (height, &(outer, _)) in open.iter().rev().enumerate() {
            brackets[outer].level = brackets[outer].level.max(height + 2);
        }
        open.push((brackets.len(), code));
        let (span, role) = (node.span.clone(), node.role);
        brackets.push(Bracket {
            span,
            role,
            pieces: own,
            label,
            level: 1,
            began_earlier,
            ends_later,
        });
    }
    brackets
}
