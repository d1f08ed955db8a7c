//! Input up to each limit is read, and input past it is refused.

use manglescope::explain::explain;
use manglescope::limits::{NESTING, SYMBOL_BYTES};
use manglescope::{demangle, scan};

use crate::invariants::check;

/// Unoptimized frames are many times the size of a release build's.
fn with_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn assert_refused(symbol: &str, reason: &str) {
    let error = demangle(symbol).unwrap_err();
    assert!(error.message.contains(reason), "{:.60}: {error}", symbol);
    assert_eq!(explain(symbol).error, Some(error));
}

/// The start, what opens a level, the core, what closes a level, and the end.
const NESTED_FORMS: [[&str; 5]; 14] = [
    ["_Z1f", "P", "i", "", ""],
    ["_Z1f", "PK", "i", "", ""],
    ["_Z1f", "A1_", "i", "", ""],
    ["_Z1f", "PFv", "i", "E", ""],
    ["_Z1f", "1AI", "i", "E", ""],
    ["_Z1f", "N1n1AI", "i", "EE", ""],
    ["_Z1f", "1AIJ", "i", "EE", ""],
    ["_ZN", "1a", "1f", "", "Ev"],
    ["_Z", "Z", "1fv", "E1gv", ""],
    ["_Z1fIiEvDT", "ng", "T_", "", "E"],
    ["?f@@YAX", "PEA", "H", "", "@Z"],
    ["?f@@YAX", "U?$A@", "H", "@@", "@Z"],
    ["?f@@YAX", "P6AX", "H", "@Z", "@Z"],
    ["?f@", "a@", "", "", "@YAXXZ"],
];

#[test]
fn nesting_is_limited() {
    with_large_stack(|| {
        for [start, open, core, close, end] in NESTED_FORMS {
            let symbol =
                |levels| [start, &open.repeat(levels), core, &close.repeat(levels), end].concat();
            let deep = symbol(NESTING);
            assert_eq!(demangle(&deep).err(), None, "{open}");
            check(&deep);
            let is_template = open.contains('I');
            assert_refused(
                &symbol(if is_template { NESTING + 2 } else { 20 * NESTING }),
                "levels deep",
            );
        }
    });
}

#[test]
fn length_is_limited() {
    for (start, item, end) in [("_Z1f", "9parameter", ""), ("?f@@YAX", "PEAPEAPEAH", "@Z")] {
        let symbol = |bytes: usize| [start, &item.repeat(bytes / item.len()), end].concat();
        let long = symbol(1 << 20);
        assert_eq!(demangle(&long).err(), None);
        check(&long);

        assert_refused(&symbol(SYMBOL_BYTES + item.len()), "longer than");
    }
}

#[test]
fn exponential_expansion_is_refused() {
    // Each parameter is a pair of the one before it.
    let pairs: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        .chars()
        .map(|entry| format!("S_IS{entry}_S{entry}_E"))
        .collect();
    assert_refused(&format!("_Z1f1PIiiE{pairs}"), "expands");
    let doubled = (0..60).fold("H".to_owned(), |inner, _| format!("U?$P@U?$Q@{inner}@@U1@@@"));
    assert_refused(&format!("?f@@YAX{doubled}@Z"), "expands");
}

#[test]
fn text_that_keeps_starting_symbols_is_scanned_once() {
    for start in ["?", "?a", "?<a>", "?é", "_Z", "_Z1.", "$?", "_TI1<a>"] {
        assert_eq!(scan::symbols(start.repeat(50_000).as_bytes()).count(), 0, "{start}");
    }
}

#[test]
fn folded_text_has_the_limit_of_any_text() {
    let levels = "0123456789ABCDEFGHI".chars().map(|id| format!("S_IS{id}_S{id}_E"));
    let symbol = format!("_Z1f1PIiiE{}", levels.collect::<String>());
    let read = |style| manglescope::Demangler::new(style).demangle(&symbol).map(str::len);
    assert_eq!(read(manglescope::Style::Readable), read(manglescope::Style::Llvm));
    assert!(read(manglescope::Style::Folded).unwrap_err().message.contains("16 MiB"));
}
