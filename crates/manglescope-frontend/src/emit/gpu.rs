//! The symbols that an entity has on one side of a CUDA or HIP program.

use super::Emitter;
use super::listing::{Symbols, Writing};
use crate::Label;
use crate::failure::{Recover, Result};
use crate::lower::{KernelName, Labelled};
use crate::target::{Habit, Platform, Side};
use crate::unit::Root;

/// A device has no run-time type information, and runs no code to initialize a variable.
const HOST_ONLY: [Label; 5] = [
    Label::Typeinfo,
    Label::TypeinfoName,
    Label::Guard,
    Label::ThreadLocalInitializer,
    Label::ThreadLocalWrapper,
];

/// The main symbol alone, under another label.
fn as_one(label: Label, symbols: Vec<Labelled>) -> Vec<Labelled> {
    symbols.into_iter().take(1).map(|(_, symbol)| (label, symbol)).collect()
}

impl Emitter<'_> {
    /// `symbols` gives those that the entity would have in plain C++.
    pub(super) fn entity_on_side(
        &mut self,
        side: Side,
        root: &Root,
        symbols: Symbols,
    ) -> Result<()> {
        let term = root.term;
        let usual = self.usual_writing();
        let is_kernel = self.sema.is_kernel(term);
        if side == Side::Host && is_kernel {
            return self.kernel_on_host(root);
        } else if side == Side::Host && self.sema.has_shadow(term) {
            return self.shadow(root);
        } else if !self.sema.is_compiled_for(side, term) {
            return Ok(());
        }
        // A side has a class's table if it has one of the functions in it.
        let is_class = self.sema.is_class(term);
        let virtuals =
            if is_class { self.sema.virtual_functions(term).if_understood()? } else { None };
        let virtuals = virtuals.unwrap_or_default();
        let has_table = virtuals.is_empty()
            || virtuals.iter().any(|&function| self.sema.is_compiled_for(side, function));
        self.write_entity(root, usual, &|scheme| {
            let mut symbols = symbols(scheme)?;
            if !has_table
                && symbols.iter().any(|(label, _)| matches!(label, Label::Vtable | Label::Vftable))
            {
                symbols.clear();
            }
            symbols.retain(|(label, _)| side == Side::Host || !HOST_ONLY.contains(label));
            Ok(if is_kernel { as_one(Label::Kernel, symbols) } else { symbols })
        })
    }

    /// The host registers a stub under the kernel's Itanium name, which it works out from its own
    /// types. HIP also gives the kernel's host name to a pointer to that stub.
    fn kernel_on_host(&mut self, root: &Root) -> Result<()> {
        let kernel = root.term;
        let options = self.sema.options;
        let first = self.entities.len();
        let is_msvc = options.target.is_msvc();
        let has_handle = options.language.platform() == Some(Platform::Hip)
            && options.compiler.has(Habit::HasKernelHandles);
        let mut names = vec![
            (Label::RegisteredName, false, KernelName::Own(kernel)),
            (Label::DeviceStub, is_msvc, KernelName::Stub(kernel)),
        ];
        // In the Itanium scheme the handle's name is the registered one.
        if has_handle && is_msvc {
            names.push((Label::KernelHandle, true, KernelName::Own(kernel)));
        }
        for (label, is_msvc, name) in names {
            let writing = Writing { is_msvc, kernel_name: Some(name) };
            self.write_entity(root, writing, &|scheme| {
                Ok(as_one(label, scheme.function(kernel)?))
            })?;
        }
        self.join_entities(first);
        Ok(())
    }

    /// The host has a variable of its own, whose address stands for the device's.
    fn shadow(&mut self, root: &Root) -> Result<()> {
        let variable = root.term;
        let usual = self.usual_writing();
        let first = self.entities.len();
        if usual.is_msvc && self.sema.is_registered(variable) {
            self.write_entity(root, Writing { is_msvc: false, ..usual }, &|scheme| {
                Ok(as_one(Label::RegisteredName, scheme.variable(variable)?))
            })?;
        }
        self.write_entity(root, usual, &|scheme| {
            Ok(as_one(Label::Shadow, scheme.variable(variable)?))
        })?;
        self.join_entities(first);
        Ok(())
    }

    /// Makes one entity of those from `first` on.
    fn join_entities(&mut self, first: usize) {
        let others = self.entities.split_off((first + 1).min(self.entities.len()));
        let Some(entity) = self.entities.get_mut(first) else { return };
        for other in others {
            for symbol in other.symbols {
                if entity.symbols.iter().all(|known| known.text != symbol.text) {
                    entity.symbols.push(symbol);
                }
            }
        }
    }
}
