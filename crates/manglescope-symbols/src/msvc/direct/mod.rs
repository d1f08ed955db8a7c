//! Prints an everyday function's symbol while reading it, with no model in between.
//!
//! Only names come in another order than their text, so their parts wait in a list until they can be
//! written. Every function here gives `None` at anything unusual, errors included, and the decoder
//! and the printer then start afresh. They define the text: this module must give the same or
//! nothing, which the tests and fuzzers check.

mod names;
mod types;

use std::ops::Range;

use super::codes::{ACCESSES, HASHED_BYTES};
use crate::model::{Arena, Text};
use crate::print::Output;

/// Longer text, and deeper types, are left to the decoder and the printer, which know the real limits.
const TEXT_BYTES: usize = 64 << 10;
const DEPTH: usize = 64;

/// An entry of the table of names.
#[derive(Clone, Debug)]
struct Name {
    spelling: Range<u32>,
    text: Text,
}

/// Memory that is reused from one symbol to the next. In each list, the innermost come last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    names: Vec<Name>,
    /// Ranges of the text so far.
    parameters: Vec<Range<usize>>,
    /// The parts of the names that are read and not yet written.
    parts: Vec<Text>,
}

/// Whether `out` now holds the text of `symbol`.
pub(crate) fn demangle(
    symbol: &str,
    arena: &mut Arena,
    tables: &mut Tables,
    out: &mut Output,
) -> bool {
    // Only a function's symbol ends in `Z`.
    if !matches!(symbol.as_bytes(), [b'?', .., b'Z']) || symbol.len() > HASHED_BYTES {
        return false;
    }
    arena.reset(symbol);
    out.restart(0);
    tables.names.clear();
    tables.parameters.clear();
    tables.parts.clear();
    let mut reader = Reader {
        input: symbol.as_bytes(),
        at: 1,
        arena,
        tables,
        out,
        first_name: 0,
        first_parameter: 0,
        depth: 0,
        is_in_pointers_result: false,
    };
    reader.function().is_some() && reader.at == symbol.len()
}

struct Reader<'a> {
    input: &'a [u8],
    at: usize,
    /// Has the text of each template-id, after the symbol.
    arena: &'a mut Arena,
    tables: &'a mut Tables,
    out: &'a mut Output,
    /// Where the tables that are in force begin.
    first_name: usize,
    first_parameter: usize,
    depth: usize,
    /// llvm-undname spells a function type differently there.
    is_in_pointers_result: bool,
}

impl<'a> Reader<'a> {
    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.input.get(self.at..).unwrap_or_default()
    }

    /// 0 past the end.
    #[inline]
    fn peek(&self) -> u8 {
        self.input.get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    fn take(&mut self) -> u8 {
        let byte = self.peek();
        self.at += 1;
        byte
    }

    #[inline]
    fn skip(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    /// Where the next text goes.
    #[inline]
    fn here(&self) -> usize {
        self.out.text.len()
    }

    // <symbol> ::= ? <name> <function-class> [<this>] <convention> (<result> | @) <parameters> Z
    fn function(&mut self) -> Option<()> {
        let (prefix, own) = self.function_name()?;
        let this = if self.function_class()? { self.this()? } else { ["", ""] };
        let convention = self.convention()?;
        self.result()?;
        self.out.push(convention);
        self.out.push(" ");
        self.write_scopes(0)?;
        if !prefix.is_empty() {
            self.out.push(prefix);
        }
        self.out.push_text(self.arena, own);
        self.parameters()?;
        this.iter().filter(|words| !words.is_empty()).for_each(|words| self.out.push(words));
        Some(())
    }

    // <function-class> ::= <letter A to Z>, but not a thunk's
    /// Says whether the function has a `this`.
    fn function_class(&mut self) -> Option<bool> {
        let code = match self.take() {
            b'Y' | b'Z' => return Some(false),
            letter @ b'A'..=b'X' => letter - b'A',
            _ => return None,
        };
        let (words, has_this) = match code % 8 / 2 {
            0 => (": ", true),
            1 => (": static ", false),
            2 => (": virtual ", true),
            _ => return None,
        };
        self.out.push(ACCESSES[usize::from(code / 8)].keyword());
        self.out.push(words);
        Some(has_this)
    }

    // <this> ::= [E] [G | H] <qualifiers>
    fn this(&mut self) -> Option<[&'static str; 2]> {
        self.skip(b'E');
        let reference = match self.peek() {
            b'G' => " &",
            b'H' => " &&",
            _ => "",
        };
        self.at += usize::from(!reference.is_empty());
        Some([types::spaced(self.qualifiers()?), reference])
    }
}
