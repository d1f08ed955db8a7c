//! Messages in English. lld, mold, Apple's tools, nvlink and the loaders have no other language.

use super::name::{binary_files, is_binary_file, is_c_name, is_in_version, quoted};
use super::{Complaint, Message};
use crate::Scheme;
use crate::demangled::{Outline, Role};
use crate::words::is_among;

/// What stands before a name. Of two phrases that start alike, the longer comes first.
const PHRASES: [(&str, Complaint); 21] = [
    // GNU ld and gold
    ("undefined reference to symbol ", Complaint::Undefined),
    ("undefined reference to ", Complaint::Undefined),
    ("multiple definition of ", Complaint::Duplicate),
    // lld in all its flavours, mold, Emscripten, and glibc's loader, which Python quotes
    ("undefined symbol: ", Complaint::Undefined),
    ("undefined reference: ", Complaint::Undefined),
    ("undefined reference due to --no-allow-shlib-undefined: ", Complaint::Undefined),
    ("undefined hidden symbol: ", Complaint::Undefined),
    ("undefined protected symbol: ", Complaint::Undefined),
    ("duplicate symbol: ", Complaint::Duplicate),
    // Xcode, Apple's ld and dyld
    ("Undefined symbol: ", Complaint::Undefined),
    ("duplicate symbol ", Complaint::Duplicate),
    ("Symbol not found: ", Complaint::Undefined),
    ("symbol not found in flat namespace ", Complaint::Undefined),
    // The loaders of Android, FreeBSD and Windows
    ("cannot locate symbol ", Complaint::Undefined),
    ("Undefined symbol ", Complaint::Undefined),
    ("procedure entry point ", Complaint::Undefined),
    // nvlink and ptxas
    ("Undefined reference to ", Complaint::Undefined),
    ("Multiple definition of ", Complaint::Duplicate),
    ("Unresolved extern function ", Complaint::Undefined),
    // C++Builder, and Apache's and OpenBSD's loaders
    ("Unresolved external ", Complaint::Undefined),
    ("undefined symbol ", Complaint::Undefined),
];

/// What ends a name that has no quotes.
const AFTER_NAME: [&str; 9] = [
    " [--no-allow-shlib-undefined]",
    "\t",
    ", version ",
    " referenced in ",
    " referenced by ",
    " (referenced by",
    " (referred from",
    " could not be located",
    " in:",
];

/// Only a loader says one of these.
const AT_RUN_TIME: [&str; 11] = [
    "ImportError",
    "OSError",
    "LinkError",
    "dlopen(",
    "dyld:",
    "ld-elf",
    "lookup error",
    "Symbol not found",
    "flat namespace",
    "cannot locate",
    "entry point",
];

pub(super) fn message(line: &str) -> Option<Message<'_>> {
    // Most lines of a log stop here.
    if !["ymbol", "eference", "efinition", "nresolved", "entry point", "' not found"]
        .iter()
        .any(|piece| line.contains(piece))
    {
        return None;
    }
    apple(line).or_else(|| after_phrase(line)).or_else(|| visibility(line)).or_else(|| loader(line))
}

/// Whether what follows `before` is within a comment or a string of some source.
fn is_in_code(before: &str) -> bool {
    before.contains("// ")
        || before.contains("/* ")
        || before.matches('"').count() % 2 == 1 && !before.contains(": ")
}

fn after_phrase(line: &str) -> Option<Message<'_>> {
    let (phrase, complaint, (before, rest)) = PHRASES
        .iter()
        .filter(|(phrase, _)| line.contains(phrase))
        .find_map(|&(phrase, complaint)| Some((phrase, complaint, line.split_once(phrase)?)))?;
    // "relocation … against undefined symbol" is about `-fPIC`.
    if is_in_code(before) || before.ends_with("against ") {
        return None;
    }
    // mold names the files first.
    let (mut rest, mut files) = (rest.trim_start(), Vec::new());
    while let Some((file, after)) = rest.split_once(": ")
        && !file.contains(' ')
        && is_binary_file(file)
    {
        files.push(file);
        rest = after;
    }
    let user = binary_files(before).next_back();
    let is_in_library = user.is_some_and(|file| file.contains(".so"));
    let is_at_run_time =
        AT_RUN_TIME.iter().any(|words| before.contains(words) || phrase.contains(words))
            || phrase == "undefined symbol: " && (is_in_library || rest.contains("\t("));
    let (name, after) = quoted(rest).or_else(|| unquoted(rest, phrase.ends_with(": ")))?;
    files.extend(user.into_iter().chain(binary_files(after).take(2)));
    Some(Message {
        version: version_in(after),
        files,
        is_at_run_time,
        is_hidden: phrase.contains("hidden") || phrase.contains("protected"),
        is_in_vtable: mentions_vtable(before),
        ..Message::new(complaint, name)
    })
}

pub(super) fn mentions_vtable(place: &str) -> bool {
    ["_ZTV", "vtable for ", "`vftable'"].iter().any(|mark| place.contains(mark))
}

/// The name that `text` starts with, and what follows. Prose is no name. After a colon, as lld-link
/// has it, two words may be a variable and its type.
fn unquoted(text: &str, follows_colon: bool) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix("__declspec(dllimport) ") {
        let (_, after) =
            unquoted(rest.trim_start_matches("__declspec(dllimport) "), follows_colon)?;
        return Some((&text[..text.len() - after.len()], after));
    }
    // dyld has some symbols in parentheses.
    let text = text.strip_prefix('(').filter(|rest| rest.starts_with('_')).unwrap_or(text);
    let end = AFTER_NAME.iter().filter_map(|words| text.find(words)).min().unwrap_or(text.len());
    let whole = text[..end].trim_end();
    let word_end = whole.find(|c: char| c.is_whitespace() || "'\"`,;()\\".contains(c));
    let word = whole[..word_end.unwrap_or(whole.len())].trim_end_matches(['.', ':']);
    let outline = Outline::of(whole);
    let is_cxx = outline.role != Role::Entity || outline.is_function() || whole.contains("::");
    let is_typed_variable = follows_colon
        && outline.is_typed
        && whole.ends_with(outline.own.name)
        && is_type_start(word);
    let name = if Scheme::of(word).is_some() {
        word
    } else if is_cxx || is_typed_variable {
        // Markdown eats the opening quote of GNU's `name', and leaves the closing one.
        if whole.contains('`') { whole } else { whole.trim_end_matches(['\'', '"', '.']) }
    } else if follows_colon || whole.trim_end_matches(['\'', '.']) == word {
        Some(word).filter(|word| is_c_name(&word.replace(['.', '?'], "_")))?
    } else {
        return None;
    };
    Some((name, &text[name.len()..]))
}

fn is_type_start(word: &str) -> bool {
    const WORDS: &str = "class struct union enum const void bool char wchar_t short int long \
                         unsigned signed float double __int64";
    is_among(word, WORDS)
}

/// The version in `, version V_2`, in `, version 'V_2'` or in ` version V_2 not defined`.
fn version_in(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches(',').strip_prefix(" version ")?.trim_start_matches('\'');
    rest.split(|c| !is_in_version(c)).next()
}

/// `"name", referenced from:`, which has no quotes since Xcode 15.
fn apple(line: &str) -> Option<Message<'_>> {
    let name =
        Some(line).filter(|own| own.contains(", ref"))?.split_once(", referenced from")?.0.trim();
    let name = match name.strip_suffix('"') {
        Some(name) => name.split_once('"')?.1,
        None => name,
    };
    (!is_in_code(line.split('"').next()?)).then(|| Message::new(Complaint::Undefined, name))
}

/// ``hidden symbol `x' isn't defined``, and ``hidden symbol `x' in a.o is referenced by DSO``.
fn visibility(line: &str) -> Option<Message<'_>> {
    let (before, rest) = line.split_once(" symbol ")?;
    let (name, after) = quoted(rest).filter(|_| !is_in_code(before))?;
    if after.starts_with(" isn't defined") || after.starts_with(" is not defined locally") {
        return Some(Message { is_hidden: true, ..Message::new(Complaint::Undefined, name) });
    }
    let (definer, _) = after.split_once(" is referenced by DSO")?;
    let library = binary_files(definer).next();
    Some(Message { library, ..Message::new(Complaint::NotExported, name) })
}

/// The messages of glibc's and musl's loaders that have the name in their middle.
fn loader(line: &str) -> Option<Message<'_>> {
    let at_run_time =
        |complaint, name| Message { is_at_run_time: true, ..Message::new(complaint, name) };
    if let Some(rest) = line.strip_suffix(": symbol not found") {
        let (before, name) = rest.rsplit_once(": ").filter(|_| line.contains("relocating "))?;
        let files = binary_files(before).take(1).collect();
        return Some(Message { files, ..at_run_time(Complaint::Undefined, name) });
    }
    if let Some((before, library)) = line.split_once(" not defined in file ") {
        let (name, version) = before.rsplit_once("symbol ")?.1.split_once(" version ")?;
        return Some(Message {
            version: Some(version),
            library: library.split(' ').next(),
            ..at_run_time(Complaint::Undefined, name.trim_end_matches(','))
        });
    }
    let (before, rest) = line.split_once(": version ")?;
    let (version, after) = quoted(rest).filter(|_| !is_in_code(before))?;
    let user = after.strip_prefix(" not found (required by ")?.split(')').next();
    Some(Message {
        files: user.into_iter().collect(),
        library: binary_files(before).next_back(),
        ..at_run_time(Complaint::Version, version)
    })
}
