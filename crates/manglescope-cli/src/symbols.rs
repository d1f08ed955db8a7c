//! The subcommand that lists the symbols of binaries.

use std::io::{self, Write};

use manglescope::Session;
use manglescope::binary::{Inventory, ListSymbols, Listed, Summary};

use crate::arguments::SymbolsArguments;
use crate::{Outcome, input, report};

/// How much of each of the longest symbols is shown.
const LONGEST_BYTES: usize = 60;

pub fn symbols(arguments: SymbolsArguments, out: &mut impl Write) -> Outcome {
    let (files, good) = input::binaries(&arguments.files);
    let scope = arguments.scope.iter().flat_map(|scope| scope.split("::"));
    let inventory = Session::new().ask(ListSymbols {
        files,
        query: arguments.find.unwrap_or_default(),
        scope: scope.filter(|name| !name.is_empty()).map(Into::into).collect(),
        is_defined: arguments.defined,
        ..ListSymbols::default()
    });
    if arguments.json {
        report::json(&inventory, out)?;
    } else {
        inventory.files.iter().try_for_each(|file| write_summary(file, out))?;
        write_symbols(&inventory, out)?;
    }
    if inventory.count == 0 && arguments.scope.is_some_and(|scope| scope.contains('<')) {
        out.flush()?;
        report::line("note", "`--scope` takes a class without its template arguments");
    }
    Ok(good)
}

fn write_summary(file: &Summary, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}: {}", file.name, file.description)?;
    for (heading, fact) in file.facts() {
        writeln!(out, "  {heading}: {fact}")?;
    }
    for symbol in &file.longest {
        let (start, rest) = symbol.split_at(symbol.floor_char_boundary(LONGEST_BYTES));
        let more = if rest.is_empty() { "" } else { "…" };
        writeln!(out, "  Longest: {} bytes, {start}{more}", symbol.len())?;
    }
    file.notes.iter().try_for_each(|note| writeln!(out, "  {note}"))
}

fn write_symbols(inventory: &Inventory, out: &mut impl Write) -> io::Result<()> {
    let names_files = inventory.symbols.windows(2).any(|pair| pair[0].file != pair[1].file);
    for scope in inventory.symbols.chunk_by(|a, b| a.scope == b.scope) {
        writeln!(out, "\n{}::", scope[0].scope.join("::"))?;
        for Listed { symbol, text, binding, is_weak, is_import, version, file, .. } in scope {
            write!(out, "  {:9}  {text}", binding.as_str())?;
            let details = [
                (text != symbol).then_some(symbol.as_str()),
                version.as_deref(),
                is_weak.then_some("weak"),
                is_import.then_some("import"),
                names_files.then_some(file),
            ];
            details.into_iter().flatten().try_for_each(|detail| write!(out, "\t{detail}"))?;
            writeln!(out)?;
        }
    }
    Ok(())
}
