//! The types of entities and expressions. An expression's type is what `decltype((e))` gives, so
//! an lvalue has a reference type.

use manglescope_symbols::model::{Builtin, Keyword, Operator, PointerKind, Qualifiers};

use super::Sema;
use super::overload::Resolution;
use crate::declaration::{DeclKind, Defaulted};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Holds, Kind, Term};

/// By the expression, and whether the program was trusted to be well formed.
pub(super) type ExpressionTypes = rustc_hash::FxHashMap<(Term, bool), Result<Term>>;

impl Sema<'_> {
    /// The type of a function or variable as declared, with any `auto` left in it.
    pub fn declared_type(&mut self, entity: Term) -> Result<Term> {
        if let Some(&stated) = self.stated_types.get(&entity) {
            return Ok(stated);
        }
        let (definition, bindings) = self.definition(entity)?;
        if let Some(ty) = self.function_of(entity).map(|function| function.ty) {
            // A function's own exception specification is in no symbol, and is often beyond us.
            // Nor is it needed within another, where it could lead back to that one.
            let is_within = std::mem::replace(&mut self.cache.is_in_function_type, true);
            let is_dependent = self
                .prototype(ty)
                .is_some_and(|prototype| self.terms.is_dependent(prototype.noexcept));
            let whole = (!is_within || !is_dependent).then(|| self.substitute(ty, &bindings));
            self.cache.is_in_function_type = is_within;
            return match whole.transpose().if_understood()?.flatten() {
                Some(ty) => Ok(ty),
                None => {
                    let ty = self.without_noexcept(ty);
                    self.substitute(ty, &bindings)
                }
            };
        }
        match &self.decls[definition].kind {
            DeclKind::Variable(variable) if let Some(ty) = variable.ty => {
                self.substitute(ty, &bindings)
            }
            DeclKind::Enumerator(_) => Ok(self.parent_of(entity).unwrap_or(entity)),
            DeclKind::Concept(_) => Ok(self.terms.builtin(Builtin::Bool)),
            _ => self.ill_formed(format!("`{}` is not a value", self.describe(entity))),
        }
    }

    /// The same with `auto` deduced.
    pub fn deduced_type(&mut self, entity: Term) -> Result<Term> {
        let declared = self.declared_type(entity)?;
        if !self.terms.holds(declared, Holds::AUTO) {
            return Ok(declared);
        }
        if let Some(&known) = self.cache.deduced_types.get(&entity) {
            return Ok(known);
        }
        let deduced = self.within(entity, |sema| match sema.prototype(declared) {
            Some(prototype) => {
                let result = sema.deduced_result(entity, prototype.result)?;
                sema.with_deduced_result(prototype, result)
            }
            None => match sema.initial_expression(entity)? {
                Some(value) => sema.deduce_auto(declared, value),
                None => sema.no_deduced_type(entity),
            },
        })?;
        self.cache.deduced_types.insert(entity, deduced);
        Ok(deduced)
    }

    fn deduced_result(&mut self, function: Term, declared: Term) -> Result<Term> {
        if let Some(call) = self.forwarded_call(function) {
            let result = self.deduced_type(call).map(|ty| self.result_of(ty))?;
            return self.replace_auto(declared, result);
        }
        if self.defaulted(function) != Defaulted::No {
            return self.defaulted_ordering(function);
        }
        let Some(body) = self.body_of(function)? else { return self.no_deduced_type(function) };
        let (_, bindings) = self.definition(function)?;
        match self.first_return(&body.statements, &bindings)? {
            Some(Some(value)) => {
                let value = self.substitute(value, &bindings)?;
                self.deduce_auto(declared, value)
            }
            Some(None) => self.no_deduced_type(function),
            None => {
                let void = self.terms.void();
                self.replace_auto(declared, void)
            }
        }
    }

    fn no_deduced_type(&self, entity: Term) -> Result<Term> {
        self.unsupported(format!("deducing the type of `{}` from this", self.describe(entity)))
    }

    /// Whether `decltype` of this gives the declared type.
    pub fn names_entity(&self, expression: Term) -> bool {
        matches!(
            self.terms.kind(expression),
            Kind::Entity(_)
                | Kind::Spelled { .. }
                | Kind::Overloads(_)
                | Kind::FunctionParameter(_)
                | Kind::ValueParameter(_)
                | Kind::Binary(Operator::Dot | Operator::Arrow)
        )
    }

    pub(super) fn decltype(&mut self, operand: Term, of_name: bool) -> Result<Term> {
        let operand = self.only_overload(operand)?;
        match self.terms.form(operand) {
            _ if !of_name => self.type_of(operand),
            Form::Entity { id, .. } if self.decls[id].is_binding_name() => {
                self.deduced_type(operand).map(|ty| self.referent(ty))
            }
            Form::Entity { .. } => self.deduced_type(operand),
            Form::Spelled { meaning, .. } => self.decltype(meaning, true),
            Form::FunctionParameter { ty, .. } => Ok(self.parameter_type(ty)),
            Form::Binary {
                operator: operator @ (Operator::Dot | Operator::Arrow),
                left,
                right,
            } => {
                let (_, member) = self.accessed_member(operator, left, right)?;
                self.decltype(member, true)
            }
            _ => self.type_of(operand),
        }
    }

    /// A parameter decays but keeps its qualifiers.
    pub fn parameter_type(&mut self, written: Term) -> Term {
        let is_qualified = matches!(self.terms.kind(written), Kind::Qualified(..));
        if is_qualified { written } else { self.decay(written) }
    }

    pub fn lvalue(&mut self, ty: Term) -> Result<Term> {
        self.pointer(ty, PointerKind::LvalueReference)
    }

    /// The type of an expression's value, as an operand sees it.
    pub fn value_type(&mut self, expression: Term) -> Result<Term> {
        let ty = self.type_of(expression)?;
        Ok(self.decay(self.referent(ty)))
    }

    /// Keeps the types of expressions while `work` runs, since each operator and candidate asks for
    /// them again. They are forgotten afterwards, as later declarations may change them.
    pub fn remembering_types<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_remembering = self.start_remembering_types();
        let result = work(self);
        self.stop_remembering_types(was_remembering);
        result
    }

    /// Says whether that was so already.
    pub fn start_remembering_types(&mut self) -> bool {
        let was_remembering = self.cache.expression_types.is_some();
        self.cache.expression_types.get_or_insert_default();
        was_remembering
    }

    pub fn stop_remembering_types(&mut self, was_remembering: bool) {
        if !was_remembering {
            self.cache.expression_types = None;
            self.cache.overloads = Default::default();
        }
    }

    pub fn type_of(&mut self, expression: Term) -> Result<Term> {
        let key = (expression, self.point.trusts_program);
        let known = self.cache.expression_types.as_ref().and_then(|types| types.get(&key));
        if let Some(known) = known {
            return known.clone();
        }
        self.remembering_types(|sema| {
            let ty = sema.nested(|sema| {
                let ty = sema.infer(expression)?;
                sema.check_rules(expression).map(|()| ty)
            });
            let ty = ty.map(|ty| sema.without_scalar_qualifiers(ty));
            if let Some(types) = &mut sema.cache.expression_types {
                types.insert(key, ty.clone());
            }
            ty
        })
    }

    /// A value that is not an object has no qualifiers.
    fn without_scalar_qualifiers(&mut self, ty: Term) -> Term {
        let is_scalar = matches!(self.terms.kind(ty), Kind::Qualified(..)) && !self.is_class(ty);
        if is_scalar { self.unqualified(ty) } else { ty }
    }

    fn infer(&mut self, expression: Term) -> Result<Term> {
        if let Some(ty) = self.terms.constant_type(expression) {
            return Ok(ty);
        }
        match self.terms.form(expression) {
            Form::This { ty } | Form::Conversion { ty, .. } => Ok(ty),
            Form::Cast { kind, ty, operand } => self.cast_type(kind, ty, operand),
            Form::Construct { ty, arguments, braced } => {
                let initializer = self.initializer_in(braced, &arguments);
                self.constructed_type(ty, initializer)
            }
            Form::String { ty, .. } => match self.terms.form(ty) {
                Form::Array { length: Some(length), .. }
                    if self.terms.kind(length) == Kind::NotUnderstood =>
                {
                    self.unsupported("the type of a function's name as a string")
                }
                _ => self.lvalue(ty),
            },
            Form::FunctionParameter { ty, .. } => {
                let ty = self.parameter_type(ty);
                self.lvalue(ty)
            }
            Form::Entity { id, .. } => {
                let ty = self.deduced_type(expression)?;
                if self.decls[id].linkage().is_some() { self.lvalue(ty) } else { Ok(ty) }
            }
            Form::Spelled { meaning, .. } => self.type_of(meaning),
            Form::Overloads { .. } | Form::Apply { .. } if self.is_expression(expression) => {
                let function = self.only_overload(expression)?;
                if function == expression {
                    return self.unsupported("the type of this expression");
                }
                self.type_of(function)
            }
            Form::Binary {
                operator: operator @ (Operator::Dot | Operator::Arrow),
                left,
                right,
            } => self.member_access_type(operator, left, right),
            Form::Call { callee, .. } if self.is_destructor_name(callee) => Ok(self.terms.void()),
            Form::Prefix { .. }
            | Form::Postfix { .. }
            | Form::Binary { .. }
            | Form::Call { .. }
            | Form::Binding { .. }
            | Form::RangeBound { .. } => match self.resolve(expression)? {
                Resolution::BuiltIn => self.built_in_type(expression),
                Resolution::Rewritten(meaning) => self.type_of(meaning),
                Resolution::Call { function, .. } => {
                    self.deduced_type(function).map(|ty| self.result_of(ty))
                }
            },
            Form::Conditional { then, otherwise, .. } => self.conditional_type(then, otherwise),
            Form::New { ty, initializer, .. } => {
                let ty = self.allocated_type(ty, initializer)?;
                self.pointer(ty, PointerKind::Pointer)
            }
            Form::Delete { .. } => Ok(self.terms.void()),
            Form::Requires { .. } => Ok(self.terms.builtin(Builtin::Bool)),
            Form::Keyword { keyword, operand } => self.keyword_type(keyword, operand),
            _ => self.unsupported("the type of this expression"),
        }
    }

    /// The arguments of `T{…}` or `T(…)` as an initializer.
    pub fn initializer_in(&mut self, braces: bool, arguments: &[Term]) -> Term {
        self.terms.intern(if braces { Kind::Braced } else { Kind::List }, arguments)
    }

    pub(super) fn constructed_type(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        if self.point.trusts_program
            || self.is_void(ty)
            || self.is_constructible(ty, initializer)?
        {
            return Ok(ty);
        }
        self.ill_formed(format!("`{}` cannot be made from these arguments", self.describe(ty)))
    }

    fn keyword_type(&mut self, keyword: Keyword, operand: Option<Term>) -> Result<Term> {
        match (keyword, operand) {
            (Keyword::Throw, _) => return Ok(self.terms.void()),
            (Keyword::Noexcept, _) => return Ok(self.terms.builtin(Builtin::Bool)),
            (Keyword::TypeidType | Keyword::TypeidExpression, _) => {
                let Some(class) = self.standard_entity("type_info")? else {
                    return self.unsupported("the type of `typeid`");
                };
                let class = self.qualify(class, Qualifiers::CONST);
                return self.lvalue(class);
            }
            (Keyword::SizeofExpression, Some(operand)) => drop(self.type_of(operand)?),
            (Keyword::SizeofType, Some(ty)) => self.need_complete(ty)?,
            _ => {}
        }
        Ok(self.terms.builtin(self.options.target.size_type()))
    }

    fn need_complete(&mut self, ty: Term) -> Result<()> {
        let element = self.innermost_element(self.referent(ty));
        let is_declared_only = self.is_class(element)
            && !self.has_unknown_members(element)?
            && !self.is_complete(element)?
            && !self.point.trusts_program;
        if is_declared_only || self.is_void(element) || self.is_function(element) {
            return self.ill_formed(format!("`{}` is incomplete", self.describe(ty)));
        }
        Ok(())
    }

    /// What `new` makes, or the element of an array that it makes.
    pub fn allocated_type(&mut self, written: Term, initializer: Option<Term>) -> Result<Term> {
        match (self.terms.form(written), initializer) {
            (Form::Array { element, .. }, _) => Ok(element),
            (_, Some(initializer)) if self.terms.holds(written, Holds::AUTO) => {
                match *self.terms.parts(initializer) {
                    [only] => self.deduce_auto(written, only),
                    _ => self.deduce_auto(written, initializer),
                }
            }
            _ => {
                let initializer = initializer.unwrap_or_else(|| self.terms.list(&[]));
                self.constructed_type(written, initializer)
            }
        }
    }
}
