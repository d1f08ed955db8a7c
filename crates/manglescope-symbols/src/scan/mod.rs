//! Finds symbols in text as people paste it.

mod listing;
mod mention;
mod paste;
mod words;
mod wrapped;

use std::ops::Range;

pub use self::listing::{is_address, nm_line};
pub use self::paste::{Input, classify, lone_symbol, with_line_feeds};
use crate::foreign::Foreign;
use crate::{Demangler, Error, Omit, Scheme, Style};

/// What linkers, assemblers and LLVM IR glue to the front of a symbol. `01` is the rest of `\01`.
const GLUED: [&str; 10] = [
    "__guard_fids_",
    "__imp_aux_",
    "__imp_",
    "_imp_",
    "01",
    "_GLOBAL__sub_I_",
    "__real_",
    "__wrap_",
    ".L",
    "L",
];

/// How many places in one word are tried, so that the work stays linear.
const STARTS: usize = 6;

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
    refusal: Option<Error>,
}

impl Scanner {
    pub fn new(style: Style, settings: Settings) -> Self {
        Self { demangler: Demangler::new(style), settings, refusal: None }
    }

    /// The same scanner, with these parts left out of each text.
    pub fn omitting(self, omit: Omit) -> Self {
        Self { demangler: self.demangler.omitting(omit), ..self }
    }

    /// Why a symbol was passed over since the last call, if it was past a limit.
    pub fn take_refusal(&mut self) -> Option<Error> {
        self.refusal.take()
    }

    /// The first symbol of `text` at or after `from`, and its demangled text.
    pub fn next(&mut self, text: &[u8], mut from: usize) -> Option<(Range<usize>, &str)> {
        loop {
            let word = words::next(text, from)?;
            if (self.settings.types || words::may_hold_symbol(text, word.clone()))
                && let Some(found) = self.within(text, word.clone())
            {
                return Some((found, self.demangler.text()));
            }
            from = word.end;
        }
    }

    /// Tries the word, then what follows a known prefix, then what follows each `.` or `$`, as in
    /// `.text._Z1fv` and `$unwind$?f@@YAXXZ`.
    fn within(&mut self, text: &[u8], word: Range<usize>) -> Option<Range<usize>> {
        if let Some(found) =
            self.symbol(text, word.clone()).or_else(|| self.type_name(text, word.clone()))
        {
            return Some(found);
        }
        let bytes = &text[word.clone()];
        if let Some(inner) = wrapped::symbol_in(bytes)
            && let Some(found) = self.symbol(text, word.start + inner.start..word.start + inner.end)
        {
            return Some(found);
        }
        let glued = GLUED
            .iter()
            .filter(|prefix| bytes.starts_with(prefix.as_bytes()))
            .map(|prefix| prefix.len())
            // 32-bit Windows puts an underscore before exception records too.
            .chain((bytes.starts_with(b"__TI") || bytes.starts_with(b"__CT")).then_some(1));
        let parts = (1..=bytes.len()).filter(|&at| {
            matches!(bytes[at - 1], b'.' | b'$')
                && matches!(text.get(word.start + at), Some(b'_' | b'?'))
        });
        glued
            .chain(parts)
            .take(STARTS)
            .find_map(|offset| self.symbol(text, word.start + offset..word.end))
    }

    fn reads(&mut self, text: &[u8], span: Range<usize>) -> Result<Range<usize>, usize> {
        let symbol = str::from_utf8(&text[span.clone()]).map_err(|error| error.valid_up_to())?;
        self.demangler.read(symbol).map(|()| span).map_err(|error| {
            let read = error.span.start;
            if error.is_past_limit {
                self.refusal = Some(error);
            }
            read
        })
    }

    /// The symbol that begins where `word` does. It may be longer than the word.
    fn symbol(&mut self, text: &[u8], word: Range<usize>) -> Option<Range<usize>> {
        let start = word.start;
        let scheme = match text[start..] {
            [b'_', b'Z', ..] => Scheme::Itanium,
            [b'?', ..] => Scheme::Msvc,
            // Rust's `_R`, and `_GLOBAL__I_`, with or without Mach-O's underscore.
            [b'_', b'R' | b'G', ..] | [b'_', b'_', b'R' | b'G', ..] => {
                let word = start..words::without_full_stops(text, word);
                Foreign::demangled(str::from_utf8(&text[word.clone()]).ok()?)?;
                return self.reads(text, word).ok();
            }
            [b'_', ..] | [b'.', b'?' | b'P', ..] | [b'c', b'f', ..] => {
                Scheme::of(words::head(&text[start..]))?
            }
            _ => return None,
        };
        match scheme {
            Scheme::Itanium
                if self.settings.keep_underscore && text[start..].starts_with(b"__Z") =>
            {
                None
            }
            Scheme::Itanium => {
                let plain = start..words::without_full_stops(text, word.clone());
                self.reads(text, plain).ok().or_else(|| {
                    let end = words::unusual_itanium_end(text, word.end)?;
                    self.reads(text, start..words::without_full_stops(text, start..end)).ok()
                })
            }
            Scheme::Msvc if !words::is_within_microsoft(text, start) => {
                let end = words::microsoft_end(text, start);
                // What follows a whole symbol, such as the `>` of a disassembler, is left over.
                self.reads(text, start..end)
                    .or_else(|read| match text.get(start + read) {
                        Some(&next)
                            if read > 0 && start + read < end && !next.is_ascii_alphanumeric() =>
                        {
                            self.reads(text, start..start + read)
                        }
                        _ => Err(read),
                    })
                    .ok()
                    // `.PAF` is a pointer to `short`, but more often a kind of file.
                    .filter(|found| {
                        text[start] != b'.'
                            || Scheme::of(words::head(&text[found.clone()])).is_some()
                    })
            }
            Scheme::Msvc => None,
        }
    }

    fn type_name(&mut self, text: &[u8], word: Range<usize>) -> Option<Range<usize>> {
        let word = word.start..words::without_full_stops(text, word);
        (self.settings.types || words::may_be_unprefixed(text, word.clone()))
            .then(|| self.reads(text, word).ok())?
    }
}

/// Whether a symbol is Rust's. Those of its older scheme are well-formed Itanium symbols too.
pub fn is_rust(symbol: &str) -> bool {
    matches!(Foreign::demangled(symbol), Some(Foreign::RustLegacy | Foreign::RustV0))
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
