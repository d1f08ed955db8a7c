//! The parts that a demangled text can do without.

bitflags::bitflags! {
    /// What to leave out of a text. All but the last are llvm-undname's flags, for MSVC's symbols.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Omit: u8 {
        /// `public:` and the like.
        const ACCESS = 1;
        /// `__cdecl` and the like, except in a pointer to a function.
        const CALLING_CONVENTION = 2;
        /// `static`, `virtual` and `extern "C"`.
        const MEMBER_TYPE = 4;
        const RETURN_TYPE = 8;
        const VARIABLE_TYPE = 16;
        /// The hash that ends a Rust symbol or follows its crate.
        const RUST_HASH = 32;
    }
}
