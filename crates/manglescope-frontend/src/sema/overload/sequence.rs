//! Implicit conversion sequences ([over.best.ics]).

use manglescope_symbols::model::{Builtin, CastKind, FunctionFlags, FunctionTraits, Qualifiers};

use super::{Invocation, Viable};
use crate::declaration::Origin;
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::sema::{Prototype, Sema};
use crate::term::{Kind, Term};

/// Which functions a conversion may call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Allowed {
    /// None: one user-defined conversion may not rest on another.
    Standard,
    Implicit,
    /// Also `explicit` conversion functions, as in a cast or a condition.
    Explicit,
}

/// From the best to the worst. The first two are both an exact match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Identity,
    /// Adds qualifiers or drops `noexcept` behind a pointer.
    Adjustment,
    Promotion,
    DerivedToBase,
    Conversion,
}

/// A standard conversion sequence between two unqualified types.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub rank: Rank,
    pub from: Term,
    pub to: Term,
    pub binding: Option<Binding>,
}

/// The reference that a sequence ends in.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub referent: Term,
    /// Whether it is an rvalue reference to an rvalue, or an lvalue reference to a function. The
    /// object of a member function with no ref-qualifier prefers neither kind.
    pub is_preferred: Option<bool>,
}

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Category {
    Standard,
    UserDefined,
    Ellipsis,
}

#[derive(Clone, Copy)]
pub(super) struct Sequence {
    pub category: Category,
    /// The constructor or the conversion function, unless that is ambiguous or unknown.
    pub through: Option<Term>,
    /// The whole of a standard sequence, or what follows the function.
    pub standard: Option<Standard>,
    pub to_initializer_list: bool,
    /// The types of a conversion that a class may have, though we do not know its members.
    pub doubt: Option<(Term, Term)>,
}

impl Sequence {
    pub fn of(category: Category) -> Self {
        Self { category, through: None, standard: None, to_initializer_list: false, doubt: None }
    }

    /// Whether this is worse than what a built-in operator does with any operand but an object.
    pub fn changes_type(&self) -> bool {
        self.category == Category::UserDefined
            || self.standard.is_some_and(|standard| standard.rank == Rank::Conversion)
    }

    pub fn standard(standard: Standard) -> Self {
        Self { standard: Some(standard), ..Self::of(Category::Standard) }
    }

    pub fn doubtful(from: Term, to: Term) -> Self {
        Self { doubt: Some((from, to)), ..Self::of(Category::UserDefined) }
    }

    /// Whether an argument may differ so from a parameter that was deduced ([temp.deduct.call]).
    pub fn is_deducible(&self) -> bool {
        let converts =
            |standard: Standard| matches!(standard.rank, Rank::Promotion | Rank::Conversion);
        self.category == Category::Standard && !self.standard.is_some_and(converts)
    }
}

impl Sema<'_> {
    /// An expression of a type, like `std::declval`.
    pub fn value_of_type(&mut self, ty: Term) -> Term {
        self.terms.cast(CastKind::Static, ty, ty)
    }

    pub fn converts(&mut self, from: Term, to: Term) -> Result<bool> {
        let value = self.value_of_type(from);
        self.is_convertible(value, to, Allowed::Implicit)
    }

    pub(crate) fn is_convertible(
        &mut self,
        value: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<bool> {
        let Some(sequence) = self.sequence(value, to, allowed)? else {
            // `nullptr` gives a `bool` only in direct-initialization ([conv.bool]).
            let may_be_null = allowed == Allowed::Explicit
                && self.builtin_of(to) == Some(Builtin::Bool)
                && self.has_own_type(value);
            return Ok(may_be_null
                && self.value_type(value).map(|ty| self.builtin_of(ty))?
                    == Some(Builtin::Nullptr));
        };
        if let Some(Standard { rank: Rank::DerivedToBase, from, to, .. }) =
            sequence.standard.filter(|_| !self.point.trusts_program)
        {
            let [derived, base] = [from, to].map(|ty| self.class_behind(ty));
            if !self.is_usable_base(derived, base)? {
                return Ok(false);
            }
        }
        match (sequence.doubt, sequence.through) {
            (Some((from, to)), _) if !self.point.trusts_program => {
                self.unknown_conversion(from, to)
            }
            (_, Some(function)) => Ok(self.check_callable(function).if_well_formed()?.is_some()),
            _ => Ok(true),
        }
    }

    /// The constructor or the conversion function that makes a `to` of a value.
    pub(crate) fn converting_function(&mut self, value: Term, to: Term) -> Result<Option<Term>> {
        let sequence = match self.sequence(value, to, Allowed::Implicit)? {
            None => self.sequence(value, to, Allowed::Explicit)?,
            implicit => implicit,
        };
        Ok(sequence.and_then(|sequence| sequence.through))
    }

    pub(super) fn unknown_conversion<T>(&self, from: Term, to: Term) -> Result<T> {
        self.unsupported(format!("converting `{}` to `{}`", self.describe(from), self.describe(to)))
    }

    pub(crate) fn accepts(&mut self, prototype: &Prototype, arguments: &[Term]) -> Result<bool> {
        let Some(sequences) =
            self.argument_sequences(prototype, 0, arguments, Allowed::Implicit)?
        else {
            return Ok(false);
        };
        match sequences.iter().find_map(|sequence| sequence.doubt) {
            Some((from, to)) if !self.point.trusts_program => self.unknown_conversion(from, to),
            _ => Ok(true),
        }
    }

    pub(super) fn argument_sequences(
        &mut self,
        prototype: &Prototype,
        defaults: usize,
        arguments: &[Term],
        first: Allowed,
    ) -> Result<Option<Vec<Sequence>>> {
        let count = prototype.parameters.len();
        let is_variadic = prototype.traits.flags.contains(FunctionFlags::VARIADIC);
        if arguments.len() + defaults < count || arguments.len() > count && !is_variadic {
            return Ok(None);
        }
        let mut sequences = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let allowed = if index == 0 { first } else { Allowed::Implicit };
            let sequence = match prototype.parameters.get(index) {
                Some(&parameter) => {
                    let parameter = self.decay(parameter);
                    self.sequence(argument, parameter, allowed)?
                }
                None => Some(Sequence::of(Category::Ellipsis)),
            };
            let Some(sequence) = sequence else { return Ok(None) };
            sequences.push(sequence);
        }
        Ok(Some(sequences))
    }

    /// For the implicit object parameter. A static member function has no `traits`, and takes any.
    pub(super) fn object_sequence(
        &mut self,
        object: Term,
        traits: Option<FunctionTraits>,
    ) -> Result<Option<Sequence>> {
        let Some(traits) = traits else { return Ok(Some(Sequence::of(Category::Standard))) };
        let (class, qualifiers, _) = self.split(self.referent(object));
        let allowed = traits.qualifiers & (Qualifiers::CONST | Qualifiers::VOLATILE);
        let is_lvalue = self.is_lvalue(object);
        let (fits, is_preferred) = if traits.flags.contains(FunctionFlags::RVALUE) {
            (!is_lvalue, Some(true))
        } else if traits.flags.contains(FunctionFlags::LVALUE) {
            (is_lvalue || allowed == Qualifiers::CONST, Some(false))
        } else {
            (true, None)
        };
        if !fits || !allowed.contains(qualifiers & (Qualifiers::CONST | Qualifiers::VOLATILE)) {
            return Ok(None);
        }
        let binding = Some(Binding { referent: self.qualify(class, allowed), is_preferred });
        let standard = Standard { rank: Rank::Identity, from: class, to: class, binding };
        Ok(Some(Sequence::standard(standard)))
    }

    pub(super) fn sequence(
        &mut self,
        argument: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        self.nested(|sema| {
            if sema.terms.kind(argument) == Kind::Braced {
                return sema.list_sequence(argument, to, allowed);
            }
            let Some(argument) = sema.select_overload(argument, to).if_well_formed()? else {
                return Ok(None);
            };
            if sema.is_reference(to) {
                sema.reference_sequence(argument, to, allowed)
            } else {
                sema.value_sequence(argument, to, allowed)
            }
        })
    }

    /// [over.ics.ref]
    fn reference_sequence(
        &mut self,
        argument: Term,
        reference: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        let given = self.type_of(argument)?;
        let (object, referent) = (self.referent(given), self.referent(reference));
        let is_rvalue_reference = !self.is_lvalue(reference);
        if let Some(rank) = self.reference_relation(object, referent)? {
            let ((from, present, _), (to, kept, _)) = (self.split(object), self.split(referent));
            let is_function = self.is_function(object);
            let fits = if self.is_lvalue(given) {
                !is_rvalue_reference || is_function
            } else {
                self.binds_temporary(reference)
            };
            let is_preferred = Some(is_rvalue_reference != is_function);
            let binding = Some(Binding { referent, is_preferred });
            let binds = fits && (kept | Qualifiers::UNALIGNED).contains(present);
            return Ok(binds.then_some(Sequence::standard(Standard { rank, from, to, binding })));
        }
        if allowed != Allowed::Standard && self.is_class(object) {
            let mut viable = self.viable_conversions(given, reference, allowed)?;
            viable.retain(|candidate| {
                candidate.afterwards.is_some_and(|after| after.is_direct_binding())
            });
            if !viable.is_empty() {
                return self.user_defined(viable).map(Some);
            }
        }
        if !self.binds_temporary(reference) {
            let may_convert = allowed != Allowed::Standard && self.may_convert(object, referent)?;
            return Ok(may_convert.then_some(Sequence::doubtful(object, reference)));
        }
        let sequence = self.value_sequence(argument, referent, allowed)?;
        Ok(sequence.map(|sequence| self.bound_to(sequence, reference)))
    }

    pub(super) fn binds_temporary(&mut self, reference: Term) -> bool {
        !self.is_lvalue(reference) || self.is_non_volatile_const(self.referent(reference))
    }

    /// The sequence that makes a temporary, and then binds a reference to it.
    pub(super) fn bound_to(&self, mut sequence: Sequence, reference: Term) -> Sequence {
        if let Some(standard) = &mut sequence.standard {
            let is_preferred = Some(!self.is_lvalue(reference));
            standard.binding = Some(Binding { referent: self.referent(reference), is_preferred });
        }
        sequence
    }

    pub(crate) fn is_reference_related(&mut self, object: Term, referent: Term) -> Result<bool> {
        Ok(self.reference_relation(object, referent)?.is_some())
    }

    /// How a reference binds directly to an object, whatever their qualifiers ([dcl.init.ref]).
    fn reference_relation(&mut self, object: Term, referent: Term) -> Result<Option<Rank>> {
        let (from, to) = (self.unqualified(object), self.unqualified(referent));
        let throwing = self.without_noexcept(from);
        let drops_bound = match (self.terms.form(from), self.terms.form(to)) {
            (Form::Array { element, .. }, Form::Array { element: other, length: None }) => {
                self.same(element, other)
            }
            _ => false,
        };
        Ok(if self.same(from, to) {
            Some(Rank::Identity)
        } else if self.same(throwing, to) || drops_bound {
            Some(Rank::Adjustment)
        } else {
            self.is_derived(from, to)?.then_some(Rank::DerivedToBase)
        })
    }

    fn value_sequence(
        &mut self,
        argument: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        let from = self.value_type(argument)?;
        let to = self.unqualified(to);
        let is_null = self.is_null_pointer_constant(argument);
        if let Some(rank) = self.standard_rank(from, to, is_null)? {
            return Ok(Some(Sequence::standard(Standard { rank, from, to, binding: None })));
        }
        if allowed == Allowed::Standard || !self.is_class(from) && !self.is_class(to) {
            return Ok(None);
        }
        self.remembered_conversion((argument, to, allowed), |sema| {
            sema.sequence_by_function(argument, to, allowed)
        })
    }

    /// By a constructor or a conversion function ([over.ics.user]).
    fn sequence_by_function(
        &mut self,
        argument: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Option<Sequence>> {
        let from = self.value_type(argument)?;
        let mut viable = Vec::new();
        if self.is_class(to) {
            let constructors = self.converting_constructors(to)?;
            let arguments = [argument];
            let call = Invocation { first: Allowed::Standard, ..Invocation::with(&arguments) };
            viable = self.viable(&constructors, call)?;
            for constructor in &mut viable {
                constructor.afterwards = Some(Standard::identity(to));
            }
        }
        if self.is_class(from) {
            let object = self.type_of(argument)?;
            viable.extend(self.viable_conversions(object, to, allowed)?);
        }
        if !viable.is_empty() {
            return self.user_defined(viable).map(Some);
        }
        let is_unknown = self.may_convert(from, to)? || self.has_unknown_members(to)?;
        Ok(is_unknown.then_some(Sequence::doubtful(from, to)))
    }

    /// Whether a class whose members we do not know may have a conversion function to `to`. The
    /// library has none to the source's own types, except to a class's template arguments.
    fn may_convert(&mut self, class: Term, to: Term) -> Result<bool> {
        if !self.has_unknown_members(class)? {
            return Ok(false);
        }
        let to = self.unqualified(to);
        let is_source_type = self.has_origin(to, Origin::Source);
        Ok(!is_source_type
            || self.library_conversions(class).is_none_or(|types| types.contains(&to)))
    }

    /// An ambiguous conversion still counts as a user-defined one.
    pub(super) fn user_defined(&mut self, viable: Vec<Viable>) -> Result<Sequence> {
        let best = self.best_viable(viable).if_understood()?.flatten();
        Ok(Sequence {
            through: best.as_ref().map(|best| best.function),
            standard: best.and_then(|best| best.afterwards),
            ..Sequence::of(Category::UserDefined)
        })
    }

    /// The conversion functions of an object whose results convert to `to` ([over.match.conv]).
    fn viable_conversions(
        &mut self,
        object: Term,
        to: Term,
        allowed: Allowed,
    ) -> Result<Vec<Viable>> {
        let mut viable = Vec::new();
        for mut function in self.conversion_functions(self.referent(object))? {
            if self.is_template_name(function) {
                match self.deduce_conversion(function, to).if_well_formed()? {
                    Some(specialization) => function = specialization,
                    None => continue,
                }
            }
            let is_explicit = self.is_explicit(function)?;
            let Some(id) = self.decl_of(function) else { continue };
            if is_explicit && allowed != Allowed::Explicit || !self.is_satisfied(function, id)? {
                continue;
            }
            let ty = self.deduced_type(function)?;
            let Some(prototype) = self.prototype(ty) else { continue };
            let result = self.value_of_type(prototype.result);
            let of_object = self.object_sequence(object, Some(prototype.traits))?;
            let afterwards = self.sequence(result, to, Allowed::Standard)?;
            let afterwards = afterwards.and_then(|sequence| sequence.standard);
            if let (Some(of_object), Some(standard)) = (of_object, afterwards)
                && (!is_explicit || standard.rank <= Rank::Adjustment)
            {
                let rewriting = super::Rewriting::None;
                viable.push(Viable { function, sequences: vec![of_object], afterwards, rewriting });
            }
        }
        Ok(viable)
    }
}

impl Standard {
    pub fn identity(ty: Term) -> Self {
        Self { rank: Rank::Identity, from: ty, to: ty, binding: None }
    }

    fn is_direct_binding(self) -> bool {
        matches!(self.rank, Rank::Identity | Rank::DerivedToBase)
    }
}
