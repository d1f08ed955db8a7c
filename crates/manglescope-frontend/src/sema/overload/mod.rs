//! Overload resolution ([over.match]). An ambiguity is reported as unsupported, never as
//! ill-formed, so that a rule which is missing here cannot decide a symbol.

mod arguments;
mod calls;
mod candidates;
mod lists;
mod memory;
mod ordering;
mod ranking;
mod sequence;
mod sets;
mod standard;

use manglescope_symbols::model::FunctionFlags;
use rustc_hash::FxHashSet;

use super::Sema;
use super::work::Activity;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Kind, Term};
pub(crate) use calls::Resolution;
pub(super) use candidates::OverloadIndex;
pub(super) use memory::Memory;
pub(super) use sequence::Allowed;
use sequence::{Sequence, Standard};

/// What a function is called with.
#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    /// The list of template arguments after the name.
    pub explicit: Option<Term>,
    /// The type of the object of a member function, as `decltype((object))` gives it.
    pub object: Option<Term>,
    pub arguments: &'a [Term],
    /// What may convert the first argument.
    pub first: Allowed,
}

impl<'a> Invocation<'a> {
    pub fn with(arguments: &'a [Term]) -> Self {
        Self { explicit: None, object: None, arguments, first: Allowed::Implicit }
    }
}

/// How an operator was rewritten to reach a candidate ([over.match.oper]). The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Rewriting {
    None,
    Rewritten,
    Reversed,
}

/// A function that can take the arguments.
#[derive(Clone)]
pub(super) struct Viable {
    pub function: Term,
    /// One for the object, if there is one, and then one for each argument.
    sequences: Vec<Sequence>,
    /// From the result of a conversion function to the type that is wanted.
    afterwards: Option<Standard>,
    rewriting: Rewriting,
}

impl Sema<'_> {
    pub(super) fn viable(&mut self, functions: &[Term], call: Invocation) -> Result<Vec<Viable>> {
        self.remembering_types(|sema| {
            sema.doing(Activity::Overloads, |sema| {
                // An argument's own fault is no reason to drop each candidate in turn.
                for &argument in call.arguments {
                    if sema.has_own_type(argument) {
                        sema.type_of(argument)?;
                    }
                }
                let mut viable = Vec::new();
                let mut tried = FxHashSet::default();
                for &function in functions.iter().filter(|&&function| tried.insert(function)) {
                    let candidate = sema.nested(|sema| sema.try_candidate(function, call));
                    viable.extend(candidate.if_well_formed()?.flatten());
                }
                Ok(viable)
            })
        })
    }

    /// A braced list and a set of overloads take their types from what they initialize.
    pub(crate) fn has_own_type(&self, argument: Term) -> bool {
        !matches!(self.terms.kind(argument), Kind::Braced | Kind::List | Kind::Designated(_))
            && self.overload_set(argument).is_none()
    }

    fn may_take(&self, ty: Term, defaults: usize, arguments: usize) -> bool {
        let Form::Function { traits, parameters, .. } = self.terms.form(ty) else { return false };
        let fixed =
            parameters.iter().filter(|&&parameter| self.pattern_of(parameter).is_none()).count();
        let is_open = fixed < parameters.len() || traits.flags.contains(FunctionFlags::VARIADIC);
        fixed <= arguments + defaults && (is_open || arguments <= fixed)
    }

    fn try_candidate(&mut self, candidate: Term, call: Invocation) -> Result<Option<Viable>> {
        let Some(id) = self.decl_of(candidate) else { return Ok(None) };
        let Some(declared) = self.decls[id].function() else { return Ok(None) };
        let ty = declared.ty;
        let defaults = declared.defaults;
        let has_this = declared.linkage.has_this();
        let conditions = declared.enable_if.clone();
        let takes_object = self.has_explicit_object(declared.ty);
        let mut arguments = call.arguments.to_vec();
        if let Some(object) = call.object.filter(|_| takes_object) {
            arguments.insert(0, self.value_of_type(object));
        }
        // Deducing for a template that cannot take this many might never end.
        if !self.may_take(ty, defaults, arguments.len()) {
            return Ok(None);
        }
        let template = self.function_template(candidate)?;
        let (function, must_match) = match template.filter(|_| self.is_template_name(candidate)) {
            Some(template) => {
                self.deduce_from_call(candidate, &template, call.explicit, &arguments)?
            }
            None if call.explicit.is_some() => return Ok(None),
            None => (candidate, Vec::new()),
        };
        if !self.is_satisfied(function, id)? {
            return Ok(None);
        }
        let ty = self.declared_type(function)?;
        let Some(prototype) = self.prototype(ty) else { return Ok(None) };
        let Some(mut sequences) =
            self.argument_sequences(&prototype, defaults, &arguments, call.first)?
        else {
            return Ok(None);
        };
        if sequences.iter().zip(must_match).any(|(sequence, must)| must && !sequence.is_deducible())
        {
            return Ok(None);
        }
        if let Some(object) = call.object.filter(|_| !takes_object) {
            let traits = has_this.then_some(prototype.traits);
            let Some(sequence) = self.object_sequence(object, traits)? else { return Ok(None) };
            sequences.insert(0, sequence);
        }
        if self.is_ignored_move(function)? {
            return Ok(None);
        }
        for condition in conditions {
            let condition = self.substitute_within(condition, function)?;
            match self.is_true(condition).if_understood()? {
                Some(true) => {}
                Some(false) => return Ok(None),
                None => {
                    return self.unsupported("choosing a function by its `enable_if` attribute");
                }
            }
        }
        Ok(Some(Viable { function, sequences, afterwards: None, rewriting: Rewriting::None }))
    }

    /// The best candidate, whether or not it may be called.
    fn best_viable(&mut self, mut viable: Vec<Viable>) -> Result<Option<Viable>> {
        if viable.is_empty() {
            return Ok(None);
        }
        if viable.iter().any(|candidate| self.is_on_callers_side(candidate.function)) {
            viable.retain(|candidate| self.is_on_callers_side(candidate.function));
        }
        let mut best = 0;
        for other in 1..viable.len() {
            if self.is_better(&viable[other], &viable[best])? {
                best = other;
            }
        }
        let best = viable.swap_remove(best);
        for other in &viable {
            if !self.is_better(&best, other)? && !self.is_same_candidate(&best, other)? {
                return self.unsupported("choosing between these overloads");
            }
        }
        // In a program that compiles, the only candidate is the right one.
        let is_trusted = self.point.trusts_program && viable.is_empty();
        match best.sequences.iter().find_map(|sequence| sequence.doubt) {
            Some((from, to)) if !is_trusted => self.unknown_conversion(from, to),
            _ => Ok(Some(best)),
        }
    }

    /// One function can be found twice, as a friend and in its namespace, or as `extern "C"`.
    fn is_same_candidate(&mut self, first: &Viable, second: &Viable) -> Result<bool> {
        if first.rewriting != second.rewriting || first.function == second.function {
            return Ok(first.rewriting == second.rewriting);
        }
        let [first, second] = [first.function, second.function];
        let is_c = |function| self.linkage_of(function).is_some_and(|linkage| linkage.extern_c);
        let share_home = self.home_of(first) == self.home_of(second) || is_c(first) && is_c(second);
        let is_free =
            |function| self.linkage_of(function).is_some_and(|linkage| !linkage.has_this());
        let is_plain = |function| self.arguments_of(function).is_none() && is_free(function);
        if !share_home || !is_plain(first) || !is_plain(second) {
            return Ok(false);
        }
        let (first, second) = (self.declared_type(first)?, self.declared_type(second)?);
        Ok(self.same_parameters(first, second))
    }

    /// The function that is called, if any is viable.
    pub(super) fn best(&mut self, viable: Vec<Viable>) -> Result<Option<Term>> {
        let Some(best) = self.best_viable(viable)? else { return Ok(None) };
        self.check_callable(best.function)?;
        Ok(Some(best.function))
    }

    fn check_callable(&mut self, function: Term) -> Result<()> {
        if self.is_deleted(function)? {
            self.ill_formed(format!("`{}` is deleted", self.describe(function)))
        } else if self.is_hidden(function) {
            self.ill_formed(format!("`{}` is not public", self.describe(function)))
        } else {
            Ok(())
        }
    }

    pub(super) fn choose(&mut self, functions: &[Term], call: Invocation) -> Result<Option<Term>> {
        let viable = self.viable(functions, call)?;
        self.best(viable)
    }
}
