//! From text as people paste it to the tokens that the parser reads.

mod condition;
mod lexer;
mod literal;
mod macros;
mod pasted;
mod pragmas;
mod preprocess;

pub(super) use lexer::Token;
pub(super) use literal::{Number, characters, number};
pub use manglescope_vocabulary::tokens::{Class, is_keyword, is_type_keyword, pieces};
pub(super) use pragmas::LayoutPragmas;
pub(super) use preprocess::Preprocessor;
