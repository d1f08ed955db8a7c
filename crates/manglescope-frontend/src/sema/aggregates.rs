//! Aggregate initialization ([dcl.init.aggr]): which item of a list goes to which element.

use manglescope_symbols::model::Access;

use super::Sema;
use super::overload::Allowed;
use crate::declaration::{Class, DeclId, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Atom, Kind, Name, Term};

/// A base, a field or an array's element, with its initializer.
pub(crate) struct Element {
    /// The field, or else the element's type.
    pub name: Term,
    pub ty: Term,
    /// Nothing where the field's own initializer applies. Elided braces are put back, and all the
    /// elements that an array leaves out stand as one with an empty list.
    pub value: Option<Term>,
}

impl Sema<'_> {
    pub fn is_aggregate(&mut self, ty: Term) -> Result<bool> {
        if !self.is_class(ty) {
            return Ok(self.is_array(ty));
        }
        let ty = self.unqualified(ty);
        let definition = self.defining_decl(ty)?;
        let decl = &self.decls[definition];
        let is_plain = |class: &Class| {
            class.defined
                && class.inherits.is_empty()
                && class.closure.is_none()
                && class.bases.iter().all(|base| base.access == Access::Public)
        };
        let is_public =
            |&id: &DeclId| !self.decls[id].is_field() || self.decls[id].access == Access::Public;
        Ok(decl.origin == Origin::Source
            && decl.class().is_some_and(is_plain)
            && decl.members.iter().all(is_public)
            && self.declared_in(definition, Name::Constructor).is_empty()
            && !self.is_dynamic(ty)?)
    }

    pub(super) fn aggregate_elements(&mut self, ty: Term, items: &[Term]) -> Result<Vec<Element>> {
        let mut rest = items;
        let elements = self.take_elements(ty, &mut rest)?;
        if !rest.is_empty() {
            return self
                .ill_formed(format!("these initializers do not fit `{}`", self.describe(ty)));
        }
        Ok(elements)
    }

    /// What the list gives an element, or else its default member initializer if that is understood.
    pub(super) fn element_initializer(&mut self, element: &Element) -> Result<Option<Term>> {
        match element.value {
            Some(value) => Ok(Some(value)),
            None => self.initial_expression(element.name),
        }
    }

    pub(super) fn fits_aggregate(&mut self, ty: Term, items: &[Term]) -> Result<bool> {
        let elements = self.aggregate_elements(ty, items)?;
        self.are_convertible(&elements)
    }

    pub(super) fn are_convertible(&mut self, elements: &[Element]) -> Result<bool> {
        for element in elements {
            let Some(value) = element.value else { continue };
            let fits = self.is_string_for(element.ty, value)
                || self.is_convertible(value, element.ty, Allowed::Implicit)?;
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes as many items as the aggregate has room for.
    fn take_elements(&mut self, ty: Term, items: &mut &[Term]) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        let empty = self.terms.braced(&[]);
        if let Form::Array { element, length } = self.terms.form(ty) {
            let length = length.map(|length| self.integer_value(length)).transpose()?;
            let has_room = |count: usize| length.is_none_or(|length| (count as i128) < length);
            while has_room(elements.len()) && !items.is_empty() {
                let value = Some(self.take_value(element, items)?);
                elements.push(Element { name: element, ty: element, value });
            }
            if length.is_some() && has_room(elements.len()) {
                elements.push(Element { name: element, ty: element, value: Some(empty) });
            }
            return Ok(elements);
        }
        let is_union = self.is_union(ty);
        let subobjects = self.subobjects(ty, Name::Constructor)?;
        let has_default = subobjects.iter().any(|part| part.has_initializer);
        for subobject in subobjects {
            let value = match items.first().map(|&first| self.terms.form(first)) {
                Some(Form::Designated { field, value })
                    if self.name_of(subobject.name) == Some(Name::Identifier(field)) =>
                {
                    *items = &items[1..];
                    Some(value)
                }
                Some(Form::Designated { field, .. })
                    if self.is_anonymous_with(subobject.name, subobject.ty, field)? =>
                {
                    Some(self.take_inner(subobject.ty, items)?)
                }
                Some(Form::Designated { .. }) if is_union => continue,
                None if is_union && has_default && !subobject.has_initializer => continue,
                Some(Form::Designated { .. }) | None => {
                    (!subobject.has_initializer).then_some(empty)
                }
                Some(_) => Some(self.take_value(subobject.ty, items)?),
            };
            elements.push(Element { name: subobject.name, ty: subobject.ty, value });
            if is_union {
                break;
            }
        }
        Ok(elements)
    }

    fn is_anonymous_with(&mut self, field: Term, ty: Term, name: Atom) -> Result<bool> {
        Ok(self.name_of(field) == Some(Name::Unnamed)
            && !self.lookup(ty, Name::Identifier(name), super::Wanted::Anything)?.is_empty())
    }

    /// The next item, or as many as an inner aggregate takes whose braces are left out.
    fn take_value(&mut self, ty: Term, items: &mut &[Term]) -> Result<Term> {
        self.spend(1)?;
        let first = items[0];
        let inner = self.unqualified(ty);
        let lacks_braces = self.terms.kind(first) != Kind::Braced
            && self.is_aggregate(inner)?
            && !self.is_string_for(inner, first)
            && (self.is_array(inner) || !self.is_convertible(first, inner, Allowed::Implicit)?);
        if lacks_braces {
            return self.take_inner(inner, items);
        }
        *items = &items[1..];
        Ok(first)
    }

    fn take_inner(&mut self, ty: Term, items: &mut &[Term]) -> Result<Term> {
        let before = *items;
        self.nested(|sema| sema.take_elements(ty, items))?;
        if items.len() == before.len() {
            return self.ill_formed(format!("`{}` takes no initializer", self.describe(ty)));
        }
        Ok(self.terms.braced(&before[..before.len() - items.len()]))
    }

    pub(super) fn is_string_for(&self, array: Term, initializer: Term) -> bool {
        let Form::Array { element, .. } = self.terms.form(array) else { return false };
        self.terms.kind(initializer) == Kind::String && self.builtin_of(element).is_some()
    }
}
