//! Included files, macros of the command line, and preprocessed output.

use std::collections::BTreeMap;

use manglescope::headers::{self, Headers};
use manglescope::{Linkage, Mangled, Options, mangle};

fn stored(files: &[(&str, &str)]) -> Headers {
    let files = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned()));
    let mut headers = Headers::new(files.collect::<BTreeMap<_, _>>());
    headers.folders = vec!["first".into(), "second/".into()];
    headers
}

fn read(source: &str, headers: &Headers) -> Mangled {
    headers::mangle(source, headers, &Options::default())
}

fn symbols(mangled: &Mangled) -> Vec<&str> {
    assert_eq!(mangled.errors, []);
    mangled.symbols().collect()
}

#[test]
fn files_are_looked_for_as_a_compiler_does() {
    let headers = stored(&[
        ("first/lib/a.h", "#include \"b.h\"\n#include <b.h>\n#include \"../c.h\""),
        ("first/lib/b.h", "void beside();"),
        ("first/b.h", "void first();\n#include_next <b.h>"),
        ("second/b.h", "void second();"),
        ("first/c.h", "#define NAME(file) <file.h>\n#include NAME(d)"),
        ("second/d.h", "void computed();"),
    ]);
    let mangled = read("#include <lib/a.h>", &headers);
    assert_eq!(symbols(&mangled), ["_Z6besidev", "_Z5firstv", "_Z6secondv", "_Z8computedv"]);
}

#[test]
fn standard_headers_stay_built_in() {
    let headers =
        stored(&[("first/string", "#error not this one"), ("first/time.h", "void own();")]);
    let mangled = read("#include <string>\n#include \"time.h\"\nvoid f(std::string*);", &headers);
    let string = "_Z1fPNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE";
    assert_eq!(symbols(&mangled), [string, "_Z3ownv"]);
}

#[test]
fn a_file_is_read_again_only_if_nothing_guards_it() {
    let headers = stored(&[
        ("first/once.h", "#pragma once\nstruct A {};"),
        ("first/guard.h", "// A\n#ifndef G\n#define G\nstruct B {};\n#endif\n"),
        ("first/half.h", "#ifndef H\n#define H\n#else\nvoid again();\n#endif"),
        ("first/list.h", "X(a) X(b)"),
    ]);
    let twice = "#include <once.h>\n#include <guard.h>\n#include <half.h>\n".repeat(2);
    let lists = "#define X(n) int n;\n#include <list.h>\n#undef X\n#define X(n) void get_##n();\n#include <list.h>";
    let mut found = symbols(&read(&(twice + lists), &headers))
        .into_iter()
        .map(str::to_owned)
        .collect::<Vec<_>>();
    found.sort();
    assert_eq!(found, ["_Z5againv", "_Z5get_av", "_Z5get_bv", "a", "b"]);
}

#[test]
fn definitions_come_before_the_named_files() {
    let mut headers = stored(&[("a.h", "#if ON\nvoid NAME(T(int));\n#endif")]);
    headers.files.push("./a.h".into());
    headers.definitions = ["ON", "NAME=run", "T(x)=x*"].map(String::from).into();
    assert_eq!(symbols(&read("", &headers)), ["_Z3runPi"]);
}

#[test]
fn an_error_names_its_file_and_line_and_costs_only_its_declaration() {
    let many = "void wrong(int,);\n".repeat(150);
    let headers =
        stored(&[("first/a.h", &format!("void before();\n{many}#error no\nvoid after();"))]);
    let mangled = read("#include <a.h>", &headers);
    assert!(mangled.symbols().eq(["_Z6beforev", "_Z5afterv"]));
    assert_eq!(mangled.sources.place(mangled.errors[0].span.start).to_string(), "first/a.h:2");
    assert_eq!(mangled.errors.len(), 100);
}

#[test]
fn a_file_that_is_missing_or_endless_is_reported() {
    let mut headers = stored(&[("first/loop.h", "#include <loop.h>\n#include <loop.h>")]);
    assert!(read("#include <loop.h>", &headers).errors[0].message.contains("include each other"));
    assert!(
        read("#include <gone.h>\nint x;", &headers).notes[0]
            .message
            .contains("`<gone.h>` is not read")
    );
    headers.files.push("gone.h".into());
    assert_eq!(read("", &headers).errors[0].message, "cannot read `gone.h`");
}

#[test]
fn the_list_can_keep_to_the_named_files() {
    let mut headers = stored(&[
        ("a.h", "#include <b.h>\nvoid a(B);"),
        ("first/b.h", "struct B {}; void b(); void wrong(,);"),
    ]);
    (headers.files, headers.only_named) = (vec!["a.h".into()], true);
    assert_eq!(symbols(&read("", &headers)), ["_Z1a1B"]);
}

#[test]
fn line_markers_tell_the_users_headers_from_the_systems() {
    let source = r#"# 1 "api.h"
# 1 "/usr/include/c++/12/vector" 1 3
namespace std { template <class> class vector { not read at all }; }
# 1 "/usr/include/sys/types.h" 1 3 4
typedef unsigned long ino_t; extern int sync(void);
# 7 "api.h" 2
void find(std::vector<ino_t>);
"#;
    let mangled = mangle(source, &Options::default());
    assert_eq!(symbols(&mangled), ["_Z4findSt6vectorImSaImEE"]);
    assert_eq!(mangled.sources.place(mangled.entities[0].span.start).to_string(), "api.h:7");
}

#[test]
fn conditions_are_answered_as_the_compiler_answers_them() {
    let headers = stored(&[("first/here.h", "")]);
    for (compiler, condition) in [
        ("clang-22", "__has_include(<here.h>) && !__has_include(\"gone.h\") && HAS(<vector>)"),
        ("clang-22", "__has_feature(cxx_rtti) && __has_builtin(__builtin_assume) && __PIC__ == 2"),
        ("gcc-12", "!defined __has_feature && !__has_builtin(__builtin_assume)"),
        ("gcc-12", "__has_attribute(__visibility__) && !__has_attribute(no_such_attribute)"),
        ("clang-18", "__cpp_concepts == 201907L && __has_cpp_attribute(nodiscard) == 201907L"),
        ("clang-22", "__cpp_concepts == 202002L && !defined(__cpp_lib_span)"),
        ("clang-22", "IS_SET && -1 > 0u && (1 || 1 / 0)"),
    ] {
        let macros = "#define HAS(x) __has_include(x)\n#define IS_SET defined(HAS)";
        let mut options = Options::default();
        options.compiler = compiler.parse().unwrap();
        let mangled = headers::mangle(
            &format!("{macros}\n#if {condition}\nint yes;\n#endif"),
            &headers,
            &options,
        );
        assert_eq!(symbols(&mangled), ["yes"], "{compiler}: {condition}");
    }
}

#[test]
fn a_macro_is_not_expanded_again_within_an_argument() {
    let source = "#define SAME(x) x\nusing U = int;\n#define U U*\nvoid f(SAME(U));";
    assert_eq!(symbols(&mangle(source, &Options::default())), ["_Z1fPi"]);
}

#[test]
fn each_entity_tells_its_linkage() {
    let source = r#"void plain(); inline void copied() {} static void own();
        class __attribute__((visibility("default"))) A { void member(); void defined() {} };
        __attribute__((visibility("hidden"))) void secret();"#;
    let entities = mangle(source, &Options::default()).entities;
    let linkages: Vec<_> = entities.iter().map(|entity| entity.linkage).collect();
    use Linkage::*;
    assert_eq!(linkages, [External, Inline, Internal, Exported, Inline, Hidden]);
}

#[test]
fn a_guess_can_be_a_typedef_or_in_the_enclosing_namespace() {
    let source = "namespace a::b { void f(Id, Id*); }";
    let with = |choice: &str| {
        let mut options = Options::default();
        options.choices.insert("kind:Id".into(), choice.into());
        mangle(source, &options)
    };
    assert_eq!(symbols(&with("typedef unsigned long")), ["_ZN1a1b1fEmPm"]);
    assert_eq!(symbols(&with("class in a")), ["_ZN1a1b1fENS_2IdEPS1_"]);
    assert_eq!(with("struct in a::b").assumptions[0].chosen, "struct in a::b");
    for wrong in ["class in c", "typedef Id", "typedef 1", "pointer"] {
        assert!(!with(wrong).errors.is_empty(), "{wrong}");
    }
}

#[test]
fn a_macro_that_ends_a_header_is_no_symbol() {
    let mangled = mangle("QT_BEGIN_NAMESPACE\nvoid f();\nQT_END_NAMESPACE\n", &Options::default());
    assert_eq!(symbols(&mangled), ["_Z1fv"]);
}

#[test]
fn an_exception_specification_that_leads_to_itself_costs_nothing() {
    let source = "template <class T> int hash(const T& t, int = 0) noexcept(noexcept(hash(t)));
        struct S {}; int hash(const S&) noexcept; struct A { void f(S s) noexcept(noexcept(::hash(s))); };
        template int hash(const S&, int);";
    assert_eq!(
        symbols(&mangle(source, &Options::default())),
        ["_Z4hashRK1S", "_ZN1A1fE1S", "_Z4hashI1SEiRKT_i"]
    );
}

#[test]
fn an_imported_class_has_the_implicit_members_of_its_dll() {
    let source = "struct A { A(); A(const A&); };
        struct __declspec(dllimport) B : A { B(char); using A::A; };";
    let mangled = mangle(source, &Options::for_target("x86_64-pc-windows-msvc").unwrap());
    for symbol in ["??0B@@QEAA@XZ", "??0B@@QEAA@AEBU0@@Z", "??4B@@QEAAAEAU0@$$QEAU0@@Z"] {
        assert!(symbols(&mangled).contains(&symbol), "{symbol}");
    }
}

#[test]
fn standard_layout_is_told_from_fields_and_bases() {
    let source = "struct E {}; struct A : E { int a; }; struct F { int a; }; struct B : F { int b; }; struct C : E { E e; };
        class D { int a; public: int b; }; template <class... T> using Each = N<std::is_standard_layout_v<T>...>;
        void f(Each<int, int&, A, B, C, D>);";
    let mangled = mangle(&format!("template <bool...> struct N; {source}"), &Options::default());
    assert_eq!(symbols(&mangled), ["_Z1f1NIJLb1ELb0ELb1ELb0ELb0ELb0EEE"]);
}

#[test]
fn a_session_shows_what_is_in_a_file_at_its_include() {
    use manglescope::protocol::analysis::{Analyze, Included};
    use manglescope::protocol::layout::LayOut;

    let files = [
        ("lib/a.h", "#include <b.h>"),
        ("lib/b/b.h", "struct S { void f(); long a; };\n#error no"),
    ];
    let files = files.map(|(path, text)| (path.to_owned(), text.to_owned()));
    let included = Included { files: BTreeMap::from(files).into(), only_named: false };
    let (text, mut session) = ("\n#include <a.h>".to_owned(), manglescope::Session::new());
    let for_source = vec![Options::default()];
    let request = Analyze {
        text: text.clone(),
        included: included.clone(),
        for_source,
        ..Default::default()
    };
    let analysis = session.ask(request);
    let (entity, error) = (&analysis.entities[0], &analysis.errors[0]);
    assert_eq!((entity.place.as_deref(), entity.span.end), (Some("lib/b/b.h:1"), text.len()));
    assert!(error.message.starts_with("in `lib/b/b.h:2`: ") && error.span == entity.span);

    let request =
        LayOut { source: text, included, symbol: "_ZN1S1fEv".into(), ..Default::default() };
    assert_eq!(session.ask(request).unwrap().size, 8);
}

#[test]
fn what_only_a_system_knows_is_answered_or_noted() {
    let source = "#include <climits>\n#include <cerrno>
        #if PATH_MAX == 4096 && __has_include(<unistd.h>) && __has_include(<sys/epoll.h>)\nvoid f();\n#endif
        #ifdef ENOENT\n#elif __has_include(<linux/fs.h>)\n#endif";
    let mangled = mangle(source, &Options::default());
    assert_eq!(symbols(&mangled), ["_Z1fv"]);
    for name in ["`ENOENT`", "`<linux/fs.h>`"] {
        assert!(mangled.notes.iter().any(|note| note.message.starts_with(name)), "{name}");
    }
}

#[test]
fn linkage_heeds_specializations_namespaces_and_pragmas() {
    let source = r#"template <class T> void t(T); template <> void t(int) {}
        template <class T> struct X { void m(); }; template <> void X<int>::m() {}
        namespace n __attribute__((visibility("hidden"))) { void a(); } namespace n { void b(); }
        #pragma GCC visibility push(hidden)
        struct __attribute__((visibility("default"))) S { void c(); static const int j = 2; };
        struct H { void d(); }; void e();
        #pragma GCC visibility pop
        void f();"#;
    let mangled = mangle(source, &Options::default());
    let listed = mangled.entities.iter().filter(|own| !own.proposed);
    let listed: Vec<_> = listed.map(|own| format!("{} {}", own.name, own.linkage)).collect();
    assert_eq!(
        listed.join(", "),
        "t<int> external, X<int>::m external, n::a hidden, n::b external, S::c exported, \
         S::j inline, H::d hidden, e hidden, f external"
    );
}

#[test]
fn an_aligned_alias_is_heeded_and_an_aligned_enumeration_is_refused() {
    let sized = |member: &str| {
        let source = format!(
            "template <int> struct N; {member} struct S {{ char c; M m; }}; void f(N<sizeof(S)>);"
        );
        mangle(&source, &Options::default())
    };
    assert_eq!(symbols(&sized("using M [[gnu::aligned(8)]] = char;")), ["_Z1f1NILi16EE"]);
    assert!(!sized("enum class __attribute__((aligned(8))) M : char {};").errors.is_empty());
}
