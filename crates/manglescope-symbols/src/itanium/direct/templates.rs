use super::*;
use crate::model::Builtin;

impl Reader<'_> {
    // <template-args> ::= I <template-arg>+ [Q <expression>] E
    pub fn template_arguments(&mut self) -> Option<()> {
        self.argument_list(|this| this.argument(false).map(drop))
    }

    /// Those of an entity are kept for its `T_`, from `first` in [`Self::arguments`].
    pub fn kept_arguments(&mut self, first: usize) -> Option<()> {
        self.arguments.truncate(first);
        self.argument_list(|this| {
            let argument = this.argument(true)?;
            this.arguments.push(argument);
            Some(())
        })
    }

    #[inline(always)]
    fn argument_list(&mut self, argument: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.expect("I")?;
        self.bracketed(["<", ">"], |this| this.list(argument))?;
        if self.skip("Q") {
            self.hidden(|this| this.constraint(Self::expression))?;
        }
        self.expect("E")
    }

    /// The operands of a compiler's own type or expression, and their `E`.
    pub fn vendor_arguments(&mut self) -> Option<()> {
        self.bracketed(["(", ")"], |this| this.list(|this| this.undeclared(false).map(drop)))?;
        self.expect("E")
    }

    // <template-arg> ::= [<template-param-decl>] <undeclared>
    #[inline(always)]
    fn argument(&mut self, is_kept: bool) -> Option<Piece> {
        if self.at_declaration() {
            self.hidden(Self::parameter_declaration)?;
        }
        self.undeclared(is_kept)
    }

    // <undeclared> ::= <element> | J <element>* E
    #[inline(always)]
    fn undeclared(&mut self, is_kept: bool) -> Option<Piece> {
        if self.peek() == b'J' { self.pack(is_kept) } else { self.element() }
    }

    // <element> ::= <type> | <expr-primary> | X <expression> E
    #[inline(always)]
    fn element(&mut self) -> Option<Piece> {
        let start = self.text.len();
        let shape = match self.peek() {
            b'L' | b'X' => Shape::of(Kind::Value(self.value()?)),
            _ => self.ty()?,
        };
        Some(Piece::new(shape, start..self.text.len()))
    }

    #[inline(never)]
    fn value(&mut self) -> Option<Precedence> {
        if !self.skip("X") {
            return self.literal().map(|()| Precedence::Primary);
        }
        // A comma would need parentheses here, and none where a `T_` repeats it.
        let precedence = self.expression()?;
        require(precedence < Precedence::Comma && self.skip("E")).map(|()| precedence)
    }

    #[inline(never)]
    fn pack(&mut self, is_kept: bool) -> Option<Piece> {
        self.at += 1;
        let start = self.elements.len();
        self.list(|this| {
            let element = this.element()?;
            if is_kept {
                this.elements.push(element);
            }
            Some(())
        })?;
        self.expect("E")?;
        Some(Piece::new(Shape::of(Kind::Pack), start..self.elements.len()))
    }

    // <expr-primary> ::= L <type> [n] <number> E | LDnE | L_Z <inner-encoding>
    pub fn literal(&mut self) -> Option<()> {
        self.at += 1;
        let words = [("b0E", "false"), ("b1E", "true"), ("DnE", "nullptr"), ("Dn0E", "nullptr")];
        for (code, word) in words {
            if self.skip(code) {
                return self.push(word);
            }
        }
        let mut suffix = "";
        match self.peek() {
            b'_' => return self.expect("_Z").and_then(|()| self.inner_encoding(false)).map(drop),
            b'N' | b'S' | b'T' | b'P' | b'1'..=b'9' => self.bracketed(["(", ")"], Self::ty)?,
            _ => match self.builtin()? {
                ty if let Some(own) = print::integer_suffix(ty) => suffix = own,
                ty if ty.is_floating() || matches!(ty, Builtin::Bool | Builtin::Nullptr) => {
                    return None;
                }
                ty => self.bracketed(["(", ")"], |this| this.push(ty.spelling()))?,
            },
        }
        if self.skip("n") {
            self.push("-")?;
        }
        let digits = self.digits();
        require(!digits.is_empty() && self.skip("E"))?;
        self.text.push(digits)?;
        self.push(suffix)
    }

    #[inline(always)]
    fn at_declaration(&self) -> bool {
        matches!(self.rest(), [b'T', b'y' | b'k' | b'n' | b't' | b'p', ..])
    }

    // <template-param-decl> ::= Ty | Tk <concept> | Tn <type> | Tt <template-param-decl>* E | Tp <template-param-decl>
    /// Only for its entries: the text is not that of a declaration.
    fn parameter_declaration(&mut self) -> Option<()> {
        require(self.at_declaration())?;
        let letter = self.rest()[1];
        self.at += 2;
        match letter {
            b'k' => self.constraint(Self::concept),
            b'n' => self.ty().map(drop),
            b'p' => self.parameter_declaration(),
            b't' => {
                while !self.skip("E") {
                    self.parameter_declaration()?;
                }
                Some(())
            }
            _ => Some(()),
        }
    }

    // <concept> ::= <name>
    pub fn concept(&mut self) -> Option<()> {
        if self.peek() != b'N' {
            self.evidence.forks |= Dialect::CONCEPT_APART;
        }
        self.name(&mut Name::default())
    }

    // <lambda-template-head> ::= ([Tp] (Ty | Tk <concept>))*
    /// Gives the number of parameters.
    pub fn lambda_template_head(&mut self) -> Option<u16> {
        let mut count = 0;
        while self.at_declaration() {
            self.push(if count == 0 { "<" } else { ", " })?;
            let is_pack = self.skip("Tp");
            if self.skip("Tk") {
                self.binding(Meaning::Itself, |this| this.constraint(Self::concept))?;
            } else {
                self.expect("Ty")?;
                self.push("typename")?;
            }
            self.push(if is_pack { " ..." } else { " " })?;
            self.invented_name(count.into())?;
            count += 1;
        }
        self.push(if count > 0 { ">" } else { "" }).map(|()| count)
    }
}
