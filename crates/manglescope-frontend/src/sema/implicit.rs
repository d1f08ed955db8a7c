//! Functions that a compiler declares by itself.

use manglescope_symbols::model::{
    Access, Builtin, FunctionTraits, Operator, Placement, PointerKind, Qualifiers,
};

use super::{Prototype, Sema};
use crate::Label;
use crate::declaration::{DeclKind, Function, Initializer, Linkage, Origin};
use crate::failure::{Recover, Result};
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    /// Those that have symbols wherever the class is used, each with what it is.
    pub fn implicit_members(&mut self, class: Term) -> Result<Vec<(Label, Term)>> {
        let (definition, bindings) = self.definition(class)?;
        let Some(own) = self.decls[definition].class().cloned() else { return Ok(Vec::new()) };
        if let Some(call) = own.closure {
            let converts = own.captureless && self.decls[call].template.is_none();
            let ty = if converts {
                self.call_type(class, !self.options.target.is_msvc()).if_understood()?
            } else {
                None
            };
            return ty.map_or(Ok(Vec::new()), |ty| self.conversion_to_pointer(class, ty));
        }
        let mut members = Vec::new();
        let void = self.terms.builtin(Builtin::Void);
        let plain = self.without_parameters(void, Qualifiers::empty());
        let dynamic = !self.virtual_functions(class)?.is_empty() || self.has_virtual_base(class)?;
        if dynamic
            && self.declared_in(definition, Name::Constructor).is_empty()
            && own.inherits.is_empty()
        {
            members.push((
                Label::ImplicitDefaultConstructor,
                self.add_member(
                    class,
                    Name::Constructor,
                    Function::new(plain, Linkage::of(Placement::Instance)),
                ),
            ));
        }
        if self.has_virtual_destructor(class)?
            && self.declared_in(definition, Name::Destructor).is_empty()
        {
            members.push((
                Label::ImplicitDestructor,
                self.add_member(
                    class,
                    Name::Destructor,
                    Function::new(plain, Linkage::of(Placement::Virtual)),
                ),
            ));
        }
        for base in self.substitute_all(&own.inherits, &bindings)? {
            for constructor in self.constructors(base)? {
                if self.is_template_name(constructor) {
                    continue;
                }
                let ty = self.declared_type(constructor)?;
                let parameters = self.terms.parts(self.terms.parts(ty)[2]);
                if !parameters.is_empty()
                    && !matches!(*parameters, [only] if self.unqualified(self.referent(only)) == base)
                {
                    let function = Function {
                        inherited_from: Some(base),
                        ..Function::new(ty, Linkage::of(Placement::Instance))
                    };
                    members.push((
                        Label::InheritedConstructor,
                        self.add_member(class, Name::Constructor, function),
                    ));
                }
            }
        }
        Ok(members)
    }

    pub(super) fn call_type(&mut self, closure: Term, deduced: bool) -> Result<Term> {
        let call = self.member_named(closure, Name::Operator(Operator::Call))?;
        let call = self.only_overload(call)?;
        let ty = if deduced { self.deduced_type(call)? } else { self.declared_type(call)? };
        Ok(self.terms.intern(Kind::Function(FunctionTraits::default()), &self.terms.parts(ty)))
    }

    /// The default constructors or the destructors that do work for an object, implicit ones included.
    pub fn default_members(&mut self, mut ty: Term, name: Name) -> Result<Vec<Term>> {
        while let (Kind::Array | Kind::Qualified(..), parts) = self.terms.view(ty) {
            ty = parts[0];
        }
        let (definition, _) = self.definition(ty)?;
        let decl = &self.decls[definition];
        if decl.class().is_none() || decl.origin == Origin::Assumed {
            return Ok(Vec::new());
        }
        let declared = self.declared_in(definition, name).to_vec();
        if !declared.is_empty() {
            let declared =
                declared.into_iter().map(|id| self.denoted(id, ty)).collect::<Result<Vec<_>>>()?;
            let viable = self.viable(&declared, None, None, &[])?;
            return Ok(self.best(viable)?.into_iter().collect());
        }
        let mut members = Vec::new();
        for (_, part) in self.parts_of_class(ty)? {
            let inner = self.nested(|sema| sema.default_members(part, name))?;
            members
                .extend(inner.into_iter().filter(|own| !members.contains(own)).collect::<Vec<_>>());
        }
        let initializes = self.fields(ty)?.iter().any(|&(id, _)| {
            self.decls[id].variable().is_some_and(|own| own.initializer != Initializer::None)
        });
        let has_own_work =
            name == Name::Constructor && (initializes || !self.virtual_functions(ty)?.is_empty());
        if (has_own_work || !members.is_empty()) && self.decls[definition].origin == Origin::Source
        {
            let void = self.terms.builtin(Builtin::Void);
            let plain = self.without_parameters(void, Qualifiers::empty());
            members.push(self.add_member(
                ty,
                name,
                Function::new(plain, Linkage::of(Placement::Instance)),
            ));
        }
        Ok(members)
    }

    pub fn is_implicit(&self, member: Term) -> bool {
        self.declared(member)
            .and_then(|decl| Some((self.parent_of(member)?, decl.name, decl.function()?.ty)))
            .is_some_and(|key| self.implicit.contains_key(&key))
    }

    fn conversion_to_pointer(&mut self, closure: Term, ty: Term) -> Result<Vec<(Label, Term)>> {
        let pointer = self.pointer(ty, PointerKind::Pointer)?;
        let conversion = Function::new(
            self.without_parameters(pointer, Qualifiers::CONST),
            Linkage::of(Placement::Instance),
        );
        let invoker =
            self.terms.name(if self.options.compiler.is_gcc() { "_FUN" } else { "__invoke" });
        Ok(vec![
            (Label::ClosureConversion, self.add_member(closure, Name::Conversion, conversion)),
            (
                Label::ClosureInvoker,
                self.add_member(
                    closure,
                    invoker,
                    Function::new(ty, Linkage::of(Placement::Static)),
                ),
            ),
        ])
    }

    fn without_parameters(&mut self, result: Term, qualifiers: Qualifiers) -> Term {
        let (traits, noexcept) =
            (FunctionTraits { qualifiers, ..FunctionTraits::default() }, self.terms.boolean(false));
        self.intern_function(&Prototype { traits, result, noexcept, parameters: Vec::new() })
    }

    /// Lookup never finds it, and its type is that of this one specialization.
    pub(super) fn add_member(&mut self, class: Term, name: Name, function: Function) -> Term {
        let parent = self.decl_of(class).unwrap_or(crate::declaration::DeclId::GLOBAL);
        let key = (class, name, function.ty);
        if let Some(&known) = self.implicit.get(&key) {
            return known;
        }
        let is_invoker = function.linkage.placement == Some(Placement::Static);
        let id = self.create(parent, name, DeclKind::Function(function), None, Origin::Source);
        self.decls[id].access = if is_invoker { Access::Private } else { Access::Public };
        self.decls[id].place.whole = self.decls[parent].place.whole.clone();
        let member = self.terms.intern(Kind::Entity(id), &[class]);
        self.implicit.insert(key, member);
        member
    }
}
