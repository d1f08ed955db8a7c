//! The `manglescope` command.

mod arguments;
mod demangle;
mod diff;
mod explain;
mod input;
mod mangle;
mod report;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

/// Far more than input within the limits needs, whatever the platform gives the main thread.
const STACK_BYTES: usize = 256 << 20;

/// Whether all of the input was good.
type Outcome = io::Result<bool>;

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    match worker
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            report::line("error", &error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Outcome {
    let out = &mut BufWriter::with_capacity(input::CHUNK_BYTES, io::stdout().lock());
    let good = match command {
        Command::Mangle { text, lines: false, target } => {
            mangle::mangle(&text, &target.options(), out)
        }
        Command::Mangle { text, lines: true, target } => {
            mangle::mangle_lines(&text, &target.options(), out)
        }
        Command::Demangle { text, filter } => demangle::demangle(&text, filter.scanner(), out),
        Command::Remangle { symbols, target } => {
            mangle::remangle(&symbols, target.is_given().then(|| target.options()), out)
        }
        Command::Explain { symbols, json } => explain::explain(&symbols, json, out),
        Command::Diff { a, b, target } => diff::diff(a, b, &target.options(), out),
    }?;
    out.flush()?;
    Ok(good)
}
