//! The scheme of the Itanium C++ ABI, section 5.1, with what Clang, GCC, Numba and SYCL add to it.
//!
//! `decode`, `encode`, `print` and `rules` are each split by the same grammar areas.
//! `direct` is a short cut past `decode` and `print`.

mod canonical;
mod codes;
mod decode;
mod dialect;
pub(crate) mod direct;
mod encode;
mod print;
mod rules;
mod shape;

pub use canonical::canonical;
pub(crate) use decode::{decode, is_symbol, rival_readings};
pub use encode::encode;
pub(crate) use print::print;
pub use print::{argument, print_within};
pub(crate) use rules::rules;
