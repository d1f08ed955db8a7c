//! Shortens demangled text the way a person would write it. It works on the text, not the model,
//! so that one set of rules serves both schemes.

use std::ops::Range;

use super::brackets::{Piece, pieces};
use super::is_word;

/// Dropped wherever they start a word.
const NOISE: [&str; 13] = [
    "__cxx11::",
    "__1::",
    "__2::",
    "__ndk1::",
    "_V2::",
    "__fs::",
    "class ",
    "struct ",
    "union ",
    "enum ",
    "__cdecl ",
    "__thiscall ",
    "__ptr64",
];

/// Templates of `std` with the defaults of their last arguments, in which `$0` is the first argument.
const DEFAULTS: [(&[&str], usize, &[&str]); 13] = [
    (
        &[
            "basic_string",
            "basic_stringstream",
            "basic_istringstream",
            "basic_ostringstream",
            "basic_stringbuf",
        ],
        1,
        &["std::char_traits<$0>", "std::allocator<$0>"],
    ),
    (
        &[
            "basic_string_view",
            "basic_ios",
            "basic_istream",
            "basic_ostream",
            "basic_iostream",
            "basic_streambuf",
            "basic_filebuf",
            "basic_fstream",
            "basic_ifstream",
            "basic_ofstream",
            "istreambuf_iterator",
            "ostreambuf_iterator",
        ],
        1,
        &["std::char_traits<$0>"],
    ),
    (&["vector", "deque", "list", "forward_list"], 1, &["std::allocator<$0>"]),
    (&["set", "multiset"], 1, &["std::less<$0>", "std::allocator<$0>"]),
    (&["map", "multimap"], 2, &["std::less<$0>", "std::allocator<std::pair<$0 const, $1>>"]),
    (
        &["unordered_set", "unordered_multiset"],
        1,
        &["std::hash<$0>", "std::equal_to<$0>", "std::allocator<$0>"],
    ),
    (
        &["unordered_map", "unordered_multimap"],
        2,
        &["std::hash<$0>", "std::equal_to<$0>", "std::allocator<std::pair<$0 const, $1>>"],
    ),
    (&["unique_ptr"], 1, &["std::default_delete<$0>"]),
    (&["stack", "queue"], 1, &["std::deque<$0>"]),
    (&["priority_queue"], 1, &["std::vector<$0>", "std::less<$0>"]),
    (&["basic_regex"], 1, &["std::regex_traits<$0>"]),
    (&["span"], 1, &["18446744073709551615ul"]),
    (&["enable_if"], 1, &["void"]),
];

fn push_quietly(mut text: &str, out: &mut String) {
    // Noise starts a word, and a tag starts with a bracket.
    while let Some(first) = text.bytes().next() {
        let mut noises = NOISE.iter().filter(|noise| noise.as_bytes()[0] == first);
        let noise = noises.find_map(|noise| text.strip_prefix(noise));
        let tag = || Some(text.strip_prefix("[abi:")?.split_once(']')?.1);
        text = noise.filter(|_| !out.ends_with(is_word)).or_else(tag).unwrap_or_else(|| {
            let is_in_word = |byte: &u8| matches!(byte, b'_' | b'a'..=b'z');
            let is_separator = |byte: &u8| matches!(byte, b':' | b' ');
            let word = text.bytes().take_while(is_in_word).count();
            let end = word + text[word..].bytes().take_while(is_separator).count();
            let (kept, rest) = text.split_at(text.ceil_char_boundary(end.max(1)));
            out.push_str(kept);
            rest
        });
    }
}

/// Where the name of a template of `std` starts, if `text` ends in one.
fn std_name(text: &str) -> Option<usize> {
    let scope = text.trim_end_matches(is_word);
    scope
        .strip_suffix("std::")
        .filter(|outer| !outer.ends_with(is_word) && !outer.ends_with(':'))
        .map(|_| scope.len())
}

/// Whether `argument` is `default` with the first two arguments for `$0` and `$1`.
fn is_default(argument: &str, default: &str, arguments: &[&str]) -> bool {
    let mut parts = default.split('$');
    let start = parts.next();
    let filled = parts.flat_map(|part| [arguments[usize::from(part.starts_with('1'))], &part[1..]]);
    // MSVC's text has `T *const` for `T* const`.
    let is_kept = |byte: &u8| *byte != b' ';
    let expected = start.into_iter().chain(filled).flat_map(str::bytes);
    argument.bytes().filter(is_kept).eq(expected.filter(is_kept))
}

fn drop_defaults(name: &str, arguments: &mut Vec<&str>) {
    let Some(&(_, required, defaults)) = DEFAULTS.iter().find(|(names, ..)| names.contains(&name))
    else {
        return;
    };
    while let Some(default) =
        arguments.len().checked_sub(required + 1).and_then(|index| defaults.get(index))
        && is_default(arguments[arguments.len() - 1], default, arguments)
    {
        arguments.pop();
    }
}

/// `basic_string<wchar_t>` is `wstring`.
fn alias(name: &str, arguments: &[&str]) -> Option<String> {
    let plain = name
        .strip_prefix("basic_")
        .filter(|_| DEFAULTS.iter().any(|(names, ..)| names.contains(&name)))?;
    let [character] = arguments else { return None };
    let is_string = matches!(plain, "string" | "string_view");
    let prefix = match *character {
        "char" => "",
        "wchar_t" => "w",
        "char8_t" if is_string => "u8",
        "char16_t" if is_string => "u16",
        "char32_t" if is_string => "u32",
        _ => return None,
    };
    Some([prefix, plain].concat())
}

/// The arguments of a template of `std`, at the end of the text so far.
struct StdTemplate {
    name: Range<usize>,
    /// Where each argument starts.
    arguments: Vec<usize>,
}

impl StdTemplate {
    fn close(self, out: &mut String) {
        let ends = self.arguments[1..].iter().map(|next| next - ", ".len()).chain([out.len()]);
        let mut arguments: Vec<_> =
            self.arguments.iter().zip(ends).map(|(&start, end)| &out[start..end]).collect();
        let name = &out[self.name.clone()];
        drop_defaults(name, &mut arguments);
        if let Some(alias) = alias(name, &arguments) {
            return out.replace_range(self.name.start.., &alias);
        }
        let last = arguments.len() - 1;
        out.truncate(self.arguments[last] + arguments[last].len());
        out.push('>');
    }
}

/// Hides inline namespaces, ABI tags and default arguments, and uses the standard typedefs.
pub fn shorten(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut lists: Vec<Option<StdTemplate>> = Vec::new();
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) => push_quietly(text, &mut out),
            Piece::Open { bracket, .. } => {
                let (name, end) = (std_name(&out).filter(|_| bracket == '<'), out.len());
                out.push(bracket);
                lists.push(
                    name.map(|start| StdTemplate { name: start..end, arguments: vec![out.len()] }),
                );
            }
            Piece::Comma => {
                out.push_str(", ");
                if let Some(Some(template)) = lists.last_mut() {
                    template.arguments.push(out.len());
                }
            }
            Piece::Close(bracket) => match lists.pop().flatten() {
                Some(template) => template.close(&mut out),
                None => out.push(bracket),
            },
        }
    }
    out
}
