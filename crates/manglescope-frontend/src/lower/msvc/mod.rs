//! MSVC's view: every template argument in place, and parameters as they were written.
//!
//! The scheme has no specification. Each rule here is what Clang writes for MSVC targets, and each
//! example is Clang 22's for x64 unless it says otherwise.

mod arguments;
mod functions;
mod member_pointers;
mod names;
mod tables;
mod types;
mod variables;

use std::ops::{Deref, DerefMut};

use manglescope_symbols::model::{
    Builtin, Encoded, EntityTraits, Generated, Microsoft, MicrosoftSpelling, Node, NodeId,
    Placement,
};
use rustc_hash::FxHashMap;

use super::{Labelled, Lowering, Scheme};
use crate::Label;
use crate::declaration::{Decl, DeclId, DeclKind};
use crate::failure::{Recover, Result};
use crate::term::{Name, Term};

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

    /// The scheme has no requires-clauses.
    fn entity_node(&mut self, name: NodeId, ty: Option<NodeId>, traits: EntityTraits) -> NodeId {
        self.node(Node::Entity { name, ty, requires: None, traits })
    }

    /// Notes a spelling in which Clang is known to differ from cl.exe.
    fn only_clang(&mut self, what: &str, instead: &str) {
        let note = format!("only Clang names {what}: Microsoft's compiler writes {instead}");
        self.dependencies.notes.push(note);
    }

    fn is_wide(&self) -> bool {
        self.sema.options.target.size_of(Builtin::Nullptr) == 8
    }

    /// An implicit instantiation, and what is only declared, are named once the whole source is read.
    fn note_definition(&mut self, entity: Term) {
        let is_defined = |decl: &&Decl| match &decl.kind {
            DeclKind::Function(function) => function.body.is_some(),
            DeclKind::Variable(variable) => variable.defined,
            _ => false,
        };
        let decl = self.sema.declared(entity).filter(is_defined);
        let written = decl.filter(|_| !self.sema.is_instantiated(entity));
        self.defined_at = written.map(|decl| decl.place.whole.start).or(self.instantiated_at);
    }

    fn traits(&mut self, entity: Term) -> Result<EntityTraits> {
        // One that takes `this` as a parameter is written as static: `void f(this S&)` has `SAX_VAEAU1@@Z`.
        let takes_object = self
            .sema
            .function_of(entity)
            .is_some_and(|function| self.sema.has_explicit_object(function.ty));
        let placement =
            if takes_object { Some(Placement::Static) } else { self.sema.placement(entity)? };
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
        let name = self.name(entity)?;
        let traits = self.traits(entity)?;
        let ty = if self.sema.function_of(entity).is_some() {
            self.signature(entity, traits.placement)?
        } else {
            let ty = self.sema.deduced_type(entity)?;
            self.ty(ty)?
        };
        Ok(self.entity_node(name, Some(ty), traits))
    }

    /// Around a local name, an `extern "C"` function has no type:
    /// `extern "C" inline int f() { static int n; return n++; }` has `?n@?1??f@@9@4HA`.
    fn enclosing_function(&mut self, function: Term) -> Result<NodeId> {
        if self.plain_name(function).is_none() {
            return self.entity(function);
        }
        let name = self.name(function)?;
        let traits = self.traits(function)?;
        Ok(self.entity_node(name, None, traits))
    }
}

impl Scheme for Msvc<'_, '_, '_> {
    fn function(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        self.note_definition(entity);
        if let Some(plain) = self.plain_symbol(entity)? {
            return Ok(vec![(Label::Function, plain)]);
        }
        let root = self.entity(entity)?;
        let ty = self.sema.declared_type(entity)?;
        self.check_by_value(ty)?;
        self.note_parameters(root);
        let label = match self.sema.name_of(entity) {
            Some(Name::Constructor) => Label::Constructor,
            Some(Name::Destructor) => Label::Destructor,
            _ => Label::Function,
        };
        let mut symbols = vec![(label, self.write(root)?)];
        if let Some(class) = self.sema.parent_of(entity).filter(|_| label == Label::Destructor)
            && self.sema.has_virtual_base(class)?
        {
            symbols.push(self.vbase_destructor(entity)?);
        }
        if label == Label::Constructor && self.sema.needs_constructor_closure(entity)? {
            symbols.push(self.constructor_closure(entity)?);
        }
        if label == Label::Function {
            let thunks = self.thunks_of(entity)?;
            symbols.extend(self.new_thunks(&thunks)?);
        }
        Ok(symbols)
    }

    fn variable(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        self.note_definition(entity);
        self.variable_symbols(entity)
    }

    fn virtual_call(&mut self, function: Term) -> Result<Vec<Labelled>> {
        let Some(offsets) = self.sema.member_offsets(function).if_understood()? else {
            return Ok(Vec::new());
        };
        let thunk = self.pointed_function(function, offsets.slot)?;
        Ok(vec![(Label::VirtualCallThunk, self.write(thunk)?)])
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
