//! One symbol, taken apart. Every span is of the symbol unless it says otherwise.

use std::ops::Range;

pub use manglescope_vocabulary::{Link, Role};
use serde::{Deserialize, Serialize};

use crate::overview::{ArgumentList, Costs, Summary, TextList};
use crate::{Language, Remark};

/// Explains a symbol. One that is plainly Numba's is read so in any language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explain {
    pub symbol: String,
    pub language: Language,
}

/// All that can be said of a symbol. After an error it holds what was read so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub symbol: String,
    pub notation: Notation,
    /// Its leaves cover the symbol exactly, in order.
    pub tree: TreeNode,
    /// Those that the tree uses.
    pub rules: Vec<Rule>,
    /// As LLVM spells it, or Numba's signature.
    pub exact: Reading,
    /// Without default arguments and the like, where that is another text.
    pub readable: Option<Reading>,
    pub tables: Vec<Table>,
    pub summary: Option<Summary>,
    /// In the order in which they begin.
    pub argument_lists: Vec<ArgumentList>,
    pub costs: Costs,
    /// What a compiler would have written, where the symbol is valid but differs from that.
    pub canonical: Option<String>,
    pub error: Option<Remark>,
    pub numba: Option<NumbaFacts>,
}

impl Explanation {
    /// The rule of one of this tree's nodes.
    pub fn rule(&self, node: &TreeNode) -> &Rule {
        &self.rules[node.rule]
    }

    /// Whether the symbol or its text is too long to be taken in whole.
    pub fn is_long(&self) -> bool {
        self.symbol.len() > 120 || self.exact.text.len() > 240
    }

    /// Whether it is so long that drawing the usual share of it would hold up a page.
    pub fn is_huge(&self) -> bool {
        self.symbol.len().max(self.exact.text.len()) > 64 << 10
    }
}

/// How a symbol was read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    Itanium,
    Msvc,
    Numba,
    /// A name that is its own symbol, such as `main`.
    Unmangled,
    /// Of another language or scheme, such as Rust's. It is not taken apart.
    Foreign,
}

/// A demangled text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    pub links: Vec<Link>,
    /// In the order in which they open. A very long text has none.
    pub lists: Vec<TextList>,
}

/// One use of a grammar rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeNode {
    /// Its place in [`Explanation::rules`].
    pub rule: usize,
    pub role: Role,
    pub span: Range<usize>,
    /// What these bytes say, with their actual values.
    pub meaning: String,
    /// The same with its C++ readable and abridged, where that is another text.
    pub brief: Option<String>,
    /// Why this enters a table once it is read, or why it does not.
    pub table_note: Option<String>,
    /// For a substitution, back-reference or template parameter: the bytes that it stands for.
    pub refers_to: Option<Range<usize>>,
    pub children: Vec<TreeNode>,
}

impl TreeNode {
    /// This node and all below it, each before its children.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The nodes that hold some bytes, from this one inwards.
    pub fn path(&self, span: &Range<usize>) -> impl Iterator<Item = &Self> + use<'_> {
        let span = span.clone();
        std::iter::successors(Some(self), move |node| {
            let first = node.children.partition_point(|child| child.span.end < span.end);
            node.children.get(first).filter(|child| child.span.start <= span.start)
        })
    }

    /// The innermost node that holds some bytes.
    pub fn at(&self, span: &Range<usize>) -> &Self {
        self.path(span).last().unwrap_or(self)
    }

    /// The meaning, as short as it comes.
    pub fn briefly(&self) -> &str {
        self.brief.as_ref().unwrap_or(&self.meaning)
    }
}

/// The code in a sentence that has just one piece of it.
pub fn code_in(sentence: &str) -> Option<&str> {
    let mut parts = sentence.split('`');
    parts.nth(1).filter(|_| parts.count() == 1)
}

/// A grammar rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// Unique across schemes, and fixed: `nested-name`, `msvc-pointer`.
    pub id: String,
    pub title: String,
    /// One alternative a line, naming other rules as `<id>`.
    pub production: String,
    pub explanation: String,
    /// A whole symbol that uses the rule.
    pub example: String,
    /// The fragment of the Itanium ABI's page that defines the rule, or nothing.
    pub anchor: String,
}

/// Itanium's substitutions, or one of MSVC's back-reference tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// The bytes within which the table is in force.
    pub span: Range<usize>,
    pub entries: Vec<TableEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableEntry {
    /// The bytes that refer to the entry, such as `S0_` or `1`.
    pub code: String,
    pub text: String,
    /// The text, readable and abridged.
    pub brief: String,
    /// Where it was spelled out. It enters the table at the end of this range.
    pub span: Range<usize>,
    pub uses: Vec<Range<usize>>,
}

/// What a Numba symbol holds besides its signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumbaFacts {
    /// Which wrapper of the function this is, in words.
    pub wrapper: Option<String>,
    pub uid: Option<String>,
    pub flags: Option<String>,
    /// The releases that write such a symbol.
    pub releases: Option<String>,
    /// What a C++ demangler makes of it.
    pub as_cxx: Option<String>,
    /// A source that mangles to this very symbol.
    pub source: Option<String>,
}
