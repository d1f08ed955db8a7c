//! Why two symbols differ.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Options, Remark};

/// Compares two sides. Each is a symbol, a linker's line or a declaration, and one may be a listing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    pub sides: [String; 2],
    /// Which of a listing's nearest symbols is compared.
    pub candidate: usize,
    /// For a side that is a declaration.
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Where one side is a listing, its nearest symbols.
    pub candidates: Vec<Candidate>,
    /// `None` if nothing in a listing is near.
    pub comparison: Option<Comparison>,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Whether a linker takes the two for one symbol.
    pub is_match: bool,
    pub sides: [Side; 2],
    pub differences: Vec<Difference>,
    pub causes: Vec<Cause>,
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
    /// For a declaration, how it was mangled.
    pub note: Option<String>,
    /// What had to be guessed, in sentences.
    pub assumptions: Vec<String>,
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
