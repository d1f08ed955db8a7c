use super::{Encoder, Written, refuse};
use crate::model::{Builtin, Microsoft, Node, NodeId};
use crate::msvc::codes::{FLOATS, PACK_MARKERS};
use crate::msvc::shape::is_value;

impl Encoder<'_> {
    // <template-argument> ::= <escaped-type>  |  $ <value>  |  $M <type> <value>  |  $$Y <name>  |  <pack-marker>
    pub(super) fn template_argument(&mut self, id: NodeId) -> Written {
        self.node(id, |this| match this.arena[id] {
            Node::Pack(elements) => this.each(elements, Self::template_argument),
            Node::Microsoft(Microsoft::Pack(marker)) => {
                this.code(PACK_MARKERS, marker, "this pack")
            }
            Node::Microsoft(Microsoft::Alias(name)) => {
                this.put("$$Y");
                this.name(name)
            }
            Node::Microsoft(Microsoft::Typed { ty, value }) => {
                this.put("$M");
                this.ty(ty)?;
                this.value(value)
            }
            Node::Integer { ty: Some(ty), .. } => {
                this.put("$M");
                this.ty(ty)?;
                this.value(id)
            }
            ref node if is_value(node) => {
                this.put("$");
                this.value(id)
            }
            _ => this.escaped(id),
        })
    }

    // <value> ::= 0 <number>  |  1 <symbol>  |  (A | B) <number>  |  <compound-value>
    pub(super) fn value(&mut self, id: NodeId) -> Written {
        self.node(id, |this| match this.arena[id] {
            Node::Integer { .. } | Node::Microsoft(Microsoft::Padded { .. }) => {
                this.put("0");
                this.number(id)
            }
            Node::EntityLiteral(entity) => {
                this.put("1");
                this.symbol(entity)
            }
            Node::Float { ty, bits } => {
                let (Node::Builtin(ty), Ok(bits)) =
                    (this.arena[ty], u128::from_str_radix(&this.arena[bits], 16))
                else {
                    return refuse("this floating-point value");
                };
                this.code(
                    FLOATS,
                    if ty == Builtin::LongDouble { Builtin::Double } else { ty },
                    "a value of this type",
                )?;
                this.unsigned(bits);
                Ok(())
            }
            Node::Microsoft(value) => this.compound_value(value),
            _ => refuse("a value that is not a constant"),
        })
    }

    fn compound_value(&mut self, value: Microsoft) -> Written {
        match value {
            Microsoft::Typed { ty, value } => {
                self.escaped(ty)?;
                return self.value(value);
            }
            Microsoft::Referent(entity) => {
                self.put("E");
                return self.symbol(entity);
            }
            Microsoft::NullMember => {
                self.put("N");
                return Ok(());
            }
            Microsoft::DataMember(offsets) => {
                self.letter(b'D', self.arena[offsets].len());
                return self.each(offsets, Self::number);
            }
            Microsoft::MemberFunction { function, offsets } => {
                self.letter(b'G', self.arena[offsets].len());
                function.map_or(Ok(()), |function| self.symbol(function))?;
                return self.each(offsets, Self::number);
            }
            Microsoft::Object { ty, members } => {
                self.put("2");
                self.escaped(ty)?;
                self.each(members, Self::value)?;
            }
            Microsoft::Elements { element, values } => {
                self.put("3");
                self.escaped(element)?;
                for &value in &self.arena[values] {
                    self.value(value)?;
                    self.put("@");
                }
            }
            Microsoft::Union { ty, field, value } => {
                self.put("7");
                self.escaped(ty)?;
                if let Some((field, value)) = field.zip(value) {
                    self.simple_name(field)?;
                    self.value(value)?;
                }
            }
            Microsoft::Address(part) => {
                self.put("5");
                self.value(part)?;
            }
            Microsoft::Field { object, field } => {
                self.put("6");
                self.value(object)?;
                self.simple_name(field)?;
            }
            Microsoft::Element { array, index } => {
                self.put("C");
                self.value(array)?;
                self.value(index)?;
            }
            Microsoft::FieldPointer { class, field } => {
                self.put("8");
                self.name(class)?;
                self.simple_name(field)?;
            }
            _ => return refuse("this kind of value"),
        }
        self.put("@");
        Ok(())
    }
}
