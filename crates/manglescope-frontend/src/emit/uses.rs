//! What the expressions of a body make a compiler emit: specializations, and typeinfo.

use manglescope_symbols::model::{Generated, Keyword, Operator};
use rustc_hash::FxHashSet;

use super::Emitter;
use crate::declaration::{DeclId, Initializer, Origin};
use crate::failure::{Recover, Result};
use crate::term::{Holds, Kind, Name, Term};
use crate::unit::{Root, RootKind};

impl Emitter<'_> {
    pub(super) fn uses(&mut self, root: &Root, definition: DeclId, proposed: bool) -> Result<()> {
        let discarded = self.sema.discarded(root.term, |branch| branch.uses.clone())?;
        let (uses, terms) = (self.sema.decls[definition].uses.clone(), &self.sema.terms);
        // `f<long>` alone may be another function than the one that `f<long>(1, 2)` calls.
        let calls = uses.iter().filter(|&&own| matches!(terms.kind(own), Kind::Call { .. }));
        let callees: FxHashSet<_> = calls
            .filter_map(|&call| terms.part(call, 0))
            .filter(|&callee| matches!(terms.kind(callee), Kind::Spelled { .. }))
            .collect();
        for (index, written) in uses.into_iter().enumerate() {
            if discarded.contains(&index) || callees.contains(&written) {
                continue;
            }
            let is_pattern = self.sema.terms.holds(written, Holds::UNEXPANDED_PACK);
            let written = if is_pattern {
                self.sema.terms.intern(Kind::Expansion, &[written])
            } else {
                written
            };
            let (_, bindings) = self.sema.definition(root.term)?;
            for expression in
                self.sema.substitute_all(&[written], &bindings).if_understood()?.unwrap_or_default()
            {
                if let Some(ty) = self.inspected_type(expression).if_understood()?.flatten() {
                    self.typeinfo(
                        &Root {
                            term: ty,
                            kind: RootKind::Type,
                            span: root.span.clone(),
                            parameters: Vec::new(),
                        },
                        proposed,
                    )?;
                }
                let entities = self.entities_in(expression).if_understood()?.unwrap_or_default();
                self.queue(entities, proposed);
            }
        }
        Ok(())
    }

    /// What a constructor or a destructor does to its class's parts, and the tables that it installs.
    pub(super) fn parts(&mut self, function: Term, proposed: bool) -> Result<()> {
        let (Some(class), Some(name @ (Name::Constructor | Name::Destructor))) =
            (self.sema.parent_of(function), self.sema.declared(function).map(|decl| decl.name))
        else {
            return Ok(());
        };
        let body = self.sema.body_of(function)?;
        let ty = self.sema.declared_type(function)?;
        let is_default = self.sema.is_implicit(function)
            && self.sema.prototype(ty).is_some_and(|own| own.parameters.is_empty());
        if body.is_none() && !is_default {
            return Ok(());
        }
        let mut given = Vec::new();
        for &(member, arguments) in body.iter().flat_map(|body| &body.initializers) {
            given.push((
                self.sema.substitute_within(member, function)?,
                self.sema.substitute_within(arguments, function)?,
            ));
        }
        for (member, ty) in self.sema.parts_of_class(class)? {
            let members = match given.iter().find(|(own, _)| *own == member) {
                Some(&(_, arguments)) => {
                    self.sema.constructed(ty, &self.sema.terms.parts(arguments))
                }
                None => self.sema.default_members(ty, name),
            };
            self.queue(members.if_understood()?.unwrap_or_default(), proposed);
            if let Some(field) =
                self.sema.decl_of(member).filter(|_| member != ty && name == Name::Constructor)
            {
                self.uses(
                    &Root {
                        term: member,
                        kind: RootKind::Declared,
                        span: self.sema.here.clone(),
                        parameters: Vec::new(),
                    },
                    field,
                    proposed,
                )?;
            }
        }
        let virtual_functions = self.sema.virtual_functions(class)?;
        if self.sema.is_inline_context(class) && !virtual_functions.is_empty() {
            self.member(class, RootKind::Declared, proposed)?;
            self.queue(virtual_functions, proposed);
        }
        Ok(())
    }

    pub(super) fn queue(&mut self, entities: Vec<Term>, proposed: bool) {
        let waits = |&entity: &Term| {
            let in_source = self.sema.declared(entity).is_some_and(|decl| {
                decl.origin == Origin::Source
                    && !decl.is_field()
                    && decl.linkage().is_some_and(|own| own.placement.is_some())
            });
            in_source
                && !self.sema.terms.is_dependent(entity)
                && self.sema.lineage(entity).any(|(term, decl)| {
                    self.sema.arguments_of(term).is_some()
                        || decl.closure().is_some()
                        || self.sema.is_implicit(term)
                })
        };
        self.called.extend(entities.into_iter().filter(waits).map(|entity| (entity, proposed)));
    }

    /// Built-in types have their typeinfo in the runtime library.
    pub(super) fn typeinfo(&mut self, root: &Root, proposed: bool) -> Result<()> {
        let is_dynamic =
            self.sema.is_class(root.term) && !self.sema.virtual_functions(root.term)?.is_empty();
        let key = self.sema.terms.list(&[root.term]);
        if is_dynamic
            || self.sema.builtin_of(root.term).is_some()
            || self.sema.options.language.is_sycl()
            || !self.seen.insert(key)
        {
            return Ok(());
        }
        let kinds = if self.sema.options.target.is_msvc() {
            &[Generated::Typeinfo][..]
        } else {
            &[Generated::Typeinfo, Generated::TypeinfoName]
        };
        self.entity(root, proposed, |scheme| {
            kinds.iter().map(|&kind| scheme.generated(kind, root.term)).collect()
        })?;
        match self.sema.pointee(root.term) {
            Some(pointee) => {
                let term = self.sema.unqualified(pointee);
                self.typeinfo(&Root { term, ..root.clone() }, proposed)
            }
            None => Ok(()),
        }
    }

    fn inspected_type(&mut self, expression: Term) -> Result<Option<Term>> {
        let ty = match (self.sema.terms.kind(expression), self.sema.terms.part(expression, 0)) {
            (Kind::Keyword(Keyword::TypeidType), Some(ty)) => ty,
            (Kind::Keyword(Keyword::TypeidExpression | Keyword::Throw), Some(operand)) => {
                self.sema.type_of(operand)?
            }
            _ => return Ok(None),
        };
        Ok(Some(self.sema.unqualified(self.sema.referent(ty))))
    }

    fn entities_in(&mut self, expression: Term) -> Result<Vec<Term>> {
        let (kind, parts) = self.sema.terms.view(expression);
        Ok(match kind {
            Kind::Entity(id)
                if self.sema.decls[id].linkage().is_some_and(|own| own.placement.is_none()) =>
            {
                self.special_members(expression)?
            }
            Kind::Entity(_) => vec![expression],
            Kind::Construct { .. } => {
                self.sema.constructed(parts[0], &self.sema.terms.parts(parts[1]))?
            }
            Kind::Cast(_) => self.sema.conversions(parts[0], parts[1])?,
            Kind::Call { .. } => {
                self.call_and_conversions(expression, &self.sema.terms.parts(parts[1]))?
            }
            Kind::New { .. } => self.sema.constructed(
                parts[1],
                &parts.get(2).map(|&list| self.sema.terms.parts(list)).unwrap_or_default(),
            )?,
            Kind::Spelled { .. } if self.sema.terms.kind(parts[0]) == Kind::Apply => {
                vec![self.sema.only_overload(expression)?]
            }
            Kind::Prefix(Operator::AddressOf) => vec![self.sema.only_overload(parts[0])?],
            Kind::Binary(Operator::Arrow) => {
                let arrow = self.sema.terms.intern(Kind::Prefix(Operator::Arrow), &parts[..1]);
                self.sema.called_function(arrow)?.into_iter().collect()
            }
            _ => match self.sema.called_function(expression)? {
                None if kind == Kind::Binary(Operator::Assign) => {
                    let source = self.sema.type_of(parts[1])?;
                    self.sema.copy_members(source, Name::Operator(Operator::Assign))?
                }
                function => function.into_iter().collect(),
            },
        })
    }

    fn call_and_conversions(&mut self, call: Term, arguments: &[Term]) -> Result<Vec<Term>> {
        let Some(function) = self.sema.called_function(call)? else { return Ok(Vec::new()) };
        let (ty, mut functions) = (self.sema.declared_type(function)?, vec![function]);
        for (&parameter, &argument) in
            self.sema.prototype(ty).iter().flat_map(|own| &own.parameters).zip(arguments)
        {
            functions.extend(
                self.sema.conversions(parameter, argument).if_understood()?.into_iter().flatten(),
            );
        }
        Ok(functions)
    }

    /// The constructor and the destructor of a variable.
    pub(super) fn special_members(&mut self, variable: Term) -> Result<Vec<Term>> {
        let ty = self.sema.deduced_type(variable)?;

        let (definition, _) = self.sema.definition(variable)?;
        match self.sema.decls[definition]
            .variable()
            .filter(|own| own.defined || own.linkage.placement.is_none())
            .map(|own| own.initializer)
        {
            Some(Initializer::None) => self.sema.constructed(ty, &[]),
            Some(Initializer::Value(value)) => {
                let value = self.sema.substitute_within(value, variable)?;
                self.sema.conversions(ty, value)
            }
            Some(Initializer::NotUnderstood) => self.sema.default_members(ty, Name::Destructor),
            None => Ok(Vec::new()),
        }
    }
}
