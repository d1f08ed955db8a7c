//! Comparing the names that a SYCL host and its device give one kernel.

use crate::{Language, Mangled, Note, Options};

pub(in crate::cxx) fn compare_sides(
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
    let other = other_side(&Options { language, ..options.clone() });
    let names: rustc_hash::FxHashMap<_, _> = other
        .entities
        .iter()
        .map(|entity| ((&entity.name, &entity.span), &entity.symbols[0].text))
        .collect();
    let shifted = mangled.entities.iter().find_map(|entity| {
        Some((
            entity,
            *names
                .get(&(&entity.name, &entity.span))
                .filter(|name| ***name != entity.symbols[0].text)?,
        ))
    });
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
