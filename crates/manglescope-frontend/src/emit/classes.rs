//! The symbols that come with a class: its tables, its implicit members, and all its members where
//! it is instantiated explicitly or exported.

use super::{Emitter, Task};
use crate::declaration::{DeclId, Origin};
use crate::failure::{Recover, Result};
use crate::marks::Marks;
use crate::sema::Special;
use crate::term::{Name, Term};
use crate::unit::{Root, RootKind};

impl Emitter<'_> {
    pub(super) fn class(&mut self, class: Term, kind: RootKind) -> Result<()> {
        let definition = self.sema.defining_decl(class)?;
        let is_closure = self.sema.decls[definition].closure().is_some();
        // A lambda's call operator comes first, and the conversions join its entity.
        if !is_closure {
            self.class_itself(class)?;
        }
        if kind != RootKind::Declared && self.first_time(Task::Define, class) {
            self.all_members(class, definition)?;
        }
        if kind == RootKind::Declared {
            self.undefined_members_of_bases(class)?;
        }
        self.class_itself(class)?;
        self.export_if_marked(class)
    }

    /// Its tables, which hold its virtual functions and lead to those of its bases.
    pub(super) fn class_itself(&mut self, class: Term) -> Result<()> {
        let mut pending = vec![class];
        while let Some(class) = pending.pop() {
            let in_source = self.sema.has_origin(class, Origin::Source);
            if !in_source || !self.first_time(Task::List, class) {
                continue;
            }
            let root = self.root_of(class);
            let count = self.entities.len();
            if self.sema.options.language.is_sycl() {
                self.unasked_stable_name(&root)?;
                continue;
            }
            if self.sema.is_dynamic(class)? {
                self.entity(&root, &|scheme| scheme.dynamic_class(class))?;
            }
            self.implicit_members(&root, (self.entities.len() > count).then_some(count))?;
            if !self.sema.is_dynamic(class)? {
                continue;
            }
            for function in self.sema.own_virtual_functions(class)? {
                if self.sema.is_instantiated(function) {
                    self.keep_for_last(function);
                }
            }
            for base in self.sema.bases(class)? {
                if self.sema.is_dynamic(base.ty)? {
                    pending.push(base.ty);
                } else if !self.sema.options.target.is_msvc() {
                    self.typeinfo(base.ty)?;
                }
            }
        }
        Ok(())
    }

    /// A header may declare a template's members and leave their definitions to its library, which
    /// instantiates them for the classes that derive from it.
    fn undefined_members_of_bases(&mut self, class: Term) -> Result<()> {
        let Some(decl) = self.sema.declared(class) else { return Ok(()) };
        if self.unit.sources.paths().next().is_none() || decl.origin != Origin::Source {
            return Ok(());
        }
        for base in self.sema.bases(class)?.iter() {
            if !self.sema.is_instantiated(base.ty) {
                continue;
            }
            let definition = self.sema.defining_decl(base.ty)?;
            for id in self.sema.decls[definition].members.clone() {
                let decl = &self.sema.decls[id];
                let is_undefined = decl
                    .function()
                    .is_some_and(|function| function.body.is_none() && !function.linkage.inline);
                let member = self.sema.terms.entity(id, base.ty);
                if is_undefined && !self.sema.defaulted(member).is_from_the_start() {
                    self.reference(member)?;
                }
            }
        }
        Ok(())
    }

    fn all_members(&mut self, class: Term, definition: DeclId) -> Result<()> {
        for id in self.sema.decls[definition].members.clone() {
            let decl = &self.sema.decls[id];
            let is_class = decl.is_defined_class();
            let is_entity = decl.linkage().is_some()
                && !decl.is_field()
                && (!decl.is_friend()
                    || decl.function().is_some_and(|function| function.body.is_some()));
            if !(is_class || is_entity) || decl.template.is_some() || decl.origin != Origin::Source
            {
                continue;
            }
            let member = self.sema.terms.entity(id, class);
            if is_class {
                self.keep_for_last(member);
            } else if self.sema.is_satisfied(member, id).if_understood()? != Some(false)
                && self.sema.is_deleted(member).if_understood()? != Some(true)
            {
                self.reference(member)?;
            }
        }
        Ok(())
    }

    /// They join the entity `owner`, or else that of a lambda's call operator.
    fn implicit_members(&mut self, root: &Root, owner: Option<usize>) -> Result<()> {
        let mut members =
            self.sema.implicit_members(root.term).if_understood()?.unwrap_or_default();
        members.retain(|&(_, member)| self.first_time(Task::List, member));
        if members.is_empty() {
            return Ok(());
        }
        let count = self.entities.len();
        self.entity(root, &|scheme| {
            let mut symbols = Vec::new();
            for &(label, member) in &members {
                let variants = scheme.function(member)?.into_iter();
                symbols.extend(variants.map(|(kind, symbol)| (kind.of_implicit(label), symbol)));
            }
            Ok(symbols)
        })?;
        let is_closure = self.sema.declared(root.term).is_some_and(|decl| decl.closure().is_some());
        let call_operator =
            || self.entities[..count].iter().rposition(|entity| entity.span == root.span);
        if let Some(owner) = owner.or_else(|| is_closure.then(call_operator)?) {
            for added in self.entities.split_off(count) {
                self.entities[owner].symbols.extend(added.symbols);
            }
        }
        for (_, member) in members {
            self.keep_for_last(member);
        }
        Ok(())
    }

    pub(super) fn export_if_marked(&mut self, class: Term) -> Result<()> {
        if !self.sema.options.target.is_msvc() || !self.sema.is_class(class) {
            return Ok(());
        }
        if self.sema.is_exported(class)? {
            return self.export(class);
        }
        if self.sema.is_marked(class, Marks::IMPORTED) && self.first_time(Task::Export, class) {
            let members = self.specials_in_dll(class).if_understood()?;
            for member in members.unwrap_or_default() {
                self.list(member)?;
            }
        }
        Ok(())
    }

    /// Of the trivial members a DLL defines only the assignments, whose addresses can be taken.
    fn specials_in_dll(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut defined = Vec::new();
        for &member in self.sema.implicit_specials(class)?.iter() {
            let kind = self.sema.special_kind(member)?;
            let is_assignment =
                matches!(kind, Some(Special::CopyAssignment | Special::MoveAssignment));
            if self.sema.is_deleted(member).if_understood()? == Some(false)
                && (is_assignment || !self.sema.is_trivial_member(member)?)
            {
                defined.push(member);
            }
        }
        Ok(defined)
    }

    /// A DLL defines every member of a `dllexport` class, and of the specializations among its
    /// bases.
    fn export(&mut self, class: Term) -> Result<()> {
        if !self.first_time(Task::Export, class) {
            return Ok(());
        }
        if self.sema.is_instantiated(class) {
            self.keep_for_last(class);
        }
        for member in self.specials_in_dll(class)? {
            self.reference(member)?;
        }
        for constructor in self.sema.declared_members(class, Name::Constructor)? {
            if self.sema.needs_constructor_closure(constructor)? {
                self.call(constructor, &[]).if_understood()?;
            }
        }
        for base in self.sema.bases(class)? {
            let in_source = self.sema.has_origin(base.ty, Origin::Source);
            let is_specialized = self.sema.is_explicit_specialization(base.ty);
            if in_source && self.sema.argument_list(base.ty).is_some() && !is_specialized {
                self.export(base.ty)?;
            }
        }
        Ok(())
    }
}
