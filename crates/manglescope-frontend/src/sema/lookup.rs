//! Finding a name in a namespace or a class.

use manglescope_symbols::model::Access;

use super::Sema;
use crate::declaration::{DeclId, DeclKind, Origin};
use crate::failure::Result;
use crate::term::{Kind, Name, Term};

/// Which declarations a lookup can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Anything,
    /// Before `::` and after `struct`, functions and variables hide nothing.
    TypeOrScope,
}

/// Access matters only where it can make a concept or a trait false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    Anywhere,
    Outside,
}

impl Sema<'_> {
    pub(super) fn seen_from<T>(
        &mut self,
        viewpoint: Viewpoint,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.viewpoint, viewpoint);
        let result = self.nested(work);
        self.viewpoint = outer;
        result
    }

    pub(super) fn is_hidden(&self, member: Term) -> bool {
        self.viewpoint == Viewpoint::Outside
            && self.declared(member).is_some_and(|decl| {
                decl.origin == Origin::Source
                    && decl.access != Access::Public
                    && self.decls[decl.parent].class().is_some()
            })
    }

    /// Makes a declaration a member of its parent.
    pub fn enter(&mut self, id: DeclId) {
        let parent = self.decls[id].parent;
        self.decls[parent].members.push(id);
        if let Name::Operator(operator) = self.decls[id].name {
            self.operators.insert(operator);
        }
        self.overloads.extend(
            self.decls[id].function().map(|own| (parent, self.decls[id].name, own.overload)),
        );
        let named = self.names.entry((parent, self.decls[id].name)).or_default();
        // The source may declare for itself what the library has, or what was guessed at.
        if self.decls[id].origin == Origin::Source && self.decls[id].function().is_none() {
            named.retain(|&other| self.decls[other].origin == Origin::Source);
        }
        named.push(id);
    }

    pub fn declared_in(&self, scope: DeclId, name: Name) -> &[DeclId] {
        self.names.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    /// Whether no function of a scope can be the one with these parameters.
    pub fn is_new_overload(&self, scope: DeclId, name: Name, overload: Option<Term>) -> bool {
        overload.is_some()
            && [overload, None].iter().all(|&own| !self.overloads.contains(&(scope, name, own)))
    }

    /// Those of a scope and of the inline namespaces in it.
    pub fn declared_within(&self, scope: DeclId, name: Name) -> Vec<DeclId> {
        let mut found = self.declared_in(scope, name).to_vec();
        for &child in self.decls[scope].namespace().map_or(&[][..], |own| &own.inline_children) {
            found.extend(self.declared_within(child, name));
        }
        found
    }

    /// The namespaces that using-directives in `from` bring in, directly or not.
    pub fn nominated(&self, from: &[DeclId]) -> Vec<DeclId> {
        let mut all = from.to_vec();
        let mut seen: rustc_hash::FxHashSet<_> = from.iter().copied().collect();
        let mut next = 0;
        while let Some(namespace) = all.get(next).and_then(|&id| self.decls[id].namespace()) {
            let reached = namespace.directives.iter().chain(&namespace.inline_children);
            all.extend(reached.filter(|&&id| seen.insert(id)));
            next += 1;
        }
        all
    }

    /// Qualified lookup.
    pub fn lookup(&mut self, scope: Term, name: Name, wanted: Wanted) -> Result<Vec<Term>> {
        let scope = self.unqualified(scope);
        let Some(id) = self.decl_of(scope) else { return Ok(Vec::new()) };
        if self.decls[id].namespace().is_none() {
            // This takes the call stack of two steps.
            return self
                .nested(|sema| sema.nested(|sema| sema.lookup_in_class(scope, name, wanted)));
        }
        let mut found = self.lookup_in_namespace(id, name, wanted)?;
        if found.is_empty() {
            for nominated in self.nominated(&[id]) {
                found.extend(self.lookup_in_namespace(nominated, name, wanted)?);
            }
        }
        Ok(found)
    }

    pub fn lookup_in_namespace(
        &mut self,
        namespace: DeclId,
        name: Name,
        wanted: Wanted,
    ) -> Result<Vec<Term>> {
        let (mut found, mut declared) = (Vec::new(), self.declared_within(namespace, name));
        // The source's own `std::__1::vector` hides the library's, which is in another inline namespace.
        let in_source = |&id: &DeclId| self.decls[id].origin == Origin::Source;
        if declared.first().is_some_and(|first| !in_source(first))
            && declared.iter().any(|id| in_source(id) && self.decls[*id].is_tag())
        {
            declared.retain(in_source);
        }
        for id in declared {
            found.push(self.denoted(id, self.decls[self.decls[id].parent].this)?);
        }
        Ok(self.visible(found, wanted))
    }

    fn lookup_in_class(&mut self, class: Term, name: Name, wanted: Wanted) -> Result<Vec<Term>> {
        let (definition, _) = self.definition(class)?;
        let mut found = Vec::new();
        for id in self.declared_in(definition, name).to_vec() {
            if !self.decls[id].is_friend() {
                found.push(self.denoted(id, class)?);
            }
        }
        let found = self.visible(found, wanted);
        let decl = &self.decls[definition];
        if !found.is_empty() || decl.class().is_none() {
            return Ok(found);
        }
        // An assumed class may be a namespace, which does not hold its own name.
        if decl.name == name && decl.origin != Origin::Assumed {
            return Ok(vec![class]);
        }
        for base in self.bases(class)? {
            if !self.terms.is_dependent(base.ty) {
                let found = self.lookup(base.ty, name, wanted)?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        Ok(Vec::new())
    }

    /// What a declaration stands for as a member of `scope`.
    pub fn denoted(&mut self, id: DeclId, scope: Term) -> Result<Term> {
        let own = self.decls[id].this;
        match self.decls[id].kind {
            DeclKind::Alias(target) if self.decls[id].template.is_none() => {
                self.substitute_within(target, scope)
            }
            _ if self.terms.part(own, 0) == Some(scope)
                && self.terms.part(own, 1).is_none()
                && self.decl_of(own) == Some(id) =>
            {
                Ok(own)
            }
            _ => Ok(self.terms.intern(Kind::Entity(id), &[scope])),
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
        let (owner, member) = (self.describe(scope), self.describe_name(name));
        if self.is_opaque(scope)? {
            return self.unsupported(format!("`{owner}::{member}`, which is not declared here,"));
        }
        self.ill_formed(format!("`{owner}` has no member `{member}`"))
    }

    /// Whether a class may have members that we do not know of. The library leaves most out, but
    /// never the `type` or `value` of a trait.
    pub fn is_opaque(&mut self, ty: Term) -> Result<bool> {
        let ty = self.unqualified(ty);
        if !self.is_class(ty) {
            return Ok(false);
        }
        let (definition, _) = self.definition(ty)?;
        let decl = &self.decls[definition];
        Ok(match decl.origin {
            Origin::Assumed => true,
            Origin::Library => !self.is_trait(ty),
            Origin::Source => {
                for base in self.bases(ty)? {
                    if self.nested(|sema| sema.is_opaque(base.ty))? {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }

    fn is_trait(&mut self, class: Term) -> bool {
        let members = ["type", "value"].map(|member| self.terms.name(member));
        self.decl_of(class).is_some_and(|primary| {
            let mut family = self.decls[primary].specializations.iter().chain([&primary]);
            family.any(|&id| members.iter().any(|&name| !self.declared_in(id, name).is_empty()))
        })
    }

    /// One term for the result of a lookup.
    pub fn meaning(&mut self, name: Name, found: &[Term]) -> Option<Term> {
        let first = *found.first()?;
        let overloaded = self.declared(first).is_some_and(|decl| decl.function().is_some());
        Some(if overloaded { self.terms.intern(Kind::Overloads(name), found) } else { first })
    }
}
