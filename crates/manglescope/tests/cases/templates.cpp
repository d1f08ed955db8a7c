// forwarding references
template <class T> void pass(T &&) {}
template void pass(int &);
template void pass(const char (&)[3]);
template <class... T> void all(T &&...) {}
template void all(const long &, float &&, void (&)());
template <class T> void keep(const T &, T *const) {}
template void keep(int *const &, int **);

// dependent array bounds
template <class T, int N> void a(T (&)[N], T (*)[N + 1], char (&)[sizeof(T) * 2]) {}
template void a(int (&)[2], int (*)[3], char (&)[8]);
template <unsigned long R, unsigned long C> void b(double (&)[R][C], double[R][C]) {}
template void b(double (&)[2][3], double[2][3]);

// arithmetic on parameters
template <int> struct I {}; template <bool> struct B {}; template <unsigned long> struct U {};
template <int N, int M> I<N + M> a(I<N>, I<M>, I<-N>, I<(N > M ? N : M)>, I<(N >> 1)>, B<!N && N != 2>, I<~N % 3>, I<-1 + N>, U<N + 0>, U<N * 2u>) {}
template I<3> a(I<1>, I<2>, I<-1>, I<2>, I<0>, B<false>, I<-2>, I<0>, U<1>, U<2>);
template <int N> void b(I<N + (1 + 2)>, I<(N)>, I<+N>, I<N + 'a'>, I<N + sizeof(int)>, I<int(N)>, I<(long)N>, I<N + true>) {}
template void b<0>(I<3>, I<0>, I<0>, I<97>, I<4>, I<0>, I<0>, I<1>);

// increments in decltype
template <class T> auto step(T t) -> decltype(++t, t++, --t, t--, t += 1, t = t, &t, *&t, void()) {}
template void step(int);

// calls in decltype
namespace ns { struct S { int m(int) const; template <class> int t(); static int s(); int field; }; int found(S); template <class T> T make(); }
int plain(int);
template <class T> T &&declval();
template <class T> auto a(T t) -> decltype(found(t)) {}
template <class T> auto b(T t) -> decltype(ns::found(t)) {}
template <class T> auto c(T t) -> decltype(t.m(1) + T::s() + t.template t<int>()) {}
template <class T> auto d(T *t) -> decltype(t->field + plain(1)) {}
template <class T> auto e(T) -> decltype(ns::make<T>()) {}
template <class T> auto f(T) -> decltype(declval<T &>().m(declval<int>())) {}
template <class T> auto g(T t) -> decltype((ns::found)(*(ns::S *)0) + ::plain(t.field)) {}
template int a(ns::S); template int b(ns::S); template int c(ns::S); template int d(ns::S *); template ns::S e(ns::S); template int f(ns::S); template int g(ns::S);
template <class F, class... A> auto call(F &&f, A &&...a) -> decltype(f(static_cast<A &&>(a)...)) {}
template int call(int (&)(int), char &&);

// destructors and operators in decltype
struct S { ~S(); int operator+(int); int operator()(); operator int(); struct Base {}; int x; };
template <class T> auto a(T t) -> decltype(t.~T()) {}
template <class T> auto b(T t) -> decltype(t.operator+(1)) {}
template <class T> auto c(T *t) -> decltype(t->~S()) {}
template <class T> auto d(T t) -> decltype(t.operator int()) {}
template <class T> auto e(T t) -> decltype(&T::operator()) {}
template void a(S); template void a(int); template int b(S); template void c(S *); template int d(S); template int (S::*e(S))();

// new and friends in decltype: clang
struct P { int x, y; };
template <class T> auto a(T t) -> decltype(new T, new T(), new T(t), ::new T{t}, new T[2], void()) {}
template <class T> auto b(T *t) -> decltype(delete t, delete[] t, ::delete t) {}
template <class T> auto c(T t) -> decltype(throw t, T{}, T(), T{t}, P{t, 1}, P{.x = t}, void()) {}
template <class T> auto d(T t, int P::*m, P p) -> decltype(p.*m + t, (&p)->*m + t, noexcept(t), "ab"[t], 1.5 + t, 2.f * t, nullptr, void()) {}
template void a(int); template void b(int *); template void c(int); template void d(int, int P::*, P);

// this in decltype
struct S { int size; int get(int) const; template <class T> auto a(T t) const -> decltype(size + t); template <class T> auto b(T t) -> decltype(this->get(t)); template <class T> auto c(T t) -> decltype(get(t)); };
template <class T> auto S::a(T t) const -> decltype(size + t) {}
template <class T> auto S::b(T t) -> decltype(this->get(t)) {}
template <class T> auto S::c(T t) -> decltype(get(t)) {}
template int S::a(int) const; template int S::b(int); template int S::c(int);

// parameters named by later ones
template <class T> void a(T t, decltype(t) *, void (*)(decltype(t)), decltype(t) (*)()) {}
template void a(int, int *, void (*)(int), int (*)());
template <class T> void b(T, auto (*)(T u) -> decltype(u)) {}
template void b(int, int (*)(int));

// dependent scopes
struct S { struct In { static const int value = 1; using type = int; }; template <class> struct Tm { using type = char; static const int value = 2; }; static const int value = 3; template <class> using Alias = long; };
template <int> struct I {}; namespace ns { template <class T> struct Trait { static const int value = 4; using type = T; struct In { static const int value = 5; }; }; template <class T> constexpr int trait_v = 6; }
template <class T> void a(I<T::value>, I<T::In::value>, I<T::template Tm<int>::value>, T) {}
template void a(I<3>, I<1>, I<2>, S);
template <class T> void b(I<ns::Trait<T>::value>, I<::ns::Trait<T>::In::value>, I<ns::trait_v<T>>, typename ns::Trait<T>::type, ns::Trait<T>) {}
template const int ns::trait_v<S>;
template void b(I<4>, I<5>, I<6>, S, ns::Trait<S>);
template <class T> void c(typename T::In::type, typename T::template Tm<T>::type, typename T::template Tm<int>, typename T::In, typename T::template Alias<T>) {}
template void c<S>(int, char, S::Tm<int>, S::In, long);
template <class T> void d(T t, typename decltype(t)::In, I<decltype(t)::value>, struct T::In *) {}
template void d(S, S::In, I<3>, S::In *);
template <template <class> class C, class T> void e(C<T>, I<C<T>::value>, typename C<int>::type) {}
template void e(ns::Trait<char>, I<4>, int);
template <class T> using Same = ns::Trait<T>;
template <class T> void f(I<Same<T>::value>, T) {}
template void f(I<4>, int);

// sizeof a pack
template <int> struct I {}; template <class...> struct List {};
template <class... T> I<sizeof...(T)> a(T...) {}
template <class... T> auto b(T... t) -> I<sizeof...(t)> {}
template <class... T> using Count = I<sizeof...(T)>;
template <class... T> Count<int, T...> c(T...) {}
template I<2> a(int, char); template I<0> a(); template I<1> b(int); template I<2> c(char);
template <class... T, class... U> void two(List<T...>, List<U...>, List<List<T, U>...>) {}
template void two(List<int>, List<char>, List<List<int, char>>);
template void two(List<>, List<>, List<>);

// packs in classes and members
template <class...> struct List {};
template <class... T> struct Outer { template <class... U> static void f(T..., List<U...>) {} template <class U> static void g(List<T, U>...) {} static void h(void (*...)(T)) {} };
template void Outer<int, char>::f(int, char, List<long>);
template void Outer<int, char>::g(List<int, long>, List<char, long>);
template struct Outer<int, char>;
template struct Outer<>;

// conversion and constructor templates
template <class> struct Box {};
struct Any { template <class T> operator T() const {} template <class T> operator Box<T> *() {} template <class T> Any(T, int) {} template <class... T> Any(Box<T>...) {} template <class T> Any &operator=(T &&) {} template <class T> bool operator<(T) {} };
template Any::operator int() const;
template Any::operator Box<char> *();
template Any::Any(long, int);
template Any::Any(Box<int>, Box<int>);
template Any &Any::operator=(int &);
template bool Any::operator< <int>(int);
template <char...> int operator""_n() {}
template int operator""_n<'1', '2'>();

// members defined outside their template
template <class T, int N> struct Ring { struct Node { template <class U> void put(U, T); }; using size = unsigned; size count(Node *) const; Ring(const Ring &); ~Ring(); template <class U> Ring(Ring<U, N> *); static T cells[N]; operator T(); enum Kind { A }; void set(Kind); };
template <class X, int M> typename Ring<X, M>::size Ring<X, M>::count(Node *) const {}
template <class T, int N> Ring<T, N>::Ring(const Ring<T, N> &) {}
template <class T, int N> Ring<T, N>::~Ring<T, N>() {}
template <class T, int N> template <class U> Ring<T, N>::Ring(Ring<U, N> *) {}
template <class T, int N> template <class U> void Ring<T, N>::Node::put(U, T) {}
template <class T, int N> T Ring<T, N>::cells[N];
template <class T, int N> Ring<T, N>::operator T() {}
template <class T, int N> void Ring<T, N>::set(typename Ring::Kind) {}
template struct Ring<int, 2>;
template Ring<int, 2>::Ring(Ring<char, 2> *);
template void Ring<char, 1>::Node::put(long, char);

// members of specializations
template <class T> struct S { template <class U> struct In { static void f() {} }; template <class U> struct In<U *> { static void g(U) {} }; template <class U> static void m(U) {} static int v; struct Plain; };
template <class T> struct S<T *> { void p(T); template <class U> void q(U, T); };
template <class T> void S<T *>::p(T) {}
template <class T> template <class U> void S<T *>::q(U, T) {}
template struct S<int *>; template void S<char *>::q(int, char);
template struct S<int>::In<char>; template struct S<int>::In<char *>;
template <> template <> void S<long>::m(int) {}
template <> template <class U> void S<short>::m(U) {}
template void S<short>::m(char);
template <> int S<long>::v = 1;
template <> struct S<void> { void own(); static int w; template <class U> void t(U); };
void S<void>::own() {}
int S<void>::w;
template <> void S<void>::t(int) {}
template <> struct S<char>::Plain { void z(); };
void S<char>::Plain::z() {}

// variable templates
template <class T> T pi = T(3);
template <class T, int N = 2> T table[N];
template <class T> T *pi<T *> = nullptr;
template <> char pi<char> = 'p';
namespace ns { template <auto V> decltype(V) copy = V; struct S { template <class T> static T member; }; template <class T> T S::member; }
template double pi<double>; template int table<int>[2]; template int *pi<int *>; template long ns::copy<1L>; template int ns::S::member<int>;
template <class... T> int count = sizeof...(T);
template int count<>;
namespace ns { template <class T> S each; template S each<int>; }

// enumerators as arguments
enum Plain { A = -1, B = 5 }; enum class Wide : unsigned long long { Top = ~0ull }; struct S { enum class In : char { X = 'x' }; };
template <Plain> struct P {}; template <Wide> struct W {}; template <S::In> struct N {}; template <auto...> struct Any {};
void f(P<A>, P<Plain(2)>, W<Wide::Top>, N<S::In::X>, Any<A, S::In::X, 1u, 'c', true, L'w', (short)-2>, Any<>) {}
template <Plain V> void g(P<V>, P<B>, Any<V == B>, Any<S::In::X, V>) {}
template void g(P<A>, P<B>, Any<false>, Any<S::In::X, A>);

// functions as arguments
void act(int); void act(char); template <class T> void generic(T); extern "C" void c_act(int); struct S { static void st(int); };
template <void (*)(int)> struct Pointer {}; template <void (&)(int)> struct Reference {}; template <auto> struct Any {}; template <void F(int)> void run() {}
void f(Pointer<act>, Pointer<&generic<int>>, Pointer<generic>, Pointer<c_act>, Pointer<S::st>, Pointer<nullptr>) {}
void g(Reference<act>, Any<&S::st>, Any<c_act>) {}
template void run<act>();
int cells[3]; extern const int limit; struct D { static int x; };
template <int *> struct At {}; template <const int &> struct Ref {}; template <int (&)[3]> struct Row {};
void h(At<cells>, At<&D::x>, Ref<limit>, Row<cells>, Any<cells>, Any<&cells>) {}
void i(Ref<D::x>) {}
template <const int *P> void j() {}
template void j<&D::x>();
template <auto &R> void k() {}
template void k<cells>();

// members as arguments
struct A { int a; void f(); virtual void v(); virtual void w(); }; struct B { long b; void g() const; }; struct C : A, B { char c; void h(); };
template <auto> struct Any {}; template <void (A::*)()> struct Method {}; template <long B::*> struct Field {};
void one(Any<&A::f>, Any<&B::b>, Any<&B::g>, Field<nullptr>, Any<(int A::*)nullptr>) {}
void two(Any<&A::a>) {}
void three(Any<&C::h>) {}
void four(Method<&A::v>, Method<&A::w>) {}

// objects as arguments
struct Point { int x, y; }; struct Line { Point from, to; }; struct Empty {}; struct Mixed { bool b; char c; double d; const int *p; }; struct Cells { int v[3]; };
template <auto> struct Any {}; template <Point> struct At {};
constexpr Point origin{0, 0};
void a(At<origin>, At<{1, 0}>, At<Point{.x = 2}>, Any<Line{{1, 2}, {}}>, Any<Empty{}>, Any<Mixed{true, 'c', 1.5}>) {}
void b(Any<Cells{{1, 2}}>) {}
template <Point P> void c(At<P>) {}
template void c(At<Point{3, 4}>);

// dependent value parameters
template <class T, T V> struct Constant {}; struct S { using type = long; };
template <class T, T V> void a(Constant<T, V>) {}
template void a(Constant<char, 'a'>);
template <auto V, auto... R> void b() {}
template void b<1, 2L, 'c'>(); template void b<nullptr>();
template <class T, typename T::type V, T *P = nullptr> void c() {}
template void c<S, 2>();
template <int... N> void d() {}
template void d<>(); template void d<1, 2>();
template <class T> void e(Constant<T, 1>, Constant<int, sizeof(T)>, Constant<T *, nullptr>) {}
template void e(Constant<long long, 1>, Constant<int, 8>, Constant<long long *, nullptr>);

// templates as arguments
template <class> struct One {}; template <class, class = int> struct Two {}; template <class...> struct Many {}; template <int> struct Value {}; template <class T> using Alias = One<T *>;
namespace ns { template <class> struct Outer { template <class> struct In {}; }; }
template <template <class> class C> void a(C<int>, C<char>) {}
template void a(One<int>, One<char>); template void a<ns::Outer<int>::In>(ns::Outer<int>::In<int>, ns::Outer<int>::In<char>);
template <template <class...> class C, class... T> void b(C<T...>) {}
template void b(Two<char, int>); template void b(Many<>);
template <template <class> class... C> void c() {}
template void c<>(); template void c<One, One>();
template <template <auto> class C> void d(C<1>) {}
template void d(Value<1>);

// dependent templates as arguments: gcc
template <class> struct One {}; namespace ns { template <class> struct Outer { template <class> struct In {}; }; }
template <template <class> class> struct Hold {};
template <class T> void e(Hold<T::template In>, Hold<One>, One<T>) {}
template void e(Hold<ns::Outer<int>::In>, Hold<One>, One<ns::Outer<int>>);

// concepts
template <class T> concept Any = true; template <class T, class U> concept Like = true; namespace ns { template <class T, int N = 1> concept Big = sizeof(T) >= N; }
template <class T> requires Any<T> && (ns::Big<T> || Like<T, int>) void a(T) {}
template <class T> void b(T) requires ns::Big<T, 2> {}
template <Like<int> T, ns::Big U, Like<T> V> void c(T, U, V) {}
void d(Any auto, const ns::Big<2> auto &, Like<char> auto...) {}
template <Any auto V> void e() {}
template <class T> Any auto f(T) { return 1; }
template <class... T> requires (Any<T> && ...) void g(T...) {}
template <Any T> requires Like<T, T> void h(T t) requires (sizeof(t) > 1) {}
template <class T> void i(T, Like<T> auto) {}
template void a(int); template void b(int); template void c(int, char, long); template void d(int, const int &, long); template void e<1>(); template void g(int, char); template void h(int); template void i(int, char);
int use() { return f(1); }

// requirements
template <class T, class U> concept Like = true;
struct S { using type = int; int size() const; };
template <class T> requires requires(T a, const T &b) { a.size(); { b.size() } -> Like<int>; { a } noexcept; typename T::type; requires Like<T, T>; } void a(T) {}
template <class T> void b(T t) requires requires(T u) { t.size() + u.size(); } {}
template <class T> void c(T t) requires requires { t.size(); } {}
template <bool> struct B {};
template <class T> void d(T t, B<requires(T u) { u.size(); }>) {}
template void a(S); template void b(S); template void c(S); template void d(S, B<true>);

// constrained classes
template <class T> concept Small = sizeof(T) < 4; template <class T, class U> concept Like = true;
template <class T> struct S { static void f() {} template <Small U> static void m(U) {} template <Like<T> U> static void n(U) {} template <class U> requires Like<U, T> static void o(U) {} S() requires Small<T> {} S() {} };
template <Small T> struct S<T *> { static void g() {} };
template <Small T> struct Only { void f(T); };
template <Small T> void Only<T>::f(T) {}
template struct S<char>; template struct S<int>; template struct S<char *>; template struct Only<char>;
template void S<int>::m(char); template void S<int>::n(char); template void S<int>::o(char);

// friends
template <class T> concept Any = true;
namespace ns { template <class T> struct S { friend bool operator==(S, S) { return true; } template <class U> friend void mix(S, U) {} friend void limited(S) requires Any<T> {} template <class U> friend void outside(S<U>); };
template <class U> void outside(S<U>) {}
struct Plain { template <class U> friend void generic(Plain, U) {} }; }
void use(ns::S<int> s, ns::Plain p) { s == s; mix(s, 'a'); limited(s); outside(s); generic(p, 1); }

// implicit instantiation
template <class T> struct Stack { Stack() {} explicit Stack(int) {} ~Stack() {} void push(const T &) { grow(); } void grow() {} T &operator[](int) {} static int count; template <class U> void add(U &&) {} };
template <class T> int Stack<T>::count;
template <class T> T larger(T a, T b) { return a; }
template <class T> T zero = T();
template <class T> void by_address(T) {}
template <class T> bool operator!(const Stack<T> &) {}
int use() { Stack<int> s; Stack<char> t(1); s.push(1); s[0]; s.add(t); !s; void (*p)(long) = by_address<long>; larger(1.0, 2.0); larger<long>(1, 'a'); return Stack<long>::count + zero<int>; }
int initialized = larger(1, 2);

// overloaded templates
template <class T> void f(T) {} template <class T> void f(T *) {} template <class T> void f(const T *) {} template <class T, class... R> void f(T, int, R...) {} template <class T, int N> void f(T (&)[N]) {}
template void f(int); template void f(int *); template void f(const int *); template void f<char *>(char *); template void f(int, int); template void f(long (&)[2]);
template <> void f(double *) {}
template <class T> void g(T, T) {} template <class T, class U> void g(T, U) {}
template void g(int, int); template void g(int, char);
template <class... T> void h(T...) {} template <class T> void h(T) {}
template void h(int); template void h(int, int);

// bases that depend on parameters
template <class D> struct Base { using id = int; void call(D *) {} struct Node {}; };
struct Leaf : Base<Leaf> { void f(id, Node, Base *); };
void Leaf::f(id, Node, Base *) {}
template struct Base<Leaf>;
template <class T> struct Mid : Base<T> { using typename Base<T>::Node; void g(Node, typename Mid::id) {} template <class U> void h(U, Node) {} };
template struct Mid<char>;
template void Mid<char>::h(int, Base<char>::Node);
template <int N> struct Fact { enum { value = N * Fact<N - 1>::value, twice = 2 * value }; }; template <> struct Fact<0> { enum { value = 1 }; };
void sized(char (&)[Fact<4>::twice]) {}

// class template argument deduction: linux
template <class T> struct Box { Box(T); }; template <class T, class U> struct Two { T t; U u; }; template <class T> struct Guided { template <class U> Guided(U); }; Guided(const char *) -> Guided<long>;
Box box(1); Box copy = box; Two two{1, 'a'}; Guided guided("x");

// built-in traits
template <bool, class T = void> struct If {}; template <class T> struct If<true, T> { using type = T; }; enum class E : short {};
template <class T> typename If<__is_enum(T)>::type a(T) {}
template void a(E);
template <class T> void b(T, __underlying_type(E)) {}
template void b(int, short);

// deduced results of templates
template <class T> auto a(T t) { return t; } template <class T> decltype(auto) b(T &t) { return t; } template <class T> const auto &c(T &t) { return t; } template <class T> auto *d(T &t) { return &t; }
template auto a(int); template decltype(auto) b(int &); template const auto &c(int &); template auto *d(int &);
template <class T> struct S { auto get() { return T(); } static auto &ref() { static T t; return t; } };
template struct S<int>;
void uses(decltype(a(1)), decltype(S<int>().get())) {}

// qualifiers on parameters
template <class T> void a(const T, const T *, volatile T &, const T &, T const *const *) {}
template void a<int>(int, const int *, volatile int &, const int &, const int *const *);
template void a<const int>(int, const int *, const volatile int &, const int &, const int *const *);
template <class T> void b(T) {}
template void b<int[2]>(int *); template void b<void()>(void (*)()); template void b<const int>(int); template void b<int *const>(int *);
template <class C, class R, class... A> void c(R (C::*)(A...) const, R C::*, R (*)(A..., ...)) {}
struct S {};
template void c(int (S::*)(char) const, int S::*, int (*)(char, ...));
template <class C, class F> void d(F C::*) {}
template void d(void (S::*)() const &);
template <bool B> void e(void (*)() noexcept(B)) {}
template void e(void (*)() noexcept);

// extern templates and defaults
template <class T = int, int N = sizeof(T), class P = T *> struct S { void f(); };
template <class T, int N, class P> void S<T, N, P>::f() {}
extern template struct S<char>;
template struct S<>;
template <class R = void, class T> R g(T, S<T> * = nullptr) {}
template void g(short, S<short> *);
template <class T, class = decltype(T() + 1), int = 0> void h(T) {}
template void h(char);

// folds and expansions
template <int> struct I {}; template <class...> struct L {}; template <class T> struct B { using type = T; };
template <int... N> I<(N + ...)> a() {}
template <int... N> I<(... * N)> b(I<(1 - ... - N)>, I<(N | ... | 0)>) {}
template <class... T> auto c(T... t) -> decltype((t, ...)) {}
template <class... T> void d(L<typename B<T>::type...>, L<T *const &...>, L<L<T...>, T>...) {}
template <class... T> void e(I<sizeof(T)>...) {}
template I<3> a<1, 2>(); template I<2> b<1, 2>(I<-2>, I<3>); template char &c(int, char); template void d<int>(L<int>, L<int *const &>, L<L<int>, int>); template void e<int, char>(I<4>, I<1>);

// aliases in signatures
template <class T> struct V { template <class U> using rebind = V<U>; }; template <class T> using Pointer = T *; template <class T> using First = T; template <class T, int N> using Row = T[N]; template <class... T> using Call = void(T...); template <class T> using Inner = typename T::type;
struct S { using type = int; };
template <class T> void a(Pointer<T>, Pointer<const T>, First<T>, Row<T, 2> &, Call<T, T> *, Inner<T>, typename T::type, typename V<T>::template rebind<int>, V<int>::rebind<T>) {}
template void a(S *, const S *, S, S (&)[2], void (*)(S, S), int, int, V<int>, V<S>);
template <template <class> class> struct Hold {};
void b(Hold<Pointer>,  Hold<V>, V<int>) {}

// specializations by constant and pack
template <int N, class T = void> struct A { static void f() {} }; template <class T> struct A<0, T> { static void zero(T) {} }; template <int N> struct A<N, char[N]> { static void sized(A) {} };
template <class... T> struct B; template <> struct B<> { static void end(); }; template <class H, class... R> struct B<H, R...> : B<R...> { static void head(H, B<R...>) {} };
void B<>::end() {}
template struct A<1>; template struct A<0, int>; template struct A<2, char[2]>; template struct B<int, char>;
template <class> struct C; template <class R, class K, class... P> struct C<R (K::*)(P...) const noexcept> { static R call(K &, P...) {} };
struct S {};
template struct C<int (S::*)(char) const noexcept>;
template <class> struct D; template <template <class...> class Z, class... T> struct D<Z<T...>> { static void g(Z<T *...>) {} };
template struct D<B<int>>;

// dependent exception and bit widths
template <class T> struct S { void f() noexcept(sizeof(T) > 1) {} enum class E : T { A }; static void g(E) {} template <E> static void h() {} };
template struct S<int>;
template void S<int>::h<S<int>::E::A>();
template <class T> void i(typename S<T>::E, void (*)() noexcept(noexcept(T()))) {}
template void i<int>(S<int>::E, void (*)() noexcept);

// member templates of every kind
template <class T> struct S { template <class U> struct In { template <class V> void f(T, U, V, In<V>, S<V>) {} }; template <class U> static U v; template <class U> operator U *() {} template <int N> S(char (&)[N]) {} template <class U> S operator+(S<U>) const {} };
template <class T> template <class U> U S<T>::v;
template void S<int>::In<char>::f(int, char, long, In<long>, S<long>);
template char S<int>::v<char>; template S<int>::operator char *(); template S<int>::S(char (&)[2]); template S<int> S<int>::operator+(S<char>) const;

// SFINAE on members and sizes
template <bool, class = void> struct If {}; template <class T> struct If<true, T> { typedef T type; }; template <class T> T &&declval();
template <class T> struct HasSize { template <class U> static char test(decltype(&U::size)); template <class U> static long test(...); enum { value = sizeof(test<T>(0)) == 1 }; };
struct S { int size(); using tag = void; };
template <class T> typename If<HasSize<T>::value, int>::type a(T) {}
template <class T> typename If<!HasSize<T>::value>::type a(T, ...) {}
template int a(S); template void a(int, ...);
template <class T, typename If<(sizeof(T) > 1), bool>::type = true, class = typename T::tag *> void b(T, T) {}
template <class T, decltype(declval<T>().size(), 0) = 0> void c(T) {}
template void c(S);
template <class T> void d(T, typename If<T::template is<int>::value>::type * = 0) {}
struct Y { template <class> struct is { enum { value = 1 }; }; };
template void d(Y, void *);

// allocation templates
struct T { static void *operator new(decltype(sizeof 0), int); template <class U> static void operator delete(void *, U); };
void *T::operator new(decltype(sizeof 0), int) {}
template <class U> void T::operator delete(void *, U) {}
template void T::operator delete(void *, char);

// recursive typelist
template <class...> struct List {};
template <class A, class B> struct Concat;
template <class... A, class... B> struct Concat<List<A...>, List<B...>> { using type = List<A..., B...>; };
template <class L> struct Reverse { using type = L; };
template <class H, class... T> struct Reverse<List<H, T...>> { using type = typename Concat<typename Reverse<List<T...>>::type, List<H>>::type; };
void f(Reverse<List<int, char, long>>::type) {}
template <class... A, class... B> List<A..., B...> cat(List<A...>, List<B...>) { return {}; }
template List<int, char> cat(List<int>, List<char>);

// if constexpr deduced
template <class T> auto pick(T t) { if constexpr (sizeof(T) == 1) return 1.0; else return t; }
void f(decltype(pick('a')), decltype(pick(1L))) { pick('a'); pick(1L); }

// priority tags
template <int N> struct P : P<N - 1> {}; template <> struct P<0> {};
template <class T> auto h(T t, P<2>) -> decltype(t.a()) { return t.a(); } template <class T> auto h(T t, P<1>) -> decltype(t.b()) { return t.b(); } template <class T> char h(T, P<0>) { return 0; }
struct B { long b(); }; void f(decltype(h(B{}, P<2>{}))) { h(B{}, P<2>{}); h(1, P<2>{}); }

// typeid and throw in decltype
namespace std { class type_info; }
template <class T> auto f(T t) -> decltype(true ? t : throw 1) { return t; } template int &f(int);
template <class T> auto g(T t) -> decltype(&typeid(t)) { return 0; } template const std::type_info *g(int);

// the source's own std
namespace std { inline namespace __1 { template <class> struct allocator {}; template <class> struct char_traits {}; template <class C, class T, class A> struct basic_string { void f(); }; } struct X { void g(X); }; template <class T> void h(T) {} int v; }
void std::X::g(X) {} template void std::h(std::basic_string<char, std::char_traits<char>, std::allocator<char>>);

// using pack
template <class... F> struct Over : F... { using F::operator()...; };
struct A { void operator()(int) {} }; struct B { void operator()(char) {} };
void f(Over<A, B> o) { o(1); o('c'); }

// index sequence
template <unsigned long... I> struct Seq {}; template <unsigned long N, unsigned long... I> struct Make : Make<N - 1, N - 1, I...> {}; template <unsigned long... I> struct Make<0, I...> { using type = Seq<I...>; };
template <class T, unsigned long... I> auto get(T &t, Seq<I...>) -> decltype((t[I] + ...)) { return 0; }
template int get(int (&)[3], Make<3>::type);

// if constexpr recursion
template <int N> int down() { if constexpr (N > 0) { static int a; return down<N - 1>() + [] { return 1; }(); } else { static int a; return [] { return 2; }(); } }
int go() { return down<1>(); }

// qualified members
struct B { int x; int m(); }; struct D : B {}; namespace n { struct C { int y; }; }
template <class T> auto f(T t) -> decltype(t.B::x) { return 0; }
template <class T> auto h(T t) -> decltype(t.n::C::y) { return 0; }
template int f(D); template int h(n::C);

// repeated arrays of dependent length
struct A {}; typedef A B; template <class> struct Box;
template <int N> void f(A first[N], A[N + 1], B[N], ::A[N], A *, A *, const A[N], A const[N]) {} auto kept = &f<1>;
typedef int I; template <int N> void h(Box<A> *[N], Box<A> *[N], I[N], I[N], int[N], int *, decltype(1)[N], decltype(1)[N]) {} auto more = &h<1>;
template <int N> void g(int (*)[N + 1], Box<int[N + 1]> *, Box<int (*)[N + 1]> *, int (&)[N + 1], int (&)[N * N], Box<int[N * N]> *) {} auto also = &g<1>;

// const does not match references or functions
template <class T> struct R { using type = char; }; template <class T> struct R<const T> { using type = long; };
void a(R<int &>::type, R<void()>::type, R<const int[2]>::type) {}
template <class T> void f(T *) {} template <class T> void f(const T *) {} template void f(void (*)());
template <class T> void g(const T &) {} void u() { g(u); }

// references order templates
template <class T> void f(T &) {} template <class T> void f(const T &) {} template <class T> void g(T &) {} template <class T> void g(T &&) {}
void u(const int c, int i) { f(c); f(i); g(i); g(1); }

// members in a body
template <class T> void g(T) {} template <class T> void r(T &) {}
struct B { char c; }; struct S : B { int v; mutable long m; void a(); void b() const; template <class T> void t(T) {} template <class T> void t(T) const {} };
void S::a() { g(&v); g(&S::v); g(&c); r(v); t(1); } void S::b() const { r(v); r(m); r(B::c); t('c'); }

// access in concepts: clang
template <class T> concept HasX = requires(T t) { t.x; }; template <class T> concept Made = requires { T(); }; template <class T> concept Copied = __is_constructible(T, const T &);
class P { int x; P(); public: static auto get(P &p) { return p.x; } }; struct Q { int x; }; struct N { N() = delete; N(N &&); }; struct H { N n; };
template <class T> concept Gets = requires(T t) { T::get(t); }; template <bool...> struct B {};
void f(B<HasX<P>, HasX<Q>, Made<P>, Made<Q>, Made<N>, Copied<P>, Copied<N>, Copied<H>, Gets<P>>) {}

// destructors of parameters and constrained results
struct S {}; template <class T> auto h(T t) -> decltype(t.~T()) {} template void h(S);
template <class T> concept I = sizeof(T) > 0; I auto k(I auto) { return 1; } int u() { return k('c'); }
struct A {}; struct M : S, A {}; template <void (M::*)()> void g() {} template void g<nullptr>();

// a constrained auto takes no slot
struct Q; template <class T> concept C = true; template <class T, class U> concept D = true;
template <C auto N, C decltype(auto) M> void value(Q *, Q *) {} template void value<1, 2>(Q *, Q *);
template <class T> C auto result(T, T) { return 1; } template <class T> D<T> auto applied(T, Q *, Q *) { return 1; }
void use() { result(1, 1); applied(1, nullptr, nullptr); }

// a constrained auto inside a type: gcc
template <class T> concept C = true; int x;
template <C auto *P, const C auto &R> void f() {} template void f<&x, x>();

// a parameter that only contains auto
int x; int g() { return 0; }
template <auto *P, auto (*F)(), const auto N, auto *...Rest> void f() {} template void f<&x, g, 1, &x>();

// new deduces its type
template <class T> struct W { W(T); W(T, T); };
void f(decltype(new W(1)), decltype(new W{1L, 2L}), decltype(new const auto('a')), decltype(new auto{1.0})) {}

// a requires-expression in the first parameter: clang-22
template <bool> struct I {};
template <class T> void f(I<requires(T t) { t + 1; }>) {} template void f<int>(I<true>);

// a vector of a dependent element: clang
template <class T> using Bytes = T __attribute__((vector_size(16))); template <class T> using Lanes = T __attribute__((ext_vector_type(4)));
template <class T> void f(Bytes<T>, Lanes<T>) {} template void f<int>(Bytes<int>, Lanes<int>);

// a pointer to a derived class deduces its base
template <class T> struct B {}; struct D : B<char> {};
template <class T> void f(const B<T> *) {} void use(D *d) { f(d); }
