//! A symbol for another target, by way of its text. The text must first give the symbol back, which
//! proves that it has lost nothing.

use crate::{Bf16, Error, Mangled, Note, Options, Scheme, Stdlib, demangle, mangle};

/// What one standard library has in its names and another does not.
const LIBRARY_MARKS: [&str; 6] =
    ["__cxx11::", "__1::", "__ndk1::", "__fs::", "_V2::", "[abi:cxx11]"];
/// Classes behind a library's typedefs, which no other library has.
const PRIVATE_CLASSES: [&str; 2] = ["std::_", "__gnu_cxx::"];
/// Text that holds none of these has the same Itanium symbol on every target.
const VARYING: [&str; 7] =
    ["std::", "[abi:cxx11]", "__bf16", "long double", "__float128", "__va_list", " vector["];

/// The symbol that the same declaration has under `options`, which may be in the other scheme.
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
    let whole = 0..symbol.len();
    let mut converted = try_convert(symbol, options)
        .unwrap_or_else(|error| Mangled { errors: vec![error], ..Mangled::default() });
    // Positions in the text mean nothing to someone who gave a symbol.
    for entity in &mut converted.entities {
        entity.span = whole.clone();
        entity.symbols.iter_mut().for_each(|symbol| symbol.links.clear());
    }
    converted.assumptions.iter_mut().for_each(|assumption| assumption.span = whole.clone());
    converted.notes.iter_mut().for_each(|note| note.span = whole.clone());
    converted
}

fn try_convert(symbol: &str, options: &Options) -> Result<Mangled, Error> {
    let refuse = |reason: &str| {
        Error::new(
            format!("this cannot be shown for {}: {reason}", options.target.name()),
            0..symbol.len(),
        )
    };
    let text = demangle(symbol)?.replace("std::bfloat16_t", "__bf16");
    let from_msvc = Scheme::of(symbol) == Some(Scheme::Msvc);
    let stays_itanium = !from_msvc && !options.target.is_msvc();
    let Some(origin) = Origin::of(symbol, &text, from_msvc) else {
        if stays_itanium && !VARYING.iter().any(|word| text.contains(word)) {
            return Ok(unchanged(symbol, text));
        }
        return Err(refuse(
            "its text does not say enough to declare it again, as for a lambda, a thunk or a template with dependent types",
        ));
    };
    let mut text = text;
    let changes_library = library_of(&text, from_msvc) != Some(options.effective_stdlib());
    if changes_library {
        text = LIBRARY_MARKS.iter().fold(text, |text, mark| text.replace(mark, ""));
        if PRIVATE_CLASSES.iter().any(|class| text.contains(class)) {
            return Err(refuse("it names a class that is private to its own standard library"));
        }
    }
    // A member's default convention differs between targets, and a 64-bit symbol records no other.
    if from_msvc
        && ["public: ", "protected: ", "private: "].iter().any(|access| text.starts_with(access))
    {
        text = text.replace(if origin.is_32_bit { "__thiscall " } else { "__cdecl " }, " ");
    }
    let mut options = options.clone();
    options.choices.extend(origin.choices);
    let mut converted = mangle(&text, &options);
    if let Some(error) = converted.errors.first() {
        return Err(refuse(&error.message));
    }
    // A bare name gives both a variable and a type.
    let same_kind = converted
        .entities
        .iter()
        .position(|entity| entity.symbols.iter().any(|own| own.label == origin.label));
    converted.entities.drain(..same_kind.unwrap_or(0));
    converted.entities.truncate(1);
    // A symbol names no typedef, so only MSVC has a use for guesses about classes.
    converted.assumptions.retain(|own| match own.key.strip_prefix("kind:") {
        Some(class) => options.target.is_msvc() && (origin.label != "variable" || class != text),
        None => true,
    });
    if let Some(entity) = converted.entities.first_mut()
        && let Some(index) = entity.symbols.iter().position(|own| own.label == origin.label)
    {
        entity.symbols[..=index].rotate_right(1);
    }
    if text.contains("long") || text.contains("__int64") || text.contains("__va_list") {
        let message = "a symbol does not record typedefs: if the source said `size_t`, `int64_t` or `va_list`, the type may be another one here".into();
        converted.notes.push(Note { message, span: 0..0 });
    }
    Ok(converted)
}

fn library_of(text: &str, from_msvc: bool) -> Option<Stdlib> {
    let marks = [
        ("std::__1::", Stdlib::Libcxx),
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

fn unchanged(symbol: &str, name: String) -> Mangled {
    let symbols = vec![crate::Symbol { text: symbol.into(), label: "symbol", links: Vec::new() }];
    Mangled {
        entities: vec![crate::Entity { name, symbols, ..Default::default() }],
        ..Mangled::default()
    }
}

/// What a symbol is, found among those that its own text gives.
struct Origin {
    label: &'static str,
    is_32_bit: bool,
    /// The guesses that had to be overruled.
    choices: Vec<(String, String)>,
}

impl Origin {
    fn of(symbol: &str, text: &str, from_msvc: bool) -> Option<Self> {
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
            let first = mangle(text, &options);
            let pattern =
                first.assumptions.iter().find(|assumption| assumption.key.starts_with("pattern:"));
            let choices: Vec<_> = pattern
                .filter(|_| !first.symbols().any(|own| own == symbol))
                .map(|own| (own.key.clone(), own.alternatives[1].clone()))
                .into_iter()
                .collect();
            options.choices.extend(choices.clone());
            let mangled = if choices.is_empty() { first } else { mangle(text, &options) };
            let label = mangled
                .entities
                .iter()
                .flat_map(|entity| &entity.symbols)
                .find(|own| own.text == symbol)?
                .label;
            Some(Self { label, is_32_bit: triple.starts_with("i686"), choices })
        })
    }
}
