//! Qualified names and template arguments.

use manglescope_symbols::model::{CastKind, Operator};

use super::Parser;
use super::assume::class_key;
use super::expression::operator_spelled;
use crate::declaration::{DeclKind, Origin};
use crate::failure::{Cause, Result, Span};
use crate::sema::Wanted;
use crate::term::{Atom, Kind, Name, Term};
use crate::text::{Class, is_keyword};

/// A name as it was read, before anything is concluded from its last part.
#[derive(Clone, Default)]
pub(super) struct Named {
    pub global: bool,
    pub scope: Option<Term>,
    /// The qualifiers as they were written: segments, after at most one type.
    pub spelled: Vec<Term>,
    pub name: Name,
    pub arguments: Option<Vec<Term>>,
    pub found: Vec<Term>,
    /// The type after `operator`.
    pub conversion: Option<Term>,
    pub tags: Vec<Atom>,
    /// The name stops at `::*`, and `scope` is the class.
    pub member_pointer: bool,
    /// That of the last part.
    pub span: Span,
    pub end: usize,
}

impl Parser<'_> {
    pub(super) fn at_name(&self) -> bool {
        self.at_identifier()
            || self.is("::") && !matches!(self.text_ahead(1), "new" | "delete")
            || matches!(self.text(), "operator" | "decltype")
            || self.at_anonymous_namespace()
    }

    pub(super) fn peek_name(&mut self) -> Result<Named> {
        let start = self.input.at;
        let named = self.name();
        self.input.at = start;
        named
    }

    pub(super) fn name(&mut self) -> Result<Named> {
        let start = self.input.at;
        let named = match self.input.names.get(&start) {
            Some(known) => known.clone(),
            None => {
                let named = self.nested(Self::qualified_name);
                self.input.names.insert(start, named.clone());
                named
            }
        }?;
        self.input.at = named.end;
        Ok(named)
    }

    /// An identifier or an operator, without looking it up.
    pub(super) fn new_name(&mut self) -> Result<Named> {
        let (start, name) = (self.input.at, self.unqualified_name(&mut None)?);
        Ok(Named { name, span: self.since(start), end: self.input.at, ..Named::default() })
    }

    /// qualified-name: `::`? (part `::`)* part
    fn qualified_name(&mut self) -> Result<Named> {
        let start = self.input.at;
        let global = self.eat("::");
        let mut named =
            Named { global, scope: global.then(|| self.sema.global()), ..Named::default() };
        loop {
            let part = self.input.at;
            let previous = named.name;
            self.name_part(&mut named, previous)?;
            (named.span, named.end) = (self.since(part), self.input.at);
            if !self.is("::")
                || matches!(self.text_ahead(1), "new" | "delete")
                || named.conversion.is_some()
            {
                return Ok(named);
            }
            if named.spelled.len() > manglescope_symbols::limits::NESTING {
                return self.too_deep();
            }
            self.blame(start);
            let scope = self.as_scope(&mut named)?;
            self.mark(named.span.clone(), scope);
            self.advance();
            (named.scope, named.arguments, named.tags) = (Some(scope), None, Vec::new());
            if self.is("*") {
                return Ok(Named { member_pointer: true, end: self.input.at, ..named });
            }
        }
    }

    fn as_scope(&mut self, named: &mut Named) -> Result<Term> {
        named.found.retain(|&found| !self.sema.is_expression(found));
        let scope = if named.found.is_empty() && !self.has_dependent_scope(named) {
            self.assume_class(named)?
        } else {
            self.applied(named)?
        };
        let scope = self.sema.unqualified(scope);
        let starts_with_type = named.spelled.is_empty()
            && named.found.first().is_some_and(|&found| self.sema.decl_of(found).is_none());
        let written = if starts_with_type { scope } else { self.segment(named) };
        let alias = named
            .found
            .first()
            .and_then(|&found| self.sema.declared(found))
            .filter(|decl| matches!(decl.kind, DeclKind::Alias(_)))
            .map(|decl| decl.this);
        match alias.filter(|_| self.sema.terms.is_dependent(scope)) {
            Some(alias) => named.spelled.extend(self.spelled_through_alias(alias, scope)),
            None => named.spelled.push(written),
        }
        if !self.sema.terms.is_dependent(scope) && self.sema.decl_of(scope).is_none() {
            return self.sema.ill_formed(format!("`{}` has no members", self.sema.describe(scope)));
        }
        Ok(scope)
    }

    pub(super) fn segment(&mut self, named: &Named) -> Term {
        let arguments = named.arguments.as_ref().map(|arguments| self.sema.terms.list(arguments));
        self.sema.terms.intern(Kind::Segment(named.name), arguments.as_slice())
    }

    pub(super) fn has_dependent_scope(&self, named: &Named) -> bool {
        named.scope.is_some_and(|scope| self.sema.terms.is_dependent(scope))
    }

    /// What a name means with its template arguments. It must have been found, or be dependent.
    pub(super) fn applied(&mut self, named: &Named) -> Result<Term> {
        let meaning = match (self.sema.meaning(named.name, &named.found), named.scope) {
            (Some(meaning), _) => meaning,
            (None, Some(scope)) => self.sema.build(Kind::Member(named.name), &[scope])?,
            (None, None) => return self.undeclared(named),
        };
        match &named.arguments {
            Some(arguments) => self.sema.specialize(meaning, arguments),
            None => Ok(meaning),
        }
    }

    pub(super) fn undeclared<T>(&self, named: &Named) -> Result<T> {
        Cause::Unsupported.at(
            named.span.clone(),
            format!("`{}` is not declared", self.sema.describe_name(named.name)),
        )
    }

    /// part: `template`? (identifier | operator-name | `~` name) abi-tag* template-arguments? | decltype
    fn name_part(&mut self, named: &mut Named, previous: Name) -> Result<()> {
        let start = self.input.at;
        if named.scope.is_none() && self.is("decltype") {
            named.found = vec![self.decltype()?];
            return Ok(());
        }
        if self.at_anonymous_namespace() {
            (named.name, named.found) =
                (Name::Unnamed, vec![self.demangled_anonymous_namespace(named.scope)?]);
            return Ok(());
        }
        let keyword = named.scope.is_some() && self.eat("template");
        named.name = self.scoped(|parser| {
            // In `S::operator T`, `T` may be a member of `S`.
            if let Some(scope) =
                named.scope.filter(|_| parser.is("operator") && !parser.sema.is_demangled)
            {
                parser.open_qualified(scope);
            }
            parser.unqualified_name(&mut named.conversion)
        })?;
        named.tags = self.demangled_tags()?;
        self.blame(start);
        let wanted = if self.is("::") || self.sema.is_demangled && self.is("<") {
            Wanted::TypeOrScope
        } else {
            Wanted::Anything
        };
        let repeats_class = named.name == previous
            && (self.is("(") || self.is("<"))
            && named.scope.is_some_and(|scope| self.sema.is_class(scope));
        named.found = match named.scope {
            None => self.lookup_unqualified(named.name, wanted)?,
            Some(scope)
                if self.sema.terms.is_dependent(scope) && !self.is_current_instantiation(scope) =>
            {
                Vec::new()
            }
            Some(scope) => self.lookup_qualified(scope, named.name, wanted)?,
        };
        // Only where a type is surely meant: elsewhere the name may be the one that is being declared.
        let is_type = matches!(self.text(), "<" | "::" | "&" | "&&" | "*" | "const" | ">")
            || self.at_identifier()
            || matches!(self.text(), "," | ")")
                && matches!(&*self.token(start.saturating_sub(1)).text, "(" | "," | "<");
        let is_tag = class_key(&self.token(start.saturating_sub(1)).text).is_some()
            || self.token(start.saturating_sub(1)).is("namespace");
        let is_used = is_type && !is_tag
            || self.input.context.in_statement
                && (self.is(".")
                    || matches!(self.text(), "(" | "{")
                        && self.token(start).text.starts_with("__"))
            || start >= 2 && self.token(start - 2).is("using") && self.is(";");
        if named.found.is_empty() && is_used {
            named.found = self.lookup_vendors(named, wanted)?;
        }
        if named.found.is_empty()
            && named.scope.is_none()
            && is_type
            && !is_tag
            && !self.input.context.in_statement
        {
            named.found = self.assume_standard(named.name, self.since(start))?;
        }
        if self.is("<")
            && (keyword
                || repeats_class
                || named.name == Name::Destructor
                || named.found.iter().any(|&found| self.takes_arguments(found)))
        {
            named.arguments = Some(self.template_arguments()?);
        } else if self.is("<") && named.found.is_empty() {
            // An unknown name may be a template. In an expression, `<` may also compare.
            let surely = !self.input.context.in_statement && !self.has_dependent_scope(named);
            named.arguments = if surely {
                Some(self.template_arguments()?)
            } else {
                self.attempt(Self::plausible_template_arguments)?
            };
        }
        let is_class_name = repeats_class
            || named.name == previous && self.has_dependent_scope(named)
            || named
                .scope
                .and_then(|scope| self.sema.declared(scope))
                .is_some_and(|decl| decl.class().is_some() && decl.name == named.name);
        if is_class_name && self.is("(") && !self.opens_inner_declarator(self.input.at) {
            (named.name, named.found) = (Name::Constructor, Vec::new());
        }
        Ok(())
    }

    fn plausible_template_arguments(&mut self) -> Result<Vec<Term>> {
        let arguments = self.template_arguments()?;
        // `template <class T> template <class U> class A<T>::B<U*> {`
        if matches!(self.text(), "(" | "::")
            || matches!(self.text(), "{" | ":" | "final")
                && !self.input.context.in_statement
                && !self.input.context.in_angles
            || self.input.context.in_statement
                && !self.input.context.in_angles
                && self.peek().class != Class::Number
        {
            Ok(arguments)
        } else {
            self.expected("`(`")
        }
    }

    fn takes_arguments(&self, found: Term) -> bool {
        matches!(self.sema.terms.kind(found), Kind::TemplateParameter(_))
            || self
                .sema
                .declared(found)
                .is_some_and(|decl| decl.template.is_some() || decl.origin == Origin::Assumed)
    }

    pub(super) fn unqualified_name(&mut self, conversion: &mut Option<Term>) -> Result<Name> {
        if self.eat("~") {
            self.identifier()?;
            return Ok(Name::Destructor);
        }
        if !self.eat("operator") {
            return Ok(Name::Identifier(self.identifier()?));
        }
        if let Some(suffix) = self.text().strip_prefix("\"\"").map(str::to_owned) {
            self.advance();
            let suffix = if suffix.is_empty() && self.peek().class == Class::Word {
                self.text().to_owned()
            } else {
                return self.expected("a suffix");
            };
            self.advance();
            return Ok(Name::Literal(self.sema.terms.atom(&suffix)));
        }
        let several: [(&[&str], Operator); 7] = [
            (&["new", "[", "]"], Operator::NewArray),
            (&["delete", "[", "]"], Operator::DeleteArray),
            (&["new"], Operator::New),
            (&["delete"], Operator::Delete),
            (&["co_await"], Operator::CoAwait),
            (&["(", ")"], Operator::Call),
            (&["[", "]"], Operator::Subscript),
        ];
        if let Some(&(_, operator)) = several.iter().find(|(texts, _)| self.eat_all(texts)) {
            return Ok(Name::Operator(operator));
        }
        let (text, length) = self.joined_operator();
        if let Some(operator) = operator_spelled(text) {
            self.input.at += length;
            return Ok(Name::Operator(operator));
        }
        *conversion = Some(self.conversion_type()?);
        Ok(Name::Conversion)
    }

    /// template-arguments: `<` (type-id | expression | template) `...`? , … `>`
    pub(super) fn template_arguments(&mut self) -> Result<Vec<Term>> {
        self.expect("<")?;
        self.separated(">", |parser| {
            let start = parser.input.at;
            let mut argument = if parser.is("{") {
                parser.initializer_clause()?
            } else {
                parser.type_or(Self::conditional)?
            };
            // To a `decltype(auto)` parameter, a variable in parentheses is a reference.
            if parser.token(start).is("(")
                && !parser.sema.terms.is_dependent(argument)
                && parser.sema.declared(argument).is_some_and(|decl| decl.variable().is_some())
            {
                let parts = [parser.sema.type_of(argument)?, argument];
                argument = parser.sema.terms.intern(Kind::Cast(CastKind::Static), &parts);
            }
            Ok(parser.expanded(argument))
        })
    }

    pub(super) fn expanded(&mut self, pattern: Term) -> Term {
        if self.eat("...") { self.sema.terms.intern(Kind::Expansion, &[pattern]) } else { pattern }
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
        matches!(self.sema.parameters_of(ty)[..], [only] if matches!(self.sema.terms.kind(only), Kind::Member(_)))
            && matches!(tokens, [.., colons, _, close] if colons.is("::") && close.is(")"))
            && !tokens.iter().any(|token| token.is("typename"))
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
            Some(&found) => {
                !self.sema.is_expression(found)
                    && self
                        .sema
                        .declared(found)
                        .is_none_or(|decl| !matches!(decl.kind, DeclKind::Namespace(_)))
            }
            None if self.at_offset_of() => false,
            None if crate::sema::is_intrinsic(self.text()) => crate::sema::yields_type(self.text()),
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

    /// decltype-specifier: `decltype` `(` (expression | `auto`) `)`
    pub(super) fn decltype(&mut self) -> Result<Term> {
        let start = self.input.at;
        self.advance();
        if self.eat_all(&["(", "auto", ")"]) {
            return Ok(self.sema.terms.intern(Kind::Auto { decltype: true }, &[]));
        }
        let in_parentheses = self.text_ahead(1) == "("
            && self.after_group(self.input.at + 1) + 1 == self.after_group(self.input.at);
        let operand = self.parenthesized(Self::unevaluated)?;
        let of_name = !in_parentheses && self.sema.names_entity(operand);
        self.build(start, Kind::Decltype { of_name }, &[operand])
    }

    /// The value just read from `start`. For `decltype(auto)`, parentheses around a name count.
    pub(super) fn for_deduction(
        &mut self,
        start: usize,
        declared: Option<Term>,
        value: Term,
    ) -> Result<Term> {
        let counts = declared
            .is_some_and(|ty| self.sema.terms.kind(ty) == Kind::Auto { decltype: true })
            && self.sema.names_entity(value)
            && self.token(start).is("(")
            && self.after_group(start) == self.input.at;
        if !counts {
            return Ok(value);
        }
        let ty = self.build(start, Kind::Decltype { of_name: false }, &[value])?;
        self.sema.build(Kind::Cast(manglescope_symbols::model::CastKind::Static), &[ty, value])
    }

    /// Clang writes the class that an alias template names, as seen from the alias.
    fn spelled_through_alias(&mut self, alias: Term, class: Term) -> Vec<Term> {
        let around: Vec<_> = self.sema.lineage(alias).map(|(scope, _)| scope).collect();
        let names: Vec<_> = self
            .sema
            .lineage(class)
            .take_while(|(scope, _)| !around.contains(scope))
            .map(|(scope, decl)| (decl.name, self.sema.argument_list(scope)))
            .collect();
        if names.is_empty() {
            return vec![self.sema.terms.intern(Kind::Segment(Name::Unnamed), &[])];
        }
        names
            .into_iter()
            .rev()
            .map(|(name, arguments)| {
                self.sema.terms.intern(Kind::Segment(name), arguments.as_slice())
            })
            .collect()
    }
}
