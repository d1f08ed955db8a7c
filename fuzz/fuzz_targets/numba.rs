//! Numba's signatures and symbols. A signature that a reading offers gives the symbol again.

#![no_main]

use manglescope::{Options, numba};

fn check_symbol(symbol: &str) {
    if let Some(source) = numba::read(symbol).ok().and_then(|reading| reading.source) {
        let mangled = numba::mangle(&source, &Options::default());
        assert!(mangled.symbols().any(|again| again == symbol), "{symbol} is not {source}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_symbol(text);
    let mangled = numba::mangle(text, &Options::default());
    mangled.symbols().for_each(check_symbol);
    for error in mangled.errors {
        assert!(text.get(error.span.clone()).is_some(), "{error:?}");
    }
});
