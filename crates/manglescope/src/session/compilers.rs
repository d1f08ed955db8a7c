//! Follows one symbol through the compilers.

use manglescope_protocol::compilers::{CompareCompilers, Run};

use super::Session;
use super::alignment::identified;
use super::differences::differing_bytes;

pub(super) fn compare(session: &mut Session, request: CompareCompilers) -> Vec<Run> {
    let CompareCompilers { source, mut options, symbol, compilers } = request;
    let own = session.mangled(&source, &options);
    let found = identified(&own).find_map(|(identity, entity)| {
        Some((identity, entity.symbols.iter().find(|own| own.text == symbol)?.kind))
    });
    let Some((identity, kind)) = found else { return Vec::new() };

    // What each compiler itself writes.
    options.bf16 = None;
    let mut runs: Vec<Run> = Vec::new();
    for (done, &compiler) in compilers.iter().enumerate() {
        session.report(done, compilers.len());
        options.compiler = compiler;
        let mangled = session.mangled(&source, &options);
        let counterpart = identified(&mangled).find(|(other, _)| *other == identity);
        let mut symbols = counterpart.iter().flat_map(|(_, entity)| &entity.symbols);
        let written = symbols
            .clone()
            .find(|other| other.text == symbol)
            .or_else(|| symbols.find(|other| other.kind == kind))
            .map(|other| other.text.clone());
        match runs.last_mut() {
            Some(run) if run.symbol == written && run.last.version() + 1 == compiler.version() => {
                run.last = compiler
            }
            _ => runs.push(Run {
                first: compiler,
                last: compiler,
                symbol: written,
                differences: Vec::new(),
            }),
        }
    }

    let rival = runs.iter().filter_map(|run| run.symbol.clone()).find(|other| *other != symbol);
    for run in &mut runs {
        if let (Some(written), Some(rival)) = (&run.symbol, &rival) {
            let other = if *written == symbol { rival } else { &symbol };
            run.differences = differing_bytes(written, other);
        }
    }
    runs
}
