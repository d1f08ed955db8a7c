//! Template argument deduction ([temp.deduct.type]). It gathers candidates and fails only where two
//! conflict: the caller substitutes them and checks that the types agree.

use std::rc::Rc;

use manglescope_symbols::model::{PointerKind, Qualifiers};

use super::{Bindings, Sema};
use crate::declaration::{DeclId, Template};
use crate::failure::{Cause, Recover, Result};
use crate::form::Form;
use crate::term::{Holds, Kind, Position, Term};

#[derive(Clone)]
pub(crate) struct Deduction {
    /// Nothing when deducing an `auto`.
    depth: Option<u16>,
    slots: Vec<Option<Term>>,
    /// How many of the slots hold arguments that were written out.
    explicit: usize,
    /// The leading elements of a pack that were written out.
    given: Vec<Term>,
    has_conflict: bool,
}

impl Deduction {
    fn new(depth: Option<u16>, count: usize) -> Self {
        let slots = vec![None; count];
        Self { depth, slots, explicit: 0, given: Vec::new(), has_conflict: false }
    }

    pub(super) fn is_of_auto(&self) -> bool {
        self.depth.is_none()
    }

    /// A copy with only the arguments that were written out.
    pub(super) fn unfilled(&self) -> Self {
        let mut copy = Self { has_conflict: false, ..self.clone() };
        copy.slots[self.explicit..].fill(None);
        copy
    }

    /// What was found so far.
    pub(super) fn bindings(&self) -> Bindings {
        Bindings::default().with(self.depth.unwrap_or(0), self.slots.iter().copied())
    }
}

pub(crate) struct FunctionTemplate {
    pub head: Rc<Template>,
    /// Its type, with the arguments of enclosing templates in place.
    pub pattern: Term,
}

impl Sema<'_> {
    pub(super) fn begin_deduction(&self, head: &Template) -> Deduction {
        Deduction::new(Some(head.depth), head.parameters.len())
    }

    /// Starts from the arguments written after a function template's name.
    pub(super) fn begin_with_explicit(
        &mut self,
        head: &Template,
        explicit: &[Term],
    ) -> Result<Deduction> {
        let mut deduction = self.begin_deduction(head);
        let mut rest = explicit;
        for (slot, parameter) in deduction.slots.iter_mut().zip(&head.parameters) {
            if self.is_pack(parameter.term) {
                deduction.given.extend(std::mem::take(&mut rest));
            } else if let Some(&argument) = rest.split_off_first() {
                *slot = Some(argument);
                deduction.explicit += 1;
            }
        }
        if rest.is_empty() { Ok(deduction) } else { self.ill_formed("too many template arguments") }
    }

    /// Whether a parameter's type has anything to deduce, once `explicit` arguments are in place.
    pub(super) fn is_deducible(
        &mut self,
        head: &Template,
        parameter: Term,
        explicit: Option<Term>,
    ) -> Result<bool> {
        let written = self.terms.items(explicit);
        let mut trial = self.begin_with_explicit(head, &written)?;
        let pattern = self.decay(self.pattern_of(parameter).unwrap_or(parameter));
        self.deduce(pattern, pattern, &mut trial)?;
        Ok(trial.slots[trial.explicit..].iter().any(Option::is_some))
    }

    /// Fills in defaults and converts values.
    pub(super) fn finish_deduction(
        &mut self,
        head: &Template,
        deduction: Deduction,
        outer: &Bindings,
    ) -> Result<Vec<Term>> {
        if deduction.has_conflict {
            return self.ill_formed("a template argument is deduced in two ways");
        }
        let mut given = deduction.given;
        let mut arguments = Vec::new();
        for (parameter, slot) in head.parameters.iter().zip(deduction.slots) {
            let bindings = outer.with_all(head.depth, &arguments);
            let argument = match (slot, parameter.default) {
                _ if self.is_pack(parameter.term) => {
                    let mut elements = std::mem::take(&mut given);
                    elements.extend(self.terms.items(slot).iter().skip(elements.len()));
                    self.terms.pack(&elements)
                }
                (Some(deduced), _) => deduced,
                (None, Some(default)) => self.substitute(default, &bindings)?,
                (None, None) => return self.ill_formed("a template argument cannot be deduced"),
            };
            arguments.push(self.convert_argument(parameter, argument, &bindings)?);
        }
        Ok(arguments)
    }

    pub(super) fn deduce(
        &mut self,
        pattern: Term,
        actual: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        if !self.terms.holds(pattern, Holds::TEMPLATE_PARAMETER | Holds::AUTO) {
            return Ok(());
        }
        let kind = self.terms.kind(pattern);
        let slot = match kind.template_position() {
            Some(position) if Some(position.depth) == deduction.depth => Some(position.index),
            None if matches!(kind, Kind::Auto { .. }) && deduction.is_of_auto() => Some(0),
            _ => None,
        };
        self.nested(|sema| match slot {
            Some(slot) => sema.fill_slot(slot.into(), pattern, actual, deduction),
            None => sema.deduce_from_parts(pattern, actual, deduction),
        })
    }

    fn fill_slot(
        &mut self,
        slot: usize,
        parameter: Term,
        actual: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        let Some(found) = deduction.slots.get_mut(slot) else { return Ok(()) };
        let earlier = *found.get_or_insert(actual);
        // An array's bound and a template's argument may be one value in two types.
        let is_one_value = matches!(self.terms.kind(actual), Kind::Integer(_))
            && self.terms.kind(actual) == self.terms.kind(earlier);
        let is_fixed = slot < deduction.explicit || self.is_pack(parameter);
        deduction.has_conflict |= !is_fixed && !is_one_value && !self.same(earlier, actual);
        // `template <class T, T V>` learns `T` from the value.
        match (self.terms.form(parameter), self.terms.form(actual)) {
            (
                Form::ValueParameter { ty: declared, .. },
                Form::Integer { ty, .. }
                | Form::Null { ty }
                | Form::Address { ty, .. }
                | Form::ValueParameter { ty, .. },
            ) => {
                let has_conflict = deduction.has_conflict;
                self.deduce(declared, ty, deduction)?;
                deduction.has_conflict = has_conflict;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn deduce_from_parts(
        &mut self,
        pattern: Term,
        actual: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        let is_alike = self.terms.kind(pattern) == self.terms.kind(actual);
        match (self.terms.form(pattern), self.terms.form(actual)) {
            // Neither can be `const`.
            (Form::Qualified { .. }, _)
                if self.is_function(actual) || self.is_reference(actual) => {}
            (Form::Qualified { ty, qualifiers, space }, _) => {
                let (bare, present, own_space) = self.split(actual);
                let own_space = own_space.filter(|_| space.is_none());
                let rest = self.qualify_in(bare, present - qualifiers, own_space);
                self.deduce(ty, rest, deduction)?;
            }
            // An argument may be less qualified than its parameter, or more.
            (_, Form::Qualified { ty, .. }) => self.deduce(pattern, ty, deduction)?,
            // An expansion before the end leaves no way to line the arguments up.
            (Form::Pack(elements), _)
                if elements
                    .iter()
                    .rev()
                    .skip(1)
                    .any(|&element| self.pattern_of(element).is_some()) => {}
            (
                Form::Apply { template, arguments: patterns },
                Form::Entity { id, parent: Some(parent), arguments: Some(actuals) },
            ) => {
                let name = self.terms.entity(id, parent);
                self.deduce(template, name, deduction)?;
                let actuals = self.flatten(&self.terms.parts(actuals));
                self.deduce_all(&self.terms.parts(patterns), &actuals, deduction)?;
            }
            // The scope of a nested class is not deduced, so only the arguments count.
            (
                Form::Entity { arguments: Some(patterns), .. },
                Form::Entity { arguments: Some(actuals), .. },
            ) if is_alike => self.deduce(patterns, actuals, deduction)?,
            // `T&&` is `int&` when `T` is.
            (Form::Pointer { kind: PointerKind::RvalueReference, pointee, .. }, _)
                if self.is_lvalue(actual) =>
            {
                self.deduce(pointee, actual, deduction)?
            }
            (Form::Function { .. }, Form::Function { .. }) => {
                let [patterns, actuals] = [pattern, actual].map(|ty| self.terms.parts(ty));
                self.deduce_all(&patterns[..3], &actuals[..3], deduction)?
            }
            (Form::Pointer { .. }, Form::Pointer { .. })
            | (Form::Vector { .. }, Form::Vector { .. })
            | (Form::MemberPointer { .. }, Form::MemberPointer { .. })
            | (Form::Array { .. }, Form::Array { .. })
            | (Form::Complex { .. }, Form::Complex { .. })
            | (Form::Atomic { .. }, Form::Atomic { .. })
            | (Form::BitInt { .. }, Form::BitInt { .. })
            | (Form::Apply { .. }, Form::Apply { .. })
            | (Form::List(_), Form::List(_))
            | (Form::Pack(_), Form::Pack(_)) => {
                self.deduce_all(&self.terms.parts(pattern), &self.terms.parts(actual), deduction)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Template arguments with each pack's elements in its place.
    pub fn flatten(&self, arguments: &[Term]) -> Vec<Term> {
        let mut flat = Vec::with_capacity(arguments.len());
        for &argument in arguments {
            match self.terms.form(argument) {
                Form::Pack(elements) => flat.extend(elements.iter()),
                _ => flat.push(argument),
            }
        }
        flat
    }

    pub(super) fn deduce_all(
        &mut self,
        patterns: &[Term],
        actuals: &[Term],
        deduction: &mut Deduction,
    ) -> Result<()> {
        self.deduce_each(patterns, actuals, deduction, Self::deduce)
    }

    /// Pairs patterns with actuals, giving a trailing expansion all that are left.
    pub(super) fn deduce_each(
        &mut self,
        patterns: &[Term],
        mut actuals: &[Term],
        deduction: &mut Deduction,
        deduce: fn(&mut Self, Term, Term, &mut Deduction) -> Result<()>,
    ) -> Result<()> {
        for (index, &pattern) in patterns.iter().enumerate() {
            match self.pattern_of(pattern) {
                Some(_) if index + 1 < patterns.len() => {
                    actuals = actuals.get(deduction.given.len()..).unwrap_or_default();
                }
                Some(pattern) => self.deduce_packs(pattern, actuals, deduction, deduce)?,
                None => {
                    // A pack is less specialized than any one parameter.
                    let actual = actuals.split_off_first();
                    if let Some(&actual) =
                        actual.filter(|&&actual| self.pattern_of(actual).is_none())
                    {
                        deduce(self, pattern, actual, deduction)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Each actual gives one element to each pack of the pattern, which may hold other parameters.
    fn deduce_packs(
        &mut self,
        pattern: Term,
        actuals: &[Term],
        deduction: &mut Deduction,
        deduce: fn(&mut Self, Term, Term, &mut Deduction) -> Result<()>,
    ) -> Result<()> {
        let count = deduction.slots.len();
        let is_own = |position: &Position| {
            Some(position.depth) == deduction.depth && usize::from(position.index) < count
        };
        let packs = self.packs_in(pattern).into_iter().filter(is_own);
        let slots: Vec<_> = packs.map(|position| usize::from(position.index)).collect();
        let earlier: Vec<_> = slots.iter().map(|&slot| deduction.slots[slot].take()).collect();
        let given = std::mem::take(&mut deduction.given);
        let mut found = vec![Vec::new(); slots.len()];
        for (index, &actual) in actuals.iter().enumerate() {
            let inner = self.pattern_of(actual);
            deduce(self, pattern, inner.unwrap_or(actual), deduction)?;
            for (&slot, elements) in slots.iter().zip(&mut found) {
                // In `L<L<T...>, T>...` the inner expansion finds the whole pack, not an element.
                let element = deduction.slots[slot].take().or(given.get(index).copied());
                let element = element.filter(|&element| self.terms.kind(element) != Kind::Pack);
                elements.extend(element.map(|element| match inner {
                    Some(_) => self.terms.expansion(element),
                    None => element,
                }));
            }
        }
        for ((slot, earlier), elements) in slots.into_iter().zip(earlier).zip(found) {
            let is_whole = elements.len() == actuals.len();
            let pack = is_whole.then(|| self.terms.pack(&elements));
            deduction.has_conflict |=
                earlier.zip(pack).is_some_and(|(one, other)| !self.same(one, other));
            deduction.slots[slot] = earlier.or(pack);
        }
        deduction.given = given;
        Ok(())
    }

    /// The type that `declared`, which holds an `auto`, takes from an initializer.
    pub fn deduce_auto(&mut self, declared: Term, initializer: Term) -> Result<Term> {
        if self.terms.kind(declared) == (Kind::Auto { decltype: true }) {
            return self.decltype(initializer, self.names_entity(initializer));
        }
        if let Form::Binding { variable, index } = self.terms.form(initializer)
            && let Some(ty) = self.binding_type(variable, index)?
        {
            return Ok(ty);
        }
        if self.find_auto(declared).is_none() {
            let bare = self.without_cvref(declared);
            let Form::Deduced { template } = self.terms.form(bare) else {
                return self.unsupported("`auto` in this place");
            };
            let class = self.deduce_class(template, initializer)?;
            return self.replace_auto(declared, class);
        }
        let ty = match self.terms.form(initializer) {
            Form::Braced(items) => self.initializer_list_of(&items)?,
            _ => self.type_of(initializer)?,
        };
        let mut deduction = Deduction::new(None, 1);
        self.deduce_from_argument(declared, ty, &mut deduction)?;
        match deduction.slots[..] {
            [Some(ty)] => self.replace_auto(declared, ty),
            _ => self.ill_formed("`auto` cannot be deduced from this initializer"),
        }
    }

    fn initializer_list_of(&mut self, items: &[Term]) -> Result<Term> {
        let (Some(template), Some(&first)) =
            (self.standard_entity("initializer_list")?, items.first())
        else {
            return self.unsupported("deducing `auto` from this list");
        };
        let element = self.value_type(first)?;
        self.specialize(template, &[element])
    }

    /// The specialization of one of `templates` that a declaration of type `ty` names.
    pub fn specialization_with_type(
        &mut self,
        templates: &[Term],
        explicit: &[Term],
        ty: Term,
    ) -> Result<Option<Term>> {
        let mut matches = Vec::new();
        for &template in templates {
            let matched = self.match_type(template, explicit, ty, templates.len() == 1);
            matches.extend(matched.if_well_formed()?.flatten());
        }
        let ids: Vec<_> = matches.iter().filter_map(|&one| self.decl_of(one)).collect();
        let order = |sema: &mut Self, one, other| sema.partial_order(one, other, None);
        match self.most_specialized(&ids, order)? {
            Some(index) => Ok(Some(matches[index])),
            None if matches.is_empty() => Ok(None),
            None => self.unsupported("choosing between these function templates"),
        }
    }

    fn match_type(
        &mut self,
        function: Term,
        explicit: &[Term],
        ty: Term,
        is_only_template: bool,
    ) -> Result<Option<Term>> {
        let (Some(id), Some(template)) =
            (self.decl_of(function), self.function_template(function)?)
        else {
            return Ok(None);
        };
        let mut deduction = self.begin_with_explicit(&template.head, explicit)?;
        let (pattern, wanted) = (self.signature(template.pattern), self.signature(ty));
        self.deduce(pattern, wanted, &mut deduction)?;
        let function = self.finish_function(function, &template.head, deduction)?;
        let deduces_result = !self.terms.holds(wanted, Holds::AUTO);
        let found =
            if deduces_result { self.deduced_type(function) } else { self.declared_type(function) };
        let verdict = found.and_then(|found| {
            Ok(self.signature(found) == wanted && self.is_satisfied(function, id)?)
        });
        match verdict {
            // The compiler checked what we cannot, and nothing else has this name.
            Err(failure) if is_only_template && failure.cause == Cause::Unsupported => {
                if !self.terms.holds(pattern, Holds::AUTO) {
                    self.stated_types.insert(function, ty);
                }
                Ok(Some(function))
            }
            verdict => Ok(verdict?.then_some(function)),
        }
    }

    /// A function template, or the one that a specialization comes from.
    pub fn function_template(&mut self, function: Term) -> Result<Option<FunctionTemplate>> {
        let Some(decl) = self.declared(function) else { return Ok(None) };
        let (Some(head), Some(ty)) =
            (decl.template.clone(), decl.function().map(|function| function.ty))
        else {
            return Ok(None);
        };
        let outer = self.outer_bindings(function)?.outside(head.depth);
        let ty = self.without_noexcept(ty);
        Ok(Some(FunctionTemplate { head, pattern: self.substitute(ty, &outer)? }))
    }

    pub(super) fn finish_function(
        &mut self,
        template: Term,
        head: &Template,
        deduction: Deduction,
    ) -> Result<Term> {
        let outer = self.outer_bindings(template)?;
        let arguments = self.finish_deduction(head, deduction, &outer)?;
        let parts = [self.parent_of(template).unwrap_or(template), self.terms.list(&arguments)];
        Ok(self.terms.intern(self.terms.kind(template), &parts))
    }

    /// Whether a function's constraints hold.
    pub fn is_satisfied(&mut self, function: Term, id: DeclId) -> Result<bool> {
        let (_, bindings) = self.definition(function)?;
        if let Some(head) = self.decls[id].template.clone()
            && !self.head_satisfied(&head, &bindings)?
        {
            return Ok(false);
        }
        match self.decls[id].function().and_then(|function| function.requires) {
            Some(requires) => self.satisfied(requires, &bindings),
            None => Ok(true),
        }
    }

    pub fn without_noexcept(&mut self, ty: Term) -> Term {
        let Some(mut prototype) = self.prototype(ty) else { return ty };
        prototype.noexcept = self.terms.boolean(false);
        self.intern_function(&prototype)
    }

    /// What two declarations of one function must agree on.
    pub fn signature(&mut self, ty: Term) -> Term {
        let Some(mut prototype) = self.prototype(ty) else { return ty };
        prototype.noexcept = self.terms.boolean(false);
        prototype.traits.convention = None;
        prototype.traits.qualifiers &= Qualifiers::CONST | Qualifiers::VOLATILE;
        let ty = self.intern_function(&prototype);
        self.canonical(ty)
    }
}
