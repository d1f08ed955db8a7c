//! Every symbol that real compilers define for the cases, as `scripts/record_goldens.py` recorded it.

use std::collections::HashMap;

use manglescope::{Options, mangle};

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

cases!(constants, declarations, generated, layout, library, targets, templates, versions);
