//! Literals.

use manglescope_symbols::model::{Builtin, Qualifiers};

use super::Parser;
use super::name::Named;
use crate::failure::{Cause, Result};
use crate::form::Form;
use crate::sema::Wanted;
use crate::term::{Atom, Kind, Name, Term};
use crate::text::{Class, Number, characters, number};

impl Parser<'_> {
    pub(super) fn literal(&mut self) -> Result<Term> {
        let start = self.input.at;
        let token = self.peek().clone();
        let (value, suffix) = match (token.class, token.text.find('_')) {
            (Class::Number, Some(at)) => {
                self.advance();
                return self.user_number(start, token.text.split_at(at));
            }
            (Class::Number, None) => {
                return self.number_literal(&token.text).inspect(|_| self.advance());
            }
            (Class::Character, _) => (
                self.character_literal(&token.text).inspect(|_| self.advance())?,
                self.literal_suffix(),
            ),
            _ => (self.string_literal()?, self.literal_suffix()),
        };
        suffix.map_or(Ok(value), |suffix| self.user_text(start, value, suffix))
    }

    /// The `_suffix` after a string or a character.
    fn literal_suffix(&mut self) -> Option<Atom> {
        let follows = self.text().starts_with('_') && !self.peek().after_space;
        follows.then(|| self.identifier().ok()).flatten()
    }

    fn number_literal(&mut self, text: &str) -> Result<Term> {
        self.sema.here = self.span();
        match number(text) {
            Some(Number::Integer { value, decimal, suffix }) => {
                let unsigned = suffix.contains('u');
                let size = suffix.replace('u', "");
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

    /// An operator takes the number if it can, and else its digits: as a string, or as template
    /// arguments ([lex.ext]).
    fn user_number(&mut self, start: usize, (digits, suffix): (&str, &str)) -> Result<Term> {
        let suffix = self.sema.terms.atom(suffix);
        let value = match number(digits) {
            Some(Number::Integer { value, .. }) => {
                self.sema.terms.integer(value as i128, Builtin::UnsignedLongLong)
            }
            Some(Number::Floating { value, .. }) => {
                let ty = self.sema.terms.builtin(Builtin::LongDouble);
                self.sema.terms.intern(Kind::Float(value.to_bits()), &[ty])
            }
            None => {
                return Cause::Unsupported
                    .at(self.since(start), format!("the literal `{digits}` is not supported"));
            }
        };
        let lists = self.literal_parameters(suffix)?;
        if lists.iter().any(|list| *list == [self.sema.type_of_value(value)]) {
            return self.literal_call(start, suffix, None, &[value]);
        }
        if lists.iter().any(|list| matches!(list[..], [only] if self.sema.pointee(only).is_some()))
        {
            let text = self.string_of(Builtin::Char, digits.bytes().map(u32::from).collect())?;
            return self.literal_call(start, suffix, None, &[text]);
        }
        let characters = digits
            .bytes()
            .map(|digit| self.sema.terms.integer(digit.into(), Builtin::Char))
            .collect();
        self.literal_call(start, suffix, Some(characters), &[])
    }

    /// An operator takes a character, a string with its length, or a string as its template argument.
    fn user_text(&mut self, start: usize, value: Term, suffix: Atom) -> Result<Term> {
        let Form::Array { length: Some(length), .. } =
            self.sema.terms.form(self.sema.type_of_value(value))
        else {
            return self.literal_call(start, suffix, None, &[value]);
        };
        if self.literal_parameters(suffix)?.iter().all(|list| list.len() != 2) {
            return self.literal_call(start, suffix, Some(vec![value]), &[]);
        }
        let length = self.sema.integer_value(length)?;
        let length = self.sema.size_value(length - 1);
        self.literal_call(start, suffix, None, &[value, length])
    }

    /// Those of each operator for a suffix.
    fn literal_parameters(&mut self, suffix: Atom) -> Result<Vec<Vec<Term>>> {
        let found = self.lookup_unqualified(Name::Literal(suffix), Wanted::Anything)?;
        let mut lists = Vec::new();
        for operator in found {
            if let Some(function) = self.sema.function_of(operator) {
                let ty = self.sema.canonical(function.ty);
                lists.push(self.sema.parameters_of(ty));
            }
        }
        Ok(lists)
    }

    fn literal_call(
        &mut self,
        start: usize,
        suffix: Atom,
        explicit: Option<Vec<Term>>,
        arguments: &[Term],
    ) -> Result<Term> {
        let name = Name::Literal(suffix);
        let found = self.lookup_unqualified(name, Wanted::Anything)?;
        let named =
            Named { name, found, arguments: explicit, span: self.since(start), ..Named::default() };
        let meaning = self.applied(&named)?;
        let segment = self.segment(&named);
        let callee = self.sema.terms.intern(Kind::Spelled { global: false }, &[meaning, segment]);
        let arguments = self.sema.terms.list(arguments);
        self.build(start, Kind::Call { parenthesized: false }, &[callee, arguments])
    }

    fn character_literal(&mut self, text: &str) -> Result<Term> {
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

    /// Among adjacent literals, one with no prefix takes that of the others ([lex.string]).
    fn string_literal(&mut self) -> Result<Term> {
        let tokens = self.input.tokens.clone();
        let parts = tokens[self.input.at..].iter().take_while(|token| token.class == Class::String);
        let prefix = parts
            .map(|token| encoding_prefix(&token.text))
            .find(|prefix| !prefix.is_empty())
            .unwrap_or_default();
        let mut units = Vec::new();
        while self.peek().class == Class::String {
            let text = [prefix, &self.text()[encoding_prefix(self.text()).len()..]].concat();
            let Some((_, more)) = characters(&text) else {
                return self.expected("a string with valid escapes");
            };
            units.extend(more);
            self.advance();
        }
        self.string_of(character_type(prefix), units)
    }

    fn string_of(&mut self, element: Builtin, units: Vec<u32>) -> Result<Term> {
        let surrogates = if self.sema.options.target.size_of(element) == 2 {
            units.iter().filter(|&&unit| unit > 0xffff).count()
        } else {
            0
        };
        let element = self.sema.terms.builtin(element);
        let length = self.sema.size_value((units.len() + surrogates + 1) as i128);
        let element = self.sema.qualify(element, Qualifiers::CONST);
        let ty = self.sema.array(element, Some(length))?;
        let characters: Vec<_> = units
            .into_iter()
            .map(|unit| self.sema.terms.integer(unit.into(), Builtin::UnsignedInt))
            .collect();
        let mut parts = vec![ty];
        parts.extend((surrogates == 0).then(|| self.sema.terms.braced(&characters)));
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

/// `u8` for `u8R"(…)"`.
fn encoding_prefix(literal: &str) -> &str {
    &literal[..literal.find(['R', '"']).unwrap_or(0)]
}
