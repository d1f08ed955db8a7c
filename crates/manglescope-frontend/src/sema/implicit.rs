//! Functions that a compiler declares by itself, besides the special members: inherited
//! constructors, and a lambda's conversion to a pointer.

use std::rc::Rc;

use manglescope_symbols::model::{
    Access, FunctionFlags, FunctionTraits, Operator, Placement, PointerKind, Qualifiers,
};

use super::special::Special;
use super::{Prototype, Sema};
use crate::Label;
use crate::declaration::{DeclId, DeclKind, Defaulted, Function, Linkage};
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    /// Those that have symbols wherever the class is used, each with what it is.
    pub fn implicit_members(&mut self, class: Term) -> Result<Vec<(Label, Term)>> {
        let mut members = Vec::new();
        if let [conversion] = self.closure_conversions(class)?[..]
            && !self.is_template_name(conversion)
        {
            members.push((Label::ClosureConversion, conversion));
            members.push((Label::ClosureInvoker, self.closure_invoker(conversion)?));
        }
        let inherited = self.inherited_constructors(class)?;
        if self.is_dynamic(class)? {
            for &member in self.implicit_specials(class)?.iter() {
                let label = match self.special_kind(member)? {
                    Some(Special::DefaultConstructor) if inherited.is_empty() => {
                        Label::ImplicitDefaultConstructor
                    }
                    Some(Special::Destructor) if self.has_virtual_destructor(class)? => {
                        Label::ImplicitDestructor
                    }
                    _ => continue,
                };
                if self.is_deleted(member).if_understood()? != Some(true) {
                    members.push((label, member));
                }
            }
        }
        for &constructor in inherited.iter() {
            if !self.is_template_name(constructor) && !self.is_deleted(constructor)? {
                members.push((Label::InheritedConstructor, constructor));
            }
        }
        Ok(members)
    }

    /// Those that a using-declaration brings, and that the class does not declare again.
    pub(super) fn inherited_constructors(&mut self, class: Term) -> Result<Rc<[Term]>> {
        let (definition, bindings) = self.definition(class)?;
        let written = self.decls[definition].class().map(|own| own.inherits.clone());
        let Some(written) = written.filter(|bases| !bases.is_empty()) else {
            return Ok(Rc::default());
        };
        if let Some(known) = self.cache.inherited_constructors.get(&class) {
            return Ok(known.clone());
        }
        let (declared, mut inherited) =
            (self.declared_members(class, Name::Constructor)?, Vec::new());
        for base in self.substitute_all(&written, &bindings)? {
            let mut constructors = self.declared_members(base, Name::Constructor)?;
            constructors.extend(self.nested(|sema| sema.inherited_constructors(base))?.iter());
            for constructor in constructors {
                if self.is_inherited(constructor, &declared)? {
                    inherited.extend(self.inherit_constructor(class, base, constructor));
                }
            }
        }
        let inherited: Rc<[Term]> = inherited.into();
        self.cache.inherited_constructors.insert(class, inherited.clone());
        Ok(inherited)
    }

    fn is_inherited(&mut self, constructor: Term, declared: &[Term]) -> Result<bool> {
        let ty = self.declared_type(constructor)?;
        let is_special = match self.special_kind(constructor)? {
            Some(Special::DefaultConstructor) => self.parameters_of(ty).is_empty(),
            kind => kind.is_some(),
        };
        for &own in declared {
            let own_type = self.declared_type(own)?;
            if self.is_template_name(own) == self.is_template_name(constructor)
                && self.same_parameters(own_type, ty)
            {
                return Ok(false);
            }
        }
        Ok(!is_special)
    }

    /// It keeps the base's pattern, and so takes its outer template arguments from the base.
    fn inherit_constructor(&mut self, class: Term, base: Term, constructor: Term) -> Option<Term> {
        let original = self.declared(constructor)?.clone();
        let own = original.function()?;
        let function = Function {
            inherited_from: own.inherited_from.or(Some(base)),
            body: None,
            linkage: Linkage::inline(Placement::Instance),
            ..own.clone()
        };
        let member = self.add_member(class, Name::Constructor, function);
        let id = self.decl_of(member)?;
        (self.decls[id].template, self.decls[id].access) = (original.template, original.access);
        Some(member)
    }

    /// The constructor of a base that an inherited one calls.
    pub fn inherited_original(&mut self, constructor: Term) -> Result<Option<Term>> {
        let Some(own) = self.function_of(constructor) else { return Ok(None) };
        let (Some(base), pattern) = (own.inherited_from, own.ty) else { return Ok(None) };
        let mut originals = self.declared_members(base, Name::Constructor)?;
        originals
            .retain(|&original| self.function_of(original).is_some_and(|own| own.ty == pattern));
        Ok(originals.first().map(|&original| self.with_arguments_of(original, constructor)))
    }

    /// A template, with the arguments of another's specialization if that has any.
    fn with_arguments_of(&mut self, template: Term, specialization: Term) -> Term {
        let mut parts = self.terms.parts(template).to_vec();
        parts.extend(self.argument_list(specialization));
        self.terms.intern(self.terms.kind(template), &parts)
    }

    /// The conversion to a pointer to function, which a lambda has if it captures nothing.
    pub(super) fn closure_conversions(&mut self, closure: Term) -> Result<Vec<Term>> {
        let class = self.declared(closure).and_then(|decl| decl.class());
        let Some(call) = class.filter(|own| own.captureless).and_then(|own| own.closure) else {
            return Ok(Vec::new());
        };
        let Some(ty) = self.invoker_type(closure, call).if_understood()?.flatten() else {
            return Ok(Vec::new());
        };
        let traits = FunctionTraits { qualifiers: Qualifiers::CONST, ..FunctionTraits::default() };
        let (result, noexcept) =
            (self.pointer(ty, PointerKind::Pointer)?, self.terms.boolean(false));
        let ty =
            self.intern_function(&Prototype { traits, result, noexcept, parameters: Vec::new() });
        let function = Function {
            defaulted: Defaulted::Implicitly,
            ..Function::new(ty, Linkage::inline(Placement::Instance))
        };
        Ok(vec![self.add_member(closure, Name::Conversion, function)])
    }

    /// Nothing for a generic lambda, or one that takes its object as a parameter.
    fn invoker_type(&mut self, closure: Term, call: DeclId) -> Result<Option<Term>> {
        if self.decls[call].template.is_some() {
            return Ok(None);
        }
        let call = self.member_named(closure, Name::Operator(Operator::Call))?;
        let call = self.only_overload(call)?;
        // MSVC's scheme keeps the `auto`.
        let is_msvc = self.options.target.is_msvc();
        let ty = if is_msvc { self.declared_type(call)? } else { self.deduced_type(call)? };
        let Some(mut prototype) = self.prototype(ty) else { return Ok(None) };
        let (flags, convention) = (prototype.traits.flags, prototype.traits.convention);
        let variadic = flags & FunctionFlags::VARIADIC;
        prototype.traits = FunctionTraits { flags: variadic, convention, ..Default::default() };
        Ok((!flags.contains(FunctionFlags::EXPLICIT_OBJECT))
            .then(|| self.intern_function(&prototype)))
    }

    /// The static function that a lambda's conversion points to.
    fn closure_invoker(&mut self, conversion: Term) -> Result<Term> {
        let (closure, ty) = (self.home_of(conversion), self.declared_type(conversion)?);
        let pointer = self.result_of(ty);
        let ty = self.pointee(pointer).unwrap_or(pointer);
        let is_fun = self.options.compiler.has(Habit::NamesInvokerFun);
        let name = self.terms.name(if is_fun { "_FUN" } else { "__invoke" });
        let function = Function {
            defaulted: Defaulted::Implicitly,
            ..Function::new(ty, Linkage::inline(Placement::Static))
        };
        Ok(self.add_member(closure, name, function))
    }

    /// Lookup never finds it, and its type is that of this one specialization.
    pub(super) fn add_member(&mut self, class: Term, name: Name, function: Function) -> Term {
        let key = (class, name, function.ty, function.inherited_from);
        if let Some(&known) = self.cache.added_members.get(&key) {
            return known;
        }
        let parent = self.definition(class).map_or(DeclId::GLOBAL, |(definition, _)| definition);
        let is_invoker = function.linkage.placement == Some(Placement::Static);
        let origin = self.decls[parent].origin;
        let id = self.create(parent, name, DeclKind::Function(function), None, origin);
        self.decls[id].access = if is_invoker { Access::Private } else { Access::Public };
        self.decls[id].place.whole = self.decls[parent].place.whole.clone();
        let member = self.terms.intern(Kind::Entity(id), &[class]);
        self.cache.added_members.insert(key, member);
        member
    }
}
