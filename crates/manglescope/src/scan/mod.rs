//! Finds symbols in text as people paste it.

use std::ops::Range;

use crate::{Demangler, Scheme, Style};

/// What a pasted text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Source,
    /// One symbol, perhaps broken, with only quotes, blanks or a linker's decoration around it.
    Symbol(Range<usize>),
    /// Other text with symbols in it.
    Log,
}

/// How symbols are told from the text around them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Reads any word as a type if it can be, `i` as `int` included.
    pub types: bool,
    /// Leaves alone a symbol with Mach-O's extra underscore.
    pub keep_underscore: bool,
}

/// Finds the symbols that demangle, with their texts.
pub struct Scanner {
    demangler: Demangler,
    settings: Settings,
}

impl Scanner {
    pub fn new(style: Style, settings: Settings) -> Self {
        Self { demangler: Demangler::new(style), settings }
    }

    /// The first symbol of `text` at or after `from`, and its demangled text.
    pub fn next(&mut self, text: &[u8], mut from: usize) -> Option<(Range<usize>, &str)> {
        loop {
            let start = from + text[from..].iter().position(|&byte| is_symbol_byte(byte))?;
            from = start + text[start..].iter().take_while(|&&byte| is_symbol_byte(byte)).count();
            let Ok(word) = str::from_utf8(&text[start..from]) else { continue };
            if (self.settings.types || Scheme::of(word).is_some())
                && self.demangler.demangle(word).is_ok()
            {
                return Some((start..from, self.demangler.text()));
            }
        }
    }
}

fn is_symbol_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.?@".contains(&byte)
}

/// Where the symbols of `text` are.
pub fn symbols(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut scanner, mut from) = (Scanner::new(Style::Llvm, Settings::default()), 0);
    std::iter::from_fn(move || {
        let (found, _) = scanner.next(text, from)?;
        from = found.end;
        Some(found)
    })
}

pub fn classify(text: &str) -> Input {
    let word = text.trim();
    let start = text.len() - text.trim_start().len();
    if Scheme::of(word).is_some() && !word.contains(char::is_whitespace) {
        return Input::Symbol(start..start + word.len());
    }
    if symbols(text.as_bytes()).next().is_some() { Input::Log } else { Input::Source }
}
