//! What the tables of both ABIs are made of.

use super::Method;
use crate::term::Term;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Table {
    pub kind: TableKind,
    /// The class of the subobject that points to it.
    pub subobject: Term,
    /// Where that pointer is in the complete object.
    pub pointer_offset: u64,
    pub entries: Vec<Entry>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// One part of an Itanium class's vtable.
    Vtable,
    /// `path` is the bases that its symbol names.
    Vftable {
        path: Vec<Term>,
    },
    Vbtable {
        path: Vec<Term>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    /// From a virtual base to the subobject that overrides one of its functions.
    CallOffset {
        class: Term,
        method: Method,
        bytes: i64,
    },
    BaseOffset {
        base: Term,
        bytes: i64,
    },
    /// Back to the start of the complete object, or in a vbtable to that of the subobject.
    OffsetToTop(i64),
    TypeInfo,
    /// In Itanium, a destructor has two.
    Function {
        call: Call,
        deletes: bool,
    },
    /// The slot of a primary base that lies elsewhere in this object, so that no call comes here.
    Unused {
        call: Call,
        deletes: bool,
    },
}

/// A final overrider, and what a thunk must do around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    pub class: Term,
    pub method: Method,
    /// The bytes to add to `this`.
    pub this: i64,
    pub lookup: Option<ThisLookup>,
    pub result: Option<ResultAdjustment>,
    /// The function whose type MSVC gives a thunk that stands in a covariant slot.
    pub typed_as: Option<Term>,
}

impl Call {
    pub(super) fn direct(class: Term, method: Method) -> Self {
        Self { class, method, this: 0, lookup: None, result: None, typed_as: None }
    }

    pub fn is_thunk(&self) -> bool {
        *self != Self::direct(self.class, self.method)
            && !self.method.is_pure
            && !self.method.is_deleted
    }
}

/// The part of an adjustment to `this` that is only known when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ThisLookup {
    /// The vcall offset at this many bytes from where the vptr points.
    CallOffset(i64),
    /// The vtordisp field at this many bytes from `this`.
    Vtordisp(i64),
    /// The same, and then to the overrider's own virtual base through the vbtable.
    VtordispEx { vtordisp: i64, vbptr: i64, vbtable_entry: i64 },
}

/// From the class that an override returns to the one that its caller expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ResultAdjustment {
    /// The virtual base to go to first.
    pub virtual_base: Option<Term>,
    /// In Itanium, where that base's offset is, in bytes from where the vptr points.
    pub base_offset_at: Option<i64>,
    pub bytes: i64,
}
