//! Finding everything in a source that has a symbol.
//!
//! The order is Clang's, since it numbers `$_0` and `<lambda_0>` as it first names them: what the
//! file must define, then what that uses, depth first, and only then what nothing uses.

mod classes;
mod footprint;
mod gpu;
mod links;
mod listing;
mod objects;
mod rtti;
mod sycl;
mod uses;
mod versions;

use std::collections::VecDeque;

use manglescope_symbols::Error;
use manglescope_symbols::limits::{NESTING, OUTPUT_BYTES};
use manglescope_symbols::model::Placement;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::{DeclId, DeclKind, Origin};
use crate::failure::{Cause, Recover, Result, Span};
use crate::lower::FileState;
use crate::reuse::Findings;
use crate::sema::Sema;
use crate::sources::Role;
use crate::term::Term;
use crate::unit::{Root, RootKind, Unit};
use crate::{Entity, Mangled, Note, Topic};

pub(super) use sycl::compare_sides;

/// How far arguments of our own are followed. They are only an example, and not worth a long wait.
const PROPOSED_NESTING: usize = 32;

/// What is done at most once for a term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    List,
    Define,
    Typeinfo,
    Export,
    /// What a call goes through: a thunk into the table, or the resolver of versions.
    Dispatch,
    /// A default argument, by its parameter's index, or a field's own initializer.
    Default(usize),
}

/// A function or a variable whose definition waits its turn.
struct Deferred {
    entity: Term,
    /// How many instantiations led to it.
    depth: usize,
}

struct Emitter<'o> {
    sema: Sema<'o>,
    unit: Unit,
    file: FileState,
    entities: Vec<Entity>,
    /// The first declaration of each entity that the source declares itself.
    roots: FxHashMap<Term, Root>,
    /// Where each of those is declared, every time.
    declarations: FxHashMap<Term, Vec<Span>>,
    done: FxHashSet<(Task, Term)>,
    deferred: Vec<Deferred>,
    unused: VecDeque<Deferred>,
    /// That of the definition at hand.
    depth: usize,
    /// How many are being followed, each needed by the last.
    initializations: usize,
    /// Whether the work at hand follows from template arguments of our own.
    proposed: bool,
    /// Templates that the source gives arguments.
    used: FxHashSet<DeclId>,
    reported: FxHashSet<String>,
    symbols: FxHashSet<String>,
    /// The type that first asked for each SYCL name.
    stable_names: FxHashMap<String, Term>,
    bytes_written: usize,
}

pub(super) fn emit(sema: Sema, mut unit: Unit) -> (Mangled, Findings) {
    let mut roots = std::mem::take(&mut unit.roots);
    // A class ends after its members, and a member's body is read after its class.
    roots.sort_by_cached_key(|root| root.span.start);
    unit.marks.sort_by_cached_key(|(span, _)| (span.start, span.end));
    unit.marks.dedup();
    let mut declarations = FxHashMap::<_, Vec<_>>::default();
    for root in &roots {
        declarations.entry(root.term).or_default().push(root.span.clone());
    }
    let mut emitter = Emitter {
        sema,
        unit,
        file: FileState::default(),
        entities: Vec::new(),
        roots: roots.iter().rev().map(|root| (root.term, root.clone())).collect(),
        declarations,
        done: FxHashSet::default(),
        deferred: Vec::new(),
        unused: VecDeque::new(),
        depth: 0,
        initializations: 0,
        proposed: false,
        used: FxHashSet::default(),
        reported: FxHashSet::default(),
        symbols: FxHashSet::default(),
        stable_names: FxHashMap::default(),
        bytes_written: 0,
    };
    if let Err(failure) = emitter.all(&roots) {
        emitter.unit.errors.push(failure.error);
    }
    emitter.unit.findings.steps = emitter.sema.steps();
    let Emitter {
        mut entities,
        unit: Unit { assumptions, mut notes, mut errors, sources, findings, .. },
        ..
    } = emitter;
    entities.sort_by_cached_key(|entity| entity.span.start);
    if entities.is_empty() && errors.is_empty() && assumptions.is_empty() {
        let message = "nothing here has a symbol: only functions, variables and classes with virtual functions do";
        notes.push(Note::new(message, 0..0));
    }
    errors.sort_by_cached_key(|error| error.span.start);
    errors.dedup();
    (Mangled { entities, assumptions, notes, errors, sources }, findings)
}

impl Emitter<'_> {
    fn all(&mut self, roots: &[Root]) -> Result<()> {
        for root in roots.iter().filter(|root| root.kind != RootKind::Proposed) {
            self.reporting(root, &|emitter| emitter.root(root))?;
        }
        self.finish()?;
        self.proposed = true;
        for root in roots.iter().filter(|root| root.kind == RootKind::Proposed) {
            if self.sema.decl_of(root.term).is_none_or(|id| !self.used.contains(&id)) {
                self.propose(root)?;
            }
        }
        Ok(())
    }

    /// The source is not at fault if arguments of ours lead too deep, as in a recursion that still
    /// lacks its end: `template <int N> void f() { f<N - 1>(); }`.
    fn propose(&mut self, root: &Root) -> Result<()> {
        self.roots.insert(root.term, root.clone());
        let listed = self.reporting(root, &|emitter| emitter.root(root));
        let Err(failure) = listed.and_then(|()| self.finish()) else { return Ok(()) };
        if !self.has_room_left() {
            return Err(failure);
        }
        self.deferred.clear();
        self.unused.clear();
        self.depth = 0;
        self.note_proposal(failure.error);
        Ok(())
    }

    fn note_proposal(&mut self, error: Error) {
        let message = format!("with the proposed arguments, {}", error.message);
        self.unit.notes.push(Note::new(message, error.span));
    }

    fn has_room_left(&self) -> bool {
        self.sema.has_steps_left() && self.bytes_written <= OUTPUT_BYTES
    }

    fn first_time(&mut self, task: Task, term: Term) -> bool {
        self.done.insert((task, term))
    }

    /// A failure costs one entity its symbols. Only a limit ends the work.
    fn reporting(&mut self, root: &Root, work: &dyn Fn(&mut Self) -> Result<()>) -> Result<()> {
        let outer = std::mem::replace(&mut self.sema.here, root.span.clone());
        let footprint = self.footprint_beside(root.term);
        match work(self) {
            Err(failure) if failure.cause == Cause::Limit && !self.can_pass_over(root) => {
                return Err(failure);
            }
            Err(failure) if self.proposed => self.note_proposal(failure.error),
            Err(failure) => self.unit.errors.push(failure.error),
            Ok(()) => {}
        }
        if self.footprint_beside(root.term) != footprint {
            self.unit.findings.entangled.insert(root.term);
        }
        self.sema.here = outer;
        Ok(())
    }

    /// What nests too deeply in an included file costs only its own symbols.
    fn can_pass_over(&self, root: &Root) -> bool {
        self.unit.sources.role(root.span.start) != Role::Main && self.has_room_left()
    }

    fn root(&mut self, root: &Root) -> Result<()> {
        match root.kind {
            RootKind::Type if !self.sema.options.language.is_sycl() => {
                self.entity(root, &|scheme| Ok(vec![scheme.bare_type(root.term)?]))
            }
            RootKind::Type | RootKind::StableName => self.stable_name(root),
            RootKind::Generated(kind) => {
                self.entity(root, &|scheme| Ok(vec![scheme.generated(kind, root.term)?]))
            }
            RootKind::Closure => {
                self.keep_for_last(root.term);
                Ok(())
            }
            _ if self.sema.is_class(root.term) => self.class(root.term, root.kind),
            RootKind::Declared => {
                self.list(root.term)?;
                if self.is_defined_at(root)? {
                    return self.define(root.term);
                }
                self.keep_for_last(root.term);
                Ok(())
            }
            RootKind::Instantiated | RootKind::Proposed => {
                self.list(root.term)?;
                self.defer(root.term)
            }
        }
    }

    /// Whether a compiler must define the entity, and does so at this declaration.
    fn is_defined_at(&mut self, root: &Root) -> Result<bool> {
        let definition = self.sema.defining_decl(root.term)?;
        let decl = &self.sema.decls[definition];
        let is_required = match &decl.kind {
            DeclKind::Function(function) => {
                !function.linkage.inline
                    && !function.linkage.internal
                    && !self.sema.in_anonymous_namespace(root.term)
            }
            _ => true,
        };
        Ok(is_required && decl.place.whole.start == root.span.start)
    }

    /// Defines all that waits.
    fn finish(&mut self) -> Result<()> {
        let mut stack = Vec::new();
        loop {
            stack.extend(self.deferred.drain(..).rev());
            let Some(next) = stack.pop().or_else(|| self.unused.pop_front()) else {
                self.depth = 0;
                return Ok(());
            };
            self.depth = next.depth;
            let root = self.root_of(next.entity);
            self.reporting(&root, &|emitter| {
                if emitter.sema.is_class(next.entity) {
                    return emitter.class(next.entity, RootKind::Instantiated);
                }
                emitter.list(next.entity)?;
                emitter.define(next.entity)
            })?;
        }
    }

    /// Where an entity is declared, or the pattern or the class that it comes from.
    fn root_of(&self, term: Term) -> Root {
        self.roots.get(&term).cloned().unwrap_or_else(|| {
            let place = self.sema.declared(term).map(|decl| decl.place.clone()).unwrap_or_default();
            Root { term, kind: RootKind::Declared, span: place.whole, parameters: place.parameters }
        })
    }

    fn keep_for_last(&mut self, entity: Term) {
        self.unused.push_back(Deferred { entity, depth: self.depth });
    }

    fn defer(&mut self, entity: Term) -> Result<()> {
        if self.done.contains(&(Task::Define, entity)) {
            return Ok(());
        }
        let is_implicit = self.sema.defaulted(entity).is_from_the_start();
        let depth = self.depth + usize::from(self.sema.is_instantiated(entity) && !is_implicit);
        let is_arguments = |key: &String| matches!(Topic::of(key), Some((Topic::Arguments, _)));
        let is_example = self.proposed && !self.sema.options.choices.keys().any(is_arguments);
        let limit = if is_example { PROPOSED_NESTING } else { NESTING };
        if depth > limit {
            let message =
                format!("templates instantiate each other past the limit of {limit} levels");
            return Cause::Limit.at(self.sema.here.clone(), message);
        }
        self.deferred.push(Deferred { entity, depth });
        Ok(())
    }

    /// Something uses a function or a variable, which so gets its symbols and its definition.
    fn reference(&mut self, entity: Term) -> Result<()> {
        let has_symbol = self.sema.declared(entity).is_some_and(|decl| {
            decl.origin == Origin::Source
                && !decl.is_field()
                && decl.linkage().is_some_and(|linkage| linkage.placement.is_some())
        });
        let awaits_arguments =
            self.sema.terms.is_dependent(entity) || self.sema.is_template_name(entity);
        if !has_symbol || awaits_arguments {
            return Ok(());
        }
        if !self.done.contains(&(Task::List, entity)) {
            let root = self.root_of(entity);
            self.reporting(&root, &|emitter| emitter.list(entity))?;
            self.export_if_marked(self.sema.home_of(entity))?;
        }
        self.resolver(entity)?;
        self.defer(entity)
    }

    /// Gives a function or a variable its symbols.
    fn list(&mut self, entity: Term) -> Result<()> {
        if !self.first_time(Task::List, entity) {
            return Ok(());
        }
        if !self.proposed {
            let around = self.sema.lineage_ids(entity);
            self.used.extend(around);
        }
        let root = self.root_of(entity);
        let definition = self.sema.defining_decl(entity)?;
        match &self.sema.decls[definition].kind {
            _ if self.sema.options.language.is_sycl() => Ok(()),
            DeclKind::Function(function) if function.versions.are_several() => self.versions(&root),
            DeclKind::Function(function) if !function.deleted && !function.immediate => {
                let implicit = self.sema.implicit_label(entity)?;
                self.entity(&root, &|scheme| {
                    let symbols = scheme.function(entity)?.into_iter();
                    Ok(symbols
                        .map(|(label, symbol)| {
                            (implicit.map_or(label, |member| label.of_implicit(member)), symbol)
                        })
                        .collect())
                })
            }
            DeclKind::Variable(_) => self.entity(&root, &|scheme| scheme.variable(entity)),
            _ => Ok(()),
        }
    }

    /// Follows what a function's body or a variable's initializer uses and declares.
    fn define(&mut self, entity: Term) -> Result<()> {
        if !self.first_time(Task::Define, entity) {
            return Ok(());
        }
        let definition = self.sema.defining_decl(entity)?;
        let function = self.sema.decls[definition].function();
        if function.is_some_and(|function| function.deleted || function.immediate) {
            return Ok(());
        }
        let is_function = function.is_some();
        self.sema.point = self.sema.point_within(entity)?;
        self.own_uses(entity, definition)?;
        if is_function {
            self.unwritten_calls(entity).if_understood()?;
        } else {
            self.initialize_variable(entity).if_understood()?;
        }
        self.locals(entity, definition)
    }

    fn locals(&mut self, function: Term, definition: DeclId) -> Result<()> {
        let discarded = self.sema.discarded(function, |branch| branch.members.clone())?;
        for (index, id) in self.sema.decls[definition].members.clone().into_iter().enumerate() {
            let decl = &self.sema.decls[id];
            let is_static = decl
                .variable()
                .is_some_and(|variable| variable.linkage.placement == Some(Placement::Local));
            if (decl.class().is_some() || is_static) && !discarded.contains(&index) {
                let local = self.sema.terms.entity(id, function);
                self.keep_for_last(local);
            }
        }
        let Some(body) = self.sema.body_of(function)? else { return Ok(()) };
        for (ty, span) in body.stable_names.iter().cloned() {
            let term = self.sema.substitute_within(ty, function)?;
            let root = Root { term, kind: RootKind::StableName, span, parameters: Vec::new() };
            self.stable_name(&root)?;
        }
        Ok(())
    }
}
