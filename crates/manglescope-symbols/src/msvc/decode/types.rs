use super::{Decoder, Read};
use crate::grammar::Sink;
use crate::model::{Builtin, ClassKey, Microsoft, Node, NodeId, PointerKind, Qualifiers};
use crate::msvc::codes::{BUILTINS, CV, by_last_byte};
use crate::msvc::rules;
use crate::msvc::shape::{deep_qualifiers, is_marked_result, is_pointer, layers, usual_storage};

static SHORT_BUILTINS: [Option<Builtin>; 256] = by_last_byte(BUILTINS, 1);
static LONG_BUILTINS: [Option<Builtin>; 256] = by_last_byte(BUILTINS, 2);

impl<S: Sink> Decoder<'_, S> {
    /// A type with no qualifiers but those that a pointer has in its first letter.
    #[inline]
    pub(super) fn ty(&mut self) -> Read {
        match SHORT_BUILTINS[usize::from(self.peek())] {
            Some(builtin) => Ok(self.builtin(1, builtin)),
            None => self.nested(Self::longer_type),
        }
    }

    fn longer_type(&mut self) -> Read {
        let (none, volatile) = (Qualifiers::empty(), Qualifiers::VOLATILE);
        match *self.rest() {
            [b'V', ..] => self.tagged(1, ClassKey::Class, "declared as a `class`"),
            [b'U', ..] => self.tagged(1, ClassKey::Struct, "declared as a `struct`"),
            [b'T', ..] => self.tagged(1, ClassKey::Union, "a `union`"),
            [b'W', b'4', ..] => {
                self.tagged(2, ClassKey::Enum, "an `enum`, whatever its underlying type")
            }
            [letter @ b'P'..=b'S', ..] => {
                self.pointer(1, PointerKind::Pointer, Qualifiers::from_bits_retain(letter - b'P'))
            }
            [b'A', ..] => self.pointer(1, PointerKind::LvalueReference, none),
            [b'B', ..] => self.pointer(1, PointerKind::LvalueReference, volatile),
            [b'$', b'$', b'Q', ..] => self.pointer(3, PointerKind::RvalueReference, none),
            [b'$', b'$', b'R', ..] => self.pointer(3, PointerKind::RvalueReference, volatile),
            [b'$', b'$', b'T', ..] => Ok(self.builtin(3, Builtin::Nullptr)),
            [b'$', b'$', b'A', ..] => self.function_type(),
            [b'_', letter, ..] if let Some(builtin) = LONG_BUILTINS[usize::from(letter)] => {
                Ok(self.builtin(2, builtin))
            }
            [b'Y', ..] => self.array(),
            [b'?', ..] => self.placeholder(),
            _ => self.expected("a type"),
        }
    }

    #[inline]
    fn builtin(&mut self, length: usize, builtin: Builtin) -> NodeId {
        self.at += length;
        let ty = self.arena.add(Node::Builtin(builtin));
        self.wrap(self.at - length, &rules::BUILTIN, ty, "`{}`")
    }

    // <class-type> ::= (T | U | V | W4) <name>
    fn tagged(&mut self, length: usize, key: ClassKey, meaning: &'static str) -> Read {
        self.open(&rules::CLASS_TYPE);
        self.at += length;
        self.leaf(length, &rules::CLASS_TYPE, meaning);
        let name = self.name()?;
        let ty = self.arena.add(Node::Tagged { key, name });
        self.close(ty, "`{}`")
    }

    // <placeholder> ::= ? <name>
    fn placeholder(&mut self) -> Read {
        self.open(&rules::PLACEHOLDER);
        self.token("?", &rules::PLACEHOLDER, "a type that is left to be deduced");
        let name = self.name()?;
        let ty = self.add(Microsoft::Placeholder(name));
        self.close(ty, "`{}`")
    }

    // <qualifiers> ::= A | B | C | D
    #[inline]
    pub(super) fn qualifiers(&mut self, first: u8, subject: &'static str) -> Read<Qualifiers> {
        let bits @ 0..=3 = self.peek().wrapping_sub(first) else {
            return self.expected(if first == b'A' {
                "qualifiers, `A` to `D`"
            } else {
                "a member's qualifiers, `Q` to `T`"
            });
        };
        self.at += 1;
        let qualifiers =
            ["neither `const` nor `volatile`", "`const`", "`volatile`", "`const volatile`"]
                [usize::from(bits)];
        self.sink.wrap(&rules::QUALIFIERS, self.at - 1..self.at, None, || {
            format!("{subject} is {qualifiers}")
        });
        Ok(Qualifiers::from_bits_retain(bits))
    }

    // <pointer-modifiers> ::= [E] [I] [F] [$A] [$C]
    #[inline]
    pub(super) fn pointer_modifiers(&mut self) -> (bool, Qualifiers) {
        let wide = self.token("E", &rules::POINTER_MODIFIER, "the pointer has 64 bits");
        let mut qualifiers = Qualifiers::empty();
        qualifiers
            .set(Qualifiers::RESTRICT, self.token("I", &rules::POINTER_MODIFIER, "`__restrict`"));
        qualifiers
            .set(Qualifiers::UNALIGNED, self.token("F", &rules::POINTER_MODIFIER, "`__unaligned`"));
        if self.peek() == b'$' {
            qualifiers
                .set(Qualifiers::HANDLE, self.token("$A", &rules::HANDLE, "a handle, written `^`"));
            qualifiers.set(
                Qualifiers::TRACKING,
                self.token("$C", &rules::HANDLE, "a tracking reference, written `%`"),
            );
        }
        (wide, qualifiers)
    }

    #[inline]
    fn qualified(&mut self, ty: NodeId, qualifiers: Qualifiers) -> NodeId {
        if qualifiers.is_empty() { ty } else { self.arena.add(Node::Qualified { ty, qualifiers }) }
    }

    /// Adds a layer of qualifiers that stays apart from a pointer's own.
    fn requalified(&mut self, mut ty: NodeId, qualifiers: Qualifiers) -> NodeId {
        if is_pointer(&self.arena[ty]) {
            ty = self.arena.add(Node::Qualified { ty, qualifiers: Qualifiers::empty() });
        }
        self.arena.add(Node::Qualified { ty, qualifiers })
    }

    /// Gives `ty` the qualifiers that its pointer says it has, where it `shows` others.
    #[inline]
    fn pointed_to(&mut self, ty: NodeId, shows: Qualifiers, qualifiers: Qualifiers) -> NodeId {
        if shows & (CV | Qualifiers::UNALIGNED) == qualifiers {
            ty
        } else {
            self.requalified(ty, qualifiers)
        }
    }

    // <pointer> ::= <pointer-letter> (6 | _E) <function>  |  <pointer-letter> <pointer-modifiers> <qualifiers> <type>
    fn pointer(&mut self, length: usize, kind: PointerKind, mut own: Qualifiers) -> Read {
        self.open(&rules::POINTER);
        self.at += length;
        self.leaf(
            length,
            &rules::POINTER,
            match kind {
                PointerKind::Pointer => [
                    "a pointer",
                    "a `const` pointer, or a parameter declared as an array",
                    "a `volatile` pointer",
                    "a `const volatile` pointer",
                ][usize::from(own.bits())],
                PointerKind::LvalueReference => "a reference",
                PointerKind::RvalueReference => "an rvalue reference",
            },
        );
        let pointer = if self.token("6", &rules::POINTER, "to a function") {
            Node::Pointer { pointee: self.function(false)?, kind, wide: false }
        } else if kind == PointerKind::Pointer
            && self.token(
                "8",
                &rules::MEMBER_POINTER,
                "to a member function of the class that follows",
            )
        {
            Node::MemberPointer { class: self.name()?, member: self.function(true)?, wide: false }
        } else if self.token("_E", &rules::POINTER, "to a block") {
            let function = self.function(false)?;
            Node::Pointer { pointee: self.add(Microsoft::Block(function)), kind, wide: false }
        } else {
            let (wide, modifiers) = self.pointer_modifiers();
            own |= modifiers - Qualifiers::UNALIGNED;
            let unaligned = modifiers & Qualifiers::UNALIGNED;
            if kind == PointerKind::Pointer && matches!(self.peek(), b'Q'..=b'T') {
                self.data_member(wide, unaligned)?
            } else {
                Node::Pointer { pointee: self.pointee(unaligned)?, kind, wide }
            }
        };
        let pointer = self.arena.add(pointer);
        let pointer = self.qualified(pointer, own);
        self.close(pointer, "`{}`")
    }

    #[inline]
    fn pointee(&mut self, unaligned: Qualifiers) -> Read {
        let qualifiers = self.qualifiers(b'A', "what it refers to")? | unaligned;
        let ty = self.object_type()?;
        Ok(self.pointed_to(ty, layers(self.arena, ty).outer, qualifiers))
    }

    // <member-pointer> ::= <pointer-letter> <pointer-modifiers> <member-qualifiers> <name> <type>
    fn data_member(&mut self, wide: bool, unaligned: Qualifiers) -> Read<Node> {
        let qualifiers = self
            .qualifiers(b'Q', "it points to a data member of the class that follows, which")?
            | unaligned;
        let (class, ty) = (self.name()?, self.object_type()?);
        Ok(Node::MemberPointer {
            class,
            member: self.pointed_to(ty, deep_qualifiers(self.arena, ty), qualifiers),
            wide,
        })
    }

    /// A type where a function would have been introduced by a digit.
    #[inline]
    fn object_type(&mut self) -> Read {
        if self.rest().starts_with(b"$$A") {
            self.expected("a type that is not a function")
        } else {
            self.ty()
        }
    }

    // <array> ::= Y <number of bounds> <number>+ <escaped-type>
    fn array(&mut self) -> Read {
        self.open(&rules::ARRAY);
        self.token("Y", &rules::ARRAY, "an array");
        let start = self.at;
        let count @ 1.. = self.shortest_unsigned()? else {
            self.at = start;
            return self.expected("at least one dimension");
        };
        self.sink.wrap(&rules::NUMBER, start..self.at, None, || {
            format!("number of dimensions: {count}")
        });
        let array = self.dimensions(count)?;
        self.close(array, "`{}`")
    }

    fn dimensions(&mut self, count: u128) -> Read {
        if count == 0 {
            return if matches!(self.rest(), [b'Y', ..] | [b'$', b'$', b'B', ..]) {
                self.expected("an element type that is not an array")
            } else {
                self.escaped()
            };
        }
        let start = self.at;
        let bound = self.shortest_unsigned()?;
        let length = (bound > 0).then(|| {
            let digits = self.decimal(bound);
            self.arena.add(Node::Number(digits))
        });
        self.sink.wrap(&rules::NUMBER, start..self.at, length, || {
            if bound > 0 { "a bound of {}" } else { "no bound" }.into()
        });
        let element = if count == 1 {
            self.dimensions(0)?
        } else {
            self.nested(|this| this.dimensions(count - 1))?
        };
        Ok(self.arena.add(Node::Array { element, length }))
    }

    // <escaped-type> ::= [$$C <qualifiers>] <type>  |  $$B <array>
    #[inline]
    pub(super) fn escaped(&mut self) -> Read {
        match self.rest() {
            [b'$', b'$', b'B' | b'C', ..] => self.prefixed_type(),
            [b'Y', ..] => self.expected("`$$B` before an array"),
            _ => self.ty(),
        }
    }

    fn prefixed_type(&mut self) -> Read {
        self.open(&rules::ESCAPED_TYPE);
        let ty = if self.token("$$B", &rules::ESCAPED_TYPE, "an array type follows") {
            if self.peek() != b'Y' {
                return self.expected("an array");
            }
            self.ty()?
        } else {
            self.token("$$C", &rules::ESCAPED_TYPE, "a type with qualifiers follows");
            let (qualifiers, ty) = (self.qualifiers(b'A', "the type")?, self.ty()?);
            self.requalified(ty, qualifiers)
        };
        self.close(ty, "`{}`")
    }

    // <result> ::= [? <qualifiers>] <type>  |  $$B <array>
    pub(super) fn result(&mut self) -> Read {
        if matches!(self.rest(), [b'Y', ..] | [b'$', b'$', b'B', ..]) {
            return self.escaped();
        }
        if !self.token("?", &rules::RESULT, "a class, deduced or qualified type follows") {
            let ty = self.ty()?;
            return Ok(if is_marked_result(&self.arena[ty]) {
                self.add(Microsoft::Bare(ty))
            } else {
                ty
            });
        }
        let (qualifiers, ty) = (self.qualifiers(b'A', "the type")?, self.ty()?);
        Ok(if qualifiers.is_empty() && is_marked_result(&self.arena[ty]) {
            ty
        } else {
            self.requalified(ty, qualifiers)
        })
    }

    // <variable-type> ::= <type> <pointer-modifiers> (<qualifiers> | <member-qualifiers> <name>)
    pub(super) fn variable_type(&mut self) -> Read {
        self.open(&rules::VARIABLE_TYPE);
        let mut ty = self.object_type()?;
        let core = self.arena[layers(self.arena, ty).core];
        if !is_pointer(&core) {
            let qualifiers = self.qualifiers(b'A', "the variable")?;
            ty = match core {
                Node::Array { .. } => {
                    self.add(Microsoft::Stored { ty, wide: false, qualifiers, class: None })
                }
                _ => self.qualified(ty, qualifiers & CV),
            };
            return self.close(ty, "the variable's type is `{}`");
        }
        let of_member = matches!(core, Node::MemberPointer { .. });
        let (wide, modifiers) = self.pointer_modifiers();
        let qualifiers = modifiers
            | self
                .qualifiers(if of_member { b'Q' } else { b'A' }, "once more: what it refers to")?;
        let class = if of_member { Some(self.name()?) } else { None };
        let usual = usual_storage(self.arena, ty);
        if of_member || (wide, qualifiers) != (usual.wide, usual.qualifiers) {
            ty = self.add(Microsoft::Stored { ty, wide, qualifiers, class });
        }
        self.close(
            ty,
            "the variable's type is `{}`; an array is written as a pointer to its element",
        )
    }
}
