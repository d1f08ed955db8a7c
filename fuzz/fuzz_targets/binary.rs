//! An object file, a library or an archive. What is read can be listed and searched.

#![no_main]

use manglescope::binary::{self, ListSymbols};
use manglescope::why::why;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = binary::read("file", bytes) else { return };
    let files = vec![file];
    assert!(why("undefined symbol: seek(long)", &files).is_some());
    let inventory = binary::list(&ListSymbols { files, ..ListSymbols::default() });
    assert_eq!(inventory.count, inventory.files[0].defined + inventory.files[0].undefined);
});
