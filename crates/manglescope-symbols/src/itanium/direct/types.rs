use super::*;
use crate::model::Builtin;

impl Reader<'_> {
    // <type> ::= <builtin-type> | <name> | (P | R | O | K) <type> | <function-type> | [R] <array-type> | <reference> [<template-args>] | Dp <type>
    pub fn ty(&mut self) -> Option<Kind> {
        let (start, spelled) = (self.here(), self.at);
        let kind = match *self.rest() {
            [b'N' | b'Z' | b'1'..=b'9', ..] | [b'S', b't', ..] => {
                self.name(None)?;
                Kind::Name
            }
            [b'S' | b'T', ..] => match self.reference()? {
                Kind::Template => {
                    self.template_arguments(None)?;
                    Kind::Name
                }
                kind => return Some(kind),
            },
            [b'F', ..] => self.function_type(" ")?,
            [b'P', b'F', ..] => {
                self.at += 1;
                self.function_type(" (*)")?;
                self.enter_type(Kind::Scattered, start, spelled + 1);
                Kind::Item
            }
            [b'A', ..] => self.array_type(" [")?,
            [b'R', b'A', ..] => {
                self.at += 1;
                self.array_type(" (&) [")?;
                self.enter_type(Kind::Scattered, start, spelled + 1);
                Kind::ArrayReference
            }
            [b'P', ..] => self.suffixed("*")?,
            [b'K', ..] => self.suffixed(" const")?,
            [letter @ (b'R' | b'O'), next, ..] => self.reference_type(letter == b'R', next)?,
            [b'D', b'p', ..] => self.pack_expansion()?,
            _ => {
                let builtin = self.builtin()?;
                self.out.push(builtin.spelling());
                return Some(Kind::Plain);
            }
        };
        Some(self.enter_type(kind, start, spelled))
    }

    #[inline]
    fn builtin(&mut self) -> Option<Builtin> {
        let builtin = codes::builtin(self.rest())?;
        self.at += codes::builtin_code(builtin).len();
        // Apple's Clang gives these an entry, and only the decoder weighs the two numberings.
        let is_deduced = matches!(builtin, Builtin::Auto | Builtin::DecltypeAuto);
        (!is_deduced || !codes::may_be_from_apple(self.input)).then_some(builtin)
    }

    /// A type that more text can follow.
    #[inline]
    pub fn operand(&mut self) -> Option<Kind> {
        self.ty().filter(|kind| !matches!(kind, Kind::Item | Kind::ArrayReference))
    }

    #[inline(always)]
    fn suffixed(&mut self, suffix: &str) -> Option<Kind> {
        self.at += 1;
        self.operand()?;
        self.out.push(suffix);
        Some(Kind::Plain)
    }

    /// A reference to a reference is one reference, and an rvalue reference only if both are.
    #[inline]
    fn reference_type(&mut self, is_lvalue: bool, next: u8) -> Option<Kind> {
        self.at += 1;
        match (self.ty()?, is_lvalue) {
            (Kind::Item, _) => return None,
            (kind @ (Kind::LvalueReference | Kind::ArrayReference), _) => return Some(kind),
            (Kind::RvalueReference, false) => {}
            // Only a copy can be shortened, since no entry lies in it.
            (Kind::RvalueReference, true) => {
                matches!(next, b'S' | b'T').then(|| self.out.retract("&"))?
            }
            (_, true) => self.out.push("&"),
            (_, false) => self.out.push("&&"),
        }
        Some(if is_lvalue { Kind::LvalueReference } else { Kind::RvalueReference })
    }

    // <array-type> ::= A <number> _ <type>
    #[inline(never)]
    fn array_type(&mut self, declarator: &str) -> Option<Kind> {
        self.at += 1;
        let length = self.digits();
        (!length.is_empty() && self.skip(b'_')).then_some(())?;
        self.operand()?;
        // The printer puts no space after a `]`, which an ABI tag ends in too.
        (self.out.last() != Some(b']')).then(|| self.out.push(declarator))?;
        self.out.push_text(self.arena, length);
        self.out.push("]");
        Some(Kind::Item)
    }

    // <function-type> ::= F <type> <bare-function-type> E
    #[inline(never)]
    fn function_type(&mut self, declarator: &str) -> Option<Kind> {
        self.at += 1;
        self.operand()?;
        self.out.push(declarator);
        self.parameters()?;
        self.expect(b'E').map(|()| Kind::Item)
    }

    /// Reads the pattern once for each element of its packs.
    #[inline(never)]
    fn pack_expansion(&mut self) -> Option<Kind> {
        self.expansion.is_none().then_some(())?;
        let (pattern, start, entries) = (self.at + 2, self.here(), self.entries());
        let mut count = None;
        for index in 0.. {
            (self.at, self.expansion) = (pattern, Some((index, count)));
            self.tables.substitutions.truncate(entries);
            self.ty()?;
            count = self.expansion.take()?.1;
            if index + 1 >= count? {
                break;
            }
            self.out.push(", ");
        }
        if count == Some(0) {
            self.out.text.truncate(start);
        }
        for entry in &mut self.tables.substitutions[entries..] {
            if entry.kind != Kind::Parameter {
                entry.kind = Kind::Scattered;
            }
        }
        Some(Kind::Item)
    }

    // <template-args> ::= I <template-arg>+ E
    /// Those of a function are kept for its `T_`, from `place` in [`Tables::arguments`].
    pub fn template_arguments(&mut self, place: Option<usize>) -> Option<()> {
        self.expect(b'I')?;
        self.out.push("<");
        if let Some(place) = place {
            self.tables.arguments.truncate(place);
        }
        let kept = place.is_some();
        self.list(|this| {
            let argument = if this.peek() == b'J' { this.pack(kept)? } else { this.argument()? };
            if kept {
                this.tables.arguments.push(argument);
            }
            Some(())
        })?;
        self.out.push(">");
        self.expect(b'E')
    }

    // <template-arg> ::= <type> | <expr-primary> | <expression-argument>
    #[inline]
    fn argument(&mut self) -> Option<Piece> {
        let start = self.here();
        let kind = match self.peek() {
            b'L' => self.literal()?,
            b'X' => self.expression_argument()?,
            _ => self.ty()?,
        };
        Some(self.piece(kind, start))
    }

    // <argument-pack> ::= J <template-arg>* E
    #[inline(never)]
    fn pack(&mut self, kept: bool) -> Option<Piece> {
        self.at += 1;
        let start = self.tables.elements.len() as u32;
        self.list(|this| {
            let element = this.argument()?;
            if kept {
                this.tables.elements.push(element);
            }
            Some(())
        })?;
        self.expect(b'E')?;
        let end = self.tables.elements.len() as u32;
        Some(Piece { kind: Kind::Pack, owner: 0, spelled: 0, start, end })
    }

    // <expr-primary> ::= L <type> [n] <number> E
    #[inline(never)]
    fn literal(&mut self) -> Option<Kind> {
        self.at += 1;
        if let [b'b', digit @ (b'0' | b'1'), b'E', ..] = self.rest() {
            self.at += 3;
            self.out.push(if *digit == b'1' { "true" } else { "false" });
            return Some(Kind::Item);
        }
        let suffix = if matches!(self.peek(), b'N' | b'S' | b'1'..=b'9') {
            self.out.push("(");
            (self.ty()? == Kind::Name).then(|| self.out.push(")"))?;
            ""
        } else {
            print::integer_suffix(self.builtin()?)?
        };
        if self.skip(b'n') {
            self.out.push("-");
        }
        let digits = self.digits();
        (!digits.is_empty() && self.skip(b'E')).then_some(())?;
        self.out.push_text(self.arena, digits);
        self.out.push(suffix);
        Some(Kind::Item)
    }
}
