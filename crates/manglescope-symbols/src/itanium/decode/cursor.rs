//! Moving through the symbol, and telling the sink what the bytes passed mean.

use super::{Decoder, Dialect};
use crate::grammar::Rule;
use crate::grammar::Sink;
use crate::model::{ItaniumSpelling, List, Node, NodeId, Text};
use crate::{Error, limits};

impl<'a, S: Sink> Decoder<'a, S> {
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.input.as_bytes()[self.at..]
    }

    /// 0 past the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    #[inline]
    pub fn ahead(&self, offset: usize) -> u8 {
        self.input.as_bytes().get(self.at + offset).copied().unwrap_or(0)
    }

    #[inline]
    pub fn sees(&self, code: &str) -> bool {
        self.rest().starts_with(code.as_bytes())
    }

    #[inline]
    pub fn skip(&mut self, code: &str) -> bool {
        let found = self.sees(code);
        if found {
            self.at += code.len();
        }
        found
    }

    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> Text {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
        Text::of_input(start..self.at)
    }

    /// Whether to read as `dialect` does, at a place where that matters.
    #[inline]
    pub fn follows(&mut self, dialect: Dialect) -> bool {
        self.evidence.forks |= dialect;
        self.dialect.contains(dialect)
    }

    #[cold]
    pub fn refuse<T>(&mut self, start: usize, message: String) -> Option<T> {
        self.error = Some(Error::new(message, start..self.at));
        None
    }

    #[cold]
    pub fn expected<T>(&mut self, what: &str) -> Option<T> {
        self.note_expected(what);
        None
    }

    #[inline(never)]
    fn note_expected(&mut self, what: &str) {
        self.error = Some(match self.input[self.at..].chars().next() {
            Some(found) => Error::new(
                format!("expected {what}, found `{}`", found.escape_debug()),
                self.at..self.at + found.len_utf8(),
            ),
            None => Error::new(format!("expected {what}, but the symbol ends"), self.at..self.at),
        });
    }

    #[inline]
    pub fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        if self.depth > limits::DESCENTS {
            return self.too_deep();
        }
        Some(())
    }

    #[cold]
    pub fn too_deep(&mut self) -> Option<()> {
        self.error = Some(Error::too_deep(self.at..self.at));
        None
    }

    /// A number with no sign and no leading zero.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let (start, mut value) = (self.at, 0);
        if self.skip("0") {
            return Some(0);
        }
        while let digit @ b'0'..=b'9' = self.peek() {
            self.at += 1;
            if value >= 100_000_000 {
                return self.refuse(start, "the number is too large".into());
            }
            value = value * 10 + u32::from(digit - b'0');
        }
        if self.at == start { self.expected("a number") } else { Some(value) }
    }

    /// `_` is 0, `0_` is 1.
    pub fn ordinal(&mut self) -> Option<u32> {
        let ordinal = if self.peek().is_ascii_digit() { self.number()? + 1 } else { 0 };
        if self.skip("_") { Some(ordinal) } else { self.expected("`_` after an optional number") }
    }

    #[inline]
    pub fn add(&mut self, node: Node) -> NodeId {
        self.arena.add(node)
    }

    #[inline]
    pub fn spelled_if(
        &mut self,
        unusual: bool,
        id: NodeId,
        spelling: ItaniumSpelling,
    ) -> Option<NodeId> {
        if unusual {
            self.arena.spell(id, spelling);
        }
        Some(id)
    }

    #[inline]
    pub fn open(&mut self, rule: &'static Rule) {
        self.sink.open(rule, self.at);
    }

    /// Opens a rule and passes the `length` bytes that announce it.
    #[inline]
    pub fn begin(&mut self, rule: &'static Rule, length: usize, meaning: &str) {
        self.open(rule);
        self.part(length, meaning);
    }

    /// Passes bytes that the open rule spells itself.
    #[inline]
    pub fn part(&mut self, length: usize, meaning: &str) {
        self.sink.part(self.at..self.at + length, || meaning.into());
        self.at += length;
    }

    #[inline]
    pub fn optional_part(&mut self, code: &str, meaning: &str) -> bool {
        let found = self.sees(code);
        if found {
            self.part(code.len(), meaning);
        }
        found
    }

    #[inline(always)]
    pub fn required_part(&mut self, code: &str, meaning: &str) -> Option<()> {
        if self.optional_part(code, meaning) { Some(()) } else { self.missing_part(code, meaning) }
    }

    #[cold]
    fn missing_part(&mut self, code: &str, meaning: &str) -> Option<()> {
        self.expected(&format!("`{code}`, which {meaning}"))
    }

    /// Passes bytes that are a whole rule and make no node.
    #[inline]
    pub fn leaf(&mut self, rule: &'static Rule, length: usize, meaning: &str) {
        self.sink.wrap(rule, self.at..self.at + length, None, || meaning.into());
        self.at += length;
    }

    /// Adds the node that the bytes since `start` spell.
    #[inline]
    pub fn wrap(
        &mut self,
        rule: &'static Rule,
        start: usize,
        node: Node,
        meaning: impl FnOnce() -> String,
    ) -> NodeId {
        let id = self.add(node);
        self.sink.wrap(rule, start..self.at, Some(id), meaning);
        id
    }

    #[inline]
    pub fn close(&mut self, id: NodeId, meaning: &str) -> NodeId {
        self.sink.close(self.at, Some(id), || meaning.into());
        id
    }

    /// Closes the open rule, which spells `node`.
    #[inline]
    pub fn finish(&mut self, node: Node, meaning: &str) -> Option<NodeId> {
        let id = self.add(node);
        Some(self.close(id, meaning))
    }

    #[inline]
    pub fn list_while(
        &mut self,
        more: impl Fn(&Self) -> bool,
        item: impl Fn(&mut Self) -> Option<NodeId>,
    ) -> Option<List> {
        let list = self.arena.begin_list();
        while more(self) {
            let id = item(self)?;
            self.arena.push_item(id);
        }
        Some(self.arena.end_list(list))
    }

    /// Items, then the `E` that has this meaning.
    pub fn list_to_end(
        &mut self,
        item: fn(&mut Self) -> Option<NodeId>,
        meaning: &str,
    ) -> Option<List> {
        let list = self.list_while(|this| !matches!(this.peek(), b'E' | 0), item)?;
        self.required_part("E", meaning)?;
        Some(list)
    }

    /// `None` on an error, as always; `Some(None)` where the item is not `present`.
    #[inline]
    pub fn optional(
        &mut self,
        present: bool,
        item: impl FnOnce(&mut Self) -> Option<NodeId>,
    ) -> Option<Option<NodeId>> {
        if present { item(self).map(Some) } else { Some(None) }
    }
}
