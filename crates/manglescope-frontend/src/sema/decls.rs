//! The list of all declarations. Anything may read it, and only `sema` can change it.

use std::ops::Index;

use crate::declaration::{Decl, DeclId, DeclKind, Origin};

#[derive(Clone, Default)]
pub(crate) struct Decls {
    all: Vec<Decl>,
    /// How often a type or an alias of the source has been changed.
    pub(super) amendments: usize,
}

impl Decls {
    pub fn next_id(&self) -> DeclId {
        DeclId::at(self.all.len())
    }

    pub fn parent(&self, id: DeclId) -> &Decl {
        &self[self[id].parent]
    }

    /// `first`, and each that came after it.
    pub fn since(&self, first: DeclId) -> impl Iterator<Item = DeclId> + use<> {
        (first.index()..self.all.len()).map(DeclId::at)
    }

    pub(super) fn push(&mut self, decl: Decl) {
        self.all.push(decl);
    }

    pub(super) fn edit(&mut self, id: DeclId) -> &mut Decl {
        let decl = &mut self.all[id.index()];
        let is_type = !matches!(
            decl.kind,
            DeclKind::Namespace(_) | DeclKind::Function(_) | DeclKind::Variable(_)
        );
        self.amendments += usize::from(is_type && decl.origin != Origin::Library);
        decl
    }
}

impl Index<DeclId> for Decls {
    type Output = Decl;

    fn index(&self, id: DeclId) -> &Decl {
        &self.all[id.index()]
    }
}
