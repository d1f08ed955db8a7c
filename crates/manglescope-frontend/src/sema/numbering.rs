//! How lambdas and other local entities are counted, in a pattern and in its instantiations.

use manglescope_symbols::model::{FunctionFlags, FunctionTraits, Placement};

use super::{Prototype, Sema};
use crate::declaration::{DeclId, Numbering};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Name, Term};

impl Sema<'_> {
    /// Whether a lambda in a variable's initializer is named after the variable.
    pub fn numbers_own_lambdas(&self, variable: DeclId) -> bool {
        let decl = &self.decls[variable];
        let has_own = |linkage: crate::declaration::Linkage| match linkage.placement {
            Some(Placement::Static) => {
                linkage.inline && self.options.compiler.has(Habit::NamesStaticMemberLambdas)
            }
            placement => linkage.inline || placement == Some(Placement::Instance),
        };
        let shared = decl.linkage().is_some_and(has_own);
        shared
            || self.options.compiler.has(Habit::NamesEveryInitializerLambda)
                && !self.options.target.is_msvc()
                && self.decls[decl.parent].class().is_none()
            || self.is_inline_context(decl.this)
    }

    /// The variable that a lambda in its initializer is named after.
    pub fn initialized_variable(&mut self, closure: Term) -> Option<Term> {
        let variable = self
            .declared(closure)?
            .numbering
            .initializes
            .filter(|&variable| self.numbers_own_lambdas(variable))?;
        let parent = self.parent_of(closure)?;
        Some(if self.decl_of(parent) == Some(variable) {
            parent
        } else {
            self.terms.entity(variable, parent)
        })
    }

    /// Each instantiation counts its lambdas afresh, and in GCC its other locals too.
    pub fn numbering(&mut self, local: Term, id: DeclId) -> Result<Numbering> {
        let decl = &self.decls[id];
        let function = self.parent_of(local).unwrap_or(local);
        let mut numbering = decl.numbering;
        let name = decl.name;
        let parent = &self.decls[decl.parent];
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
        let earlier: Vec<_> =
            parent.members.iter().copied().take_while(|&member| member != id).collect();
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
                && decl.linkage().is_none_or(|linkage| linkage.placement.is_some())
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
        let compiler = self.options.compiler;
        let mut parts = vec![signature];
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
        let Some(prototype) = self.prototype(ty) else { return ty };
        let traits = FunctionTraits {
            flags: prototype.traits.flags & FunctionFlags::VARIADIC,
            ..Default::default()
        };
        let result = self.terms.void();
        let noexcept = self.terms.boolean(false);
        self.intern_function(&Prototype { traits, result, noexcept, ..prototype })
    }
}
