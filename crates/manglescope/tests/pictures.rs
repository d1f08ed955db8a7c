//! The summary, folds and costs of a symbol, and its drawings.

use manglescope::protocol::explanation::{Explain, Explanation};
use manglescope::protocol::picture::diagram::{Diagram, Frame};
use manglescope::protocol::picture::lines::Lines;
use manglescope::protocol::picture::text::{Run, Text};
use manglescope::protocol::picture::{Folds, Look, Shown, Sight, Strip, columns};
use manglescope::{DiagramOptions, Language, Session, diagram_svg, explain::rules};

const REHASH: &str = "_ZNSt10_HashtableINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESt4pairIKS5_St6vectorIiSaIiEEESaISB_ENSt8__detail10_Select1stESt8equal_toIS5_ESt4hashIS5_ENSD_18_Mod_range_hashingENSD_20_Default_ranged_hashENSD_20_Prime_rehash_policyENSD_17_Hashtable_traitsILb1ELb0ELb1EEEE9_M_rehashEmRKm";
const SWAP: &str = "?swap@@YAXAEAV?$map@V?$basic_string@DU?$char_traits@D@std@@V?$allocator@D@2@@std@@UAnotherVeryLongNameOfAValue@@@std@@AEBV12@H@Z";
const BLEND: &str = "_ZN2nn5blendEDF16bPNS_4TileES1_";

fn explain(symbol: &str) -> Explanation {
    Session::new().ask(Explain { symbol: symbol.into(), language: Language::Cxx })
}

fn span_of(symbol: &str, bytes: &str) -> std::ops::Range<usize> {
    let start = symbol.find(bytes).unwrap();
    start..start + bytes.len()
}

fn shown_symbol(sight: &Sight) -> String {
    let pieces = Strip::new(sight, 0).pieces.into_iter();
    pieces
        .map(
            |own| {
                if own.shown == Shown::Bytes { &sight.explanation.symbol[own.span] } else { "…" }
            },
        )
        .collect()
}

fn written(sight: &Sight, runs: &[Run]) -> String {
    let write = |run: &Run| match run {
        Run::Text(text) | Run::Bracket { text, .. } => {
            sight.reading().text[text.clone()].to_owned()
        }
        Run::Named { name, .. } => name.to_string(),
        Run::Break(depth) => format!("\n{}", "  ".repeat(*depth)),
        Run::Folded { .. } | Run::Cut => "…".to_owned(),
    };
    runs.iter().map(write).collect()
}

fn shown_text(sight: &Sight) -> String {
    written(sight, &Text::new(sight, 500, false).runs)
}

#[test]
fn a_summary_has_the_kind_the_own_name_and_the_parameters() {
    for (symbol, wanted) in [
        (
            REHASH,
            "member function | _M_rehash(unsigned long, unsigned long const&) | std::_Hashtable<…> | ",
        ),
        (SWAP, "function | swap(std::map<…> &, std::map<…> const &, int) |  | void"),
        ("_ZNK1A1fIiEEPT_c", "member function template | f<int>(char) const | A | int*"),
        ("_ZN1AIiEC1ERKS0_", "constructor | A(A<int> const&) | A<int> | "),
        ("??0?$A@H@@QEAA@XZ", "constructor | A<int>() | A<int> | "),
        ("_ZNK1AcvN1b1CEEv", "member function | operator b::C() const | A | "),
        ("_ZN1AltIiEEbT_", "function template | operator<<int>(int) | A | bool"),
        (
            "_ZZ4mainENKUliE_clEi",
            "body of a lambda | operator()(int) const | main::'lambda'(int) | ",
        ),
        ("_ZZ1fiE5count", "variable | count | f(int) | "),
        (
            "_ZZ1fIiEPT_vENKUlvE_clEv",
            "body of a lambda | operator()() const | f<int>()::'lambda'() | ",
        ),
        ("_ZTIZ1fIiEPT_vE1A", "typeinfo for | A | f<int>() | "),
        ("?v@a@@3PEAHEA", "variable | v | a | int *"),
        ("_Z1fIiEPFvcET_", "function template | f<int>(int) |  | "),
        ("_ZThn8_N1BD1Ev", "non-virtual thunk to destructor | ~B() | B | "),
        ("_ZThn8_N1B1fEi.cold", "non-virtual thunk to member function | f(int) (.cold) | B | "),
        ("_ZTVN1a1BIiEE", "vtable for | B<int> | a | "),
        ("_ZTIPKc", "typeinfo for | char const* |  | "),
        ("_ZTIFviE", "typeinfo for | void (int) |  | "),
        ("_ZTC1D0_1B", "construction vtable for | B-in-D |  | "),
        ("_Z1fv.cold", "function | f() (.cold) |  | "),
        ("??_7A@@6B@", "generated data | `vftable' | A | "),
        ("PKc", "type | char const* |  | "),
    ] {
        let summary = explain(symbol).summary.unwrap();
        let parameters = summary.parameters.map(|all| {
            format!("({})", all.into_iter().map(|own| own.text).collect::<Vec<_>>().join(", "))
        });
        let [scope, result] =
            [summary.scope, summary.result].map(|own| own.map(|own| own.text).unwrap_or_default());
        let signature =
            [summary.name.text, parameters.unwrap_or_default(), summary.qualifiers].concat();
        assert_eq!([summary.kind, signature, scope, result].join(" | "), wanted);
    }
    assert_eq!(explain("_ZN2nn5blendEP").summary, None);
}

#[test]
fn one_fold_closes_the_symbol_and_every_repeat_in_the_text() {
    for (symbol, node, bytes, text) in [
        ("_Z1f3BoxIiES0_", "IiE", "_Z1f3BoxI…ES0_", "f(Box<…>, Box<…>)"),
        (
            "?f@@YAXU?$Box@H@@PEAU1@@Z",
            "?$Box@H@",
            "?f@@YAXU?$Box@…@@PEAU1@@Z",
            "void __cdecl f(struct Box<…>, struct Box<…> *)",
        ),
    ] {
        let (explanation, mut look) = (explain(symbol), Look::default());
        look.folds.set(&span_of(symbol, node), true);
        let sight = Sight::new(&explanation, &look, None);
        assert_eq!((&*shown_symbol(&sight), &*shown_text(&sight)), (bytes, text));
    }
}

#[test]
fn a_long_symbol_starts_folded_unless_it_is_exact_or_pointed_into() {
    let (explanation, plain) = (explain(REHASH), Look::default());
    let sight = Sight::new(&explanation, &plain, None);
    assert_eq!(shown_symbol(&sight), "_ZNSt10_HashtableI…E9_M_rehashEmRKm");
    assert_eq!(
        shown_text(&sight),
        "std::_Hashtable<…>::_M_rehash(unsigned long, unsigned long const&)"
    );
    let exact = Sight::new(&explanation, &plain, Some(false));
    assert_eq!(
        (&*shown_symbol(&exact), shown_text(&exact)),
        (REHASH, explanation.exact.text.clone())
    );

    let inside = span_of(REHASH, "traitsIc");
    let look = Look { selected: Some(inside.start..inside.start + 1), ..plain.clone() };
    let pointed = Sight::new(&explanation, &look, None);
    assert_eq!(pointed.selected(), Some(span_of(REHASH, "11char_traits")));
    assert!(shown_symbol(&pointed).contains("11char_traits"));
}

#[test]
fn a_repeated_type_is_named_once_and_long_lists_get_lines() {
    let (explanation, look) = (explain(SWAP), Look { folds: Folds::all(false), ..Look::default() });
    let sight = Sight::new(&explanation, &look, None);
    let text = Text::new(&sight, 40, true);
    assert_eq!(written(&sight, &text.runs), "void swap(T &, T const &, int)");
    let [(name, runs)] = &text.definitions[..] else { panic!("one name") };
    assert_eq!(
        (*name, &*written(&sight, runs)),
        ("T", "std::map<\n  std::string, \n  AnotherVeryLongNameOfAValue\n>")
    );
}

#[test]
fn a_zoom_shows_one_node_and_the_way_back() {
    let explanation = explain(REHASH);
    let look = Look { zoom: Some(span_of(REHASH, "St6vectorIiSaIiEE")), ..Look::default() };
    let sight = Sight::new(&explanation, &look, None);
    assert_eq!(shown_symbol(&sight), "…St6vectorIiSaIiEE…");
    let trail = sight.trail();
    assert_eq!(
        [&trail[0].span, &trail[trail.len() - 1].span],
        [&(0..REHASH.len()), &sight.root.span]
    );
}

#[test]
fn every_line_fits_and_has_labelled_brackets() {
    let (explanation, look) = (explain(REHASH), Look::default());
    for width in [330, 850] {
        let Lines { lines, pieces, font_size, .. } =
            Lines::new(&Sight::new(&explanation, &look, Some(false)), width, false);
        assert!(lines.len() > 2);
        for line in lines.into_iter().rev().skip(1) {
            assert!(
                pieces[line.pieces.clone()].iter().map(|piece| piece.columns).sum::<usize>()
                    * font_size
                    * 6
                    / 10
                    <= width
            );
            assert!(
                line.brackets.iter().any(|bracket| bracket.label.len() > 5),
                "{width} {:?}",
                line.pieces
            );
        }
    }
}

#[test]
fn costs_count_what_repeats_save_and_what_types_take() {
    // In full it is `_ZN2nn5blendEDF16bPN2nn4TileEPN2nn4TileE`.
    let costs = explain(BLEND).costs;
    assert_eq!((costs.repeats, costs.saved), (2, 9));
    assert_eq!(costs.by_role.iter().map(|(_, bytes)| bytes).sum::<usize>(), BLEND.len());
    let dearest = explain(REHASH).costs.types;
    let first_two: Vec<_> = dearest[..2].iter().map(|cost| (&*cost.ty.text, cost.bytes)).collect();
    assert_eq!(
        first_two,
        [("std::_Hashtable<…>", REHASH.len() - "_ZN9_M_rehashEmRKm".len()), ("std::string", 52)]
    );
}

#[test]
fn the_diagram_grows_in_place_with_an_arc_for_each_repeat() {
    let (explanation, look) = (explain(BLEND), Look::default());
    let sight = Sight::new(&explanation, &look, None);
    let whole = Diagram::new(&sight, Frame::Growing(600), None);
    let arcs: Vec<_> =
        whole.arcs.iter().map(|arc| (&BLEND[arc.from.clone()], &BLEND[arc.to.clone()])).collect();
    assert_eq!(arcs, [("S_", "2nn"), ("S1_", "PNS_4TileE")]);
    let first = &whole.cells.iter().find(|cell| cell.text == "P").unwrap().x;
    let (curve, _) = whole.arcs[1].path.split_once('m').unwrap();
    assert!(first.contains(&curve.rsplit(' ').nth(1).unwrap().parse().unwrap()), "{curve}");
    let part = Diagram::new(&sight, Frame::Growing(600), Some(&span_of(BLEND, "4Tile")));
    assert_eq!((part.width, part.height, part.arcs.len()), (whole.width, whole.height, 1));
    assert!(
        part.bars
            .iter()
            .all(|bar| bar.is_unfinished != (bar.span == span_of(BLEND, "N2nn5blendE")))
    );
}

#[test]
fn every_rules_example_is_covered_exactly_whatever_is_folded() {
    for (rule, is_folded) in rules().flat_map(|rule| [(rule, false), (rule, true)]) {
        let (explanation, look) =
            (explain(rule.example), Look { folds: Folds::all(is_folded), ..Look::default() });
        let sight = Sight::new(&explanation, &look, Some(true));
        let diagram = Diagram::new(&sight, Frame::Scrolling(300), None);
        let bytes: String =
            diagram.cells.iter().map(|cell| &rule.example[cell.piece.span.clone()]).collect();
        assert_eq!(bytes, rule.example);
        assert!(diagram.bars.iter().all(|bar| columns(&bar.label) * 7 <= bar.x.len()));
        let place = |run: Run| match run {
            Run::Text(text)
            | Run::Bracket { text, .. }
            | Run::Folded { text, .. }
            | Run::Named { text, .. } => text,
            Run::Break(_) | Run::Cut => 0..0,
        };
        let text = &sight.reading().text;
        let runs = Text::new(&sight, 20, true).runs.into_iter();
        assert_eq!(runs.map(|run| &text[place(run)]).collect::<String>(), *text);
    }
}

#[test]
fn an_svg_keeps_markup_as_text_and_gives_wide_letters_their_room() {
    let mut options = DiagramOptions::default();
    options.caption = "<b>&\u{1}".into();
    let svg = diagram_svg("_Z8<script>P12图像处理", &options);
    assert!(
        svg.contains("&lt;b&gt;&amp;\u{fffd}") && !svg.contains("<script") && !svg.contains("<b>")
    );
    let explanation = explain("_Z1f12图像处理8abcdefgh");
    let look = Look::default();
    let cells = Diagram::new(&Sight::new(&explanation, &look, None), Frame::Growing(0), None).cells;
    assert!(cells[2].x.len() > cells[3].x.len());
    assert!(diagram_svg(&format!("_Z1f{}", "i".repeat(50_000)), &options).len() < 200_000);
}
