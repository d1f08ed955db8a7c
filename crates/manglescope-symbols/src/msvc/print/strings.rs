use super::Printer;
use crate::msvc::codes::literal_byte;

impl Printer<'_> {
    /// `length` counts the bytes of the whole string, of which `characters` may hold only the first.
    pub(super) fn string_literal(&mut self, kind: u8, length: usize, characters: &str) {
        let bytes: Vec<u8> =
            std::iter::successors(literal_byte(characters.as_bytes()), |(_, rest)| {
                literal_byte(rest)
            })
            .map(|(byte, _)| byte)
            .collect();
        let wide = kind > 0;
        let width = if wide { 1 << kind } else { likely_width(&bytes, length) };
        // Some wide strings are whole but for their terminator.
        let truncated = bytes.len() + (if wide { width } else { 0 }) < length;
        self.push(match (wide, width) {
            (true, 2) => "L\"",
            (_, 2) => "u\"",
            (_, 4) => "U\"",
            _ => "\"",
        });
        let shown =
            if truncated { bytes.len() } else { bytes.len().max(length).saturating_sub(width) }
                / width;
        for unit in bytes.chunks_exact(width).take(shown) {
            let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
            // Only a stated width is written high byte first.
            self.character(if wide {
                unit.iter().fold(0, append)
            } else {
                unit.iter().rev().fold(0, append)
            });
        }
        self.push(if truncated { "\"..." } else { "\"" });
    }

    fn character(&mut self, value: u32) {
        const ESCAPED: &str = "\0'\"\\\x07\x08\x0c\n\r\t\x0b";
        const LETTERS: &str = "0'\"\\abfnrtv";
        match char::from_u32(value).filter(char::is_ascii) {
            Some(character) if let Some(index) = ESCAPED.find(character) => {
                self.push("\\");
                self.push(&LETTERS[index..=index]);
            }
            Some(character) if !character.is_ascii_control() => self.out.text.push(character),
            _ => self.push(&format!(
                "\\x{value:0digits$X}",
                digits = 2 * (value.ilog2() as usize / 8 + 1)
            )),
        }
    }
}

/// The symbol does not say whether a string is of `char`, `char16_t` or `char32_t`, but its zeros hint at it.
fn likely_width(bytes: &[u8], length: usize) -> usize {
    let (zeros, for_two, for_four) = if length < 32 {
        (bytes.iter().rev().take_while(|&&byte| byte == 0).count(), 2, 4)
    } else {
        (bytes.iter().filter(|&&byte| byte == 0).count(), bytes.len() / 3, 2 * bytes.len() / 3)
    };
    if length.is_multiple_of(4) && zeros >= for_four {
        4
    } else if length.is_multiple_of(2) && zeros >= for_two {
        2
    } else {
        1
    }
}
