//! Whether a cast is well formed ([expr.cast]), which matters only where failure is an answer.

use manglescope_symbols::model::{Builtin, CastKind};

use super::Sema;
use super::overload::Allowed;
use crate::failure::Result;
use crate::term::Term;

impl Sema<'_> {
    pub(super) fn cast_type(&mut self, kind: CastKind, ty: Term, operand: Term) -> Result<Term> {
        if ty == operand || self.point.trusts_program {
            return Ok(ty);
        }
        if self.is_class(ty) {
            let initializer = self.terms.list(&[operand]);
            return self.constructed_type(ty, initializer);
        }
        if !self.has_own_type(operand) || self.is_castable(kind, operand, ty)? {
            return Ok(ty);
        }
        self.ill_formed(format!("this cannot be cast to `{}`", self.describe(ty)))
    }

    /// Whether a cast to a type that is no class may be well formed.
    fn is_castable(&mut self, kind: CastKind, operand: Term, to: Term) -> Result<bool> {
        let given = self.type_of(operand)?;
        let from = self.value_type(operand)?;
        if self.is_void(to) || matches!(kind, CastKind::Const | CastKind::Reinterpret) {
            return Ok(true);
        }
        let is_reference = self.is_reference(to);
        if self.is_class(from) && !is_reference {
            return self.is_convertible(operand, to, Allowed::Explicit);
        }
        if kind == CastKind::Dynamic {
            let class = self.class_behind(from);
            return Ok(self.has_unknown_members(class)?
                || self.is_polymorphic(class)?
                || self.converts(given, to)?);
        }
        if kind == CastKind::Plain {
            return Ok(!self.is_void(from));
        }
        if self.is_convertible(operand, to, Allowed::Explicit)? {
            return Ok(true);
        }
        // `static_cast` also undoes an implicit conversion.
        let target = self.without_cvref(to);
        if is_reference {
            return self.is_reference_related(target, self.referent(given));
        }
        match self.pointee(from).zip(self.pointee(target)) {
            Some((has, wants)) => Ok(self.is_void(has) || self.is_reference_related(wants, has)?),
            None if self.is_member_pointer(from) => Ok(true),
            None => {
                let is_value = self.is_enum(from) || self.is_arithmetic(from)?;
                let to_value = self.is_enum(target) || self.is_arithmetic(target)?;
                Ok(is_value && to_value || self.has_unknown_members(target)?)
            }
        }
    }

    pub(super) fn is_fit_cast(&mut self, kind: CastKind, to: Term, operand: Term) -> Result<bool> {
        if !self.has_own_type(operand) || self.is_reference(to) {
            return Ok(true);
        }
        let from = self.value_type(operand)?;
        let to = self.unqualified(to);
        Ok(match (kind, self.pointee(from), self.pointee(to)) {
            (CastKind::Const, Some(_), Some(_)) => {
                self.innermost_pointee(from) == self.innermost_pointee(to)
            }
            (CastKind::Const, ..) => self.is_member_pointer(to),
            (CastKind::Reinterpret, Some(has), Some(wants)) => {
                self.qualifiers(wants).contains(self.qualifiers(has))
            }
            (CastKind::Reinterpret, Some(_), None) => {
                // On MSVC targets Clang lets a pointer be cut short: `reinterpret_cast<short>(p)`.
                let target = self.options.target;
                let bits =
                    if target.is_msvc() { 8 } else { 8 * target.size_of(Builtin::Nullptr) as u32 };
                !self.is_enum(to) && self.width(to)?.is_some_and(|width| width.bits >= bits)
            }
            (CastKind::Reinterpret, None, _) => {
                !self.is_class(from) && !self.is_floating(from) && !self.is_floating(to)
            }
            _ => true,
        })
    }

    fn innermost_pointee(&mut self, mut ty: Term) -> Term {
        while let Some(pointee) = self.pointee(ty) {
            ty = pointee;
        }
        let ty = self.unqualified(ty);
        self.canonical(ty)
    }
}
