// The types of OpenCL C. A section's name also covers that name with a width after it.

//: char uchar short ushort int uint long ulong float double half
typedef unsigned char uchar; typedef unsigned short ushort; typedef unsigned int uint; typedef unsigned long ulong;
#define $vector(type, name, n) typedef type name##n __attribute__((ext_vector_type(n)));
#define $vectors(name) $vector(name, name, 2) $vector(name, name, 3) $vector(name, name, 4) $vector(name, name, 8) $vector(name, name, 16)
$vectors(char) $vectors(uchar) $vectors(short) $vectors(ushort) $vectors(int) $vectors(uint) $vectors(long) $vectors(ulong) $vectors(float) $vectors(double)
$vector(half, half, 2) $vector(half, half, 3) $vector(half, half, 4) $vector(half, half, 8) $vector(half, half, 16)

//: size_t ptrdiff_t intptr_t uintptr_t cl_mem_fence_flags memory_order memory_scope ndrange_t kernel_enqueue_flags_t clk_profiling_info
typedef __SIZE_TYPE__ size_t, uintptr_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t, intptr_t;
typedef unsigned cl_mem_fence_flags;
typedef int kernel_enqueue_flags_t, clk_profiling_info;
enum memory_order {}; enum memory_scope {}; struct ndrange_t {};

//: atomic_int atomic_uint atomic_long atomic_ulong atomic_float atomic_double atomic_half atomic_flag atomic_size_t atomic_ptrdiff_t atomic_intptr_t atomic_uintptr_t
#define $atomic(type) typedef _Atomic(type) atomic_##type;
$atomic(int) $atomic(uint) $atomic(long) $atomic(ulong) $atomic(float) $atomic(double) $atomic(half)
$atomic(size_t) $atomic(ptrdiff_t) $atomic(intptr_t) $atomic(uintptr_t)
typedef atomic_int atomic_flag;

//: sampler_t event_t clk_event_t queue_t reserve_id_t image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image2d_depth_t image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t image2d_msaa_depth_t image2d_array_msaa_depth_t image3d_t
typedef __opaque_type(ocl_sampler) sampler_t; typedef __opaque_type(ocl_event) event_t; typedef __opaque_type(ocl_clkevent) clk_event_t;
typedef __opaque_type(ocl_queue) queue_t; typedef __opaque_type(ocl_reserveid) reserve_id_t;
#define $image(name) typedef __opaque_type(ocl_##name##_ro) name##_t;
$image(image1d) $image(image1d_array) $image(image1d_buffer) $image(image2d) $image(image2d_array) $image(image2d_depth) $image(image2d_array_depth)
$image(image2d_msaa) $image(image2d_array_msaa) $image(image2d_msaa_depth) $image(image2d_array_msaa_depth) $image(image3d)

//: intel_sub_group_avc_mce_payload_t intel_sub_group_avc_ime_payload_t intel_sub_group_avc_ref_payload_t intel_sub_group_avc_sic_payload_t intel_sub_group_avc_mce_result_t intel_sub_group_avc_ime_result_t intel_sub_group_avc_ref_result_t intel_sub_group_avc_sic_result_t intel_sub_group_avc_ime_result_single_reference_streamout_t intel_sub_group_avc_ime_result_dual_reference_streamout_t intel_sub_group_avc_ime_single_reference_streamin_t intel_sub_group_avc_ime_dual_reference_streamin_t
#define $avc(name) typedef __opaque_type(ocl_intel_sub_group_avc_##name##_t) intel_sub_group_avc_##name##_t;
$avc(mce_payload) $avc(ime_payload) $avc(ref_payload) $avc(sic_payload) $avc(mce_result) $avc(ime_result) $avc(ref_result) $avc(sic_result)
$avc(ime_result_single_reference_streamout) $avc(ime_result_dual_reference_streamout) $avc(ime_single_reference_streamin) $avc(ime_dual_reference_streamin)
