//! A source before and after an edit. A session, which keeps what it can, answers as a new one would.
//!
//! Form feeds part what is before the edit, the old text, the new text and what is after it.

#![no_main]

use manglescope::{Options, Session, mangle};

/// Functions that nothing depends on. A session keeps nothing unless they are a third of the source.
fn padding(name: &str, source_bytes: usize) -> String {
    let body = ";".repeat(source_bytes / 8);
    (0..2).map(|index| format!("\nvoid {name}{index}(long, char*) {{{body}}}\n")).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [before, old, new, after] = Vec::from_iter(text.split('\u{c}'))[..] else { return };
    let [first, last] = ["first_", "last_"].map(|name| padding(name, text.len()));
    let sources = [old, new].map(|own| [&first, before, own, after, &last].concat());
    for triple in ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"] {
        let (options, mut session) = (Options::for_target(triple).unwrap(), Session::new());
        let at_first = session.mangle(&sources[0], &options);
        // Nothing is kept of a source with an error.
        if at_first.errors.is_empty() {
            assert_eq!(session.mangle(&sources[1], &options), mangle(&sources[1], &options));
            assert_eq!(session.mangle(&sources[0], &options), at_first);
        }
    }
});
