//! What `explain --json` prints.

use std::ops::Range;

use manglescope::explain::{Explanation, TreeNode};
use serde::Serialize;

use crate::offsets::{Offsets, Unit};

#[derive(Serialize)]
pub struct Answer<'a> {
    symbol: &'a str,
    tree: Node<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Problem<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    canonical: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_reading: Option<&'a str>,
}

#[derive(Serialize)]
struct Problem<'a> {
    message: &'a str,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
struct Node<'a> {
    rule: &'a str,
    start: usize,
    end: usize,
    meaning: &'a str,
    children: Vec<Node<'a>>,
}

impl<'a> Answer<'a> {
    pub fn new(symbol: &'a str, explanation: &'a Explanation, unit: Unit) -> Self {
        let offsets = Offsets::new(symbol, unit);
        let error = explanation.error.as_ref().map(|error| {
            let Range { start, end } = offsets.range(&error.span);
            Problem { message: &error.message, start, end }
        });
        Self {
            symbol,
            tree: node(&explanation.tree, &offsets),
            text: error.is_none().then_some(&explanation.text),
            error,
            canonical: explanation.canonical.as_deref(),
            other_reading: explanation.other_reading.as_deref(),
        }
    }
}

fn node<'a>(own: &'a TreeNode, offsets: &Offsets) -> Node<'a> {
    let Range { start, end } = offsets.range(&own.span);
    let children = own.children.iter().map(|child| node(child, offsets)).collect();
    Node { rule: own.rule.id, start, end, meaning: &own.meaning, children }
}

/// A node, with the number of its children in their place.
type Row<'a> = (&'a str, usize, usize, &'a str, usize);

/// For a reader of JSON that cannot nest as deeply as a symbol can, such as Python's. This is a pair:
/// the answer with only the root of its tree, and the other nodes as rows, each after its children.
pub fn flat_json(input: &str, unit: Unit) -> String {
    let symbol = crate::symbol(input);
    let explanation = manglescope::explain::explain(symbol);
    let (mut answer, mut rows) = (Answer::new(symbol, &explanation, unit), Vec::new());
    add_rows(&std::mem::take(&mut answer.tree.children), &mut rows);
    crate::jobs::to_json(&(answer, rows))
}

fn add_rows<'a>(nodes: &[Node<'a>], rows: &mut Vec<Row<'a>>) {
    for Node { rule, start, end, meaning, children } in nodes {
        add_rows(children, rows);
        rows.push((rule, *start, *end, meaning, children.len()));
    }
}
