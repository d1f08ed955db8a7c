//! Answers that one expression asks for again and again: each overload of an operator may want the
//! same operand converted to the same class.

use rustc_hash::FxHashMap;

use super::{Allowed, Resolution, Sequence};
use crate::failure::Result;
use crate::sema::Sema;
use crate::term::Term;

/// Kept as long as the types of expressions are. Each key ends with whether the program is trusted.
#[derive(Default)]
pub(in crate::sema) struct Memory {
    conversions: FxHashMap<(Term, Term, Allowed, bool), Option<Sequence>>,
    resolutions: FxHashMap<(Term, bool), Resolution>,
}

impl Sema<'_> {
    pub(super) fn remembered_conversion(
        &mut self,
        (argument, to, allowed): (Term, Term, Allowed),
        convert: impl FnOnce(&mut Self) -> Result<Option<Sequence>>,
    ) -> Result<Option<Sequence>> {
        let key = (argument, to, allowed, self.point.trusts_program);
        if let Some(&known) = self.cache.overloads.conversions.get(&key) {
            return Ok(known);
        }
        let sequence = convert(self)?;
        if self.cache.expression_types.is_some() {
            self.cache.overloads.conversions.insert(key, sequence);
        }
        Ok(sequence)
    }

    pub fn resolve(&mut self, expression: Term) -> Result<Resolution> {
        let key = (expression, self.point.trusts_program);
        if let Some(known) = self.cache.overloads.resolutions.get(&key) {
            return Ok(known.clone());
        }
        self.remembering_types(|sema| {
            let resolution = sema.resolve_afresh(expression)?;
            sema.cache.overloads.resolutions.insert(key, resolution.clone());
            Ok(resolution)
        })
    }
}
