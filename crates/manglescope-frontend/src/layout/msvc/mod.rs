//! Microsoft's ABI, which has no specification. These are the rules that Clang follows for it.

mod fields;
mod pointers;
mod record;
mod rtti;
mod vftable;

use rustc_hash::FxHashSet;

use super::RecordId;
pub(crate) use pointers::TablePointer;
pub(super) use record::lay_out;
pub(crate) use rtti::{BaseDescriptor, base_descriptors};
pub(crate) use vftable::{Location, Vftables};

/// What a layout has only in this ABI.
#[derive(Default)]
pub(crate) struct Extras {
    /// The alignment that attributes ask for, which `#pragma pack` cannot lower.
    required_alignment: Option<u64>,
    /// Where the pointer to the table of virtual bases is.
    pub vbptr_offset: Option<u64>,
    /// The direct base that this pointer belongs to, by its index.
    pub vbptr_base: Option<usize>,
    /// The virtual bases in the order of that table.
    pub vbtable: Vec<RecordId>,
    /// The virtual bases that have a vtordisp field before them.
    pub vtordisps: FxHashSet<RecordId>,
    /// Two bases with these ends facing each other are kept apart by padding.
    starts_with_empty_base: bool,
    ends_with_empty_object: bool,
    pub vfptrs: Vec<TablePointer>,
    pub vbptrs: Vec<TablePointer>,
}

impl Extras {
    /// Where a virtual base's offset is in the vbtable, in bytes. The first entry is not a base's.
    pub fn vbtable_entry(&self, base: RecordId) -> i64 {
        self.vbtable
            .iter()
            .position(|&listed| listed == base)
            .map_or(0, |index| 4 * (index as i64 + 1))
    }
}
