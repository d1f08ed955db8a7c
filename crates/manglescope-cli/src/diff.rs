//! The subcommand that compares two symbols.

use std::io::{self, Read, Write};

use manglescope::Options;
use manglescope::diff::{self, Diff, Refusal};

use crate::{Outcome, report};

/// Bounds the memory that a listing on standard input takes.
const LISTING_BYTES: u64 = 512 << 20;
/// Marks under a longer symbol would not line up once the terminal wraps it.
const MARKED_BYTES: usize = 200;

pub fn diff(
    a: Option<String>,
    b: Option<String>,
    options: &Options,
    out: &mut impl Write,
) -> Outcome {
    let mut piped = Vec::new();
    if b.is_none()
        && io::stdin().take(LISTING_BYTES).read_to_end(&mut piped)? as u64 == LISTING_BYTES
    {
        return Err(io::Error::other(format!(
            "the listing is longer than {} MiB",
            LISTING_BYTES >> 20
        )));
    }
    let piped = String::from_utf8_lossy(&piped);
    let (a, b) = match &a {
        Some(a) => (a.as_str(), b.as_deref().unwrap_or(&piped)),
        None => piped.split_once('\n').unwrap_or((&piped, "")),
    };
    let refuse = |Refusal { side, error, .. }| {
        report::error([a, b][side], &error);
        Ok(false)
    };
    let candidates = match diff::is_listing(b).then(|| diff::nearest(a, b, options)).transpose() {
        Ok(candidates) => candidates,
        Err(refusal) => return refuse(refusal),
    };
    let other = match candidates.as_deref() {
        None => b,
        Some([best, ..]) => &best.line,
        Some([]) => return writeln!(out, "Nothing in the listing resembles A.").map(|()| true),
    };
    match diff::diff(a, other, options) {
        Ok(diff) => write_diff(&diff, out)?,
        Err(refusal) => return refuse(refusal),
    }
    for (rank, candidate) in candidates.iter().flatten().enumerate().skip(1) {
        if rank == 1 {
            writeln!(out, "\nOther candidates in the listing:")?;
        }
        writeln!(out, "  {}  {}", candidate.symbol, candidate.text)?;
    }
    Ok(true)
}

fn write_diff(diff: &Diff, out: &mut impl Write) -> io::Result<()> {
    for (index, (letter, side)) in ["A", "B"].into_iter().zip(&diff.sides).enumerate() {
        writeln!(out, "{letter}: {}", side.symbol)?;
        let marks = diff.symbol_marks(index);
        if !marks.is_empty() && side.symbol.len() <= MARKED_BYTES {
            let mark =
                |(at, _)| if marks.iter().any(|range| range.contains(&at)) { '^' } else { ' ' };
            writeln!(
                out,
                "   {}",
                side.symbol.char_indices().map(mark).collect::<String>().trim_end()
            )?;
        }
        if side.text != side.symbol {
            writeln!(out, "   {}", side.text)?;
        }
        side.note.iter().for_each(|note| report::line("note", &format!("{letter} was {note}")));
        side.assumptions.iter().for_each(report::assumption);
    }
    if diff.is_match() {
        return writeln!(out, "\nThe symbols are the same.");
    }
    if !diff.differences.is_empty() {
        writeln!(out)?;
    }
    for difference in &diff.differences {
        let [a, b] = &difference.parts;
        writeln!(out, "In {}: A has {}, B has {}", difference.place, a.label, b.label)?;
    }
    diff.causes.iter().try_for_each(|cause| {
        writeln!(
            out,
            "\nCause: {}\n  {}\nRemedy:\n  {}",
            cause.title, cause.explanation, cause.remedy
        )
    })
}
