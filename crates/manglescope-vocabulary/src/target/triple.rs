//! The many spellings of one target.

use std::str::FromStr;

use super::Target;
use super::table::System;
use crate::UnknownValue;

/// Parts of a triple that have no bearing on symbols.
const NEUTRAL: &[&str] = &[
    "unknown",
    "pc",
    "none",
    "redhat",
    "suse",
    "conda",
    "ibm",
    "gnu",
    "gnueabi",
    "gnueabihf",
    "nvidia",
    "cuda",
    "nvcl",
    "amd",
    "amdhsa",
    "sycldevice",
];

impl Target {
    /// The target of a triple in any of its usual spellings, such as `x86_64-unknown-linux-gnu`,
    /// `arm64-apple-macosx14` or `amdgcn`. A bare processor name means Linux.
    pub fn find(triple: &str) -> Option<&'static Self> {
        let mut parts = triple.split('-');
        let processor = parts.next()?;
        let system = named_system(parts)?;
        let spells = |spelling: &&str| {
            spelling
                .strip_suffix('*')
                .map_or(processor == *spelling, |stem| processor.starts_with(stem))
        };
        Self::all().find(|target| {
            target.architecture.spellings.iter().any(spells)
                && system.is_none_or(|system| system == target.system)
        })
    }
}

/// `None` if a part is not understood, and `Some(None)` if no part names a system.
fn named_system<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Option<System>> {
    let mut system = None;
    for part in parts {
        let unversioned = part.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        system = Some(match unversioned {
            "linux" => System::Linux,
            "android" | "androideabi" => System::Android,
            "apple" | "darwin" | "macos" | "macosx" | "ios" => System::Apple,
            "emscripten" => System::Emscripten,
            "wasi" | "wasip" => System::Wasi,
            "eabi" | "eabihf" if system.is_none() => System::BareMetal,
            "threads" if system == Some(System::Wasi) => continue,
            "w" | "mingw" => System::MinGw,
            "gnu" if system == Some(System::Msvc) => System::MinGw,
            "windows" | "win" | "msvc" => System::Msvc,
            _ if part.is_empty() || NEUTRAL.contains(&part) => continue,
            _ => return None,
        });
    }
    Some(system)
}

impl FromStr for &'static Target {
    type Err = UnknownValue;

    fn from_str(triple: &str) -> Result<Self, UnknownValue> {
        Target::find(triple).ok_or_else(|| UnknownValue::new("target", triple, Target::all()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_is_found_by_its_own_triple() {
        assert!(Target::all().all(|target| Target::find(target.triple) == Some(target)));
    }

    #[test]
    fn usual_spellings_are_understood() {
        for (spelling, triple) in [
            ("x86_64", "x86_64-linux-gnu"),
            ("x86_64-unknown-linux-gnu", "x86_64-linux-gnu"),
            ("arm64-apple-macosx14.0.0", "arm64-apple-macos"),
            ("aarch64-apple-darwin", "arm64-apple-macos"),
            ("arm-linux-gnueabihf", "armv7-linux-gnueabihf"),
            ("armv7a-linux-androideabi21", "armv7-linux-androideabi"),
            ("x86_64-pc-windows-msvc19.33.0", "x86_64-pc-windows-msvc"),
            ("x86_64-w64-windows-gnu", "x86_64-w64-mingw32"),
            ("i386-pc-win32", "i686-pc-windows-msvc"),
            ("riscv64gc-unknown-linux-gnu", "riscv64-linux-gnu"),
            ("wasm32", "wasm32-unknown-unknown"),
            ("wasm32-emscripten", "wasm32-unknown-emscripten"),
            ("wasm32-unknown-wasip1-threads", "wasm32-wasi"),
            ("thumbv7em-none-eabihf", "arm-none-eabi"),
            ("thumbv8m.main-unknown-none-eabi", "arm-none-eabi"),
            ("amdgcn", "amdgcn-amd-amdhsa"),
            ("spir64-unknown-unknown", "spir64"),
        ] {
            assert_eq!(Target::find(spelling).map(Target::triple), Some(triple), "{spelling}");
        }
    }

    #[test]
    fn another_abi_is_not_taken_for_a_known_one() {
        for triple in [
            "",
            "mips-linux-gnu",
            "x86_64-linux-gnux32",
            "x86_64-unknown-openbsd",
            "i686-linux-android",
        ] {
            assert_eq!(Target::find(triple), None, "{triple}");
        }
    }
}
