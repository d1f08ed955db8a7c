//! Constant expressions.

mod arithmetic;
mod calls;
mod memory;
mod objects;

use manglescope_symbols::model::{Builtin, Keyword, Operator, Qualifiers};

use super::{Sema, Viewpoint};
use crate::declaration::{DeclKind, Initializer};
use crate::failure::{Recover, Result};
use crate::term::{Holds, Kind, Term};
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

    /// Every value has its type as its first part.
    fn type_of_value(&self, value: Term) -> Term {
        self.terms.part(value, 0).unwrap_or(value)
    }

    /// The value of a template argument whose parameter has type `ty`.
    pub(super) fn constant_of_type(&mut self, expression: Term, ty: Term) -> Result<Term> {
        let mut ty = self.decay(ty);
        if self.terms.holds(ty, Holds::AUTO) {
            ty = self.deduce_auto(ty, expression)?;
        }
        let expression = self.select_overload(expression, ty)?;
        if self.reference_kind(ty).is_none() {
            return self.initialize(ty, expression);
        }
        match self.terms.view(expression) {
            (Kind::Entity(_), _) => Ok(self.terms.intern(Kind::Address, &[ty, expression])),
            (Kind::Address | Kind::Cast(_), parts) if self.decl_of(parts[1]).is_some() => {
                Ok(self.terms.intern(Kind::Address, &[ty, parts[1]]))
            }
            _ => self.unsupported("a reference argument that is not a name"),
        }
    }

    pub fn evaluate(&mut self, expression: Term) -> Result<Term> {
        // Inside a call, one expression has many values.
        if !self.memory.frames.is_empty() {
            return self.nested(|sema| sema.compute(expression));
        }
        if let Some(&known) = self.values.get(&expression) {
            return Ok(known);
        }
        let value = self.nested(|sema| sema.compute(expression))?;
        self.values.insert(expression, value);
        Ok(value)
    }

    fn compute(&mut self, expression: Term) -> Result<Term> {
        let (kind, parts) = self.terms.view(expression);
        match kind {
            Kind::Address if self.reference_kind(parts[0]).is_some() => self.evaluate(parts[1]),
            Kind::Integer(_)
            | Kind::Float(_)
            | Kind::Null
            | Kind::Address
            | Kind::Aggregate
            | Kind::Into(_) => Ok(expression),
            Kind::Spelled { .. } => self.evaluate(parts[0]),
            Kind::Entity(_) if !self.is_automatic(expression) => self.value_of(expression),
            Kind::Conditional => {
                let chosen = parts[if self.is_true(parts[0])? { 1 } else { 2 }];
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
        let (kind, parts) = self.terms.view(expression);
        match kind {
            Kind::Overloads(_) | Kind::Apply => {
                let function = self.only_overload(expression)?;
                self.value_of(function)
            }
            Kind::This => self.this().map(|this| self.pointer_to(parts[0], &this)),
            Kind::Prefix(Operator::AddressOf) => {
                let (ty, operand) = (self.type_of(expression)?, self.only_overload(parts[0])?);
                let is_member = self.terms.kind(ty) == Kind::MemberPointer;
                if is_member || self.decl_of(operand).is_some() && !self.is_automatic(operand) {
                    return Ok(self.terms.intern(Kind::Address, &[ty, operand]));
                }
                match self.locate(operand).if_well_formed()? {
                    Some(place) => Ok(self.pointer_to(ty, &place)),
                    None => self.unsupported("the address of part of an object"),
                }
            }
            Kind::Prefix(Operator::Not) => {
                self.is_true(parts[0]).map(|holds| self.terms.boolean(!holds))
            }
            Kind::Prefix(operator) => {
                let value = self.evaluate(parts[0])?;
                let value = self.scalar(value, None)?;
                self.apply_prefix(operator, value)
            }
            Kind::Postfix(operator) => Ok(self.step(operator, parts[0])?.1),
            Kind::Binary(operator @ (Operator::And | Operator::Or)) => {
                let first = self.is_true(parts[0])?;
                let result = if first == (operator == Operator::Or) {
                    first
                } else {
                    self.is_true(parts[1])?
                };
                Ok(self.terms.boolean(result))
            }
            Kind::Binary(operator) => {
                let (left, right) = (self.evaluate(parts[0])?, self.evaluate(parts[1])?);
                if operator == Operator::Comma {
                    Ok(right)
                } else {
                    self.combine(operator, left, right)
                }
            }
            Kind::Cast(_) => self.initialize(parts[0], parts[1]),
            Kind::Construct { .. } => {
                let braced = self.terms.intern(Kind::Braced, &self.terms.parts(parts[1]));
                self.initialize(parts[0], braced)
            }
            Kind::Keyword(keyword) if !parts.is_empty() => self.compute_keyword(keyword, parts[0]),
            Kind::Requires { .. } => {
                let mut met = true;
                for &requirement in &parts[1..] {
                    met = met && self.is_met(requirement).if_well_formed()? == Some(true);
                }
                Ok(self.terms.boolean(met))
            }
            _ => self.unsupported("this kind of constant expression"),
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
                // There an enumeration stays an `int`, however large its values.
                if self.options.target.is_msvc()
                    && let Some(width) = self.width(ty)?
                {
                    value = width.wrap(value);
                }
                Ok(self.terms.intern(Kind::Integer(value), &[ty]))
            }
            DeclKind::Concept(body) => {
                let satisfied =
                    self.seen_from(Viewpoint::Outside, |sema| sema.satisfied(body, &bindings))?;
                Ok(self.terms.boolean(satisfied))
            }
            _ if matches!(self.terms.kind(object), Kind::Array | Kind::Function(_)) => {
                let pointer = self.decay(object);
                Ok(self.terms.intern(Kind::Address, &[pointer, entity]))
            }
            _ => self.static_place(entity).and_then(|place| self.read(&place)),
        }
    }

    fn initial_value(&mut self, variable: Term) -> Result<Term> {
        let (definition, bindings) = self.definition(variable)?;
        let ty = self.deduced_type(variable).map(|ty| self.referent(ty))?;
        let is_constant = self.qualifiers(ty).contains(Qualifiers::CONST);
        let own = self.decls[definition].variable().filter(|_| is_constant);
        let initializer = match own.map(|own| (own.initializer, own.constant)) {
            Some((Initializer::Value(value), _)) => self.substitute(value, &bindings)?,
            Some((Initializer::None, true)) => self.terms.intern(Kind::Braced, &[]),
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
            Keyword::SizeofExpression | Keyword::AlignofExpression => self.type_of(operand)?,
            Keyword::Noexcept => {
                let throws = self.may_throw(operand)?;
                return Ok(self.terms.boolean(!throws));
            }
            _ => return self.ill_formed("this is not a constant"),
        };
        let layout = self.layout(self.referent(ty))?;
        let is_size = matches!(keyword, Keyword::SizeofType | Keyword::SizeofExpression);
        Ok(self.size_value(if is_size { layout.size } else { layout.alignment }.into()))
    }

    fn is_met(&mut self, requirement: Term) -> Result<bool> {
        match self.terms.view(requirement) {
            (Kind::ExpressionRequirement { noexcept }, parts) => {
                let ty = self.type_of(parts[0])?;
                if noexcept && self.may_throw(parts[0])? {
                    return Ok(false);
                }
                let Some(&constraint) = parts.get(1) else { return Ok(true) };
                let applied = self.apply_constraint(constraint, ty)?;
                Ok(self.integer_value(applied)? != 0)
            }
            (Kind::NestedRequirement, parts) => Ok(self.integer_value(parts[0])? != 0),
            _ => Ok(true),
        }
    }
}
