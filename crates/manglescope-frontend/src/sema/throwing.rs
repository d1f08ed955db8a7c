//! Whether an expression is potentially throwing ([except.spec]), which `noexcept(…)` asks.

use manglescope_symbols::model::{CastKind, Keyword, Operator};

use super::construction::Initialization;
use super::overload::Resolution;
use super::{Sema, Special};
use crate::declaration::{Exceptions, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Name, Term};

impl Sema<'_> {
    pub(super) fn may_throw(&mut self, expression: Term) -> Result<bool> {
        self.nested(|sema| match sema.resolve(expression)? {
            Resolution::Rewritten(meaning) => sema.may_throw(meaning),
            Resolution::Call { function, object, arguments } => Ok(sema
                .call_may_throw(function, &arguments)?
                || sema.result_may_throw(function)?
                || sema.any_of(object.as_slice(), |sema, &object| sema.may_throw(object))?),
            Resolution::BuiltIn => sema.built_in_may_throw(expression),
        })
    }

    fn built_in_may_throw(&mut self, expression: Term) -> Result<bool> {
        let operands = match self.terms.form(expression) {
            Form::Keyword { keyword, .. } => return Ok(keyword == Keyword::Throw),
            Form::New { placement, .. } if placement.is_empty() => return Ok(true),
            Form::New { .. } => return self.unsupported("`noexcept` of a placement `new`"),
            Form::Cast { ty, operand, .. } if ty == operand => return Ok(false),
            Form::Cast { kind: CastKind::Dynamic, ty, .. } if self.is_reference(ty) => {
                return Ok(true);
            }
            Form::Cast { ty, operand, .. } => return self.temporary_may_throw(ty, operand),
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.initializer_in(braced, &arguments);
                return self.temporary_may_throw(ty, initializer);
            }
            Form::Call { callee, arguments, .. } if !self.is_destructor_name(callee) => {
                let pointer = self.value_type(callee)?;
                if self.type_may_throw(self.pointee(pointer).unwrap_or(pointer))? {
                    return Ok(true);
                }
                [&[callee], &arguments[..]].concat()
            }
            Form::Prefix { operand, .. } | Form::Postfix { operand, .. } => vec![operand],
            Form::Delete { operand, .. } => {
                let class = self.value_type(operand).map(|ty| self.class_behind(ty))?;
                if self.destruction_may_throw(class)? {
                    return Ok(true);
                }
                vec![operand]
            }
            Form::Binary { left, right, .. } => vec![left, right],
            Form::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
            _ => Vec::new(),
        };
        self.any_of(&operands, |sema, &operand| sema.may_throw(operand))
    }

    /// Whether making an object may throw, or destroying it again.
    pub(super) fn temporary_may_throw(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        Ok(self.initializer_may_throw(ty, initializer)? || self.destruction_may_throw(ty)?)
    }

    fn result_may_throw(&mut self, function: Term) -> Result<bool> {
        let ty = self.deduced_type(function)?;
        self.destruction_may_throw(self.result_of(ty))
    }

    fn destruction_may_throw(&mut self, ty: Term) -> Result<bool> {
        let class = self.innermost_element(ty);
        if let Some(&known) = self.cache.throwing_classes.get(&class) {
            return Ok(known);
        }
        let Some(destructor) = self.destructor(class)? else { return Ok(false) };
        let may_throw = self.nested(|sema| sema.function_may_throw(destructor))?;
        self.cache.throwing_classes.insert(class, may_throw);
        Ok(may_throw)
    }

    /// Whether a defaulted default constructor may throw in a default member initializer.
    fn member_initializers_may_throw(&mut self, class: Term) -> Result<bool> {
        let subobjects = self.subobjects(class, Name::Constructor)?;
        self.any_of(&subobjects, |sema, part| match sema.initial_expression(part.name)? {
            Some(value) => sema.initializer_may_throw(part.ty, value),
            None if part.has_initializer => sema.unknown_exceptions(part.name),
            None => Ok(false),
        })
    }

    pub fn initializer_may_throw(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        self.nested(|sema| match sema.initialization(ty, initializer)? {
            Initialization::Address(_) => Ok(false),
            Initialization::From(value) => sema.initializer_may_throw(ty, value),
            Initialization::Call { function, arguments } => {
                let converts = sema.name_of(function) == Some(Name::Conversion);
                Ok(sema.call_may_throw(function, &arguments)?
                    || converts && sema.may_throw(initializer)?)
            }
            Initialization::Aggregate(elements) => {
                sema.any_of(&elements, |sema, element| match sema.element_initializer(element)? {
                    Some(value) => sema.initializer_may_throw(element.ty, value),
                    None => sema.unknown_exceptions(element.name),
                })
            }
            Initialization::Closure => {
                let copies = sema.copies(ty)?;
                sema.any_of(&copies, |sema, copy| sema.initializer_may_throw(copy.ty, copy.value))
            }
            Initialization::List { element } => {
                let items = sema.terms.parts(initializer);
                sema.any_of(&items, |sema, &item| sema.initializer_may_throw(element, item))
            }
            Initialization::Direct => sema.may_throw(initializer),
        })
    }

    fn call_may_throw(&mut self, function: Term, arguments: &[Term]) -> Result<bool> {
        if self.function_may_throw(function)? {
            return Ok(true);
        }
        let ty = self.declared_type(function)?;
        let parameters = self.parameters_of(ty);
        let first = usize::from(self.has_explicit_object(ty));
        for (index, &parameter) in parameters.iter().enumerate().skip(first) {
            let default =
                self.function_of(function).and_then(|declared| declared.default_argument(index));
            let argument = match (arguments.get(index - first), default) {
                (Some(&argument), _) => argument,
                (None, Some(default)) => self.substitute_within(default, function)?, // The library's default arguments are not read, and throw nothing.
                (None, None) if self.has_origin(function, Origin::Library) => continue,
                (None, None) => return self.unknown_exceptions(function),
            };
            let parameter = self.decay(parameter);
            if self.temporary_may_throw(parameter, argument)? {
                return Ok(true);
            }
        }
        let variadic = arguments.get(parameters.len() - first..).unwrap_or_default();
        self.any_of(variadic, |sema, &argument| sema.may_throw(argument))
    }

    fn function_may_throw(&mut self, function: Term) -> Result<bool> {
        let Some(declared) = self.function_of(function) else { return Ok(true) };
        let (exceptions, pattern) = (declared.exceptions, declared.ty);
        let class = self.home_of(function);
        match exceptions {
            Exceptions::Stated => {
                let ty = self.substitute_within(pattern, function)?;
                self.type_may_throw(ty)
            }
            // Even one that the source defines takes after the destructors of the bases and fields.
            Exceptions::Unstated if self.name_of(function) == Some(Name::Destructor) => {
                let subobjects = self.subobjects(class, Name::Destructor)?;
                self.any_of(&subobjects, |sema, part| sema.destruction_may_throw(part.ty))
            }
            Exceptions::Unstated
                if matches!(
                    self.name_of(function),
                    Some(Name::Operator(Operator::Delete | Operator::DeleteArray))
                ) =>
            {
                Ok(false)
            }
            Exceptions::Unstated if self.has_unknown_members(class)? => {
                self.unknown_exceptions(function)
            }
            Exceptions::Unstated if self.defaulted(function).is_from_the_start() => {
                if self.special_kind(function)? == Some(Special::DefaultConstructor)
                    && self.member_initializers_may_throw(class)?
                {
                    return Ok(true);
                }
                let calls = self.synthesis(function)?.calls.clone();
                self.any_of(&calls, |sema, &call| sema.nested(|sema| sema.function_may_throw(call)))
            }
            Exceptions::Unstated => Ok(true),
            Exceptions::NotUnderstood => self.unknown_exceptions(function),
        }
    }

    fn unknown_exceptions(&self, function: Term) -> Result<bool> {
        self.unsupported(format!("telling whether `{}` may throw", self.describe(function)))
    }

    fn type_may_throw(&mut self, ty: Term) -> Result<bool> {
        match self.prototype(ty) {
            Some(prototype) => self.is_true(prototype.noexcept).map(|never| !never),
            None => Ok(true),
        }
    }
}
