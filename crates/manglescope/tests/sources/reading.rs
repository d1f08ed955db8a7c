//! A text with no semicolon may be source, or a demangler's.

use manglescope::{Options, Stdlib, Topic, mangle};

use crate::{LINUX, for_target, symbols};

fn chosen(text: &str) -> Option<String> {
    let mut assumptions = for_target(LINUX, text).assumptions.into_iter();
    assumptions.find(|own| matches!(own.topic(), Some((Topic::Reading, _)))).map(|own| own.chosen)
}

#[test]
fn a_semicolon_does_not_change_a_declaration() {
    assert_eq!(symbols(LINUX, "void f(vector<int>)"), symbols(LINUX, "void f(vector<int>);"));
}

#[test]
fn the_reading_is_reported_only_where_it_matters() {
    assert_eq!(chosen("void f(vector<int>)").as_deref(), Some("source"));
    assert_eq!(chosen("f(vector<int>)").as_deref(), Some("a demangler's text"));
    for text in ["void f(vector<int>);", "f(int)", "vtable for Shape"] {
        assert_eq!(chosen(text), None, "{text}");
    }
}

#[test]
fn either_reading_can_be_chosen() {
    for (text, reading, symbol) in [
        ("void f(vector<int>)", "a demangler's text", "_Z1f6vectorIiE"),
        ("f(vector<int>)", "source", "_Z1fSt6vectorIiSaIiEE"),
    ] {
        let mut options = Options::default();
        options.choices.insert(Topic::Reading.key("text"), reading.into());
        assert!(mangle(text, &options).symbols().eq([symbol]), "{text}");
    }
}

#[test]
fn a_written_tag_stays_where_the_library_has_none() {
    let mut options = Options::default();
    options.stdlib = Some(Stdlib::LibstdcxxOld);
    for (text, symbol) in [
        (
            "std::ios_base::failure[abi:cxx11]::what() const",
            "_ZNKSt8ios_base7failureB5cxx114whatEv",
        ),
        ("std::ios_base::failure::failure[abi:v2]()", "_ZNSt8ios_base7failureC1B2v2Ev"),
    ] {
        assert_eq!(mangle(text, &options).symbols().next(), Some(symbol));
    }
}
