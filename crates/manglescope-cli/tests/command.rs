//! The command, run as a process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

fn start(arguments: &[&str]) -> Child {
    Command::new(env!("CARGO_BIN_EXE_manglescope"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = start(arguments);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    })
}

/// The exit status, standard output and standard error.
fn outcome(arguments: &[&str], input: &str) -> (i32, String, String) {
    let Output { status, stdout, stderr } = run(arguments, input.as_bytes());
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[track_caller]
fn assert_prints(arguments: &[&str], input: &str, output: &str) {
    assert_eq!(outcome(arguments, input), (0, output.into(), String::new()));
}

#[test]
fn demangle_takes_arguments_or_standard_input() {
    assert_prints(&["demangle", "_Z1fi", "main", "?x@@3HA"], "", "f(int)\nmain\nint x\n");
    assert_prints(&["demangle"], "T _Z1fi\r\nU _ZERO _Z1gv", "T f(int)\r\nU _ZERO g()");
    assert_prints(&["demangle"], "", "");
}

#[test]
fn demangle_takes_the_flags_of_cxxfilt() {
    for (flag, input, output) in [
        ("-p", "_ZN1A1fEi", "A::f"),
        ("--no-params", "?f@A@@QEAAXH@Z", "A::f"),
        ("-t", "PKc i", "char const* int"),
        ("-_", "__Z1fi", "f(int)"),
        ("-n", "__Z1fi _Z1fi", "__Z1fi f(int)"),
        ("-pt", "_Z1fi Pi", "f int*"),
        ("-pp", "_Z1fi", "f"),
        ("-n_", "__Z1fi", "f(int)"),
        ("-_n", "__Z1fi", "__Z1fi"),
        ("-rR", "_Z1fi", "f(int)"),
        ("-i", "_ZNSs4sizeEv _ZN3fmt5write17h0123456789abcdefE", "std::string::size() fmt::write"),
        ("-snone", "_Z1fi ?x@@3HA", "_Z1fi ?x@@3HA"),
        ("--format=gnu-v3", "_Z1fi ?x@@3HA _RNvC1a1b", "f(int) ?x@@3HA _RNvC1a1b"),
        ("-smsvc", "_Z1fi ?x@@3HA", "_Z1fi int x"),
        ("-srust", "_Z1fi _RNvC1a1b", "_Z1fi a::b"),
        ("--quote", "@_Z1fi @\"_Z1gv\" h", "@\"f(int)\" @\"g()\" h"),
        ("-m", "a _Z1fi b ?x@@3HA\nc\n", "f(int)\nint x\n"),
        ("--readable", "_Z1fSt6vectorIiSaIiEE", "f(std::vector<int>)"),
    ] {
        assert_prints(&["demangle", flag], input, output);
    }
}

/// Each text is llvm-undname 22's.
#[test]
fn demangle_takes_the_flags_of_undname() {
    let (member, nested) = ("?f@A@@UEAAHXZ", "??$f@$1?g@A@@SAHXZ$$A6AHH@Z$1?x@@3HA@@YAXXZ");
    for (flag, input, output) in [
        ("--no-access-specifier", member, "virtual int __cdecl A::f(void)"),
        ("--no-member-type", member, "public: int __cdecl A::f(void)"),
        ("--no-calling-convention", "?f@@YAXP6AXXZ@Z", "void f(void (__cdecl *)(void))"),
        ("--no-return-type", "?f@@YAP6AHH@ZP6AXXZ@Z", "__cdecl f(void (__cdecl *)(void))"),
        (
            "--no-return-type",
            nested,
            "__cdecl f<&public: static __cdecl A::g(void), __cdecl(int), &int x>(void)",
        ),
        ("--no-variable-type", "?x@A@@2P6AHH@ZEA", "public: static A::x"),
        ("--no-return-type", "?v@?1??f@@YAXXZ@4HA", "int `void __cdecl f(void)'::`2'::v"),
    ] {
        assert_prints(&["demangle", flag], input, output);
    }
}

#[test]
#[cfg(unix)]
fn under_the_name_cxxfilt_it_is_that_filter() {
    use std::os::unix::process::CommandExt;

    let run_as = |name, arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_manglescope"));
        let Output { status, stdout, stderr } =
            command.arg0(name).args(arguments).output().unwrap();
        assert!(status.success() && stderr.is_empty());
        String::from_utf8(stdout).unwrap()
    };
    assert_eq!(run_as("/usr/bin/c++filt", &["-p", "_Z1fi", "_Z9x", "mangle"]), "f\n_Z9x\nmangle\n");
    assert!(run_as("arm-none-eabi-c++filt", &["-v"]).starts_with("c++filt "));
}

#[test]
fn the_last_of_a_repeated_flag_counts() {
    let targets = ["--target", "spir64", "--target", "x86_64-pc-windows-msvc"];
    assert_prints(&[&["mangle"], &targets[..]].concat(), "void f();", "?f@@YAXXZ\n");
}

#[test]
fn completions_and_man_pages_have_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(outcome(&["completions", shell], "").1.contains("exit-code"));
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = outcome(&["completions", shell], "").1;
        assert!(script.contains("riscv64-linux-gnu") && script.contains("gcc-13"), "{shell}");
    }
    let whole = outcome(&["man"], "").1;
    assert!(whole.contains(".TH manglescope 1") && whole.contains("exit\\-code"));
    assert!(outcome(&["man", "Cargo.toml"], "").2.contains("cannot write to `Cargo.toml`"));
    let folder = format!("{}/man-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    assert_prints(&["man", &folder], "", "");
    let page = std::fs::read_to_string(format!("{folder}/manglescope-diff.1")).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    assert!(page.contains("exit\\-code"));
}

#[test]
fn mangle_prints_json_whatever_its_input() {
    let (status, output, _) = outcome(&["mangle", "--json", "_Z1fi"], "");
    let json: Value = output.parse().unwrap();
    assert!(status == 1 && json["errors"][0]["message"].as_str().unwrap().contains("`demangle`"));
}

#[test]
fn other_bytes_pass_through() {
    assert_eq!(run(&["demangle"], b"\xff\0_Z1fi\xfe\n\x80").stdout, b"\xff\0f(int)\xfe\n\x80");
}

#[test]
fn symbols_are_whole_across_reads() {
    // The second input is one line, longer than the command ever holds.
    for (separator, count) in [("\n", 30_000), (&" ".repeat(94), 50_000)] {
        let (input, output) = (["_Z3fooi", separator].concat(), ["foo(int)", separator].concat());
        assert!(outcome(&["demangle"], &input.repeat(count)).1 == output.repeat(count));
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    for (command, answer) in [("demangle", "f(int)\n"), ("remangle", "_Z1fi\n")] {
        let mut child = start(&[command]);
        writeln!(child.stdin.as_ref().unwrap(), "_Z1fi").unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, answer);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for command in ["demangle", "remangle", "explain"] {
        let mut child = start(&[command]);
        drop(child.stdout.take());
        writeln!(child.stdin.as_ref().unwrap(), "_Z1fi").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{command}");
    }
}

#[test]
fn a_broken_symbol_is_reported_with_its_position() {
    for command in ["demangle", "remangle", "explain"] {
        let (status, _, errors) = outcome(&[command, "_ZN4farm9till"], "");
        assert_eq!(status, 1);
        assert!(errors.contains("only 4 are left (at byte 8)"), "{errors}");
    }
}

#[test]
fn a_symbol_past_a_limit_is_reported_and_passes_through() {
    let deep = format!("_Z1f{}i", "P".repeat(200_000));
    let (status, output, errors) = outcome(&["demangle"], &format!("{deep}\n_Z1gv\n"));
    assert!(status == 1 && output == format!("{deep}\ng()\n"));
    assert_eq!(
        errors,
        "error: the symbol nests more than 512 levels deep, so it is left as it is\n"
    );
}

#[test]
fn utf16_reads_as_clean_text() {
    let log = "m.obj : error LNK2001: unresolved external symbol ?größe@@YAXXZ\r\n";
    for (command, text) in [
        (&["demangle"][..], log),
        (&["why", "-"], log),
        (&["diff", "?größe@@YAXH@Z"], log),
        (&["explain"], "_Z1fi\r\n"),
        (&["mangle"], "void f(int);"),
    ] {
        let clean = run(command, text.as_bytes());
        assert!(clean.status.success(), "{command:?}");
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = ["\u{feff}", text].into_iter().flat_map(str::encode_utf16);
            assert_eq!(run(command, &Vec::from_iter(units.flat_map(bytes_of))), clean);
        }
    }
}

#[test]
fn diff_has_json_and_an_exit_code() {
    let status = |arguments: &[&str]| outcome(&[&["diff"], arguments].concat(), "").0;
    assert_eq!(status(&["_Z4seekl", "_Z4seekx"]), 0);
    assert_eq!(status(&["--exit-code", "_Z4seekl", "_Z4seekx"]), 1);
    assert_eq!(status(&["--exit-code", "_Z4seekl", "void seek(long);"]), 0);
    assert_eq!(status(&["--exit-code", "_Z4seekl", "_Z9seek"]), 2);
    let json: Value = outcome(&["diff", "--json", "_Z4seekl", "_Z4seekx"], "").1.parse().unwrap();
    assert_eq!((&json["is_match"], &json["causes"][0]["id"]), (&false.into(), &"int64".into()));
    assert_eq!(json["sides"][1]["symbol_marks"], serde_json::json!([{ "start": 7, "end": 8 }]));
}

#[test]
fn a_closed_pipe_does_not_hide_a_difference() {
    let mut child = start(&["diff", "--exit-code", "_Z4seekl"]);
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "_Z4seekx").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_path_that_is_read_as_text_is_named() {
    let (status, _, errors) = outcome(&["diff", "_Z4seekl", "build/libabsent.so"], "");
    assert!(status == 1 && errors.contains("`build/libabsent.so` is not a symbol or a file"));
    assert!(outcome(&["diff", "_Z4seekl", "_Z99seek.cold"], "").2.contains("99 bytes"));
    for command in ["mangle", "layout"] {
        assert!(outcome(&[command, "src/main.rs"], "").2.contains("`--file` reads a file"));
    }
}

/// The command is itself a binary of this system, and it needs `malloc`.
#[test]
#[cfg(unix)]
fn why_symbols_and_diff_read_a_binary() {
    let binary = env!("CARGO_BIN_EXE_manglescope");
    let listed = outcome(&["symbols", "--json", "--find", "MALLOC", binary], "").1;
    let listed: Value = listed.parse().unwrap();
    assert_eq!(listed["files"][0]["kind"], "program");
    let is_malloc = |own: &&Value| own["text"] == "malloc";
    let malloc = listed["symbols"].as_array().unwrap().iter().find(is_malloc).unwrap();
    assert_eq!(malloc["binding"], "undefined");
    let errors = outcome(&["symbols", "--scope", "Box<int>", binary], "").2;
    assert!(errors.contains("without its template arguments"));

    let log = "m.cpp:(.text+0x9): undefined reference to `farm::till()'";
    let (status, output, errors) = outcome(&["why", "--json", "-", binary, "absent.so"], log);
    assert!(status == 1 && errors.contains("cannot read `absent.so`"));
    let verdict: Value = output.parse().unwrap();
    assert_eq!(verdict["missing"][0]["name"], "farm::till()");
    assert_eq!(verdict["missing"][0]["causes"], serde_json::json!(["not-defined"]));
    assert!(outcome(&["diff", "_Z4tilli", binary], "").1.contains("Nothing in B"));
}

#[test]
fn why_refuses_a_log_with_no_complaint() {
    let (status, output, errors) = outcome(&["why", "-"], "Build finished.");
    assert!(status == 1 && output.is_empty() && errors.contains("no linker's or loader's message"));
}

#[test]
fn bad_usage_has_status_2() {
    for arguments in [&[][..], &["demangle", "--loud"], &["mangle", "--target", "pdp11"]] {
        let (status, output, _) = outcome(arguments, "");
        assert_eq!((status, output.as_str()), (2, ""));
    }
}

#[test]
fn remangle_keeps_one_line_for_each_symbol() {
    let (status, output, _) = outcome(&["remangle"], "\u{feff}_Z1fi\r\n_Z1\n\n\"?x@@3HA\"\n");
    assert_eq!((status, output.as_str()), (1, "_Z1fi\n\n\n?x@@3HA\n"));
}

#[test]
fn mangle_prints_every_symbol() {
    assert_prints(&["mangle"], "void f(int);\nvoid g();\n", "_Z1fi\n_Z1gv\n");
    assert_prints(&["mangle", "--target", "x86_64-pc-windows-msvc", "int x;"], "", "?x@@3HA\n");
    let (status, output, _) = outcome(&["mangle", "--lines"], "void f(); void g();\nvoid (\n");
    assert_eq!((status, output.as_str()), (1, "_Z1fv _Z1gv\n\n"));
}

#[test]
fn an_unused_template_beside_other_symbols_is_shown_on_request() {
    let source = "template <class T> void t(T); void f();";
    let (_, output, remarks) = outcome(&["mangle", source], "");
    assert_eq!(output, "_Z1fv\n");
    assert!(remarks.contains("`t` is not instantiated") && !remarks.contains("shown"));
    let (_, output, _) = outcome(&["mangle", "--assume", "arguments:t=char", source], "");
    assert_eq!(output, "_Z1tIcEvT_\n_Z1fv\n");
}

#[test]
fn explain_prints_the_tree_and_the_table() {
    let (_, output, _) = outcome(&["explain", "_Z1fPiS_"], "");
    for part in ["f(int*, int*)\n", "substitution: first entry: `int*`", "S_    int*  (used once)"]
    {
        assert!(output.contains(part), "{part} is not in {output}");
    }
}

#[test]
fn explain_prints_a_line_of_json_for_each_symbol() {
    let (_, output, _) = outcome(&["explain", "--json", "_Z1fPiPi", "_Z1\""], "");
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[0]["text"], "f(int*, int*)");
    assert_eq!(lines[0]["canonical"], "_Z1fPiS_");
    assert_eq!(
        lines[0]["tree"]["children"][0],
        serde_json::json!({
            "rule": "mangled-name", "start": 0, "end": 2,
            "meaning": "starts a mangled C++ name", "children": [],
        })
    );
    assert_eq!(lines[1]["error"]["start"], 2);
}

#[test]
fn mangle_reads_files_as_a_compiler_does() {
    let folder = format!("{}/headers", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(format!("{folder}/include")).unwrap();
    std::fs::write(format!("{folder}/include/id.h"), "typedef ID id;\ninline void reset() {}\n")
        .unwrap();
    std::fs::write(format!("{folder}/api.h"), "#include <id.h>\nvoid open(id);\n").unwrap();
    let (file, include) = (format!("{folder}/api.h"), format!("-I{folder}/include"));
    let with = |more: &[&'static str]| [&["mangle", "--file", &file, &include], more].concat();

    assert_prints(&with(&["-D", "ID=long"]), "", "_Z4openl\n_Z5resetv\n");
    let row = format!("_Z4openi\texternal\t{file}:2\topen(int)\n");
    assert_prints(&with(&["-DID=int", "--only-named", "--table"]), "", &row);
    let (status, _, errors) = outcome(&with(&["-DID=1"]), "");
    assert!(status == 1 && errors.contains("include/id.h:1:9"), "{errors}");
    let json: Value = serde_json::from_str(&outcome(&with(&["-DID=int", "--json"]), "").1).unwrap();
    assert_eq!(json["entities"][1]["linkage"], "inline");
    assert_eq!(json["entities"][1]["place"]["line"], 2);
}

#[test]
fn layout_shows_an_object_and_its_tables() {
    let source = "struct A { virtual void f(); char a : 3; }; struct B {};";
    let shown = "A: size 16, alignment 8
       0  vptr
   8:0-2  char a : 3
       9  padding (7)
  vtable for A, from byte 0: _ZTV1A
     -16  offset to top: 0
      -8  RTTI for A
       0  A::f()
";
    assert_prints(&["layout", "--class", "A"], source, shown);
    assert_eq!(outcome(&["layout", "--class", "C"], source).0, 1);
}
