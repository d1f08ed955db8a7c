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

pub(super) fn value(mut tokens: &[Token]) -> Option<i128> {
    conditional(&mut tokens, 0).filter(|_| tokens.is_empty())
}

fn eat(tokens: &mut &[Token], text: &str) -> bool {
    tokens.first().is_some_and(|token| token.is(text)) && tokens.split_off_first().is_some()
}

fn conditional(tokens: &mut &[Token], depth: usize) -> Option<i128> {
    let condition = binary(tokens, 0, depth)?;
    if !eat(tokens, "?") {
        return Some(condition);
    }
    let then = conditional(tokens, depth + 1).filter(|_| eat(tokens, ":"))?;
    let otherwise = conditional(tokens, depth + 1)?;
    Some(if condition != 0 { then } else { otherwise })
}

fn binary(tokens: &mut &[Token], lowest: usize, depth: usize) -> Option<i128> {
    let mut left = unary(tokens, depth)?;
    loop {
        let (operator, length) = match tokens {
            [first, second, ..] if first.is(">") && second.is(">") => (">>", 2),
            [first, second, ..] if first.is(">") && second.is("=") => (">=", 2),
            [first, ..] => (&*first.text, 1),
            [] => return Some(left),
        };
        let Some(level) = LEVELS
            .iter()
            .position(|level| level.contains(&operator))
            .filter(|&level| level >= lowest)
        else {
            return Some(left);
        };
        *tokens = &tokens[length..];
        let right = binary(tokens, level + 1, depth)?;
        left = match operator {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "|" => left | right,
            "^" => left ^ right,
            "&" => left & right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "<<" => left.wrapping_shl(right as u32),
            ">>" => left.wrapping_shr(right as u32),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        };
    }
}

fn unary(tokens: &mut &[Token], depth: usize) -> Option<i128> {
    let token = tokens.split_off_first().filter(|_| depth < NESTING)?;
    match (token.class, &*token.text) {
        (_, "(") => conditional(tokens, depth + 1).filter(|_| eat(tokens, ")")),
        (_, "!") => Some((unary(tokens, depth + 1)? == 0).into()),
        (_, "-") => Some(unary(tokens, depth + 1)?.wrapping_neg()),
        (_, "+") => unary(tokens, depth + 1),
        (_, "~") => Some(!unary(tokens, depth + 1)?),
        // A test that we do not define, such as `__has_feature(x)`, is false.
        (Class::Word, word) => {
            if eat(tokens, "(") {
                *tokens = &tokens[tokens.iter().position(|token| token.is(")"))? + 1..];
            }
            Some((word == "true").into())
        }
        (Class::Character, text) => Some((*characters(text)?.1.first()?).into()),
        (Class::Number, text) => match number(text)? {
            Number::Integer { value, .. } => value.try_into().ok(),
            Number::Floating { .. } => None,
        },
        _ => None,
    }
}
