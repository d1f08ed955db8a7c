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
mod mangle;
mod session;

pub mod signature;

// Not stable: these are public only for the playground and the command.
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod numba;
#[doc(hidden)]
pub mod opencl;
#[doc(hidden)]
pub use manglescope_frontend::{self as cxx, target};
#[doc(hidden)]
pub use manglescope_symbols::{limits, scan};

pub use convert::convert;
pub use mangle::mangle;
pub use manglescope_frontend::target::{Compiler, Target};
pub use manglescope_frontend::{
    Assumption, Bf16, Entity, Label, Language, Mangled, Note, Options, Stdlib, Symbol, Topic,
    UnknownValue,
};
pub use manglescope_protocol as protocol;
pub use manglescope_symbols::{Demangler, Error, Scheme, Style, demangle, explain, remangle};
pub use session::Session;
