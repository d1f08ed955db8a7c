//! The scheme of the Itanium C++ ABI, section 5.1, with what Clang, GCC, Numba and SYCL add to it.
//!
//! `decode`, `encode`, `print` and `rules` are each split by the same grammar areas.
//! `direct` is a short cut past the first and the third.

mod canonical;
mod codes;
mod decode;
pub(crate) mod direct;
mod encode;
mod print;
mod rules;
mod shape;

pub use canonical::canonical;
pub use decode::{decode, is_symbol, rival_readings};
pub use encode::encode;
pub use print::{argument, print, print_within};
pub use rules::rules;
