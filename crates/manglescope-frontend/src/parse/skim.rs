//! Expressions that need not be understood. They are still searched for lambdas, which are numbered.

use super::Parser;
use crate::failure::Result;
use crate::term::Term;
use crate::text::{Class, is_type_keyword};

impl Parser<'_> {
    /// Reads an expression that need not be understood, or else skims to where it ends.
    pub(super) fn expression_or_skim(
        &mut self,
        read: fn(&mut Self) -> Result<Term>,
    ) -> Result<Option<Term>> {
        let outer = std::mem::replace(&mut self.input.context.in_statement, true);
        let result = self.read_or_skim(read);
        self.input.context.in_statement = outer;
        result
    }

    fn read_or_skim(&mut self, read: fn(&mut Self) -> Result<Term>) -> Result<Option<Term>> {
        let start = self.input.at;
        let value = self.attempt(|parser| {
            let value = read(parser)?;
            let is_whole = parser.at_expression_end()
                || matches!(parser.text(), "=" | ":" | "{")
                || parser.peek().starts_line;
            if is_whole { Ok(value) } else { parser.expected("`;`") }
        })?;
        if value.is_none() {
            self.skim_expression()?;
        }
        self.name_kernels(start)?;
        Ok(value)
    }

    fn at_expression_end(&self) -> bool {
        self.at_end() || matches!(self.text(), ";" | "," | ")" | "}" | "]")
    }

    fn skim_expression(&mut self) -> Result<()> {
        if self.at_expression_end() {
            return self.expected("an expression");
        }
        let start = self.input.at;
        let mut angles = 0;
        while !self.at_expression_end() || angles > 0 && self.is(",") {
            angles += i32::from(self.is("<") && !self.peek().after_space) - i32::from(self.is(">"));
            // A macro that we do not know may open a block, as `foreach (…) {` does.
            let opens_block = self.is("{")
                && self.input.at > start
                && self.token_before(self.input.at).is(")")
                && self.input.function.is_some();
            if opens_block {
                self.in_block(Self::statements)?;
            } else {
                self.skim_group()?;
            }
        }
        Ok(())
    }

    /// Skips a token or a group, but reads the lambdas in it.
    pub(super) fn skim_group(&mut self) -> Result<()> {
        let end = self.after_group(self.input.at);
        while self.input.at < end {
            if self.at_lambda() {
                self.lambda()?;
            } else if self.text().ends_with("unique_stable_name") {
                self.primary()?;
            } else if self.peek().class == Class::Stray {
                return self.expected("C++");
            } else {
                self.advance();
            }
        }
        Ok(())
    }

    /// Whether a `[` here starts a lambda, going by the tokens alone.
    fn at_lambda(&self) -> bool {
        if !self.is("[") || self.text_ahead(1) == "[" {
            return false;
        }
        let before = self.token_before(self.input.at);
        let follows_operand = self.is_identifier(self.input.at.saturating_sub(1))
            || matches!(before.class, Class::Number | Class::String)
            || matches!(&*before.text, ")" | "]" | ">" | "new" | "delete" | "operator" | "[")
            || is_type_keyword(&before.text);
        let after = self.text_at(self.after_group(self.input.at));
        !follows_operand && matches!(after, "(" | "{" | "<" | "mutable" | "->")
    }
}
