// ranking of standard conversions
template <int> struct R {}; template <class T> void seen(T) {}
struct A {}; struct B : A {}; struct C : B {}; enum Small : char { small };
R<1> p(void *); R<2> p(A *); R<3> p(bool); R<4> q(A &); R<5> q(B &); R<6> e(int); R<7> e(char);
R<8> r(const int &); R<9> r(int &&); R<10> s(const int *const *); R<11> s(const void *);
void use(C c, int **pp) { seen(p(&c)); seen(q(c)); seen(e(small)); seen(r(1)); seen(s(pp)); }

// user-defined conversions
template <int> struct R {}; template <class T> void seen(T) {}
struct Both { operator int() const { return 0; } operator double() const { return 0; } explicit operator bool() const { return true; } };
struct Any { template <class T> operator T *() const { return nullptr; } };
struct Wrap { template <class T> Wrap(T, int = 0) {} };
R<1> f(int); R<2> g(long *); R<3> h(Wrap);
void use(Both b, Any a) { seen(f(b)); seen(g(a)); seen(h('c')); if (b) {} }

// deduction that conflicts
template <int> struct R {}; template <class T> void seen(T) {}
template <class T> R<1> f(T, T) { return {}; } R<2> f(...);
template <class T> struct Box { Box(int); }; template <class T> R<3> g(T, Box<T>) { return {}; } R<4> g(...);
void use() { seen(f(1, 2)); seen(f(1, 2.0)); seen(g(1, 2)); }

// functions as arguments
template <class T> void id(T) {} void two(int); void two(int, int);
template <class F> void take(F) {} template <class T> void unary(void (*)(T)) {} template <class T> void pair(T, void (*)(T)) {}
void use() { take(id<int>); take(&id<char>); unary(two); pair(1L, id); }

// braced lists as arguments
namespace std { template <class T> class initializer_list { const T *first; decltype(sizeof 0) count; }; }
struct Point { int x, y; }; template <class T> struct Same { using type = T; };
template <class T> void list(std::initializer_list<T>) {} template <class T, int N> void array(const T (&)[N]) {}
template <class T> void point(T, Point) {} template <class T> void later(T, typename Same<T>::type) {}
template <class T> struct Bag { Bag(std::initializer_list<T>) {} Bag(T, T) {} };
void use() { list({1, 2}); array({'a', 'b', 'c'}); point(1, {2, 3}); later(1.0, {}); Bag<int> a{1, 2}; Bag<char> b('a', 'b'); }

// partial ordering in a call
template <class T> void f(T, int = 0) {} template <class T> void f(T *, char = 0) {}
template <class T> void g(T &&) {} template <class T> void g(T &) {} template <class... T> void h(T...) {} template <class T> void h(T) {}
struct S { template <class T> void operator+(T *) {} }; template <class T, class U> void operator+(T &, U) {}
void use(int n, S s) { f(&n); g(n); h(n); h(n, n); s + &n; }

// lookup by arguments and by place
namespace n { struct A {}; template <class T> void swap(T &, T &) {} } template <class T> struct Box {};
namespace m { struct B {}; } namespace ops { template <class T> void operator-(m::B, T) {} void use(m::B b) { b - 1; } }
struct Late {}; template <class T> void call(T) {}
void use(Box<n::A> b) { swap(b, b); call(Late{}); }
void call(Late) {}

// rewritten comparisons
template <class T> struct V { bool operator==(const T &) const { return true; } int operator<=>(const V &) const { return 0; } };
void use(V<int> a, V<char> b, V<long> c) { 1 == a; b != 'b'; c < c; }

// friends and bases' members
template <int N> struct S { friend void defined(S) {} friend void declared(S); };
template <class T> struct P { void f(T) {} }; template <class... T> struct All : P<T>... { using P<T>::f...; };
void use(S<1> s, All<int, char> all) { defined(s); all.f('c'); }

// implicit copies
struct Lease { Lease() {} Lease(Lease &) {} Lease &operator=(Lease &) { return *this; } };
struct Moved { Moved() {} Moved(Moved &&) {} };
struct Tenant { Lease leases[2]; }; struct Heir : Tenant {}; struct Holder { Moved m; }; struct Loose { mutable Lease l; };
void use(Heir &h, Holder &o) { Heir copy(h); copy = h; Holder other(static_cast<Holder &&>(o)); }

// what objects use
template <int> struct T { T() {} T(int) {} T(const T &) {} ~T() {} void *operator new(decltype(sizeof 0) n) { return ::operator new(n); } void operator delete(void *) {} };
T<1> make(); void pass(T<2> = 1); struct Whole { T<3> a; T<4> b = 2; }; struct Virtual : virtual T<5> {}; struct Last : Virtual { Last() {} };
void use(T<7> *p) { make(); pass(); Whole w = {1}; Last l; new T<6>(1); delete p; }

// inherited constructors
template <class T> struct Base { Base(T) {} template <class U> Base(U, U) {} };
struct Middle : Base<int> { using Base::Base; }; struct Leaf : Middle { using Middle::Middle; };
void use() { Middle a(1); Leaf b('a', 'b'); }

// captures
struct Copied { Copied() {} Copied(const Copied &) {} ~Copied() {} };
template <class F> void keep(F f) { F again(f); again(); }
inline void use(Copied c) { keep([c] {}); keep([=] { (void)&c; }); keep([d = Copied()] {}); }
void start() { use({}); }

// generic lambdas as pointers: clang
inline void use() { int (*f)(int) = [](auto n) { return n; }; void (*g)(char *) = [](auto *) {}; }
void start() { use(); }

// ranges and bindings
namespace std { template <class> struct tuple_size; template <decltype(sizeof 0), class> struct tuple_element; }
template <class T> struct Seq { T *begin() { return nullptr; } T *end() { return nullptr; } }; template <class T> void seen(T) {}
struct Two { char a; long b; }; struct Like { template <int> short get() { return 0; } };
template <> struct std::tuple_size<Like> { static const int value = 1; }; template <> struct std::tuple_element<0, Like> { using type = short; };
template <class R> void walk(R &range) { for (auto &item : range) seen(&item); }
void use(Seq<int> s, Two t) { float a[2]; walk(s); walk(a); auto [x, y] = t; seen(y); auto [z] = Like(); seen(z); }

// extended temporaries
struct In { const int &r; }; struct Out { In &&a; const In &b; }; struct Pair { int x, y; }; int next();
Out out = {{next()}, {next()}}; int &&part = Pair{next(), 2}.y; const long &converted = next();
inline const int &local() { static const int &r = next(); return r; }
const int &start() { return local(); }

// thrown and caught
struct Base {}; struct Error : Base { Error() {} Error(const Error &) {} ~Error() {} }; struct Other;
void use(Base *b, int Base::*m) { try { throw Error(); } catch (Base &) { throw b; } }

// numbers of unnamed things follow their first use: clang-22
template <class T> int take(T t) { return t(); }
static auto unused = [] { return 0; };
extern "C" { int first() { return take([] { return [] { return 1; }(); }); } }
int second() { auto a = [] { return 2; }; auto b = [] { return 3; }; return b() + a(); }

// constants that are only read
template <class T> struct K { static constexpr int read = 1; static constexpr int bound = 2; };
void keep(const int &);
int use() { keep(K<int>::bound); return K<int>::read + sizeof(K<char>::bound); }

// guards of constant objects
struct Literal { int n; constexpr Literal(int n) : n(n) {} }; struct Plain { int *p; }; int cell, next();
inline int use() { static Literal a(1); static Literal b(next()); static Plain c = {&cell}; static Plain d = {new int}; return a.n + b.n + *c.p + *d.p; }
int start() { return use(); }

// traits
template <bool...> struct B {};
struct Only { Only(Only &&) noexcept; }; struct Has { Only o; }; struct Pure { virtual void f() = 0; }; struct Done : Pure { void f(); }; struct Plain { int n; };
void a(B<__is_constructible(Has, const Has &), __is_nothrow_constructible(Has, Has), __is_assignable(Has &, Has), __is_assignable(Plain &, Plain)>) {}
void b(B<__is_abstract(Pure), __is_abstract(Done), __is_trivial(Plain), __is_trivially_copyable(Has), __is_aggregate(Has), noexcept(Plain())>) {}

// casts that fail a substitution
template <int> struct R {}; struct A {}; struct B : A {}; struct Incomplete;
template <class F, class T> auto can(int) -> decltype(static_cast<T>(F()), R<1>()); template <class, class> R<0> can(...);
template <class T> auto whole(int) -> R<sizeof(T) != 0>; template <class> R<0> whole(...);
void f(decltype(can<A *, B *>(0)), decltype(can<A *, int *>(0)), decltype(can<A, int>(0)), decltype(whole<Incomplete>(0))) {}

// lambdas outside functions count those inside
void first() { [] {}(); }
static auto a = [] {}; static auto b = [] {};
void use() { b(); a(); }

// a generic lambda's result
inline void typed() { [](auto n) -> int { return n; }(1); }
void use() { typed(); }

// a base's own name after an arrow
template <class T> struct Base { void f() {} }; struct Derived : Base<int> {};
void use(Derived *d) { d->Base::f(); }

// pointers to virtual functions
struct Shape { virtual void draw() {} virtual void hide() {} };
auto member = &Shape::hide; Shape shape;

// a template that takes another number of arguments
template <class T> struct Single { static const bool value = requires(T t) { hash(t); }; };
template <class T, bool = Single<T>::value> int hash(const T &, int) { return 0; }
struct Key {}; int hash(Key); int use() { return hash(Key(), 1); }

// a cast that reads like a function type
template <bool, class> struct If {}; struct Info { enum { size = 1 }; };
template <class T> void f(If<int(T::size) >= 0, T>, If<bool(T::size), T>) {}
void use() { f<Info>({}, {}); }

// who destroys a parameter
template <int> struct T { ~T() {} };
void declared(T<1>); void defined(T<2>) {} void use() { declared({}); }

// the exception specifications of lambdas
template <bool...> struct K {}; struct S { static constexpr auto a = []() noexcept {}; }; extern S s;
inline auto b = []() noexcept(true) -> void {}; inline auto c = []() noexcept(false) -> void {};
void f(K<noexcept(S::a()), noexcept(b()), noexcept(c())>) {} void g(decltype(+b)) {} void h(decltype(+c)) {}

// the operand of sizeof uses nothing
template <class T> T g() { return T(); } template <class T> struct S { ~S() {} };
int f() { return sizeof(g<char>()) + sizeof g<long>() + sizeof(S<int>{}) + g<int>(); }

// a later declaration makes a variable inline
int f(); struct S { static int x; }; inline int S::x = f(); int g() { return S::x; }

// a built-in operator beats a function that converts every operand
template <int> struct R {}; template <class T> void seen(T) {}
struct A { operator int() const; }; struct B { B(A); B(int); }; enum E { e };
R<1> operator+(B, B); R<2> operator*(A, int); R<3> operator-(B, E); R<4> operator==(B, long);
struct P { operator char *() const; }; struct Q { Q(P); }; R<5> operator/(Q, long);
void use(A a, P p) { seen(a + 1); seen(a * 1); seen(a - e); seen(a == 1); seen(p / 1); }

// new with several lengths: clang
void made(decltype(new int[2][1 + 2][4])) {}
template <class T> auto make(int n) -> decltype(new T[n][3]) { return nullptr; }
void use() { make<char>(2); }
