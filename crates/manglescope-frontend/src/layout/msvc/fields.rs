//! Placing fields and bit-fields.

use super::record::Builder;
use crate::layout::Field;
use crate::layout_hints::Hint;

/// An integer that bit-fields are being packed into.
#[derive(Clone, Copy)]
pub(super) struct BitFieldUnit {
    size: u64,
    free_bits: u64,
}

impl Builder<'_> {
    pub fn place_fields(&mut self) {
        for field in &self.record.definition.fields {
            let offset = match field.bits {
                None => self.place_field(field),
                Some(bits) => self.place_bit_field(field, bits.min(8 * field.extent.size)),
            };
            self.layout.field_offsets.push(offset);
        }
    }

    /// Returns the alignment that the field itself gets.
    fn take_alignment_of_field(&mut self, field: &Field) -> u64 {
        let class = field.extent.record.map(|class| &self.records[class]);
        let of_aligned_class = class.and_then(|class| class.definition.alignment);
        let of_type = field.typedef_alignment.or(of_aligned_class.map(|_| field.extent.alignment));
        let mut required = field.alignment.max(of_type);
        if let Some(class) = class {
            let extras = &class.layout.microsoft;
            self.layout.microsoft.ends_with_empty_object = extras.ends_with_empty_object;
            required = required.max(extras.required_alignment);
        }
        let mut alignment = field.extent.alignment;
        if field.bits.is_none() {
            self.require(required);
        }
        if field.flags.contains(Hint::PACKED) {
            alignment = 1;
        }
        self.capped(alignment).max(required.unwrap_or(1))
    }

    /// Returns the offset in bits of `size` more bytes.
    fn allocate(&mut self, size: u64, alignment: u64) -> u64 {
        let is_union = self.record.definition.is_union;
        let offset = if is_union { 0 } else { self.layout.size.next_multiple_of(alignment) };
        self.layout.size = self.layout.size.max(offset + size);
        8 * offset
    }

    fn place_field(&mut self, field: &Field) -> u64 {
        self.unit = None;
        let alignment = self.take_alignment_of_field(field);
        self.align_to(alignment);
        self.allocate(field.extent.size, alignment)
    }

    /// Bit-fields share a unit only if their types have the same size, and do not align a union.
    fn place_bit_field(&mut self, field: &Field, bits: u64) -> u64 {
        let size = field.extent.size;
        let is_union = self.record.definition.is_union;
        match self.unit.take() {
            // A width of 0 is ignored unless it follows a bit-field.
            None if bits == 0 => return self.allocate(0, 1),
            Some(unit)
                if !is_union && unit.size == size && (1..=unit.free_bits).contains(&bits) =>
            {
                self.unit = Some(BitFieldUnit { size, free_bits: unit.free_bits - bits });
                return 8 * self.layout.size - unit.free_bits;
            }
            _ => {}
        }
        let alignment = self.take_alignment_of_field(field);
        if !is_union {
            self.align_to(alignment);
        }
        self.unit = (bits != 0).then_some(BitFieldUnit { size, free_bits: 8 * size - bits });
        self.allocate(if bits == 0 && !is_union { 0 } else { size }, alignment)
    }
}
