//! Literals, names, casts and parentheses in an expression.

use super::Parser;
use crate::cxx::failure::{Cause, Result};
use crate::cxx::sema::{Wanted, is_intrinsic, yields_type};
use crate::cxx::term::{Kind, Name, Term};
use crate::cxx::text::{Class, Number, characters, number};
use crate::model::{Builtin, CastKind, Qualifiers};

const CASTS: [(&str, CastKind); 4] = [
    ("static_cast", CastKind::Static),
    ("dynamic_cast", CastKind::Dynamic),
    ("const_cast", CastKind::Const),
    ("reinterpret_cast", CastKind::Reinterpret),
];

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Term> {
        let start = self.input.at;
        if let Some(&(_, kind)) = CASTS.iter().find(|(word, _)| self.eat_all(&[word, "<"])) {
            let ty = self.type_id()?;
            self.expect(">")?;
            let operand = self.parenthesized(Self::expression)?;
            return self.build(start, Kind::Cast(kind), &[ty, operand]);
        }
        let token = self.peek().clone();
        let literal = match (token.class, &*token.text) {
            (Class::Number, text) if let Some(at) = text.find('_') => {
                self.user_literal(text.split_at(at))?
            }
            (Class::Number, text) => self.number_literal(text)?,
            (Class::Character, text) => self.character_literal(text)?,
            (Class::String, _) => return self.string_literal(),
            (_, "true" | "false") => self.sema.terms.boolean(token.is("true")),
            (_, "nullptr") => {
                let ty = self.sema.terms.builtin(Builtin::Nullptr);
                self.sema.terms.intern(Kind::Null, &[ty])
            }
            (_, "this") if let Some(ty) = self.input.context.this => {
                self.sema.terms.intern(Kind::This, &[ty])
            }
            (_, "(") => return self.parenthesized(Self::fold_or_expression),
            (_, "[") => return self.lambda(),
            (_, "requires") => return self.requires_expression(),
            (_, "__builtin_sycl_unique_stable_name" | "__builtin_unique_stable_name") => {
                return self.stable_name();
            }
            (_, word) if is_intrinsic(word) && !yields_type(word) && self.text_ahead(1) == "(" => {
                return self.intrinsic();
            }
            _ => return self.name_or_construction(),
        };
        self.advance();
        Ok(literal)
    }

    fn number_literal(&mut self, text: &str) -> Result<Term> {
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
    fn user_literal(&mut self, (digits, suffix): (&str, &str)) -> Result<Term> {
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

    fn string_literal(&mut self) -> Result<Term> {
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

    /// fold: `...` op pack | pack op `...` | operand op `...` op operand
    fn fold_or_expression(&mut self) -> Result<Term> {
        let start = self.input.at;
        let left = (!self.is("...")).then(|| self.expression()).transpose()?;
        let mut operator = self.fold_operator();
        if let (Some(only), None) = (left, operator) {
            return Ok(only);
        }
        self.expect("...")?;
        let second = self.fold_operator();
        let right = second.map(|_| self.cast()).transpose()?;
        operator = operator.or(second);
        let from_left = right.is_some_and(|right| {
            self.sema.terms.holds(right, crate::cxx::term::Holds::UNEXPANDED_PACK)
        });
        let parts: Vec<_> =
            if from_left { [right, left] } else { [left, right] }.into_iter().flatten().collect();
        match operator {
            Some(operator) => self.build(start, Kind::Fold { operator, from_left }, &parts),
            None => self.expected("an operator"),
        }
    }

    fn fold_operator(&mut self) -> Option<crate::model::Operator> {
        let (operator, _, length) = self.binary_operator()?;
        self.input.at += length;
        Some(operator)
    }

    /// intrinsic: name `(` type-id , … `)`
    pub(super) fn intrinsic(&mut self) -> Result<Term> {
        let start = self.input.at;
        let name = self.identifier()?;
        self.expect("(")?;
        let types = self.separated(")", |parser| parser.type_id().map(|ty| parser.expanded(ty)))?;
        self.build(start, Kind::Trait(name), &types)
    }

    /// SYCL's name for a type. The 2020 form also takes an expression.
    fn stable_name(&mut self) -> Result<Term> {
        let start = self.input.at;
        self.advance();
        let mut ty = self.parenthesized(|parser| parser.type_or(Self::unevaluated))?;
        if self.sema.is_expression(ty) {
            ty =
                self.build(start, Kind::Decltype { of_name: self.sema.names_entity(ty) }, &[ty])?;
        }
        let span = self.since(start);
        match &mut self.input.function {
            Some(function) => function.body.stable_names.push((ty, span)),
            None => self.root(ty, crate::cxx::unit::RootKind::StableName, span, Vec::new()),
        }
        let character = self.sema.terms.builtin(Builtin::Char);
        let character = self.sema.qualify(character, Qualifiers::CONST);
        let ty = self.sema.array(character, None)?;
        Ok(self.sema.terms.intern(Kind::String, &[ty]))
    }

    /// id-expression | type `(` arguments `)` | type braced-list
    fn name_or_construction(&mut self) -> Result<Term> {
        let start = self.input.at;
        let is_unknown = self.at_name()
            && !self.is("decltype")
            && !yields_type(self.text())
            && self.peek_name()?.found.is_empty();
        if !is_unknown && self.at_type()? {
            let ty = self.specifiers(None)?.ty.unwrap_or(self.sema.global());
            let braced = self.is("{");
            let arguments =
                if braced { self.arguments("{", "}")? } else { self.arguments("(", ")")? };
            if let ([only], false) = (&arguments[..], braced)
                && self.sema.terms.kind(ty) != Kind::Deduced
                && self.sema.pattern_of(*only).is_none()
            {
                return self.build(start, Kind::Cast(CastKind::Plain), &[ty, *only]);
            }
            let arguments = self.sema.terms.list(&arguments);
            return self.build(start, Kind::Construct { braced }, &[ty, arguments]);
        }
        if !self.at_name() {
            return self.expected("an expression");
        }
        let named = self.name()?;
        self.blame(start);
        let found_by_arguments = named.found.is_empty() && named.scope.is_none() && self.is("(");
        let mut meaning = if found_by_arguments {
            self.sema.terms.intern(Kind::Overloads(named.name), &[])
        } else if named.found.is_empty() && !self.has_dependent_scope(&named) {
            return self.undeclared(&named);
        } else {
            self.applied(&named)?
        };
        if let (true, Some(arguments)) = (found_by_arguments, &named.arguments) {
            meaning = self.sema.specialize(meaning, arguments)?;
        }
        if self.sema.declared(meaning).is_some_and(|decl| decl.namespace().is_some()) {
            return Cause::IllFormed.at(named.span, "a namespace is not a value");
        }
        if matches!(
            self.sema.terms.kind(meaning),
            Kind::ValueParameter(_) | Kind::FunctionParameter(_)
        ) {
            return Ok(meaning);
        }
        let mut parts = vec![meaning];
        parts.extend(&named.spelled);
        parts.push(self.segment(&named));
        self.build(start, Kind::Spelled { global: named.global }, &parts)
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
