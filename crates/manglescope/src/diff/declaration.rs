//! From a declaration to the symbol that is compared.

use manglescope_frontend::SourceCache;
use manglescope_symbols::model::Node;

use super::operand::Operand;
use super::{Side, causes, whole};
use crate::demangled::{Outline, Spelling};
use crate::mangle::mangle_with;
use crate::sorting::sort_by_key;
use crate::{Error, Options};

/// Bounds the search for better guesses: each try mangles the source again.
const TRIES: usize = 64;
const TRIED_BYTES: usize = 64 << 10;
/// How many of a source's symbols are aligned with the other side, after a ranking by their texts.
const ALIGNED: usize = 8;

/// Of a source's symbols, this takes the one nearest to `other`, or else the last entity's.
fn symbol(
    source: &str,
    other: Option<&Side>,
    options: &Options,
    library: &mut SourceCache,
) -> Result<Side, Error> {
    let mangled = mangle_with(source, options, library);
    if let Some(error) = mangled.errors.first() {
        return Err(error.clone());
    }
    let last = mangled.entities.last().and_then(|entity| entity.symbols.first());
    let nearest = other.and_then(|other| {
        closest(other, mangled.symbols().filter_map(|symbol| Side::of_symbol(symbol).ok()))
    });
    let Some(chosen) = nearest.or_else(|| Side::of_symbol(&last?.text).ok()) else {
        return Err(Error::new("this declares nothing that has a symbol", 0..source.len()));
    };
    Ok(Side {
        note: Some(format!("mangled for {}", options.target.triple())),
        is_declaration: true,
        assumptions: mangled.assumptions,
        ..chosen
    })
}

/// Of the symbols that have the name of `wanted`, the one that differs least from it.
fn closest(wanted: &Side, symbols: impl Iterator<Item = Side>) -> Option<Side> {
    let (outline, spelling) = (Outline::of(&wanted.text), Spelling::of(&wanted.text));
    let is_namesake = |own: &Side| Outline::of(&own.text).own.name == outline.own.name;
    let mut ranked: Vec<_> = symbols
        .filter(|own| own.symbol == wanted.symbol || is_namesake(own))
        .map(|own| (Spelling::of(&own.text).distance(&spelling), own))
        .collect();
    sort_by_key(&mut ranked, |(distance, own)| (*distance, own.symbol != wanted.symbol));
    ranked.into_iter().take(ALIGNED).map(|(_, own)| own).min_by_key(|own| {
        let (differences, found) = whole::align(&[wanted.clone(), own.clone()]);
        (found.iter().map(|cause| causes::weight(cause.id)).sum::<usize>(), differences.len())
    })
}

/// A difference that only a guess supports is no cause, so each guess is made to fit `other`.
pub(super) fn fitted(
    source: &str,
    other: Option<&Side>,
    mut options: Options,
    library: &mut SourceCache,
) -> Result<Side, Error> {
    let mut best = symbol(source, other, &options, library)?;
    let Some(other) = other else { return Ok(best) };
    let distance = |own: &Side| {
        let (differences, causes) = whole::align(&[own.clone(), other.clone()]);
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
            if let Ok(own) = symbol(source, Some(other), &options, library)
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
