//! Adding an entity's symbols to the result, with the guesses and the notes that they rest on.

use manglescope_symbols::limits::OUTPUT_BYTES;

use super::{Emitter, links};
use crate::declaration::Affects;
use crate::failure::{Cause, Result, Span};
use crate::lower::{Dependencies, Itanium, KernelName, Labelled, Lowering, Msvc, Scheme};
use crate::sema::Activity;
use crate::unit::{Root, RootKind};
use crate::{Entity, Note, Symbol};

/// About what an entity costs beside the bytes of its symbols.
const STEPS_PER_ENTITY: usize = 24;

/// Asks a scheme for the symbols of one entity.
pub(super) type Symbols<'s> = &'s dyn Fn(&mut dyn Scheme) -> Result<Vec<Labelled>>;

/// How the symbols of one entity are written.
#[derive(Clone, Copy)]
pub(super) struct Writing {
    pub is_msvc: bool,
    pub kernel_name: Option<KernelName>,
}

impl Emitter<'_> {
    /// SYCL has Itanium's names on every host.
    pub(super) fn usual_writing(&self) -> Writing {
        let options = self.sema.options;
        let is_msvc = options.target.is_msvc() && !options.language.is_sycl();
        Writing { is_msvc, kernel_name: None }
    }

    pub(super) fn entity(&mut self, root: &Root, symbols: Symbols) -> Result<()> {
        match self.sema.options.language.side() {
            Some(side) => self.entity_on_side(side, root, symbols),
            None => self.write_entity(root, self.usual_writing(), symbols),
        }
    }

    pub(super) fn write_entity(
        &mut self,
        root: &Root,
        Writing { is_msvc, kernel_name }: Writing,
        symbols: Symbols,
    ) -> Result<()> {
        let options = self.sema.options;
        self.sema.here = root.span.clone();
        let mut lowering = Lowering::new(&mut self.sema, &mut self.file);
        lowering.instantiated_at = (root.kind == RootKind::Instantiated).then_some(root.span.start);
        lowering.kernel_name = kernel_name;
        let labelled = if is_msvc {
            symbols(&mut Msvc::new(&mut lowering))
        } else {
            symbols(&mut Itanium::new(&mut lowering))
        };
        let mut labelled = match labelled {
            Err(failure) if failure.cause != Cause::Limit && !self.proposed => {
                self.unit.errors.push(failure.error);
                return Ok(());
            }
            other => other?,
        };
        let bytes: usize =
            labelled.iter().map(|(_, encoded)| encoded.symbol.len() + encoded.hashed_bytes).sum();
        // What is only used may be declared elsewhere too, as a friend or with C linkage.
        let is_written = self.roots.contains_key(&root.term) || options.language.is_sycl();
        labelled.retain(|(_, encoded)| self.symbols.insert(encoded.symbol.clone()) || is_written);
        let symbol = |(label, encoded): Labelled| {
            let links = links::links(&encoded, root, &self.unit.marks, &lowering);
            Symbol::new(encoded.symbol, label, links)
        };
        let symbols: Vec<_> = labelled.into_iter().map(symbol).collect();
        let dependencies = lowering.dependencies;
        self.bytes_written += bytes;
        if self.bytes_written > OUTPUT_BYTES {
            let message = format!("the symbols pass the limit of {OUTPUT_BYTES} bytes in all");
            return Cause::Limit.at(root.span.clone(), message);
        }
        self.sema.spend_on(Activity::Symbols, STEPS_PER_ENTITY + bytes / 16)?;
        self.report(dependencies, root, is_msvc);
        if symbols.is_empty() { Ok(()) } else { self.add_entity(root, symbols) }
    }

    fn add_entity(&mut self, root: &Root, symbols: Vec<Symbol>) -> Result<()> {
        let mut entity = Entity::new(self.sema.describe(root.term), root.span.clone(), symbols);
        entity.proposed = self.proposed;
        entity.in_class = self.sema.lineage(root.term).any(|(_, decl)| decl.class().is_some());
        if let Some(declarations) = self.declarations.get(&root.term) {
            entity.redeclarations =
                declarations.iter().filter(|&span| *span != root.span).cloned().collect();
        }
        entity.declared_only = self.sema.is_only_declared(root.term)?;
        let is_explicit = self
            .sema
            .lineage(root.term)
            .filter_map(|(term, _)| self.roots.get(&term))
            .any(|around| around.kind == RootKind::Instantiated);
        entity.linkage = self.sema.listed_linkage(root.term, is_explicit);
        self.entities.push(entity);
        Ok(())
    }

    fn report(&mut self, dependencies: Dependencies, root: &Root, is_msvc: bool) {
        let mut declarations = dependencies.declarations;
        let around = self.sema.lineage_ids(root.term);
        declarations.extend(around.filter(|&id| self.sema.decls[id].template.is_some()));
        for guess in declarations.into_iter().flat_map(|id| &self.sema.decls[id].guesses) {
            let applies = match guess.affects {
                Affects::Both => true,
                Affects::Itanium => !is_msvc,
                Affects::Msvc => is_msvc,
                Affects::Proposal => self.proposed,
            };
            if applies && self.reported.insert(guess.assumption.key.clone()) {
                self.unit.assumptions.push(guess.assumption.clone());
            }
        }
        for message in dependencies.notes {
            self.note(message, root.span.clone());
        }
    }

    /// Each message is given once.
    pub(super) fn note(&mut self, message: String, span: Span) {
        if self.reported.insert(message.clone()) {
            self.unit.notes.push(Note::new(message, span));
        }
    }
}
