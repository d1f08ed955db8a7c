//! An Itanium symbol against an MSVC one: whether one toolchain would make them equal.
//!
//! MSVC's scheme records more, so its symbol is the one that is converted.

use manglescope_frontend::SourceCache;

use super::causes::{self, Kind};
use super::{Cause, Difference, Side, whole};
use crate::convert::{Decoded, candidates, declared_again};
use crate::{Options, Scheme};

/// The Itanium symbol may be from any of these, which differ in their library and in `FILE`.
const TARGETS: [&str; 3] = ["x86_64-linux-gnu", "x86_64-w64-mingw32", "arm64-apple-macos"];

/// The causes that lie in the source. Any other may have come from the conversion.
static OF_DECLARATIONS: [&Kind; 13] = [
    &causes::NAME,
    &causes::NAMESPACE,
    &causes::LIBRARY_VERSION,
    &causes::PARAMETER_TYPE,
    &causes::PARAMETER_COUNT,
    &causes::TEMPLATE_ARGUMENTS,
    &causes::RESULT,
    &causes::QUALIFIERS,
    &causes::THIS_QUALIFIERS,
    &causes::INDIRECTION,
    &causes::INT64,
    &causes::INTEGER_TYPEDEF,
    &causes::CHAR,
];

/// The differences between the two declarations, after the cause `schemes`. `None` if the symbols
/// do not show whether there are any.
pub(super) fn compare(
    sides: &[Side; 2],
    itanium: usize,
    library: &mut SourceCache,
) -> Option<(Vec<Difference>, Vec<Cause>)> {
    let msvc = 1 - itanium;
    let given = Decoded::new(&sides[itanium].symbol).ok()?;
    let to_convert = Decoded::new(&sides[msvc].symbol).ok()?;
    let mut pair = [Side::default(), Side::default()];
    pair[itanium].symbol.clone_from(&sides[itanium].symbol);
    // Like a demangler's text, MSVC's scheme does not tell `T` from its argument.
    pair[msvc].is_from_text = true;

    let mut nearest: Option<(Vec<Difference>, Vec<Cause>)> = None;
    for target in TARGETS {
        let options = candidates(&given, &Options::for_target(target).ok()?).into_iter().next()?;
        let Ok(converted) = declared_again(&to_convert, &options, library) else { continue };
        // A guess, such as the type of a template's value, would show as a difference.
        let is_sure = converted.assumptions.is_empty() && converted.notes.is_empty();
        for symbol in converted.symbols().filter(|own| Scheme::of(own).is_some()) {
            symbol.clone_into(&mut pair[msvc].symbol);
            let (differences, found) = whole::align(&pair);
            if found.is_empty() {
                return Some((Vec::new(), vec![causes::ONLY_SCHEMES.cause(itanium, ["", ""])]));
            }
            if is_sure
                && found.iter().all(|cause| OF_DECLARATIONS.contains(&cause.kind))
                && nearest.as_ref().is_none_or(|(known, _)| differences.len() < known.len())
            {
                nearest = Some((differences, found));
            }
        }
    }
    let (mut differences, mut found) = nearest?;
    for difference in &mut differences {
        // These are bytes of the converted symbol, which is not shown.
        let part = &mut difference.parts[msvc];
        (part.symbol, part.text) = (0..0, 0..0);
    }
    found.insert(0, causes::SCHEMES_AND_MORE.cause(itanium, ["", ""]));
    Some((differences, found))
}
