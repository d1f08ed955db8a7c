//! Every vfptr and vbptr of a class, and the bases that tell their tables' symbols apart.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::{Layout, Primary, Record, RecordId, Records};
use crate::term::Term;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointee {
    Vftable,
    Vbtable,
}

#[derive(Clone, Default)]
pub(crate) struct TablePointer {
    /// The class that brought the pointer in. Nothing stands for the class itself.
    pub introducer: Option<RecordId>,
    /// The most derived class that extends the table.
    pub extender: Option<RecordId>,
    /// The virtual bases on the way to it, the innermost first.
    virtual_bases: Vec<RecordId>,
    /// Where the introducer is within the innermost virtual base, or else within the class.
    pub offset: u64,
    /// The bases that the table's symbol names.
    pub path: Vec<Term>,
    /// The direct base that it came through, or the class itself. An ambiguous path takes it in.
    through: Option<Term>,
}

impl TablePointer {
    pub fn virtual_base(&self) -> Option<RecordId> {
        self.virtual_bases.first().copied()
    }

    /// Where the introducer is in a complete object.
    pub fn offset_in(&self, layout: &Layout) -> u64 {
        self.offset + self.virtual_base().map_or(0, |base| layout.virtual_base_offsets[&base])
    }
}

pub(super) fn table_pointers(
    records: &Records,
    record: &Record,
    layout: &Layout,
    pointee: Pointee,
) -> Vec<TablePointer> {
    let extras = &layout.microsoft;
    let (has_own, extended) = match pointee {
        Pointee::Vftable => (layout.has_own_table_pointer, layout.primary),
        Pointee::Vbtable => (
            extras.vbptr_offset.is_some() && extras.vbptr_base.is_none(),
            extras.vbptr_base.map(Primary::Direct),
        ),
    };
    let introduced = TablePointer { through: Some(record.class()), ..TablePointer::default() };
    let mut pointers = Vec::from_iter(has_own.then_some(introduced));
    let mut seen = FxHashSet::default();
    for (position, base) in record.definition.bases.iter().enumerate() {
        if base.is_virtual && seen.contains(&base.record) {
            continue;
        }
        let inner = &records[base.record];
        let inherited = match pointee {
            Pointee::Vftable => &inner.layout.microsoft.vfptrs,
            Pointee::Vbtable => &inner.layout.microsoft.vbptrs,
        };
        for pointer in inherited {
            if pointer.virtual_bases.iter().any(|base| seen.contains(base)) {
                continue;
            }
            let mut pointer = pointer.clone();
            pointer.through = Some(inner.class()).filter(|base| pointer.path.last() != Some(base));
            pointer.introducer.get_or_insert(base.record);
            if extended != Some(Primary::Direct(position)) {
                pointer.extender.get_or_insert(base.record);
            }
            if base.is_virtual {
                pointer.virtual_bases.push(base.record);
            } else if pointer.virtual_bases.is_empty() {
                pointer.offset += layout.base_offsets[position];
            }
            pointers.push(pointer);
        }
        seen.extend(
            inner.virtual_bases.iter().copied().chain(base.is_virtual.then_some(base.record)),
        );
    }
    while lengthen_ambiguous_paths(&mut pointers) {}
    pointers
}

/// Says whether any path grew.
fn lengthen_ambiguous_paths(pointers: &mut [TablePointer]) -> bool {
    let mut counts = FxHashMap::<Vec<Term>, usize>::default();
    for pointer in pointers.iter() {
        *counts.entry(pointer.path.clone()).or_default() += 1;
    }
    let mut has_grown = false;
    for pointer in pointers {
        if counts[&pointer.path] > 1
            && let Some(base) = pointer.through.take()
        {
            pointer.path.push(base);
            has_grown = true;
        }
    }
    has_grown
}
