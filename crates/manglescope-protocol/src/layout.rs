//! The object and the tables of a class.

pub use manglescope_vocabulary::layout::{
    ClassLayout, Entry, EntryKind, Number, Part, PartKind, Table,
};
use serde::{Deserialize, Serialize};

use crate::Options;
use crate::analysis::Included;

/// Lays out the class that a symbol belongs to, if it belongs to one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LayOut {
    pub source: String,
    pub included: Included,
    pub options: Options,
    /// One that the source has with these options.
    pub symbol: String,
}
