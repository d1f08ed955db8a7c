use std::io::{self, Write};
use std::ops::Range;

use manglescope::explain::{self, Explanation, TreeNode};
use serde::{Serialize, Serializer};

use crate::{Outcome, input, report};

/// Columns for a rule's bytes and its indentation.
const BYTES_WIDTH: usize = 36;

pub fn explain(arguments: &[String], json: bool, out: &mut impl Write) -> Outcome {
    let mut first = true;
    input::each_line(arguments, out, |line, out| {
        let symbol = input::symbol(line);
        if symbol.is_empty() && arguments.is_empty() {
            return Ok(true);
        }
        let explanation = explain::explain(symbol);
        if json {
            write_json(symbol, &explanation, out)?;
        } else {
            if !std::mem::take(&mut first) {
                writeln!(out)?;
            }
            write_text(symbol, &explanation, out)?;
        }
        if let Some(error) = &explanation.error {
            out.flush()?;
            report::error(symbol, error);
        }
        Ok(explanation.error.is_none())
    })
}

/// The object that docs/command.md describes.
#[derive(Serialize)]
struct Json<'a> {
    symbol: &'a str,
    tree: JsonNode<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<JsonError<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    canonical: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_reading: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonError<'a> {
    message: &'a str,
    #[serde(flatten)]
    span: &'a Range<usize>,
}

#[derive(Serialize)]
struct JsonNode<'a> {
    rule: &'a str,
    start: usize,
    end: usize,
    meaning: &'a str,
    #[serde(serialize_with = "json_children")]
    children: &'a [TreeNode],
}

fn json_node(node: &TreeNode) -> JsonNode<'_> {
    let Range { start, end } = node.span;
    JsonNode { rule: node.rule.id, start, end, meaning: &node.meaning, children: &node.children }
}

fn json_children<S: Serializer>(nodes: &[TreeNode], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(nodes.iter().map(json_node))
}

fn write_json(symbol: &str, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let error = explanation.error.as_ref();
    let json = Json {
        symbol,
        tree: json_node(&explanation.tree),
        text: error.is_none().then_some(&explanation.text),
        error: error.map(|error| JsonError { message: &error.message, span: &error.span }),
        canonical: explanation.canonical.as_deref(),
        other_reading: explanation.other_reading.as_deref(),
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

fn write_text(symbol: &str, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{symbol}")?;
    if explanation.error.is_none() {
        writeln!(out, "{}", explanation.text)?;
    }
    if let Some(canonical) = &explanation.canonical {
        writeln!(out, "Not canonical: a compiler would write {canonical}")?;
    }
    if let Some(text) = &explanation.other_reading {
        writeln!(out, "From another compiler it would mean: {text}")?;
    }
    writeln!(out)?;
    let root = &explanation.tree;
    for node in if root.children.is_empty() { std::slice::from_ref(root) } else { &root.children } {
        write_node(symbol, node, 0, out)?;
    }
    for table in explanation.tables.iter().filter(|table| !table.entries.is_empty()) {
        writeln!(out, "\n{}", table.title)?;
        for entry in &table.entries {
            let uses = match entry.uses.len() {
                0 => String::new(),
                1 => "  (used once)".into(),
                count => format!("  (used {count} times)"),
            };
            writeln!(out, "  {:<5} {}{uses}", entry.code, entry.text)?;
        }
    }
    Ok(())
}

fn write_node(symbol: &str, node: &TreeNode, depth: usize, out: &mut impl Write) -> io::Result<()> {
    let indent = (2 * depth).min(2 * BYTES_WIDTH);
    let (bytes, room) = (&symbol[node.span.clone()], BYTES_WIDTH.saturating_sub(indent).max(12));
    let shown = if bytes.len() > room && !node.children.is_empty() {
        format!("{}…", &bytes[..bytes.floor_char_boundary(room - 1)])
    } else {
        bytes.to_owned()
    };
    writeln!(out, "{:indent$}{shown:room$}  {}: {}", "", node.rule.id, node.meaning)?;
    node.children.iter().try_for_each(|child| write_node(symbol, child, depth + 1, out))
}
