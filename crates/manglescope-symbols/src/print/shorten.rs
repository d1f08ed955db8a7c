//! Shortens demangled text the way a person would write it. It works on the text, not the model,
//! so that one set of rules serves both schemes.

use super::brackets::{Piece, closer, parse};

/// Dropped wherever they start a word.
const NOISE: [&str; 12] = [
    "__cxx11::",
    "__1::",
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

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn push_quietly(mut text: &str, out: &mut String) {
    while let Some(c) = text.chars().next() {
        let noise = NOISE
            .iter()
            .find_map(|noise| text.strip_prefix(noise))
            .filter(|_| !out.ends_with(is_word));
        let tag = || Some(text.strip_prefix("[abi:")?.split_once(']')?.1);
        text = noise.or_else(tag).unwrap_or_else(|| {
            out.push(c);
            &text[c.len_utf8()..]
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

fn drop_defaults(name: &str, arguments: &mut Vec<String>) {
    let Some(&(_, required, defaults)) = DEFAULTS.iter().find(|(names, ..)| names.contains(&name))
    else {
        return;
    };
    while let Some(default) =
        arguments.len().checked_sub(required + 1).and_then(|index| defaults.get(index))
    {
        let default = default.replace("$0", &arguments[0]).replace("$1", &arguments[1]);
        // MSVC's text has `T *const` for `T* const`.
        let unspaced = |text: &str| text.replace(' ', "");
        if arguments.pop_if(|last| unspaced(last) == unspaced(&default)).is_none() {
            return;
        }
    }
}

/// `basic_string<wchar_t>` is `wstring`.
fn alias(name: &str, arguments: &[String]) -> Option<String> {
    let plain = name
        .strip_prefix("basic_")
        .filter(|_| DEFAULTS.iter().any(|(names, ..)| names.contains(&name)))?;
    let [character] = arguments else { return None };
    let is_string = matches!(plain, "string" | "string_view");
    let prefix = match character.as_str() {
        "char" => "",
        "wchar_t" => "w",
        "char8_t" if is_string => "u8",
        "char16_t" if is_string => "u16",
        "char32_t" if is_string => "u32",
        _ => return None,
    };
    Some([prefix, plain].concat())
}

fn shortened(pieces: &[Piece]) -> String {
    let mut out = String::new();
    for piece in pieces {
        match piece {
            Piece::Text(text) => push_quietly(text, &mut out),
            Piece::Group { open, items } => {
                let mut arguments: Vec<String> = items.iter().map(|item| shortened(item)).collect();
                if let Some(name) = std_name(&out).filter(|_| *open == '<') {
                    drop_defaults(&out[name..], &mut arguments);
                    if let Some(alias) = alias(&out[name..], &arguments) {
                        out.replace_range(name.., &alias);
                        continue;
                    }
                }
                out.push(*open);
                out.push_str(&arguments.join(", "));
                out.push(closer(*open));
            }
        }
    }
    out
}

/// Hides inline namespaces, ABI tags and default arguments, and uses the standard typedefs.
pub fn shorten(text: &str) -> String {
    shortened(&parse(text).unwrap_or_else(|| vec![Piece::Text(text)]))
}
