//! From the `object` crate's view of a file to ours.

use object::read::archive::ArchiveFile;
use object::read::coff::{ImportFile, ImportType};
use object::read::macho::{FatArch, MachOFatFile};
use object::{
    Architecture, BinaryFormat, ExportFlags, FileKind, ImportFlags, Object, ObjectKind,
    ObjectSection, ObjectSymbol, SymbolKind, SymbolScope,
};
use rustc_hash::FxHashSet;

use super::reader::{Damage, Outcome, Reader};
use super::{Binary, Binding, Format, Kind, Symbol, wasm};

/// Files that people take for libraries, by how they start.
const OTHER_FILES: [(&[u8], &str); 6] = [
    (b"BC\xc0\xde", "is LLVM bitcode, as `-flto` makes: give the output of `llvm-nm` for it"),
    (b"\xde\xc0\x17\x0b", "is LLVM bitcode, as `-flto` makes: give the output of `llvm-nm` for it"),
    (b"\0\0\xff\xff\x01\0", "was compiled with `/GL`, which only Microsoft's linker can read"),
    (b"PK\x03\x04", "is a ZIP archive, as a wheel or an APK is: unpack it, and give its library"),
    (b"\x1f\x8b", "is compressed: unpack it, and give its library"),
    (b"Microsoft C/C++", "is a PDB file: give the library or the program that it belongs to"),
];
/// How the formats that we read start, for a file that is cut before it can be told more exactly.
const KNOWN_STARTS: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", wasm::MAGIC];

/// The error follows the file's name in a sentence.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Binary, String> {
    if let Some((_, reason)) = OTHER_FILES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err((*reason).into());
    }
    if FileKind::parse(bytes).is_err() && !KNOWN_STARTS.iter().any(|own| bytes.starts_with(own)) {
        return Err(
            "is no ELF, Mach-O, PE, COFF or WebAssembly file, and no archive of them".into()
        );
    }
    let mut reader = Reader::new(name, bytes.len());
    let read = match FileKind::parse(bytes) {
        Ok(FileKind::MachOFat32) => reader.universal::<object::macho::FatArch32>(bytes),
        Ok(FileKind::MachOFat64) => reader.universal::<object::macho::FatArch64>(bytes),
        _ => reader.slice(bytes),
    };
    read.map_err(|Damage(what)| format!("is damaged or cut short ({what})"))?;
    Ok(reader.binary)
}

impl From<object::Error> for Damage {
    fn from(error: object::Error) -> Self {
        Self(error.to_string())
    }
}

impl Reader {
    fn universal<Slice: FatArch>(&mut self, bytes: &[u8]) -> Outcome {
        let file = MachOFatFile::<Slice>::parse(bytes)?;
        // No real file has more, and slices may overlap.
        file.arches().iter().take(16).try_for_each(|slice| self.slice(slice.data(bytes)?))
    }

    fn slice(&mut self, bytes: &[u8]) -> Outcome {
        match FileKind::parse(bytes) {
            Ok(FileKind::Archive) => self.archive(bytes),
            Ok(FileKind::CoffImport) => self.import(bytes),
            _ => self.object(bytes, None),
        }
    }

    fn archive(&mut self, bytes: &[u8]) -> Outcome {
        self.binary.kind = Kind::Archive;
        let archive = ArchiveFile::parse(bytes)?;
        let mut unread = FxHashSet::default();
        for member in archive.members() {
            let member = member?;
            let data = member.data(bytes)?;
            match FileKind::parse(data) {
                Ok(FileKind::CoffImport) => self.import(data)?,
                _ if data.starts_with(wasm::MAGIC) => self.object(data, Some(member.name()))?,
                Ok(FileKind::Archive) | Err(_) => _ = unread.insert(member.file_range()),
                Ok(_) => self.object(data, Some(member.name()))?,
            }
        }
        // The index still lists what bitcode and the files of a thin archive define.
        let mut last = None;
        for symbol in archive.symbols()?.into_iter().flatten().filter(|_| !unread.is_empty()) {
            let symbol = symbol?;
            let member = archive.member(symbol.offset())?;
            if !unread.contains(&member.file_range()) {
                continue;
            }
            if last.replace(symbol.offset().0) != Some(symbol.offset().0) {
                self.begin(Some(member.name()), Architecture::Unknown);
            }
            self.add(symbol.name(), Symbol::default())?;
        }
        if last.is_some() {
            let note = "Only the archive's index was read for members that are bitcode or are \
                        kept outside it. It lists what they define, and not what they use.";
            self.binary.notes.push(note.into());
        }
        Ok(())
    }

    /// One entry of an import library.
    fn import(&mut self, bytes: &[u8]) -> Outcome {
        let file = ImportFile::parse(bytes)?;
        (self.binary.format, self.binary.kind) = (Format::Coff, Kind::ImportLibrary);
        self.begin(Some(file.dll()), file.architecture());
        let is_data = file.import_type() != ImportType::Code;
        self.add(file.symbol(), Symbol { is_import: true, is_data, ..Symbol::default() })?;
        // A function also gets a stub under its own name.
        if !is_data {
            self.add(file.symbol(), Symbol::default())?;
        }
        Ok(())
    }

    fn object(&mut self, bytes: &[u8], member: Option<&[u8]>) -> Outcome {
        if bytes.starts_with(wasm::MAGIC) {
            return wasm::read(self, bytes, member);
        }
        let file = object::File::parse(bytes)?;
        self.binary.format = match file.format() {
            BinaryFormat::Elf => Format::Elf,
            BinaryFormat::MachO => Format::MachO,
            BinaryFormat::Coff | BinaryFormat::Pe => Format::Coff,
            _ => Format::Unknown,
        };
        self.begin(member, file.architecture());
        if file.kind() == ObjectKind::Relocatable {
            self.unlinked(&file)
        } else {
            self.linked(&file)
        }
    }

    fn unlinked(&mut self, file: &object::File) -> Outcome {
        for symbol in file.symbols().filter(is_named_by_source) {
            let binding = match symbol.scope() {
                _ if symbol.is_undefined() => Binding::Undefined,
                SymbolScope::Compilation => Binding::Local,
                // COFF has no visibility.
                SymbolScope::Linkage if self.binary.format != Format::Coff => Binding::Hidden,
                _ => Binding::Global,
            };
            let (is_weak, is_data) = (symbol.is_weak(), is_data(&symbol));
            self.add(
                symbol.name_bytes()?,
                Symbol { binding, is_weak, is_data, ..Symbol::default() },
            )?;
        }
        for section in file.sections() {
            if section.name_bytes().is_ok_and(|name| name.starts_with(b".gnu.lto_.symtab")) {
                self.gcc_lto(section.data()?)?;
            }
        }
        Ok(())
    }

    /// GCC's `-flto` keeps an object's symbols in a table of its own. An entry has the name and the
    /// COMDAT group, each ended by a zero, a byte each of kind and visibility, and 12 bytes more.
    fn gcc_lto(&mut self, mut table: &[u8]) -> Outcome {
        loop {
            let mut parts = table.splitn(3, |&byte| byte == 0);
            let (Some(name), Some(_), Some(rest)) = (parts.next(), parts.next(), parts.next())
            else {
                return Ok(());
            };
            let Some((&[kind, visibility, ..], rest)) = rest.split_first_chunk::<14>() else {
                return Ok(());
            };
            let binding = match (kind, visibility) {
                (2 | 3, _) => Binding::Undefined,
                (_, 2 | 3) => Binding::Hidden,
                _ => Binding::Global,
            };
            self.add(
                name,
                Symbol { binding, is_weak: matches!(kind, 1 | 3), ..Symbol::default() },
            )?;
            table = rest;
        }
    }

    /// What a loader sees, and then whatever else was not stripped.
    fn linked(&mut self, file: &object::File) -> Outcome {
        // A position-independent program is a shared library with an interpreter. So is glibc.
        let is_program =
            file.section_by_name(".interp").is_some() && !self.binary.name.contains(".so");
        let is_library = file.kind() == ObjectKind::Dynamic && !is_program;
        self.set_linked(if is_library { Kind::SharedLibrary } else { Kind::Program });
        for library in file.import_libraries()? {
            self.need(library?.name());
        }
        let has_table = file.symbols().any(|symbol| symbol.is_definition());
        let mut exported = FxHashSet::default();
        for export in file.exports()? {
            let export = export?;
            let (version, is_retired) = match export.flags() {
                ExportFlags::Elf { version, version_hidden, .. } => (version, version_hidden),
                _ => (None, false),
            };
            // Each version has a symbol of its own name.
            let Some(name) = export.name().into_name().filter(|&name| Some(name) != version) else {
                continue;
            };
            let (version, is_weak) =
                (version.and_then(|own| str::from_utf8(own).ok()), export.is_weak());
            self.add(name, Symbol { version, is_retired, is_weak, ..Symbol::default() })?;
            exported.extend(has_table.then(|| name.to_vec()));
        }
        let mut imported = FxHashSet::default();
        for import in file.imports()? {
            let import = import?;
            let version = match import.flags() {
                ImportFlags::Elf { version, .. } => {
                    version.and_then(|own| str::from_utf8(own).ok())
                }
                _ => None,
            };
            if let Some(name) = import.name().into_name().filter(|&name| imported.insert(name)) {
                let (binding, is_weak) = (Binding::Undefined, import.is_weak());
                self.add(name, Symbol { binding, version, is_weak, ..Symbol::default() })?;
            }
        }
        self.binary.is_stripped = true;
        for symbol in file.symbols().filter(|own| own.is_definition() && is_named_by_source(own)) {
            let name = symbol.name_bytes()?;
            // ELF's own table may have `@VERSION`, and that of x86 Windows has an underscore more.
            let unversioned = name.split(|&byte| byte == b'@').next().unwrap_or(name);
            let undecorated =
                name.strip_prefix(b"_").filter(|_| self.binary.format == Format::Coff);
            let names = [name, unversioned, undecorated.unwrap_or(name)];
            if !names.iter().any(|&name| exported.contains(name)) {
                self.binary.is_stripped = false;
                let (binding, is_data) = (Binding::Local, is_data(&symbol));
                self.add(name, Symbol { binding, is_data, ..Symbol::default() })?;
            }
        }
        Ok(())
    }
}

fn is_named_by_source(symbol: &object::Symbol) -> bool {
    !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section | SymbolKind::Label)
}

fn is_data(symbol: &object::Symbol) -> bool {
    matches!(symbol.kind(), SymbolKind::Data | SymbolKind::Tls) && !symbol.is_undefined()
}
