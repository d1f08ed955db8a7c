//! Function bodies, which matter for what they declare, return and compute.

use manglescope_symbols::model::{Builtin, CastKind, Keyword, Operator};

use super::Parser;
use super::attributes::Attributes;
use super::scope::Frame;
use super::template::Heads;
use crate::body::{Body, Branch, Statement};
use crate::declaration::{DeclId, Initializer};
use crate::failure::{Cause, Result};
use crate::term::{Holds, Kind, Term};

const NOTHING: Statement = Statement::Block(Vec::new());

fn expression_of(statement: Statement) -> Option<Term> {
    if let Statement::Expression(expression) = statement { Some(expression) } else { None }
}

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
                let understood = !parser.eat(":") || parser.member_initializers()?;
                let block =
                    if tries { parser.in_block(Self::statements)? } else { parser.statements()? };
                parser.handlers()?;
                Ok(if understood { vec![block] } else { vec![Statement::Unknown, block] })
            })
        });
        self.input.deferred = deferred;
        let open = std::mem::replace(&mut self.input.function, outer);
        let statements = result?;
        if let Some(function) = self.sema.decls[id].function_mut() {
            function.body = open.map(|open| Body { statements, ..open.body }.into());
        }
        Ok(())
    }

    /// member-initializers: (name (`(` arguments `)` | braced-list)) , …, and whether all were understood.
    fn member_initializers(&mut self) -> Result<bool> {
        let initializers = self.attempt(|parser| {
            let mut initializers = Vec::new();
            while initializers.is_empty() || parser.eat(",") {
                let named = parser.member_or_base()?;
                let arguments = if parser.is("{") {
                    parser.arguments("{", "}")?
                } else {
                    parser.arguments("(", ")")?
                };
                initializers.push((named, parser.sema.terms.intern(Kind::Braced, &arguments)));
            }
            if parser.is("{") { Ok(initializers) } else { parser.expected("`{`") }
        })?;
        while !self.at_end() && !self.at_body_after_initializers() {
            self.skim_group()?;
        }
        let understood = initializers.is_some();
        if let Some(function) = &mut self.input.function {
            function.body.initializers = initializers.unwrap_or_default();
        }
        Ok(understood)
    }

    /// A parameter does not hide the member that it initializes.
    fn member_or_base(&mut self) -> Result<Term> {
        let mut named = self.name()?;
        if named
            .found
            .iter()
            .any(|&found| matches!(self.sema.terms.kind(found), Kind::FunctionParameter(_)))
        {
            let class = self.sema.decls[self.sema.decls[self.input.context.owner].parent].this;
            named.found = self.sema.lookup(class, named.name, crate::sema::Wanted::Anything)?;
        }
        self.applied(&named)
    }

    pub(super) fn statements(&mut self) -> Result<Statement> {
        self.enclosed("{", "}", |parser| {
            let mut statements = Vec::new();
            while !parser.is("}") && !parser.at_end() {
                statements.push(parser.statement()?);
            }
            Ok(Statement::Block(statements))
        })
    }

    fn count_block(&mut self, step: i32) {
        if let Some(function) = &mut self.input.function {
            function.last_block = function.last_block.saturating_add_signed(step);
        }
    }

    pub(super) fn in_block(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Statement>,
    ) -> Result<Statement> {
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
    fn substatement(&mut self, counts: bool) -> Result<Statement> {
        self.count_block(-i32::from(!counts));
        self.in_block(Self::statement)
    }

    fn statement(&mut self) -> Result<Statement> {
        let start = self.input.at;
        self.nested(Self::any_statement)
            .or_else(|failure| self.recover(start, failure).map(|()| Statement::Unknown))
    }

    fn any_statement(&mut self) -> Result<Statement> {
        while self.is("[") && self.text_ahead(1) == "[" && !self.token(self.input.at + 2).is("gnu")
        {
            self.attributes(&mut Attributes::default())?;
        }
        let word = self.peek().text.clone();
        let statement = match &*word {
            "{" => return self.in_block(Self::statements),
            "if" => return self.in_block(Self::if_statement),
            "while" | "switch" | "for" => return self.in_block(Self::loop_or_switch),
            "try" => {
                self.advance();
                let block = self.in_block(Self::statements)?;
                return self.handlers().map(|()| block);
            }
            _ if matches!(&*word, "case" | "default")
                || self.at_identifier() && self.text_ahead(1) == ":" =>
            {
                return self.label();
            }
            "using" | "typedef" | "static_assert" | "namespace" | "extern" | "static"
            | "thread_local" | "struct" | "class" | "union" | "enum" => {
                return self.declaration(&Heads::default()).map(|()| NOTHING);
            }
            "do" => {
                self.advance();
                let body = self.substatement(true)?.into();
                self.expect("while")?;
                let condition = self.parenthesized(Self::conditions)?.pop().and_then(expression_of);
                Statement::Loop { tests_first: false, condition, step: NOTHING.into(), body }
            }
            "break" | "continue" => {
                self.advance();
                if &*word == "break" { Statement::Break } else { Statement::Continue }
            }
            "return" => {
                self.advance();
                let void = self.sema.terms.builtin(Builtin::Void);
                let first = self.input.at;
                let value = if self.is(";") {
                    Some(self.sema.terms.intern(Kind::Null, &[void]))
                } else {
                    self.expression_or_skim(Self::braced_or_expression)?
                };
                let function = self.sema.decls[self.input.context.owner].function();
                let result = function.and_then(|own| self.sema.terms.part(own.ty, 0));
                self.use_conversion(result, value.filter(|&value| !self.is_local(value)));
                Statement::Return(
                    value.map(|value| self.for_deduction(first, result, value)).transpose()?,
                )
            }
            _ => self.simple_statement()?,
        };
        if matches!(statement, Statement::Return(_)) {
            self.eat(";");
        } else if !self.is("}") && !self.at_end() {
            self.expect(";")?;
        }
        Ok(statement)
    }

    fn use_conversion(&mut self, ty: Option<Term>, value: Option<Term>) {
        if let Some((ty, value)) =
            ty.zip(value).filter(|&(ty, _)| !self.sema.terms.holds(ty, Holds::AUTO))
        {
            self.input
                .uses
                .push(self.sema.terms.intern(Kind::Cast(CastKind::Static), &[ty, value]));
        }
    }

    /// Returning one moves it or makes no copy at all.
    fn is_local(&self, value: Term) -> bool {
        match self.sema.terms.view(value) {
            (Kind::FunctionParameter(_), ty) => self.sema.reference_kind(ty[0]).is_none(),
            (Kind::Spelled { .. }, parts) => self.is_local(parts[0]),
            _ => self
                .sema
                .declared(value)
                .and_then(|decl| decl.linkage())
                .is_some_and(|own| own.placement.is_none()),
        }
    }

    fn braced_or_expression(&mut self) -> Result<Term> {
        if self.is("{") { self.initializer_clause() } else { self.expression() }
    }

    /// label: (`case` expression | `default` | identifier) `:`
    fn label(&mut self) -> Result<Statement> {
        let label = match self.text() {
            "default" => Statement::Default,
            "case" => {
                self.advance();
                Statement::Case(self.attempt(Self::conditional)?.filter(|_| self.is(":")))
            }
            _ => Statement::Unknown,
        };
        while !self.eat(":") && !self.at_end() {
            self.skip_group();
        }
        Ok(label)
    }

    /// if-statement: `if` `constexpr`? `(` (statement `;`)? condition `)` statement (`else` statement)?
    fn if_statement(&mut self) -> Result<Statement> {
        let constant = self.text_ahead(1) == "constexpr";
        while !self.is("(") && !self.is("{") && !self.at_end() {
            self.advance();
        }
        let mut before =
            if self.is("(") { self.parenthesized(Self::conditions)? } else { Vec::new() };
        let condition = before.pop().and_then(expression_of);
        let boolean = self.sema.terms.builtin(Builtin::Bool);
        self.use_conversion(Some(boolean), condition);
        let mut branches = Box::new([NOTHING, NOTHING]);
        for (branch, kept_if) in branches.iter_mut().zip([true, false]) {
            if !kept_if && !self.eat("else") {
                break;
            }
            let counts = |parser: &Self| {
                (
                    parser.input.uses.len(),
                    parser.sema.decls[parser.input.context.owner].members.len(),
                )
            };
            let (first_use, first_member) = counts(self);
            *branch = self.substatement(true)?;
            let (uses, members) = counts(self);
            if let Some(function) = self.input.function.as_mut().filter(|_| constant) {
                function.body.branches.push(Branch {
                    condition,
                    kept_if,
                    uses: first_use..uses,
                    members: first_member..members,
                });
            }
        }
        before.push(Statement::If { constant, condition, branches });
        Ok(Statement::Block(before))
    }

    /// (`while` | `switch` | `for`) `(` conditions `)` statement
    fn loop_or_switch(&mut self) -> Result<Statement> {
        let word = self.peek().text.clone();
        while !self.is("(") && !self.at_end() {
            self.advance();
        }
        let mut before = self.parenthesized(Self::conditions)?;
        let body = self.substatement(&*word == "while")?.into();
        let is_counted = &*word == "for" && before.len() == 3;
        let step = before.pop_if(|_| is_counted).unwrap_or(NOTHING).into();
        let condition = match before.pop() {
            Some(Statement::Block(none)) if none.is_empty() => Some(self.sema.terms.boolean(true)),
            last => last.and_then(expression_of),
        };
        before.push(if &*word == "switch" {
            Statement::Switch { value: condition, body }
        } else {
            Statement::Loop { tests_first: true, condition, step, body }
        });
        Ok(Statement::Block(before))
    }

    fn handlers(&mut self) -> Result<()> {
        while self.eat("catch") {
            self.in_block(|parser| {
                parser.caught_type()?;
                parser.parenthesized(Self::conditions)?;
                parser.in_block(Self::statements)
            })?;
        }
        Ok(())
    }

    /// A handler uses the typeinfo of what it catches.
    fn caught_type(&mut self) -> Result<()> {
        let start = self.input.at;
        let caught = self.attempt(|parser| parser.parenthesized(Self::parameter_declarator))?;
        self.input.at = start;
        self.input.uses.extend(
            caught.map(|(ty, _)| self.sema.terms.intern(Kind::Keyword(Keyword::TypeidType), &[ty])),
        );
        Ok(())
    }

    /// Gives the variable of a range-based `for` its first value, from which its type is deduced.
    fn range(&mut self, variable: DeclId, range: Term) {
        let terms = &mut self.sema.terms;
        let [begin, end] = ["begin", "end"].map(|member| {
            let (member, none) = (Kind::Segment(terms.name(member)), terms.list(&[]));
            let member = terms.intern(member, &[]);
            let callee = terms.intern(Kind::Binary(Operator::Dot), &[range, member]);
            terms.intern(Kind::Call { parenthesized: false }, &[callee, none])
        });
        let is_array = self
            .sema
            .type_of(range)
            .is_ok_and(|ty| self.sema.terms.kind(self.sema.referent(ty)) == Kind::Array);
        let terms = &mut self.sema.terms;
        let first = terms
            .intern(Kind::Prefix(Operator::Dereference), &[if is_array { range } else { begin }]);
        self.input.uses.extend([
            begin,
            end,
            first,
            terms.intern(Kind::Prefix(Operator::Increment), &[begin]),
            terms.intern(Kind::Binary(Operator::NotEqual), &[begin, end]),
        ]);
        if let Some(own) = self.sema.decls[variable].variable_mut() {
            own.initializer = Initializer::Value(first);
        }
    }

    /// What stands in the parentheses of `if`, `for` and the like. A constant cannot run through a range.
    fn conditions(&mut self) -> Result<Vec<Statement>> {
        let mut parts = vec![self.simple_statement()?];
        while self.eat(";") {
            parts.push(self.simple_statement()?);
        }
        if self.eat(":") {
            if let (Statement::Expression(range), Some(&Statement::Local(variable))) =
                (self.simple_statement()?, parts.last())
            {
                self.range(variable, range);
            }
            parts = vec![Statement::Unknown];
        }
        Ok(parts)
    }

    /// A declaration or an expression, up to its `;`.
    fn simple_statement(&mut self) -> Result<Statement> {
        let (start, owner, mut parts) = (self.input.at, self.input.context.owner, Vec::new());
        let earlier = self.sema.decls[owner].members.len();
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
            let is_automatic = |&id: &DeclId| {
                self.sema.decls[id].linkage().is_some_and(|own| own.placement.is_none())
            };
            parts.extend(
                self.sema.decls[owner].members[earlier..]
                    .iter()
                    .copied()
                    .filter(is_automatic)
                    .map(Statement::Local),
            );
        }
        while !self.at_end() && !matches!(self.text(), ";" | ")" | "}" | "]" | ":") {
            parts.push(
                self.expression_or_skim(Self::expression)?
                    .map_or(Statement::Unknown, Statement::Expression),
            );
            self.eat(",");
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Statement::Block(parts) })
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
}
