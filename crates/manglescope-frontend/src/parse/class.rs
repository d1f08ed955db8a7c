//! Classes.

use manglescope_symbols::model::{Access, ClassKey};

use super::Parser;
use super::assume::class_key;
use super::attributes::Attributes;
use super::name::Named;
use super::numbering::Counted;
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use super::unknown_macros::is_upper_case;
use crate::declaration::{Base, Class, DeclId, DeclKind, Origin, Template};
use crate::failure::{Cause, Result};
use crate::layout_hints::{Hint, LayoutHints};
use crate::marks::Marks;
use crate::sema::Wanted;
use crate::term::{Kind, Name, Term};
use crate::unit::RootKind;

impl Parser<'_> {
    /// class-specifier: key attributes name? `final`? (`:` bases)? `{` members `}` | key name
    pub(super) fn class_specifier(
        &mut self,
        heads: Option<&Heads>,
        specifiers: &mut Specifiers,
    ) -> Result<Term> {
        let start = self.input.at;
        let key = class_key(self.text()).unwrap_or(ClassKey::Class);
        let attributes = self.tag_attributes()?;
        let may_declare = heads.is_some_and(|heads| !heads.specializes && !heads.instantiates);
        let named = self.tag_name(may_declare && matches!(self.text_ahead(1), ";" | "{"))?;
        if self.is("final") && matches!(self.text_ahead(1), "{" | ":") {
            self.advance();
        }
        let defines = self.is("{") || self.is(":") && (heads.is_some() || named.is_none());
        let declares = heads.is_some_and(|heads| !heads.instantiates)
            && self.is(";")
            && !specifiers.words.contains(Words::FRIEND);
        let no_heads = Heads::default();
        let heads = heads.unwrap_or(&no_heads);
        self.blame(start);
        let id = match &named {
            None if !defines => return self.expected("a name or `{`"),
            None => self.new_tag(
                self.input.context.owner,
                Name::Unnamed,
                DeclKind::Class(Class::declared(key)),
                None,
            )?,
            Some(named) if !defines && !declares => {
                let ty =
                    self.elaborated(named, key, heads.last.as_ref().filter(|_| self.is(";")))?;
                if heads.instantiates && attributes.marks.contains(Marks::EXPORTED) {
                    self.sema.export_specialization(ty);
                }
                return Ok(ty);
            }
            Some(named) => {
                let scope = named.scope.map(|scope| self.declaring_scope(scope)).transpose()?;
                let mut named = Named { scope, ..named.clone() };
                if let Some(scope) = scope.filter(|_| named.found.is_empty()) {
                    named.found = self.sema.lookup(scope, named.name, Wanted::TypeOrScope)?;
                }
                self.declare_class(&named, key, heads, defines)?
            }
        };
        specifiers.declared = Some(id);
        self.apply_attributes(id, &attributes);
        self.sema.add_layout_hints(id, attributes.layout);

        if defines && specifiers.attributes.layout.has(Hint::DECLSPEC) {
            self.sema.add_layout_hints(id, std::mem::take(&mut specifiers.attributes.layout));
        }
        let this = self.sema.decls[id].this;
        if let Some(named) = &named {
            self.sema.set_name_span(id, named.span.clone());
            self.mark(named.span.clone(), this);
        }
        if defines {
            self.class_definition(id, key)?;
            self.sema.set_span(id, self.since(heads.start.unwrap_or(start)));
            self.root(
                this,
                RootKind::Declared,
                self.sema.decls[id].place.whole.clone(),
                Vec::new(),
            );
        }
        Ok(this)
    }

    /// The name after `class` or `enum`, if there is one. In a namespace, a plain name that `is_declared`
    /// is declared there ([dcl.type.elab]), so it is not looked up: that would cost a step for each
    /// namesake that using-directives make visible.
    pub(super) fn tag_name(&mut self, is_declared: bool) -> Result<Option<Named>> {
        let owner = self.input.context.owner;
        if !is_declared || self.sema.decls[owner].namespace().is_none() || !self.at_identifier() {
            return self.at_name().then(|| self.type_name()).transpose();
        }
        let named = self.new_name()?;
        if self.sema.declared_within(owner, named.name).is_empty() {
            self.load(owner, named.name)?;
        }
        Ok(Some(named))
    }

    /// Reads `class` or `enum`, and the attributes after it.
    pub(super) fn tag_attributes(&mut self) -> Result<Attributes> {
        self.advance();
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        self.inheritance_keyword(&mut attributes.layout);
        self.attributes(&mut attributes)?;
        // `class API Widget;` declares a class, but `struct RECT area;` a variable.
        let only_declares = self.text_ahead(2) == ";"
            && self.text_ahead(1).starts_with(|first: char| first.is_ascii_uppercase())
            && !is_upper_case(self.text_ahead(1))
            && !self.token(self.input.at.saturating_sub(2)).is("typedef");
        let name_follows = self.is_identifier(self.input.at + 1)
            && self.text_ahead(1) != "final"
            && (only_declares || matches!(self.text_ahead(2), "{" | ":" | "final" | "<"));
        if name_follows && !self.sema.is_demangled && self.at_upper_case_macro()? {
            self.skip_macro();
            self.attributes(&mut attributes)?;
        }
        Ok(attributes)
    }

    /// A name that no variable or function hides.
    fn type_name(&mut self) -> Result<Named> {
        let mut named = self.name()?;
        if named.found.iter().any(|&found| self.sema.is_expression(found)) {
            named.found = match named.scope {
                Some(scope) => self.lookup_qualified(scope, named.name, Wanted::TypeOrScope)?,
                None => self.lookup_unqualified(named.name, Wanted::TypeOrScope)?,
            };
        }
        Ok(named)
    }

    /// `struct S` as a type, which declares `S` in the nearest namespace or block if it is new.
    pub(super) fn elaborated(
        &mut self,
        named: &Named,
        key: ClassKey,
        friend_head: Option<&Template>,
    ) -> Result<Term> {
        if named.found.is_empty()
            && named.scope.is_none()
            && named.arguments.is_none()
            && !self.sema.is_demangled
            && key != ClassKey::Enum
        {
            let owner = self.input.context.owner;
            let home = if self.sema.decls[owner].function().is_some() {
                owner
            } else {
                self.home(None, true)?.1
            };
            if friend_head.is_some() {
                return Ok(self.sema.decls[owner].this);
            }
            let id = self.new_tag(home, named.name, DeclKind::Class(Class::declared(key)), None)?;
            return Ok(self.sema.decls[id].this);
        }
        let ty = self.named_type(named)?;
        if self.sema.has_origin(ty, Origin::Assumed)
            || self.sema.has_origin(ty, Origin::Library) && self.sema.is_demangled
        {
            self.sema.record_key(ty, key);
            if let Some(id) = self.sema.decl_of(ty)
                && self.sema.decls[id].class().is_some_and(|class| !class.defined)
            {
                self.sema.set_key(id, key);
                self.sema.drop_guesses(id, |_| true);
            }
        }
        let key = if key == ClassKey::Class { ClassKey::Struct } else { key };
        self.sema.build(Kind::Elaborated(key), &[ty])
    }

    /// The earlier declaration of a class or an enumeration.
    pub(super) fn earlier_tag(
        &mut self,
        named: &Named,
        defines: bool,
    ) -> Result<(DeclId, Option<DeclId>)> {
        let (_, home) = self.home(named.scope, false)?;
        let known = match self.input.frames.last() {
            Some(frame) if self.sema.decls[home].function().is_some() => {
                let in_block = frame.names.get(&named.name).map_or(&[][..], Vec::as_slice);
                in_block.iter().filter_map(|&term| self.sema.decl_of(term)).collect()
            }
            _ if named.scope.is_some() => self.sema.declared_within(home, named.name),
            _ => self.sema.declared_in(home, named.name).to_vec(),
        };
        let usable = |&id: &DeclId| {
            self.sema.decls[id].is_tag()
                && (self.sema.decls[id].origin == self.input.context.origin
                    || self.sema.decls[id].origin == Origin::Library && !defines)
        };
        Ok((home, known.into_iter().find(usable)))
    }

    fn declare_class(
        &mut self,
        named: &Named,
        key: ClassKey,
        heads: &Heads,
        defines: bool,
    ) -> Result<DeclId> {
        let head = self.own_head(heads, named.scope)?;
        let kind = DeclKind::Class(Class::declared(key));
        if named.arguments.is_some() || heads.specializes && head.is_none() {
            let this = self.named_type(named)?;
            return self.specialization(this, kind, head);
        }
        if let (true, Some(class)) = (heads.specializes, named.scope)
            && let Some(primary) = named.found.first().and_then(|&found| self.sema.decl_of(found))
        {
            let id = self.create(
                self.sema.decls[primary].parent,
                named.name,
                kind,
                head.map(Into::into),
            );
            self.sema.replace_member_template(primary, id, class);
            return Ok(id);
        }
        match self.earlier_tag(named, defines)? {
            (_, Some(id))
                if defines && self.sema.decls[id].class().is_none_or(|class| class.defined) =>
            {
                Cause::IllFormed.at(
                    named.span.clone(),
                    format!("`{}` is defined twice", self.sema.describe_name(named.name)),
                )
            }
            (_, Some(id))
                if defines && head.is_some() && self.sema.decls[id].template.is_none() =>
            {
                let name = self.sema.describe_name(named.name);
                let message = format!("`{name}` came earlier as a class that is not a template");
                Cause::IllFormed.at(named.span.clone(), message)
            }
            (_, Some(id)) => {
                self.sema.merge_head(id, head.as_ref());
                Ok(id)
            }
            (home, None) => self.new_tag(home, named.name, kind, head),
        }
    }

    pub(super) fn new_tag(
        &mut self,
        home: DeclId,
        name: Name,
        kind: DeclKind,
        head: Option<Template>,
    ) -> Result<DeclId> {
        let id = self.create(home, name, kind, head.map(Into::into));
        self.number(id, Counted::Tag(home, name));
        self.enter(id)?;
        self.note_template(id);
        Ok(id)
    }

    fn class_definition(&mut self, id: DeclId, key: ClassKey) -> Result<()> {
        let pragmas = self.pragmas();
        self.sema.add_layout_hints(id, LayoutHints { pragmas, ..LayoutHints::default() });
        let usual_access = if key == ClassKey::Class { Access::Private } else { Access::Public };
        let this = self.sema.decls[id].this;
        self.sema.make_current(id);
        let outermost = self.input.deferred.is_none();
        let first_inner = self.sema.decls.next_id();
        self.input.deferred.get_or_insert_default();
        let result = self.scoped(|parser| {
            parser.open_qualified(this);
            let bases = if parser.eat(":") {
                parser.separated("{", |parser| parser.base(usual_access))?
            } else {
                parser.expect("{").map(|()| Vec::new())?
            };
            parser.sema.begin_class(id, key, bases);
            let context = &mut parser.input.context;
            context.owner = id;
            context.extern_c = false;
            context.in_statement = false;
            context.in_angles = false;
            context.access = usual_access;
            parser.bracketed(false, Self::declarations)?;
            parser.expect("}")
        });
        let mut trailing = Attributes::default();
        if self.is("__attribute__") {
            self.attributes(&mut trailing)?;
        }
        self.apply_attributes(id, &trailing);
        self.sema.complete_class(id, first_inner);
        self.sema.add_layout_hints(id, trailing.layout);
        if outermost {
            self.deferred_bodies()?;
        }
        result
    }

    /// base-specifier: (`virtual` | access)* name `...`?
    fn base(&mut self, usual_access: Access) -> Result<Base> {
        let start = self.input.at;
        self.attributes(&mut Attributes::default())?;
        let mut is_virtual = self.eat("virtual");
        let access = self.access().unwrap_or(usual_access);
        is_virtual |= self.eat("virtual");
        let named = self.type_name()?;
        self.blame(start);
        let ty = self.named_type(&named)?;
        Ok(Base { ty: self.expanded(ty), is_virtual, access })
    }

    /// A class with no declarator: an instantiation, or an anonymous member.
    pub(super) fn class_alone(&mut self, specifiers: &Specifiers, heads: &Heads) -> Result<()> {
        let Some(ty) = specifiers.ty else { return self.expected("a name") };
        if specifiers.words.contains(Words::FRIEND) {
            self.sema.befriend_class(self.input.context.owner);
        }
        if heads.instantiates {
            if self.sema.decl_of(ty).is_none() {
                return self.expected("a name");
            }
            self.root(ty, RootKind::Instantiated, self.since(specifiers.start), Vec::new());
        }
        let Some(id) = specifiers.declared.filter(|&id| {
            self.sema.decls[id].name == Name::Unnamed && self.sema.decls[id].class().is_some()
        }) else {
            return Ok(());
        };
        match self.owner().class() {
            Some(_) => self.anonymous_member(id)?,
            None => self.anonymous_union(id, specifiers)?,
        }
        for member in self.sema.decls[id].members.clone() {
            let decl = &self.sema.decls[member];
            let target = if let DeclKind::Alias(target) = decl.kind { target } else { decl.this };
            if decl.name != Name::Unnamed {
                self.alias(decl.name, target, None)?;
            }
        }
        Ok(())
    }
}
