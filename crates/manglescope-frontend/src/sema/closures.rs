//! What the class of a lambda has besides its call operator ([expr.prim.lambda]): the copies that
//! it captures, or else a conversion to a pointer to function.

use manglescope_symbols::model::{
    FunctionFlags, FunctionTraits, Placement, PointerKind, Qualifiers,
};

use super::{Prototype, Sema};
use crate::declaration::{DeclId, Defaulted, Function, Initializer, Linkage};
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Holds, Name, Term};

/// A capture by copy. A pack gives one for each element.
pub(crate) struct CapturedCopy {
    pub field: DeclId,
    pub ty: Term,
    pub value: Term,
}

impl Sema<'_> {
    /// A lambda's call operator.
    pub fn call_operator(&self, closure: Term) -> Option<DeclId> {
        self.declared(closure)?.closure()
    }

    /// Those whose types are understood. The others are taken to need no code.
    pub fn copies(&mut self, closure: Term) -> Result<Vec<CapturedCopy>> {
        let (definition, bindings) = self.definition(closure)?;
        let mut copies = Vec::new();
        if self.call_operator(closure).is_none() {
            return Ok(copies);
        }
        for field in self.decls[definition].members.clone() {
            let Some(variable) = self.decls[field].variable() else { continue };
            let (declared, Initializer::Value(mut value)) = (variable.ty, variable.initializer)
            else {
                continue;
            };
            if self.terms.holds(value, Holds::UNEXPANDED_PACK) {
                value = self.terms.expansion(value);
            }
            for value in
                self.substitute_all(&[value], &bindings).if_understood()?.unwrap_or_default()
            {
                let ty = self.within(self.home_of(closure), |sema| match declared {
                    Some(auto) => sema.deduce_auto(auto, value),
                    None => sema.type_of(value).map(|ty| sema.referent(ty)),
                });
                copies.extend(ty.if_understood()?.map(|ty| CapturedCopy { field, ty, value }));
            }
        }
        Ok(copies)
    }

    /// The conversion to a pointer to function, which a lambda has if it captures nothing. That of a
    /// generic lambda is a template.
    pub(super) fn closure_conversions(&mut self, closure: Term) -> Result<Vec<Term>> {
        let class = self.class_of(closure);
        let Some(call) = class.filter(|class| class.captureless).and_then(|class| class.closure)
        else {
            return Ok(Vec::new());
        };
        let Some(ty) = self.invoker_type(closure, call).if_understood()?.flatten() else {
            return Ok(Vec::new());
        };
        let traits = FunctionTraits { qualifiers: Qualifiers::CONST, ..FunctionTraits::default() };
        let result = self.pointer(ty, PointerKind::Pointer)?;
        let noexcept = self.terms.boolean(false);
        let ty =
            self.intern_function(&Prototype { traits, result, noexcept, parameters: Vec::new() });
        Ok(vec![self.add_beside(call, closure, Name::Conversion, ty, Placement::Instance)])
    }

    /// Nothing for a lambda that takes its object as a parameter.
    fn invoker_type(&mut self, closure: Term, call: DeclId) -> Result<Option<Term>> {
        let keeps_auto = self.options.target.is_msvc() || self.decls[call].template.is_some();
        let call = self.terms.entity(call, closure);
        let ty = if keeps_auto { self.declared_type(call)? } else { self.deduced_type(call)? };
        let Some(mut prototype) = self.prototype(ty) else { return Ok(None) };
        let (flags, convention) = (prototype.traits.flags, prototype.traits.convention);
        let variadic = flags & FunctionFlags::VARIADIC;
        prototype.traits = FunctionTraits { flags: variadic, convention, ..Default::default() };
        Ok((!flags.contains(FunctionFlags::EXPLICIT_OBJECT))
            .then(|| self.intern_function(&prototype)))
    }

    /// The static function that a lambda's conversion points to.
    pub fn closure_invoker(&mut self, conversion: Term) -> Result<Term> {
        let closure = self.home_of(conversion);
        let (Some(call), Some(function)) =
            (self.call_operator(closure), self.function_of(conversion))
        else {
            return self.ill_formed("this is not a lambda's conversion");
        };
        let pointer = self.result_of(function.ty);
        let ty = self.pointee(pointer).unwrap_or(pointer);
        let is_fun = self.options.compiler.has(Habit::NamesInvokerFun);
        let name = self.terms.name(if is_fun { "_FUN" } else { "__invoke" });
        let invoker = self.add_beside(call, closure, name, ty, Placement::Static);
        Ok(self.with_arguments_of(invoker, conversion))
    }

    /// The call operator that a lambda's conversion or invoker leads to.
    pub fn forwarded_call(&mut self, function: Term) -> Option<Term> {
        let closure = self.home_of(function);
        let is_forwarder = self.defaulted(function) == Defaulted::Implicitly
            && matches!(self.name_of(function)?, Name::Conversion | Name::Identifier(_));
        let call = self.call_operator(closure).filter(|_| is_forwarder)?;
        let call = self.terms.entity(call, closure);
        Some(self.with_arguments_of(call, function))
    }

    /// Adds a member with the template parameters of the call operator.
    fn add_beside(
        &mut self,
        call: DeclId,
        closure: Term,
        name: Name,
        ty: Term,
        placement: Placement,
    ) -> Term {
        let function = Function {
            defaulted: Defaulted::Implicitly,
            immediate: self.decls[call].function().is_some_and(|call| call.immediate),
            ..Function::new(ty, Linkage::inline(placement))
        };
        let member = self.add_member(closure, name, function);
        if let Some(id) = self.decl_of(member) {
            self.decls.edit(id).template = self.decls[call].template.clone();
        }
        member
    }
}
