//! The subcommand that compares two symbols.

use std::io::{self, Write};
use std::path::Path;

use manglescope::protocol::diff::{Compare, Comparison, NAME_KEY, Refusal};
use manglescope::{Scheme, Session};

use crate::arguments::DiffArguments;
use crate::input::{self, is_file};
use crate::report;

/// Marks under a longer symbol would not line up once the terminal wraps it.
const MARKED_BYTES: usize = 200;

/// Whether the symbols match, or `None` if the input was bad.
pub fn diff(arguments: DiffArguments, out: &mut impl Write) -> io::Result<Option<bool>> {
    let DiffArguments { a, b, json, target, .. } = arguments;
    let mut request = Compare { options: target.options(), ..Compare::default() };
    match (a, b) {
        // Only B can be searched.
        (Some(a), Some(b)) if is_file(&a) && !is_file(&b) => {
            (request.sides[0], request.files) = (b, vec![input::binary(Path::new(&a))?]);
        }
        (Some(a), Some(b)) if is_file(&a) => {
            return Err(io::Error::other(format!(
                "both sides are files: use `why {a} {b}`, if the first is a log"
            )));
        }
        (Some(a), Some(b)) if is_file(&b) => {
            (request.sides[0], request.files) = (a, vec![input::binary(Path::new(&b))?]);
        }
        (Some(a), Some(b)) => request.sides = [a, b],
        (Some(a), None) => {
            let piped = input::all(Path::new("-"))?;
            if manglescope::binary::is_binary(&piped) {
                request.files.push(input::read_binary("standard input", &piped)?);
            } else {
                request.sides[1] = manglescope_json::text(&piped);
            }
            request.sides[0] = a;
        }
        (None, _) => {
            let piped = manglescope_json::text(&input::all(Path::new("-"))?);
            request.sides =
                <[_; 2]>::from(piped.split_once('\n').unwrap_or((&piped, ""))).map(Into::into);
        }
    }
    let sides = request.sides.clone();
    let comparison = match Session::new().ask(request) {
        Ok(comparison) => comparison,
        Err(Refusal { side, .. }) if is_missing_file(&sides[side]) => {
            return Err(io::Error::other(format!("`{}` is not a symbol or a file", sides[side])));
        }
        Err(Refusal { side, error }) => {
            report::error(&sides[side], &manglescope::Error::new(error.message, error.span));
            return Ok(None);
        }
    };
    let mut text = Vec::new();
    if json {
        report::json(&comparison, &mut text)?;
    } else {
        write_sides(&comparison, &mut text)?;
        write_findings(&comparison, &mut text)?;
    }
    report::unless_closed(out.write_all(&text))?;
    Ok(Some(comparison.is_match))
}

/// Whether a side that could not be read is more like a mistyped path than a broken symbol.
fn is_missing_file(side: &str) -> bool {
    input::looks_like_path(side) && !side.contains([' ', '\n', '(']) && Scheme::of(side).is_none()
}

fn write_sides(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    for (letter, side) in ["A", "B"].into_iter().zip(&comparison.sides) {
        writeln!(out, "{letter}: {}", side.symbol)?;
        let marks = &side.symbol_marks;
        if !marks.is_empty() && side.symbol.len() <= MARKED_BYTES {
            let mark =
                |(at, _)| if marks.iter().any(|range| range.contains(&at)) { '^' } else { ' ' };
            let line: String = side.symbol.char_indices().map(mark).collect();
            writeln!(out, "   {}", line.trim_end())?;
        }
        if side.text != side.symbol {
            writeln!(out, "   {}", side.text)?;
        }
        side.note.iter().for_each(|note| report::line("note", &format!("{letter} was {note}")));
        for own in &side.assumptions {
            if own.key == NAME_KEY {
                let advice = "--assume error=N takes another, and `why` takes them all";
                report::line("assumed", &format!("{} ({advice})", own.message));
            } else {
                report::guess(
                    &own.message,
                    &own.key,
                    &own.chosen,
                    &own.alternatives,
                    own.open_ended,
                );
            }
        }
    }
    Ok(())
}

fn write_findings(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    if comparison.is_match {
        writeln!(out, "\nThe symbols are the same.")?;
    } else if comparison.sides.len() == 1 {
        writeln!(out, "\nNothing in B could be meant for A.")?;
    } else if !comparison.differences.is_empty() {
        writeln!(out)?;
    }
    for difference in &comparison.differences {
        let [a, b] = &difference.labels;
        writeln!(out, "In {}: A has {a}, B has {b}", difference.place)?;
    }
    for cause in &comparison.causes {
        writeln!(
            out,
            "\nCause: {}\n  {}\nRemedy:\n  {}",
            cause.title, cause.explanation, cause.remedy
        )?;
    }
    for (rank, candidate) in comparison.candidates.iter().enumerate().skip(1) {
        if rank == 1 {
            writeln!(out, "\nOther candidates in the listing:")?;
        }
        writeln!(out, "  {}  {}", candidate.symbol, candidate.text)?;
    }
    Ok(())
}
