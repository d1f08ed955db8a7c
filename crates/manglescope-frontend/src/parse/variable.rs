//! Variables and data members.

use manglescope_symbols::model::{Placement, Qualifiers};

use super::Parser;
use super::declarator::Declarator;
use super::name::Named;
use super::numbering::Counted;
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind, Linkage, Origin, Variable};
use crate::failure::{Cause, Result};
use crate::term::{Name, Term};

impl Parser<'_> {
    pub(super) fn variable_declaration(
        &mut self,
        specifiers: &Specifiers,
        heads: &Heads,
        mut declarator: Declarator,
        named: &Named,
        mut ty: Term,
    ) -> Result<()> {
        self.declarator_tail(&mut declarator.attributes)?;
        if specifiers.ty.is_none() || !matches!(named.name, Name::Identifier(_)) {
            return self.expected("`(`");
        }
        if self.sema.is_void(ty) {
            return self.sema.ill_formed("a variable cannot be `void`");
        }
        if specifiers.words.contains(Words::CONSTEXPR) {
            ty = self.sema.qualify(ty, Qualifiers::CONST);
        }
        let in_block = self.owner().function().is_some();
        let (scope, home) =
            self.home(named.scope, in_block && specifiers.words.contains(Words::EXTERN))?;
        let mut variable = self.new_variable(specifiers, home, ty, named.scope.is_some());
        variable.linkage.label = declarator.attributes.label;
        variable.linkage.internal &= declarator.head.is_none() && named.arguments.is_none()
            || specifiers.words.contains(Words::STATIC);
        let (id, entity) = if heads.instantiates
            || named.arguments.is_some()
            || heads.specializes && declarator.head.is_none()
        {
            let may_be_variable = |&found: &Term| {
                self.sema.variable_of(found).is_some()
                    || self.sema.has_origin(found, Origin::Assumed)
            };
            if !named.found.iter().any(may_be_variable) {
                return self.undeclared(named);
            }
            let entity = self.applied(named)?;
            let id = if heads.instantiates {
                self.sema.defining_decl(entity)?
            } else {
                self.specialization(entity, DeclKind::Variable(variable), declarator.head.take())?
            };
            (id, entity)
        } else {
            self.declare_variable(specifiers, &mut declarator, named, variable, (scope, home))?
        };
        if in_block && home != self.input.context.owner {
            self.bind(named.name, entity);
        }
        self.take_attributes(id, &declarator);
        self.mark(named.span.clone(), entity);
        let whole = self.since(specifiers.start);
        if self.is(":") && self.sema.decls[home].class().is_some() {
            let bits = self.bit_field(&mut declarator.attributes)?;
            self.sema.set_bit_width(id, bits);
        }
        if self.sema.innermost_element(ty)
            != specifiers.ty.map_or(ty, |specified| self.sema.innermost_element(specified))
        {
            declarator.attributes.layout.typedef_alignment = None;
        }
        self.sema.add_layout_hints(id, declarator.attributes.layout);
        if !specifiers.words.contains(Words::EXTERN) {
            self.settle_inheritance(ty)?;
        }
        if in_block {
            self.initializer(id)?;
            self.input.uses.push(entity);
        } else {
            let (read, uses) = self.collecting_uses(|parser| parser.initializer(id));
            self.sema.set_uses(id, uses);
            read?;
        }

        if !heads.instantiates {
            self.sema.set_span(id, whole.clone());
            self.sema.set_name_span(id, named.span.clone());
        }
        if self.sema.decls[home].function().is_none() && !self.sema.decls[id].is_field() {
            self.root(entity, heads.root_kind(), whole, Vec::new());
        }
        Ok(())
    }

    pub(super) fn new_variable(
        &mut self,
        specifiers: &Specifiers,
        home: DeclId,
        ty: Term,
        qualified: bool,
    ) -> Variable {
        let words = specifiers.words;
        let placement = match self.sema.decls[home].kind {
            DeclKind::Function(_) => {
                words.intersects(Words::STATIC | Words::THREAD_LOCAL).then_some(Placement::Local)
            }
            DeclKind::Class(_) if qualified || words.contains(Words::STATIC) => {
                Some(Placement::Static)
            }
            DeclKind::Class(_) => Some(Placement::Instance),
            _ => Some(Placement::Global),
        };
        let global = placement == Some(Placement::Global);
        let constant = self.sema.qualifiers(ty) & (Qualifiers::CONST | Qualifiers::VOLATILE)
            == Qualifiers::CONST
            && !words.intersects(Words::EXTERN | Words::INLINE)
            && !self.sema.is_demangled;
        let inline = words.contains(Words::INLINE)
            || placement == Some(Placement::Static) && words.contains(Words::CONSTEXPR);
        let linkage = Linkage {
            placement,
            extern_c: global && self.input.context.extern_c,
            internal: global && (constant || words.contains(Words::STATIC)),
            inline,
            ..Linkage::of(Placement::Global)
        };
        Variable {
            thread_local: words.contains(Words::THREAD_LOCAL),
            mutable: words.contains(Words::MUTABLE),
            constant: words.intersects(Words::CONSTEXPR | Words::CONSTINIT),
            defined: !words.contains(Words::EXTERN)
                && (global || inline || qualified || placement == Some(Placement::Local)),
            ..Variable::new(Some(ty), linkage)
        }
    }

    fn declare_variable(
        &mut self,
        specifiers: &Specifiers,
        declarator: &mut Declarator,
        named: &Named,
        variable: Variable,
        (scope, home): (Term, DeclId),
    ) -> Result<(DeclId, Term)> {
        let is_local = self.sema.decls[home].function().is_some();
        let known = if named.scope.is_some() {
            self.sema.declared_within(home, named.name)
        } else {
            self.sema.declared_in(home, named.name).to_vec()
        };
        let is_same = |&id: &DeclId| {
            let decl = &self.sema.decls[id];
            decl.variable().is_some() && decl.origin == self.input.context.origin
        };
        if !is_local && let Some(id) = known.into_iter().find(is_same) {
            self.sema.redeclare_variable(id, &variable);
            return Ok((id, self.sema.decls[id].this));
        }
        let outside = named.scope.is_some() && self.sema.decls[home].class().is_some();
        if outside
            && self.sema.decls[home].origin == Origin::Source
            && self.sema.decls[home].is_defined_class()
        {
            return Cause::IllFormed.at(
                named.span.clone(),
                format!("`{}` declares no static member with this name", self.sema.describe(scope)),
            );
        }
        let is_static = variable.linkage.placement == Some(Placement::Local);
        let id = self.create(
            home,
            named.name,
            DeclKind::Variable(variable),
            declarator.head.take().map(Into::into),
        );
        if is_static {
            self.number(id, Counted::Static(home, named.name));
        }
        if outside {
            self.sema.place_in(id, scope);
            self.assume_membership(id, specifiers, named.span.clone())?;
        } else {
            self.enter(id)?;
            self.note_template(id);
        }
        Ok((id, self.sema.decls[id].this))
    }

    /// The variable behind an anonymous union that is no member. Itanium names it after its first field.
    pub(super) fn anonymous_union(&mut self, union: DeclId, specifiers: &Specifiers) -> Result<()> {
        let owner = self.input.context.owner;
        let decl = &self.sema.decls[union];
        let is_named = |&&member: &&DeclId| {
            self.sema.identifier(member).is_some()
                && matches!(
                    self.sema.decls[member].kind,
                    DeclKind::Variable(_) | DeclKind::Alias(_)
                )
        };
        let Some(&first) = decl.members.iter().find(is_named) else { return Ok(()) };
        let name = self.sema.decls[first].name;
        let variable = self.new_variable(specifiers, owner, decl.this, false);
        let is_static = variable.linkage.placement == Some(Placement::Local);
        let id = self.create(owner, name, DeclKind::Variable(variable), None);
        if is_static {
            self.number(id, Counted::Static(owner, name));
        }
        self.sema.enter_unnamed(id);
        self.sema.set_span(id, self.since(specifiers.start));
        self.use_variable(id, Vec::new());
        Ok(())
    }
}
