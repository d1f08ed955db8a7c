use manglescope_symbols::model::{Microsoft, Node, NodeId, PackMarker};

use super::Msvc;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{Kind, Term};

impl Msvc<'_, '_, '_> {
    pub(super) fn arguments(
        &mut self,
        template: DeclId,
        arguments: &[Term],
    ) -> Result<Vec<NodeId>> {
        let head = self.sema.decls[template].template.clone();
        let (mut lowered, mut after_pack) = (Vec::new(), false);
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = head
                .as_ref()
                .and_then(|head| head.parameters.get(index))
                .map(|parameter| parameter.term);
            let value_type = parameter
                .filter(|&parameter| self.sema.is_expression(parameter))
                .and_then(|parameter| self.sema.terms.part(parameter, 0));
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
        let (kind, parts) = self.sema.terms.view(argument);
        let has = |habit| self.sema.options.compiler.has(habit);
        let shows_type = typed
            && match kind {
                Kind::Null if self.sema.terms.kind(parts[0]) == Kind::MemberPointer => false,
                Kind::Integer(_) | Kind::Null => has(Habit::TypesAutoIntegers),
                Kind::Float(_) | Kind::Address => has(Habit::TypesAutoArguments),
                _ => false,
            };
        if shows_type { self.typed(parts[0], value) } else { Ok(value) }
    }

    fn typed(&mut self, ty: Term, value: NodeId) -> Result<NodeId> {
        let ty = self.ty(ty)?;
        Ok(self.microsoft(Microsoft::Typed { ty, value }))
    }

    /// Every integer is taken as a signed one of 64 bits.
    pub(super) fn offset(&mut self, value: i128) -> NodeId {
        let value = if value > i128::from(u64::MAX) || value < i128::from(i64::MIN) {
            value
        } else {
            (value as i64).into()
        };
        self.integer(None, value < 0, value.unsigned_abs())
    }

    fn value(&mut self, value: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(value);
        let ty = parts.first().copied().unwrap_or(value);
        match kind {
            Kind::Null | Kind::Address if self.sema.terms.kind(ty) == Kind::MemberPointer => {
                self.member_pointer(ty, parts.get(1).copied(), false)
            }
            Kind::Integer(value) => Ok(self.offset(value)),
            Kind::Null => Ok(self.offset(0)),
            Kind::Float(bits) => {
                let lowered = self.ty(ty)?;
                self.float(bits, ty, lowered)
            }
            Kind::Address => {
                let entity = self.entity(parts[1])?;
                Ok(self.node(Node::EntityLiteral(entity)))
            }
            Kind::Aggregate if let (Kind::Array, array) = self.sema.terms.view(ty) => {
                let values = parts[1..]
                    .iter()
                    .map(|&element| self.part(element))
                    .collect::<Result<Vec<_>>>()?;
                let elements = Microsoft::Elements {
                    element: self.ty(array[0])?,
                    values: self.nodes.list(&values),
                };
                Ok(self.microsoft(elements))
            }
            Kind::Aggregate
                if let Some(&active) = parts.get(1)
                    && let Kind::Designated(name) = self.sema.terms.kind(active) =>
            {
                let name = self.sema.terms[name].to_owned();
                let union = Microsoft::Union {
                    ty: self.ty(ty)?,
                    field: Some(self.identifier(&name)),
                    value: Some(self.part(self.sema.terms.parts(active)[0])?),
                };
                Ok(self.microsoft(union))
            }
            Kind::Aggregate => {
                let mut members = Vec::new();
                for &field in &parts[1..] {
                    let (lowered, own) = (self.part(field)?, self.sema.terms.parts(field)[0]);
                    members.push(if self.sema.terms.kind(field) == Kind::Aggregate {
                        lowered
                    } else {
                        self.typed(own, lowered)?
                    });
                }
                let object =
                    Microsoft::Object { ty: self.ty(ty)?, members: self.nodes.list(&members) };
                Ok(self.microsoft(object))
            }
            _ => self.sema.unsupported("this kind of template argument in an MSVC symbol"),
        }
    }

    /// A value inside an object, where an address has another code.
    fn part(&mut self, value: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(value);
        match kind {
            Kind::Null | Kind::Address if self.sema.terms.kind(parts[0]) == Kind::MemberPointer => {
                self.member_pointer(parts[0], parts.get(1).copied(), true)
            }
            Kind::Address => {
                let declared = self.sema.deduced_type(parts[1])?;
                if self.sema.terms.kind(declared) == Kind::Array {
                    return self.sema.unsupported("the address of an array inside a constant");
                }
                let entity = self.entity(parts[1])?;
                Ok(self.microsoft(Microsoft::Referent(entity)))
            }
            _ => self.value(value),
        }
    }
}
