//! What the printers of both schemes share.

mod abridge;
mod brackets;
mod fold;
mod output;
mod shorten;

pub use abridge::{Bracketed, WIDEST_LIST, abridge, lists};
pub use fold::fold;
pub use output::Output;
pub use shorten::shorten;
