//! The meaning of declarations: as much of C++'s rules as a symbol can depend on.

mod aggregates;
mod amend;
mod branches;
mod classes;
mod closures;
mod constant;
mod constraints;
mod construction;
mod declare;
mod decls;
mod deduce;
mod describe;
mod directives;
mod guides;
mod implicit;
mod intrinsics;
mod layout;
mod linkage;
mod lookup;
pub(crate) mod neon;
mod numbers;
mod opencl;
mod operators;
mod overload;
mod ownership;
mod point;
mod ranges;
mod spaces;
mod special;
mod specialize;
mod startup;
mod structured_bindings;
mod substitute;
mod temporaries;
mod throwing;
mod transforms;
mod types;
mod typing;
mod uuids;
mod validity;
mod visibility;
mod work;

use std::rc::Rc;

use manglescope_symbols::model::{Access, ClassKey, Operator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declaration::{
    Base, Decl, DeclId, DeclKind, Function, Linkage, Namespace, Numbering, Origin, Place, Template,
    Variable,
};
use super::failure::{Cause, Result, Span};
use super::term::{Kind, Name, Term, Terms};
use crate::Options;
use crate::form::Form;
pub(super) use construction::Initialization;
pub(super) use intrinsics::{is_intrinsic, yields_type};
pub(super) use layout::ClassSymbols;
pub(super) use lookup::Wanted;
pub(super) use operators::ORDERINGS;
pub(super) use overload::Resolution;
pub(super) use point::Point;
pub(super) use spaces::Spaces;
pub(super) use special::{Special, Subobject};
pub(super) use substitute::Bindings;
pub(super) use types::Prototype;
pub(super) use work::Activity;

/// What was worked out from the declarations, and can be worked out again.
#[derive(Default)]
struct Cache {
    definitions: FxHashMap<Term, (DeclId, Rc<Bindings>)>,
    canonicals: FxHashMap<Term, Term>,
    values: FxHashMap<Term, Term>,
    /// The variables whose initializers are being examined.
    starting_up: FxHashSet<Term>,
    deduced_types: FxHashMap<Term, Term>,
    /// Whether the type of a declared function is being worked out.
    is_in_function_type: bool,
    /// Only during [`Sema::remembering_types`].
    expression_types: Option<typing::ExpressionTypes>,
    overloads: overload::Memory,
    bases: FxHashMap<Term, Rc<[Base]>>,
    heritages: FxHashMap<Term, classes::Heritage>,
    /// Whether a member function overrides one.
    overriders: FxHashMap<Term, bool>,
    implicit_specials: FxHashMap<Term, Rc<[Term]>>,
    inherited_constructors: FxHashMap<Term, Rc<[Term]>>,
    /// By class, name, type and the base that a constructor is inherited from.
    added_members: FxHashMap<(Term, Name, Term, Option<Term>), Term>,
    syntheses: FxHashMap<Term, Rc<special::Synthesis>>,
    overload_indexes: FxHashMap<(DeclId, Name), overload::OverloadIndex>,
}

pub(super) struct Sema<'o> {
    pub options: &'o Options,
    pub terms: Terms,
    pub decls: decls::Decls,
    /// Where errors are reported.
    pub here: Span,
    /// Whether the text reads like a demangler's, which spells every name in full.
    pub is_demangled: bool,
    /// The declaration behind a specialization, or behind a pattern's own name.
    pub specialized: FxHashMap<Term, DeclId>,
    /// Types that explicit instantiations state, for signatures that we cannot work out.
    pub stated_types: FxHashMap<Term, Term>,
    /// Keywords that a demangler's text gives classes which the source does not declare.
    pub stated_keys: FxHashMap<Term, ClassKey>,
    /// Specializations that an explicit instantiation marks `dllexport`.
    exported: FxHashSet<Term>,
    /// The deduction guides that the source writes for each class template.
    guides: FxHashMap<DeclId, Vec<Term>>,
    pub layouts: layout::Layouts,
    names: FxHashMap<(DeclId, Name), Vec<DeclId>>,
    /// The functions in `names`, by their canonical parameters too.
    overloads: FxHashMap<(DeclId, Name, Term), Vec<DeclId>>,
    /// The names of classes and their members. No base need be searched for another.
    member_names: FxHashSet<Name>,
    directives: directives::Directives,
    /// A constant looks for a function only behind these operators.
    operators: FxHashSet<Operator>,
    pub point: Point,
    memory: constant::Memory,
    cache: Cache,
    work: work::Work,
}

impl<'o> Sema<'o> {
    pub fn new(options: &'o Options) -> Self {
        let mut sema = Self {
            options,
            terms: Terms::default(),
            decls: Default::default(),
            here: 0..0,
            is_demangled: false,
            specialized: FxHashMap::default(),
            stated_types: FxHashMap::default(),
            stated_keys: FxHashMap::default(),
            exported: FxHashSet::default(),
            guides: FxHashMap::default(),
            layouts: layout::Layouts::default(),
            names: FxHashMap::default(),
            overloads: FxHashMap::default(),
            member_names: FxHashSet::default(),
            directives: Default::default(),
            operators: FxHashSet::default(),
            point: Point::default(),
            memory: constant::Memory::default(),
            cache: Cache::default(),
            work: work::Work::default(),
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
            member_names: self.member_names.clone(),
            directives: self.directives.clone(),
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
            spaces: Spaces::empty(),
            abi_tags: Vec::new(),
            marks: Default::default(),
            uuid: None,
            layout_hints: None,
            visibility: None,
            numbering: Numbering::default(),
            origin,
            place: Place::default(),
            guesses: Vec::new(),
            uses: Vec::new(),
        });
        id
    }

    fn own_arguments(&mut self, template: &Template) -> Term {
        let parameters = template.parameters.iter();
        let arguments: Vec<_> =
            parameters.map(|parameter| self.as_own_argument(parameter.term)).collect();
        self.terms.list(&arguments)
    }

    /// A parameter as the argument that stands for itself.
    fn as_own_argument(&mut self, parameter: Term) -> Term {
        if !self.is_pack(parameter) {
            return parameter;
        }
        let expansion = self.terms.intern(Kind::Expansion, &[parameter]);
        self.terms.intern(Kind::Pack, &[expansion])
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

    pub fn name_of(&self, entity: Term) -> Option<Name> {
        self.declared(entity).map(|decl| decl.name)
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

    /// Whether a test that may fail holds of any item.
    pub fn any_of<T>(
        &mut self,
        items: &[T],
        mut test: impl FnMut(&mut Self, &T) -> Result<bool>,
    ) -> Result<bool> {
        items.iter().try_fold(false, |found, item| Ok(found || test(self, item)?))
    }
}
