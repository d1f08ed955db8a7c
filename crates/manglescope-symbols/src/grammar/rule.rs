use super::Role;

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
