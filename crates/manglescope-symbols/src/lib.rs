//! The model of a symbol, and everything that reads or writes one. It knows nothing of C++ source.
//!
//! This is a layer of the `manglescope` crate, which has the stable API.

mod demangle;
mod error;
pub mod explain;
pub mod foreign;
pub mod grammar;
pub mod itanium;
pub mod limits;
pub mod model;
pub mod msvc;
pub mod numba;
mod omit;
pub mod print;
pub mod scan;

pub use demangle::*;
pub use error::Error;
pub use omit::Omit;
