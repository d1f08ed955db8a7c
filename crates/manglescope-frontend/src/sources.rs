//! Which file and line a span is in.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Every text that was read. Spans count bytes through all of them: the source comes first, and each
/// file follows when it is first included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    texts: Vec<Text>,
    /// Those of `#line` and of preprocessed output, by offset.
    markers: Vec<Marker>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Text {
    path: Option<Arc<str>>,
    start: usize,
    text: Arc<str>,
    line_starts: Vec<usize>,
    role: Role,
    /// The directive in the source that led to it.
    included_at: Range<usize>,
}

/// What is wanted of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The source, or a file that the user named.
    Main,
    /// Its declarations are listed.
    Included,
    /// It is read only for the sake of other files.
    Background,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    /// The end of the directive. The next line has the number `line`.
    pub offset: usize,
    pub path: Option<Arc<str>>,
    pub line: usize,
    pub role: Role,
}

/// A position as a compiler reports it. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// Nothing for the source itself.
    pub path: Option<Arc<str>>,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.path.as_deref().unwrap_or("<source>"), self.line)
    }
}

impl Sources {
    /// A text that was not preprocessed, such as a log or a Numba signature.
    pub fn of(source: &str) -> Self {
        let mut sources = Self::default();
        sources.add(None, source.into(), Role::Main, &(0..0));
        sources
    }

    /// The file and line of an offset in any span. Line markers are heeded.
    pub fn place(&self, offset: usize) -> Place {
        let Some(text) = self.text_at(offset) else { return Place::default() };
        let line_of =
            |offset| text.line_starts.partition_point(|&start| start <= offset - text.start);
        let line = line_of(offset);
        let column = offset - text.start - text.line_starts[line - 1] + 1;
        match self.marker_at(offset, text) {
            Some(marker) => Place {
                path: marker.path.clone(),
                line: (marker.line + line - line_of(marker.offset)).saturating_sub(1),
                column,
            },
            None => Place { path: text.path.clone(), line, column },
        }
    }

    /// The whole text that a span starts in, and the span within that text.
    pub fn locate(&self, span: &Range<usize>) -> (&str, Range<usize>) {
        let Some(text) = self.text_at(span.start) else { return ("", 0..0) };
        let within =
            |offset: usize| text.text.floor_char_boundary(offset.saturating_sub(text.start));
        (&text.text, within(span.start)..within(span.end.max(span.start)))
    }

    /// The span itself if it is in the source, or else the source's `#include` that led to it.
    pub fn in_source(&self, span: &Range<usize>) -> Range<usize> {
        match self.text_at(span.start) {
            Some(text) if text.path.is_some() => text.included_at.clone(),
            Some(source) => span.start..span.end.min(source.text.len()).max(span.start),
            None => span.clone(),
        }
    }

    /// The path of each file that was read.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().filter_map(|text| text.path.as_deref())
    }

    /// The bytes of all the texts.
    pub fn bytes(&self) -> usize {
        self.texts.last().map_or(0, |last| last.start + last.text.len())
    }

    /// The source, and the files that the user named.
    pub(crate) fn main_texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().filter(|text| text.role == Role::Main).map(|text| &*text.text)
    }

    fn text_at(&self, offset: usize) -> Option<&Text> {
        self.texts[..self.texts.partition_point(|text| text.start <= offset)].last()
    }

    fn marker_at(&self, offset: usize, text: &Text) -> Option<&Marker> {
        let earlier =
            &self.markers[..self.markers.partition_point(|marker| marker.offset <= offset)];
        earlier.last().filter(|marker| marker.offset >= text.start)
    }

    /// Returns where the text starts.
    pub(crate) fn add(
        &mut self,
        path: Option<Arc<str>>,
        text: Arc<str>,
        role: Role,
        directive: &Range<usize>,
    ) -> usize {
        let included_at = self.in_source(directive);
        // The byte between two texts lets a span stand at the end of the first.
        let start = if self.texts.is_empty() { 0 } else { self.bytes() + 1 };
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.texts.push(Text { path, start, text, line_starts, role, included_at });
        start
    }

    /// A file that was first met as an included one may be named later.
    pub(crate) fn promote(&mut self, start: usize, role: Role) {
        let index = self.texts.partition_point(|text| text.start < start);
        let known = &mut self.texts[index].role;
        if role == Role::Main || *known == Role::Background {
            *known = role;
        }
    }

    pub(crate) fn mark(&mut self, marker: Marker) {
        if let Err(index) = self.markers.binary_search_by_key(&marker.offset, |known| known.offset)
        {
            self.markers.insert(index, marker);
        }
    }

    pub(crate) fn role(&self, offset: usize) -> Role {
        let Some(text) = self.text_at(offset) else { return Role::Main };
        self.marker_at(offset, text).map_or(text.role, |marker| marker.role)
    }
}
