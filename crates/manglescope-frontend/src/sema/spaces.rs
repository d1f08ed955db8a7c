//! Execution spaces: which side of a CUDA or HIP program has a function or a variable.

use manglescope_symbols::model::{Placement, Qualifiers};

use super::Sema;
use crate::declaration::{Decl, DeclId, DeclKind};
use crate::form::Form;
use crate::target::Side;
use crate::term::Term;

bitflags::bitflags! {
    /// The specifiers that the declarations of an entity have had. A host function and a device
    /// function may share a signature, and so a symbol. They are one declaration here, unless their
    /// results differ.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Spaces: u8 {
        const HOST = 1;
        /// `__device__`, `__constant__` or `__managed__`.
        const DEVICE = 2;
        const GLOBAL = 4;
        const SHARED = 8;
        /// Some declaration had no specifier.
        const UNMARKED = 16;
    }
}

impl Spaces {
    pub fn of_attribute(name: &str) -> Self {
        match name {
            "host" => Self::HOST,
            "device" | "constant" | "managed" => Self::DEVICE,
            "global" => Self::GLOBAL,
            "shared" => Self::SHARED,
            _ => Self::empty(),
        }
    }
}

impl Sema<'_> {
    /// Records the specifiers of one declaration.
    pub fn add_spaces(&mut self, id: DeclId, spaces: Spaces) {
        if self.options.language.platform().is_some() {
            self.decls.edit(id).spaces |= if spaces.is_empty() { Spaces::UNMARKED } else { spaces };
        }
    }

    fn spaces(&self, entity: Term) -> Spaces {
        self.declared(entity).map_or(Spaces::empty(), |decl| decl.spaces)
    }

    pub fn is_kernel(&self, entity: Term) -> bool {
        self.spaces(entity).contains(Spaces::GLOBAL)
    }

    /// Whether this is a variable of the device that the host has a stand-in for. It has none for
    /// `extern __shared__`, which only names the memory that a launch asks for.
    pub fn has_shadow(&self, entity: Term) -> bool {
        let is_defined = self.variable_of(entity).is_some_and(|variable| variable.defined);
        self.is_device_global(entity) && (is_defined || self.is_registered(entity))
    }

    fn is_device_global(&self, entity: Term) -> bool {
        let variable = self.variable_of(entity);
        variable.is_some_and(|variable| variable.linkage.placement != Some(Placement::Local))
            && self.spaces(entity).intersects(Spaces::DEVICE | Spaces::SHARED)
    }

    /// Whether the host tells the runtime of a shadow. Each block has its own `__shared__` variables.
    pub fn is_registered(&self, variable: Term) -> bool {
        !self.spaces(variable).contains(Spaces::SHARED)
    }

    /// Whether a side may compile an entity. A kernel's code is on the device alone.
    pub fn is_compiled_for(&self, side: Side, entity: Term) -> bool {
        let mut functions = self.lineage(entity).filter(|(_, decl)| decl.function().is_some());
        let is_here = |(term, decl)| self.function_is_for(side, term, decl);
        match (side, self.declared(entity).map(|decl| &decl.kind)) {
            (Side::Host, _) if self.is_device_global(entity) => false,
            (Side::Host, _) => functions.all(is_here),
            (Side::Device, Some(DeclKind::Variable(variable)))
                if variable.linkage.placement != Some(Placement::Local) =>
            {
                // A device may read a constant of the host.
                let is_const = |ty| match self.terms.form(ty) {
                    Form::Qualified { qualifiers, .. } => qualifiers.contains(Qualifiers::CONST),
                    _ => false,
                };
                self.is_device_global(entity)
                    || variable.constant
                    || variable.ty.is_some_and(is_const)
            }
            // A lambda or a local class of a host function can be passed to a kernel.
            (Side::Device, Some(DeclKind::Class(_))) => true,
            (Side::Device, _) => functions.next().is_some_and(is_here),
        }
    }

    /// Whether a call from the place at hand can reach a function. Such a candidate beats all others:
    /// with `__host__ long f(int); __device__ int f(long);`, `f(1)` in a kernel is an `int`.
    pub(super) fn is_on_callers_side(&self, function: Term) -> bool {
        let (Some(compiled), Some(caller), Some(decl)) =
            (self.options.language.side(), self.point.scope, self.declared(function))
        else {
            return true;
        };
        let side = match [Side::Host, Side::Device].map(|side| self.is_compiled_for(side, caller)) {
            [true, false] => Side::Host,
            [false, true] => Side::Device,
            _ => compiled,
        };
        self.is_kernel(function) || self.function_is_for(side, function, decl)
    }

    fn function_is_for(&self, side: Side, function: Term, decl: &Decl) -> bool {
        let marked = decl.spaces - Spaces::UNMARKED;
        let suits_both = decl.function().is_some_and(|function| function.constant)
            || self.defaulted(function).is_from_the_start();
        match side {
            _ if marked.is_empty() && suits_both => true,
            Side::Device => marked.intersects(Spaces::DEVICE | Spaces::GLOBAL),
            Side::Host if marked.contains(Spaces::GLOBAL) => false,
            Side::Host => {
                marked.is_empty() || decl.spaces.intersects(Spaces::HOST | Spaces::UNMARKED)
            }
        }
    }
}
