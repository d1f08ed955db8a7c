//! Which of two viable functions is the better ([over.match.best], [over.ics.rank]).
//! `Ordering::Less` means better.

use std::cmp::Ordering;

use manglescope_symbols::model::Builtin;

use super::Viable;
use super::sequence::{Category, Rank, Sequence, Standard};
use crate::failure::Result;
use crate::sema::Sema;
use crate::term::Term;

/// The side for which something holds is the better one.
fn preferring(first: bool, second: bool) -> Ordering {
    second.cmp(&first)
}

impl Sema<'_> {
    pub(super) fn is_better(&mut self, first: &Viable, second: &Viable) -> Result<bool> {
        let mut has_better_argument = false;
        for (one, other) in first.sequences.iter().zip(&second.sequences) {
            match self.compare_sequences(one, other)? {
                Ordering::Less => has_better_argument = true,
                Ordering::Equal => {}
                Ordering::Greater => return Ok(false),
            }
        }
        if has_better_argument {
            return Ok(true);
        }
        let mut order = match first.afterwards.zip(second.afterwards) {
            Some((one, other)) => self.compare_standard(one, other)?,
            None => Ordering::Equal,
        };
        if order.is_eq() {
            order = self.compare_functions(first, second)?;
        }
        Ok(order.then(first.rewriting.cmp(&second.rewriting)).is_lt())
    }

    /// The rules for two functions that suit the arguments equally.
    fn compare_functions(&mut self, first: &Viable, second: &Viable) -> Result<Ordering> {
        let functions = [first.function, second.function];
        let [Some(one), Some(other)] = functions.map(|function| self.decl_of(function)) else {
            return Ok(Ordering::Equal);
        };
        // Clang's attributes come before the standard's rules.
        let [attributes, other_attributes] = functions.map(|function| {
            self.function_of(function)
                .map(|function| (function.enable_if.len(), !function.object_sizes.is_empty()))
        });
        if attributes != other_attributes {
            return Ok(other_attributes.cmp(&attributes));
        }
        let order = match functions.map(|function| self.arguments_of(function).is_some()) {
            [true, true] => self.partial_order(one, other, Some(first.sequences.len()))?,
            [false, false] => self.constraint_order(one, other)?,
            [is_template, other_is_template] => preferring(!is_template, !other_is_template),
        };
        let [is_inherited, other_is_inherited] = [one, other].map(|id| {
            self.decls[id].function().is_some_and(|function| function.inherited_from.is_some())
        });
        // A member hides the one that a using-declaration brings from a base.
        let [class, other_class] = functions.map(|function| self.home_of(function));
        let by_class =
            preferring(self.is_derived(class, other_class)?, self.is_derived(other_class, class)?);
        Ok(order.then(preferring(!is_inherited, !other_is_inherited)).then(by_class))
    }

    pub(super) fn compare_sequences(
        &mut self,
        first: &Sequence,
        second: &Sequence,
    ) -> Result<Ordering> {
        let order = preferring(first.to_initializer_list, second.to_initializer_list)
            .then(first.category.cmp(&second.category));
        let Some((one, other)) = first.standard.zip(second.standard).filter(|_| order.is_eq())
        else {
            return Ok(order);
        };
        let shares_route =
            first.through == second.through && (first.through.is_some() || one.from == other.from);
        if first.category == Category::Standard || shares_route {
            self.compare_standard(one, other)
        } else {
            Ok(Ordering::Equal)
        }
    }

    fn compare_standard(&mut self, first: Standard, second: Standard) -> Result<Ordering> {
        let order = self.compare_ranks(first, second)?;
        if order.is_ne() {
            return Ok(order);
        }
        let bindings = first.binding.zip(second.binding);
        let by_category = bindings
            .and_then(|(one, other)| one.is_preferred.zip(other.is_preferred))
            .map_or(Ordering::Equal, |(one, other)| preferring(one, other));
        let by_pointee = match self.pointee(first.to).zip(self.pointee(second.to)) {
            Some((one, other)) => {
                preferring(self.is_adjustment(one, other), self.is_adjustment(other, one))
            }
            None => Ordering::Equal,
        };
        let by_referent = match bindings {
            Some((one, other)) => self.compare_qualifiers(one.referent, other.referent),
            None => Ordering::Equal,
        };
        Ok(by_category.then(by_pointee).then(by_referent))
    }

    fn compare_ranks(&mut self, first: Standard, second: Standard) -> Result<Ordering> {
        let [one, other] = [first.to, second.to].map(|ty| self.class_behind(ty));
        let is_pointer = self.pointee(first.from).is_some();
        Ok(match (first.rank, second.rank) {
            (Rank::DerivedToBase, Rank::DerivedToBase) => {
                preferring(self.is_derived(one, other)?, self.is_derived(other, one)?)
            }
            (Rank::Promotion, Rank::Promotion) => {
                let fixed = self.fixed_underlying(first.from)?;
                preferring(fixed == Some(first.to), fixed == Some(second.to))
            }
            (Rank::Conversion, Rank::Conversion) if is_pointer => {
                let is_bool = |ty| self.builtin_of(ty) == Some(Builtin::Bool);
                preferring(!is_bool(first.to), !is_bool(second.to))
            }
            (Rank::DerivedToBase, Rank::Conversion) | (Rank::Conversion, Rank::DerivedToBase)
                if first.from != second.from =>
            {
                Ordering::Equal
            }
            (one, other) => one.cmp(&other),
        })
    }

    /// Between two versions of one type, that with fewer qualifiers is the better.
    fn compare_qualifiers(&mut self, first: Term, second: Term) -> Ordering {
        let ((first, one, _), (second, other, _)) = (self.split(first), self.split(second));
        if self.same(first, second) {
            preferring(other.contains(one), one.contains(other))
        } else {
            Ordering::Equal
        }
    }
}
