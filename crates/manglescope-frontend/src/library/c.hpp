// The C library's types, and the namespace `std` itself.

//: ::std
namespace std {}
#if $NEW_ABI
namespace std { inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {} }
#elif $LLVM
$std {}
#endif

//: ::size_t ::ptrdiff_t ::nullptr_t ::intptr_t ::uintptr_t ::intmax_t ::uintmax_t ::ssize_t size_t ptrdiff_t nullptr_t intptr_t uintptr_t intmax_t uintmax_t
#define $both(type, name) typedef type name; namespace std { typedef type name; }
$both(__SIZE_TYPE__, size_t) $both(__PTRDIFF_TYPE__, ptrdiff_t) $both(decltype(nullptr), nullptr_t)
$both(__INTPTR_TYPE__, intptr_t) $both(__UINTPTR_TYPE__, uintptr_t)
$both(__INTMAX_TYPE__, intmax_t) $both(__UINTMAX_TYPE__, uintmax_t)
typedef __PTRDIFF_TYPE__ ssize_t;

//: ::int8_t ::int16_t ::int32_t ::int64_t ::uint8_t ::uint16_t ::uint32_t ::uint64_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t
#define $sized(name, NAME) typedef __##NAME##_TYPE__ name##_t; typedef __U##NAME##_TYPE__ u##name##_t; namespace std { using ::name##_t; using ::u##name##_t; }
$sized(int8, INT8) $sized(int16, INT16) $sized(int32, INT32) $sized(int64, INT64)

//: ::int_least8_t ::int_least16_t ::int_least32_t ::int_least64_t ::uint_least8_t ::uint_least16_t ::uint_least32_t ::uint_least64_t int_least8_t int_least16_t int_least32_t int_least64_t uint_least8_t uint_least16_t uint_least32_t uint_least64_t ::int_fast8_t ::int_fast16_t ::int_fast32_t ::int_fast64_t ::uint_fast8_t ::uint_fast16_t ::uint_fast32_t ::uint_fast64_t int_fast8_t int_fast16_t int_fast32_t int_fast64_t uint_fast8_t uint_fast16_t uint_fast32_t uint_fast64_t
#define $widths(name, NAME) $width(name##8, NAME##8) $width(name##16, NAME##16) $width(name##32, NAME##32) $width(name##64, NAME##64)
#define $width(name, NAME) typedef __##NAME##_TYPE__ name##_t; typedef __U##NAME##_TYPE__ u##name##_t; namespace std { using ::name##_t; using ::u##name##_t; }
$widths(int_least, INT_LEAST) $widths(int_fast, INT_FAST)

//: ::va_list ::wint_t va_list wint_t
typedef __builtin_va_list va_list;
typedef __WINT_TYPE__ wint_t;
namespace std { using ::va_list; using ::wint_t; }

//: ::FILE ::mbstate_t ::time_t ::clock_t ::off_t ::tm ::timespec FILE mbstate_t time_t clock_t tm timespec
struct tm;
struct timespec;
#if defined _WIN32
typedef struct _iobuf FILE;
typedef long long time_t;
typedef long clock_t, off_t;
// MinGW is taken with the UCRT. With the older msvcrt this is `int`.
typedef struct _Mbstatet mbstate_t;
#elif defined __APPLE__
typedef struct __sFILE FILE;
typedef union __mbstate_t mbstate_t;
typedef long time_t;
typedef unsigned long clock_t;
typedef long long off_t;
#elif defined __ANDROID__
typedef struct __sFILE FILE;
struct mbstate_t;
typedef long time_t, clock_t, off_t;
#elif defined __NEWLIB__
typedef struct __sFILE FILE;
typedef struct _mbstate_t mbstate_t;
typedef long long time_t;
typedef unsigned long clock_t;
typedef long off_t;
#else
typedef struct _IO_FILE FILE;
typedef struct __mbstate_t mbstate_t;
#if defined __EMSCRIPTEN__
typedef long long time_t, off_t;
typedef int clock_t;
#elif defined __wasm__
typedef long long time_t, clock_t, off_t;
#else
typedef long time_t, clock_t, off_t;
#endif
#endif
namespace std { using ::FILE; using ::mbstate_t; using ::time_t; using ::clock_t; using ::tm; using ::timespec; }

//: byte align_val_t nothrow_t type_info exception bad_alloc bad_cast bad_typeid exception_ptr initializer_list ::type_info __exception_ptr
// Every library keeps these outside its inline namespace.
#if $MSVC
class type_info;
#endif
namespace std {
enum class byte : unsigned char {};
enum class align_val_t : size_t {};
struct nothrow_t {};
#if $MSVC
using ::type_info;
#else
class type_info;
#endif
#if $GNU
namespace __exception_ptr { class exception_ptr; }
using __exception_ptr::exception_ptr;
#else
class exception_ptr;
#endif
template <class T> class initializer_list { using value_type = T; using size_type = size_t; using reference = const T&; using const_reference = const T&; using iterator = const T*; using const_iterator = const T*; };
class exception { public: virtual ~exception(); virtual const char* what() const; };
#if $MSVC
#define $what
#else
#define $what const char* what() const;
#endif
class bad_alloc : exception { $what }; class bad_cast : exception { $what }; class bad_typeid : exception { $what };
}

//: logic_error runtime_error invalid_argument out_of_range length_error domain_error range_error overflow_error underflow_error
namespace std {
#define $error(name, base, ...) class name : base { public: __VA_ARGS__ explicit name(const char*); explicit name(const string&); };
#if $MSVC
$error(logic_error, exception) $error(runtime_error, exception)
#else
$error(logic_error, exception, const char* what() const;) $error(runtime_error, exception, const char* what() const;)
#endif
$error(invalid_argument, logic_error) $error(out_of_range, logic_error) $error(length_error, logic_error) $error(domain_error, logic_error)
$error(range_error, runtime_error) $error(overflow_error, runtime_error) $error(underflow_error, runtime_error)
}

//: bfloat16_t float16_t float32_t float64_t float128_t
namespace std {
using bfloat16_t = __standard_bfloat16;
using float16_t = _Float16; using float32_t = _Float32; using float64_t = _Float64; using float128_t = _Float128;
}

//: ::__make_integer_seq ::__type_pack_element
template <template <class T, T...> class, class T, T> using __make_integer_seq = __intrinsic;
template <size_t, class...> using __type_pack_element = __intrinsic;

//: ::CHAR_BIT ::SCHAR_MAX ::UCHAR_MAX ::SHRT_MAX ::USHRT_MAX ::INT_MAX ::INT_MIN ::UINT_MAX ::LONG_MAX ::LONG_MIN ::ULONG_MAX ::LLONG_MAX ::LLONG_MIN ::ULLONG_MAX ::SIZE_MAX ::INT8_MAX ::INT16_MAX ::INT32_MAX ::INT64_MAX ::INT8_MIN ::INT16_MIN ::INT32_MIN ::INT64_MIN ::UINT8_MAX ::UINT16_MAX ::UINT32_MAX ::UINT64_MAX
#define $limits(NAME, type) constexpr auto NAME##_MAX = +std::numeric_limits<type>::max(), NAME##_MIN = +std::numeric_limits<type>::min(); constexpr auto U##NAME##_MAX = +std::numeric_limits<__make_unsigned(type)>::max();
$limits(INT, int) $limits(LONG, long) $limits(LLONG, long long) $limits(SHRT, short)
$limits(INT8, int8_t) $limits(INT16, int16_t) $limits(INT32, int32_t) $limits(INT64, int64_t)
constexpr int CHAR_BIT = 8, SCHAR_MAX = 127, UCHAR_MAX = 255;
#if defined __wasm__ && !defined __EMSCRIPTEN__
constexpr unsigned SIZE_MAX = -1;
#else
constexpr size_t SIZE_MAX = -1;
#endif

//: numeric_limits
$std {
template <class T> class numeric_limits {
  static constexpr bool is_signed = __is_signed(T), is_integer = __is_integral(T);
  static constexpr int digits = 8 * sizeof(__make_unsigned(T)) - is_signed;
  static constexpr T max() { return __make_unsigned(T)(-1) >> is_signed; }
  static constexpr T min() { return is_signed ? -max() - 1 : 0; }
};
}

//: ::max_align_t ::div_t ::ldiv_t ::lldiv_t ::sig_atomic_t max_align_t div_t ldiv_t lldiv_t sig_atomic_t
#ifdef _WIN32
typedef struct _div_t div_t; typedef struct _ldiv_t ldiv_t;
#else
struct div_t; struct ldiv_t;
#endif
#ifdef _MSC_VER
typedef double max_align_t; typedef struct _lldiv_t lldiv_t;
#elif defined __APPLE__
typedef long double max_align_t; struct lldiv_t;
#else
struct max_align_t; struct lldiv_t;
#endif
typedef int sig_atomic_t;
namespace std { using ::max_align_t; using ::div_t; using ::ldiv_t; using ::lldiv_t; using ::sig_atomic_t; }

//: ::fclose ::free fclose free
#ifdef __gnu_linux__
extern "C" { int fclose(FILE*); void free(void*) noexcept; }
#else
extern "C" { int fclose(FILE*); void free(void*); }
#endif
namespace std { using ::fclose; using ::free; }

//: ::jmp_buf ::fpos_t jmp_buf fpos_t
#if defined __gnu_linux__
typedef struct __jmp_buf_tag jmp_buf[1]; typedef struct _G_fpos_t fpos_t;
#elif defined __wasm__
typedef struct __jmp_buf_tag jmp_buf[1]; typedef union _G_fpos64_t fpos_t;
#elif defined __NEWLIB__
typedef int jmp_buf[23]; typedef long fpos_t;
#elif defined __ANDROID__ && defined __x86_64__
typedef long jmp_buf[11], fpos_t;
#elif defined __ANDROID__
typedef long jmp_buf[sizeof(long) == 8 ? 32 : 64], fpos_t;
#elif defined __APPLE__ && defined __x86_64__
typedef int jmp_buf[37]; typedef long long fpos_t;
#elif defined __APPLE__
typedef int jmp_buf[48]; typedef long long fpos_t;
#elif defined _WIN32 && defined __x86_64__
typedef struct _SETJMP_FLOAT128 jmp_buf[16]; typedef long long fpos_t;
#elif defined _WIN64
typedef unsigned long long jmp_buf[24]; typedef long long fpos_t;
#elif defined _WIN32
typedef int jmp_buf[16]; typedef long long fpos_t;
#endif
#if defined __linux__ || defined __wasm__ || defined __APPLE__ || defined _WIN32 || defined __NEWLIB__
namespace std { using ::jmp_buf; using ::fpos_t; }
#endif

//: ::pid_t ::uid_t ::gid_t ::mode_t ::socklen_t ::pthread_t ::uint ::ulong ::ushort
#if defined __gnu_linux__ || defined __wasm__
typedef int pid_t; typedef unsigned uid_t, gid_t, mode_t, socklen_t, uint;
typedef unsigned long pthread_t, ulong; typedef unsigned short ushort;
#elif defined __APPLE__
typedef int pid_t; typedef unsigned uid_t, gid_t, socklen_t, uint;
typedef unsigned short mode_t, ushort; typedef struct _opaque_pthread_t* pthread_t;
#elif defined __ANDROID__
typedef int pid_t; typedef unsigned uid_t, gid_t, uint; typedef long pthread_t;
#ifdef __LP64__
typedef unsigned mode_t, socklen_t;
#else
typedef unsigned short mode_t; typedef int socklen_t;
#endif
#elif defined __NEWLIB__
typedef int pid_t; typedef unsigned short uid_t, gid_t, ushort; typedef uint32_t mode_t;
typedef unsigned uint; typedef unsigned long ulong; typedef uint32_t pthread_t;
#elif defined __MINGW32__
typedef intptr_t pid_t; typedef unsigned short mode_t; typedef uintptr_t pthread_t;
#endif

//: nested_exception bad_exception bad_array_new_length terminate_handler new_handler bad_optional_access bad_any_cast bad_variant_access
namespace std {
class nested_exception {}; class bad_exception : exception {}; class bad_array_new_length : bad_alloc {};
class bad_optional_access : exception {}; class bad_any_cast : bad_cast {}; class bad_variant_access : exception {};
using terminate_handler = void (*)(); using new_handler = void (*)();
}

//: destroying_delete_t
namespace std { struct destroying_delete_t {}; }

//: ::BOOL ::BYTE ::WORD ::DWORD ::UINT ::LONG ::ULONG ::HRESULT ::HANDLE ::HWND ::HINSTANCE ::HMODULE ::LPVOID ::LPSTR ::LPCSTR ::LPWSTR ::LPCWSTR ::WPARAM ::LPARAM ::LRESULT
#ifdef _WIN32
typedef int BOOL; typedef unsigned char BYTE; typedef unsigned short WORD; typedef unsigned UINT;
typedef long LONG, HRESULT; typedef unsigned long DWORD, ULONG;
typedef void *HANDLE, *LPVOID; typedef struct HWND__* HWND; typedef struct HINSTANCE__ *HINSTANCE, *HMODULE;
typedef char* LPSTR; typedef const char* LPCSTR; typedef wchar_t* LPWSTR; typedef const wchar_t* LPCWSTR;
typedef uintptr_t WPARAM;
#ifdef _WIN64
typedef long long LPARAM, LRESULT;
#else
typedef long LPARAM, LRESULT;
#endif
#endif
