//! Who can see an entity.

use manglescope_symbols::model::Placement;

use super::{Sema, Special};
use crate::declaration::{DeclId, DeclKind, Defaulted};
use crate::failure::Result;
use crate::marks::Marks;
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

    pub fn is_only_declared(&mut self, entity: Term) -> Result<bool> {
        let (definition, _) = self.definition(entity)?;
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

    pub fn is_marked(&self, entity: Term, mark: Marks) -> bool {
        self.declared(entity).is_some_and(|decl| decl.marks.contains(mark))
    }

    pub fn is_exported(&mut self, class: Term) -> Result<bool> {
        let (definition, _) = self.definition(class)?;
        Ok(self.decls[definition].marks.contains(Marks::EXPORTED) || self.exported.contains(&class))
    }

    /// A DLL gives an exported default constructor that has parameters a version with none.
    pub fn needs_constructor_closure(&mut self, constructor: Term) -> Result<bool> {
        let has_defaults =
            self.function_of(constructor).is_some_and(|function| function.defaults > 0);
        Ok(has_defaults
            && (self.is_marked(constructor, Marks::EXPORTED)
                || self.is_exported(self.home_of(constructor))?)
            && self.special_kind(constructor)? == Some(Special::DefaultConstructor))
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
