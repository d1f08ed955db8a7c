//! The names that a CUDA or HIP host has for a kernel.

use super::Lowering;
use crate::target::Side;
use crate::term::{Name, Term};

/// Which of its names a kernel is being given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KernelName {
    Own(Term),
    /// That of the host function that launches it.
    Stub(Term),
    /// That of the function which other OpenCL kernels call.
    OpenClStub(Term),
}

const STUB: &str = "__device_stub__";

impl Lowering<'_, '_> {
    /// What goes before an entity's identifier.
    pub(super) fn stub_prefix(&self, entity: Term) -> &'static str {
        match self.kernel_name {
            Some(KernelName::Stub(kernel)) if kernel == entity => STUB,
            Some(KernelName::OpenClStub(kernel)) if kernel == entity => "__clang_ocl_kern_imp_",
            _ => "",
        }
    }

    pub(super) fn itanium_name(&mut self, entity: Term, name: Name) -> Name {
        self.prefixed(self.stub_prefix(entity), name)
    }

    /// In MSVC's scheme a host means the stub wherever it names a kernel: with `__global__ void k()`,
    /// `f<k>` has `$1?__device_stub__k@@YAXXZ`.
    pub(super) fn msvc_name(&mut self, entity: Term, name: Name) -> Name {
        let is_stub = self.sema.options.language.side() == Some(Side::Host)
            && self.sema.is_kernel(entity)
            && self.kernel_name != Some(KernelName::Own(entity));
        self.prefixed(if is_stub { STUB } else { "" }, name)
    }

    fn prefixed(&mut self, prefix: &str, name: Name) -> Name {
        match name {
            Name::Identifier(identifier) if !prefix.is_empty() => {
                let text = format!("{prefix}{}", &self.sema.terms[identifier]);
                self.sema.terms.name(&text)
            }
            _ => name,
        }
    }
}
