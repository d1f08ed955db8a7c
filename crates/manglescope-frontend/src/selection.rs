//! Keeping to the files whose symbols are wanted.

use crate::failure::Span;
use crate::parse::MOST_ERRORS;
use crate::reuse::Findings;
use crate::sema::Sema;
use crate::sources::Role;
use crate::unit::Unit;
use crate::{Mangled, Note, Sources, emit};

/// The symbols and the remarks of all but the files that are only read for the sake of others.
pub(crate) fn listed(sema: Sema, mut unit: Unit) -> (Mangled, Findings) {
    let is_listed = |sources: &Sources, span: &Span| sources.role(span.start) != Role::Background;
    // A limit has ended the work, wherever it was met.
    let last = unit.errors.last().filter(|_| unit.has_stopped).cloned();
    unit.roots.retain(|root| is_listed(&unit.sources, &root.span));
    unit.errors
        .retain(|error| is_listed(&unit.sources, &error.span) || Some(error) == last.as_ref());
    let (mut mangled, findings) = emit::emit(sema, unit);
    mangled.entities.retain(|entity| is_listed(&mangled.sources, &entity.span));
    mangled.notes.retain(|note| is_listed(&mangled.sources, &note.span) || note.span.is_empty());
    if mangled.errors.len() > MOST_ERRORS + 1 {
        let more = mangled.errors.split_off(MOST_ERRORS).len();
        mangled.errors.extend(last);
        mangled.notes.push(Note::new(format!("{more} more errors are not shown"), 0..0));
    }
    (mangled, findings)
}
