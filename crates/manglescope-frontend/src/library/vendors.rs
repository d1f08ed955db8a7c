//! The types of CUDA, HIP, SYCL and PyTorch that kernels take.
//!
//! Sources often declare stand-ins for these, so each is read alone, and only if it is not found.

use crate::library::is_listed;
use crate::target::Platform;

pub(super) const HEADERS: &str = "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp16.h cuda_bf16.h \
    cuda_fp8.h cuda_fp6.h cuda_fp4.h cuComplex.h vector_types.h device_launch_parameters.h \
    hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_fp16.h hip/hip_bf16.h hip/hip_bfloat16.h \
    hip/hip_fp8.h hip/hip_complex.h hip/hip_vector_types.h sycl/sycl.hpp CL/sycl.hpp";

/// A floating type of a library: a struct around its bits.
macro_rules! number {
    ($bits:literal) => {
        concat!(
            "struct @ { ",
            $bits,
            " __x; @() = default; constexpr @(double) : __x() {} operator float() const; };"
        )
    };
}

/// A declaration with `@` for each of the names. No other library uses these.
#[rustfmt::skip]
const DISTINCTIVE: [(&str, &str); 39] = [
    (number!("unsigned char"), "__nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8_e8m0 __nv_fp6_e2m3 __nv_fp6_e3m2 __nv_fp4_e2m1 __nv_fp4x2_e2m1 __hip_fp8_e4m3 __hip_fp8_e5m2 __hip_fp8_e4m3_fnuz __hip_fp8_e5m2_fnuz"),
    (number!("unsigned short"), "__half __half_raw __nv_bfloat16 __nv_bfloat16_raw __nv_fp8x2_e4m3 __nv_fp8x2_e5m2 __nv_fp8x2_e8m0 __nv_fp6x2_e2m3 __nv_fp6x2_e3m2 __nv_fp4x4_e2m1 hip_bfloat16 __hip_bfloat16 __hip_bfloat16_raw __hip_fp8x2_e4m3 __hip_fp8x2_e5m2 __hip_fp8x2_e4m3_fnuz __hip_fp8x2_e5m2_fnuz"),
    ("struct @ { unsigned __x; };", "__half2_raw __nv_bfloat162_raw __hip_bfloat162_raw __nv_fp8x4_e4m3 __nv_fp8x4_e5m2 __nv_fp8x4_e8m0 __nv_fp6x4_e2m3 __nv_fp6x4_e3m2 __hip_fp8x4_e4m3 __hip_fp8x4_e5m2 __hip_fp8x4_e4m3_fnuz __hip_fp8x4_e5m2_fnuz"),
    ("struct alignas(4) @ { __half x, y; };", "__half2"),
    ("struct alignas(4) @ { __nv_bfloat16 x, y; };", "__nv_bfloat162"),
    ("struct alignas(4) @ { __hip_bfloat16 x, y; };", "__hip_bfloat162"),
    ("typedef __half @;", "nv_half __nv_half"),
    ("typedef __half2 @;", "nv_half2 __nv_half2"),
    ("typedef __nv_bfloat16 @;", "nv_bfloat16"),
    ("typedef __nv_bfloat162 @;", "nv_bfloat162"),
    ("typedef unsigned char @;", "__nv_fp8_storage_t __nv_fp6_storage_t __nv_fp4_storage_t __nv_fp4x2_storage_t __hip_fp8_storage_t"),
    ("typedef unsigned short @;", "__nv_fp8x2_storage_t __nv_fp6x2_storage_t __nv_fp4x4_storage_t __hip_fp8x2_storage_t"),
    ("typedef unsigned @;", "__nv_fp8x4_storage_t __nv_fp6x4_storage_t __hip_fp8x4_storage_t"),
    ("struct @ { unsigned x, y, z; constexpr @(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {} };", "dim3"),
    ("enum @ {};", "cudaError cudaError_enum cudaMemcpyKind cudaDataType_t __nv_fp8_interpretation_t __nv_saturation_t hipError_t hipMemcpyKind hipDataType"),
    ("struct @;", "cudaDeviceProp cudaExtent cudaPitchedPtr cudaArray cudaFuncAttributes"),
    ("typedef cudaError @;", "cudaError_t"),
    ("typedef cudaError_enum @;", "CUresult"),
    ("typedef cudaDataType_t @;", "cudaDataType"),
    ("typedef struct CUstream_st* @;", "cudaStream_t CUstream"),
    ("typedef struct CUevent_st* @;", "cudaEvent_t CUevent"),
    ("typedef struct CUgraph_st* @;", "cudaGraph_t CUgraph"),
    ("typedef struct CUgraphExec_st* @;", "cudaGraphExec_t CUgraphExec"),
    ("typedef struct CUctx_st* @;", "CUcontext"),
    ("typedef struct CUmod_st* @;", "CUmodule"),
    ("typedef struct CUfunc_st* @;", "cudaFunction_t CUfunction"),
    ("typedef struct CUtensorMap_st @;", "CUtensorMap"),
    ("typedef cudaArray* @;", "cudaArray_t"),
    ("typedef int @;", "CUdevice hipDevice_t"),
    ("typedef unsigned long long @;", "CUdeviceptr cudaTextureObject_t cudaSurfaceObject_t"),
    ("typedef struct float2 @;", "cuComplex cuFloatComplex"),
    ("typedef struct double2 @;", "cuDoubleComplex"),
    ("typedef struct ihipStream_t* @;", "hipStream_t"),
    ("typedef struct ihipEvent_t* @;", "hipEvent_t"),
    ("typedef struct ihipGraph* @;", "hipGraph_t"),
    ("typedef struct ihipModule_t* @;", "hipModule_t"),
    ("template <class T, unsigned rank> struct @ { T data[rank]; };", "HIP_vector_type"),
    ("typedef HIP_vector_type<float, 2> @;", "hipComplex hipFloatComplex"),
    ("typedef HIP_vector_type<double, 2> @;", "hipDoubleComplex"),
];

/// Names that mean these only in a source for a GPU.
const COMMON: [(&str, &str); 3] = [
    ("typedef __half @;", "half"),
    ("typedef __half2 @;", "half2"),
    ("extern const dim3 @;", "threadIdx blockIdx blockDim gridDim"),
];

/// The stems of `float4` and its kin.
const ELEMENTS: [(&str, &str); 12] = [
    ("char", "signed char"),
    ("uchar", "unsigned char"),
    ("short", "short"),
    ("ushort", "unsigned short"),
    ("int", "int"),
    ("uint", "unsigned"),
    ("long", "long"),
    ("ulong", "unsigned long"),
    ("longlong", "long long"),
    ("ulonglong", "unsigned long long"),
    ("float", "float"),
    ("double", "double"),
];

/// The declaration of a global name. `platform` is the one that the source is written for.
pub(crate) fn global(name: &str, platform: Option<Platform>) -> Option<String> {
    let common = COMMON.iter().filter(|_| platform.is_some());
    let mut rows = DISTINCTIVE.iter().chain(common);
    match rows.find(|(_, names)| is_listed(names, name)) {
        Some((declaration, _)) => Some(declaration.replace('@', name)),
        None => short_vector(name, platform?),
    }
}

/// `float4` is a struct in CUDA, and a typedef in HIP: `6float4` against `15HIP_vector_typeIfLj4EE`.
fn short_vector(name: &str, platform: Platform) -> Option<String> {
    let stem = name.strip_suffix(['1', '2', '3', '4'])?;
    let (_, element) = ELEMENTS.iter().find(|(listed, _)| *listed == stem)?;
    let count: usize = name[stem.len()..].parse().ok()?;
    Some(match platform {
        Platform::Hip if stem == "char" => {
            format!("typedef HIP_vector_type<char, {count}> {name};")
        }
        Platform::Hip => format!("typedef HIP_vector_type<{element}, {count}> {name};"),
        Platform::Cuda => {
            let size = format!("{} * sizeof({element})", if count == 3 { 1 } else { count });
            let fields = ["x", "y", "z", "w"][..count].join(", ");
            format!("struct alignas({size} < 16 ? {size} : 16) {name} {{ {element} {fields}; }};")
        }
    })
}

/// Namespaces that a library declares, and some of their members.
pub(crate) struct Namespaces {
    pub names: &'static [&'static str],
    /// Those that a source may name from inside a namespace that it has opened itself.
    pub members: &'static [&'static str],
    pub text: &'static str,
    /// What the user should know of it.
    pub note: Option<&'static str>,
}

pub(crate) const NAMESPACES: [Namespaces; 2] = [
    Namespaces {
        names: &["at", "c10", "torch"],
        members: &["Half", "BFloat16", "Float8_e4m3fn", "Float8_e5m2"],
        text: include_str!("torch.hpp"),
        note: None,
    },
    Namespaces {
        names: &["sycl"],
        members: &[],
        text: include_str!("sycl.hpp"),
        note: Some(
            "SYCL's classes are taken as DPC++ has them, in the inline namespace `sycl::_V1`",
        ),
    },
];
