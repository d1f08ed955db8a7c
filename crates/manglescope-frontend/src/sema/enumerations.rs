//! The values of enumerators, and the types that enumerations rest on ([dcl.enum]).

use manglescope_symbols::model::{Builtin, Operator};

use super::Sema;
use super::numbers::RANKS;
use crate::declaration::{Decl, DeclId, DeclKind};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Kind, Term};

/// The intrinsic that stands for a dependent enumerator within its enumeration. No source can name it.
pub(super) const ENUMERATOR_WITHIN: &str = "enumerator within";

impl Sema<'_> {
    /// The integer type behind an enumeration, or else the type itself.
    pub fn underlying(&mut self, ty: Term) -> Result<Term> {
        let ty = self.unqualified(ty);
        match self.declared(ty).map(|decl| &decl.kind) {
            Some(&DeclKind::Enum { underlying: Some(fixed), .. }) => {
                let fixed = self.substitute_within(fixed, ty)?;
                Ok(self.unqualified(fixed))
            }
            Some(DeclKind::Enum { .. }) => self.fitting_type(ty),
            _ => Ok(ty),
        }
    }

    /// The type after the `:` of an enumeration.
    pub(super) fn fixed_underlying(&mut self, ty: Term) -> Result<Option<Term>> {
        let is_fixed =
            |decl: &Decl| matches!(decl.kind, DeclKind::Enum { underlying: Some(_), .. });
        self.declared(ty).is_some_and(is_fixed).then(|| self.underlying(ty)).transpose()
    }

    /// The first of `int` and the wider types that holds every enumerator.
    fn fitting_type(&mut self, enumeration: Term) -> Result<Term> {
        let members =
            self.declared(enumeration).map(|decl| decl.members.clone()).unwrap_or_default();
        let values: Vec<_> = members
            .iter()
            .filter_map(|&id| match self.decls[id].kind {
                DeclKind::Enumerator(value)
                    if let Kind::Integer(value) = self.terms.kind(value) =>
                {
                    Some(value)
                }
                _ => None,
            })
            .collect();
        let fits =
            |&ty: &Builtin| values.iter().all(|&value| self.builtin_width(ty).wrap(value) == value);
        let fitting = RANKS
            .as_flattened()
            .iter()
            .copied()
            .find(fits)
            .filter(|_| !self.options.target.is_msvc());
        Ok(self.terms.builtin(fitting.unwrap_or(Builtin::Int)))
    }

    /// Outside MSVC's ABI, `enum E { a };` is an `unsigned`, although it is promoted to `int`.
    pub(super) fn underlying_in_memory(&mut self, ty: Term) -> Result<Term> {
        let enumeration = self.unqualified(ty);
        if self.options.target.is_msvc() || self.fixed_underlying(enumeration)?.is_some() {
            return self.underlying(enumeration);
        }
        let enumerators =
            self.declared(enumeration).map(|decl| decl.members.clone()).unwrap_or_default();
        let is_signed = self.any_of(&enumerators, |sema, &id| {
            let enumerator = sema.denoted(id, enumeration)?;
            Ok(sema.integer_value(enumerator)? < 0)
        })?;
        let like = self.terms.builtin(if is_signed { Builtin::Int } else { Builtin::UnsignedInt });
        let bytes = self.layout(enumeration)?.size;
        self.integer_of_size(like, bytes)
    }

    /// An initializer's value, of the integer type that it has itself.
    pub fn enumerator_value(&mut self, initializer: Term) -> Result<Term> {
        let value = self.integer_value(initializer)?;
        let constant = self.evaluate(initializer)?;
        let ty = self.underlying(self.type_of_value(constant))?;
        Ok(self.terms.integer(value, self.builtin_of(ty).unwrap_or(Builtin::Int128)))
    }

    /// The value of an enumerator that has no initializer. It has the type of the one before, if it fits.
    pub fn next_enumerator(&mut self, previous: Term) -> Term {
        let Form::Integer { value, ty } = self.terms.form(previous) else {
            let one = self.terms.integer(1, Builtin::Int128);
            return self.terms.binary(Operator::Add, previous, one);
        };
        let value = value.wrapping_add(1);
        let fits = |&ty: &Builtin| self.builtin_width(ty).wrap(value) == value;
        let same = self.builtin_of(ty).filter(fits);
        let ty = same.or([Builtin::Int, Builtin::Long].into_iter().find(fits));
        self.terms.integer(value, ty.unwrap_or(Builtin::Int128))
    }

    /// What an enumerator's name means until the `}`, if not the enumerator. It has the type of its
    /// initializer there, unless the enumeration has a fixed type, as all do in MSVC's ABI.
    /// So in `enum { a = 1ull, b = a << 40 };`, `b` is not 0.
    pub fn enumerator_within(&mut self, id: DeclId) -> Option<Term> {
        let is_fixed = self.options.target.is_msvc()
            || !matches!(self.decls.parent(id).kind, DeclKind::Enum { underlying: None, .. });
        match self.decls[id].kind {
            _ if is_fixed => None,
            DeclKind::Enumerator(value) if self.terms.is_dependent(value) => {
                let name = self.terms.atom(ENUMERATOR_WITHIN);
                Some(self.terms.intern(Kind::Trait(name), &[self.decls[id].this]))
            }
            DeclKind::Enumerator(value) if self.terms.constant_type(value).is_some() => Some(value),
            _ => None,
        }
    }

    /// That meaning, once the template arguments are in place.
    pub(super) fn value_within(&mut self, enumerator: Term) -> Result<Term> {
        if let Some(&known) = self.cache.values_within.get(&enumerator) {
            return Ok(known);
        }
        let Some(&DeclKind::Enumerator(value)) = self.declared(enumerator).map(|decl| &decl.kind)
        else {
            return Ok(enumerator);
        };
        let initializer = self.substitute_within(value, enumerator)?;
        let value = self.enumerator_value(initializer)?;
        self.cache.values_within.insert(enumerator, value);
        Ok(value)
    }
}
