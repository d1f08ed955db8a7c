//! MSVC's symbols, type names and exception records.

#![no_main]

#[path = "../../crates/manglescope/tests/symbols/invariants.rs"]
mod invariants;

use manglescope::Scheme;

libfuzzer_sys::fuzz_target!(|symbol: &str| {
    if symbol.starts_with('.') || Scheme::of(symbol) == Some(Scheme::Msvc) {
        invariants::check(symbol);
    }
});
