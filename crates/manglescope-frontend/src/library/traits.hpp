// <type_traits> and <concepts>.

//: integral_constant bool_constant true_type false_type enable_if enable_if_t conditional conditional_t void_t type_identity type_identity_t declval
$std {
template <class T, T V> struct integral_constant { static constexpr T value = V; using value_type = T; using type = integral_constant; };
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool, class T, class F> struct conditional { using type = T; };
template <class T, class F> struct conditional<false, T, F> { using type = F; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <class...> using void_t = void;
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> T&& declval() noexcept;
}

//: remove_reference remove_reference_t remove_const remove_const_t remove_volatile remove_volatile_t remove_cv remove_cv_t remove_cvref remove_cvref_t remove_pointer remove_pointer_t remove_extent remove_extent_t add_pointer add_pointer_t add_const add_const_t add_lvalue_reference add_lvalue_reference_t add_rvalue_reference add_rvalue_reference_t decay decay_t underlying_type underlying_type_t make_signed make_signed_t make_unsigned make_unsigned_t
// libc++'s aliases name the compiler's intrinsic, which shows in a template's symbol.
#if $LLVM
#define $transform(name, intrinsic) template <class T> struct name { using type = intrinsic(T); }; template <class T> using name##_t = intrinsic(T);
#else
#define $transform(name, intrinsic) template <class T> struct name { using type = intrinsic(T); }; template <class T> using name##_t = typename name<T>::type;
#endif
$std {
$transform(remove_reference, __remove_reference_t) $transform(remove_const, __remove_const) $transform(remove_volatile, __remove_volatile)
$transform(remove_cv, __remove_cv) $transform(remove_cvref, __remove_cvref) $transform(remove_pointer, __remove_pointer)
$transform(remove_extent, __remove_extent) $transform(add_pointer, __add_pointer) $transform(decay, __decay)
$transform(add_lvalue_reference, __add_lvalue_reference) $transform(add_rvalue_reference, __add_rvalue_reference)
$transform(make_signed, __make_signed) $transform(make_unsigned, __make_unsigned)
template <class T> struct underlying_type { using type = __underlying_type(T); };
#if $LLVM
template <class T> using underlying_type_t = __underlying_type(T);
#else
template <class T> using underlying_type_t = typename underlying_type<T>::type;
#endif
template <class T> struct add_const { using type = const T; };
template <class T> using add_const_t = typename add_const<T>::type;
}

//: is_void is_void_v is_integral is_integral_v is_floating_point is_floating_point_v is_arithmetic is_arithmetic_v is_signed is_signed_v is_unsigned is_unsigned_v is_pointer is_pointer_v is_array is_array_v is_reference is_reference_v is_lvalue_reference is_lvalue_reference_v is_rvalue_reference is_rvalue_reference_v is_const is_const_v is_volatile is_volatile_v
#define $predicate(name) template <class T> struct name : bool_constant<__##name(T)> {}; template <class T> inline constexpr bool name##_v = __##name(T);
$std {
$predicate(is_void) $predicate(is_integral) $predicate(is_floating_point) $predicate(is_arithmetic) $predicate(is_signed) $predicate(is_unsigned)
$predicate(is_pointer) $predicate(is_array) $predicate(is_reference) $predicate(is_lvalue_reference) $predicate(is_rvalue_reference)
$predicate(is_const) $predicate(is_volatile)
}

//: is_abstract is_abstract_v is_aggregate is_aggregate_v is_class is_class_v is_enum is_enum_v is_union is_union_v is_function is_function_v is_empty is_empty_v is_polymorphic is_polymorphic_v is_standard_layout is_standard_layout_v is_trivial is_trivial_v is_trivially_copyable is_trivially_copyable_v is_same is_same_v is_base_of is_base_of_v is_convertible is_convertible_v is_constructible is_constructible_v is_default_constructible is_default_constructible_v is_copy_constructible is_copy_constructible_v is_move_constructible is_move_constructible_v
#define $trait(name, parameters, arguments, holds) template <$spread parameters> struct name : bool_constant<holds arguments> {}; template <$spread parameters> inline constexpr bool name##_v = holds arguments;
#define $spread(...) __VA_ARGS__
#define $of_one(name) $trait(name, (class T), (T), __##name)
#define $of_two(name) $trait(name, (class T, class U), (T, U), __##name)
$std {
$of_one(is_abstract) $of_one(is_aggregate) $of_one(is_class) $of_one(is_enum) $of_one(is_union) $of_one(is_function) $of_one(is_empty) $of_one(is_polymorphic) $of_one(is_standard_layout) $of_one(is_trivial) $of_one(is_trivially_copyable)
$of_two(is_same) $of_two(is_base_of) $of_two(is_convertible)
$trait(is_constructible, (class T, class... A), (T, A...), __is_constructible)
$trait(is_default_constructible, (class T), (T), __is_constructible)
$trait(is_copy_constructible, (class T), (T, const T&), __is_constructible)
$trait(is_move_constructible, (class T), (T, T&&), __is_constructible)
}

//: is_scalar is_scalar_v is_object is_object_v is_fundamental is_fundamental_v is_null_pointer is_null_pointer_v is_member_pointer is_member_pointer_v is_copy_assignable is_copy_assignable_v is_move_assignable is_move_assignable_v is_nothrow_move_constructible is_nothrow_move_constructible_v is_nothrow_copy_constructible is_nothrow_copy_constructible_v
#define $holds(name, condition) template <class T> inline constexpr bool name##_v = condition; template <class T> struct name : bool_constant<name##_v<T>> {};
$std {
$holds(is_null_pointer, __is_same(__remove_cv(T), nullptr_t)) $holds(is_member_pointer, false)
template <class T, class C> inline constexpr bool is_member_pointer_v<T C::*> = true;
$holds(is_fundamental, __is_arithmetic(T) || __is_void(T) || is_null_pointer_v<T>)
$holds(is_scalar, __is_arithmetic(T) || __is_enum(T) || __is_pointer(T) || is_member_pointer_v<T> || is_null_pointer_v<T>)
$holds(is_object, !__is_function(T) && !__is_reference(T) && !__is_void(T))
$holds(is_copy_assignable, (!__is_function(T) && !__is_array(T) && requires(T& to, const T& from) { to = from; })) $holds(is_move_assignable, (!__is_function(T) && !__is_array(T) && requires(T& to) { to = declval<T>(); }))
$holds(is_nothrow_move_constructible, is_scalar_v<T> || !__is_function(T) && !__is_array(T) && noexcept(T{declval<T>()})) $holds(is_nothrow_copy_constructible, is_scalar_v<T> || !__is_function(T) && !__is_array(T) && noexcept(T{declval<const T&>()}))
}

//: is_assignable is_assignable_v is_destructible is_destructible_v is_member_function_pointer is_member_function_pointer_v is_member_object_pointer is_member_object_pointer_v is_compound is_compound_v is_bounded_array is_bounded_array_v is_invocable_r is_invocable_r_v is_nothrow_invocable is_nothrow_invocable_v rank rank_v extent extent_v alignment_of alignment_of_v
#define $valued(name, type) template <class T> struct name : integral_constant<type, name##_v<T>> {};
$std {
template <class T, class U> inline constexpr bool is_assignable_v = requires { declval<T>() = declval<U>(); } && (!__is_class(T) || __is_trivial(T));
template <class T, class U> struct is_assignable : bool_constant<is_assignable_v<T, U>> {};
template <class T> inline constexpr bool is_destructible_v = is_scalar_v<T> || __is_reference(T) || !__is_void(T) && !__is_function(T) && __is_trivial(T);
template <class T> inline constexpr bool is_member_function_pointer_v = false;
template <class T, class C> inline constexpr bool is_member_function_pointer_v<T C::*> = __is_function(T);
template <class T> inline constexpr bool is_member_object_pointer_v = is_member_pointer_v<T> && !is_member_function_pointer_v<T>;
template <class T> inline constexpr bool is_compound_v = !is_fundamental_v<T>;
template <class T> inline constexpr bool is_bounded_array_v = false;
template <class T, size_t N> inline constexpr bool is_bounded_array_v<T[N]> = true;
template <class T> inline constexpr size_t alignment_of_v = alignof(T);
template <class T> inline constexpr size_t rank_v = 0;
template <class T> inline constexpr size_t rank_v<T[]> = 1 + rank_v<T>;
template <class T, size_t N> inline constexpr size_t rank_v<T[N]> = 1 + rank_v<T>;
$valued(is_destructible, bool) $valued(is_member_function_pointer, bool) $valued(is_member_object_pointer, bool) $valued(is_compound, bool)
$valued(is_bounded_array, bool) $valued(alignment_of, size_t) $valued(rank, size_t)
#if $LLVM
using __dimension = size_t;
#else
using __dimension = unsigned;
#endif
template <class T, __dimension I = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, size_t N> struct extent<T[N], 0> : integral_constant<size_t, N> {};
template <class T, size_t N, __dimension I> struct extent<T[N], I> : extent<T, I - 1> {};
template <class T, __dimension I = 0> inline constexpr size_t extent_v = extent<T, I>::value;
template <class R, class F, class... A> inline constexpr bool is_invocable_r_v = is_invocable_v<F, A...> && (__is_void(R) || requires { requires __is_convertible(decltype(__invoke_as(declval<F>(), declval<A>()...)), R); });
template <class R, class F, class... A> struct is_invocable_r : bool_constant<is_invocable_r_v<R, F, A...>> {};
template <class F, class... A> inline constexpr bool is_nothrow_invocable_v = requires { { __invoke_as(declval<F>(), declval<A>()...) } noexcept; };
template <class F, class... A> struct is_nothrow_invocable : bool_constant<is_nothrow_invocable_v<F, A...>> {};
}

//: conjunction conjunction_v disjunction disjunction_v negation negation_v common_type common_type_t invoke_result invoke_result_t is_invocable is_invocable_v __invoke_as
#define $giving(...) noexcept(noexcept(__VA_ARGS__)) -> decltype(__VA_ARGS__)
$std {
template <class... B> struct conjunction : bool_constant<(B::value && ...)> {};
template <class... B> struct disjunction : bool_constant<(B::value || ...)> {};
template <class B> struct negation : bool_constant<!B::value> {};
template <class... B> inline constexpr bool conjunction_v = conjunction<B...>::value;
template <class... B> inline constexpr bool disjunction_v = disjunction<B...>::value;
template <class B> inline constexpr bool negation_v = negation<B>::value;
template <class...> struct common_type {};
template <class T> struct common_type<T> { using type = __decay(T); };
template <class T, class U, class... Rest> struct common_type<T, U, Rest...> : common_type<decltype(true ? declval<T>() : declval<U>()), Rest...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;
template <class F, class... A> auto __invoke_as(F&&, A&&...) $giving(declval<F>()(declval<A>()...));
template <class M, class C, class O, class... A> requires __is_function(M) auto __invoke_as(M C::*, O&&, A&&...) $giving((declval<O>().*declval<M C::*>())(declval<A>()...));
template <class M, class C, class O, class... A> requires __is_function(M) auto __invoke_as(M C::*, O&&, A&&...) $giving(((*declval<O>()).*declval<M C::*>())(declval<A>()...));
template <class M, class C, class O> requires (!__is_function(M)) auto __invoke_as(M C::*, O&&) $giving(declval<O>().*declval<M C::*>());
template <class M, class C, class O> requires (!__is_function(M)) auto __invoke_as(M C::*, O&&) $giving((*declval<O>()).*declval<M C::*>());
template <class F, class... A> struct invoke_result { using type = decltype(__invoke_as(declval<F>(), declval<A>()...)); };
#if $LLVM
template <class, class... A> struct __invoke_result_impl { using type = typename invoke_result<A...>::type; };
template <class F, class... A> using invoke_result_t = typename __invoke_result_impl<void, F, A...>::type;
#else
template <class F, class... A> using invoke_result_t = typename invoke_result<F, A...>::type;
#endif
template <class F, class... A> inline constexpr bool is_invocable_v = requires { __invoke_as(declval<F>(), declval<A>()...); };
template <class F, class... A> struct is_invocable : bool_constant<is_invocable_v<F, A...>> {};
}

//: same_as derived_from convertible_to integral signed_integral unsigned_integral floating_point destructible constructible_from default_initializable move_constructible copy_constructible movable copyable equality_comparable totally_ordered semiregular regular invocable predicate
$std {
template <class T, class U> concept same_as = __is_same(T, U);
template <class D, class B> concept derived_from = __is_base_of(B, D) && __is_convertible(const volatile D*, const volatile B*);
template <class T, class U> concept convertible_to = __is_convertible(T, U);
template <class T> concept integral = __is_integral(T);
template <class T> concept signed_integral = integral<T> && __is_signed(T);
template <class T> concept unsigned_integral = integral<T> && __is_unsigned(T);
template <class T> concept floating_point = __is_floating_point(T);
template <class T> concept destructible = __is_destructible(T);
template <class T, class... A> concept constructible_from = __is_constructible(T, A...);
template <class T> concept default_initializable = constructible_from<T> && (!__is_const(T) || __is_class(T));
template <class T> concept move_constructible = constructible_from<T, T&&>;
template <class T> concept copy_constructible = move_constructible<T> && constructible_from<T, const T&>;
template <class T> concept movable = move_constructible<T> && !__is_reference(T) && __is_assignable(T&, T&&);
template <class T> concept copyable = movable<T> && copy_constructible<T> && __is_assignable(T&, const T&);
template <class T> concept equality_comparable = requires(const T& a) { a == a; };
template <class T> concept totally_ordered = equality_comparable<T> && requires(const T& a) { a < a; };
template <class T> concept semiregular = copyable<T> && default_initializable<T>;
template <class T> concept regular = semiregular<T> && equality_comparable<T>;
template <class F, class... A> concept invocable = requires { __invoke_as(declval<F>(), declval<A>()...); };
template <class F, class... A> concept predicate = invocable<F, A...> && convertible_to<invoke_result_t<F, A...>, bool>;
}

//: input_iterator forward_iterator bidirectional_iterator random_access_iterator sentinel_for ranges
$std {
template <class I> concept input_iterator = __is_same(I, __decay(I)) && requires(I i) { *i; ++i; };
template <class I> concept forward_iterator = input_iterator<I> && equality_comparable<I>;
template <class I> concept bidirectional_iterator = forward_iterator<I> && requires(I i) { --i; };
template <class I> concept random_access_iterator = bidirectional_iterator<I> && requires(I i) { i[0]; };
template <class S, class I> concept sentinel_for = requires(I i, S s) { *i; ++i; i == s; };
namespace ranges {
template <class R> concept range = __is_array(__remove_cvref(R)) || requires { typename remove_cvref_t<R>::iterator; } || requires(R& r) { r.begin(); };
template <class R> concept input_range = range<R>;
template <class R> concept forward_range = input_range<R>;
}
}
