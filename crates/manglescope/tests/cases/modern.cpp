// inner and outer parameters
template <class T> void a(T x, decltype(x), void (*)(T y, decltype(y), decltype(x))) {}
template void a<char>(char, char, void (*)(char, char, char));

// packs through aliases
template <int> struct N {}; template <class... T> using Count = N<sizeof...(T)>;
template <class... T> void a(Count<T...>) {} template <class... T> void b(Count<int, T..., char>) {}
template void a<char, long>(N<2>); template void b<>(N<2>);

// constrained template template parameters
template <class T> concept Any = true; template <Any> struct Strict {}; template <class> struct Loose {};
template <template <Any> class C> void a() {} template <template <class> class C> void b() {}
template void a<Strict>(); template void a<Loose>(); template void b<Loose>();

// explicit objects
struct S { void a(this S) {} void b(this const S &, int) {} template <class T> void c(this T &&) {} int operator+(this S, int) { return 0; } };
inline auto recursive() { return [](this auto self, int n) -> int { return n ? self(n - 1) : 0; }; }
int use(S s) { s.c(); S().c(); s.a(); s.b(1); return recursive()(s + 1); }

// static and variadic operators
template <class T> struct G { static T operator()(T t) { return t; } T operator[](int, T t) { return t; } static T operator[]() { return {}; } };
inline int quiet() { return [](int n) static { return n; }(1); }
int use(G<int> g, G<char> h) { return g(1) + h[1, 'a'] + g[] + quiet(); }

// copies by auto
template <class T> auto a(T &t) -> decltype(auto(t)) { return t; } template <class T> auto b(T &t) -> decltype(auto{t}) { return t; }
template <class T> void seen(T &&) {}
void use(const int n) { a(n); b(n); seen(auto(n)); }

// consteval
template <int> struct N {}; consteval int twice(int n) { return 2 * n; } template <class T> consteval int size() { return sizeof(T); }
constexpr int where() { if consteval { return 1; } else { return 2; } } constexpr int other() { if !consteval { return 3; } else { return 4; } }
void f(N<twice(2)>, N<size<long long>()>, N<where()>, N<other()>) {}
int use() { return size<char>(); }

// defaulted comparisons
#include <compare>
template <class T> struct Part { bool operator==(const Part &) const { return true; } std::weak_ordering operator<=>(const Part &) const { return std::weak_ordering::less; } };
struct Whole { Part<int> p; auto operator<=>(const Whole &) const = default; };
struct Free { int n; friend bool operator==(Free, Free) = default; }; template <class T> void seen(T) {}
bool use(Whole w, Free f) { seen(w <=> w); seen(1.0 <=> 2); return w != w && w < w && f == f; }

// class template deduction
template <class T> struct Box { template <class U> Box(T, U) {} }; template <class... F> struct All : F... {}; struct A {}; struct B {};
template <class T, int N> struct Text { T c[N]; constexpr Text(const T (&)[N]) : c{} {} }; template <class T> struct Two { T a, b; };
template <class T> void seen(const T &) {}
void use() { seen(Box(1, 'a')); seen(All{A(), B()}); seen(Text("ab")); seen(Two{1.0, 2.0}); }

// strings as arguments
template <int N> struct Text { char c[N]; constexpr Text(const char (&s)[N]) { for (int i = 0; i < N; ++i) c[i] = s[i]; } };
template <Text T> void named() {} template <Text T> int operator""_t() { return 0; }
int use() { named<"ab">(); return "c"_t; }

// loops and lambdas in constants
template <int> struct N {};
constexpr int sum() { int a[] = {1, 2, 3}, s = 0; for (int x : a) s += x; return s; }
struct Pair { int a, b; }; constexpr int split() { auto [a, b] = Pair{4, 5}; return a * b; }
constexpr int guarded(int n) { if (int m = n * 2) return m; return -1; }
void f(N<sum()>, N<split()>, N<guarded(4)>, N<[] { return 7; }()>) {}

// parenthesized aggregates and designators
template <int> struct T { T(int) {} }; struct A { T<1> a; T<2> b = 0; }; struct P { int x, y; };
template <P> void at() {} template <class U> auto make(U u) -> decltype(P{.x = u, .y = 2}) { return {}; }
void use() { A a(1); at<P{.x = 1, .y = 2}>(); }

// conditional explicit and special members
template <int> struct R {}; template <class T> void seen(T) {}
template <bool B> struct E { explicit(B) E(int) {} }; R<1> f(E<true>); R<2> f(E<false>);
template <class T> struct Opt { ~Opt() requires (sizeof(T) == 1) {} ~Opt() requires (sizeof(T) > 1) {} Opt() {} };
void use() { seen(f(1)); Opt<char> a; Opt<int> b; }

// subsumption
template <class T> concept A = true; template <class T> concept B = A<T> && true; template <class T> concept C = A<T> || sizeof(T) == 3;
template <A T> void f(T) {} template <B T> void f(T) {} template <C T> void g(T) {} template <A T> void g(T) {}
void use() { f(1); g(1); }

// lambdas in types and in templates
template <class T> struct S { static inline auto f = [](T) {}; };
inline auto typed() { using L = decltype([] { return 1; }); return L()(); }
template <class... T> auto packed(T... t) { return [... u = t] { return (u + ...); }(); }
template <class T> auto nested(T) { return []<class U>(U u) { return [](auto, U) { return 0; }(u, u); }(1L); }
int use() { S<int>::f(1); return typed() + packed(1, 2) + nested('a'); }

// using enum, and sizes
enum class E { a, b }; template <E> struct K {}; template <auto> struct V {};
struct S { using enum E; void f(K<b>); }; void S::f(K<b>) {} void g(V<1uz>, V<u8'a'>, V<0b11>, V<1'000>) {}

// coroutines
#include <coroutine>
struct Task { struct promise_type { Task get_return_object(); std::suspend_never initial_suspend(); std::suspend_never final_suspend() noexcept; void return_void(); void unhandled_exception(); }; };
template <class T> void seen(T) {}
Task run() { co_await std::suspend_never(); seen(1); co_return; }

// floating arguments: clang-22|gcc-16
template <auto> struct V {};
void f(V<1.0f / 3>, V<-0.0>) {}

// folds through aliases: clang-22
template <int> struct N {}; template <int... V> using Sum = N<(V + ...)>;
template <int... A> struct S { template <int... B> static void f(Sum<A..., B...>) {} };
void use() { S<1, 2>::f<3>({}); }

// template-heads in scopes
template <class> concept C = true;
namespace n { template <auto V> void a() {} template <C T> void b(T) {} template <class T> requires C<T> void c(T) {} template <class T> void d(T) requires C<T> {} }
template <C T> static void alone(T) {} struct N { template <C T> static void m(T) {} template <class T> requires C<T> friend void f(N, T) {} };
template <class> struct S { template <class U> requires C<U> friend void g(S, U) {} };
void use() { n::a<1>(); n::b(1); n::c(1); n::d(1); alone(1); N::m(1); f(N(), 1); g(S<int>(), 1); }

// expressions that are ill-formed for their types: clang-22|gcc-16
template <bool...> struct B {}; template <class T> T &&moved();
struct Abstract { virtual void f() = 0; }; struct Base {}; class Hidden : Base {}; struct L : Base {}; struct R : Base {}; struct Twice : L, R {};
struct Kept { ~Kept() = delete; }; struct Pair { int a, b; }; class Shy { using type = int; }; enum Plain { a };
#define CAN(name, ...) template <class T> concept name = requires(T &t) { __VA_ARGS__; };
CAN(Int, int{t}) CAN(Both, Pair{t, 1}) CAN(New, new T) CAN(Made, T()) CAN(Ended, t.~T()) CAN(Down, --t) CAN(Flip, ~t) CAN(Add, t += 1)
CAN(Up, static_cast<Base *>(t)) CAN(Type, typename T::type) CAN(Freed, delete t) CAN(Test, t ? 1 : 2) CAN(Char, reinterpret_cast<char>(t)) CAN(Address, &moved<T>())
void narrowing(B<Int<double>, Int<short>, Int<long long>, Int<unsigned>, Both<float>, Both<char>>) {}
void objects(B<New<Abstract>, New<Base>, Made<Abstract>, Made<Kept>, Made<Pair>, Ended<Kept>, Ended<Pair>, Type<Shy>>) {}
void operators(B<Down<bool>, Down<int *>, Flip<float>, Flip<char>, Add<Plain>, Add<float>, Freed<int>, Freed<int *>, Test<Pair>, Test<int *>, Address<int>, Address<int &>>) {}
void casts(B<Up<Hidden *>, Up<Twice *>, Up<L *>, Char<int *>>) {}

// the underlying type of a plain enumeration
enum Small { a }; enum Signed { b = -1 }; enum Fixed : short {};
void f(__underlying_type(Small), __underlying_type(Signed), __underlying_type(Fixed)) {}

// pointers to functions with deduced results
int g; struct R {}; struct S { auto m() { return 1; } };
auto *f1() { return &g; } const auto &f2() { return g; } decltype(auto) f3() { return (g); } auto f4() { return R(); } auto f5() {}
auto p1 = f1; auto p2 = &f2; auto p3 = &f3; auto *p4 = f4; auto &p5 = f5; auto pm = &S::m; auto chosen = true ? f5 : f5;
void shared(decltype(&f5), void (*)(), decltype(&f5)) {} decltype(&f4) result() { return nullptr; }
template <class T> void call(T (*)()) {} template <class F> void any(F) {}
void use() { call(f4); any(f4); }

// a lambda's conversion is constant
struct Entry { void (*run)(); };
inline Entry *table() { static auto plus = +[] {}; static Entry entries[] = {{[] {}}, {plus}}; return entries; }
inline void (*kept())() { static auto lambda = [] {}; static void (*pointer)() = lambda; return pointer; }
template <int> struct N {}; inline constexpr auto square = +[](int x) { return x * x; };
void use(N<square(3)>) { table(); kept(); }
