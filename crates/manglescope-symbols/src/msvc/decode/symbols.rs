use super::names::Owner;
use super::{Decoder, Read};
use crate::grammar::{Silent, Sink};
use crate::model::{
    Access, EntityTraits, List, Microsoft, MicrosoftSpelling, Node, NodeId, Placement,
};
use crate::msvc::codes::ACCESSES;
use crate::msvc::rules;
use crate::msvc::shape::split_name;

const ADJUSTMENTS: [&str; 4] = [
    "offset of the vbtable pointer: {}",
    "offset within the vbtable: {}",
    "offset of the displacement field, as 32 bits: {}",
    "`this` moves back by {} bytes",
];

impl<S: Sink> Decoder<'_, S> {
    pub(super) fn root(&mut self) -> Read {
        match self.rest() {
            [b'.', ..] => self.type_name(),
            [b'_', ..] => self.exception_record(),
            // Only a function's symbol ends in `Z`.
            [.., b'Z'] => self.any_symbol(Owner::Function),
            _ => self.any_symbol(Owner::Variable),
        }
    }

    pub(super) fn symbol(&mut self) -> Read {
        self.nested(|this| this.any_symbol(Owner::Function))
    }

    /// A symbol that may be a variable template's, which shows only after its name.
    pub(super) fn named_symbol(&mut self) -> Read {
        let is_variable =
            self.rest().starts_with(b"??$") && !self.is_scouting && self.scouts_variable();
        self.nested(|this| {
            this.any_symbol(if is_variable { Owner::Variable } else { Owner::Function })
        })
    }

    /// Reads ahead, with nothing reported, to see whether a storage class follows the name.
    fn scouts_variable(&mut self) -> bool {
        let lists = self.arena.begin_list();
        let mut scout = Decoder {
            input: self.input,
            at: self.at + 1,
            arena: self.arena,
            sink: &mut Silent::sink(),
            tables: self.tables.clone(),
            depth: self.depth,
            is_scouting: true,
            fault: self.fault.clone(),
        };
        let is_variable =
            scout.symbol_name(Owner::Variable).is_ok() && matches!(scout.peek(), b'0'..=b'4');
        self.arena.end_list(lists);
        is_variable
    }

    // <symbol> ::= ? <name> <encoding>
    fn any_symbol(&mut self, owner: Owner) -> Read {
        self.open(&rules::SYMBOL);
        if !self.token("?", &rules::SYMBOL, "a C++ symbol in MSVC's scheme begins") {
            return self.expected("`?`");
        }
        let symbol = match self.rest() {
            [b'?', b'@', ..] => self.hashed()?,
            [b'?', b'_', b'C', ..] => self.string_literal()?,
            [b'?', b'_', b'_', b'E' | b'F', ..] => {
                let name = self.initializer()?;
                self.entity(name)?
            }
            [b'?', b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] if self.at_initializer_pointer() => {
                let name = self.initializer_pointer()?;
                self.entity(name)?
            }
            [b'f', b'i', b'l', b't', b'$', ..] | [b'f', b'i', b'n', b'$', ..]
                if let Some(length) = self.handler_label() =>
            {
                self.handler(length)?
            }
            _ => {
                let name = self.symbol_name(owner)?;
                self.encoding(name)?
            }
        };
        self.close(symbol, "{}")
    }

    #[inline]
    fn encoding(&mut self, name: NodeId) -> Read {
        match self.rest() {
            [b'5'..=b'8', ..] | [b'$', b'B', ..] => self.generated_symbol(name),
            _ => self.entity(name),
        }
    }

    // <encoding> ::= <storage-class> <variable-type>  |  [$$h] [$$F | $$H] [$$J0] (9 | <function-class> <function>)
    fn entity(&mut self, name: NodeId) -> Read {
        let mut traits = EntityTraits::default();
        if matches!(self.arena[name], Node::Microsoft(Microsoft::ParameterObject(_))) {
            return Ok(self.arena.add(Node::Entity { name, ty: None, requires: None, traits }));
        }
        if self.peek() == b'$' {
            traits.spelling.set(
                MicrosoftSpelling::ARM64EC,
                self.token(
                    "$$h",
                    &rules::ARM64EC,
                    "the function's Arm64EC code, as against its x64 entry",
                ),
            );
            if self.token("$$F", &rules::MANAGED, "C++/CLI compiled the function to managed code") {
                traits.spelling |= MicrosoftSpelling::MANAGED;
            } else if self.token("$$H", &rules::MANAGED, "the managed `main` of a C++/CLI program")
            {
                traits.spelling |= MicrosoftSpelling::MANAGED_MAIN;
            }
            traits.spelling.set(
                MicrosoftSpelling::EXTERN_C,
                self.token("$$J0", &rules::EXTERN_C, "`extern \"C\"`, but mangled all the same"),
            );
        }
        let mut offsets = List::default();
        let ty = if self.token(
            "9",
            &rules::EXTERN_C,
            "an `extern \"C\"` function, whose type is not recorded",
        ) {
            None
        } else if let b'0'..=b'4' = self.peek() {
            self.storage_class(&mut traits);
            Some(self.variable_type()?)
        } else {
            offsets = self.function_class(&mut traits)?;
            Some(self.function(matches!(
                traits.placement,
                Some(Placement::Instance | Placement::Virtual)
            ))?)
        };
        if let (own, None) = split_name(self.arena, name)
            && let Node::Constructor { .. } | Node::Destructor { .. } = self.arena[own.name]
        {
            return Err(self.stop("a constructor or destructor has no class".into()));
        }
        let entity = self.arena.add(Node::Entity { name, ty, requires: None, traits });
        Ok(if offsets.is_empty() {
            entity
        } else {
            self.add(Microsoft::Thunk { function: entity, offsets })
        })
    }

    // <storage-class> ::= 0 | 1 | 2 | 3 | 4
    fn storage_class(&mut self, traits: &mut EntityTraits) {
        let digit = usize::from(self.peek() - b'0');
        traits.access = ACCESSES.get(digit).copied();
        traits.placement = Some(match digit {
            3 => Placement::Global,
            4 => Placement::Local,
            _ => Placement::Static,
        });
        self.at += 1;
        self.leaf(
            1,
            &rules::STORAGE_CLASS,
            [
                "a private static data member",
                "a protected static data member",
                "a public static data member",
                "a variable at namespace scope",
                "a static variable of a function",
            ][digit],
        );
    }

    // <function-class> ::= <letter A to Z> [<number>]  |  $ [R] <digit> <number>+
    /// Returns the offsets of a thunk.
    #[inline]
    fn function_class(&mut self, traits: &mut EntityTraits) -> Read<List> {
        let (length, rank, placement, offsets, code) = match *self.rest() {
            [letter @ b'A'..=b'X', ..] => {
                let code = letter - b'A';
                let (placement, offsets) = [
                    (Placement::Instance, 0),
                    (Placement::Static, 0),
                    (Placement::Virtual, 0),
                    (Placement::Virtual, 1),
                ][usize::from(code % 8 / 2)];
                (1, code / 8, placement, offsets, code)
            }
            [letter @ (b'Y' | b'Z'), ..] => (1, 3, Placement::Global, 0, letter - b'Y'),
            [b'$', digit @ b'0'..=b'5', ..] => {
                (2, (digit - b'0') / 2, Placement::Virtual, 2, digit)
            }
            [b'$', b'R', digit @ b'0'..=b'5', ..] => {
                (3, (digit - b'0') / 2, Placement::Virtual, 4, digit)
            }
            _ => return self.expected("the kind of function or variable"),
        };
        (traits.access, traits.placement) =
            (ACCESSES.get(usize::from(rank)).copied(), Some(placement));
        traits.spelling.set(MicrosoftSpelling::FAR, code % 2 == 1);
        self.at += length;
        let rule = if offsets > 0 { &rules::THUNK } else { &rules::FUNCTION_CLASS };
        self.sink.wrap(rule, self.at - length..self.at, None, || {
            function_class_meaning(traits.access, placement, offsets > 0)
        });
        if offsets == 0 { Ok(List::default()) } else { self.numbers(&ADJUSTMENTS[4 - offsets..]) }
    }

    /// Its first two bytes could be those of an operator.
    fn at_initializer_pointer(&self) -> bool {
        self.at == 1
            && self.input.split_once('@').is_some_and(|(name, _)| name.ends_with("$initializer$"))
    }

    // <initializer-pointer> ::= <symbol> @@
    fn initializer_pointer(&mut self) -> Read {
        self.open(&rules::INITIALIZER_POINTER);
        let member = self.enclosed_variable()?;
        let name = self.add(Microsoft::InitializerPointer(member));
        self.close(name, "`{}`, which points to a static data member's initializer")
    }

    /// A variable's symbol where a name would stand.
    fn enclosed_variable(&mut self) -> Read {
        let start = self.at;
        let entity = self.named_symbol()?;
        if !matches!(self.arena[entity], Node::Entity { .. }) {
            self.at = start;
            return self.expected("a variable");
        }
        self.expect_end("end of the variable")?;
        self.expect_end("end of the name")?;
        Ok(entity)
    }

    // <initializer> ::= (?__E | ?__F) (<name> | <symbol> @@)
    fn initializer(&mut self) -> Read {
        self.open(&rules::INITIALIZER);
        let destroys = !self.token(
            "?__E",
            &rules::INITIALIZER,
            "runs the initializer of the variable that follows",
        );
        if destroys {
            self.token("?__F", &rules::INITIALIZER, "destroys the variable that follows, at exit");
        }
        let variable = if matches!(self.rest(), [b'?', next, ..] if *next != b'$') {
            self.enclosed_variable()?
        } else {
            let name = self.symbol_name(Owner::Variable)?;
            if let b'0'..=b'4' = self.peek() {
                let entity = self.entity(name)?;
                self.expect_end("end of the variable, as old releases of Clang wrote it")?;
                self.add(Microsoft::Bare(entity))
            } else {
                name
            }
        };
        let name = self.add(Microsoft::Initializer { variable, destroys });
        self.close(name, "{}")
    }
}

fn function_class_meaning(access: Option<Access>, placement: Placement, thunk: bool) -> String {
    let Some(access) = access else { return "a function that is not a member".into() };
    let kind = match placement {
        Placement::Static => " static",
        Placement::Virtual => " virtual",
        _ => "",
    };
    format!(
        "{}a {}{kind} member function",
        if thunk { "a thunk that adjusts `this` for " } else { "" },
        access.keyword()
    )
}
