//! A GPU as the device of a host, for CUDA and HIP.

use std::sync::LazyLock;

use super::Target;
use crate::tokens::words_before;
use crate::{Language, Options};

/// A language whose one source is compiled twice: for the host, and for its GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Cuda,
    Hip,
}

/// One of those two compilations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Host,
    Device,
}

impl Platform {
    /// The name for people.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cuda => "CUDA",
            Self::Hip => "HIP",
        }
    }

    /// What a source that is given as C++ is read as, if it has a kernel. For a GPU, a `__device__`
    /// function is enough.
    pub fn of_source(source: &str, options: &Options) -> Option<Self> {
        let is_use =
            |before| !matches!(before, "define" | "undef" | "defined" | "ifdef" | "ifndef");
        let uses = |specifier| words_before(source, specifier).any(is_use);
        if options.language != Language::Cxx || !Language::CudaHost.has_compiler(options.compiler) {
            return None;
        }
        match options.target.platform() {
            Some(own) => (uses("__global__") || uses("__device__")).then_some(own),
            None => (options.target.can_host() && uses("__global__"))
                .then(|| Self::likelier_for(source)),
        }
    }

    /// A header for both names both, so a source is HIP only if nothing in it speaks of CUDA.
    pub fn likelier_for(source: &str) -> Self {
        const HIP: [&str; 8] = [
            "__hip",
            "__HIP",
            "hip/",
            "hip_bfloat",
            "hipStream",
            "hipEvent",
            "hipLaunch",
            "hipMalloc",
        ];
        const CUDA: [&str; 4] = ["cuda", "__CUDA", "__nv_", "nv_bfloat"];
        let has = |sign: &&str| source.contains(sign);
        if HIP.iter().any(has) && !CUDA.iter().any(has) { Self::Hip } else { Self::Cuda }
    }

    /// The GPU that runs its kernels.
    pub fn gpu(self) -> &'static Target {
        Target::all().find(|target| target.platform() == Some(self)).unwrap_or_default()
    }
}

/// Both sides must lay out a kernel's arguments alike, so a device takes its host's typedefs,
/// macros and library. It keeps its scheme, its `long double`, its `va_list` and its spellings.
static DEVICES: LazyLock<Vec<Target>> = LazyLock::new(|| {
    let device = |gpu: &'static Target, host: &'static Target| Target {
        triple: gpu.triple,
        name: gpu.name,
        architecture: gpu.architecture,
        system: gpu.system,
        macros: gpu.macros,
        long_double_bytes: gpu.long_double_bytes,
        va_list: gpu.va_list,
        neon: gpu.neon,
        host: Some(host),
        ..*host
    };
    let hosts = Target::all().filter(|target| target.can_host());
    hosts
        .flat_map(|host| [Platform::Cuda, Platform::Hip].map(|own| device(own.gpu(), host)))
        .collect()
});

impl Target {
    /// The language whose kernels run on this, if it is such a GPU.
    pub fn platform(&self) -> Option<Platform> {
        self.architecture.platform
    }

    /// Whether a CUDA or HIP program can start here.
    pub fn can_host(&self) -> bool {
        self.system.is_operating_system()
    }

    /// The GPU of a platform, with this as its host.
    pub fn device(&self, platform: Platform) -> &'static Self {
        let is_wanted = |device: &&Self| {
            device.platform() == Some(platform) && device.host.is_some_and(|host| host == self)
        };
        DEVICES.iter().find(is_wanted).unwrap_or(platform.gpu())
    }

    /// The target whose headers are read: a device's host, and else this one.
    pub fn host(&self) -> &Self {
        self.host.unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Builtin;

    #[test]
    fn a_device_has_the_types_of_its_host_and_its_own_scheme() {
        let device = Target::find("x86_64-pc-windows-msvc").unwrap().device(Platform::Cuda);
        assert_eq!((device.name(), device.is_msvc()), ("NVPTX", false));
        assert_eq!(device.size_of(Builtin::Long), 4);
        assert_ne!(device, Platform::Cuda.gpu());
    }
}
