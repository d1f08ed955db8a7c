//! Shell completions and man pages, from the definitions of the flags.

use std::fs;
use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Outcome;
use crate::arguments::Arguments;

pub fn completions(shell: Shell, out: &mut impl Write) -> Outcome {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "manglescope", &mut script);
    out.write_all(&script).map(|()| true)
}

pub fn man(folder: Option<&Path>, out: &mut impl Write) -> Outcome {
    let command = Arguments::command().disable_help_subcommand(true);
    match folder {
        Some(folder) => {
            fs::create_dir_all(folder)?;
            clap_mangen::generate_to(command, folder)?;
        }
        None => clap_mangen::Man::new(command).render(out)?,
    }
    Ok(true)
}
