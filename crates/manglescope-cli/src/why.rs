//! The subcommand that explains a failed link.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use manglescope::protocol::why::{Finding, Verdict};
use manglescope::{Session, binary};

use crate::{Outcome, input, report};

pub fn why(log: &Path, files: &[PathBuf], json: bool, out: &mut impl Write) -> Outcome {
    let bytes = input::all(log)?;
    if binary::is_binary(&bytes) {
        let name = log.display();
        return Err(io::Error::other(format!("`{name}` is no text: give the linker's log first")));
    }
    let (files, good) = input::binaries(files);
    let verdict =
        manglescope_json::diagnose(&mut Session::new(), manglescope_json::text(&bytes), files)
            .map_err(|failure| io::Error::other(failure.message))?;
    if json {
        report::json(&verdict, out)?;
    } else {
        write_verdict(&verdict, out)?;
        verdict.notes.iter().for_each(|note| report::line("note", note));
    }
    Ok(good)
}

fn write_verdict(verdict: &Verdict, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", verdict.summary)?;
    for (index, group) in verdict.groups.iter().enumerate() {
        writeln!(out, "\n{}: {} [{}]", group.certainty.heading(), group.title, group.cause)?;
        group.explanation.iter().try_for_each(|text| writeln!(out, "  {text}"))?;
        writeln!(out, "Remedy:\n  {}", group.remedy)?;
        group.wanted.iter().try_for_each(|text| writeln!(out, "To be sure:\n  {text}"))?;
        writeln!(out, "{} name{}:", group.count, if group.count == 1 { "" } else { "s" })?;
        verdict.names(index).try_for_each(|finding| write_finding(finding, out))?;
    }
    Ok(())
}

fn write_finding(finding: &Finding, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "  {}", finding.text)?;
    if !finding.files.is_empty() {
        writeln!(out, "    in {}", finding.files.join(", "))?;
    }
    match &finding.found {
        Some(found) if found.text == finding.text => writeln!(out, "    {} has it", found.file)?,
        Some(found) if found.file.is_empty() => writeln!(out, "    the linker has {}", found.text)?,
        Some(found) => writeln!(out, "    {} has {}", found.file, found.text)?,
        None => {}
    }
    finding.evidence.iter().try_for_each(|sentence| writeln!(out, "    {sentence}"))
}
