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
