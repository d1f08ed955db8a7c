//! The objects that a constant expression reads and changes.

use manglescope_symbols::model::Operator;
use rustc_hash::FxHashMap;

use crate::failure::Result;
use crate::sema::Sema;
use crate::term::{Kind, Term};

/// An object, and the way to a part of it through bases, fields and elements.
#[derive(Clone)]
pub(super) struct Place {
    object: u32,
    path: Vec<usize>,
}

impl Place {
    pub fn part(&self, index: usize) -> Self {
        Self { object: self.object, path: [&self.path[..], &[index]].concat() }
    }
}

/// One running call.
#[derive(Default)]
pub(super) struct Frame {
    pub this: Option<Place>,
    pub parameters: Vec<Place>,
    pub locals: FxHashMap<Term, Place>,
}

#[derive(Default)]
pub(in crate::sema) struct Memory {
    /// Never freed, so that a constant may keep a pointer.
    objects: Vec<Term>,
    /// Variables and string literals.
    statics: FxHashMap<Term, Place>,
    pub(super) frames: Vec<Frame>,
}

impl Sema<'_> {
    pub(super) fn allocate(&mut self, value: Term) -> Place {
        self.memory.objects.push(value);
        Place { object: self.memory.objects.len() as u32 - 1, path: Vec::new() }
    }

    pub(super) fn read(&self, place: &Place) -> Result<Term> {
        let whole = self.memory.objects[place.object as usize];
        place.path.iter().try_fold(whole, |value, &index| self.part_at(value, index))
    }

    fn part_at(&self, value: Term, index: usize) -> Result<Term> {
        match (self.terms.kind(value), self.terms.part(value, index.saturating_add(1))) {
            (Kind::Aggregate, Some(part)) => Ok(part),
            _ => self.ill_formed("this constant reads outside its object"),
        }
    }

    pub(super) fn store(&mut self, place: &Place, value: Term) -> Result<()> {
        let object = place.object as usize;
        self.memory.objects[object] =
            self.with_part(self.memory.objects[object], &place.path, value)?;
        Ok(())
    }

    fn with_part(&mut self, whole: Term, path: &[usize], value: Term) -> Result<Term> {
        let Some((&index, rest)) = path.split_first() else { return Ok(value) };
        let part = self.with_part(self.part_at(whole, index)?, rest, value)?;
        let mut parts = self.terms.parts(whole).to_vec();
        parts[index + 1] = part;
        self.steps += parts.len() / 2;
        Ok(self.terms.intern(Kind::Aggregate, &parts))
    }

    /// The value at a place, where an array gives a pointer.
    pub(super) fn load(&mut self, place: &Place) -> Result<Term> {
        let value = self.read(place)?;
        let ty = self.type_of_value(value);
        if self.terms.kind(ty) != Kind::Array {
            return Ok(value);
        }
        let pointer = self.decay(ty);
        Ok(self.pointer_to(pointer, &place.part(0)))
    }

    pub(super) fn pointer_to(&mut self, ty: Term, place: &Place) -> Term {
        let mut parts = vec![ty];
        parts.extend(place.path.iter().map(|&index| self.size_value(index as i128)));
        self.terms.intern(Kind::Into(place.object), &parts)
    }

    pub(super) fn pointed_at(&mut self, pointer: Term) -> Result<Place> {
        match self.terms.view(pointer) {
            (Kind::Into(object), parts) => {
                let path = parts[1..].iter().map(|&index| Ok(self.integer_value(index)? as usize));
                Ok(Place { object, path: path.collect::<Result<_>>()? })
            }
            (Kind::Address, parts) => {
                let place = self.locate(parts[1])?;
                let ty = self.type_of_value(self.read(&place)?);
                let pointee = self.pointee(parts[0]).map(|pointee| self.unqualified(pointee));
                let decayed = self.terms.kind(ty) == Kind::Array && pointee != Some(ty);
                Ok(if decayed { place.part(0) } else { place })
            }
            _ => self.ill_formed("this constant points to no object"),
        }
    }

    pub(super) fn advanced(&mut self, pointer: Term, count: i128) -> Result<Term> {
        let mut place = self.pointed_at(pointer)?;
        if let Some(index) = place.path.last_mut() {
            *index = index.wrapping_add(count as usize);
        }
        Ok(self.pointer_to(self.type_of_value(pointer), &place))
    }

    pub(super) fn distance(&mut self, from: Term, to: Term) -> Result<i128> {
        let (from, to) = (self.pointed_at(from)?, self.pointed_at(to)?);
        match (from.path.split_last(), to.path.split_last()) {
            (Some((&first, one)), Some((&last, other)))
                if from.object == to.object && one == other =>
            {
                Ok(last as i128 - first as i128)
            }
            _ => self.unsupported("comparing pointers to different objects in a constant"),
        }
    }

    pub(super) fn this(&self) -> Result<Place> {
        let this = self.memory.frames.last().and_then(|frame| frame.this.clone());
        this.map_or_else(|| self.ill_formed("a member is a constant only in a constant object"), Ok)
    }

    /// Whether a name means something of the running call.
    pub(super) fn is_automatic(&self, entity: Term) -> bool {
        self.declared(entity).is_some_and(|decl| decl.is_field())
            || self.memory.frames.last().is_some_and(|frame| frame.locals.contains_key(&entity))
    }

    /// The object that an expression names, or else a temporary that holds its value.
    pub(super) fn locate(&mut self, expression: Term) -> Result<Place> {
        self.nested(|sema| match sema.lvalue_place(expression)? {
            Some(place) => Ok(place),
            None => sema.evaluate(expression).map(|value| sema.allocate(value)),
        })
    }

    pub(super) fn lvalue_place(&mut self, expression: Term) -> Result<Option<Place>> {
        if let Some(call) = self.as_call(expression)? {
            return self.call(call).map(Some);
        }
        let (kind, parts) = self.terms.view(expression);
        let frame = self.memory.frames.last();
        Ok(Some(match kind {
            Kind::FunctionParameter(position) => {
                let element = parts.get(1).map_or(Ok(0), |&element| self.integer_value(element))?;
                let index = usize::from(position.index) + element as usize;
                match self.memory.frames.last().and_then(|frame| frame.parameters.get(index)) {
                    Some(place) => place.clone(),
                    None => return self.ill_formed("a parameter is not a constant"),
                }
            }
            Kind::Entity(_)
                if let Some(place) = frame.and_then(|frame| frame.locals.get(&expression)) =>
            {
                place.clone()
            }
            Kind::Entity(id) if self.decls[id].is_field() => {
                self.field(self.this()?, expression)?
            }
            Kind::Entity(id) if self.decls[id].variable().is_some() => {
                self.static_place(expression)?
            }
            Kind::String => self.static_place(expression)?,
            Kind::Spelled { .. } => self.locate(parts[0])?,
            Kind::Cast(_) if self.reference_kind(parts[0]).is_some() => {
                self.bind(parts[0], parts[1])?
            }
            Kind::Conditional
                if self.type_of(expression).is_ok_and(|ty| self.reference_kind(ty).is_some()) =>
            {
                let chosen = if self.is_true(parts[0])? { 1 } else { 2 };
                self.locate(parts[chosen])?
            }
            Kind::Binary(operator @ (Operator::Dot | Operator::Arrow)) => {
                let (_, member) = self.accessed_member(operator, parts[0], parts[1])?;
                if !self.is_automatic(member) {
                    return self.locate(member).map(Some);
                }
                let object = self.accessed_object(operator, parts[0])?;
                self.field(object, member)?
            }
            Kind::Binary(Operator::Subscript) | Kind::Prefix(Operator::Dereference) => {
                let pointer = self.evaluate(parts[0])?;
                let index = parts.get(1).map_or(Ok(0), |&index| self.integer_value(index))?;
                let pointer = self.advanced(pointer, index)?;
                self.pointed_at(pointer)?
            }
            Kind::Binary(operator) if operator.is_assignment() => {
                self.assign(operator, parts[0], parts[1])?
            }
            Kind::Prefix(operator @ (Operator::Increment | Operator::Decrement)) => {
                self.step(operator, parts[0])?.0
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn accessed_object(&mut self, operator: Operator, object: Term) -> Result<Place> {
        if operator == Operator::Dot {
            return self.locate(object);
        }
        let pointer = self.evaluate(object)?;
        self.pointed_at(pointer)
    }

    pub(super) fn static_place(&mut self, named: Term) -> Result<Place> {
        if let Some(place) = self.memory.statics.get(&named) {
            return Ok(place.clone());
        }
        let value = match self.terms.view(named) {
            (Kind::String, parts) => self.initialize(parts[0], named)?,
            _ => self.initial_value(named)?,
        };
        let place = self.allocate(value);
        self.memory.statics.insert(named, place.clone());
        Ok(place)
    }

    /// Where a variable or a parameter of type `ty` lives: a reference shares its object's place.
    pub(super) fn bind(&mut self, ty: Term, initializer: Term) -> Result<Place> {
        let object = self.unqualified(self.referent(ty));
        if self.reference_kind(ty).is_some() && self.terms.kind(initializer) != Kind::Braced {
            let given = self.type_of(initializer)?;
            let given = self.unqualified(self.referent(given));
            if self.same(given, object) || self.ancestors(given)?.contains(&object) {
                let place = self.locate(initializer)?;
                return if self.is_class(object) { self.base(place, object) } else { Ok(place) };
            }
        }
        self.initialize(object, initializer).map(|value| self.allocate(value))
    }

    fn field(&mut self, object: Place, field: Term) -> Result<Place> {
        let class = self.parent_of(field).unwrap_or(field);
        let object = self.base(object, class)?;
        let index = self.members(class)?.iter().position(|member| member.name == field);
        match index.filter(|_| !self.is_union(class)) {
            Some(index) => Ok(object.part(index)),
            None => self.unsupported("this member access in a constant"),
        }
    }

    /// The part of an object that is of a class.
    pub(super) fn base(&mut self, mut place: Place, class: Term) -> Result<Place> {
        'descend: loop {
            let own = self.type_of_value(self.read(&place)?);
            if own == class {
                return Ok(place);
            }
            for (index, base) in self.bases(own)?.into_iter().enumerate() {
                if self.ancestors(base.ty)?.contains(&class) {
                    place = place.part(index);
                    continue 'descend;
                }
            }
            return self.unsupported("converting to a derived class in a constant");
        }
    }

    fn assign(&mut self, operator: Operator, target: Term, source: Term) -> Result<Place> {
        let ty = self.value_type(target)?;
        let mut value = if operator == Operator::Assign {
            self.initialize(ty, source)?
        } else {
            self.evaluate(source)?
        };
        let place = self.modifiable(target)?;
        if let Some(operator) = super::arithmetic::compounded(operator) {
            value = self.combine(operator, self.read(&place)?, value)?;
            value = self.initialize(ty, value)?;
        }
        self.store(&place, value)?;
        Ok(place)
    }

    /// `++` or `--`, and the value from before.
    pub(super) fn step(&mut self, operator: Operator, target: Term) -> Result<(Place, Term)> {
        let place = self.modifiable(target)?;
        let (before, one) =
            (self.read(&place)?, self.terms.integer(1, manglescope_symbols::model::Builtin::Int));
        let operator =
            if operator == Operator::Increment { Operator::Add } else { Operator::Subtract };
        let after = self.combine(operator, before, one)?;
        let after = self.initialize(self.type_of_value(before), after)?;
        self.store(&place, after)?;
        Ok((place, before))
    }

    fn modifiable(&mut self, target: Term) -> Result<Place> {
        let ty = self.type_of(target)?;
        if !self.is_modifiable(ty) {
            return self.ill_formed("this cannot be changed");
        }
        self.locate(target)
    }
}
