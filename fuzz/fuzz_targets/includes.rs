//! A source, and after each form feed a file for it to include. Every place is in a text.

#![no_main]

use std::collections::BTreeMap;

use manglescope::Options;
use manglescope::headers::{self, Headers};

const PATHS: [&str; 4] = ["a.h", "b.h", "lib/a.h", "lib/c.h"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\u{c}');
    let source = parts.next().unwrap_or_default();
    let files =
        PATHS.iter().zip(parts.by_ref()).map(|(path, text)| (path.to_string(), text.into()));
    let mut headers = Headers::new(files.collect::<BTreeMap<String, String>>());
    headers.folders = vec![".".into(), "lib".into()];
    headers.definitions = parts.map(Into::into).collect();

    let mangled = headers::mangle(source, &headers, &Options::default());
    let errors = mangled.errors.iter().map(|error| &error.span);
    for span in errors.chain(mangled.entities.iter().map(|entity| &entity.span)) {
        let (text, within) = mangled.sources.locate(span);
        assert!(text.get(within).is_some(), "{span:?}");
        mangled.sources.place(span.start);
    }
});
