//! A symbol explained: its grammar tree, its text and its substitution tables.
//!
//! Every position is a byte range of the symbol, so one selection serves every view.

mod labels;
mod links;
mod readable;
pub(crate) mod recorder;

use std::ops::Range;

use crate::foreign::Foreign;
pub use crate::grammar::{Role, Rule};
use crate::model::Arena;
use crate::{Error, Scheme, itanium, msvc, numba};
use labels::Decoded;
pub use manglescope_vocabulary::Link;
use recorder::Recorder;

/// Explains one whole symbol of either scheme, or a bare Itanium type. It never fails: after an
/// error the tree is partial.
///
/// ```
/// # use manglescope_symbols as manglescope;
/// let explanation = manglescope::explain::explain("_Z1fPiS_");
/// assert_eq!(explanation.text, "f(int*, int*)");
/// assert_eq!(explanation.tables[0].entries[0].text, "int*");
/// ```
pub fn explain(symbol: &str) -> Explanation {
    if let Some(explanation) = Foreign::demangled(symbol).and_then(|own| own.explain(symbol)) {
        return explanation;
    }
    let (scheme, mut arena, mut recorder) =
        (Scheme::to_read(symbol), Arena::default(), Recorder::default());
    let decoded = scheme.report(symbol, &mut arena, &mut recorder);
    let canonical = decoded.as_ref().ok().and_then(|&root| match scheme {
        Scheme::Itanium => itanium::canonical(&arena, root),
        Scheme::Msvc => msvc::canonical(&arena, root),
    });
    let explanation = recorder.finish(symbol, decoded, &Decoded { scheme, arena: &arena });
    let rivals = if scheme == Scheme::Itanium && explanation.error.is_none() {
        itanium::rival_readings(symbol)
    } else {
        Vec::new()
    };
    // What one numbering of the table would shorten may be as short as it gets in another.
    let canonical = canonical.filter(|canonical| canonical != symbol && rivals.is_empty());
    let other_reading = rivals.into_iter().find(|text| *text != explanation.text);
    numba::annotate(symbol, Explanation { canonical, other_reading, ..explanation })
}

/// Explains a name that is its own symbol, such as `main`. [`explain`] would read it as a type.
pub fn unmangled(name: &str) -> Explanation {
    Explanation::of_tree(TreeNode::leaf(&UNMANGLED, 0..name.len(), "not mangled".into()))
}

/// It belongs to no grammar, so [`rules`] leaves it out.
static UNMANGLED: Rule = Rule {
    id: "unmangled",
    title: "not mangled",
    role: Role::Name,
    production: "any name",
    explanation: "This name is not mangled, so it records no scope and no types. That is so for `extern \"C\"`, `main`, OpenCL kernels, `asm` labels and, in the Itanium scheme, global variables.",
    example: "main",
    anchor: "",
};

/// Every grammar rule: Itanium's, then MSVC's, then Numba's.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    itanium::rules().chain(msvc::rules()).chain(numba::rules()).chain([&UNREAD])
}

static UNREAD: Rule = Rule {
    id: "unread",
    title: "unread bytes",
    role: Role::Unread,
    production: "any bytes",
    explanation: "Reading stopped at an error, so nothing is known of these bytes.",
    example: "_ZN4farm9till",
    anchor: "",
};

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
    /// The text that the same bytes have from a compiler that fills its table in another way.
    pub other_reading: Option<String>,
    pub error: Option<Error>,
}

impl Explanation {
    /// With nothing but a tree.
    pub(crate) fn of_tree(tree: TreeNode) -> Self {
        Self {
            tree,
            text: String::new(),
            links: Vec::new(),
            tables: Vec::new(),
            canonical: None,
            other_reading: None,
            error: None,
        }
    }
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

impl TreeNode {
    pub(crate) fn leaf(rule: &'static Rule, span: Range<usize>, meaning: String) -> Self {
        Self { rule, span, meaning, table_note: None, refers_to: None, children: Vec::new() }
    }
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

#[cfg(test)]
mod tests {
    use super::{TreeNode, explain};

    fn notes(node: &TreeNode) -> String {
        node.table_note.iter().cloned().chain(node.children.iter().map(notes)).collect()
    }

    #[test]
    fn qualified_and_function_types_each_give_their_own_reason() {
        let [qualified, function] = ["Ki", "KFvvE"].map(|ty| notes(&explain(ty).tree));
        assert!(qualified.contains("a qualified type") && !qualified.contains("function"));
        assert!(function.contains("every function type") && !function.contains("qualified"));
    }
}
