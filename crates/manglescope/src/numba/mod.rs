//! From Numba's signatures to its symbols. The way back is in the layer below.

mod call;
mod encode;
mod lists;
mod names;
mod read;
#[cfg(test)]
mod tests;
mod types;
mod write;

pub use encode::mangle;
pub(crate) use encode::symbol;
pub(crate) use manglescope_symbols::numba::Piece;
use manglescope_symbols::numba::{CFUNC_PREFIX, NESTING, Release, escape, flags};
pub use manglescope_symbols::numba::{Reading, SCALARS, Wrapper, is_numba};
pub(crate) use names::printed;
pub(crate) use types::{Form, Type};

use crate::{Error, Options};

/// Reads any symbol by Numba's grammar, whether or not it looks like Numba's.
pub fn read(symbol: &str) -> Result<Reading, Error> {
    let gives_symbol = |source: &str| mangle(source, &Options::default()).symbols().eq([symbol]);
    manglescope_symbols::numba::read(symbol, gives_symbol)
}
