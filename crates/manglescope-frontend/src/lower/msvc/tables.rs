//! What MSVC generates for a class with virtual functions or virtual bases.

use manglescope_symbols::model::{
    Access, Builtin, Encoded, EntityTraits, FunctionFlags, FunctionTraits, GeneratedName,
    Microsoft, Node, NodeId, Placement, PointerKind, Qualifiers,
};

use super::Msvc;
use crate::Label;
use crate::declaration::Origin;
use crate::failure::{MapEach, Result};
use crate::layout::msvc::BaseDescriptor;
use crate::layout::{Call, ThisLookup};
use crate::layout_hints::Hint;
use crate::lower::{Labelled, Numbered, unencoded};
use crate::term::{Name, Term};

impl Msvc<'_, '_, '_> {
    pub(super) fn tables(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let laid_out = self.class_symbols(class)?.unwrap_or_default();
        let definition = self.sema.defining_decl(class)?;
        let mut symbols = Vec::new();
        // No constructor installs the vftables of a `novtable` class.
        let has_vftables = !self.sema.has_hint(definition, Hint::NO_VTABLE);
        for path in laid_out.vftables.iter().filter(|_| has_vftables) {
            let (label, vftable) = self.vftable(class, path)?;
            // A vftable whose name is hashed lends the hash to its locator: `??@…@??_R4@`.
            let locator = if vftable.symbol.starts_with("??@") {
                unencoded(format!("{}??_R4@", vftable.symbol))
            } else {
                self.table(class, GeneratedName::Locator, path)?
            };
            symbols.extend([(label, vftable), (Label::RttiLocator, locator)]);
        }
        for path in &laid_out.vbtables {
            symbols.push((Label::Vbtable, self.table(class, GeneratedName::Vbtable, path)?));
        }
        if !self.sema.is_polymorphic(class)? {
            return Ok(symbols);
        }
        symbols.extend(self.rtti(class)?);
        if self.sema.has_virtual_destructor(class)? {
            for (label, name) in [
                (Label::ScalarDeletingDestructor, GeneratedName::ScalarDeletingDestructor),
                (Label::VectorDeletingDestructor, GeneratedName::VectorDeletingDestructor),
            ] {
                let root = self.deleting_destructor(class, name)?;
                symbols.push((label, self.write(root)?));
            }
        }
        // The thunks of the functions that the class declares are listed with those.
        let has_no_entity =
            |call: &Call| call.class != class || call.method.signature.name == Name::Destructor;
        let thunks: Vec<_> = laid_out.thunks.iter().copied().filter(has_no_entity).collect();
        symbols.extend(self.new_thunks(&thunks)?);
        Ok(symbols)
    }

    /// The descriptors of a class, and those of its bases that no earlier class has needed.
    pub(super) fn rtti(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let mut symbols = Vec::new();
        let mut pending = vec![class];
        while let Some(next) = pending.pop() {
            let whole = BaseDescriptor::of_whole(next);
            let is_guessed =
                self.sema.declared(next).is_none_or(|decl| decl.origin == Origin::Assumed);
            if (!self.file.listed_descriptors.insert(whole) || is_guessed) && next != class {
                continue;
            }
            symbols.extend([self.type_descriptor(next)?, self.base_descriptor(whole)?]);
            for (label, name) in [
                (Label::RttiBaseArray, GeneratedName::BaseArray),
                (Label::RttiHierarchy, GeneratedName::Hierarchy),
            ] {
                symbols.push((label, self.record(next, Microsoft::Generated(name))?));
            }
            let Some(laid_out) = self.class_symbols(next)? else { continue };
            for &descriptor in &laid_out.base_descriptors {
                let is_whole = descriptor == BaseDescriptor::of_whole(descriptor.class);
                if !is_whole && self.file.listed_descriptors.insert(descriptor) {
                    symbols.push(self.base_descriptor(descriptor)?);
                }
            }
            let bases = self.sema.record(next)?.definition.bases.clone();
            pending.extend(bases.iter().rev().map(|base| self.sema.records()[base.record].class()));
        }
        Ok(symbols)
    }

    fn base_descriptor(&mut self, descriptor: BaseDescriptor) -> Result<Labelled> {
        let BaseDescriptor { class, offset, vbptr, vbtable_entry, attributes } = descriptor;
        let numbers = [offset, vbptr, vbtable_entry, attributes.into()]
            .map(|number| self.offset(number.into()));
        let name = Microsoft::BaseDescriptor(self.nodes.list(&numbers));
        Ok((Label::RttiBaseDescriptor, self.record(class, name)?))
    }

    fn record(&mut self, class: Term, name: Microsoft) -> Result<Encoded> {
        let name = self.generated_member(class, name)?;
        let root = self.microsoft(Microsoft::Record(name));
        self.write(root)
    }

    pub(super) fn generated_member(&mut self, class: Term, name: Microsoft) -> Result<NodeId> {
        let scope = self.name(class)?;
        let name = self.microsoft(name);
        Ok(self.within(Some(scope), name))
    }

    pub(crate) fn table(
        &mut self,
        class: Term,
        name: GeneratedName,
        path: &[Term],
    ) -> Result<Encoded> {
        let name = self.generated_member(class, Microsoft::Generated(name))?;
        let path = path.map_each(&mut |base| self.name(base))?;
        let path = self.nodes.list(&path);
        let root = self.microsoft(Microsoft::Table { name, qualifiers: Qualifiers::CONST, path });
        self.write(root)
    }

    pub(super) fn vftable(&mut self, class: Term, path: &[Term]) -> Result<Labelled> {
        Ok((Label::Vftable, self.table(class, GeneratedName::Vftable, path)?))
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
        (result, parameters): (NodeId, &[NodeId]),
        traits: EntityTraits,
    ) -> Result<NodeId> {
        let flags = if self.is_wide() { FunctionFlags::WIDE_THIS } else { FunctionFlags::empty() };
        let convention = Some(self.sema.convention(FunctionTraits::default(), true));
        let function_traits = FunctionTraits { flags, convention, ..FunctionTraits::default() };
        let name = self.generated_member(class, Microsoft::Generated(name))?;
        let parameters = self.nodes.list(parameters);
        let ty = Node::Function {
            result: Some(result),
            parameters,
            exceptions: None,
            traits: function_traits,
        };
        let ty = Some(self.node(ty));
        Ok(self.entity_node(name, ty, traits))
    }

    fn deleting_destructor(&mut self, class: Term, name: GeneratedName) -> Result<NodeId> {
        let definition = self.sema.defining_decl(class)?;
        let declared = self.sema.declared_in(definition, Name::Destructor).first();
        let traits = EntityTraits {
            access: Some(declared.map_or(Access::Public, |&id| self.sema.decls[id].access)),
            placement: Some(Placement::Virtual),
            ..EntityTraits::default()
        };
        let pointee = self.node(Node::Builtin(Builtin::Void));
        let wide = self.is_wide();
        let result = self.node(Node::Pointer { pointee, kind: PointerKind::Pointer, wide });
        let flags = self.node(Node::Builtin(Builtin::UnsignedInt));
        self.generated_function(class, name, (result, &[flags]), traits)
    }

    pub(super) fn vbase_destructor(&mut self, destructor: Term) -> Result<Labelled> {
        Ok((
            Label::CompleteDestructor,
            self.wrapper_of(destructor, GeneratedName::VbaseDestructor)?,
        ))
    }

    pub(super) fn constructor_closure(&mut self, constructor: Term) -> Result<Labelled> {
        Ok((
            Label::DefaultConstructorClosure,
            self.wrapper_of(constructor, GeneratedName::DefaultConstructorClosure)?,
        ))
    }

    /// A member that takes and returns nothing, with the access of the one that it calls.
    fn wrapper_of(&mut self, member: Term, name: GeneratedName) -> Result<Encoded> {
        let traits = EntityTraits { placement: Some(Placement::Instance), ..self.traits(member)? };
        let class = self.sema.home_of(member);
        let void = self.node(Node::Builtin(Builtin::Void));
        let root = self.generated_function(class, name, (void, &[]), traits)?;
        self.write(root)
    }

    /// Those that are not listed yet. A derived class shares many with its bases.
    pub(super) fn new_thunks(&mut self, calls: &[Call]) -> Result<Vec<Labelled>> {
        let mut thunks = Vec::<Labelled>::new();
        for &call in calls {
            if self.file.listed_thunks.insert(Call { result: None, ..call }) {
                thunks.push(self.thunk(call)?.labelled());
            }
        }
        Ok(thunks)
    }

    pub(crate) fn thunk(&mut self, call: Call) -> Result<Numbered> {
        let mut function = match call.method.function {
            Some(function) if call.method.signature.name != Name::Destructor => {
                self.entity(function)?
            }
            _ => self.deleting_destructor(call.class, GeneratedName::VectorDeletingDestructor)?,
        };
        let (label, offsets) = match call.lookup {
            Some(ThisLookup::Vtordisp(at)) => (Label::VtordispThunk, vec![at, -call.this]),
            Some(ThisLookup::VtordispEx { vtordisp, vbptr, vbtable_entry }) => {
                (Label::VtordispThunk, vec![vbptr, vbtable_entry, vtordisp, call.this])
            }
            _ if call.this != 0 => (Label::AdjustorThunk, vec![-call.this]),
            _ => (Label::CovariantThunk, Vec::new()),
        };
        if let (Some(slot), Node::Entity { name, mut traits, .. }) =
            (call.typed_as, self.nodes.arena[function])
        {
            let ty = Some(self.signature(slot, traits.placement)?);
            if call.result.is_some() {
                traits.access = Some(Access::Public);
            }
            // With nothing to add to `this`, it is spelled like a function that is not virtual.
            if offsets.is_empty() {
                traits.placement = Some(Placement::Instance);
            }
            function = self.entity_node(name, ty, traits);
        }
        // They are written as unsigned numbers of 32 bits.
        let numbers: Vec<_> =
            offsets.iter().map(|&offset| self.table_offset((offset as u32).into())).collect();
        if !numbers.is_empty() {
            let offsets = self.nodes.list(&numbers);
            function = self.microsoft(Microsoft::Thunk { function, offsets });
        }
        Ok(Numbered::new(label, self.write(function)?, &numbers))
    }
}
