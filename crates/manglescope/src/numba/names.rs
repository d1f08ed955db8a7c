//! The names of `numba.types`. `scripts/check_numba.py` compares them with Numba's.

use manglescope_symbols::model::Builtin;

use super::SCALARS;
use crate::Target;
use crate::words::is_among;

/// What source puts before a type's name, the longest first.
const MODULES: [&str; 7] = [
    "numba.core.types.",
    "numba.cuda.types.",
    "numba.types.",
    "nb.types.",
    "types.",
    "numba.",
    "nb.",
];

/// A type as it is printed, then its other names that mean the same on every platform.
const ALIASES: [(&str, &str); 18] = [
    ("none", "void"),
    ("bool", "boolean bool_ b1"),
    ("int8", "char i1"),
    ("uint8", "byte uchar u1"),
    ("int16", "short i2"),
    ("uint16", "ushort u2"),
    ("int32", "intc i4"),
    ("uint32", "uintc u4"),
    ("int64", "longlong i8"),
    ("uint64", "ulonglong u8"),
    ("float16", "f2"),
    ("float32", "float_ f4"),
    ("float64", "double f8"),
    ("complex64", "c8"),
    ("complex128", "c16"),
    ("unicode_type", "string"),
    ("void*", "voidptr"),
    ("...", "ellipsis"),
];

/// The same for the other types that have no arguments.
const NAMED: [(&str, &str); 13] = [
    ("pyobject", ""),
    ("any", "Any"),
    ("undefined", ""),
    ("unknown", ""),
    ("ffi", ""),
    ("ffi_forced_object", ""),
    ("slice<a:b>", "slice2_type"),
    ("slice<a:b:c>", "slice3_type"),
    ("range_state_int32", "range_state32_type"),
    ("range_state_int64", "range_state64_type"),
    ("range_state_uint64", "unsigned_range_state64_type"),
    ("NumPyRandomGeneratorType", "npy_rng"),
    ("NumPyRandomBitGeneratorType", "npy_bitgen"),
];

/// The names that are printed before parentheses, in types that are mangled as that text.
const PRINTED_CALLS: &str = "list set OptionalType omitted class dtype type bytes bytearray memoryview \
    pyarray buffer PolynomialType iter Function BoundFunction Module recursive ExternalFunctionPointer";

/// Classes that we cannot construct. A call of one is no named tuple.
const OTHER_CLASSES: &str = "Dict Integer Float Complex Boolean Buffer Bytes ByteArray MemoryView \
    NamedTuple NamedUniTuple EnumMember FunctionType Literal LiteralList Opaque Pair UnionType typeof";

/// `int32` for `types.int32`.
pub(super) fn unqualified(name: &str) -> &str {
    MODULES.iter().find_map(|module| name.strip_prefix(module)).unwrap_or(name)
}

/// How the type of that name is printed, if Numba has one.
pub(crate) fn printed(name: &str, target: &Target) -> Option<&'static str> {
    let by_size = |ty, narrow, wide| Some(if target.size_of(ty) == 8 { wide } else { narrow });
    match unqualified(name) {
        // `int_` is as NumPy 2 has it. NumPy 1 has C's `long`.
        "intp" | "ssize_t" | "int_" => by_size(Builtin::Nullptr, "int32", "int64"),
        "uintp" | "size_t" | "uint" => by_size(Builtin::Nullptr, "uint32", "uint64"),
        "long_" => by_size(Builtin::Long, "int32", "int64"),
        "ulong" => by_size(Builtin::Long, "uint32", "uint64"),
        name => ALIASES
            .iter()
            .chain(&NAMED)
            .find(|(printed, others)| *printed == name || is_among(name, others))
            .map(|(printed, _)| *printed),
    }
}

/// The Itanium code of a printed scalar.
pub(super) fn code(printed: &str) -> Option<&'static str> {
    SCALARS.iter().find(|(name, _)| *name == printed).map(|(_, code)| *code)
}

pub(super) fn is_printed_call(head: &str) -> bool {
    let adjectives = ["reflected ", "readonly "];
    is_among(
        adjectives.iter().find_map(|own| head.strip_prefix(own)).unwrap_or(head),
        PRINTED_CALLS,
    )
}

pub(super) fn is_other_class(head: &str) -> bool {
    is_among(head, OTHER_CLASSES)
}
