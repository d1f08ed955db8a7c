use super::{DEPTH, Reader, TEXT_BYTES};
use crate::model::Qualifiers;
use crate::msvc::codes::{BUILTINS, CONVENTIONS, SLOTS, text_by_last_byte};

static SHORT_BUILTINS: [&str; 256] = text_by_last_byte(BUILTINS, 1);
static LONG_BUILTINS: [&str; 256] = text_by_last_byte(BUILTINS, 2);
static CONVENTION_WORDS: [&str; 256] = text_by_last_byte(CONVENTIONS, 1);

/// `const` and `volatile`, each after a space.
#[inline]
pub fn spaced(qualifiers: Qualifiers) -> &'static str {
    ["", " const", " volatile", " const volatile"][usize::from(qualifiers.bits() & 3)]
}

/// What may be done with the text of a type.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A `*` or a name can follow it.
    Plain,
    /// It has parameters, so it can only be an item of a list.
    Item,
}

impl Reader<'_> {
    /// A type, with the `qualifiers` that whatever holds it gives it.
    #[inline]
    pub fn ty(&mut self, qualifiers: Qualifiers) -> Option<Kind> {
        let word = SHORT_BUILTINS[usize::from(self.peek())];
        if !word.is_empty() {
            self.at += 1;
            self.out.push(word);
            return self.qualified(qualifiers);
        }
        (self.depth < DEPTH).then_some(())?;
        self.depth += 1;
        let kind = self.longer_type(qualifiers);
        self.depth -= 1;
        kind
    }

    fn longer_type(&mut self, qualifiers: Qualifiers) -> Option<Kind> {
        match self.take() {
            b'V' => self.out.push("class "),
            b'U' => self.out.push("struct "),
            b'T' => self.out.push("union "),
            b'W' if self.skip(b'4') => self.out.push("enum "),
            b'A' => return self.pointer("&", qualifiers),
            letter @ b'P'..=b'S' => {
                return self.pointer("*", qualifiers | Qualifiers::from_bits_retain(letter - b'P'));
            }
            b'_' => {
                let word = LONG_BUILTINS[usize::from(self.take())];
                (!word.is_empty()).then(|| self.out.push(word))?;
                return self.qualified(qualifiers);
            }
            b'$' if self.skip(b'$') => {
                return match self.take() {
                    b'Q' => self.pointer("&&", qualifiers),
                    b'A' if self.skip(b'6') => self.function_type(),
                    _ => None,
                };
            }
            _ => return None,
        }
        self.type_name()?;
        self.qualified(qualifiers)
    }

    #[inline]
    fn qualified(&mut self, qualifiers: Qualifiers) -> Option<Kind> {
        if !qualifiers.is_empty() {
            self.out.push(spaced(qualifiers));
        }
        Some(Kind::Plain)
    }

    /// A type that more text can follow.
    #[inline]
    pub fn operand(&mut self, qualifiers: Qualifiers) -> Option<()> {
        (self.ty(qualifiers)? == Kind::Plain).then_some(())
    }

    // <qualifiers> ::= A | B | C | D
    #[inline]
    pub fn qualifiers(&mut self) -> Option<Qualifiers> {
        let bits = self.take().wrapping_sub(b'A');
        (bits < 4).then(|| Qualifiers::from_bits_retain(bits))
    }

    // <pointer> ::= <pointer-letter> ([E] <qualifiers> <type> | 6 <function>)
    #[inline]
    fn pointer(&mut self, sigil: &str, own: Qualifiers) -> Option<Kind> {
        if self.skip(b'6') {
            return self.function_pointer(sigil, own);
        }
        self.skip(b'E');
        let qualifiers = self.qualifiers()?;
        self.operand(qualifiers)?;
        if self.out.last().is_some_and(|last| last.is_ascii_alphanumeric() || last == b'>') {
            self.out.push(" ");
        }
        self.out.push(sigil);
        if !own.is_empty() {
            self.out.push(&spaced(own)[1..]);
        }
        Some(Kind::Plain)
    }

    #[inline(never)]
    fn function_pointer(&mut self, sigil: &str, own: Qualifiers) -> Option<Kind> {
        let convention = self.convention()?;
        let outer = std::mem::replace(&mut self.is_in_pointers_result, true);
        self.result()?;
        self.is_in_pointers_result = outer;
        self.out.text.extend(["(", convention, " ", sigil, spaced(own).trim_start(), ")"]);
        self.parameters().map(|()| Kind::Item)
    }

    // <function-type> ::= $$A6 <function>
    #[inline(never)]
    fn function_type(&mut self) -> Option<Kind> {
        let convention = self.convention().filter(|_| !self.is_in_pointers_result)?;
        self.result()?;
        self.out.push(convention);
        self.parameters().map(|()| Kind::Item)
    }

    /// One that is a keyword, and not an attribute.
    #[inline]
    pub fn convention(&mut self) -> Option<&'static str> {
        let word = CONVENTION_WORDS[usize::from(self.take())];
        (!word.is_empty() && !word.ends_with(')')).then_some(word)
    }

    // <result> ::= @  |  [? <qualifiers>] <type>
    pub fn result(&mut self) -> Option<()> {
        if !self.skip(b'@') {
            let qualifiers = if self.skip(b'?') { self.qualifiers()? } else { Qualifiers::empty() };
            self.operand(qualifiers)?;
            self.out.push(" ");
        }
        Some(())
    }

    // <parameters> ::= (X  |  <parameter>+ @  |  <parameter>+ Z) Z
    pub fn parameters(&mut self) -> Option<()> {
        if self.skip(b'X') {
            self.out.push("(void)");
            return self.skip(b'Z').then_some(());
        }
        self.out.push("(");
        self.parameter()?;
        while !self.skip(b'@') {
            self.out.push(", ");
            if self.skip(b'Z') {
                self.out.push("...");
                break;
            }
            self.parameter()?;
        }
        self.out.push(")");
        self.skip(b'Z').then_some(())
    }

    // <parameter> ::= <digit> | <type>
    fn parameter(&mut self) -> Option<()> {
        let (spelled, start) = (self.at, self.here());
        if self.peek().is_ascii_digit() {
            let entry = self.first_parameter + usize::from(self.take() - b'0');
            self.out.text.extend_from_within(self.tables.parameters.get(entry)?.clone());
            return (self.here() < TEXT_BYTES).then_some(());
        }
        self.ty(Qualifiers::empty())?;
        if self.at > spelled + 1 && self.tables.parameters.len() < self.first_parameter + SLOTS {
            self.tables.parameters.push(start..self.out.text.len());
        }
        Some(())
    }
}
