//! Who can see an entity.

use manglescope_symbols::model::Placement;

use super::Sema;
use crate::declaration::DeclId;
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub fn in_anonymous_namespace(&self, entity: Term) -> bool {
        self.lineage(entity).any(|(term, decl)| {
            decl.name == Name::Unnamed && decl.namespace().is_some() && term != self.global()
        })
    }

    /// Whether several files may each define what is inside, so that its locals need agreed numbers.
    pub fn is_inline_context(&self, scope: Term) -> bool {
        self.lineage(scope).any(|(term, decl)| {
            self.arguments_of(term).is_some()
                || decl.function().is_some_and(|own| own.linkage.inline)
        })
    }

    /// Whether other files can refer to what is declared directly in `scope`.
    pub fn is_visible_scope(&self, scope: Term) -> bool {
        let hides = |(term, decl): (Term, &crate::declaration::Decl)| match decl.function() {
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

    /// Whether a lambda in a variable's initializer is named after the variable.
    pub fn numbers_own_lambdas(&self, variable: DeclId) -> bool {
        let decl = &self.decls[variable];
        let has_own = |linkage: crate::declaration::Linkage| match linkage.placement {
            Some(Placement::Static) => {
                linkage.inline && self.options.compiler.has(Habit::NamesStaticMemberLambdas)
            }
            placement => linkage.inline || placement == Some(Placement::Instance),
        };
        let shared = decl.linkage().is_some_and(has_own);
        shared
            || self.options.compiler.has(Habit::NamesEveryInitializerLambda)
                && !self.options.target.is_msvc()
                && self.decls[decl.parent].class().is_none()
            || self.is_inline_context(decl.this)
    }

    pub fn is_exported(&mut self, class: Term) -> Result<bool> {
        let (definition, _) = self.definition(class)?;
        Ok(self.decls[definition].exported || self.exported.contains(&class))
    }

    /// The scope that an entity's name is in.
    pub fn home_of(&self, entity: Term) -> Term {
        let is_friend = self.declared(entity).is_some_and(|decl| decl.is_friend());
        let mut scopes = self
            .lineage(entity)
            .skip(1)
            .filter(|(_, decl)| !is_friend || decl.namespace().is_some());
        scopes.next().map_or(entity, |(scope, _)| scope)
    }

    /// The variable that a lambda in its initializer is named after.
    pub fn initialized_variable(&mut self, closure: Term) -> Option<Term> {
        let variable = self
            .declared(closure)?
            .numbering
            .initializes
            .filter(|&variable| self.numbers_own_lambdas(variable))?;
        let parent = self.parent_of(closure)?;
        Some(if self.decl_of(parent) == Some(variable) {
            parent
        } else {
            self.terms.intern(Kind::Entity(variable), &[parent])
        })
    }
}
