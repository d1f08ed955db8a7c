//! Declarations: telling their kinds apart, and carrying on after one that fails.

use std::rc::Rc;

use manglescope_symbols::model::Access;

use super::Parser;
use super::attributes::Attributes;
use super::declarator::{Declarator, Naming};
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind, Origin, Template};
use crate::failure::{Cause, Failure, Result};
use crate::sema::Wanted;
use crate::sources::Role;
use crate::term::{Kind, Name, Term};
use crate::text::Class;
use crate::unit::RootKind;

impl Parser<'_> {
    /// Reads up to a `}` or the end.
    pub(super) fn declarations(&mut self) -> Result<()> {
        while !self.at_end() && !self.is("}") {
            let start = self.input.at;
            if let Err(failure) = self.declaration(&Heads::default()) {
                self.recover(start, failure)?;
            }
        }
        Ok(())
    }

    /// Reports a failure and moves past the declaration that began at `start`.
    pub(super) fn recover(&mut self, start: usize, failure: Box<Failure>) -> Result<()> {
        // What nests too deeply in an included file costs only its own declaration.
        let is_local = self.unit.sources.role(self.token(start).span.start) != Role::Main
            && self.sema.has_steps_left();
        if failure.cause == Cause::Limit && !is_local || !self.in_source() {
            return Err(failure);
        }
        self.report(failure.error)?;
        let reached = std::mem::replace(&mut self.input.at, start);
        while !(self.at_end() || self.is("}") && self.input.at > start) {
            let ends = self.is(";") || self.is("{") && self.ends_with_braces();
            self.skip_group();
            if ends && self.input.at > reached || self.sema.is_demangled && self.peek().starts_line
            {
                break;
            }
        }
        let declares_type = self.input.tokens[start..self.input.at].iter().any(|token| {
            matches!(
                &*token.text,
                "typedef" | "using" | "struct" | "class" | "union" | "enum" | "namespace"
            )
        });
        if declares_type && !self.sema.is_demangled {
            self.broken.extend(
                self.input.tokens[start..self.input.at]
                    .iter()
                    .filter(|token| token.class == Class::Word)
                    .map(|token| token.text.clone()),
            );
        }
        self.note_unread_member(start);
        Ok(())
    }

    /// Whether the braces here are the last on their line, or a function's body.
    fn ends_with_braces(&self) -> bool {
        let (before, after) = (
            self.token(self.input.at.saturating_sub(1)),
            self.token(self.after_group(self.input.at)),
        );
        after.starts_line
            || after.class == Class::Word
                && self.input.function.is_none()
                && matches!(&*before.text, ")" | "const" | "noexcept" | "override")
    }

    pub(super) fn declaration(&mut self, heads: &Heads) -> Result<()> {
        self.nested(|parser| parser.any_declaration(heads))
    }

    fn any_declaration(&mut self, heads: &Heads) -> Result<()> {
        let in_class = self.sema.decls[self.input.context.owner].class().is_some();
        if in_class && let Some(access) = self.access() {
            self.input.context.access = access;
            // Qt writes `public slots:`.
            self.input.at += usize::from(self.at_identifier());
            return self.expect(":");
        }
        let [word, next] = [0, 1].map(|ahead| self.token(self.input.at + ahead).text.clone());
        match (&*word, &*next) {
            (";" | "__extension__", _) => self.advance(),
            ("export" | "import" | "module", next)
                if self.is("export")
                    || self.token(self.input.at + 1).class == Class::Word
                        && !in_class
                        && !self.sema.is_demangled
                        && !self.is_identifier(self.input.at + 2)
                        && self.text_ahead(2) != "("
                    || next == ";" =>
            {
                return Cause::Unsupported.at(self.span(), "modules are not supported");
            }
            ("static_assert" | "_Static_assert" | "asm" | "__asm__", _) => {
                self.advance();
                self.skip_assertion()?;
                return self.end_declaration();
            }
            ("namespace", _) | ("inline", "namespace") => return self.namespace(),
            ("extern", _) if self.token(self.input.at + 1).class == Class::String => {
                return self.linkage_specification(heads);
            }
            ("template", _) | ("extern", "template") => return self.template_declaration(heads),
            ("using", _) => return self.using(heads),
            ("concept", _) => return self.concept(heads),
            ("signals" | "Q_SIGNALS", ":") if in_class => {
                self.input.context.access = Access::Public;
                self.input.at += 2;
            }
            _ if self.at_lone_macro(in_class)? => self.skip_macro(),
            _ if self.sema.is_demangled && self.demangled_special()? => {}
            _ => return self.simple_declaration(heads),
        }
        Ok(())
    }

    pub(super) fn access(&mut self) -> Option<Access> {
        let known = [
            ("public", Access::Public),
            ("protected", Access::Protected),
            ("private", Access::Private),
        ];
        known
            .into_iter()
            .find(|(word, _)| !self.sema.is_opencl() && self.eat(word))
            .map(|(_, access)| access)
    }

    /// A fragment may leave out the `;` at the end of a line.
    pub(super) fn end_declaration(&mut self) -> Result<()> {
        let ends_line = self.peek().starts_line
            && self.peek().class == Class::Word
            && self.input.function.is_none();
        if self.at_end() || ends_line || self.is("}") && self.input.function.is_none() {
            Ok(())
        } else {
            self.expect(";")
        }
    }

    /// simple-declaration: specifiers (declarator initializer?) , … `;` | specifiers declarator function-body
    fn simple_declaration(&mut self, heads: &Heads) -> Result<()> {
        let start = heads.start.unwrap_or(self.input.at);
        let stated_access = self.demangled_access();
        if self.at_deduction_guide()? {
            return self.deduction_guide(heads);
        }
        let mut specifiers = self.specifiers(Some(heads))?;
        (specifiers.start, specifiers.access) = (start, stated_access);
        specifiers
            .words
            .set(Words::EXTERN, heads.linkage || specifiers.words.contains(Words::EXTERN));
        let declares_class = specifiers.declared.is_some()
            || specifiers.words.contains(Words::FRIEND)
            || heads.instantiates;
        if declares_class && (self.is(";") || self.at_end()) {
            self.class_alone(&specifiers, heads)?;
            return self.end_declaration();
        }
        if self.at_structured_binding() {
            self.structured_binding(&specifiers)?;
            return self.end_declaration();
        }
        loop {
            if self.scoped(|parser| parser.init_declarator(&specifiers, heads))? {
                return Ok(());
            }
            if !self.eat(",") {
                return self.end_declaration();
            }
        }
    }

    fn at_deduction_guide(&mut self) -> Result<bool> {
        let name = self.input.at + usize::from(self.is("explicit"));
        Ok(self.is_identifier(name)
            && self.token(name + 1).is("(")
            && self.input.function.is_none()
            && self.token(self.after_group(name + 1)).is("->"))
    }

    /// deduction-guide: `explicit`? name `(` parameters `)` `->` type-id `;`
    fn deduction_guide(&mut self, heads: &Heads) -> Result<()> {
        self.eat("explicit");
        let name = Name::Identifier(self.identifier()?);
        let parameters = self.function_suffix(None)?;
        let found = self.lookup_unqualified(name, Wanted::TypeOrScope)?;
        if let Some(class) = found.first().and_then(|&class| self.sema.decl_of(class)) {
            let ty = self.function_type(&parameters, found[0])?;
            self.sema.add_guide(class, ty, parameters.defaults, heads.last.clone().map(Into::into));
        }
        self.end_declaration()
    }

    /// Says whether a function's body ended the declaration.
    pub(super) fn init_declarator(
        &mut self,
        specifiers: &Specifiers,
        heads: &Heads,
    ) -> Result<bool> {
        let (ty, mut declarator) = self.declarator(specifiers, Naming::Declaration(heads))?;
        let Some(named) = declarator.named.take() else {
            return self.nameless(ty, specifiers).map(|()| false);
        };
        if let Some(id) =
            specifiers.declared.filter(|&id| self.sema.decls[id].name == Name::Unnamed)
            && let Name::Identifier(name) = named.name
        {
            self.name_unnamed(
                id,
                name,
                specifiers.words.contains(Words::TYPEDEF) && self.sema.decls[id].this == ty,
            );
        }
        self.blame(specifiers.start);
        if specifiers.words.contains(Words::TYPEDEF) {
            self.note_aligned_typedef(named.name, ty, &declarator.attributes.layout);
            self.alias(named.name, ty, None)?;
        } else if self.sema.is_function(ty) {
            return self.function_declaration(specifiers, heads, declarator, &named, ty);
        } else {
            self.variable_declaration(specifiers, heads, declarator, &named, ty)?;
        }
        Ok(false)
    }

    /// An unnamed type takes its first typedef's name for linkage.
    pub(super) fn name_unnamed(&mut self, id: DeclId, name: crate::term::Atom, by_typedef: bool) {
        let (parent, mut numbering) = (self.sema.decls[id].parent, self.sema.decls[id].numbering);
        if !by_typedef {
            numbering.declarator.get_or_insert(name);
            return self.sema.set_numbering(id, numbering);
        }
        self.sema.name_for_linkage(id, name);
        if let Some(count) =
            self.counts.get_mut(&super::lambda::Counted::Tag(parent, Name::Unnamed))
        {
            *count = count.saturating_sub(1);
        }
    }

    /// A type alone, or a bit-field with no name.
    fn nameless(&mut self, ty: Term, specifiers: &Specifiers) -> Result<()> {
        let owner = self.input.context.owner;
        if self.is(":") && self.sema.decls[owner].class().is_some() {
            return self.unnamed_bit_field(ty, specifiers.attributes.clone());
        }
        let ends =
            self.at_end() || self.is(";") || self.peek().starts_line && self.sema.is_demangled;
        if owner != DeclId::GLOBAL || !ends || !specifiers.words.is_empty() {
            return self.expected("a name");
        }
        self.blame(specifiers.start);
        if self.sema.is_template_name(ty) {
            return self
                .sema
                .ill_formed(format!("`{}` needs its template arguments", self.sema.describe(ty)));
        }
        // A demangler writes a variable as its bare name, so an unknown name may be one.
        let span = self.since(specifiers.start);
        let unknown = self.sema.decl_of(ty).filter(|&id| {
            self.sema.decls[id].origin == Origin::Assumed
                && self.sema.decls[id].parent != DeclId::GLOBAL
                && !self.sema.stated_keys.contains_key(&ty)
        });
        let likely_variable = unknown
            .and_then(|id| self.sema.identifier(id))
            .is_some_and(|name| !name.starts_with(char::is_uppercase));
        if !likely_variable {
            self.root(ty, RootKind::Type, span.clone(), Vec::new());
        }
        if unknown.is_some() {
            let variable = self.variable_named_like(ty)?;
            self.root(variable, RootKind::Declared, span.clone(), Vec::new());
        }
        if likely_variable {
            self.root(ty, RootKind::Type, span, Vec::new());
        }
        Ok(())
    }

    pub(super) fn alias(
        &mut self,
        name: Name,
        target: Term,
        template: Option<Rc<Template>>,
    ) -> Result<()> {
        if template.is_none()
            && self.sema.terms.kind(target) != Kind::Checked
            && self
                .sema
                .declared_in(self.input.context.owner, name)
                .iter()
                .any(|&id| self.sema.decls[id].this == target)
        {
            return Ok(());
        }
        let id = self.create(self.input.context.owner, name, DeclKind::Alias(target), template);
        self.enter(id)
    }

    /// What may follow any declarator: attributes, an `asm` label and unknown macros.
    pub(super) fn declarator_tail(&mut self, attributes: &mut Attributes) -> Result<()> {
        loop {
            self.attributes(attributes)?;
            if self.eat("asm") || self.eat("__asm") || self.eat("__asm__") {
                let label = self.parenthesized(Self::string)?;
                attributes.label = Some(self.sema.terms.atom(&label));
            } else if self.at_trailing_macro()? {
                self.skip_macro();
            } else {
                return Ok(());
            }
        }
    }

    /// The scope that a declarator's name belongs to, and the declaration that defines that scope.
    pub(super) fn home(
        &mut self,
        scope: Option<Term>,
        in_namespace: bool,
    ) -> Result<(Term, DeclId)> {
        let owner = self.sema.decls[self.input.context.owner].this;
        let scope = match scope {
            Some(scope) if self.sema.decl_of(scope).is_none() => {
                return self.sema.ill_formed("this qualifier does not name a class or a namespace");
            }
            Some(scope) => scope,
            None if in_namespace => self
                .sema
                .lineage(owner)
                .find(|(_, decl)| decl.namespace().is_some())
                .map_or(owner, |(term, _)| term),
            None => return Ok((owner, self.input.context.owner)),
        };
        Ok((scope, self.sema.definition(scope)?.0))
    }

    pub(super) fn take_attributes(&mut self, id: DeclId, declarator: &Declarator) {
        self.sema.add_spaces(id, declarator.attributes.spaces);
        self.apply_attributes(id, &declarator.attributes);
    }
}
