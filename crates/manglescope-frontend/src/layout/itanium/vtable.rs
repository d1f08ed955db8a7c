//! The vtables of a class, and the thunks that its functions need.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::object::Conversion;
use crate::layout::{
    Call, Entry, Method, Object, RecordId, Records, ResultAdjustment, Signature, Table, TableKind,
    ThisLookup,
};
use crate::term::{Name, Term};

/// The offset to the top and the typeinfo come between the offsets and the functions.
const FIXED_ENTRIES: usize = 2;

pub(crate) struct Vtables {
    pub tables: Vec<Table>,
    /// Those of the functions that the class itself declares, whether its tables use them or not.
    pub thunks: Vec<Call>,
}

struct Builder<'r> {
    object: Object<'r>,
    pointer_size: i64,
    /// Where each virtual base has the vcall offset of each function.
    call_offsets: FxHashMap<usize, FxHashMap<Signature, i64>>,
    thunks: Vec<Call>,
}

/// A place for a function in one table.
struct Slot<'r> {
    /// The function that made the slot, whose result its callers expect.
    introduced: &'r Method,
    /// The last class along the primary bases that overrides it here, and its function.
    subobject: usize,
    method: &'r Method,
}

impl Vtables {
    pub fn of(records: &Records, class: RecordId, pointer_size: u64) -> Self {
        let mut builder = Builder::new(records, class, pointer_size);
        let object = &builder.object;
        let all = 0..object.subobjects.len();
        let shares_table = |index| {
            object.primary(index).filter(|&primary| object[primary].offset == object[index].offset)
        };
        let primaries: FxHashSet<_> = all.clone().filter_map(shares_table).collect();
        let has_table =
            |index: &usize| object[*index].record.is_dynamic() && !primaries.contains(index);
        let mut owners: Vec<_> = all.filter(has_table).collect();
        owners.sort_by_cached_key(|&index| object[index].root);
        let tables = owners.into_iter().map(|index| builder.table(index)).collect();
        let mut seen = FxHashSet::default();
        builder.thunks.retain(|&thunk| seen.insert(thunk));
        Self { tables, thunks: builder.thunks }
    }
}

/// While a base with virtual bases is being constructed, it needs a table that has its own functions
/// but the offsets of the complete class. These are those bases, with their offsets.
pub(crate) fn construction_vtables(records: &Records, class: RecordId) -> Vec<(Term, u64)> {
    let mut bases = Object::of(records, class).subobjects.split_off(1);
    bases.retain(|base| !base.record.virtual_bases.is_empty());
    bases.sort_by_cached_key(|base| base.root);
    bases.iter().map(|base| (base.record.class(), base.offset)).collect()
}

impl<'r> Builder<'r> {
    fn new(records: &'r Records, class: RecordId, pointer_size: u64) -> Self {
        Self {
            object: Object::of(records, class),
            pointer_size: pointer_size as i64,
            call_offsets: FxHashMap::default(),
            thunks: Vec::new(),
        }
    }

    /// A subobject and those that share its table, the most basic first.
    fn primary_chain(&self, index: usize) -> Vec<usize> {
        let chain = std::iter::successors(Some(index), |&index| self.object.primary(index));
        let mut chain: Vec<_> = chain.collect();
        chain.reverse();
        chain
    }

    fn table(&mut self, owner: usize) -> Table {
        let mut entries = self.offsets(owner);
        entries.reverse();
        entries.extend([Entry::OffsetToTop(self.object.distance(owner, 0)), Entry::TypeInfo]);
        for slot in self.slots(owner) {
            let is_used = self.object[slot.subobject].offset == self.object[owner].offset
                || self.is_overridden_in_place(owner, slot.method.signature);
            let call = self.call(&slot);
            if is_used {
                self.note_thunk(call);
            }
            let count = if slot.method.signature.name == Name::Destructor { 2 } else { 1 };
            entries.extend([false, true].into_iter().take(count).map(|deletes| {
                if is_used {
                    Entry::Function { call, deletes }
                } else {
                    Entry::Unused { call, deletes }
                }
            }));
        }
        let subobject = &self.object[owner];
        Table {
            kind: TableKind::Vtable,
            subobject: subobject.record.class(),
            pointer_offset: subobject.offset,
            entries,
        }
    }

    /// Whether a class that really is at the address of `owner` declares a function.
    fn is_overridden_in_place(&self, owner: usize, signature: Signature) -> bool {
        let chain = std::iter::successors(Some(owner), |&index| self.object.primary(index));
        let mut here = chain.take_while(|&index| self.object.distance(owner, index) == 0);
        here.any(|index| self.object[index].record.method(signature).is_some())
    }

    /// An override takes over the slot of a primary base, unless its result needs converting.
    fn slots(&mut self, owner: usize) -> Vec<Slot<'r>> {
        let mut slots = Vec::<Slot>::new();
        let mut latest = FxHashMap::default();
        for subobject in self.primary_chain(owner) {
            for method in &self.object[subobject].record.definition.methods {
                let inherited =
                    latest.get(&method.signature).map(|&index: &usize| &mut slots[index]);
                match inherited {
                    Some(slot) if self.object.records.covariance(method, slot.method).is_none() => {
                        self.note_thunk_for_lost_primary(slot, subobject, method);
                        (slot.subobject, slot.method) = (subobject, method);
                    }
                    _ => {
                        latest.insert(method.signature, slots.len());
                        slots.push(Slot { introduced: method, subobject, method });
                    }
                }
            }
        }
        slots
    }

    /// A further derived class may move a virtual primary base away, and will then need a thunk.
    /// With `struct B : virtual A { void f(); };`, `B::f` has one though `A` shares its address.
    fn note_thunk_for_lost_primary(
        &mut self,
        slot: &Slot<'r>,
        subobject: usize,
        method: &'r Method,
    ) {
        if self.object.distance(slot.subobject, subobject) != 0 {
            return;
        }
        let (overrider, last) = self.object.final_overrider(subobject, method);
        let call = self.adjusted(slot.subobject, overrider, last);
        if call.lookup.is_some() {
            let conversion = self.object.records.covariance(last, method);
            let result = conversion.map(|conversion| self.result_adjustment(conversion));
            self.note_thunk(Call { result, ..call });
        }
    }

    fn note_thunk(&mut self, call: Call) {
        if call.is_thunk() && call.class == self.object[0].record.class() {
            self.thunks.push(call);
        }
    }

    fn call(&mut self, slot: &Slot<'r>) -> Call {
        let (overrider, method) = self.object.final_overrider(slot.subobject, slot.method);
        let conversion = self.object.records.covariance(method, slot.introduced);
        if conversion.is_none() && self.object.distance(slot.subobject, overrider) == 0 {
            return Call::direct(self.object[overrider].record.class(), *method);
        }
        let result = conversion.map(|conversion| self.result_adjustment(conversion));
        Call { result, ..self.adjusted(slot.subobject, overrider, method) }
    }

    /// A call that arrives with a pointer to the subobject `from`.
    fn adjusted(&mut self, from: usize, overrider: usize, method: &Method) -> Call {
        let direct = Call::direct(self.object[overrider].record.class(), *method);
        let root = self.object[from].root;
        if root == self.object[overrider].root {
            return Call { this: self.object.distance(from, overrider), ..direct };
        }
        let at = self.call_offset_at(root, method.signature);
        Call {
            this: self.object.distance(from, root),
            lookup: at.map(ThisLookup::CallOffset),
            ..direct
        }
    }

    fn result_adjustment(&self, conversion: Conversion) -> ResultAdjustment {
        let records = self.object.records;
        let virtual_base = conversion.virtual_base.map(|base| records[base].class());
        let base_offset_at = virtual_base.and_then(|wanted| {
            let offsets =
                Self::new(records, conversion.derived, self.pointer_size as u64).offsets(0);
            let is_wanted =
                |entry: &Entry| matches!(entry, Entry::BaseOffset { base, .. } if *base == wanted);
            offsets.iter().position(is_wanted).map(|index| self.position_of_offset(index))
        });
        ResultAdjustment { virtual_base, base_offset_at, bytes: conversion.bytes as i64 }
    }

    fn position_of_offset(&self, index: usize) -> i64 {
        -((FIXED_ENTRIES + 1 + index) as i64) * self.pointer_size
    }

    fn call_offset_at(&mut self, base: usize, signature: Signature) -> Option<i64> {
        if !self.call_offsets.contains_key(&base) {
            let offsets = self.offsets(base).into_iter().enumerate();
            let positions = offsets.filter_map(|(index, entry)| match entry {
                Entry::CallOffset { method, .. } => {
                    Some((method.signature, self.position_of_offset(index)))
                }
                _ => None,
            });
            self.call_offsets.insert(base, positions.collect());
        }
        self.call_offsets[&base].get(&signature).copied()
    }

    /// The vbase and vcall offsets of a table, the one nearest to the functions first. Those of a
    /// primary base come first, so that they are where that base expects them.
    fn offsets(&self, owner: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        let (mut visited, mut signatures) = (FxHashSet::default(), FxHashSet::default());
        for index in self.primary_chain(owner) {
            self.add_base_offsets(owner, index, &mut visited, &mut entries);
            if self.object.is_virtual(index) {
                self.add_call_offsets(owner, index, &mut signatures, &mut entries);
            }
        }
        entries
    }

    fn add_base_offsets(
        &self,
        owner: usize,
        index: usize,
        visited: &mut FxHashSet<usize>,
        entries: &mut Vec<Entry>,
    ) {
        for &base in &self.object[index].bases {
            if visited.insert(base) {
                if self.object.is_virtual(base) {
                    let bytes = self.object.distance(owner, base);
                    entries
                        .push(Entry::BaseOffset { base: self.object[base].record.class(), bytes });
                }
                self.add_base_offsets(owner, base, visited, entries);
            }
        }
    }

    fn add_call_offsets(
        &self,
        owner: usize,
        index: usize,
        signatures: &mut FxHashSet<Signature>,
        entries: &mut Vec<Entry>,
    ) {
        let subobject = &self.object[index];
        let primary = self.object.primary(index);
        if let Some(primary) = primary.filter(|&primary| !self.object.is_virtual(primary)) {
            self.add_call_offsets(owner, primary, signatures, entries);
        }
        for method in &subobject.record.definition.methods {
            if signatures.insert(method.signature) {
                let (overrider, _) = self.object.final_overrider(index, method);
                let class = subobject.record.class();
                let bytes = self.object.distance(owner, overrider);
                entries.push(Entry::CallOffset { class, method: *method, bytes });
            }
        }
        for &base in &subobject.bases {
            if !self.object.is_virtual(base) && Some(base) != primary {
                self.add_call_offsets(owner, base, signatures, entries);
            }
        }
    }
}
