//! What a scheme says of itself: its rules, and the events that its decoder reports.

mod rule;
mod sink;

pub use rule::{Role, Rule};
pub use sink::{Silent, Sink, nth};
