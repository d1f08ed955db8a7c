//! Symbols inside the longer names that compilers for GPUs make of them.

use std::ops::Range;

/// Where the Itanium symbol inside a word may be.
///
/// | Word | What it names |
/// |---|---|
/// | `__device_stub__Z1kv` | nvcc's host function that launches the kernel |
/// | `__nv_static_25__FILE__Z1kv` | nvcc's name for a `static` kernel that other files may need |
/// | `_Z1ki_param_0` | a parameter in PTX |
/// | `__omp_offloading_DEVICE_FILE__Z1fv_l12` | the OpenMP target region on line 12 of `f` |
pub(super) fn symbol_in(word: &[u8]) -> Option<Range<usize>> {
    let is_region = word.starts_with(b"__omp_offloading_");
    let has_prefix =
        is_region || word.starts_with(b"__device_stub_") || word.starts_with(b"__nv_static_");
    let start = if has_prefix { word.windows(3).position(|bytes| bytes == b"__Z")? + 1 } else { 0 };
    if !word[start..].starts_with(b"_Z") {
        return None;
    }
    let last_before_digit = |mark: &[u8]| {
        let is_numbered =
            |bytes: &[u8]| bytes.starts_with(mark) && bytes[mark.len()].is_ascii_digit();
        word.windows(mark.len() + 1).rposition(is_numbered).filter(|&at| at > start)
    };
    let end = last_before_digit(if is_region { b"_l" } else { b"_param_" });
    (has_prefix || end.is_some()).then_some(start..end.unwrap_or(word.len()))
}
