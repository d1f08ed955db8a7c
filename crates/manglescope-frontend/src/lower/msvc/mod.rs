//! MSVC's view: every template argument in place, and parameters as they were written.

mod arguments;
mod member_pointers;
mod names;
mod tables;
mod types;

use std::ops::{Deref, DerefMut};

use manglescope_symbols::model::{
    Builtin, Encoded, EntityTraits, Generated, Microsoft, MicrosoftSpelling, Node, NodeId,
    Placement,
};
use rustc_hash::FxHashMap;

use super::{Labelled, Lowering, Scheme};
use crate::Label;
use crate::declaration::{Decl, DeclId, DeclKind};
use crate::failure::Result;
use crate::term::{Kind, Name, Term};

pub(crate) struct Msvc<'l, 's, 'o> {
    common: &'l mut Lowering<'s, 'o>,
    types: FxHashMap<Term, NodeId>,
    /// Where the source defines the entity at hand, which is where a compiler names it.
    defined_at: Option<usize>,
}

impl<'s, 'o> Deref for Msvc<'_, 's, 'o> {
    type Target = Lowering<'s, 'o>;

    fn deref(&self) -> &Self::Target {
        self.common
    }
}

impl DerefMut for Msvc<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.common
    }
}

impl<'l, 's, 'o> Msvc<'l, 's, 'o> {
    pub fn new(common: &'l mut Lowering<'s, 'o>) -> Self {
        Self { common, types: FxHashMap::default(), defined_at: None }
    }

    fn write(&self, root: NodeId) -> Result<Encoded> {
        self.written(manglescope_symbols::msvc::encode(&self.nodes.arena, root))
    }

    fn microsoft(&mut self, node: Microsoft) -> NodeId {
        self.node(Node::Microsoft(node))
    }

    /// Notes a spelling in which Clang is known to differ from cl.exe.
    fn only_clang(&mut self, what: &str, instead: &str) {
        let note = format!("only Clang names {what}: Microsoft's compiler writes {instead}");
        self.dependencies.notes.push(note);
    }

    fn is_wide(&self) -> bool {
        self.sema.options.target.size_of(Builtin::Nullptr) == 8
    }

    /// An instantiation, and what is only declared, are named once the whole source is read.
    fn note_definition(&mut self, entity: Term) {
        let is_defined = |decl: &&Decl| match &decl.kind {
            DeclKind::Function(function) => function.body.is_some(),
            DeclKind::Variable(variable) => variable.defined,
            _ => false,
        };
        let decl = self.sema.declared(entity).filter(is_defined);
        self.defined_at =
            decl.filter(|_| !self.sema.is_instantiated(entity)).map(|decl| decl.place.whole.start);
    }

    fn traits(&mut self, entity: Term) -> Result<EntityTraits> {
        let placement = self.sema.placement(entity)?;
        let decl = &self.sema.decls[self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL)];
        let is_member =
            matches!(placement, Some(Placement::Instance | Placement::Static | Placement::Virtual));
        let overloads_c =
            decl.linkage().is_some_and(|linkage| linkage.overloadable && linkage.extern_c)
                || self.sema.is_opencl();
        Ok(EntityTraits {
            access: is_member.then_some(decl.access),
            placement,
            spelling: if overloads_c {
                MicrosoftSpelling::EXTERN_C
            } else {
                MicrosoftSpelling::empty()
            },
        })
    }

    /// A function or a variable.
    fn entity(&mut self, entity: Term) -> Result<NodeId> {
        let (name, traits) = (self.name(entity)?, self.traits(entity)?);
        let ty = if self.sema.declared(entity).is_some_and(|decl| decl.function().is_some()) {
            self.signature(entity, traits.placement)?
        } else {
            let ty = self.sema.deduced_type(entity)?;
            self.ty(ty)?
        };
        Ok(self.node(Node::Entity { name, ty: Some(ty), requires: None, traits }))
    }

    /// Around a local name, an `extern "C"` function has no type.
    fn enclosing_function(&mut self, function: Term) -> Result<NodeId> {
        if self.plain_name(function).is_none() {
            return self.entity(function);
        }
        let (name, traits) = (self.name(function)?, self.traits(function)?);
        Ok(self.node(Node::Entity { name, ty: None, requires: None, traits }))
    }

    /// A variable that the compiler adds beside `entity`, such as its guard.
    fn companion(
        &mut self,
        scope: Option<NodeId>,
        name: &str,
        ty: NodeId,
        traits: EntityTraits,
    ) -> Result<Encoded> {
        let name = self.identifier(name);
        let name = self.within(scope, name);
        let root = self.node(Node::Entity { name, ty: Some(ty), requires: None, traits });
        self.write(root)
    }

    /// Guards count all of a function's statics if other files can see them, and else only the guarded.
    fn guard(&mut self, entity: Term, id: DeclId) -> Result<Labelled> {
        let function = self.sema.parent_of(entity).unwrap_or(entity);
        let mut number = 0;
        for earlier in self.sema.decls[self.sema.decls[id].parent]
            .members
            .clone()
            .into_iter()
            .take_while(|&member| member != id)
        {
            if self.sema.decls[earlier].variable().is_some_and(|own| {
                own.linkage.placement == Some(Placement::Local) && !own.thread_local
            }) {
                let earlier = self.sema.terms.intern(Kind::Entity(earlier), &[function]);
                number += usize::from(
                    self.sema.is_visible_scope(function)
                        || self.sema.is_dynamically_initialized(earlier)?,
                );
            }
        }
        let (scope, ty, traits) =
            (self.scope(entity, id)?, self.node(Node::Builtin(Builtin::Int)), self.traits(entity)?);
        Ok((Label::Guard, self.companion(scope, &format!("$TSS{number}"), ty, traits)?))
    }

    fn initializer(
        &mut self,
        entity: Term,
        root: NodeId,
        name: NodeId,
        destroys: bool,
    ) -> Result<Labelled> {
        let is_member = self.sema.placement(entity)? == Some(Placement::Static);
        let name = self.microsoft(Microsoft::Initializer {
            variable: if is_member { root } else { name },
            destroys,
        });
        let result = Some(self.node(Node::Builtin(Builtin::Void)));
        let ty = Some(self.node(Node::Function {
            result,
            parameters: Default::default(),
            exceptions: None,
            traits: Default::default(),
        }));
        let root = self.node(Node::Entity {
            name,
            ty,
            requires: None,
            traits: EntityTraits { placement: Some(Placement::Global), ..Default::default() },
        });
        Ok((
            if destroys { Label::AtexitDestructor } else { Label::DynamicInitializer },
            self.write(root)?,
        ))
    }
}

impl Scheme for Msvc<'_, '_, '_> {
    fn function(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        self.note_definition(entity);
        if let Some(plain) = self.plain_symbol(entity)? {
            return Ok(vec![(Label::Function, plain)]);
        }
        let (root, ty) = (self.entity(entity)?, self.sema.declared_type(entity)?);
        self.check_by_value(ty)?;
        if let Node::Entity { ty: Some(ty), .. } = self.nodes.arena[root]
            && let Node::Function { parameters, .. } = self.nodes.arena[ty]
        {
            self.parameters = self.nodes.arena[parameters].to_vec();
        }
        let label = match self.sema.declared(entity).map(|decl| decl.name) {
            Some(Name::Constructor) => Label::Constructor,
            Some(Name::Destructor) => Label::Destructor,
            _ => Label::Function,
        };
        let mut symbols = vec![(label, self.write(root)?)];
        if let Some(class) = self.sema.parent_of(entity).filter(|_| label == Label::Destructor)
            && self.sema.has_virtual_base(class)?
        {
            symbols.push(self.vbase_destructor(entity, class)?);
        }
        if label == Label::Function {
            let thunks = self.thunks_of(entity)?;
            symbols.extend(self.new_thunks(&thunks)?);
        }
        Ok(symbols)
    }

    fn variable(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        self.note_definition(entity);
        let id = self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL);
        let decl = &self.sema.decls[id];
        let Some(variable) = decl.variable().cloned() else { return Ok(Vec::new()) };
        let is_static =
            variable.linkage.internal && decl.parent == DeclId::GLOBAL && decl.template.is_none();
        let plain = match self.sema.identifier(id).filter(|_| is_static) {
            Some(name) => Some(Encoded { symbol: name.to_owned(), ..Encoded::default() }),
            None => self.plain_symbol(entity)?,
        };
        let root = match (self.entity(entity), &plain) {
            (Err(_), Some(_)) => {
                return Ok(plain.map(|plain| (Label::Variable, plain)).into_iter().collect());
            }
            (root, _) => root?,
        };
        let mut symbols = vec![(Label::Variable, plain.map_or_else(|| self.write(root), Ok)?)];
        let Node::Entity { name, ty: Some(ty), traits, .. } = self.nodes.arena[root] else {
            return Ok(symbols);
        };
        if self.sema.is_dynamically_initialized(entity)? {
            match variable.linkage.placement {
                Some(Placement::Local) if variable.thread_local => {}
                Some(Placement::Local) => symbols.push(self.guard(entity, id)?),
                _ => symbols.push(self.initializer(entity, root, name, false)?),
            }
            if self.sema.is_destroyed_at_exit(entity)? {
                symbols.push(self.initializer(entity, root, name, true)?);
            }
        }
        for number in 1..=self.sema.extended_temporaries(entity)?.len() {
            let temporary = self.companion(Some(name), &format!("$RT{number}"), ty, traits)?;
            symbols.push((Label::ReferenceTemporary, temporary));
            self.only_clang("a temporary `$RT1`", "`$S1` and the like");
        }
        Ok(symbols)
    }

    fn dynamic_class(&mut self, class: Term) -> Result<Vec<Labelled>> {
        self.tables(class)
    }

    fn bare_type(&mut self, ty: Term) -> Result<Labelled> {
        let ty = self.ty(ty)?;
        let root = self.microsoft(Microsoft::TypeName(ty));
        Ok((Label::Type, self.write(root)?))
    }

    fn generated(&mut self, kind: Generated, subject: Term) -> Result<Labelled> {
        match kind {
            Generated::Vtable => self.vftable(subject, &[]),
            Generated::Typeinfo => self.type_descriptor(subject),
            Generated::TypeinfoName => self.bare_type(subject),
            _ => self.sema.ill_formed("MSVC's scheme has no symbol that corresponds to this one"),
        }
    }
}
