//! Template arguments, and the constants among them.

use manglescope_symbols::model::{Microsoft, Node, NodeId, PackMarker, Qualifiers};

use super::Msvc;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Kind, Term};

impl Msvc<'_, '_, '_> {
    pub(super) fn arguments(
        &mut self,
        template: DeclId,
        arguments: &[Term],
    ) -> Result<Vec<NodeId>> {
        let head = self.sema.decls[template].template.clone();
        let mut lowered = Vec::new();
        let mut after_pack = false;
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = head.as_ref().and_then(|head| head.parameters.get(index));
            let value_type = match parameter.map(|parameter| self.sema.terms.form(parameter.term)) {
                Some(Form::ValueParameter { ty, .. }) => Some(ty),
                _ => None,
            };
            let is_pack = self.sema.terms.kind(argument) == Kind::Pack;
            if std::mem::replace(&mut after_pack, is_pack) && is_pack {
                lowered.push(self.microsoft(Microsoft::Pack(PackMarker::Separator)));
            }
            let elements = self.sema.flatten(&[argument]);
            if elements.is_empty() {
                lowered.push(self.microsoft(Microsoft::Pack(if value_type.is_some() {
                    PackMarker::NoValues
                } else {
                    PackMarker::NoTypes
                })));
            }
            let is_typed = value_type.is_some_and(|ty| {
                let ty = self.sema.unqualified(ty);
                matches!(self.sema.terms.kind(ty), Kind::Auto { .. } | Kind::Deduced)
            });
            let is_of_function = self.sema.decls[template].function().is_some();
            for element in elements {
                // Clang's `F` goes by how a parameter was written, which a substituted type hides.
                if is_of_function && self.sema.qualifiers(element).contains(Qualifiers::UNALIGNED) {
                    return self
                        .sema
                        .unsupported("an `__unaligned` argument of a function template");
                }
                if is_of_function && let Some(null) = self.null_member_of_function(element)? {
                    lowered.push(null);
                    continue;
                }
                lowered.push(self.argument(element, is_typed)?);
            }
        }
        Ok(lowered)
    }

    /// The argument of an `auto` parameter is `typed`.
    fn argument(&mut self, argument: Term, typed: bool) -> Result<NodeId> {
        if self.sema.declared(argument).is_some_and(|decl| matches!(decl.kind, DeclKind::Alias(_)))
        {
            let name = self.name(argument)?;
            return Ok(self.microsoft(Microsoft::Alias(name)));
        }
        if !self.sema.is_expression(argument) {
            return self.ty(argument);
        }
        let value = self.value(argument)?;
        let kind = self.sema.terms.kind(argument);
        let ty = self.sema.type_of_value(argument);
        let has = |habit| self.sema.options.compiler.has(habit);
        let shows_type = typed
            && match kind {
                Kind::Null if self.sema.is_member_pointer(ty) => false,
                Kind::Integer(_) | Kind::Null => has(Habit::TypesAutoIntegers),
                Kind::Float(_) | Kind::Address => has(Habit::TypesAutoArguments),
                _ => false,
            };
        if shows_type { self.typed(ty, value) } else { Ok(value) }
    }

    fn typed(&mut self, ty: Term, value: NodeId) -> Result<NodeId> {
        let ty = self.ty(ty)?;
        Ok(self.microsoft(Microsoft::Typed { ty, value }))
    }

    /// Every integer is taken as a signed one of 64 bits: `K<~0ull>` has `$0?0`, as `K<-1>` has.
    pub(super) fn offset(&mut self, value: i128) -> NodeId {
        let value = if value > i128::from(u64::MAX) || value < i128::from(i64::MIN) {
            value
        } else {
            (value as i64).into()
        };
        self.integer(None, value < 0, value.unsigned_abs())
    }

    fn value(&mut self, value: Term) -> Result<NodeId> {
        let is_member = self.sema.is_member_pointer(self.sema.type_of_value(value));
        match self.sema.terms.form(value) {
            Form::Null { ty } if is_member => self.member_pointer(ty, None, false),
            Form::Address { ty, entity } if is_member => {
                self.member_pointer(ty, Some(entity), false)
            }
            Form::Integer { value, .. } => Ok(self.offset(value)),
            Form::Null { .. } => Ok(self.offset(0)),
            Form::Float { bits, ty } => {
                let lowered = self.ty(ty)?;
                self.float(bits, ty, lowered)
            }
            Form::Address { entity, .. } => {
                let entity = self.entity(entity)?;
                Ok(self.node(Node::EntityLiteral(entity)))
            }
            Form::Aggregate { ty, members } => {
                self.object(ty, &members).map(|object| self.microsoft(object))
            }
            _ => self.sema.unsupported("this kind of template argument in an MSVC symbol"),
        }
    }

    fn object(&mut self, ty: Term, members: &[Term]) -> Result<Microsoft> {
        if let Form::Array { element, .. } = self.sema.terms.form(ty) {
            let values = members.map_each(&mut |member| self.part(member))?;
            return Ok(Microsoft::Elements {
                element: self.ty(element)?,
                values: self.nodes.list(&values),
            });
        }
        if let Some(Form::Designated { field, value }) =
            members.first().map(|&active| self.sema.terms.form(active))
        {
            let field = self.sema.terms[field].to_owned();
            return Ok(Microsoft::Union {
                ty: self.ty(ty)?,
                field: Some(self.identifier(&field)),
                value: Some(self.part(value)?),
            });
        }
        let mut lowered = Vec::new();
        for &member in members {
            let value = self.part(member)?;
            let shows_type = self.sema.terms.kind(member) != Kind::Aggregate;
            lowered.push(if shows_type {
                self.typed(self.sema.type_of_value(member), value)?
            } else {
                value
            });
        }
        Ok(Microsoft::Object { ty: self.ty(ty)?, members: self.nodes.list(&lowered) })
    }

    /// A value inside an object, where an address has another code:
    /// `K<P{&v}>` has `E?v@@3HA`, where `J<&v>` has `$1?v@@3HA`.
    fn part(&mut self, value: Term) -> Result<NodeId> {
        let is_member = self.sema.is_member_pointer(self.sema.type_of_value(value));
        match self.sema.terms.form(value) {
            Form::Null { ty } if is_member => self.member_pointer(ty, None, true),
            Form::Address { ty, entity } if is_member => {
                self.member_pointer(ty, Some(entity), true)
            }
            Form::Address { entity, .. } => {
                let declared = self.sema.deduced_type(entity)?;
                if self.sema.is_array(declared) {
                    return self.sema.unsupported("the address of an array inside a constant");
                }
                let entity = self.entity(entity)?;
                Ok(self.microsoft(Microsoft::Referent(entity)))
            }
            _ => self.value(value),
        }
    }
}
