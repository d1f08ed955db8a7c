//! Compilers' other spellings of keywords. None may pass for an unknown macro, which is skipped.

use super::Parser;
use crate::text::{Class, Token, is_type_keyword};

fn gnu_keyword(word: &str) -> Option<&'static str> {
    Some(match word {
        "__complex" => "_Complex",
        "__signed" => "signed",
        "__const__" => "const",
        "__volatile" => "volatile",
        "__decltype" => "decltype",
        "__nullptr" => "nullptr",
        "__char16_t" => "char16_t",
        "__char32_t" => "char32_t",
        "__auto_type" => "auto",
        "_ExtInt" => "_BitInt",
        _ => return None,
    })
}

/// MSVC also takes these with one underscore.
const MICROSOFT_KEYWORDS: [&str; 14] = [
    "_cdecl",
    "_stdcall",
    "_fastcall",
    "_thiscall",
    "_vectorcall",
    "_declspec",
    "_inline",
    "_asm",
    "_int8",
    "_int16",
    "_int32",
    "_int64",
    "_uuidof",
    "_alignof",
];

/// These change a symbol, and are not understood.
const REFUSED: [&str; 7] =
    ["_Imaginary", "__based", "__seg_fs", "__seg_gs", "_Decimal32", "_Decimal64", "_Decimal128"];

impl Parser<'_> {
    pub(super) fn respell_keywords(&self, tokens: &mut [Token]) {
        let is_msvc = self.sema.options.target.is_msvc();
        for at in 0..tokens.len() {
            let word = &*tokens[at].text;
            if word == "typeof" && !is_msvc && is_typeof(tokens, at) {
                tokens[at].text = "__typeof__".into();
            } else if !word.starts_with('_') {
                continue;
            } else if let Some(keyword) = gnu_keyword(word) {
                tokens[at].text = keyword.into();
            } else if is_msvc && MICROSOFT_KEYWORDS.contains(&word) {
                tokens[at].text = format!("_{word}").into();
            } else if REFUSED.contains(&word) {
                tokens[at].class = Class::Stray;
            }
        }
    }
}

/// `typeof` is a keyword only in the GNU dialects, so it may also be a function's name.
fn is_typeof(tokens: &[Token], at: usize) -> bool {
    let names_function = |before: &Token| {
        matches!(&*before.text, "." | "->" | "::" | "*" | "&")
            || is_type_keyword(&before.text)
            || before.class == Class::Word && !crate::text::is_keyword(&before.text)
    };
    tokens.get(at + 1).is_some_and(|next| next.is("("))
        && !tokens[..at].last().is_some_and(names_function)
}
