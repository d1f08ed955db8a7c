//! The text so far. It is bytes in a buffer of one size, since a `String` spends more on checking
//! its capacity and its characters than on copying the few bytes of a name.

use std::ops::Range;

/// A short text is copied together with what follows it, since a fixed length is quicker.
pub const WINDOW: usize = 32;
/// Longer text is left to the printer, which knows the real limit.
const CAPACITY: usize = 32 << 10;

/// A short text in a window of its own.
pub struct Word {
    window: [u8; WINDOW],
    length: usize,
}

impl Word {
    pub fn new(text: &str) -> Self {
        let mut window = [0; WINDOW];
        window[..text.len()].copy_from_slice(text.as_bytes());
        Self { window, length: text.len() }
    }
}

/// Its methods give `None` when it is full.
pub struct Text<'a> {
    bytes: &'a mut [u8; CAPACITY],
    len: u16,
    /// How much at its start is there only for entries to be copied from.
    dropped: u16,
}

impl<'a> Text<'a> {
    pub fn new(memory: &'a mut Vec<u8>) -> Option<Self> {
        memory.resize(CAPACITY, 0);
        Some(Self { bytes: memory.first_chunk_mut()?, len: 0, dropped: 0 })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn ends_with(&self, byte: u8) -> bool {
        self.bytes[..self.len()].last() == Some(&byte)
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.len = length as u16;
    }

    #[inline(always)]
    pub fn push(&mut self, text: &[u8]) -> Option<()> {
        self.push_start(text, text.len())
    }

    #[inline(always)]
    pub fn push_word(&mut self, word: &Word) -> Option<()> {
        self.push_start(&word.window, word.length)
    }

    /// Pushes the first `length` bytes of `text`.
    #[inline(always)]
    pub fn push_start(&mut self, text: &[u8], length: usize) -> Option<()> {
        let start = self.len();
        self.bytes.get_mut(start..start + text.len())?.copy_from_slice(text);
        self.len = (start + length) as u16;
        Some(())
    }

    /// Pushes a copy of some earlier text.
    #[inline(always)]
    pub fn repeat(&mut self, earlier: Range<usize>) -> Option<()> {
        let length = earlier.end - earlier.start;
        if length <= WINDOW {
            let window: [u8; WINDOW] = *self.bytes.get(earlier.start..)?.first_chunk()?;
            return self.push_start(&window, length);
        }
        let start = self.len();
        super::require(start + length <= CAPACITY)?;
        self.bytes.copy_within(earlier, start);
        self.len += length as u16;
        Some(())
    }

    /// Exchanges the text from `start` to `middle` with that from `middle` to `end`.
    pub fn swap(&mut self, start: usize, middle: usize, end: usize) -> Option<()> {
        let length = self.len();
        self.repeat(middle..end)?;
        self.bytes.copy_within(start..middle, start + end - middle);
        self.bytes.copy_within(length..length + end - middle, start);
        self.truncate(length);
        Some(())
    }

    /// Leaves the first `length` bytes out of the finished text.
    pub fn drop_start(&mut self, length: usize) {
        self.dropped = length as u16;
    }

    /// Where the finished text is. At least 16 zeros follow it.
    #[inline(always)]
    pub fn finish(mut self) -> Option<Range<usize>> {
        let finished = self.dropped.into()..self.len();
        self.push(&[0; 16]).map(|()| finished)
    }
}
