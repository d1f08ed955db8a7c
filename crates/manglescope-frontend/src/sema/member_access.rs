//! Class member access with `.` and `->` ([expr.ref]).

use manglescope_symbols::model::{Operator, PointerKind};

use super::Sema;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    /// Whether a callee is `object.~T` or `pointer->~T`.
    pub fn is_destructor_name(&self, callee: Term) -> bool {
        let Form::Binary { right, .. } = self.terms.form(callee) else { return false };
        self.terms.kind(right) == Kind::Segment(Name::Destructor)
    }

    /// The object whose member is named: `a` in `a.m`, and `*a.operator->()` or `*a` in `a->m`.
    pub fn accessed_object(&mut self, operator: Operator, mut operand: Term) -> Result<Term> {
        if operator == Operator::Dot {
            return Ok(operand);
        }
        while self.value_type(operand).map(|ty| self.is_class(ty))? {
            self.spend(1)?;
            operand = self.build(Kind::Prefix(Operator::Arrow), &[operand])?;
        }
        Ok(self.terms.prefix(Operator::Dereference, operand))
    }

    /// The object's type, and what the member's name means in it.
    pub fn accessed_member(
        &mut self,
        operator: Operator,
        object: Term,
        member: Term,
    ) -> Result<(Term, Term)> {
        let object = self.accessed_object(operator, object)?;
        let ty = self.type_of(object)?;
        let (name, operand) = match self.terms.form(member) {
            Form::Segment { name, operand } => (name, operand),
            Form::Spelled { meaning, .. } => return Ok((ty, meaning)),
            _ => return Ok((ty, member)),
        };
        if let (Name::Conversion, Some(to)) = (name, operand) {
            return Ok((ty, self.conversion_named(self.referent(ty), to)?));
        }
        let meaning = self.member_named(self.referent(ty), name)?;
        if self.is_hidden(meaning) {
            return self.ill_formed(format!("`{}` is not public", self.describe(meaning)));
        }
        Ok(match operand.filter(|_| name != Name::Destructor) {
            Some(arguments) => (ty, self.build(Kind::Apply, &[meaning, arguments])?),
            None => (ty, meaning),
        })
    }

    /// What `operator T` means in a class.
    fn conversion_named(&mut self, class: Term, to: Term) -> Result<Term> {
        let mut functions = Vec::new();
        for function in self.conversion_functions(class)? {
            let Some(function) = self.deduce_conversion(function, to).if_well_formed()? else {
                continue;
            };
            let ty = self.deduced_type(function)?;
            functions.extend(self.same(self.result_of(ty), to).then_some(function));
        }
        Ok(self.terms.intern(Kind::Overloads(Name::Conversion), &functions))
    }

    pub(super) fn member_access_type(
        &mut self,
        operator: Operator,
        left: Term,
        right: Term,
    ) -> Result<Term> {
        let (object, member) = self.accessed_member(operator, left, right)?;
        if !self.is_field(member) {
            return self.type_of(member);
        }
        let ty = self.declared_type(member)?;
        if self.variable_of(member).is_some_and(|variable| variable.mutable) {
            return self.lvalue(ty);
        }
        self.part_of(object, ty)
    }

    /// A field takes the qualifiers and the value category of its object.
    pub(super) fn part_of(&mut self, object: Term, field: Term) -> Result<Term> {
        if self.is_reference(field) {
            return self.lvalue(field);
        }
        let qualifiers = self.qualifiers(self.referent(object));
        let field = self.qualify(field, qualifiers);
        self.pointer(field, self.reference_kind(object).unwrap_or(PointerKind::RvalueReference))
    }
}
