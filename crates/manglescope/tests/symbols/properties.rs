//! Damaged symbols: nothing panics, and whatever is still read is rebuilt.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::cases::{ITANIUM, MSVC, rows};
use crate::invariants::check;

/// A known symbol with one run of bytes replaced by a run from another.
fn spliced(table: &'static str) -> impl Strategy<Value = String> {
    let symbols: Vec<&[u8]> = rows(table).map(|(symbol, _)| symbol.as_bytes()).collect();
    (select(symbols.clone()), select(symbols), any::<[Index; 2]>(), 0..4usize, 0..8usize).prop_map(
        |(a, b, [at, from], cut, taken)| {
            let (at, from) = (1 + at.index(a.len()), from.index(b.len()));
            let parts =
                [&a[..at], &b[from..b.len().min(from + taken)], &a[a.len().min(at + cut)..]];
            String::from_utf8_lossy(&parts.concat()).into_owned()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spliced_itanium_symbols(symbol in spliced(ITANIUM)) {
        check(&symbol);
    }

    #[test]
    fn spliced_msvc_symbols(symbol in spliced(MSVC)) {
        check(&symbol);
    }

    #[test]
    fn any_text(text in "(_Z|\\?|\\.)?[ -~é“]{0,12}") {
        check(&text);
    }
}

#[test]
fn truncated_symbols() {
    for (symbol, _) in rows(ITANIUM).chain(rows(MSVC)).step_by(5) {
        for (end, _) in symbol.char_indices() {
            check(&symbol[..end]);
        }
    }
}
