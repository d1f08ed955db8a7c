//! From source text to symbols.

use crate::{Language, Mangled, Options};

/// The symbols of a source, which may be a whole file or a fragment.
///
/// ```
/// let mangled = manglescope::mangle("void foo(__bf16 b) {}", &Default::default());
/// assert!(mangled.symbols().eq(["_Z3fooDF16b"]));
/// ```
pub fn mangle(source: &str, options: &Options) -> Mangled {
    match options.language {
        Language::Numba => crate::numba::mangle(source, options),
        _ => manglescope_frontend::mangle(source, options),
    }
}
