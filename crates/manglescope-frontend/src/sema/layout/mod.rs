//! Sizes, alignments and offsets. The ABIs' own rules for classes are in `crate::layout`.

mod classes;
mod library;
mod member_pointers;
mod pod;
mod symbols;

use std::rc::Rc;

use manglescope_symbols::model::{Builtin, Operator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Sema, Wanted};
use crate::declaration::{DeclId, DeclKind, Initializer};
use crate::failure::Result;
use crate::form::Form;
use crate::layout::{Extent, Object, Record, Records};
use crate::layout_hints::{Hint, LayoutHints};
use crate::term::{Kind, Name, Term};

pub(crate) use symbols::ClassSymbols;

/// So that any offset fits in 64 bits, even when it is counted in bits.
const LARGEST_OBJECT: u64 = 1 << 60;

/// What takes the place of a type whose layout is not known. A class is laid out with each, and only
/// what comes out the same both times is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum StandIn {
    /// One byte, or an empty base.
    Small,
    /// As aligned as any fundamental type. As a base, it has a virtual function.
    Large,
}

impl StandIn {
    fn extent(self, ty: Term) -> Extent {
        let extent = if self == Self::Small { Extent::new(1, 1) } else { Extent::new(4096, 16) };
        Extent { unknown: Some(ty), ..extent }
    }
}

#[derive(Default)]
pub(super) struct Layouts {
    /// For each stand-in.
    records: [Records; 2],
    /// The classes that are being laid out.
    open: FxHashSet<(Term, StandIn)>,
    symbols: FxHashMap<Term, Rc<ClassSymbols>>,
}

impl Sema<'_> {
    pub fn add_layout_hints(&mut self, id: DeclId, hints: LayoutHints) {
        if hints != LayoutHints::default() {
            self.decls.edit(id).layout_hints.get_or_insert_default().merge(hints);
        }
    }

    pub fn has_hint(&self, id: DeclId, hint: Hint) -> bool {
        self.decls[id].layout_hints.as_ref().is_some_and(|hints| hints.has(hint))
    }

    fn has_alignment_hint(&self, id: DeclId) -> bool {
        self.decls[id].layout_hints.as_ref().is_some_and(|hints| !hints.alignments.is_empty())
    }

    /// Whether an expression names a variable or a field whose attributes may change its alignment.
    pub(super) fn asks_for_alignment(&mut self, expression: Term) -> Result<bool> {
        let named = match self.terms.form(expression) {
            Form::Binary {
                operator: operator @ (Operator::Dot | Operator::Arrow),
                left,
                right,
            } => self.accessed_member(operator, left, right)?.1,
            _ => expression,
        };
        Ok(self.declared(named).is_some_and(|decl| decl.layout_hints.is_some()))
    }

    /// Whether every field of a class was understood, has a name, and is no bit-field.
    pub fn has_only_plain_fields(&self, class: DeclId) -> bool {
        let members = self.decls[class].members.iter().map(|&id| &self.decls[id]);
        let mut fields = members.filter(|member| member.is_field());
        !self.has_hint(class, Hint::NOT_UNDERSTOOD)
            && fields.all(|field| {
                field.name != Name::Unnamed
                    && field.variable().is_some_and(|variable| variable.bits == Initializer::None)
            })
    }

    /// The size and the alignment of a type.
    pub fn layout(&mut self, ty: Term) -> Result<Extent> {
        let extent = self.extent(ty, StandIn::Small)?;
        self.refuse_unknown(extent.unknown).map(|()| extent)
    }

    fn refuse_unknown(&self, unknown: Option<Term>) -> Result<()> {
        match unknown {
            Some(ty) => self.unsupported(format!("the layout of `{}`", self.describe(ty))),
            None => Ok(()),
        }
    }

    /// The layout of a class, which is only a sketch if its definition has something `unknown`.
    pub fn record(&mut self, class: Term) -> Result<&Record> {
        let id = self.record_id(class, StandIn::Small)?;
        Ok(&self.records()[id])
    }

    pub fn records(&self) -> &Records {
        &self.layouts.records[StandIn::Small as usize]
    }

    /// Whether some subobject has a virtual function whose final overrider is pure ([class.abstract]).
    pub(super) fn is_abstract(&mut self, class: Term) -> Result<bool> {
        let class = self.unqualified(class);
        if !self.is_polymorphic(class)? || !self.is_complete(class)? {
            return Ok(false);
        }
        let id = self.record_id(class, StandIn::Small)?;
        if self.records().is_past_limits(&self.records()[id]) {
            return self
                .unsupported(format!("telling whether `{}` is abstract", self.describe(class)));
        }
        let object = Object::of(self.records(), id);
        Ok(object.has_pure_function())
    }

    fn extent(&mut self, ty: Term, stand_in: StandIn) -> Result<Extent> {
        // Compilers disagree on an enumeration that asks for an alignment.
        let bare = self.unqualified(ty);
        if self.is_enum(bare) && self.decl_of(bare).is_some_and(|id| self.has_alignment_hint(id)) {
            return Ok(stand_in.extent(bare));
        }
        self.nested(|sema| sema.measure(ty, stand_in))
    }

    fn measure(&mut self, written: Term, stand_in: StandIn) -> Result<Extent> {
        let target = self.options.target;
        let ty = self.stored_type(written)?;
        let pointer = target.size_of(Builtin::Nullptr);
        Ok(match self.terms.form(ty) {
            Form::Builtin(builtin) if builtin != Builtin::Void => {
                let size = target.size_of(builtin);
                Extent {
                    scalar_size: Some(size),
                    ..Extent::new(size, target.alignment_of(builtin))
                }
            }
            Form::Pointer { width, .. } => {
                let size = width.map_or(pointer, u64::from);
                Extent::new(size, size)
            }
            Form::MemberPointer { class, member } => self.member_pointer_extent(class, member)?,
            Form::Complex { element } => {
                let element = self.extent(element, stand_in)?;
                Extent::new(2 * element.size, element.alignment)
            }
            Form::Array { element, length: Some(length) } => {
                let element = self.extent(element, stand_in)?;
                Extent { size: self.repeated(element, length)?, is_array: true, ..element }
            }
            Form::Vector { element, length, .. } => {
                let element = self.extent(element, stand_in)?;
                let size = self.repeated(element, length)?.next_power_of_two();
                Extent::new(size, size.min(target.largest_vector_alignment().unwrap_or(size)))
            }
            Form::Atomic { value } => {
                let value = self.extent(value, stand_in)?;
                let size = value.size.next_power_of_two();
                let is_promoted = size <= 2 * pointer;
                let stored = if is_promoted { Extent::new(size, size) } else { value };
                Extent { unknown: value.unknown, ..Extent::new(stored.size, stored.alignment) }
            }
            Form::BitInt { bits, .. } => {
                let bytes = (self.integer_value(bits)? as u64).div_ceil(8);
                let widest = if target.has_128_bit_field_units() {
                    Builtin::Int128
                } else {
                    Builtin::LongLong
                };
                let alignment = bytes.next_power_of_two().min(target.alignment_of(widest));
                Extent::new(bytes.next_multiple_of(alignment), alignment)
            }
            Form::Entity { .. } => {
                let id = self.record_id(ty, stand_in)?;
                let record = &self.layouts.records[stand_in as usize][id];
                let stored = Extent::new(record.layout.size, record.layout.alignment);
                Extent { record: Some(id), unknown: record.definition.unknown, ..stored }
            }
            Form::Builtin(_) | Form::Array { .. } | Form::Function { .. } => {
                return self.ill_formed(format!("`{}` has no size", self.describe(ty)));
            }
            _ if self.terms.kind(ty) == Kind::Ibm128 => Extent::new(16, 16),
            _ if self.terms.kind(ty) == Kind::StandardBfloat16 => Extent::new(2, 2),
            _ => stand_in.extent(ty),
        })
    }

    /// The integer type that an enumeration is kept in, or else the type itself.
    fn stored_type(&mut self, ty: Term) -> Result<Term> {
        let ty = self.unqualified(ty);
        let is_packed = |id: &DeclId| {
            matches!(self.decls[*id].kind, DeclKind::Enum { underlying: None, .. })
                && self.has_hint(*id, Hint::PACKED)
                && !self.options.target.is_msvc()
        };
        let Some(id) = self.decl_of(ty).filter(is_packed) else { return self.underlying(ty) };
        let mut values = Vec::new();
        for member in self.decls[id].members.clone() {
            let enumerator = self.denoted(member, ty)?;
            values.push(self.integer_value(enumerator)?);
        }
        let narrow =
            [Builtin::UnsignedChar, Builtin::SignedChar, Builtin::UnsignedShort, Builtin::Short];
        let fits = |&narrow: &Builtin| {
            values.iter().all(|&value| self.builtin_width(narrow).wrap(value) == value)
        };
        match narrow.into_iter().find(fits) {
            Some(narrow) => Ok(self.terms.builtin(narrow)),
            None => self.underlying(ty),
        }
    }

    fn repeated(&mut self, element: Extent, length: Term) -> Result<u64> {
        let size = element.size.checked_mul(self.integer_value(length)? as u64);
        size.filter(|&size| size < LARGEST_OBJECT)
            .map_or_else(|| self.ill_formed("this array is too large"), Ok)
    }

    /// The greatest of what the `alignas` of a class or a field ask for.
    fn asked_alignment(&mut self, operands: &[Term], class: Term) -> Result<Option<u64>> {
        let (_, bindings) = self.definition(class)?;
        let mut greatest = None;
        for operand in self.substitute_all(operands, &bindings)? {
            let bytes = if self.is_expression(operand) {
                self.integer_value(operand)?
            } else {
                self.layout(self.referent(operand))?.alignment.into()
            };
            match u32::try_from(bytes) {
                Ok(0) => {}
                Ok(bytes) if bytes.is_power_of_two() => greatest = greatest.max(Some(bytes.into())),
                _ => return self.ill_formed("an alignment must be a power of two"),
            }
        }
        Ok(greatest)
    }

    /// The bytes from the start of a class to a field, which may be in a base or an anonymous member.
    pub fn field_offset(&mut self, class: Term, field: Term) -> Result<u64> {
        let id = self.record_id(class, StandIn::Small)?;
        self.refuse_unknown(self.records()[id].definition.unknown)?;
        let mut offset = 0;
        let mut inner = self.decl_of(field);
        for (owner, _) in self.lineage(field).skip(1) {
            let Some(record) = self.records().find(owner).map(|id| &self.records()[id]) else {
                break;
            };
            let is_wanted =
                |(id, ty): (DeclId, Term)| Some(id) == inner || self.decl_of(ty) == inner;
            let mut fields = record.definition.fields.iter().zip(&record.layout.field_offsets);
            let Some((_, bits)) = fields.find(|(placed, _)| placed.declared.is_some_and(is_wanted))
            else {
                break;
            };
            (offset, inner) = (offset + bits / 8, self.decl_of(owner));
            let object = Object::of(self.records(), id);
            if let Some(base) = object.subobjects.iter().find(|base| base.record.class() == owner) {
                return Ok(base.offset + offset);
            }
        }
        self.ill_formed(format!(
            "`{}` is not a field of `{}`",
            self.describe(field),
            self.describe(class)
        ))
    }

    /// `offsetof(class, a.b[2])`, whose steps are each a `Segment` or an index.
    pub(super) fn offset_of(&mut self, mut ty: Term, steps: &[Term]) -> Result<Term> {
        let mut offset = 0;
        for &step in steps {
            ty = self.unqualified(ty);
            match (self.terms.form(step), self.terms.form(ty)) {
                (Form::Segment { name, .. }, _) => {
                    let Some(&field) = self.lookup(ty, name, Wanted::Anything)?.first() else {
                        return self.member_named(ty, name);
                    };
                    offset += i128::from(self.field_offset(ty, field)?);
                    ty = self.declared_type(field)?;
                }
                (_, Form::Array { element, .. }) => {
                    let index = i128::from(self.integer_value(step)? as i64);
                    offset = offset.wrapping_add(index * i128::from(self.layout(element)?.size));
                    ty = element;
                }
                _ => return self.ill_formed("only an array takes an index in `offsetof`"),
            }
        }
        Ok(self.size_value(offset))
    }
}
