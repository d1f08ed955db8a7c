//! Where an entity's symbols can be found.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What its declaration says of who defines an entity, and who can link to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Linkage {
    /// One file defines it. Whether a shared library exports it is up to the compiler's flags.
    #[default]
    External,
    /// It is marked as a library's: `dllexport`, `dllimport` or `visibility("default")`.
    Exported,
    /// It is marked `visibility("hidden")`, so no shared library exports it.
    Hidden,
    /// It is inline, implicit or instantiated. Each file that uses it defines it, so a library may not.
    Inline,
    /// It is static or in an anonymous namespace, so no other file sees it.
    Internal,
}

impl fmt::Display for Linkage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::External => "external",
            Self::Exported => "exported",
            Self::Hidden => "hidden",
            Self::Inline => "inline",
            Self::Internal => "internal",
        })
    }
}
