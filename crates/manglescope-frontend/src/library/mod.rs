//! The standard library and OpenCL's types, as declarations that our own parser reads.
//!
//! Each file is cut into sections at lines that start with `//:`, which list the names that the
//! section declares in `std` or, after `::`, globally. A section is read when one is first looked up.
//! Class keywords are those of the MSVC STL, since no other scheme records them.

mod kernels;
mod prelude;
pub(crate) mod vectors;
pub(crate) mod vendors;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;

pub(super) use prelude::prelude;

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
    let mut index = Index::default();
    let mut number = 0;
    for file in files {
        for section in file.split("//:").skip(1) {
            let Some((names, text)) = section.split_once('\n') else { continue };
            for name in names.split_whitespace() {
                index.insert(name, Section { number, text });
            }
            number += 1;
        }
    }
    index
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

/// Whether a word is in a list that has a space between each two.
pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether the C++ library spells a word anywhere.
pub(super) fn has_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        CXX.iter().flat_map(|file| file.split(is_gap)).collect()
    });
    WORDS.contains(word)
}

pub(super) fn has_header(header: &str) -> bool {
    let is_c = |stem: Option<&str>| stem.is_some_and(|stem| is_listed(C_HEADERS, stem));
    [HEADERS, vectors::HEADERS, vendors::HEADERS].iter().any(|list| is_listed(list, header))
        || is_c(header.strip_suffix(".h"))
        || is_c(header.strip_prefix('c'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stdlib;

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
