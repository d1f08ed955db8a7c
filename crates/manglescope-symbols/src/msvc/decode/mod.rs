//! From a symbol to the model, keeping all that is needed to write the same bytes again.

mod arguments;
mod functions;
mod names;
mod special;
mod symbols;
mod tables;
mod types;

use super::codes::Row;
use super::rules;
use super::shape::nibble_count;
use crate::grammar::{Rule, Sink};
use crate::model::{Arena, List, Microsoft, Node, NodeId, Special, Text};
use crate::{Error, limits};
use tables::Tables;

/// Whether a word begins as a symbol does. `.H` names a type too, but so does many a file suffix.
pub fn is_symbol(symbol: &str) -> bool {
    match symbol.as_bytes() {
        [b'?', ..]
        | [b'.', b'?', ..]
        | [b'.', b'P', b'E', b'A'..=b'D', ..]
        | [b'_', b'C', b'T', b'?', ..]
        | [b'_', b'C', b'T', b'A', b'1'..=b'9', ..] => true,
        [b'.', b'P', ..] => symbol.contains('@'),
        [b'_', b'T', b'I', ..] => symbol[3..]
            .trim_start_matches(['C', 'V', 'U'])
            .starts_with(|c: char| c.is_ascii_digit()),
        _ => false,
    }
}

/// Reads the whole of `symbol` into an arena that was reset with it.
pub fn decode(symbol: &str, arena: &mut Arena, sink: &mut impl Sink) -> Result<NodeId, Error> {
    let tables = Tables::begin(sink, tables::OF_SYMBOL, 0);
    let mut decoder = Decoder {
        input: &symbol[..suffix_start(symbol).unwrap_or(symbol.len())],
        at: 0,
        arena,
        sink,
        tables,
        depth: 0,
        is_scouting: false,
        fault: Error::new("", 0..0),
    };
    let root = decoder.root().and_then(|root| {
        if decoder.at == symbol.len() {
            Ok(root)
        } else if decoder.at == decoder.input.len() {
            Ok(decoder.with_suffix(root, symbol.len()))
        } else {
            decoder.expected("the end of the symbol")
        }
    });
    root.map_err(|Stopped| decoder.fault)
}

/// Where the `.avx2` of `?f@@YAXXZ.avx2` starts. A name may have dots too, but an `@` follows it.
fn suffix_start(symbol: &str) -> Option<usize> {
    let end = symbol.strip_prefix('?')?.rsplit_once('@')?.1;
    let (_, words) = end.split_once('.')?;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    words.split('.').all(is_word).then_some(symbol.len() - words.len() - 1)
}

/// The decoder holds the reason, which keeps every result as small as its value.
struct Stopped;

type Read<T = NodeId> = Result<T, Stopped>;

struct Decoder<'a, S> {
    input: &'a str,
    at: usize,
    arena: &'a mut Arena,
    sink: &'a mut S,
    tables: Tables,
    depth: usize,
    /// Whether this is only reading ahead, and so must not read further ahead itself.
    is_scouting: bool,
    fault: Error,
}

impl<'a, S: Sink> Decoder<'a, S> {
    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.input.as_bytes()[self.at..]
    }

    fn with_suffix(&mut self, symbol: NodeId, end: usize) -> NodeId {
        let (start, prefix) = (std::mem::replace(&mut self.at, end), Text::default());
        self.leaf(end - start, &rules::SUFFIX, "a suffix that a compiler or a linker added");
        let suffix = Text::of_input(start..end);
        let node = self.arena.add(Node::Special(Special::Decorated { prefix, symbol, suffix }));
        self.wrap(0, &rules::SYMBOL, node, "`{}`")
    }

    /// Zero at the end.
    #[inline]
    fn peek(&self) -> u8 {
        self.input.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn eat(&mut self, code: &str) -> bool {
        let found = self.rest().starts_with(code.as_bytes());
        self.at += if found { code.len() } else { 0 };
        found
    }

    fn eat_row<T>(&mut self, table: &'static [Row<T>]) -> Option<&'static Row<T>> {
        table.iter().find(|row| self.eat(row.0))
    }

    /// Reads a run of bytes, which may be empty.
    fn run(&mut self, belongs: fn(&u8) -> bool) -> Text {
        let start = self.at;
        self.at += self.rest().iter().take_while(|byte| belongs(byte)).count();
        Text::of_input(start..self.at)
    }

    /// Reads `code` as a leaf if it is next.
    #[inline(always)]
    fn token(&mut self, code: &str, rule: &'static Rule, meaning: &'static str) -> bool {
        let found = self.eat(code);
        if found {
            self.leaf(code.len(), rule, meaning);
        }
        found
    }

    /// Reports the last `length` bytes.
    #[inline]
    fn leaf(&mut self, length: usize, rule: &'static Rule, meaning: &'static str) {
        self.sink.wrap(rule, self.at - length..self.at, None, || meaning.into());
    }

    /// Reports the bytes from `start` as `node`.
    #[inline]
    fn wrap(
        &mut self,
        start: usize,
        rule: &'static Rule,
        node: NodeId,
        meaning: &'static str,
    ) -> NodeId {
        self.sink.wrap(rule, start..self.at, Some(node), || meaning.into());
        node
    }

    #[inline]
    fn open(&mut self, rule: &'static Rule) {
        self.sink.open(rule, self.at);
    }

    #[inline]
    fn close(&mut self, node: NodeId, meaning: &'static str) -> Read {
        self.sink.close(self.at, Some(node), || meaning.into());
        Ok(node)
    }

    #[inline]
    fn end(&mut self, meaning: &'static str) -> bool {
        self.token("@", &rules::END, meaning)
    }

    fn expect_end(&mut self, meaning: &'static str) -> Read<()> {
        if self.end(meaning) { Ok(()) } else { self.expected("`@`") }
    }

    #[inline]
    fn add(&mut self, node: Microsoft) -> NodeId {
        self.arena.add(Node::Microsoft(node))
    }

    #[cold]
    fn stop(&mut self, message: String) -> Stopped {
        self.fault = Error::new(message, self.at..self.input.ceil_char_boundary(self.at + 1));
        Stopped
    }

    #[cold]
    fn stop_expecting(&mut self, what: &str) -> Stopped {
        let message = match self.input[self.at..].chars().next() {
            Some(found) => format!("expected {what}, found `{found}`"),
            None => format!("expected {what}, but the symbol ends"),
        };
        self.stop(message)
    }

    #[inline]
    fn expected<T>(&mut self, what: &str) -> Read<T> {
        Err(self.stop_expecting(what))
    }

    /// Every cycle of the grammar passes through here.
    #[inline]
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        if self.depth > limits::NESTING {
            self.fault = Error::too_deep(self.at..self.at);
            return Err(Stopped);
        }
        self.depth += 1;
        let node = read(self)?;
        self.depth -= 1;
        Ok(node)
    }

    /// Reads items up to and including an `@`.
    #[inline]
    fn list(&mut self, end: &'static str, mut item: impl FnMut(&mut Self) -> Read) -> Read<List> {
        let begun = self.arena.begin_list();
        while !self.end(end) {
            let item = item(self)?;
            self.arena.push_item(item);
        }
        Ok(self.arena.end_list(begun))
    }

    // <number> ::= [?] <digit>  |  [?] <letter A to P>+ @
    fn number(&mut self, meaning: &'static str) -> Read {
        let start = self.at;
        let negative = self.eat("?");
        let (value, letters) = self.unsigned()?;
        let digits = self.decimal(value);
        let mut number = self.arena.add(Node::Integer { ty: None, negative, digits });
        if let Some(letters) = letters {
            number = self.add(Microsoft::Padded { number, letters });
        }
        Ok(self.wrap(start, &rules::NUMBER, number, meaning))
    }

    fn numbers(&mut self, meanings: &[&'static str]) -> Read<List> {
        let begun = self.arena.begin_list();
        for meaning in meanings {
            let number = self.number(meaning)?;
            self.arena.push_item(number);
        }
        Ok(self.arena.end_list(begun))
    }

    /// A magnitude, and its count of letters if a compiler would have written it otherwise.
    fn unsigned(&mut self) -> Read<(u128, Option<u8>)> {
        if let digit @ b'0'..=b'9' = self.peek() {
            self.at += 1;
            return Ok((u128::from(digit - b'0') + 1, None));
        }
        let (mut value, mut letters) = (0u128, 0u8);
        while let letter @ b'A'..=b'P' = self.peek()
            && letters < 32
        {
            (value, letters) = (value << 4 | u128::from(letter - b'A'), letters + 1);
            self.at += 1;
        }
        if !self.eat("@") {
            return self.expected(if letters == 0 { "a number" } else { "`@` to end the number" });
        }
        Ok((
            value,
            ((1..=10).contains(&value) || u32::from(letters) != nibble_count(value))
                .then_some(letters),
        ))
    }

    /// A magnitude of which the model keeps only the value.
    fn shortest_unsigned(&mut self) -> Read<u128> {
        let start = self.at;
        let (value, None) = self.unsigned()? else {
            self.at = start;
            return self.expected("a number in its shortest form");
        };
        Ok(value)
    }

    fn decimal(&mut self, value: u128) -> Text {
        match usize::try_from(value) {
            Ok(digit @ 0..=9) => self.arena.add_text(&"0123456789"[digit..=digit]),
            _ => self.arena.add_text(&value.to_string()),
        }
    }
}
