//! The front end for C++, OpenCL C and SYCL.
//!
//! `text` makes tokens, `parse` declares what they say in `sema`, `emit` finds everything that has
//! a symbol, and `lower` turns each into the model that the encoders write.

mod body;
mod declaration;
mod emit;
mod failure;
#[allow(dead_code)]
mod form;
mod library;
mod lower;
mod mangled;
mod options;
mod parse;
mod sema;
pub mod target;
mod term;
mod text;
mod unit;

pub use mangled::{Assumption, Entity, Mangled, Note, Symbol};
pub use options::{Bf16, Language, Options, Stdlib, UnknownValue};
pub use text::{Class, is_keyword, is_type_keyword, pieces};
pub use text::{Highlight, highlight};

/// The symbols of a source.
pub fn mangle(source: &str, options: &Options) -> Mangled {
    let mut mangled = one_side(source, options);
    if options.language.is_sycl() {
        emit::compare_sides(&mut mangled, options, |other| one_side(source, other));
    }
    mangled
}

fn one_side(source: &str, options: &Options) -> Mangled {
    let (sema, unit) = parse::parse(source, options);
    let is_other_abi = |wanted| {
        matches!(
            (options.effective_stdlib(), wanted),
            (Stdlib::Libstdcxx, Stdlib::LibstdcxxOld) | (Stdlib::LibstdcxxOld, Stdlib::Libstdcxx)
        )
    };
    if unit.stdlib.is_some_and(is_other_abi) {
        let options = Options { stdlib: unit.stdlib, ..options.clone() };
        let (sema, unit) = parse::parse(source, &options);
        return emit::emit(sema, unit);
    }
    emit::emit(sema, unit)
}
