//! Finds and demangles the symbols of a log.

use std::ops::Range;

use manglescope_protocol::analysis::Log;
use manglescope_protocol::log::{DemangleLines, DemangleText, Stretch};

use super::Session;
use crate::Style;
use crate::log::without_escapes;
use crate::scan::{self, Scanner, Settings};

const SYMBOLS_A_REPORT: usize = 4096;

pub(super) fn places(session: &Session, text: &str) -> Log {
    let mut symbols = Vec::new();
    for symbol in scan::symbols(text.as_bytes()) {
        if symbols.len() % SYMBOLS_A_REPORT == 0 {
            session.report(symbol.start, text.len());
        }
        symbols.push(symbol);
    }
    let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
    Log { line_starts: std::iter::once(0).chain(later_lines).collect(), symbols }
}

pub(super) fn demangle_lines(_: &mut Session, request: DemangleLines) -> Vec<Vec<Stretch>> {
    let mut scanner = scanner(request.is_readable);
    let demangle = |line: &String| {
        let mut stretches = Vec::new();
        walk(&mut scanner, line, &mut |text, symbol| {
            stretches.push(Stretch { text: text.to_owned(), symbol })
        });
        stretches
    };
    request.lines.iter().map(demangle).collect()
}

pub(super) fn demangle_text(_: &mut Session, request: DemangleText) -> String {
    let mut whole = String::new();
    walk(&mut scanner(request.is_readable), &request.text, &mut |text, _| whole.push_str(text));
    whole
}

fn scanner(is_readable: bool) -> Scanner {
    Scanner::new(if is_readable { Style::Readable } else { Style::Llvm }, Settings::default())
}

/// Visits each stretch of plain text, and each symbol's demangled text with its span.
fn walk(scanner: &mut Scanner, text: &str, visit: &mut dyn FnMut(&str, Option<Range<usize>>)) {
    let mut from = 0;
    while let Some((span, demangled)) = scanner.next(text.as_bytes(), from) {
        visit(&without_escapes(&text[from..span.start]), None);
        from = span.end;
        visit(demangled, Some(span));
    }
    visit(&without_escapes(&text[from..]), None);
}
