//! What a list of parameters tells beyond their types.

use manglescope_symbols::model::{Builtin, List, NodeId, Operator, Qualifiers};

use super::Raiser;
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Name, Term};

/// MSVC's back-references are one digit.
const SLOTS: usize = 10;

impl Raiser<'_, '_> {
    pub(super) fn parameters(&mut self, list: List) -> Result<Vec<Term>> {
        let mut slots: Vec<(NodeId, Term)> = Vec::new();
        let mut parameters = Vec::new();
        let arena = self.arena;
        for &id in &arena[list] {
            if let Some(&(_, ty)) = slots.iter().find(|&&(known, _)| known == id) {
                parameters.push(ty);
                continue;
            }
            let mut ty = self.ty(id)?;
            if self.is_from_msvc() && slots.len() < SLOTS && !self.is_one_letter(ty) {
                if slots.iter().any(|&(_, known)| known == ty) {
                    ty = self.declared_otherwise(ty)?;
                }
                slots.push((id, ty));
            }
            parameters.push(ty);
        }
        Ok(parameters)
    }

    fn is_one_letter(&self, ty: Term) -> bool {
        use Builtin::*;
        let Form::Builtin(builtin) = self.unit.terms.form(ty) else { return false };
        matches!(builtin, Char | SignedChar | UnsignedChar | Short | UnsignedShort)
            || matches!(builtin, Int | UnsignedInt | Long | UnsignedLong)
            || matches!(builtin, Float | Double | LongDouble)
    }

    /// MSVC spells a type again only if it was declared in another way, which decay then hides:
    /// `void f(bool, const bool)` has `_N_N`, and not `_N0`.
    fn declared_otherwise(&mut self, ty: Term) -> Result<Term> {
        let is_const = self.unit.qualifiers(ty).contains(Qualifiers::CONST);
        match self.unit.pointee(ty) {
            Some(function) if self.unit.is_function(function) => Ok(function),
            Some(element) if is_const => self.unit.array(element, None),
            _ => Ok(self.unit.qualify(ty, Qualifiers::CONST)),
        }
    }

    /// The language makes the size that `new` and `delete` take a `size_t`, which differs by target
    /// ([basic.stc.dynamic]). A class's `delete` may be for a placement instead, so it is left alone.
    pub(super) fn with_size_type(&mut self, ty: Term, name: Name, scope: Term) -> Term {
        use Builtin::{UnsignedInt, UnsignedLong, UnsignedLongLong};
        use Operator::{Delete, DeleteArray, New, NewArray};
        let index = match name {
            Name::Operator(New | NewArray) => 0,
            Name::Operator(Delete | DeleteArray) if scope == self.unit.global() => 1,
            _ => return ty,
        };
        let Some(mut prototype) = self.unit.prototype(ty) else { return ty };
        if let Some(size) = prototype.parameters.get_mut(index)
            && let Form::Builtin(UnsignedInt | UnsignedLong | UnsignedLongLong) =
                self.unit.terms.form(*size)
        {
            let size_type = self.unit.options.target.size_type();
            *size = self.unit.terms.builtin(size_type);
        }
        self.unit.intern_function(&prototype)
    }
}
