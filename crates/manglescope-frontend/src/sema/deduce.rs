//! Template argument deduction. It only gathers candidates and never fails by itself: the caller
//! substitutes them and checks that the types agree.

use manglescope_symbols::model::{PointerKind, Qualifiers};

use super::{Bindings, Sema};
use crate::declaration::{DeclId, Template};
use crate::failure::{Cause, Recover, Result};
use crate::term::{Holds, Kind, Term};

pub(crate) struct Deduction {
    /// Nothing when deducing an `auto`.
    depth: Option<u16>,
    slots: Vec<Option<Term>>,
    /// The leading elements of a pack that were written out.
    given: Vec<Term>,
}

impl Sema<'_> {
    pub(super) fn begin_deduction(&self, head: &Template) -> Deduction {
        Deduction {
            depth: Some(head.depth),
            slots: vec![None; head.parameters.len()],
            given: Vec::new(),
        }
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
                deduction.given = std::mem::take(&mut rest).to_vec();
            } else {
                *slot = rest.split_off_first().copied();
            }
            if rest.is_empty() {
                return Ok(deduction);
            }
        }
        self.ill_formed("too many template arguments")
    }

    /// Fills in defaults and converts values.
    pub(super) fn finish_deduction(
        &mut self,
        head: &Template,
        deduction: Deduction,
        outer: &Bindings,
    ) -> Result<Vec<Term>> {
        let mut given = deduction.given;
        let mut arguments = Vec::new();
        for (parameter, slot) in head.parameters.iter().zip(deduction.slots) {
            let bindings = outer.with_all(head.depth, &arguments);
            let argument = match (slot, parameter.default) {
                _ if self.is_pack(parameter.term) => {
                    let mut elements = std::mem::take(&mut given);
                    let deduced = slot.map(|pack| self.terms.parts(pack)).unwrap_or_default();
                    elements.extend(deduced.iter().skip(elements.len()));
                    self.terms.intern(Kind::Pack, &elements)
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
        self.nested(|sema| {
            let (kind, patterns) = sema.terms.view(pattern);
            let (actual_kind, actuals) = sema.terms.view(actual);
            let slot = match kind.template_position() {
                Some(position) if Some(position.depth) == deduction.depth => Some(position.index),
                None if matches!(kind, Kind::Auto { .. }) && deduction.depth.is_none() => Some(0),
                _ => None,
            };
            if let Some(slot) = slot.and_then(|index| deduction.slots.get_mut(usize::from(index))) {
                slot.get_or_insert(actual);
                // `template <class T, T V>` learns `T` from the value.
                return match (patterns.first(), actual_kind) {
                    (
                        Some(&ty),
                        Kind::Integer(_) | Kind::Null | Kind::Address | Kind::ValueParameter(_),
                    ) => sema.deduce(ty, actuals[0], deduction),
                    _ => Ok(()),
                };
            }
            match (kind, actual_kind) {
                // Neither can be `const`.
                (Kind::Qualified(..), _)
                    if sema.is_function(actual) || sema.reference_kind(actual).is_some() =>
                {
                    Ok(())
                }
                (Kind::Qualified(qualifiers, space), _) => {
                    let (bare, present, own_space) = sema.split(actual);
                    let rest = sema.qualify_in(
                        bare,
                        present - qualifiers,
                        own_space.filter(|_| space.is_none()),
                    );
                    sema.deduce(patterns[0], rest, deduction)
                }
                // An expansion before the end leaves no way to line the arguments up.
                (Kind::Pack, _)
                    if patterns.iter().rev().skip(1).any(|&own| sema.pattern_of(own).is_some()) =>
                {
                    Ok(())
                }
                (Kind::Apply, Kind::Entity(_)) if actuals.len() == 2 => {
                    let template = sema.terms.intern(actual_kind, &actuals[..1]);
                    sema.deduce(patterns[0], template, deduction)?;
                    let flat = sema.flatten(&sema.terms.parts(actuals[1]));
                    sema.deduce_all(&sema.terms.parts(patterns[1]), &flat, deduction)
                }
                // The scope of a nested class is not deduced, so only the arguments count.
                (Kind::Entity(_), _) if kind == actual_kind => {
                    sema.deduce_all(&patterns[1..], &actuals[1..], deduction)
                }
                // `T&&` is `int&` when `T` is.
                (
                    Kind::Pointer(PointerKind::RvalueReference, _),
                    Kind::Pointer(PointerKind::LvalueReference, _),
                ) => sema.deduce(patterns[0], actual, deduction),
                (Kind::Pointer(..), Kind::Pointer(..))
                | (Kind::Function(_), Kind::Function(_))
                | (Kind::Vector(_), Kind::Vector(_)) => {
                    sema.deduce_all(&patterns, &actuals, deduction)
                }
                (
                    Kind::MemberPointer
                    | Kind::Array
                    | Kind::Complex
                    | Kind::Atomic
                    | Kind::BitInt { .. }
                    | Kind::Apply
                    | Kind::List
                    | Kind::Pack,
                    _,
                ) if kind == actual_kind => sema.deduce_all(&patterns, &actuals, deduction),
                _ => Ok(()),
            }
        })
    }

    pub fn flatten(&self, arguments: &[Term]) -> Vec<Term> {
        let spread = arguments.iter().flat_map(|&argument| match self.terms.view(argument) {
            (Kind::Pack, elements) => elements.to_vec(),
            _ => vec![argument],
        });
        spread.collect()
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
            let Some(pattern) = self.pattern_of(pattern) else {
                match actuals.split_off_first() {
                    // A pack is less specialized than any one parameter.
                    Some(&actual) if self.pattern_of(actual).is_none() => {
                        deduce(self, pattern, actual, deduction)?;
                    }
                    _ => {}
                }
                continue;
            };
            if index + 1 < patterns.len() {
                actuals = actuals.get(deduction.given.len()..).unwrap_or_default();
                continue;
            }
            let packs = self.packs_in(pattern);
            let depth = deduction.depth;
            let own = packs.iter().filter(|position| Some(position.depth) == depth);
            for slot in own.map(|position| usize::from(position.index)) {
                let Some(earlier) = deduction.slots.get_mut(slot).map(Option::take) else {
                    continue;
                };
                let mut elements = Vec::new();
                for &actual in actuals {
                    let inner = self.pattern_of(actual);
                    let mut one = Deduction {
                        slots: deduction.slots.clone(),
                        given: Vec::new(),
                        ..*deduction
                    };
                    deduce(self, pattern, inner.unwrap_or(actual), &mut one)?;
                    elements.extend(one.slots[slot].map(|element| match inner {
                        Some(_) => self.terms.intern(Kind::Expansion, &[element]),
                        None => element,
                    }));
                    self.keep_single_slots(deduction, &one, &packs);
                }
                let whole = elements.len() == actuals.len();
                deduction.slots[slot] =
                    earlier.or_else(|| whole.then(|| self.terms.intern(Kind::Pack, &elements)));
            }
        }
        Ok(())
    }

    /// An expansion's pattern may also hold parameters that are not packs.
    fn keep_single_slots(
        &self,
        deduction: &mut Deduction,
        one: &Deduction,
        packs: &[crate::term::Position],
    ) {
        for (index, slot) in deduction.slots.iter_mut().enumerate() {
            if !packs
                .iter()
                .any(|pack| Some(pack.depth) == one.depth && usize::from(pack.index) == index)
            {
                *slot = slot.or(one.slots[index]);
            }
        }
    }

    /// Deduces from an argument of a call, whose type is a reference if it is not a temporary.
    pub(super) fn deduce_from_argument(
        &mut self,
        parameter: Term,
        argument: Term,
        deduction: &mut Deduction,
    ) -> Result<()> {
        let (pattern, object) = (self.referent(parameter), self.referent(argument));
        let forwards =
            matches!(self.terms.kind(pattern), Kind::TypeParameter(_) | Kind::Auto { .. });
        let (pattern, mut actual) = match self.reference_kind(parameter) {
            Some(PointerKind::RvalueReference)
                if forwards
                    && self.reference_kind(argument) == Some(PointerKind::LvalueReference) =>
            {
                (pattern, argument)
            }
            Some(_) if self.is_function(object) => (self.unqualified(pattern), object),
            Some(_) => (pattern, object),
            None => (self.decay(pattern), self.decay(object)),
        };
        // An `auto` keeps a function's parameters as they were written, which MSVC records.
        if deduction.depth.is_some() {
            actual = self.canonical(actual);
        }
        let (pattern, mut actual) = match (self.pointee(pattern), self.pointee(actual)) {
            (Some(base), Some(derived)) if self.is_class(base) && self.is_class(derived) => {
                (base, derived)
            }
            _ => (pattern, actual),
        };
        let bare = self.unqualified(pattern);
        if let Some(template) = self.decl_of(bare).filter(|_| self.is_class(actual)) {
            let mut family = self.ancestors(actual)?.into_iter();
            actual = family.find(|&base| self.decl_of(base) == Some(template)).unwrap_or(actual);
        }
        self.deduce(pattern, actual, deduction)
    }

    /// The type that `declared`, which holds an `auto`, takes from an initializer.
    pub fn deduce_auto(&mut self, declared: Term, initializer: Term) -> Result<Term> {
        if self.terms.kind(declared) == (Kind::Auto { decltype: true }) {
            return self.decltype(initializer, self.names_entity(initializer));
        }
        if self.find_auto(declared).is_none() {
            let bare = self.unqualified(self.referent(declared));
            let (Kind::Deduced, template) = self.terms.view(bare) else {
                return self.unsupported("`auto` in this place");
            };
            let arguments = match self.terms.view(initializer) {
                (Kind::Braced, arguments) => arguments.to_vec(),
                _ => vec![initializer],
            };
            let class = self.deduce_class(template[0], &arguments)?;
            return self.replace_auto(declared, class);
        }
        let argument = self.type_of(initializer)?;
        let mut deduction = Deduction { depth: None, slots: vec![None], given: Vec::new() };
        self.deduce_from_argument(declared, argument, &mut deduction)?;
        match deduction.slots[0] {
            Some(ty) => self.replace_auto(declared, ty),
            None => self.ill_formed("`auto` cannot be deduced from this initializer"),
        }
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
        self.best_specialization(&matches)
    }

    pub(super) fn best_specialization(&mut self, functions: &[Term]) -> Result<Option<Term>> {
        let candidates: Vec<_> = functions.iter().filter_map(|&one| self.decl_of(one)).collect();
        match self.most_specialized(&candidates, Self::function_covers)? {
            Some(index) => Ok(Some(functions[index])),
            None if functions.is_empty() => Ok(None),
            None => self.unsupported("choosing between these function templates"),
        }
    }

    fn match_type(
        &mut self,
        template: Term,
        explicit: &[Term],
        ty: Term,
        only: bool,
    ) -> Result<Option<Term>> {
        let Some((id, head, pattern)) = self.function_template(template)? else { return Ok(None) };
        let mut deduction = self.begin_with_explicit(&head, explicit)?;
        let (pattern, wanted) = (self.signature(pattern), self.signature(ty));
        self.deduce(pattern, wanted, &mut deduction)?;
        let function = self.finish_function(template, &head, deduction)?;
        let verdict = self.declared_type(function).and_then(|found| {
            Ok(self.signature(found) == wanted && self.is_satisfied(function, id)?)
        });
        match verdict {
            // The compiler checked what we cannot, and nothing else has this name.
            Err(failure) if only && failure.cause == Cause::Unsupported => {
                self.stated_types.insert(function, ty);
                Ok(Some(function))
            }
            verdict => Ok(verdict?.then_some(function)),
        }
    }

    /// A function template, and its type once the arguments of enclosing templates are in place.
    pub fn function_template(
        &mut self,
        template: Term,
    ) -> Result<Option<(DeclId, std::rc::Rc<Template>, Term)>> {
        let Some(id) = self.decl_of(template) else { return Ok(None) };
        let decl = &self.decls[id];
        let (Some(head), Some(function)) = (decl.template.clone(), decl.function()) else {
            return Ok(None);
        };
        let ty = function.ty;
        let outer = self.outer_bindings(template)?.outside(head.depth);
        let ty = self.without_noexcept(ty);
        Ok(Some((id, head, self.substitute(ty, &outer)?)))
    }

    pub(super) fn finish_function(
        &mut self,
        template: Term,
        head: &Template,
        deduction: Deduction,
    ) -> Result<Term> {
        let outer = self.outer_bindings(template)?;
        let arguments = self.finish_deduction(head, deduction, &outer)?;
        let mut parts = self.terms.parts(template)[..1].to_vec();
        parts.push(self.terms.list(&arguments));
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
        let ty = self.without_noexcept(ty);
        let Some(mut prototype) = self.prototype(ty) else { return ty };
        prototype.traits.convention = None;
        prototype.traits.qualifiers &= Qualifiers::CONST | Qualifiers::VOLATILE;
        let ty = self.intern_function(&prototype);
        self.canonical(ty)
    }

    /// Whether `general` accepts whatever `special` does.
    fn function_covers(&mut self, general: DeclId, special: DeclId) -> Result<bool> {
        let Some(head) = self.decls[general].template.clone() else { return Ok(false) };
        let (patterns, actuals) = (self.ordering_types(general), self.ordering_types(special));
        let mut deduction = self.begin_deduction(&head);
        self.deduce_all(&patterns, &actuals, &mut deduction)?;
        let bindings = Bindings::default().with(head.depth, deduction.slots);
        let Some(substituted) = self.substitute_all(&patterns, &bindings).if_understood()? else {
            return Ok(false);
        };
        Ok(substituted == actuals && !self.has_tighter_reference(general, special))
    }

    /// Between parameters that are otherwise alike, `T&` beats `T&&`, and `const T&` beats both.
    fn has_tighter_reference(&mut self, first: DeclId, second: DeclId) -> bool {
        let [first, second] = [first, second].map(|id| self.parameters_of(id));
        first.into_iter().zip(second).any(|pair| {
            let [own, other] = <[Term; 2]>::from(pair).map(|ty| self.pattern_of(ty).unwrap_or(ty));
            let (Some(kind), Some(other_kind)) =
                (self.reference_kind(own), self.reference_kind(other))
            else {
                return false;
            };
            let [(own, has, _), (other, other_has, _)] =
                [own, other].map(|ty| self.split(self.referent(ty)));
            let alike = own == other
                || [own, other]
                    .iter()
                    .all(|&ty| matches!(self.terms.kind(ty), Kind::TypeParameter(_)));
            alike
                && if kind == other_kind {
                    has != other_has && has.contains(other_has)
                } else {
                    kind == PointerKind::LvalueReference
                }
        })
    }

    fn parameters_of(&self, id: DeclId) -> Vec<Term> {
        let prototype = self.decls[id].function().and_then(|function| self.prototype(function.ty));
        prototype.map(|prototype| prototype.parameters).unwrap_or_default()
    }

    fn ordering_types(&mut self, id: DeclId) -> Vec<Term> {
        let compared = self.parameters_of(id).into_iter().map(|parameter| {
            let pattern = self.pattern_of(parameter);
            let ty = self.decay(pattern.unwrap_or(parameter));
            let ty = self.unqualified(self.referent(ty));
            let ty = self.canonical(ty);
            if pattern.is_some() { self.terms.intern(Kind::Expansion, &[ty]) } else { ty }
        });
        compared.collect()
    }
}
