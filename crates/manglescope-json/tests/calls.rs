//! The jobs, as every binding calls them.

use manglescope::Session;
use manglescope_json::{Failure, Fault, File, Unit};
use serde_json::{Value, json};

fn call_with(job: &str, arguments: Value, files: &[File], unit: Unit) -> Result<Value, Failure> {
    let answer =
        manglescope_json::call(&mut Session::new(), job, &arguments.to_string(), files, unit);
    answer.map(|text| text.parse().unwrap())
}

fn call(job: &str, arguments: Value) -> Result<Value, Failure> {
    call_with(job, arguments, &[], Unit::Bytes)
}

#[test]
fn places_count_in_the_callers_unit() {
    let source = json!({ "input": "// é\n/* 🦀 */ void f();" });
    for (unit, start, column) in
        [(Unit::Bytes, 17, 12), (Unit::Utf16, 14, 10), (Unit::CodePoints, 13, 9)]
    {
        let answer = call_with("mangle", source.clone(), &[], unit).unwrap();
        let wanted =
            json!({ "file": null, "line": 2, "column": column, "start": start, "end": start + 8 });
        assert_eq!(answer["entities"][0]["place"], wanted);
    }
}

#[test]
fn trees_marks_and_failures_count_in_it_too() {
    let in_utf16 = |job, arguments| call_with(job, arguments, &[], Unit::Utf16);
    assert_eq!(in_utf16("explain", json!({ "input": "_Z2éi" })).unwrap()["tree"]["end"], 5);
    let diff = in_utf16("diff", json!({ "input": "_Z2él", "other": "_Z2éx" })).unwrap();
    assert_eq!(diff["sides"][1]["symbol_marks"], json!([{ "start": 4, "end": 5 }]));
    assert_eq!(diff["sides"][0]["text_marks"], json!([{ "start": 2, "end": 6 }]));
    assert_eq!(in_utf16("demangle", json!({ "input": " _Z2éi9x" })).unwrap_err().start, Some(6));
    let failure = in_utf16("diff", json!({ "input": "_Z1fi", "other": "_Z2éi9x" })).unwrap_err();
    assert_eq!((failure.side, failure.start), (Some(1), Some(5)));
}

#[test]
fn a_numba_signature_has_a_place() {
    let arguments = json!({ "input": "# one\nm.f(int64)", "options": { "language": "numba" } });
    assert_eq!(call("mangle", arguments).unwrap()["entities"][0]["place"]["line"], 2);
}

#[test]
fn headers_come_with_the_call() {
    let headers = json!({ "id.h": "void open(ID);" });
    let arguments =
        json!({ "input": "#include <id.h>", "headers": headers, "definitions": ["ID=long"] });
    let answer = call("mangle", arguments).unwrap();
    assert_eq!(answer["symbols"], json!(["_Z4openl"]));
    assert_eq!(answer["entities"][0]["place"]["file"], "id.h");
}

#[test]
fn a_headers_path_may_have_any_spelling() {
    for path in ["./api/id.h", "api\\id.h", "src/../api//id.h"] {
        let arguments = json!({ "input": "#include <api/id.h>", "headers": { path: "void f();" } });
        assert_eq!(call("mangle", arguments).unwrap()["symbols"], json!(["_Z1fv"]), "{path}");
    }
}

#[test]
fn a_symbol_may_be_as_it_was_pasted() {
    for input in ["_Z1fi", " _Z1fi\r\n", "\"_Z1fi\""] {
        assert_eq!(call("demangle", json!({ "input": input })).unwrap(), "f(int)");
    }
    let text = call("demangle-text", json!({ "input": "T _Z1fi i", "style": "name" }));
    assert_eq!(text.unwrap(), "T f i");
}

#[test]
fn files_are_searched() {
    let files = [File { name: "farm.txt", bytes: b"00001000 T _Z4seekx\n00001010 T _Z4stopv\n" }];
    let log = json!({ "input": "m.cpp:(.text+0x9): undefined reference to `seek(long)'" });
    let verdict = call_with("why", log.clone(), &files, Unit::Bytes).unwrap();
    assert_eq!(verdict["missing"][0]["found"]["symbol"], "_Z4seekx");
    let diff = call_with("diff", log, &files, Unit::Bytes).unwrap();
    assert_eq!(diff["candidates"][0]["file"], "farm.txt");
}

#[test]
fn what_is_misspelled_is_refused() {
    for (job, arguments, word) in [
        ("mingle", json!({}), "unknown job `mingle`"),
        ("mangle", json!({ "source": "" }), "unknown field `source`"),
        ("mangle", json!({ "options": { "taget": "spir64" } }), "unknown field `taget`"),
        ("mangle", json!({ "options": { "target": "pdp11" } }), "unknown target `pdp11`"),
        ("demangle", json!({ "style": "gnu" }), "unknown style `gnu`"),
    ] {
        let Failure { fault, message, .. } = call(job, arguments).unwrap_err();
        assert!(fault == Fault::Usage && message.contains(word), "{message}");
    }
}

#[test]
#[cfg(feature = "native")]
fn a_panic_is_a_failure_and_the_next_call_works() {
    use manglescope_json::native::with_session;

    let failure = with_session::<()>(|_| panic!("lost")).unwrap_err();
    assert!(failure.fault == Fault::Internal && failure.message.ends_with("lost"));
    let count = with_session(|own| Ok(own.mangle("int f();", &Default::default()).entities.len()));
    assert_eq!(count, Ok(1));
}
