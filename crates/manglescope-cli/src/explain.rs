//! The subcommand that shows a symbol's tree.

use std::io::{self, Write};

use manglescope::explain::{self, Explanation, TreeNode};
use manglescope_json::Unit;
use manglescope_json::explain::Answer;

use crate::{Outcome, input, report};

/// Columns for a rule's bytes and its indentation.
const BYTES_WIDTH: usize = 36;

pub fn explain(arguments: &[String], json: bool, out: &mut impl Write) -> Outcome {
    let mut first = true;
    input::each_line(arguments, out, |line, out| {
        let symbol = manglescope_json::symbol(line);
        if symbol.is_empty() && arguments.is_empty() {
            return Ok(true);
        }
        let explanation = explain::explain(symbol);
        if json {
            report::json(&Answer::new(symbol, &explanation, Unit::Bytes), out)?;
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
