//! Where the parts of an object lie, and what its tables hold.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A class on one target. Sizes and offsets are in bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassLayout {
    pub name: String,
    /// Its definition in the source.
    pub span: Range<usize>,
    /// A type in it whose layout is not known. All that follows is then empty.
    pub unknown: Option<String>,
    pub size: u64,
    pub alignment: u64,
    /// In the order of their addresses, each base before what is in it.
    pub parts: Vec<Part>,
    pub tables: Vec<Table>,
    /// What the numbers in the class's symbols stand for.
    pub numbers: Vec<Number>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub kind: PartKind,
    /// How many bases it is in.
    pub depth: usize,
    /// A base's class, a field's declaration, or what a compiler calls it.
    pub name: String,
    /// Those that it covers. An empty base covers none.
    pub bytes: Range<u64>,
    /// Those of a bit-field, counted from its first byte.
    pub bits: Option<Range<u64>>,
    /// The index of the table that it points to.
    pub table: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PartKind {
    Base,
    VirtualBase,
    Field,
    /// A vptr, a vfptr or a vbptr.
    TablePointer,
    Vtordisp,
    Padding,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// Such as "vtable for `B` in `C`".
    pub title: String,
    /// The symbol that it is, or in Itanium is a part of.
    pub symbol: String,
    /// Where the pointer to it is in the object.
    pub pointer: u64,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: EntryKind,
    /// From where the table's pointer points.
    pub position: i64,
    /// The function or the class that it is for.
    pub name: String,
    /// An offset's value, or what a thunk adds to `this` before it looks anything up.
    pub bytes: Option<i64>,
    /// The symbol of the thunk that stands in for the function.
    pub thunk: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    CallOffset,
    BaseOffset,
    OffsetToTop,
    TypeInfo,
    Function,
    PureFunction,
    DeletedFunction,
    /// No call can come through it.
    Unused,
}

/// A number in the symbol of a thunk or of a construction vtable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    pub symbol: String,
    /// The bytes of the symbol.
    pub span: Range<usize>,
    /// A sentence, with code between backticks.
    pub meaning: String,
    /// The bytes of the object that it measures, or that it locates.
    pub bytes: Range<u64>,
    /// The table and the entry that it locates, by their indices.
    pub entry: Option<(usize, usize)>,
}

impl Entry {
    /// The entry in a few words, such as "offset to top: -16".
    pub fn text(&self) -> String {
        let (name, bytes) = (&self.name, self.bytes.unwrap_or(0));
        match self.kind {
            EntryKind::CallOffset => format!("vcall offset for {name}: {bytes}"),
            EntryKind::BaseOffset => format!("offset to {name}: {bytes}"),
            EntryKind::OffsetToTop => format!("offset to top: {bytes}"),
            EntryKind::TypeInfo => format!("RTTI for {name}"),
            EntryKind::Function if self.thunk.is_some() => format!("thunk to {name}"),
            EntryKind::Function => name.clone(),
            EntryKind::PureFunction => format!("{name} = 0"),
            EntryKind::DeletedFunction => format!("{name} = delete"),
            EntryKind::Unused => format!("unused slot of {name}"),
        }
    }
}
