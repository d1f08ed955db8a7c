//! Statements, which matter for what they declare, return and compute.

use manglescope_symbols::model::{Builtin, CastKind, Keyword, Operator, PointerKind};

use super::Parser;
use super::attributes::Attributes;
use super::template::Heads;
use crate::body::{Branch, Statement};
use crate::declaration::{DeclId, DeclKind, Initializer, Variable};
use crate::failure::{Cause, Result};
use crate::form::Form;
use crate::term::{Holds, Kind, Name, Term};

const NOTHING: Statement = Statement::Block(Vec::new());

impl Parser<'_> {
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
        self.in_block(|parser| {
            let mut labelled = vec![parser.statement()?];
            while matches!(
                labelled.last(),
                Some(Statement::Case(_) | Statement::Default | Statement::Label)
            ) && !parser.is("}")
                && !parser.at_end()
            {
                labelled.push(parser.statement()?);
            }
            Ok(if labelled.len() == 1 { labelled.remove(0) } else { Statement::Block(labelled) })
        })
    }

    fn statement(&mut self) -> Result<Statement> {
        let start = self.input.at;
        let statement = self
            .nested(Self::any_statement)
            .or_else(|failure| self.recover(start, failure).map(|()| Statement::Unknown))?;
        // A `return` that was skipped may be the one that gives the function its type.
        let skipped = &self.input.tokens[start..self.input.at];
        if statement.is_skipped()
            && !self.token(start).is("{")
            && skipped.iter().any(|token| token.is("return"))
        {
            return Ok(Statement::Block(vec![statement, Statement::Return(None)]));
        }
        Ok(statement)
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
                let mut parts = self.parenthesized(Self::conditions)?;
                let condition = self.condition(&mut parts, true);
                Statement::Loop { tests_first: false, condition, step: NOTHING.into(), body }
            }
            "break" | "continue" => {
                self.advance();
                if &*word == "break" { Statement::Break } else { Statement::Continue }
            }
            "return" => return self.return_statement(),
            _ => self.simple_statement()?,
        };
        if !self.is("}") && !self.at_end() {
            self.expect(";")?;
        }
        Ok(statement)
    }

    /// return-statement: `return` (expression | braced-list)? `;`
    fn return_statement(&mut self) -> Result<Statement> {
        self.advance();
        let start = self.input.at;
        let value = if self.is(";") {
            let void = self.sema.terms.void();
            Some(self.sema.terms.null(void))
        } else {
            self.expression_or_skim(Self::braced_or_expression)?
        };
        // Skimming stops at a comma, which here is an operator.
        while value.is_none() && self.eat(",") {
            self.expression_or_skim(Self::braced_or_expression)?;
        }
        let result = self.owner().function().map(|function| self.sema.result_of(function.ty));
        if let Some((result, value)) = result.zip(value) {
            self.use_returned(result, value)?;
        }
        let value = value.map(|value| self.for_deduction(start, result, value)).transpose()?;
        let ends = self.eat(";") || self.is("}");
        Ok(Statement::Return(value.filter(|_| ends)))
    }

    fn use_conversion(&mut self, ty: Term, value: Term) {
        if !self.sema.terms.holds(ty, Holds::AUTO) {
            self.input.uses.push(self.sema.terms.intern(Kind::Conversion, &[ty, value]));
        }
    }

    /// A parameter or a local object is moved out, or is the result itself ([class.copy.elision]).
    fn use_returned(&mut self, result: Term, value: Term) -> Result<()> {
        let declared = match self.sema.terms.form(value) {
            Form::Spelled { meaning, .. } => return self.use_returned(result, meaning),
            Form::FunctionParameter { ty, .. } => Some(self.sema.parameter_type(ty)),
            _ => match self
                .sema
                .variable_of(value)
                .filter(|variable| variable.linkage.placement.is_none())
            {
                Some(local) if local.ty.is_none_or(|ty| self.is_same_object(ty, result)) => {
                    return Ok(());
                }
                local => local.and_then(|local| local.ty),
            },
        };
        let movable =
            declared.filter(|&ty| !self.sema.is_lvalue(ty) && !self.sema.is_lvalue(result));
        let value = match movable {
            Some(ty) => {
                let moved = self.sema.pointer(ty, PointerKind::RvalueReference)?;
                self.sema.terms.cast(CastKind::Static, moved, value)
            }
            None => value,
        };
        self.use_conversion(result, value);
        Ok(())
    }

    /// Whether a local of type `ty` may be the function's result itself.
    fn is_same_object(&self, ty: Term, result: Term) -> bool {
        let is_unknown = |ty| self.sema.terms.holds(ty, Holds::AUTO | Holds::TEMPLATE_PARAMETER);
        is_unknown(ty) || self.sema.innermost_element(ty) == self.sema.innermost_element(result)
    }

    /// The last of what stands in the parentheses of `if` or `while`, as a value.
    fn condition(&mut self, parts: &mut Vec<Statement>, is_tested: bool) -> Option<Term> {
        let condition = match parts.pop()? {
            Statement::Expression(expression) => expression,
            Statement::Local(id) => {
                parts.push(Statement::Local(id));
                self.sema.decls[id].this
            }
            Statement::Block(nothing) if nothing.is_empty() => self.sema.terms.boolean(true),
            _ => return None,
        };
        if is_tested {
            let boolean = self.sema.terms.builtin(Builtin::Bool);
            self.use_conversion(boolean, condition);
        }
        Some(condition)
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
            _ => Statement::Label,
        };
        while !self.eat(":") && !self.at_end() {
            self.skip_group();
        }
        Ok(label)
    }

    /// if-statement: `if` `constexpr`? `(` (statement `;`)? condition `)` statement (`else` statement)?
    fn if_statement(&mut self) -> Result<Statement> {
        let (constant, is_negated) = (self.text_ahead(1) == "constexpr", self.text_ahead(1) == "!");
        while !self.is("(") && !self.is("{") && !self.at_end() {
            self.advance();
        }
        // `if consteval` has no condition, and only constants are ever run here.
        let mut before = if self.is("(") {
            self.parenthesized(Self::conditions)?
        } else {
            vec![Statement::Expression(self.sema.terms.boolean(!is_negated))]
        };
        let condition = self.condition(&mut before, !constant);
        let mut branches = Box::new([NOTHING, NOTHING]);
        for (branch, kept_if) in branches.iter_mut().zip([true, false]) {
            if !kept_if && !self.eat("else") {
                break;
            }
            let counts = |parser: &Self| (parser.input.uses.len(), parser.owner().members.len());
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
        self.expect("(")?;
        let mut before = self.bracketed(false, Self::conditions)?;
        if self.eat(":") {
            return self.range_loop(before);
        }
        self.expect(")")?;
        let is_counted = &*word == "for" && before.len() == 3;
        let step = before.pop_if(|_| is_counted).unwrap_or(NOTHING).into();
        // A variable that a loop's condition declares is made anew each time round.
        let declares = matches!(before.last(), Some(Statement::Local(_))) && &*word != "switch";
        let condition = self.condition(&mut before, &*word != "switch").filter(|_| !declares);
        let body = self.substatement(&*word == "while")?.into();
        before.push(if &*word == "switch" {
            Statement::Switch { value: condition, body }
        } else {
            Statement::Loop { tests_first: true, condition, step, body }
        });
        Ok(Statement::Block(before))
    }

    pub(super) fn handlers(&mut self) -> Result<()> {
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

    /// The rest of a range-based `for` from after its `:`, as the loop that it stands for.
    fn range_loop(&mut self, mut before: Vec<Statement>) -> Result<Statement> {
        let range = self.expression_or_skim(Self::braced_or_expression)?;
        self.expect(")")?;
        let declared = before.pop().unwrap_or(NOTHING);
        let first = match &declared {
            Statement::Block(parts) => parts.first(),
            single => Some(single),
        };
        let (Some(range), Some(&Statement::Local(variable))) = (range, first) else {
            let body = self.substatement(false)?;
            return Ok(Statement::Block(vec![Statement::Unknown, body]));
        };
        let range = self.auto_initializer(range, false)?;
        let range = self.hidden_local(range, true, &mut before)?;
        let [begin, end] = [false, true]
            .map(|is_end| self.sema.terms.intern(Kind::RangeBound { is_end }, &[range]));
        self.input.uses.extend([begin, end]);
        let begin = self.hidden_local(begin, false, &mut before)?;
        let end = self.hidden_local(end, false, &mut before)?;
        let condition = self.sema.terms.binary(Operator::NotEqual, begin, end);
        let element = self.sema.terms.prefix(Operator::Dereference, begin);
        let step = self.sema.terms.prefix(Operator::Increment, begin);
        self.input.uses.extend([condition, element, step]);
        self.sema.initialize_variable(variable, Initializer::Value(element))?;
        let body = Statement::Block(vec![declared, self.substatement(false)?]).into();
        let step = Statement::Expression(step).into();
        before.push(Statement::Loop { tests_first: true, condition: Some(condition), step, body });
        Ok(Statement::Block(before))
    }

    /// Declares `auto name = value`, or `auto&& name = value`, with a name that nothing finds.
    fn hidden_local(
        &mut self,
        value: Term,
        is_reference: bool,
        statements: &mut Vec<Statement>,
    ) -> Result<Term> {
        let mut ty = self.sema.terms.auto();
        if is_reference {
            ty = self.sema.pointer(ty, PointerKind::RvalueReference)?;
        }
        let variable = Variable::automatic(ty, Initializer::Value(value));
        let id = self.create(
            self.input.context.owner,
            Name::Unnamed,
            DeclKind::Variable(variable),
            None,
        );
        statements.push(Statement::Local(id));
        self.input.uses.push(self.sema.decls[id].this);
        Ok(self.sema.decls[id].this)
    }

    /// What stands in the parentheses of `if`, `for` and the like.
    fn conditions(&mut self) -> Result<Vec<Statement>> {
        let mut parts = vec![self.simple_statement()?];
        while self.eat(";") {
            parts.push(self.simple_statement()?);
        }
        Ok(parts)
    }

    /// A declaration or an expression, up to its `;`.
    fn simple_statement(&mut self) -> Result<Statement> {
        let mut parts = Vec::new();
        if self.attempt(Self::at_local_declaration)? == Some(true) {
            parts = self.declaration_statement()?;
        }
        while !self.at_end() && !matches!(self.text(), ";" | ")" | "}" | "]" | ":") {
            let expression = self.expression_or_skim(Self::expression)?;
            // Whatever follows a declaration or an expression directly is not C++ as we know it.
            let expression = expression.filter(|_| parts.is_empty());
            parts.push(expression.map_or(Statement::Unknown, Statement::Expression));
            self.eat(",");
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Statement::Block(parts) })
    }

    /// The automatic variables that it declares. If it is no declaration after all, nothing is read.
    fn declaration_statement(&mut self) -> Result<Vec<Statement>> {
        let start = self.input.at;
        let owner = self.input.context.owner;
        let earlier = self.sema.decls[owner].members.len();
        if let Err(failure) = self.local_declaration() {
            let read = &self.input.tokens[start..self.input.at];
            if failure.cause == Cause::Limit || read.iter().any(|token| token.is("static")) {
                return Err(failure);
            }
            self.input.at = start;
            self.hide_skipped_name();
            return Ok(Vec::new());
        }
        let is_automatic = |&id: &DeclId| {
            self.sema.decls[id].linkage().is_some_and(|linkage| linkage.placement.is_none())
        };
        let declared = self.sema.decls[owner].members[earlier..].iter().copied();
        let locals: Vec<_> = declared.filter(is_automatic).map(Statement::Local).collect();
        Ok(if locals.is_empty() { vec![NOTHING] } else { locals })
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
