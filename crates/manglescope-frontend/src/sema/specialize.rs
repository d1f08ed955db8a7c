//! Giving a template its arguments, and choosing the definition that they select.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Bindings, Sema};
use crate::declaration::{DeclId, DeclKind, Origin, Template, TemplateParameter};
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};

impl Sema<'_> {
    /// `template<arguments>`, from the arguments as they were written.
    pub fn specialize(&mut self, template: Term, written: &[Term]) -> Result<Term> {
        let list = self.terms.list(written);
        let (Some(id), Some(parent)) = (self.decl_of(template), self.parent_of(template)) else {
            return Ok(self.terms.apply(template, list));
        };
        let decl = &self.decls[id];
        if decl.origin == Origin::Assumed {
            return self.respecialize(id, parent, list);
        }
        let Some(head) = decl.template.clone() else {
            return self.ill_formed(format!("`{}` is not a template", self.describe(template)));
        };
        // Inside a class template its name also names the template.
        let template = self.terms.entity(id, parent);
        let Some(mut arguments) = self.match_arguments(template, &head, written)? else {
            let list = self.canonical(list);
            return Ok(self.terms.apply(template, list));
        };
        // An alias keeps a function type's parameters as they were written, which MSVC records.
        for (argument, &written) in arguments.iter_mut().zip(written) {
            if matches!(self.decls[id].kind, DeclKind::Alias(_))
                && self.canonical(written) == *argument
            {
                *argument = written;
            }
        }
        let arguments = self.terms.list(&arguments);
        let entity = self.terms.specialization(id, parent, arguments);
        match self.decls[id].kind {
            DeclKind::Alias(target) => self.expand_alias(target, entity, list),
            DeclKind::IntrinsicTemplate => self.intrinsic_template(entity),
            _ => Ok(entity),
        }
    }

    fn expand_alias(&mut self, target: Term, alias: Term, written: Term) -> Result<Term> {
        // Even arguments that look like the alias's own parameters are substituted.
        let depth = self
            .declared(alias)
            .and_then(|decl| decl.template.as_ref())
            .map_or(0, |head| head.depth);
        let bindings = self
            .outer_bindings(alias)?
            .with_all(depth, &self.arguments_of(alias).unwrap_or_default());
        let ty = self.substitute(target, &bindings)?;
        if self.terms.is_dependent(written) && !self.terms.is_dependent(ty) {
            return Ok(self.terms.intern(Kind::Checked, &[ty, written]));
        }
        Ok(ty)
    }

    /// One argument for each parameter, or nothing while an expansion hides how they line up.
    fn match_arguments(
        &mut self,
        template: Term,
        head: &Template,
        written: &[Term],
    ) -> Result<Option<Vec<Term>>> {
        let outer = self.outer_bindings(template)?;
        let mut rest = written;
        let mut arguments = Vec::new();
        for parameter in &head.parameters {
            let bindings = outer.with_all(head.depth, &arguments);
            let argument = if self.is_pack(parameter.term) {
                self.terms.pack(std::mem::take(&mut rest))
            } else if let Some(&first) = rest.split_off_first() {
                if self.pattern_of(first).is_some() {
                    return Ok(None);
                }
                first
            } else if let Some(default) = parameter.default {
                self.substitute(default, &bindings)?
            } else {
                let name = self.describe(template);
                return self.ill_formed(format!("`{name}` needs more template arguments"));
            };
            arguments.push(self.convert_argument(parameter, argument, &bindings)?);
        }
        if rest.iter().any(|&extra| self.pattern_of(extra).is_none()) {
            let name = self.describe(template);
            return self.ill_formed(format!("`{name}` has too many template arguments"));
        }
        Ok(Some(arguments))
    }

    /// An entity whose arguments were substituted, and so may now have values.
    pub(super) fn respecialize(&mut self, id: DeclId, parent: Term, list: Term) -> Result<Term> {
        let mut arguments = self.terms.parts(list).to_vec();
        match self.decls[id].template.clone().filter(|_| self.decls[id].origin != Origin::Assumed) {
            Some(head) => {
                let outer = self.definition(parent)?.1;
                for (index, parameter) in head.parameters.iter().enumerate().take(arguments.len()) {
                    let bindings = outer.with_all(head.depth, &arguments[..index]);
                    arguments[index] =
                        self.convert_argument(parameter, arguments[index], &bindings)?;
                }
            }
            None => {
                for argument in &mut arguments {
                    *argument = self.natural_argument(*argument)?;
                }
            }
        }
        let arguments = self.terms.list(&arguments);
        let entity = self.terms.specialization(id, parent, arguments);
        match self.decls[id].kind {
            DeclKind::IntrinsicTemplate => self.intrinsic_template(entity),
            _ => Ok(entity),
        }
    }

    /// An argument whose parameter is unknown keeps the type that it was written with.
    pub fn natural_argument(&mut self, argument: Term) -> Result<Term> {
        if let Form::Pack(elements) = self.terms.form(argument) {
            let elements = elements.map_each(&mut |element| self.natural_argument(element))?;
            return Ok(self.terms.pack(&elements));
        }
        if self.is_expression(argument) && !self.terms.is_dependent(argument) {
            return self.evaluate(argument);
        }
        Ok(self.canonical(argument))
    }

    pub(super) fn convert_argument(
        &mut self,
        parameter: &TemplateParameter,
        argument: Term,
        bindings: &Bindings,
    ) -> Result<Term> {
        if let Form::Pack(elements) = self.terms.form(argument) {
            let elements =
                elements.map_each(&mut |one| self.convert_argument(parameter, one, bindings))?;
            return Ok(self.terms.pack(&elements));
        }
        let is_value = self.is_expression(argument);
        let is_assumed = self.has_origin(argument, Origin::Assumed);
        match self.terms.form(parameter.term) {
            Form::ValueParameter { ty, .. } if is_value => {
                let ty = self.substitute(ty, bindings)?;
                if self.terms.is_dependent(argument) || self.terms.is_dependent(ty) {
                    return Ok(self.canonical(argument));
                }
                let value = self.constant_of_type(argument, ty)?;
                Ok(self.canonical(value))
            }
            Form::ValueParameter { .. } if is_assumed => self
                .unsupported(format!("`{}`, whose value is not known,", self.describe(argument))),
            Form::ValueParameter { .. } => self.wrong_argument(argument, "a value"),
            Form::TemplateParameter { .. } => match self.terms.form(argument) {
                Form::Entity { id, parent: Some(parent), .. }
                    if self.decls[id].template.is_some() =>
                {
                    Ok(self.terms.entity(id, parent))
                }
                Form::TemplateParameter { .. } | Form::Member { .. } | Form::Expansion { .. } => {
                    Ok(argument)
                }
                _ if is_assumed => Ok(argument),
                _ => self.wrong_argument(argument, "a template"),
            },
            _ if is_value || self.is_template_name(argument) => {
                self.wrong_argument(argument, "a type")
            }
            _ => Ok(self.canonical(argument)),
        }
    }

    fn wrong_argument<T>(&self, argument: Term, wanted: &str) -> Result<T> {
        self.ill_formed(format!("the template wants {wanted}, not `{}`", self.describe(argument)))
    }

    /// The arguments of the templates around an entity.
    pub fn outer_bindings(&mut self, entity: Term) -> Result<Rc<Bindings>> {
        let inherited_from = self.function_of(entity).and_then(|function| function.inherited_from);
        match inherited_from.or(self.parent_of(entity)) {
            Some(parent) => Ok(self.definition(parent)?.1),
            None => Ok(Rc::default()),
        }
    }

    /// Makes `id` the partial or explicit specialization of `primary` that is called `this`.
    pub fn add_specialization(&mut self, primary: DeclId, id: DeclId, this: Term) {
        let access = self.decls[primary].access;
        let decl = self.decls.edit(id);
        (decl.this, decl.access) = (this, access);
        if self.decls[id].template.is_some() {
            self.decls.edit(primary).specializations.push(id);
        }
        self.make_current(id);
    }

    /// Makes `id` the member template `primary` of one specialization, `class`.
    pub fn replace_member_template(&mut self, primary: DeclId, id: DeclId, class: Term) {
        let template = self.terms.entity(primary, class);
        self.decls.edit(id).this = self.with_parent(primary, class, id);
        self.specialized.insert(template, id);
        self.make_current(id);
    }

    pub fn is_explicit_specialization(&self, entity: Term) -> bool {
        !self.terms.is_dependent(entity) && self.specialized.contains_key(&entity)
    }

    /// The partial or explicit specialization, or the pattern, that calls itself `this`.
    pub fn declaration_named(&self, this: Term) -> Option<DeclId> {
        self.specialized.get(&this).copied()
    }

    /// Makes `id` what its own name means: constrained patterns can have equal arguments.
    pub fn make_current(&mut self, id: DeclId) {
        let this = self.decls[id].this;
        self.specialized.insert(this, id);
        self.cache.definitions.remove(&this);
    }

    /// The declaration that defines an entity, and the arguments of that pattern.
    pub fn definition(&mut self, entity: Term) -> Result<(DeclId, Rc<Bindings>)> {
        if let Some(known) = self.cache.definitions.get(&entity) {
            return Ok(known.clone());
        }
        let Some(id) = self.decl_of(entity) else { return Ok((DeclId::GLOBAL, Rc::default())) };
        let found = self.nested(|sema| sema.find_definition(id, entity))?;
        if self.is_instantiated(entity) {
            match self.decls[id].origin {
                Origin::Library => self.cache.library_instantiations += 1,
                _ => self.cache.instantiations += 1,
            }
        }
        // Until it is instantiated, a later specialization may still change the answer.
        let complete = self.decls[found.0].class().is_none_or(|class| class.defined);
        if complete
            || self.decls[id].specializations.is_empty() && self.decls[id].template.is_none()
        {
            self.cache.definitions.insert(entity, found.clone());
        }
        Ok(found)
    }

    /// The same declaration alone.
    pub fn defining_decl(&mut self, entity: Term) -> Result<DeclId> {
        match self.cache.definitions.get(&entity) {
            Some(&(id, _)) => Ok(id),
            None => self.definition(entity).map(|(id, _)| id),
        }
    }

    fn find_definition(&mut self, id: DeclId, entity: Term) -> Result<(DeclId, Rc<Bindings>)> {
        let exact = self.specialized.get(&entity).copied();
        if self.terms.is_dependent(entity) && (exact.is_some() || self.decls[id].this == entity) {
            return Ok((exact.unwrap_or(id), Rc::default()));
        }
        let outer = self.outer_bindings(entity)?;
        let (Some(head), Some(arguments)) =
            (self.decls[id].template.clone(), self.arguments_of(entity))
        else {
            return Ok((exact.unwrap_or(id), outer));
        };
        // `template<> template<class U> struct Box<int>::Lid {…}` replaces a whole member template.
        let template = self.terms.intern(Kind::Entity(id), self.parent_of(entity).as_slice());
        let exact = exact.or(self.specialized.get(&template).copied());
        if exact.is_none()
            && !self.terms.is_dependent(entity)
            && let Some((partial, bindings)) = self.best_partial(id, &arguments, &outer)?
        {
            return Ok((partial, Rc::new(bindings)));
        }
        Ok((exact.unwrap_or(id), Rc::new(outer.with_all(head.depth, &arguments))))
    }

    fn best_partial(
        &mut self,
        primary: DeclId,
        arguments: &[Term],
        outer: &Bindings,
    ) -> Result<Option<(DeclId, Bindings)>> {
        let mut matches = Vec::new();
        for partial in self.decls[primary].specializations.clone() {
            if let Some(bindings) = self.match_partial(partial, arguments, outer)?
                && let Some(head) = self.decls[partial].template.clone()
                && self.head_satisfied(&head, &bindings)?
            {
                matches.push((partial, bindings));
            }
        }
        let candidates: Vec<_> = matches.iter().map(|(partial, _)| *partial).collect();
        if candidates.is_empty() {
            return Ok(None);
        }
        match self.most_specialized(&candidates, Self::specialization_order)? {
            Some(index) => Ok(Some(matches.swap_remove(index))),
            None => {
                let name = self.describe_name(self.decls[primary].name);
                self.unsupported(format!(
                    "choosing between these partial specializations of `{name}`"
                ))
            }
        }
    }

    fn match_partial(
        &mut self,
        partial: DeclId,
        arguments: &[Term],
        outer: &Bindings,
    ) -> Result<Option<Bindings>> {
        let decl = &self.decls[partial];
        let (Some(head), Some(pattern)) = (decl.template.clone(), self.arguments_of(decl.this))
        else {
            return Ok(None);
        };
        let pattern_entity = decl.this;
        let mut deduction = self.begin_deduction(&head);
        self.deduce_all(&pattern, arguments, &mut deduction)?;
        let Some(deduced) = self.finish_deduction(&head, deduction, outer).if_well_formed()? else {
            return Ok(None);
        };
        let bindings = outer.with_all(head.depth, &deduced);
        let Some(entity) =
            self.as_outsider(|sema| sema.substitute(pattern_entity, &bindings)).if_well_formed()?
        else {
            return Ok(None);
        };
        let substituted = self.arguments_of(entity).unwrap_or_default();
        Ok((*substituted == *arguments).then_some(bindings))
    }

    /// Of two partial specializations, the more specialized comes first ([temp.spec.partial.order]).
    fn specialization_order(&mut self, first: DeclId, second: DeclId) -> Result<Ordering> {
        let mut covers = |general: DeclId, special: DeclId| -> Result<bool> {
            let arguments = self.arguments_of(self.decls[special].this).unwrap_or_default();
            let matched = self.match_partial(general, &arguments, &Bindings::default());
            Ok(matched.if_understood()?.flatten().is_some())
        };
        match (covers(first, second)?, covers(second, first)?) {
            (true, true) => self.constraint_order(first, second),
            (first_covers, second_covers) => Ok(first_covers.cmp(&second_covers)),
        }
    }

    /// The candidate that comes before every other.
    pub(super) fn most_specialized(
        &mut self,
        candidates: &[DeclId],
        order: fn(&mut Self, DeclId, DeclId) -> Result<Ordering>,
    ) -> Result<Option<usize>> {
        for (index, &candidate) in candidates.iter().enumerate() {
            let is_unbeaten = |sema: &mut Self, &other: &DeclId| {
                Ok(other != candidate && order(sema, candidate, other)?.is_ge())
            };
            if !self.any_of(candidates, is_unbeaten)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
