//! Names in expressions that depend on a template parameter. Clang follows the ABI here, and GCC
//! writes any scope as a type.

use super::*;
use crate::model::{Expression, List};

impl<S: Sink> Decoder<'_, S> {
    // <unresolved-name> ::= [gs] <base-unresolved-name>
    //                   ::= sr <type> <base-unresolved-name>
    //                   ::= srN <type> <simple-id>+ E <base-unresolved-name>
    //                   ::= [gs] sr <simple-id>+ E <base-unresolved-name>
    pub fn unresolved_name(&mut self) -> Option<NodeId> {
        self.open(&UNRESOLVED_NAME);
        let global = self.optional_part("gs", "`::`: looked up in the global scope");
        let (mut ty, mut qualifiers) = (None, List::default());
        if self.optional_part("sr", "a scope follows, then a name in it") {
            let type_then_names = self.at_type_then_names();
            let has_names = (type_then_names || self.peek().is_ascii_digit())
                && !self.follows(Dialect::SCOPE_IS_TYPE);
            if has_names && type_then_names {
                self.part(1, "the scope is a type and then names");
            }
            ty = self.optional(type_then_names || !has_names, Self::ty)?;
            self.weigh_scope(ty, has_names);
            if has_names {
                if self.peek() == b'E' {
                    return self.expected("a name");
                }
                qualifiers = self.list_to_end(Self::simple_id, "ends the scope")?;
            }
        }
        let name = self.base_unresolved_name()?;
        self.finish(
            Node::Expression(Expression::Unresolved { global, ty, qualifiers, name }),
            "the dependent name `{}`",
        )
    }

    /// Clang hardly ever writes a named class as the scope, so one such scope and one in Clang's form
    /// mean that GCC wrote both.
    fn weigh_scope(&mut self, ty: Option<NodeId>, has_names: bool) {
        let is_named =
            |ty| matches!(self.arena[shape::last_part(self.arena, ty)], Node::Identifier(_));
        self.evidence.scopes_like_gcc |= !has_names && ty.is_some_and(is_named);
        self.evidence.scopes_like_clang |= has_names && ty.is_some();
    }

    /// Whether an `N` can be Clang's, which a template parameter or a `decltype` follows.
    fn at_type_then_names(&self) -> bool {
        match self.rest() {
            [b'N', b'T' | b'D' | b'N', ..] => true,
            [b'N', b'S', ..] => self.entry_ahead(self.at + 2).is_some_and(|id| {
                matches!(
                    self.arena[shape::without_arguments(self.arena, id)],
                    Node::TemplateParameter { .. } | Node::Decltype { .. }
                )
            }),
            _ => false,
        }
    }

    /// The node of the substitution whose digits, at most four, begin at `start`.
    fn entry_ahead(&self, start: usize) -> Option<NodeId> {
        let length = self.input[start..].bytes().take(5).position(|byte| byte == b'_')?;
        let entry = match &self.input[start..start + length] {
            "" => 0,
            digits => usize::from_str_radix(digits, 36).ok()? + 1,
        };
        Some(self.arena.slots.get(entry)?.0)
    }

    // <simple-id> ::= <source-name> [<template-args>]
    fn simple_id(&mut self) -> Option<NodeId> {
        let start = self.at;
        if !self.peek().is_ascii_digit() {
            return self.expected("a name");
        }
        let name = self.unqualified_name(None, start)?;
        self.sink.not_entered("the parts of an unresolved name never do");
        if self.peek() == b'I' { self.template_id(name, start) } else { Some(name) }
    }

    // <base-unresolved-name> ::= <simple-id> | on <operator-name> [<template-args>] | dn (<type> | <simple-id>)
    fn base_unresolved_name(&mut self) -> Option<NodeId> {
        if self.optional_part("dn", "the destructor of what follows") {
            let is_type = !self.peek().is_ascii_digit();
            let name = if is_type { self.ty()? } else { self.simple_id()? };
            let id = self.add(Node::Expression(Expression::DestructorName(name)));
            return self.spelled_if(is_type, id, ItaniumSpelling::DestructorOfType);
        }
        if !self.peek().is_ascii_lowercase() {
            return self.simple_id();
        }
        // GCC before 7 wrote no `on`.
        let bare = !self.optional_part("on", "an operator's name follows");
        let start = self.at;
        let name = self.operator_name()?;
        self.spelled_if(bare, name, ItaniumSpelling::WithoutOn);
        if self.peek() == b'I' { self.template_id(name, start) } else { Some(name) }
    }
}
