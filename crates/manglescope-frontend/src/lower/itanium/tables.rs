//! Thunks and construction vtables.

use manglescope_symbols::model::{ItaniumSpelling, Node, NodeId, Special};

use super::Itanium;
use crate::Label;
use crate::failure::Result;
use crate::layout::{Call, ThisLookup};
use crate::lower::Labelled;
use crate::target::Habit;
use crate::term::{Name, Term};

impl Itanium<'_, '_, '_> {
    pub(super) fn construction_vtables(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let Some(symbols) = self.class_symbols(class)? else { return Ok(Vec::new()) };
        let mut tables = Vec::new();
        for &(base, offset) in &symbols.construction_vtables {
            let (derived, offset, base) =
                (self.ty(class)?, self.signed(offset as i64), self.ty(base)?);
            let root =
                self.node(Node::Special(Special::ConstructionVtable { derived, offset, base }));
            if !self.has(Habit::SubstitutesConstructedClass) {
                self.nodes.arena.spell(root, ItaniumSpelling::DerivedUnentered);
            }
            tables.push((Label::ConstructionVtable, self.write(root)?));
        }
        Ok(tables)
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
            thunks.extend(self.thunk(call, function)?);
        }
        Ok(thunks)
    }

    /// A vtable holds a destructor's complete and deleting variants, so each gets a thunk.
    pub(crate) fn thunk(&mut self, call: Call, function: Term) -> Result<Vec<Labelled>> {
        let in_vtable = match call.lookup {
            Some(ThisLookup::CallOffset(at)) => Some(at),
            _ => None,
        };
        let this = self.call_offset(call.this, in_vtable);
        let result = call.result.map(|own| self.call_offset(own.bytes, own.base_offset_at));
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
            thunks.push((label, self.write(root)?));
        }
        Ok(thunks)
    }

    fn call_offset(&mut self, fixed: i64, in_vtable: Option<i64>) -> NodeId {
        let (fixed, in_vtable) = (self.signed(fixed), in_vtable.map(|at| self.signed(at)));
        self.node(Node::Special(Special::CallOffset { fixed, in_vtable }))
    }

    fn signed(&mut self, bytes: i64) -> NodeId {
        self.integer(None, bytes < 0, bytes.unsigned_abs().into())
    }
}
