use super::{Encoder, Written, refuse};
use crate::model::{
    Convention, FunctionFlags, FunctionTraits, List, Microsoft, Node, NodeId, PointerKind,
    Qualifiers,
};
use crate::msvc::codes::{BUILTINS, CLASS_KEYS, CONVENTIONS, CV, SLOTS};
use crate::msvc::shape::{
    Layers, Storage, deep_qualifiers, has_this, is_marked_result, is_pointer, layers, usual_storage,
};

impl Encoder<'_> {
    /// Writes a type with no qualifiers but those that a pointer has in its first letter.
    pub(super) fn ty(&mut self, id: NodeId) -> Written {
        let Layers { core, own, .. } = layers(self.arena, id);
        self.node(id, |this| match this.arena[core] {
            Node::Builtin(builtin) => this.code(BUILTINS, builtin, "this fundamental type"),
            Node::Tagged { key, name } => {
                this.code(CLASS_KEYS, key, "this class key")?;
                this.name(name)
            }
            Node::Pointer { pointee, kind, wide } => this.pointer(pointee, kind, wide, own),
            Node::MemberPointer { class, member, wide } => {
                this.member_pointer(class, member, wide, own)
            }
            Node::Array { .. } => this.array(core),
            Node::Function { traits, .. } => {
                let has_this = has_this(traits);
                this.put(if has_this { "$$A8@@" } else { "$$A6" });
                this.function(core, has_this)
            }
            Node::Microsoft(Microsoft::Placeholder(name)) => {
                this.put("?");
                this.name(name)
            }
            _ => refuse("this kind of type"),
        })
    }

    /// Writes qualifiers after `marker` if the type has any that it does not show itself.
    fn marked(&mut self, id: NodeId, marker: &str, always: bool) -> Written {
        let Layers { core, outer, count, .. } = layers(self.arena, id);
        self.node(id, |this| {
            if always || count > u8::from(is_pointer(&this.arena[core])) {
                this.put(marker);
                this.qualifiers(b'A', outer);
            }
            this.ty(id)
        })
    }

    // <result> ::= [? <qualifiers>] <type>  |  $$B <array>
    pub(super) fn result(&mut self, id: NodeId) -> Written {
        match self.arena[id] {
            Node::Microsoft(Microsoft::Bare(ty)) => self.marked(ty, "?", false),
            Node::Array { .. } => self.escaped(id),
            ref node => self.marked(id, "?", is_marked_result(node)),
        }
    }

    // <escaped-type> ::= [$$C <qualifiers>] <type>  |  $$B <array>
    pub(super) fn escaped(&mut self, id: NodeId) -> Written {
        self.put_if(matches!(self.arena[id], Node::Array { .. }), "$$B");
        self.marked(id, "$$C", false)
    }

    pub(super) fn qualifiers(&mut self, first: u8, qualifiers: Qualifiers) {
        self.letter(first, (qualifiers & CV).bits().into());
    }

    // <pointer-modifiers> ::= [E] [I] [F] [$A] [$C]
    fn pointer_modifiers(&mut self, wide: bool, qualifiers: Qualifiers) {
        self.put_if(wide, "E");
        self.put_if(qualifiers.contains(Qualifiers::RESTRICT), "I");
        self.put_if(qualifiers.contains(Qualifiers::UNALIGNED), "F");
        self.put_if(qualifiers.contains(Qualifiers::HANDLE), "$A");
        self.put_if(qualifiers.contains(Qualifiers::TRACKING), "$C");
    }

    // <pointer> ::= <pointer-letter> 6 <function>  |  <pointer-letter> <pointer-modifiers> <qualifiers> <type>
    fn pointer(
        &mut self,
        pointee: NodeId,
        kind: PointerKind,
        wide: bool,
        own: Qualifiers,
    ) -> Written {
        match kind {
            PointerKind::Pointer => self.qualifiers(b'P', own),
            PointerKind::LvalueReference => {
                self.put(if own.contains(Qualifiers::VOLATILE) { "B" } else { "A" })
            }
            PointerKind::RvalueReference => {
                self.put(if own.contains(Qualifiers::VOLATILE) { "$$R" } else { "$$Q" })
            }
        }
        match self.arena[pointee] {
            Node::Function { .. } => {
                self.put("6");
                return self.function(pointee, false);
            }
            Node::Microsoft(Microsoft::Block(function)) => {
                self.put("_E");
                return self.function(function, false);
            }
            _ => {}
        }
        let outer = layers(self.arena, pointee).outer;
        self.pointer_modifiers(wide, own | (outer & Qualifiers::UNALIGNED));
        self.qualifiers(b'A', outer);
        self.ty(pointee)
    }

    // <member-pointer> ::= <pointer-letter> 8 <name> <this> <function>
    //                  ::= <pointer-letter> <pointer-modifiers> <member-qualifiers> <name> <type>
    fn member_pointer(
        &mut self,
        class: NodeId,
        member: NodeId,
        wide: bool,
        own: Qualifiers,
    ) -> Written {
        self.qualifiers(b'P', own);
        if let Node::Function { .. } = self.arena[member] {
            self.put("8");
            self.name(class)?;
            return self.function(member, true);
        }
        let qualifiers = deep_qualifiers(self.arena, member);
        self.pointer_modifiers(wide, own | (qualifiers & Qualifiers::UNALIGNED));
        self.qualifiers(b'Q', qualifiers);
        self.name(class)?;
        self.ty(member)
    }

    // <array> ::= Y <number of bounds> <number>+ <escaped-type>
    fn array(&mut self, mut id: NodeId) -> Written {
        let mut bounds = Vec::new();
        while let Node::Array { element, length } = self.arena[id] {
            bounds.push(length);
            id = element;
        }
        self.put("Y");
        self.unsigned(bounds.len() as u128);
        for bound in bounds {
            match bound {
                Some(bound) => self.node(bound, |this| this.number(bound))?,
                None => self.unsigned(0),
            }
        }
        self.escaped(id)
    }

    // <function> ::= [<this>] <convention> (<result> | @) <parameters> (Z | _E)
    pub(super) fn function(&mut self, id: NodeId, has_this: bool) -> Written {
        let Node::Function { result, parameters, exceptions, traits } = self.arena[id] else {
            return refuse("a function with no signature");
        };
        self.node(id, |this| {
            if has_this {
                this.this(traits);
            }
            this.convention(
                traits.convention.unwrap_or(Convention::Cdecl),
                traits.flags.contains(FunctionFlags::EXPORTED),
            )?;
            match result {
                Some(result) => this.result(result)?,
                None => this.put("@"),
            }
            this.parameters(parameters, traits.flags)?;
            this.put(if exceptions.is_some() { "_E" } else { "Z" });
            Ok(())
        })
    }

    // <this> ::= <pointer-modifiers> [G | H] <qualifiers>
    fn this(&mut self, FunctionTraits { qualifiers, flags, .. }: FunctionTraits) {
        self.pointer_modifiers(flags.contains(FunctionFlags::WIDE_THIS), qualifiers);
        self.put_if(flags.contains(FunctionFlags::LVALUE), "G");
        self.put_if(flags.contains(FunctionFlags::RVALUE), "H");
        self.qualifiers(b'A', qualifiers);
    }

    pub(super) fn convention(&mut self, convention: Convention, exported: bool) -> Written {
        // Clang writes these two as `__cdecl`.
        let convention = if matches!(convention, Convention::MsAbi | Convention::SysvAbi) {
            Convention::Cdecl
        } else {
            convention
        };
        let Some(row) = crate::msvc::codes::row_of(CONVENTIONS, convention) else {
            return refuse("this calling convention");
        };
        self.letter(row.0.as_bytes()[0], exported.into());
        Ok(())
    }

    // <parameters> ::= X  |  [_V] <parameter>+ @  |  <parameter>* Z
    fn parameters(&mut self, parameters: List, flags: FunctionFlags) -> Written {
        self.put_if(flags.contains(FunctionFlags::EXPLICIT_OBJECT), "_V");
        self.each(parameters, Self::parameter)?;
        self.put(if flags.contains(FunctionFlags::VARIADIC) {
            "Z"
        } else if parameters.is_empty() {
            "X"
        } else {
            "@"
        });
        Ok(())
    }

    // <parameter> ::= <type>  |  <digit>
    fn parameter(&mut self, id: NodeId) -> Written {
        let (spelling, key) = match self.arena[id] {
            Node::Microsoft(Microsoft::Keyed { spelling, key }) => (spelling, key),
            _ => (id, id),
        };
        self.node(id, |this| {
            if let Some(slot) = this.tables.parameters.iter().position(|&entry| entry == key) {
                this.letter(b'0', slot);
                return Ok(());
            }
            let start = this.out.len();
            this.ty(spelling)?;
            if this.out.len() > start + 1 && this.tables.parameters.len() < SLOTS {
                this.tables.parameters.push(key);
            }
            Ok(())
        })
    }

    // <variable-type> ::= <type> <pointer-modifiers> (<qualifiers> | <member-qualifiers> <name>)
    pub(super) fn variable_type(&mut self, id: NodeId) -> Written {
        let (ty, storage) = match self.arena[id] {
            Node::Array { element, .. } => {
                return self.node(id, |this| this.decayed_array(element));
            }
            Node::Microsoft(Microsoft::Stored { ty, wide, qualifiers, class }) => {
                (ty, Storage { wide, qualifiers, class })
            }
            _ => (id, usual_storage(self.arena, id)),
        };
        self.ty(ty)?;
        self.pointer_modifiers(storage.wide, storage.qualifiers);
        self.qualifiers(if storage.class.is_some() { b'Q' } else { b'A' }, storage.qualifiers);
        storage.class.map_or(Ok(()), |class| self.name(class))
    }

    /// An array variable is written as a 32-bit pointer to its element, on every target.
    fn decayed_array(&mut self, element: NodeId) -> Written {
        let outer = layers(self.arena, element).outer;
        self.qualifiers(b'P', deep_qualifiers(self.arena, element));
        self.qualifiers(b'A', outer);
        self.ty(element)?;
        self.qualifiers(b'A', outer);
        Ok(())
    }
}
