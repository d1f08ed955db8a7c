// Functions and traits that headers name in their declarations, mostly within `decltype`.

//: begin end cbegin cend rbegin rend data empty ssize
$std {
#define $member(name) template <class C> constexpr auto name(C& c) -> decltype(c.name()); template <class C> constexpr auto name(const C& c) -> decltype(c.name());
$member(begin) $member(end) $member(rbegin) $member(rend) $member(data)
template <class T, size_t N> constexpr T* begin(T (&array)[N]) noexcept { return array; }
template <class T, size_t N> constexpr T* end(T (&array)[N]) noexcept { return array + N; }
template <class T, size_t N> constexpr T* data(T (&array)[N]) noexcept { return array; }
template <class C> constexpr auto cbegin(const C& c) -> decltype(std::begin(c));
template <class C> constexpr auto cend(const C& c) -> decltype(std::end(c));
template <class C> constexpr auto empty(const C& c) -> decltype(c.empty());
template <class C> constexpr auto ssize(const C& c) -> decltype(c.size(), ptrdiff_t());
}

//: addressof as_const exchange launder distance next prev advance invoke ref cref is_constant_evaluated
$std {
template <class T> constexpr T* addressof(T& object) noexcept { return &object; }
template <class T> constexpr const T& as_const(T& object) noexcept { return object; }
template <class T, class U = T> constexpr T exchange(T&, U&&);
template <class T> constexpr T* launder(T* pointer) noexcept { return pointer; }
template <class I> constexpr typename iterator_traits<I>::difference_type distance(I, I);
template <class I> constexpr I next(I, typename iterator_traits<I>::difference_type = 1);
template <class I> constexpr I prev(I, typename iterator_traits<I>::difference_type = 1);
template <class I, class D> constexpr void advance(I&, D);
template <class F, class... A> constexpr invoke_result_t<F, A...> invoke(F&&, A&&...);
template <class T> constexpr reference_wrapper<T> ref(T&) noexcept;
template <class T> constexpr reference_wrapper<const T> cref(const T&) noexcept;
constexpr bool is_constant_evaluated() noexcept { return true; }
}

//: make_shared make_unique static_pointer_cast dynamic_pointer_cast const_pointer_cast
$std {
template <class T, class... A> shared_ptr<T> make_shared(A&&...);
template <class T, class... A> unique_ptr<T> make_unique(A&&...);
#define $cast(name) template <class T, class U> shared_ptr<T> name##_pointer_cast(const shared_ptr<U>&) noexcept;
$cast(static) $cast(dynamic) $cast(const)
}

//: nullopt in_place piecewise_construct
$std { extern const nullopt_t nullopt; extern const in_place_t in_place; extern const piecewise_construct_t piecewise_construct; }

//: is_nothrow_destructible is_nothrow_destructible_v is_trivially_destructible is_trivially_destructible_v is_nothrow_default_constructible is_nothrow_default_constructible_v is_nothrow_move_assignable is_nothrow_move_assignable_v is_nothrow_copy_assignable is_nothrow_copy_assignable_v is_nothrow_constructible is_nothrow_constructible_v is_nothrow_assignable is_nothrow_assignable_v
#define $without_throwing(name, ...) template <class T> inline constexpr bool is_nothrow_##name##_v = requires { requires __VA_ARGS__; }; template <class T> struct is_nothrow_##name : bool_constant<is_nothrow_##name##_v<T>> {};
$std {
$without_throwing(default_constructible, __is_nothrow_constructible(T)) $without_throwing(move_assignable, __is_nothrow_assignable(T&, T&&)) $without_throwing(copy_assignable, __is_nothrow_assignable(T&, const T&))
template <class T> inline constexpr bool is_nothrow_destructible_v = __is_trivially_destructible(T) || requires { { declval<T&>().~T() } noexcept; };
template <class T> struct is_nothrow_destructible : bool_constant<is_nothrow_destructible_v<T>> {};
template <class T> inline constexpr bool is_trivially_destructible_v = __is_trivially_destructible(T);
template <class T> struct is_trivially_destructible : bool_constant<is_trivially_destructible_v<T>> {};
template <class T, class... A> inline constexpr bool is_nothrow_constructible_v = __is_nothrow_constructible(T, A...);
template <class T, class... A> struct is_nothrow_constructible : bool_constant<is_nothrow_constructible_v<T, A...>> {};
template <class T, class U> inline constexpr bool is_nothrow_assignable_v = __is_nothrow_assignable(T, U);
template <class T, class U> struct is_nothrow_assignable : bool_constant<is_nothrow_assignable_v<T, U>> {};
}

//: ::pthread_mutex_t ::pthread_cond_t ::pthread_rwlock_t ::pthread_attr_t ::pthread_key_t ::pthread_once_t ::sem_t ::off64_t ::ino_t ::dev_t ::useconds_t ::u_char ::u_short ::u_int ::u_long ::sa_family_t ::in_port_t ::sigset_t ::fd_set ::locale_t
#if defined __gnu_linux__ && defined __LP64__
union pthread_mutex_t; union pthread_cond_t; union pthread_rwlock_t; union pthread_attr_t; union sem_t; struct fd_set;
typedef struct __sigset_t sigset_t; typedef struct __locale_struct* locale_t;
typedef unsigned pthread_key_t, useconds_t, u_int; typedef int pthread_once_t; typedef long off64_t; typedef unsigned long ino_t, dev_t, u_long;
typedef unsigned char u_char; typedef unsigned short u_short, sa_family_t, in_port_t;
#endif
