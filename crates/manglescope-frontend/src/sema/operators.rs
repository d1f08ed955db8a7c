//! The types that the built-in operators give.

use manglescope_symbols::model::{Builtin, Keyword, Operator, PointerKind, Qualifiers};

use super::Sema;
use super::overload::Allowed;
use crate::failure::Result;
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Kind, Term};

impl Sema<'_> {
    pub(super) fn is_modifiable(&mut self, ty: Term) -> bool {
        self.is_lvalue(ty) && !self.qualifiers(self.referent(ty)).contains(Qualifiers::CONST)
    }

    /// Of an operator or a call for which no function was found.
    pub(super) fn built_in_type(&mut self, expression: Term) -> Result<Term> {
        match self.terms.form(expression) {
            Form::Prefix { operator, operand } => self.prefix_type(operator, operand),
            Form::Postfix { operator, operand } => {
                self.prefix_type(operator, operand)?;
                self.value_type(operand)
            }
            Form::Binary { operator, left, right } => self.binary_type(operator, left, right),
            Form::Call { callee, arguments, .. } => self.indirect_call_type(callee, &arguments),
            _ => self.unsupported("the type of this expression"),
        }
    }

    fn indirect_call_type(&mut self, callee: Term, arguments: &[Term]) -> Result<Term> {
        let ty = self.value_type(callee)?;
        let Some(prototype) = self.pointee(ty).and_then(|function| self.prototype(function)) else {
            return self.no_operator(Operator::Call, &[ty]);
        };
        if self.accepts(&prototype, arguments)? {
            Ok(prototype.result)
        } else {
            self.ill_formed("the arguments do not suit this function")
        }
    }

    fn prefix_type(&mut self, operator: Operator, operand: Term) -> Result<Term> {
        let operand =
            if operator == Operator::AddressOf { self.only_overload(operand)? } else { operand };
        let ty = self.type_of(operand)?;
        let value = self.value_type(operand)?;
        let is_number = self.is_number(value)?;
        let pointee = self.pointee(value);
        let is_member = self.has_this(operand);
        match (operator, pointee) {
            (Operator::AddressOf, _) if is_member => {
                let class = self.class_of_member(operand);
                self.build(Kind::MemberPointer, &[class, self.referent(ty)])
            }
            (Operator::AddressOf, _) if self.is_reference(ty) => {
                self.pointer(self.referent(ty), PointerKind::Pointer)
            }
            (Operator::Dereference, Some(pointee)) => self.lvalue(pointee),
            (Operator::Not, _) if self.is_testable(value)? => Ok(self.terms.builtin(Builtin::Bool)),
            (Operator::Plus, Some(_)) => Ok(value),
            (Operator::Plus | Operator::Negate | Operator::Complement, _) if is_number => {
                let value = self.operand_type(operand)?;
                self.promoted(value)
            }
            (Operator::Increment | Operator::Decrement, _)
                if (is_number && !self.is_enum(value) || pointee.is_some())
                    && self.is_modifiable(ty) =>
            {
                Ok(ty)
            }
            _ => self.no_operator(operator, &[value]),
        }
    }

    fn is_number(&mut self, ty: Term) -> Result<bool> {
        Ok(matches!(self.terms.kind(ty), Kind::Complex | Kind::Vector(_))
            || self.is_arithmetic(ty)?)
    }

    /// Whether a value that is no object converts to `bool` in a condition.
    fn is_testable(&mut self, ty: Term) -> Result<bool> {
        let is_pointer = matches!(self.terms.kind(ty), Kind::Pointer(..) | Kind::MemberPointer);
        Ok(is_pointer || self.builtin_of(ty) == Some(Builtin::Nullptr) || self.is_number(ty)?)
    }

    fn no_operator(&mut self, operator: Operator, operands: &[Term]) -> Result<Term> {
        for &operand in operands {
            if self.has_unknown_members(operand)? || !self.conversion_functions(operand)?.is_empty()
            {
                let operator = operator.spelling();
                let operand = self.describe(operand);
                return self.unsupported(format!("`{operator}` on `{operand}`"));
            }
        }
        self.ill_formed(format!("`{}` does not apply to these operands", operator.spelling()))
    }

    fn binary_type(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        use Operator as Op;
        let whole = self.type_of(left)?;
        let first = self.value_type(left)?;
        if operator == Op::Assign {
            let assigns = self.is_modifiable(whole)
                && !self.is_class(first)
                && !matches!(
                    self.terms.kind(self.referent(whole)),
                    Kind::Array | Kind::Function(_)
                )
                && self.is_convertible(right, first, Allowed::Implicit)?;
            return if assigns { Ok(whole) } else { self.no_operator(operator, &[first]) };
        }
        let second = self.value_type(right)?;
        let are_numbers = self.is_number(first)? && self.is_number(second)?;
        let are_integers = are_numbers && !self.is_floating(first) && !self.is_floating(second);
        let (first, second) = if are_numbers && !operator.is_assignment() {
            (self.operand_type(left)?, self.operand_type(right)?)
        } else {
            (first, second)
        };
        let (is_offset, is_offset_first) = (self.is_offset(second)?, self.is_offset(first)?);
        let boolean = self.terms.builtin(Builtin::Bool);
        match (operator, self.pointee(first), self.pointee(second)) {
            (Op::Comma, ..) => self.type_of(right),
            (Op::DotStar | Op::ArrowStar, pointee, _)
                if let Form::MemberPointer { class, member } = self.terms.form(second) =>
            {
                let object = match pointee.filter(|_| operator == Op::ArrowStar) {
                    Some(pointee) => self.lvalue(pointee)?,
                    None => whole,
                };
                if !self.is_reference_related(self.referent(object), class)? {
                    return self.no_operator(operator, &[first]);
                }
                self.part_of(object, member)
            }
            (Op::Subscript, Some(element), None) if is_offset => {
                let is_array = self.is_array(self.referent(whole));
                if is_array { self.part_of(whole, element) } else { self.lvalue(element) }
            }
            (Op::Subscript, None, Some(element)) if is_offset_first => self.lvalue(element),
            (Op::Subscript, ..) if let Form::Vector { element, .. } = self.terms.form(first) => {
                self.part_of(whole, element)
            }
            (Op::Add | Op::Subtract, Some(_), None) if is_offset => Ok(first),
            (Op::Add, None, Some(_)) if is_offset_first => Ok(second),
            (Op::Subtract, Some(_), Some(_)) => {
                Ok(self.terms.builtin(self.options.target.difference_type()))
            }
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide, ..) if are_numbers => {
                self.common_type(first, second)
            }
            (Op::Remainder | Op::BitAnd | Op::BitOr | Op::BitXor, ..) if are_integers => {
                self.common_type(first, second)
            }
            (Op::ShiftLeft | Op::ShiftRight, ..) if are_integers => self.promoted(first),
            (Op::And | Op::Or, ..) if self.is_testable(first)? && self.is_testable(second)? => {
                Ok(boolean)
            }
            (
                Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::Greater
                | Op::LessEqual
                | Op::GreaterEqual,
                ..,
            ) if are_numbers && !matches!(self.terms.kind(first), Kind::Vector(_))
                || self.are_comparable(left, right)? =>
            {
                Ok(boolean)
            }
            (Op::Spaceship, ..) if are_numbers || self.are_comparable(left, right)? => {
                let is_partial = self.is_floating(first) || self.is_floating(second);
                self.built_in_ordering(is_partial)
            }
            (Op::AddAssign | Op::SubtractAssign, Some(_), None)
                if is_offset && self.is_modifiable(whole) =>
            {
                Ok(whole)
            }
            _ if operator.is_assignment() && are_numbers && self.is_modifiable(whole) => Ok(whole),
            _ => self.no_operator(operator, &[first, second]),
        }
    }

    fn is_offset(&mut self, ty: Term) -> Result<bool> {
        Ok(self.is_arithmetic(ty)? && !self.is_floating(ty))
    }

    /// Whether two pointers or enumerations have a common type.
    fn are_comparable(&mut self, left: Term, right: Term) -> Result<bool> {
        let (first, second) = (self.value_type(left)?, self.value_type(right)?);
        let is_scalar = |ty| !self.is_class(ty) && !matches!(self.terms.kind(ty), Kind::Vector(_));
        if !is_scalar(first) || !is_scalar(second) || self.is_void(first) {
            return Ok(false);
        }
        let is_bool = |ty| self.builtin_of(ty) == Some(Builtin::Bool);
        if is_bool(first) != is_bool(second) {
            return Ok(false);
        }
        Ok(self.is_convertible(left, second, Allowed::Standard)?
            || self.is_convertible(right, first, Allowed::Standard)?)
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
        if let Some(reference) = self.common_reference(first, second)? {
            return Ok(reference);
        }
        let (left, right) = (self.value_type(then)?, self.value_type(otherwise)?);
        if self.same(left, right) {
            return Ok(left);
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
            (Some(_), None) if self.is_null_pointer_constant(otherwise) => return Ok(left),
            (None, Some(_)) if self.is_null_pointer_constant(then) => return Ok(right),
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

    /// The type of `?:` where one side binds directly to a reference of the other's type.
    fn common_reference(&mut self, first: Term, second: Term) -> Result<Option<Term>> {
        if !self.is_reference(first) || self.reference_kind(first) != self.reference_kind(second) {
            return Ok(None);
        }
        for (from, to) in [(first, second), (second, first)] {
            let (object, referent) = (self.referent(from), self.referent(to));
            if self.is_reference_related(object, referent)?
                && self.qualifiers(referent).contains(self.qualifiers(object))
            {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }
}
