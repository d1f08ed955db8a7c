//! Variables, and the guards, initializers and temporaries that come with them.

use manglescope_symbols::model::{
    Builtin, Encoded, EntityTraits, GeneratedName, Microsoft, Node, NodeId, Placement,
};

use super::Msvc;
use crate::Label;
use crate::declaration::{DeclId, Variable};
use crate::failure::Result;
use crate::lower::{Labelled, unencoded};
use crate::term::Term;

impl Msvc<'_, '_, '_> {
    pub(super) fn variable_symbols(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        let id = self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL);
        let Some(&Variable { linkage, thread_local, .. }) = self.sema.decls[id].variable() else {
            return Ok(Vec::new());
        };
        // Naming a lambda gives it its number, so a plain name leaves the type alone.
        let symbol = match self.plain_variable(entity, id)? {
            Some(plain) => plain,
            None => self.entity(entity).and_then(|root| self.write(root))?,
        };
        let mut symbols = vec![(Label::Variable, symbol)];
        if self.is_dynamically_initialized(entity)? {
            match linkage.placement {
                Some(Placement::Local) if thread_local => {
                    symbols.extend(self.thread_guard(entity, id)?)
                }
                Some(Placement::Local) => symbols.push(self.guard(entity, id)?),
                _ => symbols.push(self.initializer(entity, false)?),
            }
            if self.sema.is_destroyed_at_exit(entity)? {
                symbols.push(self.initializer(entity, true)?);
            }
        }
        for number in 1..=self.sema.extended_temporaries(entity)?.len() {
            let name = self.name(entity)?;
            let ty = self.sema.deduced_type(entity)?;
            let ty = self.ty(ty)?;
            symbols.push((
                Label::ReferenceTemporary,
                self.companion(entity, Some(name), &format!("$RT{number}"), ty)?,
            ));
            self.only_clang("a temporary `$RT1`", "`$S1` and the like");
        }
        Ok(symbols)
    }

    /// A global that no other file can name is not mangled: `static int n;` is `n`.
    fn plain_variable(&mut self, entity: Term, id: DeclId) -> Result<Option<Encoded>> {
        let decl = &self.sema.decls[id];
        let is_plain = decl.linkage().is_some_and(|linkage| linkage.internal)
            && decl.parent == DeclId::GLOBAL
            && decl.template.is_none()
            && self.sema.anonymous_union_of(entity).is_none();
        match self.sema.identifier(id).filter(|_| is_plain) {
            Some(name) => Ok(Some(unencoded(name.to_owned()))),
            None => self.plain_symbol(entity),
        }
    }

    /// A variable that the compiler adds beside `entity`.
    fn companion(
        &mut self,
        entity: Term,
        scope: Option<NodeId>,
        name: &str,
        ty: NodeId,
    ) -> Result<Encoded> {
        let name = self.identifier(name);
        let traits = self.traits(entity)?;
        let name = self.within(scope, name);
        let root = self.entity_node(name, Some(ty), traits);
        self.write(root)
    }

    /// The static or the thread-local variables that a function declares before one of them.
    fn earlier_locals(&mut self, entity: Term, id: DeclId) -> Vec<Term> {
        let function = self.sema.home_of(entity);
        let decls = &self.sema.decls;
        let storage = |id: DeclId| {
            decls[id].variable().map(|variable| (variable.linkage.placement, variable.thread_local))
        };
        let earlier =
            decls[decls[id].parent].members.iter().copied().take_while(|&member| member != id);
        let alike: Vec<_> = earlier.filter(|&member| storage(member) == storage(id)).collect();
        alike.into_iter().map(|local| self.sema.terms.entity(local, function)).collect()
    }

    /// Guards count all of a function's statics if other files can see them, and else only the guarded.
    /// With `static int x = 1, y = g();`, an inline function has `$TSS1` and another has `$TSS0`.
    fn guard(&mut self, entity: Term, id: DeclId) -> Result<Labelled> {
        let is_visible = self.sema.is_visible_scope(self.sema.home_of(entity));
        let mut number = 0;
        for earlier in self.earlier_locals(entity, id) {
            number += usize::from(is_visible || self.is_dynamically_initialized(earlier)?);
        }
        let scope = self.scope(entity, id)?;
        let ty = self.node(Node::Builtin(Builtin::Int));
        Ok((Label::Guard, self.companion(entity, scope, &format!("$TSS{number}"), ty)?))
    }

    /// A function's thread-local variables share the bits of one guard, named with the first:
    /// `??__J?1??f@@YAXXZ@51` if other files can see them, and else `?$S1@?1??f@@YAXXZ@4IA`.
    fn thread_guard(&mut self, entity: Term, id: DeclId) -> Result<Option<Labelled>> {
        for earlier in self.earlier_locals(entity, id) {
            if self.is_dynamically_initialized(earlier)? {
                return Ok(None);
            }
        }
        let scope = self.scope(entity, id)?;
        if !self.sema.is_visible_scope(self.sema.home_of(entity)) {
            let ty = self.node(Node::Builtin(Builtin::UnsignedInt));
            return Ok(Some((Label::Guard, self.companion(entity, scope, "$S1", ty)?)));
        }
        let name = self.microsoft(Microsoft::Generated(GeneratedName::ThreadGuard));
        let block = self.sema.decls[id].numbering.block;
        let guard = Microsoft::Guard {
            name: self.within(scope, name),
            depth: Some(self.offset(block.into())),
        };
        let root = self.microsoft(guard);
        Ok(Some((Label::Guard, self.write(root)?)))
    }

    fn initializer(&mut self, entity: Term, destroys: bool) -> Result<Labelled> {
        let is_member = self.sema.placement(entity)? == Some(Placement::Static);
        let variable = if is_member { self.entity(entity)? } else { self.name(entity)? };
        let name = self.microsoft(Microsoft::Initializer { variable, destroys });
        let result = Some(self.node(Node::Builtin(Builtin::Void)));
        let ty = Some(self.node(Node::Function {
            result,
            parameters: Default::default(),
            exceptions: None,
            traits: Default::default(),
        }));
        let traits = EntityTraits { placement: Some(Placement::Global), ..Default::default() };
        let root = self.entity_node(name, ty, traits);
        let label = if destroys { Label::AtexitDestructor } else { Label::DynamicInitializer };
        Ok((label, self.write(root)?))
    }
}
