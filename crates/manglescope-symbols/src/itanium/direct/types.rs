use std::sync::LazyLock;

use super::text::Word;
use super::*;
use crate::model::{Builtin, PointerKind};

/// By letter, the spelling of a built-in type.
static ONE_LETTER_BUILTINS: LazyLock<[Option<Word>; 26]> = LazyLock::new(|| {
    std::array::from_fn(|letter| {
        codes::builtin(&[b'a' + letter as u8]).map(|builtin| Word::new(builtin.spelling()))
    })
});

impl Reader<'_> {
    // <type> ::= <builtin-type> | <name> | <substitution> [<template-args>] | (P | R | O) <type> | <qualified-type> | <other-type>
    pub fn ty(&mut self) -> Option<Shape> {
        let start = self.mark();
        let shape = match self.rest() {
            [b'N' | b'Z' | b'1'..=b'9', ..] | [b'S', b't', ..] => {
                self.name(&mut Name::default())?;
                Shape::of(Kind::Name)
            }
            [b'S', ..] => {
                let shape = self.substitution()?;
                let takes_arguments = shape.form == Form::Parameter && self.peek() == b'I';
                if shape.kind != Kind::Template && !takes_arguments {
                    return Some(shape);
                }
                self.specialization(shape)?
            }
            [b'P', ..] => self.pointer_type(start, PointerKind::Pointer)?,
            [b'R', ..] => self.pointer_type(start, PointerKind::LvalueReference)?,
            [b'O', ..] => self.pointer_type(start, PointerKind::RvalueReference)?,
            [b'K', next, ..] if !matches!(next, b'F' | b'D') => {
                self.at += 1;
                self.qualified_type(start, " const")?
            }
            [letter @ (b'a'..=b't' | b'v'..=b'z'), ..] => {
                let word = ONE_LETTER_BUILTINS[usize::from(letter - b'a')].as_ref()?;
                self.at += 1;
                return self.text.push_word(word).map(|()| Shape::of(Kind::OtherType));
            }
            [b'D', next, ..] if !matches!(next, b'p' | b't' | b'T' | b'o') => {
                return self.builtin_type();
            }
            _ => self.other_type(start)?,
        };
        self.enter_type(shape, start);
        Some(shape)
    }

    // <other-type> ::= <template-param> [<template-args>] | Dp <type> | <decltype> | <array-type> | <function-type> | …
    #[inline(never)]
    fn other_type(&mut self, start: Mark) -> Option<Shape> {
        match self.rest() {
            [b'T', ..] => {
                let shape = self.template_parameter()?;
                if self.peek() != b'I' {
                    return Some(shape);
                }
                self.enter_prefix(Shape { kind: Kind::Template, right: 0, ..shape }, start);
                self.specialization(shape)
            }
            [b'D', b'p', ..] => {
                self.at += 2;
                self.expand(|this| this.ty().map(drop))?;
                Some(Shape::of(Kind::OtherType))
            }
            [b'D', b't' | b'T', ..] => {
                self.at += 2;
                self.bracketed(["decltype(", ")"], Self::expression)?;
                self.expect("E")?;
                Some(Shape { form: Form::Computed, ..Shape::of(Kind::Name) })
            }
            [b'F', ..] | [b'K', b'F', ..] | [b'D', b'o', ..] | [b'K', b'D', b'o', ..] => {
                self.function_type()
            }
            [b'V' | b'K', ..] => {
                let words = match (self.skip("V"), self.skip("K")) {
                    (true, true) => " const volatile",
                    (true, false) => " volatile",
                    (false, _) => " const",
                };
                // There, the qualifiers would be the function's own.
                require(!matches!(self.rest(), [b'F', ..] | [b'D', b'o', ..]))?;
                self.qualified_type(start, words)
            }
            [b'A', ..] => self.array_type(),
            [b'M', ..] => self.pointer_to_member_type(start),
            [b'u', ..] => self.vendor_type(),
            _ => None,
        }
    }

    /// The arguments of a `template` that was just printed.
    #[inline(always)]
    fn specialization(&mut self, template: Shape) -> Option<Shape> {
        self.template_arguments()?;
        let form = if template.form == Form::Parameter { Form::Computed } else { Form::Other };
        Some(Shape { form, ..Shape::of(Kind::Name) })
    }

    #[inline(always)]
    pub fn builtin(&mut self) -> Option<Builtin> {
        let builtin = codes::builtin(self.rest())?;
        self.at += codes::builtin_code(builtin).len();
        if matches!(builtin, Builtin::Auto | Builtin::DecltypeAuto) {
            self.evidence.forks |= Dialect::AUTO_ENTERED;
        }
        Some(builtin)
    }

    #[inline(never)]
    fn builtin_type(&mut self) -> Option<Shape> {
        let builtin = self.builtin()?;
        self.push(builtin.spelling())?;
        Some(Shape::of(Kind::OtherType))
    }

    // <vendor-type> ::= u <source-name> I <template-arg>+ E
    /// A built-in trait, such as `__decay(T)`.
    fn vendor_type(&mut self) -> Option<Shape> {
        self.at += 1;
        require(!codes::is_fundamental_vendor_type(&self.input[self.short_name()?]))?;
        self.source_name()?;
        require(self.skip("I") && !self.at_list_end())?;
        self.vendor_arguments()?;
        Some(Shape::of(Kind::Name))
    }

    // <qualified-type> ::= [V] [K] <type>
    /// Begins after the qualifiers.
    #[inline(always)]
    fn qualified_type(&mut self, start: Mark, words: &str) -> Option<Shape> {
        let inner = self.ty()?;
        self.evidence.has_odd_type |= matches!(inner.form, Form::Reference | Form::Qualified);
        let qualified = Shape { kind: Kind::OtherType, form: Form::Qualified, ..inner };
        if inner.right == 0 {
            return self.push(words).map(|()| qualified);
        }
        self.insert(start, self.text.len() - usize::from(inner.right), &[words.as_bytes()])?;
        Some(match inner.kind {
            kind @ (Kind::Array | Kind::Function) => Shape { kind, ..qualified },
            _ => qualified,
        })
    }

    // <pointer-type> ::= P <type> | R <type> | O <type>
    #[inline(always)]
    fn pointer_type(&mut self, start: Mark, pointer: PointerKind) -> Option<Shape> {
        self.at += 1;
        let inner = self.ty()?;
        self.evidence.has_odd_type |= inner.form == Form::Reference;
        let (kind, form) = match pointer {
            PointerKind::Pointer => (Kind::OtherType, Form::Other),
            PointerKind::LvalueReference => (Kind::LvalueReference, Form::Reference),
            PointerKind::RvalueReference => (Kind::RvalueReference, Form::Reference),
        };
        let mut shape = Shape { kind, form, right: inner.right };
        // A reference to a reference is one reference, and an rvalue reference only if both are.
        match (kind, inner.kind) {
            (Kind::LvalueReference, Kind::RvalueReference) => {
                require(inner.right == 0)?;
                self.erase(start, self.text.len() - 1);
            }
            (_, Kind::LvalueReference | Kind::RvalueReference) if form == Form::Reference => {
                shape.kind = inner.kind
            }
            _ if inner.right == 0 => self.push(pointer.spelling())?,
            _ => {
                let [open, close]: [&[u8]; 2] = match inner.kind {
                    Kind::Array => [b" (", b")"],
                    Kind::Function => [b"(", b")"],
                    _ => [b"", b""],
                };
                let place = self.text.len() - usize::from(inner.right);
                self.insert(start, place, &[open, pointer.spelling().as_bytes(), close])?;
                shape.right += close.len() as u16;
            }
        }
        Some(shape)
    }

    // <pointer-to-member-type> ::= M <type> <type>
    fn pointer_to_member_type(&mut self, start: Mark) -> Option<Shape> {
        self.at += 1;
        self.ty()?;
        let class_end = self.text.len();
        let member = self.ty()?;
        let left_end = self.text.len() - usize::from(member.right);
        let [open, close]: [&[u8]; 2] = match member.kind {
            Kind::Array | Kind::Function => [b"(", b")"],
            _ => [b" ", b""],
        };
        self.insert(start, left_end, &[open])?;
        self.move_back(start, class_end..left_end + open.len(), start.text)?;
        self.insert(start, left_end + open.len(), &[b"::*", close])?;
        Some(Shape { right: member.right + close.len() as u16, ..Shape::of(Kind::OtherType) })
    }

    // <array-type> ::= A [<number> | <template-param>] _ <type>
    fn array_type(&mut self) -> Option<Shape> {
        self.at += 1;
        let (bound, digits) = (self.at, self.digits());
        let is_parameter = digits.is_empty() && self.skip("T");
        if is_parameter {
            self.ordinal(10)?;
        }
        self.expect("_")?;
        // The printer puts no space after a `]`, which an ABI tag ends in too.
        require(self.ty()?.right == 0 && !self.text.ends_with(b']'))?;
        let left_end = self.text.len();
        self.push(" [")?;
        self.text.push(digits)?;
        if is_parameter {
            self.revisit(bound, Self::template_parameter)?;
        }
        self.push("]")?;
        Some(self.declarator(Kind::Array, left_end))
    }

    // <function-type> ::= [K] [Do] F <type> <bare-function-type> E
    fn function_type(&mut self) -> Option<Shape> {
        let (is_const, is_noexcept) = (self.skip("K"), self.skip("Do"));
        self.expect("F")?;
        self.result()?;
        let left_end = self.text.len();
        self.parameters()?;
        self.expect("E")?;
        self.push(if is_const { " const" } else { "" })?;
        self.push(if is_noexcept { " noexcept" } else { "" })?;
        Some(self.declarator(Kind::Function, left_end))
    }

    fn declarator(&self, kind: Kind, left_end: usize) -> Shape {
        Shape { kind, form: Form::ArrayOrFunction, right: (self.text.len() - left_end) as u16 }
    }

    /// A function's result, and the space after it.
    pub fn result(&mut self) -> Option<()> {
        require(self.ty()?.right == 0)?;
        self.push(" ")
    }

    // <bare-function-type> ::= v | <type>+ | <type>* z
    pub fn parameters(&mut self) -> Option<()> {
        if self.skip("v") {
            require(self.at_list_end())?;
            return self.push("()");
        }
        require(!self.at_list_end())?;
        self.push("(")?;
        self.list(|this| {
            if this.skip("z") {
                require(this.at_list_end())?;
                return this.push("...");
            }
            let form = this.ty()?.form;
            this.evidence.has_odd_type |= matches!(form, Form::Qualified | Form::ArrayOrFunction);
            Some(())
        })?;
        self.push(")")
    }
}
