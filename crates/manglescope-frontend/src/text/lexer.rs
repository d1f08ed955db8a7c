//! Cutting a text into tokens.

use std::borrow::Cow;
use std::rc::Rc;

pub(super) use manglescope_vocabulary::tokens::{Class, pieces};
use rustc_hash::FxHashSet;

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
    /// A macro's name that was met within that macro, and so is never expanded.
    pub is_final: bool,
    /// For a token from a macro: the offset of its own text, then of each macro use in between.
    pub trail: Option<Rc<[usize]>>,
}

impl Token {
    pub fn new(class: Class, text: &str, span: Span) -> Self {
        Self {
            class,
            text: text.into(),
            span,
            starts_line: false,
            after_space: true,
            is_final: false,
            trail: None,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// The offset of the token, then its trail.
    pub fn offsets(&self) -> Vec<usize> {
        [&[self.span.start], self.trail.as_deref().unwrap_or_default()].concat()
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

/// Equal texts share their bytes.
#[derive(Default)]
pub(super) struct Spellings(FxHashSet<Rc<str>>);

impl Spellings {
    fn of(&mut self, text: &str) -> Rc<str> {
        if let Some(known) = self.0.get(text) {
            return known.clone();
        }
        let new: Rc<str> = text.into();
        self.0.insert(new.clone());
        new
    }
}

/// Reads a text a line at a time, so that lines which a condition rules out cost little.
pub(super) struct Lines<'t> {
    text: &'t str,
    rest: Span,
    /// Where the text starts among all the sources.
    start: usize,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str, range: Span, start: usize) -> Self {
        Self { text, rest: range, start }
    }

    /// The text of a span of tokens.
    pub fn text_of(&self, span: &Span) -> &'t str {
        &self.text[span.start - self.start..span.end - self.start]
    }

    /// Moves to the first token of a line, and says whether it starts a directive.
    pub fn next_is_directive(&mut self) -> Option<bool> {
        let is_blank =
            |class: &Class| matches!(class, Class::Space | Class::Comment | Class::Newline);
        let (_, first) =
            pieces(self.text, self.rest.clone()).find(|(class, _)| !is_blank(class))?;
        self.rest.start = first.start;
        Some(&self.text[first] == "#")
    }

    pub fn skip_line(&mut self) {
        let end = pieces(self.text, self.rest.clone()).find(|(class, _)| *class == Class::Newline);
        self.rest.start = end.map_or(self.rest.end, |(_, newline)| newline.end);
    }

    pub fn read_line(&mut self, spellings: &mut Spellings, tokens: &mut Vec<Token>) {
        let (mut starts_line, mut after_space) = (true, true);
        for (class, span) in pieces(self.text, self.rest.clone()) {
            self.rest.start = span.end;
            match class {
                Class::Newline => return,
                Class::Space | Class::Comment => after_space = true,
                _ => {
                    let (class, text) = meaning(class, &self.text[span.clone()]);
                    let text = spellings.of(&text);
                    let span = self.start + span.start..self.start + span.end;
                    tokens.push(Token {
                        class,
                        text,
                        span,
                        starts_line,
                        after_space,
                        is_final: false,
                        trail: None,
                    });
                    (starts_line, after_space) = (false, false);
                }
            }
        }
    }
}

/// The usual spelling of a token.
fn meaning(class: Class, text: &str) -> (Class, Cow<'_, str>) {
    match class {
        Class::Word if text.contains('\\') => {
            unescaped(text).map_or((Class::Stray, text.into()), |word| (class, word.into()))
        }
        Class::Word => match ALTERNATIVES.iter().find(|(word, _)| *word == text) {
            Some(&(_, operator)) => (Class::Punctuation, operator.into()),
            None => (class, text.into()),
        },
        _ if class != Class::Stray && text.starts_with(['“', '”', '‘', '’', '…']) => (
            class,
            text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('…', "...").into(),
        ),
        _ => (class, text.into()),
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut lines = Lines::new(text, 0..text.len(), 0);
    let mut spellings = Spellings::default();
    let mut tokens = Vec::new();
    while lines.next_is_directive().is_some() {
        lines.read_line(&mut spellings, &mut tokens);
    }
    tokens
}
