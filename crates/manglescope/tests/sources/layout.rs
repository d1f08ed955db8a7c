//! Layouts as data, and what is left out where a layout is not known. The offsets are those that
//! Clang 22 prints for `-fdump-record-layouts` and `-fdump-vtable-layouts`.

use manglescope::layout::{ClassLayout, lay_out};
use manglescope::{Options, mangle};

const DIAMOND: &str = "struct V { virtual void f(); int v; }; struct L : virtual V { char l; };
    struct R { virtual void g(); int r : 3; }; struct D : L, R { D(); void f(); void g(); };";

fn last(source: &str, target: &str) -> ClassLayout {
    let mut layouts = lay_out(source, &Default::default(), &Options::for_target(target).unwrap());
    assert_eq!(layouts.errors, []);
    layouts.classes.pop().unwrap()
}

fn parts(class: &ClassLayout) -> String {
    let parts = class.parts.iter().map(|part| format!("{} {}", part.bytes.start, part.name));
    parts.collect::<Vec<_>>().join(", ")
}

#[test]
fn an_itanium_object_has_a_table_for_each_vptr() {
    let class = last(DIAMOND, "x86_64-linux-gnu");
    let wanted = "0 L, 0 vptr, 8 char l, 9 padding, 16 R, 16 vptr, 24 int r : 3, 25 padding, \
        32 V, 32 vptr, 40 int v, 44 padding";
    assert_eq!((class.size, parts(&class).as_str()), (48, wanted));
    let entries: Vec<_> =
        class.tables[2].entries.iter().map(|own| (own.position, own.text())).collect();
    let wanted = [
        (-24, "vcall offset for V::f(): -32"),
        (-16, "offset to top: -32"),
        (-8, "RTTI for D"),
        (0, "thunk to D::f()"),
    ];
    assert_eq!(entries, wanted.map(|(position, text)| (position, text.to_owned())));
}

#[test]
fn an_msvc_object_has_a_vbptr_and_a_vtordisp() {
    let class = last(DIAMOND, "i686-pc-windows-msvc");
    let wanted = "0 R, 0 vfptr, 4 int r : 3, 5 padding, 8 L, 8 vbptr, 12 char l, 13 padding, \
        16 vtordisp, 20 V, 20 vfptr, 24 int v";
    assert_eq!((class.size, parts(&class).as_str()), (28, wanted));
    let symbols: Vec<_> = class.tables.iter().map(|table| table.symbol.as_str()).collect();
    assert_eq!(symbols, ["??_7D@@6BL@@@", "??_7D@@6BR@@@", "??_8D@@7B@"]);
}

#[test]
fn each_number_of_a_thunk_leads_to_its_bytes() {
    let class = last(DIAMOND, "x86_64-linux-gnu");
    let find =
        |digits| class.numbers.iter().find(|own| &own.symbol[own.span.clone()] == digits).unwrap();
    assert_eq!(
        (find("n16").symbol.as_str(), find("n16").bytes.clone()),
        ("_ZThn16_N1D1gEv", 0..16)
    );
    assert_eq!((find("n24").entry, find("n24").bytes.clone()), (Some((2, 0)), 0..32));
}

#[test]
fn only_what_depends_on_an_unknown_layout_is_left_out() {
    let thunks = |members: &str| {
        let source = format!("struct B {{ virtual void g(); }}; {members}");
        let mangled = mangle(&source, &Options::default());
        let thunks = mangled.symbols().filter(|own| own.starts_with("_ZTh")).map(str::to_owned);
        (
            thunks.collect::<Vec<_>>(),
            mangled.notes.iter().any(|note| note.message.contains("`Mystery`")),
        )
    };
    let after = "struct A { virtual void f(); }; struct C : A, B { void g(); Mystery m; };";
    assert_eq!(thunks(after), (vec!["_ZThn8_N1C1gEv".into()], false));
    let before = "struct A { virtual void f(); Mystery m; }; struct C : A, B { void g(); };";
    assert_eq!(thunks(before), (vec![], true));
    assert_eq!(
        last(&format!("struct B {{}}; {before}"), "x86_64-linux-gnu").unknown.unwrap(),
        "Mystery"
    );
    let of_library =
        "struct A { virtual void f(); std::string s; }; struct C : A, B { void g(); };";
    assert_eq!(thunks(of_library), (vec!["_ZThn40_N1C1gEv".into()], false));
}

#[test]
fn a_class_with_too_many_subobjects_is_refused_at_once() {
    let level = |n: usize| {
        format!(
            "struct A{n} : C{0} {{}}; struct B{n} : C{0} {{}}; struct C{n} : A{n}, B{n} {{}};",
            n - 1
        )
    };
    let source =
        "struct C0 { virtual void f(); };".to_owned() + &(1..40).map(level).collect::<String>();
    for target in ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"] {
        let sized = format!("{source} char (*p)[sizeof(C39)];");
        let mangled = mangle(&sized, &Options::for_target(target).unwrap());
        assert!(
            mangled.errors.iter().any(|error| error.message.contains("the layout of")),
            "{target}"
        );
    }
}
