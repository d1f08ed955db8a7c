//! Which two ways of mangling stand side by side, for each language.

use manglescope_protocol::target::{Compiler, Platform, Side};
use manglescope_protocol::{Language, Options};

use super::analysis::Wanted;
use crate::state::Document;

/// Which of CUDA and HIP the input is, by choice or by its looks.
pub fn platform(document: &Document) -> Option<Platform> {
    let chosen = document.options.language.platform();
    chosen.or_else(|| Platform::of_source(&document.input, &document.options))
}

fn host_and_device(options: &Options, platform: Platform) -> Vec<Wanted> {
    let host = if options.target.can_host() { options.target } else { Default::default() };
    let mut sides = [Side::Host, Side::Device].map(|side| {
        let language = Language::for_gpu(platform, side);
        (language.name(), options.on_target(host).in_language(language))
    });
    if options.language.side() == Some(Side::Device) || options.target.platform().is_some() {
        sides.reverse();
    }
    sides.into()
}

/// The first has the document's own options.
pub fn sides(document: &Document) -> Vec<Wanted> {
    if let Some(platform) = platform(document) {
        return host_and_device(&document.options, platform);
    }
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
            if !other.target.has_compiler(compiler) {
                other.compiler = Compiler::default();
            }
            ["Itanium", "MSVC"]
        }
    };
    vec![(titles[0], own), (titles[1], other)]
}
