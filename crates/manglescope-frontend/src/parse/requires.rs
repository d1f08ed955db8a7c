//! Requires-clauses and requires-expressions.

use manglescope_symbols::model::Operator;

use super::Parser;
use crate::failure::Result;
use crate::term::{Kind, Term};

impl Parser<'_> {
    /// requires-clause: `requires` primary ((`&&` | `||`) primary)*
    pub(super) fn requires_clause(&mut self) -> Result<Option<Term>> {
        self.eat("requires").then(|| self.constraint(Operator::Or)).transpose()
    }

    fn constraint(&mut self, operator: Operator) -> Result<Term> {
        let start = self.input.at;
        let operand = |parser: &mut Self| {
            if operator == Operator::Or {
                parser.constraint(Operator::And)
            } else {
                parser.nested(Self::primary)
            }
        };
        let mut left = operand(self)?;
        while self.eat(operator.spelling()) {
            let right = operand(self)?;
            left = self.build(start, Kind::Binary(operator), &[left, right])?;
        }
        Ok(left)
    }

    /// requires-expression: `requires` (`(` parameters `)`)? `{` requirement* `}`
    pub(super) fn requires_expression(&mut self) -> Result<Term> {
        let start = self.input.at;
        self.advance();
        self.scoped(|parser| {
            let has_parameters = parser.is("(");
            let types =
                if has_parameters { parser.parameter_list(None)?.types } else { Vec::new() };
            let mut parts = vec![parser.sema.terms.list(&types)];
            parser.enclosed("{", "}", |parser| {
                while !parser.is("}") {
                    parts.push(parser.requirement()?);
                    parser.expect(";")?;
                }
                Ok(())
            })?;
            parser.build(start, Kind::Requires { has_parameters }, &parts)
        })
    }

    /// requirement: `typename` type | `requires` expression | `{` expression `}` `noexcept`? (`->` type-constraint)? | expression
    fn requirement(&mut self) -> Result<Term> {
        let (kind, parts) = match self.text() {
            "typename" => (Kind::TypeRequirement, vec![self.type_id()?]),
            "requires" => {
                self.advance();
                (Kind::NestedRequirement, vec![self.unevaluated()?])
            }
            "{" => {
                let mut parts = vec![self.enclosed("{", "}", Self::unevaluated)?];
                let noexcept = self.eat("noexcept");
                if self.eat("->") {
                    let concept = self.name()?;
                    if !self.names_concept(&concept) {
                        return self.undeclared(&concept);
                    }
                    parts.push(self.type_constraint(&concept));
                }
                (Kind::ExpressionRequirement { noexcept }, parts)
            }
            _ => (Kind::ExpressionRequirement { noexcept: false }, vec![self.unevaluated()?]),
        };
        Ok(self.sema.terms.intern(kind, &parts))
    }
}
