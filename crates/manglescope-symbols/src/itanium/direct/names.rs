use super::*;
use crate::model::Operator;

impl Reader<'_> {
    // <name> ::= <nested-name> | <local-name> | [St] <unqualified-name> [<template-args>]
    /// Only a function's name has a `signature`.
    #[inline]
    pub fn name(&mut self, signature: Option<&mut Signature>) -> Option<()> {
        match self.peek() {
            b'N' => self.nested_name(signature),
            b'Z' => self.local_name(signature),
            _ => self.unscoped_name(signature),
        }
    }

    fn unscoped_name(&mut self, signature: Option<&mut Signature>) -> Option<()> {
        let start = self.here();
        if self.rest().starts_with(b"St") {
            self.at += 2;
            self.out.push("std::");
        }
        self.unqualified_name()?;
        if self.peek() == b'I' {
            self.enter(Kind::Template, start);
            self.template_arguments(signature.as_ref().and_then(|own| own.arguments))?;
            if let Some(signature) = signature {
                signature.is_template = true;
            }
        }
        Some(())
    }

    // <nested-name> ::= N [K] [R | O] <prefix> <unqualified-name> [<template-args>] E
    fn nested_name(&mut self, signature: Option<&mut Signature>) -> Option<()> {
        self.at += 1;
        let mut unused = Signature::default();
        let signature = match signature {
            Some(signature) => {
                signature.qualifiers = self.this_qualifiers();
                signature
            }
            None => &mut unused,
        };
        let (start, mut class) = (self.here(), Text::default());
        match self.rest() {
            [b'S', b't', ..] => {
                self.at += 2;
                self.out.push("std::");
                class = self.unqualified_name()?;
            }
            [b'S' | b'T', ..] => match (self.reference()?, self.peek()) {
                (Kind::Template, b'I') => {
                    self.template_arguments(signature.arguments)?;
                    signature.is_template = true;
                }
                (Kind::Name, _) => {
                    self.out.push("::");
                    class = self.unqualified_name()?;
                }
                _ => return None,
            },
            [b'0'..=b'9' | b'U', ..] => class = self.unqualified_name()?,
            _ => return None,
        }
        while !self.skip(b'E') {
            if self.peek() == b'I' && !signature.is_template {
                self.enter(Kind::Template, start);
                self.template_arguments(signature.arguments)?;
                signature.is_template = true;
                continue;
            }
            self.enter(Kind::Name, start);
            self.out.push("::");
            signature.is_template = false;
            signature.is_structor = matches!(self.peek(), b'C' | b'D');
            class = if signature.is_structor {
                self.constructor_or_destructor(class)?
            } else {
                self.unqualified_name()?
            };
        }
        Some(())
    }

    fn this_qualifiers(&mut self) -> &'static str {
        let (length, text) = match self.rest() {
            [b'K', b'R', ..] => (2, " const &"),
            [b'K', ..] => (1, " const"),
            [b'R', ..] => (1, " &"),
            [b'O', ..] => (1, " &&"),
            _ => (0, ""),
        };
        self.at += length;
        text
    }

    // <local-name> ::= Z <encoding> E <name> [_ <digit>]
    fn local_name(&mut self, signature: Option<&mut Signature>) -> Option<()> {
        self.at += 1;
        let outer = (self.binding, self.expansion.take());
        self.inner_encoding()?;
        (!self.peek().is_ascii_lowercase()).then_some(())?;
        self.out.push("::");
        self.name(signature)?;
        (self.binding, self.expansion) = outer;
        (!self.skip(b'_') || self.digits().len() == 1).then_some(())
    }

    // <unqualified-name> ::= (<source-name> | <other-name>) [<abi-tags>]
    /// Gives the name that a constructor in this scope would have, or an empty one.
    #[inline(always)]
    pub fn unqualified_name(&mut self) -> Option<Text> {
        let name = match codes::short_name(self.input, self.at) {
            Some(name) if !codes::is_anonymous(&self.input.as_bytes()[name.clone()]) => {
                self.at = name.end;
                self.out.push_text(self.arena, Text::of_input(name.clone()));
                Text::of_input(name)
            }
            _ => self.other_name()?,
        };
        if self.peek() == b'B' {
            self.abi_tags()?;
        }
        Some(name)
    }

    // <other-name> ::= L <source-name> | <anonymous-namespace> | <operator-name> | <closure-type-name>
    #[inline(never)]
    fn other_name(&mut self) -> Option<Text> {
        match self.rest() {
            [b'L', b'1'..=b'9', ..] => {
                self.at += 1;
                return self.unqualified_name();
            }
            [b'1'..=b'9', ..] => {
                self.at = codes::short_name(self.input, self.at)?.end;
                self.out.push(print::ANONYMOUS_NAMESPACE);
            }
            [b'U', b'l', ..] => self.closure_type_name()?,
            rest => {
                let operator = codes::operator(rest)
                    .filter(|operator| !matches!(operator, Operator::Dot | Operator::DotStar))?;
                self.at += 2;
                self.out.text.extend([operator.keyword(), operator.spelling()]);
            }
        }
        Some(Text::default())
    }

    // <ctor-dtor-name> ::= (C | D) <digit> [<abi-tags>]
    fn constructor_or_destructor(&mut self, class: Text) -> Option<Text> {
        match self.rest() {
            _ if class.is_empty() => return None,
            [b'C', b'1'..=b'5', ..] => {}
            [b'D', b'0'..=b'2' | b'4' | b'5', ..] => self.out.push("~"),
            _ => return None,
        }
        self.at += 2;
        self.out.push_text(self.arena, class);
        self.abi_tags().map(|()| Text::default())
    }

    // <abi-tags> ::= (B <source-name>)*
    fn abi_tags(&mut self) -> Option<()> {
        while self.skip(b'B') {
            let tag = codes::short_name(self.input, self.at)?;
            self.at = tag.end;
            self.out.push("[abi:");
            self.out.push_text(self.arena, Text::of_input(tag));
            self.out.push("]");
        }
        Some(())
    }

    // <closure-type-name> ::= Ul <type>+ E [<digit>] _
    fn closure_type_name(&mut self) -> Option<()> {
        self.at += 2;
        let own = Binding { owner: self.at as u16, ..Binding::default() };
        let (binding, entries) = (std::mem::replace(&mut self.binding, own), self.entries());
        let start = self.here();
        self.out.push("'lambda'");
        self.parameters()?;
        self.expect(b'E')?;
        let ordinal = self.digits();
        (ordinal.len() <= 1 && self.skip(b'_')).then_some(())?;
        self.binding = binding;
        if ordinal.len() == 1 {
            // The number goes before the parameters, and moves their entries along.
            let place = start + "'lambda".len();
            self.out.text.insert_str(place, &self.arena[ordinal]);
            self.shift(entries..self.entries(), 1);
        }
        Some(())
    }
}
