use std::ops::Range;

use super::pieces::{Class, pieces};
use super::{is_keyword, is_type_keyword};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Type,
    Literal,
    Comment,
    Directive,
}

/// The coloured parts of a source, in order.
pub fn highlight(source: &str) -> Vec<(Range<usize>, Highlight)> {
    let mut after_hash = false;
    let coloured = pieces(source, 0..source.len())
        .filter(|(class, _)| *class != Class::Space)
        .filter_map(|(class, span)| {
            let text = &source[span.clone()];
            let directive = std::mem::replace(&mut after_hash, text == "#");
            let highlight = match class {
                Class::Comment => Highlight::Comment,
                Class::Number | Class::Character | Class::String => Highlight::Literal,
                Class::Word if directive => Highlight::Directive,
                Class::Word if is_type_keyword(text) => Highlight::Type,
                Class::Word if is_keyword(text) => Highlight::Keyword,
                _ if after_hash => Highlight::Directive,
                _ => return None,
            };
            Some((span, highlight))
        });
    coloured.collect()
}
