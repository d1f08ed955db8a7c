//! The long ABI tag: the compiler's flags, deflated against the release's own option names.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Release;
use super::deflate::{deflate, inflate};
use super::text::Piece;

const PARALLEL_OFF: &str = "ParallelOptions(enabled=False, comprehension=False, reduction=False, inplace_binop=False, setitem=False, numpy=False, stencil=False, fusion=False, prange=False)";

/// The class of a set of flags. The two for CUDA print alike, but have other dictionaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Cpu,
    /// `CUDAFlags` of the target that is part of Numba.
    Cuda,
    /// `CUDAFlags` of the package numba-cuda, which has more options than its first releases had.
    NumbaCuda,
}

impl Class {
    fn name(self) -> &'static str {
        if self == Self::Cpu { "Flags" } else { "CUDAFlags" }
    }
}

/// What decides a tag's dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dictionary {
    pub release: Release,
    pub class: Class,
}

impl Dictionary {
    /// The options with their defaults, in order.
    fn options(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let Self { release: Release(release), class } = self;
        let names = "enable_looplift enable_pyobject enable_pyobject_looplift enable_ssa \
            force_pyobject release_gil no_compile debuginfo boundscheck forceinline \
            no_cpython_wrapper no_cfunc_wrapper auto_parallel nrt no_rewrites error_model fastmath \
            noalias inline target_backend dbg_extend_lifetimes dbg_optnone dbg_directives_only \
            nvvm_options compute_capability max_registers lto";
        names.split(' ').filter_map(move |name| {
            let (is_present, default) = match name {
                "enable_ssa" => (true, "True"),
                "auto_parallel" => (true, PARALLEL_OFF),
                "error_model" => (true, "python"),
                "fastmath" => (true, "FastMathOptions(set())"),
                "inline" => (true, "InlineOptions('never')"),
                "target_backend" => (release < 60, "cpu"),
                "dbg_extend_lifetimes" | "dbg_optnone" => (release >= 56, "False"),
                "dbg_directives_only" => (release >= 57, "False"),
                "nvvm_options" => (class != Class::Cpu, "None"),
                "compute_capability" => (class != Class::Cpu && release >= 57, "None"),
                "max_registers" => (class == Class::NumbaCuda, "None"),
                "lto" => (class == Class::NumbaCuda, "False"),
                _ => (true, "False"),
            };
            is_present.then_some((name, default))
        })
    }

    fn bytes(self) -> Vec<u8> {
        let start = "numba_MetaTargetConfigTrueFalse".to_owned();
        self.options().fold(start, |text, (name, default)| text + name + default).into_bytes()
    }

    /// The flags as Numba prints them: sorted, and without those that have their default.
    pub fn normalize(self, flags: Piece) -> Result<String, crate::Error> {
        let class = self.class.name();
        let inner = flags
            .inside(&format!("{class}("), ")")
            .ok_or_else(|| flags.error(format!("expected `{class}(name=value, …)`")))?;
        let mut settings = std::collections::BTreeMap::new();
        for setting in inner.list()? {
            let (name, value) =
                setting.split_once("=").ok_or_else(|| setting.error("expected `name=value`"))?;
            let Some((_, default)) = self.options().find(|&(known, _)| known == name.text) else {
                let (release, flag) = (self.release.0, name.text);
                return Err(name.error(format!("`{class}` of Numba 0.{release} has no `{flag}`")));
            };
            if value.text != default {
                settings.insert(name.text.to_owned(), format!("{}={}", name.text, value.text));
            }
        }
        Ok(format!("{class}({})", settings.values().cloned().collect::<Vec<_>>().join(", ")))
    }

    /// The tag before it is escaped.
    pub fn tag(self, flags: &str) -> Option<String> {
        Some(STANDARD.encode(deflate(flags.as_bytes(), &self.bytes())?))
    }
}

/// A tag does not name its dictionary, and a wrong one gives nonsense with no error. So each is
/// tried, and only text that its release would print is believed.
pub(super) fn from_tag(tag: &str) -> Option<(String, Dictionary)> {
    let compressed = STANDARD.decode(tag).ok()?;
    let releases = [Release::CURRENT, Release(57), Release(56), Release(55)];
    let classes = [Class::Cpu, Class::Cuda, Class::NumbaCuda];
    let all = classes.map(|class| releases.map(|release| Dictionary { release, class }));
    all.into_iter().flatten().find_map(|dictionary| {
        let flags = String::from_utf8(inflate(&compressed, &dictionary.bytes())?).ok()?;
        (dictionary.normalize(Piece::whole(&flags)).ok()? == flags).then_some((flags, dictionary))
    })
}
