//! Matches the brackets of demangled text.

use std::ops::Range;

use super::is_word;
use crate::limits;

/// A step through text whose brackets match.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// `<` or `(`, with the bytes from it to its closer, both included.
    Open {
        bracket: char,
        width: usize,
    },
    /// Between the items of a list, with the space after it.
    Comma,
    Close(char),
}

/// A bracket, or a comma within brackets. Text can have millions, so these are small.
#[derive(Clone, Copy)]
struct Mark {
    at: u32,
    /// Where an opening bracket is closed.
    closed_at: u32,
}

/// Whether a `<` or `>` after `before` belongs to an operator.
fn in_operator(before: &str, after: &str) -> bool {
    let name = before.trim_end_matches(['<', '>', '=', '-']);
    let operator = &before[name.len()..];
    if name.ends_with("operator") {
        // `operator<<int>` is `operator<` with an argument, since no word can follow `operator<<`.
        if operator == "<" && after[1..].starts_with(is_word) {
            return false;
        }
        return ["<<", "<=>", ">>", "->"].iter().any(|whole| {
            whole
                .strip_prefix(operator)
                .is_some_and(|rest| !rest.is_empty() && rest.starts_with(&after[..1]))
        });
    }
    before.ends_with('-')
        || (name.ends_with(' ') && after.trim_start_matches(['<', '>', '=']).starts_with(' '))
}

/// `None` means that the brackets do not match.
fn marks(text: &str) -> Option<Vec<Mark>> {
    let (mut marks, mut open) = (Vec::<Mark>::new(), Vec::new());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'<' | b'>' if in_operator(&text[..at], &text[at..]) => continue,
            b'<' | b'(' if open.len() == limits::NESTING => return None,
            b'<' => open.push((marks.len(), b'>')),
            b'(' => open.push((marks.len(), b')')),
            b'>' | b')' => {
                let (opener, _) = open.pop().filter(|&(_, closer)| closer == byte)?;
                marks[opener].closed_at = at as u32;
            }
            b',' if !open.is_empty() => {}
            _ => continue,
        }
        marks.push(Mark { at: at as u32, closed_at: 0 });
    }
    open.is_empty().then_some(marks)
}

/// Text whose brackets do not match is one piece.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut marks = marks(text).unwrap_or_default().into_iter().peekable();
    let mut done = 0;
    std::iter::from_fn(move || {
        let Some(mark) = marks.next_if(|mark| mark.at as usize == done) else {
            let end = marks.peek().map_or(text.len(), |mark| mark.at as usize);
            let between = &text[std::mem::replace(&mut done, end)..end];
            return (!between.is_empty()).then_some(Piece::Text(between));
        };
        done += 1;
        Some(match char::from(text.as_bytes()[mark.at as usize]) {
            bracket @ ('<' | '(') => {
                Piece::Open { bracket, width: (mark.closed_at + 1 - mark.at) as usize }
            }
            ',' => {
                done += usize::from(text[done..].starts_with(' '));
                Piece::Comma
            }
            bracket => Piece::Close(bracket),
        })
    })
}

/// The same, each with its place in the text.
pub(super) fn placed(text: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut end = 0;
    pieces(text).map(move |piece| {
        let start = end;
        end += match piece {
            Piece::Text(own) => own.len(),
            Piece::Comma if text[start..].starts_with(", ") => 2,
            _ => 1,
        };
        (piece, start..end)
    })
}
