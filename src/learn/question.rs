//! An exercise, as a lesson or a level of practice sets it.

use std::rc::Rc;

use manglescope_protocol::learn::CheckAnswer;

use super::library::{Block, options};

#[derive(Clone, PartialEq)]
pub struct Question {
    /// Whether the symbol is given and its declaration wanted, or the other way round.
    pub is_reading: bool,
    pub source: Rc<str>,
    pub symbol: Rc<str>,
    /// The options, as permalink keys.
    pub keys: &'static str,
    pub prompt: &'static str,
    pub hint: &'static str,
}

impl Question {
    pub fn new(block: &Block) -> Self {
        Self {
            is_reading: block.kind == "read",
            source: block.source().into(),
            symbol: block.symbol().into(),
            keys: block.keys(),
            prompt: block.prompt(),
            hint: block.hint(),
        }
    }

    /// The request that judges an answer.
    pub fn check(&self, answer: &str) -> CheckAnswer {
        CheckAnswer {
            symbol: self.symbol.to_string(),
            options: options(self.keys),
            is_reading: self.is_reading,
            answer: answer.to_owned(),
        }
    }
}
