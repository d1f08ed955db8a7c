//! Whether a variable needs code to initialize it ([basic.start.static]), and so a guard or an
//! initializer function.

use manglescope_symbols::model::{Keyword, Operator};

use super::Sema;
use super::construction::Initialization;
use super::overload::Resolution;
use crate::declaration::{Initializer, Origin, Variable};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::marks::Marks;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub fn initializer_of(&mut self, variable: Term) -> Result<Option<Initializer>> {
        let definition = self.defining_decl(variable)?;
        Ok(self.decls[definition].variable().map(|variable| variable.initializer))
    }

    /// The initializer of a variable or a field, if it is understood, with template arguments in place.
    pub fn initial_expression(&mut self, variable: Term) -> Result<Option<Term>> {
        match self.initializer_of(variable)? {
            Some(Initializer::Value(value)) => self.substitute_within(value, variable).map(Some),
            _ => Ok(None),
        }
    }

    /// Whether the variable, or a temporary that it keeps alive, is destroyed at exit.
    pub fn is_destroyed_at_exit(&mut self, variable: Term) -> Result<bool> {
        let mut objects = self.extended_temporaries(variable)?;
        objects.extend(self.deduced_type(variable).if_understood()?);
        for object in objects {
            if self.has_destructor(object)? {
                return Ok(!self.is_marked(variable, Marks::NEVER_DESTROYED));
            }
        }
        Ok(false)
    }

    /// Whether code runs to initialize a variable or to register its destructor, as far as its
    /// declaration shows. `None` if the initializer is not understood.
    pub fn is_dynamically_initialized(&mut self, variable: Term) -> Result<Option<bool>> {
        let definition = self.defining_decl(variable)?;
        let Some(declared) = self.decls[definition].variable().filter(|variable| variable.defined)
        else {
            return Ok(Some(false));
        };
        let (is_constant, initializer) = (declared.constant, declared.initializer);
        if self.is_destroyed_at_exit(variable)? {
            return Ok(Some(true));
        }
        let initializer = match initializer {
            _ if is_constant => return Ok(Some(false)),
            Initializer::NotUnderstood => return Ok(None),
            Initializer::None => self.terms.list(&[]),
            Initializer::Value(value) => value,
        };
        // With `const int a = b, b = a;` the question comes round again.
        if !self.cache.starting_up.insert(variable) {
            return Ok(Some(true));
        }
        let runs_code = self.within(variable, |sema| {
            let ty = sema.deduced_type(variable)?;
            let initializer = sema.substitute_within(initializer, variable)?;
            sema.initializer_runs_code(ty, initializer)
        });
        self.cache.starting_up.remove(&variable);
        runs_code.if_understood()
    }

    fn initializer_runs_code(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        let class = self.innermost_element(self.referent(ty));
        if self.terms.kind(initializer) == Kind::String && !self.is_class(class) {
            return Ok(false);
        }
        let origin = self.declared(class).map(|decl| decl.origin);
        self.nested(|sema| match sema.initialization(ty, initializer)? {
            Initialization::Address(_) => Ok(false),
            Initialization::From(value) => sema.initializer_runs_code(ty, value),
            Initialization::Direct if !sema.has_own_type(initializer) => {
                Ok(origin == Some(Origin::Library) && sema.has_destructor(class)?)
            }
            Initialization::Direct if sema.is_reference(ty) => {
                sema.binding_runs_code(sema.referent(ty), initializer)
            }
            Initialization::Direct => sema.runs_code(initializer),
            Initialization::Call { function, arguments } => {
                let object = sema.referent(ty);
                sema.constructor_runs_code(function, &arguments, object, initializer)
            }
            Initialization::Closure => {
                let copies = sema.copies(class)?;
                sema.any_of(&copies, |sema, copy| sema.initializer_runs_code(copy.ty, copy.value))
            }
            Initialization::List { element } => {
                let items = sema.terms.parts(initializer);
                sema.any_of(&items, |sema, &item| sema.initializer_runs_code(element, item))
            }
            Initialization::Aggregate(elements) => sema.any_of(&elements, |sema, element| {
                let Some(value) = sema.element_initializer(element)? else { return Ok(true) };
                sema.initializer_runs_code(element.ty, value)
            }),
        })
    }

    fn constructor_runs_code(
        &mut self,
        function: Term,
        arguments: &[Term],
        ty: Term,
        initializer: Term,
    ) -> Result<bool> {
        if arguments.is_empty() && self.is_trivial_member(function)? {
            return Ok(false);
        }
        if self.initialize(ty, initializer).if_understood()?.is_some() {
            return Ok(false);
        }
        // Constants cannot hold a virtual table or a library class, so their constructors decide.
        let class = self.innermost_element(ty);
        let is_library = self.declared(class).is_some_and(|decl| decl.origin == Origin::Library);
        if !is_library && (!self.is_dynamic(ty)? || self.has_virtual_base(ty)?) {
            return Ok(true);
        }
        Ok(self.any_of(arguments, |sema, &argument| sema.runs_code(argument))?
            || !self.is_constant_constructor(function)?)
    }

    fn is_constant_constructor(&mut self, function: Term) -> Result<bool> {
        if !self.defaulted(function).is_from_the_start() {
            return Ok(self.function_of(function).is_some_and(|function| function.constant));
        }
        for subobject in self.subobjects(self.home_of(function), Name::Constructor)? {
            let initializer = match self.initializer_of(subobject.name)? {
                Some(Initializer::Value(value)) => self.substitute_within(value, subobject.name)?,
                Some(Initializer::NotUnderstood) => {
                    return self.unsupported("the initializer of this member");
                }
                _ => self.terms.list(&[]),
            };
            if self.initializer_runs_code(subobject.ty, initializer)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn binding_runs_code(&mut self, referent: Term, value: Term) -> Result<bool> {
        let given = self.type_of(value)?;
        if self.is_lvalue(given) && self.is_reference_related(self.referent(given), referent)? {
            self.has_fixed_address(value).map(|is_fixed| !is_fixed)
        } else {
            self.runs_code(value)
        }
    }

    /// Whether working out a value is left to run time. Compilers fold more than the standard's
    /// constants, such as an address cast to an integer.
    fn runs_code(&mut self, expression: Term) -> Result<bool> {
        if self.terms.kind(expression) == Kind::String {
            return Ok(false);
        }
        self.nested(|sema| {
            let ty = sema.type_of(expression)?;
            if matches!(sema.terms.kind(sema.referent(ty)), Kind::Array | Kind::Function(_)) {
                return sema.has_fixed_address(expression).map(|is_fixed| !is_fixed);
            }
            // Any variable's address counts as a constant elsewhere, even a thread's or a local's.
            if let Form::Prefix { operator: Operator::AddressOf, operand } =
                sema.terms.form(expression)
                && matches!(sema.resolve(expression)?, Resolution::BuiltIn)
            {
                return sema.has_fixed_address(operand).map(|is_fixed| !is_fixed);
            }
            if sema.evaluate(expression).if_understood()?.is_some() {
                return Ok(false);
            }
            match sema.resolve(expression)? {
                Resolution::BuiltIn => {}
                Resolution::Call { function, object: None, arguments } => {
                    return sema.call_runs_code(function, &arguments);
                }
                Resolution::Call { .. } | Resolution::Rewritten(_) => return Ok(true),
            }
            match sema.terms.form(expression) {
                Form::Keyword { keyword, .. } => Ok(keyword == Keyword::Throw),
                Form::Cast { ty, operand, .. } => sema.initializer_runs_code(ty, operand),
                Form::Construct { ty, arguments, braced } => {
                    let list = sema.initializer_in(braced, &arguments);
                    sema.initializer_runs_code(ty, list)
                }
                Form::Binary { operator: Operator::Add | Operator::Subtract, left, right } => {
                    Ok(sema.runs_code(left)? || sema.runs_code(right)?)
                }
                Form::Entity { .. } if !sema.is_reference_variable(expression)? => {
                    sema.variable_runs_code(expression)
                }
                _ => Ok(true),
            }
        })
    }

    /// For a call whose value could not be worked out.
    fn call_runs_code(&mut self, function: Term, arguments: &[Term]) -> Result<bool> {
        if !self.function_of(function).is_some_and(|function| function.constant)
            || self.any_of(arguments, |sema, &argument| sema.runs_code(argument))?
        {
            return Ok(true);
        }
        self.unsupported("this call of a `constexpr` function")
    }

    fn is_reference_variable(&mut self, variable: Term) -> Result<bool> {
        let ty = self.deduced_type(variable)?;
        Ok(self.is_reference(ty))
    }

    /// Whether a variable's value, or what a reference is bound to, is known only at run time.
    fn variable_runs_code(&mut self, variable: Term) -> Result<bool> {
        let ty = self.deduced_type(variable)?;
        let has_value = matches!(self.initializer_of(variable)?, Some(Initializer::Value(_)));
        let is_const = self.is_reference(ty) || self.is_non_volatile_const(ty);
        let is_static =
            self.linkage_of(variable).is_some_and(|linkage| linkage.placement.is_some());
        if !(has_value && is_const && is_static) {
            return Ok(true);
        }
        match self.is_dynamically_initialized(variable)? {
            Some(runs_code) => Ok(runs_code),
            None => self.unsupported("the initializer of this variable"),
        }
    }

    fn has_fixed_address(&mut self, lvalue: Term) -> Result<bool> {
        Ok(match self.terms.form(lvalue) {
            Form::Spelled { meaning: inner, .. }
            | Form::Cast { operand: inner, .. }
            | Form::Binary { operator: Operator::Dot, left: inner, .. } => {
                inner != lvalue && self.has_fixed_address(inner)?
            }
            Form::Binary { operator: Operator::Subscript, left, right } => {
                !self.runs_code(left)? && !self.runs_code(right)?
            }
            Form::Prefix { operator: Operator::Dereference, operand: pointer }
            | Form::Binary { operator: Operator::Arrow, left: pointer, .. } => {
                !self.runs_code(pointer)?
            }
            Form::Call { .. } => match self.resolve(lvalue)? {
                Resolution::Call { function, object: None, arguments } => {
                    !self.call_runs_code(function, &arguments)?
                }
                _ => false,
            },
            Form::Entity { id, .. } => match self.decls[id].variable() {
                Some(&Variable { linkage, thread_local, .. }) if !self.is_field(lvalue) => {
                    if self.is_reference_variable(lvalue)? {
                        !self.variable_runs_code(lvalue)?
                    } else {
                        let is_imported = self.options.target.is_windows()
                            && self.is_marked(lvalue, Marks::IMPORTED);
                        linkage.placement.is_some() && !thread_local && !is_imported
                    }
                }
                _ => true,
            },
            Form::Conditional { condition, then, otherwise } => {
                match self.is_true(condition).if_understood()? {
                    Some(holds) => self.has_fixed_address(if holds { then } else { otherwise })?,
                    None => false,
                }
            }
            Form::Keyword { keyword, .. } => keyword == Keyword::TypeidType,
            Form::Address { .. }
            | Form::String { .. }
            | Form::Overloads { .. }
            | Form::Apply { .. } => true,
            _ => false,
        })
    }
}
