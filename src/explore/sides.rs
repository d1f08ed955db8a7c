//! Which two ways of mangling stand side by side, for each language.

use manglescope_protocol::target::Compiler;
use manglescope_protocol::{Language, Options};

use super::analysis::Wanted;
use crate::state::Document;

/// The first has the document's own options.
pub fn sides(document: &Document) -> Vec<Wanted> {
    let (own, mut other) = (document.options.clone(), document.options.clone());
    let Options { language, compiler, .. } = own;
    let titles = match language {
        Language::Numba => return vec![("Numba", own)],
        Language::Sycl2020 => {
            other.language = Language::SyclHost;
            ["2020 scheme", "Today"]
        }
        Language::SyclHost => {
            other.language = Language::SyclDevice;
            ["Host", "Device"]
        }
        Language::SyclDevice => {
            other.language = Language::SyclHost;
            ["Device", "Host"]
        }
        _ if language.is_opencl() && compiler.is_khronos() => {
            other.compiler = Compiler::default();
            ["Khronos", "Clang"]
        }
        _ if language.is_opencl() => {
            other.compiler = Compiler::all().find(|other| other.is_khronos()).unwrap_or(compiler);
            ["Clang", "Khronos"]
        }
        _ => {
            // GCC has no MSVC target, and the library chosen for Itanium is not Windows' own.
            (other.target, other.stdlib) = (document.msvc_target, None);
            if compiler.is_gcc() {
                other.compiler = Compiler::default();
            }
            ["Itanium", "MSVC"]
        }
    };
    vec![(titles[0], own), (titles[1], other)]
}
