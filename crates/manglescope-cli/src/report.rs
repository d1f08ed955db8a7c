//! Notes and errors, on standard error.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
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
    let start = input.floor_char_boundary(error.span.start);
    let end = input.floor_char_boundary(error.span.end.clamp(start, start + CONTEXT_BYTES));
    let from = input.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
    let shown = &input[from..input.floor_char_boundary(end + CONTEXT_BYTES)];
    let snippet = Snippet::source(shown)
        .line_start(1 + input[..from].matches('\n').count())
        .annotation(AnnotationKind::Primary.span(start - from..end - from));
    write(
        &Renderer::plain()
            .render(&[Level::ERROR.primary_title(error.to_string()).element(snippet)]),
    );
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

/// Reports all but the symbols, and says whether there was no error.
pub fn remarks(input: &str, mangled: &Mangled) -> bool {
    for own in &mangled.assumptions {
        guess(&own.message, &own.key, &own.chosen, &own.alternatives, own.open_ended);
    }
    for note in &mangled.notes {
        line("note", &note.message);
    }
    for found in &mangled.errors {
        error(input, found);
    }
    mangled.errors.is_empty()
}
