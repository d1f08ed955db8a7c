//! Literals.

use manglescope_symbols::model::{Builtin, Qualifiers};

use super::Parser;
use crate::failure::Result;
use crate::sema::Wanted;
use crate::term::{Kind, Name, Term};
use crate::text::{Class, Number, characters, number};

impl Parser<'_> {
    pub(super) fn number_literal(&mut self, text: &str) -> Result<Term> {
        self.sema.here = self.span();
        match number(text) {
            Some(Number::Integer { value, decimal, suffix }) => {
                let (unsigned, size) = (suffix.contains('u'), suffix.replace('u', ""));
                let ty = match &*size {
                    "" | "l" | "ll" => self.sema.literal_type(value, size.len(), unsigned, decimal),
                    "i64" => self.sema.literal_type(value, 2, unsigned, decimal),
                    "z" if unsigned => self.sema.options.target.size_type(),
                    "z" => self.sema.options.target.difference_type(),
                    _ => return self.sema.unsupported(format!("the literal `{text}`")),
                };
                Ok(self.sema.terms.integer(value as i128, ty))
            }
            Some(Number::Floating { value, suffix }) => {
                let known =
                    [("", Builtin::Double), ("f", Builtin::Float), ("l", Builtin::LongDouble)];
                let Some(&(_, ty)) = known.iter().find(|(known, _)| *known == suffix) else {
                    return self.sema.unsupported(format!("the literal `{text}`"));
                };
                let ty = self.sema.terms.builtin(ty);
                Ok(self.sema.terms.intern(self.sema.rounded(value, ty), &[ty]))
            }
            None => self.sema.unsupported(format!("the literal `{text}`")),
        }
    }

    /// A call of `operator""_suffix`, with the number or with its characters as template arguments.
    pub(super) fn user_literal(&mut self, (digits, suffix): (&str, &str)) -> Result<Term> {
        self.sema.here = self.span();
        let name = Name::Literal(self.sema.terms.atom(suffix));
        let found = self.lookup_unqualified(name, Wanted::Anything)?;
        let mut callee = self.sema.terms.intern(Kind::Overloads(name), &found);
        let mut arguments = Vec::new();
        match (&found[..], number(digits)) {
            (&[only], _) if self.sema.is_template_name(only) => {
                let characters: Vec<_> = digits
                    .bytes()
                    .map(|digit| self.sema.terms.integer(digit.into(), Builtin::Char))
                    .collect();
                callee = self.sema.specialize(callee, &characters)?;
            }
            ([_, ..], Some(Number::Integer { value, .. })) => {
                arguments.push(self.sema.terms.integer(value as i128, Builtin::UnsignedLongLong))
            }
            _ => return self.sema.unsupported(format!("the literal `{digits}{suffix}`")),
        }
        let segment = self.sema.terms.intern(Kind::Segment(name), &[]);
        let parts = [
            self.sema.terms.intern(Kind::Spelled { global: false }, &[callee, segment]),
            self.sema.terms.list(&arguments),
        ];
        let call = self.sema.terms.intern(Kind::Call { parenthesized: false }, &parts);
        self.input.uses.push(call);
        Ok(call)
    }

    pub(super) fn character_literal(&mut self, text: &str) -> Result<Term> {
        match characters(text) {
            Some((prefix, units)) if units.len() == 1 => {
                let ty = character_type(prefix);
                Ok(self.sema.terms.integer(self.sema.builtin_width(ty).wrap(units[0].into()), ty))
            }
            Some(("", units)) => Ok(self.sema.terms.integer(
                (units.iter().fold(0, |all, unit| all << 8 | unit) as i32).into(),
                Builtin::Int,
            )),
            _ => self.expected("one character"),
        }
    }

    pub(super) fn string_literal(&mut self) -> Result<Term> {
        let (mut element, mut units) = (Builtin::Char, Vec::new());
        while self.peek().class == Class::String {
            let Some((prefix, more)) = characters(self.text()) else {
                return self.expected("a string with valid escapes");
            };
            element = if prefix.is_empty() { element } else { character_type(prefix) };
            units.extend(more);
            self.advance();
        }
        let surrogates = if self.sema.options.target.size_of(element) == 2 {
            units.iter().filter(|&&unit| unit > 0xffff).count()
        } else {
            0
        };
        let (element, length) = (
            self.sema.terms.builtin(element),
            self.sema.size_value((units.len() + surrogates + 1) as i128),
        );
        let element = self.sema.qualify(element, Qualifiers::CONST);
        let ty = self.sema.array(element, Some(length))?;
        let characters: Vec<_> = units
            .into_iter()
            .map(|unit| self.sema.terms.integer(unit.into(), Builtin::UnsignedInt))
            .collect();
        let mut parts = vec![ty];
        parts.extend((surrogates == 0).then(|| self.sema.terms.intern(Kind::Braced, &characters)));
        Ok(self.sema.terms.intern(Kind::String, &parts))
    }
}

fn character_type(prefix: &str) -> Builtin {
    match prefix {
        "L" => Builtin::WChar,
        "u8" => Builtin::Char8,
        "u" => Builtin::Char16,
        "U" => Builtin::Char32,
        _ => Builtin::Char,
    }
}
