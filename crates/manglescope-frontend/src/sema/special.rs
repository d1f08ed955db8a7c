//! Special member functions ([special]): which ones a class has without declaring them, and what a
//! defaulted one calls.

use std::rc::Rc;

use manglescope_symbols::model::{Access, Operator, Placement, PointerKind, Qualifiers};

use super::Sema;
use super::overload::Invocation;
use crate::declaration::{Defaulted, Function, Initializer, Linkage, Origin};
use crate::failure::{Recover, Result};
use crate::term::{Name, Term};

const ASSIGNMENT: Name = Name::Operator(Operator::Assign);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Special {
    fn name(self) -> Name {
        match self {
            Self::CopyAssignment | Self::MoveAssignment => ASSIGNMENT,
            Self::Destructor => Name::Destructor,
            _ => Name::Constructor,
        }
    }

    fn is_move(self) -> bool {
        matches!(self, Self::MoveConstructor | Self::MoveAssignment)
    }

    fn is_copy(self) -> bool {
        matches!(self, Self::CopyConstructor | Self::CopyAssignment)
    }
}

/// A base or a field, as special members treat it.
pub(crate) struct Subobject {
    /// The base itself, or the field.
    pub name: Term,
    pub ty: Term,
    pub has_initializer: bool,
    is_mutable: bool,
}

/// The definition that a compiler gives a defaulted special member.
#[derive(Default)]
pub(crate) struct Synthesis {
    /// The special members of the bases and fields.
    pub calls: Vec<Term>,
    is_deleted: bool,
    is_trivial: bool,
}

impl Sema<'_> {
    pub fn special_kind(&mut self, function: Term) -> Result<Option<Special>> {
        let Some((decl, class)) = self.declared(function).zip(self.parent_of(function)) else {
            return Ok(None);
        };
        let Some(declared) = decl.function().filter(|_| decl.template.is_none()) else {
            return Ok(None);
        };
        let name = decl.name;
        let defaults = declared.defaults;
        if name != Name::Constructor && name != ASSIGNMENT {
            return Ok((name == Name::Destructor).then_some(Special::Destructor));
        }
        let Some(ty) = self.declared_type(function).if_understood()? else { return Ok(None) };
        let parameters = self.parameters_of(ty);
        let required = parameters.len().saturating_sub(defaults);
        let source = parameters.first().copied();
        let source = source.filter(|&ty| self.without_cvref(ty) == class);
        let moves = source.map(|ty| self.reference_kind(ty) == Some(PointerKind::RvalueReference));
        Ok(match (name == ASSIGNMENT, moves, required) {
            (false, None, 0) => Some(Special::DefaultConstructor),
            (false, Some(false), 0 | 1) => Some(Special::CopyConstructor),
            (false, Some(true), 0 | 1) => Some(Special::MoveConstructor),
            (true, Some(false), 1) => Some(Special::CopyAssignment),
            (true, Some(true), 1) => Some(Special::MoveAssignment),
            _ => None,
        })
    }

    /// The special members that a class has without declaring them.
    pub fn implicit_specials(&mut self, class: Term) -> Result<Rc<[Term]>> {
        if let Some(known) = self.cache.implicit_specials.get(&class) {
            return Ok(known.clone());
        }
        if self.terms.is_dependent(class) || !self.is_complete(class)? {
            return Ok(Rc::default());
        }
        let members: Rc<[Term]> = self.nested(|sema| sema.declare_specials(class))?.into();
        self.cache.implicit_specials.insert(class, members.clone());
        Ok(members)
    }

    fn declare_specials(&mut self, class: Term) -> Result<Vec<Term>> {
        let constructors = self.declared_members(class, Name::Constructor)?;
        let mut functions = constructors.clone();
        functions.extend(self.declared_members(class, ASSIGNMENT)?);
        functions.extend(self.declared_members(class, Name::Destructor)?);
        let mut declared = Vec::new();
        for function in functions {
            declared.extend(self.special_kind(function)?);
        }
        let declares_move = declared.iter().any(|kind| kind.is_move());
        let can_move = declared.iter().all(|&kind| kind == Special::DefaultConstructor)
            && !self.forbids_moves(class);
        // A default constructor is not inherited, but one of the class's own stands in for it.
        let definition = self.defining_decl(class)?;
        let inherits =
            self.decls[definition].class().is_some_and(|class| !class.inherits.is_empty());
        let kinds = [
            (Special::DefaultConstructor, constructors.is_empty() || inherits),
            (Special::CopyConstructor, true),
            (Special::MoveConstructor, can_move),
            (Special::CopyAssignment, true),
            (Special::MoveAssignment, can_move),
            (Special::Destructor, true),
        ];
        let mut members = Vec::new();
        for (kind, _) in
            kinds.into_iter().filter(|(kind, is_due)| *is_due && !declared.contains(kind))
        {
            let is_virtual = kind == Special::Destructor && self.has_virtual_destructor(class)?;
            let placement = if is_virtual { Placement::Virtual } else { Placement::Instance };
            let function = Function {
                defaulted: Defaulted::Implicitly,
                deleted: kind.is_copy() && (declares_move || self.forbids_copies(class)),
                constant: true,
                ..Function::new(self.special_type(class, kind)?, Linkage::inline(placement))
            };
            members.push(self.add_member(class, kind.name(), function));
        }
        Ok(members)
    }

    fn special_type(&mut self, class: Term, kind: Special) -> Result<Term> {
        let mut parameters = Vec::new();
        if kind.is_move() {
            parameters.push(self.pointer(class, PointerKind::RvalueReference)?);
        } else if kind.is_copy() {
            let mut qualifiers = Qualifiers::CONST;
            for subobject in self.subobjects(class, kind.name())? {
                if !self.copies_from_const(subobject.ty, kind)? {
                    qualifiers = Qualifiers::empty();
                }
            }
            let source = self.qualify(class, qualifiers);
            parameters.push(self.lvalue(source)?);
        }
        let result =
            if kind.name() == ASSIGNMENT { self.lvalue(class)? } else { self.terms.void() };
        Ok(self.plain_function(result, parameters))
    }

    /// An implicit copy takes `T&` if any part can be copied only from that ([class.copy.ctor]).
    fn copies_from_const(&mut self, ty: Term, kind: Special) -> Result<bool> {
        let class = self.innermost_element(ty);
        let mut has_copy = false;
        for function in self.members_named(class, kind.name())? {
            if self.special_kind(function)? == Some(kind) {
                let ty = self.declared_type(function)?;
                let Some(&source) = self.parameters_of(ty).first() else { continue };
                if !self.is_lvalue(source)
                    || self.qualifiers(self.referent(source)).contains(Qualifiers::CONST)
                {
                    return Ok(true);
                }
                has_copy = true;
            }
        }
        Ok(!has_copy)
    }

    /// A class's own constructors, assignments or destructors, whether declared or implicit.
    pub fn members_named(&mut self, class: Term, name: Name) -> Result<Vec<Term>> {
        if !self.is_class(class) {
            return Ok(Vec::new());
        }
        let mut members = self.declared_members(class, name)?;
        let implicit = self.implicit_specials(class)?;
        let has_name =
            |&&member: &&Term| self.declared(member).is_some_and(|decl| decl.name == name);
        members.extend(implicit.iter().filter(has_name));
        Ok(members)
    }

    /// Of a class, or of the elements of an array of one.
    pub fn destructor(&mut self, ty: Term) -> Result<Option<Term>> {
        let class = self.innermost_element(ty);
        let destructors = self.members_named(class, Name::Destructor)?;
        let viable = self.viable(&destructors, Invocation::with(&[]))?;
        self.as_insider(|sema| sema.best(viable)).if_well_formed().map(Option::flatten)
    }

    /// Whether destroying an object runs any code.
    pub fn has_destructor(&mut self, ty: Term) -> Result<bool> {
        let Some(destructor) = self.destructor(ty).if_understood()?.flatten() else {
            return Ok(false);
        };
        Ok(self.is_trivial_member(destructor).if_understood()? == Some(false))
    }

    /// What the special members called `name` work on. Only assignment leaves out distant virtual
    /// bases.
    pub fn subobjects(&mut self, class: Term, name: Name) -> Result<Vec<Subobject>> {
        let mut bases: Vec<_> = self.bases(class)?.iter().map(|base| base.ty).collect();
        if name != ASSIGNMENT && self.has_virtual_base(class)? {
            for ancestor in self.ancestors(class)? {
                for base in self.bases(ancestor)? {
                    if base.is_virtual && !bases.contains(&base.ty) {
                        bases.push(base.ty);
                    }
                }
            }
        }
        let base = |ty| Subobject { name: ty, ty, has_initializer: false, is_mutable: false };
        let mut subobjects: Vec<_> = bases.into_iter().map(base).collect();
        for (id, ty) in self.fields(class)? {
            let field = self.decls[id].variable();
            let has_initializer = field.is_some_and(|field| field.initializer != Initializer::None);
            let is_mutable = field.is_some_and(|field| field.mutable);
            let name = self.denoted(id, class)?;
            subobjects.push(Subobject { name, ty, has_initializer, is_mutable });
        }
        Ok(subobjects)
    }

    pub fn defaulted(&self, function: Term) -> Defaulted {
        self.function_of(function).map_or(Defaulted::No, |function| function.defaulted)
    }

    pub fn is_deleted(&mut self, function: Term) -> Result<bool> {
        Ok(self.function_of(function).is_some_and(|function| function.deleted)
            || self.defaulted(function).is_from_the_start() && self.synthesis(function)?.is_deleted)
    }

    /// A defaulted move that would be deleted leaves the copy to be chosen.
    pub(super) fn is_ignored_move(&mut self, function: Term) -> Result<bool> {
        Ok(self.defaulted(function).is_from_the_start()
            && self.special_kind(function)?.is_some_and(Special::is_move)
            && self.is_deleted(function)?)
    }

    /// Whether a special member does no more than copy bytes, and so needs no code.
    pub fn is_trivial_member(&mut self, function: Term) -> Result<bool> {
        Ok(self.defaulted(function).is_from_the_start() && self.synthesis(function)?.is_trivial)
    }

    pub fn synthesis(&mut self, function: Term) -> Result<Rc<Synthesis>> {
        if let Some(known) = self.cache.syntheses.get(&function) {
            return Ok(known.clone());
        }
        let (Some(kind), Some(class)) = (self.special_kind(function)?, self.parent_of(function))
        else {
            return Ok(Rc::default());
        };
        let synthesis = self.as_insider(|sema| sema.synthesize(function, kind, class));
        let deleted = || Synthesis { is_deleted: true, ..Synthesis::default() };
        let synthesis = Rc::new(synthesis.if_well_formed()?.unwrap_or_else(deleted));
        self.cache.syntheses.insert(function, synthesis.clone());
        Ok(synthesis)
    }

    /// Ill-formed where the function is defined as deleted.
    fn synthesize(&mut self, function: Term, kind: Special, class: Term) -> Result<Synthesis> {
        let ty = self.declared_type(function)?;
        let source = self.parameters_of(ty).first().copied();
        let mut is_trivial = if kind == Special::Destructor {
            !self.has_virtual_destructor(class)?
        } else {
            !self.is_dynamic(class)?
        };
        is_trivial &= self.is_trivial_in_library(class)?;
        let subobjects = self.subobjects(class, kind.name())?;
        let initializes_any = subobjects.iter().any(|part| part.has_initializer);
        let mut calls = Vec::new();
        for subobject in &subobjects {
            if kind == Special::DefaultConstructor
                && (subobject.has_initializer || initializes_any && self.is_union(class))
            {
                is_trivial = false;
                continue;
            }
            let Some(call) = self.subobject_member(subobject, kind, source)? else { continue };
            if !self.is_trivial_member(call)? {
                if self.is_union(class) {
                    return self.ill_formed("a union cannot tell which member to work on");
                }
                is_trivial = false;
            }
            calls.push(call);
        }
        Ok(Synthesis { calls, is_deleted: false, is_trivial })
    }

    /// The function that a special member of kind `kind`, with the parameter `source`, calls for
    /// one part.
    fn subobject_member(
        &mut self,
        subobject: &Subobject,
        kind: Special,
        source: Option<Term>,
    ) -> Result<Option<Term>> {
        let class = self.innermost_element(subobject.ty);
        let qualifiers = self.qualifiers(subobject.ty);
        let reference = self.reference_kind(subobject.ty);
        if !self.is_class(class) {
            let is_fixed = reference.is_some() || qualifiers.contains(Qualifiers::CONST);
            let is_impossible = match kind {
                Special::CopyConstructor => reference == Some(PointerKind::RvalueReference),
                Special::MoveConstructor | Special::Destructor => false,
                _ => is_fixed,
            };
            return if is_impossible { self.ill_formed("a member forbids this") } else { Ok(None) };
        }
        let element = self.qualify(class, qualifiers);
        let mut arguments = Vec::new();
        if let Some(source) = source {
            let part = if subobject.is_mutable {
                self.pointer(element, self.reference_kind(source).unwrap_or(PointerKind::Pointer))?
            } else {
                self.part_of(source, element)?
            };
            arguments.push(self.value_of_type(part));
        }
        let object = (kind.name() == ASSIGNMENT).then(|| self.lvalue(element)).transpose()?;
        let candidates = match kind.name() {
            Name::Constructor => self.constructor_candidates(class)?,
            name => self.members_named(class, name)?,
        };
        match self.choose(&candidates, Invocation { object, ..Invocation::with(&arguments) })? {
            Some(function) if self.is_accessible_part(function, subobject) => Ok(Some(function)),
            None if self.has_unknown_members(class)? || !self.is_complete(class)? => Ok(None),
            _ => self.ill_formed("a part of the class cannot do this"),
        }
    }

    /// A class that has friends may have made this one its friend.
    fn is_accessible_part(&self, function: Term, subobject: &Subobject) -> bool {
        let Some(decl) = self.declared(function) else { return true };
        decl.origin != Origin::Source
            || self.decls[decl.parent].class().is_some_and(|class| class.has_friend_class)
            || match decl.access {
                Access::Public => true,
                Access::Protected => subobject.name == subobject.ty,
                Access::Private => false,
            }
    }
}
