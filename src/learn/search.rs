//! Finds grammar rules by a code, such as `Dp`, or by a concept, such as "pack".

use manglescope::explain::{Rule, rules};

use super::library::Code;
use crate::selection::Explained;

/// What may stand before and after a piece of a symbol to make it whole.
const SURROUNDINGS: [(&str, &str); 8] = [
    ("_Z1f", ""),
    ("_Z1f", "i"),
    ("?f@@YAX", "@Z"),
    ("?f@@YAX", "H@Z"),
    ("_Z", "1A"),
    ("", ""),
    ("", "1A"),
    ("", "A@@6B@"),
];

pub struct Found<'a> {
    pub rule: &'static Rule,
    /// The code of the rule that matched, if one did.
    pub code: Option<&'a Code>,
}

/// The words of a production, without the brackets and signs of repetition around them.
pub fn words(production: &str) -> impl Iterator<Item = &str> {
    production.split_whitespace().map(|word| word.trim_matches(['[', ']', '(', ')', '*', '+']))
}

/// The rules that read a piece such as `PEA` or `_ZTV`, in any symbol that it can be part of.
fn readers(piece: &str) -> Vec<&'static Rule> {
    // Most short words are some run of built-in types.
    let is_word = piece.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) && piece.len() != 2;
    let mut found = Vec::new();
    for (before, after) in SURROUNDINGS.into_iter().filter(|_| !is_word && piece.len() < 200) {
        let explained = Explained::new(&[before, piece, after].concat());
        if explained.explanation.error.is_none() {
            let bytes = before.len()..before.len() + piece.len();
            found.extend(bytes.map(|at| explained.node(&(at..at + 1)).rule));
        }
    }
    found
}

/// The best matches first. Codes match exactly, and words in any case and any order.
pub fn search<'a>(query: &str, codes: &'a [Code]) -> Vec<Found<'a>> {
    let query = query.trim();
    let lower = query.to_ascii_lowercase();
    let has_words = |text: &str| {
        let text = text.to_ascii_lowercase();
        query.len() != 1 && lower.split_whitespace().all(|word| text.contains(word))
    };
    let quoted = format!("`{query}`");
    let readers = readers(query);
    // A symbol's own `?` comes before that of a special name.
    let bare = query.strip_prefix('?').filter(|rest| rest.starts_with('?')).unwrap_or(query);
    let mut ranks: [Vec<Found>; 6] = Default::default();
    for rule in rules() {
        let own = || codes.iter().filter(|code| code.rule == rule.id);
        let exact = own()
            .find(|code| code.code == bare)
            .or_else(|| own().find(|code| code.meaning == quoted));
        let described = own().find(|code| has_words(&code.meaning));
        let begins = rule.production.lines().any(|line| words(line).next() == Some(query));
        let (rank, code) = if query.is_empty() || exact.is_some() || begins {
            (0, exact)
        } else if words(rule.production).any(|word| word == query)
            || rule.explanation.contains(&quoted)
        {
            (if has_words(rule.title) { 1 } else { 2 }, None)
        } else if readers.contains(&rule) {
            (3, None)
        } else if has_words(rule.title) || has_words(rule.id) {
            (1, None)
        } else if described.is_some() {
            (4, described)
        } else if has_words(&[rule.id, rule.title, rule.explanation].join(" ")) {
            (5, None)
        } else {
            continue;
        };
        ranks[rank].push(Found { rule, code });
    }
    ranks[3].sort_by_key(|found| readers.iter().position(|&rule| rule == found.rule));
    ranks.into_iter().flatten().collect()
}
