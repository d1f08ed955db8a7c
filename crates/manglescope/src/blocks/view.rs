//! Blocks' children by name. Only this file and the readers know their order.

use std::slice::{Iter, IterMut};

use manglescope_protocol::builder::Parts;

use super::{Block, Kind};

/// The children of a sheet's root.
pub(super) struct Root<'b> {
    pub subject: &'b Block,
    pub head: &'b Block,
    /// From the outermost in.
    pub scopes: &'b [Block],
}

#[derive(Clone, Copy)]
pub(super) struct Function<'b> {
    pub block: &'b Block,
    pub result: &'b Block,
    pub parameters: &'b [Block],
}

impl<'b> Function<'b> {
    pub fn parameter_types(self) -> impl DoubleEndedIterator<Item = &'b Block> {
        self.parameters.iter().filter_map(Block::inner)
    }

    pub fn is_variadic(self) -> bool {
        self.parameters.iter().any(Block::is_ellipsis)
    }
}

impl<'b> Root<'b> {
    /// The subject's own head, and those of the classes around it.
    pub fn heads(&self) -> impl Iterator<Item = &'b Block> {
        let head = |scope: &'b Block| match scope.parts() {
            Parts::Scope { head } => Some(head),
            _ => None,
        };
        self.scopes.iter().filter_map(head).chain([self.head])
    }
}

impl Block {
    pub(super) fn parts(&self) -> Parts<Iter<'_, Self>> {
        Parts::of(self.kind, self.children.iter())
    }

    pub(super) fn parts_mut(&mut self) -> Parts<IterMut<'_, Self>> {
        Parts::of(self.kind, self.children.iter_mut())
    }

    pub(super) fn as_root(&self) -> Root<'_> {
        match self.parts() {
            Parts::Sheet { subject, head, scopes } => {
                Root { subject, head, scopes: scopes.as_slice() }
            }
            _ => unreachable!("only a sheet's root is asked"),
        }
    }

    pub(super) fn as_function(&self) -> Option<Function<'_>> {
        let Parts::Function { result, parameters } = self.parts() else { return None };
        Some(Function { block: self, result, parameters: parameters.as_slice() })
    }

    /// The type that a layer modifies, or that of a parameter or a conversion.
    pub(super) fn inner(&self) -> Option<&Self> {
        self.parts().inner()
    }

    /// It, the type that it modifies, and so on.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |own| own.inner().filter(|_| own.is_layer()))
    }

    /// The qualifiers at the top of a type.
    pub(super) fn qualifiers(&self) -> impl Iterator<Item = &Self> {
        self.layers().take_while(|layer| layer.is_qualifier())
    }

    pub(super) fn unqualified(&self) -> &Self {
        self.layers().find(|layer| !layer.is_qualifier()).unwrap_or(self)
    }

    /// Its arguments, its parameters or the parts of its name.
    pub(super) fn items(&self) -> &[Self] {
        self.parts().list().map_or(&[], |list| list.as_slice())
    }

    /// The index among its children at which a list's items start.
    pub(super) fn first_item(&self) -> Option<usize> {
        self.parts().list().map(|list| self.children.len() - list.len())
    }

    /// Whether it is the parameter `...`.
    pub(super) fn is_ellipsis(&self) -> bool {
        matches!(self.parts(), Parts::Parameter { ty } if ty.kind == Kind::Ellipsis)
    }

    /// Whether it is a parameter with the dots of a pack, which are kept before its name.
    pub(super) fn is_pack(&self) -> bool {
        self.kind == Kind::Parameter && self.text.starts_with("...")
    }

    pub(super) fn parameter_name(&self) -> &str {
        self.text.trim_start_matches(['.', ' '])
    }
}
