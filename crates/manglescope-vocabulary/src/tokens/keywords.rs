use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const TYPE_WORDS: &str = "\
    void bool _Bool char short int long signed __signed__ unsigned float double wchar_t \
    __wchar_t char8_t char16_t char32_t auto __int8 __int16 __int32 __int64 __int128 __int128_t \
    __uint128_t __bf16 __fp16 _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x \
    __float128 __ibm128 _BitInt _Complex __complex__";

const OTHER_WORDS: &str = "\
    alignas alignof __alignof__ asm __asm __asm__ break case catch class co_await co_return \
    co_yield concept const __const const_cast consteval constexpr constinit continue decltype \
    default delete do dynamic_cast else enum explicit export extern false for friend goto if \
    inline __inline __inline__ __forceinline mutable namespace new noexcept nullptr __null operator \
    private protected public register reinterpret_cast requires return sizeof static \
    static_assert static_cast struct switch template this thread_local _Thread_local __thread \
    throw true try typedef typeid typename __typeof __typeof__ union using virtual volatile \
    __volatile__ while _Atomic __restrict __restrict__ __unaligned __ptr32 __ptr64 _Nullable \
    _Nonnull _Null_unspecified __extension__ __attribute__ __attribute __declspec __cdecl \
    __stdcall __fastcall __thiscall __vectorcall __regcall __pascal __clrcall";

/// Whether each keyword is one of a type.
static KEYWORDS: LazyLock<FxHashMap<&str, bool>> = LazyLock::new(|| {
    let types = TYPE_WORDS.split(' ').map(|word| (word, true));
    types.chain(OTHER_WORDS.split(' ').map(|word| (word, false))).collect()
});

/// The words that make up fundamental types.
pub fn is_type_keyword(word: &str) -> bool {
    KEYWORDS.get(word) == Some(&true)
}

/// Whether a word can never be a name.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains_key(word)
}
