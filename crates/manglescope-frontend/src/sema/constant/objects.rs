//! Initializing constants, and building those of classes and arrays.

use manglescope_symbols::model::{Builtin, ClassKey};

use super::calls::Call;
use super::memory::{Frame, Place};
use crate::declaration::{Initializer, Origin};
use crate::failure::Result;
use crate::sema::{Sema, Wanted};
use crate::term::{Kind, Name, Term};

/// A base, whose name is its type, or a field.
pub(super) struct Member {
    pub name: Term,
    ty: Term,
    default: Initializer,
}

impl Sema<'_> {
    /// The value that an object of type `ty` takes from an initializer.
    pub fn initialize(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        let ty = self.unqualified(ty);
        let (kind, parts) = self.terms.view(initializer);
        let is_array = self.terms.kind(ty) == Kind::Array;
        let is_class = self.is_class(ty)
            && self.declared(ty).is_some_and(|decl| decl.origin != Origin::Assumed);
        let value = match (kind, &*parts) {
            _ if self.reference_kind(ty).is_some() => {
                return self.unsupported("a reference inside a constant");
            }
            (Kind::String, &[_, characters]) if is_array => return self.initialize(ty, characters),
            (Kind::Braced, &[only]) if self.is_string_for(ty, only) => {
                return self.initialize(ty, only);
            }
            (Kind::Braced, _) if is_array => return self.nested(|sema| sema.aggregate(ty, &parts)),
            (Kind::Braced, _) if self.is_class(ty) => {
                return self.nested(|sema| sema.construct(ty, &parts));
            }
            _ if is_array => return self.unsupported("this initializer of a constant array"),
            _ if is_class => return self.nested(|sema| sema.copy_or_convert(ty, initializer)),
            (Kind::Braced, []) => self.terms.integer(0, Builtin::Int),
            (Kind::Braced, &[only]) => self.evaluate(only)?,
            _ => self.evaluate(initializer)?,
        };
        let value = self.scalar(value, Some(ty))?;
        self.convert(value, ty)
    }

    fn is_string_for(&self, array: Term, initializer: Term) -> bool {
        self.terms.kind(initializer) == Kind::String
            && self.terms.kind(array) == Kind::Array
            && self.builtin_of(self.terms.parts(array)[0]).is_some()
    }

    /// What an object converts to. Any other value comes back as it is.
    pub(super) fn scalar(&mut self, value: Term, wanted: Option<Term>) -> Result<Term> {
        if self.terms.kind(value) != Kind::Aggregate || wanted.is_some_and(|ty| self.is_void(ty)) {
            return Ok(value);
        }
        let class = self.type_of_value(value);
        let mut routes = self.lookup(class, Name::Conversion, Wanted::Anything)?;
        if routes.len() > 1 {
            routes.retain(|&route| {
                self.declared_type(route).is_ok_and(|ty| self.terms.part(ty, 0) == wanted)
            });
        }
        match routes[..] {
            [function] if !self.is_template_name(function) => {
                let call =
                    Call { function, object: Some(self.allocate(value)), arguments: Vec::new() };
                let result = self.call(call)?;
                self.load(&result)
            }
            _ => self
                .unsupported(format!("this conversion of a constant `{}`", self.describe(class))),
        }
    }

    fn is_of_class(&mut self, expression: Term, class: Term) -> Result<bool> {
        if matches!(self.terms.kind(expression), Kind::Braced | Kind::Designated(_)) {
            return Ok(false);
        }
        let ty = self.value_type(expression)?;
        Ok(self.ancestors(ty)?.contains(&class))
    }

    fn copy_or_convert(&mut self, class: Term, source: Term) -> Result<Term> {
        let ty = self.type_of(source)?;
        if self.unqualified(ty) == class {
            return self.evaluate(source);
        }
        if self.is_of_class(source, class)? || !self.constructors(class)?.is_empty() {
            return self.construct(class, &[source]);
        }
        let value = self.evaluate(source)?;
        let value = self.scalar(value, Some(class))?;
        self.convert(value, class)
    }

    fn construct(&mut self, class: Term, arguments: &[Term]) -> Result<Term> {
        let constructors = self.constructors(class)?;
        let viable = self.viable(&constructors, None, None, arguments)?;
        let chosen = self.best(viable)?;
        let copies = matches!(*arguments, [only] if self.is_of_class(only, class)?);
        match chosen {
            // Without a constructor that takes the class, the implicit one is the best.
            Some(function)
                if self.body_of(function)?.is_some()
                    && (!copies || self.takes_class(function, class)?) =>
            {
                let object = self.blank(class)?;
                self.call(Call {
                    function,
                    object: Some(object.clone()),
                    arguments: arguments.to_vec(),
                })?;
                self.read(&object)
            }
            _ if copies => {
                let place = self.locate(arguments[0])?;
                let place = self.base(place, class)?;
                self.read(&place)
            }
            _ if constructors.is_empty() || chosen.is_some() && arguments.is_empty() => {
                self.aggregate(class, arguments)
            }
            _ => self.unsupported(format!(
                "making a constant `{}` from these arguments",
                self.describe(class)
            )),
        }
    }

    pub fn takes_class(&mut self, constructor: Term, class: Term) -> Result<bool> {
        let ty = self.declared_type(constructor)?;
        let first = self.prototype(ty).and_then(|own| own.parameters.first().copied());
        Ok(first.is_some_and(|first| self.unqualified(self.referent(first)) == class))
    }

    pub(super) fn is_union(&self, ty: Term) -> bool {
        self.declared(ty)
            .and_then(|decl| decl.class())
            .is_some_and(|class| class.key == ClassKey::Union)
    }

    /// The parts of a class or an array, in order.
    pub(super) fn members(&mut self, ty: Term) -> Result<Vec<Member>> {
        let plain = |ty| Member { name: ty, ty, default: Initializer::None };
        if let (Kind::Array, &[element, length]) = (self.terms.kind(ty), &*self.terms.parts(ty)) {
            let length = self
                .integer_value(length)?
                .min(manglescope_symbols::limits::TEMPLATE_STEPS as i128)
                as usize;
            self.steps += length;
            self.within_budget()?;
            return Ok((0..length).map(|_| plain(element)).collect());
        }
        let (definition, _) = self.definition(ty)?;
        let decl = &self.decls[definition];
        let known = decl.origin == Origin::Source
            && decl.class().is_some_and(|own| own.defined)
            && self.has_only_plain_fields(definition);
        if !known || !self.virtual_functions(ty)?.is_empty() {
            return self.unsupported(format!("a constant of `{}`", self.describe(ty)));
        }
        let parts = self.parts_of_class(ty)?;
        let default = |name| {
            self.declared(name)
                .and_then(|decl| decl.variable())
                .map_or(Initializer::None, |own| own.initializer)
        };
        Ok(parts
            .into_iter()
            .map(|(name, ty)| Member { name, ty, default: default(name) })
            .collect())
    }

    /// An object whose parts are yet to be made.
    fn blank(&mut self, ty: Term) -> Result<Place> {
        let mut parts = vec![ty];
        let count = if self.is_union(ty) { 1 } else { self.members(ty)?.len() };
        parts.resize(count + 1, self.terms.integer(0, Builtin::Int));
        let value = self.terms.intern(Kind::Aggregate, &parts);
        Ok(self.allocate(value))
    }

    fn aggregate(&mut self, ty: Term, mut given: &[Term]) -> Result<Term> {
        let value = self.fill(ty, &mut given)?;
        if given.is_empty() {
            Ok(value)
        } else {
            self.ill_formed(format!("these initializers do not fit `{}`", self.describe(ty)))
        }
    }

    /// Takes as many initializers as the aggregate has room for.
    fn fill(&mut self, ty: Term, given: &mut &[Term]) -> Result<Term> {
        let mut parts = vec![ty];
        for member in self.members(ty)? {
            let name = self.declared(member.name).map(|decl| decl.name);
            let value = match given.first().map(|&first| (first, self.terms.view(first))) {
                Some((_, (Kind::Designated(field), value)))
                    if name == Some(Name::Identifier(field)) =>
                {
                    *given = &given[1..];
                    self.initialize(member.ty, value[0])?
                }
                Some((_, (Kind::Designated(_), _))) if self.is_union(ty) => continue,
                Some((_, (Kind::Designated(_), _))) | None => {
                    let so_far = matches!(member.default, Initializer::Value(_))
                        .then(|| self.terms.intern(Kind::Aggregate, &parts));
                    let this = so_far.map(|value| self.allocate(value));
                    self.in_frame(Frame { this, ..Frame::default() }, |sema| {
                        sema.default_value(&member)
                    })?
                }
                Some((first, _)) if self.lacks_braces(member.ty, first)? => {
                    let inner = self.unqualified(member.ty);
                    self.nested(|sema| sema.fill(inner, given))?
                }
                Some((first, _)) => {
                    *given = &given[1..];
                    self.initialize(member.ty, first)?
                }
            };
            if let (true, Some(Name::Identifier(active))) = (self.is_union(ty), name) {
                parts.push(self.terms.intern(Kind::Designated(active), &[value]));
                break;
            }
            parts.push(value);
        }
        Ok(self.terms.intern(Kind::Aggregate, &parts))
    }

    fn lacks_braces(&mut self, ty: Term, first: Term) -> Result<bool> {
        let ty = self.unqualified(ty);
        Ok(self.terms.kind(first) != Kind::Braced
            && (self.terms.kind(ty) == Kind::Array && !self.is_string_for(ty, first)
                || self.is_class(ty)
                    && self.constructors(ty)?.is_empty()
                    && !self.is_of_class(first, ty)?))
    }

    fn default_value(&mut self, member: &Member) -> Result<Term> {
        let initializer = match member.default {
            Initializer::None => self.terms.intern(Kind::Braced, &[]),
            Initializer::Value(value) => self.substitute_within(value, member.name)?,
            Initializer::NotUnderstood => {
                return self
                    .unsupported(format!("the initializer of `{}`", self.describe(member.name)));
            }
        };
        self.initialize(member.ty, initializer)
    }

    /// What a constructor does before its body. Each initializer is a member and its arguments.
    pub(super) fn initialize_members(
        &mut self,
        class: Term,
        initializers: &[(Term, Term)],
    ) -> Result<()> {
        let this = self.this()?;
        if self.is_union(class) {
            return self.unsupported("a union's constructor in a constant");
        }
        if let Some(&(_, arguments)) = initializers.iter().find(|(name, _)| *name == class) {
            let value = self.initialize(class, arguments)?;
            return self.store(&this, value);
        }
        for (index, member) in self.members(class)?.into_iter().enumerate() {
            let value = match initializers.iter().find(|(name, _)| *name == member.name) {
                Some(&(_, arguments)) => self.initialize(member.ty, arguments)?,
                None => self.default_value(&member)?,
            };
            self.store(&this.part(index), value)?;
        }
        Ok(())
    }
}
