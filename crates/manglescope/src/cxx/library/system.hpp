// Time, files, errors and threads.

//: chrono
$std { namespace chrono {
template <class R, class P = ratio<1>> class duration { using rep = R; using period = P; };
template <class C, class D = typename C::duration> class time_point { using clock = C; using duration = D; };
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
} }

//: filesystem __fs
#if $LLVM
#define $filesystem $std::inline __fs::filesystem
#else
#define $filesystem $std::filesystem
#endif
$filesystem {
#if $NEW_ABI
inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
#endif
class path {
#ifdef _WIN32
  using value_type = wchar_t;
#else
  using value_type = char;
#endif
  using string_type = basic_string<value_type>;
};
class directory_entry {}; class directory_iterator {}; class recursive_directory_iterator {}; class filesystem_error {};
#if $NEW_ABI
}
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

//: atomic atomic_ref atomic_flag memory_order atomic_bool atomic_char atomic_int atomic_uint atomic_long atomic_ulong atomic_llong atomic_ullong atomic_size_t atomic_int32_t atomic_uint32_t atomic_int64_t atomic_uint64_t
$std {
template <class T> struct atomic { using value_type = T; };
template <class T> struct atomic_ref { using value_type = T; };
struct atomic_flag {};
enum class memory_order {};
using atomic_bool = atomic<bool>; using atomic_char = atomic<char>; using atomic_int = atomic<int>; using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>; using atomic_ulong = atomic<unsigned long>; using atomic_llong = atomic<long long>; using atomic_ullong = atomic<unsigned long long>;
using atomic_size_t = atomic<size_t>; using atomic_int32_t = atomic<int32_t>; using atomic_uint32_t = atomic<uint32_t>; using atomic_int64_t = atomic<int64_t>; using atomic_uint64_t = atomic<uint64_t>;
}

//: thread jthread stop_token stop_source mutex recursive_mutex timed_mutex shared_mutex lock_guard unique_lock shared_lock scoped_lock condition_variable condition_variable_any once_flag future shared_future promise packaged_task launch future_status __thread_id
$std {
#if $LLVM
class __thread_id {};
class thread { using id = __thread_id; };
#else
class thread { class id {}; };
#endif
class jthread { using id = thread::id; }; class stop_token {}; class stop_source {};
class mutex {}; class recursive_mutex {}; class timed_mutex {}; class shared_mutex {}; class condition_variable {};
#if $GNU
inline namespace _V2 { class condition_variable_any {}; }
#else
class condition_variable_any {};
#endif
struct once_flag {};
template <class> class lock_guard {}; template <class> class unique_lock {}; template <class> class shared_lock {}; template <class...> class scoped_lock {};
template <class> class future {}; template <class> class shared_future {}; template <class> class promise {}; template <class> class packaged_task {};
enum class launch {}; enum class future_status {};
}
