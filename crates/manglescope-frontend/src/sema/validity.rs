//! Rules that make an expression ill-formed although it has a type. They matter only where failure
//! is an answer: in SFINAE, a constraint or a trait.

use manglescope_symbols::model::{Access, Builtin, Operator};

use super::overload::{Allowed, Invocation, Resolution};
use super::{Initialization, Sema};
use crate::declaration::Origin;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub(super) fn check_rules(&mut self, expression: Term) -> Result<()> {
        if self.point.trusts_program
            || self.terms.is_dependent(expression)
            || self.keeps_rules(expression)?
        {
            return Ok(());
        }
        self.ill_formed("this expression is ill-formed for these types")
    }

    fn keeps_rules(&mut self, expression: Term) -> Result<bool> {
        Ok(match self.terms.form(expression) {
            Form::Cast { ty, operand, .. } if ty == operand => true,
            Form::Cast { kind, ty, operand } => {
                self.can_be_temporary(ty)? && self.is_fit_cast(kind, ty, operand)?
            }
            Form::Construct { ty, arguments, braced } => {
                self.can_be_temporary(ty)? && !(braced && self.list_narrows(ty, &arguments)?)
            }
            Form::New { ty, .. } => !self.is_abstract(self.innermost_element(ty))?,
            Form::Delete { operand, .. } => {
                let ty = self.value_type(operand)?;
                match self.pointee(ty) {
                    Some(object) => self.can_be_destroyed(object)?,
                    None => self.is_class(ty),
                }
            }
            Form::Call { callee, .. }
                if self.is_destructor_name(callee)
                    && let Form::Binary { operator, left, .. } = self.terms.form(callee) =>
            {
                let object = self.accessed_object(operator, left)?;
                let ty = self.value_type(object)?;
                self.can_be_destroyed(ty)?
            }
            Form::Conditional { condition, .. } => {
                let boolean = self.terms.builtin(Builtin::Bool);
                self.is_convertible(condition, boolean, Allowed::Explicit)?
            }
            Form::Call { .. } => self.can_pass_arguments(expression)?,
            Form::Prefix { operator, operand } | Form::Postfix { operator, operand }
                if self.has_own_type(operand) =>
            {
                self.suits_operand(operator, operand, None)?
                    || !matches!(self.resolve(expression)?, Resolution::BuiltIn)
            }
            Form::Binary { operator, left, right }
                if !matches!(operator, Operator::Dot | Operator::Arrow)
                    && self.has_own_type(left)
                    && self.has_own_type(right) =>
            {
                self.suits_operand(operator, left, Some(right))?
                    || !matches!(self.resolve(expression)?, Resolution::BuiltIn)
            }
            _ => true,
        })
    }

    /// What a built-in operator asks of its first operand, beyond being a number or a pointer.
    fn suits_operand(
        &mut self,
        operator: Operator,
        operand: Term,
        other: Option<Term>,
    ) -> Result<bool> {
        use Operator as Op;
        let whole = self.type_of(operand)?;
        let ty = self.value_type(operand)?;
        let points_to_object = self
            .pointee(ty)
            .is_none_or(|pointee| !self.is_void(pointee) && !self.is_function(pointee));
        Ok(match operator {
            Op::AddressOf => self.is_lvalue(whole),
            Op::Complement => !self.is_floating(ty),
            Op::Increment | Op::Decrement => {
                points_to_object && self.builtin_of(ty) != Some(Builtin::Bool)
            }
            Op::Add | Op::Subtract | Op::Subscript => points_to_object,
            Op::Less | Op::Greater | Op::LessEqual | Op::GreaterEqual | Op::Spaceship => {
                self.builtin_of(ty) != Some(Builtin::Nullptr) && !self.is_member_pointer(ty)
            }
            Op::Assign => true,
            Op::AddAssign | Op::SubtractAssign | Op::MultiplyAssign | Op::DivideAssign => {
                points_to_object && !self.is_enum(ty)
            }
            _ if operator.is_assignment() => {
                let other = other.map(|other| self.value_type(other)).transpose()?;
                !self.is_enum(ty)
                    && !self.is_floating(ty)
                    && !other.is_some_and(|other| self.is_floating(other))
            }
            _ => true,
        })
    }

    fn can_be_temporary(&mut self, ty: Term) -> Result<bool> {
        Ok(!self.is_class(ty) || self.can_be_destroyed(ty)? && !self.is_abstract(ty)?)
    }

    fn can_pass_arguments(&mut self, call: Term) -> Result<bool> {
        let (ty, arguments) = match (self.resolve(call)?, self.terms.form(call)) {
            (Resolution::Call { function, arguments, .. }, _) => {
                (self.declared_type(function)?, arguments)
            }
            (Resolution::BuiltIn, Form::Call { callee, arguments, .. }) => {
                let pointer = self.value_type(callee)?;
                (self.pointee(pointer).unwrap_or(pointer), arguments.to_vec())
            }
            _ => return Ok(true),
        };
        let parameters =
            self.parameters_of(ty).into_iter().skip(self.has_explicit_object(ty).into());
        for (parameter, argument) in parameters.zip(arguments) {
            if !self.can_be_passed(parameter, argument)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Overload resolution takes it for granted that an object can be copied into a parameter of its
    /// class ([over.best.ics]). Constructor templates are not tried, as they may ask this again.
    pub(super) fn can_be_passed(&mut self, parameter: Term, argument: Term) -> Result<bool> {
        let class = self.unqualified(parameter);
        if !self.is_class(class) || !self.has_own_type(argument) {
            return Ok(true);
        }
        if !self.can_be_temporary(class)? {
            return Ok(false);
        }
        let given = self.type_of(argument)?;
        if !self.is_reference(given) || !self.is_reference_related(self.referent(given), class)? {
            return Ok(true);
        }
        let constructors = self.copying_constructors(class)?;
        Ok(self.choose(&constructors, Invocation::with(&[argument])).if_well_formed()?.is_some())
    }

    fn can_be_destroyed(&mut self, ty: Term) -> Result<bool> {
        let class = self.unqualified(ty);
        Ok(!self.is_class(class) || !self.is_complete(class)? || self.is_destructible(class)?)
    }

    fn list_narrows(&mut self, ty: Term, items: &[Term]) -> Result<bool> {
        let list = self.terms.braced(items);
        let pairs: Vec<_> = match self.initialization(ty, list).if_understood()? {
            Some(Initialization::From(value)) => vec![(ty, value)],
            Some(Initialization::List { element }) => {
                items.iter().map(|&item| (element, item)).collect()
            }
            Some(Initialization::Aggregate(elements)) => {
                elements.iter().filter_map(|element| Some((element.ty, element.value?))).collect()
            }
            Some(Initialization::Call { function, arguments }) => {
                let ty = self.declared_type(function)?;
                self.parameters_of(ty).into_iter().zip(arguments).collect()
            }
            _ => Vec::new(),
        };
        self.any_of(&pairs, |sema, &(ty, value)| match sema.terms.form(value) {
            Form::Braced(items) => sema.nested(|sema| sema.list_narrows(ty, &items)),
            _ => sema.narrows(ty, value),
        })
    }

    /// [dcl.init.list]. A constant does not narrow if it fits.
    fn narrows(&mut self, to: Term, value: Term) -> Result<bool> {
        if !self.has_own_type(value) {
            return Ok(false);
        }
        let from = self.value_type(value)?;
        let to = self.without_cvref(to);
        if self.builtin_of(to) == Some(Builtin::Bool) && self.pointee(from).is_some() {
            return Ok(true);
        }
        if from == to || !self.is_arithmetic(from)? || !self.is_arithmetic(to)? {
            return Ok(false);
        }
        let constant =
            self.evaluate(value).if_understood()?.map(|constant| self.terms.kind(constant));
        Ok(match (self.width(from)?, self.width(to)?, constant) {
            (None, Some(_), _) => true,
            (_, Some(width), Some(Kind::Integer(value))) => width.wrap(value) != value,
            (_, _, Some(_)) => false,
            (Some(has), Some(wants), None) => !wants.holds(has),
            (Some(_), None, None) => true,
            (None, None, None) => self.common_type(from, to)? != to,
        })
    }

    /// Whether a conversion to a base is unambiguous, and public if access counts here.
    pub(super) fn is_usable_base(&mut self, derived: Term, base: Term) -> Result<bool> {
        // The class at hand, whether the way to it is public, and whether no other way has led there.
        let mut pending = vec![(derived, true, true)];
        let mut shared = Vec::new();
        let (mut subobjects, mut is_public) = (0, false);
        while let Some((class, is_open, is_new)) = pending.pop() {
            self.spend(1)?;
            if class == base {
                subobjects += usize::from(is_new);
                is_public |= is_open;
                continue;
            }
            for next in self.bases(class)? {
                let is_new = is_new && !(next.is_virtual && shared.contains(&next.ty));
                shared.extend(next.is_virtual.then_some(next.ty));
                pending.push((next.ty, is_open && next.access == Access::Public, is_new));
            }
        }
        Ok(subobjects <= 1 && (is_public || !self.point.checks_access))
    }

    /// Whether `T::name` is private where access counts. A class with friends may have let us in.
    pub(super) fn is_private_name(&mut self, class: Term, name: Name) -> Result<bool> {
        let class = self.unqualified(class);
        let definition = self.defining_decl(class)?;
        let decl = &self.decls[definition];
        let is_closed = decl.origin == Origin::Source
            && decl.class().is_some_and(|class| !class.has_friend_class);
        let members = self.declared_in(definition, name);
        Ok(self.point.checks_access
            && is_closed
            && !members.is_empty()
            && members.iter().all(|&id| self.decls[id].access == Access::Private))
    }
}
