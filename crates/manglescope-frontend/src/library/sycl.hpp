// The classes of SYCL that stand in the names of kernels, as DPC++ declares them.
namespace sycl { inline namespace _V1 {
class queue; class event; class device; class context; class handler; class kernel_handler; struct sub_group;
template <int dimensions = 1> class id; template <int dimensions = 1> class nd_item; template <int dimensions = 1> class group;
template <int dimensions = 1> class range; template <int dimensions = 1> class nd_range;
template <int dimensions = 1, bool with_offset = true> class item;
namespace detail { namespace half_impl { class half; } }
using half = detail::half_impl::half;
namespace ext { namespace oneapi { class bfloat16; } }
} }
