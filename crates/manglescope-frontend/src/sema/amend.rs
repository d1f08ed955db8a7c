//! A declaration's attributes and place, and what is guessed or later learnt of one that the source
//! leaves out.

use std::rc::Rc;

use manglescope_symbols::model::{Access, ClassKey, Placement};

use super::Sema;
use crate::Assumption;
use crate::declaration::{
    Affects, DeclId, DeclKind, Function, Guess, Linkage, Namespace, Numbering, Place, Template,
    Variable,
};
use crate::failure::Span;
use crate::marks::Marks;
use crate::term::{Atom, Term};

impl Sema<'_> {
    pub fn add_tags(&mut self, id: DeclId, tags: &[Atom]) {
        let known = &mut self.decls.edit(id).abi_tags;
        for tag in tags {
            if !known.contains(tag) {
                known.push(*tag);
            }
        }
    }

    pub fn add_marks(&mut self, id: DeclId, marks: Marks, uuid: Option<Atom>) {
        let decl = self.decls.edit(id);
        (decl.marks, decl.uuid) = (decl.marks | marks, decl.uuid.or(uuid));
    }

    pub fn set_place(&mut self, id: DeclId, place: Place) {
        self.decls.edit(id).place = place;
    }

    pub fn set_span(&mut self, id: DeclId, whole: Span) {
        self.decls.edit(id).place.whole = whole;
    }

    pub fn set_name_span(&mut self, id: DeclId, name: Span) {
        self.decls.edit(id).place.name = name;
    }

    pub fn set_numbering(&mut self, id: DeclId, numbering: Numbering) {
        self.decls.edit(id).numbering = numbering;
    }

    pub fn set_access(&mut self, id: DeclId, access: Access) {
        self.decls.edit(id).access = access;
    }

    pub fn set_placement(&mut self, id: DeclId, placement: Option<Placement>) {
        if let Some(linkage) = self.linkage_mut(id) {
            linkage.placement = placement;
        }
    }

    pub fn set_inline(&mut self, id: DeclId, inline: bool) {
        if let Some(linkage) = self.linkage_mut(id) {
            linkage.inline = inline;
        }
    }

    fn linkage_mut(&mut self, id: DeclId) -> Option<&mut Linkage> {
        match &mut self.decls.edit(id).kind {
            DeclKind::Function(Function { linkage, .. })
            | DeclKind::Variable(Variable { linkage, .. }) => Some(linkage),
            _ => None,
        }
    }

    /// Of a function or a variable.
    pub fn set_type(&mut self, id: DeclId, ty: Term) {
        match &mut self.decls.edit(id).kind {
            DeclKind::Function(function) => function.ty = ty,
            DeclKind::Variable(variable) => variable.ty = Some(ty),
            _ => {}
        }
    }

    /// Of a class that is not defined.
    pub fn set_key(&mut self, id: DeclId, key: ClassKey) {
        if let Some(class) = self.decls.edit(id).class_mut() {
            class.key = key;
        }
    }

    /// A name that was taken for a class turns out to be a namespace.
    pub fn make_namespace(&mut self, id: DeclId) {
        self.decls.edit(id).kind = DeclKind::Namespace(Namespace::default());
        self.decls.edit(id).guesses.clear();
    }

    /// A class turns out to be a template, which calls itself `this`.
    pub fn make_template(&mut self, id: DeclId, head: Rc<Template>, this: Term) {
        let decl = self.decls.edit(id);
        (decl.template, decl.this) = (Some(head), this);
    }

    pub fn add_guess(&mut self, id: DeclId, assumption: Assumption, affects: Affects) {
        self.add_guesses(id, [Guess { assumption, affects }]);
    }

    pub fn add_guesses(&mut self, id: DeclId, guesses: impl IntoIterator<Item = Guess>) {
        self.decls.edit(id).guesses.extend(guesses);
    }

    /// Drops the guesses that have been settled.
    pub fn drop_guesses(&mut self, id: DeclId, is_settled: impl Fn(&Guess) -> bool) {
        self.decls.edit(id).guesses.retain(|guess| !is_settled(guess));
    }

    /// The first guess, which is of the declaration's kind, now bears on every symbol.
    pub fn widen_guess(&mut self, id: DeclId) {
        if let Some(guess) = self.decls.edit(id).guesses.first_mut() {
            guess.affects = Affects::Both;
        }
    }
}
