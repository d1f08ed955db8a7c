//! What attributes and pragmas ask of the layout of a class, a field or an enumeration.

use crate::term::Term;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayoutHints {
    /// The operands of `alignas`, `aligned` and `align`: values, types or expansions of them.
    pub alignments: Vec<Term>,
    /// The alignment of the typedef that a field's type was written with. It may be the lesser.
    pub typedef_alignment: Option<Term>,
    pub flags: Hint,
    pub inheritance: Option<Inheritance>,
    /// Those in force where a class is defined.
    pub pragmas: Pragmas,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Hint: u16 {
        const PACKED = 1;
        const NO_UNIQUE_ADDRESS = 1 << 1;
        /// `__declspec(empty_bases)`
        const EMPTY_BASES = 1 << 2;
        /// `__declspec(novtable)`
        const NO_VTABLE = 1 << 3;
        /// Declared with `__interface`, so that its member functions are pure virtual.
        const INTERFACE = 1 << 4;
        /// `__declspec(property(…))`: it looks like a field, but takes no room.
        const PROPERTY = 1 << 5;
        const MS_STRUCT = 1 << 6;
        const GCC_STRUCT = 1 << 7;
        /// The alignments come from a `__declspec`, which belongs to a class that it stands before.
        const DECLSPEC = 1 << 8;
        /// An attribute, or a member that may be a field, was not understood.
        const NOT_UNDERSTOOD = 1 << 9;
        /// A member that may be a virtual function was not understood.
        const UNREAD_FUNCTION = 1 << 10;
    }
}

impl LayoutHints {
    pub fn merge(&mut self, other: Self) {
        self.alignments.extend(other.alignments);
        self.typedef_alignment = self.typedef_alignment.or(other.typedef_alignment);
        self.flags |= other.flags;
        self.inheritance = self.inheritance.or(other.inheritance);
        if other.pragmas != Pragmas::default() {
            self.pragmas = other.pragmas;
        }
    }

    pub fn has(&self, hint: Hint) -> bool {
        self.flags.contains(hint)
    }
}

/// MSVC's representations of a pointer to member, each more general than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Inheritance {
    Single,
    Multiple,
    Virtual,
    /// For a class that was incomplete when the representation was first needed.
    Unspecified,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pragmas {
    /// `#pragma pack`: the greatest alignment of a member, in bytes.
    pub pack: Option<u8>,
    pub vtordisp: Vtordisp,
    /// `#pragma pointers_to_members(full_generality, …)`
    pub inheritance: Option<Inheritance>,
    /// `#pragma ms_struct on`
    pub ms_struct: bool,
    /// `#pragma GCC visibility push(…)`
    pub visibility: Option<crate::Linkage>,
}

/// Which virtual bases MSVC gives a vtordisp field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Vtordisp {
    Never,
    /// Those with a function that the class overrides, if it has a constructor or a destructor.
    #[default]
    ForOverriders,
    /// All that have virtual functions.
    Always,
}
