//! Which kind of type a type is, and the types inside it.

use manglescope_symbols::model::{Builtin, ClassKey, FunctionFlags, PointerKind, Qualifiers};

use super::{Prototype, Sema};
use crate::declaration::DeclKind;
use crate::form::Form;
use crate::term::{AddressSpace, Kind, Term};

impl Sema<'_> {
    /// A type without its own qualifiers. Those of an array's elements stay.
    fn bare(&self, ty: Term) -> Term {
        if let Form::Qualified { ty, .. } = self.terms.form(ty) { ty } else { ty }
    }

    pub fn builtin_of(&self, ty: Term) -> Option<Builtin> {
        if let Kind::Builtin(builtin) = self.terms.kind(self.bare(ty)) {
            Some(builtin)
        } else {
            None
        }
    }

    pub fn is_void(&self, ty: Term) -> bool {
        self.builtin_of(ty) == Some(Builtin::Void)
    }

    pub fn is_function(&self, ty: Term) -> bool {
        matches!(self.terms.kind(ty), Kind::Function(_))
    }

    pub fn is_array(&self, ty: Term) -> bool {
        matches!(self.terms.kind(ty), Kind::Array)
    }

    pub fn is_member_pointer(&self, ty: Term) -> bool {
        matches!(self.terms.kind(ty), Kind::MemberPointer)
    }

    pub fn is_class(&self, ty: Term) -> bool {
        self.declared(self.bare(ty)).is_some_and(|decl| decl.class().is_some())
    }

    pub fn is_enum(&self, ty: Term) -> bool {
        self.declared(self.bare(ty)).is_some_and(|decl| matches!(decl.kind, DeclKind::Enum { .. }))
    }

    pub fn reference_kind(&self, ty: Term) -> Option<PointerKind> {
        match self.terms.kind(self.bare(ty)) {
            Kind::Pointer(kind, _) if kind != PointerKind::Pointer => Some(kind),
            _ => None,
        }
    }

    pub fn is_reference(&self, ty: Term) -> bool {
        self.reference_kind(ty).is_some()
    }

    pub fn referent(&self, ty: Term) -> Term {
        match self.terms.form(self.bare(ty)) {
            Form::Pointer { pointee, kind, .. } if kind != PointerKind::Pointer => pointee,
            _ => ty,
        }
    }

    pub fn pointee(&self, ty: Term) -> Option<Term> {
        match self.terms.form(self.bare(ty)) {
            Form::Pointer { pointee, kind: PointerKind::Pointer, .. } => Some(pointee),
            _ => None,
        }
    }

    /// Takes the qualifiers off a type, or off the element of an array.
    pub fn split(&mut self, ty: Term) -> (Term, Qualifiers, Option<AddressSpace>) {
        match self.terms.form(ty) {
            Form::Qualified { ty, qualifiers, space } => (ty, qualifiers, space),
            Form::Array { element, length } => {
                let (element, qualifiers, space) = self.split(element);
                (self.terms.array(element, length), qualifiers, space)
            }
            _ => (ty, Qualifiers::empty(), None),
        }
    }

    pub fn unqualified(&mut self, ty: Term) -> Term {
        self.split(ty).0
    }

    pub fn qualifiers(&mut self, ty: Term) -> Qualifiers {
        self.split(ty).1
    }

    pub fn is_non_volatile_const(&mut self, ty: Term) -> bool {
        self.qualifiers(ty) & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST
    }

    pub fn address_space(&mut self, ty: Term) -> Option<AddressSpace> {
        let (_, _, space) = self.split(ty);
        space
    }

    /// As `std::remove_cvref_t`.
    pub fn without_cvref(&mut self, ty: Term) -> Term {
        self.unqualified(self.referent(ty))
    }

    pub fn find_auto(&self, ty: Term) -> Option<Term> {
        match self.terms.form(ty) {
            Form::Auto { .. } => Some(ty),
            Form::Qualified { ty: inner, .. }
            | Form::Pointer { pointee: inner, .. }
            | Form::Array { element: inner, .. }
            | Form::Function { result: inner, .. }
            | Form::MemberPointer { member: inner, .. } => self.find_auto(inner),
            _ => None,
        }
    }

    pub(super) fn is_placeholder(&self, ty: Term) -> bool {
        matches!(self.terms.kind(ty), Kind::Auto { .. } | Kind::Deduced)
    }

    pub fn is_variable_length(&self, length: Term) -> bool {
        matches!(self.terms.kind(length), Kind::VariableLength(_))
    }

    pub fn prototype(&self, ty: Term) -> Option<Prototype> {
        let Form::Function { traits, result, noexcept, parameters, .. } = self.terms.form(ty)
        else {
            return None;
        };
        Some(Prototype { traits, result, noexcept, parameters: parameters.to_vec() })
    }

    /// Whether the first parameter of a function type is declared with `this`.
    pub fn has_explicit_object(&self, ty: Term) -> bool {
        let Kind::Function(traits) = self.terms.kind(ty) else { return false };
        traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT)
    }

    /// Whether a function type has cv-qualifiers or a ref-qualifier, as only a member's can.
    pub fn has_object_qualifiers(&self, ty: Term) -> bool {
        let Kind::Function(traits) = self.terms.kind(ty) else { return false };
        !traits.qualifiers.is_empty()
            || traits.flags.intersects(FunctionFlags::LVALUE | FunctionFlags::RVALUE)
    }

    /// The result of a function type.
    pub fn result_of(&self, ty: Term) -> Term {
        if let Form::Function { result, .. } = self.terms.form(ty) { result } else { ty }
    }

    /// The parameters of a function type, as they were written.
    pub fn parameters_of(&self, ty: Term) -> Vec<Term> {
        self.prototype(ty).map(|prototype| prototype.parameters).unwrap_or_default()
    }

    /// Whether a term is a template that has not been given its arguments.
    pub fn is_template_name(&self, term: Term) -> bool {
        matches!(self.terms.kind(term), Kind::TemplateParameter(_))
            || self.declared(term).is_some_and(|decl| decl.template.is_some())
                && self.argument_list(term).is_none()
    }

    /// Whether a term is a value rather than a type, a template or a namespace.
    pub fn is_expression(&self, term: Term) -> bool {
        if let Form::Apply { template: inner, .. } | Form::Expansion { pattern: inner } =
            self.terms.form(term)
        {
            return self.is_expression(inner);
        }
        match self.terms.kind(term) {
            Kind::Entity(id) => matches!(
                self.decls[id].kind,
                DeclKind::Enumerator(_)
                    | DeclKind::Function(_)
                    | DeclKind::Variable(_)
                    | DeclKind::Concept(_)
            ),

            Kind::Trait(name) => !super::yields_type(&self.terms[name]),
            Kind::Builtin(_)
            | Kind::Ibm128
            | Kind::StandardBfloat16
            | Kind::Qualified(..)
            | Kind::Pointer(..)
            | Kind::MemberPointer
            | Kind::Array
            | Kind::Vector(_)
            | Kind::Complex
            | Kind::Atomic
            | Kind::BitInt { .. }
            | Kind::Opaque { .. }
            | Kind::Function(_)
            | Kind::Decltype { .. }
            | Kind::Auto { .. }
            | Kind::Deduced
            | Kind::Checked
            | Kind::Elaborated(_)
            | Kind::Member(_)
            | Kind::TypeParameter(_)
            | Kind::TemplateParameter(_)
            | Kind::List
            | Kind::Pack => false,
            _ => true,
        }
    }

    pub fn is_union(&self, ty: Term) -> bool {
        let class = self.class_of(ty);
        class.is_some_and(|class| class.key == ClassKey::Union)
    }

    /// A type without its qualifiers and array bounds.
    pub fn innermost_element(&self, mut ty: Term) -> Term {
        while let Form::Array { element: inner, .. } | Form::Qualified { ty: inner, .. } =
            self.terms.form(ty)
        {
            ty = inner;
        }
        ty
    }

    /// Whether an expression of this type, as `decltype((e))` gives it, is an lvalue.
    pub fn is_lvalue(&self, ty: Term) -> bool {
        self.reference_kind(ty) == Some(PointerKind::LvalueReference)
    }

    /// The unqualified type, or the one that it points to.
    pub fn class_behind(&mut self, ty: Term) -> Term {
        self.unqualified(self.pointee(ty).unwrap_or(ty))
    }
}
