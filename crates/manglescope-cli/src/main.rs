//! The `manglescope` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    manglescope_cli::main(std::env::args_os().collect()).into()
}
