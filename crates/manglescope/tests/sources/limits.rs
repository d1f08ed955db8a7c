//! Sources at the limits work, and those past them are refused.

use manglescope::limits::{SOURCE_BYTES, SYMBOL_BYTES};

use crate::{LINUX, WINDOWS, for_target, symbols, with_large_stack};

/// What comes before, what opens and closes each level, what is innermost, and what comes after.
const NESTINGS: [[&str; 5]; 9] = [
    ["void f(int", "*", "", "", ");"],
    ["", "namespace a {", "}", "void f();", ""],
    ["void ", "a::", "", "f", "();"],
    ["template <class> struct A; void f(", "A<", ">", "int", ");"],
    ["void f(", "void (*)(", ")", "int", ");"],
    ["void f(char (&)[", "(", ")", "1", "]);"],
    ["void f(", "decltype(", "())", "int", ");"],
    ["template <class T> auto f(T t) -> decltype(", "!", "", "t", ");"],
    ["void f() {", "{", "}", "static int n;", "}"],
];

fn nested([before, open, close, inner, after]: [&str; 5], depth: usize) -> String {
    [before, &open.repeat(depth), inner, &close.repeat(depth), after].concat()
}

#[test]
fn five_hundred_levels_work() {
    with_large_stack(|| {
        for nesting in NESTINGS {
            assert!(!symbols(LINUX, &nested(nesting, 500)).is_empty(), "{nesting:?}");
        }
    });
}

#[test]
fn deeper_nesting_is_refused() {
    with_large_stack(|| {
        for nesting in NESTINGS {
            let errors = for_target(LINUX, &nested(nesting, 20_000)).errors;
            assert!(errors.iter().any(|error| error.message.contains("limit")), "{nesting:?}");
        }
    });
}

#[test]
fn endless_expansion_is_refused() {
    with_large_stack(|| {
        let doubling = |first: &str, line: fn(usize) -> String, last: &str| {
            first.to_owned() + &(1..60).map(line).collect::<String>() + last
        };
        for source in [
            "template <int N> void f() { f<N + 1>(); } template void f<0>();".into(),
            "template <int N> struct F { static const int v = F<N + 1>::v; }; void f(int (&)[F<0>::v]);".into(),
            "template <class, class> struct P; template <class T> void f() { f<P<T, T*>>(); } template void f<int>();".into(),
            doubling("#define A0 x\n", |n| format!("#define A{n} A{0} A{0}\n", n - 1), "A59"),
            " ".repeat(SOURCE_BYTES + 1),
        ] {
            for target in [LINUX, WINDOWS] {
                let errors = for_target(target, &source).errors;
                assert!(errors.iter().any(|error| error.message.contains("limit")), "{source:.80}");
            }
        }
    });
}

#[test]
fn nested_scopes_are_not_copied_without_end() {
    with_large_stack(|| {
        // Each qualified name opens the template's parameters again.
        let inner: String = (0..60).map(|n| format!("struct B{n};")).collect();
        let opened: String = (0..60).map(|n| format!("struct A::B{n} {{")).collect();
        let ends = "};".repeat(61);
        let source = format!(
            "struct A {{ {inner} }}; template <class> struct X {{ {opened} {ends} void f();"
        );
        assert!(for_target(LINUX, &source).symbols().eq(["_Z1fv"]));
    });
}

#[test]
fn a_local_that_is_declared_without_end_is_refused() {
    let source = format!("struct S {{}}; void f() {{ {} }}", "S s;".repeat(20_000));
    let errors = for_target(LINUX, &source).errors;
    assert!(errors.iter().any(|error| error.message.contains("looking up names")), "{errors:?}");
}

#[test]
fn proposed_arguments_that_lead_on_without_end_are_no_error() {
    for template in [
        "template <int N> void f() { f<N - 1>(); }",
        "template <class F> void f(F) { f([] {}); f([] {}); }",
    ] {
        let mangled = for_target(LINUX, &format!("{template} template <class T> void g(T);"));
        assert_eq!(mangled.errors, []);
        assert!(mangled.notes[0].message.contains("limit of 32"), "{:?}", mangled.notes);
        assert!(mangled.symbols().any(|symbol| symbol == "_Z1gIiEvT_"));
    }
}

#[test]
fn a_constructor_that_copies_its_argument_with_itself_is_refused() {
    with_large_stack(|| {
        let errors = for_target(LINUX, "struct A { A(A) {} }; void f(A a) { f(a); }").errors;
        assert!(errors[0].message.contains("take its own class by value"), "{errors:?}");
    });
}

#[test]
fn an_explicit_instantiation_with_no_name_leaves_the_rest_alone() {
    let mangled = for_target(LINUX, "struct A { void set(); template void; };");
    assert!(mangled.symbols().eq(["_ZN1A3setEv"]) && mangled.errors.len() == 1, "{mangled:?}");
}

#[test]
fn a_hashed_symbol_counts_in_full_towards_the_limit() {
    let name = "N".repeat(100_000);
    let functions: String = (0..200).map(|n| format!("void f{n}();")).collect();
    let errors = for_target(WINDOWS, &format!("namespace {name} {{ {functions} }}")).errors;
    assert!(errors[0].message.contains("bytes in all"));
}

#[test]
fn the_first_symbol_that_is_too_long_ends_the_work() {
    let name = "N".repeat(SYMBOL_BYTES + 1);
    let source = format!("namespace {name} {{ void f(int); void g(int); }}");
    assert_eq!(for_target(WINDOWS, &source).errors.len(), 1);
}

#[test]
fn a_megabyte_of_overloads_works() {
    let source: String = (0..32_000).map(|n| format!("struct S{n}; void f(S{n}*);\n")).collect();
    assert!(source.len() > 900_000);
    assert_eq!(symbols(LINUX, &source).len(), 32_000);
}

#[test]
fn large_ordinary_sources_stay_within_the_limit_of_steps() {
    with_large_stack(|| {
        let repeated =
            |count: usize, line: fn(usize) -> String| (1..count).map(line).collect::<String>();
        let printers = repeated(1500, |n| {
            format!(
                "struct S{n} {{ int n; }}; inline Out& operator<<(Out& o, const S{n}& s) {{ return o << s.n; }}\n"
            )
        });
        let bases =
            repeated(400, |n| format!("struct B{n} : B{} {{ virtual void f{n}(); }};\n", n - 1));
        let directives = repeated(1500, |n| {
            format!(
                "namespace n{n} {{ struct S; struct T{n}; }} using namespace n{n}; void f(T{n}*);\n"
            )
        });
        for (source, at_least) in [
            (format!("struct Out {{ Out& operator<<(int); }};{printers}"), 1500),
            (format!("struct B0 {{}};{bases}"), 399),
            (directives, 1499),
        ] {
            assert!(symbols(LINUX, &source).len() >= at_least, "{source:.80}");
        }
    });
}

#[test]
fn a_lambda_that_captures_its_own_kind_without_end_is_refused() {
    with_large_stack(|| {
        let errors =
            for_target(LINUX, "template <class T> void f(T t) { f([t] {}); } void g() { f(1); }")
                .errors;
        assert!(errors[0].message.contains("limit of 512"), "{errors:?}");
    });
}

#[test]
fn constants_that_are_defined_by_each_other_are_no_endless_work() {
    assert_eq!(symbols(WINDOWS, "extern const int a, b; const int a = b, b = a;")[0], "?a@@3HB");
}
