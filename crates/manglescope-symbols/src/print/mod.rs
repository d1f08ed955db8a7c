//! What the printers of both schemes share.

mod abridge;
mod brackets;
mod fold;
mod lists;
mod output;
mod shorten;

pub use abridge::{WIDEST_LIST, abridge};
pub(crate) use fold::fold;
pub use lists::{Bracketed, lists};
pub use output::Output;
pub use shorten::shorten;

pub(crate) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
