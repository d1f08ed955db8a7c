use std::ops::Range;

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    #[regex(r"[A-Za-z_$]|\\[uU]", word)]
    Word,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|'[0-9A-Za-z]|[eEpP][+-])*")]
    Number,
    #[regex(r"(u8|[uUL])?'([^'\\\n]|\\[^\n])+'")]
    Character,
    #[regex(r#"(u8|[uUL])?"([^"\\\n]|\\\r?\n|\\[^\r\n])*""#)]
    #[regex(r#"(u8|[uUL])?R"[^ ()\\\n"]*\("#, raw_string)]
    String,
    /// Each `>` is a token, since it may close template arguments.
    #[regex(r"::|\.\.\.|\.\*|->\*?|\+\+|--|<<=?|<=>|&&|\|\||##|[-+*/%^&|=!<]=?|[>~?:;,.#(){}\[\]]")]
    Punctuation,
    #[regex(r"//", line_comment)]
    #[regex(r"/\*", |lexer| skip_past(lexer, "*/"))]
    Comment,
    #[regex(r"[ \t\r\x0b\x0c]+|\\\r?\n")]
    Space,
    #[token("\n")]
    Newline,
    /// What starts no token, such as a lone quote or a comment with no end.
    Stray,
    End,
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}')
}

fn continues_word(character: char) -> bool {
    // Letters of any script, but not typographic punctuation. This keeps Unicode's tables out of the page.
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | '$' | '\u{aa}' | '\u{b5}' | '\u{ba}')
        || character >= '\u{c0}'
            && !is_invisible(character)
            && !matches!(character, '\u{d7}' | '\u{f7}' | '\u{2000}'..='\u{206f}' | '\u{2190}'..='\u{2bff}' | '\u{3000}'..='\u{3003}' | '\u{ff00}'..='\u{ff20}' | '\u{fffd}')
}

fn word(lexer: &mut logos::Lexer<Class>) {
    lexer.bump(word_length(lexer.remainder()));
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, character): &(usize, char)| {
        !(continues_word(character) || character == '\\' && text[at + 1..].starts_with(['u', 'U']))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn line_comment(lexer: &mut logos::Lexer<Class>) {
    let rest = lexer.remainder();
    let mut ends = rest.match_indices('\n').map(|(at, _)| at);
    lexer.bump(
        ends.find(|&at| !rest[..at].trim_end_matches('\r').ends_with('\\')).unwrap_or(rest.len()),
    );
}

fn skip_past(lexer: &mut logos::Lexer<Class>, closing: &str) -> bool {
    let rest = lexer.remainder();
    let end = rest.find(closing).map(|at| at + closing.len());
    lexer.bump(end.unwrap_or(rest.len()));
    end.is_some()
}

fn raw_string(lexer: &mut logos::Lexer<Class>) -> bool {
    let delimiter = lexer.slice().trim_end_matches('(').rsplit('"').next().unwrap_or_default();
    skip_past(lexer, &format!("){delimiter}\""))
}

/// A literal whose quotes a word processor has curled, and its length.
fn curly_quoted(text: &str) -> Option<(Class, usize)> {
    let kinds = [(Class::String, ['“', '”']), (Class::Character, ['‘', '’'])];
    let (class, [open, close]) = kinds.into_iter().find(|(_, quotes)| text.starts_with(quotes))?;
    let (at, end) = text.match_indices([open, close, '\n']).nth(1)?;
    (end != "\n").then_some((class, at + end.len()))
}

/// Every byte of `range` belongs to one piece.
pub fn pieces(source: &str, range: Range<usize>) -> impl Iterator<Item = (Class, Range<usize>)> {
    let mut at = range.start;
    std::iter::from_fn(move || {
        let rest = &source[at..range.end];
        let first = rest.chars().next()?;
        let (class, length) = if first.is_ascii() {
            let mut lexer = Class::lexer(rest);
            let class = lexer.next()?;
            let unclosed = rest.starts_with("/*") || first.is_ascii_alphabetic();
            (
                class.unwrap_or(Class::Stray),
                if class.is_ok() || unclosed {
                    rest.ceil_char_boundary(lexer.span().end)
                } else {
                    1
                },
            )
        } else if let Some(quoted) = curly_quoted(rest) {
            quoted
        } else if first == '…' {
            (Class::Punctuation, first.len_utf8())
        } else if continues_word(first) {
            (Class::Word, word_length(rest))
        } else {
            (if is_invisible(first) { Class::Space } else { Class::Stray }, first.len_utf8())
        };
        at += length;
        Some((class, at - length..at))
    })
}

/// For each use of a word outside comments and strings, the word before it.
pub fn words_before<'s>(source: &'s str, wanted: &'s str) -> impl Iterator<Item = &'s str> {
    // Most sources lack the word, and need not be taken apart.
    let end = if source.contains(wanted) { source.len() } else { 0 };
    let words = pieces(source, 0..end).filter(|(class, _)| *class == Class::Word);
    let mut before = "";
    words.filter_map(move |(_, span)| {
        let previous = std::mem::replace(&mut before, &source[span]);
        (before == wanted).then_some(previous)
    })
}
