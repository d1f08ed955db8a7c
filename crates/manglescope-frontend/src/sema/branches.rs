//! What is left of a body once `if constexpr` has discarded its branches.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Bindings, Sema};
use crate::body::{Body, Branch, MemberInitializer, Statement};
use crate::failure::{Recover, Result};
use crate::term::Term;

impl Sema<'_> {
    pub fn body_of(&mut self, function: Term) -> Result<Option<Rc<Body>>> {
        let definition = self.defining_decl(function)?;
        Ok(self.decls[definition].function().and_then(|function| function.body.clone()))
    }

    /// Those of a constructor, with its template arguments in place.
    pub fn member_initializers(&mut self, constructor: Term) -> Result<Vec<MemberInitializer>> {
        let (_, bindings) = self.definition(constructor)?;
        let mut initializers = Vec::new();
        let Some(body) = self.body_of(constructor)? else { return Ok(initializers) };
        for written in &body.initializers {
            let pattern = self.pattern_of(written.member);
            let mut pair =
                self.terms.list(&[pattern.unwrap_or(written.member), written.initializer]);
            if pattern.is_some() {
                pair = self.terms.expansion(pair);
            }
            for pair in self.substitute_all(&[pair], &bindings)? {
                if let [member, initializer] = *self.terms.parts(pair) {
                    initializers.push(MemberInitializer { member, initializer });
                }
            }
        }
        Ok(initializers)
    }

    /// The first `return` that no `if constexpr` discards, with its value if that is understood.
    pub fn first_return(
        &mut self,
        statements: &[Statement],
        bindings: &Bindings,
    ) -> Result<Option<Option<Term>>> {
        for statement in statements {
            let inner = match statement {
                Statement::Return(value) => return Ok(Some(*value)),
                Statement::Block(inner) => inner,
                Statement::If { constant: true, condition: None, .. } => return Ok(Some(None)),
                Statement::If { constant: true, condition: Some(condition), branches } => {
                    let condition = self.substitute(*condition, bindings)?;
                    std::slice::from_ref(&branches[usize::from(!self.is_true(condition)?)])
                }
                Statement::If { branches, .. } => &branches[..],
                Statement::Loop { body, .. } | Statement::Switch { body, .. } => {
                    std::slice::from_ref(&**body)
                }
                _ => continue,
            };
            if let Some(found) = self.nested(|sema| sema.first_return(inner, bindings))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The uses or the members that an `if constexpr` discards, or may for all that we know.
    pub fn discarded(
        &mut self,
        function: Term,
        indices: fn(&Branch) -> Range<usize>,
    ) -> Result<FxHashSet<usize>> {
        let mut discarded = FxHashSet::default();
        let Some(body) = self.body_of(function)? else { return Ok(discarded) };
        for branch in &body.branches {
            let holds = branch.condition.map(|condition| {
                self.substitute_within(condition, function)
                    .and_then(|condition| self.is_true(condition))
            });
            if holds.transpose().if_understood()?.flatten() != Some(branch.kept_if) {
                discarded.extend(indices(branch));
            }
        }
        Ok(discarded)
    }
}
