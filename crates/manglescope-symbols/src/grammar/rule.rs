/// A grammar rule. Tooltips, the tree, the reference and the lessons all read this one record.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Unique across schemes and fixed, since links and JSON hold it: `nested-name`, `msvc-pointer`.
    pub id: &'static str,
    /// A few words for a label.
    pub title: &'static str,
    pub role: Role,
    /// The right-hand side, one alternative a line, naming other rules as `<id>`.
    pub production: &'static str,
    /// In plain words, with code between backticks.
    pub explanation: &'static str,
    /// A whole symbol that uses the rule.
    pub example: &'static str,
    /// The fragment of the Itanium ABI's page that defines the rule, or nothing.
    pub anchor: &'static str,
}

/// What a piece of a symbol is for, which decides its tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
