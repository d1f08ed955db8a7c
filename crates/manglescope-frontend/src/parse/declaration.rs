//! Declarations: telling their kinds apart, and what simple ones have in common.

use std::rc::Rc;

use manglescope_symbols::model::Access;

use super::Parser;
use super::attributes::Attributes;
use super::declarator::{Declarator, Naming};
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind, Template};
use crate::failure::{Cause, Result};
use crate::sema::Wanted;
use crate::term::{Name, Term};
use crate::text::Class;
use crate::unit::RootKind;

pub(super) fn access_named(word: &str) -> Option<Access> {
    [Access::Public, Access::Protected, Access::Private]
        .into_iter()
        .find(|access| access.keyword() == word)
}

impl Parser<'_> {
    /// Reads up to a `}` or the end.
    pub(super) fn declarations(&mut self) -> Result<()> {
        while !self.at_end() && !self.is("}") {
            if self.skip_standalone() {
                continue;
            }
            let (start, before) = (self.input.at, self.before_declaration());
            match self.declaration(&Heads::default()) {
                Ok(()) => self.note_if_standalone(before),
                Err(failure) => self.recover(start, failure)?,
            }
        }
        Ok(())
    }

    pub(super) fn declaration(&mut self, heads: &Heads) -> Result<()> {
        self.nested(|parser| parser.any_declaration(heads))
    }

    fn any_declaration(&mut self, heads: &Heads) -> Result<()> {
        let in_class = self.in_class();
        if in_class && let Some(access) = self.access() {
            self.input.context.access = access;
            // Qt writes `public slots:`.
            self.input.at += usize::from(self.at_identifier());
            return self.expect(":");
        }
        let [word, next] = [0, 1].map(|ahead| self.token(self.input.at + ahead).text.clone());
        match (&*word, &*next) {
            (";" | "__extension__", _) => self.advance(),
            ("export" | "import" | "module", _) if self.at_module_keyword() => {
                return Cause::Unsupported.at(self.span(), "modules are not supported");
            }
            ("static_assert" | "_Static_assert" | "asm" | "__asm__", _) => {
                self.advance();
                self.skip_assertion()?;
                return self.end_declaration();
            }
            _ if heads.last.is_some() && self.at_block_of_declarations() => {
                return self.expected("the template's declaration");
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

    fn at_block_of_declarations(&self) -> bool {
        self.is("namespace")
            || self.is("inline") && self.text_ahead(1) == "namespace"
            || self.is("extern")
                && self.token(self.input.at + 1).class == Class::String
                && self.text_ahead(2) == "{"
    }

    /// `import` and `module` are ordinary names in other places, as in `module m = load();`.
    fn at_module_keyword(&self) -> bool {
        let names_module = self.token(self.input.at + 1).class == Class::Word
            && !self.in_class()
            && !self.sema.is_demangled
            && !self.is_identifier(self.input.at + 2)
            && self.text_ahead(2) != "(";
        self.is("export") || names_module || self.text_ahead(1) == ";"
    }

    pub(super) fn access(&mut self) -> Option<Access> {
        let access = access_named(self.text()).filter(|_| !self.sema.is_opencl())?;
        self.advance();
        Some(access)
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
        if self.at_deduction_guide() {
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

    fn at_deduction_guide(&self) -> bool {
        let name = self.input.at + usize::from(self.is("explicit"));
        self.is_identifier(name)
            && self.token(name + 1).is("(")
            && self.input.function.is_none()
            && self.token(self.after_group(name + 1)).is("->")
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
            let by_typedef =
                specifiers.words.contains(Words::TYPEDEF) && self.sema.decls[id].this == ty;
            self.name_unnamed(id, name, by_typedef);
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
        let unknown = self.sema.assumed_id(ty).filter(|&id| {
            self.sema.decls[id].parent != DeclId::GLOBAL && self.sema.recorded_key(ty).is_none()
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
        // As in `typedef struct S S;`.
        let known = self.sema.declared_in(self.input.context.owner, name);
        if template.is_none() && known.iter().any(|&id| self.sema.decls[id].this == target) {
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
        let owner = self.owner().this;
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
        Ok((scope, self.sema.defining_decl(scope)?))
    }

    pub(super) fn take_attributes(&mut self, id: DeclId, declarator: &Declarator) {
        self.sema.add_spaces(id, declarator.attributes.spaces);
        self.apply_attributes(id, &declarator.attributes);
    }
}
