//! Numba's dialect of the Itanium scheme: Python names, escaped type names and no substitutions.

mod decode;
mod deflate;
pub mod escape;
pub mod flags;
mod python;
mod rules;
mod text;

pub(crate) use decode::annotate;
pub use decode::{Reading, is_numba, read};
pub(crate) use rules::rules;
pub use text::Piece;

/// Levels of types inside types. Each level reads its text again, so this is below C++'s limit.
pub const NESTING: usize = 64;

/// The types that have an Itanium code.
pub const SCALARS: [(&str, &str); 13] = [
    ("none", "v"),
    ("bool", "b"),
    ("int8", "a"),
    ("uint8", "h"),
    ("int16", "s"),
    ("uint16", "t"),
    ("int32", "i"),
    ("uint32", "j"),
    ("int64", "x"),
    ("uint64", "y"),
    ("float16", "Dh"),
    ("float32", "f"),
    ("float64", "d"),
];

/// The symbols that Numba makes beside a function's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapper {
    CPython,
    CFunc,
    Environment,
}

impl Wrapper {
    pub const ALL: [Self; 3] = [Self::CPython, Self::CFunc, Self::Environment];

    /// The value of `wrapper=` in a source.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::CPython => "cpython",
            Self::CFunc => "cfunc",
            Self::Environment => "env",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::CPython => "Python wrapper",
            Self::CFunc => "C wrapper",
            Self::Environment => "environment",
        }
    }

    /// What goes ahead of the function's dotted name.
    pub fn scopes(self) -> &'static str {
        match self {
            Self::CPython => "cpython.",
            Self::CFunc => "",
            Self::Environment => ".NumbaEnv.",
        }
    }
}

pub const CFUNC_PREFIX: &str = "cfunc.";

/// A release of Numba by its minor version: 60 is 0.60.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u8);

impl Release {
    pub const CURRENT: Self = Self(60);

    pub fn escape(self) -> char {
        if self.0 <= 54 { '$' } else { '_' }
    }

    /// Whether the uid is the end of the name, `foo$1`, and not a tag.
    pub fn has_uid_in_name(self) -> bool {
        self.0 <= 55
    }
}
