//! The tables of a class, with the symbols of their thunks.

use manglescope_symbols::model::{Builtin, Generated, GeneratedName, Qualifiers};
use manglescope_vocabulary::layout::{ClassLayout, Entry as Shown, EntryKind, Table as ShownTable};

use super::numbers;
use crate::failure::Result;
use crate::layout::itanium::Vtables;
use crate::layout::msvc::Vftables;
use crate::layout::{Call, Entry, Method, RecordId, Table, TableKind};
use crate::lower::{FileState, Itanium, Lowering, Msvc, Numbered, Scheme};
use crate::sema::Sema;
use crate::term::{Name, Term};

pub(super) fn add(sema: &mut Sema, id: RecordId, layout: &mut ClassLayout) -> Result<()> {
    let records = sema.records();
    let target = sema.options.target;
    let class = records[id].class();
    let pointer_size = target.size_of(Builtin::Nullptr);
    let tables = if target.is_msvc() {
        Vftables::of(records, id).tables
    } else {
        Vtables::of(records, id, pointer_size).tables
    };
    for table in &tables {
        let shown = shown_table(sema, class, table)?;
        layout.tables.push(shown);
    }
    numbers::add(sema, class, &tables, layout)
}

fn shown_table(sema: &mut Sema, class: Term, table: &Table) -> Result<ShownTable> {
    let mut file = FileState::default();
    let mut lowering = Lowering::new(sema, &mut file);
    let (word, symbol) = match &table.kind {
        TableKind::Vtable => {
            ("vtable", Itanium::new(&mut lowering).generated(Generated::Vtable, class)?.1)
        }
        TableKind::Vftable { path } => {
            ("vftable", Msvc::new(&mut lowering).table(class, GeneratedName::Vftable, path)?)
        }
        TableKind::Vbtable { path } => {
            ("vbtable", Msvc::new(&mut lowering).table(class, GeneratedName::Vbtable, path)?)
        }
    };
    let mut title = format!("{word} for `{}`", sema.describe(table.subobject));
    if table.subobject != class {
        title += &format!(" in `{}`", sema.describe(class));
    }
    let step = match table.kind {
        TableKind::Vbtable { .. } => 4,
        _ => sema.options.target.size_of(Builtin::Nullptr) as i64,
    };
    let before =
        table.entries.iter().position(|entry| *entry == Entry::TypeInfo).map_or(0, |at| at + 1);
    let mut entries = Vec::new();
    for (index, &entry) in table.entries.iter().enumerate() {
        entries.push(shown_entry(sema, class, entry, step * (index as i64 - before as i64))?);
    }
    Ok(ShownTable { title, symbol: symbol.symbol, pointer: table.pointer_offset, entries })
}

fn shown_entry(sema: &mut Sema, class: Term, entry: Entry, position: i64) -> Result<Shown> {
    let shown = |kind, name, bytes| Shown { kind, position, name, bytes, thunk: None };
    Ok(match entry {
        Entry::CallOffset { class, method, bytes } => {
            shown(EntryKind::CallOffset, function_name(sema, class, method), Some(bytes))
        }
        Entry::BaseOffset { base, bytes } => {
            shown(EntryKind::BaseOffset, sema.describe(base), Some(bytes))
        }
        Entry::OffsetToTop(bytes) => shown(EntryKind::OffsetToTop, String::new(), Some(bytes)),
        Entry::TypeInfo => shown(EntryKind::TypeInfo, sema.describe(class), None),
        Entry::Unused { call, .. } => {
            shown(EntryKind::Unused, function_name(sema, call.class, call.method), None)
        }
        Entry::Function { call, deletes } => {
            let kind = match call.method {
                Method { is_pure: true, .. } => EntryKind::PureFunction,
                Method { is_deleted: true, .. } => EntryKind::DeletedFunction,
                _ => EntryKind::Function,
            };
            let name = function_name(sema, call.class, call.method)
                + if deletes { ", deleting" } else { "" };
            let mut symbols = if call.is_thunk() { thunk_symbols(sema, call)? } else { Vec::new() };
            let thunk = if deletes { symbols.pop() } else { symbols.into_iter().next() };
            let bytes = thunk.is_some().then_some(call.this);
            Shown { thunk: thunk.map(|thunk| thunk.encoded.symbol), ..shown(kind, name, bytes) }
        }
    })
}

/// One, or for an Itanium destructor two.
pub(super) fn thunk_symbols(sema: &mut Sema, call: Call) -> Result<Vec<Numbered>> {
    let mut file = FileState::default();
    if sema.options.target.is_msvc() {
        return Ok(vec![Msvc::new(&mut Lowering::new(sema, &mut file)).thunk(call)?]);
    }
    let function = match call.method.function {
        Some(function) => Some(function),
        None => sema.destructor(call.class)?,
    };
    function.map_or(Ok(Vec::new()), |function| {
        Itanium::new(&mut Lowering::new(sema, &mut file)).thunk(call, function)
    })
}

/// Such as `Shape::area() const`.
pub(super) fn function_name(sema: &mut Sema, class: Term, method: Method) -> String {
    let Some(prototype) = sema.prototype(method.signature.ty) else { return String::new() };
    let name = match method.signature.name {
        Name::Destructor => {
            let class_name = sema.name_of(class).unwrap_or_default();
            format!("~{}", sema.describe_name(class_name))
        }
        Name::Conversion => format!("operator {}", sema.describe(prototype.result)),
        name => sema.describe_name(name),
    };
    let parameters = sema.terms.list(&prototype.parameters);
    let constant =
        if prototype.traits.qualifiers.contains(Qualifiers::CONST) { " const" } else { "" };
    format!("{}::{name}({}){constant}", sema.describe(class), sema.describe(parameters))
}
