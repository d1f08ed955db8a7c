//! Enumerations.

use manglescope_symbols::model::{Builtin, ClassKey};

use super::Parser;
use super::attributes::Attributes;
use super::scope::Frame;
use super::specifiers::Specifiers;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::{Recover, Result};
use crate::term::{Kind, Name, Term};
use crate::text::Class;

impl Parser<'_> {
    /// enum-specifier: `enum` (`class` | `struct`)? name? (`:` type)? (`{` enumerators `}`)?
    pub(super) fn enum_specifier(&mut self, specifiers: &mut Specifiers) -> Result<Term> {
        let start = self.input.at;
        let scoped = matches!(self.text_ahead(1), "class" | "struct");
        self.input.at += usize::from(scoped);
        let attributes = self.tag_attributes()?;
        let is_declared = self.text_ahead(1) == "{"
            || scoped && self.text_ahead(1) == ";"
            || self.text_ahead(1) == ":";
        let named = self.tag_name(is_declared)?;
        let mut underlying = scoped.then(|| self.sema.terms.builtin(Builtin::Int));
        if self.is(":") && self.token(self.input.at + 1).class != Class::Number {
            self.advance();
            underlying = self.specifiers(None)?.ty;
        }
        self.blame(start);
        let kind = DeclKind::Enum { underlying, scoped };
        let id = match &named {
            Some(named) if !self.is("{") && (underlying.is_none() || !self.is(";")) => {
                return self.elaborated(named, ClassKey::Enum, None);
            }
            Some(named) => match self.earlier_tag(named, true)? {
                (_, Some(id)) => id,
                (home, None) => self.new_tag(home, named.name, kind, None)?,
            },
            None => self.new_tag(self.input.context.owner, Name::Unnamed, kind, None)?,
        };
        specifiers.declared = Some(id);
        self.sema.add_tags(id, &attributes.tags);
        self.sema.add_layout_hints(id, attributes.layout);
        if self.eat("{") {
            self.enumerators(id, scoped)?;
        }
        Ok(self.sema.decls[id].this)
    }

    /// From after the `{`. Those of an unscoped enumeration are also names in the scope around it.
    fn enumerators(&mut self, id: DeclId, scoped: bool) -> Result<()> {
        let enumerators = self.scoped(|parser| {
            parser.open(Frame::of(parser.sema.decls[id].this));
            parser.open_block();
            let mut next = parser.sema.terms.integer(0, Builtin::Int);
            parser.separated("}", |parser| parser.enumerator(id, &mut next))
        })?;
        if self.is("__attribute__") {
            let mut trailing = Attributes::default();
            self.attributes(&mut trailing)?;
            self.sema.add_layout_hints(id, trailing.layout);
        }
        if !scoped {
            for enumerator in enumerators {
                let decl = &self.sema.decls[enumerator];
                self.alias(decl.name, decl.this, None)?;
            }
        }
        Ok(())
    }

    /// enumerator: identifier (`=` expression)?
    fn enumerator(&mut self, enumeration: DeclId, next: &mut Term) -> Result<DeclId> {
        let name = Name::Identifier(self.identifier()?);
        self.declarator_tail(&mut Attributes::default())?;
        let mut value = *next;
        if self.eat("=") {
            // A value that we cannot read is an error only if a symbol needs it.
            value = self
                .expression_or_skim(Self::conditional)?
                .unwrap_or_else(|| self.sema.terms.intern(Kind::NotUnderstood, &[]));
        }
        if !self.sema.terms.is_dependent(value) {
            value = self.sema.enumerator_value(value).if_understood()?.unwrap_or(value);
        }
        *next = self.sema.next_enumerator(value);
        let id = self.create(enumeration, name, DeclKind::Enumerator(value), None);
        self.sema.enter(id);
        if let Some(meaning) = self.sema.enumerator_within(id) {
            self.bind(name, meaning);
        }
        Ok(id)
    }
}
