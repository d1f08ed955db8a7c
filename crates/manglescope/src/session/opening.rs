//! Opens a pasted symbol in the builder, as source for its declaration.

use manglescope_frontend::source;
use manglescope_protocol::builder::{OpenSymbol, Opening};

use super::Session;
use crate::Options;
use crate::blocks::Sheet;
use crate::convert::{Decoded, candidates};

/// Source that gives the very symbol, or else the nearest. Blocks must be able to show it.
pub(super) fn open(session: &mut Session, request: OpenSymbol) -> Option<Opening> {
    let decoded = Decoded::new(&request.symbol).ok()?;
    let mut nearest = None;
    for origin in candidates(&decoded, &request.options) {
        for is_rooted in [false, true] {
            let Ok(source) = source(decoded.given(&origin), is_rooted, &mut session.library) else {
                break;
            };
            let mut options = origin.clone();
            options.choices = source.choices;
            match opening(session, source.text, options, &decoded.symbol) {
                Some(exact) if exact.differs.is_none() => return Some(exact),
                other => nearest = nearest.or(other),
            }
        }
    }
    nearest
}

/// The function is the last thing that the source declares.
fn opening(
    session: &mut Session,
    source: String,
    options: Options,
    wanted: &str,
) -> Option<Opening> {
    let mangled = session.mangle(&source, &options);
    if !mangled.errors.is_empty() {
        return None;
    }
    let (entity, function) = (mangled.entities.iter().enumerate())
        .rfind(|(_, own)| Sheet::read(&source, own.span.start, options.language).is_some())?;
    let variant = function.symbols.iter().position(|symbol| symbol.text == wanted);
    let differs =
        function.symbols.first().filter(|_| variant.is_none()).map(|own| own.text.clone());
    Some(Opening { source, options, entity, variant: variant.unwrap_or(0), differs })
}
