//! Why two symbols differ.
//!
//! Both are decoded and aligned node by node, so a shifted substitution number is no difference.
//! Each real difference names its own cause, and no cause is named without one.

mod align;
mod binding;
mod causes;
mod declaration;
mod input;
mod names;
mod nearest;
mod operand;
mod sequence;
mod shapes;
mod types;
mod whole;

use std::ops::Range;

use crate::{Assumption, Error, Options};
pub use nearest::{Candidate, is_listing, nearest};

/// Compares two symbols. Each side may also be a pasted line, a C name or a declaration, which is
/// mangled with `options`, or for the other side's scheme if that is not the target's.
///
/// ```
/// let diff = manglescope::diff::diff("_Z4seekl", "_Z4seekx", &Default::default())?;
/// assert_eq!(diff.differences[0].place, "parameter 1");
/// assert_eq!(diff.causes[0].id, "int64");
/// # Ok::<(), manglescope::diff::Refusal>(())
/// ```
pub fn diff(a: &str, b: &str, options: &Options) -> Result<Diff, Refusal> {
    let sides = input::resolve([a, b], options)?;
    let (differences, causes) = whole::compare(&sides);
    Ok(Diff { sides, differences, causes })
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// Messages call these A and B.
    pub sides: [Side; 2],
    /// Empty where there is nothing to align, as between two schemes.
    pub differences: Vec<Difference>,
    /// Empty only if the symbols match.
    pub causes: Vec<Cause>,
}

impl Diff {
    /// Whether a linker takes the two for one symbol.
    pub fn is_match(&self) -> bool {
        self.causes.is_empty() && self.sides[0].symbol == self.sides[1].symbol
    }

    /// The bytes of a side's symbol that differ, in order and disjoint.
    pub fn symbol_marks(&self, side: usize) -> Vec<Range<usize>> {
        merged(
            self.differences
                .iter()
                .map(|difference| difference.parts[side].symbol.clone())
                .collect(),
        )
    }

    /// The bytes of a side's text that differ, in order and disjoint.
    pub fn text_marks(&self, side: usize) -> Vec<Range<usize>> {
        merged(
            self.differences.iter().map(|difference| difference.parts[side].text.clone()).collect(),
        )
    }
}

fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    ranges
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    pub symbol: String,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// For a declaration, how it was mangled.
    pub note: Option<String>,
    pub assumptions: Vec<Assumption>,
    binding: binding::Binding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Such as "parameter 1".
    pub place: String,
    pub parts: [Part; 2],
}

/// What one side has at a difference. A range is empty where that side shows nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Code between backticks, or words such as "nothing".
    pub label: String,
    pub symbol: Range<usize>,
    pub text: Range<usize>,
}

/// A likely reason for a difference. The texts have code between backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// Fixed, such as `dual-abi`.
    pub id: &'static str,
    pub title: &'static str,
    pub explanation: String,
    pub remedy: String,
}

/// One side could not be read. The error's span is within that side's input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {error}", LETTERS[*side])]
#[non_exhaustive]
pub struct Refusal {
    pub side: usize,
    pub error: Error,
}

const LETTERS: [&str; 2] = ["A", "B"];
