//! CUDA and HIP: one source that is compiled for a host and again for its device.

mod disagreement;
mod nvcc;

use rustc_hash::FxHashMap;

use crate::target::{Platform, Side, Target};
use crate::text::{Class, pieces};
use crate::{Entity, Label, Language, Mangled, Note, Options};

/// The words of a source, outside its comments and strings, each with the one before it.
fn words(source: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = pieces(source, 0..source.len()).filter(|(class, _)| *class == Class::Word);
    words.scan("", |before, (_, span)| {
        let word = &source[span];
        Some((std::mem::replace(before, word), word))
    })
}

fn uses(source: &str, specifier: &str) -> bool {
    source.contains(specifier)
        && words(source).any(|(before, word)| word == specifier && before != "define")
}

/// Headers for both platforms name both, so it is HIP only if nothing speaks for CUDA.
fn likelier_platform(source: &str) -> Platform {
    let speaks_of = |prefixes: &[&str]| {
        words(source).any(|(_, word)| prefixes.iter().any(|prefix| word.starts_with(prefix)))
    };
    let is_hip = speaks_of(&["__hip", "__HIP", "hip_", "hipS", "hipE", "hipL", "hipM", "HIP_"])
        && !speaks_of(&["cuda", "__CUDA", "__nv_", "nv_"]);
    if is_hip { Platform::Hip } else { Platform::Cuda }
}

/// The platform of a source that declares a kernel, whatever language it was given as.
pub fn kernel_platform(source: &str) -> Option<Platform> {
    uses(source, "__global__").then(|| likelier_platform(source))
}

/// Whose headers names such as `half` and `float4` come from, if anyone's.
pub(crate) fn headers_platform(source: &str, options: &Options) -> Option<Platform> {
    const SIGNS: [&str; 5] = ["__global__", "__device__", "<cuda", "<hip/", "<vector_types.h>"];
    let has_sign = || SIGNS.iter().any(|sign| source.contains(sign));
    let chosen = options.language.platform().or(options.target.platform());
    chosen.or_else(|| has_sign().then(|| likelier_platform(source)))
}

/// The symbols of a source, if it is CUDA or HIP by choice or by its looks.
pub(crate) fn mangle(
    source: &str,
    options: &Options,
    one_side: &mut dyn FnMut(&Options) -> Mangled,
) -> Option<Mangled> {
    let (platform, side) = match options.language.platform() {
        Some(platform) => (platform, options.language.side()),
        None => recognised(source, options)?,
    };
    let host = if options.target.can_host() { options.target } else { <&Target>::default() };
    let options_for = |side| {
        let target = if side == Side::Host { host } else { host.device(platform) };
        options.on_target(target).in_language(Language::for_gpu(platform, side))
    };
    let shown = side.unwrap_or(Side::Host);
    let mut mangled = one_side(&options_for(shown));
    if side.is_none()
        || mangled.entities.iter().any(is_kernel)
        || shown == Side::Device && source.contains("__global__")
    {
        let other_side = if shown == Side::Host { Side::Device } else { Side::Host };
        let other = one_side(&options_for(other_side));
        let [on_host, on_device] =
            if shown == Side::Host { [&mangled, &other] } else { [&other, &mangled] };
        let mut notes = disagreement::notes(on_host, on_device, host, platform);
        if platform == Platform::Cuda {
            notes.extend(nvcc::notes(on_device));
        }
        mangled.notes.extend(notes);
        if side.is_none() {
            add_device(&mut mangled, other);
        }
    }
    let name = platform.name();
    let mut note = |message| mangled.notes.push(Note { message, span: 0..0 });
    if side.is_none() {
        note(format!(
            "this is read as {name}: the symbols are those of the host and of the device"
        ));
    } else if host != options.target {
        note(format!("{name} takes its typedefs from a host, which is taken as {}", host.name()));
    }
    if platform == Platform::Cuda && shown == Side::Device && tests_architecture(source) {
        note("`__CUDA_ARCH__` is taken as 800: `#define` it for another GPU".into());
    }
    Some(mangled)
}

/// What C++ with a kernel in it is read as. A GPU is the device's side, and a host has both.
fn recognised(source: &str, options: &Options) -> Option<(Platform, Option<Side>)> {
    if options.language != Language::Cxx || !Language::CudaHost.has_compiler(options.compiler) {
        return None;
    }
    match options.target.platform() {
        Some(platform) => (uses(source, "__global__") || uses(source, "__device__"))
            .then_some((platform, Some(Side::Device))),
        None if options.target.can_host() => Some((kernel_platform(source)?, None)),
        None => None,
    }
}

/// Whether the value of `__CUDA_ARCH__` is asked for, and not only whether it has one.
fn tests_architecture(source: &str) -> bool {
    let is_use = |before| !matches!(before, "defined" | "ifdef" | "ifndef" | "undef" | "define");
    source.contains("__CUDA_ARCH__")
        && words(source).any(|(before, word)| word == "__CUDA_ARCH__" && is_use(before))
        && !words(source).any(|pair| pair == ("define", "__CUDA_ARCH__"))
}

fn is_kernel(entity: &Entity) -> bool {
    entity.symbols.iter().any(|symbol| matches!(symbol.kind, Label::Kernel | Label::DeviceStub))
}

fn add_device(host: &mut Mangled, device: Mangled) {
    let identity = |entity: &Entity| (entity.name.clone(), entity.span.clone());
    let places: FxHashMap<_, _> =
        host.entities.iter().enumerate().map(|(place, own)| (identity(own), place)).collect();
    let known: rustc_hash::FxHashSet<_> = host.symbols().map(str::to_owned).collect();
    for mut entity in device.entities {
        entity.symbols.retain(|symbol| !known.contains(&symbol.text));
        match places.get(&identity(&entity)) {
            Some(&place) => host.entities[place].symbols.append(&mut entity.symbols),
            None if entity.symbols.is_empty() => {}
            None => host.entities.push(entity),
        }
    }
    host.entities.sort_by_key(|entity| entity.span.start);
    add_new(&mut host.assumptions, device.assumptions);
    add_new(&mut host.notes, device.notes);
    add_new(&mut host.errors, device.errors);
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, mut more: Vec<T>) {
    if *known != more {
        more.retain(|item| !known.contains(item));
        known.append(&mut more);
    }
}
