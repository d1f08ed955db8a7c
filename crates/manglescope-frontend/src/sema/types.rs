//! Making terms by the language's rules.

use manglescope_symbols::limits;
use manglescope_symbols::model::{Convention, FunctionTraits, PointerKind, Qualifiers};

use super::Sema;
use crate::declaration::DeclKind;
use crate::failure::{Cause, MapEach, Result};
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
            (Kind::Array, &[element, ref length @ ..]) => {
                self.array(element, length.first().copied())
            }
            (Kind::Vector(kind), &[element, length]) => self.vector(kind, element, length),
            (Kind::BitInt { .. }, &[bits]) => {
                let bits = self.bound(bits)?;
                Ok(self.terms.intern(kind, &[bits]))
            }
            (Kind::Function(traits), &[result, noexcept, parameters, ..]) => {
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
                if self.is_private_name(scope, name)? {
                    return self.ill_formed(format!("`{}` is private", self.describe_name(name)));
                }
                self.member_named(scope, name)
            }
            (Kind::Apply, &[template, arguments]) if self.decl_of(template).is_some() => {
                self.specialize(template, &self.terms.parts(arguments))
            }
            (Kind::Entity(id), &[parent, arguments]) => self.respecialize(id, parent, arguments),
            (Kind::Construct { braced }, &[ty, arguments])
                if self.is_placeholder(ty) && !self.terms.is_dependent(arguments) =>
            {
                let initializer = match *self.terms.parts(arguments) {
                    [only] if self.terms.kind(ty) != Kind::Deduced => only,
                    ref items => self.initializer_in(braced, items),
                };
                let ty = self.deduce_auto(ty, initializer)?;
                Ok(self.terms.intern(kind, &[ty, arguments]))
            }
            (Kind::Cast(_), &[ty, operand])
                if self.is_placeholder(ty) && !self.terms.is_dependent(operand) =>
            {
                let ty = self.deduce_auto(ty, operand)?;
                Ok(self.terms.intern(kind, &[ty, operand]))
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
        match self.terms.form(ty) {
            Form::Function { .. } => ty,
            Form::Pointer {
                kind: PointerKind::LvalueReference | PointerKind::RvalueReference,
                ..
            } => {
                if !qualifiers.contains(Qualifiers::RESTRICT) {
                    return ty;
                }
                self.terms.intern(Kind::Qualified(Qualifiers::RESTRICT, None), &[ty])
            }
            Form::Qualified { ty, qualifiers: inner, space: inner_space } => {
                self.qualify_in(ty, qualifiers | inner, space.or(inner_space))
            }
            Form::Array { element, length } => {
                let element = self.qualify_in(element, qualifiers, space);
                self.terms.array(element, length)
            }
            _ => self.terms.intern(Kind::Qualified(qualifiers, space), &[ty]),
        }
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
        if self.is_void(member) || self.is_reference(member) {
            return self.ill_formed("a pointer to member cannot point to `void` or a reference");
        }
        Ok(self.terms.intern(Kind::MemberPointer, &[class, member]))
    }

    pub fn array(&mut self, element: Term, length: Option<Term>) -> Result<Term> {
        if self.is_void(element) || self.is_function(element) || self.is_reference(element) {
            return self.ill_formed("there are no arrays of `void`, functions or references");
        }
        let length = length.map(|length| self.bound(length)).transpose()?;
        Ok(self.terms.array(element, length))
    }

    fn bound(&mut self, length: Term) -> Result<Term> {
        if self.terms.is_dependent(length) || self.is_variable_length(length) {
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

    /// A function type with no qualifiers and no exception specification.
    pub fn plain_function(&mut self, result: Term, parameters: Vec<Term>) -> Term {
        let noexcept = self.terms.boolean(false);
        self.intern_function(&Prototype {
            traits: FunctionTraits::default(),
            result,
            noexcept,
            parameters,
        })
    }

    /// The same with no result.
    pub fn void_function(&mut self, parameters: Vec<Term>) -> Term {
        let void = self.terms.void();
        self.plain_function(void, parameters)
    }

    /// The type that a parameter or a value of this type really has.
    pub fn decay(&mut self, ty: Term) -> Term {
        let pointer = Kind::Pointer(PointerKind::Pointer, None);
        match self.terms.form(ty) {
            Form::Array { element, .. } => self.terms.intern(pointer, &[element]),
            Form::Function { .. } => self.terms.intern(pointer, &[ty]),
            Form::Qualified { ty, .. } => ty,
            Form::Expansion { pattern } => {
                let pattern = self.decay(pattern);
                self.terms.expansion(pattern)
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
        let canonical = match self.terms.form(term) {
            Form::Function { .. } => self.canonical_function(term, false),
            Form::MemberPointer { class, member } if self.is_function(member) => {
                let parts = [self.canonical(class), self.canonical_function(member, true)];
                self.terms.intern(Kind::MemberPointer, &parts)
            }
            _ => {
                let parts: Vec<_> =
                    self.terms.parts(term).iter().map(|&part| self.canonical(part)).collect();
                self.terms.intern(self.terms.kind(term), &parts)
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
        if self.is_placeholder(declared) {
            return Ok(ty);
        }
        if let Some(prototype) = self.prototype(declared) {
            let result = self.replace_auto(prototype.result, ty)?;
            return self.with_deduced_result(prototype, result);
        }
        let parts = self.terms.parts(declared);
        let parts = parts.map_each(&mut |part| self.replace_auto(part, ty))?;
        self.build(self.terms.kind(declared), &parts)
    }

    pub(super) fn with_deduced_result(
        &mut self,
        declared: Prototype,
        result: Term,
    ) -> Result<Term> {
        let placeholder = declared.result;
        let ty = self.function(Prototype { result, ..declared })?;
        let parts = [&self.terms.parts(ty)[..], &[placeholder]].concat();
        Ok(self.terms.intern(self.terms.kind(ty), &parts))
    }

    /// Gives a convention to a function type, or to the one that a type points to.
    pub fn with_convention(&mut self, ty: Term, convention: Option<Convention>) -> Term {
        if let Kind::Function(traits) = self.terms.kind(ty) {
            let kind = Kind::Function(FunctionTraits { convention, ..traits });
            return self.terms.intern(kind, &self.terms.parts(ty));
        }
        let parts = match self.terms.form(ty) {
            Form::Pointer { pointee: inner, .. } | Form::Qualified { ty: inner, .. } => {
                vec![self.with_convention(inner, convention)]
            }
            Form::Array { element, length } => {
                let element = self.with_convention(element, convention);
                return self.terms.array(element, length);
            }
            Form::MemberPointer { class, member } => {
                vec![class, self.with_convention(member, convention)]
            }
            _ => return ty,
        };
        self.terms.intern(self.terms.kind(ty), &parts)
    }
}
