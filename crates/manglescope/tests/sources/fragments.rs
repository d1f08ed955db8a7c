//! A fragment must give what the whole file gives, which `compilers.rs` checks against compilers.

use manglescope::{Options, mangle};

use crate::{LINUX, WINDOWS, for_target, symbols};

#[test]
fn a_fragment_gives_the_symbols_of_the_file_that_it_stands_for() {
    for (fragment, file) in [
        (
            "net::Socket::Socket(const net::Address& peer, int timeout = 30)",
            "namespace net { class Address; class Socket { public: Socket(const Address&, int); }; }",
        ),
        ("Shape::area(int) const &", "class Shape { public: void area(int) const &; };"),
        ("virtual void Job::run() override", "class Job { public: virtual void run(); };"),
        ("static int Job::count = 3", "class Job { public: static int count; };"),
        (
            "operator<<(std::ostream&, Job const&)",
            "class Job; void operator<<(std::ostream&, const Job&);",
        ),
        ("void take(vector<string> names)", "void take(std::vector<std::string>);"),
        (
            "template <class T> void Box<T>::put(T)",
            "template <class T> class Box { public: void put(T); }; template class Box<int>;",
        ),
        ("void first(int)\nvoid second(char)", "void first(int); void second(char);"),
        (
            "public: static int __cdecl Job::count(struct Queue *)",
            "struct Queue; class Job { public: static int count(Queue*); };",
        ),
        ("main.cpp:(.text+0x1f): undefined reference to `run(int)'", "void run(int);"),
    ] {
        for target in [LINUX, WINDOWS] {
            let (guessed, stated) = (symbols(target, fragment), symbols(target, file));
            assert!(!guessed.is_empty(), "{fragment}");
            assert!(
                guessed.iter().all(|symbol| stated.contains(symbol)),
                "{fragment}: {guessed:?}, not {stated:?}"
            );
        }
    }
}

#[test]
fn a_member_of_a_demangled_argument_is_dependent() {
    let file = "struct Silo { struct Door; }; template <class T> void open(typename T::Door*); template void open<Silo>(Silo::Door*);";
    assert_eq!(symbols(LINUX, "void open<Silo>(Silo::Door*)"), symbols(LINUX, file));
}

#[test]
fn a_bare_name_from_a_linker_is_a_c_name() {
    for target in [LINUX, WINDOWS] {
        let mangled = for_target(target, "undefined reference to `sqlite3_open'");
        assert!(
            mangled.symbols().eq(["sqlite3_open"]) && mangled.notes[0].message.contains("C name")
        );
    }
}

#[test]
fn another_librarys_inline_namespace_is_dropped_for_msvc() {
    for text in ["f(std::__cxx11::basic_string<char> const&)", "f(std::__1::string const&)"] {
        assert_eq!(symbols(WINDOWS, text), symbols(WINDOWS, "void f(const std::string&);"));
    }
}

#[test]
fn unknown_macros_are_skipped_with_a_note() {
    for (source, clean) in [
        ("LIB_API void f(int);", "void f(int);"),
        ("LIB_API LIB_PURE int f(int);", "int f(int);"),
        ("Handle LIB_API open(Handle);", "Handle open(Handle);"),
        ("int f(char*)\n    __THROW __nonnull ((1));", "int f(char*);"),
        ("void f(_Out_writes_(n) char* text);", "void f(char*);"),
        ("void f(char* text LIFETIME_BOUND);", "void f(char*);"),
        ("typedef void (LIB_CALL *Hook)(int); void f(Hook);", "void f(void (*)(int));"),
        ("#if LIB_NEWER(2, 7)\nvoid g();\n#else\nvoid f();\n#endif", "void f();"),
        (
            "class LIB_API W { Q_OBJECT\nFIELD(a)\nFIELD(b)\nsignals: void f(); };",
            "class W { public: void f(); };",
        ),
    ] {
        assert_eq!(symbols(WINDOWS, source), symbols(WINDOWS, clean), "{source}");
        assert!(
            for_target(WINDOWS, source).notes[0].message.contains("is not defined"),
            "{source}"
        );
    }
}

#[test]
fn each_assumption_can_be_overruled() {
    for (fragment, key, choice, stated) in [
        ("void f(Key*)", "kind:Key", "struct", "void f(struct Key*);"),
        ("f(int)", "return:f", "const char*", "const char* f(int);"),
        ("void Job::run()", "access:Job::run", "private", "class Job { void run(); };"),
        (
            "void Job::run()",
            "member:Job::run",
            "static member",
            "struct Job { static void run(); };",
        ),
        (
            "template <class T> void f(T);",
            "arguments:f",
            "long",
            "template <class T> void f(T); template void f(long);",
        ),
    ] {
        let mut options = Options::for_target(WINDOWS).unwrap();
        assert!(mangle(fragment, &options).assumptions.iter().any(|own| own.key == key), "{key}");
        options.choices.insert(key.into(), choice.into());
        assert!(mangle(fragment, &options).symbols().eq(symbols(WINDOWS, stated)), "{key}");
    }
}

#[test]
fn a_guess_that_changes_no_symbol_is_not_reported() {
    assert_eq!(for_target(LINUX, "Job::run(int)").assumptions, []);
}

#[test]
fn a_template_with_no_instantiation_gets_proposed_arguments() {
    for (source, chosen) in [
        ("template <class T, int N> void f(T);", "int, 1"),
        ("template <class T = float> void f(T);", "default arguments"),
    ] {
        let mangled = for_target(LINUX, source);
        assert!(mangled.entities[0].proposed);
        assert_eq!(mangled.assumptions[0].chosen, chosen);
    }
}

#[test]
fn symbol_bytes_link_to_the_source_that_gave_them() {
    let source = "namespace größe { struct Tile { void blend(const char* mask); }; }";
    let mangled = for_target(LINUX, source);
    let symbol = &mangled.entities[0].symbols[0];
    let links: Vec<_> = symbol
        .links
        .iter()
        .map(|link| (&symbol.text[link.symbol.clone()], &source[link.text.clone()]))
        .collect();
    assert!(links.contains(&("PKc", "const char* mask")), "{links:?}");
    assert!(links.contains(&("7größe", "größe")), "{links:?}");
}

#[test]
fn a_choice_that_is_not_offered_is_an_error() {
    let mut options = manglescope::Options::for_target(WINDOWS).unwrap();
    options.choices.insert("kind:Tile".into(), "strct".into());
    let manglescope::Mangled { errors, assumptions, .. } =
        manglescope::mangle("void f(Tile);", &options);
    assert_eq!(assumptions[0].chosen, "class");
    assert_eq!(assumptions[0].message, "`Tile` is not declared: taken as a class");
    assert!(
        errors[0].message.starts_with("`kind:Tile` cannot be `strct`: choose `class`, `struct`")
    );
}
