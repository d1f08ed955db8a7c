//! What a class is made of, once its template arguments are in place.

use manglescope_symbols::model::{ClassKey, Convention, FunctionFlags, FunctionTraits, Placement};

use super::Sema;
use crate::declaration::{Base, DeclId, Origin};
use crate::failure::Result;
use crate::term::{Name, Term};

impl Sema<'_> {
    pub fn bases(&mut self, class: Term) -> Result<Vec<Base>> {
        let (definition, bindings) = self.definition(class)?;
        let mut bases = Vec::new();
        for base in self.decls[definition].class().map(|own| own.bases.clone()).unwrap_or_default()
        {
            for ty in self.substitute_all(&[base.ty], &bindings)? {
                bases.push(Base { ty: self.unqualified(ty), ..base });
            }
        }
        Ok(bases)
    }

    /// A class, then all that it derives from.
    pub fn ancestors(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut all = vec![self.unqualified(class)];
        let mut next = 0;
        while let Some(&class) = all.get(next) {
            for base in self.nested(|sema| sema.bases(class))? {
                if !all.contains(&base.ty) {
                    all.push(base.ty);
                }
            }
            next += 1;
            if next > manglescope_symbols::limits::NESTING {
                return self.unsupported("a class with so many bases");
            }
        }
        Ok(all)
    }

    /// Each non-static data member, with its type.
    pub fn fields(&mut self, class: Term) -> Result<Vec<(DeclId, Term)>> {
        let (definition, bindings) = self.definition(class)?;
        let mut fields = Vec::new();
        for id in self.decls[definition].members.clone() {
            if let Some(ty) = self.decls[id]
                .variable()
                .filter(|own| own.linkage.has_this())
                .and_then(|own| own.ty)
            {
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

    pub(super) fn constructors(&mut self, class: Term) -> Result<Vec<Term>> {
        let class = self.unqualified(class);
        let (definition, _) = self.definition(class)?;
        self.declared_in(definition, Name::Constructor)
            .to_vec()
            .into_iter()
            .map(|id| self.denoted(id, class))
            .collect()
    }

    /// A struct with no bases, constructors or virtual functions.
    pub fn is_plain_aggregate(&mut self, class: Term) -> Result<bool> {
        let (definition, _) = self.definition(class)?;
        let decl = &self.decls[definition];
        let plain = decl
            .class()
            .is_some_and(|own| own.defined && own.bases.is_empty() && own.key != ClassKey::Union);
        Ok(plain
            && decl.origin == Origin::Source
            && self.constructors(class)?.is_empty()
            && self.virtual_functions(class)?.is_empty())
    }

    /// Those declared `virtual` in the class or in a base.
    pub fn virtual_functions(&mut self, class: Term) -> Result<Vec<Term>> {
        let mut functions = Vec::new();
        for ancestor in self.ancestors(class)? {
            let (definition, _) = self.definition(ancestor)?;
            for id in self.decls[definition].members.clone() {
                if self.decls[id]
                    .linkage()
                    .is_some_and(|linkage| linkage.placement == Some(Placement::Virtual))
                {
                    functions.push(self.denoted(id, ancestor)?);
                }
            }
        }
        Ok(functions)
    }

    pub fn has_virtual_base(&mut self, class: Term) -> Result<bool> {
        self.ancestors(class)?.into_iter().try_fold(false, |found, ancestor| {
            Ok(found || self.bases(ancestor)?.iter().any(|base| base.is_virtual))
        })
    }

    /// Whether some class on the way up has more than one base.
    pub fn has_several_bases(&mut self, class: Term) -> Result<bool> {
        self.ancestors(class)?
            .into_iter()
            .try_fold(false, |found, ancestor| Ok(found || self.bases(ancestor)?.len() > 1))
    }

    /// A member function is also virtual when it overrides one.
    pub fn placement(&mut self, entity: Term) -> Result<Option<Placement>> {
        let Some(decl) = self.declared(entity) else { return Ok(None) };
        let (name, placement) = (decl.name, decl.linkage().and_then(|linkage| linkage.placement));
        let overridable = placement == Some(Placement::Instance)
            && decl.function().is_some()
            && decl.template.is_none()
            && name != Name::Constructor;
        let Some(class) = self.parent_of(entity).filter(|_| overridable) else {
            return Ok(placement);
        };
        for base in self.bases(class)? {
            for inherited in self.virtual_functions(base.ty)? {
                if self.declared(inherited).is_some_and(|decl| decl.name == name) {
                    let types = [self.declared_type(entity)?, self.declared_type(inherited)?];
                    if self.same_parameters(types[0], types[1]) {
                        return Ok(Some(Placement::Virtual));
                    }
                }
            }
        }
        Ok(placement)
    }

    /// Whether two function types differ at most in their results.
    pub fn same_parameters(&mut self, first: Term, second: Term) -> bool {
        let [first, second] = [first, second].map(|ty| self.signature(ty));
        self.terms.kind(first) == self.terms.kind(second)
            && self.terms.part(first, 2) == self.terms.part(second, 2)
    }

    pub fn convention(&self, traits: FunctionTraits, member: bool) -> Convention {
        self.options.target.convention(
            traits.convention,
            member,
            traits.flags.contains(FunctionFlags::VARIADIC),
        )
    }
}
