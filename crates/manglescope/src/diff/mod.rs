//! Why two symbols differ.
//!
//! Both are decoded and aligned node by node, so a shifted substitution number is no difference.
//! Each real difference names its own cause, and no cause is named without one.
//!
//! [`diff`] compares two sides, and [`nearest`] looks for the other side in a library. To explain a
//! whole log, use [`why`](crate::why).

mod align;
mod binding;
pub(crate) mod cause;
pub(crate) mod causes;
mod declaration;
mod input;
mod names;
mod nearest;
mod operand;
mod platform;
mod schemes;
mod sequence;
mod shapes;
mod side;
mod types;
mod whole;

use std::ops::Range;

use manglescope_frontend::SourceCache;

pub use self::cause::Cause;
pub(crate) use self::names::between_libraries;
pub use self::nearest::{Candidate, Nearest, nearest};
pub(crate) use self::operand::{code, excerpt};
pub use self::side::Side;
pub(crate) use self::side::thunk_target;
pub(crate) use self::whole::compare;
use crate::sorting::sort_by_key;
use crate::{Error, Options};

/// Compares two symbols, of which `a` is the missing one.
///
/// Each side may also be a C name, a linker's message, a line of a listing or a declaration. A
/// declaration is mangled with `options`, or for the other side's scheme if that is not the
/// target's. Of a log's names, the first namesake of B is taken, unless the choice `error` gives a
/// number.
///
/// ```
/// let diff = manglescope::diff::diff("_Z4seekl", "_Z4seekx", &Default::default())?;
/// assert_eq!(diff.differences[0].place, "parameter 1");
/// assert_eq!(diff.causes[0].id, "int64");
/// # Ok::<(), manglescope::diff::Refusal>(())
/// ```
pub fn diff(a: &str, b: &str, options: &Options) -> Result<Diff, Refusal> {
    diff_with([a, b], options, &mut SourceCache::default())
}

pub(crate) fn diff_with(
    inputs: [&str; 2],
    options: &Options,
    library: &mut SourceCache,
) -> Result<Diff, Refusal> {
    let sides = input::resolve(inputs, options, library)?;
    let (differences, causes) = whole::compare(&sides, library);
    Ok(Diff { sides, differences, causes })
}

/// How two symbols differ, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// Messages call these A and B.
    pub sides: [Side; 2],
    /// Empty where there is nothing to align, as between a C name and a symbol.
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
    sort_by_key(&mut ranges, |range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    ranges
}

/// One place where the two sides part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Such as "parameter 1".
    pub place: String,
    /// A's, and then B's.
    pub parts: [Part; 2],
}

/// What one side has at a difference. A range is empty where that side shows nothing, and for an
/// MSVC symbol beside an Itanium one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Code between backticks, or words such as "nothing".
    pub label: String,
    /// Bytes of [`Side::symbol`].
    pub symbol: Range<usize>,
    /// Bytes of [`Side::text`].
    pub text: Range<usize>,
}

/// One side could not be read. The error's span is within that side's input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {error}", LETTERS[*side])]
#[non_exhaustive]
pub struct Refusal {
    /// 0 for A, and 1 for B.
    pub side: usize,
    pub error: Error,
}

const LETTERS: [&str; 2] = ["A", "B"];
