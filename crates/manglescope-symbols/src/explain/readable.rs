//! Carries the links of the exact text over to its readable form.

use std::ops::Range;

use super::{Explanation, Link};
use crate::print::{fold, is_word, shorten};

/// Words and single signs, each with its place. Space is left out.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::<Range<usize>>::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        match tokens.last_mut() {
            Some(word) if is_word(c) && text[..at].ends_with(is_word) => word.end += c.len_utf8(),
            _ => tokens.push(at..at + c.len_utf8()),
        }
    }
    tokens
}

/// For each token of `readable`, where it starts in `exact`, and its own place.
///
/// Shortening only drops words and last arguments, and turns `basic_string<…>` into one word.
fn origins(exact: &str, readable: &str) -> Vec<(usize, Range<usize>)> {
    let mut rest = tokens(exact).into_iter();
    let (mut origins, mut dropped_depth) = (Vec::new(), 0);
    for kept in tokens(readable) {
        let word = &readable[kept.clone()];
        let origin = rest.find(|token| {
            let own = &exact[token.clone()];
            let is_alias = own.strip_prefix("basic_").is_some_and(|plain| word.ends_with(plain));
            if dropped_depth == 0 && (own == word || is_alias) {
                return true;
            }
            dropped_depth += i32::from(own == "<") - i32::from(own == ">");
            false
        });
        origins.extend(origin.map(|origin| (origin.start, kept)));
    }
    origins
}

impl Explanation {
    /// The text in [`Style::Folded`](crate::Style::Folded).
    pub fn folded(&self) -> String {
        let short = shorten(&self.text);
        fold(&short).unwrap_or(short)
    }

    /// The links for this symbol's text in [`Style::Readable`](crate::Style::Readable) or
    /// [`Style::Folded`](crate::Style::Folded). What that text hides has none.
    pub fn links_in(&self, readable: &str) -> Vec<Link> {
        let origins = origins(&self.text, readable);
        let before = |at: usize| origins.partition_point(|(origin, _)| *origin < at);
        let carry = |link: &Link| {
            let kept = &origins[before(link.text.start)..before(link.text.end)];
            Some(Link::new(link.symbol.clone(), kept.first()?.1.start..kept.last()?.1.end))
        };
        self.links.iter().filter_map(carry).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::explain::explain;
    use crate::{Demangler, Style};

    #[test]
    fn links_pass_over_what_is_hidden() {
        let symbol =
            "_Z1fB5cxx11St6vectorINSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEESaIS5_EEPKc";
        let mut demangler = Demangler::new(Style::Readable);
        let readable = demangler.demangle(symbol).unwrap();
        let links = explain(symbol).links_in(readable);
        let text = |bytes: &str| {
            let link = links.iter().find(|link| symbol[link.symbol.clone()] == *bytes)?;
            Some(&readable[link.text.clone()])
        };
        assert_eq!(readable, "f(std::vector<std::wstring>, char const*)");
        assert_eq!(
            ["6vector", "12basic_string", "PKc", "11char_traits"].map(text),
            [Some("vector"), Some("wstring"), Some("char const*"), None]
        );
    }
}
