//! What OpenCL C adds to the rules for types.

use manglescope_symbols::model::Qualifiers;

use super::Sema;
use crate::Language;
use crate::form::Form;
use crate::target::OpenClSpace;
use crate::term::{AddressSpace, Kind, Term};

impl Sema<'_> {
    pub fn is_opencl(&self) -> bool {
        self.options.language.is_opencl()
    }

    /// A pointee with no address space is generic in 2.0. In 1.2, and in an array, it is private.
    pub fn in_default_space(&mut self, ty: Term, array_parameter: bool) -> Term {
        if !self.is_opencl() || self.address_space(ty).is_some() {
            return ty;
        }
        let generic = self.options.language == Language::OpenCl && !array_parameter;
        self.qualify_in(
            ty,
            Qualifiers::empty(),
            Some(AddressSpace::OpenCl(if generic {
                OpenClSpace::Generic
            } else {
                OpenClSpace::Private
            })),
        )
    }

    /// An image's access is part of its name: `ro`, `wo` or `rw`.
    pub fn with_access(&mut self, ty: Term, access: Option<&str>) -> Term {
        let (Some(access), Form::Opaque { mut name, element, .. }) = (access, self.terms.form(ty))
        else {
            return ty;
        };
        if let Some(image) = self.terms[name].strip_suffix("ro") {
            name = self.terms.atom(&format!("{image}{access}"));
        }
        let writes = element.is_some() && access == "wo";
        self.terms.intern(Kind::Opaque { name, writes }, element.as_slice())
    }
}
