//! A catalogue of the common built-ins of OpenCL C and of SPIR-V, and what front-end authors
//! ask about them. The prototypes are mangled like any other source.

mod ir;

use crate::{Language, Options};
use manglescope_vocabulary::target::Target;

pub use ir::declaration;

/// `[Title]` begins a group. `@ a b` lists what `@` stands for in the lines that follow it.
/// Any other line is a prototype, with `|` between the names that share it. After `2.0 `, it
/// is not in OpenCL C 1.2.
const CATALOGUE: &str = include_str!("catalogue.txt");

/// One overload of a built-in function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub group: &'static str,
    pub name: String,
    /// A whole source, such as `size_t get_global_id(uint);`.
    pub prototype: String,
}

/// Every built-in of the catalogue that a version of the language has, by group.
pub fn builtins(language: Language) -> Vec<Builtin> {
    let (mut group, mut values, mut found) = ("", "", Vec::new());
    for line in CATALOGUE.lines() {
        let line = match line.strip_prefix("2.0 ") {
            Some(_) if language == Language::OpenCl12 => continue,
            rest => rest.unwrap_or(line),
        };
        let Some((head, parameters)) = line.split_once('(') else {
            match line.strip_prefix("@ ") {
                Some(list) => values = list,
                None => group = line.trim_matches(['[', ']']),
            }
            continue;
        };
        let (result, names) = head.split_once(' ').unwrap_or_default();
        for name in names.split('|') {
            let prototype = format!("{result} {name}({parameters};");
            let values = values.split(' ').take(if line.contains('@') { usize::MAX } else { 1 });
            found.extend(values.map(|value| Builtin {
                group,
                name: name.replace('@', value),
                prototype: prototype.replace('@', value),
            }));
        }
    }
    found
}

/// The built-ins whose prototype or group has every word of the query, exact names first.
pub fn search(query: &str, language: Language) -> Vec<Builtin> {
    let query = query.to_ascii_lowercase();
    let (mut exact, mut others) = (Vec::new(), Vec::new());
    for builtin in builtins(language) {
        let text = format!("{} {}", builtin.group, builtin.prototype).to_ascii_lowercase();
        if query.split_whitespace().all(|word| text.contains(word)) {
            let named =
                query.split_whitespace().any(|word| builtin.name.eq_ignore_ascii_case(word));
            if named { &mut exact } else { &mut others }.push(builtin);
        }
    }
    exact.append(&mut others);
    exact
}

/// The symbols that a source has across the targets that use the Itanium scheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portability {
    /// Each list of main symbols, with the targets that give it. None, if the source is in doubt.
    pub symbols: Vec<(String, Vec<&'static Target>)>,
    /// Why there is more than one.
    pub reasons: Vec<&'static str>,
}

/// Mangles a source for every Itanium target, with the other options as given.
pub fn portability(source: &str, options: &Options) -> Portability {
    let symbol = |target| {
        let mangled = crate::mangle(source, &as_opencl(options).on_target(target));
        let main = mangled.entities.iter().filter_map(|entity| entity.symbols.first());
        let main: Vec<_> = main.map(|symbol| symbol.text.as_str()).collect();
        let is_sure = mangled.errors.is_empty() && mangled.assumptions.is_empty();
        (is_sure && !main.is_empty()).then(|| main.join(" "))
    };
    let mut symbols: Vec<(String, Vec<_>)> = Vec::new();
    for target in Target::all().filter(|target| !target.is_msvc()) {
        let Some(symbol) = symbol(target) else { continue };
        match symbols.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, targets)) => targets.push(target),
            None => symbols.push((symbol, vec![target])),
        }
    }
    // Each pair of targets differs in just one respect.
    let differ = |a, b| Target::find(a).and_then(symbol) != Target::find(b).and_then(symbol);
    let reasons = [
        ("spir", "spir64", "`size_t` and its relatives follow the width of a pointer"),
        ("spir64", "x86_64", "each target has its own spelling of an address space"),
    ];
    Portability {
        symbols,
        reasons: reasons
            .into_iter()
            .filter(|&(a, b, _)| differ(a, b))
            .map(|(.., reason)| reason)
            .collect(),
    }
}

fn as_opencl(options: &Options) -> Options {
    options.in_language(if options.language.is_opencl() {
        options.language
    } else {
        Language::OpenCl
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_puts_the_exact_name_first() {
        let search = |query| search(query, Language::OpenCl);
        assert_eq!(search("SQRT float4")[0].prototype, "float4 sqrt(float4);");
        assert_eq!(
            search("workgroupsize")[0].prototype,
            "size_t __spirv_BuiltInWorkgroupSize(int);"
        );
        assert_eq!(search("no such thing"), []);
    }

    #[test]
    fn version_1_2_is_offered_only_its_own() {
        let found = |query, language| search(query, language).len();
        assert!(found("atomic_load", Language::OpenCl) > 0);
        assert_eq!(found("atomic_load", Language::OpenCl12), 0);
        assert_eq!(found("work_group_reduce", Language::OpenCl12), 0);
        assert_eq!(found("sqrt", Language::OpenCl12), found("sqrt", Language::OpenCl));
    }

    #[test]
    fn portability_judges_every_entity_and_no_symbol() {
        let of = |source| portability(source, &Options::default());
        assert!(of("void f(int); void g(__global int *);").symbols.len() > 1);
        assert_eq!(of("_Z6vload4mPU3AS1Kf").symbols, []);
        assert_eq!(of("void f(Unknown);").symbols, []);
    }

    #[test]
    fn every_builtin_has_a_symbol_of_its_own() {
        let options = as_opencl(&Options::for_target("spir64").unwrap());
        let mut symbols = std::collections::HashSet::new();
        for Builtin { prototype, .. } in builtins(Language::OpenCl) {
            let mangled = crate::mangle(&prototype, &options);
            assert!(
                mangled.errors.is_empty() && mangled.assumptions.is_empty(),
                "{prototype}: {mangled:?}"
            );
            assert!(symbols.insert(mangled.symbols().collect::<String>()), "{prototype}");
        }
    }

    #[test]
    fn portability_names_its_reasons() {
        let of = |prototype| portability(prototype, &Options::default());
        assert_eq!(of("size_t get_global_id(uint);").symbols.len(), 1);
        assert!(
            matches!(of("int work_group_broadcast(int, size_t);").reasons[..], [reason] if reason.contains("size_t"))
        );
        assert!(
            matches!(of("int atomic_inc(volatile __global int *);").reasons[..], [reason] if reason.contains("address space"))
        );
    }
}
