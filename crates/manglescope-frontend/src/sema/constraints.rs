//! Constraints ([temp.constr]): whether they are satisfied, and which of two asks for more.

use std::cmp::Ordering;

use manglescope_symbols::model::Operator;

use super::{Bindings, Sema};
use crate::declaration::{DeclId, DeclKind, Template};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};

/// One step of a constraint's normal form ([temp.constr.normal]).
#[derive(Clone, Copy)]
enum Normal {
    Both(Term, Term),
    Either(Term, Term),
    Atomic(Term),
}

impl Sema<'_> {
    fn constraints(&mut self, head: &Template) -> Result<Vec<Term>> {
        let mut constraints = Vec::new();
        for parameter in &head.parameters {
            if let Some(constraint) = parameter.constraint {
                let mut applied = self.apply_constraint(constraint, parameter.term)?;
                if self.is_pack(parameter.term) {
                    let fold = Kind::Fold { operator: Operator::And, from_left: false };
                    applied = self.build(fold, &[applied])?;
                }
                constraints.push(applied);
            }
        }
        constraints.extend(head.requires);
        Ok(constraints)
    }

    /// `C<A>` for `ty` is `C<ty, A>`.
    pub fn apply_constraint(&mut self, constraint: Term, ty: Term) -> Result<Term> {
        let Form::TypeConstraint { concept, arguments } = self.terms.form(constraint) else {
            return self.ill_formed("this is not a concept");
        };
        let arguments = [&[ty], &*self.terms.items(arguments)].concat();
        self.specialize(self.terms.unspelled(concept), &arguments)
    }

    pub fn head_satisfied(&mut self, head: &Template, bindings: &Bindings) -> Result<bool> {
        let constraints = self.constraints(head)?;
        Ok(!self.any_of(&constraints, |sema, &one| Ok(!sema.satisfied(one, bindings)?))?)
    }

    /// The right side of `&&` or `||` is substituted only if the left does not decide.
    pub fn satisfied(&mut self, constraint: Term, bindings: &Bindings) -> Result<bool> {
        self.nested(|sema| match sema.terms.form(constraint) {
            Form::Binary { operator: Operator::And, left, right } => {
                Ok(sema.satisfied(left, bindings)? && sema.satisfied(right, bindings)?)
            }
            Form::Binary { operator: Operator::Or, left, right } => {
                Ok(sema.satisfied(left, bindings)? || sema.satisfied(right, bindings)?)
            }
            _ => match sema.substitute(constraint, bindings).if_well_formed()? {
                Some(atom) => {
                    Ok(sema.integer_value(atom).if_well_formed()?.is_some_and(|met| met != 0))
                }
                None => Ok(false),
            },
        })
    }

    /// The more constrained of two declarations comes first ([temp.constr.order]).
    pub(super) fn constraint_order(&mut self, first: DeclId, second: DeclId) -> Result<Ordering> {
        Ok(match (self.associated_constraint(first)?, self.associated_constraint(second)?) {
            (Some(first), Some(second)) => {
                self.subsumes(second, first)?.cmp(&self.subsumes(first, second)?)
            }
            (first, second) => second.is_some().cmp(&first.is_some()),
        })
    }

    /// All of a declaration's constraints, joined by `&&`.
    fn associated_constraint(&mut self, id: DeclId) -> Result<Option<Term>> {
        let mut all = match self.decls[id].template.clone() {
            Some(head) => self.constraints(&head)?,
            None => Vec::new(),
        };
        all.extend(self.decls[id].function().and_then(|function| function.requires));
        Ok(all.into_iter().reduce(|left, right| self.terms.binary(Operator::And, left, right)))
    }

    /// Whether `given` implies `wanted`. It does not distribute `&&` over `||`, so it may miss an
    /// order, which then shows as an ambiguity.
    fn subsumes(&mut self, given: Term, wanted: Term) -> Result<bool> {
        use Normal::{Atomic, Both, Either};
        if given == wanted {
            return Ok(true);
        }
        self.nested(|sema| {
            Ok(match (sema.normal(given)?, sema.normal(wanted)?) {
                (_, Both(left, right)) => {
                    sema.subsumes(given, left)? && sema.subsumes(given, right)?
                }
                (Either(left, right), _) => {
                    sema.subsumes(left, wanted)? && sema.subsumes(right, wanted)?
                }
                (Both(left, right), _)
                    if sema.subsumes(left, wanted)? || sema.subsumes(right, wanted)? =>
                {
                    true
                }
                (_, Either(left, right)) => {
                    sema.subsumes(given, left)? || sema.subsumes(given, right)?
                }
                (Atomic(given), Atomic(wanted)) => given == wanted,
                (Both(..), Atomic(_)) => false,
            })
        })
    }

    fn normal(&mut self, constraint: Term) -> Result<Normal> {
        let constraint = self.terms.unspelled(constraint);
        Ok(match self.terms.form(constraint) {
            Form::Binary { operator: Operator::And, left, right } => Normal::Both(left, right),
            Form::Binary { operator: Operator::Or, left, right } => Normal::Either(left, right),
            Form::Entity { id, .. } if let DeclKind::Concept(body) = self.decls[id].kind => {
                let body = self.substitute_within(body, constraint).if_understood()?;
                match body.map(|body| self.nested(|sema| sema.normal(body))).transpose()? {
                    // Two concepts that are written alike still have different atoms.
                    Some(Normal::Atomic(atom)) if self.decl_of(atom).is_none() => {
                        Normal::Atomic(constraint)
                    }
                    normal => normal.unwrap_or(Normal::Atomic(constraint)),
                }
            }
            _ => Normal::Atomic(constraint),
        })
    }
}
