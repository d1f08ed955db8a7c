//! Placing fields and bit-fields, which the Itanium ABI leaves to each platform's C ABI.

use manglescope_symbols::model::Builtin;

use super::empty::Part;
use super::record::Builder;
use crate::layout::Field;
use crate::layout_hints::Hint;
use crate::target::Habit;

/// What the bit-field before the next one left.
#[derive(Default)]
pub(super) struct BitFieldUnit {
    /// The bits at the end of the data that are still free.
    free: u64,
    /// Under Microsoft's rules, the bits of the unit that they are in.
    bits: u64,
}

impl Builder<'_> {
    pub fn place_fields(&mut self) {
        for field in &self.record.definition.fields {
            let offset = match field.bits {
                None => 8 * self.place_field(field),
                Some(bits) if bits > 8 * field.extent.size => self.place_wide_bit_field(bits),
                Some(bits) if self.has_microsoft_rules() => self.place_in_unit(field, bits),
                Some(bits) => self.place_bit_field(field, bits),
            };
            self.layout.field_offsets.push(offset);
        }
    }

    /// MinGW's, and those of `ms_struct`.
    fn has_microsoft_rules(&self) -> bool {
        let definition = &self.record.definition;
        let is_asked = definition.flags.contains(Hint::MS_STRUCT) || definition.pragmas.ms_struct;
        !definition.flags.contains(Hint::GCC_STRUCT)
            && (is_asked || self.options.target.has_microsoft_bit_fields())
    }

    /// A packed class does not pack a member that is no POD, unless that is packed too.
    pub fn is_packed(&self, field: &Field) -> bool {
        let class = field.extent.record.filter(|_| !field.extent.is_array);
        let resists = class.is_some_and(|class| {
            let definition = &self.records[class].definition;
            !definition.is_pod
                && !definition.flags.contains(Hint::PACKED)
                && !self.options.target.freezes_pod_rules()
                && self.options.compiler.has(Habit::PacksOnlyPods)
        });
        field.flags.contains(Hint::PACKED)
            || self.record.definition.flags.contains(Hint::PACKED) && !resists
    }

    fn place_field(&mut self, field: &Field) -> u64 {
        self.unit = BitFieldUnit::default();
        let mut alignment = field.typedef_alignment.unwrap_or(field.extent.alignment);
        if self.has_microsoft_rules() {
            let natural = field.extent.scalar_size.filter(|size| size.is_power_of_two());
            alignment = alignment.max(natural.unwrap_or(1));
        }
        if self.is_packed(field) {
            alignment = 1;
        }
        let alignment = self.capped(alignment.max(field.alignment.unwrap_or(1)));
        self.align_to(alignment);

        let overlapping = field.overlapping_record().map(|class| &self.records[class]);
        let is_empty = overlapping.is_some_and(|class| class.is_empty);
        let fits = |offset| Part::field(field, offset).is_none_or(|part| self.fits(part));
        let mut offset = 0;
        if !(self.record.definition.is_union || is_empty && fits(0)) {
            offset = self.layout.data_size.next_multiple_of(alignment);
            while !fits(offset) {
                offset += alignment;
            }
        }
        if let Some(part) = Part::field(field, offset) {
            self.occupy(part);
        }
        let end = offset + field.extent.size;
        if self.options.compiler.has(Habit::CoversOverlappingFields) {
            self.padded_size = self.padded_size.max(end);
        }
        match overlapping {
            Some(_) if is_empty => self.layout.size = self.layout.size.max(end),
            Some(class) => {
                self.extend_data_to(offset + class.layout.base_size.max(class.layout.data_size))
            }
            None => self.extend_data_to(end),
        }
        offset
    }

    /// The first bit that is free.
    fn next_bit(&self) -> u64 {
        if self.record.definition.is_union { 0 } else { 8 * self.layout.data_size - self.unit.free }
    }

    fn extend_data_to_bit(&mut self, end: u64) {
        self.extend_data_to(end.div_ceil(8));
        self.unit = BitFieldUnit { free: end.next_multiple_of(8) - end, bits: 0 };
    }

    /// The System V rule: a bit-field goes at the next bit, unless it would cross the boundary of a
    /// unit of its type.
    fn place_bit_field(&mut self, field: &Field, bits: u64) -> u64 {
        let natural = 8 * field.typedef_alignment.unwrap_or(field.extent.alignment);
        let asked = field.alignment.map(|bytes| 8 * bytes);
        let largest = self.largest_alignment.map(|bytes| 8 * bytes).filter(|_| bits != 0);
        let alignment = match largest {
            Some(largest) => natural.max(asked.unwrap_or(1)).min(largest),
            None if bits != 0 && self.is_packed(field) => asked.unwrap_or(1),
            None => natural.max(asked.unwrap_or(1)),
        };
        let mut offset = self.next_bit();
        let crosses = offset % alignment + bits > 8 * field.extent.size;
        if bits == 0 || crosses && largest.is_none() {
            offset = offset.next_multiple_of(alignment);
        } else if let Some(asked) = asked.filter(|&asked| asked <= largest.unwrap_or(asked)) {
            offset = offset.next_multiple_of(asked);
        }
        self.extend_data_to_bit(offset + bits);
        if !field.is_unnamed || self.options.target.aligns_to_unnamed_bit_fields() {
            self.align_to(alignment / 8);
        }
        offset
    }

    /// Microsoft's rule: bit-fields share a unit only if their types have the same size.
    fn place_in_unit(&mut self, field: &Field, bits: u64) -> u64 {
        let unit = 8 * field.extent.size;
        let mut alignment = field.extent.size;
        if self.unit.bits != unit || self.unit.free < bits {
            // A width of 0 is ignored unless it follows a bit-field.
            if self.unit.bits == 0 && bits == 0 {
                alignment = 1;
            }
            self.unit = BitFieldUnit::default();
        }
        alignment = alignment.max(field.alignment.unwrap_or(1));
        if bits != 0 {
            alignment = self.capped(alignment);
        }
        if self.record.definition.is_union {
            self.extend_data_to(if bits == 0 { 1 } else { field.extent.size });
            return 0;
        }
        self.align_to(alignment);
        let mut offset = self.next_bit();
        if bits == 0 {
            offset = offset.next_multiple_of(8 * alignment);
            self.layout.data_size = 0;
            self.extend_data_to_bit(offset);
            return offset;
        }
        if bits > self.unit.free {
            offset = offset.next_multiple_of(8 * alignment);
            self.extend_data_to((offset + unit) / 8);
            self.unit = BitFieldUnit { free: unit, bits: unit };
        }
        self.unit.free -= bits;
        offset
    }

    /// `char c : 40` is aligned as the largest integer type that has no more bits.
    fn place_wide_bit_field(&mut self, bits: u64) -> u64 {
        let target = self.options.target;
        let has_128 = target.has_128_bit_field_units();
        let types = [Builtin::Short, Builtin::Int, Builtin::LongLong];
        let mut types = types.into_iter().chain(has_128.then_some(Builtin::Int128));
        let unit = types.rfind(|&ty| 8 * target.size_of(ty) <= bits).unwrap_or(Builtin::Char);
        let alignment = target.alignment_of(unit);
        self.unit.free = 0;
        let offset = self.next_bit().next_multiple_of(8 * alignment);
        self.extend_data_to_bit(offset + bits);
        self.align_to(alignment);
        offset
    }
}
