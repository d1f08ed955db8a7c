// Time, files, errors and threads.

//: chrono
$std { namespace chrono {
template <class R, class P = ratio<1>> class duration { using rep = R; using period = P; };
template <class C, class D = typename C::duration> class time_point { using clock = C; using duration = D; using rep = typename D::rep; using period = typename D::period; };
#if $GNU
using __fine = int64_t; using __coarse = int64_t; using __calendar = int64_t;
#elif $LLVM
using __fine = long long; using __coarse = long; using __calendar = int;
#else
using __fine = long long; using __coarse = int; using __calendar = int;
#endif
using nanoseconds = duration<__fine, nano>; using microseconds = duration<__fine, micro>; using milliseconds = duration<__fine, milli>; using seconds = duration<__fine>;
using minutes = duration<__coarse, ratio<60>>; using hours = duration<__coarse, ratio<3600>>;
using days = duration<__calendar, ratio<86400>>; using weeks = duration<__calendar, ratio<604800>>;
using months = duration<__calendar, ratio<2629746>>; using years = duration<__calendar, ratio<31556952>>;
#define $clock(name, tick) struct name { using duration = tick; using rep = duration::rep; using period = duration::period; using time_point = chrono::time_point<name, duration>; };
#if $GNU
inline namespace _V2 { $clock(system_clock, nanoseconds) $clock(steady_clock, nanoseconds) using high_resolution_clock = system_clock; }
#elif $LLVM
$clock(system_clock, microseconds) $clock(steady_clock, nanoseconds) using high_resolution_clock = steady_clock;
#else
using __ticks = duration<long long, ratio<1, 10000000>>;
$clock(system_clock, __ticks) $clock(steady_clock, nanoseconds) using high_resolution_clock = steady_clock;
#endif
template <class D> using sys_time = time_point<system_clock, D>;
using sys_seconds = sys_time<seconds>; using sys_days = sys_time<days>;
class day {}; class month {}; class year {}; class weekday {}; class year_month {}; class month_day {}; class year_month_day {};
template <class> class hh_mm_ss {}; class time_zone {};
struct local_t {};
template <class D> using local_time = time_point<local_t, D>;
using local_seconds = local_time<seconds>; using local_days = local_time<days>;
} }

//: filesystem __fs
#if $LLVM && _LIBCPP_ABI_VERSION != 2
#define $filesystem $std::inline __fs::filesystem
#else
#define $filesystem $std::filesystem
#endif
$filesystem {
#if $NEW_ABI
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
#endif
#if $MSVC
template <class> class _Path_iterator {};
#endif
class path {
#ifdef _WIN32
  using value_type = wchar_t;
#else
  using value_type = char;
#endif
  using string_type = basic_string<value_type>;
  enum format {};
#if $MSVC
  using iterator = _Path_iterator<string_type::const_iterator>;
#else
  class iterator {};
#endif
  using const_iterator = iterator;
};
class directory_entry {}; class directory_iterator {}; class recursive_directory_iterator {}; class filesystem_error {};
#if $NEW_ABI
}
#endif
#if $GNU
struct __file_clock {}; using file_time_type = chrono::time_point<__file_clock, chrono::nanoseconds>;
#elif $LLVM
struct _FilesystemClock {}; using file_time_type = chrono::time_point<_FilesystemClock, chrono::duration<__int128, nano>>;
#else
struct _File_time_clock {}; using file_time_type = chrono::time_point<_File_time_clock, chrono::system_clock::duration>;
#endif
class file_status {}; struct space_info {};
enum class copy_options {}; enum class directory_options {}; enum class file_type {}; enum class perms {}; enum class perm_options {};
}

//: error_code error_condition error_category system_error errc
$std {
class error_code {}; class error_condition {}; class system_error : runtime_error {}; enum class errc {};
#if $GNU
inline namespace _V2 { class error_category {}; }
#else
class error_category {};
#endif
}

//: atomic atomic_ref atomic_flag memory_order atomic_bool atomic_char atomic_int atomic_uint atomic_long atomic_ulong atomic_llong atomic_ullong atomic_size_t atomic_int32_t atomic_uint32_t atomic_int64_t atomic_uint64_t atomic_short atomic_ushort atomic_uchar atomic_int8_t atomic_uint8_t atomic_int16_t atomic_uint16_t atomic_intptr_t atomic_uintptr_t
$std {
template <class T> struct atomic { using value_type = T; atomic() = default; constexpr atomic(T); };
template <class T> struct atomic_ref { using value_type = T; };
struct atomic_flag {};
enum class memory_order {};
using atomic_bool = atomic<bool>; using atomic_char = atomic<char>; using atomic_int = atomic<int>; using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>; using atomic_ulong = atomic<unsigned long>; using atomic_llong = atomic<long long>; using atomic_ullong = atomic<unsigned long long>;
using atomic_short = atomic<short>; using atomic_ushort = atomic<unsigned short>; using atomic_uchar = atomic<unsigned char>; using atomic_size_t = atomic<size_t>;
#define $atomics(name) using atomic_##name = atomic<name>; using atomic_u##name = atomic<u##name>;
$atomics(int8_t) $atomics(int16_t) $atomics(int32_t) $atomics(int64_t) $atomics(intptr_t)
}

//: counting_semaphore binary_semaphore thread jthread stop_token stop_source mutex recursive_mutex timed_mutex shared_mutex lock_guard unique_lock shared_lock scoped_lock condition_variable condition_variable_any once_flag future shared_future promise packaged_task launch future_status __thread_id future_error cv_status defer_lock_t adopt_lock_t try_to_lock_t latch shared_timed_mutex recursive_timed_mutex
$std {
#if $LLVM
class __thread_id {};
class thread { thread(thread&&); using id = __thread_id; };
#else
class thread { thread(thread&&); class id {}; };
#endif
class jthread { using id = thread::id; }; class stop_token {}; class stop_source {};
class mutex { mutex(const mutex&) = delete; }; class recursive_mutex {}; class timed_mutex {}; class shared_mutex {}; class condition_variable {};
#if $GNU
inline namespace _V2 { class condition_variable_any {}; }
#else
class condition_variable_any {};
#endif
struct once_flag {}; struct defer_lock_t {}; struct adopt_lock_t {}; struct try_to_lock_t {};
#if $GNU
template <ptrdiff_t = __INT_MAX__> class counting_semaphore {};
#else
template <ptrdiff_t = numeric_limits<ptrdiff_t>::max()> class counting_semaphore {};
#endif
using binary_semaphore = counting_semaphore<1>;
class latch {}; class shared_timed_mutex {}; class recursive_timed_mutex {}; class future_error : logic_error {}; enum class cv_status {};
template <class> class lock_guard {}; template <class> class unique_lock {}; template <class> class shared_lock {}; template <class...> class scoped_lock {};
template <class> class future {}; template <class> class shared_future {}; template <class> class promise {}; template <class> class packaged_task {};
enum class launch {}; enum class future_status {};
}
