//! Where the parts of a class lie and what its tables hold, for both ABIs.
//!
//! This layer knows nothing of templates or lookup. `sema` describes each class as a
//! [`Definition`], and gets a [`Record`] with its [`Layout`].

pub(crate) mod itanium;
pub(crate) mod msvc;
mod object;
mod table;

use std::ops::Index;

use manglescope_symbols::limits;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::declaration::DeclId;
use crate::layout_hints::{Hint, Pragmas};
use crate::term::{Name, Term};
pub(crate) use object::Object;
pub(crate) use table::{Call, Entry, ResultAdjustment, Table, TableKind, ThisLookup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecordId(u32);

/// A class with its template arguments in place.
pub(crate) struct Definition {
    pub class: Term,
    pub is_union: bool,
    pub bases: Vec<DirectBase>,
    pub fields: Vec<Field>,
    /// The virtual functions that it declares, and then an implicit virtual destructor.
    pub methods: Vec<Method>,
    /// Whether it is a POD in the sense of C++03.
    pub is_pod: bool,
    /// Whether it is trivial and has standard layout, which is the sense of C++11.
    pub is_cxx11_pod: bool,
    pub declares_constructor_or_destructor: bool,
    /// From `alignas`.
    pub alignment: Option<u64>,
    pub flags: Hint,
    pub pragmas: Pragmas,
    /// The first type in it whose layout is not known, and for which a stand-in was used.
    pub unknown: Option<Term>,
}

#[derive(Clone, Copy)]
pub(crate) struct DirectBase {
    pub record: RecordId,
    pub is_virtual: bool,
    pub is_public: bool,
}

/// The room that a type takes, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub size: u64,
    pub alignment: u64,
    /// The class of the type, or of its elements.
    pub record: Option<RecordId>,
    pub is_array: bool,
    /// The size of the fundamental type, or of its elements.
    pub scalar_size: Option<u64>,
    /// As in [`Definition::unknown`].
    pub unknown: Option<Term>,
}

impl Extent {
    pub fn new(size: u64, alignment: u64) -> Self {
        Self { size, alignment: alignment.max(1), ..Self::default() }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Field {
    /// Its declaration and its type. The data of a library class has neither.
    pub declared: Option<(DeclId, Term)>,
    pub extent: Extent,
    /// The width of a bit-field.
    pub bits: Option<u64>,
    pub is_unnamed: bool,
    /// From `alignas`.
    pub alignment: Option<u64>,
    pub typedef_alignment: Option<u64>,
    pub flags: Hint,
}

impl Field {
    /// The class of a `[[no_unique_address]]` field, which is placed much like a base.
    pub fn overlapping_record(&self) -> Option<RecordId> {
        let may_overlap = self.flags.contains(Hint::NO_UNIQUE_ADDRESS) && !self.extent.is_array;
        self.extent.record.filter(|_| may_overlap)
    }
}

/// What a function shares with those that it overrides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub name: Name,
    /// Its type, without the result.
    pub ty: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Method {
    pub signature: Signature,
    /// An implicit destructor has no declaration.
    pub function: Option<Term>,
    pub is_pure: bool,
    pub is_deleted: bool,
    /// The class that it returns a pointer or a reference to.
    pub result: Option<Term>,
    /// Where its name is first declared among the members of its class.
    pub name_position: usize,
}

impl Method {
    pub fn implicit(signature: Signature, name_position: usize) -> Self {
        Self {
            signature,
            function: None,
            is_pure: false,
            is_deleted: false,
            result: None,
            name_position,
        }
    }
}

/// Offsets are in bytes, but those of fields are in bits.
#[derive(Default)]
pub(crate) struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// The size without tail padding.
    pub data_size: u64,
    /// The room that the class takes as a base: without its virtual bases.
    pub base_size: u64,
    pub base_alignment: u64,
    /// One for each direct base. That of a virtual one means nothing.
    pub base_offsets: Vec<u64>,
    pub virtual_base_offsets: FxHashMap<RecordId, u64>,
    pub field_offsets: Vec<u64>,
    /// The base whose table of virtual functions the class extends.
    pub primary: Option<Primary>,
    /// Whether it starts with a pointer to a table of virtual functions that no base gave it.
    pub has_own_table_pointer: bool,
    pub microsoft: msvc::Extras,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Primary {
    /// Its index among the direct bases.
    Direct(usize),
    Virtual(RecordId),
}

pub(crate) struct Record {
    pub definition: Definition,
    /// Direct and indirect, each after its own virtual bases.
    pub virtual_bases: Vec<RecordId>,
    pub is_polymorphic: bool,
    pub has_virtual_destructor: bool,
    pub is_empty: bool,
    /// Whether it is empty, or has an empty class anywhere inside.
    holds_empty_class: bool,
    /// Whether some override in it or in a base returns another class than what it overrides.
    pub has_covariant_result: bool,
    /// Whether it has one table at most, in which no function needs a thunk.
    pub has_plain_table: bool,
    /// Itself and its bases, without the virtual ones.
    subobjects: usize,
    /// Levels of bases and fields.
    depth: usize,
    pub layout: Layout,
}

impl Record {
    pub fn class(&self) -> Term {
        self.definition.class
    }

    /// Whether its objects point to a table.
    pub fn is_dynamic(&self) -> bool {
        self.is_polymorphic || !self.virtual_bases.is_empty()
    }

    pub fn method(&self, signature: Signature) -> Option<&Method> {
        self.definition.methods.iter().find(|method| method.signature == signature)
    }

    /// Each base that is not virtual, with its offset.
    pub fn placed_bases(&self) -> impl Iterator<Item = (RecordId, u64)> {
        let bases = self.definition.bases.iter().zip(&self.layout.base_offsets);
        bases.filter(|(base, _)| !base.is_virtual).map(|(base, &offset)| (base.record, offset))
    }
}

/// Every class that has been laid out.
#[derive(Default)]
pub(crate) struct Records {
    records: Vec<Record>,
    ids: FxHashMap<Term, RecordId>,
    /// Those of all virtual functions. Most functions are ruled out as overrides by these alone.
    virtual_names: FxHashSet<Name>,
    signatures: FxHashSet<Signature>,
}

impl Index<RecordId> for Records {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }
}

impl Records {
    pub fn find(&self, class: Term) -> Option<RecordId> {
        self.ids.get(&class).copied()
    }

    pub fn add(&mut self, definition: Definition, options: &Options) -> RecordId {
        let mut record = self.with_hierarchy(definition);
        if self.is_past_limits(&record) {
            record.definition.unknown = Some(record.class());
            record.holds_empty_class = false;
        }
        record.layout = if options.target.is_msvc() {
            msvc::lay_out(self, &record, options)
        } else {
            itanium::lay_out(self, &record, options)
        };
        let id = RecordId(self.records.len() as u32);
        for method in &record.definition.methods {
            self.virtual_names.insert(method.signature.name);
            self.signatures.insert(method.signature);
        }
        self.ids.insert(record.class(), id);
        self.records.push(record);
        id
    }

    /// All that follows from a definition, whatever the ABI.
    fn with_hierarchy(&self, mut definition: Definition) -> Record {
        let bases = || definition.bases.iter().map(|base| &self[base.record]);
        let mut parts: Vec<_> = bases().collect();
        parts
            .extend(definition.fields.iter().filter_map(|field| Some(&self[field.extent.record?])));
        let mut virtual_bases = Vec::new();
        let mut seen = FxHashSet::default();
        for base in &definition.bases {
            let inherited = self[base.record].virtual_bases.iter().copied();
            let all = inherited.chain(base.is_virtual.then_some(base.record));
            virtual_bases.extend(all.filter(|&id| seen.insert(id)));
        }
        let is_polymorphic =
            !definition.methods.is_empty() || bases().any(|base| base.is_polymorphic);
        let takes_no_room = |field: &Field| {
            field.bits == Some(0) || field.overlapping_record().is_some_and(|id| self[id].is_empty)
        };
        let is_empty = !is_polymorphic
            && virtual_bases.is_empty()
            && bases().all(|base| base.is_empty)
            && definition.fields.iter().all(takes_no_room);
        let has_covariant_result = bases().any(|base| base.has_covariant_result)
            || definition
                .methods
                .iter()
                .any(|method| self.changes_result(&definition.bases, method));
        let has_plain_table = virtual_bases.is_empty()
            && !has_covariant_result
            && bases().all(|base| base.has_plain_table)
            && bases().filter(|base| base.is_polymorphic).count() < 2;
        let has_virtual_destructor =
            definition.methods.iter().any(|method| method.signature.name == Name::Destructor);
        let holds_empty_class = is_empty || parts.iter().any(|part| part.holds_empty_class);
        let placed = definition.bases.iter().filter(|base| !base.is_virtual);
        let subobjects =
            placed.fold(1, |sum: usize, base| sum.saturating_add(self[base.record].subobjects));
        let depth = 1 + parts.iter().map(|inner| inner.depth).max().unwrap_or(0);
        let in_bases = bases().find_map(|base| base.definition.unknown);
        let in_fields = definition.fields.iter().find_map(|field| field.extent.unknown);
        definition.unknown = definition.unknown.or(in_bases).or(in_fields);
        Record {
            definition,
            virtual_bases,
            is_polymorphic,
            has_virtual_destructor,
            is_empty,
            holds_empty_class,
            has_covariant_result,
            has_plain_table,
            subobjects,
            depth,
            layout: Layout::default(),
        }
    }

    /// Whether a class has too many parts to visit them all. Each level of bases can double them.
    pub fn is_past_limits(&self, record: &Record) -> bool {
        let in_virtual_bases = record.virtual_bases.iter().map(|&base| self[base].subobjects);
        record.depth > limits::NESTING
            || in_virtual_bases.fold(record.subobjects, usize::saturating_add) > limits::SUBOBJECTS
    }

    pub fn may_be_virtual(&self, name: Name) -> bool {
        self.virtual_names.contains(&name)
    }

    /// The nearest function with a signature on each way up from these bases.
    pub fn overridden(&self, bases: &[DirectBase], signature: Signature) -> Vec<&Method> {
        let mut found = Vec::new();
        if self.signatures.contains(&signature) {
            self.visit_ancestors(bases, |_, record| {
                let method = record.method(signature);
                found.extend(method);
                method.is_none() && record.is_polymorphic
            });
        }
        found
    }

    /// Visits each class once. `visit` says whether to go on to its bases.
    pub fn visit_ancestors<'r>(
        &'r self,
        bases: &[DirectBase],
        mut visit: impl FnMut(RecordId, &'r Record) -> bool,
    ) {
        let mut pending: Vec<_> = bases.iter().rev().map(|base| base.record).collect();
        let mut seen = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if seen.insert(id) && visit(id, &self[id]) {
                pending.extend(self[id].definition.bases.iter().rev().map(|base| base.record));
            }
        }
    }

    /// The classes whose layouts tell how a class's functions must convert their results.
    pub fn covariant_results(&self, class: RecordId) -> Vec<Term> {
        let mut results = Vec::new();
        let itself = DirectBase { record: class, is_virtual: false, is_public: true };
        self.visit_ancestors(&[itself], |_, record| {
            let definition = &record.definition;
            let methods = definition.methods.iter().filter(|_| record.has_covariant_result);
            let changing = methods.filter(|method| self.changes_result(&definition.bases, method));
            results.extend(changing.filter_map(|method| method.result));
            record.has_covariant_result
        });
        results
    }

    fn changes_result(&self, bases: &[DirectBase], method: &Method) -> bool {
        method.result.is_some()
            && self
                .overridden(bases, method.signature)
                .iter()
                .any(|base| base.result != method.result)
    }

    /// Whether a function overrides none.
    fn is_new(&self, record: &Record, method: &Method) -> bool {
        self.overridden(&record.definition.bases, method.signature).is_empty()
    }
}
