//! Types, each lowered once for a symbol so that equal types share a substitution.

use manglescope_symbols::model::{Builtin, FunctionTraits, List, Node, NodeId, Qualifiers};

use super::{Itanium, Nesting};
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::target::{Habit, Spelling};
use crate::term::{AddressSpace, Kind, Position, Term, VectorKind};

impl Itanium<'_, '_, '_> {
    /// The term must be canonical.
    pub(super) fn ty(&mut self, ty: Term) -> Result<NodeId> {
        // A `decltype` is the same type however many parameter lists stand around it.
        let key = (
            ty,
            self.sema
                .terms
                .is_dependent(ty)
                .then_some((self.nesting.template, self.nesting.bounds_apart)),
        );
        if let Some(&known) = self.types.get(&key) {
            return Ok(known);
        }
        self.descend()?;
        let node = self.new_type(ty);
        self.depth -= 1;
        let node = node?;
        self.types.insert(key, node);
        self.origins.entry(node).or_insert(ty);
        Ok(node)
    }

    /// The type of a value parameter.
    pub(super) fn value_parameter_type(&mut self, ty: Term) -> Result<NodeId> {
        match self.sema.terms.form(ty) {
            Form::Auto { decltype, constraint } if self.has(Habit::ConstrainsOnlyWholeAuto) => {
                let node = self.placeholder(decltype, constraint)?;
                Ok(self.node(node))
            }
            _ => self.ty(ty),
        }
    }

    fn placeholder(&mut self, decltype_auto: bool, constraint: Option<Term>) -> Result<Node> {
        Ok(match constraint.filter(|_| self.has(Habit::ManglesConstraints)) {
            Some(constraint) => {
                Node::ConstrainedAuto { concept: self.type_constraint(constraint)?, decltype_auto }
            }
            None if decltype_auto => Node::Builtin(Builtin::DecltypeAuto),
            None => Node::Builtin(Builtin::Auto),
        })
    }

    fn has_literal_operand(&self, length: Term) -> bool {
        let terms = &self.sema.terms;
        terms.any_dependent(length, |inner| {
            matches!(terms.kind(inner), Kind::Binary(_) | Kind::Conditional)
                && terms
                    .parts(inner)
                    .iter()
                    .any(|&operand| matches!(terms.kind(operand), Kind::Integer(_)))
        })
    }

    fn new_type(&mut self, whole: Term) -> Result<NodeId> {
        let node = match self.sema.terms.form(whole) {
            Form::Builtin(_) | Form::ExtendedFloat => match self.spelling(whole)? {
                Spelling::Builtin(builtin) => Node::Builtin(builtin),
                Spelling::Vendor { name, takes_slot } => Node::VendorType {
                    name: self.nodes.text(name),
                    arguments: List::default(),
                    takes_slot,
                },
            },
            Form::Qualified { ty, qualifiers, space } => {
                return self.qualified_type(whole, ty, qualifiers, space);
            }
            Form::Pointer { pointee, kind, .. } => {
                Node::Pointer { pointee: self.ty(pointee)?, kind, wide: false }
            }
            Form::MemberPointer { class, member: member_type } => {
                let (class, mut member) = (self.ty(class)?, self.ty(member_type)?);
                if self.sema.is_function(member_type) {
                    // A member function's type takes a slot that nothing else can match, so
                    // `void f(void (S::*)(), void (*)())` has `M1SFvvEPFvvE`.
                    let function = self.nodes.arena[member];
                    member = self.distinct(function, whole);
                }
                Node::MemberPointer { class, member, wide: false }
            }
            Form::Array { element, length } => return self.array(whole, element, length),
            Form::Vector { kind, element, length } => {
                return self.vector(whole, kind, element, length);
            }
            Form::Complex { element } => Node::Complex(self.ty(element)?),
            Form::Atomic { value } => {
                let value = self.ty(value)?;
                self.vendor_qualified(value, "_Atomic", false)
            }
            Form::BitInt { signed, bits } => {
                self.spelling(whole)?;
                Node::BitInt { bits: self.bound(bits)?, signed }
            }
            Form::Opaque { name, .. } if !self.sema.is_opencl() => {
                return self.itanium_target_builtin(name);
            }
            Form::Opaque { name, .. } => {
                let name = self.sema.terms[name].to_owned();
                let name = Node::Identifier(self.nodes.text(&name));
                return Ok(self.distinct(name, whole));
            }
            Form::Function { traits, .. } => {
                let function = self.function_type(whole, false, true)?;
                let target = self.sema.options.target;
                let Some(name) = traits
                    .convention
                    .and_then(|convention| target.convention_qualifier(convention))
                else {
                    return Ok(function);
                };
                self.vendor_qualified(function, name, true)
            }
            Form::Decltype { operand, of_name } => {
                Node::Decltype { operand: self.expression(operand)?, of_name }
            }
            Form::Auto { decltype, constraint } => self.placeholder(
                decltype,
                constraint.filter(|_| !self.has(Habit::ConstrainsOnlyWholeAuto)),
            )?,
            Form::Elaborated { key, ty } if self.has(Habit::KeepsClassKeys) => {
                Node::Elaborated { key, name: self.ty(ty)? }
            }
            Form::Deduced { template: ty } | Form::Checked { ty } | Form::Elaborated { ty, .. } => {
                return self.ty(ty);
            }
            Form::Entity { .. } => return self.name(whole),
            Form::Member { scope, name } => {
                Node::Nested { scope: self.qualifier(scope)?, name: self.simple_name(name)? }
            }
            Form::Apply { template, arguments } => return self.applied(template, arguments),
            Form::TypeParameter(position) | Form::TemplateParameter { position, .. } => {
                self.template_parameter(position, 0)
            }
            Form::Trait { name, types } => {
                let name = self.sema.terms[name].to_owned();
                let arguments = self.arguments(&types)?;
                Node::VendorType {
                    name: self.nodes.text(&name),
                    arguments: self.nodes.list(&arguments),
                    takes_slot: true,
                }
            }
            Form::Expansion { pattern } => Node::PackExpansion(self.ty(pattern)?),
            _ => return self.sema.unsupported("this kind of type in an Itanium symbol"),
        };
        Ok(self.node(node))
    }

    /// A variable length is not written, and makes a type of its own: `int (*)[n]` is `PA_i`.
    fn array(&mut self, whole: Term, element: Term, length: Option<Term>) -> Result<NodeId> {
        let is_variable = length.is_some_and(|length| self.sema.is_variable_length(length));
        let is_apart = self.nesting.bounds_apart
            && length.is_some_and(|length| self.has_literal_operand(length));
        let element = self.ty(element)?;
        let length =
            length.filter(|_| !is_variable).map(|length| self.bound(length)).transpose()?;
        let array = Node::Array { element, length };
        Ok(if is_variable || is_apart { self.distinct(array, whole) } else { self.node(array) })
    }

    fn vector(
        &mut self,
        whole: Term,
        kind: VectorKind,
        element: Term,
        length: Term,
    ) -> Result<NodeId> {
        let is_dependent = self.sema.terms.is_dependent(whole);
        if matches!(kind, VectorKind::Neon | VectorKind::NeonPolynomial) {
            return self.neon(kind, element, length);
        }
        if is_dependent && !self.has(Habit::WritesDependentVectors) {
            return self.sema.unsupported("a dependent vector in a signature that GCC mangles");
        }
        let element = self.ty(element)?;
        let length =
            if kind == VectorKind::Bytes { self.expression(length)? } else { self.bound(length)? };
        let vector = Node::Vector { element, length: Some(length) };
        Ok(if is_dependent { self.node(vector) } else { self.distinct(vector, whole) })
    }

    fn applied(&mut self, template: Term, written: Term) -> Result<NodeId> {
        let mut arguments = self.sema.terms.parts(written).to_vec();
        // What a template template parameter's own pack takes is gathered.
        if let Form::TemplateParameter { own_pack: Some(index), .. } =
            self.sema.terms.form(template)
        {
            let first = self.sema.integer_value(index)? as usize;
            let packed = arguments.split_off(first.min(arguments.len()));
            arguments.push(self.sema.terms.pack(&packed));
        }
        let name = self.ty(template)?;
        let arguments = self.arguments(&arguments)?;
        Ok(self.template(name, &arguments))
    }

    /// `identity` tells apart value parameters of different types.
    pub(super) fn template_parameter(&self, position: Position, identity: usize) -> Node {
        Node::TemplateParameter {
            level: position.depth.saturating_sub(self.nesting.template),
            index: position.index.into(),
            identity: 2 * identity as u32 + u32::from(position.pack),
        }
    }

    fn bound(&mut self, length: Term) -> Result<NodeId> {
        if let Kind::Integer(value) = self.sema.terms.kind(length) {
            Ok(self.number(value))
        } else {
            self.expression(length)
        }
    }

    fn qualified_type(
        &mut self,
        whole: Term,
        inner: Term,
        qualifiers: Qualifiers,
        space: Option<AddressSpace>,
    ) -> Result<NodeId> {
        let space_name = self.address_space_qualifier(space);
        let unaligned =
            qualifiers.contains(Qualifiers::UNALIGNED).then(|| "__unaligned".to_owned());
        let mut node = self.ty(inner)?;
        let qualifiers = qualifiers - Qualifiers::UNALIGNED;
        let mut vendor = Vec::from_iter(unaligned);
        vendor.extend(space_name);
        // A space with no spelling still takes a slot.
        // An atomic type keeps its own slot, which an empty list of qualifiers shields from the space.
        let shields = !vendor.is_empty() && self.sema.terms.kind(inner) == Kind::Atomic;
        if shields || !qualifiers.is_empty() || vendor.is_empty() {
            let qualified = Node::Qualified { ty: node, qualifiers };
            node = if space.is_some() || !vendor.is_empty() {
                self.distinct(qualified, whole)
            } else {
                self.node(qualified)
            };
        }
        for name in vendor {
            let qualified = self.vendor_qualified(node, &name, true);
            node = self.node(qualified);
        }
        Ok(node)
    }

    /// Nothing for the default address space, and for one that the target does not spell.
    pub(super) fn address_space_qualifier(&self, space: Option<AddressSpace>) -> Option<String> {
        match space? {
            AddressSpace::Numbered(0) => None,
            AddressSpace::Numbered(number) => Some(format!("AS{number}")),
            AddressSpace::OpenCl(space) => {
                self.sema.options.target.opencl_qualifier(space).map(str::to_owned)
            }
        }
    }

    /// An entity's signature has no exception specification and may lack its result.
    pub(super) fn function_type(
        &mut self,
        ty: Term,
        is_signature: bool,
        with_result: bool,
    ) -> Result<NodeId> {
        let Some(prototype) = self.sema.prototype(ty) else {
            return self.sema.ill_formed("this is not a function");
        };
        let exceptions = match self.sema.terms.kind(prototype.noexcept) {
            _ if is_signature => None,
            Kind::Integer(value) => (value != 0).then_some(None),
            _ => Some(Some(self.expression(prototype.noexcept)?)),
        };
        let exceptions = exceptions.map(|condition| self.node(Node::Noexcept(condition)));
        let inside =
            Nesting { functions: self.nesting.functions + 1, in_result: false, ..self.nesting };
        let result = with_result
            .then(|| {
                self.at(Nesting { in_result: true, ..inside }, |this| this.ty(prototype.result))
            })
            .transpose()?;
        let parameters = self.at(inside, |this| {
            if is_signature && this.is_translator() {
                return this.translator_parameters(&prototype.parameters);
            }
            prototype.parameters.map_each(&mut |parameter| this.ty(parameter))
        })?;
        let mut traits = FunctionTraits {
            qualifiers: prototype.traits.qualifiers - Qualifiers::UNALIGNED,
            ..prototype.traits
        };
        // A member function's `__restrict` is not in its name: `void S::f() __restrict` is `_ZN1S1fEv`.
        traits.qualifiers.set(
            Qualifiers::RESTRICT,
            !is_signature && traits.qualifiers.contains(Qualifiers::RESTRICT),
        );
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions, traits }))
    }

    /// The scope of a dependent name.
    fn qualifier(&mut self, scope: Term) -> Result<NodeId> {
        let node = self.ty(scope)?;
        if self.has(Habit::SharesDependentQualifiers)
            || !matches!(self.sema.terms.kind(scope), Kind::Member(_))
        {
            return Ok(node);
        }
        let node = self.nodes.arena[node];
        if self.has(Habit::SlotsDependentQualifiers) {
            return Ok(self.distinct(node, scope));
        }
        self.sema.unsupported("a name such as `T::a::b` before Clang 15")
    }
}
