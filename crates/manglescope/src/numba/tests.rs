//! The expected symbols come from Numba itself.

use proptest::prelude::*;

use super::*;
use crate::explain::TreeNode;
use crate::{Mangled, Options};

const NJIT: &str = "Flags(enable_looplift=True, enable_pyobject_looplift=True, nrt=True)";

fn run(source: &str) -> Mangled {
    mangle(source, &Options::default())
}

fn leaves(node: &TreeNode) -> Vec<std::ops::Range<usize>> {
    if node.children.is_empty() {
        vec![node.span.clone()]
    } else {
        node.children.iter().flat_map(leaves).collect()
    }
}

#[track_caller]
fn both_ways(source: &str, symbol: &str) {
    assert_eq!(run(source).symbols().collect::<Vec<_>>(), [symbol]);
    let reading = read(symbol).unwrap();
    assert_eq!(reading.source.as_deref(), Some(source));
    assert_eq!(
        leaves(&reading.explanation.tree).into_iter().map(|span| &symbol[span]).collect::<String>(),
        symbol
    );
}

#[test]
fn names_are_escaped() {
    both_ways("m.f()", "_ZN1m1fE");
    both_ways("kernel(uint32, none)", "_Z6kerneljv");
    both_ways("1st.größe.<locals>.İz(int64)", "_ZN4_1st15gr_c3_b6_c3_9fe12_3clocals_3e2İzEx");
    both_ways("m.blur_2d(my_2d_type)", "_ZN1m7blur_2dE10my_2d_type");
}

#[test]
fn angle_brackets_hold_a_type_together() {
    assert!(
        run("m.f(pair<int8, bool>, int8)").symbols().eq(["_ZN1m1fE24pair_3cint8_2c_20bool_3ea"])
    );
    assert_eq!(run("m.f(Literal[str](a<b), int8) -> int8").errors, []);
    assert_eq!(run("m.f(pair<int8, bool)").errors[0].message, "expected a `>` to close this");
}

#[test]
fn a_name_that_may_be_a_slip_gets_one_note() {
    let notes = run("m.f(flaot64[:], complex64)\nm.g(flaot64, unicode_type)").notes;
    assert!(matches!(&notes[..], [note] if note.span == (4..11)), "{notes:?}");
}

#[test]
fn types_follow_their_mangling_args() {
    both_ways(
        "m.f(unaligned readonly array(int8, 1d, C))",
        "_ZN1m1fE5ArrayIaLi1E1C8readonly9unalignedE",
    );
    both_ways(
        "m.f(Tuple(), UniTuple(Tuple(int32, float64) x 2))",
        "_ZN1m1fE5Tuple8UniTupleI5TupleIidELi2EE",
    );
    both_ways(
        "m.f(list(int64)<iv=None>, int32*)",
        "_ZN1m1fE30list_28int64_29_3civ_3dNone_3e8int32_2a",
    );
    both_ways("m.f(omitted(default=0.25), ...)", "_ZN1m1fEN21omitted_28default_3d06_25_29EN0000E");
    both_ways("m.f(mangling_args('Box', -1, float32))", "_ZN1m1fE3BoxILi-1EfE");
}

#[test]
fn decorator_spellings_mean_the_printed_types() {
    let symbols = |source| run(source).symbols().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(
        symbols("f(f8[:, ::1], intp[:], Tuple(i4, int32),) -> void"),
        symbols("f(array(float64, 2d, C), array(int64, 1d, A), UniTuple(int32 x 2))")
    );
}

#[test]
fn reprs_and_constructors_mean_the_printed_types() {
    let record = "Record([('x', {'type': float64, 'offset': 0, 'alignment': None, 'title': None, })], 8, False)";
    for (written, printed) in [
        ("Array(float64, 2, 'C', False, aligned=True)", "array(float64, 2d, C)"),
        ("types.Array(nb.f4, 1, layout='A', readonly=True)", "readonly array(float32, 1d, A)"),
        ("Tuple((int64, float32))", "Tuple(int64, float32)"),
        ("types.Tuple([intc, numba.int32])", "UniTuple(int32 x 2)"),
        ("Tuple(())", "Tuple()"),
        ("List(array(float64, 1d, C), True)", "reflected list(array(float64, 1d, C))<iv=None>"),
        ("ListType(Tuple((int8, f8[::1])))", "ListType[Tuple(int8, array(float64, 1d, C))]"),
        ("DictType(string, int64)", "DictType[unicode_type,int64]<iv=None>"),
        ("NestedArray(float32, (2, 3))", "nestedarray(float32, (2, 3))"),
        ("UnicodeCharSeq(3)[::1]", "array([unichr x 3], 1d, C)"),
        ("CPointer(double), voidptr", "float64*, void*"),
        (
            &format!("{record}[:]"),
            "unaligned array(Record(x[type=float64;offset=0];8;False), 1d, A)",
        ),
    ] {
        let [written, printed] = [written, printed].map(|ty| run(&format!("m.f({ty})")));
        assert_eq!((&written.errors, &written.notes), (&vec![], &vec![]));
        assert!(written.symbols().eq(printed.symbols()), "{written:?}");
    }
}

#[test]
fn an_unknown_call_is_an_error_unless_it_is_a_named_tuple() {
    assert!(
        run("m.f(Point(int64, float64))").symbols().eq(["_ZN1m1fE29Point_28int64_2c_20float64_29"])
    );
    for ty in [
        "Aray(float64, 2, 'C')",
        "Lisst(int64)",
        "Dict(int64, int8)",
        "float64(int8, bool)",
        "np.dtype('f8')",
    ] {
        let mangled = run(&format!("m.f({ty})"));
        assert!(mangled.errors[0].message.contains("not a known type"), "{ty}");
    }
}

#[test]
fn a_printed_list_gives_each_signature() {
    let symbols = |source| run(source).symbols().collect::<Vec<_>>().join(" ");
    for source in [
        "m.f: [(int64,), (int8, bool)]",
        "m.f.signatures = [(int64,) -> int64,\n (int8, bool) -> none]",
        "m.f([(int64,), (int8, bool)])",
        ">>> m.f.signatures\n[(int64,), (int8, bool)]",
    ] {
        assert_eq!(symbols(source), "_ZN1m1fEx _ZN1m1fEab", "{source}");
    }
    assert_eq!(symbols("[(int64,)] uid=1"), "_ZN8__main__1fB2v1Ex");
    assert_eq!(run("(int64,)").assumptions[0].chosen, "__main__.f");
}

#[test]
fn cuda_has_flags_of_its_own() {
    let flags = "CUDAFlags(compute_capability=(8, 6), error_model=numpy, fastmath=FastMathOptions({'fast'}), lto=True, max_registers=32, no_cfunc_wrapper=True, no_compile=True, no_cpython_wrapper=True, nvvm_options={'fastmath': False, 'opt': 3})";
    let tag = "cw51cXTLSUwv1sDUaKthoaNgpqmjgOR3W3CwAkMQ6ntbdO9Xq4Ok1GuB2oB22ILSoo4CivW2xkbA2EFLKFCFiDSJJICazmASSP62hVgKco_2b6lQI0VtWBkkCeca0mAA_3d_3d";
    both_ways(
        &format!("m.k(int64) uid=1 flags={flags} cuda=numba-cuda"),
        &format!("_ZN1m1kB2v1B{}{tag}Ex", tag.len()),
    );
}

#[test]
fn each_release_has_its_own_uid_and_flags() {
    let source =
        |release| format!("__main__.foo(Tuple(int32, float32)) uid=1 flags={NJIT}{release}");
    both_ways(
        "__main__.foo(Tuple(int32, float32)) uid=1 numba=0.54",
        "_ZN8__main__7foo$241E5TupleIifE",
    );
    both_ways(
        &source(" numba=0.55"),
        "_ZN8__main__7foo_241B42c8tJTIeFCjyCbUFRqqOAK_2f6h0kCng1maAA_3d_3dE5TupleIifE",
    );
    both_ways(
        &source(" numba=0.56"),
        "_ZN8__main__3fooB2v1B38c8tJTIcFHzwl2ILiXkcBV0KBSgP9CGZpAgA_3dE5TupleIifE",
    );
    both_ways(
        &source(" numba=0.57"),
        "_ZN8__main__3fooB2v1B38c8tJTIcFKzyF2ILShI4CrgQElQb6HczSBAA_3dE5TupleIifE",
    );
    both_ways(
        &source(""),
        "_ZN8__main__3fooB2v1B38c8tJTIeFIjxB2IKSgI4CrvQClQZ6FczSBAA_3dE5TupleIifE",
    );
}

#[test]
fn wrappers_are_read_and_written() {
    both_ways("m.f(int64) uid=2 wrapper=cpython", "_ZN7cpython1m1fB2v2Ex");
    both_ways("m.f(int64) uid=2 wrapper=cfunc", "cfunc._ZN1m1fB2v2Ex");
    both_ways("m.f(int64) uid=2 tag=mine wrapper=env", "_ZN08NumbaEnv1m1fB2v2B4mineEx");
}

#[test]
fn described_types_have_a_cost_and_can_collide() {
    let result = run(
        "Meters = mangling_args('Unit', float64, 'a.b', 1.5, True)\nFeet = mangling_args('Unit', f8, 'a.b', 1.5, 1)\nm.f(Meters)",
    );
    assert_eq!(result.symbols().collect::<Vec<_>>(), ["_ZN1m1fE4UnitIdN1a1bE6_1_2e5Li1EE"]);
    assert!(result.notes[0].message.starts_with("`Meters` adds 25 bytes"));
    assert!(result.notes[2].message.starts_with("collision: `Feet` and `Meters`"));
    assert!(
        run("f(nestedarray(float32, (2, 3)))\nf(nestedarray(float32, (3, 2)))").notes[0]
            .message
            .starts_with("collision")
    );
    let used_again = run("A = mangling_args('T')\nB = mangling_args('T')\nf(B)\ng(B)");
    assert_eq!(
        used_again.notes.iter().filter(|note| note.message.starts_with("collision")).count(),
        1
    );
    assert_eq!(run("f(f8[::1])\nf(array(float64, 1d, C))").notes, []);
}

#[test]
fn a_record_is_an_assumption() {
    let source = "m.f(Record(x[type=float64;offset=0];8;False))";
    let mut options = Options::default();
    options.choices.insert(run(source).assumptions[0].key.clone(), "2028".into());
    assert_eq!(
        mangle(source, &options).symbols().collect::<Vec<_>>(),
        ["_ZN1m1fE6RecordILi2028EE"]
    );
}

#[test]
fn errors_have_a_position() {
    for (source, at) in [
        ("f(int32", "("),
        ("f(array(int32, two, C))", "two"),
        ("f() uid=x", "x"),
        ("f() flags=Flags(fast=True)", "fast"),
        ("f() g", "g"),
    ] {
        assert_eq!(&source[run(source).errors[0].span.clone()], at);
    }
    assert!(
        run(&format!("f({}int8{})", "Tuple(".repeat(999), ")".repeat(999))).errors[0]
            .message
            .contains("nested")
    );
    let doubling: String = (0..40)
        .map(|level| format!("T{} = mangling_args('T', T{level}, T{level})\n", level + 1))
        .collect();
    assert!(run(&doubling).errors[0].message.contains("longer than"));
}

#[test]
fn only_marked_symbols_are_taken_for_numba() {
    let rules: Vec<_> =
        crate::explain::rules().filter(|rule| rule.id.starts_with("numba")).collect();
    assert!(!rules.is_empty() && rules.iter().all(|rule| is_numba(rule.example)));
    assert!(!["_Z3fooi", "_ZN3app3runB5cxx11Ei", "_ZN2ns1fB2v1Ei"].into_iter().any(is_numba));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_source_that_mangles_reads_back(source in r"[a-c.é_1]{1,6}\((int8|Tuple\(|array\(|UniTuple\(| x 2|_2d|[,.()\[\]:' é1]){0,9}\)( uid=1| tag=a/)?") {
        for symbol in run(&source).symbols() {
            prop_assert!(read(symbol).unwrap().source.is_some(), "{symbol}");
        }
    }

    #[test]
    fn no_symbol_panics(symbol in "_ZN?([0-9]|[NEIBvxé$-]|Li|_24|_c3){0,16}") {
        prop_assert!(read(&symbol).err().is_none_or(|error| symbol.get(error.span).is_some()));
    }
}
