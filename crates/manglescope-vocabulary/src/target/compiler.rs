//! Compilers and their versions.

use std::fmt;
use std::str::FromStr;

use super::Habit;
use crate::UnknownValue;

/// A compiler and its major version: `clang-11` to `clang-23`, `gcc-11` to `gcc-16`, or `khronos`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Compiler {
    family: Family,
    version: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Family {
    Clang,
    Gcc,
    /// The mangler of the SPIR-V translator. Where it has no rule of its own, it follows Clang.
    Khronos,
}

impl Compiler {
    const KHRONOS: Self = Self { family: Family::Khronos, version: 22 };

    pub const fn clang(version: u8) -> Self {
        Self { family: Family::Clang, version }
    }

    pub const fn gcc(version: u8) -> Self {
        Self { family: Family::Gcc, version }
    }

    /// Every compiler: Clang, then GCC, oldest first, then the Khronos translator.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (11..=23).map(Self::clang).chain((11..=16).map(Self::gcc)).chain([Self::KHRONOS])
    }

    /// The name for people, such as "Clang 22".
    pub fn name(self) -> String {
        match self.family {
            Family::Clang => format!("Clang {}", self.version),
            Family::Gcc => format!("GCC {}", self.version),
            Family::Khronos => "Khronos translator".to_owned(),
        }
    }

    /// The major version.
    pub fn version(self) -> u8 {
        self.version
    }

    /// Whether this is a version of GCC.
    pub fn is_gcc(self) -> bool {
        self.family == Family::Gcc
    }

    /// Whether this is the Khronos SPIR-V translator.
    pub fn is_khronos(self) -> bool {
        self.family == Family::Khronos
    }

    pub fn has(self, habit: Habit) -> bool {
        let versions = match self.family {
            Family::Clang | Family::Khronos => habit.in_clang(),
            Family::Gcc => habit.in_gcc(),
        };
        versions.contains(&self.version)
    }

    /// The compiler that reads the source.
    pub fn front_end(self) -> Self {
        if self.is_khronos() { Self::clang(self.version) } else { self }
    }
}

impl Default for Compiler {
    fn default() -> Self {
        Self::clang(22)
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.family {
            Family::Clang => write!(formatter, "clang-{}", self.version),
            Family::Gcc => write!(formatter, "gcc-{}", self.version),
            Family::Khronos => formatter.write_str("khronos"),
        }
    }
}

impl FromStr for Compiler {
    type Err = UnknownValue;

    fn from_str(text: &str) -> Result<Self, UnknownValue> {
        Self::all()
            .find(|compiler| compiler.to_string() == text)
            .ok_or_else(|| UnknownValue::new("compiler", text, Self::all()))
    }
}
