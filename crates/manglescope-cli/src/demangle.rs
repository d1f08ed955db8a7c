//! The streaming filter.

use std::io::{self, Read, Write};

use manglescope::{limits, scan};

use crate::filter::{Filter, FilterArguments};
use crate::input::{self, CHUNK_BYTES};
use crate::{Outcome, report};

/// What becomes of an argument that is a broken symbol.
#[derive(PartialEq)]
pub enum Broken {
    /// A stream has many words that only look like symbols, but an argument was meant as one.
    IsAnError,
    /// Scripts count on c++filt to print it as it is, and to succeed.
    Passes,
}

pub fn demangle(arguments: &FilterArguments, broken: Broken, out: &mut impl Write) -> Outcome {
    let mut filter = Filter::new(arguments);
    let mut good = !arguments.text.is_empty() || stream(&mut filter, out)?;
    for argument in &arguments.text {
        filter.replace(argument.as_encoded_bytes(), out)?;
        if !filter.only_matching {
            writeln!(out)?;
        }
        out.flush()?;
        if broken == Broken::IsAnError
            && let Some(symbol) =
                argument.to_str().and_then(|text| Some(&text[scan::lone_symbol(text)?]))
            && filter.takes(symbol)
            && let Err(error) = manglescope::demangle(symbol)
        {
            report::error(symbol, &error);
            filter.take_refusal();
            good = false;
        }
        good &= none_refused(&mut filter);
    }
    Ok(good || broken == Broken::Passes)
}

/// Reports a symbol that was past a limit.
fn none_refused(filter: &mut Filter) -> bool {
    let Some(error) = filter.take_refusal() else { return true };
    report::line("error", &format!("{}, so it is left as it is", error.message));
    false
}

fn stream(filter: &mut Filter, out: &mut impl Write) -> Outcome {
    let mut good = true;
    let (mut input, mut chunk, mut pending) = (input::stdin(), vec![0; CHUNK_BYTES], Vec::new());
    loop {
        let fresh = match input.read(&mut chunk) {
            Ok(0) => {
                return filter.replace(&pending, out).map(|()| none_refused(filter) && good);
            }
            Ok(length) => &chunk[..length],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        pending.extend_from_slice(fresh);
        // The last line waits for its end, unless it is longer than any symbol.
        let ready = match memchr::memrchr(b'\n', fresh) {
            Some(newline) => pending.len() - fresh.len() + newline + 1,
            None if pending.len() > 2 * limits::SYMBOL_BYTES => pending
                .iter()
                .rposition(|&byte| byte <= b' ' || byte == b'"')
                .map_or(pending.len(), |gap| gap + 1),
            None => continue,
        };
        filter.replace(&pending[..ready], out)?;
        pending.drain(..ready);
        out.flush()?;
        good &= none_refused(filter);
    }
}
