use super::*;
use crate::itanium::codes;
use crate::model::Generated;

impl<S: Sink> Decoder<'_, S> {
    // <special-name> ::= TV <type> | TT <type> | TI <type> | TS <type> | GV <name> | <thunk> | …
    pub fn special_name(&mut self) -> Option<NodeId> {
        let special = match (codes::generated(self.rest()), self.peek(), self.ahead(1)) {
            (Some(Generated::Guard), ..)
                if matches!(
                    self.rest()[2..],
                    [b'b'..=b'e' | b'n' | b's', b'M' | b'N', b'1'..=b'9' | b'x', ..]
                ) =>
            {
                self.at += 4;
                return self.refuse(
                    self.at - 4,
                    "this is a SIMD variant in the vector function ABI, not a C++ name".into(),
                );
            }
            (Some(kind), ..) => self.generated(kind)?,
            (_, b'T', b'h' | b'v') => {
                self.begin(&THUNK, 1, "a thunk: it adjusts `this`, then jumps to the function");
                Special::Thunk { this: self.call_offset()?, result: None, target: self.encoding()? }
            }
            (_, b'T', b'c') => {
                self.begin(&THUNK, 2, "a thunk that adjusts `this` and then the result");
                Special::Thunk {
                    this: self.call_offset()?,
                    result: Some(self.call_offset()?),
                    target: self.encoding()?,
                }
            }
            (_, b'T', b'C') => return self.construction_vtable(),
            (_, b'G', b'R') => return self.reference_temporary(),
            _ => {
                self.at += 1;
                return self.expected("the second letter of a special name");
            }
        };
        self.finish(Node::Special(special), "the {}")
    }

    fn generated(&mut self, kind: Generated) -> Option<Special> {
        let (rule, meaning) = match kind {
            Generated::Vtable => {
                (&VTABLE, "the table of virtual functions of the class that follows")
            }
            Generated::Vtt => (
                &VTABLE,
                "the table of vtables that the constructors of a class with virtual bases use",
            ),
            Generated::Typeinfo => {
                (&TYPEINFO, "the `std::type_info` object of the type that follows")
            }
            Generated::TypeinfoName => {
                (&TYPEINFO, "the string that `typeid(T).name()` gives for the type that follows")
            }
            Generated::Guard => (
                &GUARD_VARIABLE,
                "the flag that says whether the variable that follows is initialized",
            ),
            Generated::ThreadLocalInit => {
                (&THREAD_LOCAL, "the function that initializes a `thread_local` variable")
            }
            Generated::ThreadLocalWrapper => {
                (&THREAD_LOCAL, "the function through which a `thread_local` variable is reached")
            }
            Generated::TemplateObject => {
                (&TEMPLATE_OBJECT, "the object that holds a template argument of class type")
            }
            Generated::TransactionClone => {
                (&FUNCTION_COPY, "the copy of a function that runs inside a transaction")
            }
            Generated::NonTransactionClone => {
                (&FUNCTION_COPY, "the copy of a function that runs outside transactions")
            }
            Generated::HiddenAlias => (&FUNCTION_COPY, "a hidden alias of a function"),
            Generated::ModuleInitializer => {
                (&MODULE_INITIALIZER, "the function that initializes a module's variables")
            }
        };
        self.begin(rule, codes::generated_code(kind).len(), meaning);
        let subject = match kind {
            Generated::Vtable | Generated::Vtt | Generated::Typeinfo | Generated::TypeinfoName => {
                self.ty()?
            }
            Generated::Guard | Generated::ThreadLocalInit | Generated::ThreadLocalWrapper => {
                self.name(None)?
            }
            Generated::TemplateObject => self.template_argument()?,
            Generated::TransactionClone
            | Generated::NonTransactionClone
            | Generated::HiddenAlias => self.encoding()?,
            Generated::ModuleInitializer => {
                self.module_name(None, self.at)?.or_else(|| self.expected("a module's name"))?
            }
        };
        Some(Special::For { kind, subject })
    }

    // <construction-vtable> ::= TC <type> <number> _ <type>
    fn construction_vtable(&mut self) -> Option<NodeId> {
        self.begin(
            &CONSTRUCTION_VTABLE,
            2,
            "the vtable of a base while the complete object is being built",
        );
        let unentered = self.follows(Dialect::DERIVED_UNENTERED);
        let derived = if unentered { self.name(None)? } else { self.ty()? };
        let offset = self.offset("the base's offset in bytes")?;
        self.required_part("_", "ends the offset")?;
        let base = self.ty()?;
        let id = self.finish(
            Node::Special(Special::ConstructionVtable { derived, offset, base }),
            "the {}",
        )?;
        self.spelled_if(unentered, id, ItaniumSpelling::DerivedUnentered)
    }

    // <call-offset> ::= h <number> _ | v <number> _ <number> _
    fn call_offset(&mut self) -> Option<NodeId> {
        let is_virtual = match self.peek() {
            b'h' => false,
            b'v' => true,
            _ => return self.expected("`h` or `v`, which start an adjustment"),
        };
        self.begin(
            &CALL_OFFSET,
            1,
            if is_virtual {
                "a fixed adjustment, then one read from the vtable"
            } else {
                "a fixed adjustment"
            },
        );
        let ended_offset = |this: &mut Self, what| {
            let offset = this.offset(what)?;
            this.required_part("_", "ends the number").map(|()| offset)
        };
        let fixed = ended_offset(self, "bytes to add")?;
        let in_vtable = self.optional(is_virtual, |this| {
            ended_offset(this, "where the vtable holds more bytes to add")
        })?;
        self.finish(
            Node::Special(Special::CallOffset { fixed, in_vtable }),
            "moves the pointer by {}",
        )
    }

    // <reference-temporary> ::= GR <name> [<seq-id>] _
    fn reference_temporary(&mut self) -> Option<NodeId> {
        self.begin(
            &REFERENCE_TEMPORARY,
            2,
            "a temporary that lives as long as the reference that follows",
        );
        let variable = self.name(None)?;
        let start = self.at;
        let ordinal = self.sequence_id()?;
        // Compilers wrote no `_` before 2014.
        let unended = !self.skip("_");
        self.sink
            .part(start..self.at, || format!("the {} temporary of its initializer", nth(ordinal)));
        let id = self.finish(
            Node::Special(Special::ReferenceTemporary { variable, ordinal: ordinal as u32 }),
            "the {}",
        )?;
        self.spelled_if(unended, id, ItaniumSpelling::Unended)
    }

    // <block-invocation> ::= _block_invoke [[_] <number>]
    pub fn block_invocation(&mut self, function: NodeId) -> Option<NodeId> {
        let start = self.at;
        if !self.skip("_block_invoke") {
            return self.expected("`_block_invoke`");
        }
        let number = self.skip_while(|byte| byte == b'_' || byte.is_ascii_digit());
        self.sink.wrap(&BLOCK_INVOCATION, start..self.at, None, || {
            "the body of a block in that function".into()
        });
        Some(self.add(Node::Special(Special::BlockInvocation { function, number })))
    }

    // <clone-suffix> ::= . <word> (. <digits>)*
    pub fn suffixes(&mut self) {
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        while matches!(self.peek(), b'.' | b'$') && is_word(self.ahead(1)) {
            let start = self.at;
            self.at += 1;
            let word = self.skip_while(is_word);
            while self.peek() == b'.' && self.ahead(1).is_ascii_digit() {
                self.at += 1;
                self.skip_while(is_word);
            }
            self.sink.wrap(&CLONE_SUFFIX, start..self.at, None, || {
                describe_suffix(&self.arena[word]).into()
            });
        }
    }
}

fn describe_suffix(word: &str) -> &'static str {
    match word {
        "cold" => "the rarely run part of the function, moved out of the way",
        "part" => "a part split off so that the rest can be inlined",
        "isra" => "a copy that takes the fields it uses in place of whole objects",
        "constprop" | "specialized" => "a copy for some constant arguments",
        "llvm" | "lto_priv" => "a local name that link-time optimization made unique",
        "__uniq" => "a hash that makes an internal name unique",
        "localalias" | "local" => "an alias that no other library can override",
        "resume" | "destroy" | "cleanup" | "actor" => "a part of a coroutine",
        "ifunc" | "resolver" => "chooses the version that suits the processor",
        "kd" => "the descriptor of an AMDGPU kernel, which the runtime reads to launch it",
        _ => "a suffix that a compiler or a linker added",
    }
}
