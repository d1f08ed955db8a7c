//! Function types, and what a declared function's type leaves out or adds.

use manglescope_symbols::model::{
    ClassKey, FunctionFlags, Microsoft, Node, NodeId, Placement, PointerKind, Qualifiers,
};

use super::Msvc;
use crate::declaration::DeclId;
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Holds, Kind, Name, Term, VectorKind};

impl Msvc<'_, '_, '_> {
    pub(super) fn function_type(&mut self, ty: Term, has_this: bool) -> Result<NodeId> {
        let Some(mut prototype) = self.sema.prototype(ty) else {
            return self.sema.ill_formed("this is not a function");
        };
        // Clang writes the result as it was declared (MicrosoftMangle.cpp, `mangleFunctionType`):
        // `auto p = +[] { return 1; };` is `?p@@3P6A?A_PXZEA`, and not `?p@@3P6AHXZEA`.
        if let Form::Function { placeholder: Some(declared), .. } = self.sema.terms.form(ty) {
            prototype.result = declared;
        }
        let result = Some(self.result(prototype.result)?);
        let parameters =
            prototype.parameters.map_each(&mut |parameter| self.parameter(parameter))?;
        let exceptions = (self.sema.terms.kind(prototype.noexcept) == Kind::Integer(1))
            .then(|| self.node(Node::Noexcept(None)));
        prototype.traits.convention = Some(self.sema.convention(prototype.traits, has_this));
        prototype.traits.flags.set(FunctionFlags::WIDE_THIS, has_this && self.is_wide());
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions, traits: prototype.traits }))
    }

    /// The type of a declared function.
    pub(super) fn signature(
        &mut self,
        entity: Term,
        placement: Option<Placement>,
    ) -> Result<NodeId> {
        let mut ty = self.sema.declared_type(entity)?;
        let id = self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL);
        // MSVC ignores the convention of these: `__stdcall S();` is still `??0S@@QAE@XZ`.
        if self.sema.decls[id].name.is_constructor_or_destructor() {
            ty = self.sema.with_convention(ty, None);
        }
        // A lambda keeps a member's convention although it takes `this` as a parameter:
        // on x86, `[](this auto) {}` has `SE`, and not `SA`.
        if let Some(prototype) = self.sema.prototype(ty)
            && self.sema.has_explicit_object(ty)
            && self.sema.call_operator(self.sema.home_of(entity)).is_some()
        {
            let convention = self.sema.convention(prototype.traits, true);
            ty = self.sema.with_convention(ty, Some(convention));
        }
        let function = self.function_type(
            ty,
            matches!(placement, Some(Placement::Instance | Placement::Virtual)),
        )?;
        let Node::Function { result, parameters, traits, .. } = self.nodes.arena[function] else {
            return Ok(function);
        };
        let result = self.declared_result(id, self.sema.result_of(ty), result);
        let mut parameters = self.nodes.arena[parameters].to_vec();
        // Clang passes an object's size after it, as an enumeration.
        let sizes = self.sema.decls[id].function().map(|function| function.object_sizes.clone());
        for (index, attribute) in sizes.unwrap_or_default().into_iter().rev() {
            let name = format!("__{}", &self.sema.terms[attribute]);
            let size = self.clang_type(ClassKey::Enum, &name, &[]);
            parameters.insert(parameters.len().min(index + 1), self.node(size));
        }
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions: None, traits }))
    }

    /// A deduced result is written `?A?<auto>@@` or left out, and so is any result of a lambda.
    fn declared_result(
        &mut self,
        function: DeclId,
        declared: Term,
        lowered: Option<NodeId>,
    ) -> Option<NodeId> {
        let decl = &self.sema.decls[function];
        let is_conversion = decl.name == Name::Conversion;
        let is_lambda = self.sema.decls[decl.parent].closure().is_some() && !is_conversion;
        let points_to_function =
            self.sema.pointee(declared).is_some_and(|ty| self.sema.is_function(ty));
        let deduces =
            self.sema.terms.holds(declared, Holds::AUTO) && !(is_conversion && points_to_function);
        let omits_deduced =
            !is_lambda && self.sema.options.compiler.has(Habit::OmitsDeducedResults);
        match (decl.name, deduces) {
            (Name::Constructor | Name::Destructor, _) => None,
            (_, false) => lowered.filter(|_| !is_lambda),
            (_, true) if omits_deduced => lowered.filter(|_| decl.template.is_some()),
            (_, true) => {
                let exact = self.sema.terms.kind(declared) == (Kind::Auto { decltype: true });
                let name = self.identifier(if exact { "<decltype-auto>" } else { "<auto>" });
                let ty = self.microsoft(Microsoft::Placeholder(name));
                let qualifiers = self.sema.qualifiers(declared);
                Some(if qualifiers.is_empty() {
                    ty
                } else {
                    self.node(Node::Qualified { ty, qualifiers })
                })
            }
        }
    }

    fn result(&mut self, written: Term) -> Result<NodeId> {
        let (bare, qualifiers, space) = self.sema.split(written);
        let ty = if self.sema.is_void(bare) {
            bare
        } else if self.sema.pointee(bare).is_some() {
            written
        } else {
            self.sema.qualify_in(bare, qualifiers - Qualifiers::UNALIGNED, space)
        };
        let node = self.ty(ty)?;
        let is_named = matches!(
            self.sema.terms.kind(ty),
            Kind::Entity(_)
                | Kind::Vector(VectorKind::Gnu | VectorKind::Neon | VectorKind::NeonPolynomial)
        );
        let is_stand_in = matches!(self.nodes.arena[node], Node::Tagged { .. }) && !is_named;
        Ok(if is_stand_in { self.microsoft(Microsoft::Bare(node)) } else { node })
    }

    /// A parameter shares a slot only with those that were declared with the same type, before decay:
    /// `void f(int a[], int* const b)` has `QEAHQEAH`, and not `QEAH0`.
    fn parameter(&mut self, written: Term) -> Result<NodeId> {
        let (spelled, key) = match self.sema.terms.form(written) {
            Form::Array { element, .. } => {
                let pointer = self.sema.pointer(element, PointerKind::Pointer)?;
                (
                    self.sema.qualify(pointer, Qualifiers::CONST),
                    self.sema.terms.array(element, None),
                )
            }
            Form::Function { .. } => (self.sema.decay(written), written),
            _ => (written, written),
        };
        let key = self.sema.canonical(key);
        let spelling = self.ty(spelled)?;
        let key = self.distinct(Node::Std, key);
        Ok(self.microsoft(Microsoft::Keyed { spelling, key }))
    }
}
