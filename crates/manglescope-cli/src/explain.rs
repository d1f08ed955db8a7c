use std::io::{self, Write};
use std::ops::Range;

use manglescope::explain::{self, Explanation, TreeNode};
use serde_json::json;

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

fn write_json(symbol: &str, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"symbol":{},"tree":"#, json!(symbol))?;
    write_json_node(&explanation.tree, out)?;
    let error = explanation.error.as_ref().map(|error| {
        json!({ "message": error.message, "start": error.span.start, "end": error.span.end })
    });
    let text = Some(&explanation.text).filter(|_| error.is_none());
    for (key, value) in [
        ("text", json!(text)),
        ("error", json!(error)),
        ("canonical", json!(explanation.canonical)),
        ("other_reading", json!(explanation.other_reading)),
    ] {
        if !value.is_null() {
            write!(out, r#","{key}":{value}"#)?;
        }
    }
    writeln!(out, "}}")
}

/// Written as it goes, since a tree of JSON values would take several times the memory of ours.
fn write_json_node(node: &TreeNode, out: &mut impl Write) -> io::Result<()> {
    let (rule, Range { start, end }, meaning) = (node.rule.id, &node.span, json!(node.meaning));
    write!(
        out,
        r#"{{"rule":"{rule}","start":{start},"end":{end},"meaning":{meaning},"children":["#
    )?;
    for (index, child) in node.children.iter().enumerate() {
        out.write_all(if index > 0 { b"," } else { b"" })?;
        write_json_node(child, out)?;
    }
    out.write_all(b"]}")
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
