//! The lines that a linker wrote, out of the log that they were saved in.

use std::borrow::Cow;
use std::ops::Range;

/// Visits each line without its colours and escapes, with the bytes of `text` that it came from.
/// Lines of source are left out, since a comment or a string may quote a linker.
pub(super) fn each(text: &str, visit: &mut dyn FnMut(&str, Range<usize>)) {
    let opening = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_json = opening.strip_prefix(['[', '{']).is_some_and(|rest| {
        rest.trim_start().starts_with(['"', '{']) && !opening.trim_end().ends_with(';')
    });
    let (mut start, mut is_in_comment) = (0, false);
    for line in text.split_inclusive(['\n', '\r']) {
        let span = start..start + line.trim_end().len();
        start += line.len();
        // The second half of CR LF is no blank line.
        if line == "\n" && text[..span.start].ends_with('\r') {
            continue;
        }
        let line = line.trim_end().trim_start_matches('\u{feff}');
        is_in_comment |= line.trim_start().starts_with("/*");
        if is_in_comment || is_code(line) {
            is_in_comment &= !line.contains("*/");
            continue;
        }
        let has_keys = is_json || line.contains("\":\"") || line.contains("\": \"");
        // Python and Rust print a captured log as one string. `C:\new` is a path.
        if has_keys || line.contains("\\n") && !line.contains(":\\") {
            for own in unescaped(line, has_keys).lines() {
                visit(without_escapes(own).trim_end(), span.clone());
            }
        } else {
            visit(without_escapes(line).trim_end(), span);
        }
    }
}

fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    // Docker numbers its steps: `#12 3.4 ld: …`.
    let is_directive =
        line.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let ends_as_code = line.ends_with([';', '{']) || line.ends_with(" {}") || line.ends_with("; }");
    is_directive || ends_as_code || line.starts_with("//") && !line.contains(".so")
}

/// Undoes a string literal's escapes. In JSON each string gets lines of its own.
fn unescaped(line: &str, is_json: bool) -> String {
    let (mut plain, mut characters) = (String::new(), line.chars());
    while let Some(c) = characters.next() {
        if c != '\\' {
            plain.push(if c == '"' && is_json { '\n' } else { c });
            continue;
        }
        let escaped = characters.next().unwrap_or('\\');
        let digits = match escaped {
            'u' => 4,
            'x' => 2,
            _ => 0,
        };
        let rest = characters.as_str();
        let code = rest.get(..digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        match (escaped, code.and_then(char::from_u32)) {
            (_, Some(c)) => {
                plain.push(c);
                characters = rest[digits..].chars();
            }
            ('n', _) => plain.push('\n'),
            ('r', _) => {}
            ('t', _) => plain.push('\t'),
            _ => plain.push(escaped),
        }
    }
    plain
}

/// Drops what a terminal would not show: the colours `ESC [ … m` and the links `ESC ] … BEL` of
/// ECMA-48, and the `ESC ( B` that `tput sgr0` writes.
pub(crate) fn without_escapes(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\u{1b}') else { return text.into() };
    let mut plain = first.to_owned();
    for part in rest.split('\u{1b}') {
        let mut characters = part.chars();
        let (kind, rest) = (characters.next(), characters.as_str());
        plain += match kind {
            Some('[' | '(') => rest.split_once(|c| ('@'..='~').contains(&c)).unwrap_or_default().1,
            Some(']') => rest.split_once('\u{7}').unwrap_or_default().1,
            _ => rest,
        };
    }
    plain.into()
}

/// A line without the time that a CI service, or the `3>` that Visual Studio, puts before it.
pub(super) fn without_prefix(line: &str) -> &str {
    let is_stamp = |word: &str| {
        word.trim_start_matches(['[', '#']).starts_with(|c: char| c.is_ascii_digit())
            && word.chars().all(|c| c.is_ascii_digit() || "[]#-:.TZ".contains(c))
    };
    let mut line = line;
    while let Some((first, rest)) = line.split_once(' ')
        && is_stamp(first)
    {
        line = rest;
    }
    match line.trim_start().split_once('>') {
        Some((project, rest)) if project.parse::<u16>().is_ok() => rest,
        _ => line,
    }
}
