//! Stands in for the parts of the engine that have not landed yet.
#![allow(dead_code)]
use manglescope::{Mangled, Options};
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
pub fn mangle(_: &str, _: &Options) -> Mangled {
    Mangled::default()
}
pub fn convert(_: &str, _: &Options) -> Mangled {
    Mangled::default()
}
