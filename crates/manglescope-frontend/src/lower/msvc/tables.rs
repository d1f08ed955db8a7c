//! What MSVC generates for a class with virtual functions.

use manglescope_symbols::model::{
    Access, Builtin, EntityTraits, FunctionFlags, FunctionTraits, GeneratedName, Microsoft, Node,
    NodeId, Placement, PointerKind, Qualifiers,
};

use super::Msvc;
use crate::Label;
use crate::failure::Result;
use crate::lower::Labelled;
use crate::term::{Name, Term};

impl Msvc<'_, '_, '_> {
    pub(super) fn tables(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let mut symbols = Vec::new();
        for base in self.vftable_paths(class)? {
            symbols.push(self.vftable(class, base)?);
            symbols.push((Label::RttiLocator, self.table(class, GeneratedName::Locator, base)?));
        }
        if self.sema.virtual_functions(class)?.is_empty() {
            return Ok(symbols);
        }
        symbols.push(self.type_descriptor(class)?);
        let numbers = [0, -1, 0, 64].map(|number| self.offset(number));
        let descriptor = Microsoft::BaseDescriptor(self.nodes.list(&numbers));
        for (label, name) in [
            (Label::RttiBaseDescriptor, descriptor),
            (Label::RttiBaseArray, Microsoft::Generated(GeneratedName::BaseArray)),
            (Label::RttiHierarchy, Microsoft::Generated(GeneratedName::Hierarchy)),
        ] {
            let name = self.generated_member(class, name)?;
            let root = self.microsoft(Microsoft::Record(name));
            symbols.push((label, self.write(root)?));
        }
        if self.sema.has_virtual_destructor(class)? {
            symbols.extend(self.deleting_destructors(class)?);
        }
        Ok(symbols)
    }

    /// Each vftable is named after the base that brought it, once there is more than one.
    fn vftable_paths(&mut self, class: Term) -> Result<Vec<Option<Term>>> {
        let mut dynamic = Vec::new();
        for base in self.sema.bases(class)? {
            if !self.sema.virtual_functions(base.ty)?.is_empty() {
                dynamic.push((base.ty, self.vftable_paths(base.ty)?));
            }
        }
        Ok(match &dynamic[..] {
            _ if self.sema.has_virtual_base(class)? => Vec::new(),
            [] => vec![None],
            [(_, inherited)] => inherited.clone(),
            several if several.iter().all(|(_, paths)| paths[..] == [None]) => {
                several.iter().map(|&(base, _)| Some(base)).collect()
            }
            _ => Vec::new(),
        })
    }

    fn generated_member(&mut self, class: Term, name: Microsoft) -> Result<NodeId> {
        let (scope, name) = (self.name(class)?, self.microsoft(name));
        Ok(self.within(Some(scope), name))
    }

    fn table(
        &mut self,
        class: Term,
        name: GeneratedName,
        base: Option<Term>,
    ) -> Result<manglescope_symbols::model::Encoded> {
        let (name, base) = (
            self.generated_member(class, Microsoft::Generated(name))?,
            base.map(|base| self.name(base)).transpose()?,
        );
        let path = self.nodes.list(base.as_slice());
        let root = self.microsoft(Microsoft::Table { name, qualifiers: Qualifiers::CONST, path });
        self.write(root)
    }

    pub(super) fn vftable(&mut self, class: Term, base: Option<Term>) -> Result<Labelled> {
        Ok((Label::Vftable, self.table(class, GeneratedName::Vftable, base)?))
    }

    pub(super) fn type_descriptor(&mut self, ty: Term) -> Result<Labelled> {
        let ty = self.ty(ty)?;
        let name = self.microsoft(Microsoft::TypeDescriptor(ty));
        let root = self.microsoft(Microsoft::Record(name));
        Ok((Label::RttiTypeDescriptor, self.write(root)?))
    }

    fn generated_function(
        &mut self,
        class: Term,
        name: GeneratedName,
        signature: &[NodeId],
        traits: EntityTraits,
    ) -> Result<manglescope_symbols::model::Encoded> {
        let flags = if self.is_wide() { FunctionFlags::WIDE_THIS } else { FunctionFlags::empty() };
        let own = FunctionTraits {
            flags,
            convention: Some(self.sema.convention(FunctionTraits::default(), true)),
            ..FunctionTraits::default()
        };
        let (name, parameters) = (
            self.generated_member(class, Microsoft::Generated(name))?,
            self.nodes.list(&signature[1..]),
        );
        let ty = Some(self.node(Node::Function {
            result: Some(signature[0]),
            parameters,
            exceptions: None,
            traits: own,
        }));
        let root = self.node(Node::Entity { name, ty, requires: None, traits });
        self.write(root)
    }

    fn deleting_destructors(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let (definition, _) = self.sema.definition(class)?;
        let access = self
            .sema
            .declared_in(definition, Name::Destructor)
            .first()
            .map_or(Access::Public, |&id| self.sema.decls[id].access);
        let traits = EntityTraits {
            access: Some(access),
            placement: Some(Placement::Virtual),
            ..EntityTraits::default()
        };
        let (pointee, wide) = (self.node(Node::Builtin(Builtin::Void)), self.is_wide());
        let signature = [
            self.node(Node::Pointer { pointee, kind: PointerKind::Pointer, wide }),
            self.node(Node::Builtin(Builtin::UnsignedInt)),
        ];
        let kinds = [
            (Label::ScalarDeletingDestructor, GeneratedName::ScalarDeletingDestructor),
            (Label::VectorDeletingDestructor, GeneratedName::VectorDeletingDestructor),
        ];
        kinds
            .into_iter()
            .map(|(label, name)| {
                Ok((label, self.generated_function(class, name, &signature, traits)?))
            })
            .collect()
    }

    pub(super) fn vbase_destructor(&mut self, destructor: Term, class: Term) -> Result<Labelled> {
        let (traits, void) = (
            EntityTraits { placement: Some(Placement::Instance), ..self.traits(destructor)? },
            self.node(Node::Builtin(Builtin::Void)),
        );
        Ok((
            Label::CompleteDestructor,
            self.generated_function(class, GeneratedName::VbaseDestructor, &[void], traits)?,
        ))
    }

    /// A pointer to a virtual function points to a thunk that is named after the function's slot.
    pub(super) fn method(&mut self, function: Term) -> Result<NodeId> {
        let class = self.sema.parent_of(function).unwrap_or(function);
        if self.sema.placement(function)? != Some(Placement::Virtual) {
            return self.entity(function);
        }
        let mut names = Vec::new();
        for ancestor in self.sema.ancestors(class)?.into_iter().rev() {
            let own: Vec<_> = self
                .sema
                .virtual_functions(ancestor)?
                .into_iter()
                .filter(|&own| self.sema.parent_of(own) == Some(ancestor))
                .collect();
            for own in own {
                let (name, ty) =
                    (self.sema.declared(own).map(|decl| decl.name), self.sema.declared_type(own)?);
                match names.iter().find(|(known, _)| *known == name) {
                    None => names.push((name, ty)),
                    Some(&(_, earlier))
                        if self.sema.same_parameters(earlier, ty)
                            && !self.sema.has_several_bases(class)? => {}
                    Some(_) => {
                        return self
                            .sema
                            .unsupported("the slot of a virtual function among overloads");
                    }
                }
            }
        }
        let name = self.sema.declared(function).map(|decl| decl.name);
        let (Some(slot), false) = (
            names.iter().position(|(known, _)| *known == name),
            self.sema.has_several_bases(class)?,
        ) else {
            return self
                .sema
                .unsupported("the slot of a virtual function in a class with several bases");
        };
        let ty = self.sema.declared_type(function)?;
        let convention = self
            .sema
            .convention(self.sema.prototype(ty).map(|own| own.traits).unwrap_or_default(), true);
        let (name, offset) = (
            self.generated_member(class, Microsoft::Generated(GeneratedName::VirtualCall))?,
            self.offset(slot as i128 * if self.is_wide() { 8 } else { 4 }),
        );
        Ok(self.microsoft(Microsoft::VirtualCall { name, offset, convention }))
    }
}
