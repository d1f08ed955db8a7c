use super::{Decoder, Read};
use crate::grammar::Sink;
use crate::model::{Microsoft, Node};
use crate::msvc::codes::{FLOATS, PACK_MARKERS};
use crate::msvc::rules;

const FUNCTION_OFFSETS: [&str; 3] =
    ["`this` moves by {} bytes", "a virtual base's offset: {}", "offset within the vbtable: {}"];
const DATA_OFFSETS: [&str; 3] =
    ["offset of the member: {}", FUNCTION_OFFSETS[1], FUNCTION_OFFSETS[2]];

impl<S: Sink> Decoder<'_, S> {
    // <template-argument> ::= <escaped-type>  |  $ <value>  |  $M <type> <value>  |  $$Y <name>  |  <pack-marker>
    pub(super) fn template_argument(&mut self) -> Read {
        match self.peek() {
            b'$' => {}
            0 => return self.expected("a template argument, or `@` to end them"),
            _ => return self.escaped(),
        }
        let start = self.at;
        if let Some(&(_, marker, meaning)) = self.eat_row(PACK_MARKERS) {
            let marker = self.add(Microsoft::Pack(marker));
            return Ok(self.wrap(start, &rules::PACK, marker, meaning));
        }
        if self.rest().starts_with(b"$$") && !self.rest().starts_with(b"$$Y") {
            return self.escaped();
        }
        self.open(&rules::TEMPLATE_ARGUMENT);
        let argument = if self.token("$$Y", &rules::TEMPLATE_ARGUMENT, "an alias template") {
            let name = self.nested(Self::name)?;
            self.add(Microsoft::Alias(name))
        } else if self.token(
            "$M",
            &rules::TEMPLATE_ARGUMENT,
            "the value of an `auto` parameter, after its type",
        ) {
            let (ty, value) = (self.ty()?, self.value()?);
            self.add(Microsoft::Typed { ty, value })
        } else {
            self.token("$", &rules::TEMPLATE_ARGUMENT, "a value");
            self.value()?
        };
        self.close(argument, "the argument `{}`")
    }

    pub(super) fn value(&mut self) -> Read {
        self.nested(Self::any_value)
    }

    // <value> ::= 0 <number>  |  (1 | E) <symbol>  |  <float>  |  <member-value>  |  <object>  |  <subobject>
    fn any_value(&mut self) -> Read {
        let (rule, meaning, read): (_, _, fn(&mut Self) -> Read) = match self.peek() {
            b'0' => (&rules::INTEGER, "an integer, a null pointer or a member's offset", |this| {
                this.number("the number {}")
            }),
            b'1' => (
                &rules::SYMBOL_VALUE,
                "the address of, or a reference to, the symbol that follows",
                |this| {
                    let entity = this.named_symbol()?;
                    Ok(this.arena.add(Node::EntityLiteral(entity)))
                },
            ),
            b'E' => (&rules::SYMBOL_VALUE, "the symbol that follows", |this| {
                let entity = this.named_symbol()?;
                Ok(this.add(Microsoft::Referent(entity)))
            }),
            b'A' | b'B' | b'V' | b'W' => return self.float(),
            b'F'..=b'J' => return self.member_value(),
            b'N' => (&rules::MEMBER_VALUE, "a null pointer to member", |this| {
                Ok(this.add(Microsoft::NullMember))
            }),
            b'8' => (
                &rules::MEMBER_VALUE,
                "a pointer to a data member, by class and name",
                Self::field_pointer,
            ),
            b'2' => {
                (&rules::OBJECT, "an object: its type, then its bases and fields", Self::object)
            }
            b'3' => {
                (&rules::OBJECT, "an array: its element type, then its elements", Self::elements)
            }
            b'7' => (&rules::OBJECT, "a union: its type, then its active member", Self::union),
            b'5' => (&rules::SUBOBJECT, "the address of part of an object", |this| {
                let part = this.value()?;
                this.ended(Microsoft::Address(part))
            }),
            b'6' => (&rules::SUBOBJECT, "a field of the object that follows", |this| {
                let (object, field) = (this.value()?, this.simple_name()?);
                this.ended(Microsoft::Field { object, field })
            }),
            b'C' => (&rules::SUBOBJECT, "an element of the array that follows", |this| {
                let (array, index) = (this.value()?, this.value()?);
                this.ended(Microsoft::Element { array, index })
            }),
            _ => return self.expected("a value"),
        };
        self.open(rule);
        self.at += 1;
        self.leaf(1, rule, meaning);
        let value = read(self)?;
        self.close(value, "`{}`")
    }

    fn ended(&mut self, value: Microsoft) -> Read {
        self.expect_end("end of the value")?;
        Ok(self.add(value))
    }

    // <float> ::= (A | B | V | W) <number>
    fn float(&mut self) -> Read {
        self.open(&rules::FLOAT);
        let start = self.at;
        let Some(&(_, builtin, name)) = self.eat_row(FLOATS) else {
            return self.expected("a value");
        };
        self.sink.wrap(&rules::FLOAT, start..self.at, None, || format!("a `{name}`"));
        let bits = format!("{:x}", self.shortest_unsigned()?);
        self.sink
            .wrap(&rules::NUMBER, start + 1..self.at, None, || format!("its bits are 0x{bits}"));
        let float = Node::Float {
            ty: self.arena.add(Node::Builtin(builtin)),
            bits: self.arena.add_text(&bits),
        };
        let float = self.arena.add(float);
        self.close(float, "`{}`")
    }

    // <member-value> ::= (F | G) <number>+  |  (H | I | J) [<symbol>] <number>+
    fn member_value(&mut self) -> Read {
        self.open(&rules::MEMBER_VALUE);
        let letter = self.peek();
        self.at += 1;
        let value = if letter <= b'G' {
            self.leaf(
                1,
                &rules::MEMBER_VALUE,
                "a pointer to a data member of a class that may have virtual bases",
            );
            Microsoft::DataMember(self.numbers(&DATA_OFFSETS[..usize::from(letter - b'D')])?)
        } else {
            self.leaf(
                1,
                &rules::MEMBER_VALUE,
                "a pointer to a member function of a class that may have several bases",
            );
            // A null pointer has no symbol, and its first offset may be negative.
            let named = matches!(self.rest(), [b'?', next, ..] if !next.is_ascii_digit());
            let function = if named { Some(self.symbol()?) } else { None };
            Microsoft::MemberFunction {
                function,
                offsets: self.numbers(&FUNCTION_OFFSETS[..usize::from(letter - b'G')])?,
            }
        };
        let value = self.add(value);
        self.close(value, "`{}`")
    }

    fn field_pointer(&mut self) -> Read {
        let (class, field) = (self.name()?, self.simple_name()?);
        self.ended(Microsoft::FieldPointer { class, field })
    }

    // <object> ::= 2 <type> ([<type>] <value>)* @
    fn object(&mut self) -> Read {
        let (ty, members) = (self.escaped()?, self.list("end of the object", Self::member)?);
        Ok(self.add(Microsoft::Object { ty, members }))
    }

    /// A scalar follows its type, except in a complex number, where `A` or `B` is not a reference.
    fn member(&mut self) -> Read {
        let untyped = match self.rest() {
            [b'0'..=b'9', ..] => true,
            [b'A' | b'B', bits @ ..] => {
                bits.first().is_some_and(u8::is_ascii_digit) && bits[0] != b'6'
                    || bits.iter().find(|byte| !(b'A'..=b'P').contains(byte)) == Some(&b'@')
            }
            _ => false,
        };
        if untyped {
            return self.value();
        }
        let start = self.at;
        let (ty, value) = (self.escaped()?, self.value()?);
        let member = self.add(Microsoft::Typed { ty, value });
        Ok(self.wrap(start, &rules::OBJECT, member, "a field holding `{}`"))
    }

    // <elements> ::= 3 <type> (<value> @)* @
    fn elements(&mut self) -> Read {
        let element = self.escaped()?;
        let values = self.list("end of the array", |this| {
            let value = this.value()?;
            this.expect_end("end of the element")?;
            Ok(value)
        })?;
        Ok(self.add(Microsoft::Elements { element, values }))
    }

    // <union> ::= 7 <type> [<identifier> <value>] @
    fn union(&mut self) -> Read {
        let ty = self.escaped()?;
        let (field, value) =
            if self.peek() == b'@' { None } else { Some((self.simple_name()?, self.value()?)) }
                .unzip();
        self.ended(Microsoft::Union { ty, field, value })
    }
}
