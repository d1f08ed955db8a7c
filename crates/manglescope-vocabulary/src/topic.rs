//! The keys of assumptions.

use serde::{Deserialize, Serialize};

/// What an assumption is about. Its key is the topic, a colon and a name: `kind:Foo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// Whether an undeclared name is a class, a struct, a union or an enum.
    Kind,
    /// Whether an unqualified name is the standard library's.
    Standard,
    /// Whether a qualified name is a static, virtual or plain member, or is in a namespace.
    Member,
    /// The access of a member whose class is not given.
    Access,
    /// The result of a function that is given without one.
    Return,
    /// The type of a variable that is given without one.
    Type,
    /// The arguments of a template that is never instantiated.
    Arguments,
    /// Whether a specialization's parameter is written as `T` in its template.
    Pattern,
    /// The number of a Numba record.
    NumbaRecord,
    /// The name of the Numba function that a list of signatures is for.
    NumbaFunction,
    /// Where the pack starts among the arguments of a template in an MSVC symbol.
    Pack,
    /// Whether a text is source, or was printed by a demangler.
    Reading,
}

/// Permalinks hold these, so they never change.
const PREFIXES: &[(Topic, &str)] = &[
    (Topic::Kind, "kind"),
    (Topic::Standard, "standard"),
    (Topic::Member, "member"),
    (Topic::Access, "access"),
    (Topic::Return, "return"),
    (Topic::Type, "type"),
    (Topic::Arguments, "arguments"),
    (Topic::Pattern, "pattern"),
    (Topic::NumbaRecord, "numba-record"),
    (Topic::NumbaFunction, "numba-function"),
    (Topic::Pack, "pack"),
    (Topic::Reading, "reading"),
];

impl Topic {
    /// The key under which a choice for `name` goes in `Options::choices`.
    pub fn key(self, name: &str) -> String {
        format!("{}:{name}", PREFIXES[self as usize].1)
    }

    /// The topic and the name of a key.
    pub fn of(key: &str) -> Option<(Self, &str)> {
        let (prefix, name) = key.split_once(':')?;
        PREFIXES.iter().find(|(_, known)| *known == prefix).map(|&(topic, _)| (topic, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_reads_back_whatever_colons_its_name_has() {
        for &(topic, _) in PREFIXES {
            assert_eq!(Topic::of(&topic.key("a::B")), Some((topic, "a::B")));
        }
    }
}
