//! What the engine makes of the input, for each of several options.

use std::borrow::Cow;
use std::ops::Deref;
use std::rc::Rc;

use manglescope_protocol::analysis::{self, Analyze, Included, Kind, ReadAs};
use manglescope_protocol::{Language, Options};

use crate::document::MOST_CARDS;
use crate::files::Files;
use crate::same::{Same, same};
use crate::selection::Explained;
use crate::state::Document;

/// One way of mangling the input, and its name.
pub type Wanted = (&'static str, Options);

/// All that an analysis depends on.
#[derive(Clone, PartialEq)]
pub struct Subject {
    input: Same<str>,
    included: Included,
    language: Language,
    read_as: Option<ReadAs>,
    for_source: Vec<Wanted>,
    for_symbol: Vec<Wanted>,
    entity: usize,
    caret: Option<usize>,
    variants: [usize; MOST_CARDS],
}

impl Subject {
    pub fn new(
        document: &Document,
        files: &Files,
        caret: Option<usize>,
        wanted: fn(&Document) -> Vec<Wanted>,
    ) -> Self {
        Self {
            input: same(&document.input),
            included: files.included_by(&document.input),
            language: document.options.language,
            read_as: document.read_as,
            for_source: wanted(document),
            for_symbol: wanted(&document.as_cxx()),
            entity: document.focus.entity,
            caret,
            variants: document.focus.variants,
        }
    }

    /// The request for the symbols alone.
    pub fn request(&self) -> Analyze {
        let options =
            |wanted: &[Wanted]| wanted.iter().map(|(_, options)| options.clone()).collect();
        Analyze {
            text: self.input.to_string(),
            included: self.included.clone(),
            language: self.language,
            read_as: self.read_as,
            for_source: options(&self.for_source),
            for_symbol: options(&self.for_symbol),
            entity: self.entity,
            caret: self.caret,
            variants: self.variants.into(),
            ..Analyze::default()
        }
    }
}

/// The engine's analysis, with its text, and its explanations ready for the widgets.
#[derive(Default)]
pub struct Analysis {
    pub input: Rc<str>,
    pub included: Included,
    /// The name of each pane.
    pub titles: Vec<&'static str>,
    /// The input itself, if it is a symbol.
    pub pasted: Option<Explained>,
    /// The symbol that each pane shows.
    pub explained: Vec<Option<Explained>>,
    found: analysis::Analysis,
}

impl Deref for Analysis {
    type Target = analysis::Analysis;

    fn deref(&self) -> &Self::Target {
        &self.found
    }
}

impl Analysis {
    pub fn new(subject: &Subject, mut found: analysis::Analysis) -> Self {
        let (wanted, pasted_at) = match &found.kind {
            Kind::Symbol(span) => (&subject.for_symbol, Some(span.start)),
            _ => (&subject.for_source, None),
        };
        let explained = |pane: &mut analysis::Pane| {
            let shown = pane.shown.as_mut()?;
            let source_links = std::mem::take(&mut shown.source_links).into();
            Some(Explained { source_links, ..shown.explanation.take()?.into() })
        };
        Self {
            input: Rc::clone(&subject.input),
            included: subject.included.clone(),
            titles: wanted.iter().map(|(title, _)| *title).collect(),
            pasted: found.pasted.take().map(|own| Explained { pasted_at, ..own.into() }),
            explained: found.panes.iter_mut().map(explained).collect(),
            found,
        }
    }

    pub fn is_log(&self) -> bool {
        matches!(self.kind, Kind::Log(_))
    }

    /// The document whose options the panes take.
    pub fn settings<'a>(&self, document: &'a Document) -> Cow<'a, Document> {
        if self.pasted.is_some() { Cow::Owned(document.as_cxx()) } else { Cow::Borrowed(document) }
    }

    /// Whether `earlier` should stay on screen, because this is the same source with a slip in it,
    /// or in a value chosen for an assumption.
    pub fn is_slip_after(&self, earlier: &Self) -> bool {
        const SLIP_BYTES: usize = 80;
        let (now, before) = (self.entities.len(), earlier.entities.len());
        let settings = |pane: &analysis::Pane| {
            let mut options = pane.options.clone();
            options.choices.clear();
            options
        };
        self.kind == Kind::Source
            && earlier.kind == Kind::Source
            && now < before
            && self.included == earlier.included
            && (now == 0 || self.input.len().abs_diff(earlier.input.len()) <= SLIP_BYTES)
            && self.panes.iter().map(settings).eq(earlier.panes.iter().map(settings))
            && (!self.errors.is_empty() || self.input == earlier.input)
    }
}
