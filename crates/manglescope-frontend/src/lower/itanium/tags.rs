//! A function or variable takes on the ABI tags of its type that its symbol would not otherwise show.

use rustc_hash::FxHashSet;

use super::Itanium;
use crate::Stdlib;
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Atom, Holds, Name, Term};

impl Itanium<'_, '_, '_> {
    /// `signature` is a function's type as it is mangled.
    pub(super) fn inherited_tags(
        &mut self,
        entity: Term,
        signature: Option<Term>,
    ) -> Result<Vec<Atom>> {
        let Some(decl) = self.sema.declared(entity) else { return Ok(Vec::new()) };
        let is_local = self.sema.decls[decl.parent].function().is_some();
        let shows_type = decl.template.is_some()
            && (signature.is_some() || !self.has(Habit::TagsVariableTemplates))
            || decl.name == Name::Conversion;
        let has_type = signature.is_some()
            || decl
                .variable()
                .is_some_and(|variable| variable.ty.is_some() && !variable.linkage.has_this());
        if !has_type || shows_type {
            return Ok(Vec::new());
        }
        let Some(ty) = self.type_with_tags(entity, signature)? else {
            if self.sema.options.effective_stdlib() == Stdlib::Libstdcxx {
                let name = self.sema.describe(entity);
                self.dependencies.notes.push(format!("the type that `{name}` has or returns is not known: if it holds `std::string` or `std::list`, the symbol also has the tag `B5cxx11`"));
            }
            return Ok(Vec::new());
        };
        let ty = self.sema.result_of(ty);
        let mut wanted = self.tags_in(&[ty], false);
        if !wanted.is_empty() {
            let mut shown = self.sema.terms.parts(entity).to_vec();
            if let Some(signature) = signature {
                shown.extend(self.sema.parameters_of(signature));
            }
            let shown = self.tags_in(&shown, !is_local || !self.has(Habit::RepeatsResultTags));
            wanted.retain(|tag| !shown.contains(tag));
        }
        Ok(wanted)
    }

    /// With `auto` deduced, except in a lambda's own members.
    fn type_with_tags(&mut self, entity: Term, signature: Option<Term>) -> Result<Option<Term>> {
        let is_in_lambda = self.sema.call_operator(self.sema.home_of(entity)).is_some();
        match signature {
            Some(ty) if is_in_lambda || !self.sema.terms.holds(ty, Holds::AUTO) => Ok(Some(ty)),
            _ => self.sema.deduced_type(entity).if_understood(),
        }
    }

    /// With `results`, an enclosing function also shows the tags that it inherits.
    fn tags_in(&self, terms: &[Term], results: bool) -> Vec<Atom> {
        let mut pending = terms.to_vec();
        let mut seen = FxHashSet::default();
        let mut tags = Vec::new();
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                pending.extend(self.sema.terms.parts(term).iter());
                if let Some(decl) = self.sema.declared(term) {
                    tags.extend(&decl.abi_tags);
                }
                if let Some(function) = self.sema.function_of(term) {
                    pending.extend(self.sema.parameters_of(function.ty));
                    pending.extend(results.then_some(function.ty));
                }
            }
        }
        tags
    }
}
