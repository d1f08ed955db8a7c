//! From the model to text, spelled as llvm-undname 22 spells it.

mod arguments;
mod names;
mod strings;
mod symbols;
mod types;

use super::shape::{is_value, plain};
use crate::model::{Arena, List, Microsoft, Node, NodeId, Special};
use crate::print::Output;
use crate::{Omit, Style};

/// Prints any node of a decoded symbol, leaving out what llvm-undname's `--no-…` flags do.
pub fn print(arena: &Arena, node: NodeId, style: Style, omit: Omit, out: &mut Output) {
    let mut printer = Printer { arena, out, omit, converts_to: None };
    match (style, arena[node]) {
        (Style::NameOnly, Node::Entity { name, ty, .. }) => printer.entity_name(name, ty),
        (Style::NameOnly, Node::Special(Special::Decorated { symbol, .. })) => {
            print(arena, symbol, style, omit, printer.out)
        }
        _ => printer.any(node),
    }
}

struct Printer<'a> {
    arena: &'a Arena,
    out: &'a mut Output,
    /// As in llvm-undname, this changes on the way. A local scope or a recalled template-id leaves out
    /// nothing, and the result of a function pointer only the conventions of function types.
    omit: Omit,
    /// The result of the function being named, which a conversion operator's name shows.
    converts_to: Option<NodeId>,
}

impl Printer<'_> {
    #[inline]
    fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    #[inline]
    fn push_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.push(text);
        }
    }

    /// Keeps the next word apart from the last.
    #[inline]
    fn space(&mut self) {
        self.push_if(
            self.out.last().is_some_and(|last| last.is_ascii_alphanumeric() || last == b'>'),
            " ",
        );
    }

    fn signed(&mut self, number: i64) {
        self.push_if(number < 0, "-");
        self.out.push_number(number.unsigned_abs());
    }

    /// Links what `print` prints to `id`, and keeps to the limits.
    #[inline]
    fn node(&mut self, id: NodeId, print: impl FnOnce(&mut Self)) {
        let Some(start) = self.out.enter() else { return };
        print(self);
        self.out.leave(id, start);
    }

    #[inline]
    fn shows(&self, part: Omit) -> bool {
        !self.omit.contains(part)
    }

    #[inline]
    fn omitting(&mut self, omit: Omit, print: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.omit, omit);
        print(self);
        self.omit = outer;
    }

    fn any(&mut self, id: NodeId) {
        use Microsoft::*;
        match self.arena[id] {
            Node::Builtin(_)
            | Node::Tagged { .. }
            | Node::Qualified { .. }
            | Node::Pointer { .. }
            | Node::MemberPointer { .. }
            | Node::Array { .. }
            | Node::Function { .. }
            | Node::Microsoft(Placeholder(_) | Stored { .. }) => self.ty(id),
            Node::Entity { .. } => self.node(id, |this| this.entity(id, List::default())),
            Node::Microsoft(
                symbol @ (Table { .. }
                | Record(_)
                | Guard { .. }
                | Thunk { .. }
                | VirtualCall { .. }
                | StringLiteral { .. }
                | Hashed { .. }
                | Thrown { .. }
                | Catchable { .. }
                | Handler { .. }
                | TypeName(_)),
            ) => self.node(id, |this| this.generated_symbol(symbol)),
            Node::Microsoft(Bare(_) | Keyed { .. }) => self.any(plain(self.arena, id)),
            Node::Microsoft(Alias(name)) => self.node(id, |this| this.name(name)),
            Node::Microsoft(Pack(_)) => {}
            Node::Special(Special::Decorated { symbol, suffix, .. }) => self.node(id, |this| {
                this.any(symbol);
                [" (", &this.arena[suffix], ")"].into_iter().for_each(|text| this.push(text));
            }),
            Node::Number(digits) => self.node(id, |this| this.push(&this.arena[digits])),
            ref node if is_value(node) => self.node(id, |this| this.value(id)),
            _ => self.name(id),
        }
    }

    /// Prints a list with commas. The markers of packs are not items.
    fn list(&mut self, list: List) {
        let mut first = true;
        for &item in &self.arena[list] {
            if matches!(self.arena[item], Node::Microsoft(Microsoft::Pack(_))) {
                self.node(item, |_| ());
                continue;
            }
            if self.out.is_cut() {
                return;
            }
            self.push_if(!std::mem::take(&mut first), ", ");
            self.any(item);
        }
    }
}
