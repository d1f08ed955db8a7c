//! Finding the C++ inside a Markdown fence.

use crate::failure::Span;

fn span_in(source: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - source.as_ptr() as usize;
    start..start + part.len()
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
