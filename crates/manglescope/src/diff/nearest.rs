//! Finds what a library defines in place of a missing symbol.

use rustc_hash::FxHashSet;

use super::input::{self, listed_name};
use super::operand::Operand;
use super::whole::{self, c_names, own_name, table_owner};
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
    /// Its line of the listing. Give this to [`diff`](super::diff), for it says whether it is local.
    pub line: String,
}

/// Whether a text has several symbols, and is not a linker's message about one.
pub fn is_listing(text: &str) -> bool {
    let has_symbol = |line: &&str| {
        listed_name(line).is_some() || scan::symbols(line.as_bytes()).next().is_some()
    };
    text.lines().filter(has_symbol).nth(1).is_some()
        && text.lines().all(|line| input::missing_part(line).is_none())
}

/// The symbols that a listing from `nm` or `dumpbin` defines, nearest to `missing` first.
pub fn nearest(missing: &str, listing: &str, options: &Options) -> Result<Vec<Candidate>, Refusal> {
    let options = input::options_for(listing, options);
    let wanted = input::one(missing, None, &options).map_err(|error| Refusal { side: 0, error })?;
    let mut scanner = Scanner::new(Style::Llvm, Settings::default());
    let mut lines = listing
        .lines()
        .filter_map(|line| {
            let text = match scanner.next(line.as_bytes(), 0) {
                Some((_, text)) => text,
                None => listed_name(line)?,
            };
            // A file that uses a vtable and lacks it shows that the key function is elsewhere.
            let is_clue = text == wanted.text && wanted.symbol.starts_with("_ZTV");
            (is_clue || is_defined(line)).then(|| (text.to_owned(), line))
        })
        .peekable();
    if lines.peek().is_none() {
        return Err(Refusal {
            side: 1,
            error: crate::Error::new("the listing defines no symbol", 0..0),
        });
    }
    let read = |line: &&str| input::one(line, Some(&wanted), &options).ok();
    let mut seen = FxHashSet::default();
    Ok(ranked(&wanted, lines, read)
        .into_iter()
        .filter(|(side, _)| seen.insert(side.symbol.clone()))
        .take(RETURNED)
        .map(|(Side { symbol, text, .. }, line)| Candidate { symbol, text, line: line.into() })
        .collect())
}

fn is_defined(line: &str) -> bool {
    !line.split_whitespace().take(4).any(|word| matches!(word, "U" | "w" | "UNDEF" | "*UND*"))
        && !line.contains(" UND ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(super) fn closest(wanted: &Side, candidates: impl Iterator<Item = Side>) -> Option<Side> {
    let texts = candidates.map(|side| (side.text.clone(), side));
    ranked(wanted, texts, |side| Some(side.clone())).into_iter().next().map(|(side, _)| side)
}

/// Ranks items by their texts, and then the best by the symbols that `read` gives. Those that share
/// neither a word nor most of a name with `wanted` are left out.
fn ranked<T: PartialEq>(
    wanted: &Side,
    candidates: impl Iterator<Item = (String, T)>,
    read: impl Fn(&T) -> Option<Side>,
) -> Vec<(Side, T)> {
    let operand = Operand::new(&wanted.symbol);
    let name = operand.as_ref().map_or(c_names(&wanted.symbol)[1].into(), own_name);
    let is_table = operand.as_ref().and_then(table_owner).is_some();
    let wanted_words: FxHashSet<&str> = words(&wanted.text).collect();
    // Lower is nearer: first by the entity's own name, then by the share of other words.
    let mut best: Vec<(usize, T)> = Vec::new();
    for (text, item) in candidates {
        let own: FxHashSet<&str> = words(&text).collect();
        let shared = own.intersection(&wanted_words).count();
        let name_distance = own
            .iter()
            .map(|word| spelling_distance(&name, word.trim_start_matches('_')))
            .min()
            .unwrap_or(2);
        // Another class's table is no stand-in, whatever words it shares.
        if shared == 0 && name_distance > 1 || is_table && name_distance > 0 && text != wanted.text
        {
            continue;
        }
        let rank = if text == wanted.text {
            0
        } else {
            1001 + 1000 * name_distance - 2000 * shared / (own.len() + wanted_words.len())
        };
        let at = best.partition_point(|(known, _)| *known <= rank);
        if at < ALIGNED && best.iter().all(|(_, known)| *known != item) {
            best.insert(at, (rank, item));
            best.truncate(ALIGNED);
        }
    }
    let mut best: Vec<_> =
        best.into_iter().filter_map(|(rank, item)| Some((rank, read(&item)?, item))).collect();
    best.sort_by_cached_key(|(rank, candidate, _)| {
        let (differences, causes) = whole::compare(&[wanted.clone(), candidate.clone()]);
        let cost: usize = causes.iter().map(|cause| causes::weight(cause.id)).sum();
        let renamed = causes.iter().any(|cause| cause.id == causes::NAME.id);
        (cost + if renamed { rank / 1000 * 4 } else { 0 }, differences.len(), *rank)
    });
    best.into_iter().map(|(_, side, item)| (side, item)).collect()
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
