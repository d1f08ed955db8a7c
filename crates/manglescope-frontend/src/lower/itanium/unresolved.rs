//! Names inside dependent expressions, which a compiler writes resolved only where it could tell.

use manglescope_symbols::model::{Expression as E, List, Node, NodeId, Operator};

use super::Itanium;
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn literal(&mut self, entity: Term) -> Result<NodeId> {
        let entity = self.encoding(entity, 1)?;
        Ok(self.node(Node::EntityLiteral(entity)))
    }

    /// The function of a name that has no overloads and is no template.
    pub(super) fn lone_function(&self, name: Term) -> Option<Term> {
        let (Kind::Overloads(_), functions) = self.sema.terms.view(self.sema.terms.part(name, 0)?)
        else {
            return None;
        };
        let [only] = *functions else { return None };
        (!self.sema.is_template_name(only) && !self.sema.terms.is_dependent(only)).then_some(only)
    }

    pub(super) fn member_of_this(&mut self, name: Term) -> Result<E> {
        let this = self.node(Node::Expression(E::This));
        let left = self
            .node(Node::Expression(E::Prefix { operator: Operator::Dereference, operand: this }));
        Ok(E::Binary { operator: Operator::Dot, left, right: self.expression(name)? })
    }

    pub(super) fn resolved_method(
        &mut self,
        operator: Operator,
        parts: &[Term],
    ) -> Result<Option<Term>> {
        if !self.has(Habit::ResolvesLoneMethods)
            || parts.iter().any(|&part| self.sema.terms.is_dependent(part))
        {
            return Ok(None);
        }
        let (_, member) = self.sema.accessed_member(operator, parts[0], parts[1])?;
        let name = self.sema.terms.list(&[member]);
        Ok(self.lone_function(name))
    }

    pub(super) fn call(&mut self, call: Term, parenthesized: bool, parts: &[Term]) -> Result<E> {
        let (kind, name) = self.sema.terms.view(parts[0]);
        let arguments = self.sema.terms.parts(parts[1]);
        let Kind::Spelled { global } = kind else {
            let callee = self.with_counted_operands(parts[0], arguments.len());
            return Ok(E::Call {
                callee: self.expression(callee)?,
                arguments: self.expressions(&arguments)?,
                parenthesized: false,
            });
        };
        let (bare, lone) = (name.len() == 2 && !global, self.lone_function(parts[0]));
        let resolved = if self.sema.terms.is_dependent(call) {
            None
        } else {
            self.sema.called_function(call).if_well_formed()?.flatten()
        };
        let first =
            self.sema.terms.part(name[0], 0).and_then(|first| self.sema.declared(first)?.linkage());
        let callee = if bare && first.is_some_and(|linkage| linkage.has_this()) {
            let method = lone.filter(|_| self.has(Habit::ResolvesLoneMethods));
            let access = self.member_of_this(method.unwrap_or(name[1]))?;
            self.node(Node::Expression(access))
        } else if let Some(function) = resolved.or(lone.filter(|_| {
            self.has(Habit::ResolvesLoneFunctions)
                && (!bare
                    || parenthesized
                    || first.is_some_and(|linkage| {
                        linkage.placement == Some(manglescope_symbols::model::Placement::Static)
                    }))
        })) {
            let callee = self.literal(function)?;
            return Ok(E::Call {
                callee,
                arguments: self.expressions(&arguments)?,
                parenthesized: false,
            });
        } else {
            let unresolved = self.unresolved(global, &name)?;
            self.node(Node::Expression(unresolved))
        };
        Ok(E::Call {
            callee,
            arguments: self.expressions(&arguments)?,
            parenthesized: parenthesized && bare && self.has(Habit::MarksParenthesizedCallees),
        })
    }

    pub(super) fn segment(&mut self, segment: Term) -> Result<NodeId> {
        let (Kind::Segment(name), arguments) = self.sema.terms.view(segment) else {
            return self.sema.unsupported("this qualifier in an expression");
        };
        if let (Name::Destructor | Name::Conversion, Some(&ty)) = (name, arguments.first()) {
            if name == Name::Destructor
                && !self.has(Habit::SpellsDestructorNames)
                && matches!(self.sema.terms.kind(ty), Kind::TypeParameter(_))
            {
                let operand = self.expression(ty)?;
                return Ok(self.node(Node::Expression(E::Prefix {
                    operator: Operator::Complement,
                    operand,
                })));
            }
            let is_simple = name == Name::Destructor
                && matches!(self.sema.terms.kind(ty), Kind::Entity(_))
                && self.has(Habit::SpellsDestructorNames);
            let ty = self.canonical_type(ty)?;
            if is_simple && !matches!(self.nodes.arena[ty], Node::Identifier(_)) {
                return self
                    .sema
                    .unsupported("naming the destructor of a class in a scope, in an expression,");
            }
            return Ok(self.node(if name == Name::Conversion {
                Node::Conversion(Some(ty))
            } else {
                Node::Expression(E::DestructorName(ty))
            }));
        }
        let name = self.simple_name(name)?;
        let Some(&arguments) = arguments.first() else { return Ok(name) };
        let arguments = self.written_arguments(arguments)?;
        Ok(self.template(name, &arguments))
    }

    pub(super) fn unresolved(&mut self, global: bool, parts: &[Term]) -> Result<E> {
        let [meaning, ref qualifiers @ .., last] = *parts else {
            return self.sema.unsupported("this name in an expression");
        };
        if !self.has(Habit::KeepsWrittenQualifiers) {
            return self.qualified_by_class(meaning, last);
        }
        let is_type = |&&first: &&Term| !matches!(self.sema.terms.kind(first), Kind::Segment(_));
        let (ty, qualifiers) = match qualifiers.first().filter(is_type) {
            Some(&ty) => (Some(self.canonical_type(ty)?), &qualifiers[1..]),
            None => (None, qualifiers),
        };
        let qualifiers = qualifiers
            .iter()
            .map(|&qualifier| self.segment(qualifier))
            .collect::<Result<Vec<_>>>()?;
        Ok(E::Unresolved {
            global,
            ty,
            qualifiers: self.nodes.list(&qualifiers),
            name: self.segment(last)?,
        })
    }

    fn qualified_by_class(&mut self, meaning: Term, last: Term) -> Result<E> {
        let mut named = meaning;
        while let (Kind::Apply | Kind::Overloads(_), Some(inner)) =
            (self.sema.terms.kind(named), self.sema.terms.part(named, 0))
        {
            named = inner;
        }
        let scope = self.sema.terms.part(named, 0).filter(|&scope| {
            self.sema.declared(scope).is_none_or(|decl| decl.namespace().is_none())
        });
        let ty = scope.map(|scope| self.canonical_type(scope)).transpose()?;
        // A variable template or a concept shows all of its arguments.
        let name = match (
            self.sema.arguments_of(meaning).filter(|_| self.sema.decl_of(meaning).is_some()),
            self.sema.terms.kind(last),
        ) {
            (Some(arguments), Kind::Segment(name)) => {
                let (name, arguments) = (self.simple_name(name)?, self.arguments(&arguments)?);
                self.template(name, &arguments)
            }
            _ => self.segment(last)?,
        };
        Ok(E::Unresolved { global: false, ty, qualifiers: List::default(), name })
    }

    fn with_counted_operands(&mut self, callee: Term, count: usize) -> Term {
        let (kind, parts) = self.sema.terms.view(callee);
        if !matches!(kind, Kind::Binary(_)) || !self.has(Habit::MiscountsMemberOperands) {
            return callee;
        }
        let (Kind::Segment(Name::Operator(operator)), arguments) = self.sema.terms.view(parts[1])
        else {
            return callee;
        };
        let member = self.sema.terms.intern(
            Kind::Segment(Name::Operator(super::names::with_arity(operator, count))),
            &arguments,
        );
        self.sema.terms.intern(kind, &[parts[0], member])
    }
}
