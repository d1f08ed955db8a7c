//! What both schemes ask of a class's layout.

use std::ops::Range;
use std::rc::Rc;

use manglescope_symbols::model::{Encoded, Node, NodeId, Placement};

use super::{Labelled, Lowering};
use crate::Label;
use crate::declaration::Origin;
use crate::failure::{Recover, Result};
use crate::layout::Call;
use crate::sema::ClassSymbols;
use crate::term::Term;

/// A symbol with offsets in it.
pub(crate) struct Numbered {
    label: Label,
    pub encoded: Encoded,
    /// The bytes of each. A symbol that was hashed has none.
    pub numbers: Vec<Range<usize>>,
}

impl Numbered {
    pub(super) fn new(label: Label, encoded: Encoded, numbers: &[NodeId]) -> Self {
        let spans = encoded.spans.iter().filter(|(node, _)| numbers.contains(node));
        Self { label, numbers: spans.map(|(_, span)| span.clone()).collect(), encoded }
    }

    pub(super) fn labelled(self) -> Labelled {
        (self.label, self.encoded)
    }
}

impl Lowering<'_, '_> {
    /// A node of its own, so that its bytes can be found whatever other numbers the symbol has.
    pub(super) fn table_offset(&mut self, bytes: i64) -> NodeId {
        let digits = self.nodes.text(&bytes.unsigned_abs().to_string());
        self.nodes.arena.add(Node::Integer { ty: None, negative: bytes < 0, digits })
    }

    /// With a note, if some of them cannot be told.
    pub(super) fn class_symbols(&mut self, class: Term) -> Result<Option<Rc<ClassSymbols>>> {
        let symbols = self.sema.class_symbols(class).if_understood()?;
        if let Some(lacking) = symbols.as_ref().map_or(Some(class), |symbols| symbols.lacking) {
            let (class, lacking) = (self.sema.describe(class), self.sema.describe(lacking));
            self.dependencies.notes.push(format!(
                "some thunks or tables of `{class}` are not shown: they depend on the layout of `{lacking}`, which is not known"
            ));
        }
        Ok(symbols)
    }

    /// The thunks that the class of a member function has for it.
    pub(super) fn thunks_of(&mut self, function: Term) -> Result<Vec<Call>> {
        let parent = self.sema.parent_of(function);
        let has_bases = |&class: &Term| {
            self.sema.definition(class).is_ok_and(|(id, _)| {
                let decl = &self.sema.decls[id];
                decl.origin == Origin::Source
                    && decl.class().is_some_and(|class| !class.bases.is_empty())
            })
        };
        let Some(class) = parent.filter(has_bases) else { return Ok(Vec::new()) };
        if self.sema.placement(function)? != Some(Placement::Virtual) {
            return Ok(Vec::new());
        }
        let Some(symbols) = self.class_symbols(class)?.filter(|symbols| !symbols.thunks.is_empty())
        else {
            return Ok(Vec::new());
        };
        let (signature, _) = self.sema.virtual_signature(function)?;
        let is_own = |call: &&Call| call.class == class && call.method.signature == signature;
        Ok(symbols.thunks.iter().filter(is_own).copied().collect())
    }
}
