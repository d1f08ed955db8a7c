//! Vector types, and types that depend on the compiler. The symbols are those of real compilers.

use manglescope::{Mangled, Options, convert, demangle, mangle};

fn taking(types: &str, target: &str, compiler: &str) -> Mangled {
    let mut options = Options::for_target(target).unwrap();
    options.compiler = compiler.parse().unwrap();
    mangle(&format!("void f({types});"), &options)
}

#[test]
fn spellings_follow_the_target_and_the_compiler() {
    for (types, target, compiler, bytes) in [
        ("bfloat16x8_t, bfloat16x8_t", "aarch64", "clang-22", "14__Bfloat16x8_tS_"),
        (
            "bfloat16x8_t, bfloat16_t",
            "arm64-apple-macos",
            "clang-22",
            "20__simd128_bfloat16_tu6__bf16",
        ),
        (
            "poly8x8_t, poly8_t, float32x4x2_t",
            "armv7",
            "clang-22",
            "16__simd64_poly8_ta13float32x4x2_t",
        ),
        ("int64x1_t, poly64x2_t", "armv7", "gcc-12", "xDv2_y"),
        ("mfloat8x16_t, mfloat8_t", "aarch64", "gcc-15", "14__Mfloat8x16_tu6__mfp8"),
        ("svbfloat16_t, svbfloat16_t", "aarch64", "clang-22", "u14__SVBfloat16_tS_"),
        ("svbfloat16_t, svbfloat16_t", "aarch64", "clang-17", "u14__SVBFloat16_tu14__SVBFloat16_t"),
        ("svint8x2_t*, svint8x2_t*", "aarch64", "clang-22", "P10svint8x2_tS0_"),
        ("svint8x2_t*, svint8x2_t*", "aarch64", "clang-17", "P10svint8x2_tS_"),
        ("__SVBool_t, svbool_t", "aarch64", "gcc-14", "u10__SVBool_tS_"),
        ("vint8mf8_t, vint8mf8_t", "riscv64", "clang-22", "u15__rvv_int8mf8_tu15__rvv_int8mf8_t"),
        ("__m256bh, __m64", "x86_64", "clang-22", "Dv16_DF16bDv1_x"),
        ("__m256bh", "x86_64", "clang-16", "Dv16_u6__bf16"),
        ("__m256bh, __m64", "x86_64", "gcc-12", "Dv16_sDv2_i"),
        ("uint32_t", "arm-none-eabi", "gcc-12", "m"),
        ("uint32_t", "arm-none-eabi", "clang-22", "j"),
        ("__bf16", "i686", "gcc-13", "DF16b"),
        (
            "clock_t, std::filesystem::path",
            "wasm32-emscripten",
            "clang-22",
            "iNSt3__210filesystem4pathE",
        ),
    ] {
        let mangled = taking(types, target, compiler);
        assert_eq!((&mangled.errors[..], &mangled.assumptions[..]), (&[][..], &[][..]), "{types}");
        assert_eq!(
            mangled.symbols().collect::<String>(),
            format!("_Z1f{bytes}"),
            "{target} {compiler}"
        );
    }
    let on_windows = taking("svbool_t", "aarch64-pc-windows-msvc", "clang-22");
    assert!(on_windows.symbols().eq(["?f@@YAXU__SVBool_t@__clang@@@Z"]));
}

#[test]
fn a_type_that_is_not_there_has_no_symbol() {
    for (types, target, compiler, cause) in [
        ("bfloat16x8_t", "x86_64", "clang-22", "x86-64 Linux has no `bfloat16x8_t`"),
        ("__m128", "aarch64", "clang-22", "a type of `<immintrin.h>`"),
        ("float64x2_t", "armv7", "clang-22", "ARMv7 Linux has no"),
        ("svmfloat8_t", "aarch64", "clang-19", "Clang 20 accepts it"),
        ("__bf16", "i686", "gcc-11", "GCC 11 rejects"),
        ("__bf16", "riscv64", "gcc-14", "not known to have"),
        ("bfloat16x4_t", "armv7", "gcc-12", "the wrong length"),
        ("svint8_t", "aarch64-pc-windows-msvc", "clang-23", "`$_C`"),
    ] {
        let mangled = taking(types, target, compiler);
        assert_eq!(mangled.entities, [], "{types}");
        assert!(mangled.errors[0].message.contains(cause), "{}", mangled.errors[0]);
    }
}

#[test]
fn a_name_that_only_looks_like_a_vector_is_a_guess() {
    for (name, target) in [
        ("int8x4_t", "aarch64"),
        ("int8x8x5_t", "aarch64"),
        ("svboolx3_t", "aarch64"),
        ("vint64mf2_t", "riscv64"),
        ("vint8m4x3_t", "riscv64"),
        ("__m1024", "x86_64"),
    ] {
        assert_eq!(taking(name, target, "clang-22").assumptions.len(), 1, "{name}");
    }
}

#[test]
fn a_symbol_converts_to_what_its_source_gives() {
    let arm = ["aarch64", "arm64-apple-macos", "armv7", "x86_64", "aarch64-pc-windows-msvc"];
    let sve = ["aarch64", "aarch64-pc-windows-msvc", "riscv64"];
    for (types, origins, targets) in [
        ("bfloat16x8_t, poly8x8_t*, float32x4_t, float32x4_t", &arm[..3], &arm[..]),
        ("svbfloat16_t*, svbfloat16_t*, svint8x2_t*", &sve[..2], &sve[..]),
        ("__m128, __m256d*", &["x86_64-pc-windows-msvc"], &["x86_64", "i686", "aarch64"]),
        ("vint8m1_t", &sve[2..], &sve[..]),
    ] {
        for (from, to) in origins.iter().flat_map(|from| targets.iter().map(move |to| (from, to))) {
            for compiler in ["clang-17", "clang-22"] {
                let given = taking(types, from, "clang-22").symbols().collect::<String>();
                let mut options = Options::for_target(to).unwrap();
                options.compiler = compiler.parse().unwrap();
                assert_eq!(
                    convert(&given, &options).symbols().next(),
                    taking(types, to, compiler).symbols().next(),
                    "{given} to {to}, {compiler}"
                );
            }
        }
    }
}

#[test]
fn a_needed_flag_is_told() {
    assert!(taking("svint8_t", "aarch64", "clang-22").notes[0].message.contains("+sve"));
}

#[test]
fn slots_are_read_back_as_each_compiler_gave_them() {
    for (symbol, ty) in [
        ("_Z1fPu14__SVBfloat16_tS0_", "__SVBfloat16_t"),
        ("_Z1fPu14__SVBFloat16_tS_", "__SVBFloat16_t"),
        ("_Z1fPu18__rvv_bfloat16m1_tS_", "__rvv_bfloat16m1_t"),
    ] {
        assert_eq!(demangle(symbol).unwrap(), format!("f({ty}*, {ty}*)"));
    }
}

#[test]
fn the_intel_headers_own_typedefs_are_vectors() {
    let mangled = taking("__v8hi, __v4sf", "x86_64-linux-gnu", "clang-22");
    assert_eq!(mangled.symbols().collect::<Vec<_>>(), ["_Z1fDv8_sDv4_f"]);
}
