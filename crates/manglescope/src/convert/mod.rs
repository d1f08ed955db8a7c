//! A symbol for another target. Its declaration must first give the symbol back, which proves that
//! raising it has lost nothing.

mod decoded;
mod marks;
mod origin;

use manglescope_frontend::{SourceCache, raise};

pub(crate) use self::decoded::Decoded;
use self::marks::Marks;
pub(crate) use self::origin::{Origin, candidates};
use crate::{Entity, Error, Language, Mangled, Note, Options, Scheme, Stdlib, Symbol};
use manglescope_vocabulary::target::Compiler;

/// The symbol that the same C++ declaration has under `options`, which may be in the other scheme.
///
/// What the symbol does not record, such as a return type, is among the assumptions. If too much is
/// lost, the result has an error that says so.
///
/// ```
/// let windows = manglescope::Options::for_target("x86_64-pc-windows-msvc")?;
/// let converted = manglescope::convert("_Z4drawPKci", &windows);
/// assert!(converted.symbols().eq(["?draw@@YAXPEBDH@Z"]));
/// assert_eq!(converted.assumptions[0].chosen, "void");
/// # Ok::<(), manglescope::UnknownValue>(())
/// ```
pub fn convert(symbol: &str, options: &Options) -> Mangled {
    convert_with(symbol, options, &mut SourceCache::default())
}

pub(crate) fn convert_with(symbol: &str, options: &Options, library: &mut SourceCache) -> Mangled {
    let whole = 0..symbol.len();
    let mut converted = try_convert(symbol, options.in_language(Language::Cxx), library)
        .unwrap_or_else(|error| Mangled::new(Vec::new(), vec![error]));
    for entity in &mut converted.entities {
        entity.span = whole.clone();
        entity.symbols.iter_mut().for_each(|symbol| symbol.links.clear());
    }
    converted.assumptions.iter_mut().for_each(|assumption| assumption.span = whole.clone());
    converted.notes.iter_mut().for_each(|note| note.span = whole.clone());
    crate::mangle::refuse_impossible_choices(&mut converted, options);
    converted
}

/// The default compiler, unless only another can have written the symbol.
pub(crate) fn likely_compiler(symbol: &str, library: &mut SourceCache) -> Compiler {
    let usual = Options::default();
    let decoded = Decoded::new(symbol).ok();
    decoded
        .filter(|own| {
            own.scheme == Scheme::Itanium && own.compiler_dependent(usual.compiler).is_some()
        })
        .and_then(|own| Origin::of(&own, &usual, library).ok())
        .map_or(usual.compiler, |origin| origin.options.compiler)
}

fn try_convert(
    given: &str,
    mut options: Options,
    library: &mut SourceCache,
) -> Result<Mangled, Error> {
    let mut decoded = Decoded::new(given)?;
    let suffix = decoded.suffix.clone();
    let keeps_scheme = (decoded.scheme == Scheme::Msvc) == options.target.is_msvc();
    if keeps_scheme && let Some(older) = decoded.for_older(options.compiler) {
        decoded = Decoded::new(&older)?;
    }
    let (marks, mut notes) = (Marks::of(&decoded), Vec::new());
    if options.stdlib.is_none()
        && marks.library == Some(Stdlib::LibstdcxxOld)
        && options.effective_stdlib() == Stdlib::Libstdcxx
    {
        options.stdlib = marks.library;
        notes.push(
            "the symbol has libstdc++'s old ABI, which is kept unless a library is chosen".into(),
        );
    }

    let may_stay = keeps_scheme && marks.suit(&options);
    let must_stay = may_stay
        && !marks.has_c_class
        && !marks.manages_storage
        && marks.vectors.is_empty()
        && decoded.compiler_dependent(options.compiler).is_none()
        && decoded.is_as_compilers_write();
    let converted = match must_stay {
        true => unchanged(&decoded, &marks, options.compiler),
        false => declared_again(&decoded, &options, library).or_else(|reason| match may_stay {
            true => unchanged(&decoded, &marks, options.compiler),
            false => Err(reason),
        }),
    };
    let mut converted = converted.map_err(|reason| {
        let message = format!("this cannot be shown for {}: {reason}", options.target.name());
        Error::new(message, 0..given.len())
    })?;

    if keeps_scheme {
        let symbols = converted.entities.iter_mut().flat_map(|entity| &mut entity.symbols);
        symbols.for_each(|symbol| symbol.text += &suffix);
    } else if !suffix.is_empty() {
        notes.push(format!("`{suffix}` is left out: it is not part of the C++ name"));
    }
    if marks.has_varying_typedef {
        notes.push("a symbol does not record typedefs: if the source said `size_t`, `int64_t` or `va_list`, the type may be another one here".into());
    }
    converted.notes.extend(notes.into_iter().map(|message: String| Note::new(message, 0..0)));
    Ok(converted)
}

/// The error is why the symbol has no declaration, or why that has no symbol under `options`.
pub(crate) fn declared_again(
    decoded: &Decoded,
    options: &Options,
    library: &mut SourceCache,
) -> Result<Mangled, String> {
    let origin = Origin::of(decoded, options, library)?;
    let mut converted = raise(decoded.given(&origin.options), Some(options), library)?;
    if !origin.is_exact && decoded.scheme == Scheme::Itanium && !options.target.is_msvc() {
        let message = "the given symbol is not in the form that C++ compilers write";
        converted.notes.push(Note::new(message, 0..0));
    }
    if let Some(entity) = converted.entities.first_mut()
        && let Some(index) = entity.symbols.iter().position(|own| own.kind == origin.label)
    {
        entity.symbols[..=index].rotate_right(1);
    }
    Ok(converted)
}

/// A symbol with nothing that depends on the target. It does not say which compiler wrote it, so
/// it is taken for the default one's.
fn unchanged(decoded: &Decoded, marks: &Marks, compiler: Compiler) -> Result<Mangled, String> {
    let symbols = vec![Symbol::new(decoded.symbol.clone(), decoded.label(), Vec::new())];
    let mut kept = Mangled::new(vec![Entity::new(decoded.name(), 0..0, symbols)], Vec::new());
    let mut note = |message: &str| kept.notes.push(Note::new(message, 0..0));
    if let Some(what) = decoded.compiler_dependent(compiler) {
        let doubt = format!("{} may write {what} in another way", compiler.name());
        if compiler != Compiler::default() {
            return Err(doubt);
        }
        note(&format!("kept as given: if another compiler wrote it, {doubt}"));
    }
    if marks.has_vendor_qualifier {
        note("qualifiers are kept as given, though OpenCL's address spaces differ by target");
    }
    if marks.may_be_array {
        note(
            "kept as given: on a 64-bit target this is an array, but on a 32-bit one it may be a pointer",
        );
    }
    if marks.has_offsets {
        note("offsets are kept as given, though a class's layout differs by target");
    }
    Ok(kept)
}
