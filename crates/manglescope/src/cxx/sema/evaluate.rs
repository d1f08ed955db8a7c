//! Constant expressions.

use super::Sema;
use crate::cxx::declaration::{DeclKind, Initializer, Origin, Returned};
use crate::cxx::failure::{Recover, Result};
use crate::cxx::term::{Holds, Kind, Term};
use crate::model::{Builtin, Keyword, Operator, PointerKind, Qualifiers};

impl Sema<'_> {
    pub fn integer_value(&mut self, expression: Term) -> Result<i128> {
        let value = self.evaluate(expression)?;
        match self.terms.kind(value) {
            Kind::Integer(value) => Ok(value),
            Kind::Aggregate => self.unsupported("converting an object to an integer in a constant"),
            _ => self.ill_formed("an integer constant is needed here"),
        }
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
            (Kind::Address, parts) => Ok(self.terms.intern(Kind::Address, &[ty, parts[1]])),
            _ => self.unsupported("a reference argument that is not a name"),
        }
    }

    pub fn evaluate(&mut self, expression: Term) -> Result<Term> {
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
            Kind::Integer(_) | Kind::Float(_) | Kind::Null | Kind::Address | Kind::Aggregate => {
                Ok(expression)
            }
            Kind::Spelled { .. } => self.evaluate(parts[0]),
            Kind::Entity(_) => self.value_of(expression),
            Kind::Overloads(_) | Kind::Apply => {
                let function = self.only_overload(expression)?;
                self.value_of(function)
            }
            Kind::Prefix(Operator::AddressOf) => {
                let parts = [self.type_of(expression)?, self.only_overload(parts[0])?];
                if self.decl_of(parts[1]).is_none() {
                    return self.unsupported("the address of part of an object");
                }
                Ok(self.terms.intern(Kind::Address, &parts))
            }
            Kind::Prefix(operator) => self.compute_prefix(operator, parts[0]),
            Kind::Binary(operator) => self.compute_binary(operator, parts[0], parts[1]),
            Kind::Conditional => {
                let chosen = parts[if self.integer_value(parts[0])? != 0 { 1 } else { 2 }];
                let ty = self.type_of(expression)?;
                self.initialize(self.referent(ty), chosen)
            }
            Kind::Cast(_) => self.initialize(parts[0], parts[1]),
            Kind::Construct { .. } => {
                let braced = self.terms.intern(Kind::Braced, &self.terms.parts(parts[1]));
                self.initialize(parts[0], braced)
            }
            Kind::Keyword(keyword) if !parts.is_empty() => self.compute_keyword(keyword, parts[0]),
            Kind::Call { .. } => self.compute_call(expression, parts[1]),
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
        match self.decls[definition].kind.clone() {
            DeclKind::Enumerator(value) => {
                let value = self.substitute(value, &bindings)?;
                let value = self.integer_value(value)?;
                Ok(self.terms.intern(Kind::Integer(value), &[ty]))
            }
            DeclKind::Concept(body) => {
                let satisfied = self.satisfied(body, &bindings)?;
                Ok(self.terms.boolean(satisfied))
            }
            _ if matches!(self.terms.kind(object), Kind::Array | Kind::Function(_)) => {
                let pointer = self.decay(object);
                Ok(self.terms.intern(Kind::Address, &[pointer, entity]))
            }
            DeclKind::Variable(variable) if self.qualifiers(object).contains(Qualifiers::CONST) => {
                match variable.initializer {
                    Initializer::Value(value) => {
                        let value = self.substitute(value, &bindings)?;
                        self.initialize(object, value)
                    }
                    Initializer::NotUnderstood => {
                        self.unsupported(format!("the initializer of `{}`", self.describe(entity)))
                    }
                    Initializer::None => {
                        self.ill_formed(format!("`{}` has no value here", self.describe(entity)))
                    }
                }
            }
            _ => self.ill_formed(format!("`{}` is not a constant", self.describe(entity))),
        }
    }

    /// The value that an object of type `ty` takes from an initializer.
    pub fn initialize(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        let ty = self.unqualified(ty);
        let (kind, elements) = self.terms.view(initializer);
        let assumed = self.declared(ty).is_some_and(|decl| decl.origin == Origin::Assumed);
        let value = match (kind, &*elements) {
            (Kind::Braced, _) if self.is_class(ty) => {
                return self.nested(|sema| sema.aggregate(ty, &elements));
            }
            (Kind::Braced, _)
                if let (Kind::Array, array) = self.terms.view(ty)
                    && let [element, length] = *array =>
            {
                return self.elements(ty, element, length, &elements);
            }
            _ if self.terms.kind(ty) == Kind::Array => {
                return self.unsupported("an array with no braces of its own in a constant");
            }
            (Kind::Braced, []) => self.terms.integer(0, Builtin::Int),
            (Kind::Braced, &[only]) => self.evaluate(only)?,
            _ => self.evaluate(initializer)?,
        };
        let (kind, parts) = self.terms.view(value);
        let is_pointer = matches!(
            self.terms.kind(ty),
            Kind::Pointer(PointerKind::Pointer, _)
                | Kind::MemberPointer
                | Kind::Builtin(Builtin::Nullptr)
        );
        let converted = match (kind, self.width(ty)?) {
            _ if self.same(parts[0], ty) => return Ok(value),
            (_, Some(_))
                if self.builtin_of(ty) == Some(Builtin::Bool) && kind != Kind::Aggregate =>
            {
                Kind::Integer(
                    (!matches!(kind, Kind::Integer(0) | Kind::Float(0) | Kind::Null)).into(),
                )
            }
            (Kind::Integer(value), Some(width)) => Kind::Integer(width.wrap(value)),
            (Kind::Float(bits), Some(width)) => {
                Kind::Integer(width.wrap((f64::from_bits(bits) as i64).into()))
            }
            // A cast is how demanglers write a value of an enumeration.
            (Kind::Integer(_), None) if assumed => kind,
            (Kind::Integer(value), None) if self.is_floating(ty) => {
                self.rounded(value as i64 as f64, ty)
            }
            (Kind::Float(bits), None) if self.is_floating(ty) => {
                self.rounded(f64::from_bits(bits), ty)
            }
            (Kind::Integer(0) | Kind::Null, None) if is_pointer => Kind::Null,
            (Kind::Address, None) if is_pointer => {
                return Ok(self.terms.intern(kind, &[ty, parts[1]]));
            }
            _ if self.is_class(ty) || kind == Kind::Aggregate => {
                return self.unsupported("a user-defined conversion in a constant");
            }
            _ => {
                return self.ill_formed(format!(
                    "this constant does not convert to `{}`",
                    self.describe(ty)
                ));
            }
        };
        Ok(self.terms.intern(converted, &[ty]))
    }

    pub fn rounded(&self, value: f64, ty: Term) -> Kind {
        let single = self.builtin_of(ty) == Some(Builtin::Float);
        Kind::Float(if single { f64::from(value as f32) } else { value }.to_bits())
    }

    fn aggregate(&mut self, ty: Term, mut elements: &[Term]) -> Result<Term> {
        if !self.is_plain_aggregate(ty)? {
            return self.unsupported(format!(
                "a constant of `{}`, which is not a plain struct,",
                self.describe(ty)
            ));
        }
        let mut parts = vec![ty];
        for (field, field_type) in self.fields(ty)? {
            let mut element = self.terms.intern(Kind::Braced, &[]);
            if let Some(Initializer::Value(default)) =
                self.decls[field].variable().map(|own| own.initializer)
            {
                element = self.substitute_within(default, ty)?;
            }
            match elements.first().map(|&first| (first, self.terms.view(first))) {
                Some((_, (Kind::Designated(name), _)))
                    if self.identifier(field) != Some(&self.terms[name]) => {}
                Some((_, (Kind::Designated(_), value))) => {
                    (element, elements) = (value[0], &elements[1..])
                }
                Some((first, _)) => (element, elements) = (first, &elements[1..]),
                None => {}
            }
            parts.push(self.initialize(field_type, element)?);
        }
        if !elements.is_empty() {
            return self.unsupported("leaving out inner braces in a constant");
        }
        Ok(self.terms.intern(Kind::Aggregate, &parts))
    }

    fn compute_prefix(&mut self, operator: Operator, operand: Term) -> Result<Term> {
        let value = self.evaluate(operand)?;
        let (kind, parts) = self.terms.view(value);
        let ty = self.promoted(parts[0])?;
        let result = match (operator, kind) {
            (Operator::Not, Kind::Integer(value)) => return Ok(self.terms.boolean(value == 0)),
            (Operator::Plus, Kind::Integer(value)) => value,
            (Operator::Negate, Kind::Integer(value)) => value.wrapping_neg(),
            (Operator::Complement, Kind::Integer(value)) => !value,
            (Operator::Negate, Kind::Float(bits)) => {
                return Ok(self.terms.intern(Kind::Float(bits ^ 1 << 63), &[ty]));
            }
            _ => return self.unsupported(format!("`{}` in a constant", operator.spelling())),
        };
        let result = self.terms.integer(result, Builtin::Int128);
        self.initialize(ty, result)
    }

    fn compute_binary(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        match operator {
            Operator::And | Operator::Or => {
                let first = self.integer_value(left)? != 0;
                let result = if first == (operator == Operator::Or) {
                    first
                } else {
                    self.integer_value(right)? != 0
                };
                return Ok(self.terms.boolean(result));
            }
            Operator::Comma => return self.evaluate(right),
            Operator::Dot => return self.compute_field(left, right),
            _ => {}
        }
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        let [left_type, right_type] = [left, right].map(|value| self.terms.parts(value)[0]);
        let shifts = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let ty = if shifts {
            self.promoted(left_type)?
        } else {
            self.common_type(left_type, right_type)?
        };
        let (left, right) = (self.initialize(ty, left)?, self.initialize(ty, right)?);
        let (Kind::Integer(left), Kind::Integer(right)) =
            (self.terms.kind(left), self.terms.kind(right))
        else {
            return self.unsupported("arithmetic on constants that are not integers");
        };
        let shift = u32::try_from(right).ok();
        let result = match operator {
            Operator::Add => Some(left.wrapping_add(right)),
            Operator::Subtract => Some(left.wrapping_sub(right)),
            Operator::Multiply => Some(left.wrapping_mul(right)),
            Operator::Divide => left.checked_div(right),
            Operator::Remainder => left.checked_rem(right),
            Operator::BitAnd => Some(left & right),
            Operator::BitOr => Some(left | right),
            Operator::BitXor => Some(left ^ right),
            Operator::ShiftLeft => shift.and_then(|shift| left.checked_shl(shift)),
            Operator::ShiftRight => shift.and_then(|shift| left.checked_shr(shift)),
            Operator::Equal => return Ok(self.terms.boolean(left == right)),
            Operator::NotEqual => return Ok(self.terms.boolean(left != right)),
            Operator::Less => return Ok(self.terms.boolean(left < right)),
            Operator::Greater => return Ok(self.terms.boolean(left > right)),
            Operator::LessEqual => return Ok(self.terms.boolean(left <= right)),
            Operator::GreaterEqual => return Ok(self.terms.boolean(left >= right)),
            _ => return self.unsupported(format!("`{}` in a constant", operator.spelling())),
        };
        let Some(result) = result else {
            return self.ill_formed("this divides by zero or shifts too far");
        };
        let result = self.terms.integer(result, Builtin::Int128);
        self.initialize(ty, result)
    }

    fn compute_field(&mut self, object: Term, member: Term) -> Result<Term> {
        let object = self.evaluate(object)?;
        if let ((Kind::Aggregate, parts), Kind::Segment(name)) =
            (self.terms.view(object), self.terms.kind(member))
            && let Some(index) =
                self.fields(parts[0])?.iter().position(|(id, _)| self.decls[*id].name == name)
        {
            return Ok(parts[index + 1]);
        }
        self.unsupported("this member access in a constant")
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

    fn compute_call(&mut self, call: Term, arguments: Term) -> Result<Term> {
        let function = self.called_function(call)?.unwrap_or(call);
        let (definition, bindings) = self.definition(function)?;
        if self.decls[definition].function().is_some_and(|own| !own.constant) {
            return self.ill_formed(format!("`{}` is not `constexpr`", self.describe(function)));
        }
        let body = self.decls[definition].function().and_then(|own| own.body.as_ref());
        let Some(Returned::Value(returned)) =
            body.filter(|body| body.only_returns).map(|body| body.returned)
        else {
            return self.unsupported("a constant that calls a function with more than a `return`");
        };
        let returned = self.substitute(returned, &bindings)?;
        let arguments = self.terms.parts(arguments);
        let returned = self.pass_arguments(returned, &arguments)?;
        let ty = self.type_of(call)?;
        self.initialize(ty, returned)
    }

    fn pass_arguments(&mut self, expression: Term, arguments: &[Term]) -> Result<Term> {
        self.nested(|sema| match sema.terms.view(expression) {
            (Kind::FunctionParameter(position), ty) => {
                match arguments.get(usize::from(position.index)) {
                    Some(&argument) if !position.pack => {
                        sema.initialize(sema.referent(ty[0]), argument)
                    }
                    _ => sema.unsupported("a default argument or a pack in a constant call"),
                }
            }
            (Kind::Entity(_), _) => Ok(expression),
            (kind, parts) => {
                let parts = parts
                    .iter()
                    .map(|&part| sema.pass_arguments(part, arguments))
                    .collect::<Result<Vec<_>>>()?;
                Ok(sema.terms.intern(kind, &parts))
            }
        })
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

    fn elements(&mut self, ty: Term, element: Term, length: Term, given: &[Term]) -> Result<Term> {
        let (empty, mut parts) = (self.terms.intern(Kind::Braced, &[]), vec![ty]);
        for index in 0..self.integer_value(length)? as usize {
            parts.push(self.nested(|sema| {
                sema.initialize(element, given.get(index).copied().unwrap_or(empty))
            })?);
        }
        Ok(self.terms.intern(Kind::Aggregate, &parts))
    }
}
