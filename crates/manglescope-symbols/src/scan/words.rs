//! Where the words and symbols of a text begin and end.

use std::ops::Range;

const ESCAPE: u8 = 0x1b;

/// With no branch, so that the compiler can test many bytes at once.
#[inline]
fn is_word(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26)
        | (byte.wrapping_sub(b'0') < 10)
        | (byte == b'_')
        | (byte == b'$')
        | (byte == b'.')
}

#[inline]
fn end_of(text: &[u8], start: usize, wanted: impl Fn(u8) -> bool) -> usize {
    text[start..].iter().position(|&byte| !wanted(byte)).map_or(text.len(), |length| start + length)
}

/// The same, for a run that is usually long.
#[inline]
fn end_of_long(text: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while let Some(block) = text[at..].first_chunk::<16>() {
        // The compiler tests the whole block at once.
        if !block.iter().fold(true, |all, &byte| all & wanted(byte)) {
            break;
        }
        at += 16;
    }
    end_of(text, at, wanted)
}

/// The next run of letters, digits, `_`, `$` and `.`, or a `?` that follows no such run.
#[inline]
pub(super) fn next(text: &[u8], mut from: usize) -> Option<Range<usize>> {
    // An escape ends in a letter, which is no part of the word after it.
    let mut after_escape = 0;
    loop {
        let is_start = |byte| is_word(byte) || matches!(byte, b'?' | b'\\' | ESCAPE);
        let start = end_of(text, from, |byte| !is_start(byte));
        from = start + 1;
        match *text.get(start)? {
            ESCAPE | b'\\' => {
                from = end_of_escape(text, start);
                after_escape = from;
            }
            b'?' if start != after_escape && is_word(text[start - 1]) => {}
            b'?' => return Some(start..from),
            _ => return Some(start..end_of_long(text, from, is_word)),
        }
    }
}

/// The end of a terminal's colour code, or of an escape in a string of JSON, C or Python, which may
/// itself begin a colour code: `\n`, `\u001b[1m`.
fn end_of_escape(text: &[u8], start: usize) -> usize {
    let length = match text[start..] {
        [b'\\', b'u', b'0', b'0', _, _, ..] => 6,
        [b'\\', b'x', b'1', b'b' | b'B', ..] | [b'\\', b'0', b'3', b'3', ..] => 4,
        [b'\\', b'n' | b'r' | b't' | b'\\', ..] | [b'\\', b'e', b'[', ..] => 2,
        _ => 1,
    };
    let end = start + length;
    if text.get(end) != Some(&b'[')
        || text[start] == b'\\' && matches!(text[end - 1], b'n' | b'r' | b't' | b'\\')
    {
        return end;
    }
    text.len().min(end_of(text, end + 1, |byte| byte.is_ascii_digit() || byte == b';') + 1)
}

/// A quick test that most words of a log fail. Every symbol has a `_`, has or stands before a `?`,
/// or is a type's name, which has a capital letter or is being thrown.
#[inline]
pub(super) fn may_hold_symbol(text: &[u8], word: Range<usize>) -> bool {
    let is_mark = |byte: &u8| (b'?'..=b'_').contains(byte);
    text.get(word.end) == Some(&b'?')
        || text[word.clone()].iter().any(is_mark)
        || is_thrown(&text[..word.start])
}

/// Whether a runtime's message is about to name the type of an exception.
#[inline]
fn is_thrown(before: &[u8]) -> bool {
    before.ends_with(b"instance of '") || before.ends_with(b"exception of type ")
}

/// Enough of the text to tell a scheme by.
#[inline]
pub(super) fn head(text: &[u8]) -> &str {
    let length = if text.starts_with(b".P") { 256 } else { 16 };
    text[..text.len().min(length)].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// The end of a word, before the dots that end a sentence.
#[inline]
pub(super) fn without_full_stops(text: &[u8], word: Range<usize>) -> usize {
    word.end - text[word].iter().rev().take_while(|&&byte| byte == b'.').count()
}

/// The length of a letter outside ASCII. A curly quote is none.
fn letter_length(text: &[u8]) -> Option<usize> {
    let c = head(text).chars().next()?;
    (!c.is_ascii()
        && !c.is_whitespace()
        && !matches!(c, '\u{2000}'..='\u{206f}' | '«' | '»' | '\u{3000}'..='\u{3011}' | '\u{feff}'))
    .then(|| c.len_utf8())
}

/// Where an Itanium symbol ends if it goes on past `end` with a letter outside ASCII, Numba's
/// minus sign or SYCL's `->` and `~`.
pub(super) fn unusual_itanium_end(text: &[u8], end: usize) -> Option<usize> {
    let step = |&at: &usize| {
        let length = match text[at..] {
            [b'-' | b'~', b'0'..=b'9', ..] | [b'-', b'>', b'0'..=b'9', ..] => 2,
            _ => letter_length(&text[at..])?,
        };
        Some(end_of(text, at + length, is_word))
    };
    std::iter::successors(step(&end), step).take(1024).last()
}

/// Where an MSVC symbol ends at the latest.
pub(super) fn microsoft_end(text: &[u8], mut at: usize) -> usize {
    loop {
        at = end_of_long(text, at, |byte| is_word(byte) | (byte == b'?') | (byte == b'@'));
        // Angle brackets belong to names such as `<lambda_1>` and `<unnamed-tag>`.
        let name = |inside: &[u8]| {
            inside
                .iter()
                .take(256)
                .position(|&byte| !is_word(byte) && byte != b'-')
                .filter(|&length| inside[length] == b'>')
        };
        match &text[at..] {
            [b'<', inside @ ..] if let Some(length) = name(inside) => at += length + 2,
            rest if let Some(length) = letter_length(rest) => at += length,
            _ => return at,
        }
    }
}

/// Whether `start` is in the middle of what began like an MSVC symbol. The rest of a broken symbol
/// is no symbol, and trying each such place would take quadratic time.
#[inline]
pub(super) fn is_within_microsoft(text: &[u8], start: usize) -> bool {
    let before = &text[..start];
    match before.last() {
        None | Some(..=b' ') => false,
        Some(b'@') => true,
        _ if text[start] != b'?' => {
            before.ends_with(b">")
                || !before.ends_with("“".as_bytes()) && !before[start - 1].is_ascii()
        }
        _ => memchr::memrchr2(b'?', b' ', before)
            .is_some_and(|mark| before[mark] == b'?' && microsoft_end(before, mark) == start),
    }
}

/// Whether a word with no `_Z` is shaped so much like a `typeid` name, or like a symbol that a
/// Windows debugger took the underscore from, that it is no ordinary word.
pub(super) fn may_be_unprefixed(text: &[u8], word: Range<usize>) -> bool {
    let (before, bytes, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
    let pointers = bytes.iter().take_while(|&&byte| matches!(byte, b'P' | b'K')).count();
    let is_long = || {
        bytes.len() >= 8
            && bytes.windows(3).any(|letters| letters.iter().all(u8::is_ascii_lowercase))
    };
    match bytes[pointers..] {
        [b'N', b'1'..=b'9', .., b'E']
        | [b'N', b'S', b't', b'1'..=b'9', .., b'E']
        | [b'S', b't', b'1'..=b'9', ..]
            if is_long() =>
        {
            true
        }
        // Without its module, such a word is more likely `Z3_config` than a function `_co`.
        [b'Z', b'1'..=b'9', ..] => before.ends_with(b"!"),
        [b'Z', b'N' | b'S' | b'L' | b'Z' | b'T', ..] if before.ends_with(b"!") || is_long() => {
            bytes.iter().any(u8::is_ascii_digit)
        }
        [b'1'..=b'9', ..] => {
            let is_alone = matches!(before.last(), None | Some(b'\n'))
                && matches!(after.first(), None | Some(b'\r' | b'\n'));
            let capitalized = bytes[pointers..]
                .iter()
                .find(|byte| !byte.is_ascii_digit())
                .is_some_and(u8::is_ascii_uppercase);
            is_thrown(before)
                || is_alone
                    && capitalized
                    && bytes.len() >= 4
                    && bytes.iter().any(|byte| matches!(byte, b'g'..=b'z'))
        }
        _ => false,
    }
}
