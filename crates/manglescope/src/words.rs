//! Lists of words, each written as one string.

/// Whether a word is in a list with spaces between its words.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|known| known == word)
}
