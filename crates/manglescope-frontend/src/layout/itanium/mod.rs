//! The Itanium C++ ABI: section 2.4 for classes, and 2.5 for their vtables.

mod empty;
mod fields;
mod record;
mod vtable;

pub(super) use record::lay_out;
pub(crate) use vtable::{Vtables, construction_vtables};
