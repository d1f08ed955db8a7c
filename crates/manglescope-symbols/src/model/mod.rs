//! The one model that every scheme is read into and written from.
//!
//! Identity is the [`NodeId`], never the structure: an encoder writes a substitution exactly where
//! it meets an id again. A decoder therefore [adds](Arena::add) a fresh node for whatever is spelled
//! out, and a front end [interns](Interner::intern) nodes so that equal entities share an id.

mod arena;
mod expression;
mod fields;
mod microsoft;
mod node;
mod operator;
mod special;
mod spelling;

pub use arena::*;
pub use expression::*;
pub use fields::*;
pub use manglescope_vocabulary::{Builtin, Convention};
pub use microsoft::*;
pub use node::*;
pub use operator::*;
pub use special::*;
pub use spelling::*;
