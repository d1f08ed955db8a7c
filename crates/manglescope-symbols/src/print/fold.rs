//! Breaks long demangled text into indented lines.

use super::brackets::{Piece, closer, parse};

const WIDTH: usize = 80;

/// The width on one line, counted only as far as matters.
fn width(pieces: &[Piece], room: usize) -> usize {
    let mut total = 0;
    for piece in pieces {
        match piece {
            Piece::Text(text) => total += text.len(),
            Piece::Group { items, .. } => {
                for item in items {
                    if total > room {
                        return total;
                    }
                    total += 2 + width(item, room - total);
                }
            }
        }
    }
    total
}

fn lay_out(pieces: &[Piece], indent: usize, out: &mut String) {
    let new_line = |out: &mut String, indent: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", indent.min(WIDTH / 4)));
    };
    for piece in pieces {
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Group { open, items } => {
                let column =
                    out.bytes().rev().take(WIDTH).take_while(|&byte| byte != b'\n').count();
                // A short group reads better whole, even on a long line.
                let room = (WIDTH - column).max(WIDTH / 4);
                let folded = width(std::slice::from_ref(piece), room) > room;
                out.push(*open);
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push_str(if folded { "," } else { ", " });
                    }
                    if folded {
                        new_line(out, indent + 1);
                    }
                    lay_out(item, indent + 1, out);
                }
                if folded {
                    new_line(out, indent);
                }
                out.push(closer(*open));
            }
        }
    }
}

/// Puts each item of a list that is too long for its line on an indented line of its own.
pub fn fold(text: &str) -> String {
    let Some(pieces) = parse(text) else { return text.to_owned() };
    let mut out = String::new();
    lay_out(&pieces, 0, &mut out);
    out
}
