//! Sizes and offsets, as far as every ABI agrees on them.

use manglescope_symbols::model::{Builtin, ClassKey};

use super::Sema;
use crate::declaration::{DeclId, DeclKind, Initializer, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::layout_hints::{Hint, LayoutHints};
use crate::term::{Kind, Name, Term};

#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub size: u64,
    pub alignment: u64,
    pub offsets: Vec<(DeclId, u64)>,
    /// The end of the last field, before padding.
    used: u64,
}

impl Layout {
    fn scalar(size: u64, alignment: u64) -> Self {
        Self { size, alignment: alignment.max(1), offsets: Vec::new(), used: size }
    }
}

impl Sema<'_> {
    pub fn add_layout_hints(&mut self, id: DeclId, hints: LayoutHints) {
        if hints != LayoutHints::default() {
            let known = self.decls[id].layout_hints.get_or_insert_default();
            if hints.pragmas != Default::default() {
                known.pragmas = hints.pragmas;
            }
            known.merge(hints);
        }
    }

    pub fn has_hint(&self, id: DeclId, hint: Hint) -> bool {
        self.decls[id].layout_hints.as_ref().is_some_and(|hints| hints.has(hint))
    }

    /// Whether every field of a class was understood, has a name, and is no bit-field.
    pub fn has_only_plain_fields(&self, class: DeclId) -> bool {
        let members = self.decls[class].members.iter().map(|&id| &self.decls[id]);
        let mut fields = members.filter(|member| member.is_field());
        !self.has_hint(class, Hint::NOT_UNDERSTOOD)
            && fields.all(|field| {
                field.name != Name::Unnamed
                    && field.variable().is_some_and(|own| own.bits == Initializer::None)
            })
    }

    /// A type without its qualifiers and array bounds.
    pub fn innermost_element(&self, mut ty: Term) -> Term {
        while let Form::Array { element: inner, .. } | Form::Qualified { ty: inner, .. } =
            self.terms.form(ty)
        {
            ty = inner;
        }
        ty
    }

    pub fn layout(&mut self, ty: Term) -> Result<Layout> {
        self.nested(|sema| sema.lay_out(ty))
    }

    fn lay_out(&mut self, ty: Term) -> Result<Layout> {
        let target = self.options.target;
        let ty = self.underlying(ty)?;
        let (kind, parts) = self.terms.view(ty);
        let pointer = target.size_of(Builtin::Nullptr);
        Ok(match (kind, &*parts) {
            (Kind::Builtin(builtin), _) if builtin != Builtin::Void => {
                Layout::scalar(target.size_of(builtin), target.alignment_of(builtin))
            }
            (Kind::Pointer(_, width), _) => {
                Layout::scalar(width.map_or(pointer, u64::from), width.map_or(pointer, u64::from))
            }
            (Kind::MemberPointer, &[_, member]) if !target.is_msvc() => Layout::scalar(
                if self.is_function(member) { 2 * pointer } else { pointer },
                pointer,
            ),
            (Kind::Complex, &[element]) => {
                let element = self.layout(element)?;
                Layout::scalar(2 * element.size, element.alignment)
            }
            (Kind::Array | Kind::Vector(_), &[element, length]) => {
                let (element, length) = (self.layout(element)?, self.integer_value(length)? as u64);
                let Some(size) = element.size.checked_mul(length).filter(|size| size >> 60 == 0)
                else {
                    return self.ill_formed("this array is too large");
                };
                if kind == Kind::Array {
                    Layout::scalar(size, element.alignment)
                } else {
                    Layout::scalar(size.next_power_of_two(), size.next_power_of_two())
                }
            }
            (Kind::Entity(_), _) => self.lay_out_class(ty)?,
            (Kind::Builtin(_) | Kind::Array | Kind::Function(_), _) => {
                return self.ill_formed(format!("`{}` has no size", self.describe(ty)));
            }
            _ => return self.unsupported(format!("the size of `{}`", self.describe(ty))),
        })
    }

    fn lay_out_class(&mut self, class: Term) -> Result<Layout> {
        let (definition, _) = self.definition(class)?;
        let decl = &self.decls[definition];
        let is_plain = decl.layout_hints.is_none()
            && self.has_only_plain_fields(definition)
            && decl.members.iter().all(|&id| match &self.decls[id].kind {
                DeclKind::UnnamedBitField { .. } => false,
                _ => self.decls[id].layout_hints.is_none(),
            });
        let own = decl
            .class()
            .filter(|own| decl.origin == Origin::Source && is_plain && own.closure.is_none());
        let known = own.map(|own| (own.defined, own.key == ClassKey::Union));
        let beyond =
            |sema: &Self| sema.unsupported(format!("the layout of `{}`", sema.describe(class)));
        let Some((defined, union)) = known else { return beyond(self) };
        if !defined {
            return self.ill_formed(format!("`{}` is incomplete", self.describe(class)));
        }
        let (bases, fields) = (self.bases(class)?, self.fields(class)?);
        let dynamic = !self.virtual_functions(class)?.is_empty();
        let pointer = self.options.target.size_of(Builtin::Nullptr);
        let mut layout = match bases[..] {
            [] if dynamic => Layout::scalar(pointer, pointer),
            [] => Layout::scalar(0, 1),
            [base]
                if !base.is_virtual && dynamic != self.virtual_functions(base.ty)?.is_empty() =>
            {
                self.layout(base.ty)?
            }
            _ => return beyond(self),
        };
        // The ABIs differ on reusing a base's padding.
        if layout.used != 0 && layout.used != layout.size && !fields.is_empty() {
            return beyond(self);
        }
        layout.offsets.clear();
        for (id, ty) in fields {
            let field = self.layout(ty)?;
            if dynamic && field.alignment > pointer && self.options.target.is_msvc()
                || bases.iter().any(|base| base.ty == ty)
            {
                return beyond(self);
            }
            let offset = if union { 0 } else { layout.used.next_multiple_of(field.alignment) };
            layout.offsets.push((id, offset));
            layout.used = layout.used.max(offset + field.size).min(1 << 60);
            layout.alignment = layout.alignment.max(field.alignment);
        }
        layout.size = layout.used.max(1).next_multiple_of(layout.alignment);
        Ok(layout)
    }
}
