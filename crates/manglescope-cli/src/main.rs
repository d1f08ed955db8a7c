//! The `manglescope` command.

mod arguments;
mod demangle;
mod diff;
mod explain;
mod files;
mod input;
mod layout;
mod listing;
mod mangle;
mod report;
mod symbols;
mod why;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

/// Far more than input within the limits needs, whatever the platform gives the main thread.
const STACK_BYTES: usize = 256 << 20;

/// Whether all of the input was good.
type Outcome = io::Result<bool>;

enum Status {
    Good,
    /// The input was good, and `diff` found two symbols in it that differ.
    Different,
    BadInput,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    // As with `git diff` and `diff`, status 1 then says only that the sides differ.
    let has_exit_code = matches!(&command, Command::Diff(own) if own.exit_code);
    let failure = ExitCode::from(if has_exit_code { 2 } else { 1 });
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    match worker
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    {
        Ok(Status::Different) if has_exit_code => ExitCode::FAILURE,
        Ok(Status::Good | Status::Different) => ExitCode::SUCCESS,
        Ok(Status::BadInput) => failure,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            report::line("error", &error.to_string());
            failure
        }
    }
}

fn run(command: Command) -> io::Result<Status> {
    let out = &mut BufWriter::with_capacity(input::CHUNK_BYTES, io::stdout().lock());
    let mut are_different = false;
    let good = match command {
        Command::Mangle(arguments) if arguments.lines => mangle::mangle_lines(&arguments, out),
        Command::Mangle(arguments) => mangle::mangle(&arguments, out),
        Command::Layout(arguments) => layout::layout(&arguments, out),
        Command::Demangle { text, filter } => demangle::demangle(&text, filter.scanner(), out),
        Command::Remangle { symbols, target } => mangle::remangle(&symbols, &target, out),
        Command::Explain { symbols, json } => explain::explain(&symbols, json, out),
        Command::Diff(arguments) => diff::diff(arguments, out).map(|is_match| {
            are_different = is_match == Some(false);
            is_match.is_some()
        }),
        Command::Why { log, files, json } => why::why(&log, &files, json, out),
        Command::Symbols(arguments) => symbols::symbols(arguments, out),
    }?;
    out.flush()?;
    Ok(match (good, are_different) {
        (false, _) => Status::BadInput,
        (true, true) => Status::Different,
        (true, false) => Status::Good,
    })
}
