use super::*;
use crate::model::Builtin;

/// A value of any other type is printed with a cast.
pub fn integer_suffix(ty: Builtin) -> Option<&'static str> {
    Some(match ty {
        Builtin::Int => "",
        Builtin::UnsignedInt => "u",
        Builtin::Long => "l",
        Builtin::UnsignedLong => "ul",
        Builtin::LongLong => "ll",
        Builtin::UnsignedLongLong => "ull",
        _ => return None,
    })
}

impl Printer<'_> {
    pub fn integer(&mut self, ty: Option<NodeId>, negative: bool, digits: Text, scope: &Scope) {
        let builtin = ty.and_then(|ty| {
            if let Node::Builtin(builtin) = self.arena[ty] { Some(builtin) } else { None }
        });
        let suffix = match (builtin, &self.arena[digits]) {
            (Some(Builtin::Bool), "0") => return self.push("false"),
            (Some(Builtin::Bool), "1") if !negative => return self.push("true"),
            (Some(Builtin::Nullptr), "0") => return self.push("nullptr"),
            _ if let Some(suffix) = builtin.and_then(integer_suffix) => suffix,
            _ => {
                if let Some(ty) = ty {
                    self.in_parentheses(ty, scope);
                }
                ""
            }
        };
        self.push_if(negative, "-");
        self.text(digits);
        self.push(suffix);
    }

    pub fn float(&mut self, ty: NodeId, bits: Text, scope: &Scope) {
        let digits = &self.arena[bits];
        let text = u128::from_str_radix(digits, 16).ok().and_then(|value| {
            match (self.arena[ty], digits.len()) {
                (Node::Builtin(Builtin::Float), 8) => Some(
                    hexadecimal_double(f64::from(f32::from_bits(value as u32)).to_bits()) + "f",
                ),
                (Node::Builtin(Builtin::Double), 16) => Some(hexadecimal_double(value as u64)),
                (Node::Builtin(Builtin::LongDouble), 16) => {
                    Some(hexadecimal_double(value as u64) + "L")
                }
                // GCC pads the 80 bits of x87.
                (Node::Builtin(Builtin::LongDouble), 20 | 24 | 32) if value >> 80 == 0 => {
                    Some(hexadecimal_x87(value) + "L")
                }
                _ => None,
            }
        });
        if let Some(text) = text {
            return self.push(&text);
        }
        self.in_parentheses(ty, scope);
        self.bracketed(["[", "]"], |this| this.text(bits));
    }

    pub fn type_literal(&mut self, ty: NodeId, scope: &Scope) {
        match self.arena[shape::last_part(self.arena, ty)] {
            Node::Builtin(Builtin::Nullptr) => self.push("nullptr"),
            Node::Array { .. } => self.join(&[("\"<", ty)], ">\"", scope),
            Node::Closure { template_parameters, signature, .. } => {
                self.dependent += 1;
                self.push("[]");
                self.closure_signature(template_parameters, signature, scope.next_level(), scope);
                self.push("{...}");
            }
            _ => self.join(&[("", ty)], "{}", scope),
        }
    }

    /// Prints an array of `char` as a string, if all its elements are characters.
    pub fn string(&mut self, ty: NodeId, elements: List) -> Option<()> {
        let arena = self.arena;
        let Node::Array { element, .. } = arena[ty] else { return None };
        (arena[element] == Node::Builtin(Builtin::Char)).then_some(())?;
        let bytes = arena[elements].iter().map(|&id| match arena[id] {
            Node::Integer { negative: false, digits, .. } => arena[digits].parse::<u8>().ok(),
            _ => None,
        });
        let mut text = String::from('"');
        let mut after_number = false;
        for byte in bytes.collect::<Option<Vec<u8>>>()? {
            // A digit would continue the escape before it.
            if after_number && byte.is_ascii_hexdigit() {
                text.push_str("\"\"");
            }
            let named = b"\x07\x08\x0c\n\r\t\x0b\"\\".iter().position(|&special| special == byte);
            after_number = named.is_none() && byte.is_ascii_control();
            match (named, byte) {
                (Some(index), _) => text.extend(['\\', char::from(b"abfnrtv\"\\"[index])]),
                (_, 0..8) => text.push_str(&format!("\\{byte}")),
                (_, b' '..=b'~') => text.push(byte.into()),
                _ => {
                    text.push_str(&format!("\\x{byte:X}"));
                    after_number = true;
                }
            }
        }
        self.push(&text);
        self.push("\"");
        Some(())
    }
}

/// As C's `%a` writes it.
fn hexadecimal_double(bits: u64) -> String {
    let (exponent, fraction) = ((bits >> 52) as i32 & 0x7ff, bits & ((1 << 52) - 1));
    let special = (exponent == 0x7ff).then_some(fraction != 0);
    hexadecimal(
        bits >> 63 == 1,
        special,
        u64::from(exponent != 0) << 52 | fraction,
        13,
        exponent.max(1) - 1023,
    )
}

/// As glibc's `%La` writes it, with four bits before the point.
fn hexadecimal_x87(bits: u128) -> String {
    let (exponent, significand) = ((bits >> 64) as i32 & 0x7fff, bits as u64);
    hexadecimal(
        bits >> 79 == 1,
        (exponent == 0x7fff).then_some(significand << 1 != 0),
        significand,
        15,
        exponent.max(1) - 16386,
    )
}

/// `special` says whether a value that is not finite is NaN.
fn hexadecimal(
    negative: bool,
    special: Option<bool>,
    significand: u64,
    places: usize,
    exponent: i32,
) -> String {
    let sign = if negative { "-" } else { "" };
    if let Some(is_nan) = special {
        return [sign, if is_nan { "nan" } else { "inf" }].concat();
    }
    let digits = format!("{significand:00$x}", places + 1);
    let number = format!("{}.{}", &digits[..1], digits[1..].trim_end_matches('0'));
    format!(
        "{sign}0x{}p{:+}",
        number.trim_end_matches('.'),
        if significand == 0 { 0 } else { exponent }
    )
}
