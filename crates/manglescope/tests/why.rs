//! Why a link failed. `scripts/check_links.py` does the same with real linkers and binaries.

use manglescope::why::{Certainty, Verdict, why};
use manglescope::{Options, binary, diff};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each log, after the names that it has.
fn logs() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("data/logs.txt").split("\n=").skip(1).filter_map(|case| case.split_once('\n'))
}

/// The verdict on GNU ld's complaints of `names`, with a library that defines `symbols`.
fn verdict(names: &[&str], symbols: &[&str]) -> Verdict {
    let complain = |name| format!("m.o:m.cpp:(.text+0x9): undefined reference to `{name}'\n");
    let listing: String = symbols.iter().map(|symbol| format!("00001000 T {symbol}\n")).collect();
    let files = Vec::from_iter(binary::read("libl.txt", listing.as_bytes()).ok());
    why(&names.iter().map(complain).collect::<String>(), &files).unwrap()
}

fn first_causes(verdict: &Verdict) -> Vec<&str> {
    verdict.missing.iter().map(|finding| &*finding.causes[0]).collect()
}

#[test]
fn each_tools_complaints_are_read_and_nothing_else() {
    for (expected, log) in logs() {
        for log in [log.to_owned(), log.replace('\n', "\r\n")] {
            let names = why(&log, &[]).map_or(Vec::new(), |verdict| {
                let duplicates = verdict.duplicates.iter().map(|own| format!("!{}", own.name));
                verdict.missing.iter().map(|own| own.name.clone()).chain(duplicates).collect()
            });
            assert_eq!(names.join(" | "), expected.trim(), "{log}");
        }
    }
}

#[test]
fn the_log_alone_suggests_a_cause_and_a_file() {
    let string = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";
    let with_string = format!("doc::save({string})");
    for (names, causes, certainty) in [
        (&[&*with_string][..], &["dual-abi"][..], Certainty::Possible),
        (&["doc::save(std::string const&)"], &["dual-abi"], Certainty::Likely),
        (&[&with_string, "doc::close()"], &["not-defined"; 2], Certainty::Unknown),
        (&["double area<double>(double)"], &["template-not-instantiated"], Certainty::Likely),
        (&["vtable for Shape", "typeinfo for Shape"], &["key-function"; 2], Certainty::Likely),
        (&["typeinfo for Shape"], &["no-rtti"], Certainty::Possible),
        (&["absl::lts_20230125::Now()"], &["namespace"], Certainty::Possible),
        (&["f(std::__1::vector<int>)"], &["standard-library"], Certainty::Possible),
        (&["deflate"], &["not-defined"], Certainty::Unknown),
    ] {
        let verdict = verdict(names, &[]);
        assert_eq!((&first_causes(&verdict)[..], verdict.groups[0].certainty), (causes, certainty));
        assert!(verdict.groups[0].wanted.is_some(), "{names:?}");
    }
}

#[test]
fn a_linkers_hint_is_judged_as_any_definition_is() {
    for (log, cause) in [
        (
            "m.obj : error LNK2001: unresolved external symbol \"void __cdecl f(int)\" (?f@@YAXH@Z)\n\
             \x20 Hint on symbols that are defined and could potentially match:\n\
             \x20   \"void __cdecl ice::f(int)\" (?f@ice@@YAXH@Z)",
            "namespace",
        ),
        (
            "ld.lld: error: undefined symbol: A::f() const\n>>> did you mean: A::f()",
            "this-qualifiers",
        ),
        ("ld.lld: error: undefined symbol: flush\n>>> did you mean: fflush", "not-defined"),
        (
            "  \"crc(int)\", referenced from:\n      _main in m.o\n   \
             NOTE: found '_crc' in l.o, declaration possibly missing 'extern \"C\"'",
            "linkage",
        ),
        (
            "ld: warning: ignoring file 'libl.a': found architecture 'x86_64', required architecture 'arm64'\n  \
             \"crc(int)\", referenced from:",
            "architecture",
        ),
    ] {
        assert_eq!(first_causes(&why(log, &[]).unwrap()), [cause], "{log}");
    }
}

#[test]
fn a_word_in_a_name_or_a_path_is_not_the_linkers() {
    let log = "/home/build64/m.cpp:3: undefined reference to `my_dlopen'\n\
        /home/DSO/libdso.a(l.o): In function `f':\n\
        ld: skipping incompatible /usr/lib32/libc.so when searching for -lc";
    assert_eq!(why(log, &[]).unwrap().groups[0].certainty, Certainty::Unknown);
}

#[test]
fn a_namesake_is_blamed_only_where_a_mistake_would_give_it() {
    for (name, symbols, cause) in [
        (
            "V::V(std::string const&)",
            &[
                "_ZN1VC1ERKS_",
                "_ZN1VC1EPKc",
                "V::V(std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> > const&)",
            ][..],
            "dual-abi",
        ),
        ("V::V(V&&)", &["_ZN1VC1ERKS_"], "not-defined"),
        ("Foo::reset()", &["_ZN3Foo3setEv", "_ZN3Bar5resetEv"], "not-defined"),
        ("Foo::close(int)", &["close"], "not-defined"),
        ("flush", &["_ZNSo5flushEv"], "not-defined"),
        ("a::S::~S()", &["_ZN1b1SD1Ev", "_ZN1a1S4sizeEv"], "not-defined"),
        ("draw(int, bool)", &["_Z4drawPKcd"], "not-defined"),
        ("z(c10::opt<int>, c10::opt<bool>)", &["_Z1zSt3optIiES_IbE"], "namespace"),
        ("z(Old, Old*)", &["_Z1z3NewPS_"], "parameter-type"),
        ("draw(int, bool)", &["_Z4drawi"], "parameter-count"),
        ("title[abi:cxx11]()", &["_Z5titlev"], "dual-abi-tag"),
        ("title[abi:cxx11]()", &["_Z5titlev", "_Z4nameB5cxx11v"], "return-type"),
        ("non-virtual thunk to Loom::stop()", &["_ZN4Loom4stopEv"], "class-layout"),
        ("_ZN4farm9til", &["_ZN4farm9tillTwiceEv"], "cut-symbol"),
    ] {
        assert_eq!(first_causes(&verdict(&[name], symbols)), [cause], "{name}");
    }
}

#[test]
fn a_name_with_a_known_source_gets_its_own_remedy() {
    for (name, symbols, remedy) in [
        ("typeinfo for int", &[][..], "g++"),
        ("typeinfo for char const*", &[], "g++"),
        ("__asan_init", &[], "-fsanitize=address"),
        ("sqrtf", &[], "-lm"),
        ("pthread_create", &[], "-pthread"),
        ("GOMP_parallel", &[], "-fopenmp"),
        ("Dial::staticMetaObject", &[], "moc"),
        ("main", &["_ZN1a4mainEv"], "outside any namespace"),
        ("log(char const*)", &["log@@GLIBC_2.29"], "Write its definition"),
    ] {
        let given = &verdict(&[name], symbols).groups[0].remedy;
        assert!(given.contains(remedy), "{name}: {given}");
    }
}

#[test]
fn the_surest_cause_comes_first_and_an_unknown_one_is_not_summed_up() {
    let verdict = verdict(&["deflate", "inflate", "typeinfo for Shape", "sqrt"], &[]);
    let certainties = Vec::from_iter(verdict.groups.iter().map(|group| group.certainty));
    assert_eq!(certainties, [Certainty::Likely, Certainty::Possible, Certainty::Unknown]);
    assert!(verdict.summary.ends_with("RTTI (1). The log does not show why for 2 of them."));
}

#[test]
fn a_proper_name_keeps_its_capital_in_the_summary() {
    assert!(verdict(&["Dial::staticMetaObject"], &[]).summary.contains("cause: Qt's moc"));
}

#[test]
fn a_const_overload_may_only_lack_its_definition() {
    let finding = &verdict(&["A::f() const"], &["_ZN1A1fEv"]).missing[0];
    assert_eq!(finding.causes, ["this-qualifiers", "not-defined"]);
    assert_eq!(finding.certainty, Certainty::Possible);
}

#[test]
fn the_one_that_was_meant_is_found_among_very_many_overloads() {
    let overloads: Vec<_> = (100..600).map(|own| format!("_ZN3doclsERSoRKNS_4T{own}E")).collect();
    let mut symbols: Vec<_> = overloads.iter().map(String::as_str).collect();
    symbols.push("_ZN3doclsERSoRKNSt7__cxx114listIiSaIiEEE");
    let names = [
        "doc::operator<<(std::ostream&, std::list<int, std::allocator<int> > const&)",
        "doc::operator<<(std::ostream&, doc::T599 const&)",
        "doc::operator<<(std::ostream&, doc::Other const&)",
    ];
    assert_eq!(first_causes(&verdict(&names, &symbols)), ["dual-abi", "not-linked", "not-defined"]);
}

#[test]
fn the_same_declaration_is_found_in_the_other_scheme() {
    let symbols = ["?put@@YAXJ@Z", "?put@@YAX_J@Z", "?put@@YAXH@Z", "??$get@UPot@@@@YAXUPot@@@Z"];
    let verdict = verdict(&["put(long long)", "_Z3getI3PotEvT_", "put(Pot, bool)"], &symbols);
    assert_eq!(first_causes(&verdict), ["schemes"; 3]);
    for (finding, symbol) in verdict.missing.iter().zip([symbols[1], symbols[3]]) {
        let found = &finding.found.as_ref().unwrap().symbol;
        assert_eq!((&**found, finding.certainty), (symbol, Certainty::Certain));
    }
}

#[test]
fn a_thunks_symbol_is_compared_with_all_that_its_text_would_lose() {
    let verdict = verdict(&["_ZThn8_N4Loom4stopEN1BIJiEE1XEl"], &["_ZN4Loom4stopEN1BIJiEE1XEx"]);
    assert_eq!(verdict.missing[0].causes, ["int64"]);
}

#[test]
fn a_constructor_is_compared_with_its_own_variant() {
    let verdict = verdict(&["_ZN4CartC2El"], &["_ZN4CartC1Ex", "_ZN4CartC2Ex"]);
    assert_eq!(verdict.missing[0].causes, ["int64"]);
}

#[test]
fn names_with_one_cause_are_one_group_and_each_opens_as_a_diff() {
    let verdict = verdict(
        &["seek(long)", "title()", "greet(std::string)"],
        &[
            "_Z4seekx",
            "_Z5titleB5cxx11v",
            "_Z5greetNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE",
        ],
    );
    let groups: Vec<_> = verdict.groups.iter().map(|own| (&*own.cause, own.count)).collect();
    assert_eq!(groups, [("dual-abi", 2), ("int64", 1)]);
    assert!(verdict.groups[0].remedy.contains("-D_GLIBCXX_USE_CXX11_ABI=1"));
    for finding in &verdict.missing {
        let found = finding.found.as_ref().unwrap();
        let diff = diff::diff(&finding.line, &found.line, &Options::default()).unwrap();
        assert_eq!(diff.causes[0].id, finding.causes[0]);
    }
}

#[test]
fn every_tools_listing_is_read() {
    for (line, name, binding) in [
        ("0000000000001139 t Foo::bar(int) const", "Foo::bar(int) const", "local"),
        ("                 U memcpy@GLIBC_2.14", "memcpy", "undefined"),
        (
            "008 00000000 UNDEF  notype ()    External     | ?f@@YAXXZ (void __cdecl f(void))",
            "?f@@YAXXZ",
            "undefined",
        ),
        ("          1    0 00001000 deflate", "deflate", "global"),
        ("     5: 0000000000001100    11 FUNC    GLOBAL HIDDEN    12 deflate", "deflate", "hidden"),
        ("0000000000001100 g    DF .text\t000000000000000b  V_1         _Z1fi", "_Z1fi", "global"),
    ] {
        let file = binary::read("listing", line.as_bytes()).unwrap();
        let symbol = file.symbols.iter().next().unwrap();
        assert_eq!((symbol.name, symbol.binding.as_str()), (name, binding));
    }
}

/// A WebAssembly file that imports the function `need`, and has these further sections.
fn wasm(sections: &[(u8, &[u8])]) -> binary::Binary {
    let mut bytes = b"\0asm\x01\0\0\0".to_vec();
    for &(id, contents) in [(2, &b"\x01\x03env\x04need\0\0"[..])].iter().chain(sections) {
        bytes.extend([&[id, contents.len() as u8], contents].concat());
    }
    binary::read("l", &bytes).unwrap()
}

#[test]
fn webassembly_is_read_before_and_after_its_link() {
    let listed = |file: &binary::Binary| {
        let word = |own: binary::Symbol| {
            format!(
                "{}{} {}",
                if own.is_weak { "weak " } else { "" },
                own.binding.as_str(),
                own.name
            )
        };
        Vec::from_iter(file.symbols.iter().map(word)).join(", ")
    };
    let object = wasm(&[(0, b"\x07linking\x02\x08\x0c\x02\0\x10\0\0\x05\x01\x04grow")]);
    assert_eq!(object.kind, binary::Kind::Object);
    assert_eq!(listed(&object), "undefined need, weak hidden grow");

    let library = wasm(&[
        (0, b"\x08dylink.0\x02\x06\x01\x04d.so\x04\x0b\x01\x03env\x04need\x01"),
        (7, b"\x01\x04grow\0\x01"),
        (0, b"\x04name\x01\x12\x03\0\x04need\x01\x04grow\x02\x03own"),
    ]);
    assert_eq!(
        (library.kind, &library.needs[..]),
        (binary::Kind::SharedLibrary, &["d.so".into()][..])
    );
    assert_eq!(listed(&library), "global grow, weak undefined need, local own");
}

#[test]
fn a_small_file_cannot_list_names_without_end() {
    // A COFF object whose 1,000 symbols all have the one name of its string table.
    let mut bytes = b"\x64\x86\0\0\0\0\0\0\x14\0\0\0\xe8\x03\0\0\0\0\0\0".to_vec();
    bytes.extend(b"\0\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\x02\0".repeat(1000));
    bytes.extend([&10_005u32.to_le_bytes()[..], &[b'a'; 10_000], b"\0"].concat());
    let error = binary::read("l.obj", &bytes).unwrap_err();
    assert!(error.reason.contains("longer than the file"), "{error}");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    for (bytes, reason) in [
        (&b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0"[..], "damaged or cut short"),
        (
            b"!<arch>\nl.o/            0           0     0     644     1000      `\n\x7fELF",
            "damaged",
        ),
        (b"BC\xc0\xde\x35\x14\0\0", "bitcode"),
        (b"PK\x03\x04\x14\0", "ZIP"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "no ELF"),
        (b"GROUP ( /lib/libc.so.6 )", "linker script"),
        (b"", "empty"),
    ] {
        let error = binary::read("l.a", bytes).unwrap_err().to_string();
        assert!(error.starts_with("`l.a` ") && error.contains(reason), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_name_of_a_damaged_log_has_a_cause_and_a_group(
        log in prop::sample::select(Vec::from_iter(logs().map(|(_, log)| log))),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[ -~«»：\n]{0,2}"), 1..8),
    ) {
        let mut log = log.to_owned();
        for (at, text) in edits {
            let start = log.floor_char_boundary(at.index(log.len()));
            log.replace_range(start..log.ceil_char_boundary(start + 1), &text);
        }
        let files = Vec::from_iter(binary::read("l", log.as_bytes()).ok());
        if let Some(verdict) = why(&log, &files) {
            let findings = || verdict.missing.iter().chain(&verdict.duplicates);
            prop_assert!(findings().all(|own| !own.causes.is_empty() && own.group < verdict.groups.len()));
            prop_assert_eq!(findings().count(), verdict.groups.iter().map(|own| own.count).sum::<usize>());
        }
    }
}
