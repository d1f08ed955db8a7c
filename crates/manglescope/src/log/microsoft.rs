//! link.exe's messages, known by their codes. In every language the name at fault comes before
//! the function that uses it.

use super::name::{binary_files, is_c_name};
use super::{Complaint, Message};

/// Each code, and whether its message also names the caller.
const CODES: [(&str, Complaint, bool); 5] = [
    ("LNK2019", Complaint::Undefined, true),
    ("LNK2001", Complaint::Undefined, false),
    ("LNK2028", Complaint::Undefined, true),
    ("LNK2005", Complaint::Duplicate, false),
    // As quoted without its code.
    ("unresolved external symbol", Complaint::Undefined, true),
];

/// Shape cannot tell a C name such as `deflate` from prose in the Latin alphabet, where it has no
/// quotes. These are the words of that prose that are in ASCII.
const PROSE: &str = "unresolved external symbol token referenced in function already defined \
    verweis auf nicht externes funktion ist bereits definiert \
    symbole externe non dans la fonction \
    externo sin resolver al que se hace referencia en ya \
    riferimento simbolo esterno risolto nella funzione definito \
    resolvido referenciado na definido no em \
    nierozpoznany w funkcji ve funkci sembol";

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) fn message(line: &str) -> Option<Message<'_>> {
    if !line.contains("LNK2") && !line.contains("unresolved ext") {
        return None;
    }
    let (complaint, has_caller, (before, rest)) =
        CODES.iter().find_map(|&(code, complaint, has_caller)| {
            Some((complaint, has_caller, line.split_once(code)?))
        })?;
    if before.contains("// ") || before.matches('"').count() % 2 == 1 {
        return None;
    }
    // Visual Studio's list of errors has more columns, and MSBuild adds the project.
    let rest = rest.trim_start_matches([':', '：', ' ', '\t']);
    let (text, columns) = rest.split_once('\t').unwrap_or((rest, ""));
    let text =
        text.strip_suffix("proj]").and_then(|own| own.rsplit_once(" [")).map_or(text, |own| own.0);
    let mut files: Vec<_> = binary_files(before).chain(binary_files(columns)).collect();
    if complaint == Complaint::Duplicate {
        files.extend(binary_files(text).next_back());
    }
    Some(Message { files, ..Message::new(complaint, name(text, has_caller)?) })
}

/// The first name of a message, unless it cannot be told from the second or from the prose.
fn name(text: &str, has_caller: bool) -> Option<&str> {
    let (prose, quotation) = text.split_at(text.find(QUOTES).unwrap_or(text.len()));
    let words: Vec<_> = unknown_words(prose).collect();
    let quoted = declaration(quotation);
    let expected = 1 + usize::from(has_caller) - usize::from(quoted.is_some());
    if words.len() <= expected {
        return words.first().copied().or(quoted.map(|(name, _)| name));
    }
    // The language is another one. A name that ends the message may be the caller's.
    let is_marked = |word: &&str| {
        word.contains(['_', '@', '?'])
            || word.chars().skip(1).any(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
    };
    let marked =
        words.into_iter().find(is_marked).and_then(|word| Some((word, text.split_once(word)?.1)));
    let (name, after) = marked.or(quoted)?;
    (!has_caller || after.contains(char::is_alphanumeric)).then_some(name)
}

fn unknown_words(prose: &str) -> impl Iterator<Item = &str> {
    let is_latin = |c: char| c <= '\u{24f}' && !c.is_whitespace() && !",():".contains(c);
    prose.split(move |c| !is_latin(c)).map(|word| word.trim_end_matches('.')).filter(|word| {
        (word.is_ascii() && is_c_name(word) || word.contains('?'))
            && !PROSE.split_whitespace().any(|known| word.eq_ignore_ascii_case(known))
    })
}

/// The symbol of `"void __cdecl f(void)" (?f@@YAXXZ)`, or else what is quoted, and what follows.
/// German puts further quotes around the whole.
pub(super) fn declaration(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(QUOTES)?.trim_start_matches(QUOTES);
    let (quoted, after) = inside.split_once(QUOTES).unwrap_or((inside, ""));
    let opens_symbol = |&(at, _): &(usize, &str)| {
        inside[at + 1..].starts_with(['?', '_']) && inside[..at].trim_end().ends_with(QUOTES)
    };
    let rest = inside.match_indices('(').find(opens_symbol).map(|(at, _)| &inside[at + 1..]);
    let symbol = rest.map(|rest| rest.split_once(')').unwrap_or((rest, "")));
    Some(symbol.filter(|_| quoted.contains(' ')).unwrap_or((quoted, after)))
}
