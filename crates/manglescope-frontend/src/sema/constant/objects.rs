//! Initializing constants, and building those of classes and arrays.

use manglescope_symbols::model::Builtin;

use super::calls::Call;
use super::memory::{Frame, Place};
use crate::body::MemberInitializer;
use crate::declaration::{Initializer, Origin};
use crate::failure::Result;
use crate::form::Form;
use crate::sema::aggregates::Element;
use crate::sema::{Initialization, Sema, Special};
use crate::term::{Kind, Name, Term};

impl Sema<'_> {
    /// The value that an object of type `ty` takes from an initializer.
    pub fn initialize(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        let ty = self.unqualified(ty);
        if self.is_reference(ty) {
            return self.unsupported("a reference inside a constant");
        }
        let is_declared = self.declared(ty).is_some_and(|decl| decl.origin != Origin::Assumed);
        if self.is_array(ty) || self.is_class(ty) && is_declared {
            return self.nested(|sema| sema.initialize_object(ty, initializer));
        }
        let value = match self.terms.form(initializer) {
            Form::Braced(items) | Form::List(items) => match *items {
                _ if self.is_class(ty) => return self.no_constant_of(ty),
                [] => self.terms.integer(0, Builtin::Int),
                [only] => return self.initialize(ty, only),
                _ => return self.ill_formed(format!("`{}` takes one value", self.describe(ty))),
            },
            _ => self.select_overload(initializer, ty).and_then(|value| self.evaluate(value))?,
        };
        let value = self.scalar(value, Some(ty))?;
        self.convert(value, ty)
    }

    fn initialize_object(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        if self.is_string_for(ty, initializer)
            && let Form::String { characters: Some(characters), .. } = self.terms.form(initializer)
        {
            return self.initialize(ty, characters);
        }
        match self.initialization(ty, initializer)? {
            Initialization::From(value) => self.initialize(ty, value),
            Initialization::Aggregate(elements) => self.aggregate(ty, &elements),
            Initialization::Call { function, arguments }
                if self.name_of(function) == Some(Name::Constructor) =>
            {
                self.construct(ty, function, arguments)
            }
            Initialization::Call { function, arguments } => {
                let object = Some(self.locate(initializer)?);
                let result = self.call(Call { function, object, arguments })?;
                self.read(&result)
            }
            Initialization::Direct if self.has_own_type(initializer) && self.is_class(ty) => {
                let value = self.evaluate(initializer)?;
                self.convert(value, ty)
            }
            _ => self.no_constant_of(ty),
        }
    }

    fn no_constant_of<T>(&self, ty: Term) -> Result<T> {
        self.unsupported(format!("this constant of `{}`", self.describe(ty)))
    }

    /// What an object converts to. Any other value comes back as it is.
    pub(super) fn scalar(&mut self, value: Term, wanted: Option<Term>) -> Result<Term> {
        if self.terms.kind(value) != Kind::Aggregate || wanted.is_some_and(|ty| self.is_void(ty)) {
            return Ok(value);
        }
        let wanted = match (wanted, self.converted_operand(value)?) {
            (Some(ty), _) => Some(ty),
            (None, Some(converted)) => Some(self.value_type(converted)?),
            (None, None) => None,
        };
        let function = wanted.map(|ty| self.converting_function(value, ty)).transpose()?;
        let Some(function) = function.flatten() else {
            let class = self.describe(self.type_of_value(value));
            return self.unsupported(format!("this conversion of a constant `{class}`"));
        };
        let object = Some(self.allocate(value));
        let result = self.call(Call { function, object, arguments: Vec::new() })?;
        self.load(&result)
    }

    fn construct(&mut self, class: Term, function: Term, arguments: Vec<Term>) -> Result<Term> {
        if !self.defaulted(function).is_from_the_start() {
            let object = self.blank(class)?;
            self.call(Call { function, object: Some(object.clone()), arguments })?;
            return self.read(&object);
        }
        match (self.special_kind(function)?, &arguments[..]) {
            (Some(Special::DefaultConstructor), _) if self.is_aggregate(class)? => {
                let empty = self.terms.braced(&[]);
                self.initialize(class, empty)
            }
            (Some(Special::DefaultConstructor), _) => {
                let object = self.blank(class)?;
                let frame = Frame { this: Some(object.clone()), ..Frame::default() };
                self.in_frame(frame, |sema| sema.initialize_members(class, &[]))?;
                self.read(&object)
            }
            (_, &[source]) if self.is_trivial_member(function)? => {
                let ty = self.declared_type(function)?;
                let place = self.bind(self.parameters_of(ty)[0], source)?;
                self.read(&place)
            }
            _ => self.no_constant_of(class),
        }
    }

    /// Each base and then each field of a class that constants can hold, with its type.
    pub(super) fn members(&mut self, class: Term) -> Result<Vec<(Term, Term)>> {
        let definition = self.defining_decl(class)?;
        let is_known = self.decls[definition].origin == Origin::Source
            && self.is_complete(class)?
            && self.has_only_plain_fields(definition)
            && !self.is_dynamic(class)?;
        if is_known { self.parts_of_class(class) } else { self.no_constant_of(class) }
    }

    /// An object whose parts are yet to be made.
    fn blank(&mut self, class: Term) -> Result<Place> {
        let count = if self.is_union(class) { 1 } else { self.members(class)?.len() };
        let zero = self.terms.integer(0, Builtin::Int);
        let value = self.object_of(class, &vec![zero; count]);
        Ok(self.allocate(value))
    }

    pub(super) fn object_of(&mut self, ty: Term, members: &[Term]) -> Term {
        self.terms.intern(Kind::Aggregate, &[&[ty], members].concat())
    }

    fn aggregate(&mut self, ty: Term, elements: &[Element]) -> Result<Term> {
        if self.is_class(ty) {
            self.members(ty)?;
        }
        let mut values = Vec::new();
        for element in elements {
            let value = match element.value {
                Some(value) => self.initialize(element.ty, value)?,
                None => {
                    let so_far = self.object_of(ty, &values);
                    let frame = Frame { this: Some(self.allocate(so_far)), ..Frame::default() };
                    self.in_frame(frame, |sema| sema.default_value(element.name, element.ty))?
                }
            };
            values.push(self.as_member(ty, element.name, value));
        }
        if let (Form::Array { length: Some(length), .. }, Some(&filler)) =
            (self.terms.form(ty), values.last())
        {
            let length = usize::try_from(self.integer_value(length)?).unwrap_or(usize::MAX);
            self.within_budget(length)?;
            values.resize(length, filler);
        }
        Ok(self.object_of(ty, &values))
    }

    /// A union also keeps the name of its active field.
    fn as_member(&mut self, class: Term, field: Term, value: Term) -> Term {
        match self.name_of(field) {
            Some(Name::Identifier(active)) if self.is_union(class) => {
                self.terms.intern(Kind::Designated(active), &[value])
            }
            _ => value,
        }
    }

    fn default_value(&mut self, member: Term, ty: Term) -> Result<Term> {
        let initializer = match self.initializer_of(member)? {
            None | Some(Initializer::None) => self.terms.braced(&[]),
            Some(Initializer::Value(value)) => self.substitute_within(value, member)?,
            Some(Initializer::NotUnderstood) => {
                return self.unsupported(format!("the initializer of `{}`", self.describe(member)));
            }
        };
        self.initialize(ty, initializer)
    }

    /// What a constructor does before its body.
    pub(super) fn initialize_members(
        &mut self,
        class: Term,
        written: &[MemberInitializer],
    ) -> Result<()> {
        let this = self.this()?;
        let given = |member| written.iter().find(|entry| entry.member == member);
        if let Some(delegation) = given(class) {
            let value = self.initialize(class, delegation.initializer)?;
            return self.store(&this, value);
        }
        let mut members = self.members(class)?;
        if self.is_union(class) {
            members.retain(|&(member, _)| given(member).is_some());
            if members.len() != 1 {
                return self.no_constant_of(class);
            }
        }
        for (index, (member, ty)) in members.into_iter().enumerate() {
            let value = match given(member) {
                Some(explicit) => self.initialize(ty, explicit.initializer)?,
                None => self.default_value(member, ty)?,
            };
            let value = self.as_member(class, member, value);
            self.store(&this.part(index), value)?;
        }
        Ok(())
    }
}
