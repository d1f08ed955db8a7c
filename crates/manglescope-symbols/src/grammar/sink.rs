//! What decoders report while they read.

use std::ops::Range;

use super::Rule;
use crate::model::NodeId;

/// Receives grammar events. Plain demangling passes [`Silent::sink`].
///
/// In a meaning, `{}` stands for the text of the rule's node, which is known only once the whole
/// symbol is read: a template parameter can come before its argument.
pub trait Sink {
    /// Whether events are kept, for work that only an explanation needs.
    fn listens(&self) -> bool;

    /// A rule begins. One still open at an error is shown as unfinished.
    fn open(&mut self, _rule: &'static Rule, _at: usize) {}

    /// The innermost open rule ends.
    fn close(&mut self, _at: usize, _node: Option<NodeId>, _meaning: impl FnOnce() -> String) {}

    /// A whole rule at once. It adopts the finished rules inside `span`, or else is a leaf:
    /// `A::B<int>` is known to be a prefix only afterwards.
    fn wrap(
        &mut self,
        _rule: &'static Rule,
        _span: Range<usize>,
        _node: Option<NodeId>,
        _meaning: impl FnOnce() -> String,
    ) {
    }

    /// Bytes that the innermost open rule spells itself, such as its first letter or its `E`.
    fn part(&mut self, _span: Range<usize>, _meaning: impl FnOnce() -> String) {}

    /// Starts a table and returns its number.
    fn begin_table(&mut self, _title: &'static str, _at: usize) -> usize {
        0
    }

    /// A table goes out of force before the end of the symbol.
    fn end_table(&mut self, _table: usize, _at: usize) {}

    /// The rule just finished enters a table under `code`, for the reason given.
    fn entered(
        &mut self,
        _table: usize,
        _code: impl FnOnce() -> String,
        _node: NodeId,
        _reason: &'static str,
    ) {
    }

    /// The rule just finished takes no entry, for the reason given.
    fn not_entered(&mut self, _reason: &'static str) {}

    /// The rule just finished stands for an entry of a table.
    fn used(&mut self, _table: usize, _entry: usize) {}
}

/// Keeps nothing, so that its calls compile away.
pub struct Silent;

impl Sink for Silent {
    fn listens(&self) -> bool {
        false
    }
}

impl Silent {
    /// The sink for plain demangling. A page is better off with one copy of each decoder, so there
    /// it has the type of the other sink.
    pub(crate) fn sink() -> impl Sink {
        #[cfg(target_arch = "wasm32")]
        return crate::explain::recorder::Recorder::deaf();
        #[cfg(not(target_arch = "wasm32"))]
        Self
    }
}

/// "first", "second", … "11th", for a position counted from 0.
pub fn nth(index: usize) -> String {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    let number = index + 1;
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    WORDS.get(index).map_or_else(|| format!("{number}{ending}"), |&word| word.into())
}
