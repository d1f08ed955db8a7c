//! The symbols of the names in a linker's log.

use std::ops::Range;

use manglescope_frontend::SourceCache;

use crate::convert::convert_with;
use crate::demangled::{Outline, Role};
use crate::log::{Log, Name};
use crate::{
    Bf16, Entity, Error, Label, Language, Mangled, Note, Options, Scheme, Stdlib, Symbol, demangle,
};

/// Each name is mangled alone, so that one which cannot be does not hide the others.
pub(super) fn mangle(log: &Log, options: &Options, library: &mut SourceCache) -> Mangled {
    let mut all = Mangled::default();
    let mut keys = rustc_hash::FxHashSet::default();
    for problem in log.named() {
        let mut own = one(&problem.name, options, library);
        move_to(&mut own, &problem.span, problem.name.text.len());
        own.assumptions.retain(|assumption| keys.insert(assumption.key.clone()));
        all.entities.extend(own.entities);
        all.assumptions.extend(own.assumptions);
        all.notes.extend(own.notes);
        all.errors.extend(own.errors);
    }
    all
}

fn one(name: &Name, options: &Options, library: &mut SourceCache) -> Mangled {
    let (text, whole) = (&*name.text, 0..name.text.len());
    let as_given = |name: String| {
        let symbol = Symbol::new(text.into(), Label::Symbol, Vec::new());
        Mangled::new(vec![Entity::new(name, whole.clone(), vec![symbol])], Vec::new())
    };
    if name.is_symbol() {
        return match demangle(text) {
            Err(Error { message, span, .. }) => {
                let error = Error::new(format!("this symbol is cut or damaged: {message}"), span);
                Mangled::new(Vec::new(), vec![error])
            }
            Ok(name) if (Scheme::of(text) == Some(Scheme::Msvc)) == options.target.is_msvc() => {
                as_given(name)
            }
            Ok(_) => convert_with(text, options, library),
        };
    }
    let outline = Outline::of(text);
    if outline.is_bare() {
        let mut mangled = as_given(text.into());
        let message = "a name with no parameters is a C name, which is not mangled: if C++ \
                       defines it, that needs `extern \"C\"`";
        mangled.notes.push(Note::new(message, whole));
        return mangled;
    }
    if outline.role != Role::Thunk {
        return demangled(text, options, library);
    }
    let mut mangled = demangled(outline.subject, options, library);
    move_to(&mut mangled, &(text.len() - outline.subject.len()..text.len()), outline.subject.len());
    let message = "this is the function that the thunk leads to: the thunk's own symbol also has \
                   an offset in the class, such as `Thn8_` after `_Z`, which its text does not give";
    mangled.notes.push(Note::new(message, whole));
    mangled
}

/// The symbols of what a demangler wrote for one symbol.
pub(crate) fn demangled(text: &str, options: &Options, library: &mut SourceCache) -> Mangled {
    let mut options = options.in_language(Language::Cxx);
    if !options.target.is_msvc() && !Outline::of(text).is_msvc() {
        // The text spells inline namespaces out, so a plain `std::string` is the old ABI's.
        options.stdlib = Some(Stdlib::LibstdcxxOld);
        if text.contains("__bf16") {
            options.bf16 = Some(Bf16::Vendor);
        } else if text.contains("std::bfloat16_t") {
            options.bf16 = Some(Bf16::Standard);
        }
    }
    let mut mangled = manglescope_frontend::mangle_demangled(text, &options, library);
    // `Foo::count` could also be a type, which no linker asks for.
    mangled.entities.retain(|entity| entity.symbols.iter().all(|own| own.kind != Label::Type));
    mangled
}

/// Moves every position from a text of `length` bytes to its `place` in the log. If that has
/// another length, as with escapes in it, each position becomes the whole place.
fn move_to(mangled: &mut Mangled, place: &Range<usize>, length: usize) {
    let moved = |span: &mut Range<usize>| {
        let shifted = place.start + span.start..place.start + span.end;
        *span = if place.len() == length { shifted } else { place.clone() };
    };
    for entity in &mut mangled.entities {
        moved(&mut entity.span);
        let links = entity.symbols.iter_mut().flat_map(|symbol| &mut symbol.links);
        links.for_each(|link| moved(&mut link.text));
    }
    mangled.assumptions.iter_mut().for_each(|assumption| moved(&mut assumption.span));
    mangled.notes.iter_mut().for_each(|note| moved(&mut note.span));
    mangled.errors.iter_mut().for_each(|error| moved(&mut error.span));
}
