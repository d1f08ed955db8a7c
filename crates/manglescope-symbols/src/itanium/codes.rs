//! The fixed codes, each listed once for reading and for writing.

use std::ops::Range;

use crate::model::{Abbreviation, Builtin, CastKind, Generated, Keyword, Operator};

/// `std::__1`, which only libc++ has.
pub(super) const LIBCXX: &str = "St3__1";

/// Whether a symbol has Mach-O's underscore or names Apple's standard library.
pub(super) fn may_be_from_apple(symbol: &str) -> bool {
    symbol.starts_with("__Z") || symbol.contains(LIBCXX)
}

/// Makes `$read`, which gives the value whose code begins some bytes, and `$write`, its inverse.
macro_rules! codes {
    ($read:ident, $write:ident, $ty:ident: $($variant:ident $code:literal,)+) => {
        #[inline]
        pub(super) fn $read(bytes: &[u8]) -> Option<$ty> {
            const CODES: &[(&str, $ty)] = &[$(($code, $ty::$variant)),+];
            static FIRST: [u8; 256] = first_with_each_byte(CODES);
            let from = usize::from(FIRST[usize::from(*bytes.first()?)]);
            let begins = |code: &str| code.len() <= bytes.len() && code.bytes().zip(bytes).all(|(a, &b)| a == b);
            CODES[from..].iter().find(|(code, _)| begins(code)).map(|&(_, value)| value)
        }

        #[inline]
        pub(super) fn $write(value: $ty) -> &'static str {
            match value {
                $($ty::$variant => $code,)+
            }
        }
    };
}

/// For each byte, where the codes that begin with it start, or the end of `codes`.
const fn first_with_each_byte<T>(codes: &[(&str, T)]) -> [u8; 256] {
    let (mut first, mut index) = ([codes.len() as u8; 256], codes.len());
    while index > 0 {
        index -= 1;
        first[codes[index].0.as_bytes()[0] as usize] = index as u8;
    }
    first
}

codes! {
    builtin, builtin_code, Builtin:
    Void "v", Bool "b", Char "c", SignedChar "a", UnsignedChar "h", Short "s", UnsignedShort "t",
    Int "i", UnsignedInt "j", Long "l", UnsignedLong "m", LongLong "x", UnsignedLongLong "y",
    Int128 "n", UnsignedInt128 "o", WChar "w", Char8 "Du", Char16 "Ds", Char32 "Di", Float "f",
    Double "d", LongDouble "e", GnuFloat128 "g", Half "Dh", Float16 "DF16_", Float32 "DF32_",
    Float64 "DF64_", Float128 "DF128_", Float32x "DF32x", Float64x "DF64x", Float128x "DF128x",
    BFloat16 "DF16b", Decimal32 "Df", Decimal64 "Dd", Decimal128 "De", Nullptr "Dn", Auto "Da",
    DecltypeAuto "Dc",
}

codes! {
    operator, operator_code, Operator:
    New "nw", NewArray "na", Delete "dl", DeleteArray "da", CoAwait "aw", Plus "ps", Negate "ng",
    AddressOf "ad", Dereference "de", Complement "co", Not "nt", Increment "pp", Decrement "mm",
    Add "pl", Subtract "mi", Multiply "ml", Divide "dv", Remainder "rm", BitAnd "an", BitOr "or",
    BitXor "eo", ShiftLeft "ls", ShiftRight "rs", Assign "aS", AddAssign "pL",
    SubtractAssign "mI", MultiplyAssign "mL", DivideAssign "dV", RemainderAssign "rM",
    BitAndAssign "aN", BitOrAssign "oR", BitXorAssign "eO", ShiftLeftAssign "lS",
    ShiftRightAssign "rS", Equal "eq", NotEqual "ne", Less "lt", Greater "gt", LessEqual "le",
    GreaterEqual "ge", Spaceship "ss", And "aa", Or "oo", Comma "cm", ArrowStar "pm",
    DotStar "ds", Arrow "pt", Dot "dt", Call "cl", Subscript "ix", Conditional "qu",
}

codes! {
    abbreviation, abbreviation_code, Abbreviation:
    Allocator "Sa", BasicString "Sb", String "Ss", Istream "Si", Ostream "So", Iostream "Sd",
}

codes! {
    cast, cast_code, CastKind:
    Plain "cv", Static "sc", Dynamic "dc", Const "cc", Reinterpret "rc",
}

codes! {
    keyword, keyword_code, Keyword:
    SizeofType "st", SizeofExpression "sz", SizeofPack "sZ", AlignofType "at",
    AlignofExpression "az", TypeidType "ti", TypeidExpression "te", Noexcept "nx", Throw "tw",
}

codes! {
    generated, generated_code, Generated:
    Vtable "TV", Vtt "TT", Typeinfo "TI", TypeinfoName "TS", Guard "GV", ThreadLocalInit "TH",
    ThreadLocalWrapper "TW", TemplateObject "TA", TransactionClone "GTt",
    NonTransactionClone "GTn", HiddenAlias "GA", ModuleInitializer "GI",
}

/// An operator that can be a function's name.
#[inline]
pub(super) fn operator_name(bytes: &[u8]) -> Option<Operator> {
    operator(bytes).filter(|operator| !matches!(operator, Operator::Dot | Operator::DotStar))
}

/// `S_`, `S0_`, … `SZ_`, `S10_`.
pub(super) fn substitution_code(entry: usize) -> String {
    format!("S{}_", sequence_code(entry))
}

/// Nothing for 0, then one less in base 36.
pub(super) fn sequence_code(ordinal: usize) -> String {
    let rest = std::iter::successors(ordinal.checked_sub(1), |&number| {
        (number >= 36).then_some(number / 36)
    });
    let digits: Vec<char> =
        rest.filter_map(|number| char::from_digit((number % 36) as u32, 36)).collect();
    digits.iter().rev().map(char::to_ascii_uppercase).collect()
}

/// Where the name is after a length of one digit or two, as nearly every name has. `rest` is the
/// symbol from `at`, and may end before the name does.
#[inline(always)]
pub(super) fn short_name(rest: &[u8], at: usize) -> Option<Range<usize>> {
    let digits = rest.first_chunk()?;
    let [first, second, third] = digits.map(|byte| usize::from(byte.wrapping_sub(b'0')));
    // A branch on the number of digits would be hard to predict.
    let start = at + 1 + usize::from(second < 10);
    let end = start + std::hint::select_unpredictable(second < 10, 10 * first + second, first);
    ((1..10).contains(&first) && second.max(third) >= 10).then_some(start..end)
}

/// Whether both compilers treat a vendor type as fundamental, so that it takes no entry.
pub(super) fn is_fundamental_vendor_type(name: &[u8]) -> bool {
    const STARTS: [&str; 8] = [
        "__bf16",
        "__SVBFloat16_t",
        "__ieee128",
        "__mfp8",
        "__rvv_",
        "__vector_",
        "__amdgpu_",
        "externref_t",
    ];
    STARTS.iter().any(|start| name.starts_with(start.as_bytes()))
}

#[inline]
pub(super) fn is_anonymous(name: &[u8]) -> bool {
    name.starts_with(b"_GLOBAL__N")
}
