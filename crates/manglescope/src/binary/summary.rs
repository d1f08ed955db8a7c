//! What a file's symbols reveal of how it was built.

use super::{Binary, Binding, Format, Kind, Summary, Symbol, Tally};
use crate::{Bf16, Stdlib};

const LONGEST: usize = 3;

#[derive(Default)]
pub(super) struct Tallies<'a> {
    defined: usize,
    undefined: usize,
    stdlibs: Vec<Tally<Stdlib>>,
    bf16: Vec<Tally<Bf16>>,
    needed_versions: Vec<&'a str>,
    longest: Vec<&'a str>,
}

impl<'a> Tallies<'a> {
    pub fn add(&mut self, symbol: &Symbol<'a>, text: &str) {
        if symbol.binding == Binding::Undefined {
            self.undefined += 1;
            self.need(symbol.version.unwrap_or_default());
        } else {
            self.defined += 1;
        }
        count(&mut self.stdlibs, stdlib_of(symbol.name, text));
        count(&mut self.bf16, bf16_of(symbol.name, text));
        let at = self.longest.partition_point(|known| known.len() >= symbol.name.len());
        if at < LONGEST && text != symbol.name && !self.longest.contains(&symbol.name) {
            self.longest.insert(at, symbol.name);
            self.longest.truncate(LONGEST);
        }
    }

    fn need(&mut self, version: &'a str) {
        let Some((family, numbers)) = split_version(version) else { return };
        let is_kin = |known: &&mut &str| split_version(known).is_some_and(|own| own.0 == family);
        match self.needed_versions.iter_mut().find(is_kin) {
            Some(known) if split_version(known).is_some_and(|own| own.1 < numbers) => {
                *known = version
            }
            Some(_) => {}
            None => self.needed_versions.push(version),
        }
    }

    pub fn summary(self, file: &Binary) -> Summary {
        let mut architectures = Vec::new();
        for own in file.members.iter().filter_map(|member| member.architecture.clone()) {
            if !architectures.contains(&own) {
                architectures.push(own);
            }
        }
        Summary {
            name: file.name.clone(),
            format: file.format,
            kind: file.kind,
            description: description(file, &architectures),
            architectures,
            defined: self.defined,
            undefined: self.undefined,
            needs: file.needs.clone(),
            needed_versions: self.needed_versions.into_iter().map(Into::into).collect(),
            stdlibs: self.stdlibs,
            bf16: self.bf16,
            longest: self.longest.into_iter().map(Into::into).collect(),
            notes: file.notes.clone(),
        }
    }
}

/// `GLIBCXX_3.4.29` is `GLIBCXX` and 3, 4, 29.
pub(crate) fn split_version(version: &str) -> Option<(&str, Vec<u32>)> {
    let (family, numbers) = version.rsplit_once('_')?;
    Some((family, numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?))
}

fn count<T: PartialEq>(tallies: &mut Vec<Tally<T>>, value: Option<T>) {
    let Some(value) = value else { return };
    match tallies.iter_mut().find(|tally| tally.value == value) {
        Some(tally) => tally.count += 1,
        None => tallies.push(Tally { value, count: 1 }),
    }
}

/// The standard library that one symbol shows. Most show none: `std::vector` is the same in both
/// ABIs of libstdc++.
pub(crate) fn stdlib_of(symbol: &str, text: &str) -> Option<Stdlib> {
    const MARKS: [(&str, Stdlib); 5] = [
        ("__cxx11::", Stdlib::Libstdcxx),
        ("__1::", Stdlib::Libcxx),
        ("__2::", Stdlib::Libcxx),
        ("__Cr::", Stdlib::Libcxx),
        ("__ndk1::", Stdlib::Ndk),
    ];
    let mut plain = None;
    for (at, _) in text.match_indices("std::") {
        let rest = &text[at + "std::".len()..];
        if let Some(&(_, stdlib)) = MARKS.iter().find(|(mark, _)| rest.starts_with(mark)) {
            return Some(stdlib);
        }
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        if symbol.starts_with('?') {
            plain = Some(Stdlib::Msvc);
        } else if matches!(name, Some("string" | "basic_string" | "list")) {
            plain = Some(Stdlib::LibstdcxxOld);
        }
    }
    plain.or(text.contains("[abi:cxx11]").then_some(Stdlib::Libstdcxx))
}

fn bf16_of(symbol: &str, text: &str) -> Option<Bf16> {
    if symbol.contains("u6__bf16") {
        return Some(Bf16::Vendor);
    }
    (symbol.contains("DF16b") && !text.contains("DF16b")).then_some(Bf16::Standard)
}

fn description(file: &Binary, architectures: &[String]) -> String {
    let is_linked = matches!(file.kind, Kind::SharedLibrary | Kind::Program);
    let format = match file.format {
        Format::Elf => "ELF ",
        Format::MachO => "Mach-O ",
        Format::Coff if is_linked => "PE ",
        Format::Coff => "COFF ",
        Format::Wasm => "WebAssembly ",
        _ => "",
    };
    let kind = match file.kind {
        Kind::Object => "object file",
        Kind::Archive => "static library",
        Kind::ImportLibrary => "import library",
        Kind::SharedLibrary => "shared library",
        Kind::Program => "program",
        _ => "listing",
    };
    let mut words = [format, kind].concat();
    if !architectures.is_empty() {
        words += &format!(" for {}", architectures.join(" and "));
    }
    if file.is_stripped && file.format != Format::Coff {
        words += ", stripped";
    }
    words
}
