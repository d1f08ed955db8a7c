//! The long ABI tag: the compiler's flags, deflated against the release's own option names.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Release;
use super::deflate::{deflate, inflate};
use super::text::Piece;

const PARALLEL_OFF: &str = "ParallelOptions(enabled=False, comprehension=False, reduction=False, inplace_binop=False, setitem=False, numpy=False, stencil=False, fusion=False, prange=False)";

/// The options of a release with their defaults, in the order of its dictionary.
fn options(release: Release) -> impl Iterator<Item = (&'static str, &'static str)> {
    let names = "enable_looplift enable_pyobject enable_pyobject_looplift enable_ssa force_pyobject release_gil no_compile debuginfo boundscheck forceinline \
        no_cpython_wrapper no_cfunc_wrapper auto_parallel nrt no_rewrites error_model fastmath noalias inline target_backend dbg_extend_lifetimes dbg_optnone dbg_directives_only";
    names.split(' ').filter_map(move |name| match name {
        "enable_ssa" => Some((name, "True")),
        "auto_parallel" => Some((name, PARALLEL_OFF)),
        "error_model" => Some((name, "python")),
        "fastmath" => Some((name, "FastMathOptions(set())")),
        "inline" => Some((name, "InlineOptions('never')")),
        "target_backend" => (release.0 < 60).then_some((name, "cpu")),
        "dbg_extend_lifetimes" | "dbg_optnone" => (release.0 >= 56).then_some((name, "False")),
        "dbg_directives_only" => (release.0 >= 57).then_some((name, "False")),
        _ => Some((name, "False")),
    })
}

fn dictionary(release: Release) -> Vec<u8> {
    options(release)
        .fold("numba_MetaTargetConfigTrueFalse".to_owned(), |text, (name, default)| {
            text + name + default
        })
        .into_bytes()
}

/// The flags as Numba prints them: sorted, and without those that have their default.
pub fn normalize(flags: Piece, release: Release) -> Result<String, crate::Error> {
    let inner = flags
        .inside("Flags(", ")")
        .ok_or_else(|| flags.error("expected `Flags(name=value, …)`"))?;
    let mut settings = std::collections::BTreeMap::new();
    for setting in inner.list()? {
        let (name, value) =
            setting.split_once("=").ok_or_else(|| setting.error("expected `name=value`"))?;
        let (_, default) =
            options(release).find(|&(known, _)| known == name.text).ok_or_else(|| {
                name.error(format!("Numba 0.{} has no flag `{}`", release.0, name.text))
            })?;
        if value.text != default {
            settings.insert(name.text, format!("{}={}", name.text, value.text));
        }
    }
    Ok(format!("Flags({})", settings.into_values().collect::<Vec<_>>().join(", ")))
}

/// The tag before it is escaped.
pub fn to_tag(flags: &str, release: Release) -> Option<String> {
    Some(STANDARD.encode(deflate(flags.as_bytes(), &dictionary(release))?))
}

/// A tag does not name its dictionary, and a wrong one gives nonsense with no error. So each is
/// tried, and only text that its release would print is believed.
pub fn from_tag(tag: &str) -> Option<(String, Release)> {
    let compressed = STANDARD.decode(tag).ok()?;
    [Release::CURRENT, Release(57), Release(56), Release(55)].into_iter().find_map(|release| {
        let flags = String::from_utf8(inflate(&compressed, &dictionary(release))?).ok()?;
        (normalize(Piece::whole(&flags), release).ok()? == flags).then_some((flags, release))
    })
}
