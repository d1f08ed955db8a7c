//! Notes and errors, on standard error.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use manglescope::headers::{Place, Sources};
use manglescope::{Error, Mangled};

/// How much of the input is shown on each side of an error, and of the error itself.
const CONTEXT_BYTES: usize = 200;

fn write(text: &str) {
    // There is nowhere left to report a failure to report.
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn line(level: &str, message: &str) {
    write(&format!("{level}: {message}"));
}

/// Shows where in `input` the error is.
pub fn error(input: &str, error: &Error) {
    excerpt(&error.to_string(), input, error.span.clone(), None);
}

/// The same for an error of a source, which may be in a file that it includes.
pub fn error_in(sources: &Sources, source: &str, found: &Error) {
    let place = sources.place(found.span.start);
    match place.path {
        Some(_) => {
            let (text, span) = sources.locate(&found.span);
            excerpt(&found.message, text, span, Some(&place));
        }
        None if source.is_empty() => line("error", &found.message),
        None => error(source, found),
    }
}

fn excerpt(title: &str, text: &str, span: Range<usize>, place: Option<&Place>) {
    let start = text.floor_char_boundary(span.start);
    let end = text.floor_char_boundary(span.end.clamp(start, start + CONTEXT_BYTES));
    let mut from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
    if place.is_some() {
        from += text[from..start].rfind('\n').map_or(0, |at| at + 1);
    }
    let shown = &text[from..text.floor_char_boundary(end + CONTEXT_BYTES)];
    let snippet = Snippet::source(shown)
        .path(place.and_then(|place| place.path.as_deref()))
        .line_start(
            place.map_or_else(|| 1 + text[..from].matches('\n').count(), |place| place.line),
        )
        .annotation(AnnotationKind::Primary.span(start - from..end - from));
    write(&Renderer::plain().render(&[Level::ERROR.primary_title(title).element(snippet)]));
}

/// Reports an assumption, with the flag that overrules it.
pub fn guess(message: &str, key: &str, chosen: &str, alternatives: &[String], open_ended: bool) {
    let others = alternatives.iter().map(String::as_str).filter(|&value| value != chosen);
    let values: Vec<_> = others.chain(open_ended.then_some("…")).collect();
    line("assumed", &format!("{message} (--assume '{key}={}')", values.join("|")));
}

/// Writes an answer of the protocol to standard output, on one line.
pub fn json(answer: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}

/// Once the work is done, a closed pipe must not change the exit status.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Reports all but the symbols, and says whether there was no error.
pub fn remarks(input: &str, mangled: &Mangled) -> bool {
    for own in &mangled.assumptions {
        guess(&own.message, &own.key, &own.chosen, &own.alternatives, own.open_ended);
    }
    for note in &mangled.notes {
        match mangled.sources.place(note.span.start) {
            place if place.path.is_some() && !note.span.is_empty() => {
                line("note", &format!("{place}: {}", note.message))
            }
            _ => line("note", &note.message),
        }
    }
    for found in &mangled.errors {
        error_in(&mangled.sources, input, found);
    }
    mangled.errors.is_empty()
}
