//! Who can see an entity.

use super::Sema;
use crate::declaration::{Decl, DeclId, DeclKind, Defaulted};
use crate::failure::Result;
use crate::term::{Name, Term};

impl Sema<'_> {
    pub fn in_anonymous_namespace(&self, entity: Term) -> bool {
        self.lineage(entity).any(|(term, decl)| {
            decl.name == Name::Unnamed && decl.namespace().is_some() && term != self.global()
        })
    }

    /// Whether several files may each define what is inside, so that its locals need agreed numbers.
    pub fn is_inline_context(&self, scope: Term) -> bool {
        self.lineage(scope).any(|(term, decl)| match self.specialized.get(&term) {
            Some(&explicit) if !self.terms.is_dependent(term) => {
                self.decls[explicit].linkage().is_some_and(|linkage| linkage.inline)
            }
            _ => {
                self.argument_list(term).is_some()
                    || decl.function().is_some_and(|function| function.linkage.inline)
            }
        })
    }

    /// The anonymous union that a variable is the object of.
    pub fn anonymous_union_of(&self, variable: Term) -> Option<DeclId> {
        let id = self.decl_of(self.variable_of(variable)?.ty?)?;
        self.decls[id].is_anonymous().then_some(id)
    }

    /// Whether other files can refer to what is declared directly in `scope`.
    pub fn is_visible_scope(&self, scope: Term) -> bool {
        let hides = |(term, decl): (Term, &Decl)| match decl.function() {
            Some(function) => function.linkage.internal || !self.is_inline_context(term),
            None => {
                decl.name == Name::Unnamed
                    && decl.is_tag()
                    && self.decls[decl.parent].namespace().is_some()
                    && decl
                        .numbering
                        .initializes
                        .is_none_or(|variable| !self.numbers_own_lambdas(variable))
            }
        };
        !self.in_anonymous_namespace(scope) && !self.lineage(scope).any(hides)
    }

    pub fn is_only_declared(&mut self, entity: Term) -> Result<bool> {
        let definition = self.defining_decl(entity)?;
        Ok(match &self.decls[definition].kind {
            DeclKind::Function(function) => {
                function.body.is_none()
                    && function.defaulted == Defaulted::No
                    && function.inherited_from.is_none()
            }
            DeclKind::Variable(variable) => !variable.defined,
            _ => false,
        })
    }
}
