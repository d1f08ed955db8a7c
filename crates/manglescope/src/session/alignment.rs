//! Lines up the entities that one source has under several options.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::headers::{Place, Sources};
use crate::sorting::sort_by_key;
use crate::{Entity, Mangled};

/// What is the same of an entity under any options. Overloads from one macro go by their order.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity<'a> {
    name: &'a str,
    /// Not an offset, because other options may include other files before its own.
    place: Place,
    bytes: usize,
    repeat: usize,
}

pub(super) fn identified(mangled: &Mangled) -> impl Iterator<Item = (Identity<'_>, &Entity)> {
    let mut counts = FxHashMap::default();
    mangled.entities.iter().map(move |entity| {
        let count = counts.entry((&entity.name, &entity.span)).or_insert(0);
        *count += 1;
        let (place, bytes) = (mangled.sources.place(entity.span.start), entity.span.len());
        (Identity { name: &entity.name, place, bytes, repeat: *count }, entity)
    })
}

/// An entity as each pane has it.
pub(super) struct Aligned<'a> {
    /// As the first pane that has it knows it.
    pub first: &'a Entity,
    /// Those of that pane.
    pub sources: &'a Sources,
    pub panes: Vec<Option<&'a Entity>>,
}

/// Every entity that any pane has. One that the first pane lacks goes where the source has it.
pub(super) fn aligned(panes: &[Rc<Mangled>]) -> Vec<Aligned<'_>> {
    let (mut rows, mut places) = (Vec::new(), FxHashMap::default());
    for (pane, mangled) in panes.iter().enumerate() {
        for (identity, entity) in identified(mangled) {
            let place = *places.entry(identity).or_insert_with(|| {
                rows.push(Aligned {
                    first: entity,
                    sources: &mangled.sources,
                    panes: vec![None; panes.len()],
                });
                rows.len() - 1
            });
            rows[place].panes[pane] = Some(entity);
        }
    }
    let mut others = rows.split_off(panes.first().map_or(0, |first| first.entities.len()));
    sort_by_key(&mut others, |row| row.first.span.start);
    let (mut merged, mut others) = (Vec::new(), others.into_iter().peekable());
    for row in rows {
        while let Some(other) =
            others.next_if(|other| other.first.span.start < row.first.span.start)
        {
            merged.push(other);
        }
        merged.push(row);
    }
    merged.extend(others);
    merged
}

/// The one entity of a symbol that was converted for each pane.
pub(super) fn converted(panes: &[Rc<Mangled>]) -> Option<Aligned<'_>> {
    let (first, sources) =
        panes.iter().find_map(|pane| Some((pane.entities.first()?, &pane.sources)))?;
    Some(Aligned {
        first,
        sources,
        panes: panes.iter().map(|pane| pane.entities.first()).collect(),
    })
}
