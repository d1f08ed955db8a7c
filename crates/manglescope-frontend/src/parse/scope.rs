//! The scopes that are open, and unqualified lookup through them.

use rustc_hash::FxHashMap;

use super::Parser;
use super::lambda::Copies;
use crate::declaration::DeclId;
use crate::failure::Result;
use crate::sema::Wanted;
use crate::term::{Kind, Name, Term};

/// A namespace or a class, or else the names of a block or a parameter list.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub entity: Option<Term>,
    pub names: FxHashMap<Name, Vec<Term>>,
    pub directives: Vec<DeclId>,
    /// Template parameters hide members that a qualified name brings into scope later.
    pub holds_template_parameters: bool,
    /// In the scope of a lambda's captures, unless it is `mutable`.
    pub copies: Option<Copies>,
}

impl Frame {
    pub fn of(entity: Term) -> Self {
        Self { entity: Some(entity), ..Self::default() }
    }
}

impl Parser<'_> {
    pub(super) fn open_block(&mut self) {
        self.input.frames.push(Frame::default());
    }

    /// Gives a name a meaning in the innermost block or parameter list.
    pub(super) fn bind(&mut self, name: Name, term: Term) {
        if let Some(frame) = self.input.frames.iter_mut().rfind(|frame| frame.entity.is_none()) {
            frame.names.entry(name).or_default().push(term);
        }
    }

    /// Makes a declaration visible, and a member of its parent.
    pub(super) fn enter(&mut self, id: DeclId) -> Result<()> {
        self.sema.enter(id);
        let parent = &self.sema.decls[self.sema.decls[id].parent];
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
        let closed: Vec<_> = self
            .sema
            .lineage(scope)
            .map(|(term, _)| term)
            .take_while(|term| !is_open(term))
            .collect();
        let parameters: Vec<_> = self
            .input
            .frames
            .iter()
            .filter(|frame| frame.holds_template_parameters)
            .cloned()
            .collect();
        self.input.frames.extend(closed.into_iter().rev().map(Frame::of).chain(parameters));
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
        let mut directives = Vec::new();
        for index in (0..self.input.frames.len()).rev() {
            let frame = &self.input.frames[index];
            directives.extend(&frame.directives);
            let found = match frame.entity {
                None => {
                    self.sema.visible(frame.names.get(&name).cloned().unwrap_or_default(), wanted)
                }
                // In `parquet::arrow::read(arrow::Table)`, a demangler means the global `arrow`.
                Some(_)
                    if index > 0
                        && self.sema.verbatim
                        && wanted == Wanted::TypeOrScope
                        && self.in_source() =>
                {
                    continue;
                }
                Some(scope) => match self
                    .sema
                    .decl_of(scope)
                    .filter(|&id| self.sema.decls[id].namespace().is_some())
                {
                    Some(namespace) => {
                        directives.extend(
                            self.sema.decls[namespace]
                                .namespace()
                                .iter()
                                .flat_map(|own| &own.directives),
                        );
                        self.lookup_with_directives(namespace, &directives, name, wanted)?
                    }
                    None => self.sema.lookup(scope, name, wanted)?,
                },
            };
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// A directive's names appear in the nearest namespace around both it and what it nominates.
    fn lookup_with_directives(
        &mut self,
        namespace: DeclId,
        directives: &[DeclId],
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let this = self.sema.decls[namespace].this;
        let mut homes = self.sema.nominated(directives);
        homes.retain(|&home| {
            home != namespace
                && self.sema.lineage(self.sema.decls[home].this).any(|(outer, _)| outer == this)
        });
        homes.insert(0, namespace);
        for pass in 0..2 {
            let mut found = Vec::new();
            for &home in &homes {
                if pass == 1 {
                    self.load(home, name)?;
                }
                let mut here = self.sema.lookup_in_namespace(home, name, wanted)?;
                here.retain(|term| !found.contains(term));
                found.extend(here);
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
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
        for home in self.sema.nominated(&[id]) {
            self.load(home, name)?;
        }
        self.sema.lookup(scope, name, wanted)
    }

    /// In the name that a declaration declares, `A<T>::B` is the member of the template itself.
    pub(super) fn declaring_scope(&mut self, scope: Term) -> Result<Term> {
        match self.sema.terms.view(scope) {
            (Kind::Member(name), parts) => {
                let outer = self.declaring_scope(parts[0])?;
                Ok(self
                    .sema
                    .lookup(outer, name, Wanted::TypeOrScope)?
                    .first()
                    .copied()
                    .unwrap_or(scope))
            }
            (Kind::Apply, parts) => {
                let parts = [self.declaring_scope(parts[0])?, parts[1]];
                self.sema.build(Kind::Apply, &parts)
            }
            _ => Ok(scope),
        }
    }
}
