//! From a decoded symbol up to its declaration: the inverse of `lower`.
//!
//! A class is declared by its name alone, and the standard library's are looked up in the library
//! that is wanted. What the symbol does not record becomes an assumption.

mod arguments;
mod entities;
mod names;
mod parameters;
mod source;
mod types;
mod vectors;

use manglescope_symbols::limits;
use manglescope_symbols::model::{
    Arena, Generated, GeneratedName, Microsoft, Node, NodeId, Special,
};
use manglescope_symbols::msvc::shape::plain;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::{DeclId, Template};
use crate::failure::{Cause, Result};
use crate::parse::EmptyUnit;
use crate::term::{Name, Term};
use crate::unit::RootKind;
use crate::{Mangled, Options, SourceCache};
pub use source::{Source, source};

// What a symbol may have that no declaration can be made from.
const GENERATED: &str = "a name that only a compiler gives";
const EXPRESSION: &str = "an expression";
const CONSTRAINT: &str = "a constraint";

/// A decoded symbol, with the options that it is taken to have been written under.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub arena: &'a Arena,
    pub root: NodeId,
    pub origin: &'a Options,
}

/// The symbols that the given symbol's declaration has under `options`, or why it has none.
/// With no `options` it is declared just as it is spelled, under its own.
pub fn raise(
    given: Given,
    options: Option<&Options>,
    cache: &mut SourceCache,
) -> std::result::Result<Mangled, String> {
    let raised = Raiser::new(given, options, cache).and_then(|mut raiser| {
        let (root, kind) = raiser.root(given.root)?;
        Ok(raiser.unit.emit(root, kind))
    });
    let mut mangled = raised.map_err(|failure| failure.error.message)?;
    match mangled.errors.pop() {
        Some(error) => Err(error.message),
        None if mangled.entities.is_empty() => Err("it has no symbol there".into()),
        None => Ok(mangled),
    }
}

struct Raiser<'a, 'o> {
    unit: EmptyUnit<'o>,
    arena: &'a Arena,
    origin: &'a Options,
    /// Whether the library's names stay as they are spelled, but for its inline namespace.
    keeps_library: bool,
    /// Whether the aim is the given symbol itself.
    is_restoring: bool,
    /// What each node became, where that is the same in any function.
    raised: FxHashMap<NodeId, Term>,
    /// The function template whose signature is being raised.
    context: Context,
    /// For the outermost part of each local name: its function, and the symbol's number for it.
    locals: FxHashMap<NodeId, (Term, u32)>,
    /// Functions by scope, name, arguments and type, since several local names may share one.
    functions: FxHashMap<(Term, Name, Vec<Term>, Term), Term>,
    /// The undeclared names that stand as types, and so are no namespaces.
    classes: FxHashSet<DeclId>,
    /// For each template of an MSVC symbol, the numbers of arguments that it stands with.
    argument_counts: Option<FxHashMap<&'a str, Vec<usize>>>,
}

#[derive(Default)]
struct Context {
    head: Template,
    /// What each node became that names a parameter of the head.
    raised: FxHashMap<NodeId, Term>,
}

impl<'a, 'o> Raiser<'a, 'o> {
    fn new(given: Given<'a>, wanted: Option<&'o Options>, cache: &mut SourceCache) -> Result<Self>
    where
        'a: 'o,
    {
        let options = wanted.unwrap_or(given.origin);
        Ok(Self {
            is_restoring: wanted.is_none(),
            unit: EmptyUnit::new(options, &names::names_in_std(given.arena), cache)?,
            arena: given.arena,
            origin: given.origin,
            keeps_library: names::are_alike(
                given.origin.effective_stdlib(),
                options.effective_stdlib(),
            ),
            raised: FxHashMap::default(),
            context: Context::default(),
            locals: FxHashMap::default(),
            functions: FxHashMap::default(),
            classes: FxHashSet::default(),
            argument_counts: None,
        })
    }

    /// A node without what only records how it was spelled.
    fn node(&self, id: NodeId) -> Node {
        self.arena[plain(self.arena, id)]
    }

    fn is_from_msvc(&self) -> bool {
        self.origin.target.is_msvc()
    }

    /// Whether the symbol is wanted in the scheme that it does not have.
    fn changes_scheme(&self) -> bool {
        self.is_from_msvc() != self.unit.options.target.is_msvc()
    }

    fn lacks<T>(&self, what: &str) -> Result<T> {
        let message = format!("it does not say enough to be declared again, as it has {what}");
        Cause::Unsupported.at(0..0, message)
    }

    /// Raises a node once, within the limits. Substitutions make a small symbol a vast tree.
    fn remembered(
        &mut self,
        id: NodeId,
        raise: fn(&mut Self, NodeId) -> Result<Term>,
    ) -> Result<Term> {
        if let Some(&known) = self.raised.get(&id).or_else(|| self.context.raised.get(&id)) {
            return Ok(known);
        }
        let term = raise(self, id)?;
        if self.unit.terms.height(term) > 3 * limits::NESTING {
            return Cause::Limit.at(0..0, "its types nest past the limit");
        }
        let is_dependent = self.unit.terms.is_dependent(term);
        if is_dependent { &mut self.context.raised } else { &mut self.raised }.insert(id, term);
        Ok(term)
    }

    fn root(&mut self, id: NodeId) -> Result<(Term, RootKind)> {
        let (term, kind) = match self.node(id) {
            Node::Entity { .. } => (self.entity(id)?, RootKind::Declared),
            Node::Special(Special::For { kind, subject }) => {
                use Generated::*;
                let subject = match kind {
                    Vtable | Vtt | Typeinfo | TypeinfoName => self.ty(subject)?,
                    Guard | ThreadLocalInit | ThreadLocalWrapper => self.variable_named(subject)?,
                    _ => return self.lacks(GENERATED),
                };
                if kind == Vtable && self.changes_scheme() {
                    self.unit.note("the class is taken to have one table: with several, as from two bases with virtual functions, each has its base's name after `6B`");
                }
                (subject, RootKind::Generated(kind))
            }
            Node::Special(Special::Thunk { .. } | Special::ConstructionVtable { .. })
            | Node::Microsoft(Microsoft::Thunk { .. } | Microsoft::VirtualCall { .. }) => {
                return self.lacks("offsets in a class");
            }
            Node::Microsoft(Microsoft::Table { name, path, .. })
                if path.is_empty()
                    && let Node::Nested { scope, name } = self.node(name)
                    && self.node(name)
                        == Node::Microsoft(Microsoft::Generated(GeneratedName::Vftable)) =>
            {
                (self.ty(scope)?, RootKind::Generated(Generated::Vtable))
            }
            Node::Microsoft(Microsoft::Record(name))
                if let Node::Microsoft(Microsoft::TypeDescriptor(ty)) = self.node(name) =>
            {
                (self.ty(ty)?, RootKind::Generated(Generated::Typeinfo))
            }
            Node::Microsoft(Microsoft::TypeName(ty)) => (self.ty(ty)?, RootKind::Type),
            Node::Special(_) | Node::Microsoft(_) => return self.lacks(GENERATED),
            _ => (self.ty(id)?, RootKind::Type),
        };
        Ok((term, kind))
    }
}
