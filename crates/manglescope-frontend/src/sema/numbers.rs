//! The arithmetic types of the target.

use manglescope_symbols::model::{Builtin, Operator};

use super::Sema;
use crate::declaration::{DeclKind, Initializer};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Kind, Term};

/// Signed and unsigned, by rising rank.
pub(super) const RANKS: [[Builtin; 2]; 4] = [
    [Builtin::Int, Builtin::UnsignedInt],
    [Builtin::Long, Builtin::UnsignedLong],
    [Builtin::LongLong, Builtin::UnsignedLongLong],
    [Builtin::Int128, Builtin::UnsignedInt128],
];

#[derive(Clone, Copy)]
pub(crate) struct Width {
    pub bits: u32,
    pub signed: bool,
}

impl Width {
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits.clamp(1, 128);
        if self.signed {
            value << spare >> spare
        } else {
            ((value as u128) << spare >> spare) as i128
        }
    }

    pub(super) fn holds(self, other: Self) -> bool {
        self.bits >= other.bits + u32::from(self.signed && !other.signed)
            && (self.signed || !other.signed)
    }
}

impl Sema<'_> {
    pub fn size_value(&mut self, value: i128) -> Term {
        self.terms.integer(value, self.options.target.size_type())
    }

    pub fn builtin_width(&self, builtin: Builtin) -> Width {
        let target = self.options.target;
        let bits = if builtin == Builtin::Bool { 1 } else { 8 * target.size_of(builtin) as u32 };
        Width { bits, signed: target.is_signed(builtin) }
    }

    /// Of an integer or enumeration type.
    pub fn width(&mut self, ty: Term) -> Result<Option<Width>> {
        let ty = self.underlying(ty)?;
        Ok(match self.terms.form(ty) {
            Form::Builtin(builtin) if builtin.is_integer() => Some(self.builtin_width(builtin)),
            Form::BitInt { signed, bits } => {
                Some(Width { bits: self.integer_value(bits)? as u32, signed })
            }
            _ => None,
        })
    }

    pub fn is_floating(&self, ty: Term) -> bool {
        self.builtin_of(ty).is_some_and(Builtin::is_floating)
    }

    pub fn is_arithmetic(&mut self, ty: Term) -> Result<bool> {
        let scoped = self
            .declared(ty)
            .is_some_and(|decl| matches!(decl.kind, DeclKind::Enum { scoped: true, .. }));
        Ok(!scoped && (self.is_floating(ty) || self.width(ty)?.is_some()))
    }

    pub(super) fn promoted(&mut self, ty: Term) -> Result<Term> {
        let ty = self.underlying(ty)?;
        let small = self
            .builtin_of(ty)
            .filter(|builtin| builtin.is_integer() && !RANKS.as_flattened().contains(builtin));
        let Some(width) = small.map(|builtin| self.builtin_width(builtin)) else { return Ok(ty) };
        let wide = RANKS
            .as_flattened()
            .iter()
            .copied()
            .find(|&wide| self.builtin_width(wide).holds(width));
        Ok(self.terms.builtin(wide.unwrap_or(Builtin::Int)))
    }

    /// The type of an operand of arithmetic. A bit-field is promoted by its width, not by its type.
    pub(super) fn operand_type(&mut self, operand: Term) -> Result<Term> {
        let ty = self.value_type(operand)?;
        let Some(integer) = self.builtin_of(ty).filter(|builtin| builtin.is_integer()) else {
            return Ok(ty);
        };
        let signed = self.builtin_width(integer).signed;
        let Some(bits) = self.bit_field_width(operand)? else { return Ok(ty) };
        let fits = |&wide: &Builtin| self.builtin_width(wide).holds(Width { bits, signed });
        Ok(RANKS[0].into_iter().find(fits).map_or(ty, |wide| self.terms.builtin(wide)))
    }

    pub(super) fn is_bit_field(&mut self, operand: Term) -> Result<bool> {
        Ok(self.bit_field_width(operand)?.is_some())
    }

    fn bit_field_width(&mut self, mut operand: Term) -> Result<Option<u32>> {
        use Operator as Op;
        let field = loop {
            operand = match self.terms.form(operand) {
                Form::Binary { operator: operator @ (Op::Dot | Op::Arrow), left, right } => {
                    break self.accessed_member(operator, left, right)?.1;
                }
                Form::Binary { operator: Op::Comma, right, .. } => right,
                Form::Binary { operator, left, .. } if operator.is_assignment() => left,
                Form::Prefix { operator: Op::Increment | Op::Decrement, operand } => operand,
                Form::Spelled { meaning, .. } => meaning,
                _ => break operand,
            };
        };
        match self.variable_of(field).map(|variable| variable.bits) {
            Some(Initializer::Value(bits)) => {
                let bits = self.substitute_within(bits, field)?;
                Ok(Some(self.integer_value(bits)?.clamp(0, 128) as u32))
            }
            Some(Initializer::NotUnderstood) => self.unsupported("the width of this bit-field"),
            _ => Ok(None),
        }
    }

    /// The usual arithmetic conversions.
    pub(super) fn common_type(&mut self, left: Term, right: Term) -> Result<Term> {
        let (left, right) = (self.promoted(left)?, self.promoted(right)?);
        let (Some(first), Some(second)) = (self.builtin_of(left), self.builtin_of(right)) else {
            let is_vector = |ty| matches!(self.terms.kind(ty), Kind::Vector(_));
            return match (self.terms.form(left), self.terms.form(right)) {
                _ if left == right || is_vector(left) && !is_vector(right) => Ok(left),
                _ if is_vector(right) && !is_vector(left) => Ok(right),
                (Form::Complex { element }, _) => self.common_complex(element, right),
                (_, Form::Complex { element }) => self.common_complex(element, left),
                _ => self.unsupported("arithmetic on mixed extended types"),
            };
        };
        let floating = |builtin: Builtin| {
            builtin
                .is_floating()
                .then(|| (self.options.target.size_of(builtin), builtin == Builtin::LongDouble))
        };
        if first.is_floating() || second.is_floating() {
            return Ok(if floating(first) >= floating(second) { left } else { right });
        }
        let rank = |builtin| RANKS.iter().position(|pair| pair.contains(&builtin)).unwrap_or(0);
        let (high, low) =
            if rank(first) >= rank(second) { (first, second) } else { (second, first) };
        let holds = self.builtin_width(high).holds(self.builtin_width(low));
        Ok(self.terms.builtin(if holds { high } else { RANKS[rank(high)][1] }))
    }

    fn common_complex(&mut self, element: Term, other: Term) -> Result<Term> {
        let other =
            if let Form::Complex { element } = self.terms.form(other) { element } else { other };
        let element = self.common_type(element, other)?;
        Ok(self.terms.intern(Kind::Complex, &[element]))
    }

    /// The type of an integer literal: the first that holds it, from `longs` `l`s up.
    pub fn literal_type(
        &self,
        value: u128,
        longs: usize,
        unsigned: bool,
        decimal: bool,
    ) -> Builtin {
        let allowed = |&ty: &Builtin| {
            let Width { bits, signed } = self.builtin_width(ty);
            (if signed { !unsigned } else { unsigned || !decimal })
                && value >> (bits - u32::from(signed)) == 0
        };
        RANKS[longs.min(2)..3]
            .as_flattened()
            .iter()
            .copied()
            .find(allowed)
            .unwrap_or(Builtin::UnsignedLongLong)
    }
}
