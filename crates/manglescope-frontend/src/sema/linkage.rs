//! Who can see an entity, and what it takes to initialize it.

use manglescope_symbols::model::{Placement, Qualifiers};

use super::Sema;
use crate::declaration::{DeclId, Initializer};
use crate::failure::{Recover, Result};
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
                linkage.inline
                    && self.options.compiler.has(crate::target::Habit::NamesStaticMemberLambdas)
            }
            placement => linkage.inline || placement == Some(Placement::Instance),
        };
        let shared = decl.linkage().is_some_and(has_own);
        shared
            || self.options.compiler.is_gcc()
                && !self.options.target.is_msvc()
                && self.decls[decl.parent].class().is_none()
            || self.is_inline_context(decl.this)
    }

    /// Whether code runs to initialize a variable, as far as its declaration shows.
    pub fn is_dynamically_initialized(&mut self, entity: Term) -> Result<bool> {
        let (definition, bindings) = self.definition(entity)?;
        let Some(variable) =
            self.decls[definition].variable().filter(|own| own.defined && !own.constant).cloned()
        else {
            return Ok(false);
        };
        let Some(mut ty) = self.deduced_type(entity).if_understood()? else { return Ok(true) };
        if self.reference_kind(ty).is_some() {
            match (self.bound_temporary(entity)?, variable.initializer) {
                (Some(temporary), _) => ty = temporary,
                (None, Initializer::Value(value)) if self.has_fixed_address(value) => {
                    return Ok(false);
                }
                _ => {}
            }
        }
        while let (Kind::Array | Kind::Qualified(..), parts) = self.terms.view(ty) {
            ty = parts[0];
        }
        let guessed = self
            .declared(ty)
            .is_some_and(|decl| decl.origin == crate::declaration::Origin::Assumed);
        if self.is_class(ty)
            && !guessed
            && (self.is_opaque(ty)?
                || !self.constructors(ty)?.is_empty()
                || self
                    .default_members(ty, Name::Constructor)
                    .if_understood()?
                    .is_none_or(|own| own.iter().any(|&member| !self.is_implicit(member)))
                || self.has_destructor(ty)?)
        {
            return Ok(true);
        }
        match variable.initializer {
            Initializer::None => Ok(false),
            Initializer::NotUnderstood => Ok(true),
            Initializer::Value(value) => self
                .substitute(value, &bindings)
                .and_then(|value| self.runs_code(value))
                .if_understood()
                .map(|runs| runs != Some(false)),
        }
    }

    fn runs_code(&mut self, expression: Term) -> Result<bool> {
        self.nested(|sema| match sema.terms.view(expression) {
            (Kind::Call { .. }, _) => Ok(sema.evaluate(expression).if_understood()?.is_none()),
            (Kind::New { .. } | Kind::FunctionParameter(_) | Kind::This, _) => Ok(true),
            (
                Kind::Prefix(manglescope_symbols::model::Operator::AddressOf) | Kind::Keyword(_),
                _,
            ) => Ok(false),
            (Kind::Entity(id), _) if sema.decls[id].variable().is_some() => {
                let ty = sema.deduced_type(expression)?;
                Ok(sema.terms.kind(ty) != Kind::Array
                    && !sema.qualifiers(ty).contains(Qualifiers::CONST))
            }
            (Kind::Entity(_), _) => Ok(false),
            (_, parts) => {
                parts.iter().try_fold(false, |runs, &part| Ok(runs || sema.runs_code(part)?))
            }
        })
    }

    fn has_fixed_address(&self, expression: Term) -> bool {
        match self.terms.view(expression) {
            (Kind::Spelled { .. }, parts) => self.has_fixed_address(parts[0]),
            (Kind::Cast(_), parts) if self.reference_kind(parts[0]).is_some() => {
                self.has_fixed_address(parts[1])
            }
            (Kind::Entity(id), _) => self.decls[id]
                .variable()
                .is_some_and(|own| own.linkage.placement.is_some() && !own.thread_local),
            _ => false,
        }
    }

    /// The type of the temporary that a reference variable keeps alive.
    pub fn bound_temporary(&mut self, entity: Term) -> Result<Option<Term>> {
        let (definition, bindings) = self.definition(entity)?;
        let Some(Initializer::Value(value)) =
            self.decls[definition].variable().map(|own| own.initializer)
        else {
            return Ok(None);
        };
        let types = self
            .substitute(value, &bindings)
            .and_then(|value| Ok((self.deduced_type(entity)?, self.type_of(value)?)));
        let Some((declared, given)) =
            types.if_understood()?.filter(|&(declared, _)| self.reference_kind(declared).is_some())
        else {
            return Ok(None);
        };
        let [wanted, object] = [declared, given].map(|ty| self.unqualified(self.referent(ty)));
        let converted = !self.is_class(object) && !self.same(wanted, object);
        Ok((converted || self.reference_kind(given).is_none()).then(|| self.referent(declared)))
    }

    pub fn has_virtual_destructor(&mut self, class: Term) -> Result<bool> {
        Ok(self.virtual_functions(class)?.into_iter().any(|function| {
            self.declared(function).is_some_and(|decl| decl.name == Name::Destructor)
        }))
    }

    pub fn has_destructor(&mut self, ty: Term) -> Result<bool> {
        Ok(self
            .default_members(ty, Name::Destructor)
            .if_understood()?
            .is_some_and(|own| !own.is_empty()))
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
