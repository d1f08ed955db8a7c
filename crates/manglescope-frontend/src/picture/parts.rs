//! The bases, pointers, fields and padding of an object.

use std::ops::Range;

use manglescope_symbols::limits;
use manglescope_symbols::model::Builtin;
use manglescope_vocabulary::layout::{ClassLayout, Part, PartKind};
use rustc_hash::FxHashSet;

use crate::form::Form;
use crate::layout::{Field, Object, RecordId};
use crate::sema::Sema;
use crate::term::{Name, Term};

struct Lister<'l, 'o> {
    sema: &'l Sema<'o>,
    object: Object<'l>,
    layout: &'l mut ClassLayout,
    /// The virtual bases that lie within another subobject, as its primary base.
    carried: FxHashSet<usize>,
    /// The end of the data so far.
    end: u64,
}

/// Something that a subobject holds.
enum Inner {
    Subobject(usize),
    Part(Part),
}

fn part(kind: PartKind, name: String, bytes: Range<u64>) -> Part {
    Part { kind, depth: 0, name, bytes, bits: None, table: None }
}

/// Nothing, for a class with too many parts.
pub(super) fn add(sema: &Sema, class: RecordId, layout: &mut ClassLayout) -> Option<()> {
    let record = &sema.records()[class];
    (layout.size, layout.alignment) = (record.layout.size, record.layout.alignment);
    let object = Object::of(sema.records(), class);
    let mut lister = Lister { sema, object, layout, carried: FxHashSet::default(), end: 0 };
    lister.subobject(0, 0)?;
    lister.pad_to(record.layout.size, 0);
    Some(())
}

impl Lister<'_, '_> {
    fn subobject(&mut self, index: usize, depth: usize) -> Option<()> {
        let mut contents = self.contents(index);
        // An empty base comes before the data at its address.
        contents.sort_by_cached_key(|inner| match inner {
            Inner::Subobject(index) => {
                let base = &self.object[*index];
                (base.offset, !base.record.is_empty)
            }
            Inner::Part(part) => (part.bytes.start, true),
        });
        for inner in contents {
            match inner {
                Inner::Part(part) => self.push(Part { depth, ..part }),
                Inner::Subobject(inner) => {
                    let (offset, record) = (self.object[inner].offset, self.object[inner].record);
                    let kind = if self.object.is_virtual(inner) {
                        PartKind::VirtualBase
                    } else {
                        PartKind::Base
                    };
                    let size = if record.is_empty { 0 } else { record.layout.base_size };
                    let name = self.sema.describe(record.class());
                    self.pad_to(offset, depth);
                    self.layout
                        .parts
                        .push(Part { depth, ..part(kind, name, offset..offset + size) });
                    self.subobject(inner, depth + 1)?;
                    self.pad_to(offset + size, depth + 1);
                }
            }
        }
        (self.layout.parts.len() <= limits::SUBOBJECTS).then_some(())
    }

    fn contents(&mut self, index: usize) -> Vec<Inner> {
        let object = &self.object;
        let is_msvc = self.sema.options.target.is_msvc();
        let (offset, record) = (object[index].offset, object[index].record);
        let bases = object[index].bases.iter().copied().filter(|&base| !object.is_virtual(base));
        let mut contents: Vec<_> = bases.map(Inner::Subobject).collect();
        let primary = object.primary(index).filter(|&base| object.is_virtual(base));
        let carried =
            primary.filter(|&base| object[base].offset == offset && self.carried.insert(base));
        contents.extend(carried.map(Inner::Subobject));
        // A class whose primary base lies elsewhere still starts with a vptr.
        if record.layout.has_own_table_pointer || primary.is_some() && carried.is_none() {
            contents.push(self.pointer(if is_msvc { "vfptr" } else { "vptr" }, offset));
        }
        let extras = &record.layout.microsoft;
        let vbptr = extras.vbptr_offset.filter(|_| extras.vbptr_base.is_none());
        contents.extend(vbptr.map(|within| self.pointer("vbptr", offset + within)));
        let fields = record.definition.fields.iter().zip(&record.layout.field_offsets);
        contents
            .extend(fields.map(|(field, bits)| Inner::Part(self.field(field, 8 * offset + bits))));
        if index == 0 {
            contents.extend(self.free_virtual_bases());
        }
        contents
    }

    fn free_virtual_bases(&self) -> Vec<Inner> {
        let object = &self.object;
        let record = self.object[0].record;
        let in_place =
            |index| object.primary(index).filter(|&base| object.distance(index, base) == 0);
        let primaries: FxHashSet<_> = (0..object.subobjects.len()).filter_map(in_place).collect();
        let mut contents = Vec::new();
        for &base in &record.virtual_bases {
            let index = object.virtual_base(base);
            if record.layout.microsoft.vtordisps.contains(&base) {
                let bytes = object[index].offset - 4..object[index].offset;
                contents.push(Inner::Part(part(PartKind::Vtordisp, "vtordisp".into(), bytes)));
            }
            contents.extend((!primaries.contains(&index)).then_some(Inner::Subobject(index)));
        }
        contents
    }

    fn pointer(&self, name: &str, offset: u64) -> Inner {
        let bytes = offset..offset + self.sema.options.target.size_of(Builtin::Nullptr);
        let table = self.layout.tables.iter().position(|table| table.pointer == offset);
        Inner::Part(Part { table, ..part(PartKind::TablePointer, name.into(), bytes) })
    }

    fn field(&self, field: &Field, first_bit: u64) -> Part {
        let name = field
            .declared
            .map_or("data".into(), |(id, ty)| self.declaration(self.sema.decls[id].name, ty));
        let start = first_bit / 8;
        let Some(width) = field.bits else {
            let overlapping = field.overlapping_record().map(|class| &self.sema.records()[class]);
            let size = overlapping.map_or(field.extent.size, |class| {
                if class.is_empty { 0 } else { class.layout.data_size }
            });
            return part(PartKind::Field, name, start..start + size);
        };
        let bytes = start..if width == 0 { start } else { (first_bit + width).div_ceil(8) };
        let bits = Some(first_bit % 8..first_bit % 8 + width);
        Part { bits, ..part(PartKind::Field, format!("{name} : {width}"), bytes) }
    }

    fn declaration(&self, name: Name, mut ty: Term) -> String {
        let mut bounds = String::new();
        while let Form::Array { element, length } = self.sema.terms.form(ty) {
            bounds += &format!(
                "[{}]",
                length.map(|length| self.sema.describe(length)).unwrap_or_default()
            );
            ty = element;
        }
        let anonymous = self
            .sema
            .declared(ty)
            .filter(|decl| decl.name == Name::Unnamed && decl.class().is_some());
        let ty = match anonymous {
            Some(_) if self.sema.is_union(ty) => "union {…}".into(),
            Some(_) => "struct {…}".into(),
            None => self.sema.describe(ty),
        };
        if name == Name::Unnamed {
            ty
        } else {
            format!("{ty} {}{bounds}", self.sema.describe_name(name))
        }
    }

    fn push(&mut self, part: Part) {
        self.pad_to(part.bytes.start, part.depth);
        self.end = self.end.max(part.bytes.end);
        self.layout.parts.push(part);
    }

    fn pad_to(&mut self, offset: u64, depth: usize) {
        if offset > self.end {
            let bytes = std::mem::replace(&mut self.end, offset)..offset;
            self.layout
                .parts
                .push(Part { depth, ..part(PartKind::Padding, "padding".into(), bytes) });
        }
    }
}
