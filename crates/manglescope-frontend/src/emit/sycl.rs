//! SYCL's stable names, and comparing those that a host and its device give one kernel.

use std::ops::Range;

use manglescope_symbols::model::Generated;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Emitter;
use crate::failure::{Recover, Result};
use crate::lower::FileState;
use crate::unit::Root;
use crate::{Entity, Label, Language, Mangled, Note, Options};

impl Emitter<'_> {
    /// The name of a kernel, or of a type that the source asks it for.
    pub(super) fn stable_name(&mut self, root: &Root) -> Result<()> {
        let first = self.entities.len();
        self.write_stable_name(root)?;
        let Some(entity) = self.entities.get(first) else { return Ok(()) };
        let name = &entity.symbols[0].text;
        let ty = self.sema.canonical(root.term);
        if *self.stable_names.entry(name.clone()).or_insert(ty) != ty {
            let message = format!(
                "two types have the name `{name}`, so their kernels collide: Clang does not tell apart the local classes of a function that is not inline. Rename one"
            );
            self.note(message, root.span.clone());
        }
        Ok(())
    }

    /// The name that a class or a lambda would have as a kernel. It is shown as proposed.
    pub(super) fn unasked_stable_name(&mut self, root: &Root) -> Result<()> {
        let first = self.entities.len();
        let errors = self.unit.errors.len();
        self.write_stable_name(root).if_understood()?;
        self.unit.errors.truncate(errors);
        self.entities[first..].iter_mut().for_each(|entity| entity.proposed = true);
        Ok(())
    }

    /// Clang writes each with a mangler of its own, so nothing is counted from one to the next.
    fn write_stable_name(&mut self, root: &Root) -> Result<()> {
        self.file = FileState::default();
        self.entity(root, &|scheme| {
            let (_, name) = scheme.generated(Generated::TypeinfoName, root.term)?;
            Ok(vec![(Label::StableName, name)])
        })
    }
}

pub(crate) fn compare_sides(
    mangled: &mut Mangled,
    options: &Options,
    other_side: impl FnOnce(&Options) -> Mangled,
) {
    let language = match options.language {
        Language::SyclHost => Language::SyclDevice,
        Language::SyclDevice => Language::SyclHost,
        _ => return mangled.notes.push(Note {
            message:
                "this scheme is reconstructed from LLVM's tests of 2020: no current compiler has it"
                    .into(),
            span: 0..0,
        }),
    };
    let mut options = options.clone();
    options.language = language;
    let other = other_side(&options);
    // The instances of a template share a place, so only names that one side lacks are paired.
    let ours: FxHashSet<_> = mangled.entities.iter().map(naming).collect();
    let theirs: FxHashSet<_> = other.entities.iter().map(naming).collect();
    let only_theirs: FxHashMap<_, _> =
        other.entities.iter().rev().map(naming).filter(|named| !ours.contains(named)).collect();
    // Once the source says which are its kernels, the names of other lambdas do not matter.
    let kernels = mangled.entities.iter().filter(|entity| !entity.proposed);
    let kernels: FxHashSet<_> = kernels.map(|entity| naming(entity).1).collect();
    let shifted = mangled
        .entities
        .iter()
        .filter(|entity| kernels.is_empty() || kernels.contains(naming(entity).1))
        .filter(|entity| !theirs.contains(&naming(entity)))
        .find_map(|entity| Some((entity, *only_theirs.get(&naming(entity).0)?)));
    if let Some((entity, there)) = shifted {
        let here = &entity.symbols[0].text;
        let (host, device) =
            if language == Language::SyclDevice { (here, there) } else { (there, here) };
        let message = format!(
            "the host names this `{host}` but the device `{device}`: lambdas are numbered in order, and one side has an extra one, as under `#ifdef __SYCL_DEVICE_ONLY__`. Name the kernel with a class declared outside any lambda, as in `parallel_for<class Name>`"
        );
        mangled.notes.push(Note { message, span: entity.span.clone() });
    }
}

/// An entity's place, and its stable name.
fn naming(entity: &Entity) -> ((&String, &Range<usize>), &String) {
    ((&entity.name, &entity.span), &entity.symbols[0].text)
}
