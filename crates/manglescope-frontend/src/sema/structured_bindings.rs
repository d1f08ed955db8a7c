//! What the names of a structured binding stand for ([dcl.struct.bind]).

use manglescope_symbols::model::{CastKind, Operator, PointerKind};

use super::Sema;
use crate::declaration::Origin;
use crate::failure::Result;
use crate::term::Term;

impl Sema<'_> {
    /// The expression for one name, where `variable` is the unnamed one that holds the object.
    pub fn binding_expression(&mut self, variable: Term, index: usize) -> Result<Term> {
        let declared = self.deduced_type(variable)?;
        let object = self.referent(declared);
        let position = self.size_value(index as i128);
        if self.is_array(object) {
            return Ok(self.terms.binary(Operator::Subscript, variable, position));
        }
        if self.is_tuple_like(object)? {
            return self.tuple_element(variable, declared, position);
        }
        for class in self.ancestors(object)? {
            if let Some(&(id, _)) = self.fields(class)?.get(index) {
                let field = self.denoted(id, class)?;
                return Ok(self.terms.binary(Operator::Dot, variable, field));
            }
        }
        self.unsupported(format!("a structured binding of `{}`", self.describe(object)))
    }

    /// The reference that a name is, where the source's `tuple_element` gives its type.
    pub(super) fn binding_type(&mut self, variable: Term, index: usize) -> Result<Option<Term>> {
        let object = self.deduced_type(variable).map(|ty| self.referent(ty))?;
        let in_source = |entity| self.has_origin(entity, Origin::Source);
        if !in_source(self.innermost_element(object)) || !self.is_tuple_like(object)? {
            return Ok(None);
        }
        let Some(element) = self.standard_entity("tuple_element")? else { return Ok(None) };
        let (class, qualifiers, _) = self.split(object);
        let position = self.size_value(index as i128);
        let name = self.terms.name("type");
        let element = self.specialize(element, &[position, class])?;
        let ty = self.member_named(element, name).map(|ty| self.qualify(ty, qualifiers))?;
        let value = self.binding_expression(variable, index)?;
        let is_lvalue = self.type_of(value).map(|ty| self.is_lvalue(ty))?;
        self.pointer(
            ty,
            if is_lvalue { PointerKind::LvalueReference } else { PointerKind::RvalueReference },
        )
        .map(Some)
    }

    /// Whether the names are references of their own, which `get` initializes.
    pub fn is_tuple_like(&mut self, ty: Term) -> Result<bool> {
        let class = self.unqualified(ty);
        let Some(size) = self.standard_entity("tuple_size")?.filter(|_| self.is_class(class))
        else {
            return Ok(false);
        };
        let size = self.specialize(size, &[class])?;
        self.is_complete(size)
    }

    fn tuple_element(&mut self, variable: Term, declared: Term, position: Term) -> Result<Term> {
        let object = self.referent(declared);
        let kind = self.reference_kind(declared).unwrap_or(PointerKind::RvalueReference);
        let passed = self.pointer(object, kind)?;
        let class = self.unqualified(object);
        if self.has_origin(class, Origin::Library) {
            return self.library_element(class, passed, position);
        }
        let value = self.terms.cast(CastKind::Static, passed, variable);
        let get = self.terms.name("get");
        let explicit = self.terms.list(&[position]);
        self.member_or_free_call(value, get, Some(explicit))
    }

    /// The library does not declare `get`. Its tuples have their elements' types as arguments.
    fn library_element(&mut self, class: Term, passed: Term, position: Term) -> Result<Term> {
        let arguments = self.flatten(&self.arguments_of(class).unwrap_or_default());
        let is_array = arguments.last().is_some_and(|&last| self.is_expression(last));
        let index = if is_array { 0 } else { self.integer_value(position)? as usize };
        let Some(&element) = arguments.get(index) else {
            return self.ill_formed("this structured binding has too many names");
        };
        let ty = self.part_of(passed, element)?;
        Ok(self.value_of_type(ty))
    }
}
