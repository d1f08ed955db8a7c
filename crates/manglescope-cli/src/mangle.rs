//! The subcommands that write symbols.

use std::io::{self, Write};

use manglescope::{Demangler, Mangled, Session, Style};
use manglescope_json::Unit;
use manglescope_json::mangle::{Answer, declaration, shown, whole};

use crate::arguments::{MangleArguments, TargetArguments};
use crate::{Outcome, input, report};

pub fn mangle(arguments: &MangleArguments, out: &mut impl Write) -> Outcome {
    let (source, options) = (arguments.files.source(&arguments.text)?, &arguments.target.options());
    let mangled = whole(&mut Session::new(), &source, arguments.files.headers().as_ref(), options);
    if arguments.json {
        report::json(&Answer::new(&source, &mangled, Unit::Bytes), out)?;
        return Ok(mangled.errors.is_empty());
    }
    if arguments.table {
        write_table(&mangled, out)?;
    } else {
        mangled.symbols().try_for_each(|symbol| writeln!(out, "{symbol}"))?;
    }
    out.flush()?;
    Ok(report::remarks(&source, &mangled))
}

/// Each symbol with its linkage, its place and its declaration, between tabs.
fn write_table(mangled: &Mangled, out: &mut impl Write) -> io::Result<()> {
    let mut demangler = Demangler::new(Style::Readable);
    for entity in &mangled.entities {
        let place = mangled.sources.place(entity.span.start);
        for symbol in &entity.symbols {
            let declaration = declaration(&mut demangler, entity, &symbol.text);
            writeln!(out, "{}\t{}\t{place}\t{declaration}", symbol.text, entity.linkage)?;
        }
    }
    Ok(())
}

pub fn mangle_lines(arguments: &MangleArguments, out: &mut impl Write) -> Outcome {
    let (mut session, headers, options) =
        (Session::new(), arguments.files.headers(), arguments.target.options());
    input::each_line(&arguments.text, out, |source, out| {
        let mangled = shown(&mut session, source, headers.as_ref(), &options);
        let good = report::remarks(source, &mangled);
        let symbols: Vec<_> = mangled.symbols().filter(|_| good).collect();
        writeln!(out, "{}", symbols.join(" "))?;
        Ok(good)
    })
}

pub fn remangle(arguments: &[String], target: &TargetArguments, out: &mut impl Write) -> Outcome {
    let (mut session, mut options) = (Session::new(), target.is_given().then(|| target.options()));
    input::each_line(arguments, out, |line, out| {
        let symbol = manglescope_json::symbol(line);
        let written = match &mut options {
            _ if symbol.is_empty() => Some(String::new()),
            Some(options) => {
                options.compiler =
                    target.compiler.unwrap_or_else(|| session.likely_compiler(symbol));
                let converted = session.convert(symbol, options);
                report::remarks(symbol, &converted)
                    .then(|| converted.symbols().next().unwrap_or_default().to_owned())
            }
            None => {
                manglescope::remangle(symbol).inspect_err(|error| report::error(symbol, error)).ok()
            }
        };
        writeln!(out, "{}", written.as_deref().unwrap_or_default())?;
        Ok(written.is_some())
    })
}
