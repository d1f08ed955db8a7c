//! An object file, a library or an archive. What is read can be listed and searched.

#![no_main]

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use manglescope::binary::{self, Binary, ListSymbols};
use manglescope::why::why;

/// Most changes to a file leave its symbols alone, and to list them takes far longer than to read them.
fn has_new_symbols(file: &Binary) -> bool {
    static SEEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let mut hasher = DefaultHasher::new();
    file.symbols.iter().for_each(|symbol| symbol.hash(&mut hasher));
    SEEN.lock().unwrap().insert(hasher.finish())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(file) = binary::read("file", bytes).ok().filter(has_new_symbols) else { return };
    // One of its own names takes `why` to what it says of a definition.
    let name = file.symbols.iter().last().map_or("seek", |symbol| symbol.name);
    let (log, files) = (format!("undefined symbol: {name}"), vec![file]);
    why(&log, &files);
    let inventory = binary::list(&ListSymbols { files, ..ListSymbols::default() });
    assert_eq!(inventory.count, inventory.files[0].defined + inventory.files[0].undefined);
});
