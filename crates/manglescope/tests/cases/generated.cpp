// lambdas in an inline function
inline int run(int base) { auto add = [base](int x) { return x + base; }; auto one = [] { return 1; }; auto two = [&](int) mutable noexcept -> long { return 2; }; auto three = [] { return 3; }; return add(1) + one() + two(2) + three(); }

// lambdas in an ordinary function
int first() { auto a = [] { return 1; }; auto b = [](int) { return 2; }; return a() + b(1); }
int second() { return [] { return 3; }(); }

// generic lambdas
inline void run() { auto show = [](auto value, const auto &other) {}; show(1, 2.0); show('a', "b"); auto typed = []<class T, int N>(T (&)[N]) {}; int cells[2]; typed(cells); auto many = [](auto &&...all) { return 0; }; many(1, cells); }

// lambdas in variables
inline auto twice = [](int x) { return 2 * x; };
auto plain = [] { return 1; };
namespace ns { inline auto pair = ([] { return 1; }(), [] { return 2; }); auto other = [](char) {}; }
int use() { ns::other('a'); return twice(1) + plain() + ns::pair(); }

// lambdas in members
struct Widget { int size = [] { return 1; }(); int other = [] { return 2; }() + [] { return 3; }(); static inline int shared = [] { static int calls; return ++calls; }(); Widget(); };
Widget::Widget() {}

// lambdas in default arguments
struct Timer { void start(int first = [] { return 1; }(), int second = [] { return 2; }() + [] { return 3; }()); };
void use(Timer timer) { timer.start(); }

// lambdas in templates
template <class T> int visit(T value) { auto get = [](T inner) { static T kept; return sizeof kept; }; return get(value); }
template int visit(char);
template <class T> struct Holder { static int make() { return [](Holder *) { return 1; }(nullptr); } };
template struct Holder<long>;

// lambdas in variable templates
template <class T> auto maker = [] { return T(); };
template <class T> int made = [](T) { return 1; }(T());
int use() { return maker<int>() + made<char>; }

// lambdas as template arguments
template <class F> void apply(F function) { function(1); }
inline void shared() { apply([](int) {}); apply([](long) {}); }
void own() { apply([](int) {}); }
template <class F> struct Keep { Keep(F) {} static void call() {} };
inline void keep() { auto f = [] {}; Keep<decltype(f)>::call(); Keep<decltype(f)> kept(f); }

// lambdas as function pointers: linux
inline void store(int (**slot)(int)) { *slot = [](int x) { return x; }; }

// local types as template arguments
template <class T> void touch(T) {}
inline void shared() { struct Local {}; enum Kind { One }; touch(Local()); touch(One); struct { int x; } unnamed; touch(unnamed); enum { Two } other = Two; touch(other); }
void own() { struct Local {}; touch(Local{}); { struct Local {}; touch(Local{}); } struct { int x; } unnamed; touch(unnamed); }

// local classes with virtual functions
struct Task { virtual void run(); };
inline Task *make() { struct Job : Task { Job() {} void run() override {} }; return new Job; }

// statics in templates
int next();
template <class T> T &instance() { static T only = next(); return only; }
template int &instance<int>();
template <class T> struct Pool { static T *take(int) { static T cells[2]; thread_local int used = next(); return cells + used; } static int count; static inline T seed = next(); };
template <class T> int Pool<T>::count = next();
template struct Pool<char>;
template <class T> T start = next();
template long start<long>;

// statics in every kind of block
inline void blocks(int n) {
  static int a; ++a;
  do { static int b; ++b; } while (n);
  for (int i = 0; i < n; ++i) { static int c; ++c; }
  try { static int d; ++d; } catch (int) { static int e; ++e; } catch (...) { static int f; ++f; }
  if (n) static int g; else if (n > 1) { static int h; ++h; } else { static int i; ++i; }
  { { static int j; ++j; } }
  int cells[2]; for (int cell : cells) { static int k; ++k; }
  switch (n) { case 0: static int l; ++l; default: { static int m; ++m; } }
  static int z; ++z;
}

// statics after local classes and lambdas
inline void mixed() {
  struct A { static void f() { static int a; ++a; { static int b; ++b; } } };
  { static int c; ++c; }
  [] { { static int d; ++d; } }();
  { static int e; ++e; }
  enum E { X };
  { static int f; ++f; }
  void declared(int);
  { static int g; ++g; }
  A::f();
}

// statics in inline members
struct Counter { int next() { static int n; { static int m; ++m; } return ++n; } operator int() { static int c; return ++c; } friend void poke(Counter) { static int p; ++p; } struct Inner { static void f() { { static int i; ++i; } } }; };
void use(Counter c) { c.next(); int x = c; poke(c); Counter::Inner::f(); }

// guards
int next(); struct Lock { Lock(); ~Lock(); };
inline void shared() { static int plain; static int first = next(); static Lock lock; { static int inner = next(); } ++plain; }
void own() { static int plain; static int first = next(); { static Lock lock; } ++plain; }
inline int global = next();
inline Lock global_lock;
struct Holder { static inline int member = next(); static Lock lock; };
Lock Holder::lock;
namespace ns { Lock lock; static int hidden = next(); }

// a function's name needs no guard
struct Site { const char *function; int line; };
inline const char *named() { static const char *name = __func__; return name; }
inline Site *located() { static Site site = {__PRETTY_FUNCTION__, __LINE__}; return &site; }

// addresses that are known only at run time
struct Cell { int value; } cell; extern int &elsewhere; int &bound = cell.value; const volatile int sensor = 1;
thread_local int own; thread_local int *to_own = &own;
void take(void *);
void late(int given) { int local; static int *a = &local, *b = &given, *c = &own, *d = &elsewhere, &e = elsewhere, f = sensor; take(&a); take(&b); take(&c); take(&d); take(&e); take(&f); }
void early() { static int *a = &cell.value, *b = &(&cell)->value, *c = &bound; take(&a); take(&b); take(&c); }

// commas in default arguments
int low, high; template <int, int> struct Sum { enum { value }; };
void compared(bool below = low<high, int next = 0) {}
void spaced(int total = Sum <1, 2>::value, unsigned *made = new unsigned int, long cast = (long) low) {}

// thread-local variables
int next();
thread_local int plain;
thread_local int dynamic = next();
static thread_local int hidden = next();
struct Worker { static thread_local int id; };
thread_local int Worker::id = next();
inline thread_local int shared = next();
__thread int gnu;
int use() { thread_local int local = next(); return plain + dynamic + hidden + Worker::id + shared + gnu + local; }

// temporaries
const int &one = 1;
const long &widened = one;
inline const int &local() { static const int &kept = 4; return kept; }
struct Holder { static const int &member; };
const int &Holder::member = 5;

// implicit members
struct Base { Base(); Base(const Base &); Base(Base &&); Base &operator=(const Base &); Base &operator=(Base &&); virtual ~Base(); };
struct Derived : Base { virtual void key(); };
void Derived::key() {}
void use() { Derived made; }

// inherited constructors
struct Base { Base(int); Base(char, Base *); };
struct Derived : Base { using Base::Base; };
void use() { Derived a(1), b('a', nullptr); }

// pure and inline virtual functions
struct Shape { virtual ~Shape() = 0; virtual void draw() const = 0; virtual int sides() { return 0; } Shape(); };
Shape::~Shape() {}
Shape::Shape() {}
void Shape::draw() const {}

// tables of a hierarchy
namespace zoo { struct Animal { virtual void eat(); }; class Cat : public Animal { Cat(); void eat() override; }; }
void zoo::Animal::eat() {}
void zoo::Cat::eat() {}
zoo::Cat::Cat() {}

// virtual bases: linux
struct Stream { int state; };
struct Reader : virtual Stream { Reader(); ~Reader(); };
Reader::Reader() {}
Reader::~Reader() {}

// tables in an anonymous namespace
namespace { struct Hidden { Hidden(); virtual ~Hidden(); }; Hidden::Hidden() {} Hidden::~Hidden() {} }
void *make() { return new Hidden; }

// typeinfo of thrown and inspected types: linux
namespace std { class type_info; }
struct Error {}; enum Code { Bad }; template <class> struct Wrap {};
void fail() { throw Error(); }
const void *inspect() { (void)&typeid(Code); (void)&typeid(Wrap<int>); return &typeid(const Error *); }

// unnamed types at namespace scope: clang
struct { int x; void reset() {} } settings;
enum { Red, Green } colour;
enum { Alone };
template <class T> void touch(T) {}
namespace ns { union { int a; } value; }
void use() { settings.reset(); touch(colour); touch(Alone); touch(ns::value); }

// unnamed types in classes
struct Outer { enum { A }; struct { void f() {} struct { int z; } deep; } inner; union { int u; }; typedef struct { int t; } Named; struct { int y; } *pointer, last; };
template <class T> void touch(T) {}
void use(Outer o) { touch(Outer::A); o.inner.f(); touch(o.inner.deep); touch(Outer::Named()); touch(o.last); }

// anonymous unions: linux
inline int local() { static union { int first; char second; }; return first; }
int use() { return local(); }

// internal templates and constants
template <class T> static void hidden(T) {}
template <class T> static T zero = T();
template <class T> const T one = 1;
namespace ns { constexpr int limit = 3; static int Counter; extern const int shown = 1; template <class T> static void inner(T) {} }
namespace { template <class T> void anonymous(T) {} const int inside = 2; }
template <const int *> struct At {};
void use(At<&ns::limit>) { hidden(1); ns::inner(1); anonymous(1); const void *all[] = {&zero<int>, &one<int>, &ns::Counter, &inside}; }
static void holder() { static int kept; ++kept; }
void call() { holder(); }

// tags in templates and locals
struct [[gnu::abi_tag("b", "a")]] Tagged { struct Inner {}; };
template <class T> struct [[gnu::abi_tag("t")]] Wrap { static T make() {} static Tagged other() {} static T value; };
template <class T> T Wrap<T>::value;
template struct Wrap<Tagged>;
template struct Wrap<int>;
Tagged::Inner inner() {}
Tagged (*pointer)();
enum class [[gnu::abi_tag("e")]] Level {};
Level level(Wrap<int>) {}
auto deduced() { return Tagged(); }
struct User { operator Tagged(); Tagged operator+(int); };
User::operator Tagged() {}
Tagged User::operator+(int) {}
template <class T> Tagged variable;
template Tagged variable<int>;
Tagged make();
inline void local() { static Tagged kept = make(); }
extern "C" Tagged c_function() {}
thread_local Tagged per_thread = make();

// structured bindings
struct Pair { int a, b; }; Pair make(); int cells[2];
auto &[left, right] = cells;
const auto [low, high] = make();
inline int local() { static auto [x, y] = make(); return x + y; }
int use() { return low + local(); }

// statics in members of other classes
namespace ns { struct A { static void f() { { static int a; ++a; } } }; inline void g() { { static int b; ++b; } } }
template <class T> struct B { static void f() { { static int c; ++c; } } template <class U> static void m() { { static int d; ++d; } } };
template <class T> void h() { { static int e; ++e; } }
struct C { friend void k(C) { { static int f; ++f; } } void later(); };
inline void C::later() { { static int g; ++g; } }
void use() { ns::A::f(); ns::g(); B<int>::f(); B<int>::m<int>(); h<int>(); k(C()); C().later(); }

// local enumerations and classes in members
template <class T> void touch(T) {}
struct S { S(); template <class T> static auto make() { struct Made { T t; }; return Made(); } };
inline S::S() { enum class Step { One }; touch(Step::One); struct L { L() {} ~L() {} int operator+(L) { return 0; } } l; l + l; }
inline auto maker() { struct Secret {}; return Secret{}; }
void take(decltype(maker()), decltype(maker()) *) {}
void use() { S s; touch(S::make<int>()); }

// lambdas with captures and packs
template <class... T> inline int sum(T... all) { auto add = [&, start = 0](T... each) -> int { return (start + ... + each); }; return add(all...); }
struct S { int v; int get() const { return [*this](const S &, S *) mutable { return v; }(*this, nullptr); } };
int use() { return sum(1, 'a') + S().get(); }

// more tags
struct [[gnu::abi_tag("x")]] T {};
inline namespace [[gnu::abi_tag]] v9 { struct In {}; void inside() {} In made() {} }
In outside() {}
template <class> [[gnu::abi_tag("t")]] void tagged() {}
template void tagged<T>();
struct D { [[gnu::abi_tag("d")]] ~D(); [[gnu::abi_tag("s")]] static int s; [[gnu::abi_tag("c")]] operator int(); };
D::~D() {}
int D::s;
D::operator int() {}
void (*returns(int))(T) {}

// statics in class templates of a namespace
namespace ns { template <class T> struct A { static void f() { { static int a; ++a; } } struct In { static void g() { { static int b; ++b; } } }; }; struct Out; }
struct ns::Out { static void h() { { static int c; ++c; } } };
void use() { ns::A<int>::f(); ns::A<int>::In::g(); ns::Out::h(); }

// lambda pointers
inline auto make() { return +[](int x) { return x; }; } int (*p)(int) = make(); inline auto m2() { return +[](int x) -> long { return x; }; } auto q = m2(); void m3() { void (*z)() = [] {}; }

// numbers in instantiations
int use(int&); template <int N, class T> int d() { if constexpr (N > 0) { static int a; struct L { int f(){return 1;} }; return use(a)+L().f(); } else { static int a; struct L { int f(){return 1;} }; return use(a)+L().f()+[](T){return 1;}(1)+[](int){return 1;}(1); } }
int go() { return d<0,int>(); }
inline int e(bool b) { if (b) return 1; else { static int x; return use(x); } } int go2() { return e(1); }

// implicit members of members
struct M { M(); ~M(); }; template <class T> struct W { W() {} ~W() {} }; struct H { M m; W<int> w[2]; }; struct D : H {}; D global; inline D &get() { static D d; return d; } void f() { H h; get(); new D; }

// extern C in namespace with locals
namespace n { extern "C" inline int f(int) { static int x; struct L { static void g() {} }; L::g(); return x; } extern "C" { static void s() {} int v; void (*fp)() = s; } } int u() { return n::f(1); }

// copies in a lambda
template <class T> void g(T &) {}
inline void u(int i, char c, long l, short s) { [=, &c] { g(i); g(c); }(); [l, &s] { g(l); g(s); float own; g(own); }(); [=]() mutable { g(l); }(); }
void v() { u(1, 2, 3, 4); }

// what constructors instantiate
template <class T> struct B { virtual void f(T) {} }; B<int> b;
template <class T> struct C { virtual void f(T) {} virtual ~C() {} }; struct D : C<int> { D(); }; D::D() {}
template <class T> struct V { V() {} V(T) {} ~V() {} }; template <class T> T one() { return 1; }
struct G { V<int> a; V<char> b; long c = one<long>(); G(); ~G(); }; G::G() : b('b') {} G::~G() {}
struct S { int x = 1; }; void u() { S s; }

// what statements instantiate
template <class T> void g(T) {} void (*p)(int) = g;
template <class T> struct It { T *at; T &operator*() { return *at; } void operator++() {} bool operator!=(It) { return false; } T *operator->() { return at; } };
template <class T> struct R { It<T> begin() { return {}; } It<T> end() { return {}; } };
struct S { int x; template <class... A> void emit(A &&...a) { (one(a), ...); } template <class T> void one(T &) {} };
void u(char (&a)[2], R<S> r, It<S> i) { for (auto x : a) g(x); for (auto &s : r) s.emit(1, 'a'); g(i->x); }

// caught types
struct N {}; void t(); void f() { try { t(); } catch (const N &) {} catch (...) {} }

// variadic lambdas
inline void f() { auto a = [](int, ...) {}; auto b = [](int) {}; a(1); b(1); } void u() { f(); }

// implicit copies
struct M { M(); M(const M &); M(M &&); M &operator=(const M &); ~M(); }; struct H { M m; }; struct V { virtual void f(); };
H copy(const H &h) { return h; } void assign(H &a, const H &b) { a = b; } H take(H &&h) { return static_cast<H &&>(h); } void pass(V); void u(V &v) { pass(v); }

// implicit conversions
template <class T> struct W { template <class U> W(U) {} }; void t(W<int>); template <class T> void g(T) {} void p(void (*)(long));
template <class T> struct P { explicit operator bool() const { return true; } bool operator==(const P &) const { return true; } };
struct A { template <class T> operator T *() const { return 0; } };
W<bool> u(P<int> q) { t(1.0); p(g); if (q) { int *i = A(); } q != q; return 1; }

// casts that cannot copy
template <class T> concept Copies = requires(const T &t) { T(t); }; struct N { N(); N(const N &) = delete; };
template <Copies T> void f(T &) {} template <class T> void f(T &) {} template void f(N &); template void f(int &);
