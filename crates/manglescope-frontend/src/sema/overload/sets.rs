//! A name of functions that is not called, and so picks one by type alone ([over.over]).

use manglescope_symbols::model::Operator;

use crate::failure::{Recover, Result};
use crate::form::{Form, Parts};
use crate::sema::Sema;
use crate::term::Term;

/// The functions that `f`, `f<int>` or `&f` stands for.
pub(crate) struct OverloadSet {
    /// The expression less any `&`.
    pub name: Term,
    pub functions: Parts,
    /// The list of template arguments after the name.
    pub explicit: Option<Term>,
    pub takes_address: bool,
}

impl Sema<'_> {
    pub fn overload_set(&self, name: Term) -> Option<OverloadSet> {
        Some(match self.terms.form(name) {
            Form::Prefix { operator: Operator::AddressOf, operand } => {
                OverloadSet { takes_address: true, ..self.overload_set(operand)? }
            }
            Form::Spelled { meaning, .. } => OverloadSet { name, ..self.overload_set(meaning)? },
            Form::Apply { template, arguments } => {
                OverloadSet { name, explicit: Some(arguments), ..self.overload_set(template)? }
            }
            Form::Overloads { functions, .. } => {
                OverloadSet { name, functions, explicit: None, takes_address: false }
            }
            _ => return None,
        })
    }

    /// The one function that a name can mean. Any other expression comes back as it is.
    pub fn only_overload(&mut self, name: Term) -> Result<Term> {
        let Some(set) = self.overload_set(name).filter(|set| !set.takes_address) else {
            return Ok(name);
        };
        let written = self.terms.items(set.explicit);
        let mut meanings = Vec::new();
        for &function in set.functions.iter() {
            match self.function_template(function)? {
                Some(template) => meanings.extend(
                    self.begin_with_explicit(&template.head, &written)
                        .and_then(|given| self.finish_function(function, &template.head, given))
                        .if_well_formed()?,
                ),
                None if set.explicit.is_none() => meanings.push(function),
                None => {}
            }
        }
        match meanings[..] {
            [only] => Ok(only),
            _ => self.ill_formed("this name does not stand for exactly one function"),
        }
    }

    /// Picks the overload in `f` or `&f` that has the type that `target` points or refers to.
    pub fn select_overload(&mut self, expression: Term, target: Term) -> Result<Term> {
        let Some(set) = self.overload_set(expression) else { return Ok(expression) };
        let object = self.without_cvref(target);
        let wanted = match self.terms.form(object) {
            Form::Pointer { pointee: wanted, .. } | Form::MemberPointer { member: wanted, .. } => {
                wanted
            }
            _ => object,
        };
        if !self.is_function(wanted) {
            return Ok(expression);
        }
        let function = self.overload_of_type(&set, wanted)?;
        Ok(if set.takes_address {
            self.terms.prefix(Operator::AddressOf, function)
        } else {
            function
        })
    }

    fn overload_of_type(&mut self, set: &OverloadSet, wanted: Term) -> Result<Term> {
        for &function in set.functions.iter() {
            if set.explicit.is_none() && !self.is_template_name(function) {
                let ty = self.deduced_type(function)?;
                if self.signature(ty) == self.signature(wanted) {
                    return Ok(function);
                }
            }
        }
        let explicit = self.terms.items(set.explicit);
        match self.specialization_with_type(&set.functions, &explicit, wanted)? {
            Some(function) => Ok(function),
            None => self.ill_formed("no function of this name has the type that is needed"),
        }
    }
}
