//! Tells whether a paste is source, one symbol or a log.

use std::ops::Range;

use super::{nm_line, symbols};
use crate::{Scheme, demangle};

/// What a pasted text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Source,
    /// One symbol, perhaps broken, with only quotes, blanks or a linker's decoration around it.
    Symbol(Range<usize>),
    /// Other text with symbols in it, or a listing from `nm`.
    Log,
}

/// The one symbol that `text` is, broken or not, without what stands around it.
pub fn lone_symbol(text: &str) -> Option<Range<usize>> {
    let is_wrapping = |c: char| c.is_whitespace() || "\u{feff}\"'`‘’“”".contains(c);
    let bare = text.trim_start_matches(|c| is_wrapping(c) || c == '@');
    let (start, bare) = (text.len() - bare.len(), bare.trim_end_matches(is_wrapping));
    if bare.contains(char::is_whitespace) {
        return None;
    }
    let mut found = symbols(bare.as_bytes());
    match (found.next(), found.next()) {
        (Some(only), None) if !bare.contains(['(', ';', '{']) => {
            Some(start + only.start..start + only.end)
        }
        (None, _) if !bare.contains(['(', ';', '{']) => {
            let glued = ["", "\\01", "\u{1}", "__imp_"]
                .into_iter()
                .find(|prefix| bare.strip_prefix(prefix).and_then(Scheme::of).is_some())?;
            Some(start + glued.len()..start + bare.len())
        }
        _ => None,
    }
}

/// A symbol that a terminal or a mail has broken across lines.
fn wrapped_symbol(text: &str) -> Option<Range<usize>> {
    let (start, bare) = (text.len() - text.trim_start().len(), text.trim());
    let (first, rest) = bare.split_once('\n')?;
    Scheme::of(first)?;
    let is_piece = |line: &str| !line.trim().contains([' ', '(', ';']);
    (bare.lines().all(is_piece)
        && rest
            .lines()
            .all(|line| Scheme::of(line.trim()).is_none() || demangle(line.trim()).is_err())
        && demangle(first.trim()).is_err())
    .then_some(start..start + bare.len())
}

/// Source that mentions a symbol, in a comment or an `asm` label, is still source.
pub fn classify(text: &str) -> Input {
    if let Some(symbol) = lone_symbol(text).or_else(|| wrapped_symbol(text)) {
        return Input::Symbol(symbol);
    }
    if !text.contains(';') && text.lines().any(|line| nm_line(line).is_some()) {
        return Input::Log;
    }
    let is_quoted_in_source = |symbol: &Range<usize>| {
        let before = &text.as_bytes()[..symbol.start];
        let recent = &before[before.len().saturating_sub(400)..];
        let line =
            String::from_utf8_lossy(recent.rsplit(|&byte| byte == b'\n').next().unwrap_or(recent));
        let comment = line.match_indices("//").any(|(at, _)| {
            !line[..at].ends_with([':', '/']) && line[at + 2..].starts_with([' ', '/', '_', '?'])
                || at + 2 == line.len()
        });
        comment
            || line.contains("/* ")
            || ["asm(\"", "asm (\"", "__asm__(\"", "alias(\""]
                .iter()
                .any(|label| line.ends_with(label))
    };
    if symbols(text.as_bytes()).all(|symbol| is_quoted_in_source(&symbol)) {
        Input::Source
    } else {
        Input::Log
    }
}
