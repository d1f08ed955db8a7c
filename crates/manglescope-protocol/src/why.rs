//! Why a link or an import failed.

use serde::{Deserialize, Serialize};

use crate::binaries::Binary;

/// Explains a linker's or a loader's log. The answer is `None` if the log has no complaint of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Diagnose {
    pub log: String,
    /// The libraries and objects that are at hand. There may be none.
    pub files: Vec<Binary>,
    /// How many names of each group are given.
    pub most: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The whole answer in a few sentences.
    pub summary: String,
    /// The names by their likeliest cause, the surest group first, and then the largest.
    pub groups: Vec<Group>,
    /// One for each distinct name that is missing, in the order of the log.
    pub missing: Vec<Finding>,
    /// One for each name that is defined more than once.
    pub duplicates: Vec<Finding>,
    /// What limits the answer, such as a file that has no symbols.
    pub notes: Vec<String>,
}

/// Names that have one cause and one remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The id of the cause, such as `dual-abi`.
    pub cause: String,
    pub title: String,
    /// The lowest of its names'.
    pub certainty: Certainty,
    /// What holds for all of its names, if the same does.
    pub explanation: Option<String>,
    pub remedy: String,
    /// Which file would settle it.
    pub wanted: Option<String>,
    /// How many names it has.
    pub count: usize,
}

/// How far the evidence goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Certainty {
    /// Nothing shows more than that the definition is not there.
    Unknown,
    /// It fits, and so do other causes.
    Possible,
    /// It is the usual cause of what is seen.
    Likely,
    /// The log or the files show it.
    Certain,
}

/// One name, and why the linker complains of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// As the log has it.
    pub name: String,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// The symbol, where the log or a file has it.
    pub symbol: Option<String>,
    /// The ids of its causes, the likeliest first. There is always one.
    pub causes: Vec<String>,
    /// That of the first cause.
    pub certainty: Certainty,
    /// Its place in [`Verdict::groups`].
    pub group: usize,
    /// What the log and the files show, in sentences.
    pub evidence: Vec<String>,
    /// The files that the log says use it, or define it if it is a duplicate.
    pub files: Vec<String>,
    /// The definition that was meant, or for a template one with other arguments.
    pub found: Option<Found>,
    /// The name as one side of a comparison.
    pub line: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub symbol: String,
    pub text: String,
    /// The file, with its member or slice: `libfarm.a(silo.o)`.
    pub file: String,
    /// The definition as the other side of a comparison.
    pub line: String,
}

impl Certainty {
    /// What to call a cause of this certainty.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Unknown => "Cause not known",
            Self::Possible => "Possible cause",
            Self::Likely => "Likely cause",
            Self::Certain => "Certain cause",
        }
    }
}

impl Verdict {
    /// The names of the group at `index`.
    pub fn names(&self, index: usize) -> impl Iterator<Item = &Finding> {
        self.missing.iter().chain(&self.duplicates).filter(move |own| own.group == index)
    }
}
