//! Expressions that need not be understood. They are still searched for lambdas, which are numbered.

use super::Parser;
use crate::failure::Result;
use crate::term::Term;
use crate::text::Class;

impl Parser<'_> {
    /// Reads an expression that need not be understood, or else skims to where it ends.
    pub(super) fn expression_or_skim(
        &mut self,
        read: fn(&mut Self) -> Result<Term>,
    ) -> Result<Option<Term>> {
        let (start, outer) =
            (self.input.at, std::mem::replace(&mut self.input.context.in_statement, true));
        let ends =
            |parser: &Self| parser.at_end() || matches!(parser.text(), ";" | "," | ")" | "}" | "]");
        let value = self.attempt(|parser| {
            read(parser).and_then(|value| {
                if ends(parser)
                    || matches!(parser.text(), "=" | ":" | "{")
                    || parser.peek().starts_line
                {
                    Ok(value)
                } else {
                    parser.expected("`;`")
                }
            })
        });
        let result = value.and_then(|value| {
            if value.is_none() && ends(self) {
                return self.expected("an expression");
            }
            let mut angles = 0;
            while value.is_none() && (!ends(self) || angles > 0 && self.is(",")) {
                angles +=
                    i32::from(self.is("<") && !self.peek().after_space) - i32::from(self.is(">"));
                // A macro that we do not know may open a block, as `foreach (…) {` does.
                if self.is("{")
                    && self.input.at > start
                    && self.token(self.input.at - 1).is(")")
                    && self.input.function.is_some()
                {
                    self.in_block(Self::statements)?;
                } else {
                    self.skim_group()?;
                }
            }
            self.name_kernels(start).map(|()| value)
        });
        self.input.context.in_statement = outer;
        result
    }

    /// Skips a token or a group, but reads the lambdas in it.
    pub(super) fn skim_group(&mut self) -> Result<()> {
        let end = self.after_group(self.input.at);
        while self.input.at < end {
            let before = self.token(self.input.at.saturating_sub(1));
            let after_operand = self.is_identifier(self.input.at.saturating_sub(1))
                || matches!(before.class, Class::Number | Class::String)
                || matches!(&*before.text, ")" | "]" | ">" | "new" | "delete" | "operator" | "[")
                || crate::text::is_type_keyword(&before.text);
            if self.is("[")
                && !after_operand
                && self.text_ahead(1) != "["
                && matches!(
                    &*self.token(self.after_group(self.input.at)).text,
                    "(" | "{" | "<" | "mutable" | "->"
                )
            {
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
}
