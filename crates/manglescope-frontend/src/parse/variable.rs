//! Variables and data members.

use manglescope_symbols::model::{Placement, Qualifiers};

use super::Parser;
use super::declarator::Declarator;
use super::lambda::Counted;
use super::name::Named;
use super::specifiers::{Specifiers, Words};
use super::template::Heads;
use crate::declaration::{DeclId, DeclKind, Linkage, Origin, Variable};
use crate::failure::{Cause, Result};
use crate::term::{Kind, Name, Term};
use crate::unit::RootKind;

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
        let in_block = self.sema.decls[self.input.context.owner].function().is_some();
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
            if !named.found.iter().any(|&found| {
                self.sema
                    .declared(found)
                    .is_some_and(|decl| decl.variable().is_some() || decl.origin == Origin::Assumed)
            }) {
                return self.undeclared(named);
            }
            let entity = self.applied(named)?;
            let id = if heads.instantiates {
                self.sema.definition(entity)?.0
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
            if let Some(variable) = self.sema.decls[id].variable_mut() {
                variable.bits = bits;
            }
        }
        if self.sema.innermost_element(ty)
            != specifiers.ty.map_or(ty, |own| self.sema.innermost_element(own))
        {
            declarator.attributes.layout.typedef_alignment = None;
        }
        self.sema.add_layout_hints(id, declarator.attributes.layout);
        if !specifiers.words.contains(Words::EXTERN) {
            self.settle_inheritance(ty)?;
        }
        if in_block {
            self.initializer(id)?;
        } else {
            let (read, uses) = self.collecting_uses(|parser| parser.initializer(id));
            self.sema.set_uses(id, uses);
            read?;
        }
        if in_block {
            self.input.uses.push(entity);
        }
        if !heads.instantiates {
            (self.sema.decls[id].place.whole, self.sema.decls[id].place.name) =
                (whole.clone(), named.span.clone());
        }
        if self.sema.decls[home].function().is_none() && !self.sema.decls[id].is_field() {
            self.root(
                entity,
                if heads.instantiates { RootKind::Instantiated } else { RootKind::Declared },
                whole,
                Vec::new(),
            );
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
            && !self.sema.verbatim;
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
        if let Some(id) = known.into_iter().find(|&id| {
            !is_local
                && self.sema.decls[id].variable().is_some()
                && self.sema.decls[id].origin == self.input.context.origin
        }) {
            if let Some(earlier) = self.sema.decls[id].variable_mut() {
                earlier.defined |= variable.defined;
                earlier.ty = earlier
                    .ty
                    .filter(|&ty| self.sema.terms.kind(ty) != Kind::Array)
                    .or(variable.ty);
            }
            return Ok((id, self.sema.decls[id].this));
        }
        let outside = named.scope.is_some() && self.sema.decls[home].class().is_some();
        if outside
            && self.sema.decls[home].origin == Origin::Source
            && self.sema.decls[home].class().is_some_and(|class| class.defined)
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
            self.sema.decls[id].this = self.sema.terms.intern(Kind::Entity(id), &[scope]);
            self.assume_membership(id, specifiers, named.span.clone())?;
        } else {
            self.enter(id)?;
            self.note_template(id);
        }
        Ok((id, self.sema.decls[id].this))
    }

    /// Itanium names the variable behind a static anonymous union after its first member.
    pub(super) fn anonymous_union(&mut self, union: DeclId, specifiers: &Specifiers) -> Result<()> {
        let (owner, decl) = (self.input.context.owner, &self.sema.decls[union]);
        let (Some(&first), false) = (
            decl.members.first(),
            self.sema.options.target.is_msvc() || self.input.function.is_none(),
        ) else {
            return self
                .sema
                .unsupported("a static anonymous union outside a function, or on an MSVC target,");
        };
        let (name, variable) =
            (self.sema.decls[first].name, self.new_variable(specifiers, owner, decl.this, false));
        let id = self.create(owner, name, DeclKind::Variable(variable), None);
        self.number(id, Counted::Static(owner, name));
        self.sema.decls[owner].members.push(id);
        self.sema.decls[id].place.whole = self.since(specifiers.start);
        Ok(())
    }
}
