// other spellings of keywords
void a(__complex float, __signed char, __const__ int *, __volatile int *, __decltype(1L)) {}
void b(decltype(__null), __typeof(1u)) {}
template <class T> void c(T t, __typeof__(t) *) {}
void d(int n, int (*)[n], char rows[][n][2]) {}

// parameters of functions as types
struct Hold; struct Box; template <class, int> struct Vec;
void a(::Box *const (::Vec<int, 4> Hold::*, ::Box *const)) {}
void b(int (Hold *), char (::Box)) {}

// a class's key at each place: msvc
struct Latch; void before(Latch *) {} template <class> void later(Latch *) {} template void later<int>(Latch *);
class Latch {}; void after(Latch *) {}

// anonymous unions
static union { int a; char b; };
namespace n { static union { union { long c; }; }; }
inline int f() { static union { int d; }; static union { int e; }; return d + e; }
int use() { return a + n::c + f(); }

// versions for processors: linux-gnu clang-22|gcc-16|x86_64-pc-windows
__attribute__((target("default"))) int f() { return 0; } __attribute__((target("avx2"))) int f() { return 1; }
__attribute__((target("arch=ivybridge"))) int f() { return 2; } __attribute__((target("sse4.2"))) int single() { return 3; }
__attribute__((target_clones("avx", "default"))) int g() { return 4; }
int use() { return f() + g(); }

// attributes that overload: clang-22
void a(int n) __attribute__((enable_if(n > 0, ""))) {}
void b(char *const p __attribute__((pass_object_size(1))), int) {}

// internal linkage by attribute: linux-gnu clang-22
struct __attribute__((internal_linkage)) Hidden { static int n; void f() {} }; int Hidden::n;
int use() { Hidden().f(); return Hidden::n; }

// exported classes: msvc
struct Part { Part(); Part(const Part &); ~Part(); };
template <class T> struct Base { void f() {} };
struct __declspec(dllexport) Plain { int n; }; struct __declspec(dllexport) Whole : Base<int> { Part p; const int c = 1; };
struct Closed { __declspec(dllexport) Closed(int = 0) {} }; template struct __declspec(dllexport) Base<char>;

// class identifiers: x86_64-pc-windows
struct _GUID { unsigned long a; unsigned short b, c; unsigned char d[8]; }; struct __declspec(uuid("0A1B2C3D-0000-1111-2222-333344445555")) Thing;
template <class T, const _GUID *G = &__uuidof(T)> struct Pointer {}; template <const _GUID &> struct Reference {};
void f(Pointer<Thing>, Reference<__uuidof(Thing)>) {}

// guards of thread-local locals
int next();
int plain() { thread_local int a = next(); thread_local int b = next(); return a + b; }
inline int shared() { thread_local int c = next(); return c; }
int use() { return shared(); }

// conventions and qualifiers that are dropped: msvc
struct S { __regcall S() {} __regcall ~S() {} }; __unaligned int f() { return 0; }
void use() { S s; }

// static locals after labels and in specializations
int next(); template <class T> int get();
template <> inline int get<int>() { static int a = 1; if (a) { static int a = 2; return a; } return a; }
inline int pick(int n) { switch (n) default: static int b = next(); return 0; }
int use() { return get<int>() + pick(1); }

// bases behind variables, and members of specializations
struct Shape {} Shape; struct Round : Shape { Round() {} };
template <class T> struct Out { template <class U> class In {}; };
template <> template <class U> struct Out<int>::In { static void f() {} };
void use(Out<int>::In<char> in) { Round r; in.f(); }

// literal operators
template <class T> void seen(T) {}
long operator""_n(const char *, decltype(sizeof 0)) { return 0; } char operator""_c(char) { return 0; } short operator""_f(long double) { return 0; } float operator""_r(const char *) { return 0; }
void use() { seen("a"_n); seen('a'_c); seen(1.5_f); seen(12_r); }
