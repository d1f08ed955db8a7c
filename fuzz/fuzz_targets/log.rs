//! A linker's log, and after a form feed a listing. Every name has a cause and a place in the text.

#![no_main]

use manglescope::{Options, binary, diff, mangle, why};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (log, listing) = text.split_once('\u{c}').unwrap_or((text, text));
    let files = Vec::from_iter(binary::read("listing", listing.as_bytes()).ok());
    // Any other text would be read as C++, which is slow and has a target of its own.
    let Some(verdict) = why::why(log, &files) else { return };
    for finding in verdict.missing.iter().chain(&verdict.duplicates) {
        assert!(!finding.causes.is_empty() && finding.group < verdict.groups.len());
    }
    let options = Options::default();
    let _ = diff::nearest(log, &files, &options);
    if let Some(other) = listing.lines().next().filter(|_| !files.is_empty()) {
        match diff::diff(log, other, &options) {
            Err(refusal) => assert!([log, other][refusal.side].get(refusal.error.span).is_some()),
            Ok(diff) => {
                for (at, side) in diff.sides.iter().enumerate() {
                    assert!(
                        diff.symbol_marks(at).into_iter().all(|own| side.symbol.get(own).is_some())
                    );
                    assert!(
                        diff.text_marks(at).into_iter().all(|own| side.text.get(own).is_some())
                    );
                }
            }
        }
    }
    for error in &mangle(log, &options).errors {
        assert!(log.get(error.span.clone()).is_some(), "{error:?}");
    }
});
