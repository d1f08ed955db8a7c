//! A name as linkers and listings write it, and the quotes and files around it.

use crate::Scheme;
use crate::demangled::Outline;

/// What a symbol or its text has around it that the linker must also match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    /// A symbol, a C name or demangled text.
    pub text: String,
    /// The ELF version, such as `GLIBCXX_3.4`.
    pub version: Option<String>,
    /// Whether this is the `__imp_` pointer that a DLL's import library defines.
    pub is_import: bool,
}

impl Name {
    pub fn read(written: &str) -> Self {
        let (text, version, is_import) = Self::parts(written);
        Self { text: text.into(), version: version.map(Into::into), is_import }
    }

    /// The text, which is a slice of `written`, the version, and whether it is an import.
    pub fn parts(written: &str) -> (&str, Option<&str>, bool) {
        let written = written.trim();
        // GNU ld for 32-bit Windows drops the first underscore.
        let imported = ["__declspec(dllimport) ", "__imp_", "_imp_"]
            .iter()
            .find_map(|prefix| written.strip_prefix(prefix));
        let (text, version) = split_version(imported.unwrap_or(written));
        (Self::without_underscore(text), version, imported.is_some())
    }

    /// Mach-O and 32-bit MinGW put an underscore before every symbol.
    pub fn without_underscore(symbol: &str) -> &str {
        if symbol.starts_with("__Z") { &symbol[1..] } else { symbol }
    }

    /// A message that reads back as this name, with the `symbol` in place of its text if it is known.
    pub fn line(&self, symbol: Option<&str>) -> String {
        let import = if self.is_import { "__declspec(dllimport) " } else { "" };
        let version =
            self.version.as_ref().map(|own| format!(", version {own}")).unwrap_or_default();
        format!("undefined symbol: {import}{}{version}", symbol.unwrap_or(&self.text))
    }

    /// The demangled text, or the name as it stands.
    pub fn demangled(&self) -> String {
        let text = self.is_symbol().then(|| crate::demangle(&self.text).ok());
        text.flatten().unwrap_or_else(|| self.text.clone())
    }

    /// The steps of its qualified name, without types.
    pub fn qualified(&self) -> Vec<String> {
        Outline::of(&self.demangled()).steps().map(|step| step.name.into()).collect()
    }

    /// Whether the text is mangled, though perhaps cut short.
    pub fn is_symbol(&self) -> bool {
        Scheme::of(&self.text).is_some() && !self.text.contains(' ')
    }
}

/// Parts a name from its `@GLIBCXX_3.4` or `@@V1`. MSVC's symbols have `@` of their own, and the
/// `@8` of `_paint@8` is a calling convention.
fn split_version(name: &str) -> (&str, Option<&str>) {
    match name.rsplit_once('@') {
        Some((own, version))
            if !own.is_empty()
                && !own.contains('?')
                && version.starts_with(char::is_alphabetic)
                && version.chars().all(is_in_version) =>
        {
            (own.trim_end_matches('@'), Some(version).filter(|&version| version != "plt"))
        }
        _ => (name, None),
    }
}

pub(super) fn is_in_version(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.-".contains(c)
}

pub(crate) fn is_c_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || "_$@".contains(c))
        && word.chars().all(|c| c.is_alphanumeric() || "_$@".contains(c))
}

/// Each opening quote of the translations of binutils, with what may close it. Markdown turns
/// GNU's `` `name' `` into `` `name` ``.
const QUOTES: [(char, &str); 11] = [
    ('`', "'’`"),
    ('\'', "'’"),
    ('"', "\""),
    ('‘', "’'"),
    ('’', "’"),
    ('“', "”“"),
    ('”', "”"),
    ('„', "“”"),
    ('«', "»"),
    ('»', "«"),
    ('「', "」"),
];

/// What is inside the quotes that `text` starts with, and what follows them.
pub(super) fn quoted(text: &str) -> Option<(&str, &str)> {
    let opening = text.chars().next()?;
    let (_, closers) = QUOTES.iter().find(|(known, _)| *known == opening)?;
    let inside = &text[opening.len_utf8()..];
    let is_literal_operator =
        |at: usize| inside[..at].ends_with("operator") || inside[..at].ends_with("operator\"");
    let closing = inside
        .char_indices()
        .find(|&(at, c)| closers.contains(c) && !(c == '"' && is_literal_operator(at)));
    Some(match closing {
        Some((at, c)) => (inside[..at].trim(), &inside[at + c.len_utf8()..]),
        None => (inside.trim(), ""),
    })
}

/// Where the first quote opens. The apostrophe of `n'est` opens none.
pub(super) fn first_quote(text: &str) -> Option<usize> {
    let opens = |&(at, c): &(usize, char)| {
        let is_apostrophe = "'’".contains(c) && text[..at].ends_with(|c: char| c.is_lowercase());
        !is_apostrophe && QUOTES.iter().any(|(known, _)| *known == c)
    };
    text.char_indices().find(opens).map(|(at, _)| at)
}

/// Whether a word is the path of an object file or a library, or a member of one: `libm.a(sin.o)`.
pub(super) fn is_binary_file(word: &str) -> bool {
    const EXTENSIONS: [&str; 11] =
        ["o", "obj", "a", "lib", "rlib", "so", "dylib", "dll", "pyd", "node", "cubin"];
    let path = word.split(['(', '[']).next().unwrap_or(word);
    path.contains(".so.")
        || path
            .rsplit_once('.')
            .is_some_and(|(stem, extension)| !stem.is_empty() && EXTENSIONS.contains(&extension))
}

/// The object files and libraries that a part of a line names.
pub(super) fn binary_files(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ":：;,'\"`>".contains(c))
        .map(|word| {
            let word = word.trim_start_matches('(').trim_end_matches('.');
            if word.contains('(') { word } else { word.trim_end_matches(')') }
        })
        .filter(|word| is_binary_file(word))
}

/// A file's name without its folders or its member.
pub(crate) fn base_name(path: &str) -> &str {
    let file = path.split(['(', '[']).next().unwrap_or(path);
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}
