//! The scopes that are open, and unqualified lookup through them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Parser;
use super::captures::Captures;
use crate::declaration::{Decl, DeclId};
use crate::failure::Result;
use crate::form::Form;
use crate::sema::{Activity, Wanted};
use crate::term::{Kind, Name, Term};

const MEANINGS_A_STEP: usize = 16;

/// A namespace or a class, or else the names of a block or a parameter list.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub entity: Option<Term>,
    pub names: FxHashMap<Name, Vec<Term>>,
    pub directives: Vec<DeclId>,
    /// Template parameters hide members that a qualified name brings into scope later.
    pub holds_template_parameters: bool,
    /// In the scope of a lambda's captures.
    pub captures: Option<Captures>,
}

/// The namespaces whose using-directives bear on a lookup so far.
#[derive(Default)]
struct Reach {
    enclosing: Vec<DeclId>,
    /// By the directives of blocks.
    nominated: Vec<DeclId>,
}

impl Frame {
    pub fn of(entity: Term) -> Self {
        Self { entity: Some(entity), ..Self::default() }
    }
}

impl Parser<'_> {
    /// The namespace, class or function that new declarations belong to.
    pub(super) fn owner(&self) -> &Decl {
        &self.sema.decls[self.input.context.owner]
    }

    pub(super) fn in_class(&self) -> bool {
        self.owner().class().is_some()
    }

    pub(super) fn open(&mut self, frame: Frame) {
        self.input.frames.push(frame.into());
    }

    pub(super) fn open_block(&mut self) {
        self.open(Frame::default());
    }

    /// Gives a name a meaning in the innermost block or parameter list.
    pub(super) fn bind(&mut self, name: Name, term: Term) {
        if let Some(frame) = self.input.frames.iter_mut().rfind(|frame| frame.entity.is_none()) {
            Rc::make_mut(frame).names.entry(name).or_default().push(term);
        }
    }

    /// Makes a declaration visible, and a member of its parent.
    pub(super) fn enter(&mut self, id: DeclId) -> Result<()> {
        self.sema.enter(id);
        let parent = self.sema.decls.parent(id);
        if parent.function().is_some() {
            let term = self.sema.denoted(id, parent.this)?;
            self.bind(self.sema.decls[id].name, term);
        }
        Ok(())
    }

    /// Opens a class or a namespace that a qualified name leads into, and those around it.
    pub(super) fn open_qualified(&mut self, scope: Term) {
        let is_open =
            |term: &Term| self.input.frames.iter().any(|frame| frame.entity == Some(*term));
        let around = self.sema.lineage(scope).map(|(term, _)| term);
        let closed: Vec<_> = around.take_while(|term| !is_open(term)).collect();
        let heads = self.input.frames.iter().filter(|frame| frame.holds_template_parameters);
        // A copy is not copied again, or their number would double at each level.
        let copy =
            |head: &Rc<Frame>| Frame { holds_template_parameters: false, ..Frame::clone(head) };
        let copies: Vec<_> = heads.map(copy).collect();
        for frame in closed.into_iter().rev().map(Frame::of).chain(copies) {
            self.open(frame);
        }
    }

    /// Whether the members of a dependent class can be looked up now.
    pub(super) fn is_current_instantiation(&self, class: Term) -> bool {
        self.input.frames.iter().filter_map(|frame| frame.entity).any(|open| {
            open == class
                || self.sema.parent_of(class) == Some(open)
                    && self.sema.arguments_of(class).is_none()
                    && self.sema.is_class(class)
        })
    }

    pub(super) fn lookup_unqualified(&mut self, name: Name, wanted: Wanted) -> Result<Vec<Term>> {
        let mut reach = Reach::default();
        for index in (0..self.input.frames.len()).rev() {
            let frame = &self.input.frames[index];
            reach.nominated.extend(&frame.directives);
            let is_namespace = |&id: &DeclId| self.sema.decls[id].namespace().is_some();
            // In `parquet::arrow::read(arrow::Table)`, a demangler means the global `arrow`.
            let is_global =
                self.sema.is_demangled && wanted == Wanted::TypeOrScope && self.in_source();
            let found = match frame.entity {
                None => {
                    self.sema.visible(frame.names.get(&name).cloned().unwrap_or_default(), wanted)
                }
                Some(_) if is_global && index > 0 => continue,
                Some(scope) => match self.sema.decl_of(scope).filter(is_namespace) {
                    Some(namespace) => {
                        reach.enclosing.push(namespace);
                        self.lookup_with_directives(namespace, &reach, name, wanted)?
                    }
                    None => self.sema.lookup(scope, name, wanted)?,
                },
            };
            if !found.is_empty() {
                // A block may declare one name very many times.
                self.sema.spend_on(Activity::Lookup, found.len() / MEANINGS_A_STEP)?;
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// A directive's names appear in the nearest namespace around both it and what it nominates.
    fn lookup_with_directives(
        &mut self,
        namespace: DeclId,
        reach: &Reach,
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let nominators = [&reach.enclosing[..], &reach.nominated].concat();
        let search = |parser: &mut Self| {
            let sema = &mut parser.sema;
            let this = sema.decls[namespace].this;
            let mut homes = sema.nominated_homes(&nominators, name);
            homes.extend(&reach.nominated);
            homes.retain(|&home| {
                sema.lineage(sema.decls[home].this).any(|(outer, _)| outer == this)
            });
            sema.lookup_in_namespaces(namespace, &homes, name, wanted)
        };
        let found = search(self)?;
        if !found.is_empty() {
            return Ok(found);
        }
        self.load(namespace, name)?;
        if namespace == DeclId::GLOBAL {
            self.load_nominated(&nominators, name)?;
        }
        search(self)
    }

    /// Reads the part of the library that declares `name`, if `std` is among or behind `nominators`.
    fn load_nominated(&mut self, nominators: &[DeclId], name: Name) -> Result<()> {
        let std = self.sema.terms.name("std");
        let Some(&std) = self.sema.declared_in(DeclId::GLOBAL, std).first() else { return Ok(()) };
        if nominators
            .iter()
            .any(|&nominator| nominator == std || self.sema.nominates(nominator, std))
        {
            self.load(std, name)?;
        }
        Ok(())
    }

    pub(super) fn lookup_qualified(
        &mut self,
        scope: Term,
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let found = self.sema.lookup(scope, name, wanted)?;
        let Some(id) = self.sema.decl_of(scope).filter(|_| found.is_empty()) else {
            return Ok(found);
        };
        self.load(id, name)?;
        self.load_nominated(&[id], name)?;
        self.sema.lookup(scope, name, wanted)
    }

    /// Makes the library declare a type that the language itself uses, such as `std::type_info`.
    pub(super) fn load_standard(&mut self, name: &str) -> Result<()> {
        self.lookup_in_library("std", name).map(drop)
    }

    /// The type, template or namespace `::namespace::name`.
    pub(super) fn lookup_in_library(
        &mut self,
        namespace: &str,
        name: &str,
    ) -> Result<Option<Term>> {
        let mut scope = self.sema.global();
        for word in [namespace, name] {
            let name = self.sema.terms.name(word);
            match self.lookup_qualified(scope, name, Wanted::TypeOrScope)?.first() {
                Some(&inner) => scope = inner,
                None => return Ok(None),
            }
        }
        Ok(Some(scope))
    }

    /// The types of `<=>`.
    pub(super) fn load_orderings(&mut self) -> Result<()> {
        crate::sema::ORDERINGS.into_iter().try_for_each(|name| self.load_standard(name))
    }

    /// In the name that a declaration declares, `A<T>::B` is the member of the template itself.
    pub(super) fn declaring_scope(&mut self, scope: Term) -> Result<Term> {
        match self.sema.terms.form(scope) {
            Form::Member { scope: outer, name } => {
                let outer = self.declaring_scope(outer)?;
                let found = self.sema.lookup(outer, name, Wanted::TypeOrScope)?;
                Ok(found.first().copied().unwrap_or(scope))
            }
            Form::Apply { template, arguments } => {
                let template = self.declaring_scope(template)?;
                self.sema.build(Kind::Apply, &[template, arguments])
            }
            _ => Ok(scope),
        }
    }
}
