//! Declarations that name a specialization of a template.

use super::Parser;
use super::function::Declared;
use crate::Topic;
use crate::declaration::{Affects, DeclId, DeclKind, Origin, Template};
use crate::failure::{Cause, MapEach, Result};
use crate::sema::{Argument, Sort, Wanted};
use crate::term::Term;

impl Parser<'_> {
    /// The declaration of a partial or explicit specialization, made if it is new.
    pub(super) fn specialization(
        &mut self,
        this: Term,
        kind: DeclKind,
        head: Option<Template>,
    ) -> Result<DeclId> {
        let Some(primary) = self.sema.decl_of(this) else {
            return self.sema.unsupported(
                "a specialization whose arguments hide how they match the parameters",
            );
        };

        let mut family = self.sema.decls[primary]
            .specializations
            .iter()
            .copied()
            .chain(self.sema.declaration_named(this));
        let repeats = |&id: &DeclId| {
            id != primary
                && self.sema.decls[id].this == this
                && Template::are_equivalent(self.sema.decls[id].template.as_deref(), head.as_ref())
        };
        if let Some(id) = family.find(repeats) {
            return Ok(id);
        }
        let id = self.create(
            self.sema.decls[primary].parent,
            self.sema.decls[primary].name,
            kind,
            head.map(Into::into),
        );

        self.sema.add_specialization(primary, id, this);
        Ok(id)
    }

    /// The function that `template`, `template <>` or a name with arguments refers to.
    pub(super) fn function_specialization(
        &mut self,
        declared: Declared,
        has_body: bool,
    ) -> Result<(DeclId, Term)> {
        let named = declared.named;
        let ty = declared.function.ty;
        let found = match named.scope {
            None if !named.found.is_empty() => named.found.clone(),
            _ => self.sema.lookup(declared.scope, named.name, Wanted::Anything)?,
        };
        let (templates, plain): (Vec<_>, Vec<_>) = found
            .into_iter()
            .filter(|&one| {
                self.sema.declared(one).is_some_and(|decl| {
                    decl.function().is_some()
                        && (decl.origin == Origin::Source || !self.sema.is_demangled)
                })
            })
            .partition(|&one| self.sema.is_template_name(one));
        let mut entity = None;
        for &member in plain.iter().filter(|_| named.arguments.is_none()) {
            let member_type = self.sema.declared_type(member)?;
            let id = self.sema.decl_of(member).unwrap_or(DeclId::GLOBAL);
            if self.sema.is_instantiated(member)
                && self.sema.signature(member_type) == self.sema.signature(ty)
                && self.sema.is_satisfied(member, id)?
            {
                entity = Some(member);
            }
        }
        if entity.is_none() {
            entity = self.sema.specialization_with_type(
                &templates,
                named.arguments.as_deref().unwrap_or_default(),
                ty,
            )?;
        }
        let Some((entity, id)) =
            entity.and_then(|entity| Some((entity, self.sema.decl_of(entity)?)))
        else {
            return match named.arguments.clone() {
                Some(arguments) if templates.is_empty() => {
                    self.assume_function_template(declared, &arguments)
                }
                None if templates.is_empty()
                    && self.sema.decls[declared.home].origin != Origin::Source
                    && named.scope.is_some() =>
                {
                    self.declare_function(declared)
                }
                _ => Cause::IllFormed.at(
                    named.span.clone(),
                    format!(
                        "no template `{}` has a specialization of this type",
                        self.sema.describe_name(named.name)
                    ),
                ),
            };
        };
        if !has_body {
            return Ok((id, entity));
        }
        let id = self.specialization(entity, DeclKind::Function(declared.function), None)?;
        Ok((id, entity))
    }

    /// In `void f<int>(int)` nothing says whether the template wrote `T` or `int`, which Itanium records.
    fn assume_function_template(
        &mut self,
        mut declared: Declared,
        written: &[Term],
    ) -> Result<(DeclId, Term)> {
        let named = declared.named;
        let concrete = declared.function.ty;
        let arguments = written.map_each(&mut |argument| self.sema.natural_argument(argument))?;
        let name = self.sema.describe_name(named.name);
        let message = format!(
            "the template `{name}` is not declared: where its type has an argument's type, it is taken to name {{}}"
        );
        let assumption = self.choose(
            Topic::Pattern.key(&name),
            &message,
            &["the parameter", "the type itself"],
            false,
            named.span.clone(),
        );
        let mut head = self.sema.empty_head(declared.scope);
        let mut pairs = Vec::new();
        for &term in &arguments {
            let is_value = self.sema.is_expression(term);
            let sort =
                if is_value { Sort::Value(self.sema.type_of_value(term)) } else { Sort::Type };
            let parameter = self.sema.add_parameter(&mut head, Argument { term, sort });
            pairs.extend((!is_value).then_some((term, parameter)));
        }
        if assumption.is_default() {
            declared.function.ty = self.sema.generalized(concrete, &pairs)?;
        }
        let scope = declared.scope;
        let (id, _) = self.declare_function(Declared { head: Some(head), ..declared })?;
        self.templates.pop_if(|last| *last == id);
        self.sema.add_guess(id, assumption, Affects::Itanium);
        let list = self.sema.terms.list(&arguments);
        Ok((id, self.sema.terms.specialization(id, scope, list)))
    }
}
