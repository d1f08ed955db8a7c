//! Shortens demangled text the way a person would write it. It works on the text, not the model,
//! so that one set of rules serves both schemes.

use crate::limits;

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

/// Text with its brackets matched.
enum Piece<'a> {
    Text(&'a str),
    Group { open: char, items: Vec<Vec<Piece<'a>>> },
}

fn closer(open: char) -> char {
    if open == '<' { '>' } else { ')' }
}

/// Whether a `<` or `>` after `before` belongs to an operator.
fn in_operator(before: &str, after: &str) -> bool {
    let name = before.trim_end_matches(['<', '>', '=', '-']);
    let operator = &before[name.len()..];
    if name.ends_with("operator") {
        return ["<<", "<=>", ">>", "->"].iter().any(|whole| {
            whole
                .strip_prefix(operator)
                .is_some_and(|rest| !rest.is_empty() && rest.starts_with(&after[..1]))
        });
    }
    before.ends_with('-')
        || (name.ends_with(' ') && after.trim_start_matches(['<', '>', '=']).starts_with(' '))
}

/// Reads up to the bracket that closes `open`. `None` means that the brackets do not match.
fn parse<'a>(
    text: &'a str,
    at: &mut usize,
    open: Option<char>,
    depth: usize,
) -> Option<Vec<Vec<Piece<'a>>>> {
    let (mut items, mut item, mut start) = (Vec::new(), Vec::new(), *at);
    while let Some(&byte) = text.as_bytes().get(*at) {
        let (here, c) = (*at, char::from(byte));
        *at += 1;
        let ends_item = c == ',' && open.is_some();
        if !ends_item && !matches!(c, '<' | '>' | '(' | ')')
            || matches!(c, '<' | '>') && in_operator(&text[..here], &text[here..])
        {
            continue;
        }
        item.push(Piece::Text(&text[start..here]));
        if matches!(c, '<' | '(') {
            (depth < limits::NESTING).then_some(())?;
            item.push(Piece::Group { open: c, items: parse(text, at, Some(c), depth + 1)? });
        } else {
            items.push(std::mem::take(&mut item));
            if !ends_item {
                return (open.map(closer) == Some(c)).then_some(items);
            }
            *at += usize::from(text[*at..].starts_with(' '));
        }
        start = *at;
    }
    item.push(Piece::Text(&text[start..]));
    open.is_none().then(|| vec![item])
}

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
pub(crate) fn shorten(text: &str) -> String {
    match parse(text, &mut 0, None, 0) {
        Some(items) => shortened(&items[0]),
        None => shortened(&[Piece::Text(text)]),
    }
}

const WIDTH: usize = 80;

/// The width on one line, counted only as far as matters.
fn width(pieces: &[Piece], room: usize) -> usize {
    let mut total = 0;
    for piece in pieces {
        match piece {
            Piece::Text(text) => total += text.len(),
            Piece::Group { items, .. } => {
                for item in items {
                    if total > room {
                        return total;
                    }
                    total += 2 + width(item, room - total);
                }
            }
        }
    }
    total
}

fn lay_out(pieces: &[Piece], indent: usize, out: &mut String) {
    let new_line = |out: &mut String, indent: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", indent.min(WIDTH / 4)));
    };
    for piece in pieces {
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Group { open, items } => {
                let column =
                    out.bytes().rev().take(WIDTH).take_while(|&byte| byte != b'\n').count();
                // A short group reads better whole, even on a long line.
                let room = (WIDTH - column).max(WIDTH / 4);
                let folded = width(std::slice::from_ref(piece), room) > room;
                out.push(*open);
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push_str(if folded { "," } else { ", " });
                    }
                    if folded {
                        new_line(out, indent + 1);
                    }
                    lay_out(item, indent + 1, out);
                }
                if folded {
                    new_line(out, indent);
                }
                out.push(closer(*open));
            }
        }
    }
}

/// Puts each item of a list that is too long for its line on an indented line of its own.
pub(crate) fn fold(text: &str) -> String {
    let Some(items) = parse(text, &mut 0, None, 0) else { return text.to_owned() };
    let mut out = String::new();
    lay_out(&items[0], 0, &mut out);
    out
}
