// containers
#include <array>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;
void a(array<int, 3> &, array<int, 3>::iterator, array<char, 1>::size_type, forward_list<int> &, stack<int> &, queue<long> &, priority_queue<int> &) {}
void b(unordered_map<string, int> &, unordered_set<int> &, unordered_multimap<int, int> &, unordered_multiset<char> &) {}
void c(map<int, char>::iterator, map<int, char>::const_iterator, map<int, char>::value_type &, map<int, char>::reverse_iterator, multiset<int>::iterator) {}
void d(deque<int>::iterator, deque<int>::const_iterator) {}
void e(list<int>::iterator, list<int>::const_reverse_iterator, string::iterator, string::const_reverse_iterator, string::size_type) {}
void f(vector<bool>::reference, vector<bool>::iterator, vector<bool>::const_iterator) {}
void g(unordered_map<int, char>::iterator, unordered_map<int, char>::const_iterator, unordered_map<string, int>::iterator) {}
void h(unordered_set<int>::iterator, unordered_set<string>::const_iterator) {}
void i(forward_list<int>::iterator, forward_list<int>::const_iterator) {}
list<int> j() {}
map<int, string> k() {}
string name;
vector<string> names;
template <class K, class V> void l(map<K, V> &, typename map<K, V>::iterator, unordered_map<K, V> *, priority_queue<K> *, array<V, 2> *) {}
template void l(map<int, char> &, map<int, char>::iterator, unordered_map<int, char> *, priority_queue<int> *, array<char, 2> *);
void n(array<char, tuple_size<array<int, 5>>::value>, array<char, string::npos % 7>) {}

// views
#include <initializer_list>
#include <iterator>
#include <span>
#include <string_view>
#include <vector>
void a(std::span<const int>, std::span<char, 4>, std::span<const std::byte>, std::initializer_list<int>, std::u8string_view) {}
void b(std::string_view::iterator, std::string_view::size_type) {}
void c(std::span<int>::iterator) {}
void d(std::back_insert_iterator<std::vector<int>>, std::istream_iterator<int> &, std::ostream_iterator<int> &, std::istreambuf_iterator<char>, std::ostreambuf_iterator<char>, std::insert_iterator<std::vector<int>>, std::contiguous_iterator_tag, std::default_sentinel_t) {}
template <class I> typename std::iterator_traits<I>::value_type e(I, typename std::iterator_traits<I>::difference_type) {}
template int e(int *, long);
template int e(std::vector<int>::iterator, long);

// pointers and functions
#include <functional>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>
struct Node;
void a(std::shared_ptr<Node>, std::weak_ptr<Node>, const std::unique_ptr<int[]> &, std::unique_ptr<Node, void (*)(Node *)> &, std::shared_ptr<const void>) {}
void b(const std::function<void(int, const std::string &)> &, std::function<std::string()> *, std::reference_wrapper<const Node>, std::less<>, std::negate<int>, std::logical_and<>, std::owner_less<>) {}
std::function<std::string()> c() {}
void d(std::pmr::string &, std::pmr::vector<int> &, std::pmr::memory_resource *, std::pmr::monotonic_buffer_resource &, std::allocator<void>) {}
struct Self : std::enable_shared_from_this<Self> { void join(std::shared_ptr<Self>); };
void Self::join(std::shared_ptr<Self>) {}
template <class T, class... A> std::unique_ptr<T> e(A &&...) {}
template std::unique_ptr<int> e<int>(int &);
template <class R> void f(const std::function<R(int)> &) {}
template void f(const std::function<void(int)> &);

// vocabulary
#include <any>
#include <bitset>
#include <compare>
#include <complex>
#include <coroutine>
#include <optional>
#include <ratio>
#include <source_location>
#include <tuple>
#include <typeindex>
#include <valarray>
#include <variant>
void a(const std::any &, std::bitset<8>, std::bitset<8>::reference &, std::nullopt_t, std::monostate, std::type_index, const std::type_info &, std::valarray<float> &, std::source_location, std::coroutine_handle<>, std::suspend_always, std::bad_optional_access &, std::bad_any_cast &, std::bad_variant_access &) {}
std::strong_ordering b(std::partial_ordering, std::weak_ordering, std::byte, std::nullptr_t, std::max_align_t *) {}
void c(std::ratio<2, 4>, std::ratio<2, 4>::type, std::pico, std::tera, char (&)[std::milli::den], std::ratio_multiply<std::kilo, std::centi>) {}
void d(std::variant_alternative_t<1, std::variant<int, char>>, char (&)[std::variant_size_v<std::variant<int, char>>]) {}

// C types
#include <cfenv>
#include <climits>
#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <cwchar>
#include <limits>
template <auto...> struct V {};
void a(int8_t, std::uint16_t, int64_t, uint_fast16_t, std::int_least32_t, intptr_t, std::uintmax_t, std::size_t, ssize_t, off_t) {}
void b(FILE *, std::tm *, time_t, std::clock_t, timespec &, std::mbstate_t *, wint_t, std::div_t, std::ldiv_t, std::sig_atomic_t) {}
void c(std::jmp_buf, std::fpos_t *) {}
void d(V<CHAR_BIT, INT_MAX, INT_MIN, UINT_MAX, LONG_MAX, SIZE_MAX, UINT8_MAX, INT64_MIN, UINT32_MAX, ULLONG_MAX>) {}
void e(V<std::numeric_limits<int>::max(), std::numeric_limits<short>::min(), std::numeric_limits<unsigned>::digits, std::numeric_limits<std::size_t>::max()>) {}

// errors
#include <exception>
#include <functional>
#include <future>
#include <ios>
#include <memory>
#include <new>
#include <stdexcept>
#include <system_error>
void a(const std::exception &, std::exception_ptr, const std::runtime_error &, std::bad_alloc &, std::nested_exception &, std::bad_function_call &, std::bad_weak_ptr &, std::bad_array_new_length &, std::terminate_handler, std::new_handler) {}
void b(std::error_code, const std::error_category &, std::errc, std::system_error &, std::error_condition, std::future_error &) {}
void c(std::ios_base::failure &) {}
struct Failure : std::runtime_error { const char *what() const noexcept; ~Failure(); };
const char *Failure::what() const noexcept {}
Failure::~Failure() {}
struct Aligned { void *operator new(std::size_t, std::align_val_t, const std::nothrow_t &); void operator delete(Aligned *, std::destroying_delete_t); };
void *Aligned::operator new(std::size_t, std::align_val_t, const std::nothrow_t &) {}
void Aligned::operator delete(Aligned *, std::destroying_delete_t) {}

// threads
#include <atomic>
#include <barrier>
#include <condition_variable>
#include <future>
#include <latch>
#include <mutex>
#include <shared_mutex>
#include <stop_token>
#include <thread>
void a(std::thread &, std::thread::id, std::jthread &, std::stop_token, std::mutex &, std::unique_lock<std::mutex> &, std::lock_guard<std::recursive_mutex> &, std::scoped_lock<std::mutex> &, std::shared_lock<std::shared_mutex> &, std::once_flag &) {}
void b(std::condition_variable &, std::condition_variable_any &, std::future<int> &, std::promise<void> &, std::packaged_task<int()> &, std::launch, std::future_status, std::cv_status, std::defer_lock_t, std::adopt_lock_t, std::latch &, std::shared_timed_mutex &) {}
void c(std::atomic_flag &, std::memory_order, std::atomic_size_t &, std::atomic_uint8_t &, std::atomic<void *> &, std::atomic_short &) {}

// time and files
#include <chrono>
#include <filesystem>
using namespace std::chrono;
namespace fs = std::filesystem;
void a(nanoseconds, minutes, days, years, duration<double, std::milli>, seconds::rep, system_clock::time_point, high_resolution_clock::duration, sys_days, year_month_day, time_point<steady_clock, seconds>, hh_mm_ss<seconds>, local_days) {}
void b(const fs::path &, fs::directory_entry &, fs::file_status, fs::perms, fs::path::iterator &, fs::filesystem_error &, fs::path::format) {}
void c(fs::file_time_type) {}
fs::path d() {}
template <class R, class P> void e(duration<R, P>, time_point<system_clock, duration<R, P>>) {}
template void e(seconds, time_point<system_clock, seconds>);

// streams and text
#include <charconv>
#include <fstream>
#include <iostream>
#include <locale>
#include <random>
#include <regex>
#include <sstream>
void a(std::ostream &(*)(std::ostream &), std::wistream &, std::streambuf *, std::ios &, std::ios::openmode, std::ios_base::fmtflags, std::ios_base::seekdir, std::ios::iostate, std::streamsize, std::streampos, std::istream::pos_type, std::ostream::sentry &) {}
void b(const std::locale &, const std::locale::facet *, std::ctype<char> &, std::numpunct<char> &, std::codecvt<wchar_t, char, std::mbstate_t> &) {}
void c(const std::regex &, std::smatch &, std::cmatch &, std::ssub_match &, std::sregex_iterator &, std::regex_error &) {}
void d(std::mt19937 &, std::mt19937_64 &, std::default_random_engine &, std::random_device &, std::uniform_int_distribution<> &, std::bernoulli_distribution &, std::seed_seq &) {}
void e(std::chars_format, std::from_chars_result, std::to_chars_result) {}
std::ostringstream f() {}
template <class C, class T> std::basic_ostream<C, T> &g(std::basic_ostream<C, T> &, const std::basic_string<C, T> &) {}
template std::ostream &g(std::ostream &, const std::string &);

// traits
#include <string>
#include <type_traits>
#include <utility>
template <class T> std::enable_if_t<std::is_integral_v<T>, T> a(T) {}
template <class T> typename std::enable_if<std::is_floating_point<T>::value>::type b(T) {}
template <class T, std::enable_if_t<!std::is_same_v<T, char>, int> = 0> void c(T) {}
template <class T> std::decay_t<T> d(T &&, std::remove_reference_t<T> *, std::remove_cv_t<T> *, std::remove_cvref_t<T> *, std::add_pointer_t<T>, std::remove_const_t<T> *) {}
template <class T> std::conditional_t<sizeof(T) == 1, int, long> e(T, std::make_unsigned_t<T>, std::type_identity_t<T>, std::true_type) {}
template <class T, class U> std::common_type_t<T, U> f(T, U) {}
template <class F> std::invoke_result_t<F, int> g(F) {}
template <class T> auto h(T &&t) -> decltype(std::declval<T>() + std::forward<T>(t) + std::move(t)) {}
enum class E : char {};
template <class T> std::underlying_type_t<T> i(T) {}
template <class T> std::enable_if_t<std::is_scalar_v<T> && std::is_nothrow_move_constructible_v<T> && std::is_object_v<T> && std::is_copy_assignable_v<T>> j(T, std::void_t<T> *) {}
template <std::size_t N> void l(std::make_index_sequence<N>) {}
template int a(int); template void b(float); template void c(int); template int d(int &&, int *, int *, int *, int *, int *); template long e(int, unsigned, int, std::true_type);
template double f(int, double); template char g(char (*)(int)); template int h(int &&); template char i(E); template void j(int, void *); template void l<1>(std::index_sequence<0>);

// concepts
#include <concepts>
#include <iterator>
#include <ranges>
#include <string>
#include <vector>
template <std::integral T> void a(T) {}
void b(std::floating_point auto, std::convertible_to<int> auto, std::same_as<char> auto) {}
template <class F> requires std::invocable<F, int> void c(F) {}
template <std::totally_ordered T, std::copyable U> void d(T, U) {}
template <std::input_iterator I, std::sentinel_for<I> S> void e(I, S) {}
template <std::ranges::range R> void f(R &) {}
template void a(int); template void b(float, long, char); template void c(void (*)(int)); template void d(std::string, std::string); template void e(int *, int *); template void f(std::vector<int> &);

// fixed string library
#include <algorithm>
#include <cstddef>
#include <iterator>
template <std::size_t N> struct Name { constexpr Name(const char (&s)[N]) { std::copy_n(s, N, value); } char value[N]; };
template <Name S, Name... R> void f() {} template void f<"hi", "é">();
template <int> struct I {}; constexpr int a[5]{}; void g(I<std::max(3, 4)>, I<std::size(a)>) {}

// more traits
#include <type_traits>
struct S { int x; void m(); }; template <long... N> struct V {};
void f(V<std::is_assignable_v<int &, char>, std::is_assignable_v<int, int>, std::is_destructible_v<S>, std::is_compound<int *>::value>) {}
void g(V<std::is_member_function_pointer_v<decltype(&S::m)>, std::is_member_object_pointer_v<decltype(&S::m)>, std::alignment_of_v<S>>) {}
void h(V<std::rank_v<int[][2]>, std::extent_v<int[3][4], 1>, std::is_bounded_array_v<int[]>>) {}
void k(V<std::is_invocable_r_v<long, int (*)(char), int>, std::is_invocable_r_v<S, int (*)()>, std::is_nothrow_invocable_v<void (*)()>>) {}

// polymorphic allocators
#include <memory_resource>
#include <vector>
#include <string>
#include <map>
#include <memory>
#include <functional>
#include <any>
#include <initializer_list>
#include <typeindex>
void a(std::pmr::vector<int> &, std::pmr::string &, std::pmr::memory_resource *, std::pmr::map<int, int> &) {}
void b(std::unique_ptr<int[]>, std::weak_ptr<void>, std::shared_ptr<const char[]>, std::reference_wrapper<int>, std::unique_ptr<int, void (*)(int *)>, std::unique_ptr<int>::pointer, std::shared_ptr<int>::element_type, std::any, std::initializer_list<std::string>, std::type_index) {}
struct S : std::enable_shared_from_this<S> { std::shared_ptr<S> self(); }; std::shared_ptr<S> S::self() { return {}; }

// derived exceptions
#include <stdexcept>
#include <exception>
#include <string>
struct E : std::runtime_error { using std::runtime_error::runtime_error; E(int); const char *what() const noexcept override; }; const char *E::what() const noexcept { return 0; }
void t() { throw E("x"); }

// traits in signatures
#include <vector>
#include <type_traits>
#include <utility>
#include <tuple>
#include <memory>
#include <concepts>
#include <iterator>
#include <functional>
#include <array>
#include <string>
template <class T> std::enable_if_t<std::is_integral_v<T>, T> a(T t) { return t; } template int a(int);
template <class T, typename std::enable_if<std::is_class<T>::value, int>::type = 0> void b(T) {} template void b(std::string);
template <class T> std::decay_t<T> c(T &&t) { return t; } template int c(int &);
template <class... T> std::tuple<std::remove_reference_t<T>...> d(T &&...) { return {}; } template std::tuple<int> d(int &);
template <std::integral T> void e(T) {} template void e(long);
template <class I> typename std::iterator_traits<I>::value_type f(I) { return {}; } template int f(int *);
template <class T, std::size_t N> void g(std::array<T, N> &, std::make_index_sequence<N>) {} template void g(std::array<int, 2> &, std::index_sequence<0, 1>);
template <class F> auto h(F f) -> decltype(std::declval<F>()(std::move(f))) { } struct Z { void operator()(Z); }; template void h(Z);
template <class A, class B> std::common_type_t<A, B> i(A, B) { return {}; } template long i(int, long);
template <class T> std::conditional_t<std::is_same_v<T, int>, char, long> j(T) { return {}; } template char j(int);
template <class T> typename std::vector<T>::iterator k(std::vector<T> &v) { return {}; } template std::vector<int>::iterator k(std::vector<int> &);
template <class T> std::underlying_type_t<T> l(T) { return {}; } enum class E : char {}; template char l(E);
template <class T> std::remove_cvref_t<T> m(std::add_pointer_t<T>, std::remove_const_t<T>, std::remove_pointer_t<T>, std::make_unsigned_t<T>, std::type_identity_t<T>, std::remove_cv_t<T>, std::add_lvalue_reference_t<T>) { return {}; } template int m<int>(int *, int, int, unsigned, int, int, int &);

// calls with library arguments
#include <string>
#include <memory>
#include <ostream>
#include <cstdio>
#include <climits>
#include <cstdint>
#include <type_traits>
template <class T> void g(const T &) {} template <class T> struct Box {}; template <class T> std::ostream &operator<<(std::ostream &o, const Box<T> &) { return o; }
void u(const std::string &s, std::ostream &o) { g(s); o << Box<int>(); }
template <bool...> struct B {}; void a(B<std::is_copy_constructible_v<std::unique_ptr<int>>, std::is_move_constructible_v<std::unique_ptr<int>>, std::is_copy_constructible_v<std::string>>) {}
void c(std::unique_ptr<FILE, decltype(&fclose)> &) {}
#if LONG_MAX > INT_MAX && SIZE_MAX == UINT64_MAX && __SIZEOF_INT128__
void wide() {}
#endif

// the old ABI by its macro
#define _GLIBCXX_USE_CXX11_ABI 0
#include <string>
void f(std::string) {}

// classes that hold the library's
#include <memory>
#include <optional>
#include <string>
struct Named { std::string name; }; struct Owner { std::unique_ptr<int> p; }; struct Maybe { std::optional<int> n; };
void copy(const Named &n, Owner &o, Maybe m) { Named c = n; Owner d = static_cast<Owner &&>(o); Maybe e = m; }

// invoking members, and the concepts of objects
#include <concepts>
#include <type_traits>
template <bool...> struct B {}; struct S { int f(char); long n; }; struct M { M(M &&); }; class D : S {};
void invoking(B<std::is_invocable_v<int (S::*)(char), S &, int>, std::is_invocable_v<int (S::*)(char), S *>, std::is_invocable_v<long S::*, S *>>, std::invoke_result_t<long S::*, S &>) {}
void objects(B<std::movable<M>, std::movable<S>, std::default_initializable<const int>, std::derived_from<D, S>, std::is_aggregate_v<S>>) {}

// classes that cannot be copied or moved
#include <atomic>
#include <memory>
#include <mutex>
#include <type_traits>
template <bool...> struct K {}; template <class T> using Passes = K<std::is_convertible_v<T, T>, std::is_convertible_v<const T &, T>>;
struct Holder { std::unique_ptr<int> p; }; struct Counter { std::atomic<int> n; };
void a(Passes<std::unique_ptr<int>>) {} void b(Passes<std::shared_ptr<int>>) {} void c(Passes<std::mutex>) {} void d(Passes<Holder>) {} void e(Passes<Counter>) {}
