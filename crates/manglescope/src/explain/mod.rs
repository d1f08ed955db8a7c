//! A symbol explained: its grammar tree, its text and its substitution tables.
//!
//! Every position is a byte range of the symbol, so one selection serves every view.

mod rule;
pub(crate) mod sink;

use std::ops::Range;

use crate::Error;
pub use rule::{Role, Rule};

/// All that can be said of a symbol. After an error it holds what was read so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Its leaves cover the symbol exactly, in order.
    pub tree: TreeNode,
    /// The demangled text.
    pub text: String,
    /// Which bytes of `text` came from which bytes of the symbol.
    pub links: Vec<Link>,
    pub tables: Vec<Table>,
    /// What a compiler would have written, where the symbol is valid but differs from that.
    pub canonical: Option<String>,
    pub error: Option<Error>,
}

/// Bytes of a symbol and the bytes of some text (source or demangled) that mean the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    pub symbol: Range<usize>,
    pub text: Range<usize>,
}

/// One use of a grammar rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeNode {
    pub rule: &'static Rule,
    pub span: Range<usize>,
    /// What these bytes say, with their actual values: "third entry: `nn::Tile*`".
    pub meaning: String,
    /// Why this enters a table once it is read, or why it does not.
    pub table_note: Option<String>,
    /// For a substitution, back-reference or template parameter: the bytes that it stands for.
    pub refers_to: Option<Range<usize>>,
    pub children: Vec<TreeNode>,
}

/// Itanium's substitutions, or one of MSVC's back-reference tables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    pub title: String,
    /// The bytes within which the table is in force.
    pub span: Range<usize>,
    pub entries: Vec<TableEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableEntry {
    /// The bytes that refer to the entry, such as `S0_` or `1`.
    pub code: String,
    pub text: String,
    /// Where it was spelled out. It enters the table at the end of this range.
    pub span: Range<usize>,
    pub uses: Vec<Range<usize>>,
}
