//! Lays out the class that a symbol belongs to.

use manglescope_protocol::layout::{ClassLayout, LayOut};

use super::{Session, included};
use crate::Label;
use crate::scan::with_line_feeds;

pub(super) fn lay_out(session: &mut Session, request: LayOut) -> Option<ClassLayout> {
    let LayOut { source, included, options, symbol } = request;
    let mangled = session.mangled_with(&source, &included, &options);
    let (entity, kind) = mangled.entities.iter().find_map(|entity| {
        Some((entity, entity.symbols.iter().find(|own| own.text == symbol)?.kind))
    })?;
    // The commonest input has no class, and is not worth a second reading.
    if matches!(kind, Label::Function | Label::Variable) && !entity.in_class {
        return None;
    }
    let (source, headers) = (with_line_feeds(&source), included::headers(&included));
    let offset = entity.span.start;
    manglescope_frontend::lay_out_at(&source, offset, &headers, &options, &mut session.library)
}
