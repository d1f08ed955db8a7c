//! The line of LLVM IR that declares a built-in.

use manglescope_symbols::model::Builtin;

use crate::{Language, Options};
use manglescope_vocabulary::target::OpenClSpace;

/// The `declare` line for a prototype of scalars, vectors and pointers, or why there is none.
pub fn declaration(prototype: &str, options: &Options) -> Result<String, String> {
    let options = &super::as_opencl(options);
    let convention = options.target.ir_convention().ok_or_else(|| {
        format!(
            "{} repacks arguments for its registers: choose a SPIR, NVPTX or AMDGPU target",
            options.target.name()
        )
    })?;
    let mangled = crate::mangle(prototype, options);
    if let Some(error) = mangled.errors.first() {
        return Err(error.message.clone());
    }
    let parts = prototype
        .trim_end()
        .trim_end_matches(';')
        .trim_end()
        .strip_suffix(')')
        .and_then(|text| text.split_once('('));
    let ([entity], Some((head, parameters))) =
        (&mangled.entities[..], parts.filter(|(_, parameters)| !parameters.contains(['(', '['])))
    else {
        return Err("expected one plain prototype".to_owned());
    };
    let (result, result_extension) =
        ir_type(head.trim_end().trim_end_matches(entity.name.as_str()), options)?;
    let parameters =
        parameters.split(',').filter(|parameter| !matches!(parameter.trim(), "" | "void"));
    let parameters: Result<Vec<_>, String> = parameters
        .map(|parameter| ir_type(parameter, options).map(|(ty, extension)| ty + extension))
        .collect();
    let symbol = mangled.symbols().next().unwrap_or_default();
    Ok(format!(
        "declare{convention}{result_extension} {result} @{symbol}({})",
        parameters?.join(", ")
    ))
}

/// The IR type of a declaration, and the attribute that widens it in a call.
fn ir_type(declaration: &str, options: &Options) -> Result<(String, &'static str), String> {
    if let Some((pointee, _)) = declaration.rsplit_once('*') {
        return Ok((pointer(pointee.rsplit('*').next().unwrap_or_default(), options), ""));
    }
    let refusal = || format!("`{}` is not a scalar, a vector or a pointer", declaration.trim());
    let words: Vec<_> = declaration
        .split_whitespace()
        .filter(|word| !matches!(*word, "const" | "volatile" | "signed" | "unsigned"))
        .collect();
    let word = words.first().copied().unwrap_or("int");
    let element = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let unsigned =
        element.starts_with('u') || declaration.split_whitespace().any(|word| word == "unsigned");
    let widened = if unsigned { " zeroext" } else { " signext" };
    let (scalar, extension) = match element {
        "bool" => ("i1", " zeroext"),
        "char" | "uchar" => ("i8", widened),
        "short" | "ushort" => ("i16", widened),
        "int" | "uint" | "cl_mem_fence_flags" | "memory_order" | "memory_scope" => ("i32", ""),
        "long" | "ulong"
            if !words.iter().skip(1).any(|word| matches!(*word, "long" | "double")) =>
        {
            ("i64", "")
        }
        "size_t" | "ptrdiff_t" | "intptr_t" | "uintptr_t" => {
            (if options.target.size_of(Builtin::Nullptr) == 8 { "i64" } else { "i32" }, "")
        }
        "void" | "half" | "float" | "double" => (element, ""),
        _ => return Err(refusal()),
    };
    match &word[element.len()..] {
        "" => Ok((scalar.to_owned(), extension)),
        lanes @ ("2" | "3" | "4" | "8" | "16") => Ok((format!("<{lanes} x {scalar}>"), "")),
        _ => Err(refusal()),
    }
}

fn pointer(pointee: &str, options: &Options) -> String {
    let written = pointee.split_whitespace().find_map(|word| {
        OpenClSpace::all().find(|space| space.keyword()[2..] == *word.trim_start_matches("__"))
    });
    let default = if options.language == Language::OpenCl12 {
        OpenClSpace::Private
    } else {
        OpenClSpace::Generic
    };
    match options
        .target
        .opencl_qualifier(written.unwrap_or(default))
        .and_then(|qualifier| qualifier.strip_prefix("AS"))
    {
        Some(number) => format!("ptr addrspace({number})"),
        None => "ptr".to_owned(),
    }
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
    fn other_types_and_targets_are_refused() {
        assert!(
            declared("spir64", "int get_image_width(image2d_t);")
                .unwrap_err()
                .contains("image2d_t")
        );
        assert!(declared("x86_64", "float2 sqrt(float2);").unwrap_err().contains("repacks"));
    }
}
