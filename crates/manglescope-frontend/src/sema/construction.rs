//! Initialization ([dcl.init]): whether an object can be made, and by what.
//!
//! An initializer is a `Kind::Braced` for `{…}`, a `Kind::List` for `(…)`, or else the expression
//! after `=`.

use manglescope_symbols::model::Operator;

use super::Sema;
use super::aggregates::Element;
use super::overload::{Allowed, Invocation, Viable};
use super::special::Special;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Name, Term};

/// One step of how an initializer makes an object.
pub(crate) enum Initialization {
    /// No function is called, as for a number, a bound reference or an elided copy.
    Direct,
    /// The whole is made from this one expression, as in `int n{1}`.
    From(Term),
    /// A constructor with its arguments, or a conversion function with none.
    Call {
        function: Term,
        arguments: Vec<Term>,
    },
    /// A pointer or a reference to this function, out of a set of overloads.
    Address(Term),
    Aggregate(Vec<Element>),
    /// A lambda, which copies what it captures.
    Closure,
    /// A `std::initializer_list`, whose items are of this type.
    List {
        element: Term,
    },
}

impl Sema<'_> {
    pub fn initialization(&mut self, ty: Term, initializer: Term) -> Result<Initialization> {
        let target = self.without_cvref(ty);
        let (items, is_braced) = match self.terms.form(initializer) {
            Form::Braced(items) => (items, true),
            Form::List(items) => (items, false),
            _ => return self.copy_initialization(ty, initializer),
        };
        if let [only] = *items
            && self.initializes_whole(ty, only, is_braced)?
        {
            return Ok(Initialization::From(only));
        }
        if items.is_empty() && !self.copies(target)?.is_empty() {
            return Ok(Initialization::Closure);
        }
        let is_list = is_braced && !items.is_empty();
        if let Some(element) = self.initializer_list_element(target).filter(|_| is_list) {
            return Ok(Initialization::List { element });
        }
        let is_aggregate = self.is_aggregate(target)?;
        if self.is_class(target) && !(is_aggregate && is_braced) {
            let (viable, arguments) = self.viable_constructors(target, initializer)?;
            if let Some(function) = self.best(viable)? {
                return Ok(Initialization::Call { function, arguments });
            }
        }
        if is_aggregate {
            return self.aggregate_elements(target, &items).map(Initialization::Aggregate);
        }
        let is_unknown = self.has_unknown_members(target)?;
        if is_unknown && !self.point.trusts_program && !items.is_empty() {
            return self.unsupported(format!("making a `{}` from this", self.describe(target)));
        }
        let is_plain = items.is_empty() && !self.is_class(target);
        if is_unknown || is_plain && (is_braced || !self.is_reference(ty)) {
            return Ok(Initialization::Direct);
        }
        self.ill_formed(format!("`{}` cannot be made from this", self.describe(target)))
    }

    /// Whether the only item in the brackets stands for the whole object, not for a part of it or
    /// for a constructor's argument.
    fn initializes_whole(&mut self, ty: Term, item: Term, is_braced: bool) -> Result<bool> {
        let target = self.without_cvref(ty);
        if self.is_array(target) && !self.is_reference(ty) {
            return Ok(self.is_string_for(target, item));
        }
        if !self.is_class(target) && !self.is_array(target) {
            return Ok(true);
        }
        if !self.has_own_type(item) {
            return Ok(false);
        }
        let given = self.type_of(item)?;
        let is_related = self.is_reference_related(self.referent(given), target)?;
        let is_elided = self.unqualified(given) == target;
        Ok(if self.is_reference(ty) {
            is_related || !is_braced
        } else {
            is_elided || is_related && is_braced && self.is_aggregate(target)?
        })
    }

    fn copy_initialization(&mut self, ty: Term, value: Term) -> Result<Initialization> {
        if self.overload_set(value).is_some() && !self.is_class(self.referent(ty)) {
            let selected = self.select_overload(value, ty)?;
            let name = match self.terms.form(selected) {
                Form::Prefix { operator: Operator::AddressOf, operand } => operand,
                _ => selected,
            };
            return self.only_overload(name).map(Initialization::Address);
        }
        let given = self.type_of(value)?;
        let target = self.without_cvref(ty);
        let object = self.referent(given);
        if self.is_reference_related(object, target)? {
            let is_elided = self.unqualified(given) == target;
            if is_elided || self.is_reference(ty) || !self.is_class(target) {
                return Ok(Initialization::Direct);
            }
            let arguments = self.terms.list(&[value]);
            return self.initialization(target, arguments);
        }
        if !self.is_class(object) && !self.is_class(target) {
            return Ok(Initialization::Direct);
        }
        Ok(match self.converting_function(value, ty)? {
            Some(function) if self.name_of(function) == Some(Name::Constructor) => {
                Initialization::Call { function, arguments: vec![value] }
            }
            Some(function) => Initialization::Call { function, arguments: Vec::new() },
            None => Initialization::Direct,
        })
    }

    /// The constructors that can take an initializer in brackets, and their arguments
    /// ([over.match.ctor], [over.match.list]).
    pub(super) fn viable_constructors(
        &mut self,
        class: Term,
        initializer: Term,
    ) -> Result<(Vec<Viable>, Vec<Term>)> {
        let mut candidates = self.constructor_candidates(class)?;
        let items = self.terms.parts(initializer);
        let is_braced = self.terms.kind(initializer) == Kind::Braced;
        let call = Invocation::with(&items);
        if !is_braced {
            return Ok((self.viable(&candidates, call)?, items.to_vec()));
        }
        // `S s{{1, 2}}` must not make an `S` of the inner list, only to copy it.
        if matches!(*items, [only] if self.terms.kind(only) == Kind::Braced) {
            let copying = self.copying_constructors(class)?;
            candidates.retain(|candidate| !copying.contains(candidate));
        }
        self.viable_for_list(&candidates, initializer, call)
    }

    /// A constructor that takes an `initializer_list` comes first, unless the list is empty.
    fn viable_for_list(
        &mut self,
        candidates: &[Term],
        list: Term,
        by_items: Invocation,
    ) -> Result<(Vec<Viable>, Vec<Term>)> {
        if by_items.arguments.is_empty() {
            let defaults = self.viable(candidates, by_items)?;
            if !defaults.is_empty() {
                return Ok((defaults, Vec::new()));
            }
        }
        let mut takers = Vec::new();
        for &constructor in candidates {
            let declared =
                self.function_of(constructor).map(|function| self.parameters_of(function.ty));
            let Some(&first) = declared.unwrap_or_default().first() else { continue };
            let first = self.without_cvref(first);
            takers.extend(self.initializer_list_element(first).map(|_| constructor));
        }
        let whole = self.viable(&takers, Invocation::with(&[list]))?;
        if !whole.is_empty() {
            return Ok((whole, vec![list]));
        }
        Ok((self.viable(candidates, by_items)?, by_items.arguments.to_vec()))
    }

    pub(super) fn copying_constructors(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut copying = Vec::new();
        for constructor in self.members_named(class, Name::Constructor)? {
            let kind = self.special_kind(constructor)?;
            if matches!(kind, Some(Special::CopyConstructor | Special::MoveConstructor)) {
                copying.push(constructor);
            }
        }
        Ok(copying)
    }

    /// Declared, implicit and inherited.
    pub(super) fn constructor_candidates(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut candidates = self.members_named(class, Name::Constructor)?;
        candidates.extend(self.inherited_constructors(class)?.iter());
        Ok(candidates)
    }

    /// Those that can make the class of another type implicitly.
    pub(super) fn converting_constructors(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut candidates = self.declared_members(class, Name::Constructor)?;
        candidates.extend(self.inherited_constructors(class)?.iter());
        let mut converting = Vec::new();
        for constructor in candidates {
            if !self.is_explicit(constructor)? {
                converting.push(constructor);
            }
        }
        Ok(converting)
    }

    pub(super) fn has_converting_constructor(&mut self, class: Term) -> Result<bool> {
        for constructor in self.converting_constructors(class)? {
            let Some(function) = self.function_of(constructor) else { continue };
            let parameters = self.parameters_of(function.ty);
            let takes_one = parameters.len() <= function.defaults + 1
                || parameters.iter().any(|&parameter| self.pattern_of(parameter).is_some());
            let converts = match self.special_kind(constructor)? {
                Some(Special::DefaultConstructor) => !parameters.is_empty(),
                Some(_) => false,
                None => takes_one,
            };
            if converts {
                return Ok(true);
            }
        }
        self.has_unknown_members(class)
    }

    pub(super) fn is_explicit(&mut self, function: Term) -> Result<bool> {
        let Some(condition) = self.function_of(function).and_then(|function| function.explicit)
        else {
            return Ok(false);
        };
        let condition = self.substitute_within(condition, function)?;
        if self.terms.is_dependent(condition) {
            return self.unsupported("`explicit` that depends on a constructor's own arguments");
        }
        self.is_true(condition)
    }

    /// Whether `T(arguments…)` or `T{arguments…}` is well formed.
    pub(super) fn is_constructible(&mut self, ty: Term, initializer: Term) -> Result<bool> {
        Ok(match self.initialization(ty, initializer).if_well_formed()? {
            None => false,
            Some(Initialization::From(value)) if !self.is_array(ty) => {
                self.is_convertible(value, ty, Allowed::Explicit)?
            }
            Some(Initialization::Aggregate(elements)) => self.are_convertible(&elements)?,
            Some(_) => true,
        })
    }

    pub fn initializer_list_element(&self, ty: Term) -> Option<Term> {
        let id = self.decl_of(ty).filter(|&id| self.identifier(id) == Some("initializer_list"))?;
        let mut scopes = self.lineage(ty).skip(1).filter_map(|(scope, _)| self.decl_of(scope));
        let in_std = self.decls[id].class().is_some() && scopes.any(|scope| self.is_std(scope));
        self.arguments_of(ty).filter(|_| in_std)?.first().copied()
    }
}
