//! Describing a class to the code that lays it out.

use manglescope_symbols::model::{Access, ClassKey, Placement};
use rustc_hash::FxHashMap;

use super::{LARGEST_OBJECT, StandIn};
use crate::declaration::{Class, DeclId, DeclKind, Initializer, Origin};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::layout::{Definition, DirectBase, Extent, Field, Method, RecordId, Signature};
use crate::layout_hints::{Hint, LayoutHints};
use crate::sema::Sema;
use crate::term::{Name, Term};

impl Sema<'_> {
    pub(super) fn record_id(&mut self, class: Term, stand_in: StandIn) -> Result<RecordId> {
        if let Some(known) = self.layouts.records[stand_in as usize].find(class) {
            return Ok(known);
        }
        let id = self.defining_decl(class)?;
        let decl = &self.decls[id];
        let is_incomplete = decl.origin == Origin::Source && !decl.is_defined_class();
        if is_incomplete || !self.layouts.open.insert((class, stand_in)) {
            return self.ill_formed(format!("`{}` is incomplete", self.describe(class)));
        }
        // This takes the call stack of several steps.
        let definition = self.nested(|sema| sema.nested(|sema| sema.define(class, id, stand_in)));
        self.layouts.open.remove(&(class, stand_in));
        let definition = definition?;
        let records = &self.layouts.records[stand_in as usize];
        let bases = definition.bases.iter().map(|base| records[base.record].layout.size);
        let fields =
            definition.fields.iter().map(|field| field.extent.size.max(field.bits.unwrap_or(0)));
        if bases.chain(fields).fold(0, u64::saturating_add) >= LARGEST_OBJECT {
            return self.ill_formed(format!("`{}` is too large", self.describe(class)));
        }
        Ok(self.layouts.records[stand_in as usize].add(definition, self.options))
    }

    fn define(&mut self, class: Term, id: DeclId, stand_in: StandIn) -> Result<Definition> {
        let decl = &self.decls[id];
        let hints = self.hints_of(id);
        let declares = |name| !self.declared_in(id, name).is_empty();
        let mut definition = Definition {
            class,
            is_union: decl.class().is_some_and(|class| class.key == ClassKey::Union),
            bases: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            is_pod: false,
            is_cxx11_pod: false,
            declares_constructor_or_destructor: declares(Name::Constructor)
                || declares(Name::Destructor),
            alignment: None,
            flags: hints.flags,
            pragmas: hints.pragmas,
            unknown: None,
        };
        let origin = decl.origin;
        let has_captures = decl.class().is_some_and(Class::has_captures);
        if self.add_bases(&mut definition, origin, stand_in).if_understood()?.is_none() {
            definition.flags |= Hint::NOT_UNDERSTOOD | Hint::UNREAD_FUNCTION;
        }
        self.add_methods(&mut definition, id, stand_in)?;
        match self.asked_alignment(&hints.alignments, class).if_understood()? {
            Some(alignment) if !has_captures => definition.alignment = alignment,
            _ => definition.flags |= Hint::NOT_UNDERSTOOD,
        }
        if origin == Origin::Source {
            self.add_fields(&mut definition, id, stand_in)?;
            self.judge_pod(&mut definition, id, stand_in)?;
        } else if let Some(fields) = self.library_fields(class, stand_in).if_understood()?.flatten()
        {
            definition.fields = fields;
        } else {
            definition.flags |= Hint::NOT_UNDERSTOOD | Hint::UNREAD_FUNCTION;
        }
        self.add_stand_ins(&mut definition, stand_in);
        Ok(definition)
    }

    fn hints_of(&self, id: DeclId) -> LayoutHints {
        self.decls[id].layout_hints.as_deref().cloned().unwrap_or_default()
    }

    fn add_stand_ins(&mut self, definition: &mut Definition, stand_in: StandIn) {
        let class = definition.class;
        if definition.flags.contains(Hint::NOT_UNDERSTOOD) {
            definition.unknown = Some(class);
            if stand_in == StandIn::Large {
                definition
                    .fields
                    .insert(0, Field { extent: stand_in.extent(class), ..Field::default() });
            }
        }
        if definition.flags.contains(Hint::UNREAD_FUNCTION) {
            definition.unknown = Some(class);
            if stand_in == StandIn::Large {
                let signature = Signature { name: Name::Unnamed, ty: class };
                definition.methods.insert(0, Method::implicit(signature, 0));
            }
        }
    }

    fn add_bases(
        &mut self,
        definition: &mut Definition,
        origin: Origin,
        stand_in: StandIn,
    ) -> Result<()> {
        for base in self.bases(definition.class)? {
            // The library has bases that only spare it from repeating typedefs.
            let name = self.decl_of(base.ty).and_then(|id| self.identifier(id));
            if origin == Origin::Library && name.is_some_and(|name| name.starts_with("__")) {
                continue;
            }
            definition.bases.push(DirectBase {
                record: self.record_id(base.ty, stand_in)?,
                is_virtual: base.is_virtual,
                is_public: base.access == Access::Public || origin == Origin::Library,
            });
        }
        Ok(())
    }

    fn add_fields(
        &mut self,
        definition: &mut Definition,
        id: DeclId,
        stand_in: StandIn,
    ) -> Result<()> {
        for member in self.decls[id].members.clone() {
            let (ty, bits) = match &self.decls[member].kind {
                &DeclKind::UnnamedBitField { ty, bits } => (ty, bits),
                DeclKind::Variable(variable)
                    if variable.linkage.has_this()
                        && let Some(ty) = variable.ty =>
                {
                    (ty, variable.bits)
                }
                _ => continue,
            };
            if !self.has_hint(member, Hint::PROPERTY) {
                let field = self
                    .field_to_place(definition.class, (member, ty), bits, stand_in)
                    .if_understood()?;
                let extent = stand_in.extent(definition.class);
                let unknown = Field { declared: Some((member, ty)), extent, ..Field::default() };
                definition.fields.push(field.unwrap_or(unknown));
            }
        }
        Ok(())
    }

    fn field_to_place(
        &mut self,
        class: Term,
        (id, pattern): (DeclId, Term),
        bits: Initializer,
        stand_in: StandIn,
    ) -> Result<Field> {
        let ty = self.substitute_within(pattern, class)?;
        let hints = self.hints_of(id);
        let extent = match self.terms.form(ty) {
            // A flexible array member takes no room, but is aligned.
            Form::Array { element, length: None } => {
                Extent { size: 0, is_array: true, ..self.extent(element, stand_in)? }
            }
            _ => self.extent(ty, stand_in)?,
        };
        let overlaps_in_msvc = hints.has(Hint::NO_UNIQUE_ADDRESS) && self.options.target.is_msvc();
        if hints.has(Hint::NOT_UNDERSTOOD) || overlaps_in_msvc || bits == Initializer::NotUnderstood
        {
            return self.unsupported("the layout of this field");
        }
        let mut field = Field {
            declared: Some((id, ty)),
            extent,
            bits: None,
            is_unnamed: self.decls[id].name == Name::Unnamed,
            alignment: self.asked_alignment(&hints.alignments, class)?,
            typedef_alignment: self.asked_alignment(hints.typedef_alignment.as_slice(), class)?,
            flags: hints.flags,
        };
        if let Initializer::Value(bits) = bits {
            let bits = self.substitute_within(bits, class)?;
            let Ok(bits) = u32::try_from(self.integer_value(bits)?) else {
                return self.ill_formed("the width of this bit-field is negative or too large");
            };
            // The size of a guessed type says nothing of where its bits go.
            field.bits = extent.unknown.is_none().then_some(bits.into());
        }
        Ok(field)
    }

    fn add_methods(
        &mut self,
        definition: &mut Definition,
        id: DeclId,
        stand_in: StandIn,
    ) -> Result<()> {
        let records = &self.layouts.records[stand_in as usize];
        let bases = || definition.bases.iter().map(|base| &records[base.record]);
        let may_override = bases().any(|base| base.is_polymorphic);
        let inherits_destructor = bases().any(|base| base.has_virtual_destructor);
        let mut positions = FxHashMap::default();
        for (position, member) in self.decls[id].members.clone().into_iter().enumerate() {
            let decl = &self.decls[member];
            // Each conversion has a name of its own.
            let first = *positions.entry(decl.name).or_insert(position);
            let position = if decl.name == Name::Conversion { position } else { first };
            let Some(function) = decl.function().filter(|function| function.linkage.has_this())
            else {
                continue;
            };
            let is_marked = function.linkage.placement == Some(Placement::Virtual);
            let records = &self.layouts.records[stand_in as usize];
            let may_be_virtual =
                || may_override && decl.template.is_none() && records.may_be_virtual(decl.name);
            if !is_marked && !may_be_virtual() {
                continue;
            }
            let (is_pure, is_deleted) = (function.pure, function.deleted);
            let function = self.denoted(member, definition.class)?;
            let Some((signature, result)) = self.virtual_signature(function).if_understood()?
            else {
                definition.flags |= Hint::UNREAD_FUNCTION;
                continue;
            };
            let records = &self.layouts.records[stand_in as usize];
            if is_marked || !records.overridden(&definition.bases, signature).is_empty() {
                let function = Some(function);
                let blank = Method::implicit(signature, position);
                definition.methods.push(Method { function, is_pure, is_deleted, result, ..blank });
            }
        }
        if inherits_destructor && !positions.contains_key(&Name::Destructor) {
            definition.methods.push(Method::implicit(self.destructor_signature(), usize::MAX));
        }
        Ok(())
    }

    fn destructor_signature(&mut self) -> Signature {
        Signature { name: Name::Destructor, ty: self.void_function(Vec::new()) }
    }

    /// What a member function's overrides share with it, and the class that its result points to.
    pub fn virtual_signature(&mut self, function: Term) -> Result<(Signature, Option<Term>)> {
        let name = self.name_of(function).unwrap_or_default();
        if name == Name::Destructor {
            return Ok((self.destructor_signature(), None));
        }
        let ty = self.declared_type(function)?;
        let ty = self.signature(ty);
        let Some(mut prototype) = self.prototype(ty) else {
            return self.ill_formed("this is not a function");
        };
        let is_indirect = self.is_reference(prototype.result);
        let object =
            self.pointee(prototype.result).or(is_indirect.then(|| self.referent(prototype.result)));
        let result = object.map(|ty| self.unqualified(ty)).filter(|&ty| self.is_class(ty));
        if name != Name::Conversion {
            prototype.result = self.terms.void();
        }
        Ok((Signature { name, ty: self.intern_function(&prototype) }, result))
    }
}
