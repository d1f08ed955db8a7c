// Containers and their iterators.

//: __sequence reverse_iterator move_iterator back_insert_iterator iterator_traits input_iterator_tag output_iterator_tag forward_iterator_tag bidirectional_iterator_tag random_access_iterator_tag ::__gnu_cxx __wrap_iter
$std {
// The typedefs that every container has. It is a base here only to spare repeating them.
template <class T, class A> struct __sequence {
  using value_type = T; using allocator_type = A; using size_type = size_t; using difference_type = ptrdiff_t;
  using reference = T&; using const_reference = const T&; using pointer = T*; using const_pointer = const T*;
};
struct input_iterator_tag {}; struct output_iterator_tag {}; struct forward_iterator_tag {}; struct bidirectional_iterator_tag {}; struct random_access_iterator_tag {};
template <class I> struct iterator_traits {
  using value_type = typename I::value_type; using difference_type = typename I::difference_type; using pointer = typename I::pointer;
  using reference = typename I::reference; using iterator_category = typename I::iterator_category;
};
template <class T> struct iterator_traits<T*> : __sequence<T, void> { using value_type = __remove_cv(T); using iterator_category = random_access_iterator_tag; };
template <class I> class reverse_iterator {
  using iterator_type = I; using value_type = typename iterator_traits<I>::value_type; using difference_type = typename iterator_traits<I>::difference_type;
  using pointer = typename iterator_traits<I>::pointer; using reference = typename iterator_traits<I>::reference;
};
template <class I> class move_iterator { using iterator_type = I; };
template <class C> class back_insert_iterator { using container_type = C; };
#if $LLVM
template <class P> class __wrap_iter : iterator_traits<P> {};
#elif $MSVC
template <class> struct _Simple_types {};
template <class> class _String_val {}; template <class> class _String_iterator {}; template <class> class _String_const_iterator {};
#endif
}
#if $GNU
namespace __gnu_cxx { template <class P, class> class __normal_iterator : std::iterator_traits<P> {}; }
#endif

//: front_insert_iterator insert_iterator istream_iterator ostream_iterator istreambuf_iterator ostreambuf_iterator contiguous_iterator_tag default_sentinel_t
$std {
template <class C> class front_insert_iterator { using container_type = C; }; template <class C> class insert_iterator { using container_type = C; };
template <class, class C = char, class = char_traits<C>, class = ptrdiff_t> class istream_iterator {};
template <class, class C = char, class = char_traits<C>> class ostream_iterator {};
template <class C, class = char_traits<C>> class istreambuf_iterator {}; template <class C, class = char_traits<C>> class ostreambuf_iterator {};
struct contiguous_iterator_tag {}; struct default_sentinel_t {};
}

//: vector __bit_reference
$std {
#if $GNU
struct _Bit_iterator {}; struct _Bit_const_iterator {}; struct _Bit_reference {};
#elif $LLVM
template <class, bool = true> class __bit_reference {}; template <class> class __bit_const_reference {};
template <class C, bool, size_t = 0> class __bit_iterator {};
#else
template <class> class _Vector_val {}; template <class> class _Vector_iterator {}; template <class> class _Vector_const_iterator {};
template <class> struct _Wrap_alloc {}; template <class> class _Vb_reference {}; template <class> class _Vb_iterator {}; template <class> class _Vb_const_iterator {};
#endif
template <class T, class A = allocator<T>> class vector : __sequence<T, A> {
#if $GNU
  using iterator = __gnu_cxx::__normal_iterator<T*, vector>;
  using const_iterator = __gnu_cxx::__normal_iterator<const T*, vector>;
#elif $LLVM
  using iterator = __wrap_iter<T*>;
  using const_iterator = __wrap_iter<const T*>;
#else
  using iterator = _Vector_iterator<_Vector_val<_Simple_types<T>>>;
  using const_iterator = _Vector_const_iterator<_Vector_val<_Simple_types<T>>>;
#endif
  $reversible
  size_t size() const;
};
template <class A> class vector<bool, A> {
  using value_type = bool; using allocator_type = A; using size_type = size_t; using difference_type = ptrdiff_t;
#if $GNU
  using reference = _Bit_reference; using const_reference = bool; using iterator = _Bit_iterator; using const_iterator = _Bit_const_iterator;
#elif $LLVM
  using reference = __bit_reference<vector>; using iterator = __bit_iterator<vector, false>; using const_iterator = __bit_iterator<vector, true>;
#if _LIBCPP_ABI_VERSION == 2
  using const_reference = bool;
#else
  using const_reference = __bit_const_reference<vector>;
#endif
#else
  using _Words = _Wrap_alloc<allocator<unsigned>>;
  using reference = _Vb_reference<_Words>; using const_reference = bool; using iterator = _Vb_iterator<_Words>; using const_iterator = _Vb_const_iterator<_Words>;
#endif
  $reversible
};
}

//: array span dynamic_extent
$std {
#if $MSVC
template <class, size_t> class _Array_iterator {}; template <class, size_t> class _Array_const_iterator {};
template <class> struct _Span_iterator {};
#endif
template <class T, size_t N> class array : __sequence<T, void> {
#if $MSVC
  using iterator = _Array_iterator<T, N>; using const_iterator = _Array_const_iterator<T, N>;
#elif _LIBCPP_ABI_VERSION == 2
  using iterator = __wrap_iter<T*>; using const_iterator = __wrap_iter<const T*>;
#else
  using iterator = T*; using const_iterator = const T*;
#endif
  $reversible
  size_t size() const;
};
inline constexpr size_t dynamic_extent = -1;
template <class T, size_t N = dynamic_extent> class span : __sequence<T, void> {
  using element_type = T; using value_type = __remove_cv(T);
#if $GNU
  // Clang is taken with a libstdc++ older than 15.
#if __GNUC__ >= 15
  struct __iter_tag;
  using iterator = __gnu_cxx::__normal_iterator<T*, __iter_tag>;
#else
  using iterator = __gnu_cxx::__normal_iterator<T*, span>;
#endif
#elif $LLVM
  using iterator = __wrap_iter<T*>;
#else
  using iterator = _Span_iterator<T>;
#endif
  using reverse_iterator = std::reverse_iterator<iterator>;
  size_t size() const;
};
}

//: list forward_list
$std {
#if $GNU
template <class> struct _List_iterator {}; template <class> struct _List_const_iterator {};
#elif $LLVM
template <class, class> class __list_iterator {}; template <class, class> class __list_const_iterator {};
#else
template <class> struct _List_simple_types {}; template <class> class _List_val {}; template <class> class _List_iterator {}; template <class> class _List_const_iterator {};
#endif
#if $GNU
template <class> struct _Fwd_list_iterator {}; template <class> struct _Fwd_list_const_iterator {};
#elif $LLVM
template <class, class> struct __forward_list_node {}; template <class> class __forward_list_iterator {}; template <class> class __forward_list_const_iterator {};
#else
template <class> struct _Flist_simple_types {}; template <class> class _Flist_val {}; template <class> class _Flist_iterator {}; template <class> class _Flist_const_iterator {};
#endif
template <class T, class A = allocator<T>> class forward_list : __sequence<T, A> {
#if $GNU
  using iterator = _Fwd_list_iterator<T>; using const_iterator = _Fwd_list_const_iterator<T>;
#elif $LLVM
  using iterator = __forward_list_iterator<__forward_list_node<T, void*>*>; using const_iterator = __forward_list_const_iterator<__forward_list_node<T, void*>*>;
#else
  using iterator = _Flist_iterator<_Flist_val<_Flist_simple_types<T>>>; using const_iterator = _Flist_const_iterator<_Flist_val<_Flist_simple_types<T>>>;
#endif
};
}
$cxx11 {
template <class T, class A = allocator<T>> class list : __sequence<T, A> {
#if $GNU
  using iterator = _List_iterator<T>; using const_iterator = _List_const_iterator<T>;
#elif $LLVM
  using iterator = __list_iterator<T, void*>; using const_iterator = __list_const_iterator<T, void*>;
#else
  using iterator = _List_iterator<_List_val<_List_simple_types<T>>>; using const_iterator = _List_const_iterator<_List_val<_List_simple_types<T>>>;
#endif
  $reversible
};
}

//: deque queue stack priority_queue
$std {
#if $GNU
template <class, class, class> struct _Deque_iterator {};
#elif $LLVM
template <class, class, class, class, class D, D> class __deque_iterator {};
#if _LIBCPP_ABI_VERSION == 2
template <class T, class P, class R, class M> struct __deque_iterator_for { using type = __deque_iterator<T, P, R, M, ptrdiff_t, 0>; };
#else
// The block size is in the iterator's type, so it is worked out only when that is named.
template <class T, class P, class R, class M> struct __deque_iterator_for { using type = __deque_iterator<T, P, R, M, ptrdiff_t, (sizeof(T) < 256 ? 4096 / sizeof(T) : 16)>; };
#endif
#else
template <class> struct _Deque_simple_types {}; template <class> class _Deque_val {}; template <class> class _Deque_iterator {}; template <class> class _Deque_const_iterator {};
#endif
template <class T, class A = allocator<T>> class deque : __sequence<T, A> {
#if $GNU
  using iterator = _Deque_iterator<T, T&, T*>; using const_iterator = _Deque_iterator<T, const T&, const T*>;
#elif $LLVM
  using iterator = typename __deque_iterator_for<T, T*, T&, T**>::type;
  using const_iterator = typename __deque_iterator_for<T, const T*, const T&, const T* const*>::type;
#else
  using iterator = _Deque_iterator<_Deque_val<_Deque_simple_types<T>>>; using const_iterator = _Deque_const_iterator<_Deque_val<_Deque_simple_types<T>>>;
#endif
  $reversible
};
template <class T, class C = deque<T>> class queue : __sequence<T, void> { using container_type = C; };
template <class T, class C = deque<T>> class stack : __sequence<T, void> { using container_type = C; };
template <class T, class C = vector<T>, class Compare = less<typename C::value_type>> class priority_queue : __sequence<T, void> { using container_type = C; };
}

//: map multimap set multiset
$std {
#if $GNU
template <class> struct _Rb_tree_iterator {}; template <class> struct _Rb_tree_const_iterator {};
template <class K, class V> struct __map_iterators { using iterator = _Rb_tree_iterator<pair<const K, V>>; using const_iterator = _Rb_tree_const_iterator<pair<const K, V>>; $reversible };
template <class K> struct __set_iterators { using iterator = _Rb_tree_const_iterator<K>; using const_iterator = iterator; $reversible };
#elif $LLVM
template <class, class> class __tree_node {}; template <class, class> struct __value_type {};
template <class, class, class> class __tree_iterator {}; template <class, class, class> class __tree_const_iterator {};
template <class> class __map_iterator {}; template <class> class __map_const_iterator {};
template <class K, class V> struct __map_iterators {
  using __value = __value_type<K, V>;
  using iterator = __map_iterator<__tree_iterator<__value, __tree_node<__value, void*>*, ptrdiff_t>>;
  using const_iterator = __map_const_iterator<__tree_const_iterator<__value, __tree_node<__value, void*>*, ptrdiff_t>>;
  $reversible
};
template <class K> struct __set_iterators { using iterator = __tree_const_iterator<K, __tree_node<K, void*>*, ptrdiff_t>; using const_iterator = iterator; $reversible };
#else
template <class> struct _Tree_simple_types {}; template <class> class _Tree_val {}; template <class> class _Tree_iterator {}; template <class> class _Tree_const_iterator {};
template <class K, class V> struct __map_iterators {
  using __tree = _Tree_val<_Tree_simple_types<pair<const K, V>>>;
  using iterator = _Tree_iterator<__tree>; using const_iterator = _Tree_const_iterator<__tree>;
  $reversible
};
template <class K> struct __set_iterators { using iterator = _Tree_const_iterator<_Tree_val<_Tree_simple_types<K>>>; using const_iterator = iterator; $reversible };
#endif
#define $map(name) template <class K, class V, class C = less<K>, class A = allocator<pair<const K, V>>> class name : __sequence<pair<const K, V>, A>, __map_iterators<K, V> { using key_type = K; using mapped_type = V; using key_compare = C; };
#define $set(name) template <class K, class C = less<K>, class A = allocator<K>> class name : __sequence<K, A>, __set_iterators<K> { using key_type = K; using key_compare = C; };
$map(map) $map(multimap) $set(set) $set(multiset)
}

//: unordered_map unordered_multimap unordered_set unordered_multiset
$std {
#if $GNU
namespace __detail { template <class, bool, bool> struct _Node_iterator {}; template <class, bool, bool> struct _Node_const_iterator {}; }
// A node keeps its hash if that is slow to compute, as for a string, or may throw.
template <class K, class H> constexpr bool __keeps_hash = !noexcept(declval<const H&>()(declval<const K&>()));
template <class K> requires (!__is_class(K)) constexpr bool __keeps_hash<K, hash<K>> = __is_same(K, long double);
template <class C> constexpr bool __keeps_hash<basic_string<C>, hash<basic_string<C>>> = true;
template <class C> constexpr bool __keeps_hash<basic_string_view<C>, hash<basic_string_view<C>>> = true;
template <class T, class K, class H, bool Set> struct __node_iterators { using iterator = __detail::_Node_iterator<T, Set, __keeps_hash<K, H>>; using const_iterator = __detail::_Node_const_iterator<T, Set, __keeps_hash<K, H>>; };
template <class K, class V, class H> using __hash_map_iterators = __node_iterators<pair<const K, V>, K, H, false>;
template <class K, class H> using __hash_set_iterators = __node_iterators<K, K, H, true>;
#elif $LLVM
template <class, class> struct __hash_node {}; template <class, class> struct __hash_value_type {};
template <class> class __hash_iterator {}; template <class> class __hash_const_iterator {}; template <class> class __hash_map_iterator {}; template <class> class __hash_map_const_iterator {};
template <class K, class V, class> struct __hash_map_iterators {
  using __node = __hash_node<__hash_value_type<K, V>, void*>*;
  using iterator = __hash_map_iterator<__hash_iterator<__node>>; using const_iterator = __hash_map_const_iterator<__hash_const_iterator<__node>>;
};
template <class K, class> struct __hash_set_iterators { using iterator = __hash_const_iterator<__hash_node<K, void*>*>; using const_iterator = iterator; };
#else
template <class K, class V, class> struct __hash_map_iterators { using iterator = typename list<pair<const K, V>>::iterator; using const_iterator = typename list<pair<const K, V>>::const_iterator; };
template <class K, class> struct __hash_set_iterators { using iterator = typename list<K>::const_iterator; using const_iterator = iterator; };
#endif
}
#define $hashed_map(name) template <class K, class V, class H = hash<K>, class E = equal_to<K>, class A = allocator<pair<const K, V>>> class name : __sequence<pair<const K, V>, A>, __hash_map_iterators<K, V, H> { using key_type = K; using mapped_type = V; using hasher = H; using key_equal = E; };
#define $hashed_set(name) template <class K, class H = hash<K>, class E = equal_to<K>, class A = allocator<K>> class name : __sequence<K, A>, __hash_set_iterators<K, H> { using key_type = K; using hasher = H; using key_equal = E; };
$std { $hashed_map(unordered_map) $hashed_map(unordered_multimap) $hashed_set(unordered_set) $hashed_set(unordered_multiset) }

//: pmr
$std { namespace pmr {
class memory_resource {}; class monotonic_buffer_resource {}; struct unsynchronized_pool_resource {}; class synchronized_pool_resource {};
template <class T = byte> class polymorphic_allocator { using value_type = T; };
template <class T> using vector = std::vector<T, polymorphic_allocator<T>>;
template <class T> using list = std::list<T, polymorphic_allocator<T>>;
template <class T> using deque = std::deque<T, polymorphic_allocator<T>>;
template <class K, class C = less<K>> using set = std::set<K, C, polymorphic_allocator<K>>;
template <class K, class V, class C = less<K>> using map = std::map<K, V, C, polymorphic_allocator<pair<const K, V>>>;
template <class K, class H = hash<K>, class E = equal_to<K>> using unordered_set = std::unordered_set<K, H, E, polymorphic_allocator<K>>;
template <class K, class V, class H = hash<K>, class E = equal_to<K>> using unordered_map = std::unordered_map<K, V, H, E, polymorphic_allocator<pair<const K, V>>>;
using string = std::basic_string<char, char_traits<char>, polymorphic_allocator<char>>;
} }
