//! The types of entities and expressions. An expression's type is what `decltype((e))` gives, so
//! an lvalue has a reference type.

use manglescope_symbols::model::{Builtin, Keyword, Operator, PointerKind};

use super::{Sema, Viewpoint};
use crate::declaration::{DeclKind, Initializer};
use crate::failure::{Recover, Result};
use crate::term::{Holds, Kind, Name, Term};

impl Sema<'_> {
    /// The type of a function or variable as declared, with any `auto` left in it.
    pub fn declared_type(&mut self, entity: Term) -> Result<Term> {
        if let Some(&stated) = self.stated_types.get(&entity) {
            return Ok(stated);
        }
        let (definition, bindings) = self.definition(entity)?;
        let primary = self.decl_of(entity).unwrap_or(definition);
        if let Some(ty) = self.decls[primary].function().map(|function| function.ty) {
            // A function's own exception specification is in no symbol, and is often beyond us.
            return match self.substitute(ty, &bindings).if_understood()? {
                Some(ty) => Ok(ty),
                None => {
                    let ty = self.without_noexcept(ty);
                    self.substitute(ty, &bindings)
                }
            };
        }
        match self.decls[definition].kind.clone() {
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
        let (definition, bindings) = self.definition(entity)?;
        let initializer = self.decls[definition].variable().map(|variable| variable.initializer);
        let source = match (self.body_of(entity)?, initializer) {
            (Some(body), _) => match self.first_return(&body.statements, &bindings)? {
                Some(value) => value,
                None => {
                    let void = self.terms.builtin(Builtin::Void);
                    return self.replace_auto(declared, void);
                }
            },
            (_, Some(Initializer::Value(value))) => Some(value),
            _ => None,
        };
        let Some(source) = source else {
            return self.unsupported(format!(
                "deducing the type of `{}` from this",
                self.describe(entity)
            ));
        };
        let source = self.substitute(source, &bindings)?;
        let Some(mut prototype) = self.prototype(declared) else {
            return self.nested(|sema| sema.deduce_auto(declared, source));
        };
        prototype.result =
            self.seen_from(Viewpoint::Anywhere, |sema| sema.deduce_auto(prototype.result, source))?;
        self.function(prototype)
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
        match self.terms.view(operand) {
            (Kind::Entity(_), _) if of_name => self.deduced_type(operand),
            (Kind::FunctionParameter(_), ty) if of_name => Ok(self.parameter_type(ty[0])),
            (Kind::Binary(operator @ (Operator::Dot | Operator::Arrow)), parts) if of_name => {
                let (_, member) = self.accessed_member(operator, parts[0], parts[1])?;
                self.decltype(member, true)
            }
            _ => self.type_of(operand),
        }
    }

    /// A parameter decays but keeps its qualifiers.
    pub fn parameter_type(&mut self, written: Term) -> Term {
        if matches!(self.terms.kind(written), Kind::Qualified(..)) {
            written
        } else {
            self.decay(written)
        }
    }

    pub(super) fn lvalue(&mut self, ty: Term) -> Result<Term> {
        self.pointer(ty, PointerKind::LvalueReference)
    }

    /// The type of an expression's value, as an operand sees it.
    pub(super) fn value_type(&mut self, expression: Term) -> Result<Term> {
        let ty = self.type_of(expression)?;
        Ok(self.decay(self.referent(ty)))
    }

    pub fn type_of(&mut self, expression: Term) -> Result<Term> {
        if let Some(&known) = self.inferred.get(&expression) {
            return Ok(known);
        }
        // Each operator asks for its operands' types several times. Later declarations may change them.
        self.inferring += 1;
        let ty =
            self.nested(|sema| sema.infer(expression)).map(|ty| self.without_scalar_qualifiers(ty));
        self.inferring -= 1;
        if self.inferring == 0 {
            self.inferred = Default::default();
        } else if let Ok(ty) = ty {
            self.inferred.insert(expression, ty);
        }
        ty
    }

    /// A value that is not an object has no qualifiers.
    fn without_scalar_qualifiers(&mut self, ty: Term) -> Term {
        let is_scalar = matches!(self.terms.kind(ty), Kind::Qualified(..)) && !self.is_class(ty);
        if is_scalar { self.unqualified(ty) } else { ty }
    }

    fn infer(&mut self, expression: Term) -> Result<Term> {
        let (kind, parts) = self.terms.view(expression);
        match kind {
            Kind::Integer(_)
            | Kind::Float(_)
            | Kind::Null
            | Kind::Address
            | Kind::Into(_)
            | Kind::Aggregate
            | Kind::This
            | Kind::ValueParameter(_) => Ok(parts[0]),
            Kind::Cast(_)
                if self.is_class(parts[0]) && self.refuses_copy(parts[0], parts[1])? =>
            {
                self.ill_formed(format!("`{}` cannot be copied", self.describe(parts[0])))
            }
            Kind::Cast(_) => Ok(parts[0]),
            Kind::Construct { .. } => {
                let arguments = self.terms.parts(parts[1]);
                if self.is_constructible(
                    parts[0],
                    &arguments,
                    kind == Kind::Construct { braced: true },
                )? {
                    return Ok(parts[0]);
                }
                self.ill_formed(format!(
                    "`{}` cannot be made from these arguments",
                    self.describe(parts[0])
                ))
            }
            Kind::String => self.lvalue(parts[0]),
            Kind::Call { .. }
                if self.terms.part(parts[0], 1).is_some_and(|member| {
                    self.terms.kind(member) == Kind::Segment(Name::Destructor)
                }) =>
            {
                Ok(self.terms.builtin(Builtin::Void))
            }
            Kind::FunctionParameter(_) => {
                let ty = self.parameter_type(parts[0]);
                self.lvalue(ty)
            }
            Kind::Entity(id) => {
                let ty = self.deduced_type(expression)?;
                if self.decls[id].linkage().is_some() { self.lvalue(ty) } else { Ok(ty) }
            }
            Kind::Spelled { .. } => self.type_of(parts[0]),
            Kind::Overloads(_) | Kind::Apply => {
                let function = self.only_overload(expression)?;
                self.type_of(function)
            }
            Kind::Binary(operator @ (Operator::Dot | Operator::Arrow)) => {
                self.member_access_type(operator, parts[0], parts[1])
            }
            Kind::Prefix(_) | Kind::Postfix(_) | Kind::Binary(_) | Kind::Call { .. } => {
                match (self.called_function(expression)?, kind) {
                    (Some(function), _) => {
                        let ty = self.deduced_type(function)?;
                        Ok(self.terms.parts(ty)[0])
                    }
                    (None, Kind::Prefix(operator)) => self.prefix_type(operator, parts[0]),
                    (None, Kind::Binary(operator)) => {
                        self.binary_type(operator, parts[0], parts[1])
                    }
                    (None, Kind::Postfix(operator)) => {
                        self.prefix_type(operator, parts[0])?;
                        self.value_type(parts[0])
                    }
                    (None, _) => self.indirect_call_type(parts[0], parts[1]),
                }
            }
            Kind::Conditional => self.conditional_type(parts[1], parts[2]),
            Kind::New { .. } => {
                let ty = self.allocated_type(parts[1], parts.get(2).copied())?;
                self.pointer(ty, PointerKind::Pointer)
            }
            Kind::Delete { .. } | Kind::Keyword(Keyword::Throw) => {
                Ok(self.terms.builtin(Builtin::Void))
            }
            Kind::Requires { .. } | Kind::Keyword(Keyword::Noexcept) => {
                Ok(self.terms.builtin(Builtin::Bool))
            }
            Kind::Keyword(Keyword::TypeidType | Keyword::TypeidExpression) => {
                self.unsupported("the type of `typeid`")
            }
            Kind::Keyword(keyword) => {
                if keyword == Keyword::SizeofExpression {
                    self.type_of(parts[0])?;
                }
                Ok(self.terms.builtin(self.options.target.size_type()))
            }
            _ => self.unsupported("the type of this expression"),
        }
    }

    fn allocated_type(&mut self, written: Term, initializer: Option<Term>) -> Result<Term> {
        if self.terms.kind(written) == Kind::Array {
            return Ok(self.terms.parts(written)[0]);
        } else if !self.terms.holds(written, Holds::AUTO) {
            return Ok(written);
        }
        let arguments = initializer.map(|list| self.terms.parts(list)).unwrap_or_default();
        let source = match *arguments {
            [only] => only,
            _ => self.terms.intern(Kind::Braced, &arguments),
        };
        self.deduce_auto(written, source)
    }

    /// The object's type, and what the member's name means in it.
    pub fn accessed_member(
        &mut self,
        operator: Operator,
        object: Term,
        member: Term,
    ) -> Result<(Term, Term)> {
        let mut ty = self.type_of(object)?;
        if operator == Operator::Arrow {
            let arrow = self.terms.intern(Kind::Prefix(Operator::Arrow), &[object]);
            let pointer = if self.is_class(self.referent(ty)) {
                self.value_type(arrow)?
            } else {
                self.value_type(object)?
            };
            let Some(pointee) = self.pointee(pointer) else {
                return self.ill_formed("`->` needs a pointer");
            };
            ty = self.lvalue(pointee)?;
        }
        let (name, arguments) = match self.terms.view(member) {
            (Kind::Segment(name), arguments) => (name, arguments),
            (Kind::Spelled { .. }, parts) => return Ok((ty, parts[0])),
            _ => return Ok((ty, member)),
        };
        let class = self.referent(ty);
        let arguments =
            if matches!(name, Name::Destructor | Name::Conversion) { &[] } else { &*arguments };
        let meaning = self.member_named(class, name)?;
        if self.is_hidden(meaning) {
            return self.ill_formed(format!("`{}` is not public", self.describe(meaning)));
        }
        Ok((
            ty,
            arguments
                .first()
                .map_or(meaning, |&list| self.terms.intern(Kind::Apply, &[meaning, list])),
        ))
    }

    fn member_access_type(
        &mut self,
        operator: Operator,
        object: Term,
        member: Term,
    ) -> Result<Term> {
        let (object, member) = self.accessed_member(operator, object, member)?;
        if !self.declared(member).is_some_and(|decl| decl.is_field()) {
            return self.type_of(member);
        }
        let ty = self.declared_type(member)?;
        if self.declared(member).and_then(|decl| decl.variable()).is_some_and(|own| own.mutable) {
            return self.lvalue(ty);
        }
        self.part_of(object, ty)
    }

    /// A field takes the qualifiers and the value category of its object.
    pub(super) fn part_of(&mut self, object: Term, field: Term) -> Result<Term> {
        if self.reference_kind(field).is_some() {
            return self.lvalue(field);
        }
        let qualifiers = self.qualifiers(self.referent(object));
        let field = self.qualify(field, qualifiers);
        self.pointer(field, self.reference_kind(object).unwrap_or(PointerKind::RvalueReference))
    }

    fn indirect_call_type(&mut self, callee: Term, arguments: Term) -> Result<Term> {
        let ty = self.value_type(callee)?;
        let Some(prototype) = self.pointee(ty).and_then(|function| self.prototype(function)) else {
            return self.no_operator(Operator::Call, &[ty]);
        };
        match self.rank_arguments(&prototype, 0, &self.terms.parts(arguments))? {
            Some(_) => Ok(prototype.result),
            None => self.ill_formed("the arguments do not suit this function"),
        }
    }

    pub(super) fn may_throw(&mut self, expression: Term) -> Result<bool> {
        self.nested(|sema| {
            let (kind, parts) = sema.terms.view(expression);
            match kind {
                Kind::Keyword(Keyword::Throw) | Kind::New { .. } => return Ok(true),
                Kind::Construct { .. }
                    if sema.is_class(parts[0]) && !sema.is_plain_aggregate(parts[0])? =>
                {
                    return sema.unsupported("`noexcept` of a constructor");
                }
                Kind::Call { .. } | Kind::Prefix(_) | Kind::Postfix(_) | Kind::Binary(_) => {
                    let ty = match sema.called_function(expression)? {
                        Some(function) => Some(sema.declared_type(function)?),
                        None if matches!(kind, Kind::Call { .. }) => {
                            let callee = sema.value_type(parts[0])?;
                            sema.pointee(callee)
                        }
                        None => None,
                    };
                    if ty
                        .and_then(|ty| sema.prototype(ty))
                        .is_some_and(|own| sema.terms.kind(own.noexcept) == Kind::Integer(0))
                    {
                        return Ok(true);
                    }
                }
                Kind::List | Kind::Cast(_) | Kind::Conditional | Kind::Construct { .. } => {}
                _ => return Ok(false),
            }
            parts.iter().try_fold(false, |throws, &part| Ok(throws || sema.may_throw(part)?))
        })
    }
}
