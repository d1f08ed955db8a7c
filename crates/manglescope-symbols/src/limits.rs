//! Input past these limits is refused, so that nothing hangs or overflows the stack.

/// Bytes of source text.
pub const SOURCE_BYTES: usize = 4 << 20;
/// Bytes of included files, counted each time that one is read, or of preprocessed output.
pub const HEADER_BYTES: usize = 64 << 20;
/// Files that include each other.
pub const INCLUDE_DEPTH: usize = 200;
/// Bytes of one symbol, read or written.
pub const SYMBOL_BYTES: usize = 2 << 20;
/// Levels of nesting in a type, a name, an expression or a block.
pub const NESTING: usize = 512;
/// Types and expressions within each other in an Itanium symbol, where `const*`, a function pointer
/// and a variadic template each make two of one level.
pub(crate) const DESCENTS: usize = 2 * NESTING + 8;
/// Nodes within each other, for what walks the model. A browser gives WebAssembly about 1 MB of
/// call stack, whatever the module asks for, and this uses most of it.
pub(crate) const MODEL_DEPTH: usize = 3 * NESTING + 16;
/// Bytes of one demangled name, or of all the symbols of one source. Both can grow exponentially.
pub const OUTPUT_BYTES: usize = 16 << 20;
/// Tokens that macros may produce from one source.
pub const MACRO_TOKENS: usize = 2_000_000;
/// Steps of lookup, overload resolution, substitution, evaluation and mangling for one source.
pub const STEPS: usize = 3_000_000;
/// What each byte of the source adds to that.
pub const STEPS_PER_BYTE: usize = 16;
/// Base subobjects of one class, for its size and its thunks.
pub const SUBOBJECTS: usize = 4_096;
/// Calls within calls in one constant expression.
pub const CONSTANT_CALLS: usize = 200;

/// The bytes that a source may have, by how it starts. Preprocessed output has its headers in it.
pub fn of_source(start: &[u8]) -> usize {
    let markers: [&[u8]; 3] = [b"# 0 \"", b"# 1 \"", b"#line 1 \""];
    if markers.iter().any(|marker| start.starts_with(marker)) { HEADER_BYTES } else { SOURCE_BYTES }
}
