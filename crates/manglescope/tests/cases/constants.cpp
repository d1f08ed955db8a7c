// loops and switches
template <long long> struct I {};
constexpr int collatz(int n) { int steps = 0; while (n != 1) { if (n % 2 == 0) n /= 2; else n = 3 * n + 1; steps++; } return steps; }
constexpr int kind(char c) { switch (c) { case 'a': case 'b': return 1; case 'c': break; default: return 3; } return 2; }
constexpr int digits(unsigned n) { int count = 0; do { ++count; n /= 10; } while (n); for (;;) { if (count++ < 6) continue; break; } return count; }
constexpr long long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
void f(I<collatz(27)>, I<kind('a')>, I<kind('c')>, I<kind('z')>, I<digits(123)>, I<fib(20)>) {}

// strings and pointers
template <unsigned long long> struct I {};
constexpr unsigned hash(const char *s) { unsigned h = 2166136261u; while (*s) h = (h ^ *s++) * 16777619u; return h; }
constexpr int length(const char *s) { const char *end = s; for (; *end != '\0'; ++end); return end - s; }
constexpr void swap(int &a, int &b) { int t = a; a = b; b = t; }
constexpr int sorted() { int v[] = {3, 1, 2}; for (int i = 0; i < 3; i++) for (int j = 0; j < i; j++) if (v[i] < v[j]) swap(v[i], v[j]); return v[0] * 100 + v[1] * 10 + v[2]; }
constexpr const char *name = "mangle"; constexpr int grid[2][2] = {1, 2, 3, 4};
void f(I<hash("abc")>, I<length(name)>, I<sorted()>, I<grid[1][0]>, I<name[2]>) {}

// classes in constants
struct Base { int id = 7; constexpr int twice() const { return 2 * id; } };
struct Size : Base { int w, h = w + 1; consteval Size(int w) : Base{}, w(w) {} consteval Size(int a, int b) : Size(a * b) { this->h += b; } consteval Size operator+(const Size &o) const { Size r = *this; r.w += o.w; return r; } constexpr Size &grow() { ++w; return *this; } };
template <Size> struct S {}; template <int> struct I {}; constexpr Size unit{1};
void f(S<Size(2, 3)>, S<unit + 4>, I<unit.twice()>, I<Size(1).grow().grow().w>) {}
struct Line { Base from, to; double len; }; template <Line> void g() {} template void g<Line{1, 2, 0.5 * 3}>();

// lambdas in constants
template <int> struct I {}; constexpr auto sq = [](int x) { return x * x; }; constexpr int apply(int (*f)(int), int x) { return f(x); } constexpr int inc(int x) { return x + 1; }
void f(I<sq(4)>, I<apply(inc, 2)>) {}

// unions and bases
union U { int i; float f; }; struct B { int x; }; struct D : B { char c; U u; }; template <auto u> void f() {}
template void f<U{1}>(); template void f<U{0}>(); template void f<U{.f = 2.f}>(); template void f<U{.f = 0.f}>(); template void f<D{{1}, 'c'}>(); template void f<D{}>(); template void f<D{1, 2, {.f = 1}}>();

// user literals
template <char... C> int operator""_c() { return 0; } int a = 123_c; template <class T> auto f(T t) -> decltype(t + 4_c) { return 0; } template int f(int);
constexpr unsigned long long operator""_KB(unsigned long long v) { return v * 1024; } void g(char (&)[2_KB]) {} template <class T> void h(char (&)[sizeof(T) * 1_KB]) {} template void h<char>(char (&)[1024]);

// floats
template <double V> void f() {} template <float V> void g() {}
template void f<0x1.8p3>(); template void g<1.0f / 3>(); template void f<1.5 * 2 + 1>(); template void f<0x1p-1074>(); template void g<0x.8p+1f>();

// virtual base members
struct I; struct V0 {}; struct V : virtual V0 { void d(); int q; }; template <int I::*> void f() {} template <void (V::*)()> void g() {} template <void (I::*)()> void h() {} template <int V::*> void k() {}
template void f<nullptr>(); template void g<nullptr>(); template void h<nullptr>(); template void g<&V::d>(); template void k<nullptr>();

// deduction for aggregates
template <class T, int N> struct Arr { T v[N]; }; template <class T, class... U> Arr(T, U...) -> Arr<T, 1 + sizeof...(U)>;
template <class A, class B> struct Two { A a; B b; }; Arr x{1, 2, 3}; const Two y{1, 2.0}; Two z(x, 'c');
template <Arr A> void f() {} template void f<Arr{1, 2}>(); template <Two> struct H {}; void g(decltype(x), decltype(y) *, H<Two{1, 'c'}>) {}
template <Two T> void h(H<T>, Two<int, int>) {} template void h<Two{1, 2}>(H<Two{1, 2}>, Two<int, int>);

// fixed string
template <unsigned N> struct Fixed { char data[N]{}; consteval Fixed(const char (&s)[N]) { for (unsigned i = 0; i < N; ++i) data[i] = s[i]; } };
template <Fixed S> void f() {} template void f<"hi">();
template <Fixed S> struct Tag {}; void g(Tag<"abc">) {}

// constexpr constructor
struct V { int x, y; constexpr V(int a, int b = 4) : x(a), y(b) {} constexpr int sum() const { return x + y; } constexpr operator int() const { return x; } };
template <V> void f() {} template void f<V(1, 2)>(); template void f<3>();
template <int> struct I {}; void g(I<V(1).sum()>, I<V(7)>) {}

// constexpr operator
enum class Bit { a = 1, b = 2 }; constexpr Bit operator|(Bit x, Bit y) { return Bit(int(x) | int(y)); }
template <Bit> struct S {}; void f(S<Bit::a | Bit::b>) {}

// constexpr static member function
template <class T> struct Tr { static consteval int size() { return sizeof(T); } static consteval int max(int a, int b = 3) { return a > b ? a : b; } };
template <int> struct I {}; template <class T> void f(I<Tr<T>::size()>) {} template void f<int>(I<4>); void g(I<Tr<int>::max(1)>) {}
template <class... T> consteval int sum(T... t) { return (0 + ... + t); } void h(I<sum(1, 2, 3)>) {}
constexpr int table[] = {3, 5, 7}; void k(I<table[1]>, I<"abc"[1]>, I<sizeof table / sizeof *table>) {}

// char array argument
struct N { char s[4]; }; template <N n> void f() {}
template void f<N{"ab"}>(); template void f<N{'a', 'b', 'c', 'd'}>();

// decltype auto argument
int g; template <decltype(auto) V> void f() {} template <decltype(auto) V> struct S {};
template void f<(g)>(); template void f<3>(); void h(S<(g)>, S<&g>) {}

// enum arithmetic
enum Flags : unsigned { A = 1 << 0, B = 1 << 1, C = A | B, D = C + 5, E }; enum class K : signed char { x = -128, y };
template <Flags> struct F {}; template <K> struct G {}; template <int> struct I {};
void f(F<E>, F<Flags(A | D)>, G<K::y>, I<E * 2>, I<static_cast<int>(K::x)>, F<static_cast<Flags>(~0u)>) {}

// deduction from constructors and guides
template <class T> struct Box { T v; Box(T t) : v(t) {} }; Box b{1}; Box c = 2.0; Box d(b);
template <class A, class B> struct P { A a; B b; }; template <class A, class B> P(A, B) -> P<A, B>; P p{1, 'c'};
void f(decltype(b), decltype(p), decltype(Box{"x"})) {}

// addresses inside an object: clang-22|gcc
int g; void fn() {} template <auto> struct W {};
struct P { int *p; }; struct F { void (*f)(); }; struct A { int *a[1]; }; union U { int *p; };
void f(W<P{&g}>, W<F{fn}>, W<A{{&g}}>, W<U{&g}>) {}

// a virtual base's member is hidden on every path
struct V { typedef int T; enum { n = 1 }; }; struct A : virtual V {}; struct B : virtual V { typedef char T; enum { n = 2 }; };
template <int> struct C : A, B {}; void g(C<0>::T, int (*)[C<0>::n]) {}

// enumerators have their initializers' types until the brace: linux
template <long long...> struct N {};
enum { a = 1ull, b = a << 40, c, d = 1u, e = ~d, f = 2147483647, g, i = 'a', j = sizeof(i) };
template <int K> struct T { enum { v = K, w = v + 1ull, u = w << 40, next }; };
void plain(N<b, c, e, g, j>) {} void dependent(N<T<1>::u, T<2>::next>) {}

// zeros and truths: clang
template <int...> struct N {}; enum B : bool { no, yes }; enum class S : unsigned char { a = 200, b = a + 1, c = sizeof(a) };
void f(N<bool(-0.0), !-0.0, (int)B(2), (int)S::b, (int)S::c>) {}

// escapes, prefixes and stringizing
#define TEXT(x) #x
template <int...> struct N {};
void f(N<'\e', sizeof("\u00e9" U"x"), sizeof(u"x" R"(é)"), sizeof(TEXT(a\n)), sizeof(TEXT("a\n")), sizeof(TEXT( a   b ))>) {}

// an array keeps its first bound
template <int> struct N {}; extern int a[3]; int a[] = {1}; void f(N<sizeof(a)>) {}

// aggregates, empty classes and abstract classes
template <bool...> struct K {};
struct E {}; struct Hidden : private E {}; struct Open : E {}; struct Bits { int : 3; }; struct None { int : 0; }; struct Over { [[no_unique_address]] E e; };
void a(K<__is_aggregate(Hidden), __is_aggregate(Open), __is_empty(Bits), __is_empty(None), __is_empty(Over)>) {}
struct A { virtual void f() = 0; }; struct L : A { void f(); }; struct R : A {}; struct Twice : L, R {};
struct VL : virtual A {}; struct VM : virtual A { void f(); };
template <int> struct VR : VM {}; template <int> struct Once : VL, VR<0> {};
struct P { virtual ~P() = 0; }; struct Q : P {};
void b(K<__is_abstract(Twice), __is_abstract(Once<0>), __is_abstract(P), __is_abstract(Q)>) {}

// transformations keep what they do not remove: clang-22
template <class...> struct Q {}; template <class T> using Pointer = __add_pointer(T); template <class T> struct R { using type = __add_lvalue_reference(T); };
void f(Q<__remove_cv(int *const __restrict), __remove_cvref(int *const __restrict &)>) {}
template <class T> struct P { using type = Pointer<T>; }; void g(Q<P<void() const>::type>) {} void h(Q<R<void() const>::type>) {}

// a parameter must be copied from its argument: clang
template <bool...> struct K {}; struct A { A(); A(A &&); }; void take(A); struct B : A {}; struct V { virtual void f() = 0; };
template <class T> concept Takes = requires(T t) { take(static_cast<T &&>(t)); };
template <class T> concept Via = requires(T t, void (*p)(A)) { p(static_cast<T &&>(t)); };
void f(K<Takes<A>, Takes<A &>, Takes<B>, Takes<const B &>, Via<A>, Via<A &>>) {}
void g(K<__is_convertible(A, A), __is_convertible(A &, A), __is_convertible(V &, V)>) {}
void h(K<__is_constructible(bool, decltype(nullptr)), __is_convertible(decltype(nullptr), bool)>) {}

// destructors that may throw
template <bool...> struct K {}; struct T { T() noexcept; ~T() noexcept(false); }; struct U { T t; }; struct W { T t; ~W(); };
extern U *u; extern W *w; T make() noexcept; void take(const T &) noexcept;
void f(K<noexcept(u->~U()), noexcept(w->~W()), noexcept(delete u), noexcept(T()), noexcept(make()), noexcept(take(T())), __is_nothrow_constructible(T)>) {}

// arguments and initializers that may throw: clang
template <bool...> struct K {}; int g(); void defaulted(int = g()) noexcept; void variadic(...) noexcept; void plain(int = 1) noexcept;
struct C { operator int() noexcept; void operator delete(void *); }; C make(); struct I { int x = g(); }; struct J { int x = 1; };
void a(K<noexcept(defaulted()), noexcept(variadic(g())), noexcept(plain()), noexcept(plain(make())), noexcept(C::operator delete(nullptr))>) {}
void b(K<__is_nothrow_constructible(I), __is_nothrow_constructible(J), noexcept(I{}), noexcept(J{})>) {}
