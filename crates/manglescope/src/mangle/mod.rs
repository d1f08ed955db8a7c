//! From source text to symbols.

mod decompiled;
mod log;

use manglescope_frontend::SourceCache;
use manglescope_symbols::scan::with_line_feeds;

pub(crate) use self::log::demangled as mangle_demangled;
use crate::log::Log;
use crate::{Error, Language, Mangled, Options, limits};

/// The symbols of a source, which may be a whole file, a fragment, a decompiler's prototype or a
/// linker's log.
///
/// ```
/// let mangled = manglescope::mangle("void foo(__bf16 b) {}", &Default::default());
/// assert!(mangled.symbols().eq(["_Z3fooDF16b"]));
/// ```
pub fn mangle(source: &str, options: &Options) -> Mangled {
    mangle_with(source, options, &mut SourceCache::default())
}

pub(crate) fn mangle_with(source: &str, options: &Options, library: &mut SourceCache) -> Mangled {
    let source = &with_line_feeds(source);
    let mut mangled = match options.language {
        Language::Numba => crate::numba::mangle(source, options),
        _ if let Some(log) = as_log(source) => log::mangle(&log, options, library),
        _ => {
            let prototype = decompiled::as_cxx(source);
            manglescope_frontend::mangle_with(
                prototype.as_deref().unwrap_or(source),
                options,
                library,
            )
        }
    };
    refuse_impossible_choices(&mut mangled, options);
    mangled
}

/// The front end refuses what is past the limit, whatever it is.
fn as_log(source: &str) -> Option<Log> {
    let log = (source.len() <= limits::SOURCE_BYTES).then(|| Log::read(source))?;
    let has_names = log.named().next().is_some();
    has_names.then_some(log)
}

/// A choice that an assumption does not offer has had no effect, which must not pass in silence.
pub(crate) fn refuse_impossible_choices(mangled: &mut Mangled, options: &Options) {
    for assumption in mangled.assumptions.iter().filter(|own| !own.open_ended) {
        let (key, offered) = (&assumption.key, &assumption.alternatives);
        if let Some(given) = options.choices.get(key).filter(|given| !offered.contains(given)) {
            let message = format!("`{key}` cannot be `{given}`: choose `{}`", offered.join("`, `"));
            mangled.errors.push(Error::new(message, assumption.span.clone()));
        }
    }
}
