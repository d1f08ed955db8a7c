//! Tells whether a paste is source, one symbol or a log.

use std::borrow::Cow;
use std::ops::Range;

use super::mention::is_mentioned_by_source;
use super::{nm_line, symbols};
use crate::foreign::Foreign;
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
    if bare.contains(|c: char| c.is_whitespace() || "(;{".contains(c)) {
        return None;
    }
    let mut found = symbols(bare.as_bytes());
    match (found.next(), found.next()) {
        (Some(only), None) => Some(start + only.start..start + only.end),
        (None, _) if Foreign::of(bare).is_some() => Some(start..start + bare.len()),
        (None, _) => {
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

/// Source that mentions a symbol, as in a comment or `dlsym(h, "_Z3foov")`, is still source.
pub fn classify(text: &str) -> Input {
    if let Some(symbol) = lone_symbol(text).or_else(|| wrapped_symbol(text)) {
        return Input::Symbol(symbol);
    }
    if !text.contains(';') && text.lines().any(|line| nm_line(line).is_some()) {
        return Input::Log;
    }
    if symbols(text.as_bytes()).all(|symbol| is_mentioned_by_source(text, symbol)) {
        Input::Source
    } else {
        Input::Log
    }
}

/// The text with a line feed for each carriage return that ends a line alone, as on classic Mac OS.
/// Every position stays as it was.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let is_alone = |at: usize| !text[at + 1..].starts_with('\n');
    if !text.match_indices('\r').any(|(at, _)| is_alone(at)) {
        return text.into();
    }
    text.char_indices().map(|(at, c)| if c == '\r' && is_alone(at) { '\n' } else { c }).collect()
}
