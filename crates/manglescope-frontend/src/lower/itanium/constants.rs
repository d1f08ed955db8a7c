//! Values, as template arguments and in expressions.

use manglescope_symbols::model::{Builtin, CastKind, Expression, List, Node, NodeId, Operator};

use super::Itanium;
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Name, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn constant(&mut self, value: Term) -> Result<NodeId> {
        let ty = self.sema.type_of_value(value);
        let lowered = self.canonical_type(ty)?;
        let is_nullptr = self.sema.builtin_of(ty) == Some(Builtin::Nullptr);
        match self.sema.terms.form(value) {
            Form::Integer { value, .. } => {
                let negative = value < 0 && self.sema.width(ty)?.is_none_or(|width| width.signed);
                let magnitude = if negative { value.unsigned_abs() } else { value as u128 };
                Ok(self.integer(Some(lowered), negative, magnitude))
            }
            Form::Float { bits, .. } => self.float(bits, ty, lowered),
            Form::Null { .. } if !is_nullptr || self.has(Habit::ValuedNullptr) => {
                Ok(self.integer(Some(lowered), false, 0))
            }
            Form::Aggregate { members, .. } => {
                let elements = self.members(ty, &members)?;
                Ok(self.node(Node::Expression(Expression::Braced { ty: Some(lowered), elements })))
            }
            _ => Ok(self.node(Node::TypeLiteral(lowered))),
        }
    }

    /// Trailing zeros are left out: `Point{1, 0}` is `tl5PointLi1EE`.
    fn members(&mut self, ty: Term, members: &[Term]) -> Result<List> {
        let last = members.iter().rposition(|&member| !self.is_zero(member, ty));
        let kept = &members[..last.map_or(0, |last| last + 1)];
        let is_empty = |&member: &Term| match self.sema.terms.form(member) {
            Form::Aggregate { members, .. } => members.is_empty(),
            _ => false,
        };
        if !self.has(Habit::WritesEmptyMembers) && kept.iter().any(is_empty) {
            return self.sema.unsupported("an empty class inside a constant that GCC mangles");
        }
        let elements = kept.map_each(&mut |member| self.member_value(member))?;
        Ok(self.nodes.list(&elements))
    }

    fn member_value(&mut self, member: Term) -> Result<NodeId> {
        let Form::Designated { field, value } = self.sema.terms.form(member) else {
            return self.expression(member);
        };
        let field = self.simple_name(Name::Identifier(field))?;
        let value = self.expression(value)?;
        Ok(self.node(Node::Expression(Expression::Designated { field, value })))
    }

    /// A union is zero only if its first field is the active one.
    fn is_zero(&self, value: Term, within: Term) -> bool {
        match self.sema.terms.form(value) {
            Form::Aggregate { ty, members } => {
                members.iter().all(|&member| self.is_zero(member, ty))
            }
            Form::Designated { field, value } => {
                let Some(union) = self.sema.declared(within) else { return false };
                let mut members = union.members.iter().map(|&id| &self.sema.decls[id]);
                let first = members.find(|decl| decl.is_field());
                first.is_some_and(|first| first.name == Name::Identifier(field))
                    && self.is_zero(value, within)
            }
            Form::Integer { value: 0, .. } | Form::Float { bits: 0, .. } | Form::Null { .. } => {
                true
            }
            _ => false,
        }
    }

    /// A pointer or a reference of type `ty`. With `exact`, one that was converted says so.
    pub(super) fn address(&mut self, ty: Term, entity: Term, exact: bool) -> Result<NodeId> {
        let ty = self.sema.canonical(ty);
        let mut node = self.literal(entity)?;
        let actual = self.sema.deduced_type(entity)?;
        let wanted = self.sema.pointee(ty).unwrap_or(self.sema.referent(ty));
        let converted = !self.sema.is_member_pointer(ty)
            && self.has(Habit::ShowsPointerConversions)
            && !self.sema.same(actual, wanted);
        let decayed = converted && self.sema.is_array(actual) && !self.sema.is_array(wanted);
        if decayed && self.has(Habit::ShowsArrayDecay) {
            let subobject = Expression::Subobject {
                ty: self.ty(wanted)?,
                object: node,
                offset: None,
                selectors: List::default(),
                past_end: false,
            };
            node = self.node(Node::Expression(subobject));
        }
        if !self.sema.is_reference(ty) {
            let address = Expression::Prefix { operator: Operator::AddressOf, operand: node };
            node = self.node(Node::Expression(address));
        }
        if converted && exact && !decayed {
            let cast = Expression::Cast { kind: CastKind::Plain, ty: self.ty(ty)?, operand: node };
            node = self.node(Node::Expression(cast));
        }
        Ok(node)
    }
}
