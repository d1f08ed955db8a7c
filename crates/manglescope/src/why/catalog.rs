//! The symbols of the given files that may bear on the missing names.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Found;
use crate::Demangler;
use crate::binary::listing::line_of;
use crate::binary::{self, Binary, Binding, Format, Symbol};
use crate::demangled::{Outline, Role, Spelling, is_library_namespace};
use crate::diff::{code, excerpt};
use crate::log::base_name;

/// A symbol of a file, demangled.
pub(super) struct Known<'a> {
    pub file: &'a Binary,
    pub symbol: Symbol<'a>,
    /// Without the platform's underscore. A listing may have demangled text here too.
    pub name: &'a str,
    pub text: String,
    pub role: Role,
    /// Where its own name is in the text.
    own: Range<usize>,
    /// The wanted scope that it is in, by a number that [`Catalog::number_of`] gives.
    pub scope: Option<usize>,
    fingerprint: OnceCell<u64>,
}

impl Known<'_> {
    pub fn is_defined(&self) -> bool {
        self.symbol.binding != Binding::Undefined
    }

    /// Whether another file could link to it.
    pub fn is_linkable(&self) -> bool {
        self.symbol.binding <= Binding::Hidden
    }

    pub fn own_name(&self) -> &str {
        &self.text[self.own.clone()]
    }

    /// Whether this is a name alone, as C has them.
    pub fn is_bare(&self) -> bool {
        self.own.len() == self.text.len()
    }

    /// Whether the file has the symbol, and not only its text.
    pub fn is_symbol(&self) -> bool {
        self.name != self.text || self.is_bare()
    }

    /// That of its spelling. A name such as `operator<<` has very many to tell apart.
    pub fn fingerprint(&self) -> u64 {
        *self
            .fingerprint
            .get_or_init(|| Spelling::of(Outline::of(&self.text).subject).fingerprint())
    }

    pub fn architecture(&self) -> Option<&str> {
        binary::architecture(self.file, &self.symbol)
    }

    /// Whether the platform puts an underscore before a C name, which a log may or may not show.
    pub fn has_underscore(&self) -> bool {
        self.file.format == Format::MachO
            || self.file.format == Format::Coff && self.architecture() == Some("x86")
    }

    pub fn is_of_c_library(&self) -> bool {
        const LIBRARIES: [&str; 7] =
            ["libc", "libm", "libpthread", "libSystem", "ucrt", "ucrtbase", "msvcrt"];
        let stem = base_name(&self.file.name).split(['.', '-']).next().unwrap_or_default();
        // `libc.a` is as often somebody's third test library, so a small file does not count.
        self.symbol.version.is_some_and(|version| version.starts_with("GLIBC_"))
            || LIBRARIES.contains(&stem) && self.file.symbols.iter().nth(500).is_some()
    }

    pub fn place(&self) -> String {
        binary::place(self.file, &self.symbol)
    }

    /// "`libfarm.a(silo.o)` defines `Silo::fill()`."
    pub fn sentence(&self) -> String {
        format!("{} defines {}.", code(&self.place()), code(&excerpt(&self.text)))
    }

    pub fn found(&self) -> Found {
        Found {
            symbol: self.name.into(),
            text: self.text.clone(),
            file: self.place(),
            line: line_of(&Symbol { name: self.name, ..self.symbol }),
        }
    }
}

/// What all spellings of one name share: `_paint@8` and `paint` are both under `paint`.
pub(super) fn key(name: &str) -> &str {
    let name = name.trim_start_matches(['_', '@']);
    name.split('@').next().unwrap_or(name)
}

/// The names of the scopes, without a standard library's inline namespaces.
pub(super) fn scopes<'t>(outline: &Outline<'t>) -> impl Iterator<Item = &'t str> {
    outline.scopes.iter().map(|step| step.name).filter(|name| !is_library_namespace(name))
}

/// The scope that a symbol is in, as `a::B::`. That of a vtable or typeinfo is its class.
pub(super) fn path(outline: &Outline) -> String {
    let mut path = String::new();
    write_path(outline, &mut path);
    path
}

fn write_path(outline: &Outline, path: &mut String) {
    path.clear();
    for name in scopes(outline).chain(outline.is_table().then_some(outline.own.name)) {
        path.extend([name, "::"]);
    }
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    known: Vec<Known<'a>>,
    by_key: FxHashMap<String, Vec<usize>>,
    by_path: FxHashMap<String, Vec<usize>>,
    /// The paths that something shows to be classes.
    classes: FxHashSet<String>,
}

impl<'a> Catalog<'a> {
    /// Keeps the symbols that share their own name or their scope with one of `wanted`.
    pub fn new(files: &[&'a Binary], wanted: &[&Outline]) -> Self {
        let mut catalog = Self::default();
        for outline in wanted {
            let path = path(outline);
            catalog.note_class(outline, &path);
            catalog.by_key.entry(key(outline.own.name).into()).or_default();
            catalog.by_path.entry(path).or_default();
        }
        let (mut demangler, mut path) = (Demangler::default(), String::new());
        for &file in files {
            for symbol in file.symbols.iter() {
                let name = binary::own_name(file, &symbol);
                let text = binary::text_of(name, &mut demangler);
                let outline = Outline::of(text);
                write_path(&outline, &mut path);
                catalog.note_class(&outline, &path);
                let namesakes = catalog.by_key.get_mut(key(outline.own.name));
                let neighbours = catalog.by_path.get_mut(&path);
                if outline.own.name.is_empty() || namesakes.is_none() && neighbours.is_none() {
                    continue;
                }
                let at = catalog.known.len();
                namesakes.into_iter().for_each(|list| list.push(at));
                let scope = neighbours.map(|list| {
                    list.push(at);
                    list[0]
                });
                let start = outline.own.name.as_ptr().addr() - text.as_ptr().addr();
                let (own, role) = (start..start + outline.own.name.len(), outline.role);
                catalog.known.push(Known {
                    file,
                    symbol,
                    name,
                    text: text.into(),
                    role,
                    own,
                    scope,
                    fingerprint: OnceCell::new(),
                });
            }
        }
        catalog
    }

    fn note_class(&mut self, outline: &Outline, path: &str) {
        if (outline.is_table() || outline.is_surely_member()) && !self.classes.contains(path) {
            self.classes.insert(path.into());
        }
    }

    /// The symbols that have a wanted name, in any scope.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Known<'a>> {
        self.by_key.get(key(name)).into_iter().flatten().map(|&at| &self.known[at])
    }

    /// The symbols of a wanted scope.
    pub fn within(&self, path: &str) -> impl Iterator<Item = &Known<'a>> {
        self.by_path.get(path).into_iter().flatten().map(|&at| &self.known[at])
    }

    /// What the symbols of a wanted scope have as their [`Known::scope`].
    pub fn number_of(&self, path: &str) -> Option<usize> {
        self.by_path.get(path)?.first().copied()
    }

    pub fn is_class(&self, path: &str) -> bool {
        self.classes.contains(path)
    }
}
