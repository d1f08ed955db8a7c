//! A symbol converted to another target must be the one that its source has there.

use manglescope::{Options, convert};

use crate::{LINUX, WINDOWS, symbols};

#[test]
fn it_gives_what_the_source_gives() {
    let targets = [LINUX, WINDOWS, "i686-pc-windows-msvc", "arm64-apple-macos"];
    for source in [
        "class Key; void find(const Key&, char (*)[4]);",
        "class Job { public: void run(double) const; };",
        "class Job { public: static int count; };",
        "void log(const std::string&, std::vector<int>);",
        "template <class T> class Box { public: Box(T); }; template class Box<float>;",
    ] {
        for (from, to) in targets.iter().flat_map(|from| targets.map(|to| (from, to))) {
            let converted = convert(&symbols(from, source)[0], &Options::for_target(to).unwrap());
            assert_eq!(
                converted.symbols().next(),
                Some(&*symbols(to, source)[0]),
                "{source}, {from} to {to}"
            );
        }
    }
}

#[test]
fn it_reports_what_the_symbol_does_not_record() {
    let converted = convert("_ZN3Job5countE", &Options::for_target(WINDOWS).unwrap());
    let keys: Vec<_> = converted.assumptions.iter().map(|own| &own.key).collect();
    assert_eq!(keys, ["member:Job::count", "access:Job::count", "type:Job::count"]);
}

#[test]
fn it_says_why_a_symbol_cannot_be_converted() {
    let converted = convert("_ZThn8_N3Job3runEv", &Options::for_target(WINDOWS).unwrap());
    assert_eq!(converted.entities, []);
    assert!(converted.errors[0].message.contains("does not say enough"));
}
