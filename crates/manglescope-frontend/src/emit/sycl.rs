//! Comparing the names that a SYCL host and its device give one kernel.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Entity, Language, Mangled, Note, Options};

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
        other.entities.iter().rev().map(naming).filter(|own| !ours.contains(own)).collect();
    let shifted = mangled
        .entities
        .iter()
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
