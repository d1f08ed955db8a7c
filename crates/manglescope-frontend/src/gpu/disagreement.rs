//! Kernels that a host registers under a name that its device does not have.

use manglescope_symbols::demangle;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::target::{Platform, Target};
use crate::{Entity, Mangled, Note};

/// Each cause is told once, at its first kernel.
pub(super) fn notes(
    on_host: &Mangled,
    on_device: &Mangled,
    host: &Target,
    platform: Platform,
) -> Vec<Note> {
    // A kernel that one side refuses has an error of its own.
    let has_errors = !on_host.errors.is_empty() || !on_device.errors.is_empty();
    let [registered, defined] = [on_host, on_device]
        .map(|side| side.entities.iter().filter(|entity| entity.is_kernel()).collect::<Vec<_>>());
    let [registered_names, defined_names] = [&registered, &defined]
        .map(|kernels| kernels.iter().map(|kernel| main_symbol(kernel)).collect::<FxHashSet<_>>());
    let unclaimed =
        defined.iter().rev().filter(|kernel| !registered_names.contains(main_symbol(kernel)));
    let by_name: FxHashMap<_, _> =
        unclaimed.clone().map(|kernel| (&kernel.name, *kernel)).collect();
    let by_place: FxHashMap<_, _> =
        unclaimed.clone().map(|kernel| (&kernel.span, *kernel)).collect();
    let by_both: FxHashMap<_, _> =
        unclaimed.map(|kernel| ((&kernel.name, &kernel.span), *kernel)).collect();

    let mut notes = Vec::new();
    let mut told = FxHashSet::default();
    for kernel in registered.iter().filter(|kernel| !defined_names.contains(main_symbol(kernel))) {
        let ours = main_symbol(kernel);
        let twin = by_both.get(&(&kernel.name, &kernel.span));
        let (found, cause) = match twin.or(by_name.get(&kernel.name)).or(by_place.get(&kernel.span))
        {
            Some(twin) => {
                let theirs = main_symbol(twin);
                (format!("names it `{theirs}`"), cause(ours, theirs, host, platform))
            }
            None if has_errors => continue,
            None => ("has no such kernel".to_owned(), hidden(platform)),
        };
        if told.insert(cause.clone()) {
            let message = format!(
                "the host registers `{ours}` but the device {found}, so a launch cannot find it. {cause}"
            );
            notes.push(Note { message, span: kernel.span.clone() });
        }
    }
    notes
}

fn main_symbol(entity: &Entity) -> &str {
    &entity.symbols[0].text
}

fn device_macro(platform: Platform) -> &'static str {
    match platform {
        Platform::Cuda => "__CUDA_ARCH__",
        Platform::Hip => "__HIP_DEVICE_COMPILE__",
    }
}

fn hidden(platform: Platform) -> String {
    let name = device_macro(platform);
    format!("The two sides see different declarations: test `{name}` only inside a kernel's body")
}

/// Why the names differ, and the remedy. Clang writes the registered name with the host's spellings.
fn cause(on_host: &str, on_device: &str, host: &Target, platform: Platform) -> String {
    let [ours, theirs] = [on_host, on_device].map(|symbol| demangle(symbol).unwrap_or_default());
    let becomes = |here: &str, there: &str| {
        ours.matches(here).count() > theirs.matches(here).count() && theirs.contains(there)
    };
    let host = host.name();
    let gpu = platform.gpu().name();
    if becomes("__bf16", "bfloat16_t") {
        let remedy = match platform {
            Platform::Cuda => "__nv_bfloat16",
            Platform::Hip => "__hip_bfloat16",
        };
        format!(
            "{host} spells `__bf16` as `u6__bf16`, and {gpu} as `DF16b`: use `{remedy}` or a struct of your own, or make the kernel `extern \"C\"`"
        )
    } else if becomes("__float128", "long double") {
        format!(
            "{host} spells `long double` as `g`, and {gpu} as `e`: use `double`, which it is on a GPU"
        )
    } else if becomes("__va_list", "char*") {
        format!("`va_list` is another type on {host} than on {gpu}: pass a `void*`")
    } else if !ours.contains("__simd") && theirs.contains("__simd") {
        format!(
            "{host} and {gpu} name NEON's vectors differently: pass a pointer to their elements"
        )
    } else if ours.contains("'lambda") && theirs.contains("'lambda") {
        format!(
            "Lambdas are numbered in order, and one side has an extra one, as under `#ifdef {}`: move that after the launch, or pass a named class",
            device_macro(platform)
        )
    } else {
        hidden(platform)
    }
}
