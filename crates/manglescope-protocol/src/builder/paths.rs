//! Where the parts of a sheet are.

use super::Path;

pub const ROOT: &[usize] = &[];
/// A declaration, a Numba signature, a lambda's parameters or a SYCL kernel's name.
pub const SUBJECT: &[usize] = &[0];
/// Of a declaration or a signature, as are the next two.
pub const NAME: &[usize] = &[0, 0];
pub const FUNCTION: &[usize] = &[0, 1];
pub const RESULT: &[usize] = &[0, 1, 0];
pub const HEAD: &[usize] = &[1];
const FIRST_SCOPE: usize = 2;

pub fn child(path: &[usize], index: usize) -> Path {
    [path, &[index]].concat()
}

/// The path of [`Parts::inner`](super::Parts::inner).
pub fn inner(path: &[usize]) -> Path {
    child(path, 0)
}

pub fn name_part(index: usize) -> Path {
    child(NAME, index)
}

pub fn is_name_part(path: &[usize]) -> bool {
    path.split_last().is_some_and(|(_, parent)| parent == NAME)
}

/// Whether a block is the subject's own, and not inside its name, its result or a parameter.
pub fn is_outermost(path: &[usize]) -> bool {
    path.len() <= FUNCTION.len()
}

/// Scopes count from the outermost.
pub fn scope(index: usize) -> Path {
    vec![FIRST_SCOPE + index]
}

pub fn head_of_scope(index: usize) -> Path {
    child(&scope(index), 0)
}

/// Which scope a block is, or is in the head of.
pub fn scope_index(path: &[usize]) -> Option<usize> {
    path.first()?.checked_sub(FIRST_SCOPE)
}
