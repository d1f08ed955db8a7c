//! Whether a text is source or was printed by a demangler.
//!
//! Source is read with the help that its writer expects: `vector` is the library's, and an unknown
//! word in capitals may be a macro. A demangler's text means exactly what it says.

use crate::text::{Class, Token, is_keyword, is_type_keyword};
use crate::{Assumption, Mangled, Options, Topic};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Source,
    Demangled,
}

/// What a text's tokens suggest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Looks {
    /// It has what no demangler writes.
    #[default]
    OnlySource,
    /// It starts with an access and has a convention, as MSVC's demanglers write a member.
    OnlyDemangled,
    Likelier(Reading),
}

impl Reading {
    fn words(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Demangled => "a demangler's text",
        }
    }

    fn other(self) -> Self {
        if self == Self::Source { Self::Demangled } else { Self::Source }
    }
}

impl Looks {
    pub fn of(tokens: &[Token]) -> Self {
        if has_what_no_demangler_writes(tokens) {
            Self::OnlySource
        } else if tokens.get(1).is_some_and(|second| second.is(":"))
            && tokens.iter().any(is_convention)
        {
            Self::OnlyDemangled
        } else if has_result_that_a_demangler_omits(tokens) {
            Self::Likelier(Reading::Source)
        } else {
            Self::Likelier(Reading::Demangled)
        }
    }

    pub fn reading(self) -> Reading {
        match self {
            Self::OnlySource => Reading::Source,
            Self::OnlyDemangled => Reading::Demangled,
            Self::Likelier(reading) => reading,
        }
    }
}

/// Reads a text as the user chose, or as it looks. Where the other reading gives other symbols,
/// that is an assumption. `read` takes `None` for "as it looks".
pub(crate) fn chosen_or_likelier(
    length: usize,
    options: &Options,
    mut read: impl FnMut(Option<Reading>) -> (Mangled, Looks),
) -> Mangled {
    let key = Topic::Reading.key("text");
    let choice = options.choices.get(&key);
    let both = [Reading::Source, Reading::Demangled];
    let chosen =
        both.into_iter().find(|reading| choice.is_some_and(|words| words == reading.words()));
    let (mut mangled, looks) = read(chosen);
    let usual = looks.reading();
    if choice.is_none() {
        let is_sure = !matches!(looks, Looks::Likelier(_));
        if is_sure || usual == Reading::Demangled && !mangled.errors.is_empty() {
            return mangled;
        }
        let (other, _) = read(Some(usual.other()));
        if !mangled.errors.is_empty() {
            return other;
        }
        if !other.errors.is_empty() || other.symbols().eq(mangled.symbols()) {
            return mangled;
        }
    }
    let message = match chosen.unwrap_or(usual) {
        Reading::Source => "this is read as source, where names may be shortened and macros used",
        Reading::Demangled => "this is read as a demangler's text, where every name is exact",
    };
    let chosen = chosen.unwrap_or(usual).words();
    let mut assumption = Assumption::new(key, message.into(), chosen.into(), 0..length);
    assumption.alternatives = [usual, usual.other()].map(|reading| reading.words().into()).into();
    mangled.assumptions.insert(0, assumption);
    mangled
}

fn is_name(token: &Token) -> bool {
    token.class == Class::Word && !is_keyword(&token.text)
}

/// Whether a word is a standard library's inline namespace, which source hardly ever names.
pub(crate) fn is_abi_namespace(word: &str) -> bool {
    matches!(word, "__cxx11" | "__1" | "__2" | "__ndk1")
}

fn is_convention(token: &Token) -> bool {
    token.is("__cdecl") || token.text.starts_with("__") && token.text.ends_with("call")
}

fn ends_type(token: &Token) -> bool {
    is_name(token) || is_type_keyword(&token.text) || matches!(&*token.text, "*" | ">")
}

/// Braces, semicolons or the names of parameters.
fn has_what_no_demangler_writes(tokens: &[Token]) -> bool {
    let names_parameter = |[before, ty, name, after]: &[Token; 4]| {
        let is_reference = ty.is("&") && !matches!(&*before.text, "<" | "," | "(");
        (is_reference || ends_type(ty)) && is_name(name) && matches!(&*after.text, "," | ")" | "=")
    };
    let is_code = |[brace, next]: &[Token; 2]| {
        brace.is("{") && !matches!(&*next.text, "lambda" | "anonymous")
    };
    tokens.array_windows().any(names_parameter)
        || tokens.array_windows().any(is_code)
        || tokens.iter().any(|token| token.is(";") && !token.span.is_empty())
}

/// Itanium's demanglers give a result only to a template, and MSVC's always give a convention.
fn has_result_that_a_demangler_omits(tokens: &[Token]) -> bool {
    let is_a_demanglers = |token: &Token| is_convention(token) || is_abi_namespace(&token.text);
    if tokens.iter().any(is_a_demanglers) {
        return false;
    }
    let (mut angles, mut has_result) = (0, false);
    for [token, next] in tokens.array_windows() {
        match &*token.text {
            "operator" if angles == 0 => return has_result,
            "<" => angles += 1,
            ">" => angles -= 1,
            _ => {}
        }
        if angles == 0 {
            if next.is("(") {
                return has_result && is_name(token);
            }
            has_result |=
                (ends_type(token) || token.is("&")) && (is_name(next) || next.is("operator"));
        }
    }
    false
}
