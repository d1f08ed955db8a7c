//! What is left of a body once `if constexpr` has discarded its branches.

use std::ops::Range;
use std::rc::Rc;

use manglescope_symbols::model::{Builtin, FunctionFlags, FunctionTraits};
use rustc_hash::FxHashSet;

use super::{Bindings, Prototype, Sema};
use crate::body::{Body, Branch, MemberInitializer, Statement};
use crate::declaration::{DeclId, Numbering};
use crate::failure::{Recover, Result};
use crate::target::Habit;
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub fn body_of(&mut self, function: Term) -> Result<Option<Rc<Body>>> {
        let (definition, _) = self.definition(function)?;
        Ok(self.decls[definition].function().and_then(|own| own.body.clone()))
    }

    /// Those of a constructor, with its template arguments in place.
    pub fn member_initializers(&mut self, constructor: Term) -> Result<Vec<MemberInitializer>> {
        let (_, bindings) = self.definition(constructor)?;
        let mut initializers = Vec::new();
        for own in self.body_of(constructor)?.iter().flat_map(|body| &body.initializers) {
            let pattern = self.pattern_of(own.member);
            let mut pair = self.terms.list(&[pattern.unwrap_or(own.member), own.initializer]);
            if pattern.is_some() {
                pair = self.terms.intern(Kind::Expansion, &[pair]);
            }
            for pair in self.substitute_all(&[pair], &bindings)? {
                if let [member, initializer] = *self.terms.parts(pair) {
                    initializers.push(MemberInitializer { member, initializer });
                }
            }
        }
        Ok(initializers)
    }

    /// The first `return` that no `if constexpr` discards, with its value if that is understood.
    pub fn first_return(
        &mut self,
        statements: &[Statement],
        bindings: &Bindings,
    ) -> Result<Option<Option<Term>>> {
        for statement in statements {
            let inner = match statement {
                Statement::Return(value) => return Ok(Some(*value)),
                Statement::Block(inner) => inner,
                Statement::If { constant: true, condition: None, .. } => return Ok(Some(None)),
                Statement::If { constant: true, condition: Some(condition), branches } => {
                    let condition = self.substitute(*condition, bindings)?;
                    std::slice::from_ref(&branches[usize::from(!self.is_true(condition)?)])
                }
                Statement::If { branches, .. } => &branches[..],
                Statement::Loop { body, .. } | Statement::Switch { body, .. } => {
                    std::slice::from_ref(&**body)
                }
                _ => continue,
            };
            if let Some(found) = self.nested(|sema| sema.first_return(inner, bindings))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The uses or the members that an `if constexpr` discards, or may for all that we know.
    pub fn discarded(
        &mut self,
        function: Term,
        indices: fn(&Branch) -> Range<usize>,
    ) -> Result<FxHashSet<usize>> {
        let mut discarded = FxHashSet::default();
        for branch in self.body_of(function)?.iter().flat_map(|body| &body.branches) {
            let holds = branch
                .condition
                .map(|own| self.substitute_within(own, function).and_then(|own| self.is_true(own)));
            if holds.transpose().if_understood()?.flatten() != Some(branch.kept_if) {
                discarded.extend(indices(branch));
            }
        }
        Ok(discarded)
    }

    /// Each instantiation counts its lambdas afresh, and in GCC its other locals too.
    pub fn numbering(&mut self, local: Term, id: DeclId) -> Result<Numbering> {
        let (decl, function) = (&self.decls[id], self.parent_of(local).unwrap_or(local));
        let (mut numbering, name, parent) = (decl.numbering, decl.name, &self.decls[decl.parent]);
        let is_counted = if decl.closure().is_some() {
            numbering.sibling > 0 && numbering.default_argument.is_none()
        } else {
            numbering.same > 0
                && name != Name::Unnamed
                && self.options.compiler.has(Habit::RecountsLocals)
        };
        if !is_counted || parent.function().is_none() || !self.terms.is_dependent(parent.this) {
            return Ok(numbering);
        }
        let earlier: Vec<_> = parent.members.iter().copied().take_while(|&own| own != id).collect();
        let discarded = self.discarded(function, |branch| branch.members.clone())?;
        let signature = self.closure_parameters(id, function)?;
        if signature.is_some() {
            (numbering.same, numbering.sibling) = (0, 0);
        }
        for (index, other) in earlier.into_iter().enumerate() {
            let decl = &self.decls[other];
            let is_kept = !discarded.contains(&index) && decl.numbering.default_argument.is_none();
            if signature.is_some() && is_kept && decl.closure().is_some() {
                numbering.sibling += 1;
                numbering.same += u32::from(self.closure_parameters(other, function)? == signature);
            } else if signature.is_none()
                && !is_kept
                && decl.name == name
                && decl.is_tag() == self.decls[id].is_tag()
                && decl.linkage().is_none_or(|own| own.placement.is_some())
            {
                numbering.same = numbering.same.saturating_sub(1);
            }
        }
        Ok(numbering)
    }

    fn closure_parameters(&mut self, closure: DeclId, function: Term) -> Result<Option<Term>> {
        let Some(call) = self.decls[closure].closure() else { return Ok(None) };
        let Some(ty) = self.decls[call].function().map(|call| call.ty) else { return Ok(None) };
        let ty = self.lambda_signature(ty);
        let ty = self.substitute_within(ty, function)?;
        let ty = self.canonical(ty);
        Ok(Some(self.with_lambda_head(ty, call)))
    }

    /// Adds the template parameters that a lambda declares, where they too set it apart.
    pub fn with_lambda_head(&mut self, signature: Term, call: DeclId) -> Term {
        let (compiler, mut parts) = (self.options.compiler, vec![signature]);
        let head = self.decls[call].template.as_deref();
        let mut heads: Vec<_> =
            head.filter(|_| compiler.has(Habit::DeclaresLambdaParameters)).into_iter().collect();
        let counts_constraints = compiler.has(Habit::CountsLambdasByConstraints);
        while let Some(head) = heads.pop() {
            for parameter in head.parameters.iter().filter(|parameter| !parameter.invented) {
                parts.push(parameter.term);
                parts.extend(parameter.constraint.filter(|_| counts_constraints));
                heads.extend(parameter.inner.as_deref());
            }
            parts.extend(head.requires.filter(|_| counts_constraints));
        }
        self.terms.list(&parts)
    }

    /// A function type with nothing but its parameters, by which lambdas are counted.
    pub fn lambda_signature(&mut self, ty: Term) -> Term {
        let Some(own) = self.prototype(ty) else { return ty };
        let traits = FunctionTraits {
            flags: own.traits.flags & FunctionFlags::VARIADIC,
            ..Default::default()
        };
        let (result, noexcept) = (self.terms.builtin(Builtin::Void), self.terms.boolean(false));
        self.intern_function(&Prototype { traits, result, noexcept, ..own })
    }
}
