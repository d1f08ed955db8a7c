//! The protocol's requests, as the page and the bindings ask them.

use manglescope::protocol::analysis::{Analysis, Analyze, Kind, ReadAs};
use manglescope::protocol::compilers::CompareCompilers;
use manglescope::protocol::learn::{CheckAnswer, FindReaders, Mistake};
use manglescope::protocol::log::DemangleText;
use manglescope::{Compiler, Language, Options, Session};

fn request(text: &str) -> Analyze {
    let panes = ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"];
    let panes = Vec::from(panes.map(|triple| Options::for_target(triple).unwrap()));
    Analyze {
        text: text.into(),
        for_source: panes.clone(),
        for_symbol: panes,
        ..Analyze::default()
    }
}

fn analyze(text: &str) -> Analysis {
    Session::new().ask(request(text))
}

#[test]
fn entities_line_up_when_a_target_has_its_own() {
    let analysis = analyze(
        "void a();\n#ifdef _WIN32\nvoid b();\n#else\nvoid c();\n#endif\n\
         #define BOTH void d(int); void d(char);\nBOTH",
    );
    let symbols = |entity| [0, 1].map(|pane| analysis.symbol(pane, entity).unwrap_or(""));
    assert_eq!(
        (0..analysis.entities.len()).map(symbols).collect::<Vec<_>>(),
        [
            ["_Z1av", "?a@@YAXXZ"],
            ["", "?b@@YAXXZ"],
            ["_Z1cv", ""],
            ["_Z1di", "?d@@YAXH@Z"],
            ["_Z1dc", "?d@@YAXD@Z"]
        ]
    );
}

#[test]
fn the_kernel_that_is_asked_for_comes_before_a_lambda_of_one_side() {
    let source = "void run() {\n#ifdef __SYCL_DEVICE_ONLY__\nauto extra = [] {};\n#endif\n\
                  auto kernel = [] {}; __builtin_sycl_unique_stable_name(decltype(kernel)); }";
    let sides = [Language::SyclHost, Language::SyclDevice];
    let for_source = sides.map(|side| Options::default().in_language(side)).into();
    let analysis =
        Session::new().ask(Analyze { language: sides[0], for_source, ..request(source) });
    let symbols = |entity| [0, 1].map(|pane| analysis.symbol(pane, entity).unwrap_or(""));
    assert_eq!(
        (0..analysis.entities.len()).map(symbols).collect::<Vec<_>>(),
        [["_ZTSZ3runvEUlvE_", "_ZTSZ3runvEUlvE0_"], ["", "_ZTSZ3runvEUlvE_"]]
    );
}

#[test]
fn the_focus_follows_the_caret_even_past_a_semicolon() {
    let at = |caret| Analyze { caret: Some(caret), ..request("void a();\nvoid b();") };
    assert_eq!([9, 10, 19].map(|caret| Session::new().ask(at(caret)).entity), [0, 1, 1]);
}

#[test]
fn no_answer_depends_on_an_earlier_request() {
    let sources = [
        "void f(std::string, std::map<int, int>);",
        "namespace std { struct string; } void f(std::string);",
        "#define _GLIBCXX_USE_CXX11_ABI 0\nvoid f(std::string, std::map<int, int>);",
        "void f(std::string, std::map<int, int>);",
    ];
    let mut session = Session::new();
    for source in sources {
        assert_eq!(session.ask(request(source)), analyze(source), "{source}");
    }
}

#[test]
fn a_log_can_be_taken_for_source() {
    let text = "undefined reference to `_Z1fi'\nand _Z1gc";
    let Kind::Log(log) = analyze(text).kind else { panic!("not a log") };
    assert_eq!((log.line_starts, log.symbols), (vec![0, 31], vec![24..29, 35..40]));
    assert_eq!(
        Session::new().ask(Analyze { read_as: Some(ReadAs::Source), ..request(text) }).kind,
        Kind::Source
    );
}

#[test]
fn a_log_loses_its_colour_codes() {
    let text =
        "\x1b[01;31m\x1b[Kerror:\x1b(B\x1b[m \x1b[1m_Z1fi\x1b[0m \x1b]8;;x\x07see\x1b]8;;\x07";
    let request = DemangleText { text: text.into(), is_readable: false };
    assert_eq!(Session::new().ask(request), "error: f(int) see");
}

#[test]
fn compilers_that_agree_share_a_run() {
    let runs = Session::new().ask(CompareCompilers {
        source: "void f(__bf16);".into(),
        options: Options::default(),
        symbol: "_Z1fDF16b".into(),
        compilers: Compiler::all().take(13).collect(),
    });
    let runs =
        runs.iter().map(|run| (run.first.version(), run.last.version(), run.symbol.as_deref()));
    assert!(runs.eq([(11, 14, None), (15, 16, Some("_Z1fu6__bf16")), (17, 23, Some("_Z1fDF16b"))]));
}

fn mistake(symbol: &str, is_reading: bool, answer: &str) -> Mistake {
    let (symbol, answer) = (symbol.into(), answer.into());
    let request = CheckAnswer { symbol, options: Options::default(), is_reading, answer };
    Session::new().ask(request).expect("a mistake")
}

#[test]
fn feedback_is_true_of_what_is_misplaced() {
    for (answer, astray) in [
        (
            "gfx::Image(resize, int, float)",
            "have `gfx::Image` where the symbol has `gfx::Image::resize`",
        ),
        ("Image::gfx::resize(int, float)", "have `Image::gfx::resize` where"),
        (
            "gfx::Image::resize(float, int)",
            "parameter 1: you have `float` where the symbol has `int`",
        ),
        ("gfx::Image::resize(int)", "parameter 2: you have nothing where the symbol has `float`"),
    ] {
        let mistake = mistake("_ZN3gfx5Image6resizeEif", true, answer);
        assert!(mistake.astray.contains(astray), "{mistake:?}");
    }
}

#[test]
fn what_stands_around_the_name_and_the_parameters_is_named() {
    assert!(
        mistake("_Z1fIiEiv", true, "void f<int>()")
            .astray
            .contains("`void` where the symbol has `int`")
    );
    assert!(
        mistake("_ZNK1A1fEv", true, "A::f()")
            .astray
            .contains("nothing where the symbol has `const`")
    );
    assert!(mistake("_Z1fPi", true, "void g(); void f(int*)").meaning.contains("another `g`"));
}

#[test]
fn the_focus_follows_the_caret_into_a_later_definition() {
    let source =
        "struct S { int a(); int b(); };\nint S::a() { return 1; }\nint S::b() { return 2; }";
    let analysis = Session::new().ask(Analyze { caret: source.rfind('b'), ..request(source) });
    assert_eq!(analysis.entities[analysis.entity].name, "S::b");
}

#[test]
fn blanks_count_between_words() {
    assert!(mistake("_Z4stopv", true, "s top()").astray.contains("`top`"));
    assert!(mistake("_Z1fj", true, "f(unsignedint)").astray.contains("`unsignedint`"));
}

#[test]
fn a_symbol_without_its_default_arguments_is_told_so() {
    let mistake = mistake("_Z4sortRSt6vectorIdSaIdEE", false, "_Z4sortRSt6vectorIdE");
    assert!(mistake.meaning.contains("std::allocator<double>"), "{mistake:?}");
}

#[test]
fn a_piece_that_refers_back_has_its_rule() {
    let readers = |piece: &str| Session::new().ask(FindReaders { piece: piece.into() });
    assert_eq!(readers("S1_")[0], "substitution");
    assert!(!readers("??0").is_empty() && !readers("NSt3__1").is_empty());
}
