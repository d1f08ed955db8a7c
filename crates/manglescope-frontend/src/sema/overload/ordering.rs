//! Partial ordering of function templates ([temp.func.order]). `Ordering::Less` means more
//! specialized.

use std::cmp::Ordering;

use crate::declaration::DeclId;
use crate::failure::{Recover, Result};
use crate::sema::Sema;
use crate::term::{Name, Term};

impl Sema<'_> {
    /// In a call, only the parameters count that have one of the `operands`, the object included.
    pub(crate) fn partial_order(
        &mut self,
        first: DeclId,
        second: DeclId,
        operands: Option<usize>,
    ) -> Result<Ordering> {
        let [one, other] = self.ordering_types([first, second], operands);
        let covers = (self.covers(second, &other, &one)?, self.covers(first, &one, &other)?);
        Ok(match covers {
            (true, false) => Ordering::Less,
            (false, true) => Ordering::Greater,
            (false, false) => Ordering::Equal,
            (true, true) => {
                let ends_in_pack = |id| self.ends_in_pack(id);
                let by_packs = ends_in_pack(first).cmp(&ends_in_pack(second));
                let order = self.reference_order(&one, &other).then(by_packs);
                if order.is_eq() { self.constraint_order(first, second)? } else { order }
            }
        })
    }

    fn ends_in_pack(&self, function: DeclId) -> bool {
        let prototype =
            self.decls[function].function().and_then(|function| self.prototype(function.ty));
        let last = prototype.and_then(|prototype| prototype.parameters.last().copied());
        last.is_some_and(|last| self.pattern_of(last).is_some())
    }

    /// The types that are compared for each of two templates, as they are declared.
    fn ordering_types(&self, functions: [DeclId; 2], operands: Option<usize>) -> [Vec<Term>; 2] {
        let has_implicit_object = |id: DeclId| {
            self.decls[id].name != Name::Constructor
                && self.decls.parent(id).class().is_some()
                && self.decls[id].function().is_some_and(|function| {
                    !function.friend && !self.has_explicit_object(function.ty)
                })
        };
        let any_has_object = functions.into_iter().any(has_implicit_object);
        functions.map(|id| {
            let Some(prototype) =
                self.decls[id].function().and_then(|function| self.prototype(function.ty))
            else {
                return Vec::new();
            };
            let mut types = prototype.parameters;
            match operands {
                _ if self.decls[id].name == Name::Conversion => types = vec![prototype.result],
                Some(count) => {
                    // Against a member operator, another's first operand has nothing to match.
                    let skipped = usize::from(any_has_object && !has_implicit_object(id));
                    types.drain(..skipped.min(types.len()));
                    let counted = count.saturating_sub(usize::from(any_has_object));
                    let has_object =
                        self.decls[id].linkage().is_some_and(|linkage| linkage.has_this());
                    types.truncate(if has_object || skipped > 0 { counted } else { count });
                }
                None => types.push(prototype.result),
            }
            types
        })
    }

    /// Whether the template `general` accepts whatever has the types `actuals`.
    fn covers(&mut self, general: DeclId, patterns: &[Term], actuals: &[Term]) -> Result<bool> {
        let Some(head) = self.decls[general].template.clone() else { return Ok(false) };
        let [mut patterns, mut actuals] = [patterns, actuals]
            .map(|types| types.iter().map(|&ty| self.compared_type(ty)).collect::<Vec<_>>());
        // A type with nothing to deduce takes no part.
        for index in (0..patterns.len().min(actuals.len())).rev() {
            let is_idle = !self.is_deducible(&head, patterns[index], None)?
                && (self.terms.is_dependent(patterns[index])
                    || !self.terms.is_dependent(actuals[index]));
            if is_idle && self.pattern_of(actuals[index]).is_none() {
                patterns.remove(index);
                actuals.remove(index);
            }
        }
        let mut deduction = self.begin_deduction(&head);
        self.deduce_all(&patterns, &actuals, &mut deduction)?;
        let bindings = deduction.bindings();
        Ok(self.substitute_all(&patterns, &bindings).if_understood()? == Some(actuals))
    }

    fn compared_type(&mut self, parameter: Term) -> Term {
        let pattern = self.pattern_of(parameter);
        let ty = self.decay(pattern.unwrap_or(parameter));
        let ty = self.without_cvref(ty);
        let ty = self.canonical(ty);
        if pattern.is_some() { self.terms.expansion(ty) } else { ty }
    }

    /// Between parameters that are otherwise alike, `T&` beats `T&&`, and `const T&` beats `T&`.
    fn reference_order(&mut self, first: &[Term], second: &[Term]) -> Ordering {
        let mut orders = Vec::new();
        for (&one, &other) in first.iter().zip(second) {
            let [one, other] = [one, other].map(|ty| self.pattern_of(ty).unwrap_or(ty));
            if !self.is_reference(one) || !self.is_reference(other) {
                continue;
            }
            let [has, other_has] = [one, other].map(|ty| self.qualifiers(self.referent(ty)));
            let by_qualifiers = other_has.contains(has).cmp(&has.contains(other_has));
            orders.push(self.is_lvalue(other).cmp(&self.is_lvalue(one)).then(by_qualifiers));
        }
        orders.contains(&Ordering::Greater).cmp(&orders.contains(&Ordering::Less))
    }
}
