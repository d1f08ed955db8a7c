// second base
struct A { virtual void f(); int a; }; struct B { virtual void g(); virtual ~B(); int b; };
struct C : A, B { C(); void g() override; ~C(); };
C::C() {} void C::g() {} C::~C() {}

// diamond
struct V { virtual void f(); virtual void g(); int v; };
struct L : virtual V { L(); void f(); int l; }; struct R : virtual V { R(); void g(); int r; };
struct D : L, R { D(); void f(); int d; };
L::L() {} R::R() {} D::D() {} void L::f() {} void R::g() {} void D::f() {}

// virtual primary base
struct I { virtual void f(); }; struct J : virtual I { void f(); }; struct K : virtual I { int k; };
struct M : K, J { M(); virtual void h(); };
void J::f() {} M::M() {} void M::h() {}

// overrider in another virtual base
struct A { virtual void f(); }; struct P { virtual void p(); };
struct B : P, virtual A { B(); void f(); }; struct C : virtual B { C(); int c; };
B::B() {} void B::f() {} C::C() {}

// covariant results
struct X { int x; }; struct Y { int y; }; struct Z : X, Y {}; struct W : virtual Z {};
struct A { virtual Y* get(); }; struct B : A { B(); Z* get(); }; struct C : virtual B { C(); protected: W* get(); };
B::B() {} C::C() {} Z* B::get() { return 0; } W* C::get() { return 0; }

// repeated and hidden bases
struct A { virtual void f(); }; struct B : A {}; struct C : private A { int c; };
struct D : B, protected C { D(); }; struct E : D, virtual B { E(); };
D::D() {} E::E() {}

// a base that names its derived class
struct V {}; template <class T> struct Base : virtual V { Base(); }; struct D; template struct Base<D>;
struct D : Base<D> { D(); virtual void f(); };
D::D() {} void D::f() {}

// tail padding and empty bases
template <int... N> struct S {};
struct Pod { int i; char c; }; struct Busy { Busy(); int i; char c; }; struct Kept { Kept() = default; int i; char c; };
struct A : Pod { char d; }; struct B : Busy { char d; }; struct K : Kept { char d; };
struct E {}; struct F : E { E e; int i; }; struct G : E, F {}; struct H { [[no_unique_address]] E e; int i; };
void f(S<sizeof(A), sizeof(B), sizeof(K), sizeof(F), sizeof(G), sizeof(H), __builtin_offsetof(F, e)>) {}

// bit-fields
template <int... N> struct S {};
struct A { char c; int i : 3; short s : 14; long long l : 40; }; struct B { char c; int : 0; char d; };
union U { char c : 2; int i : 9; }; struct P { char c; int i : 30; } __attribute__((packed));
void f(S<sizeof(A), alignof(A), sizeof(B), sizeof(U), alignof(U), sizeof(P)>) {}

// packing and alignment
template <int... N> struct S {};
#pragma pack(push, 2)
struct A { char c; double d; virtual void f(); };
#pragma pack(pop)
typedef int Wide __attribute__((aligned(16)));
template <class... T> struct alignas(T...) B { char c; };
struct C { char c; alignas(32) char d; Wide w; union { short s; struct { char x, y[3]; }; }; };
void f(S<sizeof(A), alignof(B<short, double>), sizeof(C), __builtin_offsetof(C, w), __builtin_offsetof(C, y[2])>) {}

// pointers to members
template <int... N> struct S {}; template <auto P> struct V {};
struct A { int a, b; virtual void f(); virtual void f(int); virtual void g(); }; struct B { virtual void h(); };
struct M : A, B { int m; void h(); }; struct W : virtual A { int w; void g(); void k(); };
void f(V<&A::b>, V<&A::g>, V<&M::m>, V<&M::h>, V<&W::w>, V<&W::g>, V<&W::k>) {}
void g(S<sizeof(int M::*), sizeof(void (M::*)()), sizeof(int W::*), sizeof(void (W::*)())>) {}

// inheritance keywords: msvc
template <int... N> struct S {};
struct __single_inheritance A; struct __multiple_inheritance B; struct __virtual_inheritance C; struct U;
int U::*early; struct U { int u; void f(); };
#pragma pointers_to_members(full_generality, multiple_inheritance)
struct P { void f(); };
template <int U::*> struct Field {}; template <void (U::*)()> struct Method {}; template <void (P::*)()> struct Other {};
void f(S<sizeof(void (A::*)()), sizeof(void (B::*)()), sizeof(int C::*)>, Field<&U::u>, Field<nullptr>, Method<&U::f>, Other<&P::f>) {}

// Microsoft attributes: msvc
template <int... N> struct S {};
struct E {}; struct F {}; struct A : E, F { int i; }; struct __declspec(empty_bases) B : E, F { int i; };
__declspec(align(32)) struct C { char c; }; __interface I { void f(); }; struct D : A, I { D(); void f(); };
#pragma vtordisp(push, 2)
struct V : virtual I { V(); };
#pragma vtordisp(pop)
D::D() {} void D::f() {} V::V() {}
void f(S<sizeof(A), sizeof(B), alignof(C), sizeof(V)>) {}
