//! From a declaration to the symbol that is compared.

use manglescope_symbols::model::Node;

use super::input::side;
use super::nearest::closest;
use super::operand::Operand;
use super::{Side, whole};
use crate::{Error, Options, mangle};

/// Bounds the search for better guesses: each try mangles the source again.
const TRIES: usize = 64;
const TRIED_BYTES: usize = 64 << 10;

/// Of a source's symbols, this takes the one nearest to `other`, or else the last entity's.
fn symbol(source: &str, other: Option<&Side>, options: &Options) -> Result<Side, Error> {
    let mangled = mangle(source, options);
    if let Some(error) = mangled.errors.first() {
        return Err(error.clone());
    }
    let last = mangled.entities.last().and_then(|entity| entity.symbols.first());
    let nearest = other
        .and_then(|other| closest(other, mangled.symbols().filter_map(|symbol| side(symbol).ok())));
    let Some(chosen) = nearest.or_else(|| side(&last?.text).ok()) else {
        return Err(Error::new("this declares nothing that has a symbol", 0..source.len()));
    };
    Ok(Side {
        note: Some(format!("mangled for {}", options.target.triple())),
        assumptions: mangled.assumptions,
        ..chosen
    })
}

/// A difference that only a guess supports is no cause, so each guess is made to fit `other`.
pub(super) fn fitted(
    source: &str,
    other: Option<&Side>,
    mut options: Options,
) -> Result<Side, Error> {
    let mut best = symbol(source, other, &options)?;
    let Some(other) = other else { return Ok(best) };
    let distance = |own: &Side| {
        let (differences, causes) = whole::compare(&[own.clone(), other.clone()]);
        differences.len() + causes.len()
    };
    let (mut least, mut tries) = (distance(&best), TRIES.min(TRIED_BYTES / source.len()));
    while least > 0
        && tries > 0
        && let Some(guess) =
            best.assumptions.iter().find(|own| !options.choices.contains_key(&own.key)).cloned()
    {
        let mut kept = guess.chosen.clone();
        let theirs = guess.open_ended.then(|| type_of(other)).flatten();
        let values = guess.alternatives.into_iter().chain(theirs);
        for value in values.filter(|value| *value != guess.chosen).take(tries) {
            tries -= 1;
            options.choices.insert(guess.key.clone(), value.clone());
            if let Ok(own) = symbol(source, Some(other), &options)
                && let nearer = distance(&own)
                && nearer < least
            {
                (best, least, kept) = (own, nearer, value);
            }
        }
        options.choices.insert(guess.key, kept);
    }
    Ok(best)
}

/// A function's result or a variable's type, if the symbol records it.
fn type_of(side: &Side) -> Option<String> {
    let operand = Operand::new(&side.symbol)?;
    let Node::Entity { ty: Some(ty), .. } = operand.node(operand.subject()) else { return None };
    let ty = if let Node::Function { result, .. } = operand.node(ty) { result? } else { ty };
    Some(operand.print_up_to(ty, side.text.len()))
}
