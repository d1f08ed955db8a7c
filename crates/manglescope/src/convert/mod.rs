//! A symbol for another target, by way of its text. The text must first give the symbol back, which
//! proves that it has lost nothing.

mod decoded;

use self::decoded::Decoded;
use crate::Label;
use crate::{Bf16, Error, Language, Mangled, Note, Options, Scheme, Stdlib, demangle, mangle};
use manglescope_vocabulary::target::Compiler;

/// What one standard library has in its names and another does not.
const LIBRARY_MARKS: [&str; 6] =
    ["__cxx11::", "__1::", "__ndk1::", "__fs::", "_V2::", "[abi:cxx11]"];
/// Classes behind a library's typedefs, which no other library has.
const PRIVATE_CLASSES: [&str; 2] = ["std::_", "__gnu_cxx::"];
/// Text that holds none of these has the same Itanium symbol on every target.
const VARYING: [&str; 7] =
    ["std::", "[abi:cxx11]", "__bf16", "long double", "__float128", "__va_list", " vector["];
/// What demanglers write, and the C++ for it.
const SPELLINGS: [(&str, &str); 5] = [
    ("std::bfloat16_t", "__bf16"),
    ("struct __clang::__bf16", "__bf16"),
    ("struct __clang::_Float16", "_Float16"),
    ("struct __clang::_Half", "__fp16"),
    ("`RTTI Type Descriptor Name'", ""),
];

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
#[inline(never)] // Keeps it out of the page's first download.
pub fn convert(symbol: &str, options: &Options) -> Mangled {
    let whole = 0..symbol.len();
    let mut converted =
        try_convert(symbol, options).unwrap_or_else(|error| Mangled::new(Vec::new(), vec![error]));
    // Positions in the text mean nothing to someone who gave a symbol.
    for entity in &mut converted.entities {
        entity.span = whole.clone();
        entity.symbols.iter_mut().for_each(|symbol| symbol.links.clear());
    }
    converted.assumptions.iter_mut().for_each(|assumption| assumption.span = whole.clone());
    converted.notes.iter_mut().for_each(|note| note.span = whole.clone());
    converted
}

fn try_convert(given: &str, options: &Options) -> Result<Mangled, Error> {
    let decoded = Decoded::new(given)?;
    let (symbol, suffix) = decoded.undecorated(given);
    let older = if options.target.is_msvc() {
        None
    } else {
        Decoded::new(symbol)?.for_older(options.compiler)
    };
    let symbol = older.as_deref().unwrap_or(symbol);
    let text = source_of(demangle(symbol)?);
    let has_typedefs = ["long", "__int64", "__va_list"].iter().any(|word| text.contains(word));
    let options = options.in_language(Language::Cxx);
    let mut converted =
        rewrite(symbol, &Decoded::new(symbol)?, text, options.clone()).map_err(|reason| {
            let message = format!("this cannot be shown for {}: {reason}", options.target.name());
            Error::new(message, 0..given.len())
        })?;
    if !suffix.is_empty() {
        note(&mut converted, &format!("`{suffix}` is left out: it is not part of the C++ name"));
    }
    if has_typedefs {
        note(
            &mut converted,
            "a symbol does not record typedefs: if the source said `size_t`, `int64_t` or `va_list`, the type may be another one here",
        );
    }
    Ok(converted)
}

fn note(converted: &mut Mangled, message: &str) {
    converted.notes.push(Note::new(message, 0..0));
}

fn source_of(text: String) -> String {
    let text = SPELLINGS.iter().fold(text, |text, (written, own)| text.replace(written, own));
    match text.split_once("`RTTI Type Descriptor'") {
        Some((before, after)) => format!("typeinfo for {before}{after}"),
        None => text,
    }
}

/// The error is the reason for refusing.
fn rewrite(
    symbol: &str,
    decoded: &Decoded,
    mut text: String,
    mut options: Options,
) -> Result<Mangled, String> {
    let (from_msvc, to_msvc) = (decoded.scheme == Scheme::Msvc, options.target.is_msvc());
    let Some(origin) = Origin::of(symbol, &text, from_msvc, to_msvc) else {
        if !from_msvc && !to_msvc && !VARYING.iter().any(|word| text.contains(word)) {
            return unchanged(symbol, decoded, text, options.compiler);
        }
        let obstacle = decoded.obstacle().map(|what| format!(", as it has {what}"));
        return Err(format!(
            "its text does not say enough to declare it again{}",
            obstacle.unwrap_or_default()
        ));
    };
    let changes_library = library_of(&text, from_msvc) != Some(options.effective_stdlib());
    if changes_library {
        text = LIBRARY_MARKS.iter().fold(text, |text, mark| text.replace(mark, ""));
        if PRIVATE_CLASSES.iter().any(|class| text.contains(class)) {
            return Err("it names a class that is private to its own standard library".into());
        }
    }
    // A member's default convention differs between targets, and a 64-bit symbol records no other.
    if from_msvc
        && ["public: ", "protected: ", "private: "].iter().any(|access| text.starts_with(access))
    {
        text = text.replace(if origin.is_32_bit { "__thiscall " } else { "__cdecl " }, " ");
    }
    options.choices.extend(origin.choices);
    let mut converted = mangle(&text, &options);
    // Only a virtual destructor has a deleting variant.
    if decoded.is_deleting_destructor()
        && let Some(member) =
            converted.assumptions.iter().find(|own| own.key.starts_with("member:"))
    {
        let key = member.key.clone();
        options.choices.insert(key.clone(), "virtual member".into());
        converted = mangle(&text, &options);
        converted.assumptions.retain(|own| own.key != key);
        note(
            &mut converted,
            "this is the virtual destructor itself: MSVC deletes through a helper, `??_G` or `??_E`",
        );
    }
    if let Some(error) = converted.errors.first() {
        return Err(error.message.clone());
    }
    if from_msvc && !to_msvc {
        note_template_guesses(decoded, &mut converted);
    }
    if !origin.is_exact && !to_msvc {
        note(&mut converted, "the given symbol is not in the form that C++ compilers write");
    }
    // A bare name gives both a variable and a type.
    let same_kind = converted
        .entities
        .iter()
        .position(|entity| entity.symbols.iter().any(|own| own.kind == origin.label));
    converted.entities.drain(..same_kind.unwrap_or(0));
    converted.entities.truncate(1);
    // A symbol names no typedef, so only MSVC has a use for guesses about classes.
    converted.assumptions.retain(|own| match own.key.strip_prefix("kind:") {
        Some(class) => to_msvc && (origin.label != Label::Variable || class != text),
        None => true,
    });
    if let Some(entity) = converted.entities.first_mut()
        && let Some(index) = entity.symbols.iter().position(|own| own.kind == origin.label)
    {
        entity.symbols[..=index].rotate_right(1);
    }
    Ok(converted)
}

/// Itanium records more of a template's parameters than MSVC's scheme does.
fn note_template_guesses(decoded: &Decoded, converted: &mut Mangled) {
    let guesses_std = converted
        .assumptions
        .iter()
        .any(|own| own.key.starts_with("kind:std::") || own.key.starts_with("pattern:"));
    let Some(has_value) = decoded.untyped_values(guesses_std).max() else { return };
    note(
        converted,
        "MSVC's scheme does not show a pack: the templates are taken to have none, or there would be `J…E` around its arguments",
    );
    if has_value {
        note(
            converted,
            "MSVC's scheme does not record a value argument's type: taken as `int` where it fits, though it may be `bool`, `size_t` or an enum",
        );
    }
}

fn library_of(text: &str, from_msvc: bool) -> Option<Stdlib> {
    let marks = [
        ("std::__1::", Stdlib::Libcxx),
        ("std::__2::", Stdlib::Libcxx2),
        ("std::__ndk1::", Stdlib::Ndk),
        ("cxx11", Stdlib::Libstdcxx),
        ("std::_", Stdlib::Libstdcxx),
        ("__gnu_cxx::", Stdlib::Libstdcxx),
    ];
    if from_msvc {
        Some(Stdlib::Msvc)
    } else {
        marks.into_iter().find(|(mark, _)| text.contains(mark)).map(|(_, library)| library)
    }
}

/// An Itanium symbol with nothing that depends on the target. It does not say which compiler wrote
/// it, so it is taken for the default one's.
fn unchanged(
    symbol: &str,
    decoded: &Decoded,
    name: String,
    compiler: Compiler,
) -> Result<Mangled, String> {
    let symbols = vec![crate::Symbol::new(symbol.into(), Label::Symbol, Vec::new())];
    let mut kept = Mangled::new(vec![crate::Entity::new(name, 0..0, symbols)], Vec::new());
    if let Some(what) = decoded.compiler_dependent(compiler) {
        let doubt = format!("{} may write {what} in another way", compiler.name());
        if compiler != Compiler::default() {
            return Err(doubt);
        }
        note(&mut kept, &format!("kept as given: if another compiler wrote it, {doubt}"));
    }
    if decoded.has_vendor_qualifier() {
        note(
            &mut kept,
            "qualifiers are kept as given, though OpenCL's address spaces differ by target",
        );
    }
    Ok(kept)
}

/// What a symbol is, found among those that its own text gives.
struct Origin {
    label: Label,
    is_32_bit: bool,
    /// Whether the text gives the very bytes, and not only their essence.
    is_exact: bool,
    /// The guesses that had to be overruled.
    choices: Vec<(String, String)>,
}

impl Origin {
    fn of(symbol: &str, text: &str, from_msvc: bool, to_msvc: bool) -> Option<Self> {
        let essence = Decoded::essence(symbol, to_msvc);
        let is_it = |own: &str| {
            own == symbol || essence.is_some() && Decoded::essence(own, to_msvc) == essence
        };
        let triples: &[&str] = if from_msvc {
            &["x86_64-pc-windows-msvc", "i686-pc-windows-msvc"]
        } else {
            &["x86_64-linux-gnu"]
        };
        triples.iter().find_map(|triple| {
            let mut options = Options::for_target(triple).ok()?;
            // The text spells inline namespaces out, so the library must add none.
            options.stdlib = (!from_msvc).then_some(Stdlib::LibstdcxxOld);
            options.bf16 = symbol.contains("u6__bf16").then_some(Bf16::Vendor);
            if symbol.contains("LDnE") {
                options.compiler = Compiler::gcc(16);
            }
            let first = mangle(text, &options);
            let pattern =
                first.assumptions.iter().find(|assumption| assumption.key.starts_with("pattern:"));
            let choices: Vec<_> = pattern
                .filter(|_| !first.symbols().any(is_it))
                .map(|own| (own.key.clone(), own.alternatives[1].clone()))
                .into_iter()
                .collect();
            options.choices.extend(choices.clone());
            let mangled = if choices.is_empty() { first } else { mangle(text, &options) };
            let found = mangled
                .entities
                .iter()
                .flat_map(|entity| &entity.symbols)
                .find(|own| is_it(&own.text))?;
            let (is_32_bit, is_exact) = (triple.starts_with("i686"), found.text == symbol);
            Some(Self { label: found.kind, is_32_bit, is_exact, choices })
        })
    }
}
