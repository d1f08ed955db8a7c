//! What a result rests on without being told.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Topic;

/// A guess about something that the input does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assumption {
    /// Put this in `Options::choices`, with another value, to overrule the guess.
    pub key: String,
    /// Such as "`Foo` is not declared: taken as a class".
    pub message: String,
    pub chosen: String,
    /// The usual values, the chosen one included.
    pub alternatives: Vec<String>,
    /// Whether any C++ text is a valid choice, as for a return type or template arguments.
    pub open_ended: bool,
    pub span: Range<usize>,
}

impl Assumption {
    /// What the guess is about, and the name that it concerns.
    pub fn topic(&self) -> Option<(Topic, &str)> {
        Topic::of(&self.key)
    }

    /// Whether the first alternative stands, which is the one taken unless it is overruled.
    pub fn is_default(&self) -> bool {
        self.alternatives.first() == Some(&self.chosen)
    }

    /// A guess that has `chosen` as its only alternative so far.
    pub fn new(key: String, message: String, chosen: String, span: Range<usize>) -> Self {
        Self { key, message, alternatives: vec![chosen.clone()], chosen, open_ended: false, span }
    }
}
