//! What the names of a NEON vector are made of, in source and in symbols.

use manglescope_symbols::model::Builtin;

use super::Sema;
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Term, VectorKind};

/// `Int`, 8 and 16 for `int8x16_t`.
pub(crate) struct NeonShape {
    pub family: &'static str,
    pub bits: i128,
    pub lanes: i128,
}

impl Sema<'_> {
    pub fn neon_shape(&self, kind: VectorKind, element: Term, length: Term) -> Result<NeonShape> {
        let (family, bits) = match self.terms.form(element) {
            Form::Opaque { .. } => ("Mfloat", 8),
            Form::Builtin(builtin) => {
                let family = match builtin {
                    _ if kind == VectorKind::NeonPolynomial => "Poly",
                    Builtin::BFloat16 => "Bfloat",
                    _ if builtin.is_floating() => "Float",
                    _ if self.options.target.is_signed(builtin) => "Int",
                    _ => "Uint",
                };
                (family, 8 * i128::from(self.options.target.size_of(builtin)))
            }
            _ => return self.ill_formed("a NEON vector needs a fundamental element"),
        };
        let Form::Integer { value: lanes, .. } = self.terms.form(length) else {
            return self.ill_formed("a NEON vector needs a known length");
        };
        Ok(NeonShape { family, bits, lanes })
    }
}
