//! A cursor over C++ tokens as they were written. Comments are tokens, so none is passed by unseen.

use std::ops::Range;

use manglescope_frontend::{Class, is_keyword, pieces};

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub class: Class,
    pub text: &'s str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_identifier(self) -> bool {
        self.class == Class::Word && !is_keyword(self.text)
    }
}

pub(super) struct Tokens<'s> {
    pub source: &'s str,
    pub all: Vec<Token<'s>>,
    pub at: usize,
}

impl<'s> Tokens<'s> {
    /// A preprocessor line becomes one comment.
    pub fn new(source: &'s str) -> Self {
        let (mut all, mut in_directive) = (Vec::<Token>::new(), false);
        for (class, span) in pieces(source, 0..source.len()) {
            let (text, start) = (&source[span.clone()], span.start);
            match (class, all.last_mut()) {
                (Class::Newline, _) => in_directive = false,
                (Class::Space, _) => {}
                (_, Some(line)) if in_directive => line.text = &source[line.start..span.end],
                _ => {
                    in_directive = text == "#";
                    all.push(Token {
                        class: if in_directive { Class::Comment } else { class },
                        text,
                        start,
                    });
                }
            }
        }
        Self { source, all, at: 0 }
    }

    pub fn token(&self, index: usize) -> Token<'s> {
        let end = Token { class: Class::End, text: "", start: self.source.len() };
        self.all.get(index).copied().unwrap_or(end)
    }

    pub fn peek(&self) -> Token<'s> {
        self.token(self.at)
    }

    pub fn ahead(&self, count: usize) -> &'s str {
        self.token(self.at + count).text
    }

    pub fn is(&self, text: &str) -> bool {
        self.ahead(0) == text
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.all.len()
    }

    pub fn next(&mut self) -> Token<'s> {
        self.at += 1;
        self.token(self.at - 1)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Where the token before the cursor ends.
    pub fn reached(&self) -> usize {
        self.at.checked_sub(1).map_or(0, |last| self.token(last).end())
    }

    /// The bytes from a token up to the cursor.
    pub fn since(&self, index: usize) -> Range<usize> {
        self.token(index).start.min(self.reached())..self.reached()
    }

    pub fn text_since(&self, index: usize) -> &'s str {
        &self.source[self.since(index)]
    }

    /// Moves to the first token that starts at or after a byte.
    pub fn seek(&mut self, byte: usize) {
        self.at = self.all.partition_point(|token| token.start < byte);
    }

    pub fn skip_comments(&mut self) {
        while self.peek().class == Class::Comment {
            self.at += 1;
        }
    }

    /// Passes one token, or a bracket and all up to its partner.
    pub fn skip_group(&mut self) {
        let mut open = 0;
        loop {
            match self.next().text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                _ => {}
            }
            if open <= 0 || self.at_end() {
                return;
            }
        }
    }

    /// Moves to the comma or the bracket that ends an item of a list.
    pub fn skip_item(&mut self, closing: &str) {
        let mut angles = 0;
        loop {
            match self.ahead(0) {
                "" | ")" | "]" | "}" | ";" => return,
                text if angles == 0 && (text == "," || text == closing) => return,
                "<" if self.peek().start == self.reached() => angles += 1,
                ">" if angles > 0 => angles -= 1,
                _ => {}
            }
            self.skip_group();
        }
    }
}
