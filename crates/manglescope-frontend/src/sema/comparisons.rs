//! The comparison categories, and defaulted comparisons ([class.compare]).

use manglescope_symbols::model::{Builtin, Operator, Qualifiers};

use super::{Prototype, Sema};
use crate::declaration::{DeclId, DeclKind, Defaulted, Function};
use crate::failure::Result;
use crate::term::{Name, Term};

/// From the weakest to the strongest.
pub(crate) const ORDERINGS: [&str; 3] = ["partial_ordering", "weak_ordering", "strong_ordering"];

impl Sema<'_> {
    fn ordering(&mut self, strength: usize) -> Result<Term> {
        match self.standard_entity(ORDERINGS[strength])? {
            Some(class) => Ok(class),
            None => self.unsupported("the type of a built-in `<=>`"),
        }
    }

    /// The type of a built-in `<=>`, which only for floating operands `is_partial`.
    pub(super) fn built_in_ordering(&mut self, is_partial: bool) -> Result<Term> {
        self.ordering(if is_partial { 0 } else { ORDERINGS.len() - 1 })
    }

    /// The strength of a comparison category, such as `std::strong_ordering`.
    pub(super) fn ordering_strength(&mut self, ty: Term) -> Result<Option<usize>> {
        for (strength, name) in ORDERINGS.into_iter().enumerate() {
            if self.standard_entity(name)? == Some(ty) {
                return Ok(Some(strength));
            }
        }
        Ok(None)
    }

    /// The result of `auto operator<=>(…) = default`: the weakest of its parts' ([class.spaceship]).
    pub(super) fn defaulted_ordering(&mut self, function: Term) -> Result<Term> {
        let mut weakest = ORDERINGS.len() - 1;
        for comparison in self.defaulted_comparisons(function)? {
            let ty = self.value_type(comparison)?;
            match self.ordering_strength(ty)? {
                Some(strength) => weakest = weakest.min(strength),
                None => return self.unsupported("the result of this defaulted `<=>`"),
            }
        }
        self.ordering(weakest)
    }

    /// What a defaulted `==` or `<=>` does with each base and field.
    pub fn defaulted_comparisons(&mut self, function: Term) -> Result<Vec<Term>> {
        let Some(Name::Operator(operator @ (Operator::Equal | Operator::Spaceship))) =
            self.name_of(function)
        else {
            return Ok(Vec::new());
        };
        let ty = self.declared_type(function)?;
        let Some(&other) = self.parameters_of(ty).last() else { return Ok(Vec::new()) };
        let class = self.without_cvref(other);
        let mut comparisons = Vec::new();
        for (_, part) in self.parts_of_class(class)? {
            let part = self.qualify(self.innermost_element(part), Qualifiers::CONST);
            let part = self.lvalue(part)?;
            let operand = self.value_of_type(part);
            comparisons.push(self.terms.binary(operator, operand, operand));
        }
        Ok(comparisons)
    }

    /// Declares the `==` of a defaulted `<=>`, if the class has none ([class.compare.default]).
    pub(super) fn add_equality(&mut self, class: DeclId, ordering: DeclId) {
        let decl = self.decls[ordering].clone();
        let Some(function) = decl.function().filter(|function| {
            decl.name == Name::Operator(Operator::Spaceship)
                && function.defaulted == Defaulted::AtFirstDeclaration
        }) else {
            return;
        };
        let Some(prototype) = self.prototype(function.ty) else { return };
        let operand = prototype.parameters.last().map(|&ty| self.without_cvref(ty));
        let name = Name::Operator(Operator::Equal);
        if operand != Some(self.decls[class].this)
            || !self.declared_in(class, name).is_empty()
            || !self.declared_like(decl.parent, name, function.ty).is_empty()
        {
            return;
        }
        let result = self.terms.builtin(Builtin::Bool);
        let ty = self.intern_function(&Prototype { result, ..prototype });
        let equality = Function { ty, defaulted: Defaulted::Implicitly, ..function.clone() };
        let id = self.create(decl.parent, name, DeclKind::Function(equality), None, decl.origin);
        self.set_access(id, decl.access);
        self.set_place(id, decl.place);
        self.enter(id);
    }
}
