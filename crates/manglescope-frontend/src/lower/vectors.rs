//! The vector types that a processor's ABI names in its own way.

use manglescope_symbols::model::{ItaniumSpelling, List, Node, NodeId};

use super::Lowering;
use crate::failure::Result;
use crate::library::vectors::TargetBuiltin;
use crate::sema::neon::NeonShape;
use crate::target::{Neon, Probe, Support};
use crate::term::{Atom, Term, VectorKind};

impl Lowering<'_, '_> {
    /// Arm's ABIs name a NEON vector as if it were a struct.
    pub(super) fn neon(&mut self, kind: VectorKind, element: Term, length: Term) -> Result<NodeId> {
        let options = self.sema.options;
        let NeonShape { family, bits, lanes } = self.sema.neon_shape(kind, element, length)?;
        let name = match options.target.neon().unwrap_or(Neon::Simd) {
            Neon::Aapcs64 => format!("__{family}{bits}x{lanes}_t"),
            Neon::Simd => format!("__simd{}_{}{bits}_t", bits * lanes, family.to_ascii_lowercase()),
        };
        // GCC for 32-bit Arm writes the 19 letters of `__simd64_bfloat16_t` with a length of 20.
        if let Ok(Support { spelling, .. }) = self.vector_support("bfloat16x4_t")
            && let Some(length) = spelling.strip_suffix(&name)
            && length != name.len().to_string()
        {
            let compiler = options.compiler.name();
            return self.sema.unsupported(format!(
                "{compiler}'s `{spelling}`, which has the wrong length and cannot be demangled,"
            ));
        }
        Ok(self.identifier(&name))
    }

    fn vector_support(&self, family: &str) -> std::result::Result<Support, String> {
        let options = self.sema.options;
        Probe { measured: family, shown: family }.support(options.target.host(), options.compiler)
    }

    fn target_builtin(&self, name: Atom) -> Result<(TargetBuiltin, Support)> {
        let Some(builtin) = TargetBuiltin::named(&self.sema.terms[name]) else {
            return self.sema.unsupported("this kind of type in this scheme");
        };
        match self.vector_support(builtin.family) {
            Ok(support) => Ok((builtin, support)),
            Err(message) => self.sema.ill_formed(message),
        }
    }

    /// A scalable vector or `__mfp8`. The ABI gives a vendor's type a slot, and compilers vary:
    /// in Clang 22 the second of two `svbool_t` is `S_`, and that of two `vbool8_t` is written again.
    pub(super) fn itanium_target_builtin(&mut self, name: Atom) -> Result<NodeId> {
        let (builtin, support) = self.target_builtin(name)?;
        if let Some(name) = builtin.tuple_name() {
            let tuple = self.identifier(name);
            if !support.takes_slot {
                self.nodes.arena.spell(tuple, ItaniumSpelling::StaysOutOfTable);
            }
            return Ok(tuple);
        }
        // The measurement has the capitals of this compiler: `__SVBFloat16_t` before Clang 18.
        let measured = support.spelling.trim_start_matches(|letter| letter != '_');
        let name =
            if measured.eq_ignore_ascii_case(&builtin.name) { measured } else { &builtin.name };
        let takes_slot = support.takes_slot && name != "__mfp8";
        let name = self.nodes.text(name);
        Ok(self.node(Node::VendorType { name, arguments: List::default(), takes_slot }))
    }

    /// The name of the struct that stands for such a type in MSVC's scheme.
    pub(super) fn msvc_target_builtin(&mut self, name: Atom) -> Result<String> {
        let (builtin, support) = self.target_builtin(name)?;
        if support.spelling.starts_with('$') {
            return self.sema.unsupported("the `$_C` code that this compiler has for an SVE type");
        }
        Ok(builtin.name)
    }
}
