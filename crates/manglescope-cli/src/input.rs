//! Reads the arguments, standard input and files, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use manglescope::binary::Binary;
use manglescope::{limits, scan};
use memmap2::Mmap;

use crate::{Outcome, report};

pub const CHUNK_BYTES: usize = 64 << 10;

/// One byte more than the engine takes, so that it refuses what is cut here.
const KEPT_BYTES: u64 = limits::SOURCE_BYTES as u64 + 1;

/// Bounds the memory that a log or a listing takes.
const FILE_BYTES: u64 = 512 << 20;

/// Standard input. Windows PowerShell writes UTF-16 with a byte-order mark, which becomes UTF-8.
/// Any other bytes pass as they are.
pub fn stdin() -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin().lock())
}

fn with_path(path: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("cannot read `{}`: {error}", path.display()))
}

/// A C name such as `main` may be a file's name too, but has no dot and no slash.
pub fn looks_like_path(argument: &str) -> bool {
    argument.contains(['.', '/', '\\'])
}

/// Whether an argument that could be text names a file.
pub fn is_file(argument: &str) -> bool {
    looks_like_path(argument) && Path::new(argument).is_file()
}

/// The whole of a file, or of standard input for `-`.
pub fn all(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| with_path(path, error))?),
    };
    let mut bytes = Vec::new();
    source.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| with_path(path, error))?;
    if bytes.len() as u64 > FILE_BYTES {
        let error = io::Error::other(format!("it is longer than {} MiB", FILE_BYTES >> 20));
        return Err(with_path(path, error));
    }
    Ok(bytes)
}

/// A binary or a listing. A file is mapped, since its symbols are a small part of it.
#[allow(unsafe_code)]
pub fn binary(path: &Path) -> io::Result<Binary> {
    let name = path.to_string_lossy();
    if !path.is_file() {
        return read_binary(&name, &all(path)?);
    }
    // SAFETY: as for every linker, the file must not be changed while it is read.
    let mapped = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
    read_binary(&name, &mapped.map_err(|error| with_path(path, error))?)
}

pub fn read_binary(name: &str, bytes: &[u8]) -> io::Result<Binary> {
    let file = manglescope_json::File { name, bytes };
    manglescope_json::read_binary(file).map_err(|failure| io::Error::other(failure.message))
}

/// The files that can be read, and whether all can. The others are reported.
pub fn binaries(paths: &[PathBuf]) -> (Vec<Binary>, bool) {
    let report = |error: &io::Error| report::line("error", &error.to_string());
    let files: Vec<_> =
        paths.iter().filter_map(|path| binary(path).inspect_err(report).ok()).collect();
    let are_all_read = files.len() == paths.len();
    (files, are_all_read)
}

pub fn whole(arguments: &[String]) -> io::Result<String> {
    if !arguments.is_empty() {
        return Ok(scan::with_line_feeds(&arguments.join(" ")).into_owned());
    }
    let mut bytes = Vec::new();
    let mut input = stdin();
    input.by_ref().take(KEPT_BYTES).read_to_end(&mut bytes)?;
    let more = limits::of_source(&bytes) - limits::SOURCE_BYTES;
    input.take(more as u64).read_to_end(&mut bytes)?;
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
    let (mut input, mut line) = (BufReader::with_capacity(CHUNK_BYTES, stdin()), Vec::new());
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
