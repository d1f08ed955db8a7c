use manglescope_symbols::model::{Builtin, FunctionTraits, List, Node, NodeId, Qualifiers};

use super::{Itanium, Place};
use crate::failure::Result;
use crate::sema::FunctionTemplate;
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
                .then_some((self.place.template, self.place.bounds_apart)),
        );
        if let Some(&known) = self.types.get(&key) {
            return Ok(known);
        }
        self.step()?;
        let node = self.new_type(ty)?;
        self.types.insert(key, node);
        self.origins.entry(node).or_insert(ty);
        Ok(node)
    }

    /// The type of a value parameter.
    pub(super) fn value_parameter_type(&mut self, ty: Term) -> Result<NodeId> {
        match self.sema.terms.view(ty) {
            (Kind::Auto { decltype }, parts) if self.has(Habit::ConstrainsOnlyWholeAuto) => {
                let node = self.placeholder(decltype, parts.first().copied())?;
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

    fn new_type(&mut self, ty: Term) -> Result<NodeId> {
        let (kind, parts) = self.sema.terms.view(ty);
        let node = match kind {
            Kind::Builtin(_) | Kind::Ibm128 | Kind::StandardBfloat16 => match self.spelling(ty)? {
                Spelling::Builtin(builtin) => Node::Builtin(builtin),
                Spelling::Vendor { name, takes_slot } => Node::VendorType {
                    name: self.nodes.text(name),
                    arguments: List::default(),
                    takes_slot,
                },
            },
            Kind::Qualified(qualifiers, space) => {
                return self.qualified_type(ty, parts[0], qualifiers, space);
            }
            Kind::Pointer(kind, _) => {
                Node::Pointer { pointee: self.ty(parts[0])?, kind, wide: false }
            }
            Kind::MemberPointer => {
                let (class, mut member) = (self.ty(parts[0])?, self.ty(parts[1])?);
                if self.sema.is_function(parts[1]) {
                    // A member function's type takes a slot that nothing else can match.
                    let function = self.nodes.arena[member];
                    member = self.distinct(function, ty);
                }
                Node::MemberPointer { class, member, wide: false }
            }
            Kind::Array => {
                let array = Node::Array {
                    element: self.ty(parts[0])?,
                    length: parts.get(1).map(|&length| self.bound(length)).transpose()?,
                };
                if self.place.bounds_apart
                    && parts.get(1).is_some_and(|&length| self.has_literal_operand(length))
                {
                    return Ok(self.distinct(array, ty));
                }
                array
            }
            Kind::Vector(kind @ (VectorKind::Neon | VectorKind::NeonPolynomial)) => {
                return self.neon(kind, parts[0], parts[1]);
            }
            Kind::Vector(_)
                if !self.has(Habit::WritesDependentVectors) && self.sema.terms.is_dependent(ty) =>
            {
                return self.sema.unsupported("a dependent vector in a signature that GCC mangles");
            }
            Kind::Vector(VectorKind::Bytes) => Node::Vector {
                element: self.ty(parts[0])?,
                length: Some(self.expression(parts[1])?),
            },
            Kind::Vector(_) => {
                let vector = Node::Vector {
                    element: self.ty(parts[0])?,
                    length: Some(self.bound(parts[1])?),
                };
                if !self.sema.terms.is_dependent(ty) {
                    return Ok(self.distinct(vector, ty));
                }
                vector
            }
            Kind::Complex => Node::Complex(self.ty(parts[0])?),
            Kind::Atomic => Node::VendorQualified {
                ty: self.ty(parts[0])?,
                name: self.nodes.text("_Atomic"),
                arguments: List::default(),
                grouped: false,
            },
            Kind::BitInt { signed } => {
                self.spelling(ty)?;
                Node::BitInt { bits: self.bound(parts[0])?, signed }
            }
            Kind::Opaque { name, .. } if !self.sema.is_opencl() => {
                return self.itanium_target_builtin(name);
            }
            Kind::Opaque { name, .. } => {
                let name = self.sema.terms[name].to_owned();
                let name = Node::Identifier(self.nodes.text(&name));
                return Ok(self.distinct(name, ty));
            }
            Kind::Function(traits) => {
                let function = self.function_type(ty, false, true)?;
                let Some(name) = traits.convention.and_then(|convention| {
                    self.sema.options.target.convention_qualifier(convention)
                }) else {
                    return Ok(function);
                };
                Node::VendorQualified {
                    ty: function,
                    name: self.nodes.text(name),
                    arguments: List::default(),
                    grouped: true,
                }
            }
            Kind::Decltype { of_name } => {
                Node::Decltype { operand: self.expression(parts[0])?, of_name }
            }
            Kind::Deduced => return self.ty(parts[0]),
            Kind::Auto { decltype } => {
                let constraint =
                    parts.first().filter(|_| !self.has(Habit::ConstrainsOnlyWholeAuto));
                self.placeholder(decltype, constraint.copied())?
            }
            Kind::Checked => return self.ty(parts[0]),
            Kind::Elaborated(_) if !self.has(Habit::KeepsClassKeys) => return self.ty(parts[0]),
            Kind::Elaborated(key) => Node::Elaborated { key, name: self.ty(parts[0])? },
            Kind::Entity(_) => return self.name(ty),
            Kind::Member(name) => {
                Node::Nested { scope: self.qualifier(parts[0])?, name: self.simple_name(name)? }
            }
            Kind::Apply => {
                let mut arguments = self.sema.terms.parts(parts[1]).to_vec();
                // What a template template parameter's own pack takes is gathered.
                if let (Kind::TemplateParameter(_), Some(first)) =
                    (self.sema.terms.kind(parts[0]), self.sema.terms.part(parts[0], 0))
                    && let Kind::Integer(first) = self.sema.terms.kind(first)
                {
                    let packed = arguments.split_off((first as usize).min(arguments.len()));
                    arguments.push(self.sema.terms.intern(Kind::Pack, &packed));
                }
                let (name, arguments) = (self.ty(parts[0])?, self.arguments(&arguments)?);
                return Ok(self.template(name, &arguments));
            }
            Kind::TypeParameter(position) | Kind::TemplateParameter(position) => {
                self.template_parameter(position, 0)
            }
            Kind::Trait(name) => {
                let (name, arguments) = (self.sema.terms[name].to_owned(), self.arguments(&parts)?);
                Node::VendorType {
                    name: self.nodes.text(&name),
                    arguments: self.nodes.list(&arguments),
                    takes_slot: true,
                }
            }
            Kind::Expansion => Node::PackExpansion(self.ty(parts[0])?),
            _ => return self.sema.unsupported("this kind of type in an Itanium symbol"),
        };
        Ok(self.node(node))
    }

    /// `identity` tells apart value parameters of different types.
    pub(super) fn template_parameter(&self, position: Position, identity: usize) -> Node {
        Node::TemplateParameter {
            level: position.depth.saturating_sub(self.place.template),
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
        let space_name = match space {
            Some(AddressSpace::Numbered(number)) if number > 0 => Some(format!("AS{number}")),
            Some(AddressSpace::OpenCl(space)) => {
                self.sema.options.target.opencl_qualifier(space).map(str::to_owned)
            }
            _ => None,
        };
        let unaligned =
            qualifiers.contains(Qualifiers::UNALIGNED).then(|| "__unaligned".to_owned());
        let (mut node, qualifiers) = (self.ty(inner)?, qualifiers - Qualifiers::UNALIGNED);
        let vendor: Vec<_> = unaligned.into_iter().chain(space_name).collect();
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
            let name = self.nodes.text(&name);
            node = self.node(Node::VendorQualified {
                ty: node,
                name,
                arguments: List::default(),
                grouped: true,
            });
        }
        Ok(node)
    }

    /// `own` is for an entity's signature, which has no exception specification and may lack its result.
    pub(super) fn function_type(
        &mut self,
        ty: Term,
        own: bool,
        with_result: bool,
    ) -> Result<NodeId> {
        let Some(prototype) = self.sema.prototype(ty) else {
            return self.sema.ill_formed("this is not a function");
        };
        let exceptions = match self.sema.terms.kind(prototype.noexcept) {
            _ if own => None,
            Kind::Integer(value) => (value != 0).then_some(None),
            _ => Some(Some(self.expression(prototype.noexcept)?)),
        };
        let exceptions = exceptions.map(|condition| self.node(Node::Noexcept(condition)));
        let inside = Place { functions: self.place.functions + 1, in_result: false, ..self.place };
        let result = with_result
            .then(|| self.at(Place { in_result: true, ..inside }, |this| this.ty(prototype.result)))
            .transpose()?;
        let parameters = self.at(inside, |this| {
            if own && this.is_translator() {
                return this.translator_parameters(&prototype.parameters);
            }
            prototype
                .parameters
                .iter()
                .map(|&parameter| this.ty(parameter))
                .collect::<Result<Vec<_>>>()
        })?;
        let mut traits = FunctionTraits {
            qualifiers: prototype.traits.qualifiers - Qualifiers::UNALIGNED,
            ..prototype.traits
        };
        // A member function's own `__restrict` is not in its name.
        traits
            .qualifiers
            .set(Qualifiers::RESTRICT, !own && traits.qualifiers.contains(Qualifiers::RESTRICT));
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

    /// Clang remembers that the pointer which `Row[N]` decays to once depended on `N`.
    pub(super) fn with_decayed_arrays(
        &mut self,
        lowered: NodeId,
        function: Term,
    ) -> Result<NodeId> {
        let template = self.sema.function_template(function)?;
        let Some(FunctionTemplate { pattern: written, .. }) =
            template.filter(|_| self.has(Habit::RemembersDecayedBounds))
        else {
            return Ok(lowered);
        };
        let Node::Function { result, parameters, exceptions, traits } = self.nodes.arena[lowered]
        else {
            return Ok(lowered);
        };
        let terms = &self.sema.terms;
        let forgets = |&ty: &Term| {
            terms.kind(ty) == Kind::Array
                && terms.is_dependent(ty)
                && !terms.is_dependent(terms.parts(ty)[0])
        };
        let takes_one = |ty: Term| {
            matches!(terms.kind(ty), Kind::Function(_))
                && terms.parts(terms.parts(ty)[2]).iter().any(forgets)
        };
        if terms.parts(written).iter().any(|&part| terms.any_dependent(part, takes_one)) {
            return self
                .sema
                .unsupported("an array parameter of dependent length inside another type");
        }
        let decayed: Vec<_> = terms.parts(terms.parts(written)[2]).iter().map(forgets).collect();
        let mut parameters = self.nodes.arena[parameters].to_vec();
        let spellings = self
            .sema
            .declared(function)
            .and_then(|decl| decl.function())
            .map(|own| own.array_spellings.clone())
            .unwrap_or_default();
        for (index, spelling) in spellings {
            if decayed.get(index) == Some(&true) && self.has(Habit::RespellsDecayedArrays) {
                let pointer = self.nodes.arena[parameters[index]];
                parameters[index] = self.distinct(pointer, spelling);
            }
        }
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions, traits }))
    }
}
