//! Why a piece of work fails, which decides whether other work may go on.

use std::ops::Range;

use manglescope_symbols::Error;

pub(crate) type Span = Range<usize>;
pub(crate) type Result<T> = std::result::Result<T, Box<Failure>>;

/// An error, and whether a compiler would have met it too.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub error: Error,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The program is wrong. While substituting, this only rules a candidate out.
    IllFormed,
    /// The program may be right but we cannot tell, so nothing may be concluded from it.
    Unsupported,
    /// A stated limit was passed: stop at once.
    Limit,
}

impl Cause {
    pub fn at<T>(self, span: Span, message: impl Into<String>) -> Result<T> {
        Err(self.failure(span, message.into()))
    }

    #[cold]
    pub fn failure(self, span: Span, message: String) -> Box<Failure> {
        Box::new(Failure { error: Error::new(message, span), cause: self })
    }
}

pub(crate) trait Recover<T> {
    /// Substitution failure is not an error, but not knowing is.
    fn if_well_formed(self) -> Result<Option<T>>;

    /// For work whose failure costs no symbol.
    fn if_understood(self) -> Result<Option<T>>;
}

impl<T> Recover<T> for Result<T> {
    fn if_well_formed(self) -> Result<Option<T>> {
        match self {
            Err(failure) if failure.cause == Cause::IllFormed => Ok(None),
            other => other.map(Some),
        }
    }

    fn if_understood(self) -> Result<Option<T>> {
        match self {
            Err(failure) if failure.cause != Cause::Limit => Ok(None),
            other => other.map(Some),
        }
    }
}

/// Maps a slice as far as the first failure. Unlike an iterator's `collect`, it is compiled once for
/// all the closures of one signature.
pub(crate) trait MapEach<A> {
    fn map_each<B>(&self, work: &mut dyn FnMut(A) -> Result<B>) -> Result<Vec<B>>;
}

impl<A: Copy> MapEach<A> for [A] {
    fn map_each<B>(&self, work: &mut dyn FnMut(A) -> Result<B>) -> Result<Vec<B>> {
        let mut results = Vec::with_capacity(self.len());
        for &item in self {
            results.push(work(item)?);
        }
        Ok(results)
    }
}
