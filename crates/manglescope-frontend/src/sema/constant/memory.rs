//! The objects that a constant expression reads and changes.

use manglescope_symbols::model::{Builtin, Operator};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::failure::Result;
use crate::form::Form;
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
    initializing: FxHashSet<Term>,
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
        match self.terms.form(value) {
            Form::Aggregate { members, .. } if let Some(&member) = members.get(index) => Ok(member),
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
        let Form::Aggregate { ty, members } = self.terms.form(whole) else { return Ok(whole) };
        let mut members = members.to_vec();
        members[index] = part;
        self.spend(members.len() / 2)?;
        Ok(self.object_of(ty, &members))
    }

    /// The value at a place, where an array gives a pointer.
    pub(super) fn load(&mut self, place: &Place) -> Result<Term> {
        let value = self.read(place)?;
        let ty = self.type_of_value(value);
        if !self.is_array(ty) {
            return Ok(value);
        }
        let pointer = self.decay(ty);
        Ok(self.pointer_to(pointer, &place.part(0)))
    }

    pub(super) fn pointer_to(&mut self, ty: Term, place: &Place) -> Term {
        let mut parts = vec![ty];
        parts.extend(place.path.iter().map(|&index| self.size_value(index as i128)));
        self.terms.intern(Kind::PointerInto(place.object), &parts)
    }

    fn pointed_at(&mut self, pointer: Term) -> Result<Place> {
        match self.terms.form(pointer) {
            Form::PointerInto { object, path, .. } => {
                let path = path.iter().map(|&index| Ok(self.integer_value(index)? as usize));
                Ok(Place { object, path: path.collect::<Result<_>>()? })
            }
            Form::Address { ty: pointer, entity } => {
                let place = self.locate(entity)?;
                let ty = self.type_of_value(self.read(&place)?);
                let pointee = self.pointee(pointer).map(|pointee| self.unqualified(pointee));
                let decayed = self.is_array(ty) && pointee != Some(ty);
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
        self.is_field(entity)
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
        use Operator as Op;
        if let Some(place) = self.resolved_place(expression)? {
            return Ok(Some(place));
        }
        let frame = self.memory.frames.last();
        Ok(Some(match self.terms.form(expression) {
            Form::FunctionParameter { position, element, .. } => {
                let element = element.map_or(Ok(0), |element| self.integer_value(element))?;
                let index = usize::from(position.index) + element as usize;
                match self.memory.frames.last().and_then(|frame| frame.parameters.get(index)) {
                    Some(place) => place.clone(),
                    None => return self.ill_formed("a parameter is not a constant"),
                }
            }
            Form::Entity { .. }
                if let Some(place) = frame.and_then(|frame| frame.locals.get(&expression)) =>
            {
                place.clone()
            }
            Form::Entity { id, .. } if self.decls[id].is_field() => {
                self.field(self.this()?, expression)?
            }
            Form::Entity { id, .. } if self.decls[id].variable().is_some() => {
                self.static_place(expression)?
            }
            Form::String { .. } => self.static_place(expression)?,
            Form::Spelled { meaning, .. } => self.locate(meaning)?,
            Form::Cast { ty, operand, .. } if self.is_reference(ty) && ty != operand => {
                self.bind(ty, operand)?
            }
            Form::Conditional { condition, then, otherwise }
                if self.type_of(expression).is_ok_and(|ty| self.is_reference(ty)) =>
            {
                let chosen = if self.is_true(condition)? { then } else { otherwise };
                self.locate(chosen)?
            }
            Form::Binary { operator: operator @ (Op::Dot | Op::Arrow), left, right } => {
                let (_, member) = self.accessed_member(operator, left, right)?;
                if !self.is_automatic(member) {
                    return self.locate(member).map(Some);
                }
                let object = self.accessed_object(operator, left)?;
                let object = self.locate(object)?;
                self.field(object, member)?
            }
            Form::Binary { operator: Op::Subscript, left, right } => {
                let pointer = self.evaluate(left)?;
                let index = self.integer_value(right)?;
                let pointer = self.advanced(pointer, index)?;
                self.pointed_at(pointer)?
            }
            Form::Prefix { operator: Op::Dereference, operand } => {
                let pointer = self.evaluate(operand)?;
                self.pointed_at(pointer)?
            }
            Form::Binary { operator, left, right } if operator.is_assignment() => {
                self.assign(operator, left, right)?
            }
            Form::Prefix { operator: operator @ (Op::Increment | Op::Decrement), operand } => {
                self.step(operator, operand)?.0
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn static_place(&mut self, named: Term) -> Result<Place> {
        if let Some(place) = self.memory.statics.get(&named) {
            return Ok(place.clone());
        }
        if !self.memory.initializing.insert(named) {
            return self.ill_formed(format!("`{}` is defined by itself", self.describe(named)));
        }
        let value = match self.terms.form(named) {
            Form::String { ty, .. } => self.initialize(ty, named),
            _ => self.initial_value(named),
        };
        self.memory.initializing.remove(&named);
        let value = value?;
        let place = self.allocate(value);
        self.memory.statics.insert(named, place.clone());
        Ok(place)
    }

    /// Where a variable or a parameter of type `ty` lives: a reference shares its object's place.
    pub(super) fn bind(&mut self, ty: Term, initializer: Term) -> Result<Place> {
        let object = self.without_cvref(ty);
        if self.is_reference(ty) && self.has_own_type(initializer) {
            let given = self.type_of(initializer)?;
            let given = self.without_cvref(given);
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
        let index = self.members(class)?.iter().position(|&(member, _)| member == field);
        match index.filter(|_| !self.is_union(class)) {
            Some(index) => Ok(object.part(index)),
            None => self.unsupported("this member access in a constant"),
        }
    }

    /// The part of an object that is of a class.
    pub(super) fn base(&mut self, mut place: Place, class: Term) -> Result<Place> {
        'descend: loop {
            let ty = self.type_of_value(self.read(&place)?);
            if ty == class {
                return Ok(place);
            }
            for (index, base) in self.bases(ty)?.into_iter().enumerate() {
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
        let before = self.read(&place)?;
        let one = self.terms.integer(1, Builtin::Int);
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
