//! The standard library and OpenCL's types, as declarations that our own parser reads.
//!
//! Each file is cut into sections at lines that start with `//:`, which list the names that the
//! section declares in `std` or, after `::`, globally. A section is read when one is first looked up.
//! Class keywords are those of the MSVC STL, since no other scheme records them.

mod kernels;
pub(crate) mod vectors;
pub(crate) mod vendors;

use std::fmt::Write;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::target::Habit;
use crate::{Language, Options, Stdlib};

const CXX: [&str; 8] = [
    include_str!("c.hpp"),
    include_str!("traits.hpp"),
    include_str!("utilities.hpp"),
    include_str!("functions.hpp"),
    include_str!("strings.hpp"),
    include_str!("containers.hpp"),
    include_str!("streams.hpp"),
    include_str!("system.hpp"),
];
const OPENCL: &str = include_str!("opencl.hpp");

const HEADERS: &str = "algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts condition_variable coroutine deque exception execution expected filesystem format forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept stdfloat stop_token streambuf string string_view syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector version";
const C_HEADERS: &str = "assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg stdbool stddef stdint stdio stdlib string time uchar wchar wctype";

const CXX_MACROS: &[&str] = &["__cplusplus 202002L", "NULL nullptr", "__decltype decltype"];

/// A part of the library that is read as one. Its number tells it from the others of its language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub number: usize,
    pub text: &'static str,
}

type Index = FxHashMap<&'static str, Section>;

static CXX_INDEX: LazyLock<Index> = LazyLock::new(|| index(&CXX));
static OPENCL_INDEX: LazyLock<Index> = LazyLock::new(|| index(&[OPENCL]));

fn index(files: &[&'static str]) -> Index {
    let sections = files
        .iter()
        .flat_map(|file| file.split("//:").skip(1))
        .filter_map(|section| section.split_once('\n'));
    sections
        .enumerate()
        .flat_map(|(number, (names, text))| {
            names.split_whitespace().map(move |name| (name, Section { number, text }))
        })
        .collect()
}

/// The text that declares a name.
pub(super) fn section(options: &Options, name: &str, in_std: bool) -> Option<Section> {
    if options.language.is_opencl() {
        // One section has every width of a vector.
        return OPENCL_INDEX
            .get(name)
            .or_else(|| {
                OPENCL_INDEX.get(name.trim_end_matches(|digit: char| digit.is_ascii_digit()))
            })
            .copied();
    }
    if in_std { CXX_INDEX.get(name) } else { CXX_INDEX.get(&*format!("::{name}")) }.copied()
}

pub(super) fn has_header(header: &str) -> bool {
    let is_c = |stem: Option<&str>| C_HEADERS.split(' ').any(|known| Some(known) == stem);
    let lists = [HEADERS, vectors::HEADERS, vendors::HEADERS];
    lists.iter().flat_map(|list| list.split(' ')).any(|known| known == header)
        || is_c(header.strip_suffix(".h"))
        || is_c(header.strip_prefix('c'))
}

/// The macros that every source starts with. Those with `$` serve the sections.
pub(super) fn prelude(options: &Options) -> String {
    let (stdlib, version) = (options.effective_stdlib(), options.compiler.version());
    let mut text = options.target.prelude(options.compiler);
    let mut define = |definition: &str| writeln!(text, "#define {definition}").unwrap_or_default();
    let definitions: &[&str] = match stdlib {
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
    };
    definitions.iter().for_each(|definition| define(definition));
    match options.language {
        Language::OpenCl => {
            ["__OPENCL_C_VERSION__ 200", "half __fp16"].into_iter().for_each(&mut define)
        }
        Language::OpenCl12 => {
            ["__OPENCL_C_VERSION__ 120", "half __fp16"].into_iter().for_each(&mut define)
        }
        _ => CXX_MACROS.iter().copied().for_each(&mut define),
    }
    if options.language.is_sycl() {
        define("SYCL_LANGUAGE_VERSION 202012");
    }
    if options.language == Language::SyclDevice {
        define("__SYCL_DEVICE_ONLY__ 1");
    }
    if !options.compiler.has(Habit::DefinesClangMacros) {
        define(&format!("__GNUC__ {version}"));
        if options.support(crate::target::ExtendedType::Float80).is_ok() {
            define("__float80 long double");
        }
    } else {
        define(&format!("__clang__ 1\n#define __clang_major__ {version}"));
        if !options.target.host().is_msvc() {
            define("__GNUC__ 4");
        }
    }
    if options.target.host().is_windows() {
        [
            "WINAPI __stdcall",
            "CALLBACK __stdcall",
            "APIENTRY __stdcall",
            "STDMETHODCALLTYPE __stdcall",
            "_cdecl __cdecl",
            "_stdcall __stdcall",
            "_fastcall __fastcall",
            "__interface struct __attribute__((interface))",
        ]
        .into_iter()
        .for_each(&mut define);
    }
    define(
        "$reversible using reverse_iterator = std::reverse_iterator<iterator>; using const_reverse_iterator = std::reverse_iterator<const_iterator>;",
    );
    [
        "__CHAR16_TYPE__ unsigned short",
        "__CHAR32_TYPE__ unsigned int",
        "__INT_MAX__ 2147483647",
        "__SHRT_MAX__ 32767",
        "__SCHAR_MAX__ 127",
        "__LONG_LONG_MAX__ 9223372036854775807LL",
    ]
    .into_iter()
    .for_each(&mut define);
    define(if options.target.size_of(manglescope_symbols::model::Builtin::Long) == 8 {
        "__LONG_MAX__ 9223372036854775807L"
    } else {
        "__LONG_MAX__ 2147483647L"
    });
    let most = |ty| u64::MAX >> (64 - 8 * options.target.size_of(ty));
    let (long, size) =
        (most(manglescope_symbols::model::Builtin::Long), most(options.target.size_type()));
    for (name, most) in [
        ("INT", u32::MAX.into()),
        ("LONG", long),
        ("LLONG", u64::MAX),
        ("INT32", u32::MAX.into()),
        ("INT64", u64::MAX),
        ("INTPTR", size),
    ] {
        define(&format!("${name}_MAX {}\n#define $U{name}_MAX {most}", most / 2));
    }
    define(&format!("$SIZE_MAX {size}\n#define $CHAR_BIT 8"));
    if options.support(crate::target::ExtendedType::Int128).is_ok() {
        define("__SIZEOF_INT128__ 16");
    }
    if !options.target.is_msvc() {
        ["__GXX_RTTI 1", "__EXCEPTIONS 1"].into_iter().for_each(&mut define);
    }
    kernels::macros(options.language).iter().for_each(|definition| define(definition));
    text + &crate::text::compiler_macros(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_declares_the_names_that_it_lists() {
        for stdlib in Stdlib::all() {
            let target =
                if stdlib == Stdlib::Msvc { "x86_64-pc-windows-msvc" } else { "x86_64-linux-gnu" };
            let mut options = Options::for_target(target).unwrap();
            options.stdlib = Some(stdlib);
            for key in
                CXX_INDEX.keys().filter(|name| !name.trim_start_matches(':').starts_with('_'))
            {
                let name =
                    if key.starts_with("::") { key.to_string() } else { format!("std::{key}") };
                let (sema, unit) = crate::parse::parse(
                    crate::parse::Text::new(
                        &format!("namespace probe {{ using {name}; }}"),
                        &Default::default(),
                    ),
                    &options,
                    &mut Default::default(),
                );
                assert_eq!(unit.errors, [], "{name} in {stdlib}");
                // Some C and Windows names exist only on their own system.
                let section = CXX_INDEX[*key].text;
                let anywhere = !(section.starts_with("#ifdef")
                    || key.starts_with("::") && section.contains("#if"));
                assert!(!anywhere || !sema.has_assumed(), "{name} in {stdlib}");
            }
        }
    }
}
