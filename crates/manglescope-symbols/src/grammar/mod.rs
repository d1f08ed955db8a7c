//! What a scheme says of itself: its rules, and the events that its decoder reports.

mod rule;
mod sink;

pub use manglescope_vocabulary::Role;
pub use rule::Rule;
pub use sink::{Silent, Sink, nth};
