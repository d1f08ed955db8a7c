//! Functions that a compiler declares by itself, besides the special members: inherited
//! constructors, and those of a lambda.

use std::rc::Rc;

use manglescope_symbols::model::{Access, Placement};

use super::Sema;
use super::special::Special;
use crate::Label;
use crate::declaration::{DeclId, DeclKind, Defaulted, Function, Linkage};
use crate::failure::{Recover, Result};
use crate::term::{Name, Term};

impl Sema<'_> {
    /// Those that have symbols wherever the class is used, each with what it is.
    pub fn implicit_members(&mut self, class: Term) -> Result<Vec<(Label, Term)>> {
        let mut members = Vec::new();
        if let [conversion] = self.closure_conversions(class)?[..]
            && !self.is_template_name(conversion)
            && self.function_of(conversion).is_some_and(|function| !function.immediate)
        {
            members.push((Label::ClosureConversion, conversion));
            members.push((Label::ClosureInvoker, self.closure_invoker(conversion)?));
        }
        let inherited = self.inherited_constructors(class)?;
        if self.is_dynamic(class)? {
            for &member in self.implicit_specials(class)?.iter() {
                let label = match self.special_kind(member)? {
                    Some(Special::DefaultConstructor) if inherited.is_empty() => {
                        Label::ImplicitDefaultConstructor
                    }
                    Some(Special::Destructor) if self.has_virtual_destructor(class)? => {
                        Label::ImplicitDestructor
                    }
                    Some(Special::CopyAssignment | Special::MoveAssignment)
                        if self.placement(member)? == Some(Placement::Virtual) =>
                    {
                        Label::Function
                    }
                    _ => continue,
                };
                if self.is_deleted(member).if_understood()? != Some(true) {
                    members.push((label, member));
                }
            }
        }
        for &constructor in inherited.iter() {
            if !self.is_template_name(constructor) && !self.is_deleted(constructor)? {
                members.push((Label::InheritedConstructor, constructor));
            }
        }
        Ok(members)
    }

    /// What a function is called if the source does not declare it, and it has such a name.
    pub fn implicit_label(&mut self, function: Term) -> Result<Option<Label>> {
        if self.function_of(function).is_some_and(|function| function.inherited_from.is_some()) {
            return Ok(Some(Label::InheritedConstructor));
        }
        if self.defaulted(function) != Defaulted::Implicitly {
            return Ok(None);
        }
        Ok(match self.special_kind(function)? {
            Some(Special::DefaultConstructor) => Some(Label::ImplicitDefaultConstructor),
            Some(Special::Destructor) => Some(Label::ImplicitDestructor),
            _ => None,
        })
    }

    /// Those that a using-declaration brings, and that the class does not declare again.
    pub(super) fn inherited_constructors(&mut self, class: Term) -> Result<Rc<[Term]>> {
        let (definition, bindings) = self.definition(class)?;
        let written = self.decls[definition].class().map(|class| class.inherits.clone());
        let Some(written) = written.filter(|bases| !bases.is_empty()) else {
            return Ok(Rc::default());
        };
        if let Some(known) = self.cache.inherited_constructors.get(&class) {
            return Ok(known.clone());
        }
        let declared = self.declared_members(class, Name::Constructor)?;
        let mut inherited = Vec::new();
        for base in self.substitute_all(&written, &bindings)? {
            let mut constructors = self.declared_members(base, Name::Constructor)?;
            constructors.extend(self.nested(|sema| sema.inherited_constructors(base))?.iter());
            for constructor in constructors {
                if self.is_inherited(constructor, &declared)? {
                    inherited.extend(self.inherit_constructor(class, base, constructor));
                }
            }
        }
        let inherited: Rc<[Term]> = inherited.into();
        self.cache.inherited_constructors.insert(class, inherited.clone());
        Ok(inherited)
    }

    fn is_inherited(&mut self, constructor: Term, declared: &[Term]) -> Result<bool> {
        let ty = self.declared_type(constructor)?;
        let is_special = match self.special_kind(constructor)? {
            Some(Special::DefaultConstructor) => self.parameters_of(ty).is_empty(),
            kind => kind.is_some(),
        };
        for &other in declared {
            let own_type = self.declared_type(other)?;
            if self.is_template_name(other) == self.is_template_name(constructor)
                && self.same_parameters(own_type, ty)
            {
                return Ok(false);
            }
        }
        Ok(!is_special)
    }

    /// It keeps the base's pattern, and so takes its outer template arguments from the base.
    fn inherit_constructor(&mut self, class: Term, base: Term, constructor: Term) -> Option<Term> {
        let original = self.declared(constructor)?.clone();
        let inherited = original.function()?;
        let function = Function {
            inherited_from: inherited.inherited_from.or(Some(base)),
            body: None,
            linkage: Linkage::inline(Placement::Instance),
            ..inherited.clone()
        };
        let member = self.add_member(class, Name::Constructor, function);
        let id = self.decl_of(member)?;
        let decl = self.decls.edit(id);
        (decl.template, decl.access) = (original.template, original.access);
        Some(member)
    }

    /// The constructor of a direct base that an inherited one calls, which may be inherited too.
    pub fn inherited_original(&mut self, constructor: Term) -> Result<Option<Term>> {
        let Some(function) = self.function_of(constructor) else { return Ok(None) };
        let (Some(declarer), pattern) = (function.inherited_from, function.ty) else {
            return Ok(None);
        };
        for base in self.bases(self.home_of(constructor))? {
            for original in self.constructor_candidates(base.ty)? {
                let is_same = |other: &Function| {
                    other.ty == pattern && other.inherited_from.unwrap_or(base.ty) == declarer
                };
                if self.function_of(original).is_some_and(is_same) {
                    return Ok(Some(self.with_arguments_of(original, constructor)));
                }
            }
        }
        Ok(None)
    }

    /// A template, with the arguments of another's specialization if that has any.
    pub(super) fn with_arguments_of(&mut self, template: Term, specialization: Term) -> Term {
        let mut parts = self.terms.parts(template).to_vec();
        parts.extend(self.argument_list(specialization));
        self.terms.intern(self.terms.kind(template), &parts)
    }

    /// Lookup never finds it, and its type is that of this one specialization.
    pub(super) fn add_member(&mut self, class: Term, name: Name, function: Function) -> Term {
        let key = (class, name, function.ty, function.inherited_from);
        if let Some(&known) = self.cache.added_members.get(&key) {
            return known;
        }
        let parent = self.definition(class).map_or(DeclId::GLOBAL, |(definition, _)| definition);
        let is_invoker = function.linkage.placement == Some(Placement::Static);
        let origin = self.decls[parent].origin;
        let id = self.create(parent, name, DeclKind::Function(function), None, origin);
        self.decls.edit(id).access = if is_invoker { Access::Private } else { Access::Public };
        self.decls.edit(id).place.whole = self.decls[parent].place.whole.clone();
        let member = self.terms.entity(id, class);
        self.cache.added_members.insert(key, member);
        member
    }
}
