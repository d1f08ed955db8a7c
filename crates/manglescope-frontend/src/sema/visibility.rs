//! Whether a library exports an entity, as far as its declaration tells.

use super::{Sema, Special};
use crate::Linkage;
use crate::declaration::{DeclId, Initializer};
use crate::failure::Result;
use crate::marks::Marks;
use crate::term::Term;

impl Sema<'_> {
    pub fn set_visibility(&mut self, id: DeclId, visibility: Option<Linkage>) {
        self.decls.edit(id).visibility = visibility.or(self.decls[id].visibility);
    }

    pub fn listed_linkage(&self, entity: Term, is_instantiated_explicitly: bool) -> Linkage {
        let has = |test: fn(crate::declaration::Linkage) -> bool| {
            self.lineage(entity).any(|(_, decl)| decl.linkage().is_some_and(test))
        };
        if self.in_anonymous_namespace(entity) || has(|linkage| linkage.internal) {
            return Linkage::Internal;
        }
        let marked = self.lineage(entity).find_map(|(_, decl)| decl.visibility);
        let mut unspecialized =
            self.lineage(entity).take_while(|&(scope, _)| !self.is_explicit_specialization(scope));
        let is_instantiated = unspecialized.any(|(scope, _)| self.argument_list(scope).is_some());
        // A constant with its value in its class needs no definition.
        let is_constant = self
            .variable_of(entity)
            .is_some_and(|variable| !variable.defined && variable.initializer != Initializer::None);
        let is_inline = has(|linkage| linkage.inline)
            || is_constant
            || self.defaulted(entity).is_from_the_start()
            || is_instantiated && !is_instantiated_explicitly;
        match marked {
            // A DLL defines even the inline members of a class that it exports.
            Some(Linkage::Exported) if self.options.target.is_msvc() => Linkage::Exported,
            _ if is_inline => Linkage::Inline,
            _ => marked.unwrap_or_default(),
        }
    }

    pub fn is_marked(&self, entity: Term, mark: Marks) -> bool {
        self.declared(entity).is_some_and(|decl| decl.marks.contains(mark))
    }

    pub fn is_exported(&mut self, class: Term) -> Result<bool> {
        let definition = self.defining_decl(class)?;
        Ok(self.decls[definition].marks.contains(Marks::EXPORTED) || self.exported.contains(&class))
    }

    /// A DLL gives an exported default constructor that has parameters a version with none:
    /// `struct __declspec(dllexport) X { X(int = 0) {} };` has `??_FX@@QEAAXXZ`.
    pub fn needs_constructor_closure(&mut self, constructor: Term) -> Result<bool> {
        let has_defaults =
            self.function_of(constructor).is_some_and(|function| function.defaults > 0);
        Ok(has_defaults
            && (self.is_marked(constructor, Marks::EXPORTED)
                || self.is_exported(self.home_of(constructor))?)
            && self.special_kind(constructor)? == Some(Special::DefaultConstructor))
    }
}
