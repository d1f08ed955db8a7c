//! What the lessons and the reference ask.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Options;
use crate::explanation::Rule;

/// Lists every grammar rule, and tells what some pieces of symbols mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListRules {
    /// Each is a symbol and some bytes of it.
    pub pieces: Vec<(String, Range<usize>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub rules: Vec<Rule>,
    /// One for each piece.
    pub meanings: Vec<String>,
}

/// Gives the ids of the rules that read a piece such as `PEA`, in any symbol that it can be part of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindReaders {
    pub piece: String,
}

/// Picks the first of some sources that makes a good exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PickExercise {
    pub sources: Vec<String>,
    pub options: Options,
    /// Whether its symbol must use a substitution, or must not.
    pub has_substitution: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub source: String,
    /// The last one of the source.
    pub symbol: String,
}

/// Judges an answer. There is no mistake if it is right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckAnswer {
    pub symbol: String,
    pub options: Options,
    /// Whether the answer should be the symbol's declaration, or else the symbol itself.
    pub is_reading: bool,
    pub answer: String,
}

/// Why an answer is wrong, in whole sentences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// What the answer means, or why it means nothing.
    pub meaning: String,
    /// Where it first goes astray.
    pub astray: String,
    /// The text to look at again, and the place in it.
    pub marked: Option<(String, Range<usize>)>,
    /// The rule to read.
    pub rule: Option<Rule>,
}
