//! Gathers what the readers of all formats find.

use object::Architecture;

use super::{Binary, Format, Kind, Member, Symbol, empty};
use crate::log::Name;

/// Names may share their bytes, so a small damaged file could list names without end. Those of a
/// real one are shorter in all than the file.
const NAME_BYTES_A_BYTE: usize = 16;
const MOST_NEEDED: usize = 1000;

/// What is wrong with a file.
pub(super) struct Damage(pub String);

pub(super) type Outcome = Result<(), Damage>;

pub(super) struct Reader {
    pub binary: Binary,
    /// How many more bytes of names are taken.
    room: usize,
}

impl Reader {
    pub fn new(name: &str, file_bytes: usize) -> Self {
        Self {
            binary: empty(name, Kind::Object),
            room: file_bytes.saturating_mul(NAME_BYTES_A_BYTE),
        }
    }

    /// An archive stays one, whatever it holds.
    pub fn set_linked(&mut self, kind: Kind) {
        if self.binary.kind != Kind::Archive {
            self.binary.kind = kind;
        }
    }

    /// Notes a shared library that the file asks the loader for.
    pub fn need(&mut self, library: &[u8]) {
        let (needs, name) = (&mut self.binary.needs, String::from_utf8_lossy(library).into_owned());
        if needs.len() < MOST_NEEDED && !needs.contains(&name) {
            needs.push(name);
        }
    }

    /// Starts a member, unless it is the last one again, as in an import library.
    pub fn begin(&mut self, name: Option<&[u8]>, architecture: Architecture) {
        let name = name.map(|name| String::from_utf8_lossy(name).into_owned());
        let member = Member { name, architecture: name_of(architecture).map(Into::into) };
        if self.binary.members.last() != Some(&member) {
            self.binary.members.push(member);
        }
    }

    pub fn add(&mut self, name: &[u8], symbol: Symbol) -> Outcome {
        let bytes = name.len() + symbol.version.map_or(0, str::len);
        self.room = (self.room.checked_sub(bytes))
            .ok_or_else(|| Damage("its names are far longer than the file".into()))?;
        // No log could name a symbol that is not text.
        let written = str::from_utf8(name).unwrap_or_default();
        if written.is_empty() || is_label(written, self.binary.format) {
            return Ok(());
        }
        let (name, is_import) = match written.strip_prefix("__imp_") {
            Some(name) => (name, true),
            None => (written, symbol.is_import),
        };
        // An object file has the version that `.symver` gave in the name.
        let (name, version, is_retired) = match self.binary.format {
            Format::Elf if name.contains('@') => {
                let (own, version, _) = Name::parts(name);
                (own, version, version.is_some() && !name.contains("@@"))
            }
            _ => (name, symbol.version, symbol.is_retired),
        };
        let member = self.binary.members.len().saturating_sub(1);
        self.binary.symbols.push(Symbol { name, version, is_retired, is_import, member, ..symbol });
        Ok(())
    }
}

/// Whether only an assembler or a linker has a use for the name.
fn is_label(name: &str, format: Format) -> bool {
    const STARTS: [&str; 8] = [
        "@feat.",
        "@comp.id",
        "@vol.md",
        "GCC_except_table",
        "__gnu_lto_",
        "__IMPORT_DESCRIPTOR_",
        "__NULL_IMPORT_DESCRIPTOR",
        "\x7f",
    ];
    name.starts_with(['.', '$'])
        || format == Format::MachO && name.starts_with(['l', 'L'])
        || !name.starts_with("_Z") && STARTS.iter().any(|start| name.starts_with(start))
}

fn name_of(architecture: Architecture) -> Option<&'static str> {
    Some(match architecture {
        Architecture::X86_64 => "x86-64",
        Architecture::I386 => "x86",
        Architecture::Aarch64 => "AArch64",
        Architecture::Arm => "Arm",
        Architecture::Riscv32 => "RISC-V 32",
        Architecture::Riscv64 => "RISC-V 64",
        Architecture::PowerPc => "PowerPC",
        Architecture::PowerPc64 => "PowerPC 64",
        Architecture::Mips => "MIPS",
        Architecture::Mips64 => "MIPS64",
        Architecture::LoongArch64 => "LoongArch 64",
        Architecture::S390x => "s390x",
        Architecture::Wasm32 => "wasm32",
        Architecture::Wasm64 => "wasm64",
        _ => return None,
    })
}
