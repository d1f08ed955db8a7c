//! Telling what starts here, where the grammar alone does not: a type or an expression, parameters
//! or an initializer, a declaration or a statement ([dcl.ambig.res], [stmt.ambig]).

use manglescope_symbols::limits;

use super::Parser;
use super::declarator::Naming;
use crate::declaration::Origin;
use crate::failure::{Cause, Result};
use crate::sema::{is_intrinsic, yields_type};
use crate::term::{Kind, Name, Term};
use crate::text::{Class, is_keyword};

impl Parser<'_> {
    pub(super) fn at_local_declaration(&mut self) -> Result<bool> {
        if !self.at_name() || self.is("decltype") {
            return Ok(self.at_specifier_word() || self.at_attribute() || self.is("decltype"));
        }
        let named = self.peek_name()?;
        let declarator =
            named.end + usize::from(matches!(self.text_at(named.end), "*" | "&" | "&&"));
        let unknown_pointer = named.found.is_empty()
            && self.is_identifier(declarator)
            && matches!(self.text_at(declarator + 1), "=" | ";" | ":");
        let constructs = self.token(named.end).is("{")
            || self.token(named.end).is("(") && !self.opens_inner_declarator(named.end);
        Ok(unknown_pointer || !constructs && self.at_type()?)
    }

    /// Whether a type starts here. An unknown name is taken for one, except in a statement.
    pub(super) fn at_type(&mut self) -> Result<bool> {
        if !self.at_name()
            || self.is("decltype") && !self.token(self.after_group(self.input.at + 1)).is("::")
        {
            return Ok(self.is("decltype") || self.at_type_word());
        }
        let named = self.peek_name()?;
        Ok(match named.found.first() {
            _ if !matches!(named.name, Name::Identifier(_)) => false,
            Some(&found) => !self.sema.is_expression(found) && !self.sema.is_namespace(found),
            None if self.at_offset_of() => false,
            None if is_intrinsic(self.text()) => yields_type(self.text()),
            None if self.has_dependent_scope(&named) => {
                self.is_identifier(named.end) || self.token(named.end - 2).is("template")
            }
            None => {
                let next = &self.token(named.end).text;
                let declares =
                    self.is_identifier(named.end) || matches!(&**next, "const" | "volatile");
                declares
                    || !self.input.context.in_statement
                        && (!matches!(&**next, "(" | "{") || self.input.context.template_depth == 0)
                        && (self.token(named.end).class != Class::Word
                            || !is_keyword(next)
                            || next.starts_with("__"))
            }
        })
    }

    /// What can be read as a type is one.
    pub(super) fn type_or(&mut self, expression: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let start = self.input.at;
        if !self.at_type()? {
            return expression(self);
        }
        let failure = match self.scoped(Self::type_id) {
            Ok(ty)
                if matches!(self.text(), ">" | "," | ")" | "...")
                    && !self.is_cast_after_all(start, ty) =>
            {
                return Ok(ty);
            }
            Ok(_) => self.expected("the end of the type"),
            Err(failure) if failure.cause == Cause::Limit => return Err(failure),
            failure => failure,
        };
        let reached = std::mem::replace(&mut self.input.at, start);
        match expression(self) {
            Err(other) if other.cause != Cause::Limit && self.input.at <= reached => failure,
            result => result,
        }
    }

    /// `int(T::size)` reads like a function type, but with no `typename` its parameter is a value.
    fn is_cast_after_all(&self, start: usize, ty: Term) -> bool {
        let tokens = &self.input.tokens[start..self.input.at];
        let [only] = self.sema.parameters_of(ty)[..] else { return false };
        matches!(self.sema.terms.kind(only), Kind::Member(_))
            && matches!(tokens, [.., colons, _, close] if colons.is("::") && close.is(")"))
            && !tokens.iter().any(|token| token.is("typename"))
    }

    /// Whether the name here is being declared: a constructor's, say, or one in `f(int)`.
    pub(super) fn at_typeless_declarator(&mut self) -> Result<bool> {
        if !self.at_name()
            || matches!(self.text(), "decltype" | "__opaque_type")
            || yields_type(self.text())
        {
            return Ok(self.is("~"));
        }
        let named = self.peek_name()?;
        let called = self.token(named.end).is("(") && !self.opens_inner_declarator(named.end);
        let owner = self.owner();
        Ok(match named.name {
            Name::Identifier(_) if owner.class().is_some() => {
                called && named.scope.is_none() && named.name == owner.name
            }
            Name::Identifier(_) => {
                called
                    && owner.function().is_none()
                    && !self.has_dependent_scope(&named)
                    && named.found.iter().all(|&found| {
                        self.sema.is_expression(found)
                            || self.sema.declared(found).is_some_and(|decl| {
                                decl.origin == Origin::Assumed
                                    || self.sema.is_demangled
                                        && named.scope.is_some()
                                        && named.arguments.is_none()
                            })
                    })
            }
            _ => true,
        })
    }

    /// Whether `class ::*` starts at a position, going by the tokens alone.
    pub(super) fn at_member_pointer(&self, mut at: usize) -> bool {
        let (mut angles, mut after_word) = (0, false);
        loop {
            let token = self.token(at);
            match &*token.text {
                "::" if angles == 0 && self.token(at + 1).is("*") => return true,
                "<" if angles > limits::NESTING => return false,
                "<" => angles += 1,
                ">" if angles > 0 => angles -= 1,
                "(" if angles > 0 || after_word && self.token(at - 1).is("decltype") => {
                    at = self.after_group(at) - 1
                }
                "operator" | ";" | "{" | ")" | "" => return false,
                "::" | "template" => {}
                _ if angles > 0 || token.class == Class::Word && !after_word => {}
                _ => return false,
            }
            after_word = token.class == Class::Word && !token.is("template") || token.is(">");
            at += 1;
        }
    }

    /// Whether the `(` at a position surely groups a declarator rather than parameters.
    pub(super) fn opens_inner_declarator(&mut self, open: usize) -> bool {
        let saved = std::mem::replace(&mut self.input.at, open + 1);
        while self.at_attribute() && !self.is("[") {
            self.advance();
            if self.is("(") {
                self.skip_group();
            }
        }
        let inner = matches!(self.text(), "*" | "&" | "&&")
            || self.is("(") && self.input.at > open + 1
            || self.at_member_pointer(self.input.at);
        self.input.at = saved;
        inner
    }

    pub(super) fn at_grouping(&mut self, naming: Naming) -> Result<bool> {
        if !self.is("(") || self.at_anonymous_namespace() {
            return Ok(false);
        }
        if self.opens_inner_declarator(self.input.at)
            || self.text_ahead(1) == "(" && self.text_ahead(2) != "anonymous"
        {
            return Ok(true);
        }
        if matches!(naming, Naming::Optional)
            && !self.sema.is_demangled
            && self.is_identifier(self.input.at + 1)
            && self.text_ahead(2) == ")"
        {
            self.advance();
            let named = self.peek_name();
            self.input.at -= 1;
            return Ok(named?.found.iter().all(|&found| self.sema.is_expression(found)));
        }
        if !matches!(naming, Naming::Declaration(_)) {
            return Ok(false);
        }
        // `int (f)(char)` declares `f`, but `int (Foo)` alone is a function's type.
        self.advance();
        let named = self.at_name()
            && !self.sema.is_demangled
            && (self.is("operator") || matches!(self.text_ahead(1), ")" | "(" | "::" | "["));
        self.input.at -= 1;
        Ok(named)
    }

    /// After a declared name, `(` may also start an initializer.
    pub(super) fn at_parameters(&mut self) -> Result<bool> {
        // Names that are looked at now are remembered, so they must be read as deep as parameters.
        self.input.context.parameter_depth += 1;
        let verdict = self.starts_with_parameter();
        self.input.context.parameter_depth -= 1;
        verdict
    }

    fn starts_with_parameter(&mut self) -> Result<bool> {
        let start = self.input.at;
        self.advance();
        let mut verdict = matches!(self.text(), ")" | "..." | "this" | "register")
            && !(self.is("this") && matches!(self.text_ahead(1), ")" | "," | "->"))
            || self.peek().class == Class::Stray
            || self.at_parameter_without_type()
            || self.at_attribute()
            || self.at_type()?;
        if !verdict && self.at_name() && !self.is("decltype") {
            let named = self.peek_name()?;
            verdict = self.names_concept(&named) && self.token(named.end).is("auto")
                || self.sema.is_demangled
                || named.found.is_empty() && !self.input.context.in_statement;
        } else if verdict && self.at_name() && !self.sema.is_demangled {
            // `Point origin(Length(0))`
            let end = self.peek_name()?.end;
            verdict = !(self.token(end).is("{")
                || self.token(end).is("(")
                    && matches!(
                        self.token(end + 1).class,
                        Class::Number | Class::String | Class::Character
                    ));
        }
        self.input.at = start;
        Ok(verdict)
    }

    /// `int f(, int)` and `int f(*)` have no initializer either, and the error is clearer for a function.
    fn at_parameter_without_type(&self) -> bool {
        let is_operator = |ahead: usize| matches!(self.text_ahead(ahead), "*" | "&" | "&&");
        let operators = (0..).take_while(|&ahead| is_operator(ahead)).count();
        matches!(self.text_ahead(operators), "," | ")" | ";")
            || self.token(self.input.at + operators).class == Class::End
    }
}
