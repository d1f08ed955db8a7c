//! The temporaries that live as long as a variable ([class.temporary]), each of which has a symbol.

use manglescope_symbols::model::Operator;

use super::Sema;
use super::construction::Initialization;
use super::overload::Resolution;
use crate::declaration::Initializer;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};

impl Sema<'_> {
    /// Their types, with each before those inside it, which is the order of their numbers.
    pub fn extended_temporaries(&mut self, variable: Term) -> Result<Vec<Term>> {
        let mut found = Vec::new();
        if let Some(Initializer::Value(value)) = self.initializer_of(variable)? {
            self.within(variable, |sema| {
                let ty = sema.deduced_type(variable)?;
                let value = sema.substitute_within(value, variable)?;
                sema.extend(ty, value, &mut found)
            })
            .if_understood()?;
        }
        Ok(found)
    }

    /// Adds those that initializing a `ty` keeps alive.
    fn extend(&mut self, ty: Term, initializer: Term, found: &mut Vec<Term>) -> Result<()> {
        let object = self.innermost_element(self.referent(ty));
        if !self.is_reference(ty) && !self.is_class(object) {
            return Ok(());
        }
        self.nested(|sema| {
            let object = sema.referent(ty);
            let is_reference = sema.is_reference(ty);
            match sema.initialization(ty, initializer)? {
                Initialization::From(value) => sema.extend(ty, value, found),
                Initialization::Address(_) => Ok(()),
                Initialization::Direct if is_reference && sema.has_own_type(initializer) => {
                    sema.bind_reference(object, initializer, found)
                }
                Initialization::Call { function, .. } if is_reference => {
                    let result = sema.declared_type(function).map(|ty| sema.result_of(ty))?;
                    found.extend(sema.reference_kind(result).is_none().then_some(object));
                    Ok(())
                }
                _ if is_reference => {
                    found.push(object);
                    sema.extend(object, initializer, found)
                }
                Initialization::Direct => sema.extend_inside(initializer, found),
                Initialization::Call { .. } | Initialization::Closure => Ok(()),
                Initialization::List { element } => {
                    let items = sema.terms.parts(initializer);
                    found.extend((!items.is_empty()).then_some(element));
                    items.iter().try_for_each(|&item| sema.extend(element, item, found))
                }
                Initialization::Aggregate(elements) => elements.iter().try_for_each(|element| {
                    let Some(value) = sema.element_initializer(element)? else { return Ok(()) };
                    sema.extend(element.ty, value, found)
                }),
            }
        })
    }

    fn bind_reference(&mut self, referent: Term, value: Term, found: &mut Vec<Term>) -> Result<()> {
        let given = self.type_of(value)?;
        let is_related = self.is_reference_related(self.referent(given), referent)?;
        if is_related && !self.is_bit_field(value)? {
            return self.extend_behind(value, found);
        }
        found.push(referent);
        Ok(())
    }

    /// Adds the temporary that an expression is, or is a part of.
    fn extend_behind(&mut self, expression: Term, found: &mut Vec<Term>) -> Result<()> {
        let ty = self.type_of(expression)?;
        if !self.is_reference(ty) {
            found.push(ty);
            return self.extend_inside(expression, found);
        }
        let is_built_in = matches!(self.resolve(expression)?, Resolution::BuiltIn);
        let inner = match self.terms.form(expression) {
            Form::Cast { ty, operand, .. } if ty != operand => {
                return self.extend(ty, operand, found);
            }
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.initializer_in(braced, &arguments);
                return self.extend(ty, initializer, found);
            }
            Form::Binary { operator: Operator::Comma, right, .. } if is_built_in => vec![right],
            Form::Binary { operator: Operator::DotStar, left, .. } => vec![left],
            Form::Binary { operator: Operator::Dot, left, right } => {
                let (_, member) = self.accessed_member(Operator::Dot, left, right)?;
                let is_part = self.is_field(member)
                    && self.declared_type(member).map(|ty| !self.is_reference(ty))?;
                Vec::from_iter(is_part.then_some(left))
            }
            Form::Binary { operator: Operator::Subscript, left, .. } if is_built_in => {
                let whole = self.type_of(left)?;
                let is_array =
                    matches!(self.terms.kind(self.referent(whole)), Kind::Array | Kind::Vector(_));
                Vec::from_iter(is_array.then_some(left))
            }
            Form::Conditional { then, otherwise, .. } => vec![then, otherwise],
            _ => Vec::new(),
        };
        inner.into_iter().try_for_each(|inner| self.nested(|sema| sema.extend_behind(inner, found)))
    }

    /// Adds those that the references inside a temporary aggregate bind.
    fn extend_inside(&mut self, value: Term, found: &mut Vec<Term>) -> Result<()> {
        match self.terms.form(value) {
            Form::Construct { ty, arguments, braced: true } => {
                let list = self.terms.braced(&arguments);
                self.extend(ty, list, found)
            }
            _ => Ok(()),
        }
    }
}
