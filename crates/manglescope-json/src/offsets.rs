//! Offsets as each language indexes its strings.

use std::ops::Range;

/// What an offset counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Of UTF-8, as in Rust and C.
    Bytes,
    /// As in JavaScript.
    Utf16,
    /// As in Python.
    CodePoints,
}

/// Turns the byte offsets of one text into another unit.
pub(crate) struct Offsets {
    /// The end of each character that is shorter in the unit, in bytes and in the unit.
    ends: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn new(text: &str, unit: Unit) -> Self {
        let (mut ends, mut saved) = (Vec::new(), 0);
        if unit != Unit::Bytes {
            for (start, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
                let end = start + c.len_utf8();
                saved += c.len_utf8() - if unit == Unit::Utf16 { c.len_utf16() } else { 1 };
                ends.push((end, end - saved));
            }
        }
        Self { ends }
    }

    pub fn of(&self, byte: usize) -> usize {
        let earlier = &self.ends[..self.ends.partition_point(|&(end, _)| end <= byte)];
        earlier.last().map_or(byte, |&(bytes, units)| units + byte - bytes)
    }

    pub fn range(&self, bytes: &Range<usize>) -> Range<usize> {
        self.of(bytes.start)..self.of(bytes.end)
    }
}
