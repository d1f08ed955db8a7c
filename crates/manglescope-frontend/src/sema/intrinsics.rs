//! The traits and templates that compilers build in, on which the standard library rests.

use manglescope_symbols::model::{Builtin, Operator, PointerKind};

use super::enumerations::ENUMERATOR_WITHIN;
use super::overload::Resolution;
use super::transforms::{SHAPES, TRANSFORMS};
use super::{Initialization, Sema, Special};
use crate::failure::{Recover, Result};
use crate::term::{Atom, Kind, Name, Term};

const PREDICATES: [&str; 28] = [
    "__is_same",
    "__is_same_as",
    "__is_base_of",
    "__is_class",
    "__is_enum",
    "__is_union",
    "__is_function",
    "__is_convertible",
    "__is_convertible_to",
    "__is_constructible",
    "__is_nothrow_constructible",
    "__is_trivially_constructible",
    "__is_assignable",
    "__is_nothrow_assignable",
    "__is_trivially_assignable",
    "__is_destructible",
    "__is_trivially_destructible",
    "__has_trivial_destructor",
    "__has_virtual_destructor",
    "__is_empty",
    "__is_polymorphic",
    "__is_abstract",
    "__is_aggregate",
    "__is_trivially_copyable",
    "__is_trivial",
    "__is_standard_layout",
    "__is_member_pointer",
    "__is_scoped_enum",
];

pub(crate) fn is_intrinsic(name: &str) -> bool {
    name.starts_with("__")
        && (PREDICATES.contains(&name)
            || name == "__uuidof"
            || SHAPES.contains(&name)
            || yields_type(name))
}

pub(crate) fn yields_type(name: &str) -> bool {
    name.starts_with("__") && TRANSFORMS.contains(&name)
}

impl Sema<'_> {
    pub(super) fn intrinsic(&mut self, name: Atom, types: &[Term]) -> Result<Term> {
        let name = self.terms[name].to_owned();
        match (name.as_str(), types) {
            (name, &[ty]) if yields_type(name) => self.transform(name, ty),
            (ENUMERATOR_WITHIN, &[enumerator]) => self.value_within(enumerator),
            ("__uuidof", &[ty]) => self.uuid_of(ty),
            ("__alignof__", &[ty]) => {
                // The preferred alignment of a scalar is its size, where the ABI's may be less.
                let layout = self.layout(ty)?;
                let is_scalar = self.builtin_of(ty).is_some();
                let alignment = if is_scalar && layout.size == 8 { 8 } else { layout.alignment };
                Ok(self.size_value(alignment.into()))
            }
            (name, _) => {
                let holds = self.as_outsider(|sema| sema.predicate(name, types))?;
                Ok(self.terms.boolean(holds))
            }
        }
    }

    fn predicate(&mut self, name: &str, types: &[Term]) -> Result<bool> {
        let bare: Vec<_> = types.iter().map(|&ty| self.unqualified(ty)).collect();
        Ok(match (name, types, &bare[..]) {
            (name, &[ty], _) if SHAPES.contains(&name) => self.has_shape(name, ty),
            ("__is_same" | "__is_same_as", &[first, second], _) => self.same(first, second),
            ("__is_enum", _, &[ty]) => self.is_enum(ty),
            ("__is_scoped_enum", _, &[ty]) => self.is_enum(ty) && !self.is_arithmetic(ty)?,
            ("__is_function", _, &[ty]) => self.is_function(ty),
            ("__is_member_pointer", _, &[ty]) => self.is_member_pointer(ty),
            ("__is_class", _, &[ty]) => self.is_class(ty) && !self.is_union(ty),
            ("__is_union", _, &[ty]) => self.is_union(ty),
            ("__is_convertible" | "__is_convertible_to", &[from, to], _) => {
                let value = self.declval(from);
                self.is_void(from) == self.is_void(to)
                    && self.converts(from, to)?
                    && self.can_be_passed(to, value)?
            }
            ("__is_constructible", &[ty, ref arguments @ ..], _) => {
                let initializer = self.arguments_of_types(arguments);
                self.is_constructible_object(ty, initializer)?
            }
            _ if self.any_of(&bare, |sema, &ty| sema.has_unknown_members(sema.referent(ty)))? => {
                return self.unsupported(format!("`{name}` of `{}`", self.describe(types[0])));
            }
            _ => return self.class_predicate(name, types, &bare),
        })
    }

    /// Those that need to know every member.
    fn class_predicate(&mut self, name: &str, types: &[Term], bare: &[Term]) -> Result<bool> {
        Ok(match (name, types, bare) {
            ("__is_base_of", _, &[base, derived]) => {
                self.is_class(base)
                    && !self.is_union(base)
                    && self.ancestors(derived)?.contains(&base)
            }
            ("__is_nothrow_constructible", &[ty, ref arguments @ ..], _) => {
                let initializer = self.arguments_of_types(arguments);
                self.is_constructible_object(ty, initializer)?
                    && !self.temporary_may_throw(ty, initializer)?
            }
            ("__is_trivially_constructible", &[ty, ref arguments @ ..], _) => {
                let initializer = self.arguments_of_types(arguments);
                self.is_constructible_object(ty, initializer)?
                    && self.is_trivial_initialization(ty, initializer)?
                    && !self.has_destructor(ty)?
            }
            (
                "__is_assignable" | "__is_nothrow_assignable" | "__is_trivially_assignable",
                &[_, _],
                _,
            ) => self.assignment_predicate(name, types)?,
            ("__is_destructible", _, &[ty]) => self.is_destructible(ty)?,
            ("__is_trivially_destructible" | "__has_trivial_destructor", _, &[ty]) => {
                self.is_destructible(ty)? && !self.has_destructor(ty)?
            }
            ("__has_virtual_destructor", _, &[ty]) => self.has_virtual_destructor(ty)?,
            ("__is_polymorphic", _, &[ty]) => self.is_polymorphic(ty)?,
            ("__is_abstract", _, &[ty]) => self.is_abstract(ty)?,
            ("__is_aggregate", _, &[ty]) => self.is_aggregate(ty)?,
            ("__is_empty", _, &[ty]) => {
                self.is_class(ty) && !self.is_union(ty) && self.record(ty)?.is_empty
            }
            ("__is_trivially_copyable", _, &[ty]) => self.is_trivial(ty, false)?,
            ("__is_trivial", _, &[ty]) => self.is_trivial(ty, true)?,
            ("__is_standard_layout", _, &[ty]) => self.is_standard_layout(ty)?,
            _ => return self.ill_formed(format!("`{name}` does not take these types")),
        })
    }

    /// [class.prop]
    fn is_standard_layout(&mut self, ty: Term) -> Result<bool> {
        let class = self.innermost_element(ty);
        if !self.is_class(class) {
            return self.is_trivial(ty, true);
        }
        let ancestors = self.ancestors(class)?;
        let mut with_data = 0;
        // With more bases, it would matter whether one is repeated.
        if ancestors.len() > 2 {
            return self
                .unsupported(format!("whether `{}` has standard layout", self.describe(class)));
        }
        for &ancestor in ancestors.iter() {
            let fields = self.fields(ancestor)?;
            let Some(&(first, first_type)) = fields.first() else { continue };
            with_data += 1;
            let first_class = self.innermost_element(first_type);
            if ancestors.contains(&first_class)
                || fields.iter().any(|&(id, _)| self.decls[id].access != self.decls[first].access)
                || self.any_of(&fields, |sema, &(_, ty)| {
                    Ok(!sema.nested(|sema| sema.is_standard_layout(ty))?)
                })?
            {
                return Ok(false);
            }
        }
        Ok(with_data < 2 && !self.is_dynamic(class)?)
    }

    /// As `std::declval<T>()`.
    fn declval(&mut self, ty: Term) -> Term {
        let moved = self.pointer(ty, PointerKind::RvalueReference);
        self.value_of_type(moved.unwrap_or(ty))
    }

    fn arguments_of_types(&mut self, types: &[Term]) -> Term {
        let values: Vec<_> = types.iter().map(|&ty| self.declval(ty)).collect();
        self.terms.list(&values)
    }

    fn is_constructible_object(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        Ok(self.is_destructible(ty)?
            && !self.is_abstract(ty)?
            && self.is_constructible(ty, initializer)?)
    }

    pub(super) fn is_destructible(&mut self, ty: Term) -> Result<bool> {
        let element = self.innermost_element(ty);
        if !self.is_class(element) || self.has_unknown_members(element)? {
            let is_unbounded = self.is_array(ty) && self.layout(ty).is_err();
            return Ok(!self.is_void(ty) && !self.is_function(ty) && !is_unbounded);
        }
        Ok(self.destructor(element)?.is_some_and(|destructor| !self.is_hidden(destructor)))
    }

    fn is_trivial_initialization(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        match self.initialization(ty, initializer)? {
            Initialization::Call { function, .. } => self.is_trivial_member(function),
            Initialization::From(value) => self.is_trivial_initialization(ty, value),
            Initialization::Aggregate(elements) => {
                Ok(!self.any_of(&elements, |sema, element| {
                    let Some(value) = element.value else { return Ok(true) };
                    sema.is_trivial_initialization(element.ty, value).map(|is_trivial| !is_trivial)
                })?)
            }
            _ => Ok(true),
        }
    }

    fn assignment_predicate(&mut self, name: &str, types: &[Term]) -> Result<bool> {
        let operands = self.arguments_of_types(types);
        let assignment =
            self.terms.intern(Kind::Binary(Operator::Assign), &self.terms.parts(operands));
        if self.type_of(assignment).if_well_formed()?.is_none() {
            return Ok(false);
        }
        Ok(match (name, self.resolve(assignment)?) {
            ("__is_nothrow_assignable", _) => !self.may_throw(assignment)?,
            ("__is_trivially_assignable", Resolution::Call { function, .. }) => {
                self.is_trivial_member(function)?
            }
            _ => true,
        })
    }

    /// Whether every special member that is not deleted is trivial ([class.prop]).
    fn is_trivial(&mut self, ty: Term, needs_default: bool) -> Result<bool> {
        let class = self.innermost_element(ty);
        if !self.is_class(class) {
            let is_void = self.builtin_of(class) == Some(Builtin::Void);
            return Ok(!self.is_reference(class) && !self.is_function(class) && !is_void);
        }
        let mut has_default = false;
        for name in [Name::Constructor, Name::Operator(Operator::Assign), Name::Destructor] {
            for member in self.members_named(class, name)? {
                let Some(kind) = self.special_kind(member)? else { continue };
                let is_default = kind == Special::DefaultConstructor;
                if (needs_default || !is_default) && !self.is_deleted(member)? {
                    if !self.is_trivial_member(member)? {
                        return Ok(false);
                    }
                    has_default |= is_default;
                }
            }
        }
        Ok(has_default || !needs_default)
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
