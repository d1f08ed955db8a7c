//! What a symbol depends on besides its source.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::target::{Compiler, Target};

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
#[serde(default, bound(deserialize = ""))]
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
    }
}

impl Language {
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
