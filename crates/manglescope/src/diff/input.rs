//! From what people paste to two symbols.

use super::binding::{Binding, unversioned};
use super::operand::{code, excerpt};
use super::{Refusal, Side, declaration};
use crate::scan::{self, Input, is_address, nm_line};
use crate::{Assumption, Error, Options, Scheme, Stdlib, demangle};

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

/// How many of a linker's errors are offered.
const ERRORS: usize = 20;

enum Reading<'a> {
    /// A mangled symbol or a C name.
    Symbol(Side),
    /// `demangled` text spells inline namespaces out, so mangling it must add none.
    Declaration { source: &'a str, demangled: bool, binding: Binding },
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

/// The C name or demangled text in a line of `nm` or `dumpbin`, if the line has that shape.
pub(super) fn listed_name(line: &str) -> Option<&str> {
    if let Some((_, name)) = nm_line(line) {
        return Some(unversioned(name));
    }
    let mut words = line.split_whitespace();
    let (name, before) = (unversioned(words.next_back()?), words.next_back()?);
    let is_kind =
        before.len() == 1 && before.starts_with(char::is_alphabetic) && words.all(is_address);
    (is_c_name(name) && (is_kind || before == "|" || is_address(before))).then_some(name)
}

/// The part of a line from a linker that names what is missing.
pub(super) fn missing_part(line: &str) -> Option<&str> {
    let after =
        BEFORE_NAME.iter().find_map(|phrase| line.split_once(phrase)).map(|(_, after)| after);
    let line = after.or(line.contains(", referenced from").then_some(line))?;
    Some(
        AFTER_NAME
            .iter()
            .fold(line, |line, phrase| line.split(phrase).next().unwrap_or(line))
            .trim()
            .trim_matches(['`', '\'', '"', '‘', '’']),
    )
}

/// What a linker's messages miss. Where they miss several things, which is taken is an assumption.
fn missing<'a>(input: &'a str, options: &Options) -> (Option<&'a str>, Option<Assumption>) {
    let mut parts = Vec::new();
    for part in input.lines().filter_map(missing_part) {
        if parts.len() < ERRORS && !parts.contains(&part) {
            parts.push(part);
        }
    }
    let alternatives: Vec<_> = (1..=parts.len()).map(|number| number.to_string()).collect();
    let given = options.choices.get("error");
    let index = alternatives.iter().position(|number| Some(number) == given).unwrap_or(0);
    let assumption = (parts.len() > 1).then(|| {
        let compared = code(&excerpt(parts[index]));
        let message = format!("several symbols are missing: only {compared} is compared");
        let mut assumption =
            Assumption::new("error".into(), message, alternatives[index].clone(), 0..0);
        assumption.alternatives = alternatives;
        assumption
    });
    (parts.get(index).copied(), assumption)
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

fn read<'a>(input: &'a str, options: &Options) -> Result<Reading<'a>, Error> {
    let listed = || listed_name(input).filter(|_| !input.trim().contains('\n'));
    let quoted = missing(input, options).0.or_else(listed);
    let text = unversioned(quoted.unwrap_or(input.trim()));
    if text.is_empty() {
        return Err(Error::new("expected a symbol or a declaration", 0..input.len()));
    }
    let symbol = match scan::classify(text) {
        Input::Symbol(range) => Some(&text[range]),
        Input::Log => scan::symbols(text.as_bytes())
            .next()
            .map(|range| &text[range])
            .or_else(|| text.lines().find_map(listed_name).filter(|name| is_c_name(name))),
        Input::Source => Some(text)
            .filter(|text| is_c_name(text))
            .map(|name| name.strip_prefix("__imp_").unwrap_or(name)),
    };
    let Some(symbol) = symbol else {
        let listed = text.lines().find_map(nm_line).map(|(_, name)| unversioned(name));
        let source = listed.filter(|_| !text.contains(';')).unwrap_or(text);
        let (demangled, binding) = (quoted.or(listed).is_some(), Binding::around(input, source));
        return Ok(Reading::Declaration { source, demangled, binding });
    };
    let (binding, symbol) = (Binding::around(input, symbol), undecorated(symbol));
    let side = side(symbol).map_err(|error| within(input, symbol, error))?;
    Ok(Reading::Symbol(Side { binding, ..side }))
}

/// Listings of Mach-O files show an underscore that its linker's messages may not.
fn undecorated(symbol: &str) -> &str {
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

/// The symbol of one input. A declaration is mangled to fit `other`.
pub(super) fn one(input: &str, other: Option<&Side>, options: &Options) -> Result<Side, Error> {
    let mut side = match read(input, options)? {
        Reading::Symbol(side) => side,
        // Mangling the text could only add guesses.
        Reading::Declaration { source, demangled: true, binding }
            if let Some(other) = other.filter(|other| other.text == source) =>
        {
            let note = Some("taken for the other side's symbol, which has this text".into());
            Side { binding, note, assumptions: Vec::new(), ..other.clone() }
        }
        Reading::Declaration { source, demangled, binding } => {
            let options = options_beside(other, demangled, options);
            let side = declaration::fitted(source, other, options)
                .map_err(|error| within(input, source, error))?;
            Side { binding, ..side }
        }
    };
    side.assumptions.extend(missing(input, options).1);
    Ok(side)
}

pub(super) fn resolve([a, b]: [&str; 2], options: &Options) -> Result<[Side; 2], Refusal> {
    let blame = |side| move |error| Refusal { side, error };
    read(a, options).map_err(blame(0))?;
    let known = match read(b, options).map_err(blame(1))? {
        Reading::Symbol(side) => Some(side),
        Reading::Declaration { .. } => None,
    };
    let mut first = one(a, known.as_ref(), options).map_err(blame(0))?;
    let second = one(b, Some(&first), options).map_err(blame(1))?;
    // Of two declarations, either may have the guesses.
    if known.is_none() && !first.assumptions.is_empty() {
        first = one(a, Some(&second), options).map_err(blame(0))?;
    }
    Ok([first, second])
}

/// The options for a declaration that is to be looked for in `listing`.
pub(super) fn options_for(listing: &str, options: &Options) -> Options {
    let first =
        scan::symbols(listing.as_bytes()).next().and_then(|range| side(&listing[range]).ok());
    options_beside(first.as_ref(), false, options)
}
