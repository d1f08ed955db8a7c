//! Prints an everyday symbol while reading it, with no model in between.
//!
//! Most symbols hold only names, templates, pointers and substitutions. Their text grows from left
//! to right, so a table entry can be a range of the text so far. Every function here gives `None`
//! at anything else, errors included, and the decoder and the printer then start afresh. They
//! define the text: this module must give the same or nothing, which the tests and fuzzers check.

mod expressions;
mod names;
mod references;
mod types;

use std::ops::Range;

use super::{codes, print};
use crate::limits;
use crate::model::{Arena, Generated, Text};
use crate::print::Output;

/// No symbol this short can nest too deep, so nothing here counts levels.
const SYMBOL_BYTES: usize = limits::DESCENTS;
/// Longer text is left to the printer, which knows the real limit.
const TEXT_BYTES: usize = 64 << 10;

/// What may be done with a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Can be a scope.
    Name,
    /// Any other type that a `*` or a `const` can follow.
    Plain,
    LvalueReference,
    RvalueReference,
    /// An lvalue reference to an array, as a string literal gives. Only a `&` or `&&` can be added.
    ArrayReference,
    /// Can only be an item of a list: a function type, an array, a value or an expansion.
    Item,
    /// Needs arguments.
    Template,
    /// Its range is of [`Tables::elements`].
    Pack,
    /// Has an index for its range, since one entry can be `T_` of two functions.
    Parameter,
    /// Its text is nowhere in one piece.
    Scattered,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    kind: Kind,
    /// If the text came from a `T_`, the [`Binding::owner`] for which it holds. Otherwise 0.
    owner: u16,
    /// Where it begins in the symbol, if it is a whole type. Otherwise 0.
    spelled: u16,
    start: u32,
    end: u32,
}

/// What `T_` stands for.
#[derive(Clone, Copy, Default)]
struct Binding {
    /// Where the function's or the lambda's type begins in the symbol, or 0 where nothing is bound.
    owner: u16,
    /// Where its arguments begin in [`Tables::arguments`]. A lambda has none: its `T_` is `auto`.
    arguments: Option<u32>,
    /// Text that begins before here and is not finished yet has a `T_` in it.
    dependent_until: usize,
}

/// Memory that is reused from one symbol to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    substitutions: Vec<Piece>,
    /// The template arguments of the functions being read, innermost last.
    arguments: Vec<Piece>,
    /// The elements of the packs among them.
    elements: Vec<Piece>,
}

/// Whether `out` now holds the text of `symbol`.
pub(crate) fn demangle(
    symbol: &str,
    arena: &mut Arena,
    tables: &mut Tables,
    out: &mut Output,
) -> bool {
    let at = match symbol.as_bytes() {
        _ if symbol.len() > SYMBOL_BYTES => return false,
        [b'_', b'Z', ..] => 2,
        [b'_', b'_', b'Z', ..] => 3,
        _ => return false,
    };
    arena.reset(symbol);
    out.restart(0);
    tables.substitutions.clear();
    tables.arguments.clear();
    tables.elements.clear();
    let mut reader = Reader {
        input: symbol,
        at,
        arena,
        tables,
        out,
        binding: Binding::default(),
        expansion: None,
        spare_bytes: SYMBOL_BYTES - symbol.len(),
    };
    reader.mangled_name().is_some()
}

struct Reader<'a> {
    input: &'a str,
    at: usize,
    arena: &'a Arena,
    tables: &'a mut Tables,
    out: &'a mut Output,
    binding: Binding,
    /// Within `Dp`: the element being printed, and how many there are once a pack is met.
    expansion: Option<(u32, Option<u32>)>,
    /// How much may still be read a second time, so that the work and the nesting stay bounded.
    spare_bytes: usize,
}

/// What a function's name says of the rest of its symbol.
#[derive(Default)]
struct Signature {
    /// Where a function keeps its template arguments.
    arguments: Option<usize>,
    is_template: bool,
    is_structor: bool,
    qualifiers: &'static str,
}

impl<'a> Reader<'a> {
    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.input.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// 0 past the end.
    #[inline]
    fn peek(&self) -> u8 {
        self.input.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    fn skip(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Option<()> {
        self.skip(byte).then_some(())
    }

    fn digits(&mut self) -> Text {
        let start = self.at;
        while self.peek().is_ascii_digit() {
            self.at += 1;
        }
        Text::of_input(start..self.at)
    }

    /// Where the next text goes.
    #[inline]
    fn here(&self) -> usize {
        self.out.text.len()
    }

    #[inline]
    fn piece(&self, kind: Kind, start: usize) -> Piece {
        let owner = if start < self.binding.dependent_until { self.binding.owner } else { 0 };
        Piece { kind, owner, spelled: 0, start: start as u32, end: self.here() as u32 }
    }

    /// Enters the text since `start`.
    #[inline]
    fn enter(&mut self, kind: Kind, start: usize) -> Kind {
        self.tables.substitutions.push(self.piece(kind, start));
        kind
    }

    /// The same for a type that began at `spelled` in the symbol.
    #[inline]
    fn enter_type(&mut self, kind: Kind, start: usize, spelled: usize) -> Kind {
        self.tables
            .substitutions
            .push(Piece { spelled: spelled as u16, ..self.piece(kind, start) });
        kind
    }

    /// Follows the text of some entries to its new place.
    fn shift(&mut self, entries: Range<usize>, distance: i32) {
        for entry in &mut self.tables.substitutions[entries] {
            if entry.kind != Kind::Parameter {
                entry.start = entry.start.wrapping_add_signed(distance);
                entry.end = entry.end.wrapping_add_signed(distance);
            }
        }
    }

    #[inline]
    fn entries(&self) -> usize {
        self.tables.substitutions.len()
    }

    // <mangled-name> ::= _Z (<encoding> | <special-name>) [. <suffix>]
    fn mangled_name(&mut self) -> Option<()> {
        match self.rest() {
            [b'T', b'h' | b'v', ..] => self.thunk()?,
            [b'T' | b'G', ..] => self.generated()?,
            _ => self.encoding()?,
        }
        let suffix = self.input.get(self.at..)?;
        if !suffix.is_empty() {
            let is_word = |word: &str| {
                !word.is_empty()
                    && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            };
            suffix.strip_prefix('.')?.split('.').all(is_word).then_some(())?;
            self.out.text.extend([" (", suffix, ")"]);
        }
        Some(())
    }

    // <special-name> ::= (TV | TT | TI | TS) <type> | GV <name> | GTt <encoding>
    fn generated(&mut self) -> Option<()> {
        use Generated::*;
        let kind = codes::generated(self.rest())?;
        self.at += codes::generated_code(kind).len();
        self.out.push(print::generated_words(kind));
        match kind {
            Vtable | Vtt | Typeinfo | TypeinfoName => self.ty().map(drop),
            Guard if matches!(self.peek(), b'N' | b'Z') => self.name(None),
            TransactionClone => self.encoding(),
            _ => None,
        }
    }

    // <thunk> ::= (Th | Tv [n] <number> _) [n] <number> _ <encoding>
    fn thunk(&mut self) -> Option<()> {
        let is_virtual = self.rest().starts_with(b"Tv");
        self.at += 2;
        for _ in 0..=u8::from(is_virtual) {
            self.skip(b'n');
            (!self.digits().is_empty() && self.skip(b'_')).then_some(())?;
        }
        self.out.push(print::thunk_words(is_virtual));
        self.encoding()
    }

    // <encoding> ::= <name> [[<type>] <bare-function-type>]
    fn encoding(&mut self) -> Option<()> {
        let (start, entries, arguments) =
            (self.here(), self.entries(), self.tables.arguments.len());
        let mut signature = Signature { arguments: Some(arguments), ..Signature::default() };
        self.name(Some(&mut signature))?;
        if self.at_list_end() {
            signature.qualifiers.is_empty().then_some(())?;
        } else {
            if signature.is_template {
                let arguments = Some(arguments as u32);
                self.binding = Binding { owner: self.at as u16, arguments, dependent_until: 0 };
            }
            if signature.is_template && !signature.is_structor {
                self.result_and_parameters(start, entries)?;
            } else {
                self.parameters()?;
            }
            if !signature.qualifiers.is_empty() {
                self.out.push(signature.qualifiers);
            }
        }
        self.tables.arguments.truncate(arguments);
        self.binding = Binding::default();
        Some(())
    }

    // <inner-encoding> ::= <encoding> E
    /// Leaves nothing bound.
    fn inner_encoding(&mut self) -> Option<()> {
        let elements = self.tables.elements.len();
        self.binding = Binding::default();
        self.encoding()?;
        self.tables.elements.truncate(elements);
        self.expect(b'E')
    }

    /// The name, which began at `start` with the table at `entries`, moves behind the result.
    fn result_and_parameters(&mut self, start: usize, entries: usize) -> Option<()> {
        let (name, in_name) = (start..self.here(), entries..self.entries());
        self.operand()?;
        self.out.push(" ");
        let result_length = self.here() - name.end;
        self.out.text.extend_from_within(name.clone());
        self.parameters()?;
        if self.peek() == b'E' {
            self.shift(in_name.end..self.entries(), -(name.len() as i32));
            self.shift(in_name, result_length as i32);
        }
        self.out.text.drain(name);
        Some(())
    }

    #[inline]
    fn at_list_end(&self) -> bool {
        matches!(self.peek(), 0 | b'E' | b'.')
    }

    /// Items between commas. An empty pack leaves no comma behind.
    #[inline]
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let start = self.here();
        while !self.at_list_end() {
            let is_first = self.here() == start;
            if !is_first {
                self.out.push(", ");
            }
            let before = self.here();
            item(self)?;
            if !is_first && self.here() == before {
                self.out.retract(", ");
            }
        }
        Some(())
    }

    // <bare-function-type> ::= v | <type>+ | <type>* z
    fn parameters(&mut self) -> Option<()> {
        if self.skip(b'v') {
            self.out.push("()");
            return self.at_list_end().then_some(());
        }
        (!self.at_list_end()).then_some(())?;
        self.out.push("(");
        self.list(|this| {
            if this.skip(b'z') {
                this.at_list_end().then(|| this.out.push("..."))
            } else {
                this.ty().map(drop)
            }
        })?;
        self.out.push(")");
        Some(())
    }
}
