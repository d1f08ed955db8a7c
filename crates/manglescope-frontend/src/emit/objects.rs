//! The functions that make and destroy an object, which the source does not name.

use manglescope_symbols::limits::NESTING;
use manglescope_symbols::model::Operator;

use super::{Emitter, Task};
use crate::declaration::{Defaulted, Initializer};
use crate::failure::{Cause, Recover, Result};
use crate::form::Form;
use crate::marks::Marks;
use crate::sema::{DEEPEST, Initialization, Special, Subobject, Wanted};
use crate::term::{Name, Term};

impl Emitter<'_> {
    pub(super) fn initialize_variable(&mut self, variable: Term) -> Result<()> {
        let definition = self.sema.defining_decl(variable)?;
        let Some(declared) = self.sema.decls[definition].variable() else { return Ok(()) };
        if !declared.defined && declared.linkage.placement.is_some() {
            return Ok(());
        }
        let initializer = declared.initializer;
        let is_destroyed = !self.sema.is_marked(variable, Marks::NEVER_DESTROYED);
        let ty = self.sema.deduced_type(variable)?;
        if is_destroyed {
            self.destroy(ty)?;
        }
        match initializer {
            Initializer::None => self.initialize_by_default(ty),
            Initializer::NotUnderstood => Ok(()),
            Initializer::Value(value) => {
                let value = self.sema.substitute_within(value, variable)?;
                self.initialize(ty, value)
            }
        }
    }

    fn initialize_by_default(&mut self, ty: Term) -> Result<()> {
        let class = self.sema.innermost_element(ty);
        let nothing = self.sema.terms.list(&[]);
        if self.sema.is_class(class) { self.initialize(class, nothing) } else { Ok(()) }
    }

    pub(super) fn make_temporary(&mut self, ty: Term, initializer: Term) -> Result<()> {
        self.initialize(ty, initializer)?;
        self.destroy(ty)
    }

    /// Nothing for a reference.
    pub(super) fn destroy(&mut self, ty: Term) -> Result<()> {
        match self.sema.destructor(ty).if_understood()?.flatten() {
            Some(destructor) => self.call(destructor, &[]),
            None => Ok(()),
        }
    }

    pub(super) fn initialize(&mut self, ty: Term, initializer: Term) -> Result<()> {
        self.sema.spend(1)?;
        if self.initializations >= DEEPEST {
            let message = format!(
                "initializing `{}` needs other initializations past the limit of {NESTING} levels: \
                 does a constructor take its own class by value?",
                self.sema.describe(ty)
            );
            return Cause::Limit.at(self.sema.here.clone(), message);
        }
        self.initializations += 1;
        let result = self.follow_initialization(ty, initializer);
        self.initializations -= 1;
        result
    }

    fn follow_initialization(&mut self, ty: Term, initializer: Term) -> Result<()> {
        let is_reference = self.sema.is_reference(ty);
        let object = self.sema.referent(ty);
        match self.sema.initialization(ty, initializer)? {
            Initialization::Direct if is_reference => return self.reference(initializer),
            Initialization::Direct => return Ok(()),
            Initialization::From(value) => return self.initialize(ty, value),
            Initialization::Address(function) => return self.address_taken(function),
            Initialization::Call { function, arguments } => {
                self.call(function, &arguments)?;
                let converted = self.sema.deduced_type(function)?;
                self.destroy(self.sema.result_of(converted))?;
            }
            Initialization::Closure => {
                for copy in self.sema.copies(object)? {
                    self.make_temporary(copy.ty, copy.value).if_understood()?;
                }
            }
            Initialization::List { element } => {
                for &item in self.sema.terms.parts(initializer).iter() {
                    self.make_temporary(element, item).if_understood()?;
                }
            }
            Initialization::Aggregate(elements) => {
                for element in elements {
                    match element.value {
                        Some(value) => self.make_temporary(element.ty, value),
                        None => self.default_member(element.name, element.ty),
                    }
                    .if_understood()?;
                }
            }
        }
        if is_reference { self.destroy(object) } else { Ok(()) }
    }

    /// A field's own initializer.
    fn default_member(&mut self, field: Term, ty: Term) -> Result<()> {
        let Some(id) = self.sema.decl_of(field) else { return Ok(()) };
        if !self.first_time(Task::Default(0), field) {
            return Ok(());
        }
        self.own_uses(field, id)?;
        let Some(value) = self.sema.initial_expression(field)? else { return Ok(()) };
        self.initialize(ty, value)
    }

    pub(super) fn allocation(
        &mut self,
        global: bool,
        placement: &[Term],
        written: Term,
        initializer: Option<Term>,
    ) -> Result<()> {
        let ty = self.sema.allocated_type(written, initializer)?;
        let is_array = self.sema.is_array(written);
        let operator = if is_array { Operator::NewArray } else { Operator::New };
        let size = self.sema.size_value(1);
        let arguments = [&[size], placement].concat();
        let allocator = self.sema.allocation_function(operator, global, ty, &arguments);
        if let Some(function) = allocator.if_understood()?.flatten() {
            self.call(function, &arguments)?;
        }
        // The memory is given back if the constructor throws.
        let given = initializer.unwrap_or_else(|| self.sema.terms.list(&[]));
        let may_throw = self.sema.is_class(ty)
            && self.sema.initializer_may_throw(ty, given).if_understood()? == Some(true);
        if may_throw && !global && placement.is_empty() {
            self.own_deallocator(ty, is_array)?;
        }
        let items = self.sema.terms.items(initializer);
        if !is_array {
            return match initializer {
                Some(initializer) => self.initialize(ty, initializer),
                None => self.initialize_by_default(ty),
            };
        }
        // The elements that are made are destroyed again if a later one throws.
        self.destroy(ty)?;
        for &item in items.iter() {
            self.initialize(ty, item).if_understood()?;
        }
        let Form::Array { length: Some(length), .. } = self.sema.terms.form(written) else {
            return Ok(());
        };
        let length = self.sema.integer_value(length).if_understood()?;
        if length == Some(items.len() as i128) { Ok(()) } else { self.initialize_by_default(ty) }
    }

    pub(super) fn deallocation(&mut self, global: bool, array: bool, operand: Term) -> Result<()> {
        let pointer = match self.sema.converted_operand(operand)? {
            Some(converted) => self.expression(converted).map(|()| converted)?,
            None => operand,
        };
        let ty = self.sema.value_type(pointer)?;
        let class = self.sema.class_behind(ty);
        self.destroy(class)?;
        if global { Ok(()) } else { self.own_deallocator(class, array) }
    }

    fn own_deallocator(&mut self, class: Term, array: bool) -> Result<()> {
        let operator = if array { Operator::DeleteArray } else { Operator::Delete };
        let name = Name::Operator(operator);
        let mut functions = self.sema.lookup(class, name, Wanted::Anything)?;
        functions.retain(|&function| !self.sema.is_template_name(function));
        match functions[..] {
            [only] => self.reference(only),
            _ => Ok(()),
        }
    }

    /// What a function does besides its statements.
    pub(super) fn unwritten_calls(&mut self, function: Term) -> Result<()> {
        let class = self.sema.home_of(function);
        let defaulted = self.sema.defaulted(function);
        let original = self.sema.inherited_original(function)?;
        if defaulted == Defaulted::No
            && original.is_none()
            && self.sema.body_of(function)?.is_none()
        {
            return Ok(());
        }
        // In MSVC's ABI the callee destroys its parameters: `void f(S) {}` uses `S::~S`.
        if self.sema.options.target.is_msvc() {
            let ty = self.sema.declared_type(function)?;
            for parameter in self.sema.parameters_of(ty) {
                let parameter = self.sema.decay(parameter);
                self.destroy(parameter)?;
            }
        }
        let kind = self.sema.special_kind(function)?;
        let is_memberwise =
            !matches!(kind, Some(Special::DefaultConstructor | Special::Destructor));
        if defaulted != Defaulted::No && is_memberwise {
            for &call in &self.sema.synthesis(function)?.calls {
                let parameters =
                    self.sema.declared_type(call).map(|ty| self.sema.parameters_of(ty))?;
                let source = parameters.first().map(|&source| self.sema.value_of_type(source));
                self.call(call, source.as_slice()).if_understood()?;
            }
            for comparison in self.sema.defaulted_comparisons(function)? {
                self.expression(comparison).if_understood()?;
            }
        }
        match self.sema.name_of(function) {
            Some(Name::Constructor) if defaulted == Defaulted::No || !is_memberwise => {
                self.construct_parts(function, original)?
            }
            Some(Name::Constructor) => {}
            Some(Name::Destructor) => {
                if self.sema.has_virtual_destructor(class)? {
                    self.own_deallocator(class, false)?;
                }
                if !self.sema.is_union(class) {
                    for subobject in self.sema.subobjects(class, Name::Destructor)? {
                        self.destroy(subobject.ty)?;
                    }
                }
            }
            _ => return Ok(()),
        }
        // Both install the class's tables.
        if self.sema.is_dynamic(class)? { self.class_itself(class) } else { Ok(()) }
    }

    /// `original` is the base's constructor, if this one is inherited.
    fn construct_parts(&mut self, constructor: Term, original: Option<Term>) -> Result<()> {
        let class = self.sema.home_of(constructor);
        let written = self.sema.member_initializers(constructor)?;
        for given in &written {
            let is_field = self.sema.is_field(given.member);
            let ty = if is_field { self.sema.declared_type(given.member)? } else { given.member };
            self.make_temporary(ty, given.initializer).if_understood()?;
        }
        if written.iter().any(|given| given.member == class) {
            return Ok(());
        }
        if let Some(original) = original {
            self.reference(original)?;
        }
        let inherited = original.map(|original| self.sema.home_of(original));
        for Subobject { name, ty, has_initializer, .. } in
            self.sema.subobjects(class, Name::Constructor)?
        {
            let is_named = |member: Term| member == name || self.sema.home_of(member) == ty;
            let is_made = written.iter().any(|given| is_named(given.member))
                || inherited.map_or(Ok(false), |base| self.sema.is_reference_related(ty, base))?;
            if is_made {
                continue;
            } else if has_initializer {
                self.default_member(name, ty).if_understood()?;
            } else if !self.sema.is_union(class) {
                self.initialize_by_default(ty).if_understood()?;
            }
            self.destroy(ty)?;
        }
        Ok(())
    }
}
