//! A log with its symbols demangled, and without a terminal's colour codes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Demangles some lines, keeping each symbol apart from the text around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DemangleLines {
    pub lines: Vec<String>,
    pub is_readable: bool,
}

/// A part of a demangled line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub text: String,
    /// The bytes of the line that were a symbol, if this is the text of one.
    pub symbol: Option<Range<usize>>,
}

/// Demangles a whole text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DemangleText {
    pub text: String,
    pub is_readable: bool,
}
