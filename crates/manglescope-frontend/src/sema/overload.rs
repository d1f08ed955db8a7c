//! Choosing the function that a call or an operator uses. The ranking is coarser than the
//! standard's, so a tie is reported as unsupported rather than broken by a guess.

use manglescope_symbols::model::{
    Builtin, CastKind, FunctionFlags, Operator, PointerKind, Qualifiers,
};

use super::{Prototype, Sema, Wanted};
use crate::declaration::DeclKind;
use crate::failure::{Recover, Result};
use crate::term::{Kind, Name, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    Qualified,
    Promotion,
    /// To a base, with its place among the ancestors, since a nearer one is better.
    ToBase(usize),
    Conversion,
    User,
    Ellipsis,
}

impl Sema<'_> {
    /// The functions that a name stands for, and any template arguments written after it.
    fn overloads(&self, name: Term) -> Option<(Vec<Term>, Option<Term>)> {
        match self.terms.view(name) {
            (Kind::Spelled { .. }, parts) => self.overloads(parts[0]),
            (Kind::Apply, parts) => Some((self.overloads(parts[0])?.0, Some(parts[1]))),
            (Kind::Overloads(_), functions) => Some((functions.to_vec(), None)),
            _ => None,
        }
    }

    /// The one function that a name can mean. Any other expression comes back as it is.
    pub fn only_overload(&mut self, name: Term) -> Result<Term> {
        let Some((functions, explicit)) = self.overloads(name) else { return Ok(name) };
        let [function] = functions[..] else {
            return self.ill_formed("this name does not stand for exactly one function");
        };
        let Some((_, head, _)) = self.function_template(function)? else { return Ok(function) };
        let deduction = self.begin_with_explicit(
            &head,
            &explicit.map(|list| self.terms.parts(list)).unwrap_or_default(),
        )?;
        self.finish_function(function, &head, deduction)
    }

    /// Picks the overload in `f` or `&f` that has the type that `target` points or refers to.
    pub fn select_overload(&mut self, expression: Term, target: Term) -> Result<Term> {
        let (kind, parts) = self.terms.view(expression);
        if kind == Kind::Prefix(Operator::AddressOf) {
            let function = self.select_overload(parts[0], target)?;
            return Ok(self.terms.intern(kind, &[function]));
        }
        let wanted = self.terms.parts(target).last().copied().filter(|&ty| self.is_function(ty));
        let (Some((functions, explicit)), Some(wanted)) = (self.overloads(expression), wanted)
        else {
            return Ok(expression);
        };
        for &function in &functions {
            if explicit.is_none() && !self.is_template_name(function) {
                let ty = self.deduced_type(function)?;
                if self.signature(ty) == self.signature(wanted) {
                    return Ok(function);
                }
            }
        }
        let explicit = explicit.map(|list| self.terms.parts(list)).unwrap_or_default();
        self.specialization_with_type(&functions, &explicit, wanted)?.map_or_else(
            || self.ill_formed("no function of this name has the type that is needed"),
            Ok,
        )
    }

    /// Nothing for a built-in operator or a call through a pointer.
    pub fn called_function(&mut self, expression: Term) -> Result<Option<Term>> {
        let (kind, parts) = self.terms.view(expression);
        let (operator, mut operands) = match kind {
            Kind::Call { .. } => return self.resolve_call(parts[0], &self.terms.parts(parts[1])),
            Kind::Binary(Operator::Dot | Operator::Arrow | Operator::DotStar) => return Ok(None),
            Kind::Prefix(Operator::AddressOf) if self.names_entity(parts[0]) => return Ok(None),
            Kind::Prefix(operator) | Kind::Postfix(operator) | Kind::Binary(operator) => {
                (operator, parts.to_vec())
            }
            _ => return Ok(None),
        };
        let types =
            operands.iter().map(|&operand| self.value_type(operand)).collect::<Result<Vec<_>>>()?;
        if !types.iter().any(|&ty| self.is_class(ty) || self.is_enum(ty)) {
            return Ok(None);
        }
        if matches!(kind, Kind::Postfix(_)) {
            operands.push(self.terms.integer(0, Builtin::Int));
        }
        let name = Name::Operator(operator.as_name());
        let (object, members) =
            (self.type_of(operands[0])?, self.lookup(types[0], name, Wanted::Anything)?);
        let mut viable = self.viable(&members, None, Some(object), &operands[1..])?;
        let mut free = self.associated(name, &types)?;
        free.extend(self.lookup(self.global(), name, Wanted::Anything)?);
        viable.extend(self.viable(&free, None, None, &operands)?);
        if viable.is_empty() && operator == Operator::NotEqual {
            let equal = self.terms.intern(Kind::Binary(Operator::Equal), &parts);
            return self.called_function(equal);
        }
        if viable.is_empty() {
            self.need_known(name, &types)?;
        }
        self.best(viable)
    }

    fn resolve_call(&mut self, callee: Term, arguments: &[Term]) -> Result<Option<Term>> {
        let (mut object, mut name) = (None, callee);
        if let (Kind::Binary(operator @ (Operator::Dot | Operator::Arrow)), parts) =
            self.terms.view(callee)
        {
            let (ty, member) = self.accessed_member(operator, parts[0], parts[1])?;
            (object, name) = (Some(ty), member);
        }
        let (mut functions, explicit) = match self.overloads(name) {
            Some(overloads) => overloads,
            None => {
                let ty = self.type_of(callee)?;
                if !self.is_class(self.referent(ty)) {
                    return Ok(None);
                }
                object = Some(ty);
                let operators =
                    self.member_named(self.referent(ty), Name::Operator(Operator::Call))?;
                (self.terms.parts(operators).to_vec(), None)
            }
        };
        let mut searched = None;
        if let (Kind::Spelled { global: false }, parts) = self.terms.view(callee)
            && let [_, only] = *parts
            && let Kind::Segment(name) = self.terms.kind(only)
        {
            let types = arguments
                .iter()
                .filter_map(|&argument| self.value_type(argument).ok())
                .collect::<Vec<_>>();
            functions.extend(self.associated(name, &types)?);
            searched = Some((name, types));
        }
        let viable = self.viable(&functions, explicit, object, arguments)?;
        if let Some((name, types)) = searched.filter(|_| viable.is_empty()) {
            self.need_known(name, &types)?;
        }
        self.best(viable)?.map_or_else(
            || self.ill_formed("no function suits this call"),
            |function| Ok(Some(function)),
        )
    }

    /// Finding no function proves nothing if the library may have one that we do not know of.
    fn need_known(&mut self, name: Name, types: &[Term]) -> Result<()> {
        for &ty in types {
            if self.is_opaque(self.pointee(ty).unwrap_or(ty))? {
                return self.unsupported(format!(
                    "finding `{}` for `{}`",
                    self.describe_name(name),
                    self.describe(ty)
                ));
            }
        }
        Ok(())
    }

    /// Argument-dependent lookup.
    fn associated(&mut self, name: Name, types: &[Term]) -> Result<Vec<Term>> {
        let mut found = Vec::new();
        for &ty in types {
            let ty = self.unqualified(self.pointee(ty).unwrap_or(ty));
            for class in self.ancestors(ty)? {
                let (definition, _) = self.definition(class)?;
                for id in self.declared_in(definition, name).to_vec() {
                    if self.decls[id].is_friend() {
                        found.push(self.denoted(id, class)?);
                    }
                }
                let namespace = self
                    .lineage(class)
                    .find(|(_, decl)| decl.namespace().is_some_and(|own| !own.inline));
                if let Some((namespace, _)) = namespace {
                    found.extend(self.lookup(namespace, name, Wanted::Anything)?);
                }
            }
        }
        Ok(found)
    }

    pub(super) fn viable(
        &mut self,
        functions: &[Term],
        explicit: Option<Term>,
        object: Option<Term>,
        arguments: &[Term],
    ) -> Result<Vec<(Term, Vec<Rank>)>> {
        let mut viable = Vec::new();
        for &function in functions {
            viable.extend(
                self.try_candidate(function, explicit, object, arguments)
                    .if_well_formed()?
                    .flatten(),
            );
        }
        Ok(viable)
    }

    fn try_candidate(
        &mut self,
        mut function: Term,
        explicit: Option<Term>,
        object: Option<Term>,
        arguments: &[Term],
    ) -> Result<Option<(Term, Vec<Rank>)>> {
        let Some(id) = self.decl_of(function) else { return Ok(None) };
        let DeclKind::Function(declared) = &self.decls[id].kind else { return Ok(None) };
        let (defaults, has_this) = (declared.defaults, declared.linkage.has_this());
        if let Some((_, head, pattern)) = self.function_template(function)? {
            let mut deduction = self.begin_with_explicit(
                &head,
                &explicit.map(|list| self.terms.parts(list)).unwrap_or_default(),
            )?;
            let types = arguments
                .iter()
                .map(|&argument| self.type_of(argument))
                .collect::<Result<Vec<_>>>()?;
            let parameters = self.prototype(pattern).map(|own| own.parameters).unwrap_or_default();
            self.deduce_each(&parameters, &types, &mut deduction, Self::deduce_from_argument)?;
            function = self.finish_function(function, &head, deduction)?;
        } else if explicit.is_some() {
            return Ok(None);
        }
        if !self.is_satisfied(function, id)? {
            return Ok(None);
        }
        let ty = self.declared_type(function)?;
        let Some(prototype) = self.prototype(ty) else { return Ok(None) };
        let Some(mut ranks) = self.rank_arguments(&prototype, defaults, arguments)? else {
            return Ok(None);
        };
        if let Some(object) = object {
            let (has, allows) =
                (self.qualifiers(self.referent(object)), prototype.traits.qualifiers);
            let is_lvalue = self.reference_kind(object) == Some(PointerKind::LvalueReference);
            let wrong_category = prototype.traits.flags.contains(if is_lvalue {
                FunctionFlags::RVALUE
            } else {
                FunctionFlags::LVALUE
            });
            if has_this
                && (!allows.contains(has)
                    || wrong_category && (is_lvalue || !allows.contains(Qualifiers::CONST)))
            {
                return Ok(None);
            }
            ranks.insert(
                0,
                if has == allows && !wrong_category { Rank::Exact } else { Rank::Qualified },
            );
        }
        Ok(Some((function, ranks)))
    }

    pub(super) fn rank_arguments(
        &mut self,
        prototype: &Prototype,
        defaults: usize,
        arguments: &[Term],
    ) -> Result<Option<Vec<Rank>>> {
        let count = prototype.parameters.len();
        if arguments.len() + defaults < count
            || arguments.len() > count && !prototype.traits.flags.contains(FunctionFlags::VARIADIC)
        {
            return Ok(None);
        }
        let mut ranks = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let rank = match prototype.parameters.get(index) {
                None => Some(Rank::Ellipsis),
                Some(_) if self.terms.kind(argument) == Kind::Braced => Some(Rank::User),
                Some(&parameter) if self.select_overload(argument, parameter)? != argument => {
                    Some(Rank::Exact)
                }
                Some(&parameter)
                    if self.terms.kind(argument) == Kind::Integer(0)
                        && matches!(
                            self.terms.kind(parameter),
                            Kind::Pointer(PointerKind::Pointer, _) | Kind::MemberPointer
                        ) =>
                {
                    Some(Rank::Conversion)
                }
                Some(&parameter) => {
                    let ty = self.type_of(argument)?;
                    self.rank(ty, parameter, true)?
                }
            };
            let Some(rank) = rank else { return Ok(None) };
            ranks.push(rank);
        }
        Ok(Some(ranks))
    }

    pub(super) fn best(&mut self, mut viable: Vec<(Term, Vec<Rank>)>) -> Result<Option<Term>> {
        let mut seen = rustc_hash::FxHashSet::default();
        viable.retain(|(function, _)| seen.insert(*function));
        let unbeaten = viable.iter().filter(|(_, own)| {
            viable.iter().all(|(_, other)| own.iter().zip(other).all(|(own, other)| own <= other))
        });
        let (templates, plain): (Vec<_>, Vec<_>) = unbeaten
            .map(|(function, _)| *function)
            .partition(|&function| self.arguments_of(function).is_some());
        let chosen = match plain[..] {
            _ if viable.is_empty() => return Ok(None),
            [] => self.best_specialization(&templates)?,
            [only] => Some(only),
            _ => None,
        };
        match chosen {
            Some(function)
                if self
                    .declared(function)
                    .and_then(|decl| decl.function())
                    .is_some_and(|own| own.deleted) =>
            {
                self.ill_formed("this function is deleted")
            }
            Some(function) if self.is_hidden(function) => {
                self.ill_formed("this function is not public")
            }
            Some(_) => Ok(chosen),
            None => self.unsupported("choosing between these overloads"),
        }
    }

    pub(super) fn converts(&mut self, from: Term, to: Term) -> Result<bool> {
        Ok(self.rank(from, to, true)?.is_some())
    }

    pub(super) fn rank(&mut self, from: Term, to: Term, user: bool) -> Result<Option<Rank>> {
        let (object, wanted) = (self.referent(from), self.referent(to));
        if let Some(kind) = self.reference_kind(to) {
            let ((source, has, _), (target, allows, _)) = (self.split(object), self.split(wanted));
            let is_lvalue = self.reference_kind(from) == Some(PointerKind::LvalueReference);
            let takes_temporary =
                kind == PointerKind::RvalueReference || allows == Qualifiers::CONST;
            let to_base = self.rank_base(source, target)?;
            if self.same(source, target) || to_base.is_some() {
                let matched = is_lvalue == (kind == PointerKind::LvalueReference);
                let binds = allows.contains(has) && (matched || !is_lvalue && takes_temporary);
                let close = if has == allows && matched { Rank::Exact } else { Rank::Qualified };
                return Ok(binds.then_some(to_base.unwrap_or(close)));
            }
            if !takes_temporary {
                return Ok(None);
            }
        }
        let (source, target) = (self.decay(object), self.decay(wanted));
        if self.same(source, target) {
            return Ok(Some(Rank::Exact));
        }
        if self.is_class(source) || self.is_class(target) {
            return self.rank_class(from, source, target, user);
        }
        if let (Some(has), Some(wants)) = (self.pointee(source), self.pointee(target)) {
            let ((has, present, _), (wants, allowed, _)) = (self.split(has), self.split(wants));
            let throwing = self.without_noexcept(has);
            let rank = if self.same(has, wants) || self.same(throwing, wants) {
                Some(Rank::Qualified)
            } else {
                self.rank_base(has, wants)?.or(self.is_void(wants).then_some(Rank::Conversion))
            };
            return Ok(rank.filter(|_| allowed.contains(present)));
        }
        let is_pointer = |sema: &Self, ty| {
            matches!(sema.terms.kind(ty), Kind::Pointer(..) | Kind::MemberPointer)
        };
        if self.is_arithmetic(source)? && self.is_arithmetic(target)? && !self.is_enum(target) {
            let widened = self.builtin_of(source) == Some(Builtin::Float)
                && self.builtin_of(target) == Some(Builtin::Double);
            return Ok(Some(if widened || self.promoted(source)? == target {
                Rank::Promotion
            } else {
                Rank::Conversion
            }));
        }
        let null = self.builtin_of(source) == Some(Builtin::Nullptr) && is_pointer(self, target);
        Ok((null || is_pointer(self, source) && self.builtin_of(target) == Some(Builtin::Bool))
            .then_some(Rank::Conversion))
    }

    fn rank_base(&mut self, derived: Term, base: Term) -> Result<Option<Rank>> {
        Ok(self.ancestors(derived)?.iter().skip(1).position(|&own| own == base).map(Rank::ToBase))
    }

    fn rank_class(
        &mut self,
        from: Term,
        source: Term,
        target: Term,
        user: bool,
    ) -> Result<Option<Rank>> {
        let to_base = self.rank_base(source, target)?;
        if to_base.is_some() || !user || self.is_converting {
            return Ok(to_base);
        }
        let mut routes = self.lookup(source, Name::Conversion, Wanted::Anything)?;
        routes.extend(self.constructors(target)?);
        for route in routes {
            if self.declared(route).and_then(|decl| decl.function()).is_none_or(|own| own.explicit)
            {
                continue;
            }
            if self.is_template_name(route) {
                let value = self.terms.intern(Kind::Cast(CastKind::Static), &[from, from]);
                let is_constructor =
                    self.declared(route).is_some_and(|decl| decl.name == Name::Constructor);
                if !is_constructor {
                    return self.unsupported("a conversion through a template");
                }
                self.is_converting = true;
                let viable = self.viable(&[route], None, None, &[value]);
                self.is_converting = false;
                if viable?.is_empty() {
                    continue;
                }
                return Ok(Some(Rank::User));
            }
            let ty = self.declared_type(route)?;
            let Some(prototype) = self.prototype(ty) else { continue };
            let (given, taken) = prototype
                .parameters
                .first()
                .map_or((prototype.result, target), |&first| (from, first));
            if self.rank(given, taken, false)?.is_some() {
                return Ok(Some(Rank::User));
            }
        }
        if self.is_opaque(source)? || self.is_opaque(target)? {
            return self.unsupported(format!(
                "converting `{}` to `{}`",
                self.describe(source),
                self.describe(target)
            ));
        }
        Ok(None)
    }
}
