//! Matches the brackets of demangled text.

use crate::limits;

/// Text with its brackets matched.
pub(super) enum Piece<'a> {
    Text(&'a str),
    Group { open: char, items: Vec<Vec<Piece<'a>>> },
}

pub(super) fn closer(open: char) -> char {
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

/// Reads up to the bracket that closes `open`.
fn group<'a>(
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
            item.push(Piece::Group { open: c, items: group(text, at, Some(c), depth + 1)? });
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

/// `None` means that the brackets do not match.
pub(super) fn parse(text: &str) -> Option<Vec<Piece<'_>>> {
    group(text, &mut 0, None, 0)?.pop()
}
