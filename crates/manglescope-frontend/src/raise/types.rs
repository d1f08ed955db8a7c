//! Types, whichever scheme spells them.

use manglescope_symbols::model::{
    Builtin, ClassKey, FunctionFlags, FunctionTraits, Microsoft, Node, NodeId, Qualifiers,
};

use super::vectors::INTEL_VECTORS;
use super::{EXPRESSION, Raiser};
use crate::failure::Result;
use crate::library::vectors::AbiVector;
use crate::sema::Prototype;
use crate::term::{AddressSpace, Kind, Term, VectorKind};

impl Raiser<'_, '_> {
    pub(super) fn ty(&mut self, id: NodeId) -> Result<Term> {
        let ty = self.scope(id)?;
        self.classes.extend(self.unit.assumed_id(ty));
        Ok(ty)
    }

    /// A type, or a name that may be a namespace's.
    pub(super) fn scope(&mut self, id: NodeId) -> Result<Term> {
        self.remembered(id, Self::new_type)
    }

    fn new_type(&mut self, id: NodeId) -> Result<Term> {
        let arena = self.arena;
        let (kind, parts) = match self.node(id) {
            Node::Builtin(Builtin::Auto) => (Kind::Auto { decltype: false }, Vec::new()),
            Node::Builtin(Builtin::DecltypeAuto) => (Kind::Auto { decltype: true }, Vec::new()),
            Node::Microsoft(Microsoft::Placeholder(name)) => {
                let decltype = self.identifier(name) == Some("<decltype-auto>");
                (Kind::Auto { decltype }, Vec::new())
            }
            Node::Builtin(builtin) => (Kind::Builtin(builtin), Vec::new()),
            Node::VendorType { name, .. } if &arena[name] == "__bf16" => {
                (Kind::Builtin(Builtin::BFloat16), Vec::new())
            }
            Node::VendorType { name, .. } | Node::Identifier(name)
                if let Some(vector) = AbiVector::named(&arena[name]) =>
            {
                return self.named_vector(&vector.typedef);
            }
            Node::VendorType { .. } => return self.lacks("a vendor's type"),
            Node::Qualified { qualifiers, .. }
                if qualifiers.intersects(Qualifiers::HANDLE | Qualifiers::TRACKING) =>
            {
                return self.lacks("a managed pointer");
            }
            Node::Qualified { ty, qualifiers } => {
                (Kind::Qualified(qualifiers, None), vec![self.ty(ty)?])
            }
            Node::VendorQualified { ty, name, .. } => {
                let space = arena[name].strip_prefix("AS").and_then(|number| number.parse().ok());
                let kind = match (space, &arena[name]) {
                    (Some(space), _) => {
                        Kind::Qualified(Qualifiers::empty(), Some(AddressSpace::Numbered(space)))
                    }
                    (None, "_Atomic") => Kind::Atomic,
                    _ => return self.lacks("a vendor's qualifier"),
                };
                (kind, vec![self.ty(ty)?])
            }
            Node::Pointer { pointee, kind, .. } => {
                (Kind::Pointer(kind, None), vec![self.ty(pointee)?])
            }
            Node::MemberPointer { class, member, .. } => {
                let member = match self.node(member) {
                    Node::Function { .. } => self.function_type(member, None, true)?,
                    _ => self.ty(member)?,
                };
                (Kind::MemberPointer, vec![self.ty(class)?, member])
            }
            Node::Array { element, length } => {
                let mut parts = vec![self.ty(element)?];
                parts.extend(length.map(|length| self.value(length)).transpose()?);
                (Kind::Array, parts)
            }
            Node::Vector { element, length: Some(length) } => {
                let element = self.ty(element)?;
                let length = self.value(length)?;
                return self.vector(element, length);
            }
            Node::Complex(element) => (Kind::Complex, vec![self.ty(element)?]),
            Node::BitInt { bits, signed } => (Kind::BitInt { signed }, vec![self.value(bits)?]),
            Node::Function { .. } => return self.function_type(id, None, false),
            Node::TemplateParameter { level, index, .. } => {
                return self.template_parameter(level, index);
            }
            Node::PackExpansion(pattern) => (Kind::Expansion, vec![self.ty(pattern)?]),
            Node::Tagged { key, name } => return self.tagged(key, name),
            Node::Decltype { .. } => return self.lacks(EXPRESSION),
            _ => return self.name(id),
        };
        self.unit.build(kind, &parts)
    }

    fn vector(&mut self, element: Term, lanes: Term) -> Result<Term> {
        let is_gnu =
            matches!(self.unit.terms.kind(lanes), Kind::Integer(lanes) if lanes.count_ones() == 1);
        let kind = if is_gnu { VectorKind::Gnu } else { VectorKind::Extended };
        self.unit.build(Kind::Vector(kind), &[element, lanes])
    }

    fn tagged(&mut self, key: ClassKey, name: NodeId) -> Result<Term> {
        if let Some(word) = self.identifier(name).filter(|word| INTEL_VECTORS.contains(word)) {
            return self.named_vector(word);
        } else if let Some(ty) = self.type_that_msvc_lacks(name)? {
            return Ok(ty);
        }
        let ty = self.ty(name)?;
        self.unit.state_key(ty, key);
        // Libraries disagree on a few keys, even between releases.
        if self.keeps_library {
            self.unit.record_key(ty, key);
        }
        Ok(ty)
    }

    /// Clang spells these as classes in the namespace `__clang`.
    fn type_that_msvc_lacks(&mut self, id: NodeId) -> Result<Option<Term>> {
        let (name, arguments) = match self.node(id) {
            Node::Template { name, arguments, .. } => (name, &self.arena[arguments]),
            _ => (id, &[][..]),
        };
        let Node::Nested { scope, name } = self.node(name) else { return Ok(None) };
        if self.identifier(scope) != Some("__clang") {
            return Ok(None);
        }
        let (kind, parts) = match (self.identifier(name).unwrap_or_default(), arguments) {
            ("__bf16", []) => (Kind::Builtin(Builtin::BFloat16), Vec::new()),
            ("_Float16", []) => (Kind::Builtin(Builtin::Float16), Vec::new()),
            ("_Half", []) => (Kind::Builtin(Builtin::Half), Vec::new()),
            ("_Complex", &[element]) => (Kind::Complex, vec![self.ty(element)?]),
            ("_Atomic", &[value]) => (Kind::Atomic, vec![self.ty(value)?]),
            ("_BitInt", &[bits]) => (Kind::BitInt { signed: true }, vec![self.value(bits)?]),
            ("_UBitInt", &[bits]) => (Kind::BitInt { signed: false }, vec![self.value(bits)?]),
            ("__vector", &[element, lanes]) => {
                let element = self.ty(element)?;
                let lanes = self.value(lanes)?;
                return self.vector(element, lanes).map(Some);
            }
            (name, []) if let Some(vector) = AbiVector::named(name) => {
                return self.named_vector(&vector.typedef).map(Some);
            }
            ("_AS", &[space, ty]) if let Some(space) = self.number(space) => {
                let space = AddressSpace::Numbered(space as u32);
                (Kind::Qualified(Qualifiers::empty(), Some(space)), vec![self.ty(ty)?])
            }
            _ => return self.lacks("a vendor's type"),
        };
        self.unit.build(kind, &parts).map(Some)
    }

    /// `result` stands in where the symbol has none.
    pub(super) fn function_type(
        &mut self,
        id: NodeId,
        result: Option<Term>,
        has_this: bool,
    ) -> Result<Term> {
        let Node::Function { result: written, parameters, exceptions, traits } = self.node(id)
        else {
            return self.lacks("no function's type");
        };
        let result = match (written, result) {
            (Some(written), _) => self.ty(written)?,
            (None, Some(result)) => result,
            (None, None) => return self.lacks("a function's type with no result"),
        };
        let noexcept = match exceptions.map(|id| self.node(id)) {
            None => self.unit.terms.boolean(false),
            Some(Node::Noexcept(None)) => self.unit.terms.boolean(true),
            Some(_) => return self.lacks(EXPRESSION),
        };
        let parameters = self.parameters(parameters)?;
        let traits = self.portable(traits, has_this);
        self.unit.function(Prototype { traits, result, noexcept, parameters })
    }

    /// The default convention differs between targets, so it is left to the target.
    fn portable(&self, traits: FunctionTraits, has_this: bool) -> FunctionTraits {
        use FunctionFlags as Flags;
        let flags = traits.flags - Flags::WIDE_THIS - Flags::EXPORTED - Flags::EXTERN_C;
        let usual = self.origin.target.convention(None, has_this, flags.contains(Flags::VARIADIC));
        FunctionTraits {
            flags,
            convention: traits.convention.filter(|&convention| convention != usual),
            ..traits
        }
    }
}
