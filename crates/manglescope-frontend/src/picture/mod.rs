//! A class's layout as plain data, for people to look at.

mod numbers;
mod parts;
mod tables;

use manglescope_vocabulary::layout::ClassLayout;
use rustc_hash::FxHashSet;

use crate::declaration::Origin;
use crate::failure::Recover;
use crate::sema::Sema;
use crate::sources::Role;
use crate::term::{Name, Term};
use crate::unit::{RootKind, Unit};

/// The classes that a source defines or instantiates explicitly, in its order.
pub(crate) fn all(sema: &mut Sema, unit: &Unit) -> Vec<ClassLayout> {
    let mut roots = Vec::from_iter(&unit.roots);
    let mut seen = FxHashSet::default();
    roots.sort_by_cached_key(|root| root.span.start);
    roots.retain(|root| {
        matches!(root.kind, RootKind::Declared | RootKind::Instantiated)
            && unit.sources.role(root.span.start) != Role::Background
            && is_named_class(sema, root.term)
            && seen.insert(root.term)
    });
    roots.into_iter().map(|root| picture(sema, root.term)).collect()
}

/// The class that is defined around a byte, or whose member is declared there.
pub(crate) fn around(sema: &mut Sema, unit: &Unit, offset: usize) -> Option<ClassLayout> {
    let roots =
        unit.roots.iter().filter(|root| (root.span.start..=root.span.end).contains(&offset));
    let innermost = roots.min_by_key(|root| root.span.len())?;
    let class = sema.lineage(innermost.term).find(|&(term, _)| is_named_class(sema, term))?.0;
    Some(picture(sema, class))
}

fn is_named_class(sema: &Sema, term: Term) -> bool {
    sema.is_class(term)
        && sema
            .declared(term)
            .is_some_and(|decl| decl.origin == Origin::Source && decl.name != Name::Unnamed)
}

fn picture(sema: &mut Sema, class: Term) -> ClassLayout {
    let span = sema.declared(class).map(|decl| decl.place.whole.clone()).unwrap_or_default();
    let mut layout = ClassLayout { name: sema.describe(class), span, ..ClassLayout::default() };
    let unknown = match sema.record_with_results(class).if_understood() {
        Ok(Some((record, None))) => {
            let is_drawn = tables::add(sema, record, &mut layout).is_ok()
                && parts::add(sema, record, &mut layout).is_some();
            (!is_drawn).then_some(class)
        }
        Ok(Some((_, unknown))) => unknown,
        _ => Some(class),
    };
    match unknown {
        Some(ty) => {
            let ClassLayout { name, span, .. } = layout;
            ClassLayout { name, span, unknown: Some(sema.describe(ty)), ..ClassLayout::default() }
        }
        None => layout,
    }
}
