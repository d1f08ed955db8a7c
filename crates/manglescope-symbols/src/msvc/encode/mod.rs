//! From the model to a symbol. Back-references are worked out here, never replayed.

mod arguments;
mod names;
mod symbols;
mod types;

use std::ops::Range;

use md5::{Digest, Md5};

use super::codes::{self, HASHED_BYTES, Row};
use super::shape::Component;
use crate::model::{Arena, Encoded, List, Microsoft, Node, NodeId};
use crate::{Error, limits};

/// One level of nesting is up to six nodes deep.
const DEPTH: usize = 6 * (limits::NESTING + 1);

type Written = Result<(), Error>;

/// Writes a symbol as a compiler would, or a type as `typeid` names it.
pub fn encode(arena: &Arena, root: NodeId) -> Result<Encoded, Error> {
    Encoder::new(arena, false).finish(root).map(|encoded| shortened(encoded, root))
}

/// Writes a decoded symbol again. One that was read in full stays so, however long it is.
pub fn encode_in_full(arena: &Arena, root: NodeId) -> Result<Encoded, Error> {
    Encoder::new(arena, false).finish(root)
}

/// What a compiler would have written for a decoded symbol.
pub fn canonical(arena: &Arena, root: NodeId) -> Option<String> {
    Encoder::new(arena, true).finish(root).ok().map(|encoded| shortened(encoded, root).symbol)
}

fn shortened(encoded: Encoded, root: NodeId) -> Encoded {
    if encoded.symbol.len() < HASHED_BYTES || !encoded.symbol.starts_with('?') {
        return encoded;
    }
    let symbol = format!("??@{:x}@", Md5::digest(&encoded.symbol));
    Encoded { spans: vec![(root, 0..symbol.len())], symbol, hashed_bytes: encoded.symbol.len() }
}

/// Each template-id starts these afresh.
#[derive(Default)]
struct Tables {
    /// Names are told apart by their bytes. The component only saves writing them again.
    names: Vec<(Component, Range<usize>)>,
    parameters: Vec<NodeId>,
}

struct Encoder<'a> {
    arena: &'a Arena,
    out: String,
    spans: Vec<(NodeId, Range<usize>)>,
    tables: Tables,
    depth: usize,
    /// Whether to drop spellings that no compiler uses.
    canonical: bool,
}

fn refuse<T>(what: &str) -> Result<T, Error> {
    Err(Error::new(format!("MSVC's scheme cannot write {what}"), 0..0))
}

impl<'a> Encoder<'a> {
    fn new(arena: &'a Arena, canonical: bool) -> Self {
        Self {
            arena,
            out: String::new(),
            spans: Vec::new(),
            tables: Tables::default(),
            depth: 0,
            canonical,
        }
    }

    fn finish(mut self, root: NodeId) -> Result<Encoded, Error> {
        self.root(root)?;
        Ok(Encoded { symbol: self.out, spans: self.spans, hashed_bytes: 0 })
    }

    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    /// Writes the character `offset` places after `first`.
    fn letter(&mut self, first: u8, offset: usize) {
        self.out.push(char::from(first + offset as u8));
    }

    fn code<T: PartialEq>(&mut self, table: &'static [Row<T>], value: T, what: &str) -> Written {
        let Some(row) = codes::row_of(table, value) else { return refuse(what) };
        self.put(row.0);
        Ok(())
    }

    /// Records the bytes of `id`, and keeps to the limits.
    fn node(&mut self, id: NodeId, write: impl FnOnce(&mut Self) -> Written) -> Written {
        let span = self.begin(id)?;
        write(self)?;
        self.depth -= 1;
        self.spans[span].1.end = self.out.len();
        Ok(())
    }

    fn begin(&mut self, id: NodeId) -> Result<usize, Error> {
        self.depth += 1;
        if self.depth > DEPTH {
            return Err(Error::too_deep(0..0));
        }
        if self.out.len() > limits::SYMBOL_BYTES {
            return Err(Error::too_long(0..0));
        }
        self.spans.push((id, self.out.len()..self.out.len()));
        Ok(self.spans.len() - 1)
    }

    fn with_fresh_tables(&mut self, write: impl FnOnce(&mut Self) -> Written) -> Written {
        let outer = std::mem::take(&mut self.tables);
        write(self)?;
        self.tables = outer;
        Ok(())
    }

    fn each(&mut self, list: List, write: fn(&mut Self, NodeId) -> Written) -> Written {
        self.arena[list].iter().try_for_each(|&id| write(self, id))
    }

    // <number> ::= [?] <digit>  |  [?] <letter A to P>+ @
    fn number(&mut self, id: NodeId) -> Written {
        let (number, letters) = match self.arena[id] {
            Node::Microsoft(Microsoft::Padded { number, letters }) => {
                (number, (!self.canonical).then_some(letters))
            }
            _ => (id, None),
        };
        let (negative, digits) = match self.arena[number] {
            Node::Integer { negative, digits, .. } => (negative, digits),
            Node::Number(digits) => (false, digits),
            _ => return refuse("a value that is not a constant"),
        };
        let Ok(value) = self.arena[digits].parse() else { return refuse("a number this large") };
        self.put_if(negative, "?");
        match letters {
            Some(letters) => self.nibbles(value, letters.into()),
            None => self.unsigned(value),
        }
        Ok(())
    }

    fn unsigned(&mut self, value: u128) {
        match value {
            1..=10 => self.letter(b'0', value as usize - 1),
            _ => self.nibbles(value, super::shape::nibble_count(value)),
        }
    }

    fn nibbles(&mut self, value: u128, count: u32) {
        for place in (0..count).rev() {
            self.letter(b'A', (value.unbounded_shr(4 * place) & 15) as usize);
        }
        self.put("@");
    }
}
