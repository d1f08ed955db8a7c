//! The one model that every scheme is read into and written from.
//!
//! Identity is the [`NodeId`], never the structure: an encoder writes a substitution exactly where
//! it meets an id again. A decoder therefore [adds](Arena::add) a fresh node for whatever is spelled
//! out, and a front end [interns](Interner::intern) nodes so that equal entities share an id.

mod arena;
mod builtin;
mod expression;
mod fields;
mod microsoft;
mod node;
mod operator;
mod special;

pub(crate) use arena::*;
pub(crate) use builtin::*;
pub(crate) use expression::*;
pub(crate) use fields::*;
pub(crate) use microsoft::*;
pub(crate) use node::*;
pub(crate) use operator::*;
pub(crate) use special::*;
