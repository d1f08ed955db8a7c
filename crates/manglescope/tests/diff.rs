//! Why two symbols differ.

use manglescope::diff::{self, Diff, Nearest};
use manglescope::{Options, binary};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn cases() -> Vec<Vec<&'static str>> {
    include_str!("data/diff.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect())
        .collect()
}

fn compare(a: &str, b: &str) -> Diff {
    diff::diff(a, b, &Options::default()).unwrap()
}

fn causes(diff: &Diff) -> Vec<&'static str> {
    diff.causes.iter().map(|cause| cause.id).collect()
}

fn nearest(missing: &str, listing: &str) -> Nearest {
    assert!(binary::is_listing(listing));
    let files = [binary::read("listing", listing.as_bytes()).unwrap()];
    diff::nearest(missing, &files, &Options::default()).unwrap()
}

/// What is marked in a side's symbol, and in its text.
fn marked(diff: &Diff, side: usize) -> [Vec<&str>; 2] {
    let own = &diff.sides[side];
    [
        diff.symbol_marks(side).into_iter().map(|range| &own.symbol[range]).collect(),
        diff.text_marks(side).into_iter().map(|range| &own.text[range]).collect(),
    ]
}

#[test]
fn only_the_supported_causes_are_named_whichever_side_is_first() {
    for case in cases() {
        let expected: Vec<_> = case[2].split(' ').filter(|&id| id != "-").collect();
        assert_eq!(causes(&compare(case[0], case[1])), expected, "{case:?}");
        assert_eq!(causes(&compare(case[1], case[0])), expected, "{case:?}");
    }
}

#[test]
fn an_explanation_says_which_side_has_what() {
    let (wide, narrow) = ("?show@@YAXPEB_W@Z", "?show@@YAXPEBG@Z");
    assert!(compare(wide, narrow).causes[0].explanation.starts_with("A has `wchar_t`"));
    assert!(compare(narrow, wide).causes[0].explanation.starts_with("B has `wchar_t`"));
    assert!(
        compare("_Z1fSs", "_Z1fNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE").causes[0]
            .remedy
            .ends_with("1 for B and 0 for A.")
    );
}

#[test]
fn shifted_substitutions_are_not_marked() {
    let diff = compare("_Z1fiP1AS0_", "_Z1fP1BiP1AS2_");
    assert_eq!(marked(&diff, 0), [[""; 0]; 2]);
    assert_eq!(marked(&diff, 1), [["P1B"], ["B*"]]);
}

#[test]
fn marks_are_as_narrow_as_the_difference() {
    assert_eq!(
        marked(&compare("?f@@YAXPEBUCrop@@@Z", "?f@@YAXPEBVCrop@@@Z"), 1),
        [["V"], ["class"]]
    );
    assert_eq!(marked(&compare("?f@@YAXH@Z", "?f@@YGXH@Z"), 1), [["G"], ["__stdcall"]]);
    assert_eq!(marked(&compare("_ZNK1A1fEv", "_ZN1A1fEv"), 0), [["K"], ["const"]]);
    assert_eq!(marked(&compare("_Z1fP1AS0_", "_Z1fP1Ai"), 0), [["S0_"], ["A*"]]);
    assert_eq!(marked(&compare("_Z1fPU3AS1f", "_Z1fPf"), 0), [["U3AS1"], ["AS1"]]);
}

#[test]
fn a_declaration_is_mangled_for_the_other_side() {
    assert!(compare("void seek(long); void tell();", "_Z4seekl").is_match());
    assert!(compare("?seek@@YAXPAH@Z", "void seek(int*);").is_match());
    assert_eq!(
        causes(&compare("class Crop; void sow(Crop*);", "?sow@@YAXPEAUCrop@@@Z")),
        ["class-key"]
    );
    assert_eq!(
        causes(&compare("main.cpp:(.text+0x9): undefined reference to `seek(long)'", "_Z4seekx")),
        ["int64"]
    );
    assert_eq!(causes(&compare("extern \"C\" void seek(long);", "_Z4seekl")), ["linkage"]);
}

#[test]
fn a_guess_is_no_cause() {
    for (declaration, symbol, expected) in [
        ("void f(Foo*);", "?f@@YAXPEAUFoo@@@Z", &[][..]),
        ("void f(Foo*, long);", "?f@@YAXPEAUFoo@@H@Z", &["integer-typedef"]),
        ("io::File::name(Mode)", "?name@File@io@@EEAAPEAUPath@2@W4Mode@@@Z", &[]),
        ("void f(Foo*);", "struct Foo; void f(Foo*);", &[]),
        ("void f<int>(int)", "_Z1fIiEvi", &[]),
    ] {
        assert_eq!(causes(&compare(declaration, symbol)), expected, "{declaration}");
        assert_eq!(causes(&compare(symbol, declaration)), expected, "{declaration}");
    }
}

#[test]
fn two_schemes_are_told_to_have_one_declaration() {
    let [windows, mingw, apple] =
        ["x86_64-pc-windows-msvc", "x86_64-w64-mingw32", "arm64-apple-macos"];
    for source in [
        "namespace kiln { struct Pot; int fire(const Pot&, char (*)[4], int* const); }",
        "class Job { virtual long run(double) const; };",
        "struct Job { Job(int); };",
        "struct Job { static int count; };",
        "std::string title();",
        "void log(const std::string&, std::vector<int>);",
        "void dump(FILE*);",
        "struct Job { static void* operator new(size_t); };",
        "template <class T> void put(const T&, int); template void put(const int&, int);",
        "template <class... T> struct All; void take(All<int, char>);",
    ] {
        let symbol = |target| {
            let mangled = manglescope::mangle(source, &Options::for_target(target).unwrap());
            mangled.symbols().next().unwrap().to_owned()
        };
        for target in ["x86_64-linux-gnu", mingw, apple] {
            let diff = compare(&symbol(windows), &symbol(target));
            assert_eq!(causes(&diff), ["schemes"], "{source} for {target}");
            let words = &diff.causes[0].explanation;
            assert!(
                words.starts_with("Both name the same declaration, but B"),
                "{source} for {target}"
            );
        }
    }
}

#[test]
fn two_schemes_are_told_where_their_declarations_differ() {
    let diff = compare("_ZN3Job3runEPKc", "?run@Job@@QEBAXPEAD@Z");
    assert_eq!(causes(&diff), ["schemes", "qualifiers", "this-qualifiers"]);
    assert_eq!(
        [marked(&diff, 0), marked(&diff, 1)],
        [[vec!["K"], vec!["const"]], [vec![], vec![]]]
    );
    assert_eq!(causes(&compare("?g@@YAXH@Z", "_Z1fi")), ["schemes", "name"]);
}

#[test]
fn what_msvc_does_not_record_is_no_difference_and_no_match() {
    for (itanium, msvc) in [
        // Both may be `B<1>`, whose parameter is an `unsigned long`.
        ("_Z1b1BILm1EE", "?b@@YAXU?$B@$00@@@Z"),
        // `S::type` may be `long`.
        ("_Z1aI1SEvNT_4typeE", "??$a@US@@@@YAXJ@Z"),
    ] {
        let diff = compare(itanium, msvc);
        assert_eq!((causes(&diff), diff.differences.len()), (vec!["schemes"], 0));
        assert!(diff.causes[0].explanation.ends_with("differ too is not known."));
    }
}

#[test]
fn pasted_lines_say_more_than_the_name() {
    let missing = "undefined reference to `Foo::bar(int)'";
    for (a, b, expected) in [
        (missing, "0000000000001139 T Foo::bar(int) const", "this-qualifiers"),
        (missing, "0000000000001139 t Foo::bar(int)", "local-symbol"),
        (missing, "                 U Foo::bar(int)", "undefined"),
        ("_Z1fi", "U _Z1fi", "undefined"),
        ("_Z1fIJiEEvDpT_", "0000000000001139 t void f<int>(int)", "local-symbol"),
        ("undefined symbol: _Z1fv, version V_2", "0000000000001139 T f()@@V_1", "symbol-version"),
        (
            "unresolved external symbol \"__declspec(dllimport) void __cdecl f(void)\" (__imp_?f@@YAXXZ) referenced in function main",
            "008 00000000 SECT3  notype ()    External     | ?f@@YAXXZ (void __cdecl f(void))",
            "dllimport",
        ),
    ] {
        assert_eq!(causes(&compare(a, b)), [expected], "{b}");
    }
}

#[test]
fn one_of_several_errors_is_a_choice() {
    let errors: String =
        (1..=30).map(|own| format!("undefined reference to `f{own}()'\n")).collect();
    assert_eq!(compare(&errors, "_Z1gv").sides[0].text, "f1()");
    assert_eq!(compare(&errors, "_Z3f25i").sides[0].text, "f25()");
    let mut options = Options::default();
    options.choices.insert("error".into(), "30".into());
    assert!(diff::diff(&errors, "_Z3f30v", &options).unwrap().is_match());
    options.choices.insert("error".into(), "31".into());
    assert!(diff::diff(&errors, "_Z3f30v", &options).is_err());
}

#[test]
fn nothing_that_is_glued_to_a_symbol_is_dropped() {
    for damaged in
        ["'_Z1ov?junk'", "undefined symbol: _Z1ov?junk", "undefined symbol: _ZN4farm9til"]
    {
        assert!(diff::diff(damaged, "_Z1ov", &Options::default()).is_err(), "{damaged}");
    }
    for whole in ["<_Z1ov@plt>", "_Z1ov+0x1c", ".text._Z1ov", "“__Z1ov”"] {
        assert!(compare(whole, "_Z1ov").is_match(), "{whole}");
    }
}

#[test]
fn the_best_line_of_a_listing_gives_the_cause() {
    let shapes = "0000000000003d00 V _ZTV6Circle\n0000000000001100 T _ZN5ShapeC1Ev\n";
    for (missing, listing, expected) in [
        ("undefined reference to `vtable for Shape'", shapes, &["key-function"][..]),
        ("_ZTV5Shape", "                 U _ZTV5Shape\n0000000000001100 T main", &["key-function"]),
        (
            "undefined reference to `Foo::bar(int)'",
            "0000000000001100 T Foo::baz(int)\n0000000000001139 T Foo::bar(int) const",
            &["this-qualifiers"],
        ),
        ("_Z1fi", "0000000000001100 t _Z1fi\n0000000000001139 T _Z1gi", &["local-symbol"]),
        ("_ZTI6Circle", shapes, &["no-rtti"]),
        (
            "_ZN3Foo5resetEv",
            "         U _ZN3Foo5resetEv\n00001100 T _ZN3Foo3setEv",
            &["not-defined"],
        ),
        ("__imp_?f@@YAXXZ", "00000000 T ?f@@YAXXZ\n00000000 T __imp_?f@@YAXXZ", &[]),
    ] {
        let nearest = nearest(missing, listing);
        let found = match nearest.candidates.first() {
            Some(best) => causes(&compare(missing, &best.line)),
            None => nearest.causes.iter().map(|cause| cause.id).collect(),
        };
        assert_eq!(found, expected, "{missing}");
    }
}

#[test]
fn a_bad_side_is_named_with_the_position_in_its_input() {
    let refusal = diff::diff("_Z1fv", "  ?f@@YAXH", &Options::default()).unwrap_err();
    assert_eq!((refusal.side, refusal.error.span.start), (1, 10));
    assert_eq!(diff::diff(" ", "_Z1fv", &Options::default()).unwrap_err().side, 0);
}

#[test]
fn a_listing_is_ranked_by_nearness() {
    let listing = "                 U _ZN2io4seekEl\n0000000000001100 T _ZN2io4tellEl\n0000000000001110 T _ZN2io4seekEPKci\n0000000000001120 T _ZN2io4seekEx\n0000000000001130 T main\n";
    let ranked = |missing, listing| -> Vec<String> {
        nearest(missing, listing).candidates.into_iter().map(|own| own.symbol).collect()
    };
    assert_eq!(ranked("_ZN2io4seekEl", listing), ["_ZN2io4seekEx", "_ZN2io4seekEPKci"]);
    assert_eq!(ranked("_Z4mainv", listing), ["main"]);
    let exports = "  1    0 00001000 ?hide@@YAXPEB_W@Z\n  2    1 00001010 ?show@@YAXPEBG@Z\n";
    assert_eq!(ranked("?show@@YAXPEB_W@Z", exports)[0], "?show@@YAXPEBG@Z");
}

fn symbol() -> impl Strategy<Value = &'static str> {
    let examples = manglescope::explain::rules().map(|rule| rule.example);
    let all = examples.chain(cases().into_iter().flat_map(|case| [case[0], case[1]]));
    prop::sample::select(
        all.filter(|symbol| {
            manglescope::Scheme::of(symbol).is_some() && manglescope::demangle(symbol).is_ok()
        })
        .collect::<Vec<_>>(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_two_symbols_match_or_have_a_cause(a in symbol(), b in symbol()) {
        let diff = compare(a, b);
        prop_assert_eq!(diff.causes.is_empty(), diff.is_match());
        prop_assert!((0..2).flat_map(|side| marked(&diff, side)).flatten().all(|mark| !mark.is_empty()));
    }
}
