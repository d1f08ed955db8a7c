//! What a class is made of, once its template arguments are in place.

use std::rc::Rc;

use manglescope_symbols::model::{Convention, FunctionFlags, FunctionTraits, Placement};
use rustc_hash::FxHashSet;

use super::Sema;
use crate::declaration::{Base, DeclId, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Name, Term};

/// What holds of a class if it holds of the class itself or of any base.
#[derive(Clone, Copy, Default)]
pub(super) struct Heritage {
    virtual_function: bool,
    virtual_destructor: bool,
    virtual_base: bool,
    conversion: bool,
    /// It comes from the library, or was never declared.
    unknown_members: bool,
}

impl Heritage {
    fn inherit(&mut self, base: Self) {
        self.virtual_function |= base.virtual_function;
        self.virtual_destructor |= base.virtual_destructor;
        self.virtual_base |= base.virtual_base;

        self.conversion |= base.conversion;
        self.unknown_members |= base.unknown_members;
    }
}

impl Sema<'_> {
    pub fn is_complete(&mut self, class: Term) -> Result<bool> {
        let definition = self.defining_decl(class)?;
        Ok(self.decls[definition].is_defined_class())
    }

    /// Whether nothing that is declared later can change a class.
    fn is_settled(&mut self, class: Term) -> Result<bool> {
        Ok(!self.terms.is_dependent(class) && self.is_complete(class)?)
    }

    pub fn bases(&mut self, class: Term) -> Result<Vec<Base>> {
        if let Some(known) = self.cache.bases.get(&class) {
            return Ok(known.to_vec());
        }
        let (definition, bindings) = self.definition(class)?;
        let written = self.decls[definition].class().map(|class| class.bases.clone());
        let mut bases = Vec::new();
        for base in written.unwrap_or_default() {
            for ty in self.substitute_all(&[base.ty], &bindings)? {
                bases.push(Base { ty: self.unqualified(ty), ..base });
            }
        }
        if self.is_settled(class)? {
            self.cache.bases.insert(class, Rc::from(&bases[..]));
        }
        Ok(bases)
    }

    /// A class, then all that it derives from, the nearest first.
    pub fn ancestors(&mut self, class: Term) -> Result<Vec<Term>> {
        // This refuses a class that derives from itself without end.
        self.heritage(class)?;
        let mut all = vec![self.unqualified(class)];
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(&class) = all.get(next) {
            self.spend(1)?;
            all.extend(self.bases(class)?.iter().map(|base| base.ty).filter(|&ty| seen.insert(ty)));
            next += 1;
        }
        Ok(all)
    }

    pub fn is_derived(&mut self, derived: Term, base: Term) -> Result<bool> {
        let may_be = derived != base && self.is_class(derived) && self.is_class(base);
        Ok(may_be && self.ancestors(derived)?[1..].contains(&base))
    }

    fn heritage(&mut self, class: Term) -> Result<Heritage> {
        let class = self.unqualified(class);
        if let Some(&known) = self.cache.heritages.get(&class) {
            return Ok(known);
        }
        if !self.is_class(class) {
            return Ok(Heritage::default());
        }
        let definition = self.defining_decl(class)?;
        let bases = self.bases(class)?;
        let origin = self.decls[definition].origin;
        let is_virtual = |&id: &DeclId| self.is_declared_virtual(id);
        let mut heritage = Heritage {
            virtual_function: self.decls[definition].members.iter().any(is_virtual),
            virtual_destructor: self
                .declared_in(definition, Name::Destructor)
                .iter()
                .any(is_virtual),
            virtual_base: bases.iter().any(|base| base.is_virtual),

            conversion: !self.declared_in(definition, Name::Conversion).is_empty(),
            unknown_members: origin != Origin::Source,
        };
        for base in bases {
            if !self.terms.is_dependent(base.ty) {
                heritage.inherit(self.nested(|sema| sema.heritage(base.ty))?);
            }
        }
        if origin == Origin::Library {
            heritage.unknown_members = !self.is_trait(class);
        }
        if self.is_settled(class)? {
            self.cache.heritages.insert(class, heritage);
        }
        Ok(heritage)
    }

    fn is_declared_virtual(&self, id: DeclId) -> bool {
        self.decls[id]
            .linkage()
            .is_some_and(|linkage| linkage.placement == Some(Placement::Virtual))
    }

    /// The library leaves out most members, but never the `type` or `value` of a trait.
    fn is_trait(&mut self, class: Term) -> bool {
        let members = ["type", "value"].map(|member| self.terms.name(member));
        self.decl_of(class).is_some_and(|primary| {
            let mut family = self.decls[primary].specializations.iter().chain([&primary]);
            family.any(|&id| members.iter().any(|&name| !self.declared_in(id, name).is_empty()))
        })
    }

    /// Whether a class may have members that we do not know of.
    pub fn has_unknown_members(&mut self, ty: Term) -> Result<bool> {
        Ok(self.heritage(ty)?.unknown_members)
    }

    pub fn is_polymorphic(&mut self, class: Term) -> Result<bool> {
        Ok(self.heritage(class)?.virtual_function)
    }

    /// Whether a class needs a virtual table.
    pub fn is_dynamic(&mut self, class: Term) -> Result<bool> {
        self.heritage(class).map(|heritage| heritage.virtual_function || heritage.virtual_base)
    }

    pub fn has_virtual_destructor(&mut self, class: Term) -> Result<bool> {
        Ok(self.heritage(class)?.virtual_destructor)
    }

    pub fn has_virtual_base(&mut self, class: Term) -> Result<bool> {
        Ok(self.heritage(class)?.virtual_base)
    }

    /// Each non-static data member, with its type.
    pub fn fields(&mut self, class: Term) -> Result<Vec<(DeclId, Term)>> {
        let (definition, bindings) = self.definition(class)?;
        if self.decls[definition].closure().is_some() {
            return Ok(self.copies(class)?.into_iter().map(|copy| (copy.field, copy.ty)).collect());
        }
        let mut fields = Vec::new();
        for id in self.decls[definition].members.clone() {
            let field = self.decls[id].variable().filter(|variable| variable.linkage.has_this());
            if let Some(ty) = field.and_then(|field| field.ty) {
                fields.push((id, self.substitute(ty, &bindings)?));
            }
        }
        Ok(fields)
    }

    /// Each base and then each field, with its type.
    pub fn parts_of_class(&mut self, class: Term) -> Result<Vec<(Term, Term)>> {
        let mut parts: Vec<_> = self.bases(class)?.iter().map(|base| (base.ty, base.ty)).collect();
        for (id, ty) in self.fields(class)? {
            parts.push((self.denoted(id, class)?, ty));
        }
        Ok(parts)
    }

    /// Those that the class itself declares under a name.
    pub fn declared_members(&mut self, class: Term, name: Name) -> Result<Vec<Term>> {
        let class = self.unqualified(class);
        let definition = self.defining_decl(class)?;
        let mut ids = self.declared_in(definition, name).to_vec();
        ids.retain(|&id| !self.decls[id].is_friend());
        let mut members = Vec::new();
        for id in ids {
            let member = self.denoted(id, class)?;
            match self.terms.form(member) {
                Form::Overloads { functions, .. } if !self.terms.is_dependent(member) => {
                    members.extend(functions.iter())
                }
                _ => members.push(member),
            }
        }
        Ok(members)
    }

    /// Those of the class and its bases. One hides another only if they convert to one type.
    pub(super) fn conversion_functions(&mut self, class: Term) -> Result<Vec<Term>> {
        let class = self.unqualified(class);
        let mut functions = self.closure_conversions(class)?;
        if !self.heritage(class)?.conversion {
            return Ok(functions);
        }
        let mut hidden = Vec::new();
        for ancestor in self.ancestors(class)? {
            let nearer = hidden.len();
            for function in self.declared_members(ancestor, Name::Conversion)? {
                let result = self.declared_type(function).map(|ty| self.result_of(ty))?;
                if !hidden[..nearer].contains(&result) {
                    functions.push(function);
                    hidden.push(result);
                }
            }
        }
        Ok(functions)
    }

    /// Those that the class itself declares, whether with `virtual` or by overriding.
    pub fn own_virtual_functions(&mut self, class: Term) -> Result<Vec<Term>> {
        let definition = self.defining_decl(class)?;
        let mut functions = Vec::new();
        for id in self.decls[definition].members.clone() {
            if self.decls[id].function().is_some() {
                let function = self.denoted(id, class)?;
                if self.placement(function)? == Some(Placement::Virtual) {
                    functions.push(function);
                }
            }
        }
        Ok(functions)
    }

    /// Those declared `virtual` in the class or in a base.
    pub fn virtual_functions(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut functions = Vec::new();
        for ancestor in self.ancestors(class)? {
            let definition = self.defining_decl(ancestor)?;
            for id in self.decls[definition].members.clone() {
                if self.is_declared_virtual(id) {
                    functions.push(self.denoted(id, ancestor)?);
                }
            }
        }
        Ok(functions)
    }

    /// A member function is also virtual when it overrides one.
    pub fn placement(&mut self, entity: Term) -> Result<Option<Placement>> {
        let Some(decl) = self.declared(entity) else { return Ok(None) };
        let name = decl.name;
        let placement = decl.linkage().and_then(|linkage| linkage.placement);
        let may_override = placement == Some(Placement::Instance)
            && decl.function().is_some()
            && decl.template.is_none()
            && name != Name::Constructor;
        let Some(class) = self.parent_of(entity).filter(|_| may_override) else {
            return Ok(placement);
        };
        let overrides = match self.cache.overriders.get(&entity) {
            Some(&known) => known,
            None if name == Name::Destructor => self.has_virtual_destructor(class)?,
            None => self.overrides(entity, name, class)?,
        };
        self.cache.overriders.insert(entity, overrides);
        Ok(if overrides { Some(Placement::Virtual) } else { placement })
    }

    fn overrides(&mut self, function: Term, name: Name, class: Term) -> Result<bool> {
        let mut pending = self.bases(class)?;
        let mut seen = FxHashSet::default();
        while let Some(base) = pending.pop() {
            self.spend(1)?;
            if !seen.insert(base.ty) || !self.is_polymorphic(base.ty)? {
                continue;
            }
            for inherited in self.declared_members(base.ty, name)? {
                if self.function_of(inherited).is_none() || self.is_template_name(inherited) {
                    continue;
                }
                let (ty, other) = (self.declared_type(function)?, self.declared_type(inherited)?);
                let is_alike = self.same_parameters(ty, other)
                    && (name != Name::Conversion || self.result_of(ty) == self.result_of(other));
                if is_alike
                    && self.nested(|sema| sema.placement(inherited))? == Some(Placement::Virtual)
                {
                    return Ok(true);
                }
            }
            pending.extend(self.bases(base.ty)?);
        }
        Ok(false)
    }

    /// Whether two function types differ at most in their results.
    pub fn same_parameters(&mut self, first: Term, second: Term) -> bool {
        let (first, second) = (self.signature(first), self.signature(second));
        self.terms.kind(first) == self.terms.kind(second)
            && self.parameters_of(first) == self.parameters_of(second)
    }

    pub fn convention(&self, traits: FunctionTraits, member: bool) -> Convention {
        let is_variadic = traits.flags.contains(FunctionFlags::VARIADIC);
        self.options.target.convention(traits.convention, member, is_variadic)
    }
}
