//! Demangling, which has no JSON of its own.

use manglescope::scan::{self, Scanner, Settings};
use manglescope::{Demangler, Style, UnknownValue};

use crate::{Failure, Unit};

const STYLES: [(&str, Style); 4] = [
    ("llvm", Style::Llvm),
    ("readable", Style::Readable),
    ("folded", Style::Folded),
    ("name", Style::NameOnly),
];

pub fn style(name: &str) -> Result<Style, Failure> {
    let unknown = || UnknownValue::new("style", name, STYLES.iter().map(|row| row.0));
    let found = STYLES.iter().find(|row| row.0 == name);
    found.map(|row| row.1).ok_or_else(|| Failure::usage(unknown()))
}

/// The text of one symbol, which may have quotes, spaces or a linker's decoration around it.
pub fn symbol(input: &str, style: Style, unit: Unit) -> Result<String, Failure> {
    let read = |symbol| match style {
        Style::Llvm => manglescope::demangle(symbol),
        _ => Demangler::new(style).demangle(symbol).map(str::to_owned),
    };
    read(input).or_else(|error| {
        let Some(bare) = scan::lone_symbol(input) else {
            return Err(Failure::within(input, &error, unit));
        };
        read(&input[bare.clone()]).map_err(|mut error| {
            error.span = bare.start + error.span.start..bare.start + error.span.end;
            Failure::within(input, &error, unit)
        })
    })
}

/// Replaces the symbols in texts, with the same memory for all.
pub struct Filter {
    scanner: Scanner,
    replaced: String,
}

impl Filter {
    pub fn new(style: Style) -> Self {
        Self { scanner: Scanner::new(style, Settings::default()), replaced: String::new() }
    }

    pub fn replace(&mut self, text: &str) -> &str {
        self.replaced.clear();
        let mut done = 0;
        while let Some((symbol, demangled)) = self.scanner.next(text.as_bytes(), done) {
            self.replaced.extend([&text[done..symbol.start], demangled]);
            done = symbol.end;
        }
        self.replaced.push_str(&text[done..]);
        &self.replaced
    }
}
