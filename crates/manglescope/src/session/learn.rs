//! The rules for the reference, and the exercises for practice.

use manglescope_protocol::learn::{Exercise, FindReaders, ListRules, PickExercise, Rules};

use super::Session;
use super::explanation::{in_language, rule};
use crate::Language;
use crate::explain::{explain, rules};
use crate::sorting::sort_by_key;

const LONGEST_PIECE: usize = 200;

/// What may stand before and after a piece of a symbol to make it whole.
const SURROUNDINGS: [(&str, &str); 10] = [
    ("_Z1f", ""),
    ("_Z1f", "i"),
    ("_Z1f", "1AE"),
    ("?f@@YAX", "@Z"),
    ("?f@@YAX", "H@Z"),
    ("_Z", "1A"),
    ("", ""),
    ("", "1A"),
    ("", "A@@6B@"),
    ("", "A@@QEAA@XZ"),
];

pub(super) fn list_rules(_: &mut Session, ListRules { pieces }: ListRules) -> Rules {
    let meaning = |(symbol, span): (String, _)| {
        in_language(&symbol, Language::Cxx).tree.at(&span).meaning.clone()
    };
    Rules {
        rules: rules().map(rule).collect(),
        meanings: pieces.into_iter().map(meaning).collect(),
    }
}

pub(super) fn find_readers(_: &mut Session, FindReaders { piece }: FindReaders) -> Vec<String> {
    // Most short words are some run of built-in types.
    let is_word = piece.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) && piece.len() != 2;
    if is_word || piece.len() > LONGEST_PIECE {
        return Vec::new();
    }
    // A substitution or a template parameter needs something before it to stand for.
    let filled = format!("_Z1fI{}Ev", "Pi".repeat(40));
    let mut found = Vec::new();
    for (before, after) in SURROUNDINGS.into_iter().chain([(&*filled, "")]) {
        let explanation = in_language(&[before, &piece, after].concat(), Language::Cxx);
        if explanation.error.is_none() {
            let bytes = before.len()..before.len() + piece.len();
            let mut nodes: Vec<_> = bytes.map(|at| explanation.tree.at(&(at..at + 1))).collect();
            // The prefix that every symbol has says least about the piece.
            sort_by_key(&mut nodes, |node| node.rule == explanation.tree.rule);
            found.extend(nodes.iter().map(|node| explanation.rule(node).id.clone()));
        }
    }
    found
}

pub(super) fn pick_exercise(session: &mut Session, request: PickExercise) -> Option<Exercise> {
    request.sources.into_iter().find_map(|source| {
        let mangled = session.mangle(&source, &request.options);
        let symbol = mangled.symbols().last().filter(|_| mangled.errors.is_empty())?;
        let suits =
            request.has_substitution.is_none_or(|wanted| wanted == has_substitution(symbol));
        suits.then(|| Exercise { source, symbol: symbol.to_owned() })
    })
}

fn has_substitution(symbol: &str) -> bool {
    let tables = explain(symbol).tables;
    tables.iter().flat_map(|table| &table.entries).any(|entry| !entry.uses.is_empty())
}
