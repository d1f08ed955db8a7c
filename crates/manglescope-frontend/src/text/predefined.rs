//! Macros that headers test or use, beyond those of the target.

use std::fmt::Write;

use manglescope_symbols::model::Builtin;

use crate::Options;
use crate::library::is_listed;
use crate::target::Habit;

/// Those of the compiler.
pub(crate) fn compiler_macros(options: &Options) -> String {
    let target = options.target;
    let is_clang = options.compiler.has(Habit::DefinesClangMacros);
    let pointer = target.size_of(Builtin::Nullptr);
    let mut names = vec![
        "__FILE__ \"\"",
        "__STDC_HOSTED__ 1",
        "__STDCPP_THREADS__ 1",
        "__ATOMIC_RELAXED 0",
        "__ATOMIC_CONSUME 1",
        "__ATOMIC_ACQUIRE 2",
        "__ATOMIC_RELEASE 3",
        "__ATOMIC_ACQ_REL 4",
        "__ATOMIC_SEQ_CST 5",
    ];
    names.push(if pointer == 8 {
        "__STDCPP_DEFAULT_NEW_ALIGNMENT__ 16"
    } else {
        "__STDCPP_DEFAULT_NEW_ALIGNMENT__ 8"
    });
    if is_clang {
        names.extend(["__llvm__ 1", "__clang_minor__ 1", "__clang_patchlevel__ 0"]);
    }
    if target.is_msvc() {
        names.extend([
            "_MSC_FULL_VER 193300000",
            "_MSVC_LANG 202002L",
            "_CPPRTTI 1",
            "_CPPUNWIND 1",
        ]);
    } else {
        names.extend([
            "__STDC__ 1",
            "__GNUG__ __GNUC__",
            "__GXX_EXPERIMENTAL_CXX0X__ 1",
            "__GXX_WEAK__ 1",
        ]);
        names.extend(if is_clang {
            ["__GNUC_MINOR__ 2", "__GNUC_PATCHLEVEL__ 1", "__GXX_ABI_VERSION 1002"]
        } else {
            ["__GNUC_MINOR__ 1", "__GNUC_PATCHLEVEL__ 0", "__GXX_ABI_VERSION (1005 + __GNUC__)"]
        });
    }
    let mut text = names.iter().fold(String::new(), |text, name| text + "#define " + name + "\n");
    // As with `-fPIC`, which a shared library is built with.
    text += "#if defined __ELF__ || defined __APPLE__ || defined _WIN64\n#define __PIC__ 2\n#define __pic__ 2\n#endif\n";
    text + "#ifdef __linux__\n#define _GNU_SOURCE 1\n#endif\n"
}

/// The macros that come with standard headers, after those headers. The first come with any.
const OF_HEADERS: [(&str, &str); 8] = [
    (
        "",
        "#ifdef __gnu_linux__
         #define __GLIBC__ 2
         #define __GLIBC_MINOR__ 36
         #define __GLIBC_PREREQ(major, minor) ((major) * 100 + (minor) <= 236)
         #define __WORDSIZE (8 * __SIZEOF_POINTER__)
         #endif
         #if $GNU && !defined __clang__
         #define _GLIBCXX_RELEASE __GNUC__
         #endif",
    ),
    (
        "endian.h sys/types.h",
        "#define __LITTLE_ENDIAN 1234
         #define __BIG_ENDIAN 4321
         #define __BYTE_ORDER __BYTE_ORDER__",
    ),
    (
        "climits limits.h",
        "#if defined __linux__ || defined __APPLE__
         #define NAME_MAX 255
         #endif
         #ifdef __linux__
         #define PATH_MAX 4096
         #elif defined __APPLE__
         #define PATH_MAX 1024
         #endif",
    ),
    // The condition is used, but no constant depends on its value.
    (
        "cassert assert.h",
        "#ifdef NDEBUG
         #define assert(...) static_cast<void>(0)
         #else
         #define assert(...) static_cast<void>(true || bool(__VA_ARGS__))
         #endif",
    ),
    (
        "cstdio stdio.h",
        "#define EOF (-1)\n#define SEEK_SET 0\n#define SEEK_CUR 1\n#define SEEK_END 2",
    ),
    ("cstdlib stdlib.h", "#define EXIT_SUCCESS 0\n#define EXIT_FAILURE 1"),
    (
        "cfloat float.h",
        "#define FLT_DIG 6\n#define DBL_DIG 15\n#define FLT_MANT_DIG 24\n#define DBL_MANT_DIG 53",
    ),
    (
        "atomic",
        "#define ATOMIC_BOOL_LOCK_FREE 2
         #define ATOMIC_CHAR_LOCK_FREE 2
         #define ATOMIC_SHORT_LOCK_FREE 2
         #define ATOMIC_INT_LOCK_FREE 2
         #define ATOMIC_LONG_LOCK_FREE 2
         #define ATOMIC_LLONG_LOCK_FREE 2
         #define ATOMIC_POINTER_LOCK_FREE 2",
    ),
];

/// Those of a standard header. The first that a source includes brings those that all have.
pub(super) fn header_macros(header: &str, is_first: bool) -> String {
    let mut text = String::new();
    for (headers, macros) in OF_HEADERS {
        if headers.is_empty() && is_first || is_listed(headers, header) {
            let _ = writeln!(text, "{macros}");
        }
    }
    if is_first {
        let _ = writeln!(
            text,
            "#if defined __LP64__ && !defined __APPLE__\n#define $wide(value) value##L"
        );
        let _ = writeln!(text, "#else\n#define $wide(value) value##LL\n#endif");
        for (name, value) in
            [("8", "value"), ("16", "value"), ("32", "value"), ("64", "$wide(value)")]
        {
            let unsigned = if matches!(name, "32" | "64") {
                value.replace("value", "value##U")
            } else {
                value.into()
            };
            let _ = writeln!(
                text,
                "#define INT{name}_C(value) {value}\n#define UINT{name}_C(value) {unsigned}"
            );
        }
    }
    text
}
