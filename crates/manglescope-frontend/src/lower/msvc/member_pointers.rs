//! Pointers to members as template arguments, for which MSVC writes their representation.

use manglescope_symbols::model::{GeneratedName, Microsoft, Node, NodeId};

use super::Msvc;
use crate::failure::Result;
use crate::form::Form;
use crate::layout_hints::Inheritance;
use crate::term::Term;

impl Msvc<'_, '_, '_> {
    /// `member` is absent for a null pointer. One that is `in_object` is part of a constant of class type.
    pub(super) fn member_pointer(
        &mut self,
        ty: Term,
        member: Option<Term>,
        in_object: bool,
    ) -> Result<NodeId> {
        let Form::MemberPointer { class, member: member_type } = self.sema.terms.form(ty) else {
            return self.sema.ill_formed("this is not a pointer to member");
        };
        let is_function = self.sema.is_function(member_type);
        let offsets = match member {
            Some(member) => self.sema.member_offsets(member)?,
            None => self.sema.null_member(class, is_function)?,
        };
        let function = match member.filter(|_| is_function) {
            Some(function) => Some(self.pointed_function(function, offsets.slot)?),
            None => None,
        };
        if in_object && offsets.inheritance < Inheritance::Virtual {
            let part = match (function, member) {
                (Some(function), _) => Microsoft::Referent(function),
                (None, Some(field)) => self.field_pointer(field)?,
                (None, None) => Microsoft::NullMember,
            };
            return Ok(self.microsoft(part));
        }
        let mut fields = offsets.fields(is_function);
        if let Some(adjustment) = fields.first_mut().filter(|_| is_function) {
            *adjustment = (*adjustment as u32).into();
        }
        let fields: Vec<_> = fields.into_iter().map(|field| self.offset(field.into())).collect();
        let list = self.nodes.list(&fields);
        Ok(match (&fields[..], function) {
            ([], Some(function)) => self.node(Node::EntityLiteral(function)),
            ([], None) => self.offset(0),
            _ if is_function => {
                self.microsoft(Microsoft::MemberFunction { function, offsets: list })
            }
            (&[offset], _) => offset,
            _ => self.microsoft(Microsoft::DataMember(list)),
        })
    }

    /// A function template gets a null pointer to member as one number, whatever its representation:
    /// with `struct S; template<int S::*> void f();`, `f<nullptr>` has `$0A@`.
    pub(super) fn null_member_of_function(&mut self, argument: Term) -> Result<Option<NodeId>> {
        let Form::Null { ty } = self.sema.terms.form(argument) else { return Ok(None) };
        let Form::MemberPointer { class, member } = self.sema.terms.form(ty) else {
            return Ok(None);
        };
        let is_function = self.sema.is_function(member);
        let null = self.sema.null_member(class, is_function)?;
        Ok(Some(self.offset(null.offset.into())))
    }

    fn field_pointer(&mut self, field: Term) -> Result<Microsoft> {
        let class = self.name(self.sema.class_of_member(field))?;
        let name = self.sema.declared(field).map(|decl| self.sema.describe_name(decl.name));
        Ok(Microsoft::FieldPointer { class, field: self.identifier(&name.unwrap_or_default()) })
    }

    /// A pointer to a virtual function points to a thunk that is named after the function's slot:
    /// for the second of `V`, that is `??_9V@@$B7AA`.
    pub(super) fn pointed_function(&mut self, function: Term, slot: Option<i64>) -> Result<NodeId> {
        let Some(slot) = slot else { return self.entity(function) };
        let ty = self.sema.declared_type(function)?;
        let traits = self.sema.prototype(ty).map(|prototype| prototype.traits).unwrap_or_default();
        let convention = self.sema.convention(traits, true);
        let class = self.sema.class_of_member(function);
        let name =
            self.generated_member(class, Microsoft::Generated(GeneratedName::VirtualCall))?;
        let offset = self.offset(slot.into());
        Ok(self.microsoft(Microsoft::VirtualCall { name, offset, convention }))
    }
}
