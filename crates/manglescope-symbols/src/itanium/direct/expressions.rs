//! The few expressions that `enable_if` and its like are mostly given. None needs parentheses.

use super::*;

impl Reader<'_> {
    // <expression-argument> ::= X (<template-param> | ad L_Z <inner-encoding> | <condition>) E
    #[inline(never)]
    pub fn expression_argument(&mut self) -> Option<Kind> {
        self.at += 1;
        match self.rest() {
            [b'T', ..] => self.parameter_value()?,
            [b'a', b'd', b'L', b'_', b'Z', ..] => {
                self.at += 5;
                self.out.push("&");
                let outer = (self.binding, self.expansion.take());
                self.inner_encoding()?;
                (self.binding, self.expansion) = outer;
            }
            _ => self.condition()?,
        }
        self.expect(b'E').map(|()| Kind::Item)
    }

    /// In an expression, a `T_` takes no entry.
    fn parameter_value(&mut self) -> Option<()> {
        self.reference()?;
        self.tables.substitutions.pop().map(drop)
    }

    // <condition> ::= aa* <test>+ | oo* <test>+
    fn condition(&mut self) -> Option<()> {
        let (code, operator) = if self.peek() == b'a' { (b"aa", " && ") } else { (b"oo", " || ") };
        let operators = self.rest().chunks(2).take_while(|pair| pair == code).count();
        self.at += 2 * operators;
        self.test()?;
        for _ in 0..operators {
            self.out.push(operator);
            self.test()?;
        }
        Some(())
    }

    // <test> ::= [nt] (<template-param> | sr (<simple-id>+ E | <type>) <simple-id>)
    fn test(&mut self) -> Option<()> {
        if self.rest().starts_with(b"nt") {
            self.at += 2;
            self.out.push("!");
        }
        if self.peek() == b'T' {
            let start = self.here();
            self.parameter_value()?;
            return matches!(&self.out.text[start..], "true" | "false").then_some(());
        }
        (self.skip(b's') && self.skip(b'r')).then_some(())?;
        // After an `N`, only the decoder can tell Clang's form from GCC's.
        if matches!(self.peek(), b'S' | b'T') {
            (self.ty()? == Kind::Name).then(|| self.out.push("::"))?;
        } else {
            loop {
                self.simple_id()?;
                self.out.push("::");
                if self.skip(b'E') {
                    break;
                }
            }
        }
        self.simple_id()
    }

    // <simple-id> ::= <source-name> [<template-args>]
    fn simple_id(&mut self) -> Option<()> {
        self.peek().is_ascii_digit().then_some(())?;
        self.unqualified_name()?;
        if self.peek() == b'I' { self.template_arguments(None) } else { Some(()) }
    }
}
