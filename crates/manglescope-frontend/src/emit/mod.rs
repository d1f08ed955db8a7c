//! Finding everything in a source that has a symbol.

mod links;
mod sycl;
mod uses;

use manglescope_symbols::limits::{INSTANTIATIONS, OUTPUT_BYTES};
use manglescope_symbols::model::{Generated, Placement};
use rustc_hash::FxHashSet;

use super::declaration::{DeclId, DeclKind, Matters, Origin};
use super::failure::{Cause, Recover, Result};
use super::lower::{Itanium, Labelled, Lowering, Msvc, PrivateNumbers, Reliance, Scheme};
use super::sema::Sema;
use super::term::{Kind, Term};
use super::unit::{Root, RootKind, Unit};
use crate::Label;
use crate::{Entity, Mangled, Note, Symbol};
pub(super) use sycl::compare_sides;

struct Emitter<'o> {
    sema: Sema<'o>,
    unit: Unit,
    private: PrivateNumbers,
    entities: Vec<Entity>,
    seen: FxHashSet<Term>,
    /// Specializations that bodies call, and whether the caller was itself proposed.
    called: std::collections::VecDeque<(Term, bool)>,
    /// Templates that the source gives arguments.
    used: FxHashSet<DeclId>,
    reported: FxHashSet<String>,
    instantiations: usize,
    bytes_written: usize,
}

pub(super) fn emit(sema: Sema, mut unit: Unit) -> Mangled {
    let mut roots = std::mem::take(&mut unit.roots);
    // An instantiation may come before the template's definition, and a class ends after its members.
    roots.sort_by_key(|root| {
        (root.kind == RootKind::Proposed, root.kind == RootKind::Closure, root.span.start)
    });
    unit.marks.sort_by_key(|(span, _)| (span.start, span.end));
    unit.marks.dedup();
    let mut emitter = Emitter {
        sema,
        unit,
        private: PrivateNumbers::default(),
        entities: Vec::new(),
        seen: FxHashSet::default(),
        called: Default::default(),
        used: FxHashSet::default(),
        reported: FxHashSet::default(),
        instantiations: 0,
        bytes_written: 0,
    };
    if let Err(failure) = roots.iter().try_for_each(|root| emitter.root(root)) {
        emitter.unit.errors.push(failure.error);
    }
    let Emitter { mut entities, unit: Unit { assumptions, mut notes, mut errors, .. }, .. } =
        emitter;
    entities.sort_by_key(|entity| entity.span.start);
    if entities.is_empty() && errors.is_empty() && assumptions.is_empty() {
        notes.push(Note { message: "nothing here has a symbol: only functions, variables and classes with virtual functions do".into(), span: 0..0 });
    }
    errors.sort_by_key(|error| error.span.start);
    errors.dedup();
    Mangled { entities, assumptions, notes, errors }
}

impl Emitter<'_> {
    fn root(&mut self, root: &Root) -> Result<()> {
        let proposed = root.kind == RootKind::Proposed;
        match root.kind {
            RootKind::Type if !self.sema.options.language.is_sycl() => {
                self.entity(root, false, |scheme| Ok(vec![scheme.bare_type(root.term)?]))?
            }
            RootKind::Type | RootKind::StableName => self.stable_name(root, false)?,
            RootKind::Generated(kind) => {
                self.entity(root, false, |scheme| Ok(vec![scheme.generated(kind, root.term)?]))?
            }
            RootKind::Proposed
                if self.sema.decl_of(root.term).is_some_and(|id| self.used.contains(&id)) => {}
            _ => self.declared(root, proposed)?,
        }
        while let Some((function, proposed)) = self.called.pop_front() {
            self.instantiations += usize::from(!self.seen.contains(&function));
            if self.instantiations > INSTANTIATIONS {
                return Cause::Limit.at(
                    root.span.clone(),
                    format!("templates instantiate each other past the limit of {INSTANTIATIONS}"),
                );
            }
            self.member(function, RootKind::Declared, proposed)?;
        }
        Ok(())
    }

    /// Something that is not a root itself, at the place of its declaration.
    fn member(&mut self, term: Term, kind: RootKind, proposed: bool) -> Result<()> {
        let place = self.sema.declared(term).map(|decl| decl.place.clone()).unwrap_or_default();
        self.sema.nested(|_| Ok(()))?;
        self.declared(
            &Root { term, kind, span: place.whole, parameters: place.parameters },
            proposed,
        )
    }

    fn declared(&mut self, root: &Root, proposed: bool) -> Result<()> {
        self.sema.here = root.span.clone();
        match self.try_declared(root, proposed) {
            Err(failure) if failure.cause != Cause::Limit && proposed => {
                self.unit.notes.push(Note {
                    message: format!("with the proposed arguments, {}", failure.error.message),
                    span: failure.error.span,
                })
            }
            Err(failure) if failure.cause != Cause::Limit => self.unit.errors.push(failure.error),
            other => return other,
        }
        Ok(())
    }

    fn try_declared(&mut self, root: &Root, proposed: bool) -> Result<()> {
        let (entity, (definition, _)) = (root.term, self.sema.definition(root.term)?);
        if self.sema.decls[definition].class().is_some() {
            return self.class(root, definition, proposed);
        }
        if !self.seen.insert(entity) {
            return Ok(());
        }
        if !proposed {
            self.used
                .extend(self.sema.lineage(entity).filter_map(|(term, _)| self.sema.decl_of(term)));
        }
        match &self.sema.decls[definition].kind {
            DeclKind::Function(function) if !function.deleted => {
                if !self.sema.options.language.is_sycl() {
                    self.entity(root, proposed, |scheme| scheme.function(entity))?;
                }
                self.uses(root, definition, proposed)?;
                self.parts(entity, proposed).if_understood()?;
                self.body(entity, definition, proposed)
            }
            DeclKind::Variable(_) => {
                if !self.sema.options.language.is_sycl() {
                    self.entity(root, proposed, |scheme| scheme.variable(entity))?;
                }
                let members = self.special_members(entity).if_understood()?.unwrap_or_default();
                self.queue(members, proposed);
                self.uses(root, definition, proposed)?;
                self.body(entity, definition, proposed)
            }
            _ => Ok(()),
        }
    }

    fn class(&mut self, root: &Root, definition: DeclId, proposed: bool) -> Result<()> {
        let class = root.term;
        let is_closure = self.sema.decls[definition].closure().is_some();
        let fresh = self.seen.insert(class);
        if fresh {
            if self.sema.options.language.is_sycl() {
                self.stable_name(root, true)?;
            } else if !self.sema.virtual_functions(class)?.is_empty()
                || self.sema.has_virtual_base(class)?
            {
                self.entity(root, proposed, |scheme| scheme.dynamic_class(class))?;
                self.note_layout(root)?;
                for term in self.sema.ancestors(class)?.into_iter().skip(1) {
                    if !self.sema.has_virtual_base(term)? && !self.sema.is_opaque(term)? {
                        self.typeinfo(&Root { term, ..root.clone() }, proposed)?;
                    }
                }
            }
            if !is_closure {
                self.implicit_members(root, proposed)?;
            }
        }
        if root.kind == RootKind::Declared && !is_closure {
            return Ok(());
        }
        for id in self.sema.decls[definition].members.clone() {
            let decl = &self.sema.decls[id];
            let has_symbols = decl.class().is_some_and(|class| class.defined)
                || decl.linkage().is_some() && !decl.is_field();
            if has_symbols && decl.template.is_none() && decl.origin == Origin::Source {
                let member = self.sema.terms.intern(Kind::Entity(id), &[class]);
                if self.sema.is_satisfied(member, id).if_understood()? != Some(false) {
                    self.member(member, root.kind, proposed)?;
                }
            }
        }
        if is_closure && fresh {
            self.implicit_members(root, proposed)?;
        }
        Ok(())
    }

    fn note_layout(&mut self, root: &Root) -> Result<()> {
        if self.sema.has_several_bases(root.term)? || self.sema.has_virtual_base(root.term)? {
            let message = format!(
                "`{}` may also have thunks, and tables for its bases: they need class layout and are not shown",
                self.sema.describe(root.term)
            );
            self.unit.notes.push(Note { message, span: root.span.clone() });
        }
        Ok(())
    }

    fn body(&mut self, function: Term, definition: DeclId, proposed: bool) -> Result<()> {
        let discarded = self.sema.discarded(function, |branch| branch.members.clone())?;
        for (index, id) in self.sema.decls[definition].members.clone().into_iter().enumerate() {
            let decl = &self.sema.decls[id];
            if discarded.contains(&index) {
                continue;
            }
            if decl.class().is_some()
                || decl
                    .variable()
                    .is_some_and(|own| own.linkage.placement == Some(Placement::Local))
            {
                let local = self.sema.terms.intern(Kind::Entity(id), &[function]);
                self.member(local, RootKind::Instantiated, proposed)?;
            }
        }
        let Some(body) = self.sema.body_of(function)? else { return Ok(()) };
        for (ty, span) in body.stable_names.iter().cloned() {
            let term = self.sema.substitute_within(ty, function)?;
            self.stable_name(
                &Root { term, kind: RootKind::StableName, span, parameters: Vec::new() },
                proposed,
            )?;
        }
        Ok(())
    }

    /// SYCL names a type as Itanium does, whatever the host. One that nothing asks for is `proposed`.
    fn stable_name(&mut self, root: &Root, proposed: bool) -> Result<()> {
        self.entity(root, proposed, |scheme| {
            Ok(vec![(Label::StableName, scheme.generated(Generated::TypeinfoName, root.term)?.1)])
        })
    }

    fn entity(
        &mut self,
        root: &Root,
        proposed: bool,
        symbols: impl FnOnce(&mut dyn Scheme) -> Result<Vec<Labelled>>,
    ) -> Result<()> {
        self.sema.here = root.span.clone();
        let (name, is_msvc) = (
            self.sema.describe(root.term),
            self.sema.options.target.is_msvc() && !self.sema.options.language.is_sycl(),
        );
        let mut lowering = Lowering::new(&mut self.sema, &mut self.private);
        let labelled = if is_msvc {
            symbols(&mut Msvc::new(&mut lowering))
        } else {
            symbols(&mut Itanium::new(&mut lowering))
        };
        let labelled = match labelled {
            Err(failure) if failure.cause != Cause::Limit && !proposed => {
                self.unit.errors.push(failure.error);
                return Ok(());
            }
            other => other?,
        };
        let bytes = |(_, own): &Labelled| own.symbol.len() + own.hashed_bytes;
        self.bytes_written += labelled.iter().map(bytes).sum::<usize>();
        let symbols = labelled
            .into_iter()
            .map(|(label, encoded)| {
                let links = links::links(&encoded, root, &self.unit.marks, &lowering);
                Symbol::new(encoded.symbol, label, links)
            })
            .collect::<Vec<_>>();
        let reliance = lowering.reliance;
        if self.bytes_written > OUTPUT_BYTES {
            return Cause::Limit.at(
                root.span.clone(),
                format!("the symbols pass the limit of {OUTPUT_BYTES} bytes in all"),
            );
        }
        self.report(reliance, root, is_msvc, proposed);
        if !symbols.is_empty() {
            self.entities.push(Entity { name, span: root.span.clone(), symbols, proposed });
        }
        Ok(())
    }

    fn report(&mut self, reliance: Reliance, root: &Root, is_msvc: bool, proposed: bool) {
        let around = self
            .sema
            .lineage(root.term)
            .filter_map(|(term, _)| self.sema.decl_of(term))
            .filter(|&id| self.sema.decls[id].template.is_some());
        for guess in reliance
            .declarations
            .iter()
            .copied()
            .chain(around)
            .flat_map(|id| &self.sema.decls[id].guesses)
        {
            let matters = match guess.matters {
                Matters::Always => true,
                Matters::InItanium => !is_msvc,
                Matters::InMsvc => is_msvc,
                Matters::WhenProposed => proposed,
            };
            if matters && self.reported.insert(guess.assumption.key.clone()) {
                self.unit.assumptions.push(guess.assumption.clone());
            }
        }
        for message in reliance.notes {
            if self.reported.insert(message.clone()) {
                self.unit.notes.push(Note { message, span: root.span.clone() });
            }
        }
    }

    /// They join the symbols of the class, or of a lambda's call operator.
    fn implicit_members(&mut self, root: &Root, proposed: bool) -> Result<()> {
        let members = if self.sema.options.language.is_sycl() {
            Vec::new()
        } else {
            self.sema.implicit_members(root.term)?
        };
        let members: Vec<_> =
            members.into_iter().filter(|&(_, member)| self.seen.insert(member)).collect();
        for &(_, member) in &members {
            self.parts(member, proposed).if_understood()?;
        }
        if members.is_empty() {
            return Ok(());
        }
        let count = self.entities.len();
        self.entity(root, proposed, |scheme| {
            let mut symbols = Vec::new();
            for (label, member) in members {
                symbols.extend(
                    scheme.function(member)?.into_iter().map(|(_, symbol)| (label, symbol)),
                );
            }
            Ok(symbols)
        })?;
        if let Some(owner) = self.entities.get(count).and_then(|_| {
            self.entities[..count].iter().rposition(|entity| entity.span == root.span)
        }) {
            let added = self.entities.remove(count);
            self.entities[owner].symbols.extend(added.symbols);
        }
        Ok(())
    }
}
