//! Function bodies, and the member initializers before them.

use super::Parser;
use super::scope::Frame;
use crate::body::{Body, MemberInitializer, Statement};
use crate::declaration::DeclId;
use crate::failure::Result;
use crate::sema::Wanted;
use crate::term::{Kind, Term};

/// The number that MSVC gives a function's outermost block.
const OUTERMOST_BLOCK: u32 = 2;

/// The function whose body is being read.
pub(super) struct OpenFunction {
    pub body: Body,
    /// MSVC numbers a function's scopes as they open. This is the one that we are in.
    pub block: u32,
    pub last_block: u32,
}

impl Parser<'_> {
    /// function-body: `try`? (`:` member-initializers)? compound-statement handler*
    pub(super) fn function_body(&mut self, id: DeclId) -> Result<()> {
        let open = OpenFunction {
            body: Body::default(),
            block: OUTERMOST_BLOCK,
            last_block: self.last_block_before_body(),
        };
        let outer = self.input.function.replace(open);
        let deferred = self.input.deferred.take();
        let (statements, uses) =
            self.collecting_uses(|parser| parser.scoped(|parser| parser.body_statements(id)));
        self.input.deferred = deferred;
        let open = std::mem::replace(&mut self.input.function, outer);
        let body =
            Body { statements: statements?, ..open.map(|open| open.body).unwrap_or_default() };
        self.sema.set_uses(id, uses);
        self.sema.define_function(id, body);
        Ok(())
    }

    /// A class around the body is a scope too, unless it is directly inside a namespace's braces.
    fn last_block_before_body(&self) -> u32 {
        let declared = |frame: &Frame| frame.entity.and_then(|entity| self.sema.declared(entity));
        let frames = &self.input.frames;
        let first_class = frames
            .iter()
            .position(|frame| declared(frame).is_some_and(|decl| decl.class().is_some()));
        let counts = first_class.is_some_and(|first| {
            first == 1 || declared(&frames[first - 1]).is_none_or(|decl| decl.namespace().is_none())
        });
        let in_class = counts && self.in_class();
        let outer = self.input.function.as_ref();
        outer.map_or(OUTERMOST_BLOCK, |outer| outer.last_block + 1) + u32::from(in_class)
    }

    fn body_statements(&mut self, id: DeclId) -> Result<Vec<Statement>> {
        let context = &mut self.input.context;
        context.owner = id;
        context.parameter_depth = 0;
        context.in_statement = true;
        context.in_angles = false;
        context.initializing = None;
        context.default_argument = None;
        if let Some(head) = &self.sema.decls[id].template {
            context.template_depth = head.depth + 1;
        }
        self.open_block();
        let tries = self.eat("try");
        let is_understood = !self.eat(":") || self.member_initializers()?;
        let block = if tries { self.in_block(Self::statements)? } else { self.statements()? };
        self.handlers()?;
        Ok(if is_understood { vec![block] } else { vec![Statement::Unknown, block] })
    }

    /// member-initializers: member-initializer , …, and whether all were understood.
    fn member_initializers(&mut self) -> Result<bool> {
        let initializers = self.attempt(|parser| {
            let mut initializers = vec![parser.member_initializer()?];
            while parser.eat(",") {
                initializers.push(parser.member_initializer()?);
            }
            if parser.is("{") { Ok(initializers) } else { parser.expected("`{`") }
        })?;
        while !self.at_end() && !self.at_body_after_initializers() {
            self.skim_group()?;
        }
        let is_understood = initializers.is_some();
        if let Some(function) = &mut self.input.function {
            function.body.initializers = initializers.unwrap_or_default();
        }
        Ok(is_understood)
    }

    /// member-initializer: name (`(` arguments `)` | braced-list) `...`?
    fn member_initializer(&mut self) -> Result<MemberInitializer> {
        let member = self.member_or_base()?;
        let initializer = if self.is("{") {
            self.initializer_clause()?
        } else {
            self.parenthesized_initializer()?
        };
        Ok(MemberInitializer { member: self.expanded(member), initializer })
    }

    /// A parameter does not hide the member that it initializes.
    fn member_or_base(&mut self) -> Result<Term> {
        let mut named = self.name()?;
        let is_parameter =
            |&found: &Term| matches!(self.sema.terms.kind(found), Kind::FunctionParameter(_));
        if named.found.iter().any(is_parameter) {
            let class = self.sema.decls.parent(self.input.context.owner).this;
            named.found = self.sema.lookup(class, named.name, Wanted::Anything)?;
        }
        self.applied(&named)
    }
}
