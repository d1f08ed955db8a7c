//! What a compiler defines before it reads the source.

use std::fmt::Write;

use crate::Builtin;

use super::table::System;
use super::{Compiler, Target};

impl Target {
    /// C++ text that defines the target's usual macros and `__builtin_va_list`.
    pub fn prelude(&self, compiler: Compiler) -> String {
        let own = |name: &str, usual: Builtin| {
            let exception = self.gcc_integers.iter().find(|(known, _)| *known == name);
            exception.filter(|_| compiler.is_gcc()).map_or(usual, |&(_, ty)| ty)
        };
        let mut text = String::new();
        let mut define = |name: std::fmt::Arguments, value: &dyn std::fmt::Display| {
            let _ = writeln!(text, "#define {name} {value}");
        };
        let gpu = self.host.map_or("", |_| self.architecture.macros);
        let flags = self.host().flag_macros().into_iter().chain([gpu]);
        for definition in flags.flat_map(|list| list.split_whitespace()) {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            define(format_args!("{name}"), &value);
        }
        for (name, signed) in self.integer_typedefs() {
            let signed = own(name, signed);
            define(format_args!("__{name}_TYPE__"), &c_spelling(signed));
            define(
                format_args!("__U{name}_TYPE__"),
                &format_args!("unsigned {}", c_spelling(signed).trim_start_matches("signed ")),
            );
        }
        for (name, ty) in [
            ("SIZE", self.size_type()),
            ("PTRDIFF", self.difference),
            ("WCHAR", self.wchar),
            ("WINT", own("WINT", self.wint)),
        ] {
            define(format_args!("__{name}_TYPE__"), &c_spelling(ty));
            define(format_args!("__SIZEOF_{name}_T__"), &self.size_of(ty));
        }
        for (name, ty) in [
            ("SHORT", Builtin::Short),
            ("INT", Builtin::Int),
            ("LONG", Builtin::Long),
            ("LONG_LONG", Builtin::LongLong),
            ("FLOAT", Builtin::Float),
            ("DOUBLE", Builtin::Double),
            ("LONG_DOUBLE", Builtin::LongDouble),
            ("POINTER", Builtin::Nullptr),
        ] {
            define(format_args!("__SIZEOF_{name}__"), &self.size_of(ty));
        }
        text + self.va_list + "\n"
    }

    fn flag_macros(&self) -> [&'static str; 7] {
        let system = match self.system {
            System::Linux => "__linux__ __linux __gnu_linux__ __unix__ __unix __ELF__",
            System::Android => "__ANDROID__ __linux__ __linux __unix__ __unix __ELF__",
            System::Apple => "__APPLE__ __MACH__",
            System::MinGw => "_WIN32 __WIN32__ __MINGW32__",
            System::Msvc => {
                "_WIN32 _MSC_VER=1933 _MSC_EXTENSIONS _NATIVE_WCHAR_T_DEFINED _WCHAR_T_DEFINED"
            }
            System::Emscripten => "__EMSCRIPTEN__ __unix__ __unix",
            System::Wasi => "__wasi__",
            System::BareMetal => "__ELF__ __NEWLIB__=4",
            System::None => "",
        };
        let data_model = match (self.long_bytes, self.architecture.pointer_bytes) {
            (8, 8) => "__LP64__ _LP64",
            (4, 8) => "_WIN64",
            (4, 4) => "__ILP32__ _ILP32",
            _ => "",
        };
        let char_sign = if self.signed_char { "" } else { "__CHAR_UNSIGNED__" };
        let byte_order = if self.architecture.big_endian {
            "__BYTE_ORDER__=__ORDER_BIG_ENDIAN__"
        } else {
            "__BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__"
        };
        let common = "__CHAR_BIT__=8 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321";
        [common, self.architecture.macros, system, self.macros, data_model, char_sign, byte_order]
    }

    /// The signed types of `<stdint.h>`, each of which has an unsigned twin.
    fn integer_typedefs(&self) -> [(&'static str, Builtin); 14] {
        use Builtin::{Int, Short, SignedChar};
        let [fast16, fast32] = self.int_fast16_32;
        [
            ("INT8", SignedChar),
            ("INT16", Short),
            ("INT32", Int),
            ("INT64", self.int64),
            ("INT_LEAST8", SignedChar),
            ("INT_LEAST16", Short),
            ("INT_LEAST32", Int),
            ("INT_LEAST64", self.int64),
            ("INT_FAST8", SignedChar),
            ("INT_FAST16", fast16),
            ("INT_FAST32", fast32),
            ("INT_FAST64", self.int64),
            ("INTPTR", self.difference),
            ("INTMAX", self.intmax),
        ]
    }
}

fn c_spelling(integer: Builtin) -> &'static str {
    match integer {
        Builtin::SignedChar => "signed char",
        Builtin::Short => "short",
        Builtin::UnsignedShort => "unsigned short",
        Builtin::Int => "int",
        Builtin::UnsignedInt => "unsigned int",
        Builtin::Long => "long",
        Builtin::UnsignedLong => "unsigned long",
        Builtin::LongLong => "long long",
        _ => "unsigned long long",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typedefs_follow_the_c_library() {
        for (triple, line) in [
            ("x86_64-linux-gnu", "#define __INT_FAST16_TYPE__ long"),
            ("x86_64-linux-gnu", "#define __UINT8_TYPE__ unsigned char"),
            ("arm64-apple-macos", "#define __INT64_TYPE__ long long"),
            ("arm64-apple-macos", "#define __INTMAX_TYPE__ long"),
            ("wasm32", "#define __SIZE_TYPE__ unsigned long"),
            ("x86_64-pc-windows-msvc", "#define __SIZE_TYPE__ unsigned long long"),
            ("x86_64-pc-windows-msvc", "#define _M_X64 100"),
        ] {
            assert!(
                Target::find(triple)
                    .unwrap()
                    .prelude(Compiler::default())
                    .lines()
                    .any(|own| own == line),
                "{triple}: {line}"
            );
        }
    }
}
