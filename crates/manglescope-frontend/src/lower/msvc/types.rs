//! Types, with the classes that stand in for those which the scheme has no code for.

use manglescope_symbols::model::{Builtin, ClassKey, Node, NodeId, PointerKind};

use super::Msvc;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::Result;
use crate::form::Form;
use crate::term::{AddressSpace, Term, VectorKind};

impl Msvc<'_, '_, '_> {
    pub(super) fn ty(&mut self, ty: Term) -> Result<NodeId> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        self.descend()?;
        let node = self.new_type(ty);
        self.depth -= 1;
        let node = node?;
        self.types.insert(ty, node);
        self.origins.entry(node).or_insert(ty);
        Ok(node)
    }

    fn new_type(&mut self, whole: Term) -> Result<NodeId> {
        let node = match self.sema.terms.form(whole) {
            Form::Builtin(builtin) => {
                self.spelling(whole)?;
                match builtin {
                    Builtin::BFloat16 => self.clang_struct("__bf16", &[]),
                    Builtin::Float16 => self.clang_struct("_Float16", &[]),
                    Builtin::Half if !self.sema.is_opencl() => self.clang_struct("_Half", &[]),
                    _ => Node::Builtin(builtin),
                }
            }
            Form::Qualified { ty, qualifiers, space: None | Some(AddressSpace::Numbered(_)) } => {
                Node::Qualified { ty: self.ty(ty)?, qualifiers }
            }
            Form::Pointer { pointee, kind, width } => Node::Pointer {
                pointee: self.pointee(pointee, kind)?,
                kind,
                wide: width.map_or(self.is_wide(), |bytes| bytes == 8),
            },
            Form::MemberPointer { class, member } => {
                let member = if self.sema.is_function(member) {
                    self.function_type(member, true)?
                } else {
                    self.ty(member)?
                };
                Node::MemberPointer { class: self.name(class)?, member, wide: self.is_wide() }
            }
            Form::Array { element, length } => {
                let length = length.filter(|&length| !self.sema.is_variable_length(length));
                let length = length.map(|length| self.sema.integer_value(length)).transpose()?;
                Node::Array {
                    element: self.ty(element)?,
                    length: length.map(|length| self.number(length)),
                }
            }
            Form::Vector { kind, element, length } => self.vector(whole, kind, element, length)?,
            Form::Opaque { name, .. } if !self.sema.is_opencl() => {
                let name = self.msvc_target_builtin(name)?;
                self.clang_struct(&name, &[])
            }
            Form::Complex { element } => {
                self.ty(element).map(|element| self.clang_struct("_Complex", &[element]))?
            }
            Form::Atomic { value } => {
                self.ty(value).map(|value| self.clang_struct("_Atomic", &[value]))?
            }
            Form::BitInt { signed, bits } => {
                let bits = self.sema.integer_value(bits)?;
                let bits = self.integer(None, false, bits as u128);
                self.clang_struct(if signed { "_BitInt" } else { "_UBitInt" }, &[bits])
            }
            Form::Function { traits, .. } => {
                // A qualified function type has a `this` but keeps the convention of a free
                // function: on x86, `K<void() const>` has `$$A8@@BAXXZ`.
                let has_this = self.sema.has_object_qualifiers(whole);
                let convention = self.sema.convention(traits, false);
                let ty = self.sema.with_convention(whole, Some(convention));
                return self.function_type(ty, has_this);
            }
            Form::Auto { decltype, .. } => {
                Node::Builtin(if decltype { Builtin::DecltypeAuto } else { Builtin::Auto })
            }
            Form::Entity { id, .. } => {
                Node::Tagged { key: self.key(whole, id)?, name: self.name(whole)? }
            }
            _ => return self.sema.unsupported("this kind of type in an MSVC symbol"),
        };
        Ok(self.node(node))
    }

    fn key(&mut self, ty: Term, id: DeclId) -> Result<ClassKey> {
        if let Some(stated) = self.sema.recorded_key(ty) {
            return Ok(stated);
        }
        let definition = self.sema.defining_decl(ty)?;
        self.dependencies.declarations.push(id);
        match &self.sema.decls[definition].kind {
            DeclKind::Class(class) => {
                // In `struct A; void f(A*) {} class A {};`, `f` is named while `A` is still a struct.
                let defined_at = self.sema.decls[definition].place.whole.start;
                let is_named_earlier =
                    self.defined_at.is_some_and(|entity_at| entity_at < defined_at);
                Ok(class.first_key.filter(|_| is_named_earlier).unwrap_or(class.key))
            }
            DeclKind::Enum { .. } => Ok(ClassKey::Enum),
            _ => self.sema.ill_formed(format!("`{}` is not a type", self.sema.describe(ty))),
        }
    }

    /// Clang spells a type that MSVC lacks as one in the namespace `__clang`.
    pub(super) fn clang_type(&mut self, key: ClassKey, name: &str, arguments: &[NodeId]) -> Node {
        self.dependencies.notes.push(format!(
            "`__clang::{name}` is Clang's own name for a type that Microsoft's compiler lacks"
        ));
        let (scope, name) = (self.identifier("__clang"), self.identifier(name));
        let mut name = self.within(Some(scope), name);
        if !arguments.is_empty() {
            name = self.template(name, arguments);
        }
        Node::Tagged { key, name }
    }

    fn clang_struct(&mut self, name: &str, arguments: &[NodeId]) -> Node {
        self.clang_type(ClassKey::Struct, name, arguments)
    }

    /// On x86 the vectors of Intel's intrinsics have the names that MSVC gives them:
    /// `float __attribute__((vector_size(16)))` is `T__m128@@`.
    fn vector(&mut self, ty: Term, kind: VectorKind, element: Term, length: Term) -> Result<Node> {
        let is_intel = kind != VectorKind::Extended && self.sema.options.target.neon().is_none();
        let bits = if is_intel { 8 * self.sema.layout(ty)?.size } else { 0 };
        let intel = match (self.sema.builtin_of(element), bits) {
            (Some(Builtin::LongLong), 64) => Some((ClassKey::Union, "")),
            (Some(Builtin::Float), 128..) => Some((ClassKey::Union, "")),
            (Some(Builtin::LongLong), 128..) => Some((ClassKey::Union, "i")),
            (Some(Builtin::Double), 128..) => Some((ClassKey::Struct, "d")),
            _ => None,
        };
        if let Some((key, suffix)) = intel {
            let name = self.identifier(&format!("__m{bits}{suffix}"));
            return Ok(Node::Tagged { key, name });
        }
        let length = self.sema.integer_value(length)?;
        let arguments = [self.ty(element)?, self.integer(None, false, length as u128)];
        Ok(self.clang_type(ClassKey::Union, "__vector", &arguments))
    }

    /// Only a pointer shows the address space of what it points to: a pointer to an `int` in space 1
    /// is `PEAU?$_AS@$00$$CAH@__clang@@`.
    fn pointee(&mut self, ty: Term, kind: PointerKind) -> Result<NodeId> {
        let node = self.ty(ty)?;
        let (PointerKind::Pointer, Some(AddressSpace::Numbered(space))) =
            (kind, self.sema.address_space(ty))
        else {
            return Ok(node);
        };
        let arguments = [self.integer(None, false, space.into()), node];
        let space = self.clang_struct("_AS", &arguments);
        Ok(self.node(space))
    }
}
