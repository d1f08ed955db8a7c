//! From source text to symbols.

mod compilers;
mod conversion;
mod dialects;
mod editing;
mod fragments;
mod headers;
mod kernels;
mod layout;
mod library;
mod limits;
mod opening;
mod pasted;
mod reading;
mod refusals;
mod vectors;

use manglescope::{Mangled, Options, mangle};

const LINUX: &str = "x86_64-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";

fn for_target(target: &str, source: &str) -> Mangled {
    mangle(source, &Options::for_target(target).unwrap())
}

/// The symbols of a source that has no error.
#[track_caller]
fn symbols(target: &str, source: &str) -> Vec<String> {
    let mangled = for_target(target, source);
    assert_eq!(mangled.errors, [], "{source:.200}");
    mangled.symbols().map(str::to_owned).collect()
}

/// An unoptimized build takes many times the stack of a release.
fn with_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}
