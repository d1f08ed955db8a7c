// parameter declarations
template <auto V> void a() {}
template <class T, T V> void b() {}
template <int... N> void c() {}
template <template <class> class C> void d() {}
template <class...> struct Many {};
template <class> struct One {};
template void a<1>(); template void b<int, 1>(); template void c<>(); template void d<One>();

// constraints
template <class T> concept Any = true; namespace ns { template <class T, class U> concept Like = true; }
template <Any T, ns::Like<int> U> void a(T, U) {}
template <class T> requires Any<T> void b(T) requires ns::Like<T, T> {}
template <class T> struct S { void c() requires Any<T> {} template <Any U> void d(U) {} };
template <class T> void e(T t) requires requires(T u) { t + u; } {}
template void a(int, char); template void b(int); template struct S<int>; template void S<int>::d(char); template void e(int);

// null and arrays
template <auto> struct V {}; template <int *> struct P {}; int cells[2];
void f(V<nullptr>, P<nullptr>, P<cells>) {}

// unresolved names
struct S { struct In { static const int v = 1; using type = int; }; }; template <int> struct I {}; namespace ns { template <class> struct T { static const int v = 2; }; }
template <class T> void f(I<T::In::v>, I<ns::T<T>::v>, typename T::In, ns::T<T>) {}
template void f(I<1>, I<2>, S::In, ns::T<S>);
template <class T> auto g(T t) -> decltype(++t, alignof(T), __alignof__(T), sizeof(int) + t) {}
template auto g(int) -> decltype(sizeof 0);

// closures
inline auto global = [](int) {};
namespace ns { inline auto inner = [](int *, int *) {}; }
inline void shared() { [] {}(); [](int) {}(1); [] {}(); []<class T>(T) {}(1); }
void own() { [] {}(); [](int) {}(1); global(1); ns::inner(0, 0); shared(); }
void other() { [] {}(); }

// internal names
namespace { void a() {} static void b() {} int c; static int d; const int e = 1; }
extern "C" { static void f() {} }
const int *use() { a(); b(); f(); c = d; return &e; }

// deduced results
auto a() { return 1; }
template <class T> auto b(T) { return 1; }
template <class T> const auto &c(T &t) { return t; }
inline int use() { int i; return a() + b(1) + c(i) + [] { return 1; }() + []() -> int { return 1; }() + [](auto) { return 1; }(1); }
int call() { return use(); }

// temporaries and tables
const int &kept = 1;
struct S { virtual ~S(); S(); };
S::S() {}
S::~S() {}

// dependent qualifiers: clang-(1[5-9]|2)|gcc
struct S { struct In { using type = int; }; };
template <class T> void f(typename T::In::type, typename T::In, typename T::In::type *, T *, T *) {}
template void f(int, S::In, int *, S *, S *);

// parameters in constraints
template <class T> requires requires(T a) { +a; } void a(T t) requires (sizeof(t) > 1) {}
template void a(int);
template <class T> struct S { template <auto V> requires (V > 0) static void b() {} };
template void S<int>::b<1>();

// calls that need no template argument
int plain(int);
template <class T> auto f(T t) -> decltype(t + plain(1)) {}
template int f(int);

// typed arguments
template <auto> struct V {}; int cell; struct S { int x; void m(); };
void a(V<&cell>) {}
void b(V<&S::x>, V<&S::m>) {}

// lambdas in static members
struct S { static inline int shared = [] { return 1; }(); };
int use() { return S::shared; }

// decayed arrays and tagged templates
template <int N> void f(int[N], int *, int[N], int *) {}
template void f<1>(int *, int *, int *, int *);
template <class> [[gnu::abi_tag("t")]] void g() {}
template void g<int>();

// a friend template is like a member only if it constrains its class
template <class T> concept C = true; template <class T, class U> concept D = true;
template <class T> struct S {
  template <class U> friend void trailing(S, U) requires C<T> {} template <class U> requires D<T, U> friend void leading(S, U) {}
  template <D<T> U> friend void parameter(S, U) {} template <C U> friend void own(S, U) {} friend void plain(S) requires C<T> {}
  template <class U> friend void apart(S, U) requires C<U> {} template <D<T> U> friend void both(S, U) requires C<U> {}
};
void use(S<int> s) { trailing(s, 1); leading(s, 1); parameter(s, 1); own(s, 1); apart(s, 1); both(s, 1); plain(s); }

// lambdas are counted by their template heads too
template <class T> concept C = true; template <class T> void t(T) {}
inline void o() {
  t([]<class T>(T) {}); t([](auto) {}); t([]<class T>(T) {}); t([]<C T>(T) {}); t([](C auto) {}); t([]<class T> requires C<T> (T) {});
  t([]<int N>() {}); t([]<long N>() {}); t([]<class T>() {}); t([] {}); t([]<int N>() {});
}
template <class U> void p() { t([]<class T>(T) {}); t([](auto) {}); t([]<class T>(T) {}); }
void u() { o(); p<int>(); }
