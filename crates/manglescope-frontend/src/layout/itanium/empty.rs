//! Two subobjects of one empty class may not share an address.

use crate::layout::{Field, RecordId, Records};

/// A base or a field of class type, where it is or might go.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub record: RecordId,
    pub offset: u64,
    /// The bytes of a field, which holds whole objects with their virtual bases.
    pub field_size: Option<u64>,
}

impl Part {
    pub fn base(record: RecordId, offset: u64) -> Self {
        Self { record, offset, field_size: None }
    }

    pub fn field(field: &Field, offset: u64) -> Option<Self> {
        Some(Self { record: field.extent.record?, offset, field_size: Some(field.extent.size) })
    }
}

impl Records {
    /// Parts can overlap only if one of them is empty.
    pub(super) fn conflict(&self, first: Part, second: Part) -> bool {
        let is_empty = |part: Part| {
            let record = &self[part.record];
            record.is_empty && part.field_size.is_none_or(|size| size == record.layout.size)
        };
        match (is_empty(first), is_empty(second)) {
            (true, _) => self.any_also_in(first, second),
            (_, true) => self.any_also_in(second, first),
            _ => false,
        }
    }

    /// Whether `other` has the class of `empty`, or of a part of it, at the same address.
    fn any_also_in(&self, empty: Part, other: Part) -> bool {
        self.holds_at(other, empty.record, empty.offset)
            || self.inner_parts(empty).any(|inner| self.any_also_in(inner, other))
    }

    fn holds_at(&self, mut part: Part, wanted: RecordId, address: u64) -> bool {
        let record = &self[part.record];
        let (size, Some(within)) = (record.layout.size.max(1), address.checked_sub(part.offset))
        else {
            return false;
        };
        if !record.holds_empty_class || within >= part.field_size.unwrap_or(size) {
            return false;
        }
        // Of an array, only the element around the address matters.
        part.offset += within - within % size;
        part.record == wanted && part.offset == address
            || self.inner_parts(part).any(|inner| self.holds_at(inner, wanted, address))
    }

    fn inner_parts(&self, part: Part) -> impl Iterator<Item = Part> {
        let record = &self[part.record];
        let virtual_bases = record.layout.virtual_base_offsets.iter();
        let virtual_bases = virtual_bases.filter(move |_| part.field_size.is_some());
        let bases = record.placed_bases().chain(virtual_bases.map(|(&base, &at)| (base, at)));
        let fields = record.definition.fields.iter().zip(&record.layout.field_offsets);
        bases.map(move |(base, offset)| Part::base(base, part.offset + offset)).chain(
            fields.filter_map(move |(field, bits)| Part::field(field, part.offset + bits / 8)),
        )
    }
}
