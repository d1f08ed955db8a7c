//! How well an offer answers what was typed in the palette.

use super::{Block, Kind, is_identifier};

/// The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    /// The same but for its scopes, its leading underscores or its capitals.
    SameName,
    /// The query itself, where it can hardly be the start of a search.
    Meant,
    Prefix,
    /// Each word of the query starts a word of the offer.
    Words,
    /// The query itself, otherwise.
    Typed,
    Within,
}

/// `others` are the words that an offer can also be found by. A capital in a query must match.
pub(super) fn rank(query: &str, label: &str, code: &str, others: &str) -> Option<Rank> {
    let has_capital = query.contains(char::is_uppercase);
    let folded = |text: &str| if has_capital { text.to_owned() } else { text.to_lowercase() };
    let text = folded(&[label, code, others].join(" "));
    let name = folded(label.rsplit("::").next().unwrap_or(label).trim_start_matches('_'));
    let starts_word = |word: &str| {
        text.match_indices(word).any(|(at, _)| {
            !word.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic)
        })
    };
    Some(if query.is_empty() || label == query || code == query {
        Rank::Exact
    } else if name == query {
        Rank::SameName
    } else if name.starts_with(query) || text.starts_with(query) {
        Rank::Prefix
    } else if query.split(' ').all(starts_word) {
        Rank::Words
    } else {
        let text = text.to_lowercase();
        query.to_lowercase().split(' ').all(|word| text.contains(word)).then_some(Rank::Within)?
    })
}

/// The rank of the type or value that a query spells. Searches are for names in small letters.
pub(super) fn rank_as_typed(query: &str, spelled: &Block) -> Rank {
    let last = query.rsplit("::").next().unwrap_or(query);
    let may_be_search = match spelled.kind {
        Kind::Value => !query.starts_with(|first: char| first.is_ascii_digit() || first == '-'),
        _ => is_identifier(last) && !last.starts_with(char::is_uppercase),
    };
    if may_be_search { Rank::Typed } else { Rank::Meant }
}
