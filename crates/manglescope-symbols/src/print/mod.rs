//! What the printers of both schemes share.

mod brackets;
mod fold;
mod output;
mod shorten;

pub use fold::fold;
pub use output::Output;
pub use shorten::shorten;
