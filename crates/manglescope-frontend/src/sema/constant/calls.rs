//! Running `constexpr` functions.

use manglescope_symbols::limits;
use manglescope_symbols::model::Operator;

use super::memory::{Frame, Place};
use crate::body::Statement;
use crate::declaration::{Class, Initializer, Origin};
use crate::failure::{Cause, Result};
use crate::form::Form;
use crate::sema::{Bindings, Resolution, Sema};
use crate::term::{Kind, Name, Term};

pub(super) struct Call {
    pub function: Term,
    pub object: Option<Place>,
    pub arguments: Vec<Term>,
}

/// How a statement ends.
enum Flow {
    Onward,
    Break,
    Continue,
    Return(Place),
}

/// The function that is running.
struct Running<'b> {
    function: Term,
    bindings: &'b Bindings,
}

impl Sema<'_> {
    /// Where the result is, if an expression calls a function or stands for another expression.
    pub(super) fn resolved_place(&mut self, expression: Term) -> Result<Option<Place>> {
        let may_call = match self.terms.kind(expression) {
            Kind::Prefix(operator) | Kind::Postfix(operator) | Kind::Binary(operator) => {
                let names = [operator.as_name(), Operator::Equal, Operator::Spaceship];
                let counted = if operator.is_comparison() { &names[..] } else { &names[..1] };
                counted.iter().any(|name| self.operators.contains(name))
            }
            Kind::Call { .. } | Kind::Binding(_) | Kind::RangeBound { .. } => true,
            _ => false,
        };
        if !may_call {
            return Ok(None);
        }
        let call = match (self.resolve(expression)?, self.terms.form(expression)) {
            (Resolution::Rewritten(meaning), _) => return self.locate(meaning).map(Some),
            (Resolution::Call { function, .. }, _) if self.is_trivial_member(function)? => {
                return Ok(None);
            }
            (Resolution::Call { function, object, arguments }, _) => {
                self.member_call(function, object, arguments)?
            }
            (Resolution::BuiltIn, Form::Call { callee, arguments, .. }) => {
                let pointer = self.evaluate(callee)?;
                let Form::Address { entity: function, .. } = self.terms.form(pointer) else {
                    return self.unsupported("this call in a constant");
                };
                Call { function, object: None, arguments: arguments.to_vec() }
            }
            (Resolution::BuiltIn, _) => return Ok(None),
        };
        self.call(call).map(Some)
    }

    fn member_call(
        &mut self,
        function: Term,
        object: Option<Term>,
        mut arguments: Vec<Term>,
    ) -> Result<Call> {
        let takes_object = self
            .function_of(function)
            .is_some_and(|function| self.has_explicit_object(function.ty));
        let has_this = self.has_this(function);
        let object = match object {
            Some(object) if takes_object => {
                arguments.insert(0, object);
                None
            }
            _ if !has_this => None,
            Some(object) => Some(self.locate(object)?),
            None => Some(self.this()?),
        };
        Ok(Call { function, object, arguments })
    }

    /// Spends steps on a constant, unless too few would be left for the rest of the source.
    pub(super) fn within_budget(&mut self, steps: usize) -> Result<()> {
        if !self.has_steps_for_constants(steps) || self.memory.frames.len() > limits::CONSTANT_CALLS
        {
            let message = "this constant passes the limit of calls within calls, or of steps for all constants";
            return Cause::Unsupported.at(self.here.clone(), message);
        }
        self.spend(steps)
    }

    pub(super) fn in_frame<T>(
        &mut self,
        frame: Frame,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.memory.frames.push(frame);
        let result = self.as_insider(work);
        self.memory.frames.pop();
        result
    }

    /// Where the result is.
    pub(super) fn call(&mut self, call: Call) -> Result<Place> {
        self.within_budget(1)?;
        let function = call.function;
        if let Some(operator) = self.forwarded_call(function) {
            return self.call_forwarder(call, operator);
        }
        let (definition, bindings) = self.definition(call.function)?;
        let class = self.parent_of(function).unwrap_or(function);
        let decl = &self.decls[definition];
        let name = decl.name;
        let in_source = decl.origin == Origin::Source;
        let captures = self.class_of(class).is_some_and(Class::has_captures);
        let body = match decl.function().map(|function| (function.constant, function.body.clone()))
        {
            Some((true, Some(body))) if !captures => body,
            Some((false, _)) if in_source => {
                return self
                    .ill_formed(format!("`{}` is not `constexpr`", self.describe(function)));
            }
            _ => {
                return self
                    .unsupported(format!("calling `{}` in a constant", self.describe(function)));
            }
        };
        let parameters = self.pass(&call)?;
        let key = self.pure_call(&call, &parameters)?;
        if let Some(&known) = key.and_then(|key| self.cache.values.get(&key)) {
            return Ok(self.allocate(known));
        }
        let this = call.object.map(|object| self.base(object, class)).transpose()?;
        let flow = self.in_frame(Frame { this, parameters, ..Frame::default() }, |sema| {
            if name == Name::Constructor {
                let initializers = sema.member_initializers(function)?;
                sema.initialize_members(class, &initializers)?;
            }
            sema.run_all(&body.statements, &Running { function, bindings: &bindings })
        })?;
        let Flow::Return(result) = flow else {
            let void = self.terms.void();
            let nothing = self.terms.null(void);
            return Ok(self.allocate(nothing));
        };
        if let Some(key) = key {
            self.cache.values.insert(key, self.read(&result)?);
        }
        Ok(result)
    }

    /// A lambda's conversion gives the address of its invoker, which runs the call operator.
    fn call_forwarder(&mut self, call: Call, operator: Term) -> Result<Place> {
        if self.name_of(call.function) != Some(Name::Conversion) {
            return self.call(Call { function: operator, ..call });
        }
        let pointer = self.deduced_type(call.function).map(|ty| self.result_of(ty))?;
        let invoker = self.closure_invoker(call.function)?;
        let address = self.terms.address(pointer, invoker);
        Ok(self.allocate(address))
    }

    fn pass(&mut self, call: &Call) -> Result<Vec<Place>> {
        let ty = self.declared_type(call.function)?;
        let types = self.parameters_of(ty);
        let written = self
            .function_of(call.function)
            .map(|function| self.parameters_of(function.ty))
            .unwrap_or_default();
        if written.iter().rev().skip(1).any(|&parameter| self.pattern_of(parameter).is_some()) {
            return self.unsupported("a constant call with parameters after a pack");
        }
        let mut places = Vec::new();
        for (index, &ty) in types.iter().enumerate() {
            let default = self
                .function_of(call.function)
                .and_then(|function| function.default_argument(index));
            let argument = match (call.arguments.get(index), default) {
                (Some(&argument), _) => argument,
                (None, Some(default)) => self.substitute_within(default, call.function)?,
                (None, None) => return self.unsupported("this default argument in a constant"),
            };
            let ty = self.decay(ty);
            places.push(self.bind(ty, argument)?);
        }
        Ok(places)
    }

    /// A key for a call whose result depends on nothing but numbers.
    fn pure_call(&mut self, call: &Call, parameters: &[Place]) -> Result<Option<Term>> {
        let ty = self.declared_type(call.function)?;
        let by_value = self
            .prototype(ty)
            .is_some_and(|prototype| prototype.parameters.iter().all(|&ty| !self.is_reference(ty)));
        let mut parts =
            parameters.iter().map(|place| self.read(place)).collect::<Result<Vec<_>>>()?;
        let numbers = parts.iter().all(|&value| matches!(self.terms.kind(value), Kind::Integer(_)));
        parts.push(call.function);
        Ok((by_value && numbers && call.object.is_none()).then(|| self.terms.list(&parts)))
    }

    fn run_all(&mut self, statements: &[Statement], running: &Running) -> Result<Flow> {
        for statement in statements {
            match self.nested(|sema| sema.run(statement, running))? {
                Flow::Onward => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Onward)
    }

    fn understood(&mut self, expression: Option<Term>, running: &Running) -> Result<Term> {
        match expression {
            Some(expression) => self.substitute(expression, running.bindings),
            None => self.unsupported(format!(
                "a constant that needs this much of `{}`",
                self.describe(running.function)
            )),
        }
    }

    fn holds(&mut self, condition: Option<Term>, running: &Running) -> Result<bool> {
        let condition = self.understood(condition, running)?;
        self.is_true(condition)
    }

    fn run(&mut self, statement: &Statement, running: &Running) -> Result<Flow> {
        match statement {
            Statement::Block(statements) => return self.run_all(statements, running),
            Statement::Expression(expression) => {
                let expression = self.substitute(*expression, running.bindings)?;
                self.evaluate(expression)?;
            }
            Statement::Local(id) => {
                let local = self.substitute(self.decls[*id].this, running.bindings)?;
                let initializer =
                    match self.decls[*id].variable().map(|variable| variable.initializer) {
                        Some(Initializer::Value(value)) => Some(value),
                        Some(Initializer::None) => Some(self.terms.braced(&[])),
                        _ => None,
                    };
                let initializer = self.understood(initializer, running)?;
                let ty = self.deduced_type(local)?;
                // Destructors are never run, and this one could change the result.
                if self.has_destructor(ty)? {
                    return self.run(&Statement::Unknown, running);
                }
                let place = self.bind(ty, initializer)?;
                if let Some(frame) = self.memory.frames.last_mut() {
                    frame.locals.insert(local, place);
                }
            }
            Statement::If { condition, branches, .. } => {
                let taken = usize::from(!self.holds(*condition, running)?);
                return self.run_all(&branches[taken..=taken], running);
            }
            Statement::Loop { tests_first, condition, step, body } => {
                let mut tests = *tests_first;
                while !tests || self.holds(*condition, running)? {
                    tests = true;
                    self.within_budget(1)?;
                    match self.run_all(std::slice::from_ref(body), running)? {
                        Flow::Break => break,
                        flow @ Flow::Return(_) => return Ok(flow),
                        _ => self.run(step, running)?,
                    };
                }
            }
            Statement::Switch { value, body } => return self.switch(*value, body, running),
            Statement::Case(_) | Statement::Default | Statement::Label => {}
            Statement::Return(value) => {
                let value = self.understood(*value, running)?;
                let ty = self.deduced_type(running.function)?;
                return self.bind(self.result_of(ty), value).map(Flow::Return);
            }
            Statement::Break => return Ok(Flow::Break),
            Statement::Continue => return Ok(Flow::Continue),
            Statement::Unknown => return self.understood(None, running).map(|_| Flow::Onward),
        }
        Ok(Flow::Onward)
    }

    fn switch(&mut self, value: Option<Term>, body: &Statement, running: &Running) -> Result<Flow> {
        let statements = match body {
            Statement::Block(statements) if !statements.iter().any(Statement::holds_case) => {
                statements
            }
            _ => return self.run(&Statement::Unknown, running),
        };
        let value = self.understood(value, running)?;
        let value = self.integer_value(value)?;
        let mut entry =
            statements.iter().position(|statement| matches!(statement, Statement::Default));
        for (index, statement) in statements.iter().enumerate() {
            if let Statement::Case(label) = statement {
                let label = self.understood(*label, running)?;
                if self.integer_value(label)? == value {
                    entry = Some(index);
                }
            }
        }
        match self.run_all(&statements[entry.unwrap_or(statements.len())..], running)? {
            Flow::Break => Ok(Flow::Onward),
            flow => Ok(flow),
        }
    }
}
