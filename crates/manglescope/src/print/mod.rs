//! What the printers of both schemes share.

mod output;
pub(crate) mod readable;

pub(crate) use output::Output;
