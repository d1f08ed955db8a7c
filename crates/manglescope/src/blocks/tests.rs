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
fn the_uses_of_a_parameter_or_a_function_follow_its_name() {
    let first_parameter = [paths::FUNCTION, &[1]].concat();
    let renamed = |marked: &str, path: &[usize], name: &str| {
        after(&marked.replace('@', "n"), path, Change::Rename(name.into()))
    };
    for marked in [
        "^int f(int @) { return @ * f(@ - 1) + s.n; } int g(int n) { return n; }",
        "^auto f(int @, int m) -> decltype(@ + m) { return @ + m; }",
        "struct Box { int n; ^Box(int @) : n(@) {} };",
    ] {
        assert_eq!(
            renamed(marked, &first_parameter, "count"),
            Ok(marked.replace('@', "count").replace('^', ""))
        );
    }
    assert!(renamed("^int f(int @) { int k = 1; return @ + k; }", &first_parameter, "k").is_err());
    for marked in [
        "^int @(int k) { return @(k); } void use() { @(1); s.n(); }",
        "^void @(); void n(int); void use() { n(1); }",
    ] {
        assert_eq!(
            renamed(marked, &paths::name_part(0), "run"),
            Ok(marked.replace('@', "run").replace('^', ""))
        );
    }
}

#[test]
fn a_scope_is_renamed_just_where_it_is_meant() {
    // `@` is the scope that is renamed, and `%` another of the same name.
    for (scope, marked) in [
        (0, "namespace @ { struct T; ^void f(T*); } void g(@::T*, int %); using namespace @;"),
        (
            0,
            "namespace @ { struct T; } namespace x::% { struct U; %::U* u; } namespace @ { ^void f(::@::T); }",
        ),
        (0, "namespace @ { ^void f(); } namespace z = @; void @::f() { z::f(); s.% = 1; }"),
        (
            1,
            "namespace b { struct %; void h(%); } namespace a { struct @ { ^@(b::%); ~@(); }; } a::@::~@() {}",
        ),
        (
            1,
            "struct %; namespace a { class API @ final { ^void f(@, ::%); }; } void a::@::f(@, ::%) { @ x; } % y;",
        ),
        (
            0,
            "template <class T> struct @ { ^void f(); }; template <class %> void g(%); struct D : @<int> { @* p; };",
        ),
    ] {
        let named = |new: &str| marked.replace('@', new).replace('%', "old");
        let renamed = after(&named("old"), &paths::scope(scope), Change::Rename("Fresh".into()));
        assert_eq!(renamed, Ok(named("Fresh").replace('^', "")));
    }
    let nested = "namespace a::b { struct T; ^void f(); } a::b::T* t;";
    let rename = |name: &str| after(nested, &paths::scope(0), Change::Rename(name.into()));
    assert_eq!(rename("x::y").unwrap(), "namespace x::y { struct T; void f(); } x::y::T* t;");
    assert!(rename("").and(rename("x")).unwrap_err().contains("other code names it"));
}

#[test]
fn the_sources_own_types_are_offered_as_they_must_be_named() {
    for (source, wanted) in [
        ("namespace nn { struct Tile; } ^void f(int);", "nn::Tile"),
        (
            "struct A; namespace nn { struct A { enum class E : int; }; ^void f(int); }",
            "::A, A, A::E",
        ),
        ("template <class T> void g(T) { struct Local; } ^template <class U> void f(int);", "U"),
        (
            "template <class T, int N, class = T> struct Box { using It = T*; }; ^void f(int);",
            "Box<T, 4>",
        ),
        (
            "namespace a { inline namespace v1 { typedef int (*F)(); } } using namespace a; ^void f(int);",
            "F",
        ),
    ] {
        let offers = sheet(source, Language::Cxx).offers(&FIRST, Slot::Type, "");
        let own = offers.into_iter().filter(|offer| offer.group == "In this source");
        let own: Vec<_> =
            own.map(|own| if own.code.is_empty() { own.label } else { own.code }).collect();
        assert_eq!(own.join(", "), wanted);
    }
}

#[test]
fn enter_takes_what_was_typed_before_a_loose_match() {
    for (query, wanted) in [
        ("unsigned", "unsigned"),
        ("Point", "Point"),
        ("T", "T"),
        ("vector", "std::vector<char>"),
        ("string", "std::string"),
        ("Tile", "nn::Tile"),
        ("long int", "long int"),
        ("std::vec", "std::vector<char>"),
        ("unsigned sh", "unsigned short"),
        ("poi", "char*"),
        ("node", "node"),
    ] {
        let before = sheet("namespace nn { struct Tile; } ^void f(char);", Language::Cxx);
        let chosen = choose(before, &FIRST, Slot::Type, &[query]).unwrap();
        assert!(
            chosen.source().ends_with(&format!("f({wanted});")),
            "{query}: {}",
            chosen.source()
        );
    }
}

#[test]
fn a_parameter_has_dots_while_it_names_a_pack() {
    let chosen = |list: &str, queries| {
        let head = "template <class... Rest> void f";
        let before = sheet(&format!("{head}({list});"), Language::Cxx);
        choose(before, &FIRST, Slot::Type, queries).unwrap().source()[head.len()..].to_owned()
    };
    assert_eq!(chosen("int a", &["reference", "const", "Rest"]), "(const Rest&... a);");
    assert_eq!(chosen("int", &["tuple", "Rest"]), "(std::tuple<Rest...>);");
    assert_eq!(chosen("Rest... a", &["char"]), "(char a);");
}

#[test]
fn parameters_stay_valid() {
    let add = Change::Append(Block::parameter(Block::leaf(Kind::Name, "int")));
    let source = "void f(char a, long b = 1, ...);";
    assert_eq!(
        after(source, paths::FUNCTION, add).unwrap(),
        "void f(char a, int, long b = 1, ...);"
    );
    assert!(
        after(source, &FIRST, Change::Shift { forward: true }).unwrap_err().contains("default")
    );
    assert!(
        after(source, &[0, 1, 1], Change::Rename("b".into())).unwrap_err().contains("that name")
    );
}

#[test]
fn a_fragment_is_completed_when_it_gets_company() {
    assert_eq!(
        after("f(int)", &[], Change::Enclose("struct")).unwrap(),
        "struct Widget {\n  void f(int);\n};"
    );
    for (source, kept) in [
        ("#define MAX(a) (a)", "#define MAX(a) (a)"),
        ("void f() // (one)", "void f(); // (one)"),
        ("void A::f() const", "void A::f() const;"),
    ] {
        assert_eq!(starters(source, Language::Cxx)[0].1().0, format!("{kept}\nvoid example();"));
    }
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
    let added =
        lambda.apply(&[0], &Change::Append(lambda.new_item(lambda.subject()))).unwrap().sheet;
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
