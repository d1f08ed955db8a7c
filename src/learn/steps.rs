//! Reading a symbol as a list of steps, and what is known after each.

use std::ops::Range;

use manglescope_protocol::explanation::{Explanation, Table, TreeNode};

use crate::text::slice;

/// Only this much of the demangled text is shown as it grows.
const GROWN_BYTES: usize = 8192;
/// How many of a node's pieces are searched for the one that says a word.
const SEARCHED_PIECES: usize = 64;

/// Every node, in the order in which they are finished.
pub fn nodes(root: &TreeNode) -> Vec<&TreeNode> {
    let (mut nodes, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        nodes.push(node);
        pending.extend(&node.children);
    }
    nodes.reverse();
    nodes
}

pub struct Step {
    /// The bytes just read, or those of the rule just finished.
    pub span: Range<usize>,
    pub is_piece: bool,
    /// Why they enter a table, or why they do not.
    pub table_note: Option<String>,
}

pub struct Walk {
    /// Each piece, each finished rule that concerns a table, and last the whole symbol.
    pub steps: Vec<Step>,
    /// For each byte of the text, how many bytes of the symbol must be read to know it.
    known_at: Vec<usize>,
}

impl Walk {
    pub fn new(explanation: &Explanation) -> Self {
        let nodes = nodes(&explanation.tree);
        let mut steps: Vec<Step> = Vec::new();
        for node in &nodes {
            let (is_piece, table_note) = (node.children.is_empty(), node.table_note.clone());
            match steps.last_mut().filter(|last| last.span == node.span) {
                Some(last) => last.table_note = table_note.or(last.table_note.take()),
                None if is_piece || table_note.is_some() || node.span == explanation.tree.span => {
                    steps.push(Step { span: node.span.clone(), is_piece, table_note })
                }
                None => {}
            }
        }
        let pieces: Vec<_> = nodes.into_iter().filter(|node| node.children.is_empty()).collect();
        Self { steps, known_at: known_at(explanation, &pieces) }
    }

    /// The text that some bytes give, with `…` for each part still to come.
    pub fn text_after(&self, text: &str, read: usize) -> String {
        let mut grown = String::new();
        for (at, character) in text.char_indices() {
            let known_at = self.known_at.get(at);
            if known_at.is_some_and(|&needed| needed <= read) {
                grown.push(character);
            } else if grown.ends_with("… ") {
                grown.pop();
            } else if !grown.ends_with('…') {
                grown.push('…');
            }
            if known_at.is_none() {
                break;
            }
        }
        grown
    }
}

/// A sign is known once its node begins, and a word once the piece that says it is read.
fn known_at(explanation: &Explanation, pieces: &[&TreeNode]) -> Vec<usize> {
    let text = slice(&explanation.exact.text, &(0..GROWN_BYTES));
    // A substitution repeats text that was read before, so the bytes that begin last decide.
    let mut owners = vec![explanation.tree.span.clone(); text.len()];
    for link in &explanation.exact.links {
        for owner in owners.iter_mut().take(link.text.end).skip(link.text.start) {
            if (link.symbol.start, owner.end) > (owner.start, link.symbol.end) {
                *owner = link.symbol.clone();
            }
        }
    }
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let mut known_at = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b)) {
        let at = known_at.len();
        let (owner, word) = (&owners[at], &text[at..at + run.len()]);
        let inside =
            pieces[pieces.partition_point(|piece| piece.span.start < owner.start)..].iter();
        let mut inside =
            inside.take(SEARCHED_PIECES).take_while(|piece| piece.span.end <= owner.end);
        let needed = match is_in_word(&run[0]) {
            true => inside
                .find(|piece| piece.meaning.contains(word))
                .map_or(owner.end, |piece| piece.span.end),
            false => owner.start + 1,
        };
        known_at.resize(at + run.len(), needed);
    }
    known_at
}

/// Drops what is not in the tables until after some bytes are finished.
pub fn keep_until(tables: &mut [Table], finished: &Range<usize>) {
    for table in tables {
        // Of the entries that end together, the inner ones enter first.
        table
            .entries
            .retain(|entry| (entry.span.end, finished.start) <= (finished.end, entry.span.start));
        for entry in &mut table.entries {
            entry.uses.retain(|used| used.end <= finished.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use manglescope::explain::rules;

    use super::*;
    use crate::learn::tests::explain;

    /// For each step: its bytes, the text so far, and the entries so far.
    fn walked(symbol: &str) -> Vec<(&str, String, Vec<String>)> {
        let explanation = explain(symbol);
        let walk = Walk::new(&explanation);
        let describe = |step: &Step| {
            let mut tables = explanation.tables.clone();
            keep_until(&mut tables, &step.span);
            let entries = tables.into_iter().flat_map(|table| table.entries);
            (
                &symbol[step.span.clone()],
                walk.text_after(&explanation.exact.text, step.span.end),
                entries.map(|entry| entry.text).collect(),
            )
        };
        walk.steps.iter().map(describe).collect()
    }

    #[test]
    fn inner_types_enter_first_and_a_repeat_waits_for_its_substitution() {
        let steps = walked("_Z4copyPKcS0_");
        let bytes: Vec<_> = steps.iter().map(|step| (step.0, step.2.len())).collect();
        assert_eq!(bytes[2..8], [("P", 0), ("K", 0), ("c", 0), ("Kc", 1), ("PKc", 2), ("S0_", 2)]);
        assert_eq!(steps[4].1, "copy(char const*, …)");
        assert_eq!(steps[7].1, "copy(char const*, char const*)");
    }

    #[test]
    fn a_word_of_an_msvc_symbol_waits_for_its_letter() {
        let steps = walked("?f@@YAXH@Z");
        let first_with = |word| steps.iter().find(|step| step.1.contains(word)).unwrap().0;
        assert_eq!(["f", "__cdecl", "void", "int"].map(first_with), ["f@", "A", "X", "H"]);
    }

    #[test]
    fn every_walk_ends_with_the_whole_text_and_explains_each_entry() {
        for rule in rules() {
            let (explanation, steps) = (explain(rule.example), walked(rule.example));
            let entries = explanation.tables.iter().flat_map(|table| &table.entries);
            let last = steps.last().unwrap();
            assert_eq!((&last.1, last.2.len()), (&explanation.exact.text, entries.clone().count()));
            let walk = Walk::new(&explanation);
            for entry in entries {
                let step = walk.steps.iter().find(|step| step.span == entry.span);
                let note = step.and_then(|step| step.table_note.as_ref());
                assert!(
                    note.is_some_and(|note| note.contains(&entry.code)),
                    "{}: {note:?}",
                    rule.example
                );
            }
        }
    }
}
