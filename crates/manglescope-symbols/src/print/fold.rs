//! Breaks long demangled text into indented lines.

use super::brackets::{Piece, pieces};
use crate::limits;

const WIDTH: usize = 80;

/// Gives where the new line starts.
fn new_line(out: &mut String, depth: usize) -> usize {
    const INDENT: &str = "                                        ";
    out.push('\n');
    let start = out.len();
    out.push_str(&INDENT[..INDENT.len().min(2 * depth)]);
    start
}

/// Puts each item of a list that is too long for its line on an indented line of its own. `None`
/// means that this would pass [`limits::OUTPUT_BYTES`].
pub fn fold(text: &str) -> Option<String> {
    let mut out = String::new();
    // Whether each list around this place is folded.
    let mut lists = Vec::new();
    let mut line_start = 0;
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Open { bracket, width } => {
                // A short list reads better whole, even on a long line.
                let room = WIDTH.saturating_sub(out.len() - line_start).max(WIDTH / 4);
                out.push(bracket);
                lists.push(width > room);
                if width > room {
                    line_start = new_line(&mut out, lists.len());
                }
            }
            Piece::Comma if lists.last() == Some(&true) => {
                out.push(',');
                line_start = new_line(&mut out, lists.len());
            }
            Piece::Comma => out.push_str(", "),
            Piece::Close(bracket) => {
                if lists.pop() == Some(true) {
                    line_start = new_line(&mut out, lists.len());
                }
                out.push(bracket);
            }
        }
        if out.len() > limits::OUTPUT_BYTES {
            return None;
        }
    }
    Some(out)
}
