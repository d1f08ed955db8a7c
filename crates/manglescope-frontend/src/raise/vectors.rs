//! The vector types that a processor's ABI names, which another target may name otherwise, or lack.

use super::Raiser;
use crate::failure::Result;
use crate::term::Term;

/// Those that MSVC's scheme writes as unions and structs.
pub(super) const INTEL_VECTORS: [&str; 10] = [
    "__m64", "__m128", "__m128i", "__m128d", "__m256", "__m256i", "__m256d", "__m512", "__m512i",
    "__m512d",
];

impl Raiser<'_, '_> {
    pub(super) fn named_vector(&mut self, typedef: &str) -> Result<Term> {
        match self.unit.find_global(typedef)? {
            Some(ty) => Ok(self.unit.canonical(ty)),
            None => {
                let compiler = self.unit.options.compiler.name();
                self.unit.ill_formed(format!("{compiler} has no `{typedef}` there"))
            }
        }
    }
}
