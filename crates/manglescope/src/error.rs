use std::ops::Range;

/// Why an input was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at byte {})", span.start)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong or what was expected, in lower case with no full stop.
    pub message: String,
    /// The bytes of the input at fault. It is empty where the input ended too soon.
    pub span: Range<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }
}
