//! Symbols of both schemes, through the public interface.

mod cases;
mod explanations;
mod invariants;
mod limits;
mod pasted;
mod properties;
mod readings;
