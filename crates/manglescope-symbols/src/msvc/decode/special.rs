//! Symbols that are neither functions nor variables.

use super::names::Owner;
use super::tables::OF_SYMBOL;
use super::{Decoder, Read};
use crate::grammar::Sink;
use crate::model::{GeneratedName, Microsoft, Node, NodeId, Qualifiers, Text};
use crate::msvc::codes::{THROWN_QUALIFIERS, literal_byte};
use crate::msvc::rules;
use crate::msvc::shape::split_name;

impl<S: Sink> Decoder<'_, S> {
    // <encoding> ::= (6 | 7) <qualifiers> <name>* @  |  8  |  5 [<number>]  |  $B <number> A <convention>
    pub(super) fn generated_symbol(&mut self, name: NodeId) -> Read {
        use GeneratedName::*;
        let Node::Microsoft(own) = self.arena[split_name(self.arena, name).0.name] else {
            return self.expected("the kind of function or variable");
        };
        let symbol = match own {
            Microsoft::Generated(Vftable | LocalVftable | Locator)
                if self.token("6", &rules::TABLE, "a table for virtual functions") =>
            {
                self.table(name)?
            }
            Microsoft::Generated(Vbtable)
                if self.token("7", &rules::TABLE, "a table for virtual bases") =>
            {
                self.table(name)?
            }
            Microsoft::Generated(BaseArray | Hierarchy)
            | Microsoft::TypeDescriptor(_)
            | Microsoft::BaseDescriptor(_)
                if self.token("8", &rules::RECORD, "run-time type information") =>
            {
                Microsoft::Record(name)
            }
            Microsoft::Generated(Guard | ThreadGuard)
                if self.token("5", &rules::GUARD, "a guard that all source files share") =>
            {
                let numbered = matches!(self.peek(), b'0'..=b'9' | b'A'..=b'P');
                Microsoft::Guard {
                    name,
                    depth: if numbered { Some(self.number("for block number {}")?) } else { None },
                }
            }
            Microsoft::Generated(VirtualCall)
                if self.token("$B", &rules::VIRTUAL_CALL, "a thunk that makes a virtual call") =>
            {
                let offset = self.number("the function is {} bytes into the vftable")?;
                if !self.token("A", &rules::VIRTUAL_CALL, "the flat memory model") {
                    return self.expected("`A`");
                }
                let (convention, false) = self.convention()? else {
                    self.at -= 1;
                    return self.expected("a calling convention");
                };
                Microsoft::VirtualCall { name, offset, convention }
            }
            _ => return self.expected("an encoding that suits the generated name"),
        };
        Ok(self.add(symbol))
    }

    fn table(&mut self, name: NodeId) -> Read<Microsoft> {
        Ok(Microsoft::Table {
            name,
            qualifiers: self.qualifiers(b'A', "the table")?,
            path: self.list(
                "end of the bases that say which of the class's tables this is",
                Self::name,
            )?,
        })
    }

    // <hashed> ::= ?@ <32 hexadecimal digits> @ [??_R4@ | $$h@]
    pub(super) fn hashed(&mut self) -> Read {
        self.token(
            "?@",
            &rules::HASHED,
            "the symbol had 4,096 bytes or more, and is replaced by its digest",
        );
        let start = self.at;
        let digest = self.run(u8::is_ascii_hexdigit);
        if self.at - start != 32 {
            self.at = self.at.min(start + 32);
            return self.expected("exactly 32 hexadecimal digits");
        }
        self.leaf(
            32,
            &rules::HASHED,
            "the MD5 digest of the full symbol, from which the name cannot be recovered",
        );
        self.expect_end("end of the digest")?;
        let start = self.at;
        if !self.token(
            "??_R4@",
            &rules::HASHED,
            "the complete object locator of the hashed vftable",
        ) {
            self.token("$$h@", &rules::ARM64EC, "the function's Arm64EC code");
        }
        Ok(self.add(Microsoft::Hashed { digest, suffix: Text::of_input(start..self.at) }))
    }

    // <string-literal> ::= ?_C@_ (0 | 1 | 2) <number> <checksum> <character>* @
    pub(super) fn string_literal(&mut self) -> Read {
        const KINDS: [(&str, &str); 3] = [
            ("?_C@_0", "a string literal, whose character type is not recorded"),
            ("?_C@_1", "a string literal of `wchar_t`"),
            ("?_C@_2", "a constant array with elements of four bytes"),
        ];
        let Some(kind) = KINDS
            .iter()
            .position(|(code, meaning)| self.token(code, &rules::STRING_LITERAL, meaning))
        else {
            return self.expected("`?_C@_` and the digit 0, 1 or 2");
        };
        let length = self.number("{} bytes long, with its terminator")?;
        let start = self.at;
        self.unsigned()?;
        let checksum = Text::of_input(start..self.at);
        self.leaf(self.at - start, &rules::STRING_LITERAL, "a checksum of the whole string");
        let start = self.at;
        while let Some((_, rest)) = literal_byte(self.rest()) {
            self.at = self.input.len() - rest.len();
        }
        let literal = self.add(Microsoft::StringLiteral {
            kind: kind as u8,
            length,
            checksum,
            characters: Text::of_input(start..self.at),
        });
        self.wrap(start, &rules::STRING_LITERAL, literal, "its first characters: `{}`");
        self.expect_end("end of the characters")?;
        Ok(literal)
    }

    /// The length of `filt$0` or `fin$0`, if `@0@` follows as it does for a handler.
    pub(super) fn handler_label(&self) -> Option<usize> {
        memchr::memchr(b'@', self.rest())
            .filter(|&length| self.rest()[length..].starts_with(b"@0@"))
    }

    // <handler> ::= (filt$ | fin$) <digits> @0@ <name>
    pub(super) fn handler(&mut self, length: usize) -> Read {
        let label = Text::of_input(self.at..self.at + length);
        let filter = self.rest().starts_with(b"filt");
        self.at += length + "@0@".len();
        self.leaf(
            length + "@0@".len(),
            &rules::HANDLER,
            if filter {
                "an `__except` filter of the function that follows"
            } else {
                "a `__finally` block of the function that follows"
            },
        );
        let function = self.symbol_name(Owner::Function)?;
        Ok(self.add(Microsoft::Handler { label, function }))
    }

    // <type-name> ::= . <result>
    pub(super) fn type_name(&mut self) -> Read {
        self.open(&rules::TYPE_NAME);
        self.token(".", &rules::TYPE_NAME, "a type's name, as `type_info::raw_name` gives it");
        let ty = self.result()?;
        let name = self.add(Microsoft::TypeName(ty));
        self.close(name, "{}")
    }

    // <exception-record> ::= _TI [C] [V] [U] <count> <result>  |  _CTA <count> <result>  |  _CT <symbol> [<symbol>] <digits>
    pub(super) fn exception_record(&mut self) -> Read {
        let rule = &rules::EXCEPTION_RECORD;
        self.open(rule);
        let record = if self.token("_TI", rule, "what a `throw` passes to the runtime") {
            let mut qualifiers = Qualifiers::empty();
            for (code, qualifier) in THROWN_QUALIFIERS {
                qualifiers.set(
                    qualifier,
                    self.token(code, rule, "a qualifier of what the thrown pointer points to"),
                );
            }
            self.thrown(Some(qualifiers))?
        } else if self.token("_CTA", rule, "the list of types that can catch an exception") {
            self.thrown(None)?
        } else if self.token("_CT", rule, "one type that can catch an exception") {
            let descriptor = self.with_fresh_tables(OF_SYMBOL, Self::symbol)?;
            let copier = if self.peek() == b'?' {
                Some(self.with_fresh_tables(OF_SYMBOL, Self::symbol)?)
            } else {
                None
            };
            Microsoft::Catchable {
                descriptor,
                copier,
                layout: self
                    .digits("its size, then its offsets in the thrown object, run together")?,
            }
        } else {
            return self.expected("`_TI`, `_CTA` or `_CT`");
        };
        let record = self.add(record);
        self.close(record, "{}")
    }

    fn thrown(&mut self, qualifiers: Option<Qualifiers>) -> Read<Microsoft> {
        Ok(Microsoft::Thrown {
            qualifiers,
            count: self.digits("how many types can catch it")?,
            ty: self.result()?,
        })
    }

    fn digits(&mut self, meaning: &'static str) -> Read<Text> {
        if !self.peek().is_ascii_digit() {
            return self.expected("a decimal number");
        }
        let start = self.at;
        let digits = self.run(|&byte| byte.is_ascii_digit() || byte == b'-');
        self.leaf(self.at - start, &rules::EXCEPTION_RECORD, meaning);
        Ok(digits)
    }
}
