//! The list of all declarations. Anything may read it, and only `sema` can change it.

use std::ops::Index;

use crate::declaration::{Decl, DeclId};

#[derive(Clone, Default)]
pub(crate) struct Decls(Vec<Decl>);

impl Decls {
    pub fn next_id(&self) -> DeclId {
        DeclId::at(self.0.len())
    }

    pub fn parent(&self, id: DeclId) -> &Decl {
        &self[self[id].parent]
    }

    /// `first`, and each that came after it.
    pub(super) fn since(&self, first: DeclId) -> impl Iterator<Item = DeclId> + use<> {
        (first.index()..self.0.len()).map(DeclId::at)
    }

    pub(super) fn push(&mut self, decl: Decl) {
        self.0.push(decl);
    }

    pub(super) fn edit(&mut self, id: DeclId) -> &mut Decl {
        &mut self.0[id.index()]
    }
}

impl Index<DeclId> for Decls {
    type Output = Decl;

    fn index(&self, id: DeclId) -> &Decl {
        &self.0[id.index()]
    }
}
