//! The traits and templates that compilers build in, on which the standard library rests.

use manglescope_symbols::model::{CastKind, ClassKey};

use super::transforms::{SHAPES, TRANSFORMS};
use super::{Sema, Viewpoint};
use crate::failure::Result;
use crate::term::{Atom, Kind, Name, Term};

const PREDICATES: [&str; 12] = [
    "__is_same",
    "__is_base_of",
    "__is_class",
    "__is_enum",
    "__is_union",
    "__is_function",
    "__is_convertible",
    "__is_constructible",
    "__is_empty",
    "__is_polymorphic",
    "__is_trivially_copyable",
    "__is_trivial",
];

pub(crate) fn is_intrinsic(name: &str) -> bool {
    name.starts_with("__")
        && (PREDICATES.contains(&name) || SHAPES.contains(&name) || yields_type(name))
}

pub(crate) fn yields_type(name: &str) -> bool {
    name.starts_with("__") && TRANSFORMS.contains(&name)
}

impl Sema<'_> {
    pub(super) fn intrinsic(&mut self, name: Atom, types: &[Term]) -> Result<Term> {
        let name = self.terms[name].to_owned();
        let is_union = |sema: &mut Self, ty| {
            let ty = sema.unqualified(ty);
            sema.declared(ty)
                .and_then(|decl| decl.class())
                .is_some_and(|class| class.key == ClassKey::Union)
        };
        let holds = match (name.as_str(), types) {
            (_, &[ty]) if yields_type(&name) => return self.transform(&name, ty),
            (name, &[ty]) if SHAPES.contains(&name) => self.has_shape(name, ty),
            ("__alignof__", &[ty]) => {
                // The preferred alignment of a scalar is its size, where the ABI's may be less.
                let (layout, scalar) = (self.layout(ty)?, self.builtin_of(ty).is_some());
                return Ok(self.size_value(if scalar && layout.size == 8 {
                    8
                } else {
                    layout.alignment.into()
                }));
            }
            ("__is_same", &[first, second]) => self.same(first, second),
            ("__is_enum", &[ty]) => self.is_enum(ty),
            ("__is_function", &[ty]) => self.is_function(ty),
            ("__is_convertible", &[from, to]) => self.converts(from, to)?,
            ("__is_class", &[ty]) => self.is_class(ty) && !is_union(self, ty),
            ("__is_union", &[ty]) => is_union(self, ty),
            (_, &[.., ty]) if self.is_opaque(ty)? => {
                return self.unsupported(format!("`{name}` of `{}`", self.describe(ty)));
            }
            ("__is_constructible", &[ty, from, ..])
                if self.is_opaque(ty)? && self.unqualified(self.referent(from)) != ty =>
            {
                return self.unsupported(format!("`{name}` of `{}`", self.describe(ty)));
            }
            ("__is_constructible", &[ty, ..]) if self.is_function(ty) => false,
            ("__is_constructible", &[ty, from])
                if self.terms.kind(ty) == Kind::Array
                    && self.terms.kind(self.referent(from)) == Kind::Array =>
            {
                false
            }
            ("__is_base_of", &[base, derived]) => {
                let base = self.unqualified(base);
                self.is_class(base) && self.ancestors(derived)?.contains(&base)
            }
            ("__is_constructible", &[ty, ref arguments @ ..]) => {
                let values: Vec<_> = arguments
                    .iter()
                    .map(|&argument| {
                        self.terms.intern(Kind::Cast(CastKind::Static), &[argument, argument])
                    })
                    .collect();
                self.seen_from(Viewpoint::Outside, |sema| {
                    sema.is_constructible(ty, &values, false)
                })?
            }
            ("__is_polymorphic", &[ty]) => !self.virtual_functions(ty)?.is_empty(),
            ("__is_empty", &[ty]) => {
                self.is_class(ty)
                    && self.virtual_functions(ty)?.is_empty()
                    && self
                        .ancestors(ty)?
                        .into_iter()
                        .all(|class| self.fields(class).is_ok_and(|fields| fields.is_empty()))
            }
            ("__is_trivially_copyable" | "__is_trivial", &[ty]) => self.is_trivial(ty)?,
            _ => return self.ill_formed(format!("`{name}` does not take these types")),
        };
        Ok(self.terms.boolean(holds))
    }

    fn is_trivial(&mut self, ty: Term) -> Result<bool> {
        let ty = self.unqualified(ty);
        if !self.is_class(ty) {
            return Ok(self.reference_kind(ty).is_none()
                && !self.is_function(ty)
                && !self.is_void(ty));
        }
        let (definition, _) = self.definition(ty)?;
        if !self.is_plain_aggregate(ty)?
            || !self.declared_in(definition, Name::Destructor).is_empty()
        {
            return self.unsupported("telling whether a class with special members is trivial");
        }
        self.fields(ty)?.into_iter().try_fold(true, |all, (_, field)| {
            Ok(all && self.nested(|sema| sema.is_trivial(field))?)
        })
    }

    pub(super) fn intrinsic_template(&mut self, entity: Term) -> Result<Term> {
        if self.terms.is_dependent(entity) {
            return Ok(entity);
        }
        match *self.arguments_of(entity).unwrap_or_default() {
            [sequence, ty, count] => {
                let count = self.integer_value(count)?;
                if count > 1 << 16 {
                    return self.unsupported("an integer sequence longer than 65,536");
                }
                let mut arguments = vec![ty];
                arguments
                    .extend((0..count).map(|index| self.terms.intern(Kind::Integer(index), &[ty])));
                self.specialize(sequence, &arguments)
            }
            [index, pack] => {
                let index = usize::try_from(self.integer_value(index)?).unwrap_or(usize::MAX);
                self.terms
                    .part(pack, index)
                    .map_or_else(|| self.ill_formed("the index is past the end of the pack"), Ok)
            }
            _ => Ok(entity),
        }
    }
}
