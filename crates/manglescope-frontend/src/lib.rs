//! The front end for C++, CUDA, HIP, OpenCL C and SYCL.
//!
//! `text` makes tokens, `parse` declares what they say in `sema`, `emit` finds everything that has
//! a symbol, and `lower` turns each into the model that the encoders write.

mod body;
mod build;
mod declaration;
mod emit;
mod failure;
mod form;
mod gpu;
mod headers;
mod ir;
mod layout;
mod layout_hints;
mod library;
mod lower;
mod mangled;
mod marks;
mod parse;
mod picture;
mod raise;
mod reading;
mod reuse;
mod selection;
mod sema;
mod sources;
mod term;
mod text;
mod unit;

pub use build::{Builder, Built, FunctionToBuild};
use class_layout::ClassLayout;
pub use headers::{Headers, Storage};
pub use ir::{IrSignature, ir_signatures};
pub use library::vectors::AbiVector;
pub use mangled::{Entity, Mangled, Note, Symbol};
pub use manglescope_vocabulary::layout as class_layout;
pub use manglescope_vocabulary::tokens::{Highlight, highlight};
pub use manglescope_vocabulary::{
    Assumption, Bf16, Label, Language, Linkage, Options, Stdlib, Topic, UnknownValue, target,
};
pub use parse::SourceCache;
use parse::Text;
pub use raise::{Given, Source, raise, source};
use reading::{Looks, Reading};
use reuse::{Findings, Version};
pub use sources::{Place, Sources};
pub use text::{Class, is_keyword, is_type_keyword, pieces};

/// The symbols of a source.
pub fn mangle(source: &str, options: &Options) -> Mangled {
    mangle_with(source, options, &mut SourceCache::default())
}

/// The same, sooner where `cache` has served a like source.
pub fn mangle_with(source: &str, options: &Options, cache: &mut SourceCache) -> Mangled {
    mangle_files(source, &Headers::default(), options, cache)
}

/// The same, with the files that the source includes.
pub fn mangle_files(
    source: &str,
    headers: &Headers,
    options: &Options,
    cache: &mut SourceCache,
) -> Mangled {
    if let Some(message) = options.missing_compiler() {
        return Mangled::new(Vec::new(), vec![manglescope_symbols::Error::new(message, 0..0)]);
    }
    let text = Text::new(source, headers);
    // The named files tell a GPU's source by their looks, just as the source does.
    let named: String = headers.files.iter().filter_map(|path| headers.read(path)).collect();
    let sides = &mut |side: &Options| one_side(text, side, cache);
    if let Some(mangled) =
        gpu::mangle(if named.is_empty() { source } else { &named }, options, sides)
    {
        return mangled;
    }
    let mut mangled = one_side(text, options, cache);
    if options.language.is_sycl() {
        emit::compare_sides(&mut mangled, options, |other| one_side(text, other, cache));
    }
    mangled
}

/// The layout of each class that a source defines, and what else its reading gave.
pub fn lay_out(
    source: &str,
    headers: &Headers,
    options: &Options,
    cache: &mut SourceCache,
) -> (Vec<ClassLayout>, Mangled) {
    with_parsed(Text::new(source, headers), options, cache, |mut sema, mut unit| {
        let layouts = picture::all(&mut sema, &unit);
        unit.roots.clear();
        (layouts, Mangled { notes: Vec::new(), ..selection::listed(sema, unit).0 })
    })
}

/// The layout of the class that is defined around a byte, or whose member is declared there.
pub fn lay_out_at(
    source: &str,
    offset: usize,
    headers: &Headers,
    options: &Options,
    cache: &mut SourceCache,
) -> Option<ClassLayout> {
    with_parsed(Text::new(source, headers), options, cache, |mut sema, unit| {
        picture::around(&mut sema, &unit, offset)
    })
}

/// The symbols of a text that is known to be a demangler's, such as a name in a linker's message.
pub fn mangle_demangled(source: &str, options: &Options, cache: &mut SourceCache) -> Mangled {
    let headers = Headers::default();
    let text = Text { reading: Some(Reading::Demangled), ..Text::new(source, &headers) };
    read(text, options, cache).0
}

fn one_side(text: Text, options: &Options, cache: &mut SourceCache) -> Mangled {
    reading::chosen_or_likelier(text.source.len(), options, |reading| {
        read(Text { reading, ..text }, options, cache)
    })
}

fn read(text: Text, options: &Options, cache: &mut SourceCache) -> (Mangled, Looks) {
    if let Some(mangled) = read_edit(text, options, cache) {
        return (mangled, Looks::OnlySource);
    }
    let (mangled, looks, findings) = parse_and_emit(text, options, cache);
    cache.versions.keep(Version::of(text.source, options, findings, &mangled));
    (mangled, looks)
}

/// Reads only what an edit of the last source can have changed, if that can be told.
fn read_edit(text: Text, options: &Options, cache: &mut SourceCache) -> Option<Mangled> {
    let edit = cache.versions.take_edit(text.source, options)?;
    let (mut mangled, _, findings) =
        parse_and_emit(Text { edit: Some(&edit), ..text }, options, cache);
    if findings.skipped != edit.skippable_count() {
        return None;
    }
    let partial = Version::of(text.source, options, findings, &mangled)?;
    cache.versions.keep(Some(edit.complete(partial, &mut mangled)?));
    Some(mangled)
}

fn parse_and_emit(
    text: Text,
    options: &Options,
    cache: &mut SourceCache,
) -> (Mangled, Looks, Findings) {
    with_parsed(text, options, cache, |sema, unit| {
        let looks = unit.looks;
        let (mangled, findings) = selection::listed(sema, unit);
        (mangled, looks, findings)
    })
}

/// A source that chooses the other ABI of libstdc++ by its macro is read again with that.
fn with_parsed<T>(
    text: Text,
    options: &Options,
    cache: &mut SourceCache,
    work: impl FnOnce(sema::Sema, unit::Unit) -> T,
) -> T {
    let (sema, unit) = parse::parse(text, options, cache);
    let is_other_abi = |wanted| {
        matches!(
            (options.effective_stdlib(), wanted),
            (Stdlib::Libstdcxx, Stdlib::LibstdcxxOld) | (Stdlib::LibstdcxxOld, Stdlib::Libstdcxx)
        )
    };
    if unit.stdlib.is_some_and(is_other_abi) {
        let mut options = options.clone();
        options.stdlib = unit.stdlib;
        let (sema, unit) = parse::parse(text, &options, cache);
        return work(sema, unit);
    }
    work(sema, unit)
}
