//! Names inside dependent expressions, which a compiler writes resolved only where it could tell.

use manglescope_symbols::model::{Expression as E, List, Node, NodeId, Operator, Placement};

use super::Itanium;
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn literal(&mut self, entity: Term) -> Result<NodeId> {
        let entity = self.encoding(entity, 1)?;
        Ok(self.node(Node::EntityLiteral(entity)))
    }

    /// The function of a name that has no overloads and is no template.
    pub(super) fn lone_function(&self, meaning: Term) -> Option<Term> {
        let Form::Overloads { functions, .. } = self.sema.terms.form(meaning) else { return None };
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
        object: Term,
        member: Term,
    ) -> Result<Option<Term>> {
        let resolves = matches!(operator, Operator::Dot | Operator::Arrow)
            && self.has(Habit::ResolvesLoneMethods)
            && !self.sema.terms.is_dependent(object)
            && !self.sema.terms.is_dependent(member);
        if !resolves {
            return Ok(None);
        }
        let (_, meaning) = self.sema.accessed_member(operator, object, member)?;
        Ok(self.lone_function(meaning))
    }

    pub(super) fn call(
        &mut self,
        call: Term,
        callee: Term,
        arguments: &[Term],
        parenthesized: bool,
    ) -> Result<E> {
        let (callee, parenthesized) = match self.sema.terms.form(callee) {
            Form::Spelled { global, meaning, segments } => {
                self.named_callee(call, global, meaning, &segments, parenthesized)?
            }
            _ => {
                let callee = self.with_counted_operands(callee, arguments.len());
                (self.expression(callee)?, false)
            }
        };
        Ok(E::Call { callee, arguments: self.expressions(arguments)?, parenthesized })
    }

    /// The callee, and whether the parentheses around it show.
    fn named_callee(
        &mut self,
        call: Term,
        global: bool,
        meaning: Term,
        segments: &[Term],
        parenthesized: bool,
    ) -> Result<(NodeId, bool)> {
        let is_unqualified = segments.len() == 1 && !global;
        let lone = self.lone_function(meaning);
        let first = match self.sema.terms.form(meaning) {
            Form::Overloads { functions, .. } => {
                functions.first().and_then(|&first| self.sema.linkage_of(first))
            }
            _ => None,
        };
        let is_static = first.is_some_and(|linkage| linkage.placement == Some(Placement::Static));
        let resolves_lone = self.has(Habit::ResolvesLoneFunctions)
            && (!is_unqualified || parenthesized || is_static);
        let resolved = if self.sema.terms.is_dependent(call) {
            None
        } else {
            self.sema.called_function(call).if_well_formed()?.flatten()
        };
        let callee = if is_unqualified && first.is_some_and(|linkage| linkage.has_this()) {
            let method = lone.filter(|_| self.has(Habit::ResolvesLoneMethods));
            self.member_of_this(method.unwrap_or(segments[0]))?
        } else if let Some(function) = resolved.or(lone.filter(|_| resolves_lone)) {
            return Ok((self.literal(function)?, false));
        } else {
            self.unresolved(global, meaning, segments)?
        };
        let shows = parenthesized && is_unqualified && self.has(Habit::MarksParenthesizedCallees);
        Ok((self.node(Node::Expression(callee)), shows))
    }

    pub(super) fn segment(&mut self, segment: Term) -> Result<NodeId> {
        let Form::Segment { name, operand } = self.sema.terms.form(segment) else {
            return self.sema.unsupported("this qualifier in an expression");
        };
        if let (Name::Destructor | Name::Conversion, Some(ty)) = (name, operand) {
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
        let Some(arguments) = operand else { return Ok(name) };
        let arguments = self.written_arguments(arguments)?;
        Ok(self.template(name, &arguments))
    }

    pub(super) fn unresolved(
        &mut self,
        global: bool,
        meaning: Term,
        segments: &[Term],
    ) -> Result<E> {
        let [ref qualifiers @ .., last] = *segments else {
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
        let qualifiers = qualifiers.map_each(&mut |qualifier| self.segment(qualifier))?;
        Ok(E::Unresolved {
            global,
            ty,
            qualifiers: self.nodes.list(&qualifiers),
            name: self.segment(last)?,
        })
    }

    fn qualified_by_class(&mut self, meaning: Term, last: Term) -> Result<E> {
        let scope = self.declaring_scope(meaning).filter(|&scope| {
            self.sema.declared(scope).is_none_or(|decl| decl.namespace().is_none())
        });
        let ty = scope.map(|scope| self.canonical_type(scope)).transpose()?;
        // A variable template or a concept shows all of its arguments.
        let name = match (self.sema.arguments_of(meaning), self.sema.terms.kind(last)) {
            (Some(arguments), Kind::Segment(name)) => {
                let name = self.simple_name(name)?;
                let arguments = self.arguments(&arguments)?;
                self.template(name, &arguments)
            }
            _ => self.segment(last)?,
        };
        Ok(E::Unresolved { global: false, ty, qualifiers: List::default(), name })
    }

    fn declaring_scope(&self, meaning: Term) -> Option<Term> {
        match self.sema.terms.form(meaning) {
            Form::Apply { template, .. } => self.declaring_scope(template),
            Form::Overloads { functions, .. } => self.declaring_scope(*functions.first()?),
            Form::Entity { parent, .. } => parent,
            Form::Member { scope, .. } => Some(scope),
            _ => None,
        }
    }

    fn with_counted_operands(&mut self, callee: Term, count: usize) -> Term {
        if self.has(Habit::MiscountsMemberOperands)
            && let Form::Binary { operator: access, left, right } = self.sema.terms.form(callee)
            && let Form::Segment { name: Name::Operator(operator), operand } =
                self.sema.terms.form(right)
        {
            let name = Name::Operator(super::names::with_arity(operator, count));
            let member = self.sema.terms.segment(name, operand);
            return self.sema.terms.binary(access, left, member);
        }
        callee
    }
}
