//! The types of entities and expressions. An expression's type is what `decltype((e))` gives, so
//! an lvalue has a reference type.

use super::{Sema, Viewpoint, Wanted};
use crate::cxx::declaration::{DeclKind, Initializer};
use crate::cxx::failure::{Recover, Result};
use crate::cxx::term::{Holds, Kind, Name, Term};
use crate::model::{Builtin, Keyword, Operator, PointerKind, Qualifiers};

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

    fn lvalue(&mut self, ty: Term) -> Result<Term> {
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

    pub(super) fn is_modifiable(&mut self, ty: Term) -> bool {
        self.reference_kind(ty) == Some(PointerKind::LvalueReference)
            && !self.qualifiers(self.referent(ty)).contains(Qualifiers::CONST)
    }

    fn prefix_type(&mut self, operator: Operator, operand: Term) -> Result<Term> {
        let operand =
            if operator == Operator::AddressOf { self.only_overload(operand)? } else { operand };
        let (ty, value) = (self.type_of(operand)?, self.value_type(operand)?);
        let (arithmetic, pointee) = (self.is_arithmetic(value)?, self.pointee(value));
        let member = self
            .declared(operand)
            .and_then(|decl| decl.linkage())
            .is_some_and(|linkage| linkage.has_this());
        match (operator, pointee) {
            (Operator::AddressOf, _) if member => {
                let class = self.parent_of(operand).unwrap_or(operand);
                self.build(Kind::MemberPointer, &[class, self.referent(ty)])
            }
            (Operator::AddressOf, _) if self.reference_kind(ty).is_some() => {
                self.pointer(self.referent(ty), PointerKind::Pointer)
            }
            (Operator::Dereference, Some(pointee)) => self.lvalue(pointee),
            (Operator::Not, _) if arithmetic || pointee.is_some() => {
                Ok(self.terms.builtin(Builtin::Bool))
            }
            (Operator::Plus, Some(_)) => Ok(value),
            (Operator::Plus, _)
                if self.declared(value).is_some_and(|decl| decl.closure().is_some()) =>
            {
                let function = self.call_type(value, true)?;
                self.pointer(function, PointerKind::Pointer)
            }
            (Operator::Plus | Operator::Negate | Operator::Complement, _) if arithmetic => {
                let value = self.operand_type(operand)?;
                self.promoted(value)
            }
            (Operator::Increment | Operator::Decrement, _)
                if (arithmetic || pointee.is_some()) && self.is_modifiable(ty) =>
            {
                Ok(ty)
            }
            _ => self.no_operator(operator, &[value]),
        }
    }

    fn no_operator(&mut self, operator: Operator, operands: &[Term]) -> Result<Term> {
        for &operand in operands {
            if self.is_opaque(operand)?
                || !self.lookup(operand, Name::Conversion, Wanted::Anything)?.is_empty()
            {
                return self.unsupported(format!(
                    "`{}` on `{}`",
                    operator.spelling(),
                    self.describe(operand)
                ));
            }
        }
        self.ill_formed(format!("`{}` does not apply to these operands", operator.spelling()))
    }

    fn binary_type(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        use Operator as Op;
        let (whole, first, second) =
            (self.type_of(left)?, self.value_type(left)?, self.value_type(right)?);
        let arithmetic = self.is_arithmetic(first)? && self.is_arithmetic(second)?;
        let integers = arithmetic && !self.is_floating(first) && !self.is_floating(second);
        let classes = self.is_class(first) || self.is_class(second);
        let (first, second) = if arithmetic && !operator.is_assignment() {
            (self.operand_type(left)?, self.operand_type(right)?)
        } else {
            (first, second)
        };
        match (operator, self.pointee(first), self.pointee(second)) {
            (Op::Comma, ..) => self.type_of(right),
            (Op::DotStar | Op::ArrowStar, pointee, _)
                if self.terms.kind(second) == Kind::MemberPointer =>
            {
                let object = match pointee {
                    Some(pointee) => self.lvalue(pointee)?,
                    None => whole,
                };
                self.part_of(object, self.terms.parts(second)[1])
            }
            (Op::Assign, ..) if self.is_modifiable(whole) && self.converts(second, first)? => {
                Ok(whole)
            }
            (Op::Subscript, Some(element), None) if !classes => {
                let is_array = self.terms.kind(self.referent(whole)) == Kind::Array;
                if is_array { self.part_of(whole, element) } else { self.lvalue(element) }
            }
            (Op::Subscript, None, Some(element)) if !classes => self.lvalue(element),
            (Op::Add | Op::Subtract, Some(_), None) if !classes => Ok(first),
            (Op::Add, None, Some(_)) if !classes => Ok(second),
            (Op::Subtract, Some(_), Some(_)) => {
                Ok(self.terms.builtin(self.options.target.difference_type()))
            }
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide, ..) if arithmetic => {
                self.common_type(first, second)
            }
            (Op::Remainder | Op::BitAnd | Op::BitOr | Op::BitXor, ..) if integers => {
                self.common_type(first, second)
            }
            (Op::ShiftLeft | Op::ShiftRight, ..) if integers => self.promoted(first),
            (Op::And | Op::Or, ..) if !classes => Ok(self.terms.builtin(Builtin::Bool)),
            (
                Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::Greater
                | Op::LessEqual
                | Op::GreaterEqual,
                ..,
            ) if !classes && (self.converts(first, second)? || self.converts(second, first)?) => {
                Ok(self.terms.builtin(Builtin::Bool))
            }
            (Op::Spaceship, ..) => self.unsupported("the type of a built-in `<=>`"),
            _ if operator.is_assignment()
                && operator != Op::Assign
                && !classes
                && self.is_modifiable(whole) =>
            {
                Ok(whole)
            }
            _ => self.no_operator(operator, &[first, second]),
        }
    }

    fn conditional_type(&mut self, then: Term, otherwise: Term) -> Result<Term> {
        let (first, second) = (self.type_of(then)?, self.type_of(otherwise)?);
        let throws = |side| self.terms.kind(side) == Kind::Keyword(Keyword::Throw);
        if throws(then) {
            return Ok(second);
        }
        if throws(otherwise) || self.same(first, second) {
            return Ok(first);
        }
        let (left, right) = (self.value_type(then)?, self.value_type(otherwise)?);
        if self.same(left, right) {
            let qualifiers =
                self.qualifiers(self.referent(first)) | self.qualifiers(self.referent(second));
            let has_decayed = [first, second].iter().any(|&ty| {
                matches!(self.terms.kind(self.referent(ty)), Kind::Array | Kind::Function(_))
            });
            let kind = self
                .reference_kind(first)
                .filter(|&kind| !has_decayed && self.reference_kind(second) == Some(kind));
            let qualified = self.qualify(left, qualifiers);
            return kind.map_or(Ok(left), |kind| self.pointer(qualified, kind));
        }
        if self.is_arithmetic(left)? && self.is_arithmetic(right)? {
            // Here GCC takes a bit-field for its declared type.
            if self.options.compiler.is_gcc() {
                return self.common_type(left, right);
            }
            let (left, right) = (self.operand_type(then)?, self.operand_type(otherwise)?);
            return self.common_type(left, right);
        }
        let (left, right) = match (self.pointee(left), self.pointee(right)) {
            (Some(one), Some(other)) => {
                let both = self.qualifiers(one) | self.qualifiers(other);
                let [one, other] = [one, other].map(|pointee| self.qualify(pointee, both));
                (
                    self.pointer(one, PointerKind::Pointer)?,
                    self.pointer(other, PointerKind::Pointer)?,
                )
            }
            (Some(_), None) if self.terms.kind(otherwise) == Kind::Integer(0) => return Ok(left),
            (None, Some(_)) if self.terms.kind(then) == Kind::Integer(0) => return Ok(right),
            _ => (left, right),
        };
        match (self.converts(left, right)?, self.converts(right, left)?) {
            _ if self.same(left, right) => Ok(left),
            (true, false) => Ok(right),
            (false, true) => Ok(left),
            _ => self.ill_formed("the two sides of `?:` have no common type"),
        }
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
