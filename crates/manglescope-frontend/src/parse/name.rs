//! Qualified names and template arguments.

use manglescope_symbols::limits;
use manglescope_symbols::model::{CastKind, Operator};

use super::Parser;
use super::assume::class_key;
use super::expression::operator_spelled;
use crate::declaration::{DeclKind, Origin};
use crate::failure::{Cause, Result, Span};
use crate::sema::Wanted;
use crate::term::{Atom, Kind, Name, Term};
use crate::text::Class;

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
        let start = self.input.at;
        let name = self.unqualified_name(&mut None)?;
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
            if named.spelled.len() > limits::NESTING {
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
        self.sema.terms.segment(named.name, arguments)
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
        if named.found.is_empty() {
            named.found = self.lookup_undeclared(start, named, wanted)?;
        }
        // Before `(`, the tags are a constructor's or a conversion function's.
        if !repeats_class && !self.is("(") {
            self.keep_written_tags(named);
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

    /// What a vendor or the library has under the name just read from `start`, which lookup did not
    /// find. Only where it is surely used: elsewhere it may be the name that is being declared.
    fn lookup_undeclared(
        &mut self,
        start: usize,
        named: &Named,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let before = &*self.token_before(start).text;
        let follows_keyword = class_key(before).is_some() || before == "namespace";
        let is_whole_item = matches!(self.text(), "," | ")") && matches!(before, "(" | "," | "<");
        let is_type = !follows_keyword
            && (matches!(self.text(), "<" | "::" | "&" | "&&" | "*" | "const" | ">")
                || self.at_identifier()
                || is_whole_item);
        let in_statement = self.input.context.in_statement;
        let is_value = in_statement
            && (self.is(".")
                || matches!(self.text(), "(" | "{") && self.text_at(start).starts_with("__"));
        let is_in_directive = start >= 2 && self.token(start - 2).is("using") && self.is(";");
        if !is_type && !is_value && !is_in_directive {
            return Ok(Vec::new());
        }
        let found = self.lookup_vendors(named, wanted)?;
        if found.is_empty() && named.scope.is_none() && is_type && !in_statement {
            return self.assume_standard(named.name, self.since(start));
        }
        Ok(found)
    }

    fn plausible_template_arguments(&mut self) -> Result<Vec<Term>> {
        let arguments = self.template_arguments()?;
        let context = self.input.context;
        let is_plausible = match self.text() {
            "(" | "::" => true,
            _ if context.in_angles => false,
            _ if context.in_statement => self.peek().class != Class::Number,
            // `template <class T> template <class U> class A<T>::B<U*> {`
            next => matches!(next, "{" | ":" | "final"),
        };
        if is_plausible { Ok(arguments) } else { self.expected("`(`") }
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
        if self.text().starts_with("\"\"") {
            return self.literal_operator();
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

    /// literal-operator: `""` suffix, which may be a keyword, as in `operator""if`.
    fn literal_operator(&mut self) -> Result<Name> {
        let is_empty_string = self.is("\"\"");
        self.advance();
        if !is_empty_string || self.peek().class != Class::Word {
            return self.expected("a suffix");
        }
        let suffix = self.peek().text.clone();
        self.advance();
        Ok(Name::Literal(self.sema.terms.atom(&suffix)))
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
                && parser.sema.variable_of(argument).is_some()
            {
                let reference = parser.sema.type_of(argument)?;
                argument = parser.sema.terms.cast(CastKind::Static, reference, argument);
            }
            Ok(parser.expanded(argument))
        })
    }

    pub(super) fn expanded(&mut self, pattern: Term) -> Term {
        if self.eat("...") { self.sema.terms.expansion(pattern) } else { pattern }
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
        self.sema.build(Kind::Cast(CastKind::Static), &[ty, value])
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
            return vec![self.sema.terms.segment(Name::Unnamed, None)];
        }
        names
            .into_iter()
            .rev()
            .map(|(name, arguments)| self.sema.terms.segment(name, arguments))
            .collect()
    }
}
