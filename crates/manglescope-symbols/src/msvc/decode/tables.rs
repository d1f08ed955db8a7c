//! The two back-reference tables: ten names and ten parameter types, first come, never evicted.

use super::{Decoder, Read};
use crate::grammar::{Sink, nth};
use crate::model::{Microsoft, Node, NodeId};
use crate::msvc::codes::SLOTS;
use crate::msvc::rules;

pub(super) const OF_SYMBOL: [&str; 2] = ["Names", "Parameter types"];
pub(super) const OF_TEMPLATE: [&str; 2] =
    ["Names in a template-id", "Parameter types in a template-id"];

#[derive(Clone, Default)]
struct Table {
    nodes: [Option<NodeId>; SLOTS],
    len: usize,
    /// The sink's number for it.
    number: usize,
}

#[derive(Clone, Default)]
pub(super) struct Tables {
    names: Table,
    parameters: Table,
    /// The start and the length of each name.
    spellings: [(u32, u32); SLOTS],
}

impl Tables {
    #[inline]
    pub fn begin(sink: &mut impl Sink, [names, parameters]: [&'static str; 2], at: usize) -> Self {
        let mut tables = Self::default();
        tables.names.number = sink.begin_table(names, at);
        tables.parameters.number = sink.begin_table(parameters, at);
        tables
    }
}

impl Table {
    #[inline]
    fn enter(&mut self, sink: &mut impl Sink, node: NodeId, reason: &'static str) {
        let slot = self.len;
        let Some(free) = self.nodes.get_mut(slot) else {
            return sink.not_entered("all ten are taken");
        };
        *free = Some(node);
        self.len += 1;
        sink.entered(self.number, || slot.to_string(), node, reason);
    }
}

impl<S: Sink> Decoder<'_, S> {
    #[inline]
    pub(super) fn with_fresh_tables<T>(
        &mut self,
        titles: [&'static str; 2],
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let outer = std::mem::replace(&mut self.tables, Tables::begin(self.sink, titles, self.at));
        let value = read(self)?;
        self.sink.end_table(self.tables.names.number, self.at);
        self.sink.end_table(self.tables.parameters.number, self.at);
        self.tables = outer;
        Ok(value)
    }

    /// Whether the bytes from `start` are in the table of names already.
    #[inline]
    pub(super) fn is_respelled(&self, start: usize) -> bool {
        let bytes = self.input.as_bytes();
        let spelling = &bytes[start..self.at];
        self.tables.spellings[..self.tables.names.len].iter().any(|&(start, length)| {
            length as usize == spelling.len() && bytes[start as usize..].starts_with(spelling)
        })
    }

    /// Enters the name just read, from `start`, unless it is `respelled`.
    #[inline]
    pub(super) fn enter_name(&mut self, start: usize, name: NodeId, respelled: bool) {
        if respelled {
            return self
                .sink
                .not_entered("it has one already, which a compiler would have referred to");
        }
        if let Some(spelling) = self.tables.spellings.get_mut(self.tables.names.len) {
            *spelling = (start as u32, (self.at - start) as u32);
        }
        self.tables.names.enter(self.sink, name, "the first ten names do");
    }

    /// Enters the parameter just read, from `start`.
    #[inline]
    pub(super) fn enter_parameter(&mut self, start: usize, ty: NodeId) {
        if self.at == start + 1 {
            return self.sink.not_entered("one letter is as short as a back-reference");
        }
        self.tables.parameters.enter(
            self.sink,
            ty,
            "the first ten parameter types longer than one letter do",
        );
    }

    // <name-reference> ::= <digit>
    pub(super) fn name_reference(&mut self) -> Read {
        let slot = usize::from(self.peek() - b'0');
        let Some(mut name) = self.tables.names.nodes[slot] else {
            return Err(self.no_entry("names", self.tables.names.len));
        };
        if let Node::Template { name: template, arguments, .. } = self.arena[name] {
            let template = self.add(Microsoft::Recalled(template));
            name = self.arena.add(Node::Template { name: template, arguments, requires: None });
        }
        self.at += 1;
        self.sink.wrap(&rules::NAME_REFERENCE, self.at - 1..self.at, Some(name), || {
            format!("{} name: `{{}}`", nth(slot))
        });
        self.sink.used(self.tables.names.number, slot);
        Ok(name)
    }

    // <parameter-reference> ::= <digit>
    pub(super) fn parameter_reference(&mut self) -> Read {
        let slot = usize::from(self.peek() - b'0');
        let Some(ty) = self.tables.parameters.nodes[slot] else {
            return Err(self.no_entry("parameter types", self.tables.parameters.len));
        };
        self.at += 1;
        self.sink.wrap(&rules::PARAMETER_REFERENCE, self.at - 1..self.at, Some(ty), || {
            format!("{} parameter type: `{{}}`", nth(slot))
        });
        self.sink.used(self.tables.parameters.number, slot);
        Ok(ty)
    }

    #[cold]
    fn no_entry(&mut self, table: &str, len: usize) -> super::Stopped {
        let message = format!(
            "back-reference `{}` is past the table of {table}, which holds {len} so far",
            char::from(self.peek())
        );
        self.stop(message)
    }
}
