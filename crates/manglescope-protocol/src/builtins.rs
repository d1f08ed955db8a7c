//! The built-in functions of OpenCL and SPIR-V.

use serde::{Deserialize, Serialize};

use crate::{Language, Options};

/// Finds the built-ins that have every word of a query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchBuiltins {
    pub query: String,
    /// The version of OpenCL C.
    pub language: Language,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Builtin {
    pub group: String,
    /// A whole source, such as `size_t get_global_id(uint);`.
    pub prototype: String,
}

/// Tells what the author of a front end needs in order to call a prototype.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DescribeBuiltin {
    pub prototype: String,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// Each list of symbols that it has on an Itanium target, with the names of those targets.
    pub symbols: Vec<(String, Vec<String>)>,
    /// Why there is more than one.
    pub reasons: Vec<String>,
    /// Its `declare` lines in LLVM IR, or why it has none.
    pub declaration: Result<String, String>,
}
