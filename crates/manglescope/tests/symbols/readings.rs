//! From symbols to text and back.

use std::process::Command;

use manglescope::explain::explain;
use manglescope::{Demangler, Style, demangle, remangle};

use crate::cases::{ITANIUM, MSVC, rows};
use crate::invariants::check;

#[test]
fn known_symbols_are_read_explained_and_rebuilt() {
    for (symbol, text) in rows(ITANIUM).chain(rows(MSVC)) {
        assert_eq!(demangle(symbol).as_deref(), Ok(text), "{symbol}");
        check(symbol);
    }
}

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect(program);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Rust links with `cc` on Linux, so that and `nm` are there.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads the system's libstdc++")]
fn libstdcxx_is_read_and_rebuilt() {
    let library = output("cc", &["-print-file-name=libstdc++.so.6"]);
    let listing = output("nm", &["--dynamic", library.trim()]);
    let symbols: Vec<&str> =
        listing.split([' ', '@', '\n']).filter(|word| word.starts_with("_Z")).collect();
    assert!(symbols.len() > 3000, "only {} symbols", symbols.len());
    let mut demangler = Demangler::default();
    for symbol in &symbols {
        assert_eq!(demangler.demangle(symbol).err(), None, "{symbol}");
        assert_eq!(remangle(symbol).as_deref(), Ok(*symbol));
    }
    for symbol in symbols.iter().step_by(8) {
        check(symbol);
        assert_eq!(explain(symbol).canonical, None, "{symbol}");
    }
}

#[test]
fn errors_say_where_and_what_was_expected() {
    for (symbol, at, message) in [
        ("_ZN4farm9till", 8, "expected a name of 9 bytes, but only 4 are left"),
        ("_Z3a", 2, "expected a name of 3 bytes, but only 1 is left"),
        (
            "_ZN4farm4till",
            13,
            "expected a name, or the `E` that ends a nested name, but the symbol ends",
        ),
        ("_Z1f1AS0_", 6, "`S0_` is the second entry, but the table has only 1 so far"),
        ("_Z1fIiEvT0_", 8, "`T0_` is the second template argument, but the function has 1"),
        ("_ZCI21Av", 2, "expected a class before its constructor, found `C`"),
        ("_Z1fP!", 5, "expected a type, found `!`"),
        ("?f@@YAXH", 8, "expected a parameter type, `@` or `Z`, but the symbol ends"),
        ("?f@@YAXPEZH@Z", 9, "expected qualifiers, `A` to `D`, found `Z`"),
        ("?f@@YAXU5@@Z", 8, "back-reference `5` is past the table of names, which holds 1 so far"),
        ("?f@@YAXXZé", 9, "expected the end of the symbol, found `é`"),
    ] {
        let error = demangle(symbol).unwrap_err();
        assert_eq!((error.span.start, error.message.as_str()), (at, message), "{symbol}");
        check(symbol);
    }
}

#[test]
fn styles_shorten_the_text() {
    let map = "_Z4findRKSt3mapINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEiSt4lessIS5_ESaISt4pairIKS5_iEEE";
    let vector = "?f@@YAXAEBV?$vector@HV?$allocator@H@std@@@std@@@Z";
    for (style, symbol, text) in [
        (Style::Readable, map, "find(std::map<std::string, int> const&)"),
        (Style::Readable, vector, "void f(std::vector<int> const &)"),
        (Style::Readable, "_Z3retB5cxx11v", "ret()"),
        (Style::Readable, "_ZlsIiEv1AIT_ES1_", "void operator<<<int>(A<int>, int)"),
        (Style::Readable, "_Z1fSt6vectorIi4PoolIiEE", "f(std::vector<int, Pool<int>>)"),
        (Style::NameOnly, "_ZNK1A1fIiEEvT_", "A::f<int>"),
        (Style::NameOnly, "_ZTV1A", "vtable for A"),
        (Style::NameOnly, "??BA@@QEBAHXZ", "A::operator int"),
    ] {
        assert_eq!(Demangler::new(style).demangle(symbol), Ok(text));
    }
}

#[test]
fn long_lists_are_folded() {
    let (a, b) = ("a".repeat(50), "b".repeat(50));
    assert_eq!(
        Demangler::new(Style::Folded).demangle(&format!("_Z1f50{a}IiE50{b}")).unwrap(),
        format!("f(\n  {a}<int>,\n  {b}\n)")
    );
}

#[test]
fn forms_that_only_some_demanglers_know_are_read_and_rebuilt() {
    for (symbol, text) in [
        ("_ZL3foo_2", "foo"),
        ("_ZL3foo__12_v", "foo()"),
        ("_ZZL3foo_2vE4var1", "foo()::var1"),
        ("_ZTSz", "typeinfo name for ..."),
        ("_ZZ1fvE7Opcodes10", "f()::Opcodes"),
        ("?glaze@pottery@@$$FYAXH@Z", "void __cdecl pottery::glaze(int)"),
        ("?main@@$$HYMHXZ", "int __clrcall main(void)"),
    ] {
        assert_eq!(manglescope::demangle(symbol).as_deref(), Ok(text));
        assert_eq!(manglescope::remangle(symbol).as_deref(), Ok(symbol));
        crate::invariants::check(symbol);
    }
}
