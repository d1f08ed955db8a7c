//! Thunks and construction vtables.

use manglescope_symbols::model::{ItaniumSpelling, Node, NodeId, Special};

use super::Itanium;
use crate::Label;
use crate::failure::{MapEach, Result};
use crate::layout::{Call, ThisLookup};
use crate::lower::{Labelled, Numbered};
use crate::target::Habit;
use crate::term::{Name, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn construction_vtables(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let Some(symbols) = self.class_symbols(class)? else { return Ok(Vec::new()) };
        symbols.construction_vtables.map_each(&mut |(base, offset)| {
            Ok(self.construction_vtable(class, base, offset)?.labelled())
        })
    }

    pub(crate) fn construction_vtable(
        &mut self,
        class: Term,
        base: Term,
        offset: u64,
    ) -> Result<Numbered> {
        let derived = self.ty(class)?;
        let offset = self.table_offset(offset as i64);
        let base = self.ty(base)?;
        let root = self.node(Node::Special(Special::ConstructionVtable { derived, offset, base }));
        if !self.has(Habit::SubstitutesConstructedClass) {
            self.nodes.arena.spell(root, ItaniumSpelling::DerivedUnentered);
        }
        Ok(Numbered::new(Label::ConstructionVtable, self.write(root)?, &[offset]))
    }

    pub(super) fn thunks(&mut self, function: Term) -> Result<Vec<Labelled>> {
        let mut thunks = Vec::new();
        let mut calls = self.thunks_of(function)?;
        if self.has(Habit::ConvertsResultsApart) {
            for call in calls.clone().into_iter().filter(|call| call.result.is_some()) {
                let alone = Call { this: 0, lookup: None, ..call };
                calls.extend((!calls.contains(&alone)).then_some(alone));
            }
        }
        for call in calls {
            thunks.extend(self.thunk(call, function)?.into_iter().map(Numbered::labelled));
        }
        Ok(thunks)
    }

    /// A vtable holds a destructor's complete and deleting variants, so each gets a thunk.
    pub(crate) fn thunk(&mut self, call: Call, function: Term) -> Result<Vec<Numbered>> {
        let in_vtable = match call.lookup {
            Some(ThisLookup::CallOffset(at)) => Some(at),
            _ => None,
        };
        let mut numbers = Vec::new();
        let this = self.call_offset(call.this, in_vtable, &mut numbers);
        let result = call
            .result
            .map(|result| self.call_offset(result.bytes, result.base_offset_at, &mut numbers));
        let label = match (result, in_vtable) {
            (Some(_), _) => Label::CovariantThunk,
            (None, Some(_)) => Label::VirtualThunk,
            (None, None) => Label::NonVirtualThunk,
        };
        let variants: &[u8] =
            if call.method.signature.name == Name::Destructor { &[1, 0] } else { &[0] };
        let mut thunks = Vec::new();
        for &variant in variants {
            let target = self.encoding(function, variant)?;
            let root = self.node(Node::Special(Special::Thunk { this, result, target }));
            thunks.push(Numbered::new(label, self.write(root)?, &numbers));
        }
        Ok(thunks)
    }

    fn call_offset(
        &mut self,
        fixed: i64,
        in_vtable: Option<i64>,
        numbers: &mut Vec<NodeId>,
    ) -> NodeId {
        let fixed = self.table_offset(fixed);
        let in_vtable = in_vtable.map(|at| self.table_offset(at));
        numbers.push(fixed);
        numbers.extend(in_vtable);
        self.node(Node::Special(Special::CallOffset { fixed, in_vtable }))
    }
}
