//! What a symbol depends on besides its source.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::target::{Compiler, Platform, Side, Target};

/// The target, compiler, library and language to mangle for.
///
/// The default is C++ for x86-64 Linux, as Clang 22 writes it.
///
/// ```
/// # use manglescope_vocabulary as manglescope;
/// let mut options = manglescope::Options::for_target("arm64-apple-macosx14")?;
/// options.compiler = "clang-16".parse()?;
/// assert_eq!(options.target.triple(), "arm64-apple-macos");
/// # Ok::<(), manglescope::UnknownValue>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = ""))]
#[non_exhaustive]
pub struct Options {
    pub target: &'static Target,
    pub compiler: Compiler,
    /// `None` is the target's own.
    pub stdlib: Option<Stdlib>,
    /// `None` is what the compiler writes for the target. MSVC's scheme ignores this.
    pub bf16: Option<Bf16>,
    pub language: Language,
    /// Overrules assumptions, by their keys.
    pub choices: BTreeMap<String, String>,
}

impl Options {
    /// The defaults for a triple in any of its usual spellings.
    pub fn for_target(triple: &str) -> Result<Self, UnknownValue> {
        Ok(Self { target: triple.parse()?, ..Self::default() })
    }

    /// The same options for another target.
    pub fn on_target(&self, target: &'static Target) -> Self {
        Self { target, ..self.clone() }
    }

    /// The same options for another language.
    pub fn in_language(&self, language: Language) -> Self {
        Self { language, ..self.clone() }
    }

    /// The compilers that there are for the language and the target.
    pub fn compilers(&self) -> impl Iterator<Item = Compiler> + Clone + use<> {
        let Self { target, language, .. } = *self;
        Compiler::all().filter(move |&compiler| {
            target.has_compiler(compiler)
                && language.has_compiler(compiler)
                && (language.is_opencl() || !compiler.is_khronos())
        })
    }

    /// Why the compiler cannot be used for the language or the target, if it cannot.
    pub fn missing_compiler(&self) -> Option<String> {
        let compiler = self.compiler.name();
        if !self.target.has_compiler(self.compiler) {
            Some(format!("{compiler} does not compile for {}", self.target.name()))
        } else if !self.language.has_compiler(self.compiler) {
            Some(format!("{compiler} does not compile {}: choose Clang", self.language.name()))
        } else {
            None
        }
    }

    /// The standard library in effect.
    pub fn effective_stdlib(&self) -> Stdlib {
        self.stdlib.unwrap_or(self.target.default_stdlib())
    }
}

/// An option was given a value that it does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {option} `{value}`; expected one of {expected}")]
pub struct UnknownValue {
    option: &'static str,
    value: String,
    expected: String,
}

impl UnknownValue {
    pub fn new(
        option: &'static str,
        value: &str,
        known: impl Iterator<Item = impl fmt::Display>,
    ) -> Self {
        let expected = known.map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
        Self { option, value: value.to_owned(), expected }
    }
}

/// Defines an option from each value's spelling in the command and its name for people.
macro_rules! option {
    ($(#[$attribute:meta])* $name:ident, $what:literal { $($(#[$own:meta])* $variant:ident = $value:literal, $label:literal;)* }) => {
        $(#[$attribute])*
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $value, "`: ", $label, ".")] $(#[$own])* $variant,)*
        }

        impl $name {
            /// Every value.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                [$(Self::$variant),*].into_iter()
            }

            /// The value as the command and the permalink spell it.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $value,)* }
            }

            /// The name for people.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl FromStr for $name {
            type Err = UnknownValue;

            fn from_str(text: &str) -> Result<Self, UnknownValue> {
                Self::all().find(|value| value.as_str() == text).ok_or_else(|| UnknownValue::new($what, text, Self::all()))
            }
        }
    };
}

option! {
    /// A standard library, which decides the inline namespaces and ABI tags of `std` types.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    Stdlib, "standard library" {
        Libstdcxx = "libstdc++", "libstdc++";
        LibstdcxxOld = "libstdc++-old", "libstdc++ (old ABI)";
        Libcxx = "libc++", "libc++";
        Libcxx2 = "libc++-v2", "libc++ (ABI 2)";
        Ndk = "ndk", "Android NDK";
        Msvc = "msvc", "MSVC STL";
    }
}

option! {
    /// An Itanium spelling of `__bf16`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    Bf16, "bf16 spelling" {
        Vendor = "u6__bf16", "the vendor type";
        Standard = "DF16b", "std::bfloat16_t";
    }
}

option! {
    /// The language of a source.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    Language, "language" {
        #[default]
        Cxx = "c++", "C++";
        OpenCl = "opencl", "OpenCL C 2.0";
        OpenCl12 = "opencl-1.2", "OpenCL C 1.2";
        Numba = "numba", "Numba";
        SyclHost = "sycl-host", "SYCL host";
        SyclDevice = "sycl-device", "SYCL device";
        Sycl2020 = "sycl-2020", "SYCL, 2020 scheme (reconstructed)";
        CudaHost = "cuda-host", "CUDA host";
        CudaDevice = "cuda-device", "CUDA device";
        HipHost = "hip-host", "HIP host";
        HipDevice = "hip-device", "HIP device";
    }
}

impl Stdlib {
    /// Whether this is a build of libc++, which keeps nearly all names in an inline namespace.
    pub fn is_libcxx(self) -> bool {
        matches!(self, Self::Libcxx | Self::Libcxx2 | Self::Ndk)
    }
}

impl Language {
    /// One side of CUDA or HIP. [`Options::target`] is the host of both.
    pub fn for_gpu(platform: Platform, side: Side) -> Self {
        match (platform, side) {
            (Platform::Cuda, Side::Host) => Self::CudaHost,
            (Platform::Cuda, Side::Device) => Self::CudaDevice,
            (Platform::Hip, Side::Host) => Self::HipHost,
            (Platform::Hip, Side::Device) => Self::HipDevice,
        }
    }

    /// Which of CUDA and HIP this is a side of.
    pub fn platform(self) -> Option<Platform> {
        match self {
            Self::CudaHost | Self::CudaDevice => Some(Platform::Cuda),
            Self::HipHost | Self::HipDevice => Some(Platform::Hip),
            _ => None,
        }
    }

    /// Which side of CUDA or HIP this is.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::CudaHost | Self::HipHost => Some(Side::Host),
            Self::CudaDevice | Self::HipDevice => Some(Side::Device),
            _ => None,
        }
    }

    /// Whether a host and a device must agree on a lambda's name, so that none is named `$_0`.
    pub fn numbers_every_lambda(self) -> bool {
        self.is_sycl() || self.platform().is_some()
    }

    /// Whether a compiler reads this language.
    pub fn has_compiler(self, compiler: Compiler) -> bool {
        !compiler.is_gcc() || matches!(self, Self::Cxx | Self::Numba)
    }

    /// Whether this is C++ with its usual symbols: plain, CUDA or HIP.
    pub fn is_cxx(self) -> bool {
        self == Self::Cxx || self.platform().is_some()
    }

    /// Whether this is a version of OpenCL C.
    pub fn is_opencl(self) -> bool {
        matches!(self, Self::OpenCl | Self::OpenCl12)
    }

    /// Whether the results are SYCL stable names.
    pub fn is_sycl(self) -> bool {
        matches!(self, Self::SyclHost | Self::SyclDevice | Self::Sycl2020)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_back_from_their_spelling() {
        assert!(Stdlib::all().all(|value| value.to_string().parse() == Ok(value)));
        assert!(Bf16::all().all(|value| value.to_string().parse() == Ok(value)));
        assert!(Language::all().all(|value| value.to_string().parse() == Ok(value)));
        assert!(Compiler::all().all(|value| value.to_string().parse() == Ok(value)));
    }

    #[test]
    fn an_unknown_value_lists_the_known_ones() {
        let error = "half".parse::<Bf16>().unwrap_err();
        assert_eq!(
            error.to_string(),
            "unknown bf16 spelling `half`; expected one of u6__bf16, DF16b"
        );
    }
}
