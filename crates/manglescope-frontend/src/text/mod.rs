//! From text as people paste it to the tokens that the parser reads.

mod condition;
mod features;
mod includes;
mod lexer;
mod literal;
mod macros;
mod markers;
mod pasted;
mod pragmas;
mod predefined;
mod preprocess;
mod system;

pub(super) use lexer::Token;
pub(super) use literal::{Number, characters, number};
pub use manglescope_vocabulary::tokens::{Class, is_keyword, is_type_keyword, pieces};
pub(super) use pragmas::LayoutPragmas;
pub(super) use predefined::compiler_macros;
pub(super) use preprocess::Preprocessor;
