//! What the engine and its callers both speak of. It is data, and mangles nothing.
//!
//! This is a layer of the `manglescope` crate, which has the stable API.

mod assumption;
mod builtin;
mod convention;
mod label;
pub mod layout;
mod link;
mod linkage;
mod options;
mod role;
mod serialize;
pub mod target;
pub mod tokens;
mod topic;

pub use assumption::Assumption;
pub use builtin::Builtin;
pub use convention::Convention;
pub use label::Label;
pub use link::Link;
pub use linkage::Linkage;
pub use options::{Bf16, Language, Options, Stdlib, UnknownValue};
pub use role::Role;
pub use topic::Topic;
