//! GNU ld's and gold's messages in any language, known by their shape:
//!
//! ```text
//! u.cpp:(.text+0x11) : référence indéfinie vers « prune(long) »
//! d.cpp:(.text+0x0): повторное определение «f()»; m.o:m.cpp:(.text+0x0): здесь первое определение
//! ```
//!
//! Of their messages with a place and one quoted name, all but these two name a relocation or are
//! a library's warning, which is in English.

use super::english::mentions_vtable;
use super::name::{binary_files, first_quote, is_binary_file, is_c_name, quoted};
use super::{Complaint, Message};
use crate::demangled::Outline;

const SOURCE_EXTENSIONS: [&str; 17] = [
    "c", "cc", "cpp", "cxx", "c++", "C", "cu", "h", "hh", "hpp", "hxx", "inl", "ipp", "tcc", "f",
    "f90", "S",
];
/// No translation has one of these words, and every English message has.
const ENGLISH: [&str; 12] =
    ["the", "to", "of", "is", "for", "not", "against", "cannot", "has", "from", "using", "symbol"];

/// How surely the start of a line is a place that a linker names.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    None,
    /// `u.cpp:12` or `libw.so`, as other tools also write.
    File,
    /// `u.cpp:(.text+0x11)`, or gold's `u.o:u.cpp:function main`.
    Section,
}

/// The place that `head` starts with, and the words after it.
fn place(head: &str) -> (Place, &str) {
    let is_separator = |&(at, c): &(usize, char)| {
        c == '：' || c == ':' && head[at + 1..].starts_with(char::is_whitespace)
    };
    let Some((at, separator)) = head.char_indices().rfind(is_separator) else {
        return (Place::None, head);
    };
    let (before, words) = (&head[..at], &head[at + separator.len_utf8()..]);
    let of_word = |word: &str| {
        let word = word.trim_end_matches(':');
        let (file, rest) = word.rsplit_once(':').unwrap_or((word, ""));
        let is_source = file.ends_with("<artificial>")
            || file.rsplit_once('.').is_some_and(|(_, end)| SOURCE_EXTENSIONS.contains(&end));
        if word.ends_with(')') && word.contains("+0x") || word.contains(".o:") {
            Place::Section
        } else if is_source && rest.parse::<u32>().is_ok() || is_binary_file(word) {
            Place::File
        } else {
            Place::None
        }
    };
    (before.split_whitespace().map(of_word).max().unwrap_or(Place::None), words)
}

fn is_english(words: &str) -> bool {
    words.split_whitespace().any(|word| ENGLISH.iter().any(|own| word.eq_ignore_ascii_case(own)))
}

/// `has_gnu_linker` says whether the log shows elsewhere that one of them ran.
pub(super) fn message(line: &str, has_gnu_linker: bool) -> Option<Message<'_>> {
    // A line that ends in a colon names the function that the next lines are about.
    if line.ends_with([':', '：']) || line.contains(" R_") || !line.contains(':') {
        return None;
    }
    let least = if has_gnu_linker { Place::File } else { Place::Section };
    let Some(quote) = first_quote(line) else { return unquoted(line, least) };
    let (place, words) = place(&line[..quote]);
    if place < least {
        return None;
    }
    let (name, after) = quoted(&line[quote..])?;
    let (after, first_definition) = after.split_once(';').unwrap_or((after, ""));
    let second = first_quote(after).and_then(|at| quoted(&after[at..])).map(|(text, _)| text);
    // Only gold's version follows a comma, and a section's name would start with a dot.
    let version = second.filter(|text| after.contains(", ") && !text.starts_with('.'));
    let is_name = is_c_name(name) || !Outline::of(name).is_bare() && !is_binary_file(name);
    if is_english(words) || is_english(after) || second != version || !is_name {
        return None;
    }
    let is_duplicate = !first_definition.is_empty();
    let user = binary_files(&line[..quote]).next_back();
    Some(Message {
        version,
        files: user.into_iter().chain(binary_files(first_definition)).collect(),
        is_in_vtable: mentions_vtable(&line[..quote]),
        is_translated: true,
        ..Message::new(if is_duplicate { Complaint::Duplicate } else { Complaint::Undefined }, name)
    })
}

/// Some Chinese translations have no quotes, so the name is all that is in ASCII.
fn unquoted(line: &str, least: Place) -> Option<Message<'_>> {
    let (place, words) = place(line);
    let is_ideograph = |c: char| c >= '\u{2e80}';
    let name = words.trim_matches(|c: char| is_ideograph(c) || c.is_whitespace());
    let is_name = !name.is_empty() && name.is_ascii() && words.contains(is_ideograph);
    (place >= least && is_name)
        .then(|| Message { is_translated: true, ..Message::new(Complaint::Undefined, name) })
}

/// Whether a line is "first defined here", with which gold and older versions of ld follow a
/// multiple definition.
pub(super) fn is_first_definition(line: &str) -> bool {
    let (place, words) = place(line);
    let has_line_number = line.split(':').any(|part| part.trim().parse::<u32>().is_ok());
    let is_precise = place == Place::Section || has_line_number || line.contains("gold");
    place != Place::None && is_precise && first_quote(words).is_none() && !is_english(words)
}
