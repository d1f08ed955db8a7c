//! Compilers, and how their versions differ.

use std::fmt;
use std::str::FromStr;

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

/// Something that compilers write differently in Itanium symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// `Tn`, `Tt` and `Tp` before an argument that does not imply its parameter.
    DeclaresParameters,
    /// `TnT_` too, for a parameter such as `T N` whose type is dependent but has no `auto`.
    DeclaresDependentParameters,
    /// `Tk` for a constrained parameter, and `Q` for a requires-clause.
    ManglesConstraints,
    /// The class in the name of a constrained friend template.
    NamesClassOfFriend,
    /// `Ty` and the like for the explicit template parameters of a lambda.
    DeclaresLambdaParameters,
    /// `LDn0E` for a `nullptr` argument, in place of `LDnE`.
    ValuedNullptr,
    /// The variable before the `M` of a closure in its initializer takes a substitution slot.
    InitializerTakesSlot,

    /// The lambdas of a function are counted for each signature, and not all together.
    CountsLambdasBySignature,
    /// `$_0` for a closure or unnamed class that no other translation unit can see.
    DollarNames,
    /// An OpenCL kernel also has a `__clang_ocl_kern_imp_` function.
    KernelStubs,
    /// `L` before every function and variable of an anonymous namespace.
    MarksAnonymousMembers,
    /// Each function counts its own `$_` names.
    CountsDollarsByFunction,
    /// `so` around an array that is given to a pointer parameter.
    ShowsArrayDecay,
    /// On MSVC targets, `@` for a deduced result in place of `?A?<auto>@@`.
    OmitsDeducedResults,
    /// The `T::a` of `T::a::b` takes a substitution slot.
    SlotsDependentQualifiers,
    /// It shares that slot with the type `typename T::a`.
    SharesDependentQualifiers,
    /// `u11__alignof__` for GNU's `__alignof__`, in place of `at`.
    MarksPreferredAlignment,
    /// On MSVC targets, `$M` and a type before an integer or `nullptr` given to an `auto` parameter.
    TypesAutoIntegers,
    /// The same before a pointer.
    TypesAutoArguments,
    /// A lambda in a static data member's initializer is named after the member.
    NamesStaticMemberLambdas,
    /// A parameter such as `Row[N]` is a substitution only for an array that is spelled alike.
    RespellsDecayedArrays,
}

const NEVER: u8 = u8::MAX;

impl Habit {
    /// The first versions of Clang and of GCC that have the habit; 11 is the oldest measured.
    fn since(self) -> (u8, u8) {
        match self {
            Self::DeclaresParameters => (18, 14),
            Self::ManglesConstraints => (18, 14),
            Self::NamesClassOfFriend => (20, 14),
            Self::DeclaresLambdaParameters => (11, 13),
            Self::ValuedNullptr => (11, NEVER),
            Self::InitializerTakesSlot => (13, 13),
            Self::DeclaresDependentParameters => (18, NEVER),

            Self::CountsLambdasBySignature => (11, 13),
            Self::DollarNames => (11, NEVER),
            Self::KernelStubs => (21, NEVER),
            Self::MarksAnonymousMembers => (NEVER, 15),
            Self::CountsDollarsByFunction => (16, NEVER),
            Self::ShowsArrayDecay => (12, NEVER),
            Self::SlotsDependentQualifiers => (15, 11),
            Self::SharesDependentQualifiers => (22, 11),
            Self::MarksPreferredAlignment => (12, 11),
            Self::TypesAutoIntegers => (14, 11),
            Self::TypesAutoArguments => (19, 11),
            Self::NamesStaticMemberLambdas => (17, 15),
            Self::RespellsDecayedArrays => (22, NEVER),
            Self::OmitsDeducedResults => (20, 11),
        }
    }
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

    #[doc(hidden)]
    pub fn has(self, habit: Habit) -> bool {
        let (clang, gcc) = habit.since();
        self.version >= if self.is_gcc() { gcc } else { clang }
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
