//! The subcommands that write symbols.

use std::io::Write;

use manglescope::scan::{self, Input};
use manglescope::{Mangled, Options, Scheme, diff};

use crate::{Outcome, input, report};

/// Proposed instances of templates are a help only where the source has no symbol of its own.
fn symbols(mangled: &Mangled) -> Vec<&str> {
    let only_proposed =
        mangled.entities.iter().all(|entity| entity.proposed || entity.symbols.is_empty());
    let entities = mangled.entities.iter().filter(|entity| only_proposed || !entity.proposed);
    entities.flat_map(|entity| &entity.symbols).map(|symbol| symbol.text.as_str()).collect()
}

pub fn mangle(arguments: &[String], options: &Options, out: &mut impl Write) -> Outcome {
    let source = input::whole(arguments)?;
    let is_mangled = match scan::classify(&source) {
        Input::Symbol(symbol) => Scheme::of(&source[symbol]).is_some(),
        kind => kind == Input::Log && diff::is_listing(&source),
    };
    if is_mangled {
        let advice = match source.trim().split_once('\n') {
            Some(_) if !diff::is_listing(&source) => "a symbol broken across lines: join them for",
            _ => "symbols: use",
        };
        report::line("error", &format!("this is not source but {advice} `demangle`"));
        return Ok(false);
    }
    let mangled = manglescope::mangle(&source, options);
    for symbol in symbols(&mangled) {
        writeln!(out, "{symbol}")?;
    }
    out.flush()?;
    Ok(report::remarks(&source, &mangled))
}

pub fn mangle_lines(arguments: &[String], options: &Options, out: &mut impl Write) -> Outcome {
    input::each_line(arguments, out, |source, out| {
        let mangled = manglescope::mangle(source, options);
        let good = report::remarks(source, &mangled);
        writeln!(out, "{}", if good { symbols(&mangled).join(" ") } else { String::new() })?;
        Ok(good)
    })
}

pub fn remangle(arguments: &[String], target: Option<Options>, out: &mut impl Write) -> Outcome {
    input::each_line(arguments, out, |line, out| {
        let symbol = input::symbol(line);
        let written = match &target {
            _ if symbol.is_empty() => Some(String::new()),
            Some(options) => {
                let converted = manglescope::convert(symbol, options);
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
