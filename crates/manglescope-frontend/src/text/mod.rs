//! From text as people paste it to the tokens that the parser reads.

mod condition;
mod highlight;
mod keywords;
mod lexer;
mod literal;
mod macros;
mod pasted;
mod preprocess;

pub use highlight::{Highlight, highlight};
pub use keywords::{is_keyword, is_type_keyword};
pub(super) use lexer::Token;
pub use lexer::{Class, pieces};
pub(super) use literal::{Number, characters, number};
pub(super) use preprocess::Preprocessor;
