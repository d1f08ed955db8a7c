//! The macros that CUDA's and HIP's compilers and headers define.

use crate::Language;
use crate::target::{Platform, Side};

const SPACES: [&str; 6] = ["global", "device", "host", "shared", "constant", "managed"];

/// These change no symbol.
const HINTS: [&str; 7] = [
    "__forceinline__ inline",
    "__noinline__",
    "__grid_constant__",
    "__launch_bounds__(...)",
    "__cluster_dims__(...)",
    "__maxnreg__(...)",
    "__align__(bytes) __attribute__((aligned(bytes)))",
];

/// Plain C++ has the specifiers too, for the headers that both kinds of compiler read.
pub(super) fn macros(language: Language) -> Vec<String> {
    let specifier = |space| match language.platform() {
        Some(_) => format!("__{space}__ __attribute__(({space}))"),
        None => format!("__{space}__"),
    };
    let of_platform: &[&str] = match language.platform() {
        Some(Platform::Cuda) => &["__CUDA__ 1", "__CUDACC__ 1", "__NVPTX__ 1"],
        Some(Platform::Hip) => &[
            "__HIP__ 1",
            "__HIPCC__ 1",
            "__HIP_PLATFORM_AMD__ 1",
            "__AMDGCN__ 1",
            "__AMDGPU__ 1",
            "HIP_KERNEL_NAME(...) __VA_ARGS__",
            "hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)",
        ],
        None => &[],
    };
    let of_side = match language.platform().zip(language.side()) {
        Some((Platform::Cuda, Side::Device)) => Some("__CUDA_ARCH__ 800"),
        Some((Platform::Hip, Side::Device)) => Some("__HIP_DEVICE_COMPILE__ 1"),
        _ => None,
    };
    let fixed = [&HINTS, of_platform, of_side.as_slice()].concat();
    let mut definitions = Vec::from(SPACES.map(specifier));
    definitions.extend(fixed.into_iter().map(str::to_owned));
    definitions
}
