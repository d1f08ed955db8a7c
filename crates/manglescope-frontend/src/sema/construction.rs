//! Whether an object can be made, and which functions make it.

use manglescope_symbols::model::{Builtin, CastKind, Operator, Placement, PointerKind, Qualifiers};

use super::{Prototype, Sema, Viewpoint, Wanted};
use crate::declaration::{Function, Linkage, Origin};
use crate::failure::{Cause, Recover, Result};
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    pub(super) fn is_constructible(
        &mut self,
        ty: Term,
        arguments: &[Term],
        braced: bool,
    ) -> Result<bool> {
        let types = arguments
            .iter()
            .map(|&argument| {
                if self.terms.kind(argument) == Kind::Braced
                    || matches!(self.terms.kind(argument), Kind::Designated(_))
                {
                    Ok(ty)
                } else {
                    self.type_of(argument)
                }
            })
            .collect::<Result<Vec<_>>>()?;
        if !self.is_class(ty) {
            return Ok(match types[..] {
                [] => self.reference_kind(ty).is_none(),
                [only] => self.converts(only, ty)?,
                _ => braced,
            });
        }
        let constructors = self.constructors(ty)?;
        let viable = self.viable(&constructors, None, None, arguments)?;
        if !viable.is_empty() {
            return Ok(!self.best(viable).is_err_and(|failure| failure.cause == Cause::IllFormed));
        }
        if let [only] = types[..]
            && self.rank(only, ty, false)?.is_some()
        {
            return self.is_implicitly_copyable(ty, only);
        }
        Ok(self.is_opaque(ty)?
            || constructors.is_empty()
                && (braced || types.len() <= self.fields(ty)?.len() + self.bases(ty)?.len()))
    }

    /// Whether a class can be made from its like by a constructor that it does not declare.
    fn is_implicitly_copyable(&mut self, class: Term, source: Term) -> Result<bool> {
        let class = self.unqualified(class);
        for constructor in self.constructors(class)? {
            if !self.is_template_name(constructor) && self.takes_class(constructor, class)? {
                return Ok(false);
            }
        }
        let mut parts = self.parts_of_class(class)?;
        parts.retain(|&(_, part)| self.is_class(part));
        for (_, part) in parts {
            let own = self.part_of(source, part)?;
            let value = self.terms.intern(Kind::Cast(CastKind::Static), &[own, own]);
            if !self.seen_from(Viewpoint::Anywhere, |sema| {
                sema.is_constructible(part, &[value], false)
            })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The constructor that makes an object from these arguments, and its destructor.
    pub fn constructed(&mut self, ty: Term, arguments: &[Term]) -> Result<Vec<Term>> {
        let mut members = self.default_members(ty, Name::Destructor)?;
        if arguments.is_empty() {
            members.extend(self.default_members(ty, Name::Constructor)?);
        } else if self.is_class(ty) {
            let constructors = self.constructors(ty)?;
            if let [only] = *arguments
                && let Some(source) = self.type_of(only).if_understood()?
                && self.unqualified(self.referent(source)) == self.unqualified(ty)
            {
                let is_elided = self.reference_kind(source).is_none();
                members.extend(if is_elided {
                    Vec::new()
                } else {
                    self.copy_members(source, Name::Constructor)?
                });
                return Ok(members);
            }
            let viable = self.viable(&constructors, None, None, arguments)?;
            members.extend(self.best(viable)?);
        }
        Ok(members)
    }

    /// Whether an expression names an object of a class that cannot be copied from it.
    pub(super) fn refuses_copy(&mut self, class: Term, source: Term) -> Result<bool> {
        let Some(ty) =
            self.type_of(source).if_understood()?.filter(|&ty| self.reference_kind(ty).is_some())
        else {
            return Ok(false);
        };
        Ok(self.unqualified(self.referent(ty)) == class
            && self.is_constructible(class, &[source], false).if_understood()? == Some(false))
    }

    /// The functions that turn an expression into a `ty`.
    pub fn conversions(&mut self, ty: Term, source: Term) -> Result<Vec<Term>> {
        let (wanted, chosen) =
            (self.unqualified(self.referent(ty)), self.select_overload(source, ty)?);
        match self.terms.view(chosen) {
            (Kind::Braced, arguments) => return self.constructed(wanted, &arguments),
            (Kind::Prefix(Operator::AddressOf), function) if chosen != source => {
                return Ok(function.to_vec());
            }
            _ if chosen != source => return Ok(vec![chosen]),
            _ => {}
        }
        let given = self.type_of(source)?;
        let object = self.unqualified(self.referent(given));
        if given == wanted
            || self.reference_kind(ty).is_some() && self.ancestors(object)?.contains(&wanted)
        {
            return self.default_members(given, Name::Destructor);
        }
        let mut functions = self.constructed(wanted, &[source])?;
        if !self.is_class(wanted)
            && let [route] = self.lookup(object, Name::Conversion, Wanted::Anything)?[..]
        {
            let (result, noexcept) = (wanted, self.terms.boolean(false));
            match self.function_template(route)?.and_then(|(.., pattern)| self.prototype(pattern)) {
                Some(pattern) => {
                    let ty = self.intern_function(&Prototype { result, noexcept, ..pattern });
                    functions.extend(self.specialization_with_type(&[route], &[], ty)?);
                }
                None => functions.push(route),
            }
        }
        Ok(functions)
    }

    /// The copy or move constructors, or assignments, that do work for an object of type `source`.
    pub fn copy_members(&mut self, source: Term, name: Name) -> Result<Vec<Term>> {
        let class = self.unqualified(self.referent(source));
        let (definition, _) = self.definition(class)?;
        if self.decls[definition].class().is_none()
            || self.decls[definition].origin != Origin::Source
        {
            return Ok(Vec::new());
        }
        let mut declared = Vec::new();
        let mut has_own = !self.declared_in(definition, Name::Destructor).is_empty();
        for own in [Name::Constructor, Name::Operator(Operator::Assign)] {
            for id in self.declared_in(definition, own).to_vec() {
                let function = self.denoted(id, class)?;
                if !self.is_template_name(function) && self.takes_class(function, class)? {
                    has_own = true;
                    declared.extend((own == name).then_some(function));
                }
            }
        }
        if !declared.is_empty() {
            let value = self.terms.intern(Kind::Cast(CastKind::Static), &[source, source]);
            let viable = self.viable(&declared, None, None, &[value])?;
            return Ok(self.best(viable)?.into_iter().collect());
        }
        let moves = !has_own && self.reference_kind(source) != Some(PointerKind::LvalueReference);
        let constant = self.qualify(class, Qualifiers::CONST);
        let parameter = if moves {
            self.pointer(class, PointerKind::RvalueReference)?
        } else {
            self.pointer(constant, PointerKind::LvalueReference)?
        };
        let mut members = Vec::new();
        for (_, part) in self.parts_of_class(class)? {
            let part = self.part_of(parameter, part)?;
            members.extend(self.nested(|sema| sema.copy_members(part, name))?);
        }
        let mut seen = rustc_hash::FxHashSet::default();
        members.retain(|&member| seen.insert(member));
        if !members.is_empty() || !self.virtual_functions(class)?.is_empty() {
            let result = if name == Name::Constructor {
                self.terms.builtin(Builtin::Void)
            } else {
                self.pointer(class, PointerKind::LvalueReference)?
            };
            let noexcept = self.terms.boolean(false);
            let ty = self.intern_function(&Prototype {
                traits: Default::default(),
                result,
                noexcept,
                parameters: vec![parameter],
            });
            members.push(self.add_member(
                class,
                name,
                Function::new(ty, Linkage::of(Placement::Instance)),
            ));
        }
        Ok(members)
    }
}
