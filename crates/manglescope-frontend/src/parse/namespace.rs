//! Namespaces, language linkage and `using`.

use std::rc::Rc;

use manglescope_symbols::limits;

use super::Parser;
use super::attributes::Attributes;
use super::name::Named;
use super::scope::Frame;
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind, Namespace};
use crate::failure::{Cause, Result};
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Parser<'_> {
    /// namespace-definition: `inline`? `namespace` (name (`::` `inline`? name)*)? `{` declarations `}` | `namespace` name `=` name `;`
    pub(super) fn namespace(&mut self) -> Result<()> {
        let mut inline = self.eat("inline");
        self.advance();
        if self.text_ahead(1) == "=" {
            let name = Name::Identifier(self.identifier()?);
            self.advance();
            let target = self.namespace_name()?;
            self.alias(name, self.sema.decls[target].this, None)?;
            return self.end_declaration();
        }
        if self.owner().namespace().is_none() {
            return Cause::IllFormed
                .at(self.span(), "a namespace cannot be inside a class or a function");
        }
        self.scoped(|parser| {
            let mut attributes = Attributes::default();
            parser.attributes(&mut attributes)?;
            loop {
                let span = parser.span();
                let name = if parser.is("{") {
                    Name::Unnamed
                } else {
                    Name::Identifier(parser.identifier()?)
                };
                let id = parser.open_namespace(parser.input.context.owner, name, inline)?;
                if parser.in_source() && name != Name::Unnamed {
                    parser.sema.set_name_span(id, span);
                }
                parser.input.context.owner = id;
                parser.open(Frame::of(parser.sema.decls[id].this));
                if parser.input.frames.len() > limits::NESTING + 1 {
                    return parser.too_deep();
                }
                if !parser.eat("::") {
                    parser.declarator_tail(&mut attributes)?;
                    if let (true, Name::Identifier(identifier)) = (attributes.tagged_by_name, name)
                    {
                        attributes.tags.push(identifier);
                    }
                    parser.sema.add_tags(id, &attributes.tags);
                    let context = &mut parser.input.context;
                    context.visibility = attributes.visibility.or(context.visibility);
                    return parser.enclosed("{", "}", Self::declarations);
                }
                inline = parser.eat("inline");
            }
        })
    }

    pub(super) fn open_namespace(
        &mut self,
        parent: DeclId,
        name: Name,
        inline: bool,
    ) -> Result<DeclId> {
        self.load(parent, name)?;
        let known = if name == Name::Unnamed {
            self.sema.declared_in(parent, name).to_vec()
        } else {
            self.sema.declared_within(parent, name)
        };
        if let Some(&id) = known.iter().find(|&&id| self.sema.decls[id].namespace().is_some()) {
            return Ok(id);
        }
        let id = self.create(
            parent,
            name,
            DeclKind::Namespace(Namespace { inline, ..Namespace::default() }),
            None,
        );
        self.sema.enter_namespace(id)?;
        Ok(id)
    }

    /// A namespace that the source does not declare is taken on trust, and has no members.
    fn namespace_name(&mut self) -> Result<DeclId> {
        let named = self.name()?;
        match named.found.first().and_then(|&found| self.sema.decl_of(found)) {
            Some(id) => Ok(id),
            None => {
                let parent = named.scope.and_then(|scope| self.sema.decl_of(scope));
                self.open_namespace(parent.unwrap_or(DeclId::GLOBAL), named.name, false)
            }
        }
    }

    /// linkage-specification: `extern` string (`{` declarations `}` | declaration)
    pub(super) fn linkage_specification(&mut self, heads: &Heads) -> Result<()> {
        let start = self.input.at;
        self.advance();
        let language = self.string()?;
        if language != "C" && language != "C++" {
            return Cause::IllFormed.at(self.since(start), "the linkage must be \"C\" or \"C++\"");
        }
        let outer = std::mem::replace(&mut self.input.context.extern_c, language == "C");
        let heads = Heads { linkage: true, start: Some(start), ..heads.clone() };
        let result = if self.is("{") {
            self.enclosed("{", "}", Self::declarations)
        } else {
            self.declaration(&heads)
        };
        self.input.context.extern_c = outer;
        result
    }

    /// using: `using` (`namespace` name | `enum` name | identifier `=` type-id | name , …) `;`
    pub(super) fn using(&mut self, heads: &Heads) -> Result<()> {
        self.advance();
        if self.eat("namespace") {
            let nominated = self.namespace_name()?;
            let owner = self.input.context.owner;
            if self.sema.decls[owner].namespace().is_some() {
                self.sema.add_directive(owner, nominated)?;
            } else if let Some(frame) = self.input.frames.last_mut()
                && !frame.directives.contains(&nominated)
            {
                Rc::make_mut(frame).directives.push(nominated);
            }
        } else if self.eat("enum") {
            let enumeration = self.type_id()?;
            for id in
                self.sema.declared(enumeration).map(|decl| decl.members.clone()).unwrap_or_default()
            {
                let enumerator = self.sema.denoted(id, enumeration)?;
                self.alias(self.sema.decls[id].name, enumerator, None)?;
            }
        } else if self.at_identifier() && !matches!(self.text_ahead(1), "::" | "<") {
            self.alias_declaration(heads)?;
        } else {
            self.separated(";", Self::using_declarator)?;
            return Ok(());
        }
        self.end_declaration()
    }

    fn alias_declaration(&mut self, heads: &Heads) -> Result<()> {
        let name = self.identifier()?;
        let start = self.input.at;
        let mut attributes = Attributes::default();
        self.declarator_tail(&mut attributes)?;
        self.expect("=")?;
        if !self.in_source() && self.eat("__intrinsic") {
            let id = self.create(
                self.input.context.owner,
                Name::Identifier(name),
                DeclKind::IntrinsicTemplate,
                heads.last.clone().map(Into::into),
            );
            return self.enter(id);
        }
        let specifiers = self.specifiers(None)?;
        let (ty, _) = self.declarator(&specifiers, super::declarator::Naming::Abstract)?;
        if let Some(id) = specifiers.declared.filter(|&id| {
            self.sema.decls[id].name == Name::Unnamed
                && self.sema.options.compiler.has(Habit::NamesClassesByAlias)
        }) {
            self.name_unnamed(id, name, self.sema.decls[id].this == ty);
        }
        let ty = self.attributed(start, ty, &mut attributes)?;
        let head = self.own_head(heads, None)?;
        self.note_aligned_typedef(Name::Identifier(name), ty, &attributes.layout);
        self.alias(Name::Identifier(name), ty, head.map(Into::into))
    }

    /// What `using Base::name` brings from a dependent base: a type, or else values once they are known.
    fn dependent_member(
        &mut self,
        named: &Named,
        scope: Term,
        is_type: bool,
        expands: bool,
    ) -> Term {
        let mut member = self.sema.terms.member(scope, named.name);
        if is_type {
            return member;
        }
        if expands {
            member = self.sema.terms.expansion(member);
        }
        self.sema.terms.intern(Kind::Overloads(named.name), &[member])
    }

    fn using_declarator(&mut self) -> Result<()> {
        let is_type = self.eat("typename");
        let named = self.name()?;
        let expands = self.eat("...");
        let inherits_constructors = named
            .spelled
            .last()
            .is_some_and(|&last| self.sema.terms.kind(last) == Kind::Segment(named.name));
        let inherited =
            named.scope.map(|base| if expands { self.sema.terms.expansion(base) } else { base });
        if let Some(base) = inherited.filter(|_| inherits_constructors) {
            self.sema.inherit_constructors(self.input.context.owner, base);
        }
        let targets: Vec<Term> = match named.scope {
            _ if inherits_constructors => Vec::new(),
            Some(scope) if named.found.is_empty() && self.sema.terms.is_dependent(scope) => {
                vec![self.dependent_member(&named, scope, is_type, expands)]
            }
            _ if named.found.is_empty()
                && matches!(named.name, Name::Identifier(_))
                && self.owner().class().is_none() =>
            {
                vec![self.assume_class(&named)?]
            }
            _ => named.found.clone(),
        };
        targets.into_iter().try_for_each(|target| self.alias(named.name, target, None))
    }
}
