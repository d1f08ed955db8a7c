//! Symbols that stand beside ours in a log, and are not in either scheme of ours.

use crate::explain::{Explanation, Role, Rule, TreeNode};
use crate::{Error, Style};

/// Whose symbol one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// `_ZN…17h…E`, which is also a well-formed Itanium variable.
    RustLegacy,
    /// `_R…`
    RustV0,
    /// `_GLOBAL__I_…` and `_GLOBAL__D_…`
    StaticInitializer,
    D,
    Swift,
    /// GCC before version 3, and cfront.
    Cfront,
    Borland,
    Watcom,
    Sun,
}

/// `17h`, 16 hexadecimal digits and `E`.
const RUST_HASH_BYTES: usize = 20;

impl Foreign {
    pub fn of(symbol: &str) -> Option<Self> {
        Self::demangled(symbol).or_else(|| {
            let plain = symbol.strip_prefix('_').unwrap_or(symbol);
            Some(match symbol.as_bytes() {
                _ if identifiers(plain, "D").or(identifiers(plain, "_D")).is_some() => Self::D,
                _ if identifiers(plain, "$s").or(identifiers(plain, "$S")).is_some() => Self::Swift,
                [b'@', ..] if symbol.contains("$q") => Self::Borland,
                [b'W', b'?', ..] if symbol.contains('$') => Self::Watcom,
                [b'_', b'_', b'1', b'c', b'A'..=b'Z', ..] => Self::Sun,
                _ => cfront_name(symbol).map(|_| Self::Cfront)?,
            })
        })
    }

    /// The kinds that have a text. Every symbol that is demangled passes here, so it is quick.
    #[inline]
    pub(crate) fn demangled(symbol: &str) -> Option<Self> {
        let bytes = symbol.as_bytes();
        match bytes[usize::from(bytes.starts_with(b"__"))..] {
            // The last byte is the hash's `E`, or a digit of a suffix such as `.llvm.4410`.
            [b'_', b'Z', b'N', .., b'0'..=b'9' | b'A'..=b'F'] if has_rust_hash(symbol) => {
                rustc_demangle::try_demangle(symbol).ok().map(|_| Self::RustLegacy)
            }
            [b'_', b'R', b'A'..=b'Z', ..] => {
                rustc_demangle::try_demangle(symbol).ok().map(|_| Self::RustV0)
            }
            [b'_', b'G', ..] => initializer(symbol).map(|_| Self::StaticInitializer),
            _ => None,
        }
    }

    /// The language or the compiler, as it stands in "a symbol of …".
    pub fn name(self) -> &'static str {
        match self {
            Self::RustLegacy | Self::RustV0 => "Rust",
            Self::StaticInitializer => "a file's static initializers",
            Self::D => "D",
            Self::Swift => "Swift",
            Self::Cfront => "GCC 2 or cfront",
            Self::Borland => "Borland C++",
            Self::Watcom => "Watcom C++",
            Self::Sun => "Sun C++",
        }
    }

    /// Whether this is another scheme for C++, rather than another language's.
    pub fn is_cxx(self) -> bool {
        matches!(self, Self::Cfront | Self::Borland | Self::Watcom | Self::Sun)
    }

    /// The function's or the variable's own name, where that is easily seen.
    pub fn own_name(self, symbol: &str) -> Option<String> {
        let plain = symbol.trim_start_matches('_');
        let name = match self {
            Self::RustLegacy | Self::RustV0 => {
                let text = self.text(symbol, Style::NameOnly)?;
                return text.rsplit("::").next().map(Into::into);
            }
            Self::D => identifiers(plain, "D")?,
            Self::Swift => identifiers(plain, plain.get(..2)?)?,
            Self::Cfront => cfront_name(symbol)?,
            Self::Borland => symbol.split("$q").next()?.rsplit('@').next()?,
            Self::Watcom => symbol[2..].split('$').next()?,
            Self::Sun | Self::StaticInitializer => return None,
        };
        Some(name.into())
    }

    /// The text as c++filt has it. The other styles leave out Rust's hashes.
    pub(crate) fn text(self, symbol: &str, style: Style) -> Option<String> {
        match self {
            Self::RustLegacy | Self::RustV0 => {
                let read = rustc_demangle::demangle(symbol);
                Some(if style == Style::Llvm { format!("{read}") } else { format!("{read:#}") })
            }
            Self::StaticInitializer => {
                let (what, key) = initializer(symbol)?;
                let text = key.starts_with("_Z").then(|| crate::demangle(key).ok()).flatten();
                Some(format!("global {what} keyed to {}", text.as_deref().unwrap_or(key)))
            }
            _ => None,
        }
    }

    pub(crate) fn refusal(self, symbol: &str) -> Error {
        let tool = match self {
            Self::D => ": `ddemangle` reads it",
            Self::Swift => ": `swift demangle` reads it",
            _ => "",
        };
        let name = self.name();
        let message =
            format!("this is a symbol of {name}, in neither Itanium's nor MSVC's scheme{tool}");
        Error::new(message, 0..symbol.len())
    }

    /// The whole symbol as one leaf, since the grammar is not ours.
    pub(crate) fn explain(self, symbol: &str) -> Option<Explanation> {
        let text = self.text(symbol, Style::Llvm)?;
        let (rule, meaning) = match self {
            Self::RustLegacy => (&RUST_LEGACY, "a Rust path, and a hash of its crate and types"),
            Self::RustV0 => (&RUST_V0, "a Rust path, with its generic arguments"),
            _ => (&STATIC_INITIALIZER, "the code that runs for one file's variables"),
        };
        let tree = TreeNode::leaf(rule, 0..symbol.len(), meaning.into());
        Some(Explanation { text, ..Explanation::of_tree(tree) })
    }
}

fn has_rust_hash(symbol: &str) -> bool {
    let name = if symbol.ends_with('E') {
        symbol
    } else {
        symbol.rsplit_once("E.").map_or("", |own| &symbol[..=own.0.len()])
    };
    let hash = name.as_bytes().last_chunk::<RUST_HASH_BYTES>();
    matches!(hash, Some([b'1', b'7', b'h', digits @ .., b'E']) if digits.iter().all(u8::is_ascii_hexdigit))
}

/// What a `_GLOBAL__I_` symbol runs, and the name that it is keyed to.
fn initializer(symbol: &str) -> Option<(&'static str, &str)> {
    let rest = symbol.trim_start_matches('_').strip_prefix("GLOBAL__")?;
    let (what, key) = match rest.split_at_checked(2)? {
        ("I_", key) => ("constructors", key),
        ("D_", key) => ("destructors", key),
        _ => return None,
    };
    (!key.is_empty()).then_some((what, key))
}

/// The last of the names that follow `prefix`, each after its length, if there are several.
fn identifiers<'a>(symbol: &'a str, prefix: &str) -> Option<&'a str> {
    let (mut rest, mut last, mut count) = (symbol.strip_prefix(prefix)?, None, 0);
    while let Some((name, after)) = counted(rest) {
        // Swift ends a class, a struct or an enum with a letter.
        let is_type = after.starts_with(['C', 'V', 'O']) && counted(&after[1..]).is_some();
        (rest, last, count) = (&after[usize::from(is_type)..], Some(name), count + 1);
    }
    last.filter(|_| count > 1 && !rest.is_empty())
}

/// A name after its length, and what follows it.
fn counted(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let length = text[..text.len() - rest.len()].parse().ok().filter(|&length| length > 0)?;
    rest.split_at_checked(length)
}

/// `till__Fid` is the function `till`, and `fill__4SiloPCc` the member `Silo::fill`.
fn cfront_name(symbol: &str) -> Option<&str> {
    let (name, signature) = symbol.rsplit_once("__")?;
    let mut rest = match signature.strip_prefix('F') {
        Some(parameters) => Some(parameters).filter(|own| !own.is_empty())?,
        None => counted(signature.strip_prefix('C').unwrap_or(signature))?.1,
    };
    while !rest.is_empty() {
        let code = rest.strip_prefix(|c| "vcsilxfdrbwePRCUSVF".contains(c));
        rest = code.or_else(|| Some(counted(rest)?.1))?;
    }
    Some(name).filter(|name| !name.starts_with("_Z") && !name.trim_matches('_').is_empty())
}

// These belong to no grammar of ours, so `explain::rules` leaves them out.

static RUST_LEGACY: Rule = Rule {
    id: "rust-legacy",
    title: "Rust symbol",
    role: Role::Name,
    production: "_ZN, each step of the path after its length, 17h, a hash, E",
    explanation: "Rust borrows the shape of an Itanium nested name, so that tools for C++ can show it. It records no parameters. The hash stands for the crate and the types, and `$LT$` and `..` stand for `<` and `::`.",
    example: "_ZN4loom4wind17hca1a18720317b3aaE",
    anchor: "",
};

static RUST_V0: Rule = Rule {
    id: "rust-v0",
    title: "Rust symbol",
    role: Role::Name,
    production: "_R, then a path",
    explanation: "Rust's own scheme, called v0. It records the path and its generic arguments, and tells crates of one name apart by a number.",
    example: "_RNvCs7i34yW3KQnq_4loom4wind",
    anchor: "",
};

static STATIC_INITIALIZER: Rule = Rule {
    id: "static-initializer",
    title: "a file's static initializers",
    role: Role::Special,
    production: "_GLOBAL__I_ or _GLOBAL__D_, then a name",
    explanation: "The function that constructs (`I`) or destroys (`D`) the variables of one source file. The name after it only makes the symbol unique: older compilers take the file's first public name.",
    example: "_GLOBAL__I_spool_count",
    anchor: "",
};
