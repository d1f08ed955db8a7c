//! Moving through the tokens.

use manglescope_symbols::limits;

use super::Parser;
use crate::failure::{Cause, Failure, Result, Span};
use crate::term::{Atom, Kind, Term};
use crate::text::{Class, Token, characters, is_keyword};

/// Room for the library's own declarations, which are read wherever a name is first used.
const LIBRARY_BRACKETS: usize = 8;

impl Parser<'_> {
    pub(super) fn token(&self, at: usize) -> &Token {
        &self.input.tokens[at.min(self.input.tokens.len() - 1)]
    }

    /// The first token stands before itself.
    pub(super) fn token_before(&self, at: usize) -> &Token {
        self.token(at.saturating_sub(1))
    }

    pub(super) fn text_at(&self, at: usize) -> &str {
        &self.token(at).text
    }

    pub(super) fn peek(&self) -> &Token {
        self.token(self.input.at)
    }

    pub(super) fn text(&self) -> &str {
        &self.peek().text
    }

    pub(super) fn text_ahead(&self, ahead: usize) -> &str {
        &self.token(self.input.at + ahead).text
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub(super) fn at_end(&self) -> bool {
        self.peek().class == Class::End
    }

    pub(super) fn advance(&mut self) {
        self.input.at += usize::from(!self.at_end());
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.input.at += usize::from(found);
        found
    }

    pub(super) fn eat_all(&mut self, texts: &[&str]) -> bool {
        let found = texts.iter().enumerate().all(|(ahead, text)| self.text_ahead(ahead) == *text);
        self.input.at += if found { texts.len() } else { 0 };
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub(super) fn expected<T>(&self, wanted: &str) -> Result<T> {
        Err(self.surprise(wanted))
    }

    /// What is wrong with the token here, which is not what was `wanted`.
    fn surprise(&self, wanted: &str) -> Box<Failure> {
        let token = self.peek();
        let message = match (token.class, token.text.chars().next()) {
            (Class::End, _) => format!("expected {wanted}, but the text ends"),
            (Class::Stray, Some('‘' | '’' | '“' | '”')) => {
                "this curly quote has no partner: type a straight one".into()
            }
            (Class::Stray, Some('–' | '—' | '−')) => {
                "this is a typographic dash: type `-`".into()
            }

            (Class::Stray, Some('/')) => "this comment has no `*/`".into(),
            (Class::Stray, Some('"' | '\'')) => "this quote is not closed".into(),
            (Class::Stray, Some(stray)) if !stray.is_ascii_graphic() => {
                format!("the character U+{:04X} is not C++", u32::from(stray))
            }
            _ => format!(
                "expected {wanted}, not `{}`",
                token.text.chars().take(40).collect::<String>()
            ),
        };
        Cause::IllFormed.failure(token.span.clone(), message)
    }

    pub(super) fn span(&self) -> Span {
        self.peek().span.clone()
    }

    /// From the token at `start` to the last one read.
    pub(super) fn since(&self, start: usize) -> Span {
        let start = self.token(start).span.start;
        start..self.token(self.input.at.saturating_sub(1)).span.end.max(start)
    }

    /// Errors of meaning are now about the tokens from `start`.
    pub(super) fn blame(&mut self, start: usize) {
        self.sema.here = self.since(start);
        self.sema.point.scope = Some(self.sema.decls[self.input.context.owner].this);
    }

    pub(super) fn build(&mut self, start: usize, kind: Kind, parts: &[Term]) -> Result<Term> {
        self.blame(start);
        let built = self.sema.build(kind, parts)?;
        if self.input.context.in_statement && self.sema.is_expression(built) {
            self.input.uses.push(built);
        }
        Ok(built)
    }

    pub(super) fn is_identifier(&self, at: usize) -> bool {
        self.token(at).class == Class::Word && !is_keyword(&self.token(at).text)
    }

    pub(super) fn at_identifier(&self) -> bool {
        self.is_identifier(self.input.at)
    }

    pub(super) fn identifier(&mut self) -> Result<Atom> {
        if !self.at_identifier() {
            return self.expected("a name");
        }
        self.advance();
        Ok(self.sema.terms.atom(&self.input.tokens[self.input.at - 1].text))
    }

    /// Adjacent string literals, as one text.
    pub(super) fn string(&mut self) -> Result<String> {
        if self.peek().class != Class::String {
            return self.expected("a string");
        }
        let mut bytes = Vec::new();
        while self.peek().class == Class::String {
            let (_, units) = characters(self.text()).unwrap_or_default();
            bytes.extend(units.into_iter().map(|unit| unit as u8));
            self.advance();
        }
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// The position after one token, or after the whole group that it opens.
    pub(super) fn after_group(&self, at: usize) -> usize {
        self.input.group_ends.get(at).copied().unwrap_or(at)
    }

    pub(super) fn skip_group(&mut self) {
        self.input.at = self.after_group(self.input.at);
    }

    /// Reads items between commas, and then `close`. Inside, `>` is an operator again.
    pub(super) fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each_separated(close, &mut |parser| item(parser).map(|item| items.push(item)))?;
        Ok(items)
    }

    fn each_separated(
        &mut self,
        close: &str,
        item: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.bracketed(close == ">", |parser| {
            if parser.eat(close) {
                return Ok(());
            }
            loop {
                item(parser)?;
                let has_comma = parser.eat(",");
                // Only braces allow a comma after the last item.
                if (!has_comma || close == "}") && parser.eat(close) {
                    return Ok(());
                }
                if !has_comma {
                    return parser.expected(&format!("`,` or `{close}`"));
                }
            }
        })
    }

    /// Brackets have a count of their own, since each level of them takes much of the call stack.
    pub(super) fn bracketed<T>(
        &mut self,
        in_angles: bool,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.brackets > limits::NESTING + LIBRARY_BRACKETS {
            return self.too_deep();
        }
        let outer = std::mem::replace(&mut self.input.context.in_angles, in_angles);
        self.brackets += 1;
        let result = inside(self);
        self.brackets -= 1;
        self.input.context.in_angles = outer;
        result
    }

    /// Reads between `open` and `close`, where `>` is an operator again.
    pub(super) fn enclosed<T>(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        self.bracketed(false, inside).and_then(|inside| self.expect(close).map(|()| inside))
    }

    pub(super) fn parenthesized<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.enclosed("(", ")", inside)
    }
}

/// A group that nothing closes runs to the last token, which is the end.
pub(super) fn group_ends(tokens: &[Token]) -> Vec<usize> {
    let mut ends = vec![tokens.len() - 1; tokens.len() - 1];
    let mut open = Vec::new();
    for (at, token) in tokens[..tokens.len() - 1].iter().enumerate() {
        if matches!(&*token.text, "(" | "[" | "{") {
            open.push(at);
            continue;
        }
        ends[at] = at + 1;
        if matches!(&*token.text, ")" | "]" | "}")
            && let Some(opener) = open.pop()
        {
            ends[opener] = at + 1;
        }
    }
    ends
}
