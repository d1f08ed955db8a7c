//! The symbols of object files, archives, shared libraries and programs.
//!
//! ```
//! use manglescope::binary::{self, Binding};
//!
//! let file = binary::read("farm.txt", b"0000000000001139 T _ZN4farm4tillEid\n")?;
//! let symbol = file.symbols.iter().next().unwrap();
//! assert_eq!((symbol.name, symbol.binding), ("_ZN4farm4tillEid", Binding::Global));
//! # Ok::<(), manglescope::binary::Unreadable>(())
//! ```

mod formats;
mod inventory;
pub(crate) mod listing;
mod reader;
mod summary;
mod wasm;

pub use manglescope_protocol::binaries::{
    Binary, Binding, Format, Inventory, Kind, ListSymbols, Listed, Member, Scope, Summary, Symbol,
    Symbols, Tally, is_binary,
};

pub use self::inventory::list;
pub use self::listing::is_listing;
pub(crate) use self::summary::{split_version, stdlib_of};
use crate::log::Name;
use crate::{Demangler, Scheme};

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` {reason}")]
#[non_exhaustive]
pub struct Unreadable {
    pub name: String,
    /// Follows the name: "is damaged or cut short".
    pub reason: String,
}

/// Reads ELF, Mach-O, PE, COFF and WebAssembly files, archives and import libraries of them, and
/// listings from `nm`, `dumpbin`, `readelf` or `objdump` in UTF-8. Answers call the file `name`.
pub fn read(name: &str, bytes: &[u8]) -> Result<Binary, Unreadable> {
    let read = if is_binary(bytes) {
        formats::read(name, bytes)
    } else {
        listing::read(name, &String::from_utf8_lossy(bytes))
    };
    read.map_err(|reason| Unreadable { name: name.into(), reason })
}

/// A file with nothing in it yet.
pub(crate) fn empty(name: &str, kind: Kind) -> Binary {
    Binary {
        name: name.into(),
        format: Format::Unknown,
        kind,
        members: Vec::new(),
        needs: Vec::new(),
        is_stripped: false,
        notes: Vec::new(),
        symbols: Symbols::default(),
    }
}

/// The name of a symbol as LLVM IR has it: without Mach-O's underscore, or the one before `_Z`.
pub(crate) fn own_name<'a>(file: &Binary, symbol: &Symbol<'a>) -> &'a str {
    match file.format {
        Format::MachO => symbol.name.strip_prefix('_').unwrap_or(symbol.name),
        _ => Name::without_underscore(symbol.name),
    }
}

/// The demangled text of a name, or the name as it stands.
pub(crate) fn text_of<'a>(name: &'a str, demangler: &'a mut Demangler) -> &'a str {
    let is_mangled = Scheme::of(name).is_some() || name.starts_with("_R");
    if is_mangled { demangler.demangle(name).unwrap_or(name) } else { name }
}

pub(crate) fn architecture<'a>(file: &'a Binary, symbol: &Symbol) -> Option<&'a str> {
    file.members.get(symbol.member)?.architecture.as_deref()
}

/// The file of a symbol with its member or slice, as linkers write it: `libfarm.a(silo.o)`.
pub(crate) fn place(file: &Binary, symbol: &Symbol) -> String {
    let member = file.members.get(symbol.member).and_then(|member| member.name.as_deref());
    let slice = architecture(file, symbol).filter(|_| file.members.len() > 1);
    match member.or(slice) {
        Some(member) => format!("{}({member})", file.name),
        None => file.name.clone(),
    }
}
