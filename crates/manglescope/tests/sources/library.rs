//! Types of other systems' libraries. The symbols are Clang's, with the real headers.

use crate::{LINUX, WINDOWS, for_target, symbols};

#[test]
fn typedefs_are_those_of_each_system() {
    for (target, parameters, symbol) in [
        (
            LINUX,
            "std::char_traits<char16_t>::int_type, std::vector<bool>::const_reference",
            "_Z1ftb",
        ),
        (LINUX, "std::counting_semaphore<>*", "_Z1fPSt18counting_semaphoreILl2147483647EE"),
        ("wasm32", "time_t, off_t, clock_t", "_Z1fxxx"),
        ("x86_64-w64-mingw32", "mbstate_t, pid_t", "_Z1f9_Mbstatetx"),
        ("arm64-apple-macos", "pid_t, mode_t, pthread_t", "_Z1fitP17_opaque_pthread_t"),
        ("armv7-linux-androideabi", "pid_t, mode_t, socklen_t", "_Z1fiti"),
        (WINDOWS, "std::span<int>::iterator", "?f@@YAXU?$_Span_iterator@H@std@@@Z"),
        (
            WINDOWS,
            "std::string_view::iterator",
            "?f@@YAXV?$_String_view_iterator@U?$char_traits@D@std@@@std@@@Z",
        ),
        (
            WINDOWS,
            "std::pmr::unsynchronized_pool_resource",
            "?f@@YAXUunsynchronized_pool_resource@pmr@std@@@Z",
        ),
    ] {
        assert_eq!(symbols(target, &format!("void f({parameters});")), [symbol]);
    }
}

#[test]
fn an_unknown_member_of_a_library_class_is_not_guessed_at() {
    let mangled = for_target(LINUX, "void f(std::ctype<char>::mask);");
    assert_eq!(mangled.entities, []);
    assert!(mangled.errors[0].message.contains("not in the part of the library"));
}

#[test]
fn only_the_class_templates_of_these_names_are_abbreviated() {
    let source = "namespace std { int allocator; void basic_string(); }";
    assert_eq!(symbols(LINUX, source), ["_ZSt9allocator", "_ZSt12basic_stringv"]);
}
