//! Conversion sequences from a braced list ([over.ics.list]).

use std::cmp::Ordering;

use super::sequence::{Allowed, Category, Sequence, Standard};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::sema::Sema;
use crate::term::{Kind, Term};

impl Sema<'_> {
    pub(super) fn list_sequence(
        &mut self,
        list: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        let items = self.terms.parts(list);
        let target = self.without_cvref(to);
        if let [only] = *items
            && self.has_own_type(only)
        {
            let given = self.type_of(only)?;
            if self.is_reference_related(self.referent(given), target)? {
                return self.sequence(only, to, allowed);
            }
        }
        if !self.is_reference(to) {
            return self.list_to_object(list, target, allowed);
        }
        if !self.binds_temporary(to) {
            return Ok(None);
        }
        let sequence = self.list_to_object(list, target, allowed)?;
        Ok(sequence.map(|sequence| self.bound_to(sequence, to)))
    }

    fn list_to_object(
        &mut self,
        list: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        let items = self.terms.parts(list);
        if let Some(element) = self.initializer_list_element(to) {
            let worst = self.worst_sequence(&items, element)?;
            return Ok(worst.map(|worst| Sequence { to_initializer_list: true, ..worst }));
        }
        if let Form::Array { element, length } = self.terms.form(to) {
            let length = length.map(|length| self.integer_value(length)).transpose()?;
            let fits = length.is_none_or(|length| items.len() as i128 <= length);
            return if fits { self.worst_sequence(&items, element) } else { Ok(None) };
        }
        if !self.is_class(to) {
            return match *items {
                [] => Ok(Some(Sequence::standard(Standard::identity(to)))),
                [only] if self.has_own_type(only) || self.overload_set(only).is_some() => {
                    self.sequence(only, to, allowed)
                }
                _ => Ok(None),
            };
        }
        if allowed == Allowed::Standard {
            return Ok(None);
        }
        let standard = Some(Standard::identity(to));
        if self.is_aggregate(to)? {
            let fits = self.fits_aggregate(to, &items).if_well_formed()? == Some(true);
            let through_members = Sequence { standard, ..Sequence::of(Category::UserDefined) };
            return Ok(fits.then_some(through_members));
        }
        let (viable, _) = self.viable_constructors(to, list)?;
        if viable.is_empty() {
            return Ok(self.has_unknown_members(to)?.then_some(Sequence::doubtful(list, to)));
        }
        Ok(Some(Sequence { standard, ..self.user_defined(viable)? }))
    }

    fn worst_sequence(&mut self, items: &[Term], element: Term) -> Result<Option<Sequence>> {
        let mut worst = Sequence::standard(Standard::identity(element));
        for &item in items {
            if matches!(self.terms.kind(item), Kind::Designated(_)) {
                return Ok(None);
            }
            let Some(next) = self.sequence(item, element, Allowed::Implicit)? else {
                return Ok(None);
            };
            let doubt = worst.doubt.or(next.doubt);
            if self.compare_sequences(&next, &worst)? == Ordering::Greater {
                worst = next;
            }
            worst.doubt = doubt;
        }
        Ok(Some(Sequence { through: None, ..worst }))
    }
}
