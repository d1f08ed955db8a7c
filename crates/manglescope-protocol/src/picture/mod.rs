//! Lays out an explanation as a reader has folded and zoomed it.
//!
//! This is arithmetic on an answer, and must follow the pointer, so the page does it without asking
//! the engine. Lengths are in CSS pixels.

pub mod diagram;
pub mod lines;
mod look;
mod strip;
pub mod svg;
pub mod text;

use std::ops::Range;

pub use look::{Folds, Look, Sight};
pub use strip::{Branch, Piece, Shown, Strip};

fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// How many cells of a monospaced font a text needs. Such fonts lack most scripts, whose letters come
/// from another font and are up to two cells wide.
pub fn columns(text: &str) -> usize {
    let is_narrow = |letter: char| letter < '\u{530}' || matches!(letter, '…' | '·');
    text.chars().map(|letter| if is_narrow(letter) { 1 } else { 2 }).sum()
}
