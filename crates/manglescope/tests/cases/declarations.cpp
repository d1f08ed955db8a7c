// parenthesized names
struct Tick {};
int (larger)(int (left), int (right)) {}
void wait(int (Tick), Tick (tick), Tick (), int (rows)[3], int ((cell))) {}
int (*(handle(int, void (*)(int))))(char) {}

// typedef of a function declares functions
typedef int Reader(char *, unsigned long);
using Query = bool() const &;
Reader read_some, *reader, &bound = read_some;
struct Feed { Query ready; static Reader fill; virtual Reader pull; };
bool Feed::ready() const & {}
int Feed::fill(char *, unsigned long) {}
int read_some(char *, unsigned long) {}

// arrays of unknown bound
extern int squares[];
int squares[8];
int primes[] = {2, 3, 5};
const char *names[] = {"a", "b"};
char greeting[] = "hello";
int grid[][3] = {{1, 2, 3}, {4, 5, 6}};
int flat[][2] = {1, 2, 3, 4, 5};
void take(int (*)[], int (&)[], int (*)[][2], decltype(primes) &, decltype(greeting) *, decltype(grid) &) {}

// bounds from constants
enum { Rows = 3, Columns = Rows * 2 + 1 };
constexpr int twice(int value) { return 2 * value; }
const unsigned depth = sizeof(int) << 2;
struct Cell { static const int count = 5; static constexpr long wide = count * 3L; };
void fill(char (&)[Rows][Columns], char (&)[twice(4)], char (*)[depth], char (&)[Cell::wide], char (&)['a'], char (&)[0x1'0], char (&)[true ? 2 : 3]) {}

// constant functions
constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
template <int> struct Number {};
void use(Number<factorial(5)>) {}

// pointers to data members
struct Row { int id; const char *name; int cells[3]; };
int Row::*id_field;
const char *const Row::*name_field;
void (Row::*action)(int) const;
int Row::*fields[2];
int (Row::*cells_field)[3];
extern int Row::*const fixed_field;
int Row::*const fixed_field = nullptr;
void pick(int Row::*, const int Row::*, int Row::*const *, int Row::*Row::*, Row Row::*, int (Row::*)[3]) {}

// variables of every shape
struct Item {};
volatile int ticks;
const volatile unsigned *volatile port;
void (*handler)(int);
void (*handlers[4])(int);
int (*matrix)[4];
const int (*frozen)[4];
Item items[2][3];
extern const Item blank;
const Item blank;
Item *const *slots;
int &&moved = 1;
int *__restrict unique;
decltype(nullptr) nothing;
extern const char *const labels[];
const char *const labels[] = {"x"};
void report(int);
void (&reporter)(int) = report;
extern int counts[3];
int (&counted)[3] = counts;
inline constexpr double ratio = 1.5;
const double *address = &ratio;

// qualified results
struct Value {}; enum Mode { Fast };
const int count() {}
const Value value() {}
volatile Mode mode() {}
Value *const pointer() {}
const volatile Value &reference() {}
const void nothing() {}
decltype(nullptr) null() {}
int (&array())[2] {}
int Value::*member() {}
void (Value::*method())() {}
void accept(const int (*)(), const Value (*)(), Value *const (*)()) {}

// deduced results
struct Box { auto size() const { return 1u; } static decltype(auto) self(Box &box) { return (box); } operator auto() { return 1; } };
auto half(int whole) { return whole / 2.0; }
auto &first(int *cells) { return *cells; }
const auto *text() { return "x"; }
decltype(auto) same(int value) { return value; }
auto later() -> auto { return Box(); }
auto count = 3L;
auto *where = &count;
const auto &view = count;
void uses(Box box) { box.size(); Box::self(box); int number = box; }

// access and virtual overrides
class Base { virtual void hidden(); protected: virtual int shared(int) const; static void tool(); static int count; public: virtual ~Base(); private: static char key; static void secret(); };
class Derived final : public Base { void hidden(); int shared(int) const; int shared(int); public: ~Derived(); };
void Base::tool() {}
void Base::secret() {}
int Base::count;
char Base::key;
void Derived::hidden() {}
int Derived::shared(int) const {}
int Derived::shared(int) {}

// comparison and coroutine operators
struct Key { bool operator==(const Key &) const; int operator<=>(const Key &) const; Key operator co_await(); bool operator not() const; Key operator bitand(Key); void operator->*(int); };
bool Key::operator==(const Key &) const {}
int Key::operator<=>(const Key &) const {}
Key Key::operator co_await() {}
bool Key::operator!() const {}
Key Key::operator&(Key) {}
void Key::operator->*(int) {}
Key operator>>(Key, int) {}
Key operator>>=(Key, int) {}
bool operator>=(Key, int) {}
bool operator>(Key, int) {}
Key operator-(Key) {}
Key operator*(Key) {}

// conversions to awkward types
struct Target {}; using Callback = void (*)(int); using Row = int (&)[3];
struct Source { operator Callback() const; operator Row(); explicit operator const Target *() &&; operator Target &() volatile; operator int Target::*(); operator struct Target(); operator unsigned long long(); operator Source *const(); };
Source::operator Callback() const {}
Source::operator Row() {}
Source::operator const Target *() && {}
Source::operator Target &() volatile {}
Source::operator int Target::*() {}
Source::operator Target() {}
Source::operator unsigned long long() {}
Source::operator Source *const() {}

// defaulted and inline members
struct Text { Text(); Text(const Text &); Text(Text &&) noexcept; Text &operator=(const Text &); ~Text(); explicit(true) Text(int, ...); Text(char) = delete; };
Text::Text() = default;
Text::Text(const Text &) = default;
Text::Text(Text &&) noexcept = default;
Text &Text::operator=(const Text &) = default;
Text::~Text() = default;
Text::Text(int, ...) : Text{} {}

// nested classes defined outside
namespace net { struct Socket { struct Options; enum class State : char; class Impl; union Address; }; }
struct net::Socket::Options { void apply(State, Socket *); struct Flag { Flag(Options); }; };
enum class net::Socket::State : char { Open };
class net::Socket::Impl { Impl(Address *); };
void net::Socket::Options::apply(State, Socket *) {}
net::Socket::Options::Flag::Flag(Options) {}
net::Socket::Impl::Impl(Address *) {}

// hidden class names
struct stat { int size; };
int stat(const char *, struct stat *) {}
enum mode { off }; int mode;
void set(enum mode, struct stat &, struct fresh *, fresh &) {}
namespace a { struct a { struct b {}; }; void f(a, ::a::a::b) {} }

// declarations inside blocks
namespace outer { void caller() { extern int shared; void callee(long); callee(shared); } int shared; void callee(long) {} }
extern "C" { int c_value; namespace inner { int c_nested; void c_function() {} } extern "C++" void cxx_function(void (*)()) {} struct Plain { static int member; void method(); }; int Plain::member; void Plain::method() {} }
extern "C" void declared_first(int);
void declared_first(int) {}
void declared_first(char) {}

// assembler labels
int renamed(int) asm("other_name");
int renamed(int) {}
int variable __asm__("other_variable");

// using declarations and enums
namespace lib { struct Tool {}; enum class Side { Left, Right }; template <Side> struct On {}; namespace detail::inline v1 { struct Part {}; } }
namespace app { using lib::Tool, lib::On; using enum lib::Side; namespace d = lib::detail; void use(Tool, On<Right>, d::Part) {} }
struct Base { typedef int id; struct Node {}; };
struct Derived : Base { using Base::Node; using typename Base::id; void link(Node, id, Base, Derived::Base *); };
void Derived::link(Node, id, Base, Derived::Base *) {}

// fields of every kind
struct Flags { unsigned ready : 1, : 0, level : 3 = 2; mutable int cache{}; union { int whole; char parts[4]; }; alignas(16) char room[16]; [[no_unique_address]] struct {} empty; void clear(decltype(whole), decltype(ready)); static inline int made = 0; friend class Other; static_assert(true, "x"); };
void Flags::clear(decltype(whole), decltype(ready)) {}

// exception specifications
void quiet() noexcept {}
void old() throw() {}
void maybe(void (*)() noexcept(false), void (*)() noexcept(sizeof(int) > 1), void (*)() throw(), void (&)() noexcept) {}
struct Worker { void run() const & noexcept; };
void start(void (Worker::*)() const & noexcept, void (Worker::*)() const &, decltype(&Worker::run), decltype(quiet) *) {}
void (*stored)() noexcept;

// macros
#define JOIN(a, b) a##b
#define GETTER(type, name) type JOIN(get_, name)() const
#define LIST(X) X(int, width) X(float, scale)
#define DECLARE(type, name) GETTER(type, name);
#define DEFINE(type, name) type Shape::JOIN(get_, name)() const {}
struct Shape { LIST(DECLARE) };
LIST(DEFINE)
#if defined(__clang__) && __cplusplus >= 202002L && !defined NOTHING
void modern(__INT_LEAST16_TYPE__, __CHAR16_TYPE__, __CHAR32_TYPE__, char (&)[__SIZEOF_POINTER__], char (&)[__INT_MAX__ % 7]) {}
#elif __GNUC__ > 4
void gnu() {}
#endif

// C declarations
typedef struct _RECT { long left; } RECT, *PRECT;
typedef struct _HANDLE_ HANDLE_;
struct POINT { int x; };
struct POINT origin;
typedef void (*CALLBACK_)(struct _RECT *);
void draw(PRECT, const HANDLE_ *, CALLBACK_, struct POINT, void *(void), const char *...) {}

// decltype of expressions
struct Pair { int first; const char second = 0; static long shared; int get() const; };
extern Pair pair; extern const Pair *pointer; short small; int call(int); double call(char);
void a(decltype(pair.first), decltype((pair.first)), decltype(pointer->first) *, decltype((pointer->first)), decltype(Pair().first) *) {}
void b(decltype(small + small), decltype(1u + 1L), decltype(call('a')), decltype(call(1)), decltype("ab"), decltype(&pair), decltype(sizeof 1), decltype(1 < 2), decltype(pointer - pointer)) {}
void c(decltype(&Pair::first), decltype(&Pair::shared), decltype(&Pair::get), decltype(pair.get()), decltype(small++), decltype(++small), decltype(true ? 1 : 2.f), decltype(new Pair), __typeof__(small)) {}

// long names are hashed
template <class, class> struct Both {};
struct A_rather_long_name_that_is_repeated_in_every_argument_of_the_template {};
template <int N> struct Wrap {};
template <int N> struct Grow { using type = Both<typename Grow<N - 1>::type, Both<Wrap<N>, A_rather_long_name_that_is_repeated_in_every_argument_of_the_template>>; };
template <> struct Grow<0> { using type = int; };
void big(Grow<45>::type *) {}

// functions in std
namespace std { void terminate_now() {} struct thing { void act(thing *); static int count; }; void thing::act(thing *) {} int thing::count; int level; namespace inner { void f(thing) {} } template <class> struct allocator {}; void g(allocator<int>, allocator<int> *, allocator<char>) {} }

// function try blocks
struct Part { Part(int); };
struct Whole { Part part; int size; Whole(); void run(); };
Whole::Whole() try : part(1), size{2} { static int a; ++a; } catch (int) { static int a; ++a; }
inline void Whole::run() try { static int b; ++b; } catch (...) { static int b; ++b; }

// member pointer conversions
struct S { int x; void m(); operator int S::*() const; typedef void (S::*safe)(); operator safe() const; };
S::operator int S::*() const { return 0; } S::operator safe() const { return 0; }

// built-in macros
#define CAT(a, b) a##b
#define STR(...) #__VA_ARGS__
#define FN(name, ...) void CAT(fn_, name)(int __VA_OPT__(,) __VA_ARGS__)
#define NS_BEGIN namespace CAT(v, VERSION) {
#define XCAT(a, b) CAT(a, b)
#define VERSION 3
FN(a) {} FN(b, char, long) {}
namespace XCAT(v, VERSION) { void g(char (&)[sizeof(STR(a, "b"))], int (&)[__LINE__]) {} void XCAT(h, __COUNTER__)() {} }
#if defined(__cplusplus) && __cplusplus >= 201703L && !defined NOPE && (1 ? 2 : 0) && __has_cpp_attribute(nodiscard) && __has_builtin(__builtin_expect) && __has_attribute(noreturn)
void yes() {}
#elif 1
void no() {}
#endif
#ifdef __cpp_concepts
void concepts() {}
#endif
#pragma once
_Pragma("once") void p() {}

// a variable named std: clang
int std;

// bit-fields are promoted by their width
enum E : unsigned { e };
struct B { unsigned narrow : 3, full : 32; unsigned long long wide : 40, small : 5, half : 32; long long sign : 32; E en : 2; auto own() { return narrow + 1; } } b;
template <int N> struct W { unsigned x : N; };
void unary(decltype(+b.narrow), decltype(-b.full), decltype(~b.wide), decltype(+b.small), decltype(+b.half), decltype(+b.sign), decltype(+b.en)) {}
void binary(decltype(b.narrow + 1), decltype((b.narrow) * b.small), decltype(b.narrow << 1), decltype(b.narrow | 1u), decltype(true ? b.narrow : 1), decltype(b.own())) {}
void through(decltype(+(&b)->narrow), decltype(+(b.narrow = 1)), decltype(+(0, b.narrow)), decltype(+ ++b.narrow), decltype(b.narrow), decltype(b.narrow++)) {}
void dependent(decltype(W<3>().x + 1), decltype(W<32>().x + 1)) {}

// decltype(auto) sees parentheses
int x; decltype(auto) copy = x; decltype(auto) same = (x); decltype(auto) direct(x);
decltype(auto) by_value() { return x; } decltype(auto) by_reference() { return (x); } decltype(auto) sum() { return (x) + (x); }
void f(decltype(copy), decltype(same), decltype(direct), decltype(by_value()), decltype(by_reference()), decltype(sum())) {}

// an element of a temporary array
struct S { int a[2]; int *p; }; S s;
void f(decltype(S().a[0]), decltype(S().p[0]), decltype(s.a[0])) {}

// an enumerator that does not fit an int
enum E { big = 0x80000000 }; template <E> struct W {};
void f(W<big>) {}

// which references are initialized by code
struct A { A() {} ~A() {} }; int x; const int &named = x; const A &temporary = A();

// the types of values
template <class...> struct L {}; struct B {}; struct D : B {}; const int scalar(); const B object();
void f(L<decltype((const int)1), decltype(scalar()), decltype(object()), decltype(0["a"])>) {}
void g(L<decltype(true ? (B *)0 : (const D *)0), decltype(true ? (void *)0 : (const char *)0), decltype(true ? (int *)0 : (const int *)0), decltype(true ? 0 : (B *)0), decltype(true ? "a" : "bc")>) {}
