//! CUDA and HIP: one source that is compiled for a host and again for its device.

mod disagreement;
mod nvcc;

use manglescope_vocabulary::tokens::words_before;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::target::{Platform, Side, Target};
use crate::{Entity, Language, Mangled, Note, Options};

/// Whose headers names such as `half` and `float4` come from, if anyone's.
pub(crate) fn headers_platform(source: &str, options: &Options) -> Option<Platform> {
    const SIGNS: [&str; 5] = ["__global__", "__device__", "<cuda", "<hip/", "<vector_types.h>"];
    let has_sign = || SIGNS.iter().any(|sign| source.contains(sign));
    let chosen = options.language.platform().or(options.target.platform());
    chosen.or_else(|| has_sign().then(|| Platform::likelier_for(source)))
}

/// The symbols of a source, if it is CUDA or HIP by choice or by its looks.
pub(crate) fn mangle(
    source: &str,
    options: &Options,
    one_side: &mut dyn FnMut(&Options) -> Mangled,
) -> Option<Mangled> {
    let (platform, side) = match options.language.platform() {
        Some(platform) => (platform, options.language.side()),
        // With a kernel in it, C++ for a GPU is the device's side, and C++ for a host has both.
        None => {
            (Platform::of_source(source, options)?, options.target.platform().map(|_| Side::Device))
        }
    };
    let host = if options.target.can_host() { options.target } else { <&Target>::default() };
    let options_for = |side| {
        let target = if side == Side::Host { host } else { host.device(platform) };
        options.on_target(target).in_language(Language::for_gpu(platform, side))
    };
    let shown = side.unwrap_or(Side::Host);
    let mut mangled = one_side(&options_for(shown));
    if source.contains("__global__") || mangled.entities.iter().any(Entity::is_kernel) {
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

/// Whether the value of `__CUDA_ARCH__` is asked for, and not only whether it has one.
fn tests_architecture(source: &str) -> bool {
    let before = || words_before(source, "__CUDA_ARCH__");
    before().any(|word| !matches!(word, "defined" | "ifdef" | "ifndef" | "undef"))
        && before().all(|word| word != "define")
}

fn add_device(host: &mut Mangled, device: Mangled) {
    let identity = |entity: &Entity| (entity.name.clone(), entity.span.clone());
    let places: FxHashMap<_, _> =
        host.entities.iter().enumerate().map(|(place, entity)| (identity(entity), place)).collect();
    let known: FxHashSet<_> = host.symbols().map(str::to_owned).collect();
    for mut entity in device.entities {
        entity.symbols.retain(|symbol| !known.contains(&symbol.text));
        match places.get(&identity(&entity)) {
            Some(&place) => host.entities[place].symbols.append(&mut entity.symbols),
            None if entity.symbols.is_empty() => {}
            None => host.entities.push(entity),
        }
    }
    host.entities.sort_by_cached_key(|entity| entity.span.start);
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
