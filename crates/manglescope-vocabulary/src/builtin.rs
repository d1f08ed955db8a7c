/// A fundamental type that at least one scheme has a code for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    WChar,
    Char8,
    Char16,
    Char32,
    Float,
    Double,
    LongDouble,
    /// `__float128`: `g`.
    GnuFloat128,
    /// `__fp16` and OpenCL's `half`: `Dh`.
    Half,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    Float128x,
    /// `DF16b`. The spelling `u6__bf16` is a vendor type.
    BFloat16,
    Decimal32,
    Decimal64,
    Decimal128,
    Nullptr,
    Auto,
    DecltypeAuto,
}

impl Builtin {
    /// `bool` and the character types included.
    pub fn is_integer(self) -> bool {
        (Self::Bool as u8..=Self::Char32 as u8).contains(&(self as u8))
    }

    pub fn is_floating(self) -> bool {
        (Self::Float as u8..=Self::Decimal128 as u8).contains(&(self as u8))
    }

    /// As llvm-cxxfilt spells it.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned int",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
            Self::WChar => "wchar_t",
            Self::Char8 => "char8_t",
            Self::Char16 => "char16_t",
            Self::Char32 => "char32_t",
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
            Self::GnuFloat128 => "__float128",
            Self::Half => "half",
            Self::Float16 => "_Float16",
            Self::Float32 => "_Float32",
            Self::Float64 => "_Float64",
            Self::Float128 => "_Float128",
            Self::Float32x => "_Float32x",
            Self::Float64x => "_Float64x",
            Self::Float128x => "_Float128x",
            Self::BFloat16 => "std::bfloat16_t",
            Self::Decimal32 => "decimal32",
            Self::Decimal64 => "decimal64",
            Self::Decimal128 => "decimal128",
            Self::Nullptr => "std::nullptr_t",
            Self::Auto => "auto",
            Self::DecltypeAuto => "decltype(auto)",
        }
    }
}
