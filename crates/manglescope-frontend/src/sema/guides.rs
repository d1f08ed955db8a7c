//! Deducing a class template's arguments from an initializer.

use manglescope_symbols::model::{Placement, PointerKind, Qualifiers};

use super::overload::Invocation;
use super::{Prototype, Sema};
use crate::declaration::{DeclId, DeclKind, Function, Linkage, Origin};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub(super) fn deduce_class(&mut self, template: Term, initializer: Term) -> Result<Term> {
        let arguments = &match self.terms.form(initializer) {
            Form::Braced(items) | Form::List(items) => items.to_vec(),
            _ => vec![initializer],
        }[..];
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
        let mut all = self.implicit_guides(id, arguments, written.is_empty())?;
        all.extend(&written);
        let mut viable = self.viable(&all, Invocation::with(arguments))?;
        // Between equals, a guide that the source wrote wins.
        let best = match self.best(viable.clone()).if_understood()? {
            Some(best) => best,
            None => {
                viable.retain(|guide| {
                    written.iter().any(|&own| self.decl_of(own) == self.decl_of(guide.function))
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

    /// One for each constructor, or for an aggregate one that takes its fields.
    fn implicit_guides(
        &mut self,
        id: DeclId,
        arguments: &[Term],
        of_fields: bool,
    ) -> Result<Vec<Term>> {
        let (class, mut lists) = (self.decls[id].this, Vec::new());
        for &constructor in self.declared_in(id, Name::Constructor) {
            let decl = &self.decls[constructor];
            let Some(own) = decl.function().filter(|_| decl.template.is_none()) else {
                return self.no_deduction(class);
            };
            lists.extend(
                self.prototype(own.ty).map(|prototype| (prototype.parameters, own.defaults)),
            );
        }
        if lists.is_empty() && of_fields && self.bases(class)?.is_empty() {
            let mut parameters = Vec::new();
            for (_, mut field) in self.fields(class)?.into_iter().take(arguments.len()) {
                if self.terms.kind(field) == Kind::Array {
                    field = self.qualify(field, Qualifiers::CONST);
                    field = self.pointer(field, PointerKind::LvalueReference)?;
                }
                parameters.push(field);
            }
            lists.push((parameters, 0));
        }
        let guide = |(parameters, defaults)| {
            let noexcept = self.terms.boolean(false);
            let ty = self.intern_function(&Prototype {
                traits: Default::default(),
                result: class,
                noexcept,
                parameters,
            });
            self.guide(id, ty, defaults, self.decls[id].template.clone())
        };
        Ok(lists.into_iter().map(guide).collect())
    }

    /// A function that lookup never finds, and whose result is the deduced class.
    pub fn guide(
        &mut self,
        class: DeclId,
        ty: Term,
        defaults: usize,
        head: Option<std::rc::Rc<crate::declaration::Template>>,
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
        self.terms.intern(Kind::Entity(id), &[self.decls[parent].this])
    }
}
