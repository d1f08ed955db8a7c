//! Names, casts and parentheses in an expression.

use manglescope_symbols::model::{Builtin, CastKind, Operator, Qualifiers};

use super::Parser;
use super::name::Named;
use crate::failure::{Cause, Result};
use crate::sema::{is_intrinsic, yields_type};
use crate::term::{Holds, Kind, Name, Term};
use crate::text::Class;
use crate::unit::RootKind;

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
            (Class::Number | Class::Character | Class::String, _) => return self.literal(),
            (_, "true" | "false") => self.sema.terms.boolean(token.is("true")),
            (_, "nullptr") => {
                let ty = self.sema.terms.builtin(Builtin::Nullptr);
                self.sema.terms.null(ty)
            }
            (_, "__null") => self.sema.terms.integer(0, self.sema.options.target.null_type()),
            (_, "this") if let Some(ty) = self.input.context.this => {
                self.sema.terms.intern(Kind::This, &[ty])
            }
            (_, "(") => return self.parenthesized(Self::fold_or_expression),
            (_, "[") => return self.lambda(),
            _ if self.at_offset_of() => return self.offset_of(),
            (_, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__" | "__FUNCSIG__") => {
                // Compilers differ on the text, so only its address is understood.
                let length = self.sema.terms.intern(Kind::NotUnderstood, &[]);
                self.string_without_text(Some(length))
            }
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
        let from_left =
            right.is_some_and(|right| self.sema.terms.holds(right, Holds::UNEXPANDED_PACK));
        let (pattern, initial) = if from_left { (right, left) } else { (left, right) };
        let parts = [pattern.as_slice(), initial.as_slice()].concat();
        match operator {
            Some(operator) => self.build(start, Kind::Fold { operator, from_left }, &parts),
            None => self.expected("an operator"),
        }
    }

    fn fold_operator(&mut self) -> Option<Operator> {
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
            None => self.root(ty, RootKind::StableName, span, Vec::new()),
        }
        Ok(self.string_without_text(None))
    }

    fn string_without_text(&mut self, length: Option<Term>) -> Term {
        let character = self.sema.terms.builtin(Builtin::Char);
        let character = self.sema.qualify(character, Qualifiers::CONST);
        let ty = self.sema.terms.array(character, length);
        self.sema.terms.intern(Kind::String, &[ty])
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
        if self.sema.is_namespace(meaning) {
            return Cause::IllFormed.at(named.span, "a namespace is not a value");
        }
        let is_parameter = matches!(
            self.sema.terms.kind(meaning),
            Kind::ValueParameter(_) | Kind::FunctionParameter(_)
        );
        let kind = Kind::Spelled { global: named.global };
        let parts = [&[meaning], &named.spelled[..], &[self.segment(&named)]].concat();
        if let Some(this) = self.implied_this(start, &named) {
            let parts =
                [self.sema.terms.intern(Kind::This, &[this]), self.sema.terms.intern(kind, &parts)];
            return self.build(start, Kind::Binary(Operator::Arrow), &parts);
        }
        let value = if is_parameter { meaning } else { self.build(start, kind, &parts)? };
        self.as_captured(start, &named, value)
    }

    /// In a body, a member's name means that of `*this`, and has its qualifiers.
    fn implied_this(&self, start: usize, named: &Named) -> Option<Term> {
        let is_member = named.found.iter().any(|&found| self.sema.has_this(found));
        let is_member_pointer = named.scope.is_some() && self.token_before(start).is("&");
        self.input.context.this.filter(|_| {
            is_member
                && !is_member_pointer
                && self.input.context.in_statement
                && self.input.function.is_some()
        })
    }

    pub(super) fn at_offset_of(&self) -> bool {
        matches!(self.text(), "offsetof" | "__builtin_offsetof") && self.text_ahead(1) == "("
    }

    /// offsetof: `offsetof` `(` type-id `,` identifier (`.` identifier | `[` expression `]`)* `)`
    pub(super) fn offset_of(&mut self) -> Result<Term> {
        let start = self.input.at;
        self.advance();
        let parts = self.parenthesized(|parser| {
            let mut parts = vec![parser.type_id()?];
            parser.expect(",")?;
            while parts.len() == 1 || parser.eat(".") {
                let name = Name::Identifier(parser.identifier()?);
                parts.push(parser.sema.terms.segment(name, None));
                while parser.is("[") {
                    parts.push(parser.enclosed("[", "]", Self::expression)?);
                }
            }
            Ok(parts)
        })?;
        let name = self.sema.terms.atom("__builtin_offsetof");
        self.build(start, Kind::Trait(name), &parts)
    }
}
