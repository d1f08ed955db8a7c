//! The forms in which `mangle` prints its result, beside one symbol a line.

use std::io::{self, Write};
use std::ops::Range;

use manglescope::{Demangler, Entity, Mangled, Scheme, Style};
use serde_json::{Value, json};

use crate::report;

/// Each symbol with its linkage, its place and its declaration, between tabs.
pub fn table(mangled: &Mangled, out: &mut impl Write) -> io::Result<()> {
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

/// A C name says no more than the entity's own.
fn declaration(demangler: &mut Demangler, entity: &Entity, symbol: &str) -> String {
    let text = Scheme::of(symbol).and_then(|_| demangler.demangle(symbol).ok());
    text.unwrap_or(&entity.name).to_owned()
}

pub fn json(mangled: &Mangled, out: &mut impl Write) -> io::Result<()> {
    let place = |span: &Range<usize>| {
        let place = mangled.sources.place(span.start);
        json!({ "file": place.path.as_deref(), "line": place.line, "column": place.column })
    };
    let remark = |message: &str, span| json!({ "message": message, "place": place(span) });
    let mut demangler = Demangler::new(Style::Readable);
    let entities = mangled.entities.iter().map(|entity| {
        let symbols = entity.symbols.iter().map(|symbol| {
            let declaration = declaration(&mut demangler, entity, &symbol.text);
            json!({ "text": symbol.text, "kind": symbol.kind, "declaration": declaration })
        });
        let symbols: Value = symbols.collect();
        json!({
            "name": entity.name,
            "linkage": entity.linkage,
            "proposed": entity.proposed,
            "place": place(&entity.span),
            "symbols": symbols,
        })
    });
    let assumptions = mangled.assumptions.iter().map(|own| {
        json!({
            "key": own.key,
            "message": own.message,
            "chosen": own.chosen,
            "alternatives": own.alternatives,
            "open_ended": own.open_ended,
            "place": place(&own.span),
        })
    });
    let whole = json!({
        "entities": entities.collect::<Value>(),
        "assumptions": assumptions.collect::<Value>(),
        "notes": mangled.notes.iter().map(|own| remark(&own.message, &own.span)).collect::<Value>(),
        "errors": mangled.errors.iter().map(|own| remark(&own.message, &own.span)).collect::<Value>(),
    });
    report::json(&whole, out)
}
