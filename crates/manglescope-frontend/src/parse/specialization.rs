//! Declarations that name a specialization of a template.

use super::Parser;
use super::function::Declared;
use crate::Topic;
use crate::declaration::{Affects, DeclId, DeclKind, Origin, Template, TemplateParameter};
use crate::failure::{Cause, Result};
use crate::sema::Wanted;
use crate::term::{Kind, Position, Term};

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
        let constraints = |head: &Template| {
            (
                head.parameters.iter().map(|parameter| parameter.constraint).collect::<Vec<_>>(),
                head.requires,
            )
        };
        let family =
            self.sema.decls[primary].specializations.iter().chain(self.sema.specialized.get(&this));
        let repeats = |&id: &DeclId| {
            id != primary
                && self.sema.decls[id].this == this
                && self.sema.decls[id].template.as_deref().map(constraints)
                    == head.as_ref().map(constraints)
        };
        if let Some(id) = family.copied().find(repeats) {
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
        let (named, ty) = (declared.named, declared.function.ty);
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
            let (own, id) = (
                self.sema.declared_type(member)?,
                self.sema.decl_of(member).unwrap_or(DeclId::GLOBAL),
            );
            let of_template =
                self.sema.lineage(member).any(|(scope, _)| self.sema.arguments_of(scope).is_some());
            if of_template
                && self.sema.signature(own) == self.sema.signature(ty)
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
        Ok((
            if has_body {
                self.specialization(entity, DeclKind::Function(declared.function), None)?
            } else {
                id
            },
            entity,
        ))
    }

    /// In `void f<int>(int)` nothing says whether the template wrote `T` or `int`, which Itanium records.
    fn assume_function_template(
        &mut self,
        mut declared: Declared,
        written: &[Term],
    ) -> Result<(DeclId, Term)> {
        let (named, concrete) = (declared.named, declared.function.ty);
        let arguments = written
            .iter()
            .map(|&argument| self.sema.natural_argument(argument))
            .collect::<Result<Vec<_>>>()?;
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
        let mut head = Template {
            depth: self
                .sema
                .lineage(declared.scope)
                .filter(|(_, decl)| decl.template.is_some())
                .count() as u16,
            ..Template::default()
        };
        for (index, &argument) in arguments.iter().enumerate() {
            let position = Position { depth: head.depth, index: index as u16, pack: false };
            let term = if self.sema.is_expression(argument) {
                self.sema
                    .terms
                    .intern(Kind::ValueParameter(position), &[self.sema.type_of_value(argument)])
            } else {
                self.sema.terms.intern(Kind::TypeParameter(position), &[])
            };
            head.parameters.push(TemplateParameter {
                term,
                default: None,
                constraint: None,
                inner: None,
                invented: false,
            });
        }
        if assumption.is_default() {
            let pairs: Vec<_> = arguments
                .iter()
                .zip(&head.parameters)
                .filter(|(argument, _)| !self.sema.is_expression(**argument))
                .map(|(&argument, parameter)| (argument, parameter.term))
                .collect();
            declared.function.ty = self.sema.generalized(concrete, &pairs)?;
        }
        let scope = declared.scope;
        let (id, _) = self.declare_function(Declared { head: Some(head), ..declared })?;
        self.templates.pop_if(|last| *last == id);
        self.sema.add_guess(id, assumption, Affects::Itanium);
        let list = self.sema.terms.list(&arguments);
        Ok((id, self.sema.terms.intern(Kind::Entity(id), &[scope, list])))
    }
}
