//! What the measurements mean for one choice of target and compiler.

use super::measured::measurement;
use super::{Compiler, ExtendedType, Measurement, Support, Target};
use crate::{Bf16, Builtin, Options};

/// An Itanium spelling as the model holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Builtin(Builtin),
    Vendor { name: &'static str, takes_slot: bool },
}

/// A type to ask about. A family of vector types is measured by one of its members.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// Its name in the measurements.
    pub measured: &'a str,
    /// Its name in a message.
    pub shown: &'a str,
}

impl From<ExtendedType> for Probe<'_> {
    fn from(ty: ExtendedType) -> Self {
        Self { measured: ty.name(), shown: ty.name().trim_end_matches("(32)") }
    }
}

/// Every compiler on the list has these wherever another has, and spells them alike.
const OLDER_THAN_THE_LIST: [&str; 2] = ["long double", "__int128"];

impl Probe<'_> {
    fn accepted(self, target: &Target, compiler: Compiler) -> Option<Support> {
        match measurement(self.measured, target, compiler) {
            Measurement::Accepted(support) => Some(support),
            _ => None,
        }
    }

    /// The closest compiler that accepts the type, of the same family if there is one.
    fn closest(self, target: &Target, compiler: Compiler) -> Option<(Compiler, Support)> {
        let accepting =
            Compiler::all().filter_map(|other| Some((other, self.accepted(target, other)?)));
        accepting.min_by_key(|(other, _)| match other.is_gcc() == compiler.is_gcc() {
            true => other.version().abs_diff(compiler.version()),
            false => u8::MAX - other.version(),
        })
    }

    /// Who answers for a compiler that was not measured. No release takes a type away, so the last
    /// one before it may. A later release or another family says nothing of it.
    fn stand_in(self, target: &Target, compiler: Compiler) -> Option<(Compiler, Support)> {
        if OLDER_THAN_THE_LIST.contains(&self.measured) {
            return self.closest(target, compiler);
        }
        let is_earlier =
            |other: &Compiler| other.is_gcc() == compiler.is_gcc() && *other < compiler;
        let earlier = Compiler::all().filter(is_earlier);
        earlier.filter_map(|other| Some((other, self.accepted(target, other)?))).last()
    }

    /// Whether any compiler has the type on a target.
    pub fn exists_on(self, target: &Target) -> bool {
        Compiler::all().any(|compiler| self.accepted(target, compiler).is_some())
    }

    /// How a compiler treats the type on a target, or a message that says why it has no symbol.
    pub fn support(self, target: &Target, compiler: Compiler) -> Result<Support, String> {
        let (name, place) = (self.shown, target.name);
        let verdict = match measurement(self.measured, target, compiler) {
            Measurement::Accepted(support) => return Ok(support),
            Measurement::NotMeasured => match self.stand_in(target, compiler) {
                Some((_, support)) => return Ok(support),
                None => format!(
                    "{} was not measured on {place}, so it is not known to have `{name}`",
                    compiler.name()
                ),
            },
            Measurement::Rejected => format!("{} rejects `{name}` on {place}", compiler.name()),
        };
        Err(match self.closest(target, compiler) {
            Some((other, _)) => format!("{verdict}; {} accepts it", other.name()),
            None => verdict,
        })
    }

    /// What to tell the user of an accepted type: a needed flag, or a stand-in.
    pub fn caveat(self, target: &Target, compiler: Compiler) -> Option<String> {
        let (name, place, own) = (self.shown, target.name, compiler.name());
        match measurement(self.measured, target, compiler) {
            Measurement::Accepted(support) => {
                support.flags.map(|flags| format!("{own} needs `{flags}` for `{name}` on {place}"))
            }
            Measurement::NotMeasured if !OLDER_THAN_THE_LIST.contains(&self.measured) => {
                let (other, _) = self.stand_in(target, compiler)?;
                let other = other.name();
                Some(format!(
                    "{own} was not measured on {place}: `{name}` is spelled as {other} does"
                ))
            }
            _ => None,
        }
    }
}

impl Options {
    /// How the compiler treats a type on the target, or a message that says why it has no symbol.
    pub fn support(&self, ty: ExtendedType) -> Result<Support, String> {
        Probe::from(ty).support(self.target_that_spells(ty), self.compiler)
    }

    /// A device reads its host's headers, so it lets the host's types pass, except for `__bf16`.
    fn target_that_spells(&self, ty: ExtendedType) -> &Target {
        let has = |target| Probe::from(ty).support(target, self.compiler).is_ok();
        match self.target.host {
            Some(host) if ty != ExtendedType::Bf16 && !has(self.target) && has(host) => host,
            _ => self.target,
        }
    }

    /// What to tell the user of an accepted type: an override, a needed flag, or a stand-in.
    pub fn caveat(&self, ty: ExtendedType) -> Option<String> {
        let is_overridden = |chosen: &Bf16| {
            ty == ExtendedType::Bf16
                && !self.support(ty).is_ok_and(|own| own.spelling == chosen.as_str())
        };
        match self.bf16_override().filter(is_overridden) {
            Some(chosen) => Some(format!(
                "`{chosen}` is an override: {} is not known to write it on {}",
                self.compiler.name(),
                self.target.name
            )),
            None => Probe::from(ty).caveat(self.target_that_spells(ty), self.compiler),
        }
    }

    fn bf16_override(&self) -> Option<Bf16> {
        self.bf16.filter(|_| !self.target.is_msvc())
    }

    /// The override, else what the compiler writes, else why it rejects `__bf16`. An MSVC target
    /// has Itanium names too, for its kernels, and spells them as its processor does on Linux.
    pub fn bf16_spelling(&self) -> Result<Bf16, String> {
        if let Some(chosen) = self.bf16_override() {
            return Ok(chosen);
        }
        let own = self.support(ExtendedType::Bf16)?;
        let on_linux = || {
            let linux = Target::all().find(|other| other.shares_processor_with(self.target))?;
            Probe::from(ExtendedType::Bf16).accepted(linux, self.compiler)?.spelling.parse().ok()
        };
        Ok(own.spelling.parse().ok().or_else(on_linux).unwrap_or(Bf16::Standard))
    }

    /// The node for a floating type of the source, or a message that says it is rejected.
    pub fn floating_spelling(&self, ty: ExtendedType) -> Result<Spelling, String> {
        use Builtin::*;
        let (spelling, takes_slot) = match ty {
            ExtendedType::Bf16 => (self.bf16_spelling()?.as_str(), false),
            _ => self.support(ty).map(|support| (support.spelling, support.takes_slot))?,
        };
        Ok(Spelling::Builtin(match spelling {
            "f" => Float,
            "d" => Double,
            "e" | "O" => LongDouble,
            "g" => GnuFloat128,
            "Dh" | "U_Half@__clang@@" => Half,
            "DF16_" | "U_Float16@__clang@@" => Float16,
            "DF32_" => Float32,
            "DF64_" => Float64,
            "DF128_" => Float128,
            "DF32x" => Float32x,
            "DF64x" => Float64x,
            "DF16b" => BFloat16,
            vendor => {
                return Ok(Spelling::Vendor {
                    name: vendor[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
                    takes_slot,
                });
            }
        }))
    }
}
