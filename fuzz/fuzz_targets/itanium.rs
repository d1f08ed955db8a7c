//! Any text that is not MSVC's is read as an Itanium symbol or type.

#![no_main]

#[path = "../../crates/manglescope/tests/symbols/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|symbol: &str| {
    if !symbol.starts_with(['?', '.']) {
        invariants::check(symbol);
    }
});
