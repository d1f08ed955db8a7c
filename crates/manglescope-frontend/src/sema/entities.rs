//! What a term that names a declaration tells of it, and of the scopes around it.

use std::rc::Rc;

use super::Sema;
use crate::declaration::{Class, Decl, DeclId, Function, Linkage, Origin, Variable};
use crate::form::Form;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub fn decl_of(&self, term: Term) -> Option<DeclId> {
        if let Kind::Entity(id) = self.terms.kind(term) { Some(id) } else { None }
    }

    pub fn declared(&self, term: Term) -> Option<&Decl> {
        self.decl_of(term).map(|id| &self.decls[id])
    }

    pub fn name_of(&self, entity: Term) -> Option<Name> {
        self.declared(entity).map(|decl| decl.name)
    }

    pub fn has_origin(&self, entity: Term, origin: Origin) -> bool {
        self.declared(entity).is_some_and(|decl| decl.origin == origin)
    }

    pub fn is_namespace(&self, entity: Term) -> bool {
        self.declared(entity).is_some_and(|decl| decl.namespace().is_some())
    }

    /// That of the primary template, for a specialization.
    pub fn class_of(&self, entity: Term) -> Option<&Class> {
        self.declared(entity)?.class()
    }

    pub fn function_of(&self, entity: Term) -> Option<&Function> {
        self.declared(entity)?.function()
    }

    pub fn variable_of(&self, entity: Term) -> Option<&Variable> {
        self.declared(entity)?.variable()
    }

    pub fn linkage_of(&self, entity: Term) -> Option<Linkage> {
        self.declared(entity)?.linkage()
    }

    pub fn is_field(&self, entity: Term) -> bool {
        self.declared(entity).is_some_and(Decl::is_field)
    }

    /// Whether an entity is a field or a non-static member function.
    pub fn has_this(&self, entity: Term) -> bool {
        self.linkage_of(entity).is_some_and(Linkage::has_this)
    }

    pub fn parent_of(&self, entity: Term) -> Option<Term> {
        if let Form::Entity { parent, .. } = self.terms.form(entity) { parent } else { None }
    }

    /// A specialization's template arguments, as one list.
    pub fn argument_list(&self, entity: Term) -> Option<Term> {
        if let Form::Entity { arguments, .. } = self.terms.form(entity) { arguments } else { None }
    }

    pub fn arguments_of(&self, entity: Term) -> Option<Rc<[Term]>> {
        self.argument_list(entity).map(|list| self.terms.parts(list))
    }

    /// Whether an entity is a specialization, or is inside one.
    pub fn is_instantiated(&self, entity: Term) -> bool {
        self.lineage(entity).any(|(scope, _)| self.argument_list(scope).is_some())
    }

    /// The entity, then each scope around it.
    pub fn lineage(&self, entity: Term) -> impl Iterator<Item = (Term, &Decl)> {
        std::iter::successors(Some(entity), |&term| self.parent_of(term))
            .map_while(|term| Some((term, self.declared(term)?)))
    }

    /// The declarations of the same.
    pub fn lineage_ids(&self, entity: Term) -> impl Iterator<Item = DeclId> {
        self.lineage(entity).filter_map(|(term, _)| self.decl_of(term))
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

    pub fn is_pack(&self, parameter: Term) -> bool {
        self.terms.kind(parameter).template_position().is_some_and(|position| position.pack)
    }

    /// The scope that an entity's name is in.
    pub fn home_of(&self, entity: Term) -> Term {
        let is_friend = self.declared(entity).is_some_and(|decl| decl.is_friend());
        let mut scopes = self
            .lineage(entity)
            .skip(1)
            .filter(|(_, decl)| !is_friend || decl.namespace().is_some());
        scopes.next().map_or(entity, |(scope, _)| scope)
    }

    /// The class that a member belongs to. That of an anonymous union is the class around it.
    pub fn class_of_member(&self, member: Term) -> Term {
        let is_anonymous_member =
            |decl: &Decl| decl.is_anonymous() && self.decls[decl.parent].class().is_some();
        let mut classes = self.lineage(member).skip(1);
        classes.find(|(_, decl)| !is_anonymous_member(decl)).map_or(member, |(class, _)| class)
    }

    /// The nearest scope that is no inline namespace, since those differ between libraries.
    pub fn outside_inline_namespaces(&self, scope: Term) -> Term {
        let mut scopes = self.lineage(scope);
        scopes.find(|(_, decl)| !decl.is_inline_namespace()).map_or(scope, |(outer, _)| outer)
    }

    /// The first inline namespace in a scope, as `std::__1` is, or else the scope itself.
    pub fn inline_namespace_of(&self, scope: Term) -> Term {
        let inline = self.declared(scope).and_then(|decl| decl.inline_namespaces().first());
        inline.map_or(scope, |&id| self.decls[id].this)
    }

    /// Where an unknown member of a scope is taken to be. Nearly all of libc++ is in its inline namespace.
    pub fn home_in_library(&self, scope: Term) -> Term {
        let is_std = self.decl_of(scope).is_some_and(|id| self.is_std(id));
        if is_std && self.options.effective_stdlib().is_libcxx() {
            self.inline_namespace_of(scope)
        } else {
            scope
        }
    }

    /// Whether an entity is `std`, or is anywhere inside it.
    pub fn is_in_std(&self, entity: Term) -> bool {
        self.lineage_ids(entity).any(|id| self.is_std(id))
    }
}
