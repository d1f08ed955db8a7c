//! From what people paste to two symbols.

use super::nearest::closest;
use super::{Refusal, Side};
use crate::scan::{self, Input};
use crate::{Error, Mangled, Options, Scheme, Stdlib, demangle, mangle};

/// What linkers and loaders write before the name that they miss.
const BEFORE_NAME: [&str; 6] = [
    "undefined reference to ",
    "undefined symbol: ",
    "undefined symbol ",
    "unresolved external symbol ",
    "Symbol not found: ",
    "cannot locate symbol ",
];
/// What they write after it.
const AFTER_NAME: [&str; 4] =
    [" referenced in ", " referenced by ", ", referenced from", ", version "];

pub(super) enum Reading<'a> {
    /// A mangled symbol or a C name.
    Symbol(Side),
    /// `demangled` text spells inline namespaces out, so mangling it must add none.
    Declaration { source: &'a str, demangled: bool },
}

/// `None` for a C name. An Itanium type counts only in the forms that no C name has.
pub(super) fn scheme_of(symbol: &str) -> Option<Scheme> {
    Scheme::of(symbol).or_else(|| {
        (symbol.contains(|c: char| c.is_ascii_digit())
            && matches!(scan::classify(symbol), Input::Symbol(_)))
        .then(|| Scheme::to_read(symbol))
    })
}

pub(super) fn is_c_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || "_@".contains(c))
        && word.chars().all(|c| c.is_alphanumeric() || "_$@".contains(c))
}

/// The name in a line of `nm` or `dumpbin`, if the line has that shape.
pub(super) fn listed_name(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let (name, before) = (words.next_back()?, words.next_back()?);
    let is_address =
        |word: &str| word.len() >= 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_kind =
        before.len() == 1 && before.starts_with(char::is_alphabetic) && words.all(is_address);
    (is_c_name(name) && (is_kind || before == "|" || is_address(before))).then_some(name)
}

/// The part of a linker's message that names what is missing.
pub(super) fn missing_part(input: &str) -> Option<&str> {
    let after =
        BEFORE_NAME.iter().find_map(|phrase| input.split_once(phrase)).map(|(_, after)| after);
    let line = after
        .or_else(|| input.lines().find(|line| line.contains(", referenced from")))?
        .lines()
        .next()?;
    Some(
        AFTER_NAME
            .iter()
            .fold(line, |line, phrase| line.split(phrase).next().unwrap_or(line))
            .trim()
            .trim_matches(['`', '\'', '"', '‘', '’']),
    )
}

/// Moves an error from `part` to the `input` that it is a slice of.
fn within(input: &str, part: &str, error: Error) -> Error {
    let offset = part.as_ptr().addr() - input.as_ptr().addr();
    Error::new(error.message, error.span.start + offset..error.span.end + offset)
}

pub(super) fn side(symbol: &str) -> Result<Side, Error> {
    let text = if scheme_of(symbol).is_some() { demangle(symbol)? } else { symbol.into() };
    Ok(Side { symbol: symbol.into(), text, ..Side::default() })
}

pub(super) fn read(input: &str) -> Result<Reading<'_>, Error> {
    let missing = missing_part(input);
    let text = missing.unwrap_or(input.trim());
    if text.is_empty() {
        return Err(Error::new("expected a symbol or a declaration", 0..input.len()));
    }
    let symbol = match scan::classify(text) {
        Input::Symbol(range) => Some(&text[range]),
        Input::Log => scan::symbols(text.as_bytes()).next().map(|range| &text[range]),
        Input::Source => Some(text)
            .filter(|text| is_c_name(text))
            .or_else(|| listed_name(text))
            .map(|name| name.strip_prefix("__imp_").unwrap_or(name)),
    };
    let Some(symbol) = symbol else {
        return Ok(Reading::Declaration { source: text, demangled: missing.is_some() });
    };
    let symbol = undecorated(symbol);
    side(symbol).map(Reading::Symbol).map_err(|error| within(input, symbol, error))
}

/// Listings of Mach-O files show an underscore that its linker's messages may not.
pub(super) fn undecorated(symbol: &str) -> &str {
    if symbol.starts_with("__Z") { &symbol[1..] } else { symbol }
}

/// The options for a declaration that is to be compared with `other`.
fn options_beside(other: Option<&Side>, demangled: bool, options: &Options) -> Options {
    let mut options = options.clone();
    if let Some(other) = other
        && let Some(scheme) = scheme_of(&other.symbol)
        && (scheme == Scheme::Msvc) != options.target.is_msvc()
    {
        let triple = match scheme {
            Scheme::Itanium => "x86_64-linux-gnu",
            Scheme::Msvc if is_x86(other) => "i686-pc-windows-msvc",
            Scheme::Msvc => "x86_64-pc-windows-msvc",
        };
        (options.target, options.stdlib) = (triple.parse().unwrap_or(options.target), None);
    }
    if demangled && !options.target.is_msvc() {
        options.stdlib = Some(Stdlib::LibstdcxxOld);
    }
    options
}

/// Whether an MSVC symbol has a 32-bit pointer or a convention that only x86 has.
fn is_x86(side: &Side) -> bool {
    fn uses(node: &crate::explain::TreeNode, rule: &str) -> bool {
        node.rule.id == rule || node.children.iter().any(|child| uses(child, rule))
    }
    let tree = crate::explain::explain(&side.symbol).tree;
    let has_pointer = side.text.contains(" &") || side.text.contains(" *");
    !uses(&tree, "msvc-pointer-modifier")
        && (has_pointer
            || ["__thiscall", "__stdcall", "__fastcall"]
                .iter()
                .any(|word| side.text.contains(word)))
}

impl Reading<'_> {
    /// Of a declaration's symbols, this takes the one nearest to `other`, or else the last entity's.
    pub fn resolve(
        self,
        input: &str,
        other: Option<&Side>,
        options: &Options,
    ) -> Result<Side, Error> {
        let (source, demangled) = match self {
            Self::Symbol(side) => return Ok(side),
            Self::Declaration { source, demangled } => (source, demangled),
        };
        let options = options_beside(other, demangled, options);
        let mangled = mangle(source, &options);
        if let Some(error) = mangled.errors.first() {
            return Err(within(input, source, error.clone()));
        }
        let last = mangled
            .entities
            .last()
            .and_then(|entity| entity.symbols.first())
            .map(|symbol| symbol.text.as_str());
        let nearest = other.and_then(|other| {
            closest(other, mangled.symbols().filter_map(|symbol| side(symbol).ok()))
                .into_iter()
                .next()
        });
        let Some(chosen) = nearest.or_else(|| side(last?).ok()) else {
            return Err(Error::new("this declares nothing that has a symbol", 0..input.len()));
        };
        let Mangled { assumptions, .. } = mangled;
        Ok(Side {
            note: Some(format!("mangled for {}", options.target.triple())),
            assumptions,
            ..chosen
        })
    }
}

pub(super) fn resolve(inputs: [&str; 2], options: &Options) -> Result<[Side; 2], Refusal> {
    let blame = |side| move |error| Refusal { side, error };
    let (a, b) = (read(inputs[0]).map_err(blame(0))?, read(inputs[1]).map_err(blame(1))?);
    let known = if let Reading::Symbol(side) = &b { Some(side) } else { None };
    let a = a.resolve(inputs[0], known, options).map_err(blame(0))?;
    let b = b.resolve(inputs[1], Some(&a), options).map_err(blame(1))?;
    Ok([a, b])
}

/// The options for a declaration that is to be looked for in `listing`.
pub(super) fn options_for(listing: &str, options: &Options) -> Options {
    let first =
        scan::symbols(listing.as_bytes()).next().and_then(|range| side(&listing[range]).ok());
    options_beside(first.as_ref(), false, options)
}
