//! What other compilers would write.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Options;
use crate::target::Compiler;

/// Follows one symbol of a source through several compilers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompareCompilers {
    pub source: String,
    pub options: Options,
    /// One that the source has with those options.
    pub symbol: String,
    pub compilers: Vec<Compiler>,
}

/// Neighbouring versions of one compiler that write the same, or that all refuse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub first: Compiler,
    pub last: Compiler,
    pub symbol: Option<String>,
    /// Where it differs from the symbol that was asked about or, if it is that one, from another.
    pub differences: Vec<Range<usize>>,
}
