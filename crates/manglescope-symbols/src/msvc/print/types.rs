//! A declarator wraps around its name, so each type has a left half and a right half.

use super::Printer;
use crate::Omit;
use crate::model::{Convention, FunctionFlags, Microsoft, Node, NodeId, Qualifiers};
use crate::msvc::codes::{BUILTINS, CV, row_of};
use crate::msvc::shape::{Layers, class_keyword, convention_keyword, is_pointer, layers, plain};

impl Printer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, id: NodeId) {
        if self.left(id, Qualifiers::empty()) {
            self.right(id);
        }
    }

    /// Prints what `name` prints as a variable of type `ty`.
    pub(super) fn declare(&mut self, ty: NodeId, name: impl FnOnce(&mut Self)) {
        if !self.shows(Omit::VARIABLE_TYPE) {
            return name(self);
        }
        self.left(ty, Qualifiers::empty());
        // Unlike llvm-undname, this keeps `struct A_ x` from becoming `struct A_x`.
        self.push_if(self.out.last().is_some_and(|last| !b"*&^% ".contains(&last)), " ");
        name(self);
        self.right(ty);
    }

    /// Prints the left half, with `extra` qualifiers. Returns whether there is a right half.
    pub(super) fn left(&mut self, id: NodeId, extra: Qualifiers) -> bool {
        let Some(start) = self.out.enter() else { return false };
        let (ty, stored) = match self.arena[id] {
            Node::Microsoft(Microsoft::Stored { ty, qualifiers, .. }) => (ty, qualifiers),
            Node::Microsoft(_) => (plain(self.arena, id), Qualifiers::empty()),
            _ => (id, Qualifiers::empty()),
        };
        let Layers { core, outer, own, .. } = layers(self.arena, ty);
        let qualifiers = outer | own | extra;
        let has_right = match self.arena[core] {
            Node::Pointer { pointee, kind, .. } => {
                self.pointer(pointee, None, kind.spelling(), qualifiers, stored)
            }
            Node::MemberPointer { class, member, .. } => {
                self.pointer(member, Some(class), "*", qualifiers, stored)
            }
            Node::Array { element, .. } => {
                self.array_left(element, qualifiers | stored);
                true
            }
            Node::Function { result, traits, .. } => {
                self.result_left(result);
                if self.shows(Omit::CALLING_CONVENTION) {
                    self.convention(traits.convention);
                }
                true
            }
            _ => {
                if core == id {
                    self.named_type(core);
                } else {
                    self.node(core, |this| this.named_type(core));
                }
                self.qualifiers(qualifiers, true);
                false
            }
        };
        self.out.leave(id, start);
        has_right
    }

    #[inline]
    fn named_type(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Builtin(builtin) => self.push(row_of(BUILTINS, builtin).map_or("", |row| row.2)),
            Node::Tagged { key, name } => {
                self.push(class_keyword(key));
                self.push(" ");
                self.name(name);
            }
            Node::Microsoft(Microsoft::Placeholder(name)) => self.name(name),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn qualifiers(&mut self, qualifiers: Qualifiers, mut space: bool) {
        if qualifiers.is_empty() {
            return;
        }
        for (qualifier, word) in [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, "__restrict"),
        ] {
            if qualifiers.contains(qualifier) {
                self.push_if(std::mem::replace(&mut space, true), " ");
                self.push(word);
            }
        }
    }

    /// `stored` holds the qualifiers after a variable's type, of which `const` and `volatile` are the pointee's.
    fn pointer(
        &mut self,
        pointee: NodeId,
        class: Option<NodeId>,
        sigil: &str,
        qualifiers: Qualifiers,
        stored: Qualifiers,
    ) -> bool {
        let (pointee, sigil) = match self.arena[pointee] {
            Node::Microsoft(Microsoft::Block(function)) => (function, "^"),
            _ if qualifiers.contains(Qualifiers::HANDLE) && sigil == "*" => (pointee, "^"),
            _ if qualifiers.intersects(Qualifiers::HANDLE | Qualifiers::TRACKING) => (pointee, "%"),
            _ => (pointee, sigil),
        };
        let Layers { core, outer, .. } = layers(self.arena, pointee);
        let has_right = if let Node::Function { result, traits, .. } = self.arena[core] {
            self.omitting(Omit::CALLING_CONVENTION, |this| {
                this.result_left(result);
            });
            self.push("(");
            self.convention(traits.convention);
            self.push(" ");
            true
        } else {
            let has_right = self.left(pointee, stored & CV);
            self.space();
            self.push_if((outer | stored).contains(Qualifiers::UNALIGNED), "__unaligned ");
            self.push_if(matches!(self.arena[core], Node::Array { .. }), "(");
            has_right
        };
        if let Some(class) = class {
            self.name(class);
            self.push("::");
        }
        self.push(sigil);
        self.qualifiers(qualifiers | (stored - CV), false);
        has_right
    }

    /// The qualifiers that `$$C` gives an element count as the array's.
    fn array_left(&mut self, element: NodeId, qualifiers: Qualifiers) {
        let Layers { core, outer, count, .. } = layers(self.arena, element);
        if !is_pointer(&self.arena[core]) {
            self.left(element, qualifiers);
            return;
        }
        let (element, marked) = match self.arena[element] {
            Node::Qualified { ty, .. } if count == 2 => (ty, outer),
            _ => (element, Qualifiers::empty()),
        };
        self.left(element, Qualifiers::empty());
        self.qualifiers(qualifiers | marked, true);
    }

    pub(super) fn result_left(&mut self, result: Option<NodeId>) -> bool {
        let Some(result) = result.filter(|_| self.shows(Omit::RETURN_TYPE)) else { return false };
        let has_right = self.left(result, Qualifiers::empty());
        self.push(" ");
        has_right
    }

    pub(super) fn convention(&mut self, convention: Option<Convention>) {
        let word = convention_keyword(convention);
        self.push(word);
        self.push_if(word.ends_with(')'), " ");
    }

    fn right(&mut self, id: NodeId) {
        self.right_half(id, self.shows(Omit::RETURN_TYPE));
    }

    /// A function `has_result` if that was printed on its left, as it always is behind a pointer.
    fn right_half(&mut self, id: NodeId, has_result: bool) {
        let core = layers(self.arena, plain(self.arena, id)).core;
        self.node(id, |this| match this.arena[core] {
            Node::Pointer { pointee, .. } | Node::MemberPointer { member: pointee, .. } => {
                let pointee = match this.arena[pointee] {
                    Node::Microsoft(Microsoft::Block(inner)) => inner,
                    _ => pointee,
                };
                this.push_if(
                    matches!(
                        this.arena[layers(this.arena, pointee).core],
                        Node::Function { .. } | Node::Array { .. }
                    ),
                    ")",
                );
                this.right_half(pointee, true);
            }
            Node::Array { element, length } => {
                this.push("[");
                if let Some(length) = length {
                    this.any(length);
                }
                this.push("]");
                this.right(element);
            }
            Node::Function { .. } => this.function_right(core, has_result),
            _ => {}
        });
    }

    pub(super) fn function_right(&mut self, id: NodeId, result_has_right: bool) {
        let Node::Function { result, parameters, exceptions, traits } = self.arena[id] else {
            return;
        };
        let has = |flag| traits.flags.contains(flag);
        self.push(if has(FunctionFlags::EXPLICIT_OBJECT) { "(this " } else { "(" });
        self.list(parameters);
        self.push(match (parameters.is_empty(), has(FunctionFlags::VARIADIC)) {
            (true, false) => "void)",
            (true, true) => "...)",
            (false, true) => ", ...)",
            (false, false) => ")",
        });
        self.qualifiers(traits.qualifiers, true);
        self.push_if(traits.qualifiers.contains(Qualifiers::UNALIGNED), " __unaligned");
        self.push_if(exceptions.is_some(), " noexcept");
        self.push_if(has(FunctionFlags::LVALUE), " &");
        self.push_if(has(FunctionFlags::RVALUE), " &&");
        if let Some(result) = result.filter(|_| result_has_right) {
            self.right(result);
        }
    }
}
