//! The macros that every source starts with. Each is given as what follows its `#define`, and those
//! with `$` serve the library's own sections.

use manglescope_symbols::model::Builtin;

use super::kernels;
use crate::target::{ExtendedType, Habit};
use crate::text::compiler_macros;
use crate::{Language, Options, Stdlib};

const EVERYWHERE: [&str; 8] = [
    "$reversible using reverse_iterator = std::reverse_iterator<iterator>; \
     using const_reverse_iterator = std::reverse_iterator<const_iterator>;",
    "$CHAR_BIT 8",
    "__CHAR16_TYPE__ unsigned short",
    "__CHAR32_TYPE__ unsigned int",
    "__INT_MAX__ 2147483647",
    "__SHRT_MAX__ 32767",
    "__SCHAR_MAX__ 127",
    "__LONG_LONG_MAX__ 9223372036854775807LL",
];

const WINDOWS: [&str; 8] = [
    "WINAPI __stdcall",
    "CALLBACK __stdcall",
    "APIENTRY __stdcall",
    "STDMETHODCALLTYPE __stdcall",
    "_cdecl __cdecl",
    "_stdcall __stdcall",
    "_fastcall __fastcall",
    "__interface struct __attribute__((interface))",
];

pub(crate) fn prelude(options: &Options) -> String {
    let mut text = options.target.prelude(options.compiler);
    let of_system: &[&str] = if options.target.host().is_windows() { &WINDOWS } else { &[] };
    let fixed = [
        of_library(options.effective_stdlib()),
        of_language(options.language),
        of_system,
        &EVERYWHERE,
    ];
    let computed =
        [of_compiler(options), limits(options), kernels::macros(options.language)].concat();
    for definition in fixed.concat().into_iter().chain(computed.iter().map(String::as_str)) {
        text.extend(["#define ", definition, "\n"]);
    }
    text + &compiler_macros(options)
}

fn of_library(stdlib: Stdlib) -> &'static [&'static str] {
    match stdlib {
        Stdlib::Libstdcxx => &[
            "$GNU 1",
            "$NEW_ABI 1",
            "__GLIBCXX__ 1",
            "_GLIBCXX_USE_CXX11_ABI 1",
            "$std namespace std",
            "$cxx11 namespace std::inline __cxx11",
        ],
        Stdlib::LibstdcxxOld => &[
            "$GNU 1",
            "__GLIBCXX__ 1",
            "_GLIBCXX_USE_CXX11_ABI 0",
            "$std namespace std",
            "$cxx11 $std",
        ],
        Stdlib::Libcxx => {
            &["$LLVM 1", "_LIBCPP_VERSION 220000", "$std namespace std::inline __1", "$cxx11 $std"]
        }
        Stdlib::Libcxx2 => &[
            "$LLVM 1",
            "_LIBCPP_VERSION 220000",
            "_LIBCPP_ABI_VERSION 2",
            "$std namespace std::inline __2",
            "$cxx11 $std",
        ],
        Stdlib::Ndk => &[
            "$LLVM 1",
            "_LIBCPP_VERSION 220000",
            "$std namespace std::inline __ndk1",
            "$cxx11 $std",
        ],
        _ => &["$MSVC 1", "_MSVC_STL_VERSION 143", "$std namespace std", "$cxx11 $std"],
    }
}

fn of_language(language: Language) -> &'static [&'static str] {
    match language {
        Language::OpenCl => &["__OPENCL_C_VERSION__ 200", "half __fp16"],
        Language::OpenCl12 => &["__OPENCL_C_VERSION__ 120", "half __fp16"],
        _ => &["__cplusplus 202002L", "NULL nullptr", "__decltype decltype"],
    }
}

fn of_compiler(options: &Options) -> Vec<String> {
    let is_clang = options.compiler.has(Habit::DefinesClangMacros);
    let has_type = |ty| options.support(ty).is_ok();
    let has_gnu_runtime = !options.target.is_msvc();
    let version = if is_clang { "__clang_major__" } else { "__GNUC__" };
    let mut definitions = vec![format!("{version} {}", options.compiler.version())];
    for (definition, applies) in [
        ("__clang__ 1", is_clang),
        ("__GNUC__ 4", is_clang && !options.target.host().is_msvc()),
        ("__float80 long double", !is_clang && has_type(ExtendedType::Float80)),
        ("__SIZEOF_INT128__ 16", has_type(ExtendedType::Int128)),
        ("__GXX_RTTI 1", has_gnu_runtime),
        ("__EXCEPTIONS 1", has_gnu_runtime),
        ("SYCL_LANGUAGE_VERSION 202012", options.language.is_sycl()),
        ("__SYCL_DEVICE_ONLY__ 1", options.language == Language::SyclDevice),
    ] {
        if applies {
            definitions.push(definition.into());
        }
    }
    definitions
}

/// The largest values of the integer types.
fn limits(options: &Options) -> Vec<String> {
    let most = |ty| u64::MAX >> (64 - 8 * options.target.size_of(ty));
    let (long, size) = (most(Builtin::Long), most(options.target.size_type()));
    let mut definitions = vec![format!("__LONG_MAX__ {}L", long / 2), format!("$SIZE_MAX {size}")];
    for (name, most) in [
        ("INT", u32::MAX.into()),
        ("LONG", long),
        ("LLONG", u64::MAX),
        ("INT32", u32::MAX.into()),
        ("INT64", u64::MAX),
        ("INTPTR", size),
    ] {
        definitions.push(format!("${name}_MAX {}", most / 2));
        definitions.push(format!("$U{name}_MAX {most}"));
    }
    definitions
}
