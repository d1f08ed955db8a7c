use manglescope_symbols::model::{
    Builtin, ClassKey, FunctionFlags, Microsoft, Node, NodeId, Placement, PointerKind, Qualifiers,
};

use super::Msvc;
use crate::declaration::{DeclId, DeclKind};
use crate::failure::Result;
use crate::target::Habit;
use crate::term::{AddressSpace, Holds, Kind, Name, Term, VectorKind};

impl Msvc<'_, '_, '_> {
    pub(super) fn ty(&mut self, ty: Term) -> Result<NodeId> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        self.step()?;
        let node = self.new_type(ty)?;
        self.types.insert(ty, node);
        self.origins.entry(node).or_insert(ty);
        Ok(node)
    }

    fn new_type(&mut self, ty: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(ty);
        let node = match kind {
            Kind::Builtin(builtin) => {
                self.spelling(ty)?;
                return Ok(match builtin {
                    Builtin::BFloat16 | Builtin::Float16 => {
                        self.artificial(ClassKey::Struct, builtin_name(builtin), &[])
                    }
                    Builtin::Half if !self.sema.is_opencl() => {
                        self.artificial(ClassKey::Struct, builtin_name(builtin), &[])
                    }
                    _ => self.node(Node::Builtin(builtin)),
                });
            }
            Kind::Qualified(qualifiers, None | Some(AddressSpace::Numbered(_))) => {
                Node::Qualified { ty: self.ty(parts[0])?, qualifiers }
            }
            Kind::Pointer(kind, width) => Node::Pointer {
                pointee: self.pointee(parts[0], kind)?,
                kind,
                wide: width.map_or(self.is_wide(), |bytes| bytes == 8),
            },
            Kind::MemberPointer => {
                let member = if self.sema.is_function(parts[1]) {
                    self.function_type(parts[1], true)?
                } else {
                    self.ty(parts[1])?
                };
                Node::MemberPointer { class: self.name(parts[0])?, member, wide: self.is_wide() }
            }
            Kind::Array => {
                let length =
                    parts.get(1).map(|&length| self.sema.integer_value(length)).transpose()?;
                Node::Array {
                    element: self.ty(parts[0])?,
                    length: length.map(|length| self.number(length)),
                }
            }
            Kind::Vector(kind) => return self.vector(ty, kind, parts[0], parts[1]),
            Kind::Opaque { name, .. } if !self.sema.is_opencl() => {
                let name = self.msvc_target_builtin(name)?;
                return Ok(self.artificial(ClassKey::Struct, &name, &[]));
            }
            Kind::Complex | Kind::Atomic => {
                let inner = self.ty(parts[0])?;
                return Ok(self.artificial(
                    ClassKey::Struct,
                    if kind == Kind::Complex { "_Complex" } else { "_Atomic" },
                    &[inner],
                ));
            }
            Kind::BitInt { signed } => {
                let bits = self.sema.integer_value(parts[0])?;
                let bits = self.integer(None, false, bits as u128);
                return Ok(self.artificial(
                    ClassKey::Struct,
                    if signed { "_BitInt" } else { "_UBitInt" },
                    &[bits],
                ));
            }
            Kind::Function(mut traits) => {
                // A qualified function type has a `this` but keeps the convention of a free function.
                let has_this = !traits.qualifiers.is_empty()
                    || traits.flags.intersects(FunctionFlags::LVALUE | FunctionFlags::RVALUE);
                traits.convention = Some(self.sema.convention(traits, false));
                let ty = self.sema.terms.intern(Kind::Function(traits), &parts);
                return self.function_type(ty, has_this);
            }
            Kind::Auto { decltype } => {
                Node::Builtin(if decltype { Builtin::DecltypeAuto } else { Builtin::Auto })
            }
            Kind::Entity(id) => Node::Tagged { key: self.key(ty, id)?, name: self.name(ty)? },
            _ => return self.sema.unsupported("this kind of type in an MSVC symbol"),
        };
        Ok(self.node(node))
    }

    fn key(&mut self, ty: Term, id: DeclId) -> Result<ClassKey> {
        if let Some(&stated) = self.sema.stated_keys.get(&ty) {
            return Ok(stated);
        }
        let (definition, _) = self.sema.definition(ty)?;
        self.dependencies.declarations.push(id);
        match &self.sema.decls[definition].kind {
            DeclKind::Class(class) => {
                // In `struct A; void f(A*) {} class A {};`, `f` is named while `A` is still a struct.
                let defined_at = self.sema.decls[definition].place.whole.start;
                let is_named_earlier = self.defined_at.is_some_and(|own| own < defined_at);
                Ok(class.first_key.filter(|_| is_named_earlier).unwrap_or(class.key))
            }
            DeclKind::Enum { .. } => Ok(ClassKey::Enum),
            _ => self.sema.ill_formed(format!("`{}` is not a type", self.sema.describe(ty))),
        }
    }

    /// Clang spells a type that MSVC lacks as a struct in the namespace `__clang`.
    fn artificial(&mut self, key: ClassKey, name: &str, arguments: &[NodeId]) -> NodeId {
        let (scope, name) = (self.identifier("__clang"), self.identifier(name));
        let mut name = self.within(Some(scope), name);
        if !arguments.is_empty() {
            name = self.template(name, arguments);
        }
        self.node(Node::Tagged { key, name })
    }

    /// On x86 the vectors of Intel's intrinsics have the names that MSVC gives them.
    fn vector(
        &mut self,
        ty: Term,
        kind: VectorKind,
        element: Term,
        length: Term,
    ) -> Result<NodeId> {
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
            return Ok(self.node(Node::Tagged { key, name }));
        }
        let length = self.sema.integer_value(length)?;
        let arguments = [self.ty(element)?, self.integer(None, false, length as u128)];
        Ok(self.artificial(ClassKey::Union, "__vector", &arguments))
    }

    fn function_type(&mut self, ty: Term, has_this: bool) -> Result<NodeId> {
        let Some(mut prototype) = self.sema.prototype(ty) else {
            return self.sema.ill_formed("this is not a function");
        };
        let result = Some(self.result(prototype.result)?);
        let parameters = prototype
            .parameters
            .iter()
            .map(|&parameter| self.parameter(parameter))
            .collect::<Result<Vec<_>>>()?;
        let exceptions = (self.sema.terms.kind(prototype.noexcept) == Kind::Integer(1))
            .then(|| self.node(Node::Noexcept(None)));
        prototype.traits.convention = Some(self.sema.convention(prototype.traits, has_this));
        prototype.traits.flags.set(FunctionFlags::WIDE_THIS, has_this && self.is_wide());
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions, traits: prototype.traits }))
    }

    /// The type of a declared function.
    pub(super) fn signature(
        &mut self,
        entity: Term,
        placement: Option<Placement>,
    ) -> Result<NodeId> {
        let ty = self.sema.declared_type(entity)?;
        let explicit_object = self
            .sema
            .prototype(ty)
            .is_some_and(|own| own.traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT));
        let function = self.function_type(
            ty,
            matches!(placement, Some(Placement::Instance | Placement::Virtual)) && !explicit_object,
        )?;
        let Node::Function { mut result, parameters, traits, .. } = self.nodes.arena[function]
        else {
            return Ok(function);
        };
        let decl = &self.sema.decls[self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL)];
        let (is_template, is_lambda, declared) = (
            decl.template.is_some(),
            self.sema.decls[decl.parent].closure().is_some() && decl.name != Name::Conversion,
            self.sema.terms.parts(ty)[0],
        );
        let deduces = self.sema.terms.holds(declared, Holds::AUTO)
            && self
                .sema
                .pointee(declared)
                .is_none_or(|own| decl.name != Name::Conversion || !self.sema.is_function(own));
        let omits_deduced = self.sema.options.compiler.has(Habit::OmitsDeducedResults);
        if matches!(decl.name, Name::Constructor | Name::Destructor)
            || !is_template && if is_lambda { !deduces } else { omits_deduced && deduces }
        {
            result = None;
        } else if deduces && (is_lambda || !omits_deduced) {
            let exact = self.sema.terms.kind(declared) == (Kind::Auto { decltype: true });
            let name = self.identifier(if exact { "<decltype-auto>" } else { "<auto>" });
            let (ty, qualifiers) =
                (self.microsoft(Microsoft::Placeholder(name)), self.sema.qualifiers(declared));
            result = Some(if qualifiers.is_empty() {
                ty
            } else {
                self.node(Node::Qualified { ty, qualifiers })
            });
        }
        Ok(self.node(Node::Function { result, parameters, exceptions: None, traits }))
    }

    fn result(&mut self, ty: Term) -> Result<NodeId> {
        let ty = if self.sema.is_void(ty) { self.sema.unqualified(ty) } else { ty };
        let node = self.ty(ty)?;
        let is_artificial = matches!(self.nodes.arena[node], Node::Tagged { .. })
            && !matches!(
                self.sema.terms.kind(ty),
                Kind::Entity(_)
                    | Kind::Vector(VectorKind::Gnu | VectorKind::Neon | VectorKind::NeonPolynomial)
            );
        Ok(if is_artificial { self.microsoft(Microsoft::Bare(node)) } else { node })
    }

    /// A parameter shares a slot only with those that were declared with the same type, before decay.
    fn parameter(&mut self, written: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(written);
        let (spelled, key) = match kind {
            Kind::Array => {
                let pointer = self.sema.pointer(parts[0], PointerKind::Pointer)?;
                (
                    self.sema.qualify(pointer, Qualifiers::CONST),
                    self.sema.terms.intern(Kind::Array, &parts[..1]),
                )
            }
            Kind::Function(_) => (self.sema.decay(written), written),
            _ => (written, written),
        };
        let key = self.sema.canonical(key);
        let (spelling, key) = (self.ty(spelled)?, self.distinct(Node::Std, key));
        Ok(self.microsoft(Microsoft::Keyed { spelling, key }))
    }

    /// Only a pointer shows the address space of what it points to.
    fn pointee(&mut self, ty: Term, kind: PointerKind) -> Result<NodeId> {
        let node = self.ty(ty)?;
        let (PointerKind::Pointer, Some(AddressSpace::Numbered(space))) =
            (kind, self.sema.split(ty).2)
        else {
            return Ok(node);
        };
        let arguments = [self.integer(None, false, space.into()), node];
        Ok(self.artificial(ClassKey::Struct, "_AS", &arguments))
    }
}

fn builtin_name(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::BFloat16 => "__bf16",
        Builtin::Float16 => "_Float16",
        _ => "_Half",
    }
}
