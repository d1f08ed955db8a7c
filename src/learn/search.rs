//! Finds grammar rules by a code, such as `Dp`, or by a concept, such as "pack".

use manglescope_protocol::explanation::Rule;

use super::library::{Code, Library};

/// What people call things, and the word that the rules have for each.
const SYNONYMS: [(&str, &str); 8] = [
    ("variadic", "pack"),
    ("varargs", "`...`"),
    ("ctor", "constructor"),
    ("dtor", "destructor"),
    ("closure", "lambda"),
    ("backreference", "back-reference"),
    ("compression", "substitution"),
    ("method", "member"),
];

pub struct Found<'a> {
    pub rule: &'a Rule,
    /// The code of the rule that matched, if one did.
    pub code: Option<&'a Code>,
}

/// The words of a production, without the brackets and signs of repetition around them.
pub fn words(production: &str) -> impl Iterator<Item = &str> {
    production.split_whitespace().map(|word| word.trim_matches(['[', ']', '(', ')', '*', '+']))
}

/// Whether a text has a word, its singular, or another word for it.
fn has_word(text: &str, word: &str) -> bool {
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2);
    let mut forms = [word].into_iter().chain(singular);
    forms.any(|form| {
        text.contains(form)
            || SYNONYMS.iter().any(|&(own, other)| own == form && text.contains(other))
    })
}

/// The best matches first. Codes match exactly, and words in any case and any order. `readers` are
/// the ids of the rules that read the query as a piece of a symbol.
pub fn search<'a>(query: &str, readers: &[String], library: &'a Library) -> Vec<Found<'a>> {
    let (query, codes) = (query.trim(), &library.codes);
    let lower = query.to_ascii_lowercase();
    let has_words = |text: &str| {
        let text = text.to_ascii_lowercase();
        query.len() != 1 && lower.split_whitespace().all(|word| has_word(&text, word))
    };
    let quoted = format!("`{query}`");
    // A symbol's own `?` comes before that of a special name.
    let bare = query.strip_prefix('?').filter(|rest| rest.starts_with('?')).unwrap_or(query);
    let mut ranks: [Vec<Found>; 6] = Default::default();
    for rule in &library.rules {
        let own = || codes.iter().filter(|code| code.rule == rule.id);
        let exact = own()
            .find(|code| code.code == bare)
            .or_else(|| own().find(|code| code.meaning == quoted));
        let described = own().find(|code| has_words(&code.meaning));
        let begins = rule.production.lines().any(|line| words(line).next() == Some(query));
        let (rank, code) = if query.is_empty() || exact.is_some() || begins {
            (0, exact)
        } else if words(&rule.production).any(|word| word == query)
            || rule.explanation.contains(&quoted)
        {
            (if has_words(&rule.title) { 1 } else { 2 }, None)
        } else if readers.contains(&rule.id) {
            (3, None)
        } else if has_words(&rule.title) || has_words(&rule.id) {
            (1, None)
        } else if described.is_some() {
            (4, described)
        } else if has_words(&[&*rule.id, &rule.title, &rule.explanation].join(" ")) {
            (5, None)
        } else {
            continue;
        };
        ranks[rank].push(Found { rule, code });
    }
    let mut unordered = std::mem::take(&mut ranks[3]);
    for reader in readers {
        ranks[3].extend(unordered.extract_if(.., |found| found.rule.id == *reader));
    }
    ranks.into_iter().flatten().collect()
}
