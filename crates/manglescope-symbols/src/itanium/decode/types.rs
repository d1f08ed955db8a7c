use super::*;
use crate::itanium::codes;
use crate::model::{Builtin, ClassKey, FunctionFlags, List, PointerKind, Qualifiers};

/// These make a new type, where any other vendor qualifier joins the qualifiers around it.
const VENDOR_CONSTRUCTORS: [&str; 3] = ["U7_Atomic", "U13block_pointer", "U8__vector"];

impl<S: Sink> Decoder<'_, S> {
    // <type> ::= <builtin-type> | <qualified-type> | <function-type> | <name> | <array-type> | <pointer-type> | …
    #[inline]
    pub fn ty(&mut self) -> Option<NodeId> {
        if self.peek().is_ascii_lowercase()
            && let Some(builtin) = codes::builtin(self.rest())
        {
            return Some(self.builtin_type(builtin));
        }
        self.descend()?;
        let id = self.compound_type();
        self.depth -= 1;
        id
    }

    #[inline]
    fn builtin_type(&mut self, builtin: Builtin) -> NodeId {
        let start = self.at;
        self.at += codes::builtin_code(builtin).len();
        let id = self.wrap(&BUILTIN_TYPE, start, Node::Builtin(builtin), || "the type `{}`".into());
        let entered = match builtin {
            Builtin::Auto | Builtin::DecltypeAuto => self.follows(Dialect::AUTO_ENTERED),
            Builtin::Nullptr => self.follows(Dialect::NULLPTR_ENTERED),
            _ => false,
        };
        if entered {
            self.arena.spell(id, ItaniumSpelling::EntersTable);
            return self
                .enter(id, "this compiler counts it, although the ABI counts no built-in type");
        }
        self.sink.not_entered("built-in types do not count");
        id
    }

    fn compound_type(&mut self) -> Option<NodeId> {
        let start = self.at;
        let (id, reason) = match self.peek() {
            b'S' => return self.substituted_type(),
            b'N' | b'Z' | b'W' | b'0'..=b'9' => {
                (self.name(None)?, "every class and enumeration counts")
            }
            b'P' => (
                self.pointer_type(PointerKind::Pointer, "pointer to")?,
                "every pointer type counts",
            ),
            b'R' => (
                self.pointer_type(PointerKind::LvalueReference, "reference to")?,
                "every reference type counts",
            ),
            b'O' => (
                self.pointer_type(PointerKind::RvalueReference, "rvalue reference to")?,
                "every reference type counts",
            ),
            b'U' if matches!(self.ahead(1), b'l' | b't' | b'e') => {
                (self.name(None)?, "every class and enumeration counts")
            }
            b'r' | b'V' | b'K' | b'U' | b'F' => {
                let reason = if self.at_function_type() {
                    "every function type counts"
                } else {
                    "a qualified type counts once, with all its qualifiers together"
                };
                (self.qualified_type()?, reason)
            }
            b'T' if !matches!(self.ahead(1), b's' | b'u' | b'e') => {
                let parameter = self.template_parameter()?;
                if self.peek() == b'I' && !self.in_conversion {
                    self.enter_template(parameter);
                    (self.template_id(parameter, start)?, "a template with its arguments counts")
                } else {
                    (parameter, "a template parameter counts where it is a type")
                }
            }
            b'u' => return self.vendor_type(),
            b'z' => {
                self.at += 1;
                let meaning = || "`...`, which the ABI counts among the built-in types".into();
                return Some(self.wrap(&BUILTIN_TYPE, start, Node::Ellipsis, meaning));
            }
            b'D' if let Some(builtin) = codes::builtin(self.rest()) => {
                return Some(self.builtin_type(builtin));
            }
            b'D' if matches!(self.ahead(1), b'k' | b'K') => return self.constrained_auto(),
            b'D' if matches!(self.ahead(1), b'A' | b'R' | b'S') => return self.fixed_point_type(),
            _ => (self.rare_type()?, "every type counts unless it is built in"),
        };
        Some(self.enter(id, reason))
    }

    // <constrained-auto> ::= Dk <name> | DK <name>
    fn constrained_auto(&mut self) -> Option<NodeId> {
        let decltype_auto = self.ahead(1) == b'K';
        self.begin(
            &CONSTRAINED_AUTO,
            2,
            "a deduced type that must satisfy the concept that follows",
        );
        let node = Node::ConstrainedAuto { concept: self.concept()?, decltype_auto };
        let id = self.finish(node, "the type `{}`")?;
        if self.follows(Dialect::AUTO_ENTERED) {
            self.arena.spell(id, ItaniumSpelling::EntersTable);
            return Some(self.enter(id, "this compiler counts `auto`, although others do not"));
        }
        self.sink.not_entered("`auto` does not count, even with a concept");
        Some(id)
    }

    fn substituted_type(&mut self) -> Option<NodeId> {
        let start = self.at;
        let (first, is_template) = self.substitution()?;
        let takes_arguments = match self.arena[first] {
            Node::Std | Node::Module { .. } => true,
            Node::InitializerScope { .. } => {
                return self.refuse(start, "expected a type, but this entry is a variable".into());
            }
            _ if self.peek() != b'I' => false,
            Node::Identifier(_)
            | Node::Nested { .. }
            | Node::TemplateParameter { .. }
            | Node::AbiTagged { .. }
            | Node::Attached { .. }
            | Node::Internal(_)
            | Node::Local { .. } => is_template || !self.in_conversion,
            _ => is_template,
        };
        if !takes_arguments {
            self.evidence.is_implausible |= is_template
                && (start != self.argument_at || self.template == Some(first))
                || self.in_constraint && self.arena[first] == Node::Builtin(Builtin::Auto);
            return Some(first);
        }
        let id = self.unscoped_name(Some(first), start)?;
        Some(self.enter(id, "every class and enumeration counts"))
    }

    fn rare_type(&mut self) -> Option<NodeId> {
        let node = match (self.peek(), self.ahead(1)) {
            (b'A', _) => {
                self.begin(&ARRAY_TYPE, 1, "an array");
                let length = self.bound()?;
                Node::Array { length, element: self.ty()? }
            }
            (b'D', b'v') => {
                self.begin(&VECTOR_TYPE, 2, "a SIMD vector");
                let length = self.bound()?;
                let element = if self.optional_part("p", "AltiVec's `pixel`") {
                    self.add(Node::Pixel)
                } else {
                    self.ty()?
                };
                Node::Vector { length, element }
            }
            (b'D', letter @ (b'B' | b'U')) => {
                self.begin(
                    &BIT_INT,
                    2,
                    if letter == b'B' {
                        "a signed integer of a given width"
                    } else {
                        "an unsigned integer of a given width"
                    },
                );
                let Some(bits) = self.bound()? else {
                    return self.refuse(self.at - 1, "expected a width".into());
                };
                Node::BitInt { bits, signed: letter == b'B' }
            }
            (b'M', _) => {
                self.begin(
                    &POINTER_TO_MEMBER_TYPE,
                    1,
                    "pointer to a member: the class follows, then the member's type",
                );
                let (class, member) = (self.ty()?, self.ty()?);
                let id = self
                    .finish(Node::MemberPointer { class, member, wide: false }, "the type `{}`")?;
                // The member's entry may be used again here, as it never is by a front end.
                return self.spelled_if(true, id, ItaniumSpelling::SharedMemberType);
            }
            (b'C', _) => {
                self.begin(&COMPLEX_TYPE, 1, "C's `_Complex`");
                Node::Complex(self.ty()?)
            }
            (b'G', _) => {
                self.begin(&COMPLEX_TYPE, 1, "C's `_Imaginary`");
                Node::Imaginary(self.ty()?)
            }
            (b'T', letter) => {
                let (key, meaning) = match letter {
                    b's' => (ClassKey::Struct, "written with `struct` or `class`"),
                    b'u' => (ClassKey::Union, "written with `union`"),
                    _ => (ClassKey::Enum, "written with `enum`"),
                };
                self.begin(&ELABORATED_TYPE, 2, meaning);
                Node::Elaborated { key, name: self.name(None)? }
            }
            (b'D', b'p') => {
                self.begin(
                    &PACK_EXPANSION,
                    2,
                    "repeats the type that follows for each element of its pack",
                );
                Node::PackExpansion(self.ty()?)
            }
            (b'D', b't' | b'T') => return self.decltype(),
            (b'D', b'y') => return self.pack_index(Self::ty),
            (b'D', b'o' | b'O' | b'w' | b'x') => return self.function_type(),
            (b'L', b'1'..=b'9') => return self.name(None),
            (b'D', _) => {
                self.at += 1;
                return self.expected("the rest of a type's code after `D`");
            }
            _ => return self.expected("a type"),
        };
        self.finish(node, "the type `{}`")
    }

    /// A number, an expression or nothing, then `_`.
    fn bound(&mut self) -> Option<Option<NodeId>> {
        let start = self.at;
        let digits = self.skip_while(|byte| byte.is_ascii_digit());
        let bound = if self.at > start && self.peek() == b'_' {
            Some(self.wrap(&NUMBER, start, Node::Number(digits), || "the size: {}".into()))
        } else {
            self.at = start;
            self.optional(self.peek() != b'_', Self::expression)?
        };
        self.required_part(
            "_",
            if bound.is_some() { "ends the size" } else { "the size is not given" },
        )?;
        Some(bound)
    }

    // <pointer-type> ::= P <type> | R <type> | O <type>
    #[inline]
    fn pointer_type(&mut self, kind: PointerKind, meaning: &str) -> Option<NodeId> {
        self.begin(&POINTER_TYPE, 1, meaning);
        let mut pointee = self.ty()?;
        self.evidence.has_odd_type |= self.is_reference(pointee);
        let in_plain_function =
            self.function.is_some_and(|name| matches!(self.arena[name], Node::Identifier(_)));
        if in_plain_function
            && kind == PointerKind::Pointer
            && !matches!(self.arena[pointee], Node::Qualified { .. })
            && !self.is_address_space(pointee)
            && self.follows(Dialect::SILENT_ADDRESS_SPACE)
        {
            pointee = self.add(Node::Qualified { ty: pointee, qualifiers: Qualifiers::empty() });
            self.enter(pointee, "in OpenCL an address space counts even where it has no spelling");
        }
        self.finish(Node::Pointer { pointee, kind, wide: false }, "the type `{}`")
    }

    #[inline]
    fn is_reference(&self, id: NodeId) -> bool {
        matches!(self.arena[id], Node::Pointer { kind, .. } if kind != PointerKind::Pointer)
    }

    fn is_address_space(&self, id: NodeId) -> bool {
        matches!(self.arena[id], Node::VendorQualified { name, .. } if &self.arena[name] != "_Atomic")
    }

    // <CV-qualifiers> ::= [r] [V] [K]
    #[inline]
    pub fn qualifiers(&mut self, of_this: bool) -> Qualifiers {
        let mut qualifiers = Qualifiers::empty();
        for (code, qualifier, word) in [
            (b'r', Qualifiers::RESTRICT, "`restrict`"),
            (b'V', Qualifiers::VOLATILE, "`volatile`"),
            (b'K', Qualifiers::CONST, "`const`"),
        ] {
            // `rm` and `rs` are operators.
            if self.peek() == code
                && !(of_this && code == b'r' && self.ahead(1).is_ascii_lowercase())
            {
                self.sink.wrap(&CV_QUALIFIERS, self.at..self.at + 1, None, || {
                    [word, if of_this { " member function" } else { "" }].concat()
                });
                self.at += 1;
                qualifiers |= qualifier;
            }
        }
        qualifiers
    }

    // <ref-qualifier> ::= R | O
    #[inline]
    pub fn ref_qualifier(&mut self) -> FunctionFlags {
        let (flag, meaning) = match self.peek() {
            b'R' => (FunctionFlags::LVALUE, "`&`: callable only on an lvalue"),
            b'O' => (FunctionFlags::RVALUE, "`&&`: callable only on an rvalue"),
            _ => return FunctionFlags::empty(),
        };
        self.leaf(&REF_QUALIFIER, 1, meaning);
        flag
    }

    #[inline]
    fn at_function_type(&self) -> bool {
        let mut offset = 0;
        for code in *b"rVK" {
            offset += usize::from(self.ahead(offset) == code);
        }
        matches!(
            (self.ahead(offset), self.ahead(offset + 1)),
            (b'F', _) | (b'D', b'o' | b'O' | b'w' | b'x')
        )
    }

    // <qualified-type> ::= <extended-qualifier>* <CV-qualifiers> <type>
    fn qualified_type(&mut self) -> Option<NodeId> {
        if self.peek() == b'U' {
            return self.vendor_qualified_type();
        }
        if self.at_function_type() {
            return self.function_type();
        }
        self.open(&QUALIFIED_TYPE);
        let qualifiers = self.qualifiers(false);
        let ty = self.ty()?;
        self.evidence.has_odd_type |=
            self.is_reference(ty) || matches!(self.arena[ty], Node::Qualified { .. });
        self.finish(Node::Qualified { ty, qualifiers }, "the type `{}`")
    }

    // <extended-qualifier> ::= U <source-name> [<template-args>]
    fn vendor_qualified_type(&mut self) -> Option<NodeId> {
        let at_constructor = |this: &Self| VENDOR_CONSTRUCTORS.iter().any(|code| this.sees(code));
        let joins = !at_constructor(self);
        self.begin(&EXTENDED_QUALIFIER, 1, "a compiler's own qualifier, such as an address space");
        let name = self.spelled_text()?;
        let arguments = self.vendor_arguments()?;
        let at_qualifier =
            matches!((self.peek(), self.ahead(1)), (b'r' | b'V' | b'K', _) | (b'U', b'0'..=b'9'))
                && !at_constructor(self);
        let is_convention =
            !["AS", "CL", "CU", "SY"].iter().any(|space| self.arena[name].starts_with(space));
        let grouped = joins && if self.at_function_type() { is_convention } else { at_qualifier };
        self.descend()?;
        let ty = if grouped { self.qualified_type()? } else { self.ty()? };
        self.depth -= 1;
        if grouped {
            self.sink.not_entered("all the qualifiers of a type share one");
        }
        self.finish(Node::VendorQualified { ty, name, arguments, grouped }, "the type `{}`")
    }

    fn vendor_arguments(&mut self) -> Option<List> {
        if self.ahead(1) == b'E' || !self.optional_part("I", "starts its arguments") {
            return Some(List::default());
        }
        self.list_to_end(Self::template_argument, "ends its arguments")
    }

    // <vendor-type> ::= u <source-name> [<template-args>]
    fn vendor_type(&mut self) -> Option<NodeId> {
        self.begin(&VENDOR_TYPE, 1, "a type that the compiler defines");
        let name = self.spelled_text()?;
        let arguments = self.vendor_arguments()?;
        let fundamental = codes::is_fundamental_vendor_type(self.arena[name].as_bytes());
        let takes_slot = fundamental == self.follows(Dialect::VENDOR_ENTRY_FLIPPED);
        let id = self.finish(Node::VendorType { name, arguments, takes_slot }, "the type `{}`")?;
        if takes_slot {
            self.enter(id, "the ABI counts vendor types");
        } else {
            self.sink.not_entered(
                "compilers treat this type as built in, although the ABI counts vendor types",
            );
        }
        Some(id)
    }

    // <fixed-point-type> ::= [DS] (DA | DR) <integer letter>
    fn fixed_point_type(&mut self) -> Option<NodeId> {
        let start = self.at;
        let saturating = self.skip("DS");
        let fraction = self.skip("DR");
        if !fraction && !self.skip("DA") {
            return self.expected("`DA` or `DR`");
        }
        let Some(like) = codes::builtin(self.rest()).filter(|_| b"stijlm".contains(&self.peek()))
        else {
            return self.expected("the width of a fixed-point type");
        };
        self.at += 1;
        Some(self.wrap(
            &FIXED_POINT_TYPE,
            start,
            Node::FixedPoint { like, fraction, saturating },
            || "the type `{}`".into(),
        ))
    }

    // <function-type> ::= [<CV-qualifiers>] [<exception-spec>] [Dx] F [Y] <bare-function-type> [<ref-qualifier>] E
    fn function_type(&mut self) -> Option<NodeId> {
        self.open(&FUNCTION_TYPE);
        let mut traits =
            FunctionTraits { qualifiers: self.qualifiers(true), ..FunctionTraits::default() };
        let exceptions = self.optional(
            self.peek() == b'D' && self.ahead(1) != b'x',
            Self::exception_specification,
        )?;
        traits
            .flags
            .set(FunctionFlags::TRANSACTION_SAFE, self.optional_part("Dx", "`transaction_safe`"));
        self.required_part("F", "starts a function type")?;
        traits
            .flags
            .set(FunctionFlags::EXTERN_C, self.optional_part("Y", "with C's language linkage"));
        let result = Some(self.result()?);
        let parameters = self.parameters(&mut traits, |this| {
            matches!((this.peek(), this.ahead(1)), (b'E' | 0, _) | (b'R' | b'O', b'E'))
        })?;
        traits.flags |= self.ref_qualifier();
        self.required_part("E", "ends the function type")?;
        self.finish(Node::Function { result, parameters, exceptions, traits }, "the type `{}`")
    }

    // <exception-spec> ::= Do | DO <expression> E | Dw <type>+ E
    fn exception_specification(&mut self) -> Option<NodeId> {
        let start = self.at;
        if self.skip("Do") {
            return Some(
                self.wrap(&EXCEPTION_SPEC, start, Node::Noexcept(None), || "`noexcept`".into()),
            );
        }
        let node = if self.sees("DO") {
            self.begin(&EXCEPTION_SPEC, 2, "`noexcept` with a condition");
            let condition = self.expression()?;
            self.required_part("E", "ends the condition")?;
            Node::Noexcept(Some(condition))
        } else {
            self.begin(&EXCEPTION_SPEC, 2, "starts the types that it may throw");
            Node::Throws(self.list_to_end(Self::ty, "ends the types")?)
        };
        self.finish(node, "`{}`")
    }

    #[inline]
    pub fn result(&mut self) -> Option<NodeId> {
        self.open(&RESULT_TYPE);
        let ty = self.ty()?;
        Some(self.close(ty, "returns `{}`"))
    }

    /// One type or more, where `v` alone is none and `z` is the ellipsis.
    #[inline]
    pub fn parameters(
        &mut self,
        traits: &mut FunctionTraits,
        at_end: impl Fn(&Self) -> bool,
    ) -> Option<List> {
        let (start, list) = (self.at, self.arena.begin_list());
        if self.skip("v") && at_end(self) {
            self.sink.wrap(&BUILTIN_TYPE, start..self.at, None, || "`void`: no parameters".into());
            return Some(List::default());
        }
        self.at = start;
        loop {
            if self.peek() == b'z' {
                self.leaf(&BUILTIN_TYPE, 1, "`...`: any further arguments");
                traits.flags |= FunctionFlags::VARIADIC;
                break;
            }
            let start = self.at;
            let mut ty = self.ty()?;
            self.evidence.has_odd_type |= matches!(
                self.arena[ty],
                Node::Qualified { .. } | Node::Array { .. } | Node::Function { .. }
            );
            if self.peek() == b'U'
                && (self.sees("U17pass_object_size") || self.sees("U25pass_dynamic_object_size"))
            {
                self.leaf(&SIZED_PARAMETER, 1, "an attribute of the parameter before it");
                let attribute = self.spelled_text()?;
                ty = self.wrap(
                    &SIZED_PARAMETER,
                    start,
                    Node::SizedParameter { ty, attribute },
                    || "a pointer that is passed with its object's size".into(),
                );
            }
            self.arena.push_item(ty);
            if at_end(self) {
                break;
            }
        }
        Some(self.arena.end_list(list))
    }

    // <decltype> ::= Dt <expression> E | DT <expression> E
    pub fn decltype(&mut self) -> Option<NodeId> {
        let of_name = self.ahead(1) == b't';
        self.begin(
            &DECLTYPE,
            2,
            if of_name {
                "the declared type of a name or a member"
            } else {
                "the type of an expression"
            },
        );
        let operand = self.expression()?;
        self.required_part("E", "ends the `decltype`")?;
        self.finish(Node::Decltype { operand, of_name }, "the type `{}`")
    }
}
