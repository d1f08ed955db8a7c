//! A demangler's text, taken apart without a compiler.
//!
//! Most linkers print only this text, and it is all that a name in a log can be looked up by.

mod outline;
mod spelling;

pub(crate) use outline::{Outline, Role};
pub(crate) use spelling::{Spelling, is_library_namespace, is_other_version, is_version};
