// Strings, views and regular expressions.

//: char_traits
$std {
template <class C> struct char_traits { using char_type = C; using int_type = unsigned; };
template <> struct char_traits<char> { using char_type = char; using int_type = int; using off_type = streamoff; using pos_type = streampos; };
template <> struct char_traits<wchar_t> { using char_type = wchar_t; using int_type = wint_t; using off_type = streamoff; using pos_type = streampos; };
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
template <class C, class Traits = char_traits<C>> class basic_string_view : __sequence<C, void> {
  using traits_type = Traits;
#if !$MSVC
  using iterator = const C*; using const_iterator = const C*;
#endif
  static constexpr size_t npos = -1;
  size_t size() const;
};
using string_view = basic_string_view<char>; using wstring_view = basic_string_view<wchar_t>;
using u8string_view = basic_string_view<char8_t>; using u16string_view = basic_string_view<char16_t>; using u32string_view = basic_string_view<char32_t>;
}

//: regex_traits basic_regex regex wregex sub_match match_results smatch cmatch ssub_match csub_match regex_iterator sregex_iterator regex_error
$cxx11 {
template <class> class regex_traits {};
template <class C, class Traits = regex_traits<C>> class basic_regex {};
template <class> class sub_match {};
template <class I, class A = allocator<sub_match<I>>> class match_results {};
using regex = basic_regex<char>; using wregex = basic_regex<wchar_t>;
using smatch = match_results<string::const_iterator>; using cmatch = match_results<const char*>;
using ssub_match = sub_match<string::const_iterator>; using csub_match = sub_match<const char*>;
template <class, class C = char, class = regex_traits<C>> class regex_iterator {};
using sregex_iterator = regex_iterator<string::const_iterator>;
}
$std { class regex_error : runtime_error {}; }
