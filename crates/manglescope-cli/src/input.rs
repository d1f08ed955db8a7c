//! Reads the arguments, or else standard input, in bounded memory.

use std::io::{self, BufRead, BufReader, Read, Write};

use manglescope::{limits, scan};

use crate::Outcome;

pub const CHUNK_BYTES: usize = 64 << 10;

/// One byte more than the engine takes, so that it refuses what is cut here.
const KEPT_BYTES: u64 = limits::SOURCE_BYTES as u64 + 1;

/// Windows PowerShell saves UTF-16, in which nothing would be recognized.
pub fn check_encoding() -> io::Result<()> {
    match io::stdin().lock().fill_buf()? {
        [0xff, 0xfe, _, 0, ..] | [0xfe, 0xff, 0, ..] => {
            Err(io::Error::other("the input is UTF-16: save it as UTF-8"))
        }
        _ => Ok(()),
    }
}

pub fn whole(arguments: &[String]) -> io::Result<String> {
    if !arguments.is_empty() {
        return Ok(scan::with_line_feeds(&arguments.join(" ")).into_owned());
    }
    check_encoding()?;
    let mut bytes = Vec::new();
    io::stdin().take(KEPT_BYTES).read_to_end(&mut bytes)?;
    Ok(scan::with_line_feeds(&String::from_utf8_lossy(&bytes)).into_owned())
}

/// Calls `handle` with each line, even after a bad one.
pub fn each_line<W: Write>(
    arguments: &[String],
    out: &mut W,
    mut handle: impl FnMut(&str, &mut W) -> Outcome,
) -> Outcome {
    let mut good = true;
    for argument in arguments {
        for line in argument.lines().chain(argument.is_empty().then_some("")) {
            good &= handle(line, out)?;
        }
    }
    if arguments.is_empty() {
        check_encoding()?;
    }
    let (mut input, mut line) = (BufReader::with_capacity(CHUNK_BYTES, io::stdin()), Vec::new());
    while arguments.is_empty() && input.by_ref().take(KEPT_BYTES).read_until(b'\n', &mut line)? > 0
    {
        if line.len() as u64 == KEPT_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        for part in String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).split('\r') {
            good &= handle(part, out)?;
        }
        line.clear();
        // Whoever writes the input may be waiting for this answer.
        if input.buffer().is_empty() {
            out.flush()?;
        }
    }
    Ok(good)
}

/// A line without the quotes or the linker's decoration around its symbol.
pub fn symbol(line: &str) -> &str {
    scan::lone_symbol(line).map_or(line.trim(), |symbol| &line[symbol])
}
