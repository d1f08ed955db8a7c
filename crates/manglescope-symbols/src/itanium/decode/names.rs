use super::*;
use crate::itanium::codes;
use crate::model::FunctionFlags;

impl<S: Sink> Decoder<'_, S> {
    // <name> ::= <nested-name> | <local-name> | <unscoped-name> [<template-args>] | <substitution> <template-args>
    /// Only a function's name, which is given `traits`, can have the qualifiers of `this`.
    #[inline]
    pub fn name(&mut self, traits: Option<&mut FunctionTraits>) -> Option<NodeId> {
        let start = self.at;
        match self.peek() {
            b'N' => self.nested_name(traits),
            b'Z' => self.local_name(traits),
            b'S' => {
                let (first, _) = self.substitution()?;
                self.unscoped_name(Some(first), start)
            }
            _ => self.unscoped_name(None, start),
        }
    }

    // <unscoped-name> ::= [St] <unqualified-name>
    /// `first` is a substitution that was read already.
    pub fn unscoped_name(&mut self, first: Option<NodeId>, start: usize) -> Option<NodeId> {
        let name = match first.map(|id| (id, self.arena[id])) {
            _ if self.sees("CI") => return self.expected("a class before its constructor"),
            None | Some((_, Node::Module { .. })) => self.unqualified_name(first, start)?,
            Some((scope, Node::Std)) => {
                let name = self.unqualified_name(None, self.at)?;
                self.wrap(&UNSCOPED_NAME, start, Node::Nested { scope, name }, || {
                    "`{}`: a name directly in `std` needs no `N…E`".into()
                })
            }
            Some((template, _)) if self.peek() == b'I' => {
                let id = self.template_id(template, start)?;
                return self.spelled_if(
                    shape::is_nested(self.arena, id),
                    id,
                    ItaniumSpelling::OtherNesting,
                );
            }
            Some(_) => return self.expected("template arguments"),
        };
        if self.peek() != b'I' {
            return Some(name);
        }
        self.enter_template(name);
        self.template_id(name, start)
    }

    // <nested-name> ::= N [<CV-qualifiers>] [<ref-qualifier> | H] <prefix> <unqualified-name> [<template-args>] E
    fn nested_name(&mut self, traits: Option<&mut FunctionTraits>) -> Option<NodeId> {
        self.begin(&NESTED_NAME, 1, "starts a name with a scope");
        let before = self.at;
        if let Some(traits) = traits {
            self.this_qualifiers(traits);
        }
        let start = self.at;
        let (mut prefix, mut is_new) = self.first_prefix()?;
        while self.peek() != b'E' || !is_new {
            prefix = match self.peek() {
                b'I' if !matches!(self.arena[prefix], Node::Template { .. }) => {
                    if is_new && !shape::is_inherited_like_clang(self.arena, prefix) {
                        self.enter_template(prefix);
                    }
                    self.template_id(prefix, start)?
                }
                b'M' => {
                    prefix = self.initializer_scope(prefix, is_new, start);
                    self.component(prefix, start)?
                }
                0 => return self.expected("a name, or the `E` that ends a nested name"),
                _ => {
                    if is_new {
                        self.enter(prefix, "every scope of a name counts");
                    }
                    self.component(prefix, start)?
                }
            };
            is_new = true;
        }
        self.part(1, "ends the name");
        self.close(prefix, "the name `{}`");
        self.spelled_if(
            start == before && !shape::is_nested(self.arena, prefix),
            prefix,
            ItaniumSpelling::OtherNesting,
        )
    }

    fn this_qualifiers(&mut self, traits: &mut FunctionTraits) {
        if self.peek() == b'H' {
            self.leaf(&REF_QUALIFIER, 1, "the first parameter is an explicit `this`");
            traits.flags |= FunctionFlags::EXPLICIT_OBJECT;
            return;
        }
        traits.qualifiers = self.qualifiers(true);
        traits.flags |= self.ref_qualifier();
    }

    // <prefix> ::= <unqualified-name> | <template-param> | <decltype> | <substitution> | …
    /// Also says whether the prefix is yet to enter the table.
    #[inline]
    fn first_prefix(&mut self) -> Option<(NodeId, bool)> {
        let start = self.at;
        let id = match (self.peek(), self.ahead(1)) {
            (b'S', _) => {
                let (id, is_template) = self.substitution()?;
                match self.arena[id] {
                    Node::Module { .. } => {
                        return Some((self.unqualified_name(Some(id), start)?, true));
                    }
                    Node::Builtin(_)
                    | Node::Qualified { .. }
                    | Node::Pointer { .. }
                    | Node::Function { .. }
                    | Node::Array { .. }
                    | Node::PackExpansion(_) => self.evidence.is_implausible = true,
                    _ => self.evidence.is_implausible |= is_template && self.peek() != b'I',
                }
                return Some((id, false));
            }
            (b'C', b'I') => return self.expected("a class before its constructor"),
            (b'T', _) => self.template_parameter()?,
            (b'D', b't' | b'T') => self.decltype()?,
            (b'D', b'y') => self.pack_index(Self::ty)?,
            _ => return Some((self.unqualified_name(None, start)?, true)),
        };
        if self.peek() == b'E' { self.expected("a name") } else { Some((id, true)) }
    }

    #[inline]
    fn component(&mut self, scope: NodeId, start: usize) -> Option<NodeId> {
        let name = self.unqualified_name(None, self.at)?;
        let id = self.add(Node::Nested { scope, name });
        if self.peek() != b'E' {
            self.sink.wrap(&PREFIX, start..self.at, Some(id), || "the name so far: `{}`".into());
        }
        Some(id)
    }

    // <closure-prefix> ::= <prefix> M
    fn initializer_scope(&mut self, variable: NodeId, is_new: bool, start: usize) -> NodeId {
        self.leaf(&CLOSURE_PREFIX, 1, "what follows is in this variable's initializer");
        let takes_slot = is_new && !self.follows(Dialect::INITIALIZER_UNENTERED);
        let id = self.wrap(
            &CLOSURE_PREFIX,
            start,
            Node::InitializerScope { variable, takes_slot },
            || "the initializer of `{}`".into(),
        );
        if takes_slot {
            self.enter(id, "every scope of a name counts");
        } else {
            self.sink.not_entered(
                "older compilers and Apple's Clang do not count a variable as a scope",
            );
        }
        id
    }

    // <local-name> ::= Z <encoding> E [d [<number>] _] (<name> | s) [<discriminator>]
    fn local_name(&mut self, traits: Option<&mut FunctionTraits>) -> Option<NodeId> {
        self.begin(&LOCAL_NAME, 1, "starts the function that holds a local name");
        let mut function = self.encoding()?;
        self.required_part("E", "ends the enclosing function")?;
        let start = self.at;
        if self.peek() == b'd' && matches!(self.ahead(1), b'_' | b'0'..=b'9') {
            self.at += 1;
            let ordinal = self.ordinal()?;
            self.sink.wrap(&DEFAULT_ARGUMENT, start..self.at, None, || {
                format!(
                    "in the default argument of the {} parameter from the end",
                    nth(ordinal as usize)
                )
            });
            function = self.add(Node::DefaultArgument { function, ordinal });
        }
        self.descend()?;
        let outer = self.function.take();
        let name = if self.peek() == b's' && codes::operator(self.rest()).is_none() {
            self.part(1, "a string literal");
            self.add(Node::StringLiteral)
        } else {
            self.name(traits)?
        };
        self.function = outer;
        self.depth -= 1;
        let (number, spelling) = self.local_discriminator(name)?;
        let scope = self.add(Node::LocalScope { function, number });
        if let Some(spelling) = spelling {
            self.arena.spell(scope, spelling);
        }
        self.finish(Node::Local { scope, name }, "the local name `{}`")
    }

    /// Counts from 1, with 0 for no discriminator.
    fn local_discriminator(&mut self, name: NodeId) -> Option<(u32, Option<ItaniumSpelling>)> {
        let start = self.at;
        let (number, spelling) = match self.rest() {
            // LLVM's demangler reads these, though the ABI has no such form. After a lambda they
            // are the column that SYCL once wrote.
            [b'0'..=b'9', more @ ..]
                if more.iter().all(u8::is_ascii_digit)
                    && !matches!(
                        self.arena[shape::last_part(self.arena, name)],
                        Node::Closure { .. }
                    ) =>
            {
                (self.number()?, Some(ItaniumSpelling::BareDiscriminator))
            }
            _ if self.at_discriminator() => {
                let (number, is_long) = self.discriminator()?;
                let is_unusual = is_long != (number >= 10);
                (number, is_unusual.then_some(ItaniumSpelling::OtherDiscriminatorForm))
            }
            _ => return Some((0, None)),
        };
        self.sink.wrap(&DISCRIMINATOR, start..self.at, None, || {
            format!("the {} of that name in the function", nth(number as usize + 1))
        });
        Some((number + 1, spelling))
    }

    fn at_discriminator(&self) -> bool {
        matches!(self.rest(), [b'_', b'0'..=b'9', ..] | [b'_', b'_', b'0'..=b'9', ..])
    }

    // <discriminator> ::= _ <digit> | __ <number> _
    /// Also says whether it has the second form. Old GCC wrote any number in the first.
    fn discriminator(&mut self) -> Option<(u32, bool)> {
        if self.skip("__") {
            return Some((self.ordinal()? - 1, true));
        }
        self.at += 1;
        if self.rest().iter().all(u8::is_ascii_digit) {
            return Some((self.number()?, false));
        }
        self.at += 1;
        Some((u32::from(self.input.as_bytes()[self.at - 1] - b'0'), false))
    }

    /// GCC's `L <source-name> <discriminator>`, for static names of files that were compiled as one.
    #[cold]
    fn discriminated(&mut self, name: NodeId) -> Option<NodeId> {
        let start = self.at;
        let (number, _) = self.discriminator()?;
        self.sink.wrap(&DISCRIMINATOR, start..self.at, None, || {
            format!("the {} internal name that is spelled so", nth(number as usize + 1))
        });
        Some(self.add(Node::Discriminated { name, discriminator: Text::of_input(start..self.at) }))
    }

    // <unqualified-name> ::= [<module-name>] [F] [L] (<source-name> | <operator-name> | <ctor-dtor-name> | <unnamed-type-name> | DC <source-name>+ E) [<abi-tags>]
    /// `module` is a substitution that was read already, from `start`.
    #[inline]
    pub fn unqualified_name(&mut self, module: Option<NodeId>, start: usize) -> Option<NodeId> {
        let name = if module.is_none() && self.peek().is_ascii_digit() {
            self.source_name()?
        } else {
            self.marked_name(module, start)?
        };
        if self.peek() == b'B' { self.abi_tags(name, start) } else { Some(name) }
    }

    #[inline(never)]
    fn marked_name(&mut self, mut module: Option<NodeId>, start: usize) -> Option<NodeId> {
        if module.is_none() && self.peek() == b'S' {
            module = Some(self.substitution()?.0)
                .filter(|&id| matches!(self.arena[id], Node::Module { .. }));
            if module.is_none() {
                return self
                    .refuse(start, "expected a name: a substitution can only begin one".into());
            }
        }
        let module = self.module_name(module, start)?;
        let friend = self.peek() == b'F';
        if friend {
            self.leaf(&FRIEND, 1, "a constrained friend of the class, not a member");
        }
        let internal = self.peek() == b'L';
        if internal {
            self.leaf(&INTERNAL_LINKAGE, 1, "internal linkage: `static`, or a constant");
        }
        let mut name = match (self.peek(), self.ahead(1)) {
            (b'0'..=b'9', _) => self.source_name()?,
            (b'a'..=b'z', _) => self.operator_name()?,
            (b'C', _) | (b'D', b'0'..=b'9') => self.constructor_or_destructor()?,
            (b'U', b't' | b'b' | b'l') => self.unnamed_type_name()?,
            (b'U', b'e') => self.unnamed_enum_name()?,
            (b'D', b'C') => {
                self.begin(&STRUCTURED_BINDING, 2, "starts the names of a structured binding");
                let names = self.list_to_end(Self::source_name, "ends the names")?;
                self.finish(Node::StructuredBinding(names), "the hidden variable behind `{}`")?
            }
            _ => return self.expected("a name"),
        };
        if internal && self.at_discriminator() {
            name = self.discriminated(name)?;
        }
        if internal {
            name = self.add(Node::Internal(name));
        }
        if friend {
            name = self.add(Node::Friend(name));
        }
        if let Some(module) = module {
            name = self.add(Node::Attached { module, name });
        }
        if internal || friend || module.is_some() {
            self.sink
                .wrap(&UNQUALIFIED_NAME, start..self.at, Some(name), || "the name `{}`".into());
        }
        Some(name)
    }

    // <module-name> ::= [<module-name>] W [P] <source-name> | <substitution>
    pub fn module_name(
        &mut self,
        mut parent: Option<NodeId>,
        start: usize,
    ) -> Option<Option<NodeId>> {
        while self.peek() == b'W' {
            let partition = self.ahead(1) == b'P';
            self.leaf(
                &MODULE_NAME,
                1 + usize::from(partition),
                if partition {
                    "a partition's name follows"
                } else {
                    "a part of a module's name follows"
                },
            );
            let name = self.spelled_text()?;
            let id =
                self.wrap(&MODULE_NAME, start, Node::Module { parent, name, partition }, || {
                    "the module `{}`".into()
                });
            parent = Some(self.enter(id, "each part of a module's name counts"));
        }
        Some(parent)
    }

    // <abi-tag> ::= B <source-name>
    pub fn abi_tags(&mut self, mut name: NodeId, start: usize) -> Option<NodeId> {
        while self.peek() == b'B' {
            let tag_start = self.at;
            self.at += 1;
            let tag = self.counted_text()?;
            self.sink.wrap(&ABI_TAG, tag_start..self.at, None, || {
                format!("the ABI tag `{}`", &self.arena[tag])
            });
            name = self.add(Node::AbiTagged { name, tag });
        }
        self.sink.wrap(&UNQUALIFIED_NAME, start..self.at, Some(name), || "the name `{}`".into());
        Some(name)
    }

    /// A length, then that many bytes. Only Numba writes the length 0.
    #[inline(always)]
    pub fn counted_text(&mut self) -> Option<Text> {
        match codes::short_name(self.rest(), self.at) {
            Some(name)
                if self.input.is_char_boundary(name.end)
                    && !self.dialect.contains(Dialect::LENGTH_IN_CHARACTERS) =>
            {
                self.at = name.end;
                Some(Text::of_input(name))
            }
            _ => self.any_counted_text(),
        }
    }

    #[inline(never)]
    fn any_counted_text(&mut self) -> Option<Text> {
        let before = self.at;
        let mut length = self.number()? as usize;
        if !self.input.is_char_boundary(self.at + length)
            || self.dialect.contains(Dialect::LENGTH_IN_CHARACTERS)
        {
            length = self.unusual_length(length, before)?;
        }
        self.at += length;
        Some(Text::of_input(self.at - length..self.at))
    }

    #[cold]
    fn unusual_length(&mut self, length: usize, start: usize) -> Option<usize> {
        let rest = &self.input[self.at..];
        let in_characters = rest.char_indices().map(|(at, _)| at).chain([rest.len()]).nth(length);
        if let Some(bytes) =
            in_characters.filter(|_| self.dialect.contains(Dialect::LENGTH_IN_CHARACTERS))
        {
            return Some(bytes);
        }
        let problem = if length > rest.len() {
            format!("only {} {} left", rest.len(), if rest.len() == 1 { "is" } else { "are" })
        } else {
            "that ends inside a character".into()
        };
        self.at = self.input.floor_char_boundary(self.at + length);
        self.refuse(start, format!("expected a name of {length} bytes, but {problem}"))
    }

    /// A source name that is only text to its node.
    pub fn spelled_text(&mut self) -> Option<Text> {
        let start = self.at;
        let text = self.counted_text()?;
        self.sink
            .wrap(&SOURCE_NAME, start..self.at, None, || describe_identifier(&self.arena[text]));
        Some(text)
    }

    // <source-name> ::= <length> <identifier>
    #[inline(always)]
    pub fn source_name(&mut self) -> Option<NodeId> {
        let start = self.at;
        let text = self.counted_text()?;
        let is_anonymous =
            codes::is_anonymous(&self.input.as_bytes()[self.at - text.len()..self.at]);
        let id = self.add(if is_anonymous {
            Node::AnonymousNamespace(text)
        } else {
            Node::Identifier(text)
        });
        self.sink.wrap(&SOURCE_NAME, start..self.at, Some(id), || {
            describe_identifier(&self.arena[text])
        });
        Some(id)
    }

    // <operator-name> ::= <two letters> | cv <type> | li <source-name> | v <digit> <source-name>
    pub fn operator_name(&mut self) -> Option<NodeId> {
        let start = self.at;
        if let Some(operator) = codes::operator_name(self.rest()) {
            self.at += 2;
            let unary = if operator.as_name() == operator { "" } else { "the unary " };
            return Some(self.wrap(&OPERATOR_NAME, start, Node::Operator(operator), || {
                [unary, "`{}`"].concat()
            }));
        }
        let node = match (self.peek(), self.ahead(1)) {
            (b'c', b'v') => {
                self.begin(&CONVERSION_OPERATOR, 2, "a conversion to the type that follows");
                let outer =
                    (std::mem::replace(&mut self.in_conversion, true), self.function.take());
                let ty = self.ty()?;
                (self.in_conversion, self.function) = outer;
                Node::Conversion(Some(ty))
            }
            (b'l', b'i') => {
                self.begin(&OPERATOR_NAME, 2, "a literal operator, whose suffix follows");
                Node::LiteralOperator(self.spelled_text()?)
            }
            (b'v', digit @ b'0'..=b'9') => {
                self.begin(
                    &OPERATOR_NAME,
                    2,
                    "a compiler's own operator, with its number of operands",
                );
                Node::VendorOperator { arity: digit - b'0', name: self.spelled_text()? }
            }
            _ => return self.expected("a name or an operator's code"),
        };
        self.finish(node, "`{}`")
    }

    // <ctor-dtor-name> ::= C1 | C2 | C3 | CI1 <type> | CI2 <type> | D0 | D1 | D2
    fn constructor_or_destructor(&mut self) -> Option<NodeId> {
        let (start, kind) = (self.at, self.peek());
        self.at += 1;
        let inherits = self.skip("I");
        let meaning = match (kind, self.peek()) {
            (b'C', b'1') => "the complete-object constructor, which also builds virtual bases",
            (b'C', b'2') => "the base-object constructor, which leaves virtual bases alone",
            (b'C', b'3') => "the constructor that also allocates",
            (b'D', b'0') => "the deleting destructor, which also frees the memory",
            (b'D', b'1') => "the complete-object destructor, which also destroys virtual bases",
            (b'D', b'2') => "the base-object destructor, which leaves virtual bases alone",
            (_, b'4') => "GCC's one body for the complete-object and base-object variants",
            (_, b'5') => "the name of the section group that holds all variants",
            _ => return self.expected("the digit of a constructor or a destructor"),
        };
        let variant = Some(self.peek() - b'0');
        self.at += 1;
        if !inherits {
            let node = if kind == b'C' {
                Node::Constructor { variant, inherited_from: None }
            } else {
                Node::Destructor { variant }
            };
            return Some(self.wrap(&CTOR_DTOR_NAME, start, node, || meaning.into()));
        }
        self.at = start;
        self.begin(&CTOR_DTOR_NAME, 3, meaning);
        let is_type = self.follows(Dialect::BASE_IS_TYPE);
        let base = self.inherited_base(is_type)?;
        let id = self.finish(
            Node::Constructor { variant, inherited_from: Some(base) },
            "a constructor inherited from that base",
        )?;
        self.spelled_if(is_type, id, ItaniumSpelling::BaseIsType)
    }

    /// In `CI21BIiE`, `int` can be the argument of `B` or of a constructor template.
    fn inherited_base(&mut self, is_type: bool) -> Option<NodeId> {
        let is_unscoped = self.peek().is_ascii_digit() || self.sees("St");
        if !(is_unscoped && self.follows(Dialect::BASE_IS_PLAIN)) {
            return if is_type { self.ty() } else { self.name(None) };
        }
        let base = self.name_without_arguments()?;
        Some(if is_type { self.enter(base, "every class and enumeration counts") } else { base })
    }

    /// An unscoped name that leaves any template arguments after it unread.
    pub fn name_without_arguments(&mut self) -> Option<NodeId> {
        let scope = self.optional(self.sees("St"), |this| Some(this.substitution()?.0))?;
        let name = self.unqualified_name(None, self.at)?;
        Some(scope.map_or(name, |scope| self.add(Node::Nested { scope, name })))
    }
}

fn describe_identifier(name: &str) -> String {
    match name {
        "" => "an empty name, which only Numba writes".into(),
        _ if codes::is_anonymous(name.as_bytes()) => "the anonymous namespace".into(),
        _ if name.starts_with("$_") => format!(
            "`{name}`: Clang's name for a lambda or an unnamed type that no other file can see"
        ),
        _ => format!("the name `{name}`, after its length"),
    }
}
