// <utility>, <tuple>, <memory>, <functional> and the vocabulary types.

//: allocator allocator_arg_t allocator_traits
$std {
template <class T> class allocator { public: using value_type = T; using size_type = size_t; using difference_type = ptrdiff_t; };
template <class A> struct allocator_traits { using value_type = typename A::value_type; using pointer = value_type*; using size_type = size_t; };
struct allocator_arg_t {};
}

//: pair piecewise_construct_t in_place_t in_place_type_t in_place_index_t move forward
$std {
template <class T, class U> struct pair { using first_type = T; using second_type = U; T first; U second; };
struct piecewise_construct_t {}; struct in_place_t {};
template <class> struct in_place_type_t {};
template <size_t> struct in_place_index_t {};
template <class T> constexpr __remove_reference_t(T)&& move(T&& t) noexcept { return static_cast<__remove_reference_t(T)&&>(t); }
template <class T> constexpr T&& forward(__remove_reference_t(T)& t) noexcept { return static_cast<T&&>(t); }
}

//: min max size copy copy_n
$std {
template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class C> constexpr auto size(const C& c) -> decltype(c.size());
template <class I, class O> constexpr O copy(I from, I end, O to) { while (from != end) *to++ = *from++; return to; }
template <class I, class N, class O> constexpr O copy_n(I from, N n, O to) { return copy(from, from + n, to); }
}

//: integer_sequence index_sequence make_integer_sequence make_index_sequence index_sequence_for
$std {
template <class T, T... I> struct integer_sequence { using value_type = T; };
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
}

//: tuple tuple_size tuple_size_v tuple_element tuple_element_t
$std {
template <class...> class tuple {};
template <class> struct tuple_size;
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class T, class U> struct tuple_size<pair<T, U>> : integral_constant<size_t, 2> {};
template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t, class> struct tuple_element;
template <size_t I, class... T> struct tuple_element<I, tuple<T...>> { using type = __type_pack_element<I, T...>; };
template <size_t I, class T, class U> struct tuple_element<I, pair<T, U>> { using type = __type_pack_element<I, T, U>; };
template <size_t I, class T, size_t N> struct tuple_element<I, array<T, N>> { using type = T; };
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
}

//: optional nullopt_t variant monostate variant_alternative variant_alternative_t variant_size variant_size_v any expected unexpected bitset
$std {
template <class T> class optional { public: using value_type = T; };
struct nullopt_t {}; struct monostate {};
template <class...> class variant {};
template <size_t, class> struct variant_alternative;
template <size_t I, class... T> struct variant_alternative<I, variant<T...>> { using type = __type_pack_element<I, T...>; };
template <size_t I, class T> using variant_alternative_t = typename variant_alternative<I, T>::type;
template <class> struct variant_size;
template <class... T> struct variant_size<variant<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class T> inline constexpr size_t variant_size_v = variant_size<T>::value;
class any {};
template <class T, class E> class expected { public: using value_type = T; using error_type = E; };
template <class> class unexpected {};
#if $LLVM
template <size_t, size_t> class __bitset {};
template <size_t N> class bitset { using reference = __bit_reference<__bitset<N == 0 ? 0 : (N - 1) / (8 * sizeof(size_t)) + 1, N>>; };
#else
template <size_t> class bitset { class reference {}; };
#endif
}

//: default_delete unique_ptr shared_ptr weak_ptr enable_shared_from_this
$std {
template <class> struct default_delete {};
template <class T, class D = default_delete<T>> class unique_ptr { public: using element_type = __remove_extent(T); using pointer = element_type*; using deleter_type = D; unique_ptr(unique_ptr&&); };
template <class T> class weak_ptr { public: using element_type = __remove_extent(T); };
template <class T> class shared_ptr { public: using element_type = __remove_extent(T); using weak_type = weak_ptr<T>; };
template <class> class enable_shared_from_this {};
}

//: function move_only_function reference_wrapper hash less greater less_equal greater_equal equal_to not_equal_to plus minus multiplies divides identity negate modulus logical_and logical_or logical_not bit_and bit_or bit_xor owner_less bad_function_call bad_weak_ptr
$std {
template <class> class function {};
template <class...> class move_only_function {};
template <class T> class reference_wrapper { public: using type = T; };
template <class> struct hash {};
template <class = void> struct less {}; template <class = void> struct greater {};
template <class = void> struct less_equal {}; template <class = void> struct greater_equal {};
template <class = void> struct equal_to {}; template <class = void> struct not_equal_to {};
template <class = void> struct plus {}; template <class = void> struct minus {};
template <class = void> struct multiplies {}; template <class = void> struct divides {};
#define $functor(name) template <class = void> struct name {};
$functor(negate) $functor(modulus) $functor(logical_and) $functor(logical_or) $functor(logical_not) $functor(bit_and) $functor(bit_or) $functor(bit_xor) $functor(owner_less)
struct identity {}; class bad_function_call : exception {}; class bad_weak_ptr : exception {};
}

//: chars_format from_chars_result to_chars_result
$std { enum class chars_format {}; struct from_chars_result {}; struct to_chars_result {}; }

//: strong_ordering weak_ordering partial_ordering source_location type_index complex valarray coroutine_handle suspend_always suspend_never
$std {
struct strong_ordering {}; struct weak_ordering {}; struct partial_ordering {}; struct source_location {};
class type_index {};
template <class T> class complex { public: using value_type = T; };
template <class T> class valarray { public: using value_type = T; };
#if $GNU
inline namespace __n4861 {
#endif
template <class = void> struct coroutine_handle {}; struct suspend_always {}; struct suspend_never {};
#if $GNU
}
#endif
}

//: ratio atto femto pico nano micro milli centi deci deca hecto kilo mega giga tera ratio_add ratio_subtract ratio_multiply ratio_divide
$std {
constexpr intmax_t __divisor(intmax_t a, intmax_t b) { return b ? __divisor(b, a % b) : a < 0 ? -a : a; }
template <intmax_t N, intmax_t D = 1> struct ratio {
  static constexpr intmax_t num = (D < 0 ? -N : N) / __divisor(N, D), den = (D < 0 ? -D : D) / __divisor(N, D);
  using type = ratio<num, den>;
};
template <class A, class B> using ratio_add = typename ratio<A::num * B::den + B::num * A::den, A::den * B::den>::type;
template <class A, class B> using ratio_subtract = ratio_add<A, ratio<-B::num, B::den>>;
template <class A, class B> using ratio_multiply = typename ratio<A::num * B::num, A::den * B::den>::type;
template <class A, class B> using ratio_divide = typename ratio<A::num * B::den, A::den * B::num>::type;
using atto = ratio<1, 1000000000000000000>; using femto = ratio<1, 1000000000000000>; using pico = ratio<1, 1000000000000>;
using deca = ratio<10>; using hecto = ratio<100>; using tera = ratio<1000000000000>;
using nano = ratio<1, 1000000000>; using micro = ratio<1, 1000000>; using milli = ratio<1, 1000>; using centi = ratio<1, 100>; using deci = ratio<1, 10>;
using kilo = ratio<1000>; using mega = ratio<1000000>; using giga = ratio<1000000000>;
}

//: mersenne_twister_engine mt19937 mt19937_64 random_device uniform_int_distribution uniform_real_distribution normal_distribution bernoulli_distribution seed_seq linear_congruential_engine minstd_rand minstd_rand0 default_random_engine
$std {
template <class U, size_t, size_t, size_t, size_t, U, size_t, U, size_t, U, size_t, U, size_t, U> class mersenne_twister_engine { public: using result_type = U; mersenne_twister_engine(); explicit mersenne_twister_engine(U); };
using mt19937 = mersenne_twister_engine<uint_fast32_t, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15, 0xefc60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<uint_fast64_t, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29, 0x5555555555555555, 17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005>;
template <class U, U, U, U> class linear_congruential_engine { using result_type = U; public: linear_congruential_engine(); explicit linear_congruential_engine(U); };
using minstd_rand0 = linear_congruential_engine<uint_fast32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint_fast32_t, 48271, 0, 2147483647>;
#if $GNU
using default_random_engine = minstd_rand0;
#elif $LLVM
using default_random_engine = minstd_rand;
#else
using default_random_engine = mt19937;
#endif
class random_device { using result_type = unsigned; public: ~random_device(); }; class seed_seq { public: ~seed_seq(); };
class bernoulli_distribution { using result_type = bool; public: bernoulli_distribution(); explicit bernoulli_distribution(double); };
template <class T = int> class uniform_int_distribution { using result_type = T; public: uniform_int_distribution(); explicit uniform_int_distribution(T, T = 1); };
template <class T = double> class uniform_real_distribution { using result_type = T; public: uniform_real_distribution(); explicit uniform_real_distribution(T, T = 1); };
template <class T = double> class normal_distribution { using result_type = T; public: normal_distribution(); explicit normal_distribution(T, T = 1); };
}
