//! Source as editors and web pages give it.

use crate::{LINUX, symbols};

#[test]
fn an_ellipsis_is_three_dots() {
    assert_eq!(symbols(LINUX, "void log(int, …);"), ["_Z3logiz"]);
}

#[test]
fn it_gives_the_symbols_of_clean_text() {
    let clean = symbols(LINUX, "#define T int\nextern \"C\" void f(T);\nvoid g(char (&)['a']);\n");
    for pasted in [
        "\u{feff}#define T int\r\nextern \"C\" void f(T);\r\nvoid g(char (&)['a']);\r\n",
        "#define\u{a0}T\tint\nextern\u{a0}\"C\"\u{a0}void f(T);\nvoid\u{2003}g(char (&)['a']);",
        "#define T int\nextern “C” void f(T);\nvoid g(char (&)[‘a’]);",
        "#define T int\rextern \"C\" void f(T); // old Mac\rvoid g(char (&)['a']);\r",
        "```cpp\n#define T int\nextern \"C\" void f(T);\nvoid g(char (&)['a']);\n```\n",
        "#define T \\\r\n  int\r\nextern \"C\" void f(T); // ünïcode\r\nvoid g(char (&)['a']);",
    ] {
        assert_eq!(symbols(LINUX, pasted), clean, "{pasted:?}");
    }
}

#[test]
fn every_name_of_a_log_is_mangled_as_its_text_says() {
    let log = "m.o: in function `_Z3runv':\n\
        m.cpp:(.text+0x1): undefined reference to `weave(std::string const&)'\n\
        m.cpp:(.text+0x2): undefined reference to `_Z4spini'\n\
        m.cpp:(.text+0x3): undefined reference to `Foo::count'\n\
        m.cpp:(.text+0x4): undefined reference to `keep(std::list<int, std::allocator<int> >)'\n\
        m.cpp:(.text+0x5): undefined reference to `non-virtual thunk to Loom::stop()'\n";
    let expected =
        ["_Z5weaveRKSs", "_Z4spini", "_ZN3Foo5countE", "_Z4keepSt4listIiSaIiEE", "_ZN4Loom4stopEv"];
    assert_eq!(symbols(LINUX, log), expected);
    let mangled = manglescope::mangle(log, &Default::default());
    assert_eq!(&log[mangled.entities[2].span.clone()], "Foo::count");
    assert!(mangled.notes.iter().any(|note| note.message.contains("thunk")));
}

#[test]
fn a_cut_symbol_in_a_log_is_no_c_name() {
    let mangled = manglescope::mangle("undefined symbol: _ZN4farm9til", &Default::default());
    assert!(mangled.entities.is_empty() && mangled.errors[0].message.contains("cut"));
}

#[test]
fn a_decompilers_prototype_is_mangled() {
    for (prototype, symbol) in [
        ("void __cdecl Loom::weave(Loom *const this, int a2)", "_ZN4Loom5weaveEi"),
        ("__int64 __fastcall Loom::size(const Loom *__hidden this)", "_ZNK4Loom4sizeEv"),
        ("void __thiscall Loom::Loom(Loom *this,int param_1);", "_ZN4LoomC1Ei"),
        ("void __fastcall __noreturn Loom::jam(Loom *this)", "_ZN4Loom3jamEv"),
        ("sym.imp.Loom::weave(int)", "_ZN4Loom5weaveEi"),
    ] {
        assert_eq!(symbols(LINUX, prototype)[0], symbol, "{prototype}");
    }
}
