// integer typedefs
void f(__SIZE_TYPE__, __PTRDIFF_TYPE__, __INT64_TYPE__, __INTMAX_TYPE__, __WINT_TYPE__, __CHAR32_TYPE__, decltype(sizeof 0), decltype(2147483648), decltype(0xffffffff), decltype(L'a' + 1)) {}

// signs of characters
template <auto...> struct V {};
void f(V<'\xff', (wchar_t)-1, u8'a', u'\xffff', U'x', -1ul, sizeof(long)>) {}

// complex numbers
void f(_Complex float, double _Complex, _Complex long double *, _Complex int, _Complex float) {}
_Complex double g(const _Complex double &) {}
_Complex float unit;
template <class T> void h(T, _Complex float) {}
template void h(_Complex float, _Complex float);

// atomics: clang
void f(_Atomic(int) *, _Atomic(int) *, const _Atomic(long) &, _Atomic(char *) *) {}
_Atomic(int) counter;

// vectors
typedef int four __attribute__((vector_size(16)));
typedef float eight __attribute__((__vector_size__(32)));
typedef double two __attribute__((vector_size(16)));
typedef long long pair __attribute__((vector_size(16)));
typedef long long one __attribute__((vector_size(8)));
using bytes [[gnu::vector_size(8)]] = unsigned char;
four f(four, const four *, eight &, two, pair, one, bytes) {}
eight g() {}
two stored;
template <class T> void h(T *) {}
template void h(pair *);

// extended vectors: clang
typedef float float3 __attribute__((ext_vector_type(3)));
typedef bool mask __attribute__((ext_vector_type(8)));
float3 f(float3, mask *) {}
const float3 g() {}
float3 stored;
template <class T, int N> using vec = T __attribute__((ext_vector_type(N)));
template <class T, int N> void h(vec<T, N>) {}
template void h<int, 2>(vec<int, 2>);

// polynomial vectors: aarch64|arm
#ifdef __LP64__
typedef __attribute__((neon_polyvector_type(16))) unsigned char poly;
#else
typedef __attribute__((neon_polyvector_type(16))) signed char poly;
#endif
typedef __attribute__((neon_vector_type(4))) unsigned short words;
typedef __attribute__((neon_vector_type(2))) __INT64_TYPE__ longs;
typedef __attribute__((neon_vector_type(8))) __fp16 halves;
void f(poly, words, words *, longs, halves) {}

// quadruple precision
void f(__float128, __float128 *, __float128 *) {}
template <class T> T g(T) {}
template __float128 g(__float128);

// interchange types: gcc
void f(_Float32, _Float64, _Float128, _Float32x, _Float64x, _Float32 *, _Float32 *, __float80, _Complex _Float32) {}

// half precision
_Float16 f(_Float16, _Complex _Float16 *) {}
const _Float16 g() {}
_Float16 stored;

// brain floats
__bf16 stored;
struct S { __bf16 get(const __bf16 &) const; operator __bf16(); };
__bf16 S::get(const __bf16 &) const {}
S::operator __bf16() {}
void f(__bf16 (*)(__bf16), __bf16 (&)[2], __bf16 S::*, S *, S *) {}

// wide integers
template <__int128> struct S {}; template <unsigned __int128> struct U {};
void f(S<-1>, U<(unsigned __int128)1 << 64>, __uint128_t, signed __int128 *) {}

// bit-precise integers: clang
_BitInt(7) f(unsigned _BitInt(33), _BitInt(7), _BitInt(7) *) {}
template <_BitInt(5)> struct S {};
void g(S<-3>) {}

// address spaces: clang
#define SPACE(n) __attribute__((address_space(n)))
void f(SPACE(1) int *, SPACE(1) const int *, int *SPACE(2) *, SPACE(3) volatile char &, SPACE(0) int *, SPACE(1) int (*)[2]) {}
SPACE(1) int *stored;
template <class T> void g(T *) {}
template void g(SPACE(1) const float *);

// restrict
struct S { void m() __restrict; void n() const __restrict__ &; };
void S::m() __restrict {}
void S::n() const __restrict__ & {}
void f(int *__restrict, int *__restrict *, int &__restrict, const char *const __restrict *, int S::*__restrict *) {}

// conventions
#define CC(name) __attribute__((name))
struct S { void CC(stdcall) a(int); static void CC(fastcall) b(int); void c(int, ...); void CC(cdecl) d(); virtual void CC(stdcall) e(char, double); };
void S::a(int) {}
void S::b(int) {}
void S::c(int, ...) {}
void S::d() {}
void S::e(char, double) {}
void CC(stdcall) f(int, ...) {}
void g(void (CC(stdcall) *)(), void (CC(fastcall) *)(), void (CC(cdecl) *)(), void (*)(), void (CC(stdcall) S::*)(), void (CC(thiscall) S::*)(), void (CC(cdecl) S::*)()) {}
extern "C" { void CC(stdcall) h(char, S *, double, long long) {} void CC(fastcall) i(short) {} }
template <class> struct T {};
void j(T<void CC(stdcall)(int)>, T<void() const>) {}

// rarer conventions: clang
#define CC(name) __attribute__((name))
void CC(vectorcall) a(double) {}
void CC(regcall) b(int) {}
void CC(ms_abi) c() {}
void CC(sysv_abi) d() {}
void CC(preserve_most) e() {}
extern "C" { void CC(vectorcall) f(double, int) {} void CC(regcall) g(int) {} }
void h(void (CC(vectorcall) *)(), void (CC(ms_abi) *)(), void (CC(sysv_abi) *)(), void (CC(regcall) *)(), void (CC(preserve_most) *)()) {}

// Microsoft keywords: msvc
struct __declspec(novtable)  S { __declspec(noinline) void m() __unaligned; };
void S::m() __unaligned {}
__interface I { void f(); };
void f(unsigned __int64, __int8, __int16, __int32, __wchar_t, int *__ptr32, int *__ptr64, __unaligned int *, I *, int *__unaligned *) {}
__declspec(thread) int per_thread;
__declspec(selectany) int any = 1;
__unaligned int *loose;
void _stdcall g() {}

// entry points
int wmain(int, wchar_t **) {}
int __attribute__((stdcall)) wWinMain(void *, void *, wchar_t *, int) {}
int main(int, char **) {}

// overloadable: clang
extern "C" __attribute__((overloadable)) void f(int) {}

// va_list
void f(__builtin_va_list, __builtin_va_list *, const __builtin_va_list &) {}
template <class T> void g(T *) {}
template void g(__builtin_va_list *);

// floating arguments
template <auto...> struct V {};
void f(V<1.5f, -0.0, 1e100>) {}

// integer modes
typedef int byte __attribute__((mode(QI)));
typedef unsigned word __attribute__((__mode__(__DI__)));
void f(byte, word) {}

// unusual identifiers
namespace größe { struct 点 {}; void \u00e9t\u00e9(点, 点 *) {} int a$b; }
