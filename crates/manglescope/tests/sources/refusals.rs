//! What is wrong or not understood is an error at its place, and never a symbol.

use crate::{LINUX, WINDOWS, for_target, with_large_stack};

#[test]
fn the_error_names_the_cause_and_marks_it() {
    for (source, cause, marked) in [
        ("void f(int +);", "expected `,` or `)`", "+"),
        ("int f(, int);", "expected a type", ","),
        ("int f(*);", "expected a type", "*"),
        ("int geo::area(", "the text ends", ""),
        ("void f(int, ..., char);", "`)` after `...`", ","),
        ("void f(int a = );", "expected an expression", ")"),
        ("void f(int a = 1 long b);", "expected `,` or `)`", "long"),
        ("void f(int a = g() const char* s);", "expected `,` or `)`", "const"),
        ("void f(int a = 1 Tile b);", "expected `,` or `)`", "Tile"),
        ("void f(int", "the text ends", ""),
        ("void f(int& const);", "a reference cannot be `const`", "&"),
        ("void f(int&*);", "nothing can point", "*"),
        ("void draw() const;", "only a member function", "draw"),
        ("struct S { operator int(char); };", "takes no parameters", "operator int"),
        ("template <class T> template <class U> void f(T, U);", "a second", "template"),
        ("struct S {}; void S::f();", "declares no member", "f"),
        ("template <class T> namespace n { void f(T); }", "the template's", "namespace"),
        ("template <class T> extern \"C++\" { void f(T); }", "the template's", "extern"),
        ("class Box; template <class T> struct Box { Box(T); };", "not a template", "Box"),
        ("template void;", "expected a name", ";"),
        ("export module m;", "modules are not supported", "export"),
        ("main::$_0::operator()() const", "a lambda or a local name", "main"),
        ("#define _GLIBCXX_DEBUG", "debug mode", "#define _GLIBCXX_DEBUG"),
        ("template <> int std;", "is not declared", "std"),
        ("void f(__SVInt8_t);", "x86-64 Linux has no", "__SVInt8_t"),
        ("void f(char (&)[SIZE]);", "`SIZE` is not declared", "SIZE"),
    ] {
        let mangled = for_target(LINUX, source);
        assert_eq!(mangled.entities, [], "{source}");
        let error = &mangled.errors[0];
        assert!(error.message.contains(cause), "{source}: {error}");
        assert_eq!(&source[error.span.clone()], marked, "{source}");
    }
}

#[test]
fn a_constant_that_would_come_out_wrong_is_refused() {
    for (declarations, constant, cause) in [
        (
            "struct G { int* p; constexpr ~G() { ++*p; } };
             constexpr int g() { int n = 1; { G guard{&n}; } return n; }",
            "g()",
            "needs this much of `g`",
        ),
        (
            "constexpr int g(int n) { switch (n) { case 0: { case 1: return 5; } } return 7; }",
            "g(1)",
            "needs this much of `g`",
        ),
        ("alignas(64) extern int v;", "__alignof__(v)", "the alignment of an object"),
        ("struct S { alignas(8) char c; } s;", "__alignof__(s.c)", "the alignment of an object"),
    ] {
        let source = format!("{declarations} void f(char (&)[{constant}]);");
        let mangled = for_target(LINUX, &source);
        assert!(mangled.entities.iter().all(|entity| entity.name != "f"), "{source}");
        assert!(mangled.errors[0].message.contains(cause), "{source}: {}", mangled.errors[0]);
    }
}

#[test]
fn a_constant_that_is_not_understood_gives_no_symbol() {
    with_large_stack(|| {
        for function in [
            "constexpr int n() { int r 1; return r; }",
            "constexpr int n() { return 1 2; }",
            "constexpr int n() { int x = 1; UNKNOWN(x); return x; }",
            "constexpr int n() { int a[2] = {}; return a[2]; }",
            "constexpr int n() { while (true) {} }",
            "constexpr int n() { return n(); }",
        ] {
            let mangled = for_target(LINUX, &format!("{function} void f(char (&)[n()]);"));
            assert!(
                mangled.symbols().eq(["_Z1nv"]) && mangled.errors.len() == 1,
                "{function}: {mangled:?}"
            );
        }
    });
}

#[test]
fn declarations_around_a_broken_one_keep_their_symbols() {
    let mangled = for_target(LINUX, "void a(); void b(int +); void c();");
    assert!(mangled.symbols().eq(["_Z1av", "_Z1cv"]));
    assert_eq!(mangled.errors.len(), 1);
    assert!(for_target(LINUX, "void b(int +) {} void c() {}").symbols().eq(["_Z1cv"]));
}

#[test]
fn a_dependent_declaration_in_a_body_has_no_symbol() {
    assert!(
        for_target(LINUX, "template <class T> void f() { void g(T*); }")
            .symbols()
            .eq(["_Z1fIiEvv"])
    );
}

#[test]
fn a_broken_typedef_is_not_guessed_to_be_a_class() {
    assert_eq!(for_target(LINUX, "typedef int + Count; void f(Count);").entities, []);
}

#[test]
fn what_a_compiler_writes_in_a_way_not_known_here_is_refused() {
    for (compiler, source, cause) in [
        (
            "clang-22",
            "template <int*> struct P {}; extern int a[3]; void f(P<&a[1]>);",
            "part of an object",
        ),
        ("clang-22", "template <long double> struct L {}; void f(L<0.1L>);", "`long double`"),
        ("clang-22", "void f(_Imaginary float);", "`_Imaginary`"),
        ("clang-22", "void f(void (*)(int* __attribute__((noescape))));", "`noescape`"),
        ("clang-22", "__attribute__((cpu_specific(atom))) void f();", "`cpu_specific`"),
        (
            "gcc-16",
            "struct P { int x, y; }; template <P> struct A; void f(A<P{.y = 2}>*);",
            "designator",
        ),
    ] {
        let mut options = manglescope::Options::default();
        options.compiler = compiler.parse().unwrap();
        let mangled = manglescope::mangle(source, &options);
        assert!(mangled.entities.iter().all(|entity| entity.name != "f"), "{source}");
        assert!(mangled.errors[0].message.contains(cause), "{source}: {}", mangled.errors[0]);
    }
}

#[test]
fn a_guard_that_may_not_exist_has_a_note() {
    for (variable, is_guarded, is_doubtful) in [
        ("int n = next()", true, false),
        ("const std::atomic<int> n{0}", false, false),
        ("std::atomic<int> n{next()}", true, false),
        ("std::mt19937 n", true, false),
        ("std::normal_distribution<> n(0, 1)", true, false),
        ("int n = UNKNOWN", true, true),
        ("double n = std::numeric_limits<double>::max()", true, true),
    ] {
        for (target, guard) in [(LINUX, "_ZGV"), (WINDOWS, "?$TSS")] {
            let mangled =
                for_target(target, &format!("int next(); void f() {{ static {variable}; }}"));
            let has_guard = mangled.symbols().any(|symbol| symbol.starts_with(guard));
            let has_note = mangled.notes.iter().any(|note| note.message.contains("no guard"));
            assert_eq!((has_guard, has_note), (is_guarded, is_doubtful), "{variable} on {target}");
        }
    }
}

#[test]
fn a_variable_that_may_be_a_broken_function_has_a_note() {
    assert!(for_target(LINUX, "int f(&a, int b);").notes[0].message.contains("as a variable"));
    assert_eq!(for_target(LINUX, "int a; int* p(&a);").notes, []);
}
