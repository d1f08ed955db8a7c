//! The base-class descriptors that `dynamic_cast` searches.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::{Object, RecordId, Records};
use crate::term::Term;

// The attributes of a descriptor, as MSVC's `rttidata.h` has them.
const NOT_VISIBLE: u32 = 1;
const AMBIGUOUS: u32 = 2;
const NOT_PUBLIC: u32 = 4;
const NOT_PUBLIC_IN_COMPLETE_OBJECT: u32 = 8;
const VIRTUAL: u32 = 16;
const HAS_HIERARCHY: u32 = 64;

/// Where one class is in another. The symbol `??_R1` holds all of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BaseDescriptor {
    pub class: Term,
    /// From the virtual base that it lies in, or else from the complete object.
    pub offset: i64,
    /// Where the vbptr is that leads to that virtual base, or -1.
    pub vbptr: i64,
    pub vbtable_entry: i64,
    pub attributes: u32,
}

impl BaseDescriptor {
    /// That of a class within itself.
    pub fn of_whole(class: Term) -> Self {
        Self { class, offset: 0, vbptr: -1, vbtable_entry: 0, attributes: HAS_HIERARCHY }
    }
}

/// Those of the bases of a class.
pub(crate) fn base_descriptors(records: &Records, class: RecordId) -> Vec<BaseDescriptor> {
    let object = Object::of(records, class);
    let mut counts = FxHashMap::<RecordId, usize>::default();
    for subobject in &object.subobjects {
        *counts.entry(subobject.id).or_default() += 1;
    }
    let extras = &records[class].layout.microsoft;
    let mut descriptors = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![(0, HAS_HIERARCHY)];
    while let Some((index, attributes)) = pending.pop() {
        if !seen.insert((index, attributes)) {
            continue;
        }
        let subobject = &object[index];
        let root = (subobject.root != 0).then(|| object[subobject.root].id);
        descriptors.push(BaseDescriptor {
            class: subobject.record.class(),
            offset: object.distance(subobject.root, index),
            vbptr: root.and(extras.vbptr_offset).map_or(-1, |offset| offset as i64),
            vbtable_entry: root.map_or(0, |root| extras.vbtable_entry(root)),
            attributes: attributes | if counts[&subobject.id] > 1 { AMBIGUOUS } else { 0 },
        });
        let hidden = NOT_VISIBLE | NOT_PUBLIC_IN_COMPLETE_OBJECT;
        for (base, &inner) in subobject.record.definition.bases.iter().zip(&subobject.bases).rev() {
            let of_path = if base.is_virtual { VIRTUAL } else { attributes & hidden };
            let of_access = if base.is_public { 0 } else { hidden | NOT_PUBLIC };
            pending.push((inner, HAS_HIERARCHY | of_path | of_access));
        }
    }
    descriptors.split_off(1)
}
