//! Whether a library exports an entity, as far as its declaration tells.

use super::Sema;
use crate::Linkage;
use crate::declaration::{DeclId, Initializer};
use crate::term::Term;

impl Sema<'_> {
    pub fn set_visibility(&mut self, id: DeclId, visibility: Option<Linkage>) {
        self.decls.edit(id).visibility = visibility.or(self.decls[id].visibility);
    }

    pub fn listed_linkage(&self, entity: Term, is_instantiated_explicitly: bool) -> Linkage {
        let has = |test: fn(crate::declaration::Linkage) -> bool| {
            self.lineage(entity).any(|(_, decl)| decl.linkage().is_some_and(test))
        };
        if self.in_anonymous_namespace(entity) || has(|own| own.internal) {
            return Linkage::Internal;
        }
        let marked = self.lineage(entity).find_map(|(_, decl)| decl.visibility);
        let mut unspecialized =
            self.lineage(entity).take_while(|&(own, _)| !self.is_explicit_specialization(own));
        let is_instantiated = unspecialized.any(|(own, _)| self.argument_list(own).is_some());
        // A constant with its value in its class needs no definition.
        let is_constant = self
            .variable_of(entity)
            .is_some_and(|own| !own.defined && own.initializer != Initializer::None);
        let is_inline = has(|own| own.inline)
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
}
