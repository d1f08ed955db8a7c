//! The intrinsics that only look at the shape of one type.

use manglescope_symbols::model::{Builtin, PointerKind, Qualifiers};

use super::Sema;
use crate::failure::Result;
use crate::form::Form;
use crate::term::Term;

pub(super) const TRANSFORMS: [&str; 14] = [
    "__underlying_type",
    "__remove_reference_t",
    "__remove_const",
    "__remove_volatile",
    "__remove_cv",
    "__remove_cvref",
    "__remove_pointer",
    "__remove_extent",
    "__add_pointer",
    "__add_lvalue_reference",
    "__add_rvalue_reference",
    "__decay",
    "__make_signed",
    "__make_unsigned",
];
pub(super) const SHAPES: [&str; 13] = [
    "__is_void",
    "__is_integral",
    "__is_floating_point",
    "__is_arithmetic",
    "__is_signed",
    "__is_unsigned",
    "__is_pointer",
    "__is_array",
    "__is_reference",
    "__is_lvalue_reference",
    "__is_rvalue_reference",
    "__is_const",
    "__is_volatile",
];

const SIGNS: [[Builtin; 2]; 6] = [
    [Builtin::SignedChar, Builtin::UnsignedChar],
    [Builtin::Short, Builtin::UnsignedShort],
    [Builtin::Int, Builtin::UnsignedInt],
    [Builtin::Long, Builtin::UnsignedLong],
    [Builtin::LongLong, Builtin::UnsignedLongLong],
    [Builtin::Int128, Builtin::UnsignedInt128],
];

impl Sema<'_> {
    pub(super) fn transform(&mut self, name: &str, ty: Term) -> Result<Term> {
        let (bare, qualifiers, space) = self.split(ty);
        match name {
            "__underlying_type" if self.is_enum(ty) => self.underlying_in_memory(ty),
            "__remove_reference_t" => Ok(self.referent(ty)),
            "__remove_const" => Ok(self.qualify_in(bare, qualifiers - Qualifiers::CONST, space)),
            "__remove_volatile" => {
                Ok(self.qualify_in(bare, qualifiers - Qualifiers::VOLATILE, space))
            }
            "__remove_cv" => {
                let others = qualifiers - Qualifiers::CONST - Qualifiers::VOLATILE;
                Ok(self.qualify_in(bare, others, space))
            }
            "__remove_cvref" => self.transform("__remove_cv", self.referent(ty)),
            "__remove_pointer" => Ok(self.pointee(ty).unwrap_or(ty)),
            "__remove_extent" => match self.terms.form(ty) {
                Form::Array { element, .. } => Ok(element),
                _ => Ok(ty),
            },
            "__add_pointer" | "__add_lvalue_reference" | "__add_rvalue_reference"
                if self.has_object_qualifiers(ty) =>
            {
                Ok(ty)
            }
            "__add_pointer" => self.pointer(self.referent(ty), PointerKind::Pointer),
            "__add_lvalue_reference" | "__add_rvalue_reference" if self.is_void(ty) => Ok(ty),
            "__add_lvalue_reference" => self.pointer(ty, PointerKind::LvalueReference),
            "__add_rvalue_reference" => self.pointer(ty, PointerKind::RvalueReference),
            "__decay" => Ok(self.decay(self.referent(ty))),
            "__make_signed" | "__make_unsigned"
                if let Some(width) = self.width(ty)?.filter(|width| width.bits > 1) =>
            {
                let builtin = self.builtin_of(ty);
                let exact = SIGNS.iter().find(|pair| pair.iter().any(|&one| Some(one) == builtin));
                let pair = exact
                    .or_else(|| {
                        SIGNS.iter().find(|pair| self.builtin_width(pair[0]).bits == width.bits)
                    })
                    .unwrap_or(&SIGNS[2]);
                let changed = self.terms.builtin(pair[usize::from(name == "__make_unsigned")]);
                Ok(self.qualify(changed, qualifiers))
            }
            _ => self.ill_formed(format!("`{name}` does not take `{}`", self.describe(ty))),
        }
    }

    pub(super) fn has_shape(&mut self, name: &str, ty: Term) -> bool {
        let integer = self.builtin_of(ty).filter(|builtin| builtin.is_integer());
        let floating = self.is_floating(ty);
        let signed = integer.map(|integer| self.options.target.is_signed(integer));
        match name {
            "__is_void" => self.is_void(ty),
            "__is_integral" => integer.is_some(),
            "__is_floating_point" => floating,
            "__is_arithmetic" => integer.is_some() || floating,
            "__is_signed" => signed == Some(true) || floating,
            "__is_unsigned" => signed == Some(false),
            "__is_pointer" => self.pointee(ty).is_some(),
            "__is_array" => self.is_array(ty),
            "__is_reference" => self.is_reference(ty),
            "__is_lvalue_reference" => {
                self.reference_kind(ty) == Some(PointerKind::LvalueReference)
            }
            "__is_rvalue_reference" => {
                self.reference_kind(ty) == Some(PointerKind::RvalueReference)
            }
            "__is_const" => self.qualifiers(ty).contains(Qualifiers::CONST),
            _ => self.qualifiers(ty).contains(Qualifiers::VOLATILE),
        }
    }

    /// The first integer type of that size that is as signed as `like`.
    pub fn integer_of_size(&mut self, like: Term, bytes: u64) -> Result<Term> {
        match (
            self.width(like)?,
            SIGNS.iter().find(|pair| self.options.target.size_of(pair[0]) == bytes),
        ) {
            (Some(width), Some(pair)) => Ok(self.terms.builtin(pair[usize::from(!width.signed)])),
            _ => self.ill_formed("this `mode` needs an integer type"),
        }
    }
}
