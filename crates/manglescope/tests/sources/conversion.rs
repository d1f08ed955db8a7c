//! A symbol converted to another target must be the one that its source has there.

use manglescope::{Options, convert};

use crate::{LINUX, WINDOWS, symbols};

#[test]
fn it_gives_what_the_source_gives() {
    let targets = [LINUX, WINDOWS, "i686-pc-windows-msvc", "arm64-apple-macos"];
    for source in [
        "class Key; void find(const Key&, char (*)[4]);",
        "class Job { public: void run(double) const; };",
        "class Job { public: static int count; };",
        "void log(const std::string&, std::vector<int>);",
        "template <class T> class Box { public: Box(T); }; template class Box<float>;",
        "template <class T> void put(const T&, double); template void put(const int&, double);",
        "void blend(__bf16*, std::map<int, std::string>);",
        "void* operator new(size_t, int);",
        "void operator delete[](void*, size_t) noexcept;",
        "class Job { public: static void* operator new(size_t); };",
        "class Job { public: static void operator delete(void*, unsigned); };",
    ] {
        for (from, to) in targets.iter().flat_map(|from| targets.map(|to| (from, to))) {
            let converted = convert(&symbols(from, source)[0], &Options::for_target(to).unwrap());
            assert_eq!(
                converted.symbols().next(),
                Some(&*symbols(to, source)[0]),
                "{source}, {from} to {to}"
            );
        }
    }
}

#[test]
fn it_reports_what_the_symbol_does_not_record() {
    let converted = convert("_ZN3Job5countE", &Options::for_target(WINDOWS).unwrap());
    let keys: Vec<_> = converted.assumptions.iter().map(|own| &own.key).collect();
    assert_eq!(keys, ["member:Job::count", "access:Job::count", "type:Job::count"]);
}

#[test]
fn it_says_why_a_symbol_cannot_be_converted() {
    let converted = convert("_ZThn8_N3Job3runEv", &Options::for_target(WINDOWS).unwrap());
    assert_eq!(converted.entities, []);
    assert!(converted.errors[0].message.contains("does not say enough"));
}

/// The first symbol, or else the error, and then the notes.
fn outcome(symbol: &str, target: &str, compiler: &str) -> Vec<String> {
    let mut options = Options::for_target(target).unwrap();
    options.compiler = compiler.parse().unwrap();
    let converted = convert(symbol, &options);
    let first = converted.symbols().next().map(str::to_owned);
    let errors = converted.errors.into_iter().map(|error| error.message);
    first
        .into_iter()
        .chain(errors)
        .chain(converted.notes.into_iter().map(|own| own.message))
        .collect()
}

#[test]
fn it_converts_symbols_as_tools_show_them() {
    for (symbol, target, expected) in [
        ("__Z1fi", WINDOWS, "?f@@YAXH@Z"),
        ("__Z3foou6__bf16", LINUX, "_Z3fooDF16b"),
        ("_ZN3foo3barEv.cold", WINDOWS, "?bar@foo@@YAXXZ"),
        ("_Z1fP1AP1A", WINDOWS, "?f@@YAXPEAVA@@0@Z"),
        ("_Z1fP1AP1A", LINUX, "_Z1fP1AS0_"),
        ("_Z4copyPiS0_", WINDOWS, "?copy@@YAXPEAH0@Z"),
        ("_ZL1fv", WINDOWS, "?f@@YAXXZ"),
        ("_ZL1fv", LINUX, "_ZL1fv"),
        (".?AVFoo@@", LINUX, "3Foo"),
        (".?AV?$Foo@H@n@@", LINUX, "N1n3FooIiEE"),
        ("??_R0?AVFoo@@@8", LINUX, "_ZTI3Foo"),
        ("?foo@@YAXU__bf16@__clang@@@Z", LINUX, "_Z3fooDF16b"),
        ("?foo@@YAXU__bf16@__clang@@@Z", "aarch64-linux-gnu", "_Z3foou6__bf16"),
        ("?f@@YAXU_Float16@__clang@@PEAU_Half@2@@Z", LINUX, "_Z1fDF16_PDh"),
        ("_ZN1n1pENS_1PIJicEEE", WINDOWS, "?p@n@@YAXV?$P@HD@1@@Z"),
        ("_ZN1n1pENS_1PIJicEEE", LINUX, "_ZN1n1pENS_1PIJicEEE"),
        ("_Z1f1PIJEE", WINDOWS, "?f@@YAXV?$P@$$V@@@Z"),
        ("?f@@YAXV?$P@$$V@@@Z", LINUX, "_Z1f1PIJEE"),
        ("_Z1fITnDaLi1EEvv", WINDOWS, "??$f@$MH00@@YAXXZ"),
        ("_Z1fIJicEEvDpT_", WINDOWS, "??$f@HD@@YAXHD@Z"),
        ("_Z1fIiEvT_i", "arm64-apple-macos", "_Z1fIiEvT_i"),
        ("_ZL1fSt6vectorIiSaIiEE", "arm64-apple-macos", "_ZL1fNSt3__16vectorIiNS_9allocatorIiEEEE"),
        ("_Z1fRKSs", LINUX, "_Z1fRKSs"),
        ("_Z1fv.cold", "arm64-apple-macos", "_Z1fv.cold"),
        ("_ZN1SD0Ev", WINDOWS, "??1S@@UEAA@XZ"),
        ("_Z1f1AILDnEE", LINUX, "_Z1f1AILDn0EE"),
        ("_Z14__regcall3__roi", WINDOWS, "?ro@@YwXH@Z"),
        ("?an@?A0x98CDB291@@YAXH@Z", LINUX, "_ZN12_GLOBAL__N_12anEi"),
        ("?ar@@YAXQEAHQEAH@Z", LINUX, "_Z2arPiS_"),
        ("?ar@@YAXQEAHQEAH@Z", "i686-pc-windows-msvc", "?ar@@YAXQAHQAH@Z"),
        ("?ri@@YAX_N_N10@Z", LINUX, "_Z2ribbbb"),
        ("?rk@@YAXUS@@U1@@Z", LINUX, "_Z2rk1SS_"),
        ("?fn@@YAXP6AXXZP6AXXZ@Z", LINUX, "_Z2fnPFvvES0_"),
    ] {
        assert_eq!(outcome(symbol, target, "clang-22")[0], expected, "{symbol}");
    }
}

#[test]
fn it_follows_the_compiler_or_refuses() {
    for (symbol, compiler, expected) in [
        ("_Z1fITnDaLi1EEvv", "clang-16", "_Z1fILi1EEvv"),
        ("_Z1fITnDaLi1EEvv", "gcc-16", "_Z1fITnDaLi1EEvv"),
        ("_Z1fITk1CiEvT_", "clang-16", "_Z1fIiEvT_"),
        ("_Z1fITk1CiEvT_", "clang-18", "_Z1fITk1CiEvT_"),
        ("_Z1fIiQ1CIT_EEvS0_", "gcc-13", "_Z1fIiEvT_"),
        ("_ZZ1fvENK3$_0clEv", "gcc-16", "GCC 16 may write a lambda or unnamed type in another way"),
    ] {
        let given = &outcome(symbol, LINUX, compiler)[0];
        assert!(given.ends_with(expected), "{symbol}, {compiler}: {given}");
    }
}

#[test]
fn it_refuses_a_member_function_that_is_cut_off_before_its_parameters() {
    for symbol in ["_ZN4SiloC1E", "_ZN4SiloD2E", "_ZN4SiloclE", "_ZN4SilocviE"] {
        assert!(outcome(symbol, WINDOWS, "clang-22")[0].contains("no parameters"), "{symbol}");
    }
}

#[test]
fn it_notes_that_msvc_may_have_several_tables() {
    let given = outcome("_ZTV1D", WINDOWS, "clang-22");
    assert_eq!(given[0], "??_7D@@6B@");
    assert!(given[1].contains("taken to have one table"));
}

#[test]
fn it_notes_what_msvc_does_not_record_of_a_template() {
    let notes = |symbol| outcome(symbol, LINUX, "clang-22").split_off(1);
    assert!(notes("?b@@YAXU?$B@$00@@@Z")[0].contains("taken as `int`"));
    assert_eq!(notes("?f@@YAXV?$array@H$02@std@@@Z"), [""; 0]);
}

#[test]
fn where_a_pack_starts_in_an_msvc_symbol_is_an_assumption() {
    let (symbol, mut options) = ("?p@@YAXU?$P@HD@@@Z", Options::default());
    let guessed = convert(symbol, &options);
    assert!(guessed.symbols().eq(["_Z1p1PIicE"]));
    let [pack] = &guessed.assumptions[..] else { panic!("{:?}", guessed.assumptions) };
    options.choices.insert(pack.key.clone(), "a pack from argument 2".into());
    assert!(convert(symbol, &options).symbols().eq(["_Z1p1PIiJcEE"]));
}

#[test]
fn a_symbol_that_prints_exponentially_converts_by_its_size() {
    let doubled: String =
        ('0'..='9').chain('A'..='X').map(|id| format!("S_IS{id}_S{id}_E")).collect();
    let symbol = format!("_Z1fSs1PIiiE{doubled}");
    let converted = &outcome(&symbol, "arm64-apple-macos", "clang-22")[0];
    assert!(
        converted.starts_with("_Z1fNSt3__1") && converted.len() < 2 * symbol.len(),
        "{converted}"
    );
    assert!(outcome(&symbol, WINDOWS, "clang-22")[0].starts_with("??@"));
}

#[test]
fn a_refusal_names_what_is_in_the_way() {
    for (symbol, reason) in [
        ("_ZThn8_N3Job3runEv", "offsets in a class"),
        ("_ZZ1fvENKUlvE_clEv", "a lambda or unnamed type"),
        ("_Z1fITk1CiEvT_", "a constraint"),
        ("_ZN4core3fmt5write17h0123456789abcdefE", "Rust"),
        ("_Z1fSt8_Rb_treeIiE", "private to its own standard library"),
    ] {
        assert!(outcome(symbol, WINDOWS, "clang-22")[0].ends_with(reason), "{symbol}");
    }
}

#[test]
fn the_language_of_sources_does_not_matter() {
    for language in manglescope::Language::all() {
        let mut options = Options::default();
        options.language = language;
        assert!(convert("?f@@YAXPEAH@Z", &options).symbols().eq(["_Z1fPi"]), "{language}");
    }
}

#[test]
fn sycl_sides_differ_only_where_a_lambda_is_renumbered() {
    let mismatches = |body: &str| {
        let mut options = Options::default();
        options.language = manglescope::Language::SyclDevice;
        let kernel = "void use(const char*); template<class F> void k(F) { use(__builtin_sycl_unique_stable_name(F)); }";
        manglescope::mangle(&format!("{kernel} void run() {{\n{body} }}"), &options).notes.len()
    };
    assert_eq!(mismatches("k([]{}); k([](int){});"), 0);
    assert_eq!(mismatches("k([]{}); k([]{});"), 0);
    assert_eq!(mismatches("#ifdef __SYCL_DEVICE_ONLY__\nk([]{});\n#endif\nk([]{});"), 1);
    assert_eq!(mismatches("#ifdef __SYCL_DEVICE_ONLY__\n[]{};\n#endif\nk([]{}); k([](int){});"), 1);
}
