//! The symbols of WebAssembly objects and modules.
//!
//! Only the sections that have names are read. The `object` crate would also decode instructions,
//! and that alone would make the page's engine 80 KB larger. The custom sections are those of the
//! WebAssembly tool conventions.

use object::Architecture;
use rustc_hash::FxHashSet;
use wasmparser::{
    BinaryReader, Dylink0SectionReader, Dylink0Subsection, ExportSectionReader, ExternalKind,
    ImportSectionReader, Linking, LinkingSectionReader, MemorySectionReader, Name,
    NameSectionReader, SymbolFlags, SymbolInfo, TypeRef,
};

use super::reader::{Damage, Outcome, Reader};
use super::{Binding, Format, Kind, Symbol};

pub(super) const MAGIC: &[u8] = b"\0asm";
const VERSION: u32 = 1;

const CUSTOM_SECTION: u8 = 0;
const IMPORT_SECTION: u8 = 2;
const MEMORY_SECTION: u8 = 5;
const EXPORT_SECTION: u8 = 7;

impl From<wasmparser::Error> for Damage {
    fn from(error: wasmparser::Error) -> Self {
        Self(error.message().into())
    }
}

#[derive(Default)]
struct Module<'a> {
    is_wide: bool,
    imports: Imports<'a>,
    exports: Option<ExportSectionReader<'a>>,
    /// Only an object has this section.
    linking: Option<BinaryReader<'a>>,
    /// Only a shared library has this one.
    dylink: Option<BinaryReader<'a>>,
    names: Option<BinaryReader<'a>>,
}

/// Each kind has indices of its own, of which the imports take the first.
#[derive(Default)]
struct Imports<'a> {
    all: Vec<&'a str>,
    functions: Vec<&'a str>,
    globals: Vec<&'a str>,
    tables: Vec<&'a str>,
    tags: Vec<&'a str>,
}

impl<'a> Module<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, Damage> {
        let (mut module, mut file) = (Self::default(), BinaryReader::new(bytes, 0));
        file.read_bytes(MAGIC.len())?;
        if file.read_u32()? != VERSION {
            return Err(Damage("a component, or an unknown version of WebAssembly".into()));
        }
        while !file.eof() {
            let (id, mut section) = (file.read_u8()?, file.read_reader()?);
            match id {
                CUSTOM_SECTION => match section.read_unlimited_string()? {
                    "linking" => module.linking = Some(section),
                    "dylink.0" => module.dylink = Some(section),
                    "name" => module.names = Some(section),
                    _ => {}
                },
                IMPORT_SECTION => module.read_imports(ImportSectionReader::new(section)?)?,
                MEMORY_SECTION => {
                    for memory in MemorySectionReader::new(section)? {
                        module.is_wide |= memory?.memory64;
                    }
                }
                EXPORT_SECTION => module.exports = Some(ExportSectionReader::new(section)?),
                _ => {}
            }
        }
        Ok(module)
    }

    fn read_imports(&mut self, section: ImportSectionReader<'a>) -> Outcome {
        for import in section.into_imports() {
            let (import, imports) = (import?, &mut self.imports);
            imports.all.push(import.name);
            match import.ty {
                TypeRef::Func(_) | TypeRef::FuncExact(_) => imports.functions.push(import.name),
                TypeRef::Global(_) => imports.globals.push(import.name),
                TypeRef::Table(_) => imports.tables.push(import.name),
                TypeRef::Tag(_) => imports.tags.push(import.name),
                TypeRef::Memory(memory) => self.is_wide |= memory.memory64,
            }
        }
        Ok(())
    }
}

pub(super) fn read(reader: &mut Reader, bytes: &[u8], member: Option<&[u8]>) -> Outcome {
    let mut module = Module::parse(bytes)?;
    reader.binary.format = Format::Wasm;
    reader.begin(member, if module.is_wide { Architecture::Wasm64 } else { Architecture::Wasm32 });
    let Some(linking) = module.linking.take() else { return linked(reader, module) };
    for subsection in LinkingSectionReader::new(linking)? {
        if let Linking::SymbolTable(symbols) = subsection? {
            for symbol in symbols {
                unlinked(reader, symbol?, &module.imports)?;
            }
        }
    }
    Ok(())
}

fn unlinked(reader: &mut Reader, symbol: SymbolInfo, imports: &Imports) -> Outcome {
    // An undefined symbol with no name of its own has that of its import.
    let (flags, name, imported, index) = match symbol {
        SymbolInfo::Func { flags, name, index } => (flags, name, &imports.functions[..], index),
        SymbolInfo::Global { flags, name, index } => (flags, name, &imports.globals[..], index),
        SymbolInfo::Table { flags, name, index } => (flags, name, &imports.tables[..], index),
        SymbolInfo::Event { flags, name, index } => (flags, name, &imports.tags[..], index),
        SymbolInfo::Data { flags, name, .. } => (flags, Some(name), &[][..], 0),
        SymbolInfo::Section { .. } => return Ok(()),
    };
    let name = name.or(imported.get(index as usize).copied()).unwrap_or_default();
    let binding = if flags.contains(SymbolFlags::UNDEFINED) {
        Binding::Undefined
    } else if flags.contains(SymbolFlags::BINDING_LOCAL) {
        Binding::Local
    } else if flags.contains(SymbolFlags::VISIBILITY_HIDDEN) {
        Binding::Hidden
    } else {
        Binding::Global
    };
    let is_weak = flags.contains(SymbolFlags::BINDING_WEAK);
    let is_data = binding != Binding::Undefined
        && !matches!(symbol, SymbolInfo::Func { .. } | SymbolInfo::Event { .. });
    reader.add(name.as_bytes(), Symbol { binding, is_weak, is_data, ..Symbol::default() })
}

/// What a loader sees, and then the functions whose names were not stripped.
fn linked(reader: &mut Reader, module: Module) -> Outcome {
    reader.set_linked(if module.dylink.is_some() { Kind::SharedLibrary } else { Kind::Program });
    let mut weak = FxHashSet::default();
    for subsection in module.dylink.into_iter().flat_map(Dylink0SectionReader::new) {
        let mut note = |name, flags: SymbolFlags| {
            if flags.contains(SymbolFlags::BINDING_WEAK) {
                weak.insert(name);
            }
        };
        match subsection? {
            Dylink0Subsection::Needed(all) => {
                all.iter().for_each(|own| reader.need(own.as_bytes()))
            }
            Dylink0Subsection::ExportInfo(all) => {
                all.iter().for_each(|own| note(own.name, own.flags))
            }
            Dylink0Subsection::ImportInfo(all) => {
                all.iter().for_each(|own| note(own.field, own.flags))
            }
            _ => {}
        }
    }
    let symbol =
        |name, binding| Symbol { binding, is_weak: weak.contains(name), ..Symbol::default() };
    let mut exported = FxHashSet::default();
    for export in module.exports.into_iter().flatten() {
        let export = export?;
        reader.add(export.name.as_bytes(), symbol(export.name, Binding::Global))?;
        if matches!(export.kind, ExternalKind::Func | ExternalKind::FuncExact) {
            exported.insert(export.index);
        }
    }
    let mut imported = FxHashSet::default();
    for &name in module.imports.all.iter().filter(|&&name| imported.insert(name)) {
        reader.add(name.as_bytes(), symbol(name, Binding::Undefined))?;
    }
    reader.binary.is_stripped = true;
    for subsection in module.names.into_iter().flat_map(NameSectionReader::new) {
        let Name::Function(functions) = subsection? else { continue };
        for function in functions {
            let function = function?;
            let is_imported = (function.index as usize) < module.imports.functions.len();
            if !is_imported && !exported.contains(&function.index) {
                reader.binary.is_stripped = false;
                reader.add(function.name.as_bytes(), symbol(function.name, Binding::Local))?;
            }
        }
    }
    Ok(())
}
