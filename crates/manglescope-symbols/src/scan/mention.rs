//! Tells a symbol that source code mentions from one that a tool printed.

use std::ops::Range;

/// How far from a symbol its comment or statement is looked for, so that the work stays linear.
const REACH: usize = 4096;

pub(super) fn is_mentioned_by_source(text: &str, symbol: Range<usize>) -> bool {
    let before = &text[text.ceil_char_boundary(symbol.start.saturating_sub(REACH))..symbol.start];
    let after = &text[symbol.end..text.floor_char_boundary(symbol.end + REACH)];
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before).trim_start();
    if in_line_comment(line) || in_block_comment(before) {
        return true;
    }
    if is_from_a_tool(line) {
        return false;
    }
    if ["#define ", "#pragma "].iter().any(|directive| line.starts_with(directive)) {
        return true;
    }
    if line.matches('"').count().is_multiple_of(2) {
        // Code can declare a function under its symbol, and then call it.
        return before.contains("extern \"C\"") && reaches_semicolon(after);
    }
    let is_label =
        ["asm(\"", "asm (\"", "__asm__(\"", "alias(\""].iter().any(|own| line.ends_with(own));
    is_label || before.contains(['(', '=']) && reaches_semicolon(after)
}

/// The `//` of an address or a path starts no comment.
fn in_line_comment(line: &str) -> bool {
    line.match_indices("//").any(|(at, _)| {
        let (code, comment) = (&line[..at], &line[at + 2..]);
        code.is_empty()
            || code.trim_end().ends_with([';', '{', '}'])
            || !code.ends_with([':', '/'])
                && (comment.is_empty() || comment.starts_with([' ', '/']))
    })
}

/// Nor does the `/*` of `lib/*.o`.
fn in_block_comment(before: &str) -> bool {
    before.rsplit_once("/*").is_some_and(|(code, comment)| {
        !comment.contains("*/") && !code.ends_with(|c: char| c.is_alphanumeric() || c == '.')
    })
}

/// A line of assembly, of LLVM IR or of a compiler's messages, which can end in `;` too.
fn is_from_a_tool(line: &str) -> bool {
    let outside_strings = line.split('"').next().unwrap_or(line);
    line.starts_with('.') && !outside_strings.contains(['(', '='])
        || outside_strings.contains(['@', '`', '‘'])
        || [": error", ": warning", "error: ", " | "]
            .iter()
            .any(|mark| outside_strings.contains(mark) && !outside_strings.contains('('))
}

/// Whether the statement ends on this line, or after lines that each ask for another.
fn reaches_semicolon(after: &str) -> bool {
    for line in after.lines() {
        let code = line.split("//").next().unwrap_or(line).trim_end();
        if code.ends_with(';') || code.contains("; }") || code.contains(";}") {
            return true;
        }
        if !code.is_empty() && !code.ends_with([',', '(', ')', '{', '}', '"', '=']) {
            return false;
        }
    }
    false
}
