//! Exact C++ name mangling and demangling for the Itanium and MSVC ABIs.
//!
//! Everything in this documentation keeps working from one release to the next. Modules and
//! methods hidden from it serve the playground and the command, and may change.
//!
//! | To | Use |
//! |---|---|
//! | Demangle a symbol | [`demangle()`], or a [`Demangler`] for many |
//! | Mangle source text | [`mangle()`] |
//! | Mangle a signature built in code | [`signature`] |
//! | Write a symbol for another target | [`convert()`] |
//! | Get a symbol's grammar tree | [`explain`] |
//! | Choose the target, compiler and language | [`Options`] |

mod convert;
mod demangle;
mod error;
mod itanium;
mod mangle;
mod model;
mod msvc;
mod options;
mod print;

pub mod explain;
pub mod signature;

// Not stable: these are public only for the playground and the command.
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod cxx;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod numba;
#[doc(hidden)]
pub mod opencl;
#[doc(hidden)]
pub mod scan;
#[doc(hidden)]
pub mod target;

pub use convert::convert;
pub use demangle::*;
pub use error::Error;
pub use mangle::*;
pub use options::{Bf16, Language, Options, Stdlib, UnknownValue};
pub use target::{Compiler, Target};
