//! The types whose existence or spelling depends on the compiler, as real compilers answered.
//!
//! `scripts/measure_types.py` writes the data. After a `target` line with the compilers that were
//! run, each line is a type that a run of versions accepts; what has no line was rejected.

use crate::Builtin;

use super::{Compiler, Target};
use crate::{Bf16, Options};

const MEASUREMENTS: &str = include_str!("measured.tsv");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ExtendedType {
    #[default]
    Bf16,
    StdBfloat16,
    Float16,
    Fp16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    LongDouble,
    Float80,
    GnuFloat128,
    Ibm128,
    Int128,
    BitInt,
}

const NAMES: [(ExtendedType, &str); 15] = [
    (ExtendedType::Bf16, "__bf16"),
    (ExtendedType::StdBfloat16, "std::bfloat16_t"),
    (ExtendedType::Float16, "_Float16"),
    (ExtendedType::Fp16, "__fp16"),
    (ExtendedType::Float32, "_Float32"),
    (ExtendedType::Float64, "_Float64"),
    (ExtendedType::Float128, "_Float128"),
    (ExtendedType::Float32x, "_Float32x"),
    (ExtendedType::Float64x, "_Float64x"),
    (ExtendedType::LongDouble, "long double"),
    (ExtendedType::Float80, "__float80"),
    (ExtendedType::GnuFloat128, "__float128"),
    (ExtendedType::Ibm128, "__ibm128"),
    (ExtendedType::Int128, "__int128"),
    (ExtendedType::BitInt, "_BitInt(32)"),
];

/// What one compiler does with one type on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measurement {
    NotMeasured,
    Rejected,
    Accepted(Support),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support {
    /// The type's bytes in a symbol, such as `DF16b` or `U__bf16@__clang@@`.
    pub spelling: &'static str,
    /// Whether Itanium substitutes the type when it comes again.
    pub takes_slot: bool,
    pub usage: Usage,
    /// The flags without which the compiler rejects the type.
    pub flags: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// It cannot be a parameter or a result.
    BehindPointer,
    /// Sums are refused, or are done in `float`.
    StorageOnly,
    Arithmetic,
}

impl ExtendedType {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.iter().map(|&(ty, _)| ty)
    }

    /// The type in C++.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|ty| ty.name() == name)
    }

    pub fn measurement(self, target: &Target, compiler: Compiler) -> Measurement {
        let compiler = compiler.front_end();
        let Some((compilers, rows)) = MEASUREMENTS.split("\ntarget\t").find_map(|section| {
            section.strip_prefix(target.triple)?.strip_prefix('\t')?.split_once('\n')
        }) else {
            return Measurement::NotMeasured;
        };
        if !compilers.split(' ').any(|run| includes(run, compiler)) {
            return Measurement::NotMeasured;
        }
        let support = rows.lines().find_map(|row| {
            let mut fields = row.strip_prefix(self.name())?.strip_prefix('\t')?.split('\t');
            fields.next().filter(|run| includes(run, compiler))?;
            let (spelling, takes_slot) = (fields.next()?, fields.next()? == "slot");
            let usage = match fields.next()? {
                "arithmetic" => Usage::Arithmetic,
                "storage" => Usage::StorageOnly,
                _ => Usage::BehindPointer,
            };
            Some(Support { spelling, takes_slot, usage, flags: fields.next() })
        });
        support.map_or(Measurement::Rejected, Measurement::Accepted)
    }

    fn accepted(self, target: &Target, compiler: Compiler) -> Option<Support> {
        match self.measurement(target, compiler) {
            Measurement::Accepted(support) => Some(support),
            _ => None,
        }
    }

    /// For a combination that was not measured: the closest compiler that accepts the type there.
    fn stand_in(self, target: &Target, compiler: Compiler) -> Option<(Compiler, Support)> {
        let accepting =
            Compiler::all().filter_map(|other| Some((other, self.accepted(target, other)?)));
        accepting.min_by_key(|(other, _)| match other.is_gcc() == compiler.is_gcc() {
            true => other.version().abs_diff(compiler.version()),
            false => u8::MAX - other.version(),
        })
    }
}

/// Whether a run such as `clang-15..16` has the compiler in it.
fn includes(run: &str, compiler: Compiler) -> bool {
    let versions = run
        .strip_prefix(if compiler.is_gcc() { "gcc-" } else { "clang-" })
        .and_then(|run| run.split_once(".."));
    versions.is_some_and(|(first, last)| matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if (first..=last).contains(&compiler.version())))
}

/// An Itanium spelling as the model holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Builtin(Builtin),
    Vendor { name: &'static str, takes_slot: bool },
}

impl Options {
    /// How the compiler treats a type on the target, or a message that says it is rejected.
    pub fn support(&self, ty: ExtendedType) -> Result<Support, String> {
        let (name, compiler, target) =
            (ty.name().trim_end_matches("(32)"), self.compiler.name(), self.target.name);
        let stand_in = || ty.stand_in(self.target, self.compiler);
        match ty.measurement(self.target, self.compiler) {
            Measurement::Accepted(support) => Ok(support),
            Measurement::NotMeasured => stand_in().map(|(_, support)| support).ok_or_else(|| format!("no measured compiler has `{name}` on {target}, and {compiler} was not measured there")),
            Measurement::Rejected => {
                let remedy = stand_in().map(|(other, _)| format!("; {} accepts it", other.name()));
                Err(format!("{compiler} rejects `{name}` on {target}{}", remedy.unwrap_or_default()))
            }
        }
    }

    /// What to tell the user of an accepted type: an override, a needed flag, or a guess.
    pub fn caveat(&self, ty: ExtendedType) -> Option<String> {
        let (name, compiler, target) =
            (ty.name().trim_end_matches("(32)"), self.compiler.name(), self.target.name);
        let own = ty.accepted(self.target, self.compiler);
        if let Some(chosen) = self.bf16_override().filter(|chosen| {
            ty == ExtendedType::Bf16 && own.is_none_or(|own| own.spelling != chosen.as_str())
        }) {
            return Some(format!(
                "`{chosen}` is an override: {compiler} is not known to write it on {target}"
            ));
        }
        match own {
            Some(own) => own
                .flags
                .map(|flags| format!("{compiler} needs `{flags}` for `{name}` on {target}")),
            None if ty == ExtendedType::LongDouble => None,
            None => ty.stand_in(self.target, self.compiler).map(|(other, _)| {
                format!(
                    "{compiler} was not measured on {target}: `{name}` is spelled as {} does",
                    other.name()
                )
            }),
        }
    }

    fn bf16_override(&self) -> Option<Bf16> {
        self.bf16.filter(|_| !self.target.is_msvc())
    }

    /// The override, else what the compiler writes, else why it rejects `__bf16`.
    /// MSVC's scheme has one spelling, which counts as [`Bf16::Standard`].
    pub fn bf16_spelling(&self) -> Result<Bf16, String> {
        match self.bf16_override() {
            Some(chosen) => Ok(chosen),
            None => {
                Ok(self.support(ExtendedType::Bf16)?.spelling.parse().unwrap_or(Bf16::Standard))
            }
        }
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
