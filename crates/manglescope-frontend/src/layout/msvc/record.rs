//! Placing the bases of a class, and the pointers to its tables.

use manglescope_symbols::model::Builtin;
use rustc_hash::FxHashSet;

use super::fields::BitFieldUnit;
use super::pointers::{Pointee, table_pointers};
use crate::Options;
use crate::layout::{Layout, Primary, Record, RecordId, Records};
use crate::layout_hints::{Hint, Vtordisp};
use crate::term::Name;

const VTORDISP_SIZE: u64 = 4;

pub(super) struct Builder<'r> {
    pub records: &'r Records,
    pub record: &'r Record,
    pub layout: Layout,
    /// The unit of the last field, if that is a bit-field.
    pub unit: Option<BitFieldUnit>,
    pointer_size: u64,
    /// From `#pragma pack` or `packed`.
    largest_alignment: Option<u64>,
}

pub(in crate::layout) fn lay_out(records: &Records, record: &Record, options: &Options) -> Layout {
    let definition = &record.definition;
    let pointer_size = options.target.size_of(Builtin::Nullptr);
    // A `#pragma pack` greater than a pointer is ignored.
    let pack = definition.pragmas.pack.map(u64::from).filter(|&bytes| bytes <= pointer_size);
    let mut builder = Builder {
        records,
        record,
        layout: Layout {
            alignment: 1,
            base_offsets: vec![0; definition.bases.len()],
            ..Layout::default()
        },
        unit: None,
        pointer_size,
        largest_alignment: if definition.flags.contains(Hint::PACKED) { Some(1) } else { pack },
    };
    // On 32-bit targets, a class is padded after its virtual bases only if an attribute aligns it.
    builder.require((pointer_size == 8).then_some(1));
    let end_of_bases = builder.place_non_virtual_bases();
    builder.place_fields();
    builder.insert_table_pointers(end_of_bases);
    builder.layout.size =
        builder.layout.size.next_multiple_of(builder.capped(builder.layout.alignment));
    builder.layout.base_size = builder.layout.size;
    builder.require(definition.alignment);
    builder.place_virtual_bases();
    let mut layout = builder.finish();
    if !records.is_past_limits(record) || record.has_plain_table {
        layout.microsoft.vfptrs = table_pointers(records, record, &layout, Pointee::Vftable);
        layout.microsoft.vbptrs = table_pointers(records, record, &layout, Pointee::Vbtable);
    }
    layout
}

/// Whether a class starts with a vfptr, whose table a derived class can extend.
fn starts_with_vfptr(record: &Record) -> bool {
    record.layout.has_own_table_pointer || record.layout.primary.is_some()
}

impl<'r> Builder<'r> {
    pub fn capped(&self, alignment: u64) -> u64 {
        alignment.min(self.largest_alignment.unwrap_or(alignment))
    }

    pub fn align_to(&mut self, alignment: u64) {
        self.layout.alignment = self.layout.alignment.max(alignment);
    }

    pub fn require(&mut self, alignment: Option<u64>) {
        let required = &mut self.layout.microsoft.required_alignment;
        *required = alignment.max(*required);
    }

    fn required(&self) -> u64 {
        self.layout.microsoft.required_alignment.unwrap_or(1)
    }

    fn has_empty_bases(&self) -> bool {
        self.record.definition.flags.contains(Hint::EMPTY_BASES)
    }

    /// Bases with a vfptr come first. Returns the end of the one that was declared last.
    fn place_non_virtual_bases(&mut self) -> u64 {
        let bases = self.record.definition.bases.iter().enumerate();
        let bases = bases.filter(|(_, base)| !base.is_virtual);
        let declared: Vec<_> = bases.map(|(at, base)| (at, &self.records[base.record])).collect();
        let mut placed = declared.clone();
        placed.sort_by_cached_key(|(_, base)| usize::from(!starts_with_vfptr(base)));
        if let Some(&(position, first)) = placed.first() {
            self.layout.primary = starts_with_vfptr(first).then_some(Primary::Direct(position));
            self.layout.microsoft.starts_with_empty_base =
                first.layout.microsoft.starts_with_empty_base;
        }
        let mut previous = None;
        for (position, base) in placed {
            self.layout.size += u64::from(self.needs_gap(previous.replace(base), base));
            let alignment = self.take_alignment_of(base);
            if !(self.has_empty_bases() && base.is_empty && base.layout.base_size == 0) {
                self.layout.base_offsets[position] = self.append(base, alignment);
            }
        }
        let with_vbptr = declared.iter().find(|(_, base)| !base.virtual_bases.is_empty());
        self.layout.microsoft.vbptr_base = with_vbptr.map(|&(position, _)| position);
        let end = |&(position, base): &(usize, &Record)| {
            self.layout.base_offsets[position] + base.layout.base_size
        };
        declared.last().map_or(0, end)
    }

    fn needs_gap(&self, previous: Option<&Record>, next: &Record) -> bool {
        previous.is_some_and(|previous| previous.layout.microsoft.ends_with_empty_object)
            && next.layout.microsoft.starts_with_empty_base
            && !self.has_empty_bases()
    }

    /// Returns the alignment that the base itself gets.
    fn take_alignment_of(&mut self, base: &Record) -> u64 {
        let alignment = self.capped(base.layout.alignment);
        let extras = &base.layout.microsoft;
        self.layout.microsoft.ends_with_empty_object = extras.ends_with_empty_object;
        self.align_to(alignment);
        self.require(extras.required_alignment);
        alignment.max(extras.required_alignment.unwrap_or(1))
    }

    fn append(&mut self, base: &Record, alignment: u64) -> u64 {
        let offset = self.layout.size.next_multiple_of(alignment);
        self.layout.size = offset + base.layout.base_size;
        offset
    }

    /// The pointers are put in afterwards, and move what follows by a multiple of the whole class's
    /// alignment. So on x86, `i` is at 8 in `struct { virtual void f(); int i; double d; }`.
    fn insert_table_pointers(&mut self, end_of_bases: u64) {
        let pointer_alignment = self.capped(self.pointer_size);
        let step = self.layout.alignment.max(self.required());
        let has_own_vbptr =
            !self.record.virtual_bases.is_empty() && self.layout.microsoft.vbptr_base.is_none();
        let mut vbptr = self.layout.microsoft.vbptr_base.and_then(|position| {
            let base = &self.records[self.record.definition.bases[position].record];
            Some(self.layout.base_offsets[position] + base.layout.microsoft.vbptr_offset?)
        });
        if has_own_vbptr {
            let offset = end_of_bases.next_multiple_of(pointer_alignment);
            self.shift(
                end_of_bases,
                (offset + self.pointer_size - end_of_bases).next_multiple_of(step),
            );
            vbptr = Some(offset);
        }
        // A class that only overrides functions of virtual bases uses their tables.
        let mut methods = self.record.definition.methods.iter();
        if self.layout.primary.is_none()
            && methods.any(|method| self.records.is_new(self.record, method))
        {
            let bytes = self.pointer_size.next_multiple_of(step);
            self.shift(0, bytes);
            vbptr = vbptr.map(|offset| offset + bytes);
            self.layout.has_own_table_pointer = true;
        }
        if has_own_vbptr || self.layout.has_own_table_pointer {
            self.align_to(pointer_alignment);
        }
        self.layout.microsoft.vbptr_offset = vbptr;
    }

    /// Moves the fields, and the bases at `from` or later.
    fn shift(&mut self, from: u64, bytes: u64) {
        self.layout.size += bytes;
        self.layout.field_offsets.iter_mut().for_each(|offset| *offset += 8 * bytes);
        let moved = self.layout.base_offsets.iter_mut().filter(|offset| **offset >= from);
        moved.for_each(|offset| *offset += bytes);
    }

    fn place_virtual_bases(&mut self) {
        let records = self.records;
        let virtual_bases = &self.record.virtual_bases;
        for &base in virtual_bases {
            self.require(records[base].layout.microsoft.required_alignment);
        }
        let vtordisp_alignment = self.capped(VTORDISP_SIZE).max(self.required());
        let vtordisps = self.vtordisps();
        let mut previous = None;
        for &id in virtual_bases {
            let base = &records[id];
            if self.needs_gap(previous.replace(base), base) || vtordisps.contains(&id) {
                self.layout.size =
                    self.layout.size.next_multiple_of(vtordisp_alignment) + VTORDISP_SIZE;
                self.align_to(vtordisp_alignment);
            }
            let alignment = self.take_alignment_of(base);
            let offset = self.append(base, alignment);
            self.layout.virtual_base_offsets.insert(id, offset);
        }
        // The table of the base whose vbptr is shared keeps its order, and grows at the end.
        let extras = &mut self.layout.microsoft;
        let shared =
            extras.vbptr_base.map(|at| &records[self.record.definition.bases[at].record].layout);
        extras.vbtable = shared.map(|base| base.microsoft.vbtable.clone()).unwrap_or_default();
        let is_new =
            |id: &RecordId| shared.is_none_or(|base| !base.virtual_base_offsets.contains_key(id));
        extras.vbtable.extend(virtual_bases.iter().copied().filter(is_new));
        extras.vtordisps = vtordisps;
    }

    /// While a base's constructor runs, its virtual bases may not be where its overrides expect them.
    /// A vtordisp field holds the difference.
    fn vtordisps(&self) -> FxHashSet<RecordId> {
        let records = self.records;
        let definition = &self.record.definition;
        let virtual_bases = self.record.virtual_bases.iter().copied();
        if definition.pragmas.vtordisp == Vtordisp::Always {
            return virtual_bases.filter(|&base| starts_with_vfptr(&records[base])).collect();
        }
        let inherited = definition.bases.iter().map(|base| &records[base.record].layout.microsoft);
        let mut vtordisps: FxHashSet<_> =
            inherited.flat_map(|extras| extras.vtordisps.iter().copied()).collect();
        if definition.declares_constructor_or_destructor
            && definition.pragmas.vtordisp != Vtordisp::Never
            && !records.is_past_limits(self.record)
        {
            vtordisps.extend(virtual_bases.filter(|&base| self.overrides_within(base)));
        }
        vtordisps
    }

    /// Whether the class overrides a function that `base`, or a non-virtual base of it, introduces.
    fn overrides_within(&self, base: RecordId) -> bool {
        let base = &self.records[base];
        let mut methods = base.definition.methods.iter();
        methods.any(|method| {
            method.signature.name != Name::Destructor
                && self.record.method(method.signature).is_some_and(|overrider| !overrider.is_pure)
                && self.records.is_new(base, method)
        }) || base.placed_bases().any(|(inner, _)| self.overrides_within(inner))
    }

    fn finish(mut self) -> Layout {
        self.layout.data_size = self.layout.size;
        if let Some(required) = self.layout.microsoft.required_alignment {
            self.align_to(required);
            let rounding = self.capped(self.layout.alignment).max(required);
            self.layout.size = self.layout.size.next_multiple_of(rounding);
        }
        if self.layout.size == 0 {
            if !self.has_empty_bases() || !self.record.is_empty {
                let extras = &mut self.layout.microsoft;
                (extras.starts_with_empty_base, extras.ends_with_empty_object) = (true, true);
            }
            let is_aligned = self.layout.microsoft.required_alignment.is_some();
            self.layout.size = if is_aligned { self.layout.alignment } else { 1 };
        }
        self.layout.base_alignment = self.layout.alignment;
        self.layout
    }
}
