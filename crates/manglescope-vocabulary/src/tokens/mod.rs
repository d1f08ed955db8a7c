//! The pieces of C++ text. The front end reads them, and the page colours them within a keystroke.

mod highlight;
mod keywords;
mod pieces;

pub use highlight::{Highlight, highlight};
pub use keywords::{is_keyword, is_type_keyword};
pub use pieces::{Class, pieces, words_before};
