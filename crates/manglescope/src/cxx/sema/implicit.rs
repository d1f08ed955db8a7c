//! Functions that a compiler declares by itself.

use super::{Prototype, Sema};
use crate::cxx::declaration::{DeclKind, Function, Linkage, Origin};
use crate::cxx::failure::{Recover, Result};
use crate::cxx::term::{Kind, Name, Term};
use crate::model::{Builtin, FunctionTraits, Operator, Placement, PointerKind, Qualifiers};

impl Sema<'_> {
    /// Those that have symbols wherever the class is used, each with what it is.
    pub fn implicit_members(&mut self, class: Term) -> Result<Vec<(&'static str, Term)>> {
        let (definition, bindings) = self.definition(class)?;
        let Some(own) = self.decls[definition].class().cloned() else { return Ok(Vec::new()) };
        if let Some(call) = own.closure {
            let converts = own.captureless && self.decls[call].template.is_none();
            let ty = if converts { self.call_type(class).if_understood()? } else { None };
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
                "implicit default constructor",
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
                "implicit destructor",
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
                        "inherited constructor",
                        self.add_member(class, Name::Constructor, function),
                    ));
                }
            }
        }
        Ok(members)
    }

    fn call_type(&mut self, closure: Term) -> Result<Term> {
        let call = self.member_named(closure, Name::Operator(Operator::Call))?;
        let call = self.only_overload(call)?;
        let ty = if self.options.target.is_msvc() {
            self.declared_type(call)?
        } else {
            self.deduced_type(call)?
        };
        Ok(self.terms.intern(Kind::Function(FunctionTraits::default()), &self.terms.parts(ty)))
    }

    fn conversion_to_pointer(
        &mut self,
        closure: Term,
        ty: Term,
    ) -> Result<Vec<(&'static str, Term)>> {
        let pointer = self.pointer(ty, PointerKind::Pointer)?;
        let conversion = Function::new(
            self.without_parameters(pointer, Qualifiers::CONST),
            Linkage::of(Placement::Instance),
        );
        let invoker =
            self.terms.name(if self.options.compiler.is_gcc() { "_FUN" } else { "__invoke" });
        Ok(vec![
            (
                "conversion to a function pointer",
                self.add_member(closure, Name::Conversion, conversion),
            ),
            (
                "function behind that pointer",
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
    fn add_member(&mut self, class: Term, name: Name, function: Function) -> Term {
        let parent = self.decl_of(class).unwrap_or(crate::cxx::declaration::DeclId::GLOBAL);
        let id = self.create(parent, name, DeclKind::Function(function), None, Origin::Source);
        self.terms.intern(Kind::Entity(id), &[class])
    }
}
