//! Numba's signatures and symbols. A signature that a reading offers gives the symbol again.

#![no_main]

use manglescope::protocol::explanation::Explain;
use manglescope::{Language, Mangled, Options, Session};

fn mangle(source: &str) -> Mangled {
    let mut options = Options::default();
    options.language = Language::Numba;
    manglescope::mangle(source, &options)
}

fn check_symbol(symbol: &str) {
    let request = Explain { symbol: symbol.into(), language: Language::Numba };
    if let Some(source) = Session::new().ask(request).numba.and_then(|facts| facts.source) {
        let mangled = mangle(&source);
        assert!(mangled.symbols().any(|again| again == symbol), "{symbol} is not {source}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_symbol(text);
    let mangled = mangle(text);
    mangled.symbols().for_each(check_symbol);
    for error in mangled.errors {
        assert!(text.get(error.span.clone()).is_some(), "{error:?}");
    }
});
