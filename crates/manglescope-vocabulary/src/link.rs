//! What joins a symbol to a text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Bytes of a symbol and the bytes of some text (source or demangled) that mean the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    pub symbol: Range<usize>,
    pub text: Range<usize>,
}

impl Link {
    pub fn new(symbol: Range<usize>, text: Range<usize>) -> Self {
        Self { symbol, text }
    }
}
