use super::NodeId;

/// A symbol that an Itanium compiler generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    /// `subject` is a type or a variable's name, as `kind` says.
    For { kind: Generated, subject: NodeId },
    /// `ordinal` counts from 0.
    ReferenceTemporary { variable: NodeId, ordinal: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Generated {
    Vtable,
    Vtt,
    Typeinfo,
    TypeinfoName,
    Guard,
    ThreadLocalInit,
    ThreadLocalWrapper,
}
