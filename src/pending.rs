//! Stands in for the parts of the engine that have not landed yet.
#![allow(dead_code)]
pub enum Highlight {
    Keyword,
    Type,
    Literal,
    Comment,
    Directive,
}
pub fn highlight(_: &str) -> Vec<(std::ops::Range<usize>, Highlight)> {
    Vec::new()
}
