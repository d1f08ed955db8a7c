//! Counting work against the limits, so that no source can hang the engine or overflow its stack.

use manglescope_symbols::limits;

use super::Sema;
use crate::failure::{Cause, Failure, Result};

/// One level of source nesting takes a few levels of work.
pub(crate) const DEEPEST: usize = 3 * limits::NESTING + 16;

/// Constants give up early enough to leave steps for the rest of the source.
pub(crate) fn steps_for_constants(source_bytes: usize) -> usize {
    allowed_steps(source_bytes) / 2
}

fn allowed_steps(source_bytes: usize) -> usize {
    limits::STEPS + limits::STEPS_PER_BYTE * source_bytes
}

/// What the steps go on, so that a refusal can name its cause.
#[derive(Clone, Copy, Default)]
pub(crate) enum Activity {
    #[default]
    Templates,
    Lookup,
    Overloads,
    Constants,
    Symbols,
}

impl Activity {
    const ALL: [Self; 5] =
        [Self::Templates, Self::Lookup, Self::Overloads, Self::Constants, Self::Symbols];

    fn description(self) -> &'static str {
        match self {
            Self::Templates => "expanding templates",
            Self::Lookup => "looking up names",
            Self::Overloads => "choosing between overloads",
            Self::Constants => "working out constants",
            Self::Symbols => "writing symbols",
        }
    }
}

#[derive(Default)]
pub(super) struct Work {
    activity: Activity,
    by_activity: [usize; Activity::ALL.len()],
    steps: usize,
    source_bytes: usize,
    depth: usize,
}

impl Sema<'_> {
    /// A longer source may take more steps.
    pub fn allow_steps_for(&mut self, source_bytes: usize) {
        self.work.source_bytes += source_bytes;
    }

    pub fn steps(&self) -> usize {
        self.work.steps
    }

    pub fn has_steps_left(&self) -> bool {
        self.work.steps <= allowed_steps(self.work.source_bytes)
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spend_on(self.work.activity, steps)
    }

    pub fn spend_on(&mut self, activity: Activity, steps: usize) -> Result<()> {
        self.work.steps = self.work.steps.saturating_add(steps);
        let spent = &mut self.work.by_activity[activity as usize];
        *spent = spent.saturating_add(steps);
        if self.has_steps_left() { Ok(()) } else { Err(self.too_much_work()) }
    }

    pub(super) fn has_steps_for_constants(&self, more: usize) -> bool {
        self.work.steps.saturating_add(more) <= steps_for_constants(self.work.source_bytes)
    }

    /// Runs one step of recursive work.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        if self.work.depth >= DEEPEST {
            return Err(self.too_deep());
        }
        self.work.depth += 1;
        let result = work(self);
        self.work.depth -= 1;
        result
    }

    pub(super) fn doing<T>(
        &mut self,
        activity: Activity,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.work.activity, activity);
        let result = work(self);
        self.work.activity = outer;
        result
    }

    #[cold]
    fn too_much_work(&self) -> Box<Failure> {
        let steps_of = |&activity: &Activity| self.work.by_activity[activity as usize];
        let cause = Activity::ALL.into_iter().max_by_key(steps_of).unwrap_or_default();
        let message = format!(
            "this source passes its limit of {} steps, most of which go on {}",
            allowed_steps(self.work.source_bytes),
            cause.description()
        );
        Cause::Limit.failure(self.here.clone(), message)
    }

    #[cold]
    fn too_deep(&self) -> Box<Failure> {
        let message =
            "templates, bases or constants nest past the limit: is one defined by itself?";
        Cause::Limit.failure(self.here.clone(), message.into())
    }
}
