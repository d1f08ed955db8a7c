//! One declaration as a tree of blocks, for the page's builder.
//!
//! The front end resolves typedefs and forgets spelling, so it cannot give a user's text back.
//! Blocks are syntax only. They are read from text and written to text, and the front end mangles
//! that text like any other.

mod bytes;
mod change;
mod english;
mod entries;
mod names;
mod palette;
#[cfg(test)]
mod properties;
mod python;
mod ranking;
mod read;
mod rules;
mod sheet;
mod surroundings;
#[cfg(test)]
mod tests;
mod tokens;
mod uses;
mod view;
mod write;

use std::ops::Range;

pub use bytes::contributions;
pub use change::Change;
pub use entries::starters;
pub use manglescope_protocol::builder::{Contribution, Kind, Parts, Path, Slot, paths};
pub use palette::Offer;
pub use sheet::Sheet;

use crate::words::is_among;

/// Levels of blocks inside blocks. A deeper type stays text.
const NESTING: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub kind: Kind,
    pub text: String,
    pub words: Vec<String>,
    pub children: Vec<Block>,
    /// Its own tokens in the source, such as the `*` of a pointer.
    pub anchor: Range<usize>,
    kept: Box<Kept>,
}

/// Text that is written back although no block stands for it.
#[derive(Clone, Debug, Default)]
struct Kept {
    /// A parameter as it was written, until it is changed.
    spelling: Option<String>,
    /// A parameter's default and comments, a call's suffix, or the `void` of an empty list.
    after: String,
    /// The comments that lead up to a parameter.
    before: String,
    /// The comment that ends a parameter's line, after any comma.
    remark: String,
    /// The space and directives before each parameter of a function.
    gaps: Vec<String>,
    /// The space between the remark of a function's last parameter and the `)`.
    closing: String,
    /// Whether a function's result follows its parameters.
    trailing_result: bool,
}

/// Blocks are equal whatever their place and layout in a source.
impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.text, &self.words, &self.children)
            == (other.kind, &other.text, &other.words, &other.children)
    }
}

impl Block {
    pub(crate) fn new(kind: Kind, text: &str, children: Vec<Self>) -> Self {
        Self { kind, text: text.to_owned(), children, ..Self::default() }
    }

    pub(crate) fn leaf(kind: Kind, text: &str) -> Self {
        Self::new(kind, text, Vec::new())
    }

    pub(crate) fn parameter(ty: Self) -> Self {
        Self::new(Kind::Parameter, "", vec![ty])
    }

    pub fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |block, &index| block.children.get(index))
    }

    /// A parameter's default argument and comments.
    pub fn remainder(&self) -> &str {
        self.kept.after.trim()
    }

    /// Whether it modifies a type.
    pub fn is_layer(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Pointer | MemberPointer | Qualifier | Attribute | Array | Function)
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    /// Whether it is a word such as `const`, or an address space.
    pub fn is_qualifier(&self) -> bool {
        self.kind == Kind::Qualifier || self.kind == Kind::Attribute && self.text == ADDRESS_SPACE
    }

    fn has_default(&self) -> bool {
        let Parts::Parameter { ty } = self.parts() else { return false };
        let rest = if ty.kind == Kind::Verbatim { &ty.text } else { &self.kept.after };
        tokens::Tokens::new(rest).all.iter().any(|token| token.text == "=")
    }

    fn is_reference(&self) -> bool {
        self.kind == Kind::Pointer && self.text != "*"
    }

    fn is_void(&self) -> bool {
        self.kind == Kind::Name && self.text == "void"
    }

    /// What follows `operator` in a name.
    fn operator_sign(&self) -> Option<&str> {
        let rest = self.text.strip_prefix("operator")?;
        (!rest.starts_with(|next: char| {
            next == '_' || next.is_ascii_alphanumeric() || !next.is_ascii()
        }))
        .then(|| rest.trim())
    }

    fn convention(&self) -> Option<&str> {
        self.words.iter().map(String::as_str).find(|word| is_convention(word))
    }

    /// Adds a word to a function, where the grammar wants it among the others.
    fn add_trait(&mut self, word: String) {
        let rank = |word: &str| match word {
            "const" => 0,
            "volatile" | "__restrict" => 1,
            "&" | "&&" => 2,
            _ => 3 + usize::from(is_convention(word)),
        };
        let at = self.words.iter().take_while(|own| rank(own) <= rank(&word)).count();
        self.words.insert(at, word);
    }

    fn depth(&self) -> usize {
        1 + self.children.iter().map(Self::depth).max().unwrap_or(0)
    }
}

pub(crate) const ADDRESS_SPACE: &str = "address_space";
const OPENCL_SPACES: &str = "global constant local generic private";
const OPENCL_ACCESS: &str = "read_only write_only read_write";

/// OpenCL's keywords may be written with two leading underscores.
fn is_among_opencl(word: &str, list: &str) -> bool {
    is_among(word.strip_prefix("__").unwrap_or(word), list)
}

fn is_convention(word: &str) -> bool {
    is_among(
        word,
        "__cdecl __stdcall __fastcall __thiscall __vectorcall __regcall __pascal __clrcall",
    )
}

/// Whether a text is one word that can be a name.
pub(crate) fn is_identifier(text: &str) -> bool {
    matches!(&tokens::Tokens::new(text).all[..], [token] if token.is_identifier() && token.text == text)
}
