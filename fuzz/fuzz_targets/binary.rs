//! An object file, a library or an archive. What is read can be listed and searched.

#![no_main]

use manglescope::binary::{self, ListSymbols};
use manglescope::why::why;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = binary::read("file", bytes) else { return };
    // Its own names take `why` to what it says of a definition.
    let names = file.symbols.iter().map(|symbol| symbol.name).take(4).chain(["seek(long)"]);
    let log: String = names.map(|name| format!("undefined symbol: {name}\n")).collect();
    let files = vec![file];
    why(&log, &files);
    let inventory = binary::list(&ListSymbols { files, ..ListSymbols::default() });
    assert_eq!(inventory.count, inventory.files[0].defined + inventory.files[0].undefined);
});
