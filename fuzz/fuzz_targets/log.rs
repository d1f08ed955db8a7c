//! A linker's log, and after a form feed a listing. Every name has a cause and a place in the text.

#![no_main]

use manglescope::{Options, binary, diff, mangle, why};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (log, listing) = text.split_once('\u{c}').unwrap_or((text, text));
    let files = Vec::from_iter(binary::read("listing", listing.as_bytes()).ok());
    let options = Options::default();
    let _ = diff::nearest(log, &files, &options);
    if let Err(refusal) = diff::diff(log, listing, &options) {
        assert!([log, listing][refusal.side].get(refusal.error.span).is_some());
    }
    let Some(verdict) = why::why(log, &files) else { return };
    for finding in verdict.missing.iter().chain(&verdict.duplicates) {
        assert!(!finding.causes.is_empty() && finding.group < verdict.groups.len());
    }
    for error in &mangle(log, &options).errors {
        assert!(log.get(error.span.clone()).is_some(), "{error:?}");
    }
});
