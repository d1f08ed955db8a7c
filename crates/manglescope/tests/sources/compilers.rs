//! The symbols that real compilers define for the cases, as `scripts/record_goldens.py` recorded
//! them. None may be missing, and none invented.

use std::collections::HashMap;

use manglescope::{Entity, Label, Linkage, Options, Symbol, mangle};

fn options(setup: &str) -> Options {
    let words: Vec<_> = setup.split(' ').collect();
    let mut options = Options::for_target(words[0]).unwrap();
    options.compiler = words[1].parse().unwrap();
    options.stdlib = words.get(2).map(|stdlib| stdlib.parse().unwrap());
    options
}

fn columns(block: &str) -> Vec<(&str, &str)> {
    block.lines().filter_map(|line| line.split_once('\t')).collect()
}

/// The kinds of symbol that we list although a compiler does not define them. A specialization of a
/// function template is never among them: that would be one which the source does not use.
fn is_listed_on_purpose(entity: &Entity, symbol: &Symbol, source: &str, defined: &[&str]) -> bool {
    use Label::*;
    let has_other_symbol = entity.symbols.iter().any(|other| defined.contains(&&*other.text));
    let is_lambda = entity.name.contains("(lambda)");
    let is_specialized = entity.name.contains('<') && !is_lambda;
    match symbol.kind {
        // Another file defines it, or it has template arguments of our own.
        _ if entity.declared_only || entity.proposed || source.contains("extern template") => true,
        // A compiler defines only the variants that the file needs.
        CompleteConstructor | BaseConstructor | CompleteDestructor | BaseDestructor
        | DeletingDestructor
            if has_other_symbol =>
        {
            true
        }
        // The same goes for the members that it declares by itself,
        ImplicitDefaultConstructor
        | ImplicitDestructor
        | InheritedConstructor
        | ClosureConversion
        | ClosureInvoker
        | ScalarDeletingDestructor
        | VectorDeletingDestructor => true,
        // for a class's tables and a thread-local variable's functions,
        Vtable
        | Vtt
        | Typeinfo
        | TypeinfoName
        | Vftable
        | Vbtable
        | RttiLocator
        | RttiTypeDescriptor
        | RttiBaseDescriptor
        | RttiBaseArray
        | RttiHierarchy
        | ThreadLocalWrapper
        | ThreadLocalInitializer => true,
        // and for what is inline or static, if nothing that can run uses it.
        Variable => entity.linkage != Linkage::External,
        _ => entity.linkage != Linkage::External && !is_specialized,
    }
}

/// Only GCC 16 is recorded with its aliases.
fn is_unrecorded(setup: &str, symbol: &Symbol) -> bool {
    symbol.kind == Label::OlderGccAlias && !setup.contains("gcc-16")
}

fn check(cases: &str, recorded: &str) {
    let mut blocks = recorded.split("\n\n");
    let setups = columns(blocks.next().unwrap());
    let recorded: HashMap<_, _> =
        blocks.map(|block| (block.lines().next().unwrap(), columns(block))).collect();
    let mut wrong = Vec::new();
    for source in cases.split("\n\n") {
        let name = source[3..].split([':', '\n']).next().unwrap();
        assert!(!recorded[name].is_empty(), "no compiler accepted `{name}`");
        for (letter, setup) in &setups {
            let wanted: Vec<_> =
                recorded[name].iter().filter(|(letters, _)| letters.contains(letter)).collect();
            if wanted.is_empty() {
                continue;
            }
            let mangled = mangle(source, &options(setup));
            let missing =
                wanted.iter().filter(|(_, symbol)| !mangled.symbols().any(|own| own == *symbol));
            wrong.extend(missing.map(|(_, symbol)| format!("{name}, {setup}: no {symbol}")));
            let defined: Vec<_> = wanted.iter().map(|(_, symbol)| *symbol).collect();
            for entity in &mangled.entities {
                let is_invented = |symbol: &&Symbol| {
                    !defined.contains(&&*symbol.text)
                        && !is_listed_on_purpose(entity, symbol, source, &defined)
                        && !is_unrecorded(setup, symbol)
                };
                let invented = entity.symbols.iter().filter(is_invented);
                wrong.extend(invented.map(|Symbol { text, kind, .. }| {
                    format!("{name}, {setup}: invented {text} ({kind:?})")
                }));
            }
            wrong.extend(mangled.errors.iter().map(|error| format!("{name}, {setup}: {error}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_call_instantiates_only_what_it_calls() {
    let source = "template <class... T> void v(T...) {} void u() { v<long>(1, 2); }";
    let mangled = mangle(source, &Options::default());
    assert_eq!(mangled.symbols().collect::<Vec<_>>(), ["_Z1vIJliEEvDpT_", "_Z1uv"]);
}

#[test]
fn what_never_runs_has_no_symbol() {
    let symbols = |source: &str| crate::symbols(crate::LINUX, source);
    assert_eq!(symbols("int f() { return []() consteval { return 1; }(); }"), ["_Z1fv"]);

    let asserts = "#include <cassert>
        template <class T> bool ok(T) { return true; } void f() { assert(ok(1)); }";
    assert_eq!(symbols(asserts), ["_Z2okIiEbT_", "_Z1fv"]);
    let unchecked = symbols(&format!("#define NDEBUG\n{}", asserts.replace("(1)", "('c')")));
    assert!(!unchecked.contains(&"_Z2okIcEbT_".into()));
}

macro_rules! cases {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(
                include_str!(concat!("../cases/", stringify!($name), ".cpp")),
                include_str!(concat!("../cases/", stringify!($name), ".tsv")),
            );
        }
    )*};
}

cases!(
    calls,
    constants,
    declarations,
    extensions,
    generated,
    layout,
    library,
    modern,
    targets,
    templates,
    versions
);
