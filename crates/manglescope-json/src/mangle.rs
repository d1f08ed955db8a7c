//! Which symbols `mangle` shows, and what `mangle --json` prints.

use std::ops::Range;

use manglescope::headers::{self, Headers, Sources};
use manglescope::scan::{self, Input};
use manglescope::{
    Demangler, Entity, Error, Label, Language, Linkage, Mangled, Note, Options, Scheme, Session,
    Style, Topic, binary,
};
use serde::Serialize;

use crate::offsets::{Offsets, Unit};

/// The template whose arguments an assumption's key stands for.
fn template_of(key: &str) -> Option<&str> {
    Topic::of(key).and_then(|(topic, name)| (topic == Topic::Arguments).then_some(name))
}

/// Proposed instances of templates are shown only if asked for, or if nothing else has a symbol.
pub fn shown(
    session: &mut Session,
    source: &str,
    headers: Option<&Headers>,
    options: &Options,
) -> Mangled {
    let mut mangled = match headers.filter(|_| options.language != Language::Numba) {
        Some(headers) => headers::mangle(source, headers, options),
        None => session.mangle(source, options),
    };
    if options.choices.keys().any(|key| template_of(key).is_some())
        || mangled.entities.iter().all(|entity| entity.proposed || entity.symbols.is_empty())
    {
        return mangled;
    }
    mangled.entities.retain(|entity| !entity.proposed);
    for hidden in mangled.assumptions.extract_if(.., |guess| template_of(&guess.key).is_some()) {
        let mut note = Note::default();
        note.message = format!(
            "the template `{}` is not instantiated, so it has no symbol (--assume '{}={}')",
            template_of(&hidden.key).unwrap_or_default(),
            hidden.key,
            hidden.chosen
        );
        note.span = hidden.span;
        mangled.notes.push(note);
    }
    mangled
}

/// The same for a whole input. It is refused if it is symbols, and a choice that no assumption asked
/// for gets a note.
pub fn whole(
    session: &mut Session,
    source: &str,
    headers: Option<&Headers>,
    options: &Options,
) -> Mangled {
    let is_mangled = match scan::classify(source) {
        Input::Symbol(symbol) => Scheme::of(&source[symbol]).is_some(),
        kind => kind == Input::Log && binary::is_listing(source),
    };
    let mut mangled = shown(session, source, headers, options);
    // Whatever it looks like, text that is good C++ from end to end is source.
    if is_mangled && !(source.contains(';') && mangled.errors.is_empty()) {
        let advice = match source.trim().split_once('\n') {
            Some(_) if !binary::is_listing(source) => "a symbol broken across lines: join them for",
            _ => "symbols: use",
        };
        let message = format!("this is not source but {advice} `demangle`");
        return Mangled::new(Vec::new(), vec![Error::new(message, 0..source.trim_end().len())]);
    }
    for key in options.choices.keys() {
        if mangled.assumptions.iter().all(|assumption| assumption.key != *key) {
            let message =
                format!("`--assume` has no effect on `{key}`: no such assumption is made here");
            mangled.notes.push(Note::new(message, 0..0));
        }
    }
    mangled
}

/// The text of one of an entity's symbols. A C name says no more than the entity's own.
pub fn declaration(demangler: &mut Demangler, entity: &Entity, symbol: &str) -> String {
    let text = Scheme::of(symbol).and_then(|_| demangler.demangle(symbol).ok());
    text.unwrap_or(&entity.name).to_owned()
}

#[derive(Serialize)]
pub struct Answer<'a> {
    symbols: Vec<&'a str>,
    entities: Vec<Declared<'a>>,
    assumptions: Vec<Assumption<'a>>,
    notes: Vec<Remark<'a>>,
    errors: Vec<Remark<'a>>,
}

#[derive(Serialize)]
struct Declared<'a> {
    name: &'a str,
    linkage: Linkage,
    proposed: bool,
    place: Place,
    symbols: Vec<Symbol<'a>>,
}

#[derive(Serialize)]
struct Symbol<'a> {
    text: &'a str,
    kind: Label,
    declaration: String,
}

#[derive(Serialize)]
struct Assumption<'a> {
    key: &'a str,
    message: &'a str,
    chosen: &'a str,
    alternatives: &'a [String],
    open_ended: bool,
    place: Place,
}

#[derive(Serialize)]
struct Remark<'a> {
    message: &'a str,
    place: Place,
}

#[derive(Serialize)]
struct Place {
    file: Option<String>,
    line: usize,
    column: usize,
    start: usize,
    end: usize,
}

impl<'a> Answer<'a> {
    pub fn new(source: &str, mangled: &'a Mangled, unit: Unit) -> Self {
        let plain = (mangled.sources.bytes() == 0).then(|| Sources::of(source));
        let sources = plain.as_ref().unwrap_or(&mangled.sources);
        let mut places = Places { sources, unit, known: Vec::new() };
        let mut demangler = Demangler::new(Style::Readable);
        let mut answer = Self {
            symbols: mangled.symbols().collect(),
            entities: Vec::new(),
            assumptions: Vec::new(),
            notes: Vec::new(),
            errors: Vec::new(),
        };
        for entity in &mangled.entities {
            let symbols = entity.symbols.iter().map(|symbol| Symbol {
                text: &symbol.text,
                kind: symbol.kind,
                declaration: declaration(&mut demangler, entity, &symbol.text),
            });
            answer.entities.push(Declared {
                name: &entity.name,
                linkage: entity.linkage,
                proposed: entity.proposed,
                place: places.of(&entity.span),
                symbols: symbols.collect(),
            });
        }
        for own in &mangled.assumptions {
            answer.assumptions.push(Assumption {
                key: &own.key,
                message: &own.message,
                chosen: &own.chosen,
                alternatives: &own.alternatives,
                open_ended: own.open_ended,
                place: places.of(&own.span),
            });
        }
        for own in &mangled.notes {
            answer.notes.push(Remark { message: &own.message, place: places.of(&own.span) });
        }
        for own in &mangled.errors {
            answer.errors.push(Remark { message: &own.message, place: places.of(&own.span) });
        }
        answer
    }
}

/// Finds places, and measures each text only once.
struct Places<'a> {
    sources: &'a Sources,
    unit: Unit,
    known: Vec<(&'a str, Offsets)>,
}

impl Places<'_> {
    fn of(&mut self, span: &Range<usize>) -> Place {
        let (place, (text, span)) = (self.sources.place(span.start), self.sources.locate(span));
        let index = self.known.iter().rposition(|(known, _)| std::ptr::eq(*known, text));
        let index = index.unwrap_or_else(|| {
            self.known.push((text, Offsets::new(text, self.unit)));
            self.known.len() - 1
        });
        let offsets = &self.known[index].1;
        let Range { start, end } = offsets.range(&span);
        let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let column = start - offsets.of(line_start) + 1;
        Place { file: place.path.as_deref().map(Into::into), line: place.line, column, start, end }
    }
}
