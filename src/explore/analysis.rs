//! What the engine makes of the input, for each of several options.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use manglescope::scan::{Input, classify};
use manglescope::{Assumption, Entity, Error, Language, Mangled, Note, Options, convert, mangle};

use crate::selection::Explained;
use crate::state::Document;
use crate::text::{contains, slice};

/// One way of mangling the input, and its name.
pub type Wanted = (&'static str, Options);

#[derive(Clone)]
pub struct Pane {
    pub title: &'static str,
    pub options: Options,
    pub mangled: Mangled,
}

#[derive(Clone)]
pub struct Analysis {
    pub input: Rc<str>,
    pub kind: Input,
    /// The input itself, if it is a symbol.
    pub pasted: Option<Explained>,
    pub panes: Vec<Pane>,
    /// For each entity that any pane has, in source order: its index in every pane.
    entities: Vec<Vec<Option<usize>>>,
}

fn is_same(a: &Entity, b: &Entity) -> bool {
    a.span == b.span && a.name == b.name
}

/// The entity of `within` that is the one at `index` in `of`. Overloads from one macro go by order.
pub fn counterpart<'a>(of: &Mangled, index: usize, within: &'a Mangled) -> Option<&'a Entity> {
    let is_alike = |other: &&Entity| is_same(other, &of.entities[index]);
    within
        .entities
        .iter()
        .filter(is_alike)
        .nth(of.entities[..index].iter().filter(is_alike).count())
}

impl Analysis {
    /// Tells what the input is, and has no panes yet.
    pub fn new(input: Rc<str>, language: Language) -> Self {
        let kind = classify(&input);
        let pasted = match &kind {
            Input::Symbol(span) => Some(Explained {
                pasted_at: Some(span.start),
                ..Explained::in_language(&input[span.clone()], language)
            }),
            _ => None,
        };
        Self { input, kind, pasted, panes: Vec::new(), entities: Vec::new() }
    }

    /// Whether the input is a source, or a symbol that could be written for other options.
    pub fn takes_panes(&self) -> bool {
        self.pasted.as_ref().map_or(self.kind == Input::Source, |pasted| {
            !pasted.is_python && pasted.explanation.error.is_none()
        })
    }

    /// The document whose options the panes take.
    pub fn settings<'a>(&self, document: &'a Document) -> Cow<'a, Document> {
        if self.pasted.is_some() { Cow::Owned(document.as_cxx()) } else { Cow::Borrowed(document) }
    }

    pub fn add_pane(&mut self, (title, options): Wanted) {
        let mut mangled = match &self.pasted {
            Some(pasted) => convert(&pasted.symbol, &options),
            None => mangle(&self.input, &options),
        };
        if options.language.is_sycl() {
            // The names that the source asks for come before those of its other lambdas.
            let mut others: Vec<_> =
                mangled.entities.extract_if(.., |entity| entity.proposed).collect();
            others.retain(|other| mangled.symbols().all(|asked| asked != other.symbols[0].text));
            mangled.entities.extend(others);
        }
        let pane = self.panes.len();
        self.panes.push(Pane { title, options, mangled });
        self.entities.iter_mut().for_each(|indices| indices.push(None));
        // The lists mostly agree, so each search starts after the last match.
        let mut next = 0;
        for (index, entity) in self.panes[pane].mangled.entities.iter().enumerate() {
            let earlier = if pane == 0 { 0..0 } else { 0..next };
            let known = (next..self.entities.len()).chain(earlier).find(|&known| {
                self.entities[known][pane].is_none()
                    && (self.pasted.is_some() || is_same(self.entity(known), entity))
            });
            let at = known.unwrap_or_else(|| {
                let is_later = |&known: &usize| self.entity(known).span.start > entity.span.start;
                (next..self.entities.len()).find(is_later).unwrap_or(self.entities.len())
            });
            if known.is_none() {
                self.entities.insert(at, vec![None; pane + 1]);
            }
            self.entities[at][pane] = Some(index);
            next = at + 1;
        }
    }

    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// The last entity stands in for one that is no longer there.
    pub fn clamp(&self, entity: usize) -> usize {
        entity.min(self.entities.len().saturating_sub(1))
    }

    /// Where an entity is among those of a pane.
    pub fn index_in(&self, pane: usize, entity: usize) -> Option<usize> {
        self.entities.get(entity)?[pane]
    }

    pub fn entity_in(&self, pane: usize, entity: usize) -> Option<&Entity> {
        Some(&self.panes[pane].mangled.entities[self.index_in(pane, entity)?])
    }

    /// An entity as the first pane that has it knows it.
    pub fn entity(&self, entity: usize) -> &Entity {
        let known = (0..self.panes.len()).find_map(|pane| self.entity_in(pane, entity));
        known.expect("every entity came from a pane")
    }

    /// The innermost entity declared around a byte of the source.
    pub fn entity_at(&self, at: usize) -> Option<usize> {
        // A declaration's span stops before its semicolon.
        let at = at - usize::from(slice(&self.input, &(0..at)).ends_with(';'));
        let span = |entity: usize| -> &Range<usize> { &self.entity(entity).span };
        (0..self.entities.len())
            .filter(|&entity| contains(span(entity), &(at..at)))
            .min_by_key(|&entity| span(entity).len())
    }

    /// What is wrong with the input itself, whatever the options.
    pub fn errors(&self) -> Vec<Error> {
        let Some(pasted) = &self.pasted else {
            let first = self.panes.iter().take(1).flat_map(|pane| &pane.mangled.errors);
            return first.filter(|error| self.is_everywhere(error)).cloned().collect();
        };
        let start = pasted.pasted_at.unwrap_or(0);
        let in_input = |mut error: Error| {
            error.span = start + error.span.start..start + error.span.end;
            error
        };
        pasted.explanation.error.clone().map(in_input).into_iter().collect()
    }

    /// What is wrong only for some options.
    pub fn errors_of(&self, pane: usize) -> impl Iterator<Item = &Error> {
        let errors = self.panes[pane].mangled.errors.iter();
        errors.filter(|error| self.pasted.is_some() || !self.is_everywhere(error))
    }

    fn is_everywhere(&self, error: &Error) -> bool {
        self.panes.iter().all(|pane| pane.mangled.errors.contains(error))
    }

    /// The notes that every pane has, or with a pane, its others.
    pub fn notes(&self, pane: Option<usize>) -> Vec<&Note> {
        let is_shared = |note: &Note| {
            let has =
                |pane: &Pane| pane.mangled.notes.iter().any(|own| own.message == note.message);
            self.panes.iter().all(has)
        };
        let notes = self.panes.get(pane.unwrap_or(0)).map_or(&[][..], |pane| &pane.mangled.notes);
        let wanted = notes.iter().filter(|note| is_shared(note) == pane.is_none());
        first_of_each(wanted, |note| &note.message)
    }

    pub fn assumptions(&self) -> Vec<&Assumption> {
        let all = self.panes.iter().flat_map(|pane| &pane.mangled.assumptions);
        first_of_each(all, |assumption| &assumption.key)
    }

    /// Whether `earlier` should stay on screen, because this is the same source with a slip in it.
    pub fn is_slip_after(&self, earlier: &Self) -> bool {
        const SLIP_BYTES: usize = 80;
        let (now, before) = (self.entity_count(), earlier.entity_count());
        self.kind == Input::Source
            && earlier.kind == Input::Source
            && now < before
            && (now == 0 || self.input.len().abs_diff(earlier.input.len()) <= SLIP_BYTES)
            && self
                .panes
                .iter()
                .map(|pane| &pane.options)
                .eq(earlier.panes.iter().map(|pane| &pane.options))
            && !self.errors().is_empty()
    }
}

fn first_of_each<'a, T>(items: impl Iterator<Item = &'a T>, key: fn(&T) -> &String) -> Vec<&'a T> {
    /// Nobody reads more, and the search for repeats is quadratic.
    const MOST: usize = 200;
    let mut firsts: Vec<&T> = Vec::new();
    for item in items {
        if firsts.len() == MOST {
            break;
        } else if firsts.iter().all(|first| key(first) != key(item)) {
            firsts.push(item);
        }
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caret_after_the_semicolon_is_in_the_declaration() {
        let mut analysis = Analysis::new("void a();\nvoid b();".into(), Language::Cxx);
        analysis.add_pane(("", Options::default()));
        assert_eq!([9, 10, 19].map(|at| analysis.entity_at(at)), [Some(0), Some(1), Some(1)]);
    }

    #[test]
    fn entities_line_up_when_a_target_has_its_own() {
        let source = "void a();\n#ifdef _WIN32\nvoid b();\n#else\nvoid c();\n#endif\n\
                      #define BOTH void d(int); void d(char);\nBOTH";
        let mut analysis = Analysis::new(source.into(), Language::Cxx);
        for target in ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"] {
            analysis.add_pane(("", Options::for_target(target).unwrap()));
        }
        let symbols = |entity| {
            [0, 1]
                .map(|pane| analysis.entity_in(pane, entity).map_or("", |own| &own.symbols[0].text))
        };
        assert_eq!(
            (0..analysis.entity_count()).map(symbols).collect::<Vec<_>>(),
            [
                ["_Z1av", "?a@@YAXXZ"],
                ["", "?b@@YAXXZ"],
                ["_Z1cv", ""],
                ["_Z1di", "?d@@YAXH@Z"],
                ["_Z1dc", "?d@@YAXD@Z"]
            ]
        );
    }
}
