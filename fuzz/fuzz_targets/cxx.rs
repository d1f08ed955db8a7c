//! C++ source, for both schemes. Every position is in the text, and every symbol can be read.

#![no_main]

use manglescope::{Options, Scheme, mangle, remangle};

libfuzzer_sys::fuzz_target!(|source: &str| {
    for triple in ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"] {
        let mangled = mangle(source, &Options::for_target(triple).unwrap());
        for error in &mangled.errors {
            assert!(source.get(error.span.clone()).is_some(), "{error:?}");
        }
        // An `asm` label or an `extern "C"` name can be any text.
        for symbol in mangled.symbols().filter(|symbol| !source.contains(symbol)) {
            if Scheme::of(symbol).is_some() {
                assert_eq!(remangle(symbol).as_deref(), Ok(symbol));
            }
        }
    }
});
