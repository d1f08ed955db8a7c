use super::*;
use crate::model::{ClassKey, FunctionFlags, FunctionTraits, PointerKind, Qualifiers};

impl Encoder<'_> {
    // <type> ::= <builtin-type> | <qualified-type> | <function-type> | <name> | <array-type> | <pointer-type> | <substitution> | …
    pub fn ty(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| {
            if this.substitution(id) {
                return;
            }
            this.spelled_type(id);
            let unentered = matches!(
                this.arena[id],
                Node::Builtin(_)
                    | Node::FixedPoint { .. }
                    | Node::Pixel
                    | Node::Ellipsis
                    | Node::ConstrainedAuto { .. }
                    | Node::Abbreviation(_)
                    | Node::VendorType { takes_slot: false, .. }
                    | Node::Tagged { .. }
                    | Node::SizedParameter { .. }
            ) || this.arena.is_spelled(id, ItaniumSpelling::StaysOutOfTable);
            if !unentered || this.arena.is_spelled(id, ItaniumSpelling::EntersTable) {
                this.enter(id);
            }
        });
    }

    fn unentered_type(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| this.spelled_type(id));
    }

    pub fn spelled_type(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Builtin(builtin) => self.push(codes::builtin_code(builtin)),
            Node::VendorType { name, arguments, .. } => {
                self.push("u");
                self.vendor_name(name, arguments);
            }
            Node::FixedPoint { like, fraction, saturating } => {
                self.push_if(saturating, "DS");
                self.push(if fraction { "DR" } else { "DA" });
                self.push(codes::builtin_code(like));
            }
            Node::Ellipsis => self.push("z"),
            Node::Pixel => self.push("p"),
            // Clang's spelling of a dependent member template.
            Node::ExpressionArgument(name) => self.expression(name),
            Node::BitInt { bits, signed } => {
                self.push(if signed { "DB" } else { "DU" });
                self.bound(Some(bits));
            }
            Node::Tagged { name, .. } => self.ty(name),
            Node::Elaborated { key, name } => {
                self.push(match key {
                    ClassKey::Struct | ClassKey::Class => "Ts",
                    ClassKey::Union => "Tu",
                    ClassKey::Enum => "Te",
                });
                self.entity_name(name, FunctionTraits::default());
            }
            Node::Qualified { ty, qualifiers } => {
                self.qualifiers(qualifiers);
                self.ty(ty);
            }
            Node::VendorQualified { ty, name, arguments, grouped } => {
                self.push("U");
                self.vendor_name(name, arguments);
                if grouped
                    && matches!(
                        self.arena[ty],
                        Node::Qualified { .. }
                            | Node::VendorQualified { .. }
                            | Node::Function { .. }
                    )
                {
                    self.unentered_type(ty)
                } else {
                    self.ty(ty)
                }
            }
            Node::SizedParameter { ty, attribute } => {
                self.ty(ty);
                self.push("U");
                self.counted_text(attribute);
            }
            Node::Pointer { pointee, kind, .. } => {
                self.push(match kind {
                    PointerKind::Pointer => "P",
                    PointerKind::LvalueReference => "R",
                    PointerKind::RvalueReference => "O",
                });
                self.ty(pointee);
            }
            Node::MemberPointer { class, member, .. } => {
                self.pointer_to_member_type(id, class, member)
            }
            Node::Array { element, length } => {
                self.push("A");
                self.bound(length);
                self.ty(element);
            }
            Node::Vector { element, length } => {
                self.push("Dv");
                self.bound(length);
                self.ty(element);
            }
            Node::Complex(ty) => {
                self.push("C");
                self.ty(ty);
            }
            Node::Imaginary(ty) => {
                self.push("G");
                self.ty(ty);
            }
            Node::Function { result, exceptions, traits, .. } => {
                self.function_type(id, result, exceptions, traits)
            }
            Node::TemplateParameter { .. } => self.template_parameter(id),
            Node::PackExpansion(pattern) => {
                self.push("Dp");
                self.ty(pattern);
            }
            Node::PackIndex { pack, index } => {
                self.push("Dy");
                self.ty(pack);
                self.expression(index);
            }
            Node::Decltype { operand, of_name } => {
                self.push(if of_name { "Dt" } else { "DT" });
                self.expression(operand);
                self.push("E");
            }
            Node::ConstrainedAuto { concept, decltype_auto } => {
                self.push(if decltype_auto { "DK" } else { "Dk" });
                self.entity_name(concept, FunctionTraits::default());
            }
            _ => self.name(id, FunctionTraits::default()),
        }
    }

    // <pointer-to-member-type> ::= M <type> <type>
    fn pointer_to_member_type(&mut self, id: NodeId, class: NodeId, member: NodeId) {
        self.push("M");
        self.ty(class);
        if self.arena.is_spelled(id, ItaniumSpelling::SharedMemberType)
            || !matches!(self.arena[member], Node::Function { .. })
        {
            return self.ty(member);
        }
        // A member function's type belongs to its class, so its entry matches no other type.
        self.unentered_type(member);
        self.table_length += 1;
    }

    fn bound(&mut self, bound: Option<NodeId>) {
        if let Some(bound) = bound {
            self.expression(bound);
        }
        self.push("_");
    }

    fn vendor_name(&mut self, name: Text, arguments: List) {
        self.counted_text(name);
        if !arguments.is_empty() {
            self.template_arguments(arguments, None);
        }
    }

    // <CV-qualifiers> ::= [r] [V] [K]
    pub fn qualifiers(&mut self, qualifiers: Qualifiers) {
        self.push_if(qualifiers.contains(Qualifiers::UNALIGNED), "U11__unaligned");
        self.push_if(qualifiers.contains(Qualifiers::RESTRICT), "r");
        self.push_if(qualifiers.contains(Qualifiers::VOLATILE), "V");
        self.push_if(qualifiers.contains(Qualifiers::CONST), "K");
    }

    // <ref-qualifier> ::= R | O
    pub fn ref_qualifier(&mut self, flags: FunctionFlags) {
        self.push_if(flags.contains(FunctionFlags::LVALUE), "R");
        self.push_if(flags.contains(FunctionFlags::RVALUE), "O");
    }

    // <function-type> ::= [<CV-qualifiers>] [<exception-spec>] [Dx] F [Y] <bare-function-type> [<ref-qualifier>] E
    fn function_type(
        &mut self,
        id: NodeId,
        result: Option<NodeId>,
        exceptions: Option<NodeId>,
        traits: FunctionTraits,
    ) {
        self.qualifiers(traits.qualifiers);
        if let Some(exceptions) = exceptions {
            self.spanned(exceptions, &mut |this| this.exception_specification(exceptions));
        }
        self.push_if(traits.flags.contains(FunctionFlags::TRANSACTION_SAFE), "Dx");
        self.push(if traits.flags.contains(FunctionFlags::EXTERN_C) { "FY" } else { "F" });
        self.result(result);
        self.parameters(id);
        self.ref_qualifier(traits.flags);
        self.push("E");
    }

    // <exception-spec> ::= Do | DO <expression> E | Dw <type>+ E
    fn exception_specification(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Noexcept(None) => self.push("Do"),
            Node::Noexcept(Some(condition)) => {
                self.push("DO");
                self.expression(condition);
                self.push("E");
            }
            Node::Throws(types) => {
                self.push("Dw");
                self.list_to_end(types, Self::ty);
            }
            _ => self.refuse("exception specification"),
        }
    }

    pub fn result(&mut self, result: Option<NodeId>) {
        match result {
            Some(ty) => self.ty(ty),
            None => self.refuse("function without its result type"),
        }
    }

    pub fn parameters(&mut self, function: NodeId) {
        let Node::Function { parameters, traits, .. } = self.arena[function] else {
            return self.refuse("function");
        };
        self.each(parameters, Self::ty);
        if traits.flags.contains(FunctionFlags::VARIADIC) {
            self.push("z")
        } else {
            self.push_if(parameters.is_empty(), "v")
        }
    }
}
