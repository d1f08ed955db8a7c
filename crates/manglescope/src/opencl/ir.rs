//! The lines of LLVM IR that declare built-ins.

use manglescope_frontend::{IrSignature, ir_signatures};

use crate::Options;

/// The `declare` line of each prototype of scalars, vectors and pointers, or why one has none.
pub fn declaration(source: &str, options: &Options) -> Result<String, String> {
    let options = &super::as_opencl(options);
    let convention = options.target.ir_convention().ok_or_else(|| {
        format!(
            "{} repacks arguments for its registers: choose a SPIR, NVPTX or AMDGPU target",
            options.target.name()
        )
    })?;
    let mangled = crate::mangle(source, options);
    if let Some(error) = mangled.errors.first() {
        return Err(error.message.clone());
    } else if let Some(guess) = mangled.assumptions.first() {
        return Err(guess.message.clone());
    }
    let mut lines = Vec::new();
    for (span, signature) in ir_signatures(source, options) {
        if let Some(entity) = mangled.entities.iter().find(|entity| entity.span == span) {
            let (IrSignature { result, parameters }, symbol) =
                (signature?, &entity.symbols[0].text);
            lines
                .push(format!("declare{convention} {result} @{symbol}({})", parameters.join(", ")));
        }
    }
    if lines.is_empty() { Err("expected a prototype".into()) } else { Ok(lines.join("\n")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(triple: &str, prototype: &str) -> Result<String, String> {
        declaration(prototype, &Options::for_target(triple).unwrap())
    }

    #[test]
    fn lines_are_those_that_clang_writes() {
        assert_eq!(
            declared("spir", "size_t get_global_id(uint dimension);").unwrap(),
            "declare spir_func i32 @_Z13get_global_idj(i32)"
        );
        assert_eq!(
            declared("spir64", "uchar clz(unsigned char);").unwrap(),
            "declare spir_func zeroext i8 @_Z3clzh(i8 zeroext)"
        );
        assert_eq!(
            declared("amdgcn", "float4 vload4(size_t, const __constant float *);").unwrap(),
            "declare <4 x float> @_Z6vload4mPU3AS4Kf(i64, ptr addrspace(4))"
        );
    }

    #[test]
    fn lines_come_from_types_and_not_from_their_spelling() {
        for (source, line) in [
            ("int f(int a /* x, y */);", "i32 @_Z1fi(i32)"),
            ("int long f(long unsigned int);", "i64 @_Z1fm(i64)"),
            ("typedef short S; S f(S (a), int b[4]);", "signext i16 @_Z1fsPi(i16 signext, ptr)"),
            ("void f(__global int *__local *p)", "void @_Z1fPU3AS3PU3AS1i(ptr addrspace(3))"),
        ] {
            assert_eq!(declared("spir64", source).unwrap(), format!("declare spir_func {line}"));
        }
        assert_eq!(declared("nvptx64", "void f(); void g();").unwrap().lines().count(), 2);
    }

    #[test]
    fn other_types_and_targets_are_refused() {
        assert!(
            declared("spir64", "int get_image_width(image2d_t);").unwrap_err().contains("image2d")
        );
        assert!(declared("x86_64", "float2 sqrt(float2);").unwrap_err().contains("repacks"));
    }
}
