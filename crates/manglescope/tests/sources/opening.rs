//! A symbol that is opened in the builder becomes source that gives it back.

use manglescope::protocol::builder::{OpenSymbol, Opening};
use manglescope::{Bf16, Options, Session, Stdlib, mangle};

use crate::{LINUX, WINDOWS};

#[track_caller]
fn opened(symbol: &str) -> Opening {
    let options = Options::for_target(if symbol.starts_with('?') { WINDOWS } else { LINUX });
    let request = OpenSymbol { symbol: symbol.into(), options: options.unwrap() };
    Session::new().ask(request).expect(symbol)
}

/// The symbol after a change to the opened source.
fn edited(symbol: &str, old: &str, new: &str) -> String {
    let Opening { source, options, entity, variant, differs } = opened(symbol);
    assert!(differs.is_none() && source.contains(old), "{source}");
    let mangled = mangle(&source.replace(old, new), &options);
    mangled.entities[entity].symbols[variant].text.clone()
}

#[test]
fn a_symbol_opens_as_itself_with_the_options_that_it_needs() {
    for (symbol, bf16, stdlib) in [
        ("_Z6vload4mPU3AS1Kf", None, None),
        ("_Z1fPU3AS3KDv4_fS_", None, None),
        ("_Z1fi3AS1", None, None),
        ("_ZL1fv", None, None),
        ("_Z1fIJicEEvDpT_", None, None),
        ("_ZN3BoxIiEC2Ei", None, None),
        ("_ZN3BoxIiE3putIcEEvT_", None, None),
        ("_Z5blendu6__bf16P4TileS0_", Some(Bf16::Vendor), None),
        ("_Z1fRKSs", None, Some(Stdlib::LibstdcxxOld)),
        ("_Z1fNSt3__16vectorIiNS_9allocatorIiEEEE", None, Some(Stdlib::Libcxx)),
        ("?blend@nn@@YAXU__bf16@__clang@@PEAUTile@1@1@Z", None, None),
        ("?run@Job@@MEBAHV?$vector@HV?$allocator@H@std@@@std@@@Z", None, None),
    ] {
        let Opening { options, differs, .. } = opened(symbol);
        assert_eq!((differs, options.bf16, options.stdlib), (None, bf16, stdlib), "{symbol}");
    }
}

#[test]
fn an_edit_changes_nothing_else() {
    for (symbol, old, new, expected) in [
        ("_Z3fooIiEvT_d", "double", "int", "_Z3fooIiEvT_i"),
        ("_Z1fIJicEEvdDpT_", "double", "int", "_Z1fIJicEEviDpT_"),
        ("_ZL1fd", "double", "int", "_ZL1fi"),
        ("?f@@YAXPAN@Z", "double", "int", "?f@@YAXPAH@Z"),
        (
            "_Z1fNSt3__14pairIiiEEd",
            "double",
            "std::string",
            "_Z1fNSt3__14pairIiiEENS_12basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEEE",
        ),
    ] {
        assert_eq!(edited(symbol, old, new), expected);
    }
}

#[test]
fn a_symbol_that_no_options_give_says_what_it_becomes() {
    let Opening { options, differs, .. } = opened("_Z1fP1AP1A");
    assert_eq!((options, differs.as_deref()), (Options::default(), Some("_Z1fP1AS0_")));
}
