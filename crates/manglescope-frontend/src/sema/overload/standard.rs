//! Standard conversions ([conv]), which call no function.

use manglescope_symbols::model::{Builtin, Qualifiers};

use super::sequence::Rank;
use crate::failure::Result;
use crate::form::Form;
use crate::sema::Sema;
use crate::term::Term;

impl Sema<'_> {
    pub(crate) fn is_null_pointer_constant(&self, expression: Term) -> bool {
        let Form::Integer { value: 0, ty } = self.terms.form(expression) else { return false };
        self.builtin_of(ty).is_some_and(|builtin| !matches!(builtin, Builtin::Bool | Builtin::Char))
    }

    /// Between two unqualified types.
    pub(super) fn standard_rank(
        &mut self,
        from: Term,
        to: Term,
        is_null: bool,
    ) -> Result<Option<Rank>> {
        if self.same(from, to) {
            return Ok(Some(Rank::Identity));
        }
        let is_null = is_null || self.builtin_of(from) == Some(Builtin::Nullptr);
        let converts = match (self.terms.form(from), self.terms.form(to)) {
            (Form::Pointer { pointee: has, .. }, Form::Pointer { pointee: wants, .. }) => {
                return self.pointer_rank(has, wants);
            }
            (
                Form::MemberPointer { class: base, member: has },
                Form::MemberPointer { class: derived, member: wants },
            ) => {
                let fits = self.is_adjustment(has, wants);
                if base == derived {
                    return Ok(fits.then_some(Rank::Adjustment));
                }
                fits && self.is_derived(derived, base)?
            }
            (Form::Atomic { value }, _) => return self.standard_rank(value, to, is_null),
            (_, Form::Atomic { value }) => return self.standard_rank(from, value, is_null),
            (Form::Pointer { .. } | Form::MemberPointer { .. }, Form::Builtin(to)) => {
                to == Builtin::Bool
            }
            (_, Form::Pointer { .. } | Form::MemberPointer { .. })
            | (_, Form::Builtin(Builtin::Nullptr)) => is_null,
            (Form::Complex { .. }, Form::Complex { .. })
            | (Form::Vector { .. }, Form::Vector { .. }) => true,
            (_, Form::Complex { .. } | Form::Vector { .. }) => self.is_arithmetic(from)?,
            _ if self.is_derived(from, to)? => return Ok(Some(Rank::DerivedToBase)),
            _ if self.is_enum(to) || !self.is_arithmetic(from)? || !self.is_arithmetic(to)? => {
                false
            }
            _ if self.is_promotion(from, to)? => return Ok(Some(Rank::Promotion)),
            _ => true,
        };
        Ok(converts.then_some(Rank::Conversion))
    }

    fn is_promotion(&mut self, from: Term, to: Term) -> Result<bool> {
        let builtins = (self.builtin_of(from), self.builtin_of(to));
        Ok(builtins == (Some(Builtin::Float), Some(Builtin::Double))
            || self.promoted(from)? == to
            || self.fixed_underlying(from)? == Some(to))
    }

    fn pointer_rank(&mut self, has: Term, wants: Term) -> Result<Option<Rank>> {
        if self.is_adjustment(has, wants) {
            return Ok(Some(Rank::Adjustment));
        }
        let ((has, present, _), (wants, kept, _)) = (self.split(has), self.split(wants));
        Ok(if !kept.contains(present) {
            None
        } else if self.is_derived(has, wants)? {
            Some(Rank::DerivedToBase)
        } else {
            (self.is_void(wants) && !self.is_function(has)).then_some(Rank::Conversion)
        })
    }

    /// Whether a pointer to `has` becomes one to `wants` by gaining qualifiers ([conv.qual]) or by
    /// losing `noexcept`. `int**` gives `const int* const*` but not `const int**`.
    pub(super) fn is_adjustment(&mut self, mut has: Term, mut wants: Term) -> bool {
        let throwing = self.without_noexcept(has);
        if self.same(throwing, wants) {
            return true;
        }
        let mut is_const_so_far = true;
        loop {
            let ((from, present, _), (to, kept, _)) = (self.split(has), self.split(wants));
            if !kept.contains(present) || kept != present && !is_const_so_far {
                return false;
            }
            is_const_so_far &= kept.contains(Qualifiers::CONST);
            match self.pointee(from).zip(self.pointee(to)) {
                Some(pointees) => (has, wants) = pointees,
                None => return self.same(from, to),
            }
        }
    }
}
