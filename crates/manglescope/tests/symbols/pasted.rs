//! Text as people paste it.

use manglescope::scan::{self, Input};

fn symbols(text: &str) -> Vec<&str> {
    scan::symbols(text.as_bytes()).map(|found| &text[found]).collect()
}

#[test]
fn symbols_are_found_in_the_output_of_tools() {
    for (before, symbol, after) in [
        ("0000000000001139 T ", "_Z1fi", "\r\n"),
        ("0000000100003f50 T ", "__Z1fi", ""),
        ("                 U ", "_ZNSt9exceptionD2Ev", "@@GLIBCXX_3.4"),
        ("call 1030 <", "_Z1fi", "@plt>"),
        ("  4.10%  mill  [.] ", "_Z1fi.isra.0.cold", "+0x1c"),
        ("./mill(", "_Z1fi", "+0x1d)[0x55d0c1]"),
        ("a.o:(.text.", "_Z1fi", "+0x9): undefined"),
        ("undefined reference to `", "_Z1fi", "'"),
        ("it cannot find ", "_Z1fi", "."),
        ("\u{feff}“", "_Z1fi", "”"),
        ("\x1b[01;31m", "_Z1fi", "\x1b[0m"),
        (r#"{"log":"U\n"#, "_Z1fi", r#"\n"}"#),
        (r"\u001b[1m", "_Z1fi", r"\u001b[0m"),
        (r"\t\x1b[01;31m", "?f@@YAXH@Z", ""),
        (r"\r\n", "?f@@YAXH@Z", r"\r\n"),
        (r"C:\build\", "_Z1fi", ""),
        ("  3: ", "_RNvCs7i34yW3KQnq_4loom4wind", ""),
        ("t ", "_GLOBAL__I_spool", ""),
        ("define void @", "_Z1fi", "(i32 %0)"),
        ("$", "_Z1fi", " = comdat any"),
        ("_GLOBAL__sub_I_", "_Z1fi", ""),
        (".refptr.", "_ZSt4cout", ""),
        ("__imp_", "_Z1fi", ""),
        ("U ", "_Z7größei", ""),
        ("farm.dll!", "ZN4farm4tillEid", "+0x12"),
        ("farm.dll!", "Z4tilli", "+0x12"),
        ("terminate called after throwing an instance of '", "St12out_of_range", "'"),
        ("", "N4farm7DroughtE", ""),
        ("terminating due to uncaught exception of type ", "7drought", ""),
        (
            "external symbol \"void __cdecl f(int)\" (",
            "?f@@YAXH@Z",
            ") referenced in function main",
        ),
        ("unresolved external symbol __imp_", "?f@@YAXH@Z", ""),
        ("declare void @\"\\01", "?f@@YAXH@Z", "\"(i32)"),
        ("callq 0x10 <", "?f@@YAXH@Z", "+0x4>"),
        ("$unwind$", "?f@@YAXH@Z", ""),
        ("__guard_fids_", "?f@@YAXH@Z", ""),
        ("__catch$", "?f@@YAXH@Z", "$0"),
        ("mill.exe!", "??R<lambda_1>@@QEBAXXZ", "()"),
        ("why? “", "?f@@YAXH@Z", "”"),
        ("00000000 R _", "_TI1?AUJam@@", ""),
        ("type ", ".?AVJam@@", ""),
    ] {
        assert_eq!(symbols(&[before, symbol, after].concat()), [symbol], "{before}");
    }
}

#[test]
fn ordinary_words_are_no_symbols() {
    let text = "i f Pi Si St No Zoo _ZERO _Z _ZONE_SIZE foo_Z1fv 3rd 2nd 4K 1080p N95 ? ?? a?b:c \
                what?x@y .PAF .H _TIMER _RESET _GLOBAL_OFFSET_TABLE_ 3abc ZSTD ZN12 Z3_config https://a.example/?q=1 deadbeef\n4x4\n2FA\n";
    assert_eq!(symbols(text), [""; 0]);
}

#[test]
fn a_paste_is_source_a_symbol_or_a_log() {
    for (text, kind) in [
        ("\u{feff} \"_Z1fi\"\r\n", Input::Symbol(5..10)),
        ("__imp_?f@@YAXH@Z", Input::Symbol(6..16)),
        ("_ZN4farm9till", Input::Symbol(0..13)),
        ("T _Z1fi\nT _Z1gi\n", Input::Log),
        ("0000000000001139 T main\n                 U puts\n", Input::Log),
        ("0000000000001139 T Foo::bar(int) const", Input::Log),
        ("_ZN3foo\n3barEv\n", Input::Symbol(0..14)),
        ("_Z1fv\nmain", Input::Log),
        ("_ZN3foo\n_Z1fv", Input::Log),
        ("template <class U>\n        U get();", Input::Source),
        ("void f(int); // _Z1fi", Input::Source),
        ("void* f(void* h) { return dlsym(h, \"_Z3foov\"); }", Input::Source),
        ("auto p = dlsym(h,\n    \"_Z3foov\"\n);", Input::Source),
        ("const char* names[] = {\n  \"_Z1fv\",\n  \"?f@@YAXXZ\"\n};", Input::Source),
        ("/*\n * Exported as _Z3foov\n */\nvoid foo();", Input::Source),
        ("void foo();//was _Z3barv", Input::Source),
        ("#pragma comment(linker, \"/include:?f@@YAXXZ\")\nvoid f();", Input::Source),
        ("extern \"C\" void _Z3foov();", Input::Source),
        ("  \"__Z3foov\", referenced from:\n  _main in a.o\nld: not found;", Input::Log),
        ("define void @\"?f@@YAXXZ\"() {\n  ret void ;\n}", Input::Log),
        (".extern .func _Z3foov();\n.global .u32 x;", Input::Log),
        ("{\"name\": \"_Z3foov\"}", Input::Log),
        ("ld lib/*.o\nundefined: _Z3foov", Input::Log),
        ("void g() asm(\"_Z1fi\");", Input::Source),
    ] {
        assert_eq!(scan::classify(text), kind, "{text}");
    }
}

#[test]
fn a_wrapped_symbol_is_called_one() {
    for symbol in ["_ZN3foo\n3barEv", "_ZN3fo\r\no3barEv", "?f@@YA\nXH@Z"] {
        assert!(manglescope::demangle(symbol).unwrap_err().message.contains("across lines"));
    }
}

#[test]
fn other_languages_are_read_or_named() {
    let legacy = "_ZN48_$LT$loom..Spool$u20$as$u20$core..fmt..Debug$GT$3fmt17hca1a18720317b3aaE";
    // The texts are those of c++filt 2.40.
    for (symbol, text) in [
        (legacy, "<loom::Spool as core::fmt::Debug>::fmt::hca1a18720317b3aa"),
        ("_ZN4loom4wind17hca1a18720317b3aaE.llvm.123", "loom::wind::hca1a18720317b3aa"),
        ("_RNvCs7i34yW3KQnq_4loom4wind", "loom[54ec98fdee85257e]::wind"),
        ("_GLOBAL__I_spool", "global constructors keyed to spool"),
        ("_GLOBAL__D__Z1fv", "global destructors keyed to f()"),
    ] {
        assert_eq!(manglescope::demangle(symbol).unwrap(), text);
        assert_eq!(manglescope::explain::explain(symbol).text, text);
    }
    assert_eq!(manglescope::explain::explain(legacy).tree.rule.id, "rust-legacy");
    for (symbol, whose) in [
        ("_D4loom4windFZv", "of D,"),
        ("_$s4loom5SpoolV4windyyF", "of Swift,"),
        ("fill__4SiloPCcUi", "of GCC 2"),
        ("@Silo@fill$qpxcui", "of Borland"),
        ("W?fill$:Silo$n(pnxaui)v", "of Watcom"),
        ("__1cESiloEfill6MpkcI_v_", "of Sun"),
    ] {
        let error = manglescope::demangle(symbol).unwrap_err();
        assert!(error.message.contains(whose), "{symbol}: {error}");
    }
    for ordinary in ["_DEBUG", "sqlite3__open", "__FILE__", "my__Flag"] {
        assert_eq!(scan::classify(ordinary), Input::Source);
    }
}
