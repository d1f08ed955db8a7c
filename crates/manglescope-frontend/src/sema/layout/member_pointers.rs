//! What a pointer to member holds. In MSVC's ABI that grows with the inheritance of its class.

use manglescope_symbols::model::{Builtin, Placement};

use crate::declaration::Origin;
use crate::failure::Result;
use crate::layout::{Extent, Record};
use crate::layout_hints::Inheritance;
use crate::sema::Sema;
use crate::term::Term;

/// What follows a member function's address, or makes up a pointer to a field.
pub(crate) struct MemberOffsets {
    pub inheritance: Inheritance,
    /// The field's offset, or what to add to `this`.
    pub offset: i64,
    pub vbptr: i64,
    /// Where the vbtable has the member's virtual base, 0 for none, and -1 in a null pointer.
    pub vbtable_entry: i64,
    /// For a virtual function, its offset in the vftable.
    pub slot: Option<i64>,
}

impl MemberOffsets {
    /// Those that the representation has.
    pub fn fields(&self, is_function: bool) -> Vec<i64> {
        match self.inheritance {
            Inheritance::Single if is_function => vec![],
            Inheritance::Single | Inheritance::Multiple => vec![self.offset],
            Inheritance::Virtual => vec![self.offset, self.vbtable_entry],
            Inheritance::Unspecified => vec![self.offset, self.vbptr, self.vbtable_entry],
        }
    }
}

impl Sema<'_> {
    pub(super) fn member_pointer_extent(&mut self, class: Term, member: Term) -> Result<Extent> {
        let pointer = self.options.target.size_of(Builtin::Nullptr);
        let is_function = self.is_function(member);
        if !self.options.target.is_msvc() {
            return Ok(Extent::new(if is_function { 2 * pointer } else { pointer }, pointer));
        }
        let integers = self.null_member(class, is_function)?.fields(is_function).len() as u64;
        let size = 4 * integers + if is_function { pointer } else { 0 };
        Ok(match pointer {
            4 => Extent::new(size, if size > 4 { 8 } else { 4 }),
            _ if is_function => Extent::new(size.next_multiple_of(pointer), pointer),
            _ => Extent::new(size, 4),
        })
    }

    fn inheritance(&mut self, class: Term) -> Result<Inheritance> {
        let id = self.defining_decl(class)?;
        let decl = &self.decls[id];
        let hints = decl.layout_hints.as_ref();
        if let Some(settled) =
            hints.and_then(|hints| hints.inheritance.or(hints.pragmas.inheritance))
        {
            return Ok(settled);
        }
        if decl.origin == Origin::Assumed {
            return self.unsupported(format!("the inheritance of `{}`", self.describe(class)));
        }
        if !decl.is_defined_class() {
            return Ok(Inheritance::Unspecified);
        }
        if self.has_virtual_base(class)? {
            return Ok(Inheritance::Virtual);
        }
        // A vfptr before a base moves it, just as another base would.
        let mut class = class;
        while let Some((base, others)) = self.bases(class)?.split_first() {
            if !others.is_empty() || self.is_polymorphic(class)? && !self.is_polymorphic(base.ty)? {
                return Ok(Inheritance::Multiple);
            }
            class = base.ty;
            self.spend(1)?;
        }
        Ok(Inheritance::Single)
    }

    pub fn null_member(&mut self, class: Term, is_function: bool) -> Result<MemberOffsets> {
        let inheritance = self.inheritance(class)?;
        // A field can be at 0, unless a vfptr is or the vbtable entry tells them apart.
        let zero_is_taken =
            !is_function && inheritance < Inheritance::Virtual && !self.is_polymorphic(class)?;
        let marks_entry = !is_function || inheritance == Inheritance::Unspecified;
        let (offset, vbtable_entry) = (-i64::from(zero_is_taken), -i64::from(marks_entry));
        Ok(MemberOffsets { inheritance, offset, vbptr: 0, vbtable_entry, slot: None })
    }

    pub fn member_offsets(&mut self, member: Term) -> Result<MemberOffsets> {
        let class = self.class_of_member(member);
        let inheritance = self.inheritance(class)?;
        let mut offsets =
            MemberOffsets { inheritance, offset: 0, vbptr: 0, vbtable_entry: 0, slot: None };
        if self.is_field(member) {
            offsets.offset = self.field_offset(class, member)? as i64;
        } else if self.placement(member)? == Some(Placement::Virtual) {
            let (signature, _) = self.virtual_signature(member)?;
            let Some(location) = self.vftable_location(class, signature)? else {
                return self
                    .unsupported(format!("finding `{}` in a vftable", self.describe(member)));
            };
            let pointer = self.options.target.size_of(Builtin::Nullptr) as i64;
            offsets.slot = Some(location.slot as i64 * pointer);
            (offsets.offset, offsets.vbtable_entry) =
                (location.vfptr_offset as i64, location.vbtable_entry);
        }
        if inheritance >= Inheritance::Virtual {
            let unknown = self.record(class)?.definition.unknown;
            self.refuse_unknown(unknown)?;
            let record = self.records().find(class).map(|id| &self.records()[id]);
            if offsets.vbtable_entry != 0 {
                offsets.vbptr = record
                    .and_then(|record| record.layout.microsoft.vbptr_offset)
                    .unwrap_or(0) as i64;
            } else if inheritance == Inheritance::Virtual {
                // Entry 0 of the vbtable leads to the base that has the vbptr.
                offsets.offset -=
                    record.map_or(0, |record| self.offset_of_base_with_vbptr(record)) as i64;
            }
        }
        Ok(offsets)
    }

    fn offset_of_base_with_vbptr<'r>(&'r self, mut record: &'r Record) -> u64 {
        let mut offset = 0;
        while let Some(position) = record.layout.microsoft.vbptr_base {
            offset += record.layout.base_offsets[position];
            record = &self.records()[record.definition.bases[position].record];
        }
        offset
    }
}
