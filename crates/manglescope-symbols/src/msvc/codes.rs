//! The letters of the scheme, each in one table that is read in both directions.

use crate::model::{
    Access, Builtin, ClassKey, Convention, GeneratedName, Operator, PackMarker, Qualifiers,
};

/// A code, what it stands for, and its text as llvm-undname prints it.
pub(super) type Row<T> = (&'static str, T, &'static str);

pub(super) fn row_of<T: PartialEq>(table: &'static [Row<T>], value: T) -> Option<&'static Row<T>> {
    table.iter().find(|row| row.1 == value)
}

/// The entries of each back-reference table.
pub(super) const SLOTS: usize = 10;
/// The length from which a symbol gives way to its digest.
pub(super) const HASHED_BYTES: usize = 4096;

/// In the order of their letters.
pub(super) const ACCESSES: [Access; 3] = [Access::Private, Access::Protected, Access::Public];

/// `const` and `volatile`, which are added to the first letter of a run of four.
pub(super) const CV: Qualifiers = Qualifiers::CONST.union(Qualifiers::VOLATILE);

pub(super) const BUILTINS: &[Row<Builtin>] = {
    use Builtin::*;
    &[
        ("X", Void, "void"),
        ("H", Int, "int"),
        ("_N", Bool, "bool"),
        ("D", Char, "char"),
        ("_J", LongLong, "__int64"),
        ("_K", UnsignedLongLong, "unsigned __int64"),
        ("I", UnsignedInt, "unsigned int"),
        ("N", Double, "double"),
        ("M", Float, "float"),
        ("E", UnsignedChar, "unsigned char"),
        ("G", UnsignedShort, "unsigned short"),
        ("_W", WChar, "wchar_t"),
        ("F", Short, "short"),
        ("J", Long, "long"),
        ("K", UnsignedLong, "unsigned long"),
        ("C", SignedChar, "signed char"),
        ("O", LongDouble, "long double"),
        ("_L", Int128, "__int128"),
        ("_M", UnsignedInt128, "unsigned __int128"),
        ("_Q", Char8, "char8_t"),
        ("_S", Char16, "char16_t"),
        ("_U", Char32, "char32_t"),
        ("_P", Auto, "auto"),
        ("_T", DecltypeAuto, "decltype(auto)"),
        ("$$T", Nullptr, "std::nullptr_t"),
    ]
};

pub(super) const CLASS_KEYS: &[Row<ClassKey>] = &[
    ("V", ClassKey::Class, "class"),
    ("U", ClassKey::Struct, "struct"),
    ("W4", ClassKey::Enum, "enum"),
    ("T", ClassKey::Union, "union"),
];

/// The letters before `Q` each have a twin, one letter on.
pub(super) const CONVENTIONS: &[Row<Convention>] = {
    use Convention::*;
    &[
        ("A", Cdecl, "__cdecl"),
        ("E", Thiscall, "__thiscall"),
        ("G", Stdcall, "__stdcall"),
        ("I", Fastcall, "__fastcall"),
        ("C", Pascal, "__pascal"),
        ("M", Clrcall, "__clrcall"),
        ("O", Eabi, "__eabi"),
        ("Q", Vectorcall, "__vectorcall"),
        ("S", Swift, "__attribute__((__swiftcall__))"),
        ("W", SwiftAsync, "__attribute__((__swiftasynccall__))"),
        ("U", PreserveMost, "__attribute__((preserve_most))"),
        ("V", PreserveNone, "__attribute__((preserve_none))"),
        ("w", Regcall, "__regcall"),
    ]
};

/// The letter before the bits of a floating-point value.
pub(super) const FLOATS: &[Row<Builtin>] = &[
    ("A", Builtin::Float, "float"),
    ("B", Builtin::Double, "double"),
    ("V", Builtin::Float16, "_Float16"),
    ("W", Builtin::BFloat16, "__bf16"),
];

pub(super) const PACK_MARKERS: &[Row<PackMarker>] = &[
    ("$$V", PackMarker::NoTypes, "an empty pack of types"),
    (
        "$$$V",
        PackMarker::NoTypesOld,
        "an empty pack of types, as written before Visual Studio 2015",
    ),
    ("$S", PackMarker::NoValues, "an empty pack of values"),
    ("$$Z", PackMarker::Separator, "one pack ends and the next begins"),
];

/// An operator with a unary and a binary form has one code, listed for the binary one.
pub(super) const OPERATORS: &[(&str, Operator)] = {
    use Operator::*;
    &[
        ("4", Assign),
        ("8", Equal),
        ("9", NotEqual),
        ("2", New),
        ("3", Delete),
        ("5", ShiftRight),
        ("6", ShiftLeft),
        ("7", Not),
        ("A", Subscript),
        ("C", Arrow),
        ("D", Multiply),
        ("E", Increment),
        ("F", Decrement),
        ("G", Subtract),
        ("H", Add),
        ("I", BitAnd),
        ("J", ArrowStar),
        ("K", Divide),
        ("L", Remainder),
        ("M", Less),
        ("N", LessEqual),
        ("O", Greater),
        ("P", GreaterEqual),
        ("Q", Comma),
        ("R", Call),
        ("S", Complement),
        ("T", BitXor),
        ("U", BitOr),
        ("V", And),
        ("W", Or),
        ("X", MultiplyAssign),
        ("Y", AddAssign),
        ("Z", SubtractAssign),
        ("_0", DivideAssign),
        ("_1", RemainderAssign),
        ("_2", ShiftRightAssign),
        ("_3", ShiftLeftAssign),
        ("_4", BitAndAssign),
        ("_5", BitOrAssign),
        ("_6", BitXorAssign),
        ("_U", NewArray),
        ("_V", DeleteArray),
        ("__L", CoAwait),
        ("__M", Spaceship),
    ]
};

pub(super) const GENERATED_NAMES: &[Row<GeneratedName>] = {
    use GeneratedName::*;
    &[
        ("_7", Vftable, "`vftable'"),
        ("_8", Vbtable, "`vbtable'"),
        ("_9", VirtualCall, "`vcall'"),
        ("_A", Typeof, "`typeof'"),
        ("_B", Guard, "`local static guard'"),
        ("_D", VbaseDestructor, "`vbase dtor'"),
        ("_E", VectorDeletingDestructor, "`vector deleting dtor'"),
        ("_F", DefaultConstructorClosure, "`default ctor closure'"),
        ("_G", ScalarDeletingDestructor, "`scalar deleting dtor'"),
        ("_H", ConstructorIterator, "`vector ctor iterator'"),
        ("_I", DestructorIterator, "`vector dtor iterator'"),
        ("_J", VbaseConstructorIterator, "`vector vbase ctor iterator'"),
        ("_K", DisplacementMap, "`virtual displacement map'"),
        ("_L", EhConstructorIterator, "`eh vector ctor iterator'"),
        ("_M", EhDestructorIterator, "`eh vector dtor iterator'"),
        ("_N", EhVbaseConstructorIterator, "`eh vector vbase ctor iterator'"),
        ("_O", CopyConstructorClosure, "`copy ctor closure'"),
        ("_R2", BaseArray, "`RTTI Base Class Array'"),
        ("_R3", Hierarchy, "`RTTI Class Hierarchy Descriptor'"),
        ("_R4", Locator, "`RTTI Complete Object Locator'"),
        ("_S", LocalVftable, "`local vftable'"),
        ("_T", LocalVftableClosure, "`local vftable ctor closure'"),
        ("_X", PlacementDeleteClosure, "`placement delete closure'"),
        ("_Y", PlacementArrayDeleteClosure, "`placement delete[] closure'"),
        ("__A", ManagedConstructorIterator, "`managed vector ctor iterator'"),
        ("__B", ManagedDestructorIterator, "`managed vector dtor iterator'"),
        ("__C", EhCopyIterator, "`EH vector copy ctor iterator'"),
        ("__D", EhVbaseCopyIterator, "`EH vector vbase copy ctor iterator'"),
        ("__G", CopyIterator, "`vector copy ctor iterator'"),
        ("__H", VbaseCopyIterator, "`vector vbase copy constructor iterator'"),
        ("__I", ManagedVbaseCopyIterator, "`managed vector vbase copy constructor iterator'"),
        ("__J", ThreadGuard, "`local static thread guard'"),
    ]
};

/// The letters of a `_TI` record.
pub(super) const THROWN_QUALIFIERS: [(&str, Qualifiers); 3] =
    [("C", Qualifiers::CONST), ("V", Qualifiers::VOLATILE), ("U", Qualifiers::UNALIGNED)];

/// The codes of `length` bytes in a table, by their last byte, for reading without a search.
pub(super) const fn by_last_byte<T: Copy>(table: &[Row<T>], length: usize) -> [Option<T>; 256] {
    let (mut found, mut index) = ([None; 256], 0);
    while index < table.len() {
        let code = table[index].0.as_bytes();
        if code.len() == length {
            found[code[length - 1] as usize] = Some(table[index].1);
        }
        index += 1;
    }
    found
}

/// The same for their texts, where an empty one stands for no code.
pub(super) const fn text_by_last_byte<T>(table: &[Row<T>], length: usize) -> [&'static str; 256] {
    let (mut found, mut index) = ([""; 256], 0);
    while index < table.len() {
        let code = table[index].0.as_bytes();
        if code.len() == length {
            found[code[length - 1] as usize] = table[index].2;
        }
        index += 1;
    }
    found
}

/// The first byte that the characters of a string literal stand for, and the characters after it.
pub(super) fn literal_byte(characters: &[u8]) -> Option<(u8, &[u8])> {
    Some(match characters {
        [b'?', b'$', high @ b'A'..=b'P', low @ b'A'..=b'P', rest @ ..] => {
            ((high - b'A') << 4 | (low - b'A'), rest)
        }
        [b'?', digit @ b'0'..=b'9', rest @ ..] => {
            (b",/\\:. \n\t'-"[usize::from(digit - b'0')], rest)
        }
        [b'?', letter, rest @ ..] if letter.is_ascii_alphabetic() => (letter | 0x80, rest),
        [byte, rest @ ..] if byte.is_ascii_graphic() && !b"?@".contains(byte) => (*byte, rest),
        _ => return None,
    })
}
