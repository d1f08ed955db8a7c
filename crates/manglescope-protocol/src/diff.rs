//! Why two symbols differ.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::analysis::Assumption;
use crate::binaries::Binary;
use crate::{Options, Remark};

/// The key of the assumption that chooses among the names of a log, counted from 1.
pub const NAME_KEY: &str = "error";

/// Compares two sides. Each is a symbol, a linker's line or a declaration, and one may be a listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Compare {
    pub sides: [String; 2],
    /// If there are any, they are searched in place of the second side.
    pub files: Vec<Binary>,
    /// Which of the nearest symbols of the files or of a listing is compared.
    pub candidate: usize,
    /// For a side that is a declaration.
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Whether a linker takes the two for one symbol.
    pub is_match: bool,
    /// A and B. Where a search finds nothing that may have been meant, only the missing one.
    pub sides: Vec<Side>,
    pub differences: Vec<Difference>,
    pub causes: Vec<Cause>,
    /// After a search, the definitions that may have been meant, the likeliest first.
    pub candidates: Vec<Candidate>,
}

/// One side could not be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub side: usize,
    pub error: Remark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub symbol: String,
    pub text: String,
    /// The file, with its member or slice: `libfarm.a(silo.o)`.
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub symbol: String,
    pub is_msvc: bool,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// The bytes of the symbol that differ.
    pub symbol_marks: Vec<Range<usize>>,
    /// The bytes of the text that differ.
    pub text_marks: Vec<Range<usize>>,
    /// Where the input was no symbol, how it became one.
    pub note: Option<String>,
    /// Whether the input was source, which the options were used for.
    pub is_declaration: bool,
    /// What the input left open, such as [`NAME_KEY`].
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Such as "parameter 1".
    pub place: String,
    /// What each side has there.
    pub labels: [String; 2],
}

/// A likely reason for a difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// Fixed, such as `dual-abi`.
    pub id: String,
    pub title: String,
    pub explanation: String,
    pub remedy: String,
}
