//! The `manglescope` command, as a function, so that the Python package can have it too.

mod arguments;
mod demangle;
mod diff;
mod explain;
mod files;
mod filter;
mod input;
mod layout;
mod mangle;
mod manual;
mod report;
mod symbols;
mod why;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use arguments::{Arguments, Command};
use clap::Parser;
use demangle::Broken;
use filter::Cxxfilt;
use manglescope_json::STACK_BYTES;

/// Whether all of the input was good.
type Outcome = io::Result<bool>;

enum Status {
    Good,
    /// The input was good, and `diff` found two symbols in it that differ.
    Different,
    BadInput,
}

/// Runs a command line, which begins with the program's name, and gives its exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let command = match parse(words) {
        Ok(command) => command,
        Err(error) => {
            // There is nowhere left to report a failure to report.
            let _ = error.print().and_then(|()| io::stdout().flush());
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    // As with `git diff` and `diff`, status 1 then says only that the sides differ.
    let has_exit_code = matches!(&command, Command::Diff(own) if own.exit_code);
    let failure = if has_exit_code { 2 } else { 1 };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    match worker
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    {
        Ok(Status::Different) if has_exit_code => 1,
        Ok(Status::Good | Status::Different) => 0,
        Ok(Status::BadInput) => failure,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            report::line("error", &error.to_string());
            failure
        }
    }
}

fn parse(words: Vec<OsString>) -> Result<Command, clap::Error> {
    // A cross toolchain puts a triple before the name, and Windows `.exe` after it.
    let name = words.first().and_then(|program| Path::new(program).file_name()?.to_str());
    if name.is_some_and(|name| name.trim_end_matches(".exe").ends_with("c++filt")) {
        Ok(Command::Cxxfilt(Cxxfilt::try_parse_from(words)?.arguments))
    } else {
        Ok(Arguments::try_parse_from(words)?.command)
    }
}

fn run(command: Command) -> io::Result<Status> {
    let out = &mut BufWriter::with_capacity(input::CHUNK_BYTES, io::stdout().lock());
    let mut are_different = false;
    let good = match command {
        Command::Mangle(arguments) if arguments.lines => mangle::mangle_lines(&arguments, out),
        Command::Mangle(arguments) => mangle::mangle(&arguments, out),
        Command::Layout(arguments) => layout::layout(&arguments, out),
        Command::Demangle(arguments) => demangle::demangle(&arguments, Broken::IsAnError, out),
        Command::Cxxfilt(arguments) => demangle::demangle(&arguments, Broken::Passes, out),
        Command::Remangle { symbols, target } => mangle::remangle(&symbols, &target, out),
        Command::Explain { symbols, json } => explain::explain(&symbols, json, out),
        Command::Diff(arguments) => diff::diff(arguments, out).map(|is_match| {
            are_different = is_match == Some(false);
            is_match.is_some()
        }),
        Command::Why { log, files, json } => why::why(&log, &files, json, out),
        Command::Symbols(arguments) => symbols::symbols(arguments, out),
        Command::Completions { shell } => manual::completions(shell, out),
        Command::Man { folder } => manual::man(folder.as_deref(), out),
    }?;
    report::unless_closed(out.flush())?;
    Ok(match (good, are_different) {
        (false, _) => Status::BadInput,
        (true, true) => Status::Different,
        (true, false) => Status::Good,
    })
}
