//! One side of a comparison, from a symbol or from a demangler's text.

use manglescope_frontend::SourceCache;
use manglescope_symbols::foreign::Foreign;

use super::binding::Surroundings;
use super::operand::Operand;
use super::whole;
use crate::demangled::{Outline, Role, Spelling};
use crate::mangle::mangle_demangled;
use crate::scan::{self, Input};
use crate::{Assumption, Error, Options, Scheme, demangle};

/// What is compared for one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    pub symbol: String,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// Where the input was no symbol, how it became one: "mangled for x86_64-linux-gnu".
    pub note: Option<String>,
    /// Whether the input was source, which the options were used for.
    pub is_declaration: bool,
    /// What the input left open.
    pub assumptions: Vec<Assumption>,
    pub(super) surroundings: Surroundings,
    /// Whether the symbol was mangled from a demangler's text, which does not show all of it.
    pub(super) is_from_text: bool,
}

/// `None` for a C name. An Itanium type counts only in the forms that no C name has.
pub(super) fn scheme_of(symbol: &str) -> Option<Scheme> {
    Scheme::of(symbol).or_else(|| {
        (symbol.contains(|c: char| c.is_ascii_digit())
            && Foreign::of(symbol).is_none()
            && matches!(scan::classify(symbol), Input::Symbol(span) if span.start == 0))
        .then(|| Scheme::to_read(symbol))
    })
}

impl Side {
    /// A symbol of any scheme, or a C name.
    pub(crate) fn of_symbol(symbol: &str) -> Result<Self, Error> {
        let text = match scheme_of(symbol) {
            Some(_) => demangle(symbol)?,
            None if Foreign::of(symbol).is_some() => demangle(symbol).unwrap_or(symbol.into()),
            None => symbol.into(),
        };
        Ok(Self { symbol: symbol.into(), text, ..Self::default() })
    }

    /// The text tells its own scheme. What it does not tell is taken from `other`.
    pub(crate) fn of_text(
        text: &str,
        other: Option<&Self>,
        options: &Options,
        library: &mut SourceCache,
    ) -> Result<Self, Error> {
        let outline = Outline::of(text);
        if let Some(other) = other.filter(|other| other.has_text(&outline) && !other.is_static()) {
            return Ok(other.adopted());
        }
        let options = options_for(&outline, other, options);
        let source = if outline.role == Role::Thunk { outline.subject } else { text };
        let offset = text.len() - source.len();
        let mangled = mangle_demangled(source, &options, library);
        if let Some(Error { message, span, .. }) = mangled.errors.first() {
            return Err(Error::new(message, offset + span.start..offset + span.end));
        }
        let Some(symbol) = mangled.symbols().next() else {
            return Err(Error::new("this names nothing that has a symbol", 0..text.len()));
        };
        let mut note = format!("mangled for {}", options.target.triple());
        // A thunk's offsets are not in its text. They take no part in its substitutions.
        let thunk = other.and_then(|other| thunk_prefix(&other.symbol));
        let symbol = match (outline.role, thunk, symbol.strip_prefix("_Z")) {
            (Role::Thunk, Some(prefix), Some(function)) => [prefix, function].concat(),
            (Role::Thunk, ..) => {
                note += ", as the function that the thunk leads to";
                symbol.into()
            }
            _ => symbol.into(),
        };
        let side = Self { note: Some(note), is_from_text: true, ..Self::of_symbol(&symbol)? };
        Ok(side)
    }

    /// Takes the symbol of `other` where nothing that the text shows is different.
    pub(super) fn settled_by(self, other: &Self) -> Self {
        let is_alike = |own: &Self| whole::align(&[own.clone(), other.clone()]).1.is_empty();
        if self.is_from_text && self.symbol != other.symbol && is_alike(&self) {
            Self {
                surroundings: self.surroundings,
                assumptions: self.assumptions,
                ..other.adopted()
            }
        } else {
            self
        }
    }

    fn adopted(&self) -> Self {
        let note = Some("taken for the other side's symbol, which has this text".into());
        Self { symbol: self.symbol.clone(), text: self.text.clone(), note, ..Self::default() }
    }

    fn has_text(&self, outline: &Outline) -> bool {
        let own = Outline::of(&self.text);
        own.role == outline.role
            && !self.symbol.contains('.')
            && Spelling::of(own.subject) == Spelling::of(outline.subject)
    }

    /// Whether the symbol says that its function or variable is `static`.
    pub(crate) fn is_static(&self) -> bool {
        Operand::new(&self.symbol).is_some_and(|operand| whole::is_internal(&operand))
    }

    /// Whether an MSVC symbol has a 32-bit pointer or a convention that only x86 has.
    pub(super) fn is_x86(&self) -> bool {
        fn uses(node: &crate::explain::TreeNode, rule: &str) -> bool {
            node.rule.id == rule || node.children.iter().any(|child| uses(child, rule))
        }
        let has_pointer = self.text.contains(" &") || self.text.contains(" *");
        self.symbol.starts_with('?')
            && (has_pointer || has_x86_convention(&self.text))
            && !uses(&crate::explain::explain(&self.symbol).tree, "msvc-pointer-modifier")
    }
}

fn has_x86_convention(text: &str) -> bool {
    ["__thiscall", "__stdcall", "__fastcall"].iter().any(|word| text.contains(word))
}

/// `_ZThn8_` and the like: one offset or two, each of one number (`h`) or two (`v`).
fn thunk_prefix(symbol: &str) -> Option<&str> {
    let rest = symbol.strip_prefix("_ZT")?;
    let (offsets, mut rest) = rest.strip_prefix('c').map_or((1, rest), |rest| (2, rest));
    for _ in 0..offsets {
        let numbers = if rest.starts_with('h') { 1 } else { rest.starts_with('v').then_some(2)? };
        rest = rest.splitn(numbers + 1, '_').nth(numbers)?;
    }
    Some(&symbol[..symbol.len() - rest.len()])
}

/// The symbol of the function that an Itanium thunk leads to.
pub(crate) fn thunk_target(symbol: &str) -> Option<String> {
    Some(["_Z", &symbol[thunk_prefix(symbol)?.len()..]].concat())
}

/// The options with a target of the given scheme, unless they have one.
pub(super) fn in_scheme(scheme: Scheme, is_x86: bool, options: &Options) -> Options {
    let mut options = options.clone();
    if (scheme == Scheme::Msvc) != options.target.is_msvc() || is_x86 {
        let triple = match scheme {
            Scheme::Itanium => "x86_64-linux-gnu",
            Scheme::Msvc if is_x86 => "i686-pc-windows-msvc",
            Scheme::Msvc => "x86_64-pc-windows-msvc",
        };
        (options.target, options.stdlib) = (triple.parse().unwrap_or(options.target), None);
    }
    options
}

fn options_for(outline: &Outline, other: Option<&Side>, options: &Options) -> Options {
    if !outline.is_msvc() {
        return in_scheme(Scheme::Itanium, false, options);
    }
    // On x86 a member has `__cdecl` only if it is static or variadic.
    let text = outline.subject;
    let has_this = outline.is_surely_member() && outline.is_function() && !text.contains("static ");
    let is_wide = has_this && !text.contains("...");
    let is_x86 = has_x86_convention(text) || !is_wide && other.is_some_and(Side::is_x86);
    in_scheme(Scheme::Msvc, is_x86, options)
}
