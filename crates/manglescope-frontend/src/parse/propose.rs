//! Arguments for templates that the source never instantiates, which otherwise have no symbol.

use super::Parser;
use crate::Topic;
use crate::declaration::{Affects, DeclId, Template};
use crate::failure::{Cause, Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};
use crate::unit::RootKind;

/// Tried in turn for each type parameter.
const TYPES: [&str; 3] = ["int", "double", "int*"];

/// The choice of no arguments, for a template that needs none.
const DEFAULTS: &str = "default arguments";

impl Parser<'_> {
    pub(super) fn note_template(&mut self, id: DeclId) {
        let decl = &self.sema.decls[id];
        if self.in_source()
            && decl.template.is_some()
            && !self.sema.terms.is_dependent(self.sema.decls[decl.parent].this)
        {
            self.templates.push(id);
        }
    }

    pub(super) fn propose_arguments(&mut self) -> Result<()> {
        let instantiated: rustc_hash::FxHashSet<_> = self
            .unit
            .roots
            .iter()
            .filter(|root| root.kind == RootKind::Instantiated)
            .filter_map(|root| self.sema.decl_of(root.term))
            .collect();
        for id in std::mem::take(&mut self.templates) {
            let decl = &self.sema.decls[id];
            let has_symbols = decl.class().is_none()
                || decl.members.iter().any(|&member| {
                    self.sema.decls[member].linkage().is_some()
                        && !self.sema.decls[member].is_field()
                });
            if has_symbols
                && !instantiated.contains(&id)
                && let Some(head) = decl.template.clone()
            {
                self.propose(id, &head)?;
            }
        }
        Ok(())
    }

    fn propose(&mut self, id: DeclId, head: &Template) -> Result<()> {
        let decl = &self.sema.decls[id];
        let mut candidates = Vec::new();
        let place = decl.place.clone();
        let template =
            self.sema.terms.intern(Kind::Entity(id), self.sema.parent_of(decl.this).as_slice());
        for ty in TYPES {
            let needed = head.parameters.iter().take_while(|parameter| parameter.default.is_none());
            let arguments = needed.map(|parameter| match self.sema.terms.form(parameter.term) {
                Form::ValueParameter { ty, .. } if self.sema.pointee(ty).is_some() => "nullptr",
                Form::ValueParameter { .. } => "1",
                Form::TemplateParameter { .. } => "std::allocator",
                _ => ty,
            });
            candidates.push(arguments.collect::<Vec<_>>().join(", "));
        }
        candidates.dedup();
        if candidates == [""] {
            candidates = vec![DEFAULTS.into()];
        }
        let name = self.sema.describe(template);
        let mut first_failure = None;
        let message = format!(
            "the template `{name}` has symbols only once it has arguments: shown for `<{{}}>`"
        );
        for _ in 0..candidates.len() {
            let assumption = self.choose(
                Topic::Arguments.key(&name),
                &message,
                &candidates.iter().map(String::as_str).collect::<Vec<_>>(),
                true,
                place.name.clone(),
            );
            let instance = self
                .read_choice(
                    &assumption,
                    &format!("<{}>", assumption.chosen.replace(DEFAULTS, "")),
                    Self::template_arguments,
                )
                .and_then(|arguments| self.instance(id, template, &arguments));
            match instance {
                Ok(instance) => {
                    self.sema.add_guess(id, assumption, Affects::Proposal);
                    self.root(instance, RootKind::Proposed, place.whole, place.parameters);
                    return Ok(());
                }
                Err(failure) if failure.cause == Cause::Limit => return Err(failure),
                Err(failure) => first_failure = first_failure.or(Some((assumption, failure))),
            }
            candidates.rotate_left(1);
        }
        if let Some((mut assumption, failure)) = first_failure {
            assumption.message = format!(
                "the template `{name}` needs arguments, and `<{}>` will not do: {}",
                assumption.chosen, failure.error.message
            );
            self.unit.assumptions.push(assumption);
        }
        Ok(())
    }

    fn instance(&mut self, id: DeclId, template: Term, arguments: &[Term]) -> Result<Term> {
        let instance = self.sema.specialize(template, arguments)?;
        if self.sema.decls[id].class().is_none() {
            self.sema.declared_type(instance)?;
        }
        match self.sema.is_satisfied(instance, id).if_understood()? {
            Some(false) => self.sema.ill_formed("its constraints are not met"),
            _ => Ok(instance),
        }
    }
}
