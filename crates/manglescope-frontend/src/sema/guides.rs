//! Deducing a class template's arguments from an initializer.

use std::rc::Rc;

use manglescope_symbols::model::{Operator, Placement, PointerKind, Qualifiers};

use super::overload::Invocation;
use super::{Bindings, Sema};
use crate::declaration::{
    DeclId, DeclKind, Function, Linkage, Origin, Template, TemplateParameter,
};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Name, Position, Term};

impl Sema<'_> {
    pub(super) fn deduce_class(&mut self, template: Term, initializer: Term) -> Result<Term> {
        let arguments = match self.terms.form(initializer) {
            Form::Braced(items) | Form::List(items) => items.to_vec(),
            _ => vec![initializer],
        };
        let is_plain = |&id: &DeclId| {
            let decl = &self.decls[id];
            decl.origin == Origin::Source
                && decl.class().is_some()
                && !self.terms.is_dependent(self.decls[decl.parent].this)
        };
        let Some(id) = self.decl_of(template).filter(is_plain) else {
            return self.no_deduction(template);
        };
        if let [only] = *arguments
            && let Some(ty) =
                self.value_type(only).if_understood()?.filter(|&ty| self.decl_of(ty) == Some(id))
        {
            return Ok(ty);
        }
        let written = self.guides.get(&id).cloned().unwrap_or_default();
        let mut all = self.implicit_guides(id, &arguments, written.is_empty())?;
        all.extend(&written);
        let mut viable = self.viable(&all, Invocation::with(&arguments))?;
        // Between equals, a guide that the source wrote wins.
        let best = match self.best(viable.clone()).if_understood()? {
            Some(best) => best,
            None => {
                viable.retain(|guide| {
                    written.iter().any(|&known| self.decl_of(known) == self.decl_of(guide.function))
                });
                self.best(viable)?
            }
        };
        match best {
            Some(guide) => self.declared_type(guide).map(|ty| self.result_of(ty)),
            None => self.no_deduction(template),
        }
    }

    fn no_deduction<T>(&self, template: Term) -> Result<T> {
        self.unsupported(format!(
            "deducing the arguments of `{}` from this",
            self.describe(template)
        ))
    }

    /// One for each constructor, or for an aggregate one that takes its bases and fields.
    fn implicit_guides(
        &mut self,
        id: DeclId,
        arguments: &[Term],
        of_fields: bool,
    ) -> Result<Vec<Term>> {
        let class = self.decls[id].this;
        let mut guides = Vec::new();
        let Some(outer) = self.decls[id].template.clone() else { return Ok(guides) };
        for constructor in self.declared_in(id, Name::Constructor).to_vec() {
            let decl = &self.decls[constructor];
            let Some((ty, defaults)) =
                decl.function().map(|function| (function.ty, function.defaults))
            else {
                continue;
            };
            let (head, bindings) = self.joined_heads(&outer, decl.template.clone())?;
            let parameters = self.substitute_all(&self.parameters_of(ty), &bindings)?;
            guides.push(self.implicit_guide(id, parameters, defaults, head.into()));
        }
        if guides.is_empty() && of_fields {
            let mut parameters = Vec::new();
            for (_, mut part) in self.parts_of_class(class)?.into_iter().take(arguments.len()) {
                if self.is_array(part) {
                    part = self.qualify(part, Qualifiers::CONST);
                    part = self.pointer(part, PointerKind::LvalueReference)?;
                }
                parameters.push(part);
            }
            guides.push(self.implicit_guide(id, parameters, 0, outer));
        }
        Ok(guides)
    }

    /// The class's parameters and then a constructor's, with what renumbers the latter.
    fn joined_heads(
        &mut self,
        outer: &Template,
        inner: Option<Rc<Template>>,
    ) -> Result<(Template, Bindings)> {
        let mut head = outer.clone();
        let mut bindings = Bindings::default();
        let mut renamed = Vec::new();
        let Some(inner) = inner else { return Ok((head, bindings)) };
        for parameter in &inner.parameters {
            let index = head.parameters.len() as u16;
            let pack = self.is_pack(parameter.term);
            let position = Position { depth: head.depth, index, pack };
            let term = match self.terms.form(parameter.term) {
                Form::TypeParameter(_) => self.terms.intern(Kind::TypeParameter(position), &[]),
                Form::ValueParameter { ty, .. } => {
                    let ty = self.substitute(ty, &bindings)?;
                    self.terms.intern(Kind::ValueParameter(position), &[ty])
                }
                _ => {
                    return self.unsupported(
                        "deducing a class's arguments through a template template parameter",
                    );
                }
            };
            let mut renumbered = TemplateParameter { term, ..parameter.clone() };
            for part in [&mut renumbered.default, &mut renumbered.constraint].into_iter().flatten()
            {
                *part = self.substitute(*part, &bindings)?;
            }
            head.parameters.push(renumbered);
            renamed.push(self.as_own_argument(term));
            bindings = Bindings::default().with_all(inner.depth, &renamed);
        }
        let requires =
            inner.requires.map(|clause| self.substitute(clause, &bindings)).transpose()?;
        head.requires = match (head.requires, requires) {
            (Some(left), Some(right)) => Some(self.terms.binary(Operator::And, left, right)),
            (left, right) => left.or(right),
        };
        Ok((head, bindings))
    }

    fn implicit_guide(
        &mut self,
        class: DeclId,
        parameters: Vec<Term>,
        defaults: usize,
        head: Rc<Template>,
    ) -> Term {
        let ty = self.plain_function(self.decls[class].this, parameters);
        self.guide(class, ty, defaults, Some(head))
    }

    /// One that the source writes.
    pub fn add_guide(
        &mut self,
        class: DeclId,
        ty: Term,
        defaults: usize,
        head: Option<Rc<Template>>,
    ) {
        let guide = self.guide(class, ty, defaults, head);
        self.guides.entry(class).or_default().push(guide);
    }

    /// A function that lookup never finds, and whose result is the deduced class.
    fn guide(
        &mut self,
        class: DeclId,
        ty: Term,
        defaults: usize,
        head: Option<Rc<Template>>,
    ) -> Term {
        let function = Function { defaults, ..Function::new(ty, Linkage::of(Placement::Global)) };
        let parent = self.decls[class].parent;
        let id = self.create(
            parent,
            self.decls[class].name,
            DeclKind::Function(function),
            head,
            Origin::Library,
        );
        self.terms.entity(id, self.decls[parent].this)
    }
}
