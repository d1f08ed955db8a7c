//! Prints an everyday symbol while reading it, with no model in between.
//!
//! Its text grows from left to right, with few exceptions, so an entry of the substitution table
//! can be a range of the text so far. Every function here gives `None` at anything unusual, errors
//! included, and the decoder and the printer then start afresh. They define the text: this module
//! must give the same or nothing, which the tests and fuzzers check.

mod bindings;
mod encodings;
mod expressions;
mod names;
mod table;
mod templates;
#[cfg(test)]
mod tests;
mod text;
mod types;

use std::ops::Range;

use self::bindings::{Binding, Meaning};
use self::names::Name;
use self::table::{Form, Kind, Mark, Piece, Shape};
use self::text::{Text, WINDOW};
use super::dialect::{Dialect, Evidence};
use super::print::Precedence;
use super::{codes, print};
use crate::limits;

/// No symbol this short can nest too deep, so nothing here counts levels.
const SYMBOL_BYTES: usize = limits::DESCENTS;
/// Holds any position in a symbol. A remainder by a power of two is quicker than a bounds check.
const INPUT_BYTES: usize = SYMBOL_BYTES.next_power_of_two();
/// How much of a symbol may be read more than once, which could otherwise grow exponentially.
const REREAD_BYTES: usize = 8 * SYMBOL_BYTES;

/// What is reused from one symbol to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    input: Vec<u8>,
    text: Vec<u8>,
    /// The part of `text` that is the last symbol's.
    finished: Range<usize>,
    substitutions: Vec<Piece>,
    arguments: Vec<Piece>,
    elements: Vec<Piece>,
}

impl Memory {
    /// The text of the symbol that [`demangle`] last took.
    #[inline]
    pub fn text(&self) -> &str {
        // `from_utf8` checks 16 bytes at once, and what is left over one at a time.
        let padded = self.text.get(..self.finished.end.next_multiple_of(16)).unwrap_or_default();
        // A name that ends within a character leaves a byte that no rule begins with.
        &str::from_utf8(padded).expect("names are whole")[self.finished.clone()]
    }
}

/// Whether `symbol` is an everyday one, so that `memory` now holds its text.
#[inline]
pub(crate) fn demangle(symbol: &str, memory: &mut Memory) -> bool {
    read(symbol, memory).map(|text| memory.finished = text).is_some()
}

fn read(symbol: &str, memory: &mut Memory) -> Option<Range<usize>> {
    let at = match symbol.as_bytes() {
        _ if symbol.len() > SYMBOL_BYTES => return None,
        [b'_', b'Z', ..] => 2,
        [b'_', b'_', b'Z', ..] => 3,
        _ => return None,
    };
    let Memory { input, text, substitutions, arguments, elements, .. } = memory;
    input.resize(INPUT_BYTES + WINDOW, 0);
    input[..symbol.len()].copy_from_slice(symbol.as_bytes());
    input[symbol.len()..][..WINDOW].fill(0);
    substitutions.clear();
    arguments.clear();
    elements.clear();
    let mut reader = Reader {
        input: input.first_chunk()?,
        length: symbol.len(),
        first: at,
        at,
        text: Text::new(text)?,
        substitutions,
        arguments,
        elements,
        binding: Binding::default(),
        bindings_made: 0,
        in_constraint: false,
        spare_bytes: REREAD_BYTES,
        evidence: Evidence::default(),
    };
    reader.mangled_name()?;
    // Only the decoder weighs the readings of other compilers.
    require(!reader.evidence.is_against(symbol))?;
    reader.text.finish()
}

struct Reader<'a> {
    /// The symbol, which has `length` bytes, and then zeros.
    input: &'a [u8; INPUT_BYTES + WINDOW],
    length: usize,
    /// Where the outermost name begins.
    first: usize,
    at: usize,
    text: Text<'a>,
    substitutions: &'a mut Vec<Piece>,
    /// The template arguments of the functions being read, innermost last.
    arguments: &'a mut Vec<Piece>,
    /// The elements of the packs among them.
    elements: &'a mut Vec<Piece>,
    binding: Binding,
    bindings_made: u16,
    in_constraint: bool,
    /// What is left of [`REREAD_BYTES`].
    spare_bytes: usize,
    /// May speak against the usual reading more often than the decoder's, but never less.
    evidence: Evidence,
}

/// Gives the symbol up unless `condition` holds.
#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn window(&self, at: usize) -> &'a [u8; WINDOW] {
        self.input[at % INPUT_BYTES..].first_chunk().unwrap_or(&[0; WINDOW])
    }

    /// The next bytes, with zeros past the end.
    #[inline(always)]
    fn rest(&self) -> &'a [u8; WINDOW] {
        self.window(self.at)
    }

    #[inline(always)]
    fn peek(&self) -> u8 {
        self.rest()[0]
    }

    #[inline(always)]
    fn skip(&mut self, code: &str) -> bool {
        let found = self.rest().starts_with(code.as_bytes());
        if found {
            self.at += code.len();
        }
        found
    }

    #[inline(always)]
    fn expect(&mut self, code: &str) -> Option<()> {
        require(self.skip(code))
    }

    fn digits(&mut self) -> &'a [u8] {
        let start = self.at;
        while self.peek().is_ascii_digit() {
            self.at += 1;
        }
        &self.input[start..self.at]
    }

    /// `_` for 0 or `0_` for 1, with at most two digits.
    #[inline(always)]
    fn ordinal(&mut self, base: usize) -> Option<usize> {
        let digit = |byte: u8| {
            let value = match byte {
                b'0'..=b'9' => byte - b'0',
                b'A'..=b'Z' => byte - b'A' + 10,
                _ => return None,
            };
            Some(usize::from(value)).filter(|&value| value < base)
        };
        let (length, ordinal) = match *self.rest() {
            [b'_', ..] => (1, 0),
            [only, b'_', ..] => (2, digit(only)? + 1),
            [high @ b'1'..=b'Z', low, b'_', ..] => (3, digit(high)? * base + digit(low)? + 1),
            _ => return None,
        };
        self.at += length;
        Some(ordinal)
    }

    /// The digits of a decimal [`Self::ordinal`], which is how the printer shows one.
    fn ordinal_digits(&mut self) -> Option<&'a [u8]> {
        let start = self.at;
        self.ordinal(10)?;
        Some(&self.input[start..self.at - 1])
    }

    /// Reads from an earlier position, and comes back.
    fn revisit<T>(&mut self, at: usize, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let back = std::mem::replace(&mut self.at, at);
        let found = read(self)?;
        self.spare_bytes = self.spare_bytes.checked_sub(self.at - at)?;
        self.at = back;
        Some(found)
    }

    #[inline(always)]
    fn push(&mut self, text: &str) -> Option<()> {
        self.text.push(text.as_bytes())
    }

    #[inline(always)]
    fn bracketed<T>(
        &mut self,
        [open, close]: [&str; 2],
        inside: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<()> {
        self.push(open)?;
        inside(self)?;
        self.push(close)
    }

    #[inline(always)]
    fn at_list_end(&self) -> bool {
        matches!(self.peek(), 0 | b'E' | b'Q' | b'.' | b'_')
    }

    /// Items between commas. An empty pack leaves no comma behind.
    #[inline(always)]
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let start = self.text.len();
        while !self.at_list_end() {
            let before = self.text.len();
            if before > start {
                self.push(", ")?;
            }
            let after = self.text.len();
            item(self)?;
            if self.text.len() == after {
                self.text.truncate(before);
            }
        }
        Some(())
    }
}
