//! The built-in operators and conversions, on values.

use manglescope_symbols::model::{Builtin, Operator, PointerKind};

use crate::declaration::Origin;
use crate::failure::Result;
use crate::form::Form;
use crate::sema::Sema;
use crate::term::{Kind, Term};

/// `+` for `+=`.
pub(super) fn compounded(assignment: Operator) -> Option<Operator> {
    use Operator as Op;
    let plain = [
        Op::Add,
        Op::Subtract,
        Op::Multiply,
        Op::Divide,
        Op::Remainder,
        Op::BitAnd,
        Op::BitOr,
        Op::BitXor,
        Op::ShiftLeft,
        Op::ShiftRight,
    ];
    plain
        .into_iter()
        .find(|plain| assignment.spelling().strip_suffix('=') == Some(plain.spelling()))
}

fn is_zero(value: Kind) -> bool {
    match value {
        Kind::Float(bits) => f64::from_bits(bits) == 0.0,
        _ => matches!(value, Kind::Integer(0) | Kind::Null),
    }
}

fn compared<T: PartialOrd>(operator: Operator, left: T, right: T) -> Option<bool> {
    Some(match operator {
        Operator::Equal => left == right,
        Operator::NotEqual => left != right,
        Operator::Less => left < right,
        Operator::Greater => left > right,
        Operator::LessEqual => left <= right,
        Operator::GreaterEqual => left >= right,
        _ => return None,
    })
}

impl Sema<'_> {
    /// A value that is no object, as one of type `ty`.
    pub(super) fn convert(&mut self, value: Term, ty: Term) -> Result<Term> {
        let kind = self.terms.kind(value);
        let assumed = self.has_origin(ty, Origin::Assumed);
        let is_pointer = matches!(
            self.terms.kind(ty),
            Kind::Pointer(PointerKind::Pointer, _)
                | Kind::MemberPointer
                | Kind::Builtin(Builtin::Nullptr)
        );
        let is_bool = self.underlying(ty).map(|ty| self.builtin_of(ty))? == Some(Builtin::Bool);
        let converted = match (kind, self.width(ty)?) {
            _ if self.same(self.type_of_value(value), ty) => return Ok(value),
            _ if self.is_void(ty) => Kind::Null,
            _ if is_bool => Kind::Integer((!is_zero(kind)).into()),
            (Kind::Integer(value), Some(width)) => Kind::Integer(width.wrap(value)),
            (Kind::Float(bits), Some(width)) => {
                Kind::Integer(width.wrap(f64::from_bits(bits) as i128))
            }
            // A cast is how demanglers write a value of an enumeration.
            (Kind::Integer(_), None) if assumed => kind,
            (Kind::Integer(value), None) if self.is_floating(ty) => self.rounded(value as f64, ty),
            (Kind::Float(bits), None) if self.is_floating(ty) => {
                self.rounded(f64::from_bits(bits), ty)
            }
            (Kind::Integer(0) | Kind::Null, None) if is_pointer => Kind::Null,
            (Kind::Address | Kind::PointerInto(_), None) if is_pointer => {
                return Ok(self.with_type(value, ty));
            }
            (Kind::Integer(_) | Kind::Float(_), _)
                if matches!(
                    self.terms.kind(ty),
                    Kind::Complex | Kind::Vector(_) | Kind::Atomic
                ) =>
            {
                return self.unsupported(format!("a constant of `{}`", self.describe(ty)));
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

    /// The same pointer as one of another type.
    fn with_type(&mut self, pointer: Term, ty: Term) -> Term {
        let parts = match self.terms.form(pointer) {
            Form::Address { entity, .. } => vec![ty, entity],
            Form::PointerInto { path, .. } => [&[ty], &path[..]].concat(),
            _ => return pointer,
        };
        self.terms.intern(self.terms.kind(pointer), &parts)
    }

    pub fn rounded(&self, value: f64, ty: Term) -> Kind {
        let single = self.builtin_of(ty) == Some(Builtin::Float);
        Kind::Float(if single { f64::from(value as f32) } else { value }.to_bits())
    }

    pub(super) fn apply_prefix(&mut self, operator: Operator, value: Term) -> Result<Term> {
        let ty = self.promoted(self.type_of_value(value))?;
        let result = match (operator, self.terms.kind(value)) {
            (Operator::Plus, Kind::Integer(value)) => value,
            (Operator::Negate, Kind::Integer(value)) => value.wrapping_neg(),
            (Operator::Complement, Kind::Integer(value)) => !value,
            (Operator::Plus, _) => return Ok(value),
            (Operator::Negate, Kind::Float(bits)) => {
                return Ok(self.terms.intern(Kind::Float(bits ^ 1 << 63), &[ty]));
            }
            _ => return self.no_constant(operator),
        };
        let result = self.terms.integer(result, Builtin::Int128);
        self.convert(result, ty)
    }

    pub(super) fn combine(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        let (left, right) = (self.scalar(left, None)?, self.scalar(right, None)?);
        let [left_type, right_type] = [left, right].map(|value| self.type_of_value(value));
        if [left, right]
            .iter()
            .any(|&value| !matches!(self.terms.kind(value), Kind::Integer(_) | Kind::Float(_)))
        {
            return self.combine_pointers(operator, left, right);
        }
        let shifts = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let ty = if shifts {
            self.promoted(left_type)?
        } else {
            self.common_type(left_type, right_type)?
        };
        let (left, right) = (self.convert(left, ty)?, self.convert(right, ty)?);
        match (self.terms.kind(left), self.terms.kind(right)) {
            (Kind::Integer(left), Kind::Integer(right)) => {
                self.combine_integers(operator, left, right, ty)
            }
            (Kind::Float(left), Kind::Float(right))
                if matches!(self.builtin_of(ty), Some(Builtin::Float | Builtin::Double)) =>
            {
                self.combine_floats(operator, f64::from_bits(left), f64::from_bits(right), ty)
            }
            _ => self.unsupported(format!("arithmetic on constants of `{}`", self.describe(ty))),
        }
    }

    fn combine_integers(
        &mut self,
        operator: Operator,
        left: i128,
        right: i128,
        ty: Term,
    ) -> Result<Term> {
        let shift = u32::try_from(right).ok();
        let result = match operator {
            Operator::Add => Some(left.wrapping_add(right)),
            Operator::Subtract => Some(left.wrapping_sub(right)),
            Operator::Multiply => Some(left.wrapping_mul(right)),
            // Such a value is past what `i128` holds.
            _ if (left < 0 || right < 0)
                && self.builtin_of(ty) == Some(Builtin::UnsignedInt128) =>
            {
                return self.no_constant(operator);
            }
            Operator::Divide => left.checked_div(right),
            Operator::Remainder => left.checked_rem(right),
            Operator::BitAnd => Some(left & right),
            Operator::BitOr => Some(left | right),
            Operator::BitXor => Some(left ^ right),
            Operator::ShiftLeft => shift.and_then(|shift| left.checked_shl(shift)),
            Operator::ShiftRight => shift.and_then(|shift| left.checked_shr(shift)),
            _ => return self.verdict(operator, compared(operator, left, right)),
        };
        let Some(result) = result else {
            return self.ill_formed("this divides by zero or shifts too far");
        };
        let result = self.terms.integer(result, Builtin::Int128);
        self.convert(result, ty)
    }

    fn combine_floats(
        &mut self,
        operator: Operator,
        left: f64,
        right: f64,
        ty: Term,
    ) -> Result<Term> {
        let result = match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide if right != 0.0 => left / right,
            _ => return self.verdict(operator, compared(operator, left, right)),
        };
        Ok(self.terms.intern(self.rounded(result, ty), &[ty]))
    }

    fn combine_pointers(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        let is_null = |kind| matches!(kind, Kind::Null | Kind::Integer(0));
        let distance = match (operator, self.terms.kind(left), self.terms.kind(right)) {
            (Operator::Add, _, Kind::Integer(count)) => return self.advanced(left, count),
            (Operator::Add, Kind::Integer(count), _) => return self.advanced(right, count),
            (Operator::Subtract, _, Kind::Integer(count)) => {
                return self.advanced(left, count.wrapping_neg());
            }
            (_, first, second) if is_null(first) || is_null(second) => {
                i128::from(is_null(first) != is_null(second))
            }
            _ if left == right => 0,
            _ => self.distance(right, left)?,
        };
        if operator == Operator::Subtract {
            return Ok(self.terms.integer(distance, self.options.target.difference_type()));
        }
        self.verdict(operator, compared(operator, distance, 0))
    }

    fn verdict(&mut self, operator: Operator, verdict: Option<bool>) -> Result<Term> {
        match verdict {
            Some(verdict) => Ok(self.terms.boolean(verdict)),
            None => self.no_constant(operator),
        }
    }

    fn no_constant(&self, operator: Operator) -> Result<Term> {
        self.unsupported(format!("this `{}` in a constant", operator.spelling()))
    }
}
