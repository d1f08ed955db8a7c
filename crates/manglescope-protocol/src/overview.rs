//! What makes a long symbol quick to take in: what it names, what can fold, and where its bytes go.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::explanation::Role;

/// What a symbol names. Every text is readable, and has `…` for long template arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Such as "member function template" or "vtable for".
    pub kind: String,
    /// The entity's own name, without its scope.
    pub name: Phrase,
    pub scope: Option<Phrase>,
    /// `None` for anything but a function.
    pub parameters: Option<Vec<Phrase>>,
    /// What follows the parameters, such as ` const`.
    pub qualifiers: String,
    /// A function's result or a variable's type, if the symbol records it.
    pub result: Option<Phrase>,
}

impl Summary {
    /// The name with its scope.
    pub fn qualified_name(&self) -> String {
        let scope = self.scope.iter().flat_map(|scope| [scope.text.as_str(), "::"]);
        scope.chain([self.name.text.as_str()]).collect()
    }
}

/// Some text, and the bytes of the symbol that say it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    pub text: String,
    pub span: Range<usize>,
}

/// Template arguments, which fold as one in the symbol, its text and its tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArgumentList {
    /// The node of the tree whose children the arguments are.
    pub node: Range<usize>,
    /// The bytes that folding hides.
    pub inside: Range<usize>,
    /// Whether it starts folded in a long symbol.
    pub is_long: bool,
}

/// A list in a demangled text, between `<` and `>` or between `(` and `)`. Its places are of the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextList {
    /// With the brackets.
    pub span: Range<usize>,
    pub items: Vec<Range<usize>>,
    /// Which of the symbol's argument lists it spells. A substitution makes several spell the same.
    pub arguments: Option<usize>,
}

/// Where the bytes of a symbol go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    /// The bytes in the pieces of each role, most first.
    pub by_role: Vec<(Role, usize)>,
    /// How many substitutions or back-references there are.
    pub repeats: usize,
    /// How much longer the symbol would be with each replaced by the bytes that it stands for.
    pub saved: u64,
    /// The types that take most bytes, most first. One may be part of another.
    pub types: Vec<TypeCost>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeCost {
    /// At its first place.
    pub ty: Phrase,
    /// How often it is spelled out. MSVC does so again in each template's arguments.
    pub times: usize,
    /// Of all those together.
    pub bytes: usize,
}
