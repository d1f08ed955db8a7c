//! What the symbols that depend on a class's layout are made from.

use std::hash::Hash;
use std::rc::Rc;

use manglescope_symbols::model::Builtin;
use rustc_hash::FxHashSet;

use super::StandIn;
use crate::failure::{Recover, Result};
use crate::layout::itanium::{Vtables, construction_vtables};
use crate::layout::msvc::{BaseDescriptor, Location, TablePointer, Vftables, base_descriptors};
use crate::layout::{Call, Entry, RecordId, Records, Signature};
use crate::sema::Sema;
use crate::term::Term;

#[derive(Default)]
pub(crate) struct ClassSymbols {
    pub thunks: Vec<Call>,
    /// Each base that has one, with its offset.
    pub construction_vtables: Vec<(Term, u64)>,
    /// The bases that name each table.
    pub vftables: Vec<Vec<Term>>,
    pub vbtables: Vec<Vec<Term>>,
    /// It may leave out those that a base has too.
    pub base_descriptors: Vec<BaseDescriptor>,
    /// A type without whose layout some of these cannot be told, and so are left out.
    pub lacking: Option<Term>,
}

/// Keeps what both have, and says whether they differed.
fn keep_common<T: Eq + Hash>(first: &mut Vec<T>, second: &[T]) -> bool {
    let count = first.len();
    let others = second.iter().collect::<FxHashSet<_>>();
    first.retain(|item| others.contains(item));
    first.len() != count || count != second.len()
}

impl Sema<'_> {
    pub fn class_symbols(&mut self, class: Term) -> Result<Rc<ClassSymbols>> {
        if let Some(known) = self.layouts.symbols.get(&class) {
            return Ok(known.clone());
        }
        let (id, unknown) = self.with_results(class, StandIn::Small)?;
        let mut symbols = self.symbols_of(id, StandIn::Small);
        if unknown.is_some() {
            let (id, _) = self.with_results(class, StandIn::Large)?;
            let other = self.symbols_of(id, StandIn::Large);
            // Only a dynamic class is asked about, so an unknown base must have given it a table.
            if symbols.vftables.is_empty() && symbols.vbtables.is_empty() && other.vftables == [[]]
            {
                symbols.vftables.clone_from(&other.vftables);
            }
            let differs = keep_common(&mut symbols.thunks, &other.thunks)
                | keep_common(&mut symbols.construction_vtables, &other.construction_vtables)
                | keep_common(&mut symbols.vftables, &other.vftables)
                | keep_common(&mut symbols.vbtables, &other.vbtables)
                | keep_common(&mut symbols.base_descriptors, &other.base_descriptors);
            symbols.lacking = symbols.lacking.or(unknown.filter(|_| differs));
        }
        let symbols = Rc::new(symbols);
        self.layouts.symbols.insert(class, symbols.clone());
        Ok(symbols)
    }

    /// Lays out a class and the classes that its covariant functions return. Also returns the first
    /// type in them whose layout is not known.
    pub fn record_with_results(&mut self, class: Term) -> Result<(RecordId, Option<Term>)> {
        self.with_results(class, StandIn::Small)
    }

    fn with_results(&mut self, class: Term, stand_in: StandIn) -> Result<(RecordId, Option<Term>)> {
        let id = self.record_id(class, stand_in)?;
        let records = &self.layouts.records[stand_in as usize];
        let mut unknown = records[id].definition.unknown;
        for result in records.covariant_results(id) {
            match self.record_id(result, stand_in).if_understood()? {
                Some(id) => {
                    unknown =
                        unknown.or(self.layouts.records[stand_in as usize][id].definition.unknown)
                }
                None => unknown = unknown.or(Some(result)),
            }
        }
        Ok((id, unknown))
    }

    fn symbols_of(&self, id: RecordId, stand_in: StandIn) -> ClassSymbols {
        let records = &self.layouts.records[stand_in as usize];
        let record = &records[id];
        let paths = |pointers: &[TablePointer]| {
            pointers.iter().map(|pointer| pointer.path.clone()).collect()
        };
        let mut symbols = ClassSymbols {
            vftables: paths(&record.layout.microsoft.vfptrs),
            vbtables: paths(&record.layout.microsoft.vbptrs),
            ..ClassSymbols::default()
        };
        let is_msvc = self.options.target.is_msvc();
        let has_descriptors = is_msvc && !repeats_descriptors_of_base(records, id);
        if record.has_plain_table && !has_descriptors {
            return symbols;
        }
        if records.is_past_limits(record) {
            return ClassSymbols { lacking: Some(record.class()), ..symbols };
        }
        if has_descriptors {
            symbols.base_descriptors = base_descriptors(records, id);
        }
        if !is_msvc {
            let pointer_size = self.options.target.size_of(Builtin::Nullptr);
            symbols.thunks = Vtables::of(records, id, pointer_size).thunks;
            symbols.construction_vtables = construction_vtables(records, id);
        } else if !record.has_plain_table {
            for table in Vftables::of(records, id).tables {
                for entry in table.entries {
                    if let Entry::Function { call, .. } = entry
                        && call.is_thunk()
                    {
                        symbols.thunks.push(call);
                    }
                }
            }
        }
        symbols
    }

    pub(super) fn vftable_location(
        &mut self,
        class: Term,
        signature: Signature,
    ) -> Result<Option<Location>> {
        let mut found = Vec::new();
        for stand_in in [StandIn::Small, StandIn::Large] {
            let (id, unknown) = self.with_results(class, stand_in)?;
            let records = &self.layouts.records[stand_in as usize];
            let tables = (!records.is_past_limits(&records[id])).then(|| Vftables::of(records, id));
            found.push(tables.and_then(|tables| tables.locations.get(&signature).copied()));
            if unknown.is_none() {
                break;
            }
        }
        Ok(found[0].filter(|_| found.first() == found.last()))
    }
}

/// Whether each base is where it is in the class's only direct base, which starts the class.
fn repeats_descriptors_of_base(records: &Records, id: RecordId) -> bool {
    let record = &records[id];
    match (&record.definition.bases[..], &record.layout.base_offsets[..]) {
        ([], _) => true,
        ([base], [0]) => base.is_public && record.virtual_bases.is_empty(),
        _ => false,
    }
}
