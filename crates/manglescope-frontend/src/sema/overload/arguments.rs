//! Deducing template arguments from a call ([temp.deduct.call]) or a conversion
//! ([temp.deduct.conv]).

use manglescope_symbols::model::{Operator, PointerKind};

use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::sema::Sema;
use crate::sema::deduce::{Deduction, FunctionTemplate};
use crate::term::{Kind, Term};

impl Sema<'_> {
    /// The specialization, and for each argument whether its parameter's type was deduced from it.
    pub(super) fn deduce_from_call(
        &mut self,
        function: Term,
        template: &FunctionTemplate,
        explicit: Option<Term>,
        arguments: &[Term],
    ) -> Result<(Term, Vec<bool>)> {
        let written = self.terms.items(explicit);
        let mut deduction = self.begin_with_explicit(&template.head, &written)?;
        let parameters = self.parameters_of(template.pattern);
        self.deduce_each(&parameters, arguments, &mut deduction, Self::deduce_from_expression)?;
        let mut must_match = Vec::new();
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            if self.pattern_of(parameter).is_some() {
                break;
            }
            must_match.push(
                self.has_own_type(argument)
                    && self.is_deducible(&template.head, parameter, explicit)?,
            );
        }
        Ok((self.finish_function(function, &template.head, deduction)?, must_match))
    }

    fn deduce_from_expression(
        &mut self,
        parameter: Term,
        argument: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        if let Form::Braced(items) = self.terms.form(argument) {
            return self.deduce_from_list(parameter, &items, deduction);
        }
        if self.overload_set(argument).is_some() {
            return self.deduce_from_overloads(parameter, argument, deduction);
        }
        let ty = self.type_of(argument)?;
        self.deduce_from_argument(parameter, ty, deduction)
    }

    /// Only an `initializer_list` or an array learns anything from a braced list.
    fn deduce_from_list(
        &mut self,
        parameter: Term,
        items: &[Term],
        deduction: &mut Deduction,
    ) -> Result<()> {
        let object = self.without_cvref(parameter);
        let element = match self.terms.form(object) {
            Form::Array { element, length } if !items.is_empty() => {
                if let Some(length) = length {
                    let count = self.size_value(items.len() as i128);
                    self.deduce(length, count, deduction)?;
                }
                Some(element)
            }
            _ => self.initializer_list_element(object),
        };
        let Some(element) = element else { return Ok(()) };
        items.iter().try_for_each(|&item| {
            self.nested(|sema| sema.deduce_from_expression(element, item, deduction))
        })
    }

    /// A set of overloads counts only if it holds no template and just one of them fits.
    fn deduce_from_overloads(
        &mut self,
        parameter: Term,
        argument: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        let Some(set) = self.overload_set(argument) else { return Ok(()) };
        let functions = match set.explicit {
            Some(_) => self.only_overload(set.name).if_well_formed()?.into_iter().collect(),
            None if set.functions.iter().any(|&one| self.is_template_name(one)) => Vec::new(),
            None => set.functions.to_vec(),
        };
        let mut fitting = Vec::new();
        for mut value in functions {
            if set.takes_address {
                value = self.terms.prefix(Operator::AddressOf, value);
            }
            let ty = self.type_of(value)?;
            let mut trial = deduction.unfilled();
            self.deduce_from_argument(parameter, ty, &mut trial)?;
            let wanted = self.substitute(parameter, &trial.bindings()).if_well_formed()?;
            if let Some(wanted) = wanted.filter(|&wanted| !self.terms.is_dependent(wanted))
                && self.converts(ty, wanted)?
            {
                fitting.push(ty);
            }
        }
        match fitting[..] {
            [only] => self.deduce_from_argument(parameter, only, deduction),
            _ => Ok(()),
        }
    }

    /// Deduces from an argument's type, which is a reference if it is not a temporary.
    pub(crate) fn deduce_from_argument(
        &mut self,
        parameter: Term,
        argument: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        let (pattern, object) = (self.referent(parameter), self.referent(argument));
        let forwards = self.reference_kind(parameter) == Some(PointerKind::RvalueReference)
            && matches!(self.terms.kind(pattern), Kind::TypeParameter(_) | Kind::Auto { .. });
        let (mut pattern, mut actual) = match self.reference_kind(parameter) {
            Some(_) if forwards && self.is_lvalue(argument) => (pattern, argument),
            Some(_) if self.is_function(object) => (self.unqualified(pattern), object),
            Some(_) => (pattern, object),
            None => (self.decay(pattern), self.decay(object)),
        };
        // An `auto` keeps a function's parameters as they were written, which MSVC records.
        if !deduction.is_of_auto() {
            actual = self.canonical(actual);
        }
        if let Some((base, derived)) = self.pointee(pattern).zip(self.pointee(actual))
            && self.is_class(base)
            && self.is_class(derived)
        {
            (pattern, actual) = (base, derived);
        }
        let bare = self.unqualified(pattern);
        if self.is_class(bare) && self.is_class(actual) && self.terms.is_dependent(bare) {
            actual = self.matching_base(bare, actual, deduction)?.unwrap_or(actual);
        }
        self.deduce(pattern, actual, deduction)
    }

    /// The nearest of a class and its bases that is a specialization of the form `pattern`.
    fn matching_base(
        &mut self,
        pattern: Term,
        class: Term,
        deduction: &Deduction,
    ) -> Result<Option<Term>> {
        let mut family = self.ancestors(class)?;
        family.retain(|&base| self.decl_of(base) == self.decl_of(pattern));
        if family.len() > 1 {
            for &base in &family {
                let mut trial = deduction.unfilled();
                self.deduce(pattern, base, &mut trial)?;
                if self.substitute(pattern, &trial.bindings()).if_well_formed()? == Some(base) {
                    return Ok(Some(base));
                }
            }
        }
        Ok(family.first().copied())
    }

    /// The specialization of a conversion template that gives a `to`.
    pub(crate) fn deduce_conversion(&mut self, function: Term, to: Term) -> Result<Term> {
        let Some(template) = self.function_template(function)? else { return Ok(function) };
        let result = self.result_of(template.pattern);
        let (mut pattern, mut actual) = (self.referent(result), self.referent(to));
        if !self.is_reference(result) || !self.is_reference(to) {
            (pattern, actual) = (self.unqualified(pattern), self.unqualified(actual));
        }
        let actual = self.canonical(actual);
        let mut deduction = self.begin_deduction(&template.head);
        self.deduce(pattern, actual, &mut deduction)?;
        self.finish_function(function, &template.head, deduction)
    }
}
