//! Function bodies. They matter for what they declare, so a statement that is not understood is
//! only skimmed for lambdas.

use super::Parser;
use super::attributes::Attributes;
use super::scope::Frame;
use super::template::Heads;
use crate::cxx::declaration::{Body, DeclId, Returned};
use crate::cxx::failure::{Cause, Result};
use crate::cxx::term::Term;
use crate::cxx::text::Class;

/// The function whose body is being read.
pub(super) struct OpenFunction {
    pub body: Body,
    /// MSVC numbers a function's scopes as they open. This is the one that we are in.
    pub block: u32,
    last_block: u32,
}

impl Parser<'_> {
    /// function-body: `try`? (`:` member-initializers)? compound-statement handler*
    pub(super) fn function_body(&mut self, id: DeclId) -> Result<()> {
        // A class around the body is a scope too, unless it is directly inside a namespace's braces.
        let is_class =
            |frame: &Frame| frame.entity.is_some_and(|entity| self.sema.is_class(entity));
        let is_namespace = |frame: &Frame| {
            frame.entity.and_then(|entity| self.sema.declared(entity)?.namespace()).is_some()
        };
        let around = self
            .input
            .frames
            .iter()
            .position(is_class)
            .filter(|&first| first == 1 || !is_namespace(&self.input.frames[first - 1]));
        let in_class =
            around.is_some() && self.sema.decls[self.input.context.owner].class().is_some();
        let last_block = self.input.function.as_ref().map_or(2, |outer| outer.last_block + 1)
            + u32::from(in_class);
        let outer = self.input.function.replace(OpenFunction {
            body: Body::default(),
            block: 2,
            last_block,
        });
        let deferred = self.input.deferred.take();
        let result = self.collecting_uses(id, |parser| {
            parser.scoped(|parser| {
                let context = &mut parser.input.context;
                (
                    context.owner,
                    context.parameter_depth,
                    context.in_statement,
                    context.in_angles,
                    context.initializing,
                ) = (id, 0, true, false, None);
                context.template_depth = parser.sema.decls[id]
                    .template
                    .as_ref()
                    .map_or(context.template_depth, |head| head.depth + 1);
                parser.open_block();
                let tries = parser.eat("try");
                let initializes = parser.is(":");
                while initializes && !parser.at_end() && !parser.at_body_after_initializers() {
                    parser.skim_group()?;
                }
                let only_returns = parser.text_ahead(1) == "return";
                parser
                    .input
                    .function
                    .iter_mut()
                    .for_each(|function| function.body.only_returns = only_returns);
                if tries {
                    parser.in_block(Self::statements)?;
                } else {
                    parser.statements()?;
                }
                parser.handlers()
            })
        });
        self.input.deferred = deferred;
        let body = std::mem::replace(&mut self.input.function, outer).map(|function| function.body);
        if let Some(function) = self.sema.decls[id].function_mut() {
            function.body = body;
        }
        result
    }

    fn statements(&mut self) -> Result<()> {
        self.enclosed("{", "}", |parser| {
            while !parser.is("}") && !parser.at_end() {
                parser.statement()?;
            }
            Ok(())
        })
    }

    fn count_block(&mut self, step: i32) {
        if let Some(function) = &mut self.input.function {
            function.last_block = function.last_block.saturating_add_signed(step);
        }
    }

    fn in_block(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.count_block(1);
        let outer = self
            .input
            .function
            .as_mut()
            .map(|function| std::mem::replace(&mut function.block, function.last_block));
        let result = self.scoped(|parser| {
            parser.open_block();
            work(parser)
        });
        if let (Some(function), Some(outer)) = (&mut self.input.function, outer) {
            function.block = outer;
        }
        result
    }

    /// The statement that another controls, which is a scope even without braces.
    fn substatement(&mut self, counts: bool) -> Result<()> {
        self.count_block(-i32::from(!counts));
        self.in_block(Self::statement)
    }

    fn statement(&mut self) -> Result<()> {
        let start = self.input.at;
        match self.nested(Self::any_statement) {
            Err(failure) => self.recover(start, failure),
            Ok(()) => Ok(()),
        }
    }

    fn any_statement(&mut self) -> Result<()> {
        while self.is("[") && self.text_ahead(1) == "[" && !self.token(self.input.at + 2).is("gnu")
        {
            self.attributes(&mut Attributes::default())?;
        }
        let word = self.peek().text.clone();
        match &*word {
            "{" => self.in_block(Self::statements),
            "if" | "while" | "switch" | "for" => self.in_block(|parser| {
                while !parser.is("(") && !parser.is("{") && !parser.at_end() {
                    parser.advance();
                }
                if parser.is("(") {
                    parser.parenthesized(Self::conditions)?;
                }
                parser.substatement(matches!(&*word, "if" | "while"))?;
                if &*word == "if" && parser.eat("else") {
                    parser.substatement(true)
                } else {
                    Ok(())
                }
            }),
            "do" => {
                self.advance();
                self.substatement(true)?;
                self.expect("while")?;
                self.parenthesized(Self::conditions)
            }
            "try" => {
                self.advance();
                self.in_block(Self::statements)?;
                self.handlers()
            }
            _ if matches!(&*word, "case" | "default")
                || self.at_identifier() && self.text_ahead(1) == ":" =>
            {
                while !self.eat(":") && !self.at_end() {
                    self.skip_group();
                }
                Ok(())
            }
            "return" => self.return_statement(),
            "using" | "typedef" | "static_assert" | "namespace" | "extern" | "static"
            | "thread_local" | "struct" | "class" | "union" | "enum" => {
                self.declaration(&Heads::default())
            }
            _ => self.simple_statement().and_then(|()| {
                if self.is("}") || self.at_end() { Ok(()) } else { self.expect(";") }
            }),
        }
    }

    fn handlers(&mut self) -> Result<()> {
        while self.eat("catch") {
            self.in_block(|parser| {
                parser.parenthesized(Self::conditions)?;
                parser.in_block(Self::statements)
            })?;
        }
        Ok(())
    }

    /// What stands in the parentheses of `if`, `for` and the like.
    fn conditions(&mut self) -> Result<()> {
        loop {
            self.simple_statement()?;
            if !self.eat(";") && !self.eat(":") {
                return Ok(());
            }
        }
    }

    fn return_statement(&mut self) -> Result<()> {
        self.advance();
        if self.eat(";") {
            return Ok(());
        }
        let value = self.expression_or_skim(Self::expression)?;
        if let Some(function) = self
            .input
            .function
            .as_mut()
            .filter(|function| !matches!(function.body.returned, Returned::Value(_)))
        {
            function.body.returned = value.map_or(Returned::NotUnderstood, Returned::Value);
        }
        Ok(())
    }

    /// A declaration or an expression, up to its `;`.
    fn simple_statement(&mut self) -> Result<()> {
        let start = self.input.at;
        if self.attempt(Self::at_local_declaration)? == Some(true) {
            match self.local_declaration() {
                Err(failure)
                    if failure.cause == Cause::Limit
                        || self.input.tokens[start..self.input.at]
                            .iter()
                            .any(|token| token.is("static")) =>
                {
                    return Err(failure);
                }
                Err(_) => self.input.at = start,
                Ok(()) => {}
            }
        }
        while !self.at_end() && !matches!(self.text(), ";" | ")" | "}" | "]" | ":") {
            self.expression_or_skim(Self::expression)?;
            self.eat(",");
        }
        Ok(())
    }

    fn at_local_declaration(&mut self) -> Result<bool> {
        if !self.at_name() || self.is("decltype") {
            return Ok(self.at_specifier_word() || self.at_attribute() || self.is("decltype"));
        }
        let named = self.peek_name()?;
        let declarator =
            named.end + usize::from(matches!(&*self.token(named.end).text, "*" | "&" | "&&"));
        let unknown_pointer = named.found.is_empty()
            && self.is_identifier(declarator)
            && matches!(&*self.token(declarator + 1).text, "=" | ";" | ":");
        let constructs = self.token(named.end).is("{")
            || self.token(named.end).is("(") && !self.opens_inner_declarator(named.end);
        Ok(unknown_pointer || !constructs && self.at_type()?)
    }

    fn local_declaration(&mut self) -> Result<()> {
        let heads = Heads::default();
        let specifiers = self.specifiers(Some(&heads))?;
        if self.at_structured_binding() {
            return self.structured_binding(&specifiers);
        }
        while !self.is(")") {
            self.scoped(|parser| parser.init_declarator(&specifiers, &heads))?;
            if !self.eat(",") {
                break;
            }
        }
        Ok(())
    }

    /// Reads an expression that need not be understood, or else skims to where it ends.
    pub(super) fn expression_or_skim(
        &mut self,
        read: fn(&mut Self) -> Result<Term>,
    ) -> Result<Option<Term>> {
        let (start, outer) =
            (self.input.at, std::mem::replace(&mut self.input.context.in_statement, true));
        let ends =
            |parser: &Self| parser.at_end() || matches!(parser.text(), ";" | "," | ")" | "}" | "]");
        let value = self.attempt(|parser| {
            read(parser).and_then(|value| {
                if ends(parser)
                    || matches!(parser.text(), "=" | ":" | "{")
                    || parser.peek().starts_line
                {
                    Ok(value)
                } else {
                    parser.expected("`;`")
                }
            })
        });
        let result = value.and_then(|value| {
            if value.is_none() && ends(self) {
                return self.expected("an expression");
            }
            let mut angles = 0;
            while value.is_none() && (!ends(self) || angles > 0 && self.is(",")) {
                angles +=
                    i32::from(self.is("<") && !self.peek().after_space) - i32::from(self.is(">"));
                // A macro that we do not know may open a block, as `foreach (…) {` does.
                if self.is("{")
                    && self.input.at > start
                    && self.token(self.input.at - 1).is(")")
                    && self.input.function.is_some()
                {
                    self.in_block(Self::statements)?;
                } else {
                    self.skim_group()?;
                }
            }
            Ok(value)
        });
        self.input.context.in_statement = outer;
        result
    }

    /// Skips a token or a group, but reads the lambdas in it, since they are numbered.
    fn skim_group(&mut self) -> Result<()> {
        let end = self.after_group(self.input.at);
        while self.input.at < end {
            let before = self.token(self.input.at.saturating_sub(1));
            let after_operand = self.is_identifier(self.input.at.saturating_sub(1))
                || matches!(before.class, Class::Number | Class::String)
                || matches!(&*before.text, ")" | "]" | ">" | "new" | "delete" | "operator" | "[")
                || crate::cxx::text::is_type_keyword(&before.text);
            if self.is("[")
                && !after_operand
                && self.text_ahead(1) != "["
                && matches!(
                    &*self.token(self.after_group(self.input.at)).text,
                    "(" | "{" | "<" | "mutable" | "->"
                )
            {
                self.lambda()?;
            } else if self.text().ends_with("unique_stable_name") {
                self.primary()?;
            } else if self.peek().class == Class::Stray {
                return self.expected("C++");
            } else {
                self.advance();
            }
        }
        Ok(())
    }
}
