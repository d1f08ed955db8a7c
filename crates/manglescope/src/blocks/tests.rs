use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::sheet::Edited;
use super::*;
use crate::{Language, Options};

/// The sheet of the entity that starts at `^`, or at the start.
fn sheet(marked: &str, language: Language) -> Sheet {
    Sheet::read(&marked.replacen('^', "", 1), marked.find('^').unwrap_or(0), language)
        .expect(marked)
}

#[track_caller]
fn after(marked: &str, path: &[usize], change: Change) -> Result<String, &'static str> {
    Ok(sheet(marked, Language::Cxx).apply(path, &change)?.sheet.source().to_owned())
}

/// Chooses the best match for each query in turn, as Enter does in the palette.
#[track_caller]
fn choose(
    mut sheet: Sheet,
    path: &[usize],
    slot: Slot,
    queries: &[&str],
) -> Result<Sheet, &'static str> {
    let mut path = path.to_vec();
    for query in queries {
        let offer = sheet.offers(&path, slot, query).swap_remove(0);
        let edited = sheet.apply(&offer.path, &offer.change);
        assert_eq!(edited.as_ref().err().copied(), offer.refusal, "{query}");
        Edited { sheet, focus: path } = edited?;
    }
    Ok(sheet)
}

const FIRST: [usize; 4] = [0, 1, 1, 0];

#[test]
fn a_type_is_built_in_the_order_in_which_it_is_read() {
    let built = choose(
        sheet("void f(int p);", Language::Cxx),
        &FIRST,
        Slot::Type,
        &["poi", "array", "pointer", "function", "void"],
    )
    .unwrap();
    assert_eq!(built.source(), "void f(void (*(*p)[4])());");
    assert_eq!(
        built.sentence(),
        "`f` is a function taking a pointer to an array of 4 pointers to functions taking nothing and returning nothing, and returning nothing."
    );
}

#[test]
fn declarations_are_written_as_they_were_read() {
    for text in [
        "static const char* const* f(int (&a)[4][2], int* b[], ...) noexcept",
        "void (__stdcall *f(int Widget::* m, void (ns::A<int>::*const p)(int) const &&))(char)",
        "auto f(std::map<int, std::vector<const char*>>::iterator, std::array<int, 2 + 2>) -> int*",
        "extern \"C\" [[nodiscard]] MY_API int __cdecl f(void)",
        "public: virtual bool A<int>::operator<(const struct A<int>&) const",
        "A::operator const char*() const",
        "void* operator new[](std::size_t, Rest&&... rest)",
        "net::Socket::~Socket()",
        "void f(const float __attribute__((vector_size(16)))* a, __attribute__((address_space(3))) int* __restrict b)",
    ] {
        fn respell(block: &mut Block) {
            assert_ne!(block.kind, Kind::Verbatim);
            block.kept.spelling = None;
            block.children.iter_mut().for_each(respell);
        }
        let mut declaration = sheet(text, Language::Cxx).root.children.swap_remove(0);
        respell(&mut declaration);
        assert_eq!(declaration.code().replace(" const p", "const p"), text);
    }
}

#[test]
fn text_that_blocks_cannot_show_is_kept() {
    let source = "// Draws.\n^int draw(int *a = g(1, 2), // first\n         const /* ! */ char* b,\n         long c /* last */) { return 0; }";
    let moved = after(source, &[0, 1, 3, 0], Change::Shift { forward: false }).unwrap();
    assert_eq!(
        moved,
        "// Draws.\nint draw(int *a = g(1, 2), // first\n         long c /* last */,\n         const /* ! */ char* b) { return 0; }"
    );
    assert_eq!(
        after("void f(int a, // a\n int b);", &[0, 1, 2], Change::Remove).unwrap(),
        "void f(int a // a\n );"
    );
    assert_eq!(Sheet::read("int /* ! */ f();", 0, Language::Cxx), None);
    assert_eq!(Sheet::read("int count = f(1);", 0, Language::Cxx), None);
}

#[test]
fn comments_move_with_their_parameters() {
    let down = |source| after(source, &[0, 1, 1], Change::Shift { forward: true }).unwrap();
    let remarked = "void f( // f\n  int a, // a\n  // About b.\n  char b // b\n);";
    let swapped = "void f( // f\n  // About b.\n  char b, // b\n  int a // a\n);";
    assert_eq!([down(remarked), down(swapped)], [swapped, remarked]);
    assert_eq!(
        down("void f(int a, // a\n  char b, int c);"),
        "void f(char b,\n  int a, // a\n  int c);"
    );
    assert_eq!(down("void f(/* a */ int, /* b */ char);"), "void f(/* b */ char, /* a */ int);");
    assert_eq!(
        after(remarked, &[0, 1, 1], Change::Remove).unwrap(),
        "void f( // f\n  // About b.\n  char b // b\n);"
    );
}

#[test]
fn a_shared_statement_changes_for_one_function_or_not_at_all() {
    let long = || Change::Put(Block::leaf(Kind::Name, "long"));
    for source in ["void f(int), g(char);", "void f(int), ^g(char);"] {
        for (path, change) in [
            (&[0, 1, 0][..], long()),
            (&[0], Change::Toggle("static".into())),
            (&[], Change::Enclose("namespace")),
        ] {
            assert!(after(source, path, change).unwrap_err().contains("other names"));
        }
    }
    assert_eq!(after("void f(int), g(char);", &FIRST, long()).unwrap(), "void f(long), g(char);");
    assert!(after("A::A() : a(1), b(2) {}", &[0], Change::Toggle("inline".into())).is_ok());
}

#[test]
fn scopes_come_and_go() {
    let class = "struct Widget {\n  ^void f();\n};";
    assert_eq!(after("void f()", &[], Change::Enclose("struct")).unwrap(), class.replace('^', ""));
    assert_eq!(
        after(class, &[], Change::Enclose("namespace")).unwrap(),
        "namespace app {\n  struct Widget {\n    void f();\n  };\n}"
    );
    assert_eq!(after(class, &[2], Change::Remove).unwrap(), "void f();");
    assert_eq!(
        after("namespace a {\n  struct B; // b\n  ^void f();\n}", &[2], Change::Remove).unwrap(),
        "struct B; // b\nvoid f();"
    );
    assert_eq!(
        after("struct A { ^A(const A&); };", &[2], Change::Rename("Bb".into())).unwrap(),
        "struct Bb { Bb(const Bb&); };"
    );
    assert_eq!(
        after("void a::f();", &[], Change::Enclose("struct")).unwrap(),
        "void a::Widget::f();"
    );
    assert!(
        after("struct A { int x; ^void f(); };", &[2], Change::Remove)
            .unwrap_err()
            .contains("holds more")
    );
    assert!(
        after("struct A { ^void f() const; };", &[2], Change::Remove)
            .unwrap_err()
            .contains("only a member")
    );
}

#[test]
fn access_changes_for_one_member_alone() {
    let source = "class A {\npublic:\n  void e();\n  ^void f() {}\n  void g();\n};";
    assert_eq!(
        after(source, &[0], Change::Access("private")).unwrap(),
        "class A {\npublic:\n  void e();\nprivate:\n  void f() {}\npublic:\n  void g();\n};"
    );
    assert_eq!(
        after("class A { public: ^A(); };", &[0], Change::Access("protected")).unwrap(),
        "class A { protected: A(); };"
    );
}

#[test]
fn a_special_name_brings_what_it_needs() {
    let named = |source, query| {
        Ok::<_, &str>(
            choose(sheet(source, Language::Cxx), &[0, 0, 0], Slot::Name, &[query])?
                .source()
                .to_owned(),
        )
    };
    assert_eq!(
        named("struct A { ^int f(char); };", "constructor").unwrap(),
        "struct A { A(char); };"
    );
    assert_eq!(named("struct A { ^A(); };", "ordinary").unwrap(), "struct A { void run(); };");
    assert_eq!(
        named("struct A { ^void f(); };", "conversion").unwrap(),
        "struct A { operator int(); };"
    );
    assert_eq!(named("bool f();", "operator==").unwrap(), "bool operator==(const Widget&, int);");
    assert_eq!(
        named("void f(int);", "operator new").unwrap(),
        "void* operator new(std::size_t, int);"
    );
    assert!(named("void f();", "constructor").unwrap_err().contains("add a class"));
    assert!(
        named("struct A { ^void f(int); };", "destructor").unwrap_err().contains("no parameters")
    );
}

#[test]
fn an_abi_tag_is_a_word_that_goes_first() {
    let tagged =
        choose(sheet("static void f();", Language::Cxx), &[0], Slot::Traits, &["abi"]).unwrap();
    assert_eq!(tagged.source(), "[[gnu::abi_tag(\"v2\")]] static void f();");
    assert!(crate::mangle(tagged.source(), &Options::default()).symbols().eq(["_ZL1fB2v2v"]));
}

#[test]
fn invalid_types_are_refused_with_their_reason() {
    for (source, query, reason) in [
        ("void f(int&);", "pointer", "to a reference"),
        ("void f(int&);", "const", "reference cannot be qualified"),
        ("void f(int);", "void", "cannot be `void`"),
        ("void f(int());", "array", "cannot hold functions"),
        ("void f(int[4]);", "function", "cannot return"),
        ("void f(const int);", "const", "already"),
        ("void f(int, int);", "...", "must come last"),
        ("void f(int*);", "vector_size", "a vector holds"),
    ] {
        let refusal =
            choose(sheet(source, Language::Cxx), &FIRST, Slot::Type, &[query]).unwrap_err();
        assert!(refusal.contains(reason), "{source} {query}: {refusal}");
    }
}

#[test]
fn each_language_has_its_own_blocks() {
    let opencl = choose(
        sheet("void f(int);", Language::OpenCl),
        &FIRST,
        Slot::Type,
        &["pointer", "global", "float4"],
    )
    .unwrap();
    assert_eq!(opencl.source(), "void f(__global float4*);");
    let moved = choose(opencl, &[0, 1, 1, 0, 0, 0], Slot::Type, &["const", "local"]).unwrap();
    assert_eq!(moved.source(), "void f(__local const float4*);");
    let numba = choose(
        sheet("m.f(int64) uid=1  # one", Language::Numba),
        &FIRST,
        Slot::Type,
        &["UniTuple", "array", "float64"],
    )
    .unwrap();
    assert_eq!(numba.source(), "m.f(UniTuple(array(float64, 1d, C) x 2)) uid=1  # one");
    let lambda = sheet(
        "void f() {\n  auto k = [=] {};\n  ^__builtin_sycl_unique_stable_name(decltype(k));\n}",
        Language::SyclHost,
    );
    let added = lambda
        .apply(&[0], &Change::Append(lambda.new_item(&lambda.root.children[0])))
        .unwrap()
        .sheet;
    assert!(added.source().contains("[=](int) {}"));
    assert!(
        added
            .apply(&[0], &Change::DeviceLambda)
            .unwrap()
            .sheet
            .source()
            .contains("ONLY__\n  auto extra = [](int) {};\n#endif\n  auto k")
    );
}

#[test]
fn deep_text_stays_text() {
    for text in [
        "*".repeat(3000),
        "(*".repeat(1000) + &")".repeat(1000),
        "(A<int".repeat(400) + &">)".repeat(400),
    ] {
        assert_eq!(
            sheet(&format!("void f(int{text});"), Language::Cxx)
                .root
                .at(&FIRST)
                .map(|block| block.depth() <= 2 * NESTING),
            Some(true)
        );
    }
    assert_eq!(Sheet::read(&format!("void {}f();", "(*".repeat(100_000)), 0, Language::Cxx), None);
}

fn paths(block: &Block, path: &mut Path, found: &mut Vec<Path>) {
    found.push(path.clone());
    for (index, child) in block.children.iter().enumerate() {
        path.push(index);
        paths(child, path, found);
        path.pop();
    }
}

/// One thing that the page lets a user do at a block.
fn some_change(sheet: &Sheet, [place, kind, choice]: [usize; 3]) -> Option<(Path, Change)> {
    let (root, mut found) = (&sheet.root, Vec::new());
    paths(root, &mut Vec::new(), &mut found);
    let path = found.swap_remove(place % found.len());
    let (block, parent) = (root.at(&path)?, root.at(&path[..path.len().saturating_sub(1)])?);
    let is_declared = !sheet.language().is_sycl();
    let in_name = is_declared && path.len() == 3 && path.starts_with(&[0, 0]);
    let is_own_function = path.len() <= 2 && block.kind == Kind::Function;
    let slot = match block.kind {
        Kind::Sheet if is_declared => Slot::Scope,
        Kind::Declaration | Kind::Signature => Slot::Traits,
        Kind::Head if parent.kind == Kind::Sheet || !parent.has("namespace") => Slot::Head,
        Kind::Scope | Kind::TemplateParameter => return Some((path, Change::Remove)),
        Kind::Function if is_own_function || kind % 2 == 0 => {
            return Some((path, Change::Append(sheet.new_item(block))));
        }
        _ if in_name && path[2] + 1 == parent.children.len() => Slot::Name,
        Kind::Value if parent.is_layer() => {
            return Some((path, Change::Rename((choice % 4 + 1).pow(2).to_string())));
        }
        Kind::Absent | Kind::Parameter | Kind::Nested | Kind::Sheet | Kind::Head => return None,
        _ if in_name || kind % 9 == 0 => return Some((path, Change::Remove)),
        _ if kind % 9 == 1 => return Some((path, Change::Shift { forward: choice % 2 == 0 })),
        _ => Slot::Type,
    };
    let mut offers =
        sheet.offers(&path, slot, if kind % 3 > 0 && slot == Slot::Type { "Wrap in" } else { "" });
    offers.retain(|offer| offer.group != "As typed");
    let offer = offers.swap_remove(choice.checked_rem(offers.len())?);
    Some((offer.path, offer.change))
}

/// Builds a source by making changes, each of which must read back as the blocks that it made.
fn build(language: Language, start: usize, steps: &[[usize; 3]]) -> Sheet {
    let starters = starters("", language);
    let (source, start) = starters[start % starters.len()].1();
    let mut sheet = Sheet::read(&source, start, language).unwrap();
    for &step in steps {
        let Some((path, change)) = some_change(&sheet, step) else { continue };
        let Ok(Edited { sheet: new, .. }) = sheet.apply(&path, &change).inspect_err(|reason| {
            assert!(!reason.contains("read back"), "{}: {change:?} at {path:?}", sheet.source())
        }) else {
            continue;
        };
        let is_textual = matches!(change, Change::Enclose(_))
            || sheet.root.at(&path).unwrap().kind == Kind::Scope;
        assert!(
            is_textual || new.root == sheet.changed(&path, &change).unwrap().0,
            "{}",
            new.source()
        );
        sheet = new;
    }
    sheet
}

#[test]
fn builder_to_text_to_builder_is_the_identity() {
    let config = ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let languages = prop::sample::select(
        &[
            Language::Cxx,
            Language::Cxx,
            Language::Cxx,
            Language::OpenCl,
            Language::Numba,
            Language::SyclHost,
        ][..],
    );
    let steps = prop::collection::vec(prop::array::uniform3(0..10_000usize), 1..60);
    let property = |(language, start, steps): (Language, usize, Vec<_>)| {
        let sheet = build(language, start, &steps);
        prop_assert!(sheet.sentence().ends_with('.'));
        Ok(())
    };
    TestRunner::new(config).run(&(languages, 0..2usize, steps), property).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_the_reader_panic(text in r"(struct A \{|namespace |void |f|A|\(|\(|\)|\)|\*|&|::|<|>|,|\[|\]|\.\.\.|const |operator|template |= |/\*é\*/|#|\n|\}|;|__attribute__|-> |~){0,14}", start in 0..12usize) {
        for language in [Language::Cxx, Language::Numba, Language::SyclHost] {
            if let Some(sheet) = Sheet::read(&text, start, language) {
                sheet.sentence();
                (0..40).filter_map(|place| some_change(&sheet, [place, 0, place])).for_each(|(path, change)| drop(sheet.apply(&path, &change)));
            }
        }
    }
}

#[test]
fn each_block_has_its_own_bytes() {
    for (source, language, target, wanted) in [
        (
            "namespace nn { struct Tile; ^void f(const Tile*, void (*)(char), int[4]); }",
            Language::Cxx,
            "x86_64",
            "f: N…1fE, pointer to: P, const: K, Tile: NS_4TileE, pointer to: P, function: F…E, void: v, char: c, array of: P, int: i, nn: 2nn",
        ),
        (
            "a::B<int>::f(char const&)",
            Language::Cxx,
            "x86_64",
            "a: 1a, B: 1BI…E, int: i, f: N…1fE, reference to: R, const: K, char: c",
        ),
        (
            "void f(const volatile __global int*);",
            Language::OpenCl,
            "spir64",
            "f: 1f, pointer to: P, const: K, int: i, volatile: V, __global: U3AS1",
        ),
        (
            "namespace nn { template <class T = int> struct Box { ^void put(T); }; }",
            Language::Cxx,
            "x86_64",
            "T: i, put: 3put, nn: 2nn, Box: 3Box",
        ),
        (
            "namespace nn { template <class T = int> struct Box { ^void put(T); }; }",
            Language::Cxx,
            "x86_64-pc-windows-msvc",
            "void: X, T: H, put: put@, nn: nn@, Box: Box@",
        ),
    ] {
        let sheet = sheet(source, language);
        let options = Options::for_target(target).unwrap().in_language(language);
        let symbol = &crate::mangle(sheet.source(), &options).entities[0].symbols[0];
        let describe = |found: Contribution| {
            format!("{}: {}", sheet.root.at(&found.path).unwrap().label(), found.own)
        };
        let found = contributions(&sheet.root, &symbol.text, &symbol.links);
        assert_eq!(found.into_iter().map(describe).collect::<Vec<_>>().join(", "), wanted);
    }
}
