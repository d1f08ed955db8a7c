//! The subcommands that write symbols.

use std::io::Write;

use manglescope::headers::{self, Headers};
use manglescope::scan::{self, Input};
use manglescope::{Language, Mangled, Note, Options, Scheme, Session, Topic, binary};

use crate::arguments::{MangleArguments, TargetArguments};
use crate::{Outcome, input, listing, report};

/// The template whose arguments an assumption's key stands for.
fn template_of(key: &str) -> Option<&str> {
    Topic::of(key).and_then(|(topic, name)| (topic == Topic::Arguments).then_some(name))
}

/// Proposed instances of templates are shown only if asked for, or if nothing else has a symbol.
fn mangled(
    session: &mut Session,
    source: &str,
    headers: Option<&Headers>,
    options: &Options,
) -> Mangled {
    let mut mangled = match headers.filter(|_| options.language != Language::Numba) {
        Some(headers) => headers::mangle(source, headers, options),
        None => session.mangle(source, options),
    };
    if options.choices.keys().any(|key| template_of(key).is_some())
        || mangled.entities.iter().all(|entity| entity.proposed || entity.symbols.is_empty())
    {
        return mangled;
    }
    mangled.entities.retain(|entity| !entity.proposed);
    for hidden in mangled.assumptions.extract_if(.., |guess| template_of(&guess.key).is_some()) {
        let mut note = Note::default();
        note.message = format!(
            "the template `{}` is not instantiated, so it has no symbol (--assume '{}={}')",
            template_of(&hidden.key).unwrap_or_default(),
            hidden.key,
            hidden.chosen
        );
        mangled.notes.push(note);
    }
    mangled
}

pub fn mangle(arguments: &MangleArguments, out: &mut impl Write) -> Outcome {
    let (source, options) = (arguments.files.source(&arguments.text)?, &arguments.target.options());
    let is_mangled = match scan::classify(&source) {
        Input::Symbol(symbol) => Scheme::of(&source[symbol]).is_some(),
        kind => kind == Input::Log && binary::is_listing(&source),
    };
    let mangled =
        mangled(&mut Session::new(), &source, arguments.files.headers().as_ref(), options);
    // Whatever it looks like, text that is good C++ from end to end is source.
    if is_mangled && !(source.contains(';') && mangled.errors.is_empty()) {
        let advice = match source.trim().split_once('\n') {
            Some(_) if !binary::is_listing(&source) => {
                "a symbol broken across lines: join them for"
            }
            _ => "symbols: use",
        };
        report::line("error", &format!("this is not source but {advice} `demangle`"));
        return Ok(false);
    }
    if arguments.json {
        return listing::json(&mangled, out).map(|()| mangled.errors.is_empty());
    }
    if arguments.table {
        listing::table(&mangled, out)?;
    } else {
        mangled.symbols().try_for_each(|symbol| writeln!(out, "{symbol}"))?;
    }
    out.flush()?;
    for key in options.choices.keys() {
        if mangled.assumptions.iter().all(|assumption| assumption.key != *key) {
            report::line(
                "note",
                &format!("`--assume` has no effect on `{key}`: no such assumption is made here"),
            );
        }
    }
    Ok(report::remarks(&source, &mangled))
}

pub fn mangle_lines(arguments: &MangleArguments, out: &mut impl Write) -> Outcome {
    let (mut session, headers, options) =
        (Session::new(), arguments.files.headers(), arguments.target.options());
    input::each_line(&arguments.text, out, |source, out| {
        let mangled = mangled(&mut session, source, headers.as_ref(), &options);
        let good = report::remarks(source, &mangled);
        let symbols: Vec<_> = mangled.symbols().filter(|_| good).collect();
        writeln!(out, "{}", symbols.join(" "))?;
        Ok(good)
    })
}

pub fn remangle(arguments: &[String], target: &TargetArguments, out: &mut impl Write) -> Outcome {
    let (mut session, mut options) = (Session::new(), target.is_given().then(|| target.options()));
    input::each_line(arguments, out, |line, out| {
        let symbol = input::symbol(line);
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
