//! What stands around a symbol, and can keep two equal names from linking.

use super::operand::code;
use super::{Cause, Side, causes};
use crate::scan::nm_line;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Binding {
    is_import: bool,
    version: String,
    /// The letter that `nm` gives it.
    kind: Option<char>,
}

impl Binding {
    /// `name` is a slice of `input`.
    pub fn around(input: &str, name: &str) -> Self {
        let start = name.as_ptr().addr() - input.as_ptr().addr();
        let before = input[..start].rsplit('\n').next().unwrap_or_default();
        let line = input[start - before.len()..].lines().next().unwrap_or_default();
        let after = &input[start + name.len()..];
        let version = after.strip_prefix(", version ").or(after.strip_prefix('@'));
        let version = version.unwrap_or_default().trim_start_matches('@');
        let has = |wanted: &[&str]| before.split_whitespace().any(|word| wanted.contains(&word));
        let kind = match nm_line(line) {
            Some((kind, _)) => Some(kind),
            None if has(&["UNDEF", "UND", "*UND*"]) => Some('U'),
            None if has(&["Static", "LOCAL"]) => Some('t'),
            None => {
                // The address may have been shortened or left out.
                let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
                let rest: String = before.split_whitespace().skip_while(is_number).collect();
                rest.parse().ok().filter(char::is_ascii_alphabetic)
            }
        };
        Self {
            is_import: before.ends_with("_imp_"),
            version: version.chars().take_while(|&c| is_in_version(c)).collect(),
            kind,
        }
    }

    fn is_undefined(&self) -> bool {
        matches!(self.kind, Some('U' | 'w' | 'v'))
    }

    fn is_local(&self) -> bool {
        matches!(self.kind, Some('t' | 'd' | 'b' | 'r' | 's'))
    }
}

fn is_in_version(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.".contains(c)
}

/// A name without the `@GLIBCXX_3.4` or `@@V1` of an ELF file. MSVC's names have `@` of their own.
pub(super) fn unversioned(name: &str) -> &str {
    match name.rsplit_once('@') {
        Some((own, version))
            if !own.is_empty()
                && !own.contains('?')
                && version.starts_with(char::is_alphabetic)
                && version.chars().all(is_in_version) =>
        {
            own.trim_end_matches('@')
        }
        _ => name,
    }
}

/// Why two sides with one symbol may still not link. A is the missing one, unless it is listed.
pub(super) fn obstacles(sides: &[Side; 2]) -> Vec<Cause> {
    let [a, b] = sides.each_ref().map(|side| &side.binding);
    let versions = [a, b].map(|binding| code(&binding.version));
    let undefined = if sides[0].symbol.starts_with("_ZTV") {
        &causes::KEY_FUNCTION
    } else {
        &causes::UNDEFINED
    };
    [
        (a.is_import != b.is_import, &causes::IMPORT, b.is_import),
        (
            a.version != b.version && !a.version.is_empty() && !b.version.is_empty(),
            &causes::VERSION,
            false,
        ),
        (b.is_undefined() && (a.kind.is_none() || a.is_undefined()), undefined, true),
        (a.is_local() != b.is_local(), &causes::LOCAL, b.is_local()),
    ]
    .into_iter()
    .filter(|&(holds, ..)| holds)
    .map(|(_, kind, is_b)| kind.cause(usize::from(is_b), [&versions[0], &versions[1]]))
    .collect()
}
