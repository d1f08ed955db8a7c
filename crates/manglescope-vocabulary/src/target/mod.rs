//! Targets and compilers as data. The rest of the engine asks named questions and never looks at
//! a triple.

mod compiler;
mod device;
mod habit;
mod layout;
mod measured;
mod prelude;
mod support;
mod table;
mod triple;

use std::fmt;

pub use compiler::Compiler;
pub use device::{Platform, Side};
pub use habit::Habit;
pub use measured::{ExtendedType, Measurement, Support, Usage};
pub use support::{Probe, Spelling};
pub use table::Neon;
use table::{Architecture, System, TARGETS};

use crate::Stdlib;
use crate::{Builtin, Convention};

/// A processor and system that symbols are made for.
#[derive(Debug)]
pub struct Target {
    triple: &'static str,
    name: &'static str,
    architecture: &'static Architecture,
    system: System,
    /// Those that neither the architecture nor the system implies.
    macros: &'static str,
    stdlib: Stdlib,
    long_bytes: u8,
    long_double_bytes: u8,
    largest_alignment: u8,
    signed_char: bool,
    difference: Builtin,
    int64: Builtin,
    intmax: Builtin,
    /// As the C library has them, which is not always as Clang predefines them.
    int_fast16_32: [Builtin; 2],
    wchar: Builtin,
    wint: Builtin,
    va_list: &'static str,
    neon: Option<Neon>,
    /// The typedefs of `<stdint.h>` that GCC has in place of those above, such as `INT32`.
    gcc_integers: &'static [(&'static str, Builtin)],
    /// The first Clang and GCC that compile for it, if any GCC does.
    first_clang: u8,
    first_gcc: Option<u8>,
    /// The target that this is the device of. Such a target is not in the table.
    host: Option<&'static Target>,
}

/// An address space of OpenCL C. Each target has its own spelling for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpenClSpace {
    Global,
    Constant,
    Local,
    Generic,
    Private,
}

impl OpenClSpace {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Global, Self::Constant, Self::Local, Self::Generic, Self::Private].into_iter()
    }

    pub fn keyword(self) -> &'static str {
        ["__global", "__constant", "__local", "__generic", "__private"][self as usize]
    }
}

impl Target {
    /// Every target, the default first.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        TARGETS.iter()
    }

    /// The triple in the spelling that the command lists.
    pub fn triple(&self) -> &'static str {
        self.triple
    }

    /// The name for people, such as "x86-64 Linux".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether symbols follow MSVC's scheme and not Itanium's.
    pub fn is_msvc(&self) -> bool {
        self.system == System::Msvc
    }

    /// The standard library that the platform ships.
    pub fn default_stdlib(&self) -> Stdlib {
        self.stdlib
    }

    /// Whether a compiler makes code for this target.
    pub fn has_compiler(&self, compiler: Compiler) -> bool {
        let first = if compiler.is_gcc() { self.first_gcc } else { Some(self.first_clang) };
        first.is_some_and(|first| compiler.version() >= first)
    }

    /// Whether code for the two could be in one program, were their systems alike.
    pub fn shares_processor_with(&self, other: &Self) -> bool {
        self.architecture.spellings == other.architecture.spellings
    }

    pub fn is_windows(&self) -> bool {
        matches!(self.system, System::Msvc | System::MinGw)
    }

    /// Whether a function's versions for processors have x86's suffixes, such as `.avx2`.
    pub fn has_x86_versions(&self) -> bool {
        self.architecture.conventions.contains(&Convention::Vectorcall)
    }

    /// Whether the loader can pick among versions of a function: ELF's `STT_GNU_IFUNC`.
    pub fn has_indirect_functions(&self) -> bool {
        !self.is_windows()
    }

    /// Whether `int main(int, char**)` is `__main_argc_argv`. WebAssembly checks the type of each call,
    /// so its two forms of `main` cannot share a name.
    pub fn renames_main_with_parameters(&self) -> bool {
        self.architecture.spellings == ["wasm32"]
    }

    fn is_x86_windows(&self) -> bool {
        self.is_windows() && self.architecture.conventions.contains(&Convention::Stdcall)
    }

    /// That of `__null`: the first integer type as wide as a pointer.
    pub fn null_type(&self) -> Builtin {
        let is_as_wide = |&ty: &Builtin| self.size_of(ty) == self.size_of(Builtin::Nullptr);
        [Builtin::Int, Builtin::Long].into_iter().find(is_as_wide).unwrap_or(Builtin::LongLong)
    }

    pub fn size_type(&self) -> Builtin {
        match self.difference {
            Builtin::Int => Builtin::UnsignedInt,
            Builtin::Long => Builtin::UnsignedLong,
            _ => Builtin::UnsignedLongLong,
        }
    }

    pub fn difference_type(&self) -> Builtin {
        self.difference
    }

    /// In bytes. `Nullptr` stands for any pointer.
    pub fn size_of(&self, builtin: Builtin) -> u64 {
        use Builtin::*;
        match builtin {
            Void | Auto | DecltypeAuto | Bool | Char | SignedChar | UnsignedChar | Char8 => 1,
            Short | UnsignedShort | Char16 | Half | Float16 | BFloat16 => 2,
            Int | UnsignedInt | Char32 | Float | Float32 | Decimal32 => 4,
            LongLong | UnsignedLongLong | Double | Float64 | Float32x | Decimal64 => 8,
            Int128 | UnsignedInt128 | GnuFloat128 | Float128 | Float128x | Decimal128 => 16,
            Long | UnsignedLong => self.long_bytes.into(),
            LongDouble | Float64x => self.long_double_bytes.into(),
            WChar => self.size_of(self.wchar),
            Nullptr => self.host().architecture.pointer_bytes.into(),
        }
    }

    pub fn alignment_of(&self, builtin: Builtin) -> u64 {
        let natural = 1 << self.size_of(builtin).trailing_zeros();
        // The i386 ABI caps its own types at four bytes, but not the quadruple ones added later.
        if natural == 16 && self.largest_alignment == 4 {
            natural
        } else {
            natural.min(self.largest_alignment.into())
        }
    }

    pub fn is_signed(&self, builtin: Builtin) -> bool {
        use Builtin::*;
        match builtin {
            Char => self.signed_char,
            WChar => self.is_signed(self.wchar),
            Bool | UnsignedChar | UnsignedShort | UnsignedInt | UnsignedLong | UnsignedLongLong
            | UnsignedInt128 | Char8 | Char16 | Char32 => false,
            _ => true,
        }
    }

    /// The convention in effect for a function. `member` is whether it has a `this`.
    pub fn convention(
        &self,
        written: Option<Convention>,
        member: bool,
        variadic: bool,
    ) -> Convention {
        use Convention::*;
        let native = if self.is_windows() { MsAbi } else { SysvAbi };
        match written {
            // The callee cannot pop arguments that it cannot count.
            None | Some(Stdcall | Fastcall | Thiscall | Pascal | Vectorcall | Regcall)
                if variadic =>
            {
                Cdecl
            }
            Some(Cdecl) => Cdecl,
            Some(written)
                if written != native && self.architecture.conventions.contains(&written) =>
            {
                written
            }
            _ if member && self.is_x86_windows() => Thiscall,
            _ => Cdecl,
        }
    }

    /// The Itanium vendor qualifier that shows an effective convention in a function type.
    pub fn convention_qualifier(&self, convention: Convention) -> Option<&'static str> {
        Some(match convention {
            Convention::Stdcall => "stdcall",
            Convention::Fastcall => "fastcall",
            Convention::MsAbi => "ms_abi",
            Convention::SysvAbi => "sysv_abi",
            Convention::Swift => "swiftcall",
            Convention::SwiftAsync => "swiftasynccall",
            _ => return None,
        })
    }

    /// What Windows puts around a C or Itanium name for its effective convention: `_f@4`, `@f@4` or
    /// `f@@4`. `parameter_sizes` includes `this`, and each is rounded up to a stack slot.
    pub fn decorate(
        &self,
        name: &str,
        convention: Convention,
        parameter_sizes: &[u64],
    ) -> Option<String> {
        let (before, after) = match convention {
            Convention::Stdcall => ("_", "@"),
            Convention::Fastcall => ("@", "@"),
            Convention::Vectorcall => ("", "@@"),
            _ => return None,
        };
        let slot = self.size_of(Builtin::Nullptr);
        let bytes = parameter_sizes
            .iter()
            .fold(0u64, |sum, size| sum.saturating_add(size.div_ceil(slot).saturating_mul(slot)));
        self.is_windows().then(|| format!("{before}{name}{after}{bytes}"))
    }

    pub fn ir_convention(&self) -> Option<&'static str> {
        self.architecture.ir_convention
    }

    pub fn neon(&self) -> Option<Neon> {
        self.neon
    }

    /// The number of an address space in LLVM IR. A target that spells it by name has only 0.
    pub fn opencl_address_space(&self, space: OpenClSpace) -> u32 {
        let number = self.opencl_qualifier(space).and_then(|own| own.strip_prefix("AS"));
        number.and_then(|number| number.parse().ok()).unwrap_or(0)
    }

    /// The Itanium vendor qualifier of an address space, such as `AS1`, unless it has no spelling.
    pub fn opencl_qualifier(&self, space: OpenClSpace) -> Option<&'static str> {
        Some(self.architecture.opencl_spaces[space as usize])
            .filter(|spelling| !spelling.is_empty())
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        self.triple == other.triple && self.host == other.host
    }
}

impl Eq for Target {}

impl Default for &'static Target {
    fn default() -> Self {
        &TARGETS[0]
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.triple)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(triple: &str) -> &'static Target {
        Target::find(triple).unwrap()
    }

    #[test]
    fn sizes_and_alignments_follow_the_abi() {
        let layout = |triple, builtin| {
            (target(triple).size_of(builtin), target(triple).alignment_of(builtin))
        };
        assert_eq!(layout("i686-linux-gnu", Builtin::LongLong), (8, 4));
        assert_eq!(layout("i686-linux-gnu", Builtin::GnuFloat128), (16, 16));
        assert_eq!(layout("i686-w64-mingw32", Builtin::LongDouble), (12, 4));
        assert_eq!(layout("i686-pc-windows-msvc", Builtin::Double), (8, 8));
        assert_eq!(layout("s390x-linux-gnu", Builtin::LongDouble), (16, 8));
        assert_eq!(layout("x86_64-pc-windows-msvc", Builtin::Long), (4, 4));
        assert_eq!(layout("spir", Builtin::Long), (8, 8));
    }

    #[test]
    fn an_ignored_convention_gives_the_default() {
        use Convention::*;
        let (x86, x64) = (target("i686-pc-windows-msvc"), target("x86_64-pc-windows-msvc"));
        assert_eq!(x86.convention(None, true, false), Thiscall);
        assert_eq!(x86.convention(None, true, true), Cdecl);
        assert_eq!(x86.convention(Some(Stdcall), false, false), Stdcall);
        assert_eq!(x86.convention(Some(Stdcall), false, true), Cdecl);
        assert_eq!(x64.convention(Some(Stdcall), true, false), Cdecl);
        assert_eq!(x64.convention(Some(MsAbi), false, false), Cdecl);
        assert_eq!(target("x86_64-linux-gnu").convention(Some(MsAbi), false, false), MsAbi);
    }

    #[test]
    fn only_windows_decorates_names() {
        let decorated = |triple, convention| target(triple).decorate("f", convention, &[1, 8]);
        assert_eq!(decorated("i686-w64-mingw32", Convention::Stdcall).unwrap(), "_f@12");
        assert_eq!(decorated("x86_64-pc-windows-msvc", Convention::Vectorcall).unwrap(), "f@@16");
        assert_eq!(decorated("i686-linux-gnu", Convention::Stdcall), None);
    }
}
