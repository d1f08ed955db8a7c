//! Placing the vptr and the bases of a class.

use manglescope_symbols::model::Builtin;
use rustc_hash::{FxHashMap, FxHashSet};

use super::empty::Part;
use super::fields::BitFieldUnit;
use crate::Options;
use crate::layout::{Layout, Primary, Record, RecordId, Records};
use crate::layout_hints::Hint;
use crate::target::Habit;

pub(super) struct Builder<'r> {
    pub records: &'r Records,
    pub record: &'r Record,
    pub options: &'r Options,
    pub layout: Layout,
    /// From `#pragma pack`.
    pub largest_alignment: Option<u64>,
    pub unit: BitFieldUnit,
    /// Where the last field would end with its tail padding.
    pub padded_size: u64,
    /// Those that have an empty class in them.
    placed: Vec<Part>,
    /// The virtual bases that are primary bases within each base, with their offsets from it.
    carried: FxHashMap<Carrier, Vec<(RecordId, u64)>>,
}

/// A base that the class places by itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Carrier {
    Direct(usize),
    Virtual(RecordId),
}

pub(in crate::layout) fn lay_out(records: &Records, record: &Record, options: &Options) -> Layout {
    let definition = &record.definition;
    let mut builder = Builder {
        records,
        record,
        options,
        layout: Layout {
            alignment: definition.alignment.unwrap_or(1),
            base_offsets: vec![0; definition.bases.len()],
            ..Layout::default()
        },
        largest_alignment: definition.pragmas.pack.map(u64::from),
        unit: BitFieldUnit::default(),
        padded_size: 0,
        placed: Vec::new(),
        carried: FxHashMap::default(),
    };
    let virtual_bases = builder.virtual_bases_in_graph_order();
    let mut indirect_primaries = FxHashSet::default();
    builder.find_carried(&mut indirect_primaries);
    builder.choose_primary(&virtual_bases, &indirect_primaries);
    builder.place_non_virtual_bases();
    builder.place_fields();
    builder.layout.base_size = builder.layout.size;
    builder.layout.base_alignment = builder.layout.alignment;
    for base in virtual_bases {
        let is_primary = builder.layout.primary == Some(Primary::Virtual(base));
        if !is_primary && !indirect_primaries.contains(&base) {
            builder.place_base(Carrier::Virtual(base));
        }
    }
    builder.finish()
}

impl Builder<'_> {
    /// Depth first, each before its own bases.
    fn virtual_bases_in_graph_order(&self) -> Vec<RecordId> {
        let mut order = Vec::new();
        let mut seen = FxHashSet::default();
        let mut entered = FxHashSet::default();
        let mut pending: Vec<_> = self.record.definition.bases.iter().rev().collect();
        while let Some(base) = pending.pop() {
            if base.is_virtual && seen.insert(base.record) {
                order.push(base.record);
            }
            let record = &self.records[base.record];
            if !record.virtual_bases.is_empty() && entered.insert(base.record) {
                pending.extend(record.definition.bases.iter().rev());
            }
        }
        order
    }

    /// A virtual base that is the primary base of several subobjects lies in the first of them.
    fn find_carried(&mut self, claimed: &mut FxHashSet<RecordId>) {
        if self.records.is_past_limits(self.record) {
            return;
        }
        let direct = self.record.definition.bases.iter().enumerate().rev();
        let mut pending: Vec<_> =
            direct.map(|(position, base)| (base, Carrier::Direct(position), 0)).collect();
        let mut seen = FxHashSet::default();
        while let Some((base, mut carrier, mut offset)) = pending.pop() {
            let record = &self.records[base.record];
            if record.virtual_bases.is_empty() || base.is_virtual && !seen.insert(base.record) {
                continue;
            }
            if base.is_virtual {
                (carrier, offset) = (Carrier::Virtual(base.record), 0);
            }
            if let Some(Primary::Virtual(primary)) = record.layout.primary
                && claimed.insert(primary)
            {
                self.carried.entry(carrier).or_default().push((primary, offset));
            }
            let inner = record.definition.bases.iter().zip(&record.layout.base_offsets).rev();
            pending.extend(inner.map(|(base, within)| (base, carrier, offset + within)));
        }
    }

    /// The first dynamic base that is not virtual, or else a virtual one with nothing but a vptr.
    fn choose_primary(&mut self, virtual_bases: &[RecordId], claimed: &FxHashSet<RecordId>) {
        let mut bases = self.record.definition.bases.iter();
        let direct =
            bases.position(|base| !base.is_virtual && self.records[base.record].is_dynamic());
        if let Some(position) = direct {
            self.layout.primary = Some(Primary::Direct(position));
            return;
        }
        let pointer = self.options.target.size_of(Builtin::Nullptr);
        let mut nearly_empty = virtual_bases.iter().copied().filter(|&base| {
            self.records[base].is_dynamic() && self.records[base].layout.base_size == pointer
        });
        let unclaimed = nearly_empty.clone().find(|base| !claimed.contains(base));
        if let Some(primary) = unclaimed.or_else(|| nearly_empty.next()) {
            self.layout.primary = Some(Primary::Virtual(primary));
            for carried in self.carried.values_mut() {
                carried.retain(|&(base, _)| base != primary);
            }
        }
    }

    fn place_non_virtual_bases(&mut self) {
        match self.layout.primary {
            Some(Primary::Direct(position)) => self.place_base(Carrier::Direct(position)),
            Some(Primary::Virtual(base)) => self.place_base(Carrier::Virtual(base)),
            None if self.record.is_dynamic() => {
                let pointer = self.options.target.size_of(Builtin::Nullptr);
                let definition = &self.record.definition;
                let is_packed = definition.flags.contains(Hint::PACKED)
                    && (self.options.compiler.has(Habit::AlwaysPacksVptr)
                        || definition.fields.iter().all(|field| self.is_packed(field)));
                self.align_to(self.capped(if is_packed { 1 } else { pointer }));
                (self.layout.size, self.layout.data_size) = (pointer, pointer);
                self.layout.has_own_table_pointer = true;
            }
            None => {}
        }
        for (position, base) in self.record.definition.bases.iter().enumerate() {
            if !base.is_virtual && self.layout.primary != Some(Primary::Direct(position)) {
                self.place_base(Carrier::Direct(position));
            }
        }
    }

    fn place_base(&mut self, carrier: Carrier) {
        let id = match carrier {
            Carrier::Direct(position) => self.record.definition.bases[position].record,
            Carrier::Virtual(base) => base,
        };
        let base = &self.records[id];
        let parts = self.parts_of(carrier, id);
        let fits = |builder: &Self, offset: u64| {
            parts.iter().all(|&(part, within)| builder.fits(Part::base(part, offset + within)))
        };
        let mut offset = 0;
        let mut alignment = base.layout.base_alignment;
        if !base.is_empty || !fits(self, 0) {
            alignment = self.capped(alignment);
            offset = self.layout.data_size.next_multiple_of(alignment);
            while !fits(self, offset) {
                offset += alignment;
            }
        }
        if base.is_empty {
            self.layout.size = self.layout.size.max(offset + base.layout.size);
        } else {
            self.extend_data_to(offset + base.layout.base_size);
        }
        self.align_to(alignment);
        for (index, (part, within)) in parts.into_iter().enumerate() {
            self.occupy(Part::base(part, offset + within));
            match carrier {
                Carrier::Direct(position) if index == 0 => {
                    self.layout.base_offsets[position] = offset
                }
                _ => _ = self.layout.virtual_base_offsets.insert(part, offset + within),
            }
        }
    }

    /// A base, then the virtual bases that go wherever it goes.
    fn parts_of(&mut self, carrier: Carrier, base: RecordId) -> Vec<(RecordId, u64)> {
        let mut parts = vec![(base, 0)];
        parts.extend(self.carried.remove(&carrier).unwrap_or_default());
        let mut next = 1;
        while let Some(&(part, offset)) = parts.get(next) {
            let inner = self.carried.remove(&Carrier::Virtual(part)).unwrap_or_default();
            parts.extend(inner.into_iter().map(|(base, within)| (base, offset + within)));
            next += 1;
        }
        parts
    }

    pub fn fits(&self, part: Part) -> bool {
        !self.records[part.record].holds_empty_class
            || self.placed.iter().all(|&placed| !self.records.conflict(part, placed))
    }

    pub fn occupy(&mut self, part: Part) {
        if self.record.holds_empty_class && self.records[part.record].holds_empty_class {
            self.placed.push(part);
        }
    }

    pub fn capped(&self, alignment: u64) -> u64 {
        alignment.min(self.largest_alignment.unwrap_or(alignment))
    }

    pub fn align_to(&mut self, alignment: u64) {
        self.layout.alignment = self.layout.alignment.max(alignment);
    }

    pub fn extend_data_to(&mut self, end: u64) {
        self.layout.data_size = self.layout.data_size.max(end);
        self.layout.size = self.layout.size.max(end);
    }

    fn finish(self) -> Layout {
        let mut layout = self.layout;
        let definition = &self.record.definition;
        let least = u64::from(self.record.is_empty);
        layout.size =
            layout.size.max(least).max(self.padded_size).next_multiple_of(layout.alignment);
        // C may copy the padding of a POD, so nothing else can be put there.
        let is_pod = if self.options.target.has_cxx11_pods() {
            definition.is_cxx11_pod
        } else {
            definition.is_pod
        };
        if is_pod {
            (layout.data_size, layout.base_size) = (layout.size, layout.size);
        }
        layout
    }
}
