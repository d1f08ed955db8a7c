//! What a call or an operator does ([over.match.call], [over.match.oper]).

use manglescope_symbols::model::{Builtin, CastKind, Operator};

use super::{Invocation, Rewriting, Viable};
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::sema::{Sema, Wanted};
use crate::term::{Kind, Name, Term};

#[derive(Clone)]
pub(crate) enum Resolution {
    /// A built-in operator, or a call through a pointer.
    BuiltIn,
    /// `object` is the expression before the `.`, or a member operator's first operand.
    Call { function: Term, object: Option<Term>, arguments: Vec<Term> },
    /// What the expression stands for, as `!(a == b)` for `a != b`.
    Rewritten(Term),
}

/// The operator whose functions may stand in for one ([over.match.oper]).
fn rewritten_as(operator: Operator) -> Option<Operator> {
    use Operator as Op;
    match operator {
        Op::Equal | Op::NotEqual => Some(Op::Equal),
        Op::Less | Op::Greater | Op::LessEqual | Op::GreaterEqual | Op::Spaceship => {
            Some(Op::Spaceship)
        }
        _ => None,
    }
}

impl Sema<'_> {
    /// Nothing for a built-in operator or a call through a pointer.
    pub fn called_function(&mut self, expression: Term) -> Result<Option<Term>> {
        match self.resolve(expression)? {
            Resolution::Call { function, .. } => Ok(Some(function)),
            _ => Ok(None),
        }
    }

    pub(super) fn resolve_afresh(&mut self, expression: Term) -> Result<Resolution> {
        match self.terms.form(expression) {
            Form::Call { callee, arguments, parenthesized } => {
                self.resolve_call(callee, &arguments, parenthesized)
            }
            Form::Binary {
                operator: Operator::Dot | Operator::Arrow | Operator::DotStar, ..
            } => Ok(Resolution::BuiltIn),
            Form::Prefix { operator: Operator::AddressOf, operand }
                if self.overload_set(operand).is_some() || self.is_field(operand) =>
            {
                Ok(Resolution::BuiltIn)
            }
            Form::Prefix { operator, operand } => {
                self.resolve_operator(expression, operator, &[operand])
            }
            Form::Postfix { operator, operand } => {
                let zero = self.terms.integer(0, Builtin::Int);
                self.resolve_operator(expression, operator, &[operand, zero])
            }
            Form::Binary { operator: Operator::Subscript, left, right }
                if let Form::List(indices) = self.terms.form(right) =>
            {
                self.resolve_subscript(left, &indices)
            }
            Form::Binary { operator, left, right } => {
                self.resolve_operator(expression, operator, &[left, right])
            }
            Form::Binding { variable, index } => {
                self.binding_expression(variable, index).map(Resolution::Rewritten)
            }
            Form::RangeBound { range, is_end } => {
                self.range_bound(range, is_end).map(Resolution::Rewritten)
            }
            _ => Ok(Resolution::BuiltIn),
        }
    }

    /// The `operator new` that makes room for a `ty`, if the source declares one that suits.
    pub fn allocation_function(
        &mut self,
        operator: Operator,
        global: bool,
        ty: Term,
        arguments: &[Term],
    ) -> Result<Option<Term>> {
        let name = Name::Operator(operator);
        let class = self.innermost_element(ty);
        let mut functions =
            if global { Vec::new() } else { self.lookup(class, name, Wanted::Anything)? };
        if functions.is_empty() {
            functions = self.lookup(self.global(), name, Wanted::Anything)?;
        }
        self.choose(&functions, Invocation::with(arguments))
    }

    fn resolve_call(
        &mut self,
        callee: Term,
        arguments: &[Term],
        parenthesized: bool,
    ) -> Result<Resolution> {
        let (mut object, mut name) = (None, callee);
        if let Form::Binary {
            operator: operator @ (Operator::Dot | Operator::Arrow),
            left,
            right,
        } = self.terms.form(callee)
        {
            let accessed = self.accessed_object(operator, left)?;
            (object, name) = (Some(accessed), self.accessed_member(operator, left, right)?.1);
        }
        let Some(set) = self.overload_set(name).filter(|set| !set.takes_address) else {
            return self.resolve_object_call(callee, arguments);
        };
        let mut functions = set.functions.to_vec();
        let finds_member = functions.iter().any(|&one| self.is_class(self.home_of(one)));
        let searched = self.unqualified_name(callee).filter(|_| !parenthesized && !finds_member);
        if let Some(name) = searched {
            functions.extend(self.associated_functions(name, arguments)?);
        }
        let object_type = object.map(|object| self.type_of(object)).transpose()?;
        let call = Invocation {
            explicit: set.explicit,
            object: object_type,
            ..Invocation::with(arguments)
        };
        if let Some(function) = self.choose(&functions, call)? {
            return Ok(Resolution::Call { function, object, arguments: arguments.to_vec() });
        }
        let name = searched.or(functions.first().and_then(|&one| Some(self.declared(one)?.name)));
        if let Some(name) = name {
            let operands = if searched.is_some() { arguments } else { object.as_slice() };
            self.need_known(name, operands)?;
        }
        self.ill_formed("no function suits this call")
    }

    fn unqualified_name(&self, callee: Term) -> Option<Name> {
        let Form::Spelled { global: false, segments, .. } = self.terms.form(callee) else {
            return None;
        };
        let [only] = *segments else { return None };
        if let Kind::Segment(name) = self.terms.kind(only) { Some(name) } else { None }
    }

    /// A call of something that is not a function's name.
    fn resolve_object_call(&mut self, callee: Term, arguments: &[Term]) -> Result<Resolution> {
        let ty = self.type_of(callee)?;
        if !self.is_class(self.referent(ty)) {
            return Ok(Resolution::BuiltIn);
        }
        let name = Name::Operator(Operator::Call);
        let operators = self.lookup(self.referent(ty), name, Wanted::Anything)?;
        let call = Invocation { object: Some(ty), ..Invocation::with(arguments) };
        if let Some(function) = self.choose(&operators, call)? {
            let arguments = arguments.to_vec();
            return Ok(Resolution::Call { function, object: Some(callee), arguments });
        }
        if let Some(pointer) = self.converted_operand(callee)? {
            return Ok(Resolution::Rewritten(self.terms.call(pointer, arguments)));
        }
        self.need_known(name, &[callee])?;
        self.ill_formed("this object cannot be called with these arguments")
    }

    fn resolve_operator(
        &mut self,
        expression: Term,
        operator: Operator,
        operands: &[Term],
    ) -> Result<Resolution> {
        let mut types = Vec::new();
        for &operand in operands {
            if self.has_own_type(operand) {
                types.push(self.value_type(operand)?);
            }
        }
        let has_class = types.iter().any(|&ty| self.is_class(ty));
        if !has_class && !types.iter().any(|&ty| self.is_enum(ty)) {
            return Ok(Resolution::BuiltIn);
        }
        let mut viable = self.viable_operators(operator, operands, Rewriting::None)?;
        if let (Some(other), &[left, right]) = (rewritten_as(operator), operands) {
            if other != operator {
                viable.extend(self.viable_operators(other, operands, Rewriting::Rewritten)?);
            }
            viable.extend(self.viable_operators(other, &[right, left], Rewriting::Reversed)?);
        }
        if !has_class {
            // The built-in operator is better than any that needs a conversion.
            viable.retain(|candidate| {
                candidate.sequences.iter().any(|sequence| self.takes_enum(sequence))
            });
            viable.retain(|candidate| {
                candidate.sequences.iter().all(|sequence| sequence.through.is_none())
            });
        }
        let Some(best) = self.best_viable(viable)? else {
            return self.resolve_built_in(expression, operator, operands);
        };
        // [over.built]: with `A::operator int()`, `a + 1` is the built-in operator even where
        // `operator+(B, B)` could take both operands.
        if best.sequences.iter().all(super::Sequence::changes_type)
            && let Some(built_in) = self.built_in_by_conversion(expression, operator, operands)?
        {
            return Ok(built_in);
        }
        self.check_callable(best.function)?;
        if best.rewriting != Rewriting::None {
            return Ok(Resolution::Rewritten(self.rewrite(operator, operands, best.rewriting)));
        }
        let is_member = self.is_class(self.home_of(best.function));
        let (object, arguments) = operands.split_at(usize::from(is_member));
        let object = object.first().copied();
        let arguments = arguments.to_vec();
        Ok(Resolution::Call { function: best.function, object, arguments })
    }

    /// `a[i, j]` has two arguments since C++23, and before that a comma operator.
    fn resolve_subscript(&mut self, object: Term, indices: &[Term]) -> Result<Resolution> {
        let operands = [&[object], indices].concat();
        let viable = self.viable_operators(Operator::Subscript, &operands, Rewriting::None)?;
        if let Some(function) = self.best(viable)? {
            return Ok(Resolution::Call {
                function,
                object: Some(object),
                arguments: indices.to_vec(),
            });
        }
        let comma = |left, right| self.terms.binary(Operator::Comma, left, right);
        let Some(index) = indices.iter().copied().reduce(comma) else {
            return self.ill_formed("this `[]` needs an index");
        };
        Ok(Resolution::Rewritten(self.terms.binary(Operator::Subscript, object, index)))
    }

    fn takes_enum(&self, sequence: &super::Sequence) -> bool {
        sequence.standard.is_some_and(|standard| self.is_enum(standard.to))
    }

    fn viable_operators(
        &mut self,
        operator: Operator,
        operands: &[Term],
        rewriting: Rewriting,
    ) -> Result<Vec<Viable>> {
        let name = Name::Operator(operator.as_name());
        let mut viable = Vec::new();
        if let [first, ref rest @ ..] = *operands
            && self.has_own_type(first)
        {
            let object = self.type_of(first)?;
            let members = self.lookup(self.referent(object), name, Wanted::Anything)?;
            let call = Invocation { object: Some(object), ..Invocation::with(rest) };
            viable = self.viable(&members, call)?;
        }
        if !matches!(operator, Operator::Assign | Operator::Subscript | Operator::Arrow) {
            let functions = self.free_operators(name, operands)?;
            viable.extend(self.viable(&functions, Invocation::with(operands))?);
        }
        for candidate in &mut viable {
            candidate.rewriting = rewriting;
            if rewriting == Rewriting::Reversed {
                candidate.sequences.reverse();
            }
        }
        // Compilers accept `bool operator==(const S&)`, which is ambiguous with its own reversal.
        if rewriting == Rewriting::Reversed
            && operands.iter().all(|&operand| self.has_own_type(operand))
        {
            let types = operands.map_each(&mut |operand| self.value_type(operand))?;
            if types.first() == types.last() {
                viable.clear();
            }
        }
        Ok(viable)
    }

    fn rewrite(&mut self, operator: Operator, operands: &[Term], rewriting: Rewriting) -> Term {
        let mut operands = operands.to_vec();
        if rewriting == Rewriting::Reversed {
            operands.reverse();
        }
        let through = rewritten_as(operator).unwrap_or(operator);
        let inner = self.terms.intern(Kind::Binary(through), &operands);
        let zero = self.terms.integer(0, Builtin::Int);
        match (operator, rewriting) {
            (Operator::Equal, _) => inner,
            (Operator::NotEqual, _) => self.terms.prefix(Operator::Not, inner),
            (_, Rewriting::Reversed) => self.terms.binary(operator, zero, inner),
            _ => self.terms.binary(operator, inner, zero),
        }
    }

    /// With no operator function, an operand of class type may still convert to a scalar.
    fn resolve_built_in(
        &mut self,
        expression: Term,
        operator: Operator,
        operands: &[Term],
    ) -> Result<Resolution> {
        if matches!(operator, Operator::Comma | Operator::AddressOf) {
            return Ok(Resolution::BuiltIn);
        }
        if self.compares_ordering(operator, operands)? {
            let boolean = self.terms.builtin(Builtin::Bool);
            let test = self.terms.cast(CastKind::Plain, boolean, boolean);
            let both = self.terms.intern(Kind::Binary(Operator::Comma), operands);
            return Ok(Resolution::Rewritten(self.terms.binary(Operator::Comma, both, test)));
        }
        let written = self.terms.parts(expression);
        let mut converted = written.to_vec();
        // What is assigned converts as an initializer does.
        if operator != Operator::Assign {
            for operand in &mut converted {
                *operand = self.built_in_operand(operator, *operand)?;
            }
        }
        if converted != *written {
            let kind = self.terms.kind(expression);
            return Ok(Resolution::Rewritten(self.terms.intern(kind, &converted)));
        }
        let tested = if operator == Operator::Assign { &operands[..1] } else { operands };
        self.need_known(Name::Operator(operator.as_name()), tested)?;
        Ok(Resolution::BuiltIn)
    }

    /// The built-in operator, if it takes what the objects among the operands convert to.
    fn built_in_by_conversion(
        &mut self,
        expression: Term,
        operator: Operator,
        operands: &[Term],
    ) -> Result<Option<Resolution>> {
        let resolution = self.resolve_built_in(expression, operator, operands).if_understood()?;
        let Some(Resolution::Rewritten(converted)) = resolution else { return Ok(None) };
        let is_viable = self.built_in_type(converted).if_understood()?.is_some();
        Ok(is_viable.then_some(Resolution::Rewritten(converted)))
    }

    /// The library does not declare the comparisons of `std::strong_ordering` and its like with 0.
    fn compares_ordering(&mut self, operator: Operator, operands: &[Term]) -> Result<bool> {
        let compares = rewritten_as(operator).is_some() && operator != Operator::Spaceship;
        Ok(compares
            && self.any_of(operands, |sema, &operand| {
                let ty = sema.value_type(operand)?;
                Ok(sema.has_unknown_members(ty)? && sema.ordering_strength(ty)?.is_some())
            })?)
    }

    fn built_in_operand(&mut self, operator: Operator, operand: Term) -> Result<Term> {
        if !self.has_own_type(operand) || !self.value_type(operand).map(|ty| self.is_class(ty))? {
            return Ok(operand);
        }
        if !matches!(operator, Operator::Not | Operator::And | Operator::Or) {
            return Ok(self.converted_operand(operand)?.unwrap_or(operand));
        }
        let boolean = self.terms.builtin(Builtin::Bool);
        Ok(if self.is_convertible(operand, boolean, super::Allowed::Explicit)? {
            self.terms.cast(CastKind::Static, boolean, operand)
        } else {
            operand
        })
    }

    /// An object as the one scalar type that its class converts to implicitly.
    pub fn converted_operand(&mut self, operand: Term) -> Result<Option<Term>> {
        let class = self.value_type(operand)?;
        let mut results = Vec::new();
        for function in self.conversion_functions(class)? {
            if !self.is_template_name(function) && !self.is_explicit(function)? {
                let ty = self.deduced_type(function)?;
                results.push(self.result_of(ty));
            }
        }
        results.retain(|&result| !self.is_class(self.referent(result)));
        results.dedup();
        Ok(match results[..] {
            [only] => Some(self.terms.cast(CastKind::Static, only, operand)),
            _ => None,
        })
    }

    /// Finding no function proves nothing if the library may have one that we do not know of.
    fn need_known(&mut self, name: Name, operands: &[Term]) -> Result<()> {
        for &operand in operands {
            let Some(ty) = self.value_type(operand).if_well_formed()? else { continue };
            let class = self.class_behind(ty);
            if self.has_unknown_members(class)? {
                let name = self.describe_name(name);
                let ty = self.describe(ty);
                return self.unsupported(format!("finding `{name}` for `{ty}`"));
            }
        }
        Ok(())
    }
}
