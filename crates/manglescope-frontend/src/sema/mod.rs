//! The meaning of declarations: as much of C++'s rules as a symbol can depend on.

mod branches;
mod classes;
mod constant;
mod construction;
mod deduce;
mod describe;
mod guides;
mod implicit;
mod intrinsics;
mod layout;
mod linkage;
mod lookup;
mod numbers;
mod opencl;
mod operators;
mod overload;
mod specialize;
mod substitute;
mod transforms;
mod types;
mod typing;

use std::rc::Rc;

use manglescope_symbols::limits;
use manglescope_symbols::model::{Access, ClassKey, Operator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declaration::{
    Decl, DeclId, DeclKind, Decls, Namespace, Numbering, Origin, Place, Template,
};
use super::failure::{Cause, Result, Span};
use super::term::{Kind, Name, Term, Terms};
use crate::Options;
pub(super) use intrinsics::{is_intrinsic, yields_type};
pub(super) use layout::ClassSymbols;
use lookup::Viewpoint;
pub(super) use lookup::Wanted;
pub(super) use substitute::Bindings;
pub(super) use types::Prototype;

/// One level of source nesting takes a few levels of work.
const DEEPEST: usize = 3 * limits::NESTING + 16;

pub(super) struct Sema<'o> {
    pub options: &'o Options,
    pub terms: Terms,
    pub decls: Decls,
    /// Where errors are reported.
    pub here: Span,
    /// Whether the text reads like a demangler's, which spells every name in full.
    pub verbatim: bool,
    /// The declaration behind a specialization, or behind a pattern's own name.
    pub specialized: FxHashMap<Term, DeclId>,
    /// Types that explicit instantiations state, for signatures that we cannot work out.
    pub stated_types: FxHashMap<Term, Term>,
    /// Keywords that a demangler's text gives classes which the source does not declare.
    pub stated_keys: FxHashMap<Term, ClassKey>,
    /// The deduction guides that the source writes for each class template.
    pub guides: FxHashMap<DeclId, Vec<Term>>,
    pub layouts: layout::Layouts,
    names: FxHashMap<(DeclId, Name), Vec<DeclId>>,
    /// The `overload` of each function in `names`.
    overloads: FxHashSet<(DeclId, Name, Option<Term>)>,
    /// A constant looks for a function only behind these operators.
    operators: FxHashSet<Operator>,
    memory: constant::Memory,
    /// Implicit members, by class, name and type.
    implicit: FxHashMap<(Term, Name, Term), Term>,
    definitions: FxHashMap<Term, (DeclId, Rc<Bindings>)>,
    canonicals: FxHashMap<Term, Term>,
    values: FxHashMap<Term, Term>,
    /// Types of expressions, kept while `inferring` calls are open.
    inferred: FxHashMap<Term, Term>,
    inferring: usize,
    viewpoint: Viewpoint,
    /// One user-defined conversion may not rest on another.
    is_converting: bool,
    depth: usize,
    steps: usize,
}

impl<'o> Sema<'o> {
    pub fn new(options: &'o Options) -> Self {
        let mut sema = Self {
            options,
            terms: Terms::default(),
            decls: Decls::default(),
            here: 0..0,
            verbatim: false,
            specialized: FxHashMap::default(),
            stated_types: FxHashMap::default(),
            stated_keys: FxHashMap::default(),
            guides: FxHashMap::default(),
            layouts: layout::Layouts::default(),
            names: FxHashMap::default(),
            overloads: FxHashSet::default(),
            operators: FxHashSet::default(),
            memory: constant::Memory::default(),
            implicit: FxHashMap::default(),
            definitions: FxHashMap::default(),
            canonicals: FxHashMap::default(),
            values: FxHashMap::default(),
            inferred: FxHashMap::default(),
            inferring: 0,
            viewpoint: Viewpoint::Anywhere,
            is_converting: false,
            depth: 0,
            steps: 0,
        };
        let global = DeclKind::Namespace(Namespace::default());
        sema.create(DeclId::GLOBAL, Name::Unnamed, global, None, Origin::Library);
        sema
    }

    /// A copy without what was only worked out from the declarations.
    pub fn declarations_for<'n>(&self, options: &'n Options) -> Sema<'n> {
        Sema {
            terms: self.terms.clone(),
            decls: self.decls.clone(),
            specialized: self.specialized.clone(),
            guides: self.guides.clone(),
            names: self.names.clone(),
            overloads: self.overloads.clone(),
            operators: self.operators.clone(),
            ..Sema::new(options)
        }
    }

    /// Makes a declaration that lookup does not find until it is [entered](Self::enter).
    pub fn create(
        &mut self,
        parent: DeclId,
        name: Name,
        kind: DeclKind,
        template: Option<Rc<Template>>,
        origin: Origin,
    ) -> DeclId {
        let id = self.decls.next_id();
        let mut parts = Vec::new();
        if id != DeclId::GLOBAL {
            parts.push(self.decls[parent].this);
        }
        parts.extend(template.as_ref().map(|template| self.own_arguments(template)));
        self.decls.push(Decl {
            name,
            kind,
            parent,
            this: self.terms.intern(Kind::Entity(id), &parts),
            template,
            specializations: Vec::new(),
            members: Vec::new(),
            access: Access::Public,
            abi_tags: Vec::new(),
            layout_hints: None,
            numbering: Numbering::default(),
            origin,
            place: Place::default(),
            guesses: Vec::new(),
            uses: Vec::new(),
        });
        id
    }

    fn own_arguments(&mut self, template: &Template) -> Term {
        let own = template.parameters.iter().map(|parameter| {
            if !self.is_pack(parameter.term) {
                return parameter.term;
            }
            let expansion = self.terms.intern(Kind::Expansion, &[parameter.term]);
            self.terms.intern(Kind::Pack, &[expansion])
        });
        let own: Vec<_> = own.collect();
        self.terms.list(&own)
    }

    pub fn is_pack(&self, parameter: Term) -> bool {
        self.terms.kind(parameter).template_position().is_some_and(|position| position.pack)
    }

    pub fn decl_of(&self, term: Term) -> Option<DeclId> {
        if let Kind::Entity(id) = self.terms.kind(term) { Some(id) } else { None }
    }

    pub fn declared(&self, term: Term) -> Option<&Decl> {
        self.decl_of(term).map(|id| &self.decls[id])
    }

    pub fn parent_of(&self, entity: Term) -> Option<Term> {
        self.terms.part(entity, 0)
    }

    pub fn arguments_of(&self, entity: Term) -> Option<Rc<[Term]>> {
        self.terms.part(entity, 1).map(|list| self.terms.parts(list))
    }

    /// The entity, then each scope around it.
    pub fn lineage(&self, entity: Term) -> impl Iterator<Item = (Term, &Decl)> {
        std::iter::successors(Some(entity), |&term| self.parent_of(term))
            .map_while(|term| Some((term, self.declared(term)?)))
    }

    #[cfg(test)]
    pub fn has_assumed(&self) -> bool {
        self.names.values().flatten().any(|&id| self.decls[id].origin == Origin::Assumed)
    }

    pub fn global(&self) -> Term {
        self.decls[DeclId::GLOBAL].this
    }

    pub fn is_std(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        decl.parent == DeclId::GLOBAL
            && (decl.namespace().is_some() || decl.origin == Origin::Assumed)
            && self.identifier(id) == Some("std")
    }

    pub fn identifier(&self, id: DeclId) -> Option<&str> {
        match self.decls[id].name {
            Name::Identifier(atom) => Some(&self.terms[atom]),
            _ => None,
        }
    }

    pub fn ill_formed<T>(&self, message: impl Into<String>) -> Result<T> {
        Cause::IllFormed.at(self.here.clone(), message)
    }

    pub fn unsupported<T>(&self, construct: impl AsRef<str>) -> Result<T> {
        Cause::Unsupported.at(self.here.clone(), format!("{} is not supported", construct.as_ref()))
    }

    /// Runs one step of recursive work within the limits.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.depth >= DEEPEST || self.steps > limits::TEMPLATE_STEPS {
            return self.over_limit();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn over_limit<T>(&self) -> Result<T> {
        let message = if self.steps > limits::TEMPLATE_STEPS {
            format!("templates expand past the limit of {} steps", limits::TEMPLATE_STEPS)
        } else {
            "templates or constants nest past the limit: is one defined by itself?".into()
        };
        Cause::Limit.at(self.here.clone(), message)
    }
}
