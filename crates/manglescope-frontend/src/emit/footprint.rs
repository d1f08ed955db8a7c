//! What emitting one entity changes for the others. See [`crate::reuse`].

use super::{Emitter, Task};
use crate::term::Term;

impl Emitter<'_> {
    /// A count that grows with any work but an entity's own listing and definition.
    pub(super) fn footprint_beside(&self, entity: Term) -> usize {
        let is_done = |task| usize::from(self.done.contains(&(task, entity)));
        let is_waiting = self.unused.back().is_some_and(|last| last.entity == entity);
        // Its listing is both a task and an entity.
        let own = 2 * is_done(Task::List) + is_done(Task::Define) + usize::from(is_waiting);
        let work = self.done.len() + self.entities.len() + self.deferred.len() + self.unused.len();
        let effects = self.file.private_count() + self.unit.remark_count() + self.sema.footprint();
        (work + effects).wrapping_sub(own)
    }
}
