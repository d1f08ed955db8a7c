use super::*;
use crate::model::{Builtin, ClassKey, FunctionFlags, PointerKind, Qualifiers};

impl<'a> Printer<'a> {
    pub fn type_left(&mut self, id: NodeId, scope: &Scope) -> Rest {
        match self.arena[id] {
            Node::Function { result, .. } => {
                if let Some(result) = result {
                    self.left(result, scope);
                    self.push(" ");
                }
                return Rest::Parameters;
            }
            Node::Array { element, .. } => {
                self.left(element, scope);
                return Rest::Bounds;
            }
            Node::MemberPointer { class, member, .. } => {
                let rest = self.left(member, scope);
                self.join(
                    &[(
                        if matches!(rest, Rest::Bounds | Rest::Parameters) { "(" } else { " " },
                        class,
                    )],
                    "::*",
                    scope,
                );
                return if rest == Rest::Nothing { rest } else { Rest::Other };
            }
            Node::VendorType { name, arguments, .. } => {
                self.text(name);
                if !arguments.is_empty() {
                    self.list_in_parentheses(arguments, scope);
                }
            }
            Node::VendorQualified { ty, name, arguments, .. } => {
                self.print(ty, scope);
                if let Some(protocol) = self.protocol(name) {
                    self.push("<");
                    self.push(protocol);
                    self.push(">");
                } else {
                    self.push(" ");
                    self.text(name);
                }
                if !arguments.is_empty() {
                    self.template_arguments(arguments, scope);
                }
            }
            Node::SizedParameter { ty, attribute } => {
                self.join(&[("", ty)], " ", scope);
                self.text(attribute);
            }
            Node::BitInt { bits, signed } => {
                self.push(if signed { "_BitInt" } else { "unsigned _BitInt" });
                self.in_parentheses(bits, scope);
            }
            Node::FixedPoint { like, fraction, saturating } => {
                self.push_if(saturating, "_Sat ");
                if like != Builtin::Int {
                    self.push(like.spelling().trim_end_matches(" int"));
                    self.push(" ");
                }
                self.push(if fraction { "_Fract" } else { "_Accum" });
            }
            Node::Ellipsis => self.push("..."),
            Node::Pixel => self.push("pixel"),
            Node::Vector { element, length } => {
                self.join(&[("", element)], " vector", scope);
                self.bounds(length, scope);
            }
            Node::Complex(ty) => self.join(&[("", ty)], " complex", scope),
            Node::Imaginary(ty) => self.join(&[("", ty)], " imaginary", scope),
            Node::Tagged { name, .. } => self.print(name, scope),
            Node::Elaborated { key, name } => self.join(
                &[(
                    match key {
                        ClassKey::Struct | ClassKey::Class => "struct ",
                        ClassKey::Union => "union ",
                        ClassKey::Enum => "enum ",
                    },
                    name,
                )],
                "",
                scope,
            ),
            Node::Decltype { operand, .. } => {
                self.push("decltype");
                self.in_parentheses(operand, scope);
            }
            Node::ConstrainedAuto { concept, decltype_auto } => self.join(
                &[("", concept)],
                if decltype_auto { " decltype(auto)" } else { " auto" },
                scope,
            ),
            Node::Noexcept(condition) => {
                self.push("noexcept");
                if let Some(condition) = condition {
                    self.in_parentheses(condition, scope);
                }
            }
            Node::Throws(types) => {
                self.push("throw");
                self.list_in_parentheses(types, scope);
            }
            _ => self.name(id, scope),
        }
        Rest::Nothing
    }

    /// Of a declarator, the part after the name.
    pub fn right(&mut self, id: NodeId, scope: &Scope) {
        let Some(start) = self.out.enter() else { return };
        match self.arena[id] {
            Node::Function { result, parameters, exceptions, traits } => {
                self.parameters(parameters, traits.flags, scope);
                // LLVM puts the qualifiers last, where they would be those of a function that is returned.
                self.qualifiers(traits.qualifiers);
                self.push_if(traits.flags.contains(FunctionFlags::LVALUE), " &");
                self.push_if(traits.flags.contains(FunctionFlags::RVALUE), " &&");
                if let Some(exceptions) = exceptions {
                    self.join(&[(" ", exceptions)], "", scope);
                }
                if let Some(result) = result {
                    self.right(result, scope);
                }
            }
            Node::Array { element, length } => {
                self.push_if(self.out.last() != Some(b']'), " ");
                self.bounds(length, scope);
                self.right(element, scope);
            }
            Node::Pointer { pointee, kind, .. } => {
                let (pointee, _, scope) = self.collapsed(pointee, kind, scope);
                self.pointee_right(pointee, scope);
            }
            Node::MemberPointer { member, .. } => self.pointee_right(member, scope),
            Node::Qualified { ty: inner, .. } | Node::DeclaredArgument { argument: inner, .. } => {
                self.right(inner, scope)
            }
            Node::TemplateParameter { .. } => {
                if let Some((argument, scope)) = self.bound(id, scope) {
                    self.right(argument, scope)
                }
            }
            _ => {}
        }
        self.out.leave(id, start);
    }

    fn bounds(&mut self, length: Option<NodeId>, scope: &Scope) {
        match length {
            Some(length) => self.join(&[("[", length)], "]", scope),
            None => self.push("[]"),
        }
    }

    /// A reference to a reference is one reference, and an rvalue reference only if both are.
    #[inline]
    fn collapsed<'s>(
        &mut self,
        mut pointee: NodeId,
        mut kind: PointerKind,
        mut scope: &'s Scope<'s>,
    ) -> (NodeId, PointerKind, &'s Scope<'s>) {
        while kind != PointerKind::Pointer && self.out.step() {
            let (id, inner_scope) = self.resolved(pointee, scope);
            let Node::Pointer {
                pointee: inner,
                kind: inner_kind @ (PointerKind::LvalueReference | PointerKind::RvalueReference),
                ..
            } = self.arena[id]
            else {
                break;
            };
            (pointee, scope) = (inner, inner_scope);
            if inner_kind == PointerKind::LvalueReference {
                kind = inner_kind;
            }
        }
        (pointee, kind, scope)
    }

    pub fn pointer_left(&mut self, pointee: NodeId, kind: PointerKind, scope: &Scope) -> Rest {
        if let Node::VendorQualified { ty, name, .. } = self.arena[pointee]
            && let Some(protocol) = self.protocol(name)
            && matches!(self.arena[ty], Node::Identifier(class) if &self.arena[class] == "objc_object")
        {
            for text in ["id<", protocol, ">"] {
                self.push(text);
            }
            return Rest::Nothing;
        }
        let (pointee, kind, scope) = self.collapsed(pointee, kind, scope);
        let rest = self.left(pointee, scope);
        self.push_if(rest == Rest::Bounds, " (");
        self.push_if(rest == Rest::Parameters, "(");
        self.push(kind.spelling());
        if rest == Rest::Nothing { rest } else { Rest::Other }
    }

    fn pointee_right(&mut self, pointee: NodeId, scope: &Scope) {
        let mut inner = self.resolved(pointee, scope);
        while let Node::Qualified { ty, .. } = self.arena[inner.0]
            && self.out.step()
        {
            inner = self.resolved(ty, inner.1);
        }
        self.push_if(
            matches!(self.arena[inner.0], Node::Array { .. } | Node::Function { .. }),
            ")",
        );
        self.right(pointee, scope);
    }

    #[inline]
    pub fn qualifiers(&mut self, qualifiers: Qualifiers) {
        self.push_if(qualifiers.contains(Qualifiers::CONST), " const");
        self.push_if(qualifiers.contains(Qualifiers::VOLATILE), " volatile");
        self.push_if(qualifiers.contains(Qualifiers::RESTRICT), " restrict");
    }

    pub fn parameters(&mut self, parameters: List, flags: FunctionFlags, scope: &Scope) {
        self.bracketed(["(", ")"], |this| {
            this.push_if(flags.contains(FunctionFlags::EXPLICIT_OBJECT), "this ");
            let start = this.out.text.len();
            this.list(parameters, scope);
            if flags.contains(FunctionFlags::VARIADIC) {
                this.push(if this.out.text.len() > start { ", ..." } else { "..." });
            }
        });
    }

    /// The Objective-C protocol in a qualifier such as `objcproto9NSCopying`.
    fn protocol(&self, qualifier: Text) -> Option<&'a str> {
        Some(
            self.arena[qualifier]
                .strip_prefix("objcproto")?
                .trim_start_matches(|c: char| c.is_ascii_digit()),
        )
    }
}
