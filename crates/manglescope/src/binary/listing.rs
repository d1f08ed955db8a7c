//! Listings of symbols from `nm`, `dumpbin`, `readelf` and `objdump`.

use super::{Binary, Binding, Kind, Member, Symbol, empty};
use crate::Style;
use crate::log::{Log, Name, is_c_name};
use crate::scan::{Scanner, Settings, is_address, nm_line};

/// Whether a text lists several symbols, and is not a linker's message about one.
pub fn is_listing(text: &str) -> bool {
    let mut reader = Lines::default();
    text.lines().filter(|line| reader.symbol(line).is_some()).nth(1).is_some()
        && Log::read(text).problems.is_empty()
}

/// The error follows the file's name in a sentence.
pub(super) fn read(name: &str, text: &str) -> Result<Binary, String> {
    let (mut file, mut reader) = (empty(name, Kind::Listing), Lines::default());
    file.members.push(Member::default());
    for line in text.trim_start_matches('\u{feff}').lines() {
        if let Some(symbol) = reader.symbol(line) {
            file.symbols.push(Symbol { member: file.members.len() - 1, ..symbol });
        } else if let Some(member) = line.strip_suffix(':').filter(|own| own.ends_with(".o")) {
            file.members.push(Member { name: Some(member.into()), architecture: None });
        }
    }
    if !file.symbols.is_empty() {
        return Ok(file);
    }
    let is_script = ["GROUP", "INPUT"].iter().any(|word| text.contains(word));
    Err(match text.trim() {
        "" => "is empty",
        _ if is_script => "is a linker script: give the libraries that it names",
        _ => "is text, and lists no symbols",
    }
    .into())
}

/// Reads the lines of a listing, one at a time.
pub(crate) struct Lines {
    scanner: Scanner,
}

impl Default for Lines {
    fn default() -> Self {
        Self { scanner: Scanner::new(Style::Llvm, Settings::default()) }
    }
}

impl Lines {
    /// The symbol of a line. Its name is a slice of the line.
    pub fn symbol<'a>(&mut self, line: &'a str) -> Option<Symbol<'a>> {
        let (before, written, letter) = match nm_line(line) {
            Some((letter, name)) => ("", name, Some(letter)),
            None => {
                let (before, written) = self.mangled(line).or_else(|| c_name(line))?;
                (before, written, letter_in(before))
            }
        };
        let has = |wanted: &[&str]| before.split_whitespace().any(|word| wanted.contains(&word));
        let binding = match letter {
            Some('U' | 'w' | 'v') => Binding::Undefined,
            _ if has(&["UNDEF", "UND", "*UND*"]) => Binding::Undefined,
            Some('t' | 'd' | 'b' | 'r' | 's') => Binding::Local,
            _ if has(&["Static", "LOCAL", "l"]) => Binding::Local,
            _ if has(&["HIDDEN", ".hidden"]) => Binding::Hidden,
            _ => Binding::Global,
        };
        let (name, version, is_import) = Name::parts(written);
        Some(Symbol {
            name,
            version,
            binding,
            member: 0,
            is_weak: matches!(letter, Some('W' | 'V' | 'w' | 'v')) || has(&["WEAK"]),
            is_import,
            is_data: matches!(letter, Some('D' | 'B' | 'R' | 'C' | 'd' | 'b' | 'r')),
            is_retired: version.is_some() && !written.contains("@@"),
        })
    }

    /// What stands before the first mangled symbol, and the symbol with its `__imp_` and version.
    fn mangled<'a>(&mut self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (found, _) = self.scanner.next(line.as_bytes(), 0)?;
        let before = &line[..found.start];
        let before = before.strip_suffix("__imp_").unwrap_or(before);
        let after = &line[found.end..];
        let is_in_version = |c: char| c.is_ascii_alphanumeric() || "@_.".contains(c);
        let rest =
            if after.starts_with('@') { after.trim_start_matches(is_in_version) } else { after };
        Some((before, &line[before.len()..line.len() - rest.len()]))
    }
}

/// `nm`'s letter, where the address before it was shortened or left out.
fn letter_in(before: &str) -> Option<char> {
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let rest: String = before.split_whitespace().skip_while(is_number).collect();
    rest.parse().ok().filter(char::is_ascii_alphabetic)
}

/// The same for a C name, which only the shape of its line tells from other words.
fn c_name(line: &str) -> Option<(&str, &str)> {
    // readelf has the number of a version last.
    let line = line.trim_end();
    let line =
        line.rsplit_once(" (").filter(|(own, _)| own.contains('@')).map_or(line, |own| own.0);
    let (before, written) = line.rsplit_once(char::is_whitespace)?;
    let mut words = before.split_whitespace();
    let last = words.next_back()?;
    let has_address = before.split_whitespace().any(is_address);
    let is_letter = last.len() == 1 && last.starts_with(char::is_alphabetic);
    let is_nm = is_letter && words.all(is_address);
    let is_dumpbin = has_address && last == "|" || is_address(last);
    let has_type = |word| matches!(word, "FUNC" | "OBJECT" | "NOTYPE" | "DF" | "DO");
    let is_elf_table = has_address && before.split_whitespace().any(has_type);
    (is_c_name(Name::parts(written).0) && (is_nm || is_dumpbin || is_elf_table))
        .then_some((before, written))
}

/// A line that [`Lines::symbol`] reads back as this symbol.
pub(crate) fn line_of(symbol: &Symbol) -> String {
    let letter = match symbol.binding {
        Binding::Global | Binding::Hidden => 'T',
        Binding::Local => 't',
        Binding::Undefined => 'U',
    };
    let import = if symbol.is_import { "__imp_" } else { "" };
    let at = if symbol.is_retired { "@" } else { "@@" };
    let version = symbol.version.map(|version| [at, version].concat()).unwrap_or_default();
    format!("00000000 {letter} {import}{}{version}", symbol.name)
}
