//! The types of `<arm_neon.h>`, `<arm_sve.h>`, `<riscv_vector.h>` and `<immintrin.h>`.
//!
//! There are some 600, so a declaration is made from its name. Whether a compiler has the type is
//! measured, on one member of its family. `scripts/check_vectors.py` compares them all.

use manglescope_symbols::model::Builtin;

use crate::Options;
use crate::library::is_listed;
use crate::target::{Neon, Probe};

const NEON: &str = "arm_neon.h";
const SVE: &str = "arm_sve.h";
const RVV: &str = "riscv_vector.h";
const INTEL: &str = "immintrin.h";

pub(super) const HEADERS: &str = "arm_neon.h arm_sve.h arm_bf16.h arm_fp16.h riscv_vector.h \
    immintrin.h x86intrin.h mmintrin.h xmmintrin.h emmintrin.h pmmintrin.h tmmintrin.h smmintrin.h \
    nmmintrin.h wmmintrin.h";

/// A type that one of the headers has on some target.
pub(crate) struct HeaderType {
    pub header: &'static str,
    /// The name that its family is measured by.
    pub family: &'static str,
    pub declaration: String,
    /// Whether other libraries use the name too, as they do `float16_t`.
    pub is_common_name: bool,
}

impl HeaderType {
    fn new(header: &'static str, family: &'static str, declaration: String) -> Self {
        Self { header, family, declaration, is_common_name: false }
    }

    pub fn named(name: &str, options: &Options) -> Option<Self> {
        if let Some(builtin) = TargetBuiltin::named(name) {
            let declaration = format!("typedef __opaque_type({}) {name};", builtin.name);
            return Some(Self::new(builtin.header, builtin.family, declaration));
        }
        let named = neon(name, options).or_else(|| intel(name, options));
        named.or_else(|| intel_lanes(name)).or_else(|| listed(name))
    }
}

/// A type that the compiler itself defines: a scalable vector, or `__mfp8`.
pub(crate) struct TargetBuiltin {
    header: &'static str,
    pub family: &'static str,
    /// As Clang names it, such as `__SVInt8_t` or `__clang_svint8x2_t`.
    pub name: String,
}

impl TargetBuiltin {
    /// From its own name, or from that of its typedef.
    pub fn named(name: &str) -> Option<Self> {
        if name == "__mfp8" {
            return Some(Self { header: NEON, family: "mfloat8x8_t", name: name.into() });
        }
        let stem = name.strip_suffix("_t")?;
        let after = |prefix: &str| stem.strip_prefix(prefix);
        let builtin = match after("__SV") {
            Some(element) => sve(&element.to_ascii_lowercase()),
            None => after("__clang_sv").or(after("sv")).and_then(sve),
        };
        let builtin = builtin.or_else(|| after("__rvv_").or(after("v")).and_then(rvv))?;
        // Clang 17 and older have `__SVBFloat16_t`.
        (!name.starts_with('_') || builtin.name.eq_ignore_ascii_case(name)).then_some(builtin)
    }

    /// Arm's ABI writes a tuple of scalable vectors as a struct of this name.
    pub fn tuple_name(&self) -> Option<&str> {
        self.name.strip_prefix("__clang_")
    }
}

/// A vector type that a symbol shows by the name that a processor's ABI gives it.
pub struct AbiVector {
    /// What source calls it.
    pub(crate) typedef: String,
    /// How the name was formed, if it is one of NEON's.
    neon: Option<Neon>,
    /// The triple of a target that writes this name.
    pub home: &'static str,
}

impl AbiVector {
    /// From such as `__Int8x8_t`, `__simd64_int8_t`, `__SVInt8_t` or `svint8x2_t`.
    pub fn named(name: &str) -> Option<Self> {
        const AARCH64: &str = "aarch64-linux-gnu";
        if let Some(builtin) = TargetBuiltin::named(name) {
            let home = if builtin.header == RVV { "riscv64-linux-gnu" } else { AARCH64 };
            let is_written = name.starts_with('_') || builtin.tuple_name().is_some();
            return is_written.then_some(Self { typedef: builtin.name, neon: None, home });
        }
        let stem = name.strip_prefix("__")?.strip_suffix("_t")?;
        let (typedef, style, home) = match stem.strip_prefix("simd") {
            Some(rest) => {
                let (width, element) = rest.split_once('_')?;
                let bits = element.trim_start_matches(char::is_alphabetic).parse().ok()?;
                let lanes = width.parse::<u32>().ok()?.checked_div(bits)?;
                (format!("{element}x{lanes}_t"), Neon::Simd, "arm64-apple-macos")
            }
            None if stem.starts_with(char::is_uppercase) && stem.matches('x').count() == 1 => {
                (format!("{}_t", stem.to_ascii_lowercase()), Neon::Aapcs64, AARCH64)
            }
            None => return None,
        };
        neon(&typedef, &Options::default())?;
        Some(Self { typedef, neon: Some(style), home })
    }

    /// Whether the target has the type, and forms its name in the same way.
    pub fn suits(&self, options: &Options) -> bool {
        self.neon.is_none_or(|style| options.target.neon() == Some(style))
            && HeaderType::named(&self.typedef, options)
                .is_some_and(|ty| !measured_spelling(ty.family, options).is_empty())
    }
}

/// Splits `int8x2` into `int8` and 2.
fn without_count(stem: &str) -> Option<(&str, u32)> {
    let (rest, count) = stem.rsplit_once('x')?;
    Some((rest, count.parse().ok().filter(|number: &u32| number.to_string() == count)?))
}

/// The bits of an element that both SVE and RVV have.
fn common_element(element: &str) -> Option<u32> {
    Some(match element {
        "int8" | "uint8" => 8,
        "int16" | "uint16" | "float16" | "bfloat16" => 16,
        "int32" | "uint32" | "float32" => 32,
        "int64" | "uint64" | "float64" => 64,
        _ => return None,
    })
}

/// `stem` is what stands between `sv` and `_t`.
fn sve(stem: &str) -> Option<TargetBuiltin> {
    let (element, count) =
        without_count(stem).map_or((stem, None), |(single, n)| (single, Some(n)));
    let family = match (element, count) {
        ("bool", None) => "svint8_t",
        ("bool", Some(2)) => "svboolx2_t",
        ("bool", Some(4)) => "svboolx4_t",
        ("count", None) => "svcount_t",
        ("mfloat8", None | Some(2..=4)) => "svmfloat8_t",
        ("bfloat16", None | Some(2..=4)) => "svbfloat16_t",
        (_, None | Some(2..=4)) => common_element(element).map(|_| "svint8_t")?,
        _ => return None,
    };
    let name = match count {
        Some(_) => format!("__clang_sv{stem}_t"),
        None => format!("__SV{}{}_t", stem[..1].to_ascii_uppercase(), &stem[1..]),
    };
    Some(TargetBuiltin { header: SVE, family, name })
}

/// `stem` is what stands between `v` and `_t`: an element, a group of registers such as `m2` or
/// `mf4`, and perhaps the count of a tuple.
fn rvv(stem: &str) -> Option<TargetBuiltin> {
    let builtin =
        |family| Some(TargetBuiltin { header: RVV, family, name: format!("__rvv_{stem}_t") });
    if let Some("1" | "2" | "4" | "8" | "16" | "32" | "64") = stem.strip_prefix("bool") {
        return builtin("vint8m1_t");
    }
    let (single, count) = without_count(stem).map_or((stem, None), |(single, n)| (single, Some(n)));
    let (element, group) = single.rsplit_once('m')?;
    let is_fp8 = matches!(element, "float8e4m3" | "float8e5m2");
    let bits = if is_fp8 { 8 } else { common_element(element)? };
    // A fraction of a register must still hold one element of every 64 bits.
    let registers: u32 = match group {
        "1" | "2" | "4" | "8" => group.parse().ok()?,
        "f2" | "f4" | "f8" if bits * group[1..].parse::<u32>().ok()? <= 64 => 1,
        _ => return None,
    };
    match (element, count) {
        (_, Some(count)) if is_fp8 || !(2..=8 / registers).contains(&count) => None,
        _ if is_fp8 => builtin("vfloat8e4m3m1_t"),
        ("bfloat16", _) => builtin("vbfloat16m1_t"),
        (_, Some(_)) => builtin("vint8m1x2_t"),
        ("float16", None) => builtin("vfloat16m1_t"),
        (_, None) => builtin("vint8m1_t"),
    }
}

fn measured_spelling(family: &str, options: &Options) -> &'static str {
    let probe = Probe { measured: family, shown: family };
    probe.support(options.target.host(), options.compiler).map_or("", |support| support.spelling)
}

/// An element such as `float32`: its bits, its C++ type and its family.
fn neon_element(element: &str, options: &Options) -> Option<(u32, String, &'static str)> {
    // The polynomials of 32-bit Arm are signed, except for the widest in GCC.
    let is_narrow = options.target.size_of(Builtin::Nullptr) == 4;
    let polynomial = |bits: u32, is_signed: bool| {
        (bits, format!("{}int{bits}_t", if is_signed { "" } else { "u" }), "int8x8_t")
    };
    Some(match element {
        "float16" => (16, "__fp16".into(), "float16x8_t"),
        "bfloat16" => (16, "__bf16".into(), "bfloat16x8_t"),
        "mfloat8" => (8, "__opaque_type(__mfp8)".into(), "mfloat8x8_t"),
        "float32" => (32, "float".into(), "int8x8_t"),
        "float64" => (64, "double".into(), "float64x2_t"),
        "poly8" => polynomial(8, is_narrow),
        "poly16" => polynomial(16, is_narrow),
        "poly64" => polynomial(64, is_narrow && !has_plain_wide_lanes(options)),
        _ => (common_element(element)?, format!("{element}_t"), "int8x8_t"),
    })
}

/// On 32-bit Arm, GCC's `int64x1_t` is `long long`, and its `poly64x2_t` is a GNU vector.
fn has_plain_wide_lanes(options: &Options) -> bool {
    measured_spelling("int64x1_t", options) == "x"
}

/// `float32_t`, `float32x4_t` or `float32x4x2_t`.
fn neon(name: &str, options: &Options) -> Option<HeaderType> {
    let stem = name.strip_suffix("_t")?;
    let Some((rest, last)) = without_count(stem) else {
        let (_, ty, family) = neon_element(stem, options).filter(|_| !stem.contains("int"))?;
        let scalar = HeaderType::new(NEON, family, format!("typedef {ty} {name};"));
        return Some(HeaderType { is_common_name: true, ..scalar });
    };
    let (element, lanes, count) = match without_count(rest) {
        Some((element, lanes)) => (element, lanes, Some(last)),
        None => (rest, last, None),
    };
    let (bits, ty, family) = neon_element(element, options)?;
    let width = bits.checked_mul(lanes).filter(|width| matches!(width, 64 | 128))?;
    let is_polynomial = element.starts_with("poly");
    let declaration = match count {
        Some(2..=4) => format!("struct {name} {{ {rest}_t val[{last}]; }};"),
        Some(_) => return None,
        None if bits == 64 && (lanes == 1 || is_polynomial) && has_plain_wide_lanes(options) => {
            let size = if lanes == 1 { "" } else { "__attribute__((vector_size(16)))" };
            format!("typedef {ty} {name} {size};")
        }
        None => {
            let attribute = if is_polynomial { "neon_polyvector_type" } else { "neon_vector_type" };
            format!("typedef {ty} {name} __attribute__(({attribute}({lanes})));")
        }
    };
    let family = if (element, width) == ("bfloat16", 64) { "bfloat16x4_t" } else { family };
    Some(HeaderType::new(NEON, family, declaration))
}

/// `__m128` and its kin: a width, the letters of an element, and `_u` if it is unaligned.
fn intel(name: &str, options: &Options) -> Option<HeaderType> {
    // Before `__bf16` was a type of x86, the headers made do with `short`.
    let has_bf16 = || {
        let spelling = measured_spelling("__m128bh", options);
        spelling.contains("bf16") || spelling.contains("DF16b")
    };
    if name == "__bfloat16" {
        let ty = if has_bf16() { "__bf16" } else { "unsigned short" };
        return Some(HeaderType::new(INTEL, "__bfloat16", format!("typedef {ty} {name};")));
    }
    let stem = name.strip_prefix("__m")?;
    let (aligned, is_unaligned) =
        stem.strip_suffix("_u").map_or((stem, false), |rest| (rest, true));
    let letters = aligned.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let bits = &aligned[..aligned.len() - letters.len()];
    let is_wide = matches!(bits, "128" | "256" | "512");
    let (element, family) = match (bits, letters) {
        (_, "") if is_wide => ("float", "__m128"),
        (_, "d") if is_wide => ("double", "__m128"),
        (_, "i") if is_wide => ("long long", "__m128"),
        (_, "h") if is_wide => ("_Float16", "__m128h"),
        (_, "bh") if is_wide && is_unaligned => ("__bf16", "__m128bh_u"),
        (_, "bh") if is_wide => (if has_bf16() { "__bf16" } else { "short" }, "__m128bh"),
        ("64", "") if is_unaligned => ("int", "__m32"),
        ("64", "") if measured_spelling("__m64", options) == "Dv2_i" => ("int", "__m64"),
        ("64", "") => ("long long", "__m64"),
        ("32", "") => ("int", "__m32"),
        ("16", "") => ("short", "__m32"),
        _ => return None,
    };
    let declaration = format!("typedef {element} {name} __attribute__((vector_size({bits} / 8)));");
    Some(HeaderType::new(INTEL, family, declaration))
}

/// `__v8hi` and its kin, which the headers define for their own use: lanes and a machine mode.
fn intel_lanes(name: &str) -> Option<HeaderType> {
    let stem = name.strip_prefix("__v")?;
    let mode = stem.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let lanes: u32 = stem.strip_suffix(mode)?.parse().ok()?;
    let (element, size) = match mode {
        "qi" => ("char", 1),
        "hi" => ("short", 2),
        "si" => ("int", 4),
        "di" => ("long long", 8),
        "sf" => ("float", 4),
        "df" => ("double", 8),
        _ => return None,
    };
    let bytes = lanes.checked_mul(size).filter(|bytes| matches!(bytes, 16 | 32 | 64))?;
    let declaration = format!("typedef {element} {name} __attribute__((vector_size({bytes})));");
    Some(HeaderType::new(INTEL, "__m128", declaration))
}

/// The header, the family, and the declaration with `@` for each of the names.
#[rustfmt::skip]
const LISTED: [(&str, &str, &str, &str); 16] = [
    (NEON, "poly128_t", "typedef unsigned __int128 @;", "poly128_t"),
    (NEON, "fpm_t", "typedef uint64_t @;", "fpm_t"),
    (NEON, "fpm_t", "enum @ {};", "__ARM_FPM_FORMAT __ARM_FPM_OVERFLOW"),
    (SVE, "svpattern", "enum @ {};", "svpattern svprfop"),
    (RVV, "__RISCV_FRM", "enum @ {};", "__RISCV_FRM __RISCV_VXRM"),
    (INTEL, "__m128", "typedef unsigned char @;", "__mmask8"),
    (INTEL, "__m128", "typedef unsigned short @;", "__mmask16"),
    (INTEL, "__m128", "typedef unsigned int @;", "__mmask32"),
    (INTEL, "__m128", "typedef unsigned long long @;", "__mmask64"),
    (INTEL, "__m128", "enum @ {};", "_MM_PERM_ENUM _MM_MANTISSA_NORM_ENUM _MM_MANTISSA_SIGN_ENUM"),
    (INTEL, "_MM_CMPINT_ENUM", "enum @ {};", "_MM_CMPINT_ENUM"),
    (INTEL, "_MM_TERNLOG_ENUM", "enum @ {};", "_MM_TERNLOG_ENUM"),
    (INTEL, "_CMPCCX_ENUM", "enum @ {};", "_CMPCCX_ENUM"),
    (INTEL, "_mm_hint", "enum @ {};", "_mm_hint"),
    (INTEL, "__tile1024i", "typedef struct __tile1024i_str @;", "__tile1024i"),
    (INTEL, "__tile1024i", "typedef int @ __attribute__((vector_size(1024)));", "_tile1024i"),
];

fn listed(name: &str) -> Option<HeaderType> {
    let (header, family, declaration, _) =
        LISTED.into_iter().find(|(.., names)| is_listed(names, name))?;
    let listed = HeaderType::new(header, family, declaration.replace('@', name));
    Some(HeaderType { is_common_name: !name.starts_with('_'), ..listed })
}
