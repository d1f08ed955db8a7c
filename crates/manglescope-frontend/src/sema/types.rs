//! Making terms by the language's rules, and taking types apart.

use manglescope_symbols::limits;
use manglescope_symbols::model::{Builtin, FunctionTraits, PointerKind, Qualifiers};

use super::Sema;
use crate::declaration::DeclKind;
use crate::failure::{Cause, Result};
use crate::form::Form;
use crate::term::{AddressSpace, Holds, Kind, Term, VectorKind};

/// The parts of a function type.
#[derive(Clone)]
pub(crate) struct Prototype {
    pub traits: FunctionTraits,
    pub result: Term,
    pub noexcept: Term,
    pub parameters: Vec<Term>,
}

impl Sema<'_> {
    /// Makes a term, working out whatever is no longer dependent.
    pub fn build(&mut self, kind: Kind, parts: &[Term]) -> Result<Term> {
        // Each level of a declarator may add a qualifier, and of a template a list and a pack.
        if parts.iter().any(|&part| self.terms.height(part) > 3 * limits::NESTING) {
            let message = format!("this nests deeper than the limit of {}", limits::NESTING);
            return Cause::Limit.at(self.here.clone(), message);
        }
        match (kind, parts) {
            (Kind::Qualified(qualifiers, space), &[ty]) => {
                Ok(self.qualify_in(ty, qualifiers, space))
            }
            (Kind::Pointer(kind, width), &[pointee]) => self.pointer_of_width(pointee, kind, width),
            (Kind::MemberPointer, &[class, member]) => self.member_pointer(class, member),
            (Kind::Array, &[element, ..]) => self.array(element, parts.get(1).copied()),
            (Kind::Vector(kind), &[element, length]) => self.vector(kind, element, length),
            (Kind::BitInt { .. }, &[bits]) => {
                let bits = self.bound(bits)?;
                Ok(self.terms.intern(kind, &[bits]))
            }
            (Kind::Function(traits), &[result, noexcept, parameters]) => {
                let parameters = self.terms.parts(parameters).to_vec();
                self.function(Prototype { traits, result, noexcept, parameters })
            }
            (Kind::Decltype { of_name }, &[operand]) if !self.terms.is_dependent(operand) => {
                self.decltype(operand, of_name)
            }
            (Kind::Elaborated(_), &[ty]) if !matches!(self.terms.kind(ty), Kind::Member(_)) => {
                Ok(ty)
            }
            (Kind::Checked, &[ty, arguments]) if !self.terms.is_dependent(arguments) => Ok(ty),
            (Kind::Member(name), &[scope]) if !self.terms.is_dependent(scope) => {
                self.member_named(scope, name)
            }
            (Kind::Apply, &[template, arguments]) if self.decl_of(template).is_some() => {
                self.specialize(template, &self.terms.parts(arguments))
            }
            (Kind::Entity(id), &[parent, arguments]) => self.respecialize(id, parent, arguments),
            (Kind::Construct { .. }, &[ty, arguments])
                if self.terms.kind(ty) == Kind::Deduced && !self.terms.is_dependent(arguments) =>
            {
                let braced = kind == Kind::Construct { braced: true };
                let initializer = self.initializer_in(braced, &self.terms.parts(arguments));
                let class = self.deduce_auto(ty, initializer)?;
                Ok(self.terms.intern(kind, &[class, arguments]))
            }
            // A using-declaration's member of a dependent base turns out to be a set, or a variable.
            (Kind::Overloads(name), &[first, ..]) if !self.terms.is_dependent(first) => {
                Ok(self.meaning(name, parts).unwrap_or(first))
            }
            (Kind::Spelled { .. }, &[meaning, ..]) if self.is_resolved(meaning) => Ok(meaning),
            (Kind::Trait(name), &[class, ref steps @ ..])
                if &self.terms[name] == "__builtin_offsetof"
                    && !parts.iter().any(|&part| self.terms.is_dependent(part)) =>
            {
                self.offset_of(class, steps)
            }
            (Kind::Trait(name), _) if !parts.iter().any(|&part| self.terms.is_dependent(part)) => {
                self.intrinsic(name, parts)
            }
            _ => Ok(self.terms.intern(kind, parts)),
        }
    }

    /// Whether a name is now mangled as what it denotes rather than as it was written.
    fn is_resolved(&self, meaning: Term) -> bool {
        !self.terms.is_dependent(meaning)
            && self.declared(meaning).is_some_and(|decl| !matches!(decl.kind, DeclKind::Concept(_)))
    }

    pub fn qualify(&mut self, ty: Term, qualifiers: Qualifiers) -> Term {
        self.qualify_in(ty, qualifiers, None)
    }

    pub fn qualify_in(
        &mut self,
        ty: Term,
        qualifiers: Qualifiers,
        space: Option<AddressSpace>,
    ) -> Term {
        if qualifiers.is_empty() && space.is_none() {
            return ty;
        }
        let (kind, parts) = self.terms.view(ty);
        match kind {
            Kind::Function(_) => ty,
            Kind::Pointer(PointerKind::LvalueReference | PointerKind::RvalueReference, _) => {
                if !qualifiers.contains(Qualifiers::RESTRICT) {
                    return ty;
                }
                self.terms.intern(Kind::Qualified(Qualifiers::RESTRICT, None), &[ty])
            }
            Kind::Qualified(inner, inner_space) => {
                self.qualify_in(parts[0], qualifiers | inner, space.or(inner_space))
            }
            Kind::Array => {
                let mut parts = parts.to_vec();
                parts[0] = self.qualify_in(parts[0], qualifiers, space);
                self.terms.intern(Kind::Array, &parts)
            }
            _ => self.terms.intern(Kind::Qualified(qualifiers, space), &[ty]),
        }
    }

    /// Takes the qualifiers off a type, or off the element of an array.
    pub fn split(&mut self, ty: Term) -> (Term, Qualifiers, Option<AddressSpace>) {
        let (kind, parts) = self.terms.view(ty);
        match kind {
            Kind::Qualified(qualifiers, space) => (parts[0], qualifiers, space),
            Kind::Array => {
                let mut parts = parts.to_vec();
                let (element, qualifiers, space) = self.split(parts[0]);
                parts[0] = element;
                (self.terms.intern(Kind::Array, &parts), qualifiers, space)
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

    pub fn pointer(&mut self, pointee: Term, kind: PointerKind) -> Result<Term> {
        self.pointer_of_width(pointee, kind, None)
    }

    fn pointer_of_width(
        &mut self,
        pointee: Term,
        kind: PointerKind,
        width: Option<u8>,
    ) -> Result<Term> {
        match (kind, self.reference_kind(pointee)) {
            (PointerKind::Pointer, Some(_)) => self.ill_formed("nothing can point to a reference"),
            (_, Some(PointerKind::LvalueReference)) => Ok(pointee),
            (_, Some(_)) => self.pointer(self.referent(pointee), kind),
            (PointerKind::LvalueReference | PointerKind::RvalueReference, None)
                if self.is_void(pointee) =>
            {
                self.ill_formed("there are no references to `void`")
            }
            _ => Ok(self.terms.intern(Kind::Pointer(kind, width), &[pointee])),
        }
    }

    fn member_pointer(&mut self, class: Term, member: Term) -> Result<Term> {
        let class = self.unqualified(class);
        if !self.terms.is_dependent(class) && !self.is_class(class) {
            return self.ill_formed(format!("`{}` is not a class", self.describe(class)));
        }
        if self.is_void(member) || self.reference_kind(member).is_some() {
            return self.ill_formed("a pointer to member cannot point to `void` or a reference");
        }
        Ok(self.terms.intern(Kind::MemberPointer, &[class, member]))
    }

    pub fn array(&mut self, element: Term, length: Option<Term>) -> Result<Term> {
        if self.is_void(element)
            || self.is_function(element)
            || self.reference_kind(element).is_some()
        {
            return self.ill_formed("there are no arrays of `void`, functions or references");
        }
        let mut parts = vec![element];
        parts.extend(length.map(|length| self.bound(length)).transpose()?);
        Ok(self.terms.intern(Kind::Array, &parts))
    }

    fn bound(&mut self, length: Term) -> Result<Term> {
        if self.terms.is_dependent(length) {
            return Ok(length);
        }
        match self.integer_value(length)? {
            value @ 0..=0xffff_ffff_ffff_ffff => Ok(self.size_value(value)),
            _ => self.ill_formed("this size is negative or too large"),
        }
    }

    fn vector(&mut self, kind: VectorKind, element: Term, length: Term) -> Result<Term> {
        let stays_as_written = kind == VectorKind::Bytes && self.terms.is_dependent(element);
        let length = if stays_as_written { length } else { self.bound(length)? };
        if let (VectorKind::Bytes, Kind::Integer(bytes)) = (kind, self.terms.kind(length))
            && !self.terms.is_dependent(element)
        {
            let size = i128::from(self.layout(element)?.size);
            if bytes == 0 || bytes % size.max(1) != 0 {
                return self.ill_formed("a vector's size must be a multiple of its element's");
            }
            let length = self.size_value(bytes / size.max(1));
            return self.vector(VectorKind::Gnu, element, length);
        }
        let (element, qualifiers, space) = self.split(element);
        let vector = self.terms.intern(Kind::Vector(kind), &[element, length]);
        Ok(self.qualify_in(vector, qualifiers, space))
    }

    pub fn function(&mut self, mut prototype: Prototype) -> Result<Term> {
        if matches!(self.terms.kind(prototype.result), Kind::Array | Kind::Function(_)) {
            return self.ill_formed("a function cannot return an array or a function");
        }
        if prototype.parameters.iter().any(|&parameter| self.is_void(parameter)) {
            return self.ill_formed("`void` must be the only parameter, and have no name");
        }
        if !self.terms.is_dependent(prototype.noexcept) {
            let value = self.integer_value(prototype.noexcept)?;
            prototype.noexcept = self.terms.boolean(value != 0);
        }
        Ok(self.intern_function(&prototype))
    }

    pub fn intern_function(&mut self, prototype: &Prototype) -> Term {
        let parameters = self.terms.list(&prototype.parameters);
        let parts = [prototype.result, prototype.noexcept, parameters];
        self.terms.intern(Kind::Function(prototype.traits), &parts)
    }

    pub fn prototype(&self, ty: Term) -> Option<Prototype> {
        let (Kind::Function(traits), parts) = self.terms.view(ty) else { return None };
        let parameters = self.terms.parts(parts[2]).to_vec();
        Some(Prototype { traits, result: parts[0], noexcept: parts[1], parameters })
    }

    /// The result of a function type.
    pub fn result_of(&self, ty: Term) -> Term {
        if let Form::Function { result, .. } = self.terms.form(ty) { result } else { ty }
    }

    /// The parameters of a function type, as they were written.
    pub fn parameters_of(&self, ty: Term) -> Vec<Term> {
        self.prototype(ty).map(|prototype| prototype.parameters).unwrap_or_default()
    }

    /// The type that a parameter or a value of this type really has.
    pub fn decay(&mut self, ty: Term) -> Term {
        let (kind, parts) = self.terms.view(ty);
        let pointer = Kind::Pointer(PointerKind::Pointer, None);
        match kind {
            Kind::Array => self.terms.intern(pointer, &parts[..1]),
            Kind::Function(_) => self.terms.intern(pointer, &[ty]),
            Kind::Qualified(..) => parts[0],
            Kind::Expansion => {
                let pattern = self.decay(parts[0]);
                self.terms.intern(kind, &[pattern])
            }
            _ => ty,
        }
    }

    /// The one term for all spellings of a type.
    pub fn canonical(&mut self, term: Term) -> Term {
        if !self.terms.holds(term, Holds::FUNCTION_TYPE) {
            return term;
        }
        if let Some(&known) = self.cache.canonicals.get(&term) {
            return known;
        }
        let (kind, parts) = self.terms.view(term);
        let canonical = match kind {
            Kind::Function(_) => self.canonical_function(term, false),
            Kind::MemberPointer if self.is_function(parts[1]) => {
                let parts = [self.canonical(parts[0]), self.canonical_function(parts[1], true)];
                self.terms.intern(kind, &parts)
            }
            _ => {
                let parts: Vec<_> = parts.iter().map(|&part| self.canonical(part)).collect();
                self.terms.intern(kind, &parts)
            }
        };
        self.cache.canonicals.insert(term, canonical);
        canonical
    }

    pub fn canonical_function(&mut self, ty: Term, member: bool) -> Term {
        let Some(mut prototype) = self.prototype(ty) else { return self.canonical(ty) };
        prototype.result = self.canonical(prototype.result);
        prototype.noexcept = self.canonical(prototype.noexcept);
        for parameter in &mut prototype.parameters {
            let decayed = self.decay(*parameter);
            *parameter = self.canonical(decayed);
        }
        let usual =
            self.convention(FunctionTraits { convention: None, ..prototype.traits }, member);
        let convention = self.convention(prototype.traits, member);
        prototype.traits.convention = (convention != usual).then_some(convention);
        self.intern_function(&prototype)
    }

    pub fn same(&mut self, left: Term, right: Term) -> bool {
        self.canonical(left) == self.canonical(right)
    }

    /// Puts `ty` in place of `auto`.
    pub fn replace_auto(&mut self, declared: Term, ty: Term) -> Result<Term> {
        if !self.terms.holds(declared, Holds::AUTO) {
            return Ok(declared);
        }
        let (kind, parts) = self.terms.view(declared);
        if let Kind::Auto { .. } | Kind::Deduced = kind {
            return Ok(ty);
        }
        let parts = parts.iter().map(|&part| self.replace_auto(part, ty));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        self.build(kind, &parts)
    }

    pub fn find_auto(&self, ty: Term) -> Option<Term> {
        match self.terms.view(ty) {
            (Kind::Auto { .. }, _) => Some(ty),
            (Kind::Qualified(..) | Kind::Pointer(..) | Kind::Array | Kind::Function(_), parts) => {
                self.find_auto(parts[0])
            }
            (Kind::MemberPointer, parts) => self.find_auto(parts[1]),
            _ => None,
        }
    }

    fn bare(&self, ty: Term) -> Term {
        match self.terms.view(ty) {
            (Kind::Qualified(..), parts) => parts[0],
            _ => ty,
        }
    }

    pub fn reference_kind(&self, ty: Term) -> Option<PointerKind> {
        match self.terms.kind(self.bare(ty)) {
            Kind::Pointer(kind, _) if kind != PointerKind::Pointer => Some(kind),
            _ => None,
        }
    }

    pub fn referent(&self, ty: Term) -> Term {
        self.reference_kind(ty).and_then(|_| self.terms.part(self.bare(ty), 0)).unwrap_or(ty)
    }

    pub fn pointee(&self, ty: Term) -> Option<Term> {
        match self.terms.view(self.bare(ty)) {
            (Kind::Pointer(PointerKind::Pointer, _), parts) => Some(parts[0]),
            _ => None,
        }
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

    pub fn is_class(&self, ty: Term) -> bool {
        self.declared(self.bare(ty)).is_some_and(|decl| decl.class().is_some())
    }

    pub fn is_enum(&self, ty: Term) -> bool {
        self.declared(self.bare(ty)).is_some_and(|decl| matches!(decl.kind, DeclKind::Enum { .. }))
    }

    /// Whether a term is a template that has not been given its arguments.
    pub fn is_template_name(&self, term: Term) -> bool {
        matches!(self.terms.kind(term), Kind::TemplateParameter(_))
            || self.declared(term).is_some_and(|decl| decl.template.is_some())
                && self.terms.part(term, 1).is_none()
    }

    /// Whether a term is a value rather than a type, a template or a namespace.
    pub fn is_expression(&self, term: Term) -> bool {
        let (kind, parts) = self.terms.view(term);
        match kind {
            Kind::Entity(id) => matches!(
                self.decls[id].kind,
                DeclKind::Enumerator(_)
                    | DeclKind::Function(_)
                    | DeclKind::Variable(_)
                    | DeclKind::Concept(_)
            ),
            Kind::Apply | Kind::Expansion => self.is_expression(parts[0]),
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
}
