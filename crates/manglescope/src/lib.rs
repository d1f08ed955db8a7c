//! Exact C++ name mangling and demangling for the Itanium and MSVC ABIs.
//!
//! Everything in this documentation keeps working from one release to the next. The exception is
//! [`protocol`], which follows the needs of the playground.
//!
//! | To | Use |
//! |---|---|
//! | Demangle a symbol | [`demangle()`], or a [`Demangler`] for many |
//! | Mangle source text | [`mangle()`] |
//! | Mangle a library's headers | [`headers`] |
//! | Lay out a class and its tables | [`layout`] |
//! | Mangle a signature built in code | [`signature`] |
//! | Write a symbol for another target | [`convert()`] |
//! | Get a symbol's grammar tree | [`explain`] |
//! | Draw that tree | [`diagram_svg`] |
//! | Find the symbols in a text | [`scan`] |
//! | Learn why two symbols differ | [`diff`] |
//! | Learn why a link failed | [`why`] |
//! | Read the symbols of a library | [`binary`] |
//! | Ask all that the playground asks, or mangle many sources | [`Session`] |
//! | Choose the target, compiler and language | [`Options`] |

mod blocks;
mod convert;
mod demangled;
mod diagram;
mod log;
mod mangle;
mod numba;
mod opencl;
mod session;
mod sorting;
mod words;

pub mod binary;
pub mod diff;
pub mod headers;
pub mod layout;
pub mod signature;
pub mod why;

pub use convert::convert;
pub use diagram::{DiagramOptions, diagram_svg};
pub use mangle::mangle;
pub use manglescope_frontend::target::{Compiler, Target};
pub use manglescope_frontend::{
    Assumption, Bf16, Entity, Label, Language, Linkage, Mangled, Note, Options, Stdlib, Symbol,
    Topic, UnknownValue,
};
pub use manglescope_protocol as protocol;
pub use manglescope_symbols::{
    Demangler, Error, Omit, Scheme, Style, demangle, explain, limits, remangle, scan,
};
pub use session::Session;
