use super::NodeId;

/// What only MSVC's scheme has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Microsoft {
    /// A parameter written as `spelling` whose back-reference goes by `key`, its type before decay.
    /// `int[]` and `int* const` are spelled alike but do not share a slot.
    Keyed { spelling: NodeId, key: NodeId },
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct MicrosoftSpelling: u8 {
        const FAR = 1;
    }
}
