//! Object files, libraries and programs, and their symbols.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Reads a file once. Later requests hold the answer, which has only its symbols.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadBinary {
    /// What answers call the file. A log's files are matched with its last part.
    pub name: String,
    /// Last, so that a page can join a file to the rest of the request with no copy.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// What a linker would see of a file. A copy shares its symbols.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binary {
    pub name: String,
    pub format: Format,
    pub kind: Kind,
    /// The files of an archive, or the slices of a universal binary. Any other file has one.
    pub members: Vec<Member>,
    /// The shared libraries that it asks the loader for.
    pub needs: Vec<String>,
    /// Whether it was linked, and shows no symbol but those that it exports or imports.
    pub is_stripped: bool,
    /// What could not be read, in sentences.
    pub notes: Vec<String>,
    pub symbols: Symbols,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    Elf,
    MachO,
    /// Windows' objects and import libraries, and its PE files.
    Coff,
    Wasm,
    /// A listing, or an archive of which only the index was read.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    Object,
    Archive,
    ImportLibrary,
    SharedLibrary,
    Program,
    /// The output of `nm`, `dumpbin` or the like.
    Listing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its name in an archive.
    pub name: Option<String>,
    /// Such as `x86-64` or `AArch64`.
    pub architecture: Option<String>,
}

/// Who can link to a symbol.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Binding {
    /// Any file.
    #[default]
    Global,
    /// The files that are linked together with it, but no user of the shared library they make.
    Hidden,
    /// No other file.
    Local,
    /// It is not defined here, only used.
    Undefined,
}

/// One symbol of a [`Binary`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol<'a> {
    /// As the file has it, without `__imp_` and its version. A listing may have demangled text.
    pub name: &'a str,
    /// The ELF version, such as `GLIBCXX_3.4`.
    pub version: Option<&'a str>,
    pub binding: Binding,
    /// Its place in [`Binary::members`].
    pub member: usize,
    pub is_weak: bool,
    /// Whether this is the `__imp_` pointer to it.
    pub is_import: bool,
    /// Whether it is known to be a variable.
    pub is_data: bool,
    /// Whether its version is kept only for old programs: `@` and not `@@`.
    pub is_retired: bool,
}

/// The symbols of a [`Binary`], packed in one string. A page sends them with each request, and
/// copying one block costs it next to nothing, however many they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Symbols(Arc<String>);

const BINDINGS: [Binding; 4] =
    [Binding::Global, Binding::Hidden, Binding::Local, Binding::Undefined];
/// Added to a symbol's six bits of flags, so that they are a printable character.
const FIRST_FLAGS: u8 = b'0';

impl Symbols {
    /// Each is a line: a character of flags, the member, and after tabs the version and the name.
    pub fn push(&mut self, symbol: Symbol) {
        let Symbol { name, version, binding, member, is_weak, is_import, is_data, is_retired } =
            symbol;
        let version = version.unwrap_or_default();
        if name.contains('\n') || version.contains(['\n', '\t']) {
            return;
        }
        let flags = [is_weak, is_import, is_data, is_retired]
            .into_iter()
            .fold(binding as u8, |flags, flag| flags << 1 | u8::from(flag));
        let lines = Arc::make_mut(&mut self.0);
        lines.push(char::from(FIRST_FLAGS + flags));
        lines.extend([&*member.to_string(), "\t", version, "\t", name, "\n"]);
    }

    pub fn iter(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.0.split_terminator('\n').filter_map(|line| {
            let flags = line.bytes().next()?.checked_sub(FIRST_FLAGS)?;
            let (member, rest) = line.get(1..)?.split_once('\t')?;
            let (version, name) = rest.split_once('\t')?;
            Some(Symbol {
                name,
                version: Some(version).filter(|version| !version.is_empty()),
                binding: *BINDINGS.get(usize::from(flags >> 4))?,
                member: member.parse().ok()?,
                is_weak: flags & 8 != 0,
                is_import: flags & 4 != 0,
                is_data: flags & 2 != 0,
                is_retired: flags & 1 != 0,
            })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Lists the symbols of some files, by namespace and class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListSymbols {
    pub files: Vec<Binary>,
    /// Words that a symbol or its text must all have, in any case.
    pub query: String,
    /// The namespace or class to look in, outermost first.
    pub scope: Vec<String>,
    /// Leaves out the symbols of the scopes within that one.
    pub is_shallow: bool,
    /// Leaves out the symbols that are only used.
    pub is_defined: bool,
    /// Of symbols, and of scopes.
    pub most: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub files: Vec<Summary>,
    /// Those directly within the scope that was asked for, the largest first.
    pub scopes: Vec<Scope>,
    /// By scope, and then by name.
    pub symbols: Vec<Listed>,
    /// How many symbols there would be without a limit.
    pub count: usize,
    /// The same for the scopes.
    pub scope_count: usize,
}

/// What the symbols of one file reveal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub name: String,
    pub format: Format,
    pub kind: Kind,
    /// The format, kind and architectures in words: "ELF shared library for x86-64, stripped".
    pub description: String,
    pub architectures: Vec<String>,
    pub defined: usize,
    pub undefined: usize,
    pub needs: Vec<String>,
    /// The newest of each family of versions that it needs, such as `GLIBCXX_3.4.29`.
    pub needed_versions: Vec<String>,
    /// The standard libraries that its symbols show, as `--stdlib` spells them.
    pub stdlibs: Vec<Tally<crate::Stdlib>>,
    /// The spellings of `__bf16` that they have.
    pub bf16: Vec<Tally<crate::Bf16>>,
    /// The longest symbols, the longest first.
    pub longest: Vec<String>,
    pub notes: Vec<String>,
}

/// How many symbols show something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally<T> {
    pub value: T,
    pub count: usize,
}

/// A namespace or a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub name: String,
    /// Of the symbols in it and in the scopes within it.
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub symbol: String,
    /// The demangled text, or a C name as it stands.
    pub text: String,
    /// Its namespaces and classes without their template arguments, outermost first.
    pub scope: Vec<String>,
    pub binding: Binding,
    pub is_weak: bool,
    /// Whether this is the `__imp_` pointer to it.
    pub is_import: bool,
    pub version: Option<String>,
    /// The file, with its member or slice: `libfarm.a(silo.o)`.
    pub file: String,
}

impl Listed {
    /// Whether the symbol has a text of its own, as a C name has not.
    pub fn is_mangled(&self) -> bool {
        self.symbol != self.text && self.symbol.strip_prefix('_') != Some(&self.text)
    }
}

impl Binding {
    /// The word for people, and in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Hidden => "hidden",
            Self::Local => "local",
            Self::Undefined => "undefined",
        }
    }
}

impl Summary {
    /// What is worth telling, each with its heading.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let tally = |name: &str, count: usize| {
            format!("{name} in {count} symbol{}", if count == 1 { "" } else { "s" })
        };
        let stdlibs = self.stdlibs.iter().map(|own| {
            let is_new_abi = own.value == crate::Stdlib::Libstdcxx;
            tally(
                if is_new_abi { "libstdc++ (`__cxx11` ABI)" } else { own.value.name() },
                own.count,
            )
        });
        let bf16 = self.bf16.iter().map(|own| tally(&format!("`{}`", own.value), own.count));
        let mut facts = vec![
            ("Symbols", format!("{} defined, {} undefined", self.defined, self.undefined)),
            ("Standard library", stdlibs.collect::<Vec<_>>().join(", ")),
            ("bf16", bf16.collect::<Vec<_>>().join(", ")),
            ("Needs", self.needs.join(", ")),
            ("Needs versions", self.needed_versions.join(", ")),
        ];
        facts.retain(|(_, fact)| !fact.is_empty());
        facts
    }
}

/// Whether a file that starts with these bytes is no text. A few hundred are enough to tell.
pub fn is_binary(bytes: &[u8]) -> bool {
    let is_archive = bytes.starts_with(b"!<arch>\n") || bytes.starts_with(b"!<thin>\n");
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    is_archive || !is_utf16 && bytes.iter().take(256).any(|&byte| byte == 0)
}
