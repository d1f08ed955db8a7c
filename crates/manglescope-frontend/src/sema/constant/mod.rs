//! Constant expressions.

mod arithmetic;
mod calls;
mod memory;
mod objects;

use manglescope_symbols::model::{Builtin, Keyword, Operator};

use super::{Activity, Sema};
use crate::declaration::{DeclKind, Initializer};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Holds, Kind, Name, Term};
pub(super) use memory::Memory;

impl Sema<'_> {
    pub fn integer_value(&mut self, expression: Term) -> Result<i128> {
        let value = self.evaluate(expression)?;
        match self.scalar(value, None).map(|value| self.terms.kind(value))? {
            Kind::Integer(value) => Ok(value),
            _ => self.ill_formed("an integer constant is needed here"),
        }
    }

    pub fn is_true(&mut self, condition: Term) -> Result<bool> {
        let boolean = self.terms.builtin(Builtin::Bool);
        Ok(self.initialize(boolean, condition)? == self.terms.boolean(true))
    }

    /// Any other term comes back as it is.
    pub fn type_of_value(&self, value: Term) -> Term {
        match self.terms.form(value) {
            Form::String { ty, .. } => ty,
            Form::Designated { value, .. } => self.type_of_value(value),
            _ => self.terms.constant_type(value).unwrap_or(value),
        }
    }

    /// The value of a template argument whose parameter has type `ty`.
    pub(super) fn constant_of_type(&mut self, expression: Term, ty: Term) -> Result<Term> {
        let mut ty = self.decay(ty);
        if self.terms.holds(ty, Holds::AUTO) {
            ty = self.deduce_auto(ty, expression)?;
        }
        let expression = self.select_overload(expression, ty)?;
        if self.options.compiler.has(Habit::DropsUndesignatedMembers)
            && self.skips_member(ty, expression)?
        {
            return self.unsupported(
                "an argument with a designator that skips a member, which GCC mangles as written,",
            );
        }
        if !self.is_reference(ty) {
            return self.initialize(ty, expression);
        }
        let entity = match self.terms.form(expression) {
            Form::Address { entity, .. } | Form::Cast { operand: entity, .. } => entity,
            _ => expression,
        };
        if self.decl_of(entity).is_none() {
            return self.unsupported("a reference argument that is not a name");
        }
        Ok(self.terms.address(ty, entity))
    }

    /// Whether a list of designators leaves out a member before the last that it names.
    fn skips_member(&mut self, ty: Term, expression: Term) -> Result<bool> {
        let (Form::Braced(items) | Form::Construct { arguments: items, .. }) =
            self.terms.form(expression)
        else {
            return Ok(false);
        };
        if self.is_union(ty) {
            return Ok(false);
        }
        let members = self.parts_of_class(ty)?;
        Ok(items.iter().zip(members).any(|(&item, (member, _))| match self.terms.form(item) {
            Form::Designated { field, .. } => self.name_of(member) != Some(Name::Identifier(field)),
            _ => false,
        }))
    }

    pub fn evaluate(&mut self, expression: Term) -> Result<Term> {
        // Inside a call, one expression has many values.
        if !self.memory.frames.is_empty() {
            return self.nested(|sema| sema.compute(expression));
        }
        if let Some(&known) = self.cache.values.get(&expression) {
            return Ok(known);
        }
        let value = self.doing(Activity::Constants, |sema| {
            sema.without_trust(|sema| sema.nested(|sema| sema.compute(expression)))
        })?;
        self.cache.values.insert(expression, value);
        Ok(value)
    }

    fn compute(&mut self, expression: Term) -> Result<Term> {
        match self.terms.form(expression) {
            Form::Address { ty, entity } if self.is_reference(ty) => self.evaluate(entity),
            Form::Integer { .. }
            | Form::Float { .. }
            | Form::Null { .. }
            | Form::Address { .. }
            | Form::Aggregate { .. }
            | Form::PointerInto { .. } => Ok(expression),
            Form::Spelled { meaning, .. } => self.evaluate(meaning),
            Form::Entity { .. } if !self.is_automatic(expression) => self.value_of(expression),
            Form::Conditional { condition, then, otherwise } => {
                let chosen = if self.is_true(condition)? { then } else { otherwise };
                let ty = self.value_type(expression)?;
                self.initialize(ty, chosen)
            }
            _ => match self.lvalue_place(expression)? {
                Some(place) => self.load(&place),
                None => self.compute_temporary(expression),
            },
        }
    }

    fn compute_temporary(&mut self, expression: Term) -> Result<Term> {
        match self.terms.form(expression) {
            Form::Overloads { .. } | Form::Apply { .. } => {
                let function = self.only_overload(expression)?;
                self.value_of(function)
            }
            Form::This { ty } => self.this().map(|this| self.pointer_to(ty, &this)),
            Form::Prefix { operator: Operator::AddressOf, operand } => {
                self.address_of(expression, operand)
            }
            Form::Prefix { operator: Operator::Not, operand } => {
                self.is_true(operand).map(|holds| self.terms.boolean(!holds))
            }
            Form::Prefix { operator, operand } => {
                let value = self.evaluate(operand)?;
                let value = self.scalar(value, None)?;
                self.apply_prefix(operator, value)
            }
            Form::Postfix { operator, operand } => Ok(self.step(operator, operand)?.1),
            Form::Binary { operator: Operator::And, left, right } => {
                let holds = self.is_true(left)? && self.is_true(right)?;
                Ok(self.terms.boolean(holds))
            }
            Form::Binary { operator: Operator::Or, left, right } => {
                let holds = self.is_true(left)? || self.is_true(right)?;
                Ok(self.terms.boolean(holds))
            }
            Form::Binary { operator, left, right } => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                if operator == Operator::Comma {
                    Ok(right)
                } else {
                    self.combine(operator, left, right)
                }
            }
            Form::Cast { ty, operand, .. } if ty != operand => {
                let is_direct = self.is_class(ty) && !self.has_unknown_members(ty)?;
                let initializer = if is_direct { self.terms.list(&[operand]) } else { operand };
                self.initialize(ty, initializer)
            }
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.initializer_in(braced, &arguments);
                self.initialize(ty, initializer)
            }
            Form::Keyword { keyword, operand: Some(operand) } => {
                self.compute_keyword(keyword, operand)
            }
            Form::Requires { requirements, .. } => {
                let is_unmet = |sema: &mut Self, &requirement: &Term| {
                    let verdict = sema.as_outsider(|sema| sema.is_met(requirement));
                    Ok(verdict.if_well_formed()? != Some(true))
                };
                self.any_of(&requirements, is_unmet).map(|fails| self.terms.boolean(!fails))
            }
            _ => self.unsupported("this kind of constant expression"),
        }
    }

    fn address_of(&mut self, expression: Term, operand: Term) -> Result<Term> {
        let ty = self.type_of(expression)?;
        let operand = self.only_overload(operand)?;
        let is_member = self.is_member_pointer(ty);
        if is_member || self.decl_of(operand).is_some() && !self.is_automatic(operand) {
            return Ok(self.terms.address(ty, operand));
        }
        match self.locate(operand).if_well_formed()? {
            Some(place) => Ok(self.pointer_to(ty, &place)),
            None => self.unsupported("the address of part of an object"),
        }
    }

    fn value_of(&mut self, entity: Term) -> Result<Term> {
        let (definition, bindings) = self.definition(entity)?;
        let ty = self.type_of(entity)?;
        let object = self.referent(ty);
        match self.decls[definition].kind {
            DeclKind::Enumerator(value) => {
                let value = self.substitute(value, &bindings)?;
                let mut value = self.integer_value(value)?;
                // In MSVC's ABI an enumeration stays an `int`, however large its values:
                // with `enum E { big = 0x100000001 };`, `big` is 1.
                if self.options.target.is_msvc()
                    && let Some(width) = self.width(ty)?
                {
                    value = width.wrap(value);
                }
                Ok(self.terms.intern(Kind::Integer(value), &[ty]))
            }
            DeclKind::Concept(body) => {
                let satisfied = self.as_outsider(|sema| sema.satisfied(body, &bindings))?;
                Ok(self.terms.boolean(satisfied))
            }
            _ if matches!(self.terms.kind(object), Kind::Array | Kind::Function(_)) => {
                let pointer = self.decay(object);
                Ok(self.terms.address(pointer, entity))
            }
            _ => self.static_place(entity).and_then(|place| self.read(&place)),
        }
    }

    fn initial_value(&mut self, variable: Term) -> Result<Term> {
        let (definition, bindings) = self.definition(variable)?;
        let ty = self.deduced_type(variable).map(|ty| self.referent(ty))?;
        // Nothing changes in a lambda without captures: `auto f = []{};` makes `+f` constant.
        let class = self.unqualified(ty);
        let is_stateless = self.class_of(class).is_some_and(|own| own.captureless);
        let is_constant = is_stateless || self.is_non_volatile_const(ty);
        let declared = self.decls[definition].variable().filter(|_| is_constant);
        let initializer = match declared.map(|declared| (declared.initializer, declared.constant)) {
            Some((Initializer::Value(value), _)) => self.substitute(value, &bindings)?,
            Some((Initializer::None, true)) => self.terms.braced(&[]),
            Some((Initializer::NotUnderstood, _)) => {
                return self
                    .unsupported(format!("the initializer of `{}`", self.describe(variable)));
            }
            _ => {
                return self.ill_formed(format!("`{}` is not a constant", self.describe(variable)));
            }
        };
        self.initialize(ty, initializer)
    }

    fn compute_keyword(&mut self, keyword: Keyword, operand: Term) -> Result<Term> {
        let ty = match keyword {
            Keyword::SizeofType | Keyword::AlignofType => operand,
            Keyword::AlignofExpression if self.asks_for_alignment(operand)? => {
                return self.unsupported("the alignment of an object that has an attribute for it");
            }
            Keyword::SizeofExpression | Keyword::AlignofExpression => self.type_of(operand)?,
            Keyword::Noexcept => {
                self.type_of(operand)?;
                return self.may_throw(operand).map(|throws| self.terms.boolean(!throws));
            }
            _ => return self.ill_formed("this is not a constant"),
        };
        let layout = self.layout(self.referent(ty))?;
        let is_size = matches!(keyword, Keyword::SizeofType | Keyword::SizeofExpression);
        Ok(self.size_value(if is_size { layout.size } else { layout.alignment }.into()))
    }

    fn is_met(&mut self, requirement: Term) -> Result<bool> {
        match self.terms.form(requirement) {
            Form::ExpressionRequirement { expression, noexcept, constraint } => {
                let ty = self.type_of(expression)?;
                if noexcept && self.may_throw(expression)? {
                    return Ok(false);
                }
                let Some(constraint) = constraint else { return Ok(true) };
                let applied = self.apply_constraint(constraint, ty)?;
                self.is_true(applied)
            }
            Form::NestedRequirement { constraint } => self.is_true(constraint),
            _ => Ok(true),
        }
    }
}
