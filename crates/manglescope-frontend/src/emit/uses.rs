//! The functions and variables that an expression uses ([basic.def.odr]).

use manglescope_symbols::model::{Builtin, CastKind, Keyword, Operator, Placement, Qualifiers};
use rustc_hash::FxHashSet;

use super::{Emitter, Task};
use crate::declaration::{DeclId, Initializer, Origin};
use crate::failure::{Cause, Recover, Result};
use crate::form::Form;
use crate::sema::Resolution;
use crate::target::Habit;
use crate::term::{Holds, Kind, Name, Term};
use crate::unit::Root;

impl Emitter<'_> {
    /// Those of the body or the initializer, less what `if constexpr` discards.
    pub(super) fn own_uses(&mut self, entity: Term, definition: DeclId) -> Result<()> {
        let discarded = self.sema.discarded(entity, |branch| branch.uses.clone())?;
        let all = self.sema.decls[definition].uses.iter().enumerate();
        let kept = all.filter(|(index, _)| !discarded.contains(index));
        self.uses(&kept.map(|(_, &term)| term).collect::<Vec<_>>(), entity)
    }

    /// `written` has each subexpression of a pattern in `entity`, so that one which is not
    /// understood does not hide the others.
    pub(super) fn uses(&mut self, written: &[Term], entity: Term) -> Result<()> {
        // `f<long>` alone may be another function than the one that `f<long>(1, 2)` calls.
        let callee = |&term: &Term| match self.sema.terms.form(term) {
            Form::Call { callee, .. } => self.sema.overload_set(callee).map(|_| callee),
            _ => None,
        };
        let callees: FxHashSet<_> = written.iter().filter_map(callee).collect();
        let (_, bindings) = self.sema.definition(entity)?;
        let outer = self.sema.start_remembering_types();
        let result = written.iter().filter(|term| !callees.contains(term)).try_for_each(|&term| {
            let is_pattern = self.sema.terms.holds(term, Holds::UNEXPANDED_PACK);
            let term = if is_pattern { self.sema.terms.expansion(term) } else { term };
            let expressions = self.sema.substitute_all(&[term], &bindings).if_understood()?;
            expressions
                .unwrap_or_default()
                .into_iter()
                .try_for_each(|expression| self.try_use(expression))
        });
        self.sema.stop_remembering_types(outer);
        result
    }

    fn try_use(&mut self, expression: Term) -> Result<()> {
        let Err(failure) = self.expression(expression) else { return Ok(()) };
        if failure.cause == Cause::Limit {
            return Err(failure);
        }
        let Form::Call { callee, .. } = self.sema.terms.form(expression) else { return Ok(()) };
        let functions = self.sema.overload_set(callee).map(|set| set.functions).unwrap_or_default();
        let is_template = |&&function: &&Term| {
            self.sema
                .declared(function)
                .is_some_and(|decl| decl.origin == Origin::Source && decl.template.is_some())
        };
        if let Some(&template) = functions.iter().find(is_template).filter(|_| !self.proposed) {
            let name = self.sema.describe(template);
            let reason = failure.error.message;
            let message = format!("a specialization of `{name}` may be missing, since {reason}");
            self.note(message, self.sema.here.clone());
        }
        Ok(())
    }

    /// What the expression itself uses, apart from its operands.
    pub(super) fn expression(&mut self, expression: Term) -> Result<()> {
        match self.sema.terms.form(expression) {
            Form::Entity { .. } => self.named(expression),
            Form::Address { entity, .. } => self.address_taken(entity),
            Form::Spelled { meaning, .. } if self.sema.terms.kind(meaning) == Kind::Apply => {
                let function = self.sema.only_overload(expression)?;
                self.reference(function)
            }
            Form::Spelled { meaning, .. } => self.expression(meaning),
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.sema.initializer_in(braced, &arguments);
                self.make_temporary(ty, initializer)
            }
            Form::Cast { ty, operand, .. } if ty == operand => Ok(()),
            Form::Cast { kind: CastKind::Dynamic, ty, operand } => self.dynamic_cast(ty, operand),
            Form::Cast { ty, operand, .. } => {
                let is_direct = self.sema.is_class(ty);
                let initializer =
                    if is_direct { self.sema.terms.list(&[operand]) } else { operand };
                self.make_temporary(ty, initializer)
            }
            Form::Conversion { ty, value } => self.make_temporary(ty, value),
            Form::New { global, placement, ty, initializer } => {
                self.allocation(global, &placement, ty, initializer)
            }
            Form::Delete { global, array, operand } => self.deallocation(global, array, operand),
            Form::Keyword { keyword: Keyword::Throw, operand: Some(operand) } => {
                self.thrown(operand)
            }
            Form::Keyword { keyword: Keyword::TypeidType, operand: Some(ty) } => self.typeinfo(ty),
            Form::Keyword { keyword: Keyword::TypeidExpression, operand: Some(operand) } => {
                let ty = self.sema.type_of(operand)?;
                self.typeinfo(ty)
            }
            Form::Binary {
                operator: operator @ (Operator::Dot | Operator::Arrow),
                left,
                right,
            } => self.member_access(operator, left, right),
            Form::Conditional { condition, then, otherwise } => {
                let boolean = self.sema.terms.builtin(Builtin::Bool);
                self.initialize(boolean, condition)?;
                let ty = self.sema.type_of(expression)?;
                [then, otherwise].into_iter().try_for_each(|side| self.make_temporary(ty, side))
            }
            Form::Call { callee, .. } if self.sema.is_destructor_name(callee) => Ok(()),
            _ => self.operation(expression),
        }
    }

    fn operation(&mut self, expression: Term) -> Result<()> {
        match self.sema.resolve(expression)? {
            Resolution::Call { function, arguments, .. } => {
                self.call(function, &arguments)?;
                let result = self.sema.type_of(expression)?;
                self.destroy(result)
            }
            Resolution::Rewritten(meaning) => self.rewritten(meaning, expression),
            Resolution::BuiltIn => match self.sema.terms.form(expression) {
                Form::Prefix { operator: Operator::AddressOf, operand } => {
                    let entity = self.sema.only_overload(operand)?;
                    self.address_taken(entity)
                }
                Form::Binary { operator: Operator::Assign, left, right } => {
                    let ty = self.sema.value_type(left)?;
                    self.initialize(ty, right)
                }
                Form::Call { callee, arguments, .. } => {
                    let pointer = self.sema.value_type(callee)?;
                    let ty = self.sema.pointee(pointer).unwrap_or(pointer);
                    self.pass(ty, &arguments)?;
                    self.destroy(self.sema.result_of(ty))
                }
                _ => Ok(()),
            },
        }
    }

    /// The parts of a rewritten expression that the source did not write.
    fn rewritten(&mut self, meaning: Term, written: Term) -> Result<()> {
        let known = self.sema.terms.parts(written);
        for &part in self.sema.terms.parts(meaning).iter() {
            if !known.contains(&part) && self.sema.is_expression(part) {
                self.expression(part).if_understood()?;
            }
        }
        self.expression(meaning)
    }

    /// A pointer to a virtual function leads into the table, and in MSVC through a thunk.
    pub(super) fn address_taken(&mut self, entity: Term) -> Result<()> {
        if self.sema.placement(entity)? != Some(Placement::Virtual) {
            return self.reference(entity);
        }
        if self.sema.options.target.is_msvc() && self.first_time(Task::Dispatch, entity) {
            let root = Root { term: self.sema.home_of(entity), ..self.root_of(entity) };
            self.entity(&root, &|scheme| scheme.virtual_call(entity))?;
        }
        Ok(())
    }

    /// A constant that is only read is not used. A local object is made where it is declared.
    fn named(&mut self, entity: Term) -> Result<()> {
        let Some(variable) = self.sema.variable_of(entity) else { return self.reference(entity) };
        if variable.linkage.placement.is_none() {
            let is_new = self.first_time(Task::Define, entity);
            return if is_new { self.initialize_variable(entity) } else { Ok(()) };
        }
        let ty = self.sema.deduced_type(entity)?;
        let is_value = matches!(self.sema.initializer_of(entity)?, Some(Initializer::Value(_)))
            && self.sema.qualifiers(ty) == Qualifiers::CONST
            && !self.sema.is_class(ty)
            && !self.sema.is_array(ty);
        if is_value && self.sema.evaluate(entity).if_understood()?.is_some() {
            return Ok(());
        }
        self.reference(entity)
    }

    fn member_access(&mut self, operator: Operator, left: Term, right: Term) -> Result<()> {
        let mut object = self.sema.accessed_object(operator, left)?;
        while let Form::Prefix { operand, .. } = self.sema.terms.form(object)
            && object != left
        {
            self.operation(object)?;
            object = operand;
        }
        if self.sema.terms.kind(right) == Kind::Segment(Name::Destructor) {
            let object = self.sema.accessed_object(operator, left)?;
            let ty = self.sema.value_type(object)?;
            return self.destroy(ty);
        }
        let (_, member) = self.sema.accessed_member(operator, left, right)?;
        if self.sema.variable_of(member).is_some() { self.named(member) } else { Ok(()) }
    }

    fn dynamic_cast(&mut self, to: Term, operand: Term) -> Result<()> {
        let from = self.sema.value_type(operand)?;
        let [from, to] = [from, self.sema.referent(to)].map(|ty| self.sema.class_behind(ty));
        if from != to && self.sema.is_class(to) && !self.sema.is_derived(from, to)? {
            self.typeinfo(from)?;
            self.typeinfo(to)?;
        }
        Ok(())
    }

    /// A function, and what its arguments and default arguments need. A trivial one has no code.
    pub(super) fn call(&mut self, function: Term, arguments: &[Term]) -> Result<()> {
        if let Some(call) = self.sema.forwarded_call(function) {
            return self.closure_conversion(function, call);
        }
        if self.sema.is_trivial_member(function).if_understood()? != Some(true) {
            self.reference(function)?;
        }
        let ty = self.sema.declared_type(function)?;
        self.pass(ty, arguments)?;
        let defaults =
            self.sema.function_of(function).map(|function| function.default_arguments.clone());
        let parameters = self.sema.parameters_of(ty);
        for default in defaults.unwrap_or_default() {
            if default.index >= arguments.len()
                && self.first_time(Task::Default(default.index), function)
                && let Some(&parameter) = parameters.get(default.index)
            {
                self.uses(&default.uses, function)?;
                let value = self.sema.substitute_within(default.value, function)?;
                self.pass_one(parameter, value, parameters.len())?;
            }
        }
        Ok(())
    }

    /// GCC names a generic lambda's conversion after an expression of its own making, as in
    /// `_FUNIiEEDTcldtdeLKPKS0_0Eoncl…`, so there only the call operator is listed.
    fn closure_conversion(&mut self, conversion: Term, call: Term) -> Result<()> {
        let is_generic = self.sema.argument_list(call).is_some();
        if is_generic && self.sema.options.compiler.has(Habit::NamesInvokerFun) {
            let message = "GCC's `_FUN` for a generic lambda is not shown";
            self.note(message.into(), self.sema.here.clone());
        } else {
            let invoker = self.sema.closure_invoker(conversion)?;
            self.reference(conversion)?;
            self.reference(invoker)?;
        }
        self.reference(call)
    }

    /// Initializes the parameters of a function type.
    fn pass(&mut self, ty: Term, arguments: &[Term]) -> Result<()> {
        for (parameter, &argument) in self.sema.parameters_of(ty).into_iter().zip(arguments) {
            self.pass_one(parameter, argument, arguments.len())?;
        }
        Ok(())
    }

    fn pass_one(&mut self, parameter: Term, argument: Term, count: usize) -> Result<()> {
        let parameter = self.sema.decay(parameter);
        self.initialize(parameter, argument).if_understood()?;
        // In MSVC's ABI the callee destroys it, unless another argument throws first.
        if self.sema.options.target.is_msvc() && count == 1 {
            Ok(())
        } else {
            self.destroy(parameter)
        }
    }
}
