//! The targets. `scripts/check_targets.py` compares this table with Clang.

use crate::{Builtin, Convention};

use super::{Platform, Target};
use crate::Stdlib;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    /// With glibc.
    Linux,
    Android,
    Apple,
    MinGw,
    Msvc,
    Emscripten,
    Wasi,
    /// Arm's embedded ABI, with newlib.
    BareMetal,
    /// WebAssembly, or a GPU.
    None,
}

impl System {
    pub fn is_operating_system(self) -> bool {
        matches!(self, Self::Linux | Self::Android | Self::Apple | Self::MinGw | Self::Msvc)
    }
}

/// What a processor decides, whatever the system.
#[derive(Debug)]
pub(super) struct Architecture {
    /// How a triple can begin. A final `*` stands for any version or profile.
    pub spellings: &'static [&'static str],
    pub pointer_bytes: u8,
    pub big_endian: bool,
    /// Defined as 1, unless followed by `=` and a value.
    pub macros: &'static str,
    /// Those that an attribute can select. The others are ignored.
    pub conventions: &'static [Convention],
    /// The qualifiers for global, constant, local, generic and private memory.
    pub opencl_spaces: [&'static str; 5],
    pub neon: Option<Neon>,
    /// What follows `declare` in LLVM IR, where vectors are passed as they are.
    pub ir_convention: Option<&'static str>,
    pub platform: Option<Platform>,
}

/// How Itanium names the vector types of `<arm_neon.h>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neon {
    /// `17__simd128_int32_t`
    Simd,
    /// `11__Int32x4_t`
    Aapcs64,
}

const NAMED_SPACES: [&str; 5] = ["CLglobal", "CLconstant", "CLlocal", "CLgeneric", "CLprivate"];
const SPIR_SPACES: [&str; 5] = ["AS1", "AS2", "AS3", "AS4", ""];

const fn architecture(
    spellings: &'static [&'static str],
    pointer_bytes: u8,
    macros: &'static str,
) -> Architecture {
    Architecture {
        spellings,
        pointer_bytes,
        big_endian: false,
        macros,
        conventions: &[],
        opencl_spaces: NAMED_SPACES,
        neon: None,
        ir_convention: None,
        platform: None,
    }
}

#[rustfmt::skip]
mod architectures {
    use super::Convention::*;
    use super::{Architecture, Neon, Platform, SPIR_SPACES, architecture};

    pub const X86_64: Architecture = Architecture {
        conventions: &[Vectorcall, Regcall, Swift, SwiftAsync, PreserveMost, PreserveNone, MsAbi, SysvAbi],
        ..architecture(&["x86_64", "x86_64h", "amd64", "x64"], 8, "__x86_64__ __x86_64 __amd64__ __amd64 __SSE__ __SSE2__")
    };
    pub const X86: Architecture = Architecture {
        conventions: &[Stdcall, Fastcall, Thiscall, Pascal, Vectorcall, Regcall, Swift, PreserveMost],
        ..architecture(&["i686", "i586", "i486", "i386", "x86"], 4, "__i386__ __i386")
    };
    pub const AARCH64: Architecture = Architecture {
        conventions: &[Swift, SwiftAsync, PreserveMost, PreserveNone, MsAbi],
        neon: Some(Neon::Aapcs64),
        ..architecture(&["aarch64", "arm64", "arm64e"], 8, "__aarch64__ __ARM_NEON __ARM_ARCH=8")
    };
    pub const ARM: Architecture = Architecture {
        conventions: &[Swift, SwiftAsync],
        neon: Some(Neon::Simd),
        ..architecture(&["arm", "armv7*", "thumbv7*"], 4, "__arm__ __ARM_EABI__ __ARM_ARCH=7")
    };
    pub const EMBEDDED_ARM: Architecture = Architecture {
        spellings: &["arm", "armv*", "thumb", "thumbv*"],
        macros: "__arm__ __ARM_EABI__",
        ..ARM
    };
    pub const RISCV64: Architecture = architecture(&["riscv64*"], 8, "__riscv __riscv_xlen=64");
    pub const LOONGARCH64: Architecture = architecture(&["loongarch64"], 8, "__loongarch__ __loongarch64");
    pub const POWER: Architecture = Architecture {
        conventions: &[Swift],
        ..architecture(&["powerpc64le", "ppc64le"], 8, "__powerpc__ __powerpc64__ __PPC__ __PPC64__")
    };
    pub const S390X: Architecture = Architecture {
        big_endian: true,
        conventions: &[Swift],
        ..architecture(&["s390x", "systemz"], 8, "__s390__ __s390x__")
    };
    pub const WASM32: Architecture = Architecture {
        conventions: &[Swift],
        ..architecture(&["wasm32"], 4, "__wasm__ __wasm32__")
    };
    pub const NVPTX64: Architecture = Architecture {
        opencl_spaces: ["AS1", "AS4", "AS3", "", ""],
        ir_convention: Some(""),
        platform: Some(Platform::Cuda),
        ..architecture(&["nvptx64"], 8, "__NVPTX__")
    };
    pub const AMDGCN: Architecture = Architecture {
        opencl_spaces: ["AS1", "AS4", "AS3", "", "AS5"],
        ir_convention: Some(""),
        platform: Some(Platform::Hip),
        ..architecture(&["amdgcn"], 8, "__AMDGCN__ __AMDGPU__")
    };
    pub const SPIR: Architecture = spir(&["spir"], 4, "__SPIR__ __SPIR32__");
    pub const SPIR64: Architecture = spir(&["spir64"], 8, "__SPIR__ __SPIR64__");
    pub const SPIRV32: Architecture = spir(&["spirv32", "spirv32v*"], 4, "__SPIRV__ __SPIRV32__");
    pub const SPIRV64: Architecture = spir(&["spirv64", "spirv64v*"], 8, "__SPIRV__ __SPIRV64__");

    const fn spir(spellings: &'static [&'static str], pointer_bytes: u8, macros: &'static str) -> Architecture {
        Architecture { opencl_spaces: SPIR_SPACES, ir_convention: Some(" spir_func"), ..architecture(spellings, pointer_bytes, macros) }
    }
}
use architectures::*;

const CHAR_LIST: &str = "typedef char* __builtin_va_list;";
const VOID_LIST: &str = "typedef void* __builtin_va_list;";
const X86_64_LIST: &str = "struct __va_list_tag { unsigned gp_offset, fp_offset; void *overflow_arg_area, *reg_save_area; }; typedef __va_list_tag __builtin_va_list[1];";
const S390X_LIST: &str = "struct __va_list_tag { long __gpr, __fpr; void *__overflow_arg_area, *__reg_save_area; }; typedef __va_list_tag __builtin_va_list[1];";
const AARCH64_LIST: &str = "namespace std { struct __va_list { void *__stack, *__gr_top, *__vr_top; int __gr_offs, __vr_offs; }; } typedef std::__va_list __builtin_va_list;";
const ARM_LIST: &str =
    "namespace std { struct __va_list { void* __ap; }; } typedef std::__va_list __builtin_va_list;";

/// What the system usually decides. A row of the table states only its exceptions.
const fn target(
    triple: &'static str,
    name: &'static str,
    architecture: &'static Architecture,
    system: System,
) -> Target {
    use Builtin::{Int, Long, LongLong, UnsignedInt, UnsignedShort};
    let wide = architecture.pointer_bytes == 8;
    let windows = matches!(system, System::MinGw | System::Msvc);
    let linux = matches!(system, System::Linux | System::Android);
    let long_is_wide = wide && !windows;
    let widest = if long_is_wide { Long } else { LongLong };
    Target {
        triple,
        name,
        architecture,
        system,
        macros: "",
        stdlib: match system {
            System::Linux | System::MinGw | System::BareMetal | System::None => Stdlib::Libstdcxx,
            System::Emscripten | System::Wasi => Stdlib::Libcxx2,
            System::Android => Stdlib::Ndk,
            System::Apple => Stdlib::Libcxx,
            System::Msvc => Stdlib::Msvc,
        },
        long_bytes: if long_is_wide { 8 } else { 4 },
        long_double_bytes: if wide && !matches!(system, System::Msvc | System::None) {
            16
        } else {
            8
        },
        largest_alignment: 16,
        signed_char: true,
        difference: if wide { widest } else { Int },
        int64: if linux { widest } else { LongLong },
        intmax: if matches!(system, System::None) { LongLong } else { widest },
        int_fast16_32: match system {
            System::Linux | System::Android => [if wide { Long } else { Int }; 2],
            System::Msvc | System::Emscripten => [Int; 2],
            _ => [Builtin::Short, Int],
        },
        wchar: if windows { UnsignedShort } else { Int },
        wint: if windows {
            UnsignedShort
        } else if linux {
            UnsignedInt
        } else {
            Int
        },
        va_list: CHAR_LIST,
        neon: architecture.neon,
        gcc_integers: &[],
        first_clang: 0,
        first_gcc: if matches!(system, System::Msvc) { None } else { Some(0) },
        host: None,
    }
}

const fn arm(
    triple: &'static str,
    name: &'static str,
    architecture: &'static Architecture,
    system: System,
) -> Target {
    let va_list = if architecture.pointer_bytes == 8 { AARCH64_LIST } else { ARM_LIST };
    Target {
        signed_char: false,
        wchar: Builtin::UnsignedInt,
        va_list,
        ..target(triple, name, architecture, system)
    }
}

const fn spir(
    triple: &'static str,
    name: &'static str,
    architecture: &'static Architecture,
) -> Target {
    let usual = target(triple, name, architecture, System::None);
    Target { long_bytes: 8, va_list: VOID_LIST, first_gcc: None, ..usual }
}

const fn wasm(triple: &'static str, name: &'static str, system: System) -> Target {
    Target {
        difference: Builtin::Long,
        long_double_bytes: 16,
        va_list: VOID_LIST,
        first_gcc: None,
        ..target(triple, name, &WASM32, system)
    }
}

/// So `void f(uint32_t)` is `_Z1fm` from GCC and `_Z1fj` from Clang, which do not link.
const NEWLIB_IN_GCC: &[(&str, Builtin)] = &[
    ("INT32", Builtin::Long),
    ("INT_LEAST32", Builtin::Long),
    ("INT_FAST8", Builtin::Int),
    ("INT_FAST16", Builtin::Int),
    ("WINT", Builtin::UnsignedInt),
];

#[rustfmt::skip]
pub(super) static TARGETS: [Target; 28] = [
    Target { va_list: X86_64_LIST, ..target("x86_64-linux-gnu", "x86-64 Linux", &X86_64, System::Linux) },
    Target { long_double_bytes: 12, largest_alignment: 4, ..target("i686-linux-gnu", "x86 Linux", &X86, System::Linux) },
    arm("aarch64-linux-gnu", "AArch64 Linux", &AARCH64, System::Linux),
    arm("armv7-linux-gnueabihf", "ARMv7 Linux", &ARM, System::Linux),
    Target { signed_char: false, va_list: VOID_LIST, ..target("riscv64-linux-gnu", "RISC-V Linux", &RISCV64, System::Linux) },
    Target { va_list: VOID_LIST, first_clang: 16, first_gcc: Some(12), ..target("loongarch64-linux-gnu", "LoongArch Linux", &LOONGARCH64, System::Linux) },
    Target { signed_char: false, ..target("powerpc64le-linux-gnu", "POWER Linux", &POWER, System::Linux) },
    Target { signed_char: false, largest_alignment: 8, va_list: S390X_LIST, ..target("s390x-linux-gnu", "IBM Z Linux", &S390X, System::Linux) },
    Target { long_double_bytes: 8, neon: Some(Neon::Simd), macros: "__arm64__", ..target("arm64-apple-macos", "Apple arm64", &AARCH64, System::Apple) },
    Target { va_list: X86_64_LIST, ..target("x86_64-apple-macos", "Apple x86-64", &X86_64, System::Apple) },
    arm("aarch64-linux-android", "Android AArch64", &AARCH64, System::Android),
    arm("armv7-linux-androideabi", "Android ARMv7", &ARM, System::Android),
    Target { va_list: X86_64_LIST, ..target("x86_64-linux-android", "Android x86-64", &X86_64, System::Android) },
    Target { macros: "_M_X64=100 _M_AMD64=100", ..target("x86_64-pc-windows-msvc", "Windows x64", &X86_64, System::Msvc) },
    Target { macros: "_M_IX86=600", ..target("i686-pc-windows-msvc", "Windows x86", &X86, System::Msvc) },
    Target { macros: "_M_ARM64", ..target("aarch64-pc-windows-msvc", "Windows ARM64", &AARCH64, System::Msvc) },
    Target { macros: "__MINGW64__", ..target("x86_64-w64-mingw32", "MinGW x64", &X86_64, System::MinGw) },
    Target { long_double_bytes: 12, macros: "_X86_", ..target("i686-w64-mingw32", "MinGW x86", &X86, System::MinGw) },
    Target { stdlib: Stdlib::Libcxx, ..wasm("wasm32-unknown-unknown", "WebAssembly", System::None) },
    Target { largest_alignment: 8, ..wasm("wasm32-unknown-emscripten", "Emscripten", System::Emscripten) },
    wasm("wasm32-wasi", "WASI", System::Wasi),
    Target { gcc_integers: NEWLIB_IN_GCC, ..arm("arm-none-eabi", "Arm bare metal", &EMBEDDED_ARM, System::BareMetal) },
    target("nvptx64-nvidia-cuda", "NVPTX", &NVPTX64, System::None),
    target("amdgcn-amd-amdhsa", "AMDGPU", &AMDGCN, System::None),
    spir("spir", "SPIR", &SPIR),
    spir("spir64", "SPIR64", &SPIR64),
    Target { first_clang: 14, ..spir("spirv32", "SPIR-V 32", &SPIRV32) },
    Target { first_clang: 14, ..spir("spirv64", "SPIR-V 64", &SPIRV64) },
];
