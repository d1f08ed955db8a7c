//! Finding a name in a namespace or a class.

use manglescope_symbols::model::Operator;
use rustc_hash::FxHashSet;

use super::Sema;
use super::work::Activity;
use crate::declaration::{DeclId, DeclKind, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Kind, Name, Term};

/// Which declarations a lookup can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Anything,
    /// Before `::` and after `struct`, functions and variables hide nothing.
    TypeOrScope,
}

impl Sema<'_> {
    pub fn declared_in(&self, scope: DeclId, name: Name) -> &[DeclId] {
        self.names.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    /// The functions of a scope that have the parameters of `ty`.
    pub fn declared_like(&mut self, scope: DeclId, name: Name, ty: Term) -> Vec<DeclId> {
        let parameters = self.overload_key(ty);
        self.overloads.get(&(scope, name, parameters)).cloned().unwrap_or_default()
    }

    /// A scope and the inline namespaces in it.
    pub fn with_inline_namespaces(&self, scope: DeclId) -> Vec<DeclId> {
        let mut all = vec![scope];
        for &child in self.decls[scope].inline_namespaces() {
            all.extend(self.with_inline_namespaces(child));
        }
        all
    }

    /// Those of a scope and of the inline namespaces in it.
    pub fn declared_within(&self, scope: DeclId, name: Name) -> Vec<DeclId> {
        let mut declared = self.declared_in(scope, name).to_vec();
        for &inline in self.decls[scope].inline_namespaces() {
            declared.extend(self.declared_within(inline, name));
        }
        declared
    }

    /// Qualified lookup.
    pub fn lookup(&mut self, scope: Term, name: Name, wanted: Wanted) -> Result<Vec<Term>> {
        let scope = self.unqualified(scope);
        let Some(id) = self.decl_of(scope) else { return Ok(Vec::new()) };
        if self.decls[id].namespace().is_none() {
            return self.doing(Activity::Lookup, |sema| sema.lookup_in_class(scope, name, wanted));
        }
        let found = self.lookup_in_namespaces(id, &[], name, wanted)?;
        if !found.is_empty() {
            return Ok(found);
        }
        self.lookup_in_namespaces(id, &self.nominated_homes(&[id], name), name, wanted)
    }

    /// In a namespace, and in others whose names appear there.
    pub fn lookup_in_namespaces(
        &mut self,
        namespace: DeclId,
        others: &[DeclId],
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let mut declared = self.declared_within(namespace, name);
        for &other in others {
            declared.extend(self.declared_in(other, name));
        }
        self.spend_on(Activity::Lookup, declared.len() / 8)?;
        // The source's own `std::__1::vector` hides the library's, which is in another inline namespace.
        let in_source = |&id: &DeclId| self.decls[id].origin == Origin::Source;
        if declared.iter().any(|id| in_source(id) && self.decls[*id].is_tag()) {
            declared.retain(in_source);
        }
        let mut found = Vec::new();
        for id in declared {
            found.push(self.denoted(id, self.decls.parent(id).this)?);
        }
        if !others.is_empty() {
            let mut seen = FxHashSet::default();
            found.retain(|&term| seen.insert(term));
        }
        Ok(self.visible(found, wanted))
    }

    /// The bases are searched in order, each with its own bases before the next. A member of a virtual
    /// base is hidden by one of any class that derives from it ([class.member.lookup]).
    fn lookup_in_class(&mut self, class: Term, name: Name, wanted: Wanted) -> Result<Vec<Term>> {
        let mut pending = vec![class];
        let mut seen = FxHashSet::default();
        let mut nearest: Option<(Term, Vec<Term>)> = None;
        while let Some(next) = pending.pop() {
            let found = self.nested(|sema| sema.lookup_in_own_members(next, name, wanted))?;
            if found.is_empty() && self.member_names.contains(&name) {
                // This refuses a class that derives from itself without end.
                self.has_unknown_members(next)?;
                let bases = self.nested(|sema| sema.bases(next))?.into_iter().rev();
                let bases =
                    bases.map(|base| base.ty).filter(|&base| !self.terms.is_dependent(base));
                pending.extend(bases.filter(|&base| seen.insert(base)));
            } else if next == class || !self.has_virtual_base(class)? {
                return Ok(found);
            } else if nearest
                .as_ref()
                .map_or(Ok(true), |(owner, _)| self.is_derived(next, *owner))?
            {
                nearest = Some((next, found));
            }
        }
        Ok(nearest.map(|(_, found)| found).unwrap_or_default())
    }

    fn lookup_in_own_members(
        &mut self,
        class: Term,
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        if matches!(name, Name::Operator(Operator::Assign) | Name::Destructor) {
            return self.members_named(class, name);
        }
        let found = self.declared_members(class, name)?;
        let found = self.visible(found, wanted);
        let definition = self.defining_decl(class)?;
        let decl = &self.decls[definition];
        // An assumed class may be a namespace, which does not hold its own name.
        let is_injected =
            decl.class().is_some() && decl.name == name && decl.origin != Origin::Assumed;
        Ok(if found.is_empty() && is_injected { vec![class] } else { found })
    }

    /// What a declaration stands for as a member of `scope`.
    pub fn denoted(&mut self, id: DeclId, scope: Term) -> Result<Term> {
        let this = self.decls[id].this;
        match self.decls[id].kind {
            DeclKind::Alias(target) if self.decls[id].template.is_none() => {
                self.substitute_within(target, scope)
            }
            _ if self.parent_of(this) == Some(scope)
                && self.argument_list(this).is_none()
                && self.decl_of(this) == Some(id) =>
            {
                Ok(this)
            }
            _ => Ok(self.terms.entity(id, scope)),
        }
    }

    /// A function or variable hides a class of its name.
    pub fn visible(&self, mut found: Vec<Term>, wanted: Wanted) -> Vec<Term> {
        let values = wanted == Wanted::Anything && found.iter().any(|&one| self.is_expression(one));
        found.retain(|&one| self.is_expression(one) == values);
        found
    }

    /// `scope::name` once the scope is known.
    pub(super) fn member_named(&mut self, scope: Term, name: Name) -> Result<Term> {
        let found = self.lookup(scope, name, Wanted::Anything)?;
        if let Some(meaning) = self.meaning(name, &found) {
            return Ok(meaning);
        }
        let owner = self.describe(scope);
        let member = self.describe_name(name);
        if self.has_unknown_members(scope)? {
            return self.unsupported(format!("`{owner}::{member}`, which is not declared here,"));
        }
        self.ill_formed(format!("`{owner}` has no member `{member}`"))
    }

    /// One term for the result of a lookup. A using-declaration may have brought whole sets.
    pub fn meaning(&mut self, name: Name, found: &[Term]) -> Option<Term> {
        let first = *found.first()?;
        if self.function_of(first).is_none()
            && !matches!(self.terms.kind(first), Kind::Overloads(_))
        {
            return Some(first);
        }
        let mut all = Vec::new();
        for &one in found {
            match self.terms.form(one) {
                Form::Overloads { functions } => all.extend(functions.iter()),
                _ => all.push(one),
            }
        }
        Some(self.terms.intern(Kind::Overloads(name), &all))
    }

    /// `std::name`, if the source or the part of the library that was read declares it.
    pub fn standard_entity(&mut self, name: &str) -> Result<Option<Term>> {
        let names: [Name; 2] = ["std", name].map(|name| self.terms.name(name));
        let mut scope = self.global();
        for name in names {
            let Some(&inner) = self.lookup(scope, name, Wanted::TypeOrScope)?.first() else {
                return Ok(None);
            };
            scope = inner;
        }
        Ok(Some(scope))
    }
}
