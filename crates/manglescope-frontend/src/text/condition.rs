//! The value of an `#if`, once its macros are expanded.

use manglescope_symbols::limits::NESTING;

use super::{Class, Number, Token, characters, number};

const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy)]
struct Value {
    /// Nothing after a division by zero, which is harmless where `&&`, `||` or `?:` passes it over.
    bits: Option<i64>,
    is_unsigned: bool,
}

impl Value {
    fn signed(bits: impl Into<i64>) -> Self {
        Self { bits: Some(bits.into()), is_unsigned: false }
    }

    fn is_true(self) -> Option<bool> {
        self.bits.map(|bits| bits != 0)
    }

    fn truth(holds: Option<bool>) -> Self {
        Self { bits: holds.map(i64::from), is_unsigned: false }
    }
}

pub(super) fn holds(mut tokens: &[Token]) -> Option<bool> {
    conditional(&mut tokens, 0).filter(|_| tokens.is_empty())?.is_true()
}

fn eat(tokens: &mut &[Token], text: &str) -> bool {
    tokens.first().is_some_and(|token| token.is(text)) && tokens.split_off_first().is_some()
}

fn conditional(tokens: &mut &[Token], depth: usize) -> Option<Value> {
    let condition = binary(tokens, 0, depth)?;
    if !eat(tokens, "?") {
        return Some(condition);
    }
    let then = conditional(tokens, depth + 1).filter(|_| eat(tokens, ":"))?;
    let otherwise = conditional(tokens, depth + 1)?;
    let bits = condition.is_true().and_then(|holds| if holds { then.bits } else { otherwise.bits });
    Some(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned })
}

fn binary(tokens: &mut &[Token], lowest: usize, depth: usize) -> Option<Value> {
    let mut left = unary(tokens, depth)?;
    loop {
        let (operator, length) = match tokens {
            [first, second, ..] if first.is(">") && second.is(">") => (">>", 2),
            [first, second, ..] if first.is(">") && second.is("=") => (">=", 2),
            [first, ..] => (&*first.text, 1),
            [] => return Some(left),
        };
        let level = LEVELS.iter().position(|level| level.contains(&operator));
        let Some(level) = level.filter(|&level| level >= lowest) else { return Some(left) };
        *tokens = &tokens[length..];
        left = combine(operator, left, binary(tokens, level + 1, depth)?);
    }
}

fn combine(operator: &str, left: Value, right: Value) -> Value {
    if let "||" | "&&" = operator {
        let is_decided = left.is_true() != Some(operator == "&&");
        return Value::truth(if is_decided { left } else { right }.is_true());
    }
    let is_shift = matches!(operator, "<<" | ">>");
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    let widened = |bits: i64| if is_unsigned { i128::from(bits as u64) } else { i128::from(bits) };
    let (Some(left), Some(right)) = (left.bits.map(widened), right.bits.map(widened)) else {
        return Value { bits: None, is_unsigned };
    };
    let result = match operator {
        "==" => return Value::signed(left == right),
        "!=" => return Value::signed(left != right),
        "<" => return Value::signed(left < right),
        ">" => return Value::signed(left > right),
        "<=" => return Value::signed(left <= right),
        ">=" => return Value::signed(left >= right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "<<" => Some(left.wrapping_shl(right as u32)),
        ">>" => Some(left.wrapping_shr(right as u32)),
        "+" => Some(left + right),
        "-" => Some(left - right),
        "*" => Some(left.wrapping_mul(right)),
        "/" => left.checked_div(right),
        _ => left.checked_rem(right),
    };
    Value { bits: result.map(|bits| bits as i64), is_unsigned }
}

fn unary(tokens: &mut &[Token], depth: usize) -> Option<Value> {
    let token = tokens.split_off_first().filter(|_| depth < NESTING)?;
    match (token.class, &*token.text) {
        (_, "(") => conditional(tokens, depth + 1).filter(|_| eat(tokens, ")")),
        (_, "!") => Some(Value::truth(unary(tokens, depth + 1)?.is_true().map(|holds| !holds))),
        (_, "-") => Some(combine("-", Value::signed(0), unary(tokens, depth + 1)?)),
        (_, "+") => unary(tokens, depth + 1),
        (_, "~") => Some(combine("^", Value::signed(-1), unary(tokens, depth + 1)?)),
        // A macro from a header that was not read is false, whether it has arguments or not.
        (Class::Word, word) => {
            let arguments = tokens.first().filter(|open| open.is("("));
            if arguments.is_some() {
                *tokens = &tokens[super::macros::closing(tokens)? + 1..];
            }
            Some(Value::signed(word == "true"))
        }
        (Class::Character, text) => Some(Value::signed(*characters(text)?.1.first()?)),
        (Class::Number, text) => match number(text)? {
            Number::Integer { value, .. } => {
                let bits = u64::try_from(value).ok()? as i64;
                Some(Value { bits: Some(bits), is_unsigned: bits < 0 || text.contains(['u', 'U']) })
            }
            Number::Floating { .. } => None,
        },
        _ => None,
    }
}
