use std::rc::Rc;

pub(super) use manglescope_vocabulary::tokens::{Class, pieces};

use crate::failure::Span;

/// `caf\u00e9` is `café`.
fn unescaped(word: &str) -> Option<String> {
    super::characters(&format!("U\"{word}\""))?.1.into_iter().map(char::from_u32).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub class: Class,
    pub text: Rc<str>,
    /// For a token from a macro, the outermost use of the macro.
    pub span: Span,
    pub starts_line: bool,
    pub after_space: bool,
    /// For a token from a macro: the offset of its own text, then of each macro use in between.
    pub trail: Option<Rc<[usize]>>,
}

impl Token {
    pub fn new(class: Class, text: &str, span: Span) -> Self {
        Self { class, text: text.into(), span, starts_line: false, after_space: true, trail: None }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }
}

const ALTERNATIVES: [(&str, &str); 11] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("bitand", "&"),
    ("bitor", "|"),
    ("xor", "^"),
    ("compl", "~"),
    ("not_eq", "!="),
    ("and_eq", "&="),
    ("or_eq", "|="),
    ("xor_eq", "^="),
];

pub(super) fn tokens(source: &str, range: Span) -> Vec<Token> {
    let (mut starts_line, mut after_space) = (true, true);
    let mut tokens = Vec::new();
    for (class, span) in pieces(source, range) {
        if matches!(class, Class::Space | Class::Comment | Class::Newline) {
            (starts_line, after_space) = (starts_line || class == Class::Newline, true);
            continue;
        }
        let text = &source[span.clone()];
        let alternative = ALTERNATIVES.iter().find(|(word, _)| *word == text);
        let respelled = match class {
            Class::Word => text.contains('\\').then(|| unescaped(text)),
            Class::Stray => None,
            _ => text.starts_with(['“', '”', '‘', '’', '…']).then(|| {
                Some(text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('…', "..."))
            }),
        };
        let (class, text) = match (alternative, &respelled) {
            (Some((_, meaning)), _) => (Class::Punctuation, *meaning),
            (_, Some(Some(word))) => (class, word.as_str()),
            (_, Some(None)) => (Class::Stray, text),
            _ => (class, text),
        };
        tokens.push(Token { starts_line, after_space, ..Token::new(class, text, span) });
        (starts_line, after_space) = (false, false);
    }
    tokens
}
