//! Finds grammar rules by a code, such as `Dp`, or by a concept, such as "pack".

use manglescope::explain::{Rule, rules};

use super::library::Code;

pub struct Found<'a> {
    pub rule: &'static Rule,
    /// The code of the rule that matched, if one did.
    pub code: Option<&'a Code>,
}

/// The words of a production, without the brackets and signs of repetition around them.
pub fn words(production: &str) -> impl Iterator<Item = &str> {
    production.split_whitespace().map(|word| word.trim_matches(['[', ']', '(', ')', '*', '+']))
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
    let mut ranks: [Vec<Found>; 5] = Default::default();
    for rule in rules() {
        let own = || codes.iter().filter(|code| code.rule == rule.id);
        let exact = own()
            .find(|code| code.code == query)
            .or_else(|| own().find(|code| code.meaning == quoted));
        let described = own().find(|code| has_words(&code.meaning));
        let begins = rule.production.lines().any(|line| words(line).next() == Some(query));
        let (rank, code) = if query.is_empty() || exact.is_some() || begins {
            (0, exact)
        } else if words(rule.production).any(|word| word == query)
            || rule.explanation.contains(&quoted)
        {
            (if has_words(rule.title) { 1 } else { 2 }, None)
        } else if has_words(rule.title) || has_words(rule.id) {
            (1, None)
        } else if described.is_some() {
            (3, described)
        } else if has_words(&[rule.id, rule.title, rule.explanation].join(" ")) {
            (4, None)
        } else {
            continue;
        };
        ranks[rank].push(Found { rule, code });
    }
    ranks.into_iter().flatten().collect()
}
