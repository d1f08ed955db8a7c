//! What each number in the symbol of a thunk or of a construction vtable stands for.

use std::ops::Range;

use manglescope_vocabulary::layout::{ClassLayout, Number};

use super::tables::{function_name, thunk_symbols};
use crate::failure::Result;
use crate::layout::{Call, Entry, Table, ThisLookup};
use crate::lower::{FileState, Itanium, Lowering, Numbered};
use crate::sema::Sema;
use crate::term::Term;

/// A [`Number`] before it is known where in which symbol it stands.
#[derive(Clone, Default)]
struct Meaning {
    text: String,
    bytes: Range<u64>,
    entry: Option<(usize, usize)>,
}

fn between(first: i64, second: i64) -> Range<u64> {
    first.min(second).max(0) as u64..first.max(second).max(0) as u64
}

pub(super) fn add(
    sema: &mut Sema,
    class: Term,
    tables: &[Table],
    layout: &mut ClassLayout,
) -> Result<()> {
    let symbols = sema.class_symbols(class)?;
    for &call in &symbols.thunks {
        let meanings = if sema.options.target.is_msvc() {
            of_msvc_thunk(sema, call, tables)
        } else {
            of_itanium_thunk(sema, call, tables, layout)
        };
        for symbol in thunk_symbols(sema, call)? {
            push(layout, symbol, &meanings);
        }
    }
    for &(base, offset) in &symbols.construction_vtables {
        let text =
            format!("`{}` starts {offset} bytes into `{}`.", sema.describe(base), layout.name);
        let mut file = FileState::default();
        let symbol = Itanium::new(&mut Lowering::new(sema, &mut file))
            .construction_vtable(class, base, offset)?;
        push(layout, symbol, &[Meaning { text, bytes: 0..offset, entry: None }]);
    }
    Ok(())
}

fn push(layout: &mut ClassLayout, symbol: Numbered, meanings: &[Meaning]) {
    for (span, Meaning { text, bytes, entry }) in
        symbol.numbers.into_iter().zip(meanings.iter().cloned())
    {
        layout.numbers.push(Number {
            symbol: symbol.encoded.symbol.clone(),
            span,
            meaning: text,
            bytes,
            entry,
        });
    }
}

/// A fixed step from the pointer that a caller passes.
fn step(from: i64, bytes: i64, goal: &str) -> Meaning {
    let text = match bytes {
        0 => format!("`this` already points to {goal}."),
        _ => {
            let way = if bytes < 0 { "back" } else { "on" };
            format!(
                "The caller's `this` is at byte {from}. The thunk moves it {} bytes {way}, to {goal}.",
                bytes.abs()
            )
        }
    };
    Meaning { text, bytes: between(from, from + bytes), entry: None }
}

fn of_itanium_thunk(
    sema: &mut Sema,
    call: Call,
    tables: &[Table],
    layout: &ClassLayout,
) -> Vec<Meaning> {
    let mut meanings = match call.lookup {
        Some(ThisLookup::CallOffset(position)) => {
            let places = tables.iter().enumerate().flat_map(|(table, laid_out)| {
                laid_out
                    .entries
                    .iter()
                    .enumerate()
                    .map(move |(index, entry)| (table, index, *entry))
            });
            let mut found = places.filter_map(|(table, index, entry)| match entry {
                Entry::CallOffset { method, bytes, .. }
                    if method.signature == call.method.signature =>
                {
                    Some((table, index, bytes))
                }
                _ => None,
            });
            let is_wanted = |&(table, index, _): &(usize, usize, i64)| {
                layout.tables[table].entries[index].position == position
            };
            let Some((table, index, bytes)) = found.find(is_wanted) else { return Vec::new() };
            let base = tables[table].pointer_offset as i64;
            let text = format!(
                "How far that base is from `{}` depends on the complete class, so the thunk reads it {} bytes before where the vptr points. Here it is {bytes}.",
                layout.name, -position
            );
            let looked_up =
                Meaning { text, bytes: between(base, base + bytes), entry: Some((table, index)) };
            vec![step(base - call.this, call.this, "the virtual base"), looked_up]
        }
        _ => vec![step(-call.this, call.this, &format!("the start of `{}`", layout.name))],
    };
    if let Some(result) = call.result {
        let text = format!(
            "The result is moved {} bytes on, to the base that the caller expects.",
            result.bytes
        );
        meanings.push(Meaning { text, ..Meaning::default() });
        meanings.extend(result.virtual_base.map(|base| Meaning {
            text: format!(
                "Before that, the result's own vtable tells at this position where its `{}` is.",
                sema.describe(base)
            ),
            ..Meaning::default()
        }));
    }
    meanings
}

fn of_msvc_thunk(sema: &mut Sema, call: Call, tables: &[Table]) -> Vec<Meaning> {
    let holds = |table: &&Table| {
        table
            .entries
            .iter()
            .any(|entry| matches!(entry, Entry::Function { call: called, .. } if *called == call))
    };
    let Some(from) = tables.iter().find(holds).map(|table| table.pointer_offset as i64) else {
        return Vec::new();
    };
    let goal = format!("where `{}` expects it", function_name(sema, call.class, call.method));
    let vtordisp = |at: i64| Meaning {
        text: format!(
            "The vtordisp field is {} bytes before `this`. The thunk subtracts it, and it is 0 except while a constructor or a destructor runs.",
            -at
        ),
        bytes: between(from + at, from + at + 4),
        entry: None,
    };
    match call.lookup {
        Some(ThisLookup::Vtordisp(at)) => vec![vtordisp(at), step(from, call.this, &goal)],
        Some(ThisLookup::VtordispEx { vtordisp: at, vbptr, vbtable_entry }) => {
            let table = tables.iter().position(|table| table.pointer_offset as i64 == from - vbptr);
            vec![
                Meaning {
                    text: format!("The vbptr is {vbptr} bytes before `this`."),
                    bytes: between(from - vbptr, from),
                    entry: None,
                },
                Meaning {
                    text:
                        "This entry of its vbtable leads to the virtual base that has the function."
                            .into(),
                    entry: table.map(|table| (table, vbtable_entry as usize / 4)),
                    ..Meaning::default()
                },
                vtordisp(at),
                Meaning {
                    text: format!(
                        "From that base, `this` is moved {} bytes on, to {goal}.",
                        call.this
                    ),
                    ..Meaning::default()
                },
            ]
        }
        _ => vec![step(from, call.this, &goal)],
    }
}
