//! The types that the built-in operators give.

use manglescope_symbols::model::{Builtin, Keyword, Operator, PointerKind, Qualifiers};

use super::{Sema, Wanted};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub(super) fn is_modifiable(&mut self, ty: Term) -> bool {
        self.reference_kind(ty) == Some(PointerKind::LvalueReference)
            && !self.qualifiers(self.referent(ty)).contains(Qualifiers::CONST)
    }

    pub(super) fn prefix_type(&mut self, operator: Operator, operand: Term) -> Result<Term> {
        let operand =
            if operator == Operator::AddressOf { self.only_overload(operand)? } else { operand };
        let (ty, value) = (self.type_of(operand)?, self.value_type(operand)?);
        let (arithmetic, pointee) = (self.is_arithmetic(value)?, self.pointee(value));
        let member = self
            .declared(operand)
            .and_then(|decl| decl.linkage())
            .is_some_and(|linkage| linkage.has_this());
        match (operator, pointee) {
            (Operator::AddressOf, _) if member => {
                let class = self.parent_of(operand).unwrap_or(operand);
                self.build(Kind::MemberPointer, &[class, self.referent(ty)])
            }
            (Operator::AddressOf, _) if self.reference_kind(ty).is_some() => {
                self.pointer(self.referent(ty), PointerKind::Pointer)
            }
            (Operator::Dereference, Some(pointee)) => self.lvalue(pointee),
            (Operator::Not, _) if arithmetic || pointee.is_some() => {
                Ok(self.terms.builtin(Builtin::Bool))
            }
            (Operator::Plus, Some(_)) => Ok(value),
            (Operator::Plus, _)
                if self.declared(value).is_some_and(|decl| decl.closure().is_some()) =>
            {
                let function = self.call_type(value, true)?;
                self.pointer(function, PointerKind::Pointer)
            }
            (Operator::Plus | Operator::Negate | Operator::Complement, _) if arithmetic => {
                let value = self.operand_type(operand)?;
                self.promoted(value)
            }
            (Operator::Increment | Operator::Decrement, _)
                if (arithmetic || pointee.is_some()) && self.is_modifiable(ty) =>
            {
                Ok(ty)
            }
            _ => self.no_operator(operator, &[value]),
        }
    }

    pub(super) fn no_operator(&mut self, operator: Operator, operands: &[Term]) -> Result<Term> {
        for &operand in operands {
            if self.is_opaque(operand)?
                || !self.lookup(operand, Name::Conversion, Wanted::Anything)?.is_empty()
            {
                return self.unsupported(format!(
                    "`{}` on `{}`",
                    operator.spelling(),
                    self.describe(operand)
                ));
            }
        }
        self.ill_formed(format!("`{}` does not apply to these operands", operator.spelling()))
    }

    pub(super) fn binary_type(
        &mut self,
        operator: Operator,
        left: Term,
        right: Term,
    ) -> Result<Term> {
        use Operator as Op;
        let (whole, first, second) =
            (self.type_of(left)?, self.value_type(left)?, self.value_type(right)?);
        let arithmetic = self.is_arithmetic(first)? && self.is_arithmetic(second)?;
        let integers = arithmetic && !self.is_floating(first) && !self.is_floating(second);
        let classes = self.is_class(first) || self.is_class(second);
        let (first, second) = if arithmetic && !operator.is_assignment() {
            (self.operand_type(left)?, self.operand_type(right)?)
        } else {
            (first, second)
        };
        match (operator, self.pointee(first), self.pointee(second)) {
            (Op::Comma, ..) => self.type_of(right),
            (Op::DotStar | Op::ArrowStar, pointee, _)
                if self.terms.kind(second) == Kind::MemberPointer =>
            {
                let object = match pointee {
                    Some(pointee) => self.lvalue(pointee)?,
                    None => whole,
                };
                self.part_of(object, self.terms.parts(second)[1])
            }
            (Op::Assign, ..) if self.is_modifiable(whole) && self.converts(second, first)? => {
                Ok(whole)
            }
            (Op::Subscript, Some(element), None) if !classes => {
                let is_array = self.terms.kind(self.referent(whole)) == Kind::Array;
                if is_array { self.part_of(whole, element) } else { self.lvalue(element) }
            }
            (Op::Subscript, None, Some(element)) if !classes => self.lvalue(element),
            (Op::Add | Op::Subtract, Some(_), None) if !classes => Ok(first),
            (Op::Add, None, Some(_)) if !classes => Ok(second),
            (Op::Subtract, Some(_), Some(_)) => {
                Ok(self.terms.builtin(self.options.target.difference_type()))
            }
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide, ..) if arithmetic => {
                self.common_type(first, second)
            }
            (Op::Remainder | Op::BitAnd | Op::BitOr | Op::BitXor, ..) if integers => {
                self.common_type(first, second)
            }
            (Op::ShiftLeft | Op::ShiftRight, ..) if integers => self.promoted(first),
            (Op::And | Op::Or, ..) if !classes => Ok(self.terms.builtin(Builtin::Bool)),
            (
                Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::Greater
                | Op::LessEqual
                | Op::GreaterEqual,
                ..,
            ) if !classes && (self.converts(first, second)? || self.converts(second, first)?) => {
                Ok(self.terms.builtin(Builtin::Bool))
            }
            (Op::Spaceship, ..) => self.unsupported("the type of a built-in `<=>`"),
            _ if operator.is_assignment()
                && operator != Op::Assign
                && !classes
                && self.is_modifiable(whole) =>
            {
                Ok(whole)
            }
            _ => self.no_operator(operator, &[first, second]),
        }
    }

    pub(super) fn conditional_type(&mut self, then: Term, otherwise: Term) -> Result<Term> {
        let (first, second) = (self.type_of(then)?, self.type_of(otherwise)?);
        let throws = |side| self.terms.kind(side) == Kind::Keyword(Keyword::Throw);
        if throws(then) {
            return Ok(second);
        }
        if throws(otherwise) || self.same(first, second) {
            return Ok(first);
        }
        let (left, right) = (self.value_type(then)?, self.value_type(otherwise)?);
        if self.same(left, right) {
            let qualifiers =
                self.qualifiers(self.referent(first)) | self.qualifiers(self.referent(second));
            let has_decayed = [first, second].iter().any(|&ty| {
                matches!(self.terms.kind(self.referent(ty)), Kind::Array | Kind::Function(_))
            });
            let kind = self
                .reference_kind(first)
                .filter(|&kind| !has_decayed && self.reference_kind(second) == Some(kind));
            let qualified = self.qualify(left, qualifiers);
            return kind.map_or(Ok(left), |kind| self.pointer(qualified, kind));
        }
        if self.is_arithmetic(left)? && self.is_arithmetic(right)? {
            if self.options.compiler.has(Habit::KeepsBitFieldTypes) {
                return self.common_type(left, right);
            }
            let (left, right) = (self.operand_type(then)?, self.operand_type(otherwise)?);
            return self.common_type(left, right);
        }
        let (left, right) = match (self.pointee(left), self.pointee(right)) {
            (Some(one), Some(other)) => {
                let both = self.qualifiers(one) | self.qualifiers(other);
                let [one, other] = [one, other].map(|pointee| self.qualify(pointee, both));
                (
                    self.pointer(one, PointerKind::Pointer)?,
                    self.pointer(other, PointerKind::Pointer)?,
                )
            }
            (Some(_), None) if self.terms.kind(otherwise) == Kind::Integer(0) => return Ok(left),
            (None, Some(_)) if self.terms.kind(then) == Kind::Integer(0) => return Ok(right),
            _ => (left, right),
        };
        if self.same(left, right) {
            return Ok(left);
        }
        match (self.converts(left, right)?, self.converts(right, left)?) {
            (true, false) => Ok(right),
            (false, true) => Ok(left),
            _ => self.ill_formed("the two sides of `?:` have no common type"),
        }
    }
}
