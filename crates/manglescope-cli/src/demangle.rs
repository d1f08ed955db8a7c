//! The streaming filter.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use manglescope::limits;
use manglescope::scan::{self, Scanner};

use crate::input::{self, CHUNK_BYTES};
use crate::{Outcome, report};

pub fn demangle(arguments: &[OsString], mut scanner: Scanner, out: &mut impl Write) -> Outcome {
    if arguments.is_empty() {
        return stream(&mut scanner, out);
    }
    let mut good = true;
    for argument in arguments {
        replace(argument.as_encoded_bytes(), &mut scanner, out)?;
        writeln!(out)?;
        out.flush()?;
        // A stream has many words that only look like symbols, but an argument was meant as one.
        if let Some(symbol) =
            argument.to_str().and_then(|text| Some(&text[scan::lone_symbol(text)?]))
            && let Err(error) = manglescope::demangle(symbol)
        {
            report::error(symbol, &error);
            scanner.take_refusal();
            good = false;
        }
        good &= none_refused(&mut scanner);
    }
    Ok(good)
}

/// Reports a symbol that was past a limit.
fn none_refused(scanner: &mut Scanner) -> bool {
    let Some(error) = scanner.take_refusal() else { return true };
    report::line("error", &format!("{}, so it is left as it is", error.message));
    false
}

fn stream(scanner: &mut Scanner, out: &mut impl Write) -> Outcome {
    let mut good = true;
    let (mut input, mut chunk, mut pending) = (input::stdin(), vec![0; CHUNK_BYTES], Vec::new());
    loop {
        let fresh = match input.read(&mut chunk) {
            Ok(0) => {
                return replace(&pending, scanner, out).map(|()| none_refused(scanner) && good);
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
        replace(&pending[..ready], scanner, out)?;
        pending.drain(..ready);
        out.flush()?;
        good &= none_refused(scanner);
    }
}

fn replace(text: &[u8], scanner: &mut Scanner, out: &mut impl Write) -> io::Result<()> {
    let mut done = 0;
    while let Some((symbol, demangled)) = scanner.next(text, done) {
        out.write_all(&text[done..symbol.start])?;
        out.write_all(demangled.as_bytes())?;
        done = symbol.end;
    }
    out.write_all(&text[done..])
}
