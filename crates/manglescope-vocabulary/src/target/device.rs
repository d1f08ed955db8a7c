//! A GPU as the device of a host, for CUDA and HIP.

use std::sync::LazyLock;

use super::Target;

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
