//! Raw DEFLATE with a preset dictionary.
//!
//! A flags tag must come out bit for bit as zlib writes it at level 9. The Rust compressors choose
//! other matches, so the little that a tag needs is written here: one block with the fixed codes.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
const LONGEST_TEXT: usize = 2048;
/// Past this, zlib may find it cheaper to send codes of its own. In 20,000 random sets of flags
/// the shortest stream for which it did had 101 bytes.
const LONGEST_STREAM: usize = 96;

pub(super) fn inflate(compressed: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    // A stored block ahead of the stream puts the dictionary in the window.
    let length = dictionary.len() as u16;
    let stream =
        [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), dictionary, compressed]
            .concat();
    Some(
        decompress_to_vec_with_limit(&stream, dictionary.len() + LONGEST_TEXT)
            .ok()?
            .split_off(dictionary.len()),
    )
}

/// `None` where the result might not be zlib's.
pub(super) fn deflate(text: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    if text.len() > LONGEST_TEXT {
        return None;
    }
    let window = [dictionary, text].concat();
    let mut out = Bits::default();
    out.number(0b011, 3); // The last block, with fixed codes.
    let mut at = dictionary.len();
    while out.bytes.len() <= LONGEST_STREAM {
        if at == window.len() {
            out.symbol(256);
            return Some(out.bytes);
        }
        let (length, distance) = longest_match(&window, at);
        if length >= SHORTEST_MATCH && longest_match(&window, at + 1).0 <= length {
            out.copy(length, distance);
            at += length;
        } else {
            out.symbol(window[at].into());
            at += 1;
        }
    }
    None
}

/// The length and distance of the nearest of the longest matches. zlib never uses position 0.
fn longest_match(window: &[u8], at: usize) -> (usize, usize) {
    let length = |start: usize| {
        window[start..]
            .iter()
            .zip(&window[at..])
            .take(LONGEST_MATCH)
            .take_while(|(a, b)| a == b)
            .count()
    };
    (1..at)
        .map(|start| (length(start), at - start))
        .max_by_key(|&(length, _)| length)
        .unwrap_or_default()
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    fn number(&mut self, value: usize, width: u32) {
        for bit in 0..width {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= ((value >> bit & 1) as u8) << (self.count % 8);
            self.count += 1;
        }
    }

    /// Huffman codes go high bit first.
    fn code(&mut self, code: usize, width: u32) {
        self.number(code.reverse_bits() >> (usize::BITS - width), width);
    }

    /// The fixed codes of RFC 1951, section 3.2.6.
    fn symbol(&mut self, symbol: usize) {
        match symbol {
            0..144 => self.code(0x30 + symbol, 8),
            144..256 => self.code(0x190 + symbol - 144, 9),
            256..280 => self.code(symbol - 256, 7),
            _ => self.code(0xc0 + symbol - 280, 8),
        }
    }

    fn copy(&mut self, length: usize, distance: usize) {
        // A code holds a value's leading bits, and the rest follow it as they are.
        let split = |value: usize, kept: u32| {
            let extra = (value | 1).ilog2().saturating_sub(kept);
            (((extra as usize) << kept) + (value >> extra), extra)
        };
        let (code, extra) =
            if length == LONGEST_MATCH { (28, 0) } else { split(length - SHORTEST_MATCH, 2) };
        self.symbol(257 + code);
        self.number(length - SHORTEST_MATCH, extra);
        let (code, extra) = split(distance - 1, 1);
        self.code(code, 5);
        self.number(distance - 1, extra);
    }
}
