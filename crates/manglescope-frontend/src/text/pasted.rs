//! Finding the C++ inside a Markdown fence or a linker's message.

use crate::failure::Span;

/// What stands before a declaration in a linker's message.
const MESSAGES: [&str; 10] = [
    "undefined reference to ",
    "undefined symbol: ",
    "undefined hidden symbol: ",
    "duplicate symbol: ",
    "duplicate symbol ",
    "multiple definition of ",
    "unresolved external symbol ",
    "Undefined symbol: ",
    "undefined symbol ",
    "Unresolved external ",
];

fn span_in(source: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - source.as_ptr() as usize;
    start..start + part.len()
}

/// The declarations that a linker's messages quote. Each is complete without a semicolon.
pub(super) fn in_messages(source: &str) -> Vec<Span> {
    let mut seen = rustc_hash::FxHashSet::default();
    source
        .lines()
        .filter_map(in_message)
        .filter(|&quoted| seen.insert(quoted))
        .map(|quoted| span_in(source, quoted))
        .collect()
}

/// What is inside Markdown's fences, or else the whole.
pub(super) fn code_ranges(source: &str) -> Vec<Span> {
    let range = |part| span_in(source, part);
    let trimmed = source.trim_start_matches('\u{feff}').trim();
    let fences: Vec<_> = trimmed
        .lines()
        .filter(|line| line.trim_start().starts_with("```") && line.matches("```").count() == 1)
        .map(range)
        .collect();
    if !fences.is_empty() {
        return fences
            .chunks(2)
            .map(|pair| pair[0].end..pair.get(1).map_or(source.len(), |closing| closing.start))
            .collect();
    }
    let inline = trimmed.starts_with('`') && trimmed.ends_with('`');
    vec![if inline { range(trimmed.trim_matches('`')) } else { 0..source.len() }]
}

fn in_message(line: &str) -> Option<&str> {
    // Apple's linker gives the name first.
    let rest = match line.trim().strip_suffix(", referenced from:") {
        Some(name) => name,
        None => {
            let (before, rest) = MESSAGES.iter().find_map(|message| line.split_once(message))?;
            let in_code = before.contains("//")
                || before.contains("/*")
                || before.trim_start().starts_with('*')
                || before.matches('"').count() % 2 == 1;
            if in_code {
                return None;
            }
            rest.trim()
        }
    };
    let Some(inside) = rest.strip_prefix(['"', '`', '\'', '‘', '“']) else {
        return rest.split(" referenced in function").next();
    };
    let closers: &[char] =
        if rest.starts_with(['"', '“']) { &['"', '”'] } else { &['\'', '’'] };
    let closes = |&(at, _): &(usize, &str)| {
        !inside[at + 1..].starts_with(['"', '_']) && !inside[..at].ends_with('"')
    };
    let end = inside.match_indices(closers).find(|found| !found.1.is_ascii() || closes(found));
    Some(end.map_or(inside, |(at, _)| &inside[..at]))
}
