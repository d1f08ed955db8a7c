//! Numba writes each byte that C forbids in a name as `_xx`. It does not escape `_` itself, so
//! undoing that is a guess.

use std::fmt::Write;

/// The last four match `[a-z]` when Python ignores case, and so slip through Numba's filter.
pub fn stays_raw(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '\u{130}' | '\u{131}' | '\u{17f}' | '\u{212a}')
}

/// `<length> <escaped text>`. The length counts characters.
pub fn identifier(text: &str, escape: char) -> String {
    let mut escaped =
        String::from(if text.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" });
    for c in text.chars() {
        if stays_raw(c) {
            escaped.push(c);
        } else {
            for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                let _ = write!(escaped, "{escape}{byte:02x}");
            }
        }
    }
    format!("{}{escaped}", escaped.chars().count())
}

/// The character whose escapes begin `text`, and their length.
fn escaped_character(text: &str) -> Option<(char, usize)> {
    let bytes: Vec<u8> = text
        .as_bytes()
        .chunks_exact(3)
        .take(4)
        .map_while(|escape| {
            let digit =
                |byte: u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_uppercase());
            matches!(escape[0], b'_' | b'$')
                .then_some((digit(escape[1])? * 16 + digit(escape[2])?) as u8)
        })
        .collect();
    let c = bytes.utf8_chunks().next()?.valid().chars().next()?;
    (!stays_raw(c) && !c.is_control()).then_some((c, 3 * c.len_utf8()))
}

/// Undoes the escapes of the characters that are `likely`, and the `_` before a leading digit.
pub fn unescape(mut rest: &str, likely: impl Fn(char) -> bool) -> String {
    let mut text = String::new();
    while let Some(first) = rest.chars().next() {
        let (c, length) = escaped_character(rest)
            .filter(|&(c, _)| likely(c))
            .unwrap_or((first, first.len_utf8()));
        text.push(c);
        rest = &rest[length..];
    }
    without_digit_guard(&text).to_owned()
}

fn without_digit_guard(text: &str) -> &str {
    text.strip_prefix('_')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(text)
}

/// A part of a function's name: a Python identifier, or a marker such as `<locals>`.
pub fn unescape_name(part: &str) -> String {
    let marker = part.get(1..3) == Some("3c") && part.ends_with("3e");
    unescape(part, |c| !c.is_ascii() && c.is_alphanumeric() || marker && matches!(c, '<' | '>'))
}

/// The printed name of a type, from the parts that its dots cut it into.
pub fn unescape_type(parts: &[&str]) -> String {
    // Without a bracket it is a plain name, in which `_2d` is hardly a minus sign.
    let bracketed = parts.iter().any(|part| {
        ["_28", "_5b", "_3c", "$28", "$5b"].iter().any(|bracket| part.contains(bracket))
    });
    let mut text = String::new();
    for (index, &part) in parts.iter().enumerate() {
        // After `0.`, `_25` is the guarded fraction 25 and not a percent sign.
        let fraction = text.ends_with(|c: char| c.is_ascii_digit());
        text += if index > 0 { "." } else { "" };
        text += &unescape(if fraction { without_digit_guard(part) } else { part }, |c| {
            c != '.' && (bracketed || c == '*' || !c.is_ascii())
        });
    }
    text
}
