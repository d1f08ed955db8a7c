use super::Printer;
use crate::model::{Builtin, List, Microsoft, Node, NodeId, PointerKind};

impl Printer<'_> {
    pub(super) fn value(&mut self, id: NodeId) {
        let arena = self.arena;
        match arena[id] {
            Node::Integer { negative, digits, .. } => {
                self.push_if(negative, "-");
                self.push(&arena[digits]);
            }
            Node::Float { ty, bits } => {
                self.float(arena[ty], u64::from_str_radix(&arena[bits], 16).unwrap_or(u64::MAX))
            }
            Node::EntityLiteral(entity) => {
                self.push("&");
                self.any(entity);
            }
            Node::Microsoft(value) => self.compound_value(value),
            _ => {}
        }
    }

    fn compound_value(&mut self, value: Microsoft) {
        match value {
            Microsoft::Typed { ty, value }
                if matches!(self.arena[value], Node::Microsoft(Microsoft::Referent(_))) =>
            {
                let is_reference = matches!(self.arena[ty], Node::Pointer { kind, .. } if kind != PointerKind::Pointer);
                self.push_if(!is_reference, "&");
                self.designator(value);
            }
            Microsoft::Typed { value, .. }
            | Microsoft::Referent(value)
            | Microsoft::Padded { number: value, .. } => self.any(value),
            Microsoft::DataMember(items)
            | Microsoft::Elements { values: items, .. }
            | Microsoft::MemberFunction { function: None, offsets: items } => self.braced(items),
            Microsoft::MemberFunction { function: Some(function), offsets } => {
                self.push("{");
                self.any(function);
                self.push(", ");
                self.list(offsets);
                self.push("}");
            }
            Microsoft::Object { ty, members } => {
                self.any(ty);
                self.braced(members);
            }
            Microsoft::Union { ty, field, value } => {
                self.any(ty);
                self.push("{");
                if let Some((field, value)) = field.zip(value) {
                    self.push(".");
                    self.name(field);
                    self.push(" = ");
                    self.any(value);
                }
                self.push("}");
            }
            Microsoft::Address(part) => {
                self.push("&");
                self.any(part);
            }
            Microsoft::Field { object, field } => {
                self.designator(object);
                self.push(".");
                self.name(field);
            }
            Microsoft::Element { array, index } => {
                self.designator(array);
                self.push("[");
                self.any(index);
                self.push("]");
            }
            Microsoft::FieldPointer { class, field } => {
                self.push("&");
                self.name(class);
                self.push("::");
                self.name(field);
            }
            Microsoft::NullMember => self.push("nullptr"),
            _ => {}
        }
    }

    /// Inside an expression, a variable is only its name.
    fn designator(&mut self, id: NodeId) {
        let (sigil, entity) = match self.arena[id] {
            Node::EntityLiteral(entity) => ("&", entity),
            Node::Microsoft(Microsoft::Referent(entity)) => ("", entity),
            _ => return self.any(id),
        };
        self.push(sigil);
        match self.arena[entity] {
            Node::Entity { name, ty, .. } => self.entity_name(name, ty),
            _ => self.any(entity),
        }
    }

    fn braced(&mut self, items: List) {
        self.push("{");
        self.list(items);
        self.push("}");
    }

    fn float(&mut self, ty: Node, bits: u64) {
        let (single, suffix) = match ty {
            Node::Builtin(Builtin::Float) => (f32::from_bits(bits as u32), "f"),
            Node::Builtin(Builtin::BFloat16) => (f32::from_bits((bits as u32) << 16), "bf16"),
            Node::Builtin(Builtin::Float16) => (widen_half(bits as u32), "f16"),
            _ => return self.push(&format!("{:?}", f64::from_bits(bits))),
        };
        self.push(&format!("{single:?}"));
        self.push_if(single.is_finite(), suffix);
    }
}

fn widen_half(bits: u32) -> f32 {
    /// The difference between the two formats' exponent biases, as a factor.
    const REBIAS: f32 = (1u128 << 112) as f32;
    let moved = (bits & 0x8000) << 16 | (bits & 0x7fff) << 13;
    if bits & 0x7c00 == 0x7c00 {
        f32::from_bits(moved | f32::INFINITY.to_bits())
    } else {
        f32::from_bits(moved) * REBIAS
    }
}
