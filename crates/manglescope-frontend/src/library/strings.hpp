// Strings, views and regular expressions.

//: char_traits
$std {
// Only these specializations are the same in every library, and libc++ has no others.
template <class> struct char_traits {};
#define $traits(C, I) template <> struct char_traits<C> { using char_type = C; using int_type = I; using off_type = streamoff; using pos_type = streampos; };
$traits(char, int) $traits(wchar_t, wint_t) $traits(char8_t, unsigned) $traits(char16_t, unsigned short) $traits(char32_t, unsigned)
}

//: basic_string string wstring u8string u16string u32string
$cxx11 {
template <class C, class Traits = char_traits<C>, class A = allocator<C>> class basic_string : __sequence<C, A> {
  using traits_type = Traits;
#if $GNU
  using iterator = __gnu_cxx::__normal_iterator<C*, basic_string>;
  using const_iterator = __gnu_cxx::__normal_iterator<const C*, basic_string>;
#elif $LLVM
  using iterator = __wrap_iter<C*>;
  using const_iterator = __wrap_iter<const C*>;
#else
  using iterator = _String_iterator<_String_val<_Simple_types<C>>>;
  using const_iterator = _String_const_iterator<_String_val<_Simple_types<C>>>;
#endif
  $reversible
  static constexpr size_t npos = -1;
  size_t size() const; const C* c_str() const;
};
}
$std {
using string = basic_string<char>; using wstring = basic_string<wchar_t>;
using u8string = basic_string<char8_t>; using u16string = basic_string<char16_t>; using u32string = basic_string<char32_t>;
}

//: basic_string_view string_view wstring_view u8string_view u16string_view u32string_view
$std {
#if $MSVC
template <class> class _String_view_iterator {};
#endif
template <class C, class Traits = char_traits<C>> class basic_string_view : __sequence<C, void> {
  using traits_type = Traits;
#if $MSVC
  using iterator = _String_view_iterator<Traits>;
#elif _LIBCPP_ABI_VERSION == 2
  using iterator = __wrap_iter<const C*>;
#else
  using iterator = const C*;
#endif
  using const_iterator = iterator;
  $reversible
  static constexpr size_t npos = -1;
  size_t size() const;
};
using string_view = basic_string_view<char>; using wstring_view = basic_string_view<wchar_t>;
using u8string_view = basic_string_view<char8_t>; using u16string_view = basic_string_view<char16_t>; using u32string_view = basic_string_view<char32_t>;
}

//: regex_traits basic_regex regex wregex sub_match match_results smatch cmatch ssub_match csub_match regex_iterator sregex_iterator regex_error
$cxx11 {
template <class> class regex_traits {};
template <class C, class Traits = regex_traits<C>> class basic_regex { using value_type = C; using traits_type = Traits; };
template <class> class sub_match {};
template <class I, class A = allocator<sub_match<I>>> class match_results { using value_type = sub_match<I>; using allocator_type = A; };
using regex = basic_regex<char>; using wregex = basic_regex<wchar_t>;
using smatch = match_results<string::const_iterator>; using cmatch = match_results<const char*>;
using ssub_match = sub_match<string::const_iterator>; using csub_match = sub_match<const char*>;
template <class I, class C = typename iterator_traits<I>::value_type, class = regex_traits<C>> class regex_iterator {};
using sregex_iterator = regex_iterator<string::const_iterator, char>;
}
$std { class regex_error : runtime_error {}; }
