//! Default arguments: skipped with their parameter, and read once the function is declared.

use rustc_hash::FxHashMap;

use super::Parser;
use super::parameters::Parameters;
use crate::declaration::{DeclId, DefaultArgument, Origin};
use crate::failure::Result;
use crate::text::{Class, is_type_keyword};

impl Parser<'_> {
    /// Few symbols depend on a default argument, so it need not be understood. Only its end matters.
    pub(super) fn skip_default_argument(&mut self) -> Result<()> {
        if matches!(self.text(), "," | ")") {
            return self.expected("an expression");
        }
        let angle_ends = self.angle_ends();
        let mut may_hold_type = false;
        while !(self.at_end() || matches!(self.text(), "," | ")")) {
            may_hold_type |= matches!(self.text(), "new" | "->");
            if matches!(self.text(), ";" | "}" | "]")
                || self.peek().class == Class::Stray
                || !may_hold_type && self.at_parameter_after_operand()
            {
                return self.expected("`,` or `)`");
            }
            match angle_ends.get(&self.input.at) {
                Some(&end) => self.input.at = end,
                None => self.skip_group(),
            }
        }
        Ok(())
    }

    /// Where each list of template arguments ends, by its `<`. In `a<b, int c = 0)` none ends, so
    /// that `<` compares.
    fn angle_ends(&self) -> FxHashMap<usize, usize> {
        let (mut at, mut open, mut ends) = (self.input.at, Vec::new(), FxHashMap::default());
        while self.token(at).class != Class::End && !matches!(self.text_at(at), ")" | "=" | ";") {
            let follows_name =
                self.is_identifier(at - 1) || self.text_at(at - 1).ends_with("_cast");
            match self.text_at(at) {
                "<" if follows_name => open.push(at),
                ">" => ends.extend(open.pop().map(|start| (start, at + 1))),
                _ => {}
            }
            at = self.after_group(at);
        }
        ends
    }

    /// Whether a comma is missing here, as in `int a = 1 int b`.
    fn at_parameter_after_operand(&self) -> bool {
        let before = self.token_before(self.input.at);
        let is_literal = matches!(before.class, Class::Number | Class::Character)
            || matches!(&*before.text, "true" | "false" | "nullptr");
        if self.at_identifier() {
            // A lone name may be a macro for an attribute.
            return is_literal && !matches!(self.text_ahead(1), "," | ")" | "(");
        }
        let ends_operand = is_literal
            || before.class == Class::String
            || matches!(&*before.text, ")" | "}")
            || self.is_identifier(self.input.at - 1);
        let starts_type = is_type_keyword(self.text()) || self.is("const");
        ends_operand && starts_type && !matches!(self.text_ahead(1), "(" | "{")
    }

    /// Reads them for what they use. Those of the library matter only to constants.
    pub(super) fn default_arguments(
        &mut self,
        function: DeclId,
        parameters: &Parameters,
    ) -> Result<()> {
        let end = self.input.at;
        let decl = &self.sema.decls[function];
        if decl.origin != Origin::Source
            && !decl.function().is_some_and(|function| function.constant)
        {
            return Ok(());
        }
        let in_class = self.in_class();
        let owns_lambdas = in_class || decl.template.is_some();
        let owner = if owns_lambdas {
            function
        } else if self.input.function.is_some() {
            self.input.context.owner
        } else {
            decl.parent
        };
        for (tokens, index) in parameters.default_tokens.iter().cloned() {
            self.input.at = tokens.start;
            let (value, uses) = self.collecting_uses(|parser| {
                parser.attempt(|parser| {
                    parser.input.context.owner = owner;
                    let from_last = (parameters.types.len() - 1 - index) as u32;
                    parser.input.context.default_argument = owns_lambdas.then_some(from_last);
                    parser.expression_or_skim(Self::initializer_clause)
                })
            });
            if let Some(value) = value?.flatten() {
                self.sema.add_default_argument(function, DefaultArgument { index, value, uses });
            }
        }
        self.input.at = end;
        Ok(())
    }
}
