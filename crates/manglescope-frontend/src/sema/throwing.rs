//! Whether an expression is potentially throwing ([except.spec]), which `noexcept(…)` asks.

use manglescope_symbols::model::{CastKind, Keyword};

use super::Sema;
use super::construction::Initialization;
use super::overload::Resolution;
use crate::declaration::Exceptions;
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Name, Term};

impl Sema<'_> {
    pub(super) fn may_throw(&mut self, expression: Term) -> Result<bool> {
        self.nested(|sema| match sema.resolve(expression)? {
            Resolution::Rewritten(meaning) => sema.may_throw(meaning),
            Resolution::Call { function, object, arguments } => Ok(sema
                .call_may_throw(function, &arguments)?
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
            Form::Cast { ty, operand, .. } => return self.initializer_may_throw(ty, operand),
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.initializer_in(braced, &arguments);
                return self.initializer_may_throw(ty, initializer);
            }
            Form::Call { callee, arguments, .. } if !self.is_destructor_name(callee) => {
                let pointer = self.value_type(callee)?;
                if self.type_may_throw(self.pointee(pointer).unwrap_or(pointer))? {
                    return Ok(true);
                }
                [&[callee], &arguments[..]].concat()
            }
            Form::Prefix { operand, .. }
            | Form::Postfix { operand, .. }
            | Form::Delete { operand, .. } => vec![operand],
            Form::Binary { left, right, .. } => vec![left, right],
            Form::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
            _ => Vec::new(),
        };
        self.any_of(&operands, |sema, &operand| sema.may_throw(operand))
    }

    pub fn initializer_may_throw(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        self.nested(|sema| match sema.initialization(ty, initializer)? {
            Initialization::Address(_) => Ok(false),
            Initialization::From(value) => sema.initializer_may_throw(ty, value),
            Initialization::Call { function, arguments } => {
                sema.call_may_throw(function, &arguments)
            }
            Initialization::Aggregate(elements) => {
                sema.any_of(&elements, |sema, element| match element.value {
                    Some(value) => sema.initializer_may_throw(element.ty, value),
                    None => sema.unsupported("`noexcept` of a default member initializer"),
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
        let pairs: Vec<_> = self.parameters_of(ty).into_iter().zip(arguments.to_vec()).collect();
        self.any_of(&pairs, |sema, &(parameter, argument)| {
            let parameter = sema.decay(parameter);
            sema.initializer_may_throw(parameter, argument)
        })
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
            Exceptions::Unstated if self.name_of(function) == Some(Name::Destructor) => Ok(false),
            Exceptions::Unstated if self.has_unknown_members(class)? => {
                self.unknown_exceptions(function)
            }
            Exceptions::Unstated if self.defaulted(function).is_from_the_start() => {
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
