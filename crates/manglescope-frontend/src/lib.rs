//! The front end for C++, CUDA, HIP, OpenCL C and SYCL.
//!
//! `text` makes tokens, `parse` declares what they say in `sema`, `emit` finds everything that has
//! a symbol, and `lower` turns each into the model that the encoders write.

mod body;
mod build;
mod declaration;
mod emit;
mod failure;
#[allow(dead_code)]
mod form;
mod gpu;
mod ir;
mod layout;
mod layout_hints;
mod library;
mod lower;
mod mangled;
mod parse;
mod raise;
mod reading;
mod sema;
mod term;
mod text;
mod unit;

pub use build::{Builder, Built, FunctionToBuild};
pub use gpu::kernel_platform;
pub use ir::{IrSignature, ir_signatures};
pub use mangled::{Assumption, Entity, Mangled, Note, Symbol};
pub use manglescope_vocabulary::tokens::{Highlight, highlight};
pub use manglescope_vocabulary::{
    Bf16, Label, Language, Options, Stdlib, Topic, UnknownValue, target,
};
pub use parse::LibraryCache;
pub use raise::{Given, Source, raise, source};
use reading::{Looks, Reading};
pub use text::{Class, is_keyword, is_type_keyword, pieces};

/// The symbols of a source.
pub fn mangle(source: &str, options: &Options) -> Mangled {
    mangle_with(source, options, &mut LibraryCache::default())
}

/// The same, sooner where `cache` has served a like source.
pub fn mangle_with(source: &str, options: &Options, cache: &mut LibraryCache) -> Mangled {
    if let Some(message) = options.missing_compiler() {
        return Mangled::new(Vec::new(), vec![manglescope_symbols::Error::new(message, 0..0)]);
    }
    if let Some(mangled) = gpu::mangle(source, options, &mut |side| one_side(source, side, cache)) {
        return mangled;
    }
    let mut mangled = one_side(source, options, cache);
    if options.language.is_sycl() {
        emit::compare_sides(&mut mangled, options, |other| one_side(source, other, cache));
    }
    mangled
}

/// The symbols of a text that is known to be a demangler's, such as a name in a linker's message.
pub fn mangle_demangled(text: &str, options: &Options, cache: &mut LibraryCache) -> Mangled {
    read_as(Some(Reading::Demangled), text, options, cache).0
}

fn one_side(source: &str, options: &Options, cache: &mut LibraryCache) -> Mangled {
    reading::chosen_or_likelier(source.len(), options, |reading| {
        read_as(reading, source, options, cache)
    })
}

fn read_as(
    reading: Option<Reading>,
    source: &str,
    options: &Options,
    cache: &mut LibraryCache,
) -> (Mangled, Looks) {
    let (sema, unit) = parse::parse(source, reading, options, cache);
    let looks = unit.looks;
    let is_other_abi = |wanted| {
        matches!(
            (options.effective_stdlib(), wanted),
            (Stdlib::Libstdcxx, Stdlib::LibstdcxxOld) | (Stdlib::LibstdcxxOld, Stdlib::Libstdcxx)
        )
    };
    if unit.stdlib.is_some_and(is_other_abi) {
        let mut options = options.clone();
        options.stdlib = unit.stdlib;
        let (sema, unit) = parse::parse(source, reading, &options, cache);
        return (emit::emit(sema, unit), looks);
    }
    (emit::emit(sema, unit), looks)
}
