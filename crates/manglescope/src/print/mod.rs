//! What the printers of both schemes share.

mod brackets;
mod fold;
mod output;
mod shorten;

pub(crate) use fold::fold;
pub(crate) use output::Output;
pub(crate) use shorten::shorten;
