//! The kinds of piece that a symbol has.

use serde::{Deserialize, Serialize};

/// What a piece of a symbol is for, which decides its tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// Prefixes, brackets and terminators.
    Structure,
    Name,
    Type,
    /// Qualifiers, access, calling conventions and tags.
    Modifier,
    Template,
    /// Literals and expressions.
    Value,
    /// Substitutions, back-references and template parameters.
    Reference,
    /// What the compiler generates: vtables, thunks, guards.
    Special,
    /// Bytes after an error.
    Unread,
}
