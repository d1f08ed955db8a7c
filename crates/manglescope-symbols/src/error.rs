use std::ops::Range;

use crate::limits;

/// Why an input was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at byte {})", span.start)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong or what was expected, in lower case with no full stop.
    pub message: String,
    /// The bytes of the input at fault. It is empty where the input ended too soon.
    pub span: Range<usize>,
    /// Whether a symbol was refused for its size alone.
    pub is_past_limit: bool,
}

impl Error {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span, is_past_limit: false }
    }

    pub(crate) fn too_long(span: Range<usize>) -> Self {
        Self::past_limit(
            format!("the symbol is longer than {} MiB", limits::SYMBOL_BYTES >> 20),
            span,
        )
    }

    pub(crate) fn too_deep(span: Range<usize>) -> Self {
        Self::past_limit(
            format!("the symbol nests more than {} levels deep", limits::NESTING),
            span,
        )
    }

    pub(crate) fn too_much_text(span: Range<usize>) -> Self {
        Self::past_limit(
            format!("the symbol expands to more than {} MiB of text", limits::OUTPUT_BYTES >> 20),
            span,
        )
    }

    fn past_limit(message: String, span: Range<usize>) -> Self {
        Self { message, span, is_past_limit: true }
    }
}
