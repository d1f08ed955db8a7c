//! The expressions that constraints, `enable_if` and `decltype` mostly hold.

use super::*;
use crate::itanium::shape;
use crate::model::{CastKind, Keyword, Operator};

impl Reader<'_> {
    // <expression> ::= <expr-primary> | <template-param> | <function-param> | <unresolved-name> | <operation> | …
    pub fn expression(&mut self) -> Option<Precedence> {
        match self.rest() {
            [b'L', ..] => self.literal()?,
            [b'T', ..] => {
                if let Kind::Value(precedence) = self.template_parameter()?.kind {
                    return Some(precedence);
                }
            }
            [b'1'..=b'9', ..] => self.simple_id()?,
            [b's', b'r', ..] => self.unresolved_name()?,
            [b'f', b'p', ..] | [b'f', b'L', b'0'..=b'9', b'p', ..] => self.function_parameter()?,
            [b'f', b'r', ..] => self.right_fold()?,
            [b's', b'p', ..] => {
                self.at += 2;
                self.expansion()?;
            }
            [b't', b'l', ..] => {
                self.at += 2;
                // An array of `char` is printed as a string.
                require(self.ty()?.kind != Kind::Array)?;
                self.expressions(["{", "}"])?;
            }
            [b'r', b'q' | b'Q', ..] => self.requires_expression()?,
            [b'u', ..] => {
                self.at += 1;
                self.source_name()?;
                self.vendor_arguments()?;
                return Some(Precedence::Postfix);
            }
            code if let Some(operator) = codes::operator(code) => return self.operation(operator),
            code if let Some(kind) = codes::cast(code) => return self.cast(kind),
            code => return self.keyword(codes::keyword(code)?),
        }
        Some(Precedence::Primary)
    }

    fn expansion(&mut self) -> Option<()> {
        self.expand(|this| this.expression().map(drop))
    }

    /// Puts what was printed since `start` between brackets.
    fn enclose(&mut self, start: Mark, [open, close]: [&str; 2]) -> Option<()> {
        self.insert(start, start.text, &[open.as_bytes()])?;
        self.push(close)
    }

    /// An expression, in parentheses unless its precedence `fits`.
    fn operand(&mut self, fits: impl Fn(Precedence) -> bool) -> Option<()> {
        let start = self.mark();
        if fits(self.expression()?) { Some(()) } else { self.enclose(start, ["(", ")"]) }
    }

    fn assignment_expression(&mut self) -> Option<()> {
        self.operand(|own| own <= Precedence::Assignment)
    }

    /// A list, and its `E`.
    fn expressions(&mut self, brackets: [&str; 2]) -> Option<()> {
        self.bracketed(brackets, |this| this.list(Self::assignment_expression))?;
        self.expect("E")
    }

    // <operation> ::= <operator-name> <expression>+ | cl <expression>+ E
    fn operation(&mut self, operator: Operator) -> Option<Precedence> {
        use Operator::*;
        self.at += 2;
        match operator {
            Call => {
                self.operand(|own| own <= Precedence::Postfix)?;
                self.expressions(["(", ")"]).map(|()| Precedence::Postfix)
            }
            Plus | Negate | AddressOf | Dereference | Complement | Not => {
                self.push(operator.spelling())?;
                self.operand(|own| own < Precedence::Unary).map(|()| Precedence::Unary)
            }
            Conditional => {
                self.operand(|own| own <= Precedence::Or)?;
                self.bracketed([" ? ", " : "], Self::expression)?;
                self.assignment_expression().map(|()| Precedence::Conditional)
            }
            // Whether these need parentheses depends on the brackets around each copy of them.
            Greater | ShiftRight if self.binding.meaning != Meaning::Hidden => None,
            New | NewArray | Delete | DeleteArray | CoAwait | Increment | Decrement | Subscript => {
                None
            }
            _ if operator.is_assignment() => None,
            _ => {
                let precedence = Precedence::of_binary(operator);
                let [before, after] = print::spaces_around(operator);
                self.operand(|own| own <= precedence)?;
                self.bracketed([before, after], |this| this.push(operator.spelling()))?;
                self.operand(|own| own < precedence)?;
                Some(Precedence::of_binary_operand(operator))
            }
        }
    }

    // <cast> ::= (cv | sc | dc | cc | rc) <type> <expression> | cv <type> _ <expression>* E
    fn cast(&mut self, kind: CastKind) -> Option<Precedence> {
        self.at += 2;
        if kind != CastKind::Plain {
            self.push(print::cast_word(kind))?;
            self.bracketed(["<", ">"], Self::ty)?;
            return self.bracketed(["(", ")"], Self::expression).map(|()| Precedence::Postfix);
        }
        self.bracketed(["(", ")"], Self::ty)?;
        if self.skip("_") {
            self.expressions(["(", ")"])?;
        } else {
            self.bracketed(["(", ")"], Self::assignment_expression)?;
        }
        Some(Precedence::Cast)
    }

    // <keyword-expression> ::= (st | at | ti) <type> | (sz | az | te | nx) <expression> | sZ <template-param>
    fn keyword(&mut self, keyword: Keyword) -> Option<Precedence> {
        self.at += 2;
        match keyword {
            Keyword::SizeofPack if self.peek() == b'T' => {
                self.bracketed(["sizeof...(", ")"], Self::expansion)?
            }
            Keyword::Throw => return None,
            _ => {
                self.push(print::keyword_word(keyword))?;
                if shape::takes_type(keyword) {
                    self.bracketed(["(", ")"], Self::ty)?;
                } else {
                    self.bracketed(["(", ")"], Self::expression)?;
                }
            }
        }
        Some(Precedence::of_keyword(keyword))
    }

    // <right-fold> ::= fr <operator-name> <expression>
    fn right_fold(&mut self) -> Option<()> {
        let operator = codes::operator(&self.rest()[2..])?;
        self.at += 4;
        self.bracketed(["((", ") "], Self::expansion)?;
        self.push(operator.spelling())?;
        self.push(" ...)")
    }

    // <function-param> ::= (fp | fL <digit> p) [K] [<number>] _ | fpT
    fn function_parameter(&mut self) -> Option<()> {
        if self.skip("fpT") {
            return self.push("this");
        }
        self.at += if self.rest()[1] == b'p' { 2 } else { 4 };
        self.skip("K");
        self.push("fp")?;
        let ordinal = self.ordinal_digits()?;
        self.text.push(ordinal)
    }

    // <requires-expression> ::= (rq | rQ <bare-function-type> _) <requirement>+ E
    fn requires_expression(&mut self) -> Option<()> {
        let has_parameters = self.rest()[1] == b'Q';
        self.at += 2;
        self.push("requires ")?;
        if has_parameters {
            self.parameters()?;
            self.expect("_")?;
            self.push(" ")?;
        }
        self.push("{")?;
        while !self.skip("E") {
            self.bracketed([" ", ";"], Self::requirement)?;
        }
        self.push(" }")
    }

    // <requirement> ::= X <expression> [R <concept>] | T <type>
    fn requirement(&mut self) -> Option<()> {
        if self.skip("T") {
            self.push("typename ")?;
            return self.ty().map(drop);
        }
        self.expect("X")?;
        let start = self.mark();
        self.expression()?;
        if self.skip("R") {
            self.enclose(start, ["{", "} -> "])?;
            self.concept()?;
        }
        Some(())
    }

    // <unresolved-name> ::= sr (<type> | [N <type>] <simple-id>+ E) <simple-id>
    fn unresolved_name(&mut self) -> Option<()> {
        self.at += 2;
        let is_dependent = |form| matches!(form, Form::Parameter | Form::Computed);
        // An `N` is Clang's before a template parameter or a `decltype`, and otherwise GCC's.
        let type_then_names = match self.rest() {
            [b'N', b'T' | b'D' | b'N', ..] => true,
            [b'N', b'S', b'a'..=b'z', ..] => false,
            [b'N', b'S', ..] => {
                let entry = self.revisit(self.at + 1, Self::entry)?;
                is_dependent(self.substitutions.get(entry)?.shape.form)
            }
            _ => false,
        };
        let has_names = type_then_names || self.peek().is_ascii_digit();
        self.at += usize::from(type_then_names);
        if type_then_names || !has_names {
            let form = self.ty()?.form;
            self.push("::")?;
            self.evidence.scopes_like_clang |= has_names;
            self.evidence.scopes_like_gcc |= !has_names && !is_dependent(form);
        }
        if has_names {
            self.evidence.forks |= Dialect::SCOPE_IS_TYPE;
            loop {
                self.simple_id()?;
                self.push("::")?;
                if self.skip("E") {
                    break;
                }
            }
        }
        self.simple_id()
    }

    // <simple-id> ::= <source-name> [<template-args>]
    fn simple_id(&mut self) -> Option<()> {
        require(self.peek().is_ascii_digit())?;
        self.unqualified_name()?;
        if self.peek() == b'I' { self.template_arguments() } else { Some(()) }
    }
}
