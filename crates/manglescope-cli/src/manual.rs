//! Shell completions and man pages, from the definitions of the flags.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use manglescope::{Bf16, Compiler, Language, Stdlib, Target};

use crate::Outcome;
use crate::arguments::Arguments;

pub fn completions(shell: Shell, out: &mut impl Write) -> Outcome {
    let mut command = Arguments::command().mut_subcommands(|own| own.mut_args(with_values));
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "manglescope", &mut script);
    out.write_all(&script).map(|()| true)
}

/// Clap does not know the values of these flags, since the library reads them, in more spellings.
fn with_values(flag: Arg) -> Arg {
    fn offer(flag: Arg, values: impl Iterator<Item = impl Display>) -> Arg {
        flag.value_parser(PossibleValuesParser::new(values.map(|value| &*value.to_string().leak())))
    }
    match flag.get_long() {
        Some("target") => offer(flag, Target::all().map(Target::triple)),
        Some("compiler") => offer(flag, Compiler::all()),
        Some("stdlib") => offer(flag, Stdlib::all()),
        Some("bf16") => offer(flag, Bf16::all()),
        Some("lang") => offer(flag, Language::all()),
        _ => flag,
    }
}

pub fn man(folder: Option<&Path>, out: &mut impl Write) -> Outcome {
    let command = Arguments::command().disable_help_subcommand(true);
    match folder {
        Some(folder) => fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| {
                io::Error::other(format!("cannot write to `{}`: {error}", folder.display()))
            })?,
        None => write_one_page(command, out)?,
    }
    Ok(true)
}

/// Each subcommand is a section, since there are no other pages to refer to.
fn write_one_page(mut command: Command, out: &mut impl Write) -> io::Result<()> {
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut sections) = (Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(out, ".SH {}", subcommand.get_name().to_uppercase())?;
        write!(out, "{}", String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS "))?;
    }
    Ok(())
}
