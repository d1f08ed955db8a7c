//! Why a call has no answer.

use manglescope::Error;
use serde::Serialize;

use crate::offsets::{Offsets, Unit};

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// The symbol, source, log or file is bad.
    Input,
    /// The job, an argument or an option is unknown.
    Usage,
    /// The engine panicked.
    Internal,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    pub fault: Fault,
    pub message: String,
    /// Where in the input, if it is in one place.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// Which side of a comparison that input is.
    pub side: Option<usize>,
}

impl Failure {
    pub fn new(fault: Fault, message: impl ToString) -> Self {
        Self { fault, message: message.to_string(), start: None, end: None, side: None }
    }

    pub fn usage(message: impl ToString) -> Self {
        Self::new(Fault::Usage, message)
    }

    pub(crate) fn within(input: &str, error: &Error, unit: Unit) -> Self {
        let span = Offsets::new(input, unit).range(&error.span);
        let failure = Self::new(Fault::Input, &error.message);
        Self { start: Some(span.start), end: Some(span.end), ..failure }
    }

    pub fn to_json(&self) -> String {
        crate::jobs::to_json(self)
    }
}
