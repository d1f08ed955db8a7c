//! The types whose existence or spelling depends on the compiler, as real compilers answered.
//!
//! `scripts/measure_types.py` writes the data. After a `target` line with the compilers that were
//! run, each line is a type that a run of versions accepts; what has no line was rejected.

use std::sync::LazyLock;

use super::{Compiler, Target};

/// One for each target.
static SECTIONS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("measured.tsv").split("\ntarget\t").collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ExtendedType {
    #[default]
    Bf16,
    StdBfloat16,
    NeonBf16,
    SveBf16,
    RvvBf16,
    IntelBf16,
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

const NAMES: [(ExtendedType, &str); 19] = [
    (ExtendedType::Bf16, "__bf16"),
    (ExtendedType::StdBfloat16, "std::bfloat16_t"),
    (ExtendedType::NeonBf16, "bfloat16x8_t"),
    (ExtendedType::SveBf16, "svbfloat16_t"),
    (ExtendedType::RvvBf16, "vbfloat16m1_t"),
    (ExtendedType::IntelBf16, "__m128bh"),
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

    /// Whether this is a vector of one processor's header.
    pub fn is_vector(self) -> bool {
        matches!(self, Self::NeonBf16 | Self::SveBf16 | Self::RvvBf16 | Self::IntelBf16)
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|ty| ty.name() == name)
    }

    pub fn measurement(self, target: &Target, compiler: Compiler) -> Measurement {
        measurement(self.name(), target, compiler)
    }
}

pub(super) fn measurement(name: &str, target: &Target, compiler: Compiler) -> Measurement {
    let compiler = compiler.front_end();
    let Some((compilers, rows)) = SECTIONS.iter().find_map(|section| {
        section.strip_prefix(target.triple)?.strip_prefix('\t')?.split_once('\n')
    }) else {
        return Measurement::NotMeasured;
    };
    if !compilers.split(' ').any(|run| includes(run, compiler)) {
        return Measurement::NotMeasured;
    }
    let support = rows.lines().find_map(|row| {
        let mut fields = row.strip_prefix(name)?.strip_prefix('\t')?.split('\t');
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

/// Whether a run such as `clang-15..16` has the compiler in it.
fn includes(run: &str, compiler: Compiler) -> bool {
    let versions = run
        .strip_prefix(if compiler.is_gcc() { "gcc-" } else { "clang-" })
        .and_then(|run| run.split_once(".."));
    versions.is_some_and(|(first, last)| matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if (first..=last).contains(&compiler.version())))
}
