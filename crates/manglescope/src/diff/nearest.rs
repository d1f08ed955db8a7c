//! Finds what a library defines in place of a missing symbol.

use rustc_hash::FxHashSet;

use super::input::{self, listed_name, undecorated};
use super::operand::Operand;
use super::whole::{self, c_names, own_name};
use super::{Refusal, Side, causes};
use crate::scan::{self, Scanner, Settings};
use crate::{Options, Style};

/// How many candidates are worth aligning in full, after a first ranking by their words.
const ALIGNED: usize = 40;
const RETURNED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    pub symbol: String,
    pub text: String,
}

/// Whether a text has several symbols, and is not a linker's message about one.
pub fn is_listing(text: &str) -> bool {
    let has_symbol = |line: &&str| {
        listed_name(line).is_some() || scan::symbols(line.as_bytes()).next().is_some()
    };
    text.lines().filter(has_symbol).nth(1).is_some() && input::missing_part(text).is_none()
}

/// The symbols that a listing from `nm` or `dumpbin` defines, nearest to `missing` first.
pub fn nearest(missing: &str, listing: &str, options: &Options) -> Result<Vec<Candidate>, Refusal> {
    let mut scanner = Scanner::new(Style::Llvm, Settings::default());
    let mut defined = listing
        .lines()
        .filter(|line| is_defined(line))
        .filter_map(|line| {
            let (symbol, text) = match scanner.next(line.as_bytes(), 0) {
                Some((range, text)) => (undecorated(&line[range]), text),
                None => listed_name(line).map(|name| (name, name))?,
            };
            Some(Side { symbol: symbol.into(), text: text.into(), ..Side::default() })
        })
        .peekable();
    let wanted = input::read(missing)
        .and_then(|reading| reading.resolve(missing, None, &input::options_for(listing, options)));
    let wanted = wanted.map_err(|error| Refusal { side: 0, error })?;
    if defined.peek().is_none() {
        return Err(Refusal {
            side: 1,
            error: crate::Error::new("the listing defines no symbol", 0..0),
        });
    }
    Ok(closest(&wanted, defined)
        .into_iter()
        .take(RETURNED)
        .map(|Side { symbol, text, .. }| Candidate { symbol, text })
        .collect())
}

fn is_defined(line: &str) -> bool {
    !line.split_whitespace().take(4).any(|word| matches!(word, "U" | "w" | "UNDEF" | "*UND*"))
        && !line.contains(" UND ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Ranks symbols. Those that share neither a word nor most of a name with `wanted` are left out.
pub(super) fn closest(wanted: &Side, candidates: impl Iterator<Item = Side>) -> Vec<Side> {
    let name = Operand::new(&wanted.symbol)
        .map_or(c_names(&wanted.symbol)[1].into(), |operand| own_name(&operand));
    let wanted_words: FxHashSet<&str> = words(&wanted.text).collect();
    // Lower is nearer: first by the entity's own name, then by the share of other words.
    let mut ranked: Vec<(usize, Side)> = Vec::new();
    for candidate in candidates {
        let own: FxHashSet<&str> = words(&candidate.text).collect();
        let shared = own.intersection(&wanted_words).count();
        let name_distance = own
            .iter()
            .map(|word| spelling_distance(&name, word.trim_start_matches('_')))
            .min()
            .unwrap_or(2);
        if shared == 0 && name_distance > 1 {
            continue;
        }
        let rank = if candidate.symbol == wanted.symbol {
            0
        } else {
            1001 + 1000 * name_distance - 2000 * shared / (own.len() + wanted_words.len())
        };
        let at = ranked.partition_point(|(known, _)| *known <= rank);
        if at < ALIGNED && ranked.iter().all(|(_, known)| known.symbol != candidate.symbol) {
            ranked.insert(at, (rank, candidate));
            ranked.truncate(ALIGNED);
        }
    }
    ranked.sort_by_cached_key(|(rank, candidate)| {
        let (differences, causes) = whole::compare(&[wanted.clone(), candidate.clone()]);
        let cost: usize = causes.iter().map(|cause| causes::weight(cause.id)).sum();
        let renamed = causes.iter().any(|cause| cause.id == causes::NAME.id);
        (cost + if renamed { rank / 1000 * 4 } else { 0 }, differences.len(), *rank)
    });
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// 0 for the same word, 1 for what may be a slip of case or of two letters, else 2.
fn spelling_distance(a: &str, b: &str) -> usize {
    let a = a.trim_start_matches('_');
    if a == b {
        return 0;
    }
    let alike = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let common = a.bytes().zip(b.bytes()).take_while(alike).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(alike).count();
    if common >= 3 && common + 2 >= a.len().max(b.len()) { 1 } else { 2 }
}
