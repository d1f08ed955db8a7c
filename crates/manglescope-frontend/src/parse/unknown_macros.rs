//! Macros from headers that are not read, such as `API_EXPORT`. Each is skipped with a note.

use super::Parser;
use crate::failure::Result;
use crate::sema::Wanted;
use crate::text::{Class, is_keyword};

/// Tokens to look ahead through a run of macros.
const LONGEST_RUN: usize = 64;

pub(super) fn is_upper_case(word: &str) -> bool {
    word.len() > 2
        && !word.contains(|letter: char| letter.is_ascii_lowercase())
        && word.contains(|letter: char| letter.is_ascii_uppercase())
}

impl Parser<'_> {
    /// Skips a word with any arguments.
    pub(super) fn skip_macro(&mut self) {
        let start = self.input.at;
        let name = self.text().to_owned();
        self.advance();
        if self.is("(") && (!self.peek().after_space || self.text_ahead(1) == "(") {
            self.skip_group();
        }
        self.note(
            self.since(start),
            format!("`{name}` is not defined: skipped as a macro that does not change the symbol"),
        );
    }

    fn at_unknown_word(&mut self) -> Result<bool> {
        if !self.in_source()
            || !self.at_identifier()
            || matches!(self.text_ahead(1), "::" | "<")
                && !self.token(self.input.at + 1).after_space
        {
            return Ok(false);
        }
        let name = self.sema.terms.name(&self.peek().text.clone());
        Ok(self.lookup_unqualified(name, Wanted::Anything)?.is_empty())
    }

    pub(super) fn at_upper_case_macro(&mut self) -> Result<bool> {
        Ok(is_upper_case(self.text()) && self.at_unknown_word()?)
    }

    /// Whether an unknown word must be a macro, since a whole declaration follows it.
    pub(super) fn at_leading_macro(&mut self, has_type: bool) -> Result<bool> {
        let start = self.input.at;
        // Microsoft's annotations look like `_Out_writes_(n)`.
        let is_annotation = self.text().starts_with('_') && self.text().ends_with('_');
        let called = self.text_ahead(1) == "(" && (is_upper_case(self.text()) || is_annotation);
        let next = if called { self.after_group(start + 1) } else { start + 1 };
        let in_class = self.in_class() && self.input.context.parameter_depth == 0;
        let follows = self.token(next).class == Class::Word
            || in_class && (self.token(next).is("~") || called && !has_type);
        if !follows || !self.at_unknown_word()? {
            return Ok(false);
        }
        self.input.at = next;
        while self.at_qualifier() {
            self.advance();
        }
        let verdict = self.declaration_follows(
            has_type,
            called && !has_type && (in_class || self.token(next).starts_line),
            is_upper_case(&self.token(start).text),
        );
        self.input.at = start;
        verdict
    }

    fn declaration_follows(
        &mut self,
        has_type: bool,
        stands_alone: bool,
        upper_case: bool,
    ) -> Result<bool> {
        if stands_alone || self.is("~") {
            return Ok(true);
        }
        if !self.at_name() {
            return Ok(!has_type
                && (self.at_type_word()
                    || matches!(
                        self.text(),
                        "static"
                            | "inline"
                            | "extern"
                            | "virtual"
                            | "explicit"
                            | "constexpr"
                            | "friend"
                            | "typedef"
                            | "template"
                            | "public"
                            | "private"
                            | "protected"
                            | "namespace"
                    )));
        }
        // In `Handle API open()`, the word in capitals is the macro. In `API INLINE void f()`, both are.
        if !has_type
            && self.at_upper_case_macro()?
            && (!upper_case
                || is_keyword(self.text_ahead(1))
                    && !matches!(self.text_ahead(1), "const" | "volatile" | "operator"))
        {
            return Ok(upper_case);
        }
        let Some(named) = self.attempt(Self::peek_name)? else { return Ok(false) };
        let next = self.token(named.end);
        if has_type {
            return Ok(upper_case && next.is("(") && !is_upper_case(self.text()));
        }
        let is_special = named.name.is_constructor_or_destructor()
            || next.is("(") && self.in_class() && named.name == self.owner().name;
        Ok(is_special
            || !named.member_pointer
                && (self.is_identifier(named.end)
                    || matches!(&*next.text, "*" | "&" | "&&" | "const" | "operator")))
    }

    /// A macro such as `Q_OBJECT`, which stands before something that takes no specifiers.
    pub(super) fn at_lone_macro(&mut self, in_class: bool) -> Result<bool> {
        let next = if self.text_ahead(1) == "(" {
            self.after_group(self.input.at + 1)
        } else {
            self.input.at + 1
        };
        let alone = matches!(
            self.text_at(next),
            "public" | "protected" | "private" | "template" | "namespace" | "using" | "}"
        ) || self.token(next).is("extern")
            && self.token(next + 1).class == Class::String
            || in_class && self.token(next).is(";")
            || next > self.input.at + 1 && self.token(next).starts_line && self.is_identifier(next)
            || in_class
                && self.token(next).starts_line
                && is_upper_case(&self.token(next).text)
                && self.token(next + 1).is("(");
        // As `QT_END_NAMESPACE` ends a header. With nothing before it, the word is a type.
        let mut rest = self.input.tokens[self.input.at..].iter().take(LONGEST_RUN);
        let ends_text = self.input.at > 0
            && matches!(self.text_at(self.input.at - 1), ";" | "}")
            && rest.all(|token| {
                token.class == Class::End || token.starts_line && is_upper_case(&token.text)
            });
        let is_constructor = self.sema.identifier(self.input.context.owner) == Some(self.text());
        Ok((alone || ends_text) && !is_constructor && self.at_upper_case_macro()?)
    }

    /// A macro after a declarator, such as `__THROW` or `NONNULL(1)`. On a line of its own it could
    /// also start the next declaration of a fragment, unless only its like stand before the end.
    pub(super) fn at_trailing_macro(&mut self) -> Result<bool> {
        let is_macro = |word: &str| is_upper_case(word) || word.starts_with("__");
        let mut end = self.input.at;
        while is_macro(&self.token(end).text) && end < self.input.at + LONGEST_RUN {
            end = if self.token(end + 1).is("(") { self.after_group(end + 1) } else { end + 1 };
        }
        let belongs = !self.peek().starts_line
            || self.token(end).is(";") && self.text_ahead(1) != ";"
            || self.token(end).is("{");
        Ok(end > self.input.at
            && belongs
            && self.input.function.is_none()
            && self.at_unknown_word()?)
    }

    /// As in `void (CALLBACK *name)(int)`, from the `(`.
    pub(super) fn at_macro_in_group(&mut self) -> Result<bool> {
        let shaped = self.text_ahead(2) == "*"
            && self.is_identifier(self.input.at + 3)
            && self.text_ahead(4) == ")"
            && self.text_ahead(5) == "(";
        self.advance();
        let verdict = self.at_upper_case_macro();
        self.input.at -= 1;
        Ok(shaped && verdict?)
    }
}
