//! A symbol does not name its compiler, and compilers disagree about a few spellings and table
//! entries. So the usual reading is tried first, and others only where it fails.

use crate::Error;
use crate::itanium::codes::{LIBCXX, may_be_from_apple};
use crate::model::NodeId;

bitflags::bitflags! {
    /// Departures from the usual reading, likeliest first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Dialect: u16 {
        /// GCC: the scope after `sr` is a type, so it has no `E` of its own and enters the table.
        const SCOPE_IS_TYPE = 1;
        /// GCC and Clang before 13, and Apple's Clang: the variable before `M` takes no entry.
        const INITIALIZER_UNENTERED = 2;
        /// A vendor type takes an entry where it usually does not, or the reverse.
        const VENDOR_ENTRY_FLIPPED = 4;
        /// OpenCL: an address space with no spelling takes an entry.
        const SILENT_ADDRESS_SPACE = 8;
        /// SYCL in 2020: a lambda has its line and column for a number.
        const PLACED_CLOSURES = 16;
        /// Old GCC: `LZ` for `L_Z`.
        const BARE_ENTITY_LITERAL = 32;
        /// Numba: a length counts characters, not bytes.
        const LENGTH_IN_CHARACTERS = 64;
        /// GCC: the base of an inherited constructor is a type, so it enters the table.
        const BASE_IS_TYPE = 128;
        /// Windows debuggers: `Z` for `_Z`.
        const NO_UNDERSCORE = 256;
        /// Apple's Clang, and Clang before 7: `auto` takes an entry.
        const AUTO_ENTERED = 512;
        /// GCC before 5: `nullptr_t` takes an entry.
        const NULLPTR_ENTERED = 1024;
        /// GCC: a concept's name takes no entry.
        const CONCEPT_APART = 2048;
        /// Clang before 21: the derived class of a construction vtable takes no entry.
        const DERIVED_UNENTERED = 4096;
        /// The arguments after an inherited constructor's unscoped base are the constructor's own.
        const BASE_IS_PLAIN = 8192;
    }
}

impl Dialect {
    /// Where a supported GCC numbers the table differently from Clang.
    pub const GCC: Self = Self::SCOPE_IS_TYPE
        .union(Self::INITIALIZER_UNENTERED)
        .union(Self::BASE_IS_TYPE)
        .union(Self::CONCEPT_APART);
    const APPLE: Self = Self::AUTO_ENTERED.union(Self::INITIALIZER_UNENTERED);

    /// The dialects of the compilers in use that may have written a symbol.
    pub fn rivals(symbol: &str) -> Self {
        let gcc = if symbol.contains(LIBCXX) { Self::empty() } else { Self::GCC };
        if may_be_from_apple(symbol) { gcc | Self::APPLE } else { gcc }
    }
}

/// What one reading saw that bears on whether it is the right one.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The dialects that would have read something so far in another way.
    pub forks: Dialect,
    /// Whether something was read that no compiler writes.
    pub is_implausible: bool,
    /// Whether a type is not what a compiler writes there, as when a substitution is off by one.
    pub has_odd_type: bool,
    pub scopes_like_gcc: bool,
    pub scopes_like_clang: bool,
}

impl Evidence {
    /// Whether another dialect may fit `symbol` better.
    #[inline]
    pub fn is_against(&self, symbol: &str) -> bool {
        let has_rival = || {
            !self.forks.is_empty() && self.forks.intersects(Dialect::GCC | Dialect::rivals(symbol))
        };
        let mixes_scopes = self.scopes_like_gcc && self.scopes_like_clang;
        self.is_implausible
            || self.has_odd_type && has_rival()
            || mixes_scopes && !symbol.contains(LIBCXX)
    }
}

/// Bounds the work on a symbol that is wrong in every dialect.
const ATTEMPTS: usize = 12;

pub(super) struct Reading {
    pub decoded: Result<NodeId, Error>,
    pub forks: Dialect,
    pub implausible: bool,
}

impl Reading {
    /// Higher is better. Of two errors, the later one is more likely the real one.
    fn merit(&self) -> usize {
        match &self.decoded {
            Ok(_) => usize::MAX - usize::from(self.implausible),
            Err(error) => error.span.start,
        }
    }
}

/// Finds the best reading, which is also the last that `read` made.
#[inline]
pub(super) fn search(mut read: impl FnMut(Dialect) -> Reading) -> (Dialect, Result<NodeId, Error>) {
    let usual = read(Dialect::empty());
    if usual.merit() == usize::MAX || usual.forks.is_empty() {
        return (Dialect::empty(), usual.decoded);
    }
    let mut best = (Dialect::empty(), usual.merit());
    let mut queue: Vec<Dialect> = usual.forks.iter().collect();
    for attempt in 0..ATTEMPTS {
        let Some(&dialect) = queue.get(attempt) else { break };
        let reading = read(dialect);
        if reading.merit() == usize::MAX {
            return (dialect, reading.decoded);
        }
        if reading.merit() > best.1 {
            best = (dialect, reading.merit());
        }
        for fork in reading.forks.iter() {
            if !queue.contains(&(dialect | fork)) {
                queue.push(dialect | fork);
            }
        }
    }
    (best.0, read(best.0).decoded)
}
