//! One entry for every job: its name, its arguments as JSON, and any files.

use std::collections::BTreeMap;

use manglescope::binary::{self, Binary};
use manglescope::headers::{Disk, Headers};
use manglescope::protocol::diff::{Compare, Comparison, Refusal};
use manglescope::protocol::why::{Diagnose, Verdict};
use manglescope::{Error, Options, Session, UnknownValue};
use serde::{Deserialize, Serialize};

use crate::demangle::{self, Filter};
use crate::offsets::{Offsets, Unit};
use crate::{Failure, Fault, explain, mangle};

/// A binary or a listing. They travel beside the JSON, since one can have hundreds of megabytes.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// The arguments of all jobs. One reader for them all keeps the npm package small.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Arguments {
    /// The source, the symbol, the text, side A or the log.
    input: String,
    /// Side B.
    other: String,
    style: Option<String>,
    options: Options,
    /// Texts by their paths, which take the place of the file system.
    headers: Option<BTreeMap<String, String>>,
    folders: Vec<String>,
    definitions: Vec<String>,
}

const JOBS: [&str; 6] = ["mangle", "demangle", "demangle-text", "explain", "diff", "why"];

/// Does a job, and gives its answer as JSON.
pub fn call(
    session: &mut Session,
    job: &str,
    arguments: &str,
    files: &[File],
    unit: Unit,
) -> Result<String, Failure> {
    let arguments: Arguments = serde_json::from_str(arguments).map_err(usage)?;
    let style = demangle::style(arguments.style.as_deref().unwrap_or("llvm"))?;
    let files = || files.iter().map(|&file| read_binary(file)).collect::<Result<_, _>>();
    let input = &arguments.input;
    Ok(match job {
        "mangle" => {
            let headers = arguments.headers();
            let mangled = mangle::whole(session, input, headers.as_ref(), &arguments.options);
            to_json(&mangle::Answer::new(input, &mangled, unit))
        }
        "demangle" => to_json(&demangle::symbol(input, style, unit)?.as_str()),
        "demangle-text" => to_json(&Filter::new(style).replace(input)),
        "explain" => {
            let symbol = crate::symbol(input);
            to_json(&explain::Answer::new(symbol, &manglescope::explain::explain(symbol), unit))
        }
        "diff" => to_json(&compare(session, arguments, files()?, unit)?),
        "why" => to_json(&diagnose(session, arguments.input, files()?)?),
        _ => return Err(Failure::usage(UnknownValue::new("job", job, JOBS.iter()))),
    })
}

/// Most callers never see the JSON, so a place in it would only mislead them.
fn usage(error: serde_json::Error) -> Failure {
    let message = error.to_string();
    match message.rsplit_once(" at line ") {
        Some((without_place, _)) if error.is_data() => Failure::usage(without_place),
        _ => Failure::usage(message),
    }
}

pub(crate) fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every key is a string")
}

impl Arguments {
    /// No file is read unless the caller names a folder.
    fn headers(&self) -> Option<Headers> {
        let mut headers = match &self.headers {
            Some(texts) => Headers::in_memory(texts),
            None if !self.folders.is_empty() => Headers::new(Disk),
            None if !self.definitions.is_empty() => Headers::default(),
            None => return None,
        };
        headers.folders.clone_from(&self.folders);
        if self.headers.is_some() {
            headers.folders.push(".".into());
        }
        headers.definitions.clone_from(&self.definitions);
        Some(headers)
    }
}

/// A listing may be in UTF-16, as Windows PowerShell writes it.
pub fn read_binary(File { name, bytes }: File) -> Result<Binary, Failure> {
    let listing = (!binary::is_binary(bytes)).then(|| crate::text(bytes));
    let bytes = listing.as_ref().map_or(bytes, String::as_bytes);
    binary::read(name, bytes).map_err(|error| Failure::new(Fault::Input, error))
}

pub fn diagnose(
    session: &mut Session,
    log: String,
    files: Vec<Binary>,
) -> Result<Verdict, Failure> {
    let message = "the log has no linker's or loader's message about a missing or duplicate name";
    let verdict = session.ask(Diagnose { log, files, most: None });
    verdict.ok_or_else(|| Failure::new(Fault::Input, message))
}

fn compare(
    session: &mut Session,
    Arguments { input, other, options, .. }: Arguments,
    files: Vec<Binary>,
    unit: Unit,
) -> Result<Comparison, Failure> {
    let inputs = [input, other];
    let request = Compare { sides: inputs.clone(), files, options, ..Compare::default() };
    let mut comparison = session.ask(request).map_err(|Refusal { side, error }| Failure {
        side: Some(side),
        ..Failure::within(&inputs[side], &Error::new(error.message, error.span), unit)
    })?;
    for (side, input) in comparison.sides.iter_mut().zip(&inputs) {
        let [in_symbol, in_text, in_input] =
            [&side.symbol, &side.text, input].map(|text| Offsets::new(text, unit));
        side.symbol_marks.iter_mut().for_each(|mark| *mark = in_symbol.range(mark));
        side.text_marks.iter_mut().for_each(|mark| *mark = in_text.range(mark));
        side.assumptions.iter_mut().for_each(|own| own.span = in_input.range(&own.span));
    }
    Ok(comparison)
}
