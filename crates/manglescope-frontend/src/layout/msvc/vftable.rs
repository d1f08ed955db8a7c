//! The vftables and vbtables of a class.

use rustc_hash::FxHashMap;

use super::TablePointer;
use crate::layout::{
    Call, Entry, Method, Object, RecordId, Records, ResultAdjustment, Signature, Table, TableKind,
    ThisLookup,
};
use crate::term::Name;

pub(crate) struct Vftables {
    /// The vftables, then the vbtables.
    pub tables: Vec<Table>,
    /// Where a call finds each function that the class itself declares.
    pub locations: FxHashMap<Signature, Location>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location {
    /// Where the vbtable has the virtual base that holds the vfptr, or 0.
    pub vbtable_entry: i64,
    /// From that base, or else from the class.
    pub vfptr_offset: u64,
    pub slot: usize,
}

struct Builder<'r> {
    object: Object<'r>,
    /// The `this` that each function takes, from the start of its class.
    this_offsets: FxHashMap<(RecordId, Signature), i64>,
}

/// The latest slot of a function in one table.
#[derive(Clone, Copy)]
struct Slot<'r> {
    index: usize,
    subobject: usize,
    method: &'r Method,
    /// Whether a covariant result made it. Every later override then gets one too.
    is_extra: bool,
}

impl Vftables {
    pub fn of(records: &Records, class: RecordId) -> Self {
        let mut builder =
            Builder { object: Object::of(records, class), this_offsets: FxHashMap::default() };
        let layout = &records[class].layout;
        let (mut tables, mut earliest) = (Vec::new(), FxHashMap::<_, (u64, Location)>::default());
        for pointer in &layout.microsoft.vfptrs {
            let (table, slots) = builder.vftable(pointer);
            for slot in slots.values().filter(|slot| slot.subobject == 0) {
                let entry = pointer.virtual_base().map(|base| layout.microsoft.vbtable_entry(base));
                let vbtable_entry = entry.unwrap_or(0);
                let vfptr_offset = pointer.offset;
                let found = (
                    table.pointer_offset,
                    Location { vbtable_entry, vfptr_offset, slot: slot.index },
                );
                let known = earliest.entry(slot.method.signature).or_insert(found);
                if found.0 < known.0 {
                    *known = found;
                }
            }
            tables.push(table);
        }
        tables.extend(layout.microsoft.vbptrs.iter().map(|pointer| builder.vbtable(pointer)));
        let locations =
            earliest.into_iter().map(|(signature, (_, location))| (signature, location)).collect();
        Self { tables, locations }
    }
}

impl<'r> Builder<'r> {
    fn class(&self, id: Option<RecordId>) -> RecordId {
        id.unwrap_or(self.object[0].id)
    }

    fn vbtable(&self, pointer: &TablePointer) -> Table {
        let records = self.object.records;
        let layout = &self.object[0].record.layout;
        let introducer = &records[self.class(pointer.introducer)];
        let within = introducer.layout.microsoft.vbptr_offset.unwrap_or(0);
        let pointer_offset = pointer.offset_in(layout) + within;
        let extender = &records[self.class(pointer.extender)];
        let offsets = extender.layout.microsoft.vbtable.iter().map(|base| Entry::BaseOffset {
            base: records[*base].class(),
            bytes: layout.virtual_base_offsets[base] as i64 - pointer_offset as i64,
        });
        Table {
            kind: TableKind::Vbtable { path: pointer.path.clone() },
            subobject: extender.class(),
            pointer_offset,
            entries: [Entry::OffsetToTop(-(within as i64))].into_iter().chain(offsets).collect(),
        }
    }

    fn vftable(&mut self, pointer: &TablePointer) -> (Table, FxHashMap<Signature, Slot<'r>>) {
        let records = self.object.records;
        let pointer_offset = pointer.offset_in(&self.object[0].record.layout);
        let (mut calls, mut slots) = (Vec::new(), FxHashMap::<Signature, Slot>::default());
        for subobject in self.way_from_introducer(pointer, pointer_offset) {
            let record = self.object[subobject].record;
            // Overloads stay together where their name first appears, and in reverse order.
            let mut methods: Vec<_> = record.definition.methods.iter().enumerate().collect();
            methods
                .sort_by_cached_key(|&(index, method)| (method.name_position, usize::MAX - index));
            for (_, method) in methods {
                let is_extra = match slots.get_mut(&method.signature) {
                    Some(slot)
                        if !slot.is_extra && records.covariance(method, slot.method).is_none() =>
                    {
                        (slot.subobject, slot.method) = (subobject, method);
                        continue;
                    }
                    Some(_) => true,
                    None if self.object[subobject].offset == pointer_offset
                        && records.is_new(record, method) =>
                    {
                        false
                    }
                    None => continue,
                };
                let slot = Slot { index: calls.len(), subobject, method, is_extra };
                slots.insert(method.signature, slot);
                calls.push(self.call(pointer, slot));
            }
        }
        let functions = calls.into_iter().map(|call: Call| Entry::Function {
            call,
            deletes: call.method.signature.name == Name::Destructor,
        });
        let table = Table {
            kind: TableKind::Vftable { path: pointer.path.clone() },
            subobject: records[self.class(pointer.extender)].class(),
            pointer_offset,
            entries: [Entry::TypeInfo].into_iter().chain(functions).collect(),
        };
        (table, slots)
    }

    /// The subobjects from the one that brought a vfptr in to the complete object. Of several ways,
    /// it is the one along which covariant results add the most slots, and then the longest.
    fn way_from_introducer(&self, pointer: &TablePointer, offset: u64) -> Vec<usize> {
        let object = &self.object;
        let introducer = self.class(pointer.introducer);
        let mut subobjects = object.subobjects.iter();
        let goal =
            subobjects.position(|base| base.id == introducer && base.offset == offset).unwrap_or(0);
        let mut best = FxHashMap::default();
        self.find_way(0, goal, &mut best);
        let steps = std::iter::successors(Some(0), |index| best.get(index)?.1);
        let mut way: Vec<_> = steps.collect();
        way.reverse();
        way
    }

    /// Returns the worth of the best way from `index` to `goal`, and notes its next step.
    fn find_way(
        &self,
        index: usize,
        goal: usize,
        best: &mut FxHashMap<usize, (usize, Option<usize>)>,
    ) -> usize {
        if let Some(&(worth, _)) = best.get(&index) {
            return worth;
        }
        let object = &self.object;
        let mut found = (0, None::<usize>);
        for &base in object[index].bases.iter().filter(|&&base| object.contains(base, goal)) {
            let worth = self.find_way(base, goal, best);
            let passes_best = found.1.is_none_or(|next| object.contains(base, next));
            if worth > found.0 || worth == found.0 && passes_best {
                found = (worth, Some(base));
            }
        }
        if object[0].record.has_covariant_result {
            let converts = |method: &&Method| {
                let introduced = object[goal].record.method(method.signature);
                introduced.is_some_and(|first| object.records.covariance(method, first).is_some())
            };
            found.0 += object[index].record.definition.methods.iter().filter(converts).count();
        }
        best.insert(index, found);
        found.0
    }

    fn call(&mut self, pointer: &TablePointer, slot: Slot<'r>) -> Call {
        let (overrider, method) = self.object.final_overrider(slot.subobject, slot.method);
        let within = self.this_offset(self.object[overrider].id, method.signature);
        let records = self.object.records;
        let layout = &self.object[0].record.layout;
        let expected = self.object[overrider].offset as i64 + within;
        let mut call = Call {
            this: expected - pointer.offset_in(layout) as i64,
            ..Call::direct(self.object[overrider].record.class(), *method)
        };
        let root = self.object[overrider].root;
        let overrider_base = (root != 0).then(|| self.object[root].id);
        if let Some(base) = pointer.virtual_base()
            && layout.microsoft.vtordisps.contains(&base)
            && overrider_base != Some(base)
        {
            let vtordisp = -(pointer.offset as i64) - 4;
            call.lookup = Some(ThisLookup::Vtordisp(vtordisp));
            if let Some(other) = overrider_base {
                let vbptr_offset = layout.microsoft.vbptr_offset.unwrap_or(0);
                let vbptr = pointer.offset_in(layout) as i64 - vbptr_offset as i64;
                let vbtable_entry = layout.microsoft.vbtable_entry(other);
                call.lookup = Some(ThisLookup::VtordispEx { vtordisp, vbptr, vbtable_entry });
                call.this = within;
            }
        }
        call.result = records.covariance(method, slot.method).map(|conversion| ResultAdjustment {
            virtual_base: conversion.virtual_base.map(|base| records[base].class()),
            base_offset_at: None,
            bytes: conversion.bytes as i64,
        });
        let is_direct = overrider == slot.subobject && call.this == 0 && call.lookup.is_none();
        if call.result.is_some() || slot.is_extra && !is_direct {
            call.typed_as = slot.method.function;
        }
        call
    }

    /// An override does not take a pointer to its own class, but to the first base that introduced
    /// the function. A destructor takes its own class, or the virtual base that it is introduced in.
    fn this_offset(&mut self, class: RecordId, signature: Signature) -> i64 {
        let records = self.object.records;
        if records[class].has_plain_table {
            return 0;
        }
        *self.this_offsets.entry((class, signature)).or_insert_with(|| {
            let object = Object::of(records, class);
            let introducers = object
                .declarers(signature)
                .iter()
                .filter(|&&(index, method)| records.is_new(object[index].record, method));
            let offsets = introducers.map(|&(index, _)| match signature.name {
                Name::Destructor => object[object[index].root].offset,
                _ => object[index].offset,
            });
            offsets.min().unwrap_or(0) as i64
        })
    }
}
