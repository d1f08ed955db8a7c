//! Cuts Python text at its outermost brackets and commas. Numba has no grammar for printed types:
//! most are mangled as the text that they are.

use std::ops::Range;

use crate::Error;

/// Part of a source, without the space around it.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'s> {
    pub text: &'s str,
    start: usize,
}

impl<'s> Piece<'s> {
    pub fn whole(text: &'s str) -> Self {
        Self { text, start: 0 }.part(0..text.len())
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message, self.span())
    }

    pub fn part(self, range: Range<usize>) -> Self {
        let text = self.text[range.clone()].trim_start();
        Self { text: text.trim_end(), start: self.start + range.end - text.len() }
    }

    pub fn after(self, at: usize) -> Self {
        self.part(at..self.text.len())
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut start = 0;
        self.text.split(separator).map(move |text| {
            let piece = self.part(start..start + text.len());
            start += text.len() + separator.len_utf8();
            piece
        })
    }

    pub fn split_once(self, separator: &str) -> Option<(Self, Self)> {
        self.text.find(separator).map(|at| (self.part(0..at), self.after(at + separator.len())))
    }

    pub fn rsplit_once(self, separator: &str) -> Option<(Self, Self)> {
        self.text.rfind(separator).map(|at| (self.part(0..at), self.after(at + separator.len())))
    }

    /// What is between `open`, which ends in a bracket, and the `close` that matches it at the end.
    pub fn inside(self, open: &str, close: &str) -> Option<Self> {
        let inner = self.text.strip_prefix(open)?.strip_suffix(close)?;
        Some(self.part(open.len()..open.len() + inner.len()))
            .filter(|inner| inner.outermost(|_| false).is_ok())
    }

    /// The positions of the `wanted` bytes outside all brackets, closing ones included.
    pub fn outermost(self, wanted: impl Fn(u8) -> bool) -> Result<Vec<usize>, Error> {
        let (mut open, mut found) = (Vec::new(), Vec::new());
        for (at, byte) in self.text.bytes().enumerate() {
            let before = self.text.as_bytes()[..at].last().copied().unwrap_or(b' ');
            // A `<` in a literal's text need not be closed.
            while b")]}".contains(&byte) && open.pop_if(|(_, close)| *close == b'>').is_some() {}
            match byte {
                b'<' if before.is_ascii_alphanumeric() || before == b'_' => open.push((at, b'>')),
                b'>' if before != b'-' => drop(open.pop_if(|(_, close)| *close == b'>')),
                b'(' => open.push((at, b')')),
                b'[' => open.push((at, b']')),
                b'{' => open.push((at, b'}')),
                b')' | b']' | b'}' if open.pop().is_none_or(|(_, close)| close != byte) => {
                    return Err(self
                        .part(at..at + 1)
                        .error(format!("this `{}` closes nothing", char::from(byte))));
                }
                _ => {}
            }
            if open.is_empty() && wanted(byte) {
                found.push(at);
            }
        }
        match open.pop() {
            Some((at, close)) => Err(self
                .part(at..at + 1)
                .error(format!("expected a `{}` to close this", char::from(close)))),
            None => Ok(found),
        }
    }

    /// The pieces between the outermost occurrences of a byte.
    pub fn cut(self, separator: u8) -> Result<Vec<Self>, Error> {
        let mut start = 0;
        let ends = self.outermost(|byte| byte == separator)?.into_iter().chain([self.text.len()]);
        Ok(ends.map(|end| self.part(std::mem::replace(&mut start, end + 1)..end)).collect())
    }

    /// Items between commas. As in Python, a comma may follow the last.
    pub fn list(self) -> Result<Vec<Self>, Error> {
        let mut items = self.cut(b',')?;
        items.pop_if(|last| last.text.is_empty());
        match items.iter().find(|item| item.text.is_empty()) {
            Some(empty) => Err(empty.error("expected something before this comma")),
            None => Ok(items),
        }
    }

    /// `head(inner) tail`, for the first parentheses.
    pub fn call(self) -> Result<(Self, Self, Self), Error> {
        let close = self.outermost(|byte| byte == b')')?.first().copied();
        match self.text.find('(').zip(close) {
            Some((open, close)) => {
                Ok((self.part(0..open), self.part(open + 1..close), self.after(close + 1)))
            }
            None => Err(self.after(self.text.len()).error("expected `(` and the argument types")),
        }
    }
}
