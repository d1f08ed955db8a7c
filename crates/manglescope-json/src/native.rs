//! For a library that C or Python calls, on a thread whose stack it did not choose.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use manglescope::Session;

use crate::{Failure, Fault, STACK_BYTES};

/// What the deepest symbol needs to be demangled, with room to spare. A main thread has as much, and
/// so is spared the time that a new stack takes.
const DEMANGLING_STACK_BYTES: usize = if cfg!(debug_assertions) { 64 << 20 } else { 4 << 20 };

fn guarded<T>(stack_bytes: usize, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let work = AssertUnwindSafe(|| stacker::maybe_grow(stack_bytes, stack_bytes, work));
    catch_unwind(work).unwrap_or_else(|panic| {
        let reason = panic.downcast_ref::<String>().map(String::as_str);
        let reason = reason.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        let message = format!("the engine stopped at a fault of its own: {reason}");
        Err(Failure::new(Fault::Internal, message))
    })
}

/// Demangles on a stack that is large enough. A panic becomes a failure.
pub fn demangling<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    guarded(DEMANGLING_STACK_BYTES, work)
}

/// The same for any work, with the thread's session. A panic takes that session with it.
pub fn with_session<T>(
    work: impl FnOnce(&mut Session) -> Result<T, Failure>,
) -> Result<T, Failure> {
    thread_local!(static KEPT: Cell<Option<Session>> = const { Cell::new(None) });

    guarded(STACK_BYTES, || {
        // A thread that is ending has no locals left.
        let mut session = KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = work(&mut session);
        let _ = KEPT.try_with(|kept| kept.set(Some(session)));
        result
    })
}
